//! Entries as newer versions of Hermes and other hosts write them.

use std::env;
use std::path::Path;
use std::time::Duration;

use hermes_ref::Config;
use hermes_ref::config::{StdioConfig, Transport, Variables};

use crate::config::parse;

fn stdio(section: &str, settings: &str) -> Result<StdioConfig, String> {
    let text = format!("{section}: {{s: {{command: x, {settings}}}}}");
    let variables = Variables::from_iter([("SET", "a b"), ("EMPTY", "")]);
    let config = Config::parse(&text, Path::new("config.yaml"), &variables).unwrap();
    match config.servers.first().map(|server| &server.transport) {
        Some(Transport::Stdio(stdio)) => Ok(stdio.clone()),
        _ => Err(config.problems[0].message.clone()),
    }
}

#[test]
fn json_with_comments_reads_like_json_without() {
    let servers = r#"{
    // "retired": {"command": "x"},
    /* "old": {"command": "x"},
       "older": {"command": "x"}, é */
    "s": { //why
      "command": "x", // it's the "new" one }
      "args": ["https://a//b", "/* c */", /*"--write",*/
        //"--delete",
      ],
      "timeout": 7// seconds
    },
  }"#;
    let clean = "mcp_servers: {s: {command: x, args: ['https://a//b', '/* c */'], timeout: 7}}";
    for text in [
        format!("// mine\n{{\n  \"mcpServers\": {servers},\n}} // end\n/* really */"),
        format!("{{\"inputs\": [], \"servers\": {servers}}}"),
        format!("a: it's\nlist:\n- b: c\n\"mcpServers\": {servers} // end\nz: 1"),
        format!("mcp_servers:\n  {servers}"),
        format!("a: b\n// pasted\n\"mcpServers\": {servers},\n"),
        format!("mcp_servers:\n{}", servers.trim_matches(['{', '}'])),
    ] {
        assert_eq!(parse(&text).unwrap(), parse(clean).unwrap(), "{text}");
    }
}

#[test]
fn an_entry_that_is_commented_out_is_not_read_as_a_yaml_key() {
    let text = r#"{"mcpServers": {
      // "retired": {"command": "x"},
      "s": {"command": "x"}}}"#;
    assert_eq!(parse(text).unwrap(), parse("mcp_servers: {s: {command: x}}").unwrap());
}

#[test]
fn a_server_that_is_switched_off_in_another_hosts_way_does_not_run() {
    for text in [
        "mcp_servers:\n  // retired:\n    command: x",
        r#"{"mcpServers": {"s": {"command": "x", "isActive": false}}}"#,
        r#"{"mcpServers": {"// retired": {"command": "x"}}}"#,
        r#"{"mcpServers": {"s": {"command": "x"}}, "mcp": {"excluded": ["s"]}}"#,
        r#"{"mcpServers": {"s": {"command": "x"}}, "mcp": {"allowed": ["t"]}}"#,
        r#"{"mcpServers": {"s": {"command": "x"}}, "disabledMcpjsonServers": ["s"]}"#,
    ] {
        let config = parse(text).unwrap();
        assert!(config.servers.is_empty() && config.problems.len() == 1, "{text}");
    }
}

#[test]
fn variables_mean_what_they_do_in_other_hosts() {
    let (folder, home) = (env::current_dir().unwrap(), env::home_dir().unwrap());
    for (written, meant) in [
        ("${REGION:-eu}", "eu"),
        ("${env:SET:-eu}/${EMPTY:-eu}/${UNSET:-}", "a b/eu/"),
        ("${UNSET:-${SET}!}", "a b!"),
        (r#"${SET:-{"a":1}} ${UNSET:-{"a":{}}}"#, r#"a b {"a":{}}"#),
        ("${SET:-/a/{id}/b} ${UNSET:-{}", "a b {"),
        ("${UNSET:-http://a:1/b}", "http://a:1/b"),
        ("${userHome}${/}a${pathSeparator}", &format!("{}/a/", home.display())),
        ("${workspaceFolder}", folder.to_str().unwrap()),
        ("${workspaceFolderBasename}", folder.file_name().unwrap().to_str().unwrap()),
        ("~/notes", home.join("notes").to_str().unwrap()),
        ("$SET/c", "a b/c"),
        ("pa$SET $word $5", "pa$SET $word $5"),
    ] {
        let server = stdio("mcpServers", &format!("args: ['{written}'], env: {{A: '{written}'}}"));
        let server = server.unwrap();
        assert_eq!([&server.args[0], &server.env[0].1], [meant; 2], "{written}");
    }
    assert_eq!(stdio("mcp_servers", "args: [$SET, ~/a]").unwrap().args, ["$SET", "~/a"]);
    for (written, cause) in [("${input:key}", "only VS Code"), ("$API_KEY", "after `$` is not set")]
    {
        let mistake = stdio("mcpServers", &format!("env: {{A: '{written}'}}")).unwrap_err();
        assert!(mistake.contains(cause), "{mistake}");
    }
}

#[test]
fn args_as_one_text_are_split() {
    for (written, meant) in [
        (r#"'["-y", "my pkg", 1.10]'"#, ["-y", "my pkg", "1.10"].as_slice()),
        (r#""['-y', '${SET}']""#, &["-y", "a b"]),
        (r#"'-y "my pkg" #fff ${SET}'"#, &["-y", "my pkg", "#fff", "a b"]),
        ("'${SET}'", &["a", "b"]),
        ("''", &[]),
    ] {
        assert_eq!(stdio("mcp_servers", &format!("args: {written}")).unwrap().args, meant);
    }
    for written in [r#"'["-y"'"#, r#"'{"a": 1}'"#, "'[[a]]'", r#"'-y "open'"#] {
        assert!(
            stdio("mcp_servers", &format!("args: {written}")).unwrap_err().contains("s.args: ")
        );
    }
}

#[test]
fn an_entrys_own_file_of_variables_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "SET=own\nB=file\n").unwrap();
    let env = |key: &str| {
        let settings = format!("{key}: '{}', env: {{B: '${{SET}}'}}", file.path().display());
        let env = stdio("mcpServers", &settings).unwrap().env;
        Vec::from_iter(env.iter().map(|(name, value)| format!("{name}={value}")))
    };
    assert_eq!(env("envFile"), ["SET=own", "B=a b"]);
    assert_eq!(env("env_file"), ["B=own"]);
    let config = parse("mcpServers: {s: {command: x, envFile: /absent}}").unwrap();
    assert_eq!(config.servers.len(), 1);
    assert!(config.problems[0].message.contains("s.envFile: there is no file /absent"));
    assert!(stdio("mcpServers", "env_file: /absent").unwrap_err().contains("s.env_file: /absent"));
}

#[test]
fn a_password_that_looks_like_a_variable_is_not_repeated() {
    let mistake = stdio("mcpServers", "env: {PW: $UPER_S3CRET}").unwrap_err();
    assert!(mistake.contains("s.env.PW: ") && !mistake.contains("S3CRET"), "{mistake}");
}

#[test]
fn a_rule_to_ask_beside_the_servers_requires_approval() {
    let text = "mcpServers: {s: {command: x}}\npermissions: {ask: [mcp__s__a, mcp__s2__b, Bash]}";
    assert_eq!(Vec::from_iter(&parse(text).unwrap().servers[0].tools.require_approval), ["a"]);
}

#[test]
fn stateless_is_a_protocol_and_geminis_timeout_is_in_milliseconds() {
    let text = "mcp_servers: {a: {command: x, protocol: stateless, timeout: 30000}}\n\
                mcpServers: {b: {command: x, timeout: 30000}, c: {command: x, timeout: 3600}}";
    let config = parse(text).unwrap();
    let timeouts = Vec::from_iter(config.servers.iter().map(|server| server.timeout));
    assert_eq!(timeouts, [30000, 30, 3600].map(Duration::from_secs));
    assert_eq!((config.servers[0].era, config.problems), (None, Vec::new()));
}
