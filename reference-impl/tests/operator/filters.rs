//! The host and every command agree on what a filter hides.

use hermes_ref::{Config, Host, Registry};
use serde_json::{Value, json};

use crate::operator::home::{Home, fake, url};

const TOOLS: &str = "tools: [read, delete, delete_user, delete_repo]";

async fn host(home: &Home) -> Host {
    let place = hermes_ref::Home::at(home.path(""));
    let host = Host::start(Config::load(&place).unwrap(), &place, Registry::new());
    host.discovered().await;
    host
}

fn offered(report: &Value) -> Vec<&str> {
    let tools = report["tools"].as_array().unwrap().iter().filter(|tool| tool["offered"] == true);
    tools.map(|tool| tool["name"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn patterns_and_near_misses_hide_tools_from_the_host_and_in_the_commands() {
    let server = fake(TOOLS);
    for (tools, expected) in [
        (json!({"exclude": ["delete_*"]}), ["read", "delete"].as_slice()),
        (json!({"include": ["delete_[r-t]*", "r??d"]}), &["read", "delete_repo"]),
        (json!({"include": ["*"], "exclude": ["delete*"]}), &["read"]),
        (json!({"include": ["*", "!delete"]}), &["read", "delete_user", "delete_repo"]),
        (json!({"include": ["read", "delete"], "exclude": ["mcp__s__delete"]}), &["read"]),
        (json!({"exclude": "read, delete"}), &["delete_user", "delete_repo"]),
        (json!({"exclude": ["mcp__s__delete", "Delete_* "]}), &["read"]),
    ] {
        let home = Home::with_servers(json!({"s": {"url": url(&server), "tools": tools}}));
        assert_eq!(offered(&home.run("test s --json").json()), expected, "{tools}");
        let diagnosis = home.run("doctor --json").json();
        let by_doctor = diagnosis["offered"].as_array().unwrap().iter().map(|it| &it["tool"]);
        assert_eq!(Vec::from_iter(by_doctor), expected, "{tools}");

        let host = host(&home).await;
        assert_eq!(host.registry().tools().len(), expected.len(), "{tools}");
        assert!(expected.iter().all(|tool| host.registry().contains(&format!("mcp__s__{tool}"))));
        host.shutdown().await;
    }
}

#[test]
fn configure_takes_patterns_and_makes_exceptions_to_them() {
    let server = fake(TOOLS);
    let home = Home::with_servers(json!({"s": {"url": url(&server)}}));
    home.run("configure s --exclude 'drop_*'").expect(2, "has no tool");
    for (flags, tools) in [
        ("--exclude 'delete_*'", json!({"exclude": ["delete_*"]})),
        (
            "--offer delete_user",
            json!({"exclude": ["delete_*"], "include": ["delete", "delete_user", "read"]}),
        ),
        ("--include 'delete*'", json!({"include": ["delete*"]})),
        ("--hide delete_repo", json!({"include": ["delete", "delete_user"]})),
    ] {
        home.run(&format!("configure s {flags}")).expect(0, "of 4 tools");
        assert_eq!(home.entry("s")["tools"], tools, "{flags}");
    }
    home.run("configure s --exclude 'delete_*'");
    home.run("list").expect(0, "delete_* excluded");
}

#[test]
fn a_tool_whose_name_is_a_pattern_brings_no_others_with_it() {
    let server = fake("tools: [read, '*', delete]");
    let home =
        Home::with_servers(json!({"s": {"url": url(&server), "tools": {"include": ["read"]}}}));
    assert_eq!(offered(&home.run("configure s --offer '*' --json").json()), ["read", "*"]);
}

#[test]
fn configure_narrows_an_entry_that_asks_for_every_tool() {
    let server = fake(r#"{"tools": ["read", "delete"]}"#);
    let home = Home::with_servers(json!({"s": {"url": url(&server), "tools": ["*"]}}));
    home.run("configure s --hide delete").expect(0, "");
    assert_eq!(home.entry("s")["tools"], json!({"exclude": ["delete"]}));
}

#[test]
fn doctor_says_which_tools_of_an_untrusted_server_need_approval() {
    let server = fake("tools: [write, {name: read, hints: [read_only]}]");
    let home = Home::with_servers(json!({"s": {"url": url(&server), "trust": "untrusted"}}));
    home.run("doctor").expect(0, "calls of write wait for approval");
    assert_eq!(home.run("doctor s write --json").json()["findings"][0]["cause"], "needs_approval");
    assert_eq!(home.run("doctor s read --json").json()["findings"], json!([]));
    assert_eq!(home.run("list --json").json()["servers"][0]["trust"], "untrusted");
}

#[tokio::test]
async fn a_broken_entry_keeps_its_server_through_a_reload_only_if_its_guards_are_the_same() {
    let server = fake(TOOLS);
    let config =
        |more: &str| format!("mcp_servers:\n  s:\n    url: {}\n    {more}\n", url(&server));
    for (edit, stays) in [
        ("timeout: soon", true),
        ("tools: {exlcude: [delete]}", false),
        ("timeout: soon\n    tools: {exclude: [delete]}", false),
    ] {
        let home = Home::with(&config(""));
        let host = host(&home).await;
        home.write("config.yaml", &config(edit));
        host.reload().await.unwrap();
        assert_eq!(host.registry().contains("mcp__s__delete"), stays, "{edit}");
        host.shutdown().await;
    }
}

#[test]
fn another_hosts_list_beside_the_servers_hides_the_tools_that_it_names() {
    let server = fake("tools: [read, delete]");
    for (key, list, expected) in [
        (
            "permissions",
            json!({"deny": ["mcp__s__delete", "mcp__t__read", "Read"]}),
            ["read"].as_slice(),
        ),
        ("permissions", json!({"deny": ["mcp__s"]}), &[]),
        ("excludeTools", json!(["delete"]), &["read"]),
        ("tools", json!({"exclude": ["s__delete", "run_shell_command"]}), &["read"]),
    ] {
        let home = Home::empty();
        let config = json!({"mcpServers": {"s": {"url": url(&server)}}, key: list});
        home.write("config.yaml", &config.to_string());
        let report = home.run("test s --json").json();
        assert_eq!((offered(&report), &report["warnings"]), (expected.to_vec(), &json!([])));
        home.run("doctor s delete").expect(1, "remove it from that list");
    }
}
