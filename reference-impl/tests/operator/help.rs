//! `--help` and the shell completions.

use std::process::Command;

use crate::PROGRAM;

fn printed(words: &[&str]) -> String {
    String::from_utf8(Command::new(PROGRAM).args(words).output().unwrap().stdout).unwrap()
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let (script, help) = (printed(&["completions", "bash"]), printed(&["mcp", "--help"]));
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = Vec::from_iter(lines.map_while(|line| line.split_whitespace().next()));
    assert!(commands.contains(&"doctor"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert!(printed(&["mcp", command, "--help"]).contains("Examples:"), "{command}");
        assert!(script.contains(&format!("mcp,{command})")), "{command}");
    }
}

#[test]
fn the_bash_script_has_a_branch_for_each_command_that_it_recognises() {
    let script = printed(&["completions", "bash"]);
    let states = script.lines().filter_map(|line| line.trim().strip_prefix("cmd=\"hermes"));
    let states = Vec::from_iter(states.map(|state| state.trim_end_matches('"')));
    assert!(states.len() > 10);
    for state in states {
        assert!(script.contains(&format!(" hermes{state})")), "{state}");
    }
}
