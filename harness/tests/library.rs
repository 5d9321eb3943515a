//! What other projects use from their own `cargo test`. This program also plays such a project.
#![allow(clippy::unwrap_used)]

use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use touchstone_fixtures::FakeServer;
use touchstone_fixtures::record::ServerEvent;
use touchstone_fixtures::script::{Action, Rule, ServerScript, Trigger};

/// Holds the arguments for `certify_as_tests`.
const PROJECT: &str = "AS_PROJECT";

fn main() -> ExitCode {
    let is_helper = env::args().nth(1).is_some_and(|word| word.starts_with("__"));
    if let Some(arguments) = env::var(PROJECT).ok().or(is_helper.then(String::new)) {
        return mcp_touchstone::certify_as_tests(arguments.split(' '));
    }
    let tests: [(&str, fn()); 3] = [
        ("only_a_pass_or_a_known_result_keeps_a_test_from_failing", verdicts),
        ("tests_are_listed_without_starting_the_subject", listing),
        ("a_fake_on_stdio_remembers_across_restarts", fake_on_stdio),
    ];
    let trial = |(name, test): (&str, fn())| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), tests.map(trial).into()).exit_code()
}

/// The exit status and the output of `cargo test -- OPTIONS` in a project with these `arguments`.
fn cargo_test(arguments: &str, options: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, text: &str| fs::write(folder.path().join(name), format!("format: 1\n{text}"));
    fs::create_dir(folder.path().join("my")).unwrap();
    for (name, extra, script, check) in [
        ("passes", "", "", "answered"),
        ("fails", "", "", "fails"),
        ("unfired", "", "{when: {call: u}, do: crash}", "answered"),
        ("unsupported", "needs: reload\n", "", "answered"),
    ] {
        let text = format!(
            "title: A rule\nbasis: {{resilience: A harm.}}\ntransports: stdio\nrevisions: 2025-11-25\n{extra}\
             servers: {{s: {{tools: [t, u], script: [{script}]}}}}\n\
             steps: [{{control: s/t}}, {{call: s/t, expect: {check}, within: 100ms}}]\n"
        );
        write(&format!("my/{name}.yaml"), &text).unwrap();
    }
    write("host.yaml", "name: host\ncommand: [not-built, __reference]\ntimings: {grace: 30s}")
        .unwrap();
    let known =
        "{id: my/fails, reason: It does.}, {id: my/unfired, verdict: inconclusive, reason: So.}";
    write("known.yaml", &format!("known: [{known}]")).unwrap();
    write("stale.yaml", &format!("known: [{known}, {{id: my/passes, reason: Once.}}]")).unwrap();

    let mut command = Command::new(env::current_exe().unwrap());
    let output =
        command.args(options).env(PROJECT, arguments).current_dir(&folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn verdicts() {
    let subject = format!("my --subject host.yaml --program {}", env!("CARGO_BIN_EXE_touchstone"));
    for (flags, options, status, words) in [
        (
            "",
            &[][..],
            101,
            &["1 passed; 2 failed; 1 ignored", "FAIL my/fails", "INCONCLUSIVE my/unfired"][..],
        ),
        ("", &["passes"], 0, &["1 passed; 0 failed", "3 filtered out"]),
        (
            " --baseline known.yaml",
            &[],
            0,
            &["1 passed; 0 failed; 3 ignored", "known (fail): It does."],
        ),
        (
            " --baseline stale.yaml",
            &[],
            101,
            &["0 passed; 1 failed", "stale.yaml:2: this entry is stale"],
        ),
        (" --baseline absent.yaml", &[], 2, &["absent.yaml"]),
        (" content/image --transport http", &[], 2, &["nothing was judged", "the transport http"]),
    ] {
        let (got, output) = cargo_test(&format!("{subject}{flags}"), options);
        assert!(
            got == status && words.iter().all(|it| output.contains(it)),
            "{flags}: {got}\n{output}"
        );
    }
}

fn listing() {
    let (status, output) = cargo_test("my --subject host.yaml", &["--list"]);
    assert_eq!((status, output.matches(": test").count()), (0, 4), "{output}");
    let (_, output) = cargo_test("content/image --subject host.yaml", &["--list"]);
    assert_eq!(output, "content/image: test\n");
    let (status, output) = cargo_test("my --subject host.yaml", &["passes"]);
    assert!(status == 101 && output.contains("`not-built` was not found"), "{output}");
}

fn fake_on_stdio() {
    let script = ServerScript::offering(["t"])
        .with_rule(Rule::new(Trigger::Spawn, [Action::Exit(7)]).on_nth([2]));
    let refusal = FakeServer::on_http(script.clone()).err().unwrap();
    assert_eq!(refusal.to_string(), "a part of the script needs stdio");

    let server = FakeServer::on_stdio(script, env!("CARGO_BIN_EXE_touchstone")).unwrap();
    let entry = server.entry();
    let launch = || {
        let args = entry["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut command = Command::new(entry["command"].as_str().unwrap());
        command.args(args).stdin(Stdio::null()).status().unwrap().code()
    };
    assert_eq!([launch(), launch(), launch()], [Some(0), Some(7), Some(0)]);
    assert!(server.wait_for(Duration::from_secs(60), |event| *event == ServerEvent::Eof));
    assert!(!server.wait_for(Duration::ZERO, |event| *event == ServerEvent::Sigterm));
}
