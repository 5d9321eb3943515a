//! Histories are bounded wherever they go, and whatever is written can be read.

use std::fs::File;

use serde_json::Value;

use crate::sandbox::{Sandbox, reference_with, scenario};

/// The one effect, which is the proof, lies between two floods.
const FLOODED: &str = "
servers:
  s:
    tools: [a]
    script:
      - when: {call: a}
        do: [{repeat: {times: 1500, do: {print: x}}}, effect, {repeat: {times: 1500, do: {print: x}}}, tool_error]
steps:
  - {call: s/a, expect: {effects: 0}, within: 10ms}
  - control: s/a";

#[test]
fn a_long_history_is_cut_around_its_proof_and_can_be_saved_unprinted() {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", reference_with("")).write("my/rule.yaml", scenario(FLOODED));
    for (flag, max_lines) in [("--history", 500), ("--save-history", 60)] {
        let run = sandbox.run(&format!("certify my --subject host.yaml {flag} --json out.json"));
        assert!(run.status == 1 && run.stdout.lines().count() <= max_lines, "{run:?}");
        assert_eq!(run.stdout.contains("more not shown"), flag == "--history");

        let history = sandbox.json("out.json")["results"][0]["history"].take();
        let history = history.as_array().unwrap();
        let omitted = |event: &Value| event["omitted"]["events"].as_u64().unwrap_or(0);
        assert!(history.len() == 2000 && history.iter().map(omitted).sum::<u64>() > 1000);
        assert!(history.iter().any(|event| event["proves"] == true && event["what"] == "effect"));
        assert_eq!(sandbox.run("report out.json --html out.html").status, 0);
    }
}

#[test]
fn an_oversized_report_is_refused_unread() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    // Reading even as much as the limit would take more memory than this.
    let script = "ulimit -d 200000 && exec \"$0\" report huge.json";
    let mut command = std::process::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_touchstone")]).current_dir(sandbox.path(""));
    let output = command.output().unwrap();
    let is_refused = String::from_utf8_lossy(&output.stderr).contains("larger than the limit");
    assert!(output.status.code() == Some(2) && is_refused, "{output:?}");
}
