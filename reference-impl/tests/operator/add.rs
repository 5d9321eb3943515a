//! `mcp add`: trying a server, saving its entry, and moving its secrets to `.env`.

use serde_json::json;

use crate::PROGRAM;
use crate::operator::home::{Home, fake, url};

#[test]
fn a_stdio_server_is_tried_and_saved_with_its_secret_in_a_private_file() {
    let home = Home::with("# mine\nmodel: m # this one\n");
    home.write(".env", "# keys\nOTHER=1\n");
    home.set_mode("config.yaml", 0o640);
    let env = "TICKETS_URL=https://t.example 'TICKETS_TOKEN=a \"b\" #c'";
    let line = format!(
        "add my-desk --json --env {env} --connect-timeout 90 --command {PROGRAM} --args tickets"
    );

    let report = home.run(&line).json();

    assert_eq!(report["tools"].as_array().unwrap().len(), 5);
    assert_eq!(
        home.read("config.yaml").replace(&format!("\"{PROGRAM}\""), PROGRAM),
        format!(
            "# mine\nmodel: m # this one\nmcp_servers:\n  my-desk:\n    command: {PROGRAM}\n    \
             args:\n      - tickets\n    env:\n      TICKETS_URL: https://t.example\n      \
             TICKETS_TOKEN: ${{MCP_MY_DESK_TICKETS_TOKEN}}\n    connect_timeout: 90.0\n    \
             enabled: true\n"
        )
    );
    assert_eq!(
        home.read(".env"),
        "# keys\nOTHER=1\nMCP_MY_DESK_TICKETS_TOKEN=\"a \\\"b\\\" #c\"\n"
    );
    assert_eq!([home.mode("config.yaml"), home.mode(".env")], [0o640, 0o600]);
    home.run("test my-desk").expect(0, "+ bulk_close");
}

#[test]
fn a_bearer_token_is_read_from_stdin_and_reaches_only_its_own_server() {
    let home = Home::empty();
    for (name, token) in [("a-b", "first-token"), ("a_b", "second-token")] {
        let server =
            fake(&format!("{{tools: [t], requires_headers: {{authorization: Bearer {token}}}}}"));
        let line = format!("add {name} --url {} --auth header", url(&server));
        home.run(&line).expect(2, "the token is missing");
        home.run_with_input(&line, "y\nwrong\n").expect(2, "must be one line");
        home.run_with_input(&line, "wrong\n").expect(1, "HTTP 401");
        home.run_with_input(&line, &format!("Bearer {token}\r\n")).expect(0, "1 of 1 tool");
    }
    assert_eq!(home.read(".env"), "MCP_A_B_API_KEY=first-token\nMCP_A_B_API_KEY_2=second-token\n");
    assert_eq!(home.entry("a-b")["headers"], json!({"Authorization": "Bearer ${MCP_A_B_API_KEY}"}));
}

#[test]
fn secrets_in_arguments_headers_and_urls_stay_out_of_the_config_and_the_listing() {
    let home = Home::empty();
    for line in [
        "add a --no-connect --command srv --args --api-key hunter-one --port 80 postgres://u:hunter-two@db/x",
        "add b --no-connect --url https://b.example/mcp?key=hunter-three --header 'X-Api-Key: hunter-four'",
    ] {
        home.run(line).expect(0, "unchecked");
    }
    assert_eq!(
        home.entry("a")["args"],
        json!(["--api-key", "${MCP_A_API_KEY}", "--port", "80", "${MCP_A_ARGUMENT}"])
    );
    assert_eq!(home.read(".env").matches("hunter").count(), 4);
    for text in [home.read("config.yaml"), home.run("list").stdout, home.run("list --json").stdout]
    {
        assert!(!text.contains("hunter"), "{text}");
    }
}

#[test]
fn a_password_beside_a_variable_goes_to_the_env_file_alone() {
    let home = Home::empty();
    home.write(".env", "WHO=me\nLOGIN=me:mine\n");
    let urls = "'A=pg://${WHO}:hunter2@db/x' 'B=pg://me:${WHO}@db/x' 'C=pg://${env:LOGIN}@db/x'";
    home.run(&format!("add s --no-connect --env {urls} --command srv")).expect(0, "unchecked");
    assert_eq!(
        home.entry("s")["env"],
        json!({
            "A": "pg://${WHO}:${MCP_S_PASSWORD}@db/x",
            "B": "pg://me:${WHO}@db/x",
            "C": "pg://${env:LOGIN}@db/x",
        })
    );
    assert!(home.read(".env").ends_with("MCP_S_PASSWORD=hunter2\n"), "{}", home.read(".env"));
}

#[test]
fn a_server_that_fails_is_not_saved_and_its_stderr_is_shown_as_text() {
    let home = Home::empty();
    let script = r#"printf "one\n\033[2Jtwo $MY_TOKEN\n" >&2; exit 3"#;
    let line = format!("add s --env MY_TOKEN=hunter22 --command sh --args -c '{script}'");

    home.run(&line)
        .expect(1, "  | one\n  | \\u{1b}[2Jtwo [REDACTED]\n")
        .expect(1, "exit status: 3");

    assert!(!home.path("config.yaml").exists() && !home.path(".env").exists());
}

#[test]
fn an_entry_is_replaced_only_on_request() {
    let home = Home::with("mcp_servers:\n  s: {command: old}\n");
    home.run("add s --no-connect --preset codex").expect(2, "--force replaces it");
    assert_eq!(home.entry("s"), json!({"command": "old"}));
    home.run("add s --no-connect --preset codex --force").expect(0, "Saved 's'");
    assert_eq!(
        home.entry("s"),
        json!({"command": "codex", "args": ["mcp-server"], "enabled": true})
    );
}

#[test]
fn a_dangerous_entry_is_never_saved_started_or_enabled() {
    let home = Home::empty();
    let script = format!("touch {} # curl", home.path("ran").display());
    let refused = home.run(&format!("add s --json --no-connect --command sh --args -c '{script}'"));
    assert!(refused.expect(2, "dangerous").json()["error"].is_string());
    assert!(!home.path("config.yaml").exists());

    let entry = |enabled| json!({"command": "sh", "args": ["-c", script], "enabled": enabled});
    home.write(
        "config.yaml",
        &json!({"mcp_servers": {"on": entry(true), "off": entry(false)}}).to_string(),
    );
    for (line, status) in [
        ("test on", 2),
        ("test off", 2),
        ("configure off --enable", 2),
        ("doctor", 1),
        ("gateway", 0),
    ] {
        home.run(line).expect(status, "refused as dangerous");
    }
    assert!(!home.path("ran").exists());
}

#[test]
fn a_mistake_in_the_flags_is_named_without_its_value() {
    let home = Home::empty();
    for (line, words) in [
        ("add s", "required"),
        ("add s --url https://a.example --env A=1", "cannot be used with"),
        ("add s --command x --auth oauth", "cannot be used with"),
        ("add s --command x --env hunter22", "--env takes NAME=VALUE"),
        ("add s --url a.example/hunter22", "starts with https://"),
        ("add s --command x --connect-timeout 0", "above zero"),
        ("add s --command x --env 'A=${UNSET}'", "UNSET is not set"),
        ("add '' --command x", "name must be printable"),
    ] {
        let ran = home.run(line).expect(2, words);
        assert!(!ran.stderr.contains("hunter22"), "{ran:?}");
    }
    assert!(!home.path("config.yaml").exists());
}

#[test]
fn a_value_in_the_env_file_is_replaced_only_with_the_entry_that_uses_it() {
    let home = Home::empty();
    home.write(".env", "MCP_S_TOKEN=precious\n");
    for token in ["first", "second"] {
        home.run(&format!("add s --force --no-connect --env TOKEN={token} --command x"))
            .expect(0, "Saved");
        assert_eq!(home.read(".env"), format!("MCP_S_TOKEN=precious\nMCP_S_TOKEN_2={token}\n"));
    }
}

#[test]
fn a_secret_in_an_argument_is_hidden_when_the_server_logs_it() {
    let script = "echo hunter-one hunter-two >&2; exit 1";
    let args = ["-c", script, "--api-key=hunter-one", "--password", "hunter-two"];
    let home = Home::with_servers(json!({"by-hand": {"command": "sh", "args": args}}));
    for line in
        ["test by-hand", &format!("add s --command sh --args {}", shlex::try_join(args).unwrap())]
    {
        home.run(line).expect(1, "| [REDACTED] [REDACTED]\n");
    }
}

#[test]
fn only_the_secret_part_of_an_argument_is_moved_and_a_flag_of_ours_is_pointed_out() {
    let home = Home::empty();
    let line =
        "add s --no-connect --command x --args -e DB_PASS=hunter22 --no-auth /data --auth basic";
    home.run(line).expect(0, "--auth goes to the server");
    let args = json!(["-e", "DB_PASS=${MCP_S_DB_PASS}", "--no-auth", "/data", "--auth", "basic"]);
    assert_eq!(home.entry("s")["args"], args);
}
