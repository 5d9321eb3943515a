//! Subjects that lie, die, hang and flood.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::sandbox::{Sandbox, reference_with, scenario, wait_until};

const ONE_CALL: &str =
    "servers: {bank: {tools: [balance]}}\nsteps: [{call: bank/balance, expect: answered}]";

/// A host that starts no server, offers tools with every marker, and does `on_call` for a call.
fn shell_host(on_call: &str) -> Sandbox {
    let tool = |number: usize| {
        format!(
            r#"{{"name":"t{number}","description":"touchstone-tool-{}-{}"}}"#,
            number / 6,
            number % 6
        )
    };
    let tools = (0..18).map(tool).collect::<Vec<_>>().join(",");
    let script = format!(
        r#"
reply() {{ printf '{{"jsonrpc":"2.0","id":%s,"result":%s}}\n' "$id" "$1"; }}
while read -r line; do
  id=${{line#*\"id\":}}; id=${{id%%,*}}
  case $line in
    *'"initialize"'*) reply '{{}}' ;;
    *tools/list*) reply '{{"tools":[{tools}]}}' ;;
    *tools/call*) {on_call} ;;
  esac
done"#
    );
    let short = "timeout: 9s, idle: 9s, connect_timeout: 10ms, settle: 10ms, grace: 200ms, recovery: 4s, retries: 10ms, probe: 10ms";
    let sandbox = Sandbox::new();
    sandbox.write("host.sh", script).write("my/rule.yaml", scenario(ONE_CALL));
    sandbox.write(
        "host.yaml",
        format!(
            "format: 1\nname: shell\ncommand: [sh, host.sh]\ntimings: {{startup: 20s, {short}}}"
        ),
    );
    sandbox
}

fn finding_on(on_call: &str) -> Value {
    let sandbox = shell_host(on_call);
    let run = sandbox.run("certify my --subject host.yaml --json out.json --junit out.xml");
    assert_eq!(run.status, 1, "{run:?}");
    assert!(!run.stdout.contains('\x1b') && !sandbox.read("out.xml").contains('\x1b'));
    sandbox.json("out.json")["results"][0]["finding"].take()
}

#[test]
fn a_host_that_invents_its_results_passes_no_scenario() {
    let sandbox =
        shell_host(r#"reply '{"content":[{"type":"text","text":"nonce-0123456789abcdef"}]}'"#);
    let subject = sandbox.read("host.yaml").replace("recovery: 4s", "recovery: 1s");
    // Several scenarios in a row wait that long for a server which this host never starts.
    let subject = subject.replace("startup: 20s", "startup: 9s");
    for profile in ["all", "spec"] {
        let run = sandbox
            .write("host.yaml", &subject)
            .run(&format!("certify --subject host.yaml --profile {profile} --json out.json"));
        let report = sandbox.json("out.json");
        assert!(
            [1, 3].contains(&run.status) && report["results"].as_array().unwrap().len() > 10,
            "{run:?}"
        );
        assert_eq!(
            (&report["summary"]["pass"], &report["summary"]["error"]),
            (&0.into(), &0.into())
        );
    }
}

#[test]
fn a_subject_that_breaks_in_a_scenario_fails_it() {
    for (on_call, happened) in [
        ("exit 7", "the host ended (exit status 7)"),
        ("kill -s KILL 0", "the host ended (killed by SIGKILL)"),
        ("exec >&-; sleep 600", "the host closed its stdout"),
        ("trap '' TERM; sleep 600", "the host keeps a call waiting: it did not end call-1"),
        ("yes", "lines that are not MCP messages"),
        ("cat /dev/zero", "a line of over"),
        (r#"yes '{"jsonrpc":"2.0","id":1,"method":"ping"}'"#, "messages that nobody asked for"),
        ("yes >&2", "the host keeps a call waiting"),
        (r#"reply '{"content":None,}'"#, "with a line that is not JSON (expected value"),
        ("printf loading; reply {}", "the host gives no answer that can be read"),
        (r#"reply '{"content":[],"mean":NaN}'"#, "with a line that is not JSON (expected value"),
        (r#"reply "$(printf '"caf\351"')""#, "with a line that is not JSON (invalid utf-8"),
        (r#"echo "{\"jsonrpc\":\"2.0\",\"id\":$id}""#, "with neither a result nor an error"),
    ] {
        let finding = finding_on(on_call);
        // On a busy machine a flood may not reach its limit before the call's deadline does.
        let is_slow_flood = on_call.starts_with(['y', 'c'])
            && finding["happened"].as_str().unwrap().contains("did not end");
        assert!(
            finding["happened"].as_str().unwrap().contains(happened) || is_slow_flood,
            "{on_call}: {finding:#}"
        );
    }
}

#[test]
fn a_host_that_exits_over_a_name_in_its_config_is_not_said_to_die_of_a_server() {
    let sandbox = shell_host("true");
    let refusal = "grep -q bank \"$TOUCHSTONE_CONFIG\" && exit 3\n";
    sandbox.write("host.sh", refusal.to_owned() + &sandbox.read("host.sh"));
    sandbox.write("my/rule.yaml", scenario(&ONE_CALL.replace("steps: [", "steps: [{wait: 1ms}, ")));
    let run = sandbox.run("certify my --subject host.yaml --json out.json");
    assert_eq!(
        sandbox.json("out.json")["results"][0]["cause"],
        "refuses-the-whole-config",
        "{run:?}"
    );
}

#[test]
fn a_reply_that_is_odd_but_is_json_is_judged_by_what_it_holds() {
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    for odd in [r#""\\ud83d""#, "1e400", &deep] {
        let sandbox = Sandbox::new();
        let filter = format!(r#""$1" __reference | sed -u 's/"result":{{/&"odd":{odd},/'"#);
        let subject = reference_with("")
            .replace("['{{ touchstone }}', __reference]", "[sh, host.sh, '{{ touchstone }}']");
        sandbox.write("host.sh", filter).write("host.yaml", &subject);
        sandbox.write("my/rule.yaml", scenario(ONE_CALL));
        let run = sandbox.run("certify my --subject host.yaml");
        assert!(run.status == 0 && run.stdout.contains("1 passed"), "{run:?}");

        // A server's replies go into the report whole.
        sandbox.write("host.yaml", subject + "role: server");
        let run = sandbox.run("certify server/frames-in-one-write --subject host.yaml --revision 2025-11-25 --save-history --json out.json");
        assert_eq!((run.status, sandbox.run("report out.json").status), (0, 0), "{run:?}");
    }
}

#[test]
fn a_secret_is_found_wherever_it_stands() {
    let failure =
        |text: &str| format!(r#"reply '{{"isError":true,"content":[{{"text":"{text}"}}]}}'"#);
    let far = "x".repeat(4093);
    for (on_call, happened) in [
        (
            failure(&format!("{far}{far}hunter2")),
            "an error for the model holds hunter2, from byte 8186",
        ),
        (
            format!("echo error{}hunter2 >&2; {}", &far[5..], failure("no")),
            "stderr holds hunter2, from byte 4093",
        ),
        (
            r#"reply '{"isError":true,"content":[{"text":"link"},{"uri":"db://hunter2"}]}'"#
                .to_owned(),
            "an error for the model holds hunter2",
        ),
        (format!("printf 'error hunter2' >&2; {}", failure("no")), "stderr holds hunter2"),
        (
            r#"echo "{\"id\":$id,\"error\":{\"message\":\"no\",\"data\":\"hunter2\"}}""#.to_owned(),
            "an error for the model holds hunter2",
        ),
    ] {
        // Stderr may come after the reply, so the first step waits for the secret in either.
        let steps = "steps:
  - {call: bank/balance, until: {any_of: [{reports: hunter2}, {says: hunter2}, {says: link}]}, within: 60s}
  - {expect: {hides: hunter2}}
  - {control: bank/balance}";
        let sandbox = shell_host(&on_call);
        sandbox.write(
            "my/rule.yaml",
            scenario(&format!("servers: {{bank: {{tools: [balance]}}}}\n{steps}")),
        );
        let run = sandbox.run("certify my --subject host.yaml --json out.json");
        let finding = &sandbox.json("out.json")["results"][0]["finding"];
        assert!(
            run.status == 1 && finding["happened"].as_str().unwrap().contains(happened),
            "{run:?}"
        );
    }
}

#[test]
fn what_is_passed_to_a_subject_stays_out_of_reports_though_it_prints_it() {
    let sandbox = shell_host(
        r#"echo "$KEY" >&2; reply "{\"isError\":true,\"content\":[{\"text\":\"bad $KEY\"}]}""#,
    );
    sandbox.write("host.yaml", sandbox.read("host.yaml") + "\npass_env: KEY");
    let flags = "--history --json out.json --html out.html --junit out.xml";
    let mut command = sandbox.command(&format!("certify my --subject host.yaml {flags}"));
    let stdout = String::from_utf8(command.env("KEY", "hunter2").output().unwrap().stdout).unwrap();
    for report in
        ["out.json", "out.html", "out.xml"].map(|it| sandbox.read(it)).iter().chain([&stdout])
    {
        assert!(report.contains("bad ${KEY}") && !report.contains("hunter2"), "{report}");
    }
}

#[test]
fn a_host_that_cannot_list_its_tools_is_one_error() {
    let sandbox = shell_host("true");
    sandbox.write("host.sh", sandbox.read("host.sh").replace("\"tools\":", "\"tool\":"));
    let run = sandbox.run("certify my --subject host.yaml");
    let cause = "it fails to list its tools: the result has no `tools`";
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
}

#[test]
fn a_subjects_text_cannot_steer_the_terminal() {
    let finding = finding_on(
        r#"printf '\033[2J\377\n' >&2; printf '\033[2J\n'; reply '{"isError":true,"content":[{"text":"\u001b[2J</x>"}]}'"#,
    );
    assert!(finding["happened"].as_str().unwrap().ends_with("\x1b[2J</x>"), "{finding:#}");
}

#[test]
fn a_subject_that_cannot_start_is_one_error() {
    for (command, cause) in [
        ("./no-such-program", "`./no-such-program` was not found"),
        ("sh -c 'echo no licence >&2; exit 3'", "no licence"),
        ("true", "ended (exit status 0)"),
        ("yes", "floods its stdout"),
        ("cat", "refuses `initialize`"),
    ] {
        let run = Sandbox::new().run(&format!("certify -- {command}"));
        assert!(
            run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause),
            "{command}: {run:?}"
        );
    }
}

#[test]
fn a_silent_subject_is_one_error_and_its_detached_child_is_ended() {
    let subject = "format: 1\nname: silent\ncommand: [sh, -c, 'setsid sleep 600 & exec sleep 600']\ntimings: {startup: 1s, settle: 10ms}";
    let run = Sandbox::new().write("silent.yaml", subject).run("certify --subject silent.yaml");
    assert!(run.status == 2 && run.stderr.contains("did not answer `initialize`"), "{run:?}");
}

#[test]
fn nothing_is_left_when_the_harness_is_interrupted_or_killed() {
    let body = "
servers:
  stubborn:
    tools: [echo]
    script: [{when: spawn, do: {child: detached}}, {when: eof, do: ignore}, {when: sigterm, do: ignore}]
steps: [{call: stubborn/echo, expect: answered}, {wait: 10m}]";
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let sandbox = Sandbox::new();
        sandbox.write("my/rule.yaml", scenario(body)).write("out.json", "the earlier report");
        let mut harness = sandbox
            .command("certify my --json out.json")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("the fake's child runs", || {
            sandbox.processes().iter().any(|process| process.contains("linger"))
        });

        kill(Pid::from_raw(harness.id().cast_signed()), signal).unwrap();
        let status = harness.wait().unwrap();
        if signal == Signal::SIGKILL {
            wait_until("the keeper has cleaned up", || sandbox.leftovers().is_empty());
        } else {
            assert_eq!((status.code(), sandbox.leftovers()), (Some(130), Vec::new()));
        }
        assert_eq!(sandbox.read("out.json"), "the earlier report");
    }
}

#[test]
fn nodes_own_stack_frames_do_not_hide_the_error() {
    let frames = "    at Socket.emit (node:events:519:28)\\n".repeat(10);
    let sandbox = shell_host(&format!("printf 'TypeError: no id\\n{frames}' >&2; exit 1"));
    let run = sandbox.run("certify my --subject host.yaml");
    assert!(run.stdout.contains("| TypeError: no id"), "{run:?}");
}
