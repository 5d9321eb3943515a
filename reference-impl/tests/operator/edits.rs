//! `list`, `test`, `configure` and `remove`, and what any edit does to the files.

use std::os::unix::fs::symlink;
use std::thread;

use serde_json::json;

use crate::operator::home::{Home, fake, url};

#[test]
fn the_list_has_every_entry_and_no_secret() {
    let home = Home::with(
        "mcp_servers:
  files: {command: npx, args: [-y, my files, --token, hunter-one], tools: {exclude: [a, b]}}
  wiki: {url: 'https://w.example/mcp?key=hunter-two', auth: oauth, tools: {include: [a]}}
  parked: {enabled: false}
  \"odd\\u202e\": {command: x, timeout: soon}
",
    );
    let listed = home.run("ls").expect(0, "").stdout;
    insta::assert_snapshot!(listed.replace(&home.path("").display().to_string(), ""));
    let report = home.run("list --json").json();
    let statuses = report["servers"].as_array().unwrap().iter().map(|server| &server["status"]);
    assert_eq!(Vec::from_iter(statuses), ["enabled", "enabled", "disabled", "invalid"]);
}

#[test]
fn every_command_fails_on_an_unknown_server_and_on_a_broken_file() {
    let home = Home::with("mcp_servers: {github: {command: x}}");
    for verb in ["test", "configure --all", "remove", "login"] {
        home.run(&format!("{verb} githb --json")).expect(2, "did you mean `github`?").json();
    }
    let broken = "model: m\nmcp_servers: [\n";
    home.write("config.yaml", broken);
    for line in ["list", "add s --command x --no-connect", "remove s", "catalog", "install tickets"]
    {
        home.run(line).expect(2, "config.yaml:");
    }
    assert_eq!(home.read("config.yaml"), broken);
}

#[test]
fn a_choice_of_tools_changes_only_the_filter() {
    let server = fake("tools: [a, b, c]");
    let start = format!("mcp_servers:\n  s:\n    url: {}\n    tools:\n", url(&server));
    let guard = "      require_approval: [c] # careful\n";
    let home =
        Home::with(&format!("{start}{guard}      include:\n        - b # wanted\n        - c\n"));

    home.run("configure s").expect(2, "needs a terminal");
    home.run("configure s --include a,bb").expect(2, "did you mean `b`?");
    home.run("config s --include a,b").expect(0, "2 of 3 tools");
    assert_eq!(
        home.read("config.yaml"),
        format!("{start}{guard}      include:\n        - b # wanted\n        - a\n")
    );
    let report = home.run("test s --json").json();
    let offered = report["tools"].as_array().unwrap().iter().map(|tool| &tool["offered"]);
    assert_eq!(Vec::from_iter(offered), [true, true, false]);

    home.run("configure s --none").expect(0, "0 of 3 tools");
    assert_eq!(
        home.entry("s")["tools"],
        json!({"require_approval": ["c"], "include": [], "exclude": ["a", "b", "c"]})
    );
    home.run("configure s --exclude a").expect(0, "2 of 3 tools");
    home.run("configure s --all").expect(0, "3 of 3 tools");
    assert_eq!(home.read("config.yaml"), format!("{start}{guard}"));
}

#[test]
fn a_server_that_is_down_can_be_switched_and_filtered_unchecked() {
    let home = Home::with_servers(json!({"s": {"command": "absent", "disabled": true}}));
    home.run("configure s --include a").expect(1, "Nothing is changed");
    home.run("configure s --include a --no-connect --enable").expect(0, "'s' is enabled");
    assert_eq!(
        home.entry("s"),
        json!({"command": "absent", "tools": {"include": ["a"]}, "enabled": true})
    );
    home.run("configure s --all --no-connect --disable").expect(0, "'s' is disabled");
    assert_eq!(home.entry("s"), json!({"command": "absent", "enabled": false}));
}

#[test]
fn a_removal_takes_the_tokens_that_no_other_server_has_and_leaves_the_variables() {
    let entry = "{url: 'https://a.example/${SHARED}', headers: {K: '${OWN}'}}";
    let home = Home::with(&format!(
        "# top\nmcp_servers:\n  a.b: {entry}\n  a_b: {{url: '${{SHARED}}'}}\n"
    ));
    home.write(".env", "OWN=1\nSHARED=2\n");
    home.write("mcp-tokens/a_b.json", "{}");

    let first = home.run("remove a.b --json").json();
    assert_eq!(
        (&first["unused_variables"], &first["tokens_deleted"]),
        (&json!(["OWN"]), &json!(false))
    );
    home.run("rm a_b").expect(0, "and its OAuth tokens");

    assert!(!home.path("mcp-tokens/a_b.json").exists());
    assert_eq!(
        [home.read("config.yaml"), home.read(".env")],
        ["# top\nmcp_servers: {}\n", "OWN=1\nSHARED=2\n"]
    );
}

#[test]
fn a_linked_file_from_windows_stays_a_link_and_keeps_its_line_endings() {
    let home = Home::empty();
    home.write("settings/hermes.yaml", "\u{feff}model: m\r\n");
    symlink("settings/hermes.yaml", home.path("config.yaml")).unwrap();

    home.run("add s --command x --no-connect").expect(0, "Saved");

    assert!(home.path("config.yaml").is_symlink());
    assert_eq!(
        home.read("settings/hermes.yaml"),
        "model: m\r\nmcp_servers:\r\n  s:\r\n    command: x\r\n    enabled: true\r\n"
    );
}

#[test]
fn an_edit_that_cannot_be_made_changes_neither_file() {
    let config = "mcp_servers:\n  a: &a {command: x}\n  b: *a\n";
    let home = Home::with(config);
    home.run("configure a --disable")
        .expect(2, "config.yaml:2: mcp_servers.a.enabled cannot be changed");
    home.set_mode("config.yaml", 0o444);
    home.run("add s --no-connect --env MY_TOKEN=hunter22 --command x").expect(2, "read-only");
    assert_eq!(home.read("config.yaml"), config);
    assert_eq!(home.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn edits_at_the_same_time_all_land() {
    let home = &Home::empty();
    thread::scope(|scope| {
        for index in 0..8 {
            let line =
                format!("add s{index} --no-connect --env MY_TOKEN=hunter{index} --command x");
            scope.spawn(move || home.run(&line).expect(0, "Saved"));
        }
    });
    let report = home.run("list --json").json();
    let servers = report["servers"].as_array().unwrap();
    assert_eq!(servers.iter().filter(|server| server["status"] == "enabled").count(), 8);
}

#[test]
fn one_tool_is_offered_or_hidden_and_the_rest_of_the_filter_stays() {
    let server = fake("tools: [a, 'b,c', '${SECRET}']");
    for (before, flag, after) in [
        (json!({"exclude": ["a", "unlisted"]}), "--offer a", json!({"exclude": ["unlisted"]})),
        (json!({"include": ["unlisted"]}), "--offer b,c", json!({"include": ["unlisted", "b,c"]})),
        (json!({"include": ["a", "b,c"]}), "--hide a", json!({"include": ["b,c"]})),
        (json!(null), "--hide a", json!({"exclude": ["a"]})),
    ] {
        let home = Home::with_servers(json!({"s": {"url": url(&server), "tools": before}}));
        home.run("configure s --none").expect(2, "reads as a variable");
        home.run(&format!("configure s {flag}")).expect(0, "of 3 tools");
        assert_eq!(home.entry("s")["tools"], after);
    }
}

#[test]
fn edits_of_json_with_comments_keep_every_comment() {
    let config = r#"// mine
{
  "mcpServers": {
    // "retired": {"command": "x"},
    "a": {"command": "x"}, // about a
    "b": {
      "command": "y", /* why */
      "tools": {"exclude": [
        "p", // dangerous
        "q"
      ]} // last
    },
  }
}
"#;
    let home = Home::with(config);
    home.run("add c --no-connect --env KEY=hunter22 --command z").expect(0, "Saved");
    home.run("configure b --no-connect --offer q --hide r --disable").expect(0, "disabled");
    home.run("remove a").expect(0, "Removed");
    let expected = r#"// mine
{
  "mcpServers": {
    // "retired": {"command": "x"},
     // about a
    "b": {
      "command": "y", /* why */
      "tools": {"exclude": [
        "p", // dangerous
        "r"
      ]}, // last
      "enabled": false
    },
  },
  "mcp_servers": {"c": {"command": "z", "env": {"KEY": "${MCP_C_KEY}"}, "enabled": true}}
}
"#;
    assert_eq!(home.read("config.yaml"), expected);

    let mixed = "mcpServers: {\n  // \"retired\": {},\n  \"a\": {\"command\": \"x\"},\n}\n";
    home.write("config.yaml", mixed);
    home.run("add c --no-connect --command z").expect(0, "Saved");
    let added = "mcp_servers:\n  c:\n    command: z\n    enabled: true\n";
    assert_eq!(home.read("config.yaml"), [mixed, added].concat());
}
