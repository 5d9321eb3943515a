//! `mcp doctor`: the cause and the fix that it gives for each problem.

use serde_json::{Value, json};

use crate::operator::home::{Home, fake, url};

/// The exit status, and the cause of each finding.
fn causes(home: &Home, question: &str) -> (i32, Vec<String>) {
    let ran = home.run(&format!("doctor --json {question}"));
    let cause = |finding: &Value| finding["cause"].as_str().unwrap().to_owned();
    (ran.status, ran.json()["findings"].as_array().unwrap().iter().map(cause).collect())
}

#[track_caller]
fn assert_problem(home: &Home, question: &str, cause: &str) {
    assert_eq!(causes(home, question), (1, vec![cause.to_owned()]), "{question}");
}

#[test]
fn each_server_that_cannot_start_has_its_cause_and_its_fix() {
    let shell = |script: &str| json!({"command": "sh", "args": ["-c", script]});
    let home = Home::empty();
    let servers = json!({
        "absent": {"command": "no-such-server"},
        "one-string": {"command": "my-server --stdio"},
        "no-node": {"command": "npx", "env": {"PATH": "/nowhere"}},
        "no-interpreter": {"command": "script"},
        "windows": {"command": "windows"},
        "plain-file": {"command": "./bin/plain file"},
        "no-module": shell("echo \"ModuleNotFoundError: No module named 'mcp'\" >&2; exit 1"),
        "dies": shell("echo starting >&2; echo API_URL is not set >&2; exit 4"),
        "mistyped": {"command": "x", "timeout": "soon"},
        "unset": {"command": "${NO_SUCH_VARIABLE}"},
        "off": {"command": "x", "enabled": false},
    });
    home.write("config.yaml", &format!("{:#}", json!({"mcp_servers": servers})));
    home.write(".env", "A=1\noops\n");
    for (name, text, mode) in [
        ("bin/script", "#!/usr/bin/env -S no-such-runtime -x\n", 0o755),
        ("bin/windows", "#!/bin/sh\r\n", 0o755),
        ("bin/plain file", "", 0o644),
    ] {
        home.write(name, text);
        home.set_mode(name, mode);
    }

    let mut report = home.run("doctor").expect(1, "").stdout;
    report = report.replace(&home.path("").display().to_string(), "");
    // What the system says of a missing interpreter varies.
    let lines = report.lines().filter(|line| !line.contains("env: "));
    insta::assert_snapshot!(Vec::from_iter(lines).join("\n"));
    for (server, cause) in [
        ("absent", "missing_program"),
        ("no-node", "missing_runtime"),
        ("no-interpreter", "missing_runtime"),
        ("dies", "connection_failed"),
        ("off", "disabled"),
    ] {
        assert_problem(&home, &format!("{server} some_tool"), cause);
    }
}

#[test]
fn a_config_with_nothing_to_run_says_why() {
    let home = Home::empty();
    assert_problem(&home, "", "not_configured");
    home.write("config.yaml", "mcp_server:\n  s: {command: x}\n");
    home.run("doctor s").expect(1, "did you mean `mcp_servers`?");
    home.write("config.yaml", "mcp_servers:\n  s: {command: x\n");
    assert_problem(&home, "s", "config_mistake");
}

#[test]
fn a_tool_that_is_missing_from_a_running_server_is_traced() {
    let server = fake(
        "{tools: [get-user, purge, {name: bad, malformed: {name: bad}}], capabilities: [tools, prompts]}",
    );
    let (bare, locked) = (fake("capabilities: []"), fake("{tools: [t], oauth: {}}"));
    let tools = json!({"exclude": ["purge"], "prompts": false, "require_approval": ["get-user"]});
    let home = Home::with_servers(json!({
        "s": {"url": url(&server), "tools": tools}, "bare": bare.entry(), "locked": locked.entry(),
    }));

    for (question, cause) in [
        ("s purge", "filtered_out"),
        ("mcp__s__purge", "filtered_out"),
        ("s get_prompt", "filtered_out"),
        ("s read_resource", "missing_capability"),
        ("bare anything", "missing_capability"),
        ("s bad", "malformed"),
        ("s get_users", "not_listed"),
        ("locked t", "needs_sign_in"),
    ] {
        assert_problem(&home, question, cause);
    }
    assert_eq!(causes(&home, "s get_user"), (0, vec!["needs_approval".to_owned()]));
    assert_eq!(server.effects("purge") + server.effects("get-user"), 0);
}

#[test]
fn the_command_that_it_suggests_brings_the_tool_back() {
    let server = fake("tools: [a, \"b'; touch x\", c]");
    for filter in [json!({"include": ["a"]}), json!({"exclude": ["c", "b'; touch x"]})] {
        let home =
            Home::with_servers(json!({"-my server": {"url": url(&server), "tools": filter}}));
        let question = "doctor --json -- '-my server' \"b'; touch x\"";
        let report = home.run(question).json();
        let fix = report["findings"][0]["fix"].as_str().unwrap();

        home.run(fix.trim_start_matches("run `hermes-ref mcp ").trim_end_matches('`'))
            .expect(0, "2 of 3");

        assert_eq!(home.run(question).json()["offered"][0]["name"], "mcp___my_server__b___touch_x");
    }
}

#[tokio::test]
async fn the_names_that_it_gives_after_a_collision_are_those_of_the_host() {
    let (first, second) = (fake(&format!("tools: [t, {}]", "long".repeat(20))), fake("tools: [t]"));
    let home = Home::with_servers(json!({"a-b": first.entry(), "a_b": second.entry()}));
    assert_problem(&home, "a-b t", "renamed");
    assert_eq!(causes(&home, "a_b t"), (0, Vec::new()));
    assert_eq!(causes(&home, "").1, ["renamed", "shortened"]);

    let report = home.run("doctor --json").json();
    let place = hermes_ref::Home::at(home.path(""));
    let config = hermes_ref::Config::load(&place).unwrap();
    let host = hermes_ref::Host::start(config, &place, hermes_ref::Registry::new());
    host.discovered().await;
    let offered = report["offered"].as_array().unwrap();
    assert_eq!(offered.len(), host.registry().tools().len());
    for tool in offered {
        let toolset = host.registry().toolset_of(tool["name"].as_str().unwrap());
        assert_eq!(toolset.unwrap(), format!("mcp-{}", tool["server"].as_str().unwrap()));
    }
}

#[test]
fn a_filter_that_names_nothing_and_a_start_that_is_too_slow_are_problems() {
    let server = fake("tools: [search]");
    let entry = json!({"url": url(&server), "tools": {"exclude": ["serach"]}});
    let home =
        Home::with(&json!({"mcp_discovery_timeout": 0, "mcp_servers": {"s": entry}}).to_string());
    assert_eq!(
        causes(&home, "s"),
        (1, ["slow_start", "filtered_out", "config_mistake"].map(str::to_owned).into())
    );
    home.run("doctor s").expect(1, "Fix: write \"search\"");
}

#[test]
fn the_cause_is_read_from_a_servers_stderr() {
    for (logged, cause) in [
        ("warning: No module named 'uvloop', falling back", "connection_failed"),
        ("Error: Cannot find module '/srv/typo.js'", "missing_program"),
        ("Error: Cannot find module 'zod'", "missing_runtime"),
        ("sh: 1: uvx: not found", "missing_runtime"),
    ] {
        let args = ["-c", "echo \"$1\" >&2; exit 1", "/srv/typo.js", logged];
        assert_problem(
            &Home::with_servers(json!({"s": {"command": "sh", "args": args}})),
            "s",
            cause,
        );
    }
}
