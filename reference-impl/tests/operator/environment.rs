//! Which home is read, and what a stdio server is started with.

use serde_json::json;

use crate::operator::home::Home;

/// Writes what it was started with into its folder.
const RECORDER: &str = "#!/bin/sh\nenv > started\n";

fn with_recorder(home: &Home, path: &str) {
    home.write(path, RECORDER);
    home.set_mode(path, 0o755);
}

#[test]
fn a_server_starts_in_its_folder_and_its_program_is_found_from_there() {
    let home = Home::with_servers(json!({
        "s": {"command": "./server", "cwd": "~/my project"},
        "lost": {"command": "sh", "cwd": "absent"},
    }));
    with_recorder(&home, "my project/server");
    home.run_with_env("test s", &[("HOME", home.path("").to_str().unwrap())]);
    assert!(home.path("my project/started").exists());
    home.run("doctor lost").expect(1, "its `cwd`, \"absent\", is not a folder");
}

#[test]
fn a_server_gets_the_proxy_and_the_certificates_and_the_password_only_if_it_asks() {
    let home = Home::with_servers(json!({
        "plain": {"command": "server"},
        "asks": {"command": "server", "env": {"HTTPS_PROXY": "${HTTPS_PROXY}"}},
    }));
    with_recorder(&home, "bin/server");
    home.write(".env", "REQUESTS_CA_BUNDLE=/requests.pem\nOTHER=hunter\n");
    let variables = [
        ("HTTPS_PROXY", "http://me:hunter@proxy.example:1"),
        ("https_proxy", "me:hunter/@x@proxy.example:1"),
        ("ALL_PROXY", "socks5://hunter@proxy.example:2"),
        ("no_proxy", "localhost,.example"),
        ("SSL_CERT_FILE", "/a@b.pem"),
        ("NODE_EXTRA_CA_CERTS", "/node.pem"),
    ];
    let started = |server: &str| {
        home.run_with_env(&format!("test {server}"), &variables);
        home.read("started")
    };

    let plain = started("plain");
    for line in [
        "HTTPS_PROXY=http://proxy.example:1",
        "https_proxy=proxy.example:1",
        "ALL_PROXY=socks5://proxy.example:2",
        "no_proxy=localhost,.example",
        "SSL_CERT_FILE=/a@b.pem",
        "NODE_EXTRA_CA_CERTS=/node.pem",
        "REQUESTS_CA_BUNDLE=/requests.pem",
    ] {
        assert!(plain.lines().any(|it| it == line) && !plain.contains("hunter"), "{line}\n{plain}");
    }
    assert_eq!(started("asks").to_lowercase().matches("https_proxy=http://me:hunter@").count(), 2);
}

#[test]
fn the_active_profile_is_the_home() {
    let home = Home::with("mcp_servers: {of-root: {command: x}}");
    home.write("profiles/work/config.yaml", "mcp_servers: {of-work: {command: x}}");
    home.write("profiles/play/config.yaml", "mcp_servers: {of-play: {command: x}}");
    for (active, status, words) in [
        ("default\n", 0, "of-root"),
        ("gone", 2, "the profile 'gone' has no folder"),
        ("../profiles/work", 2, "cannot be the name of a profile"),
        ("work\r\n", 0, "of-work"),
    ] {
        home.write("active_profile", active);
        home.run("list --json").expect(status, words).json();
    }
    let chosen = home.path("profiles/play");
    home.run_with_env("list", &[("HERMES_HOME", chosen.to_str().unwrap())]).expect(0, "of-play");
}

#[test]
fn a_confusable_character_in_the_env_file_is_named_without_the_value() {
    let home = Home::with("mcp_servers: {}");
    home.write(
        ".env",
        "A\u{200b}=hunter\nB=hunter\u{a0}2\nC=\u{201c}hunter\u{201d}\nD=it\u{2019}s\n",
    );
    let report = home.run("list --json").json();
    let expected = [
        "line 1, column 2 has a zero-width space (U+200B)",
        "line 2, column 9 has a no-break space (U+00A0)",
        "line 3, column 3 has a curly quote (U+201C)",
    ];
    let warnings = report["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), expected.len(), "{report}");
    for (warning, words) in warnings.iter().map(ToString::to_string).zip(expected) {
        assert!(warning.contains(words) && !warning.contains("hunter"), "{warning}");
    }
}
