//! Setting a subject up: `subjects new` and `check`, `--agent` and `--offline`.

use crate::sandbox::{PLAIN, Sandbox, reference_with};

const TOUCHSTONE: &str = env!("CARGO_BIN_EXE_touchstone");

#[test]
fn a_starter_passes_the_check_once_it_has_a_command() {
    let agent = r#"["{{ touchstone }}", __reference-agent, --base-url, "{{ endpoint }}/v1", --model, fake, "{{ prompt }}"]"#;
    for (role, command) in [("agent", agent), ("host", r#"["{{ touchstone }}", __reference]"#)] {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run(&format!("subjects new mine --role {role}")).status, 0);
        let unfilled = sandbox.run("subjects check mine.yaml");
        assert_eq!(unfilled.status, 1, "{unfilled:?}");
        assert!(unfilled.stdout.contains(&format!("my-{role}")), "{unfilled:?}");

        let starter = sandbox.read("mine.yaml");
        let line = starter.lines().find(|line| line.starts_with("command:")).unwrap();
        sandbox.write("mine.yaml", starter.replace(line, &format!("command: {command}")));
        let run = sandbox.run("subjects check mine.yaml");
        assert_eq!(run.status, 0, "{run:?}");
        let next = "Next: touchstone certify --profile core --subject mine.yaml\n";
        assert!(run.stdout.ends_with(next), "{run:?}");
    }
}

#[test]
fn a_starter_replaces_no_file() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("mine.yaml", "precious").run("subjects new mine");
    assert_eq!((run.status, &*sandbox.read("mine.yaml")), (2, "precious"));
    assert_eq!(sandbox.run("subjects new ../mine").status, 2);

    assert_eq!(sandbox.run("subjects new lib --adapter node").status, 0);
    let again = sandbox.write("lib/adapter.mjs", "precious").run("subjects new lib --adapter node");
    assert_eq!((again.status, &*sandbox.read("lib/adapter.mjs")), (2, "precious"));
}

#[test]
fn the_check_names_a_claim_that_the_config_drops() {
    let file = reference_with(
        r#"features: [exclude]
profile: spec
revisions: 2025-06-18
env: {HERMES_HOME: "{{ home }}/own"}
files:
  own/config.yaml: |
    mcp_servers:
    {% for name, server in servers | items %}
      {{ name }}: {{ {"command": server.command, "args": server.args, "env": server.env | default({})} | tojson }}
    {% endfor %}"#,
    );
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", file.replace("grace: 20s", "grace: 3s"));
    let run = sandbox.run("subjects check mine.yaml");
    assert_eq!(run.status, 1, "{run:?}");
    let wrong = Vec::from_iter(run.stdout.lines().filter(|line| line.starts_with("wrong")));
    assert_eq!(wrong, ["wrong  It honours `tools.exclude` (stdio, 2025-06-18)"], "{run:?}");
    assert!(run.stdout.contains("or drop the feature `exclude`"), "{run:?}");
}

#[test]
fn an_agent_with_no_file_finds_its_model_in_the_environment() {
    let agent = r#"exec "$0" __reference-agent --base-url "$OPENAI_BASE_URL" --model fake go"#;
    let scenario = "naming/unoffered-name-runs-nothing";
    let command = shlex::try_join(["sh", "-c", agent, TOUCHSTONE]).unwrap();
    let sandbox = Sandbox::new();
    let run =
        sandbox.run(&format!("certify {scenario} {PLAIN} --json r.json --agent -- {command}"));
    assert_eq!(run.status, 0, "{run:?}");
    assert_eq!(sandbox.json("r.json")["results"][0]["verdict"], "pass");
}

#[test]
fn an_agent_that_never_asks_its_model_is_one_error() {
    let run = Sandbox::new().run("certify crash --agent -- sh -c 'echo no API key >&2'");
    assert_eq!(run.status, 2, "{run:?}");
    assert!(run.stderr.contains("no API key") && run.stderr.contains("endpoint"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn offline_gives_the_subject_another_network_with_a_loopback_or_refuses() {
    let host = r#"readlink /proc/self/ns/net >network; exec "$0" __reference"#;
    let command = shlex::try_join(["sh", "-c", host, TOUCHSTONE]).unwrap();
    let sandbox = Sandbox::new();
    let flags = "--offline --transport http --revision 2025-11-25";
    let run = sandbox.run(&format!("certify filter/include {flags} -- {command}"));
    if run.stderr.contains("--offline is not possible here") {
        assert_eq!((run.status, sandbox.path("network").exists()), (2, false));
    } else {
        assert_eq!(run.status, 0, "{run:?}");
        let ours = std::fs::read_link("/proc/self/ns/net").unwrap();
        assert!(sandbox.read("network").starts_with("net:"));
        assert_ne!(sandbox.read("network").trim(), ours.to_str().unwrap());
    }
}

#[test]
fn a_rerun_of_one_scenario_ends_with_its_outcome_and_not_with_a_core_score() {
    let run = Sandbox::new().run("certify crash/mid-call-runs-once --first-expansion");
    assert!(run.stdout.contains("\nreference: no bug found\n"), "{run:?}");
}
