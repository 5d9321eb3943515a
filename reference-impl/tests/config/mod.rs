//! Reading a config file: defaults, spellings, and the errors that name a bad entry.

mod guards;
mod pasted;

use std::path::Path;
use std::time::Duration;

use hermes_ref::config::{
    ConfigError, Era, HttpConfig, Naming, ServerConfig, Transport, Trust, Variables,
};
use hermes_ref::{Config, Home};

fn parse(text: &str) -> Result<Config, ConfigError> {
    Config::parse(text, Path::new("config.yaml"), &Variables::from_iter([("SECONDS", "7")]))
}

fn env_of(config: &Config) -> Vec<String> {
    let Transport::Stdio(stdio) = &config.servers[0].transport else { panic!("not stdio") };
    stdio.env.iter().map(|(name, value)| format!("{name}={value}")).collect()
}

#[test]
fn an_entry_gets_hermes_defaults() {
    let config = parse(
        "model: {default: !custom any, temperature: .inf}\nmcp_servers:\n  time: {command: uvx}",
    )
    .unwrap();
    insta::assert_debug_snapshot!(config);
}

#[test]
fn every_spelling_of_a_setting_means_the_same() {
    let clean = "mcp_servers: {s: {command: x, args: ['1.10'], timeout: '${SECONDS}', enabled: false, idle_timeout_seconds: 90, tools: {include: [a]}}}";
    let typed = "
defaults: &defaults {timeout: '${env:SECONDS}', enabled: 'No'}
mcp_servers:
  s:
    <<: *defaults
    command: x
    args: [1.10]
    url: null
    env: []
    keepalive_interval: 0
    max_lifetime_seconds: 0
    lifecycle: {idle_timeout_seconds: '90'}
    tools: {include: a}";
    assert_eq!(parse(typed).unwrap(), parse(clean).unwrap());
    assert_eq!(parse(typed).unwrap().servers[0].idle_timeout, Some(Duration::from_secs(90)));
}

#[test]
fn a_null_include_is_no_list_and_a_blank_one_is_an_empty_list() {
    let include = |value: &str| {
        let text = format!(
            "mcp_servers:\n  s:\n    command: x\n    tools:\n      include:{value}\n      prompts: no"
        );
        parse(&text).unwrap().servers[0].tools.include.as_ref().map(|names| names.len())
    };
    assert_eq!([" null", " ~", "", " []"].map(include), [None, None, Some(0), Some(0)]);
}

#[test]
fn another_hosts_json_reads_like_a_clean_config() {
    let pasted = "{\n\t\"mcpServers\": {\n\t\t\"s\": {\"type\": \"stdio\", \"command\": \"x\", \"disabled\": true}\n\t}\n}";
    assert_eq!(
        parse(pasted).unwrap(),
        parse("mcp_servers: {s: {command: x, enabled: false}}").unwrap()
    );

    let foreign_filter =
        parse(r#"{"mcpServers": {"s": {"command": "x", "excludeTools": ["rm"]}}}"#).unwrap();
    assert!(
        foreign_filter.servers.is_empty()
            && foreign_filter.problems[0].message.contains("excludeTools")
    );
}

#[test]
fn env_values_reach_a_server_as_they_were_written() {
    let config = parse("# é\nport: &port 0080\nmcp_servers: {s: {command: x, env: {A: 0755, B: 1.10, C: no, D: 1e3, E: *port, F: , G: 0x1F, H: 1e999}}}").unwrap();
    assert_eq!(
        env_of(&config),
        ["A=0755", "B=1.10", "C=no", "D=1e3", "E=0080", "F=", "G=0x1F", "H=1e999"]
    );
}

#[test]
fn a_bad_entry_is_named_and_costs_only_itself() {
    let config = parse(
        "mcp_servers:
  good: {command: x, timout: 5}
  no_command: {args: [x]}
  not_a_mapping: npx server
  bad_timeout:
    command: x
    timeout: -1
  bad_flag: {command: x, enabled: maybe}
  unset: {command: x, env: {TOKEN: '${GITHUB_TOKEN}'}}
  filter_is_a_list: {command: x, tools: [echo]}
  filter_is_a_mapping: {command: x, tools: {include: {echo: true}}}
  filter_mistyped: {command: x, tools: {exlcude: [rm]}}
  filter_misplaced: {command: x, exclude: [rm]}
  tools_mistyped: {command: x, tool: {exclude: [rm]}}
  parked: {enabled: false}
  emptied:
    command: x
    tools:
      include:
mcp_tool_naming: legcy",
    )
    .unwrap();
    assert_eq!(
        config.servers.iter().map(|server| server.name.as_str()).collect::<Vec<_>>(),
        ["good", "emptied"]
    );
    insta::assert_snapshot!(
        config.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    );
}

#[test]
fn broken_yaml_gives_its_line_and_none_of_its_secrets() {
    let error =
        parse("api_key: sk-secret\nmcp_servers:\n  s: {command: [x\n").unwrap_err().to_string();
    assert!(
        error.starts_with("config.yaml:3: not valid YAML") && !error.contains("sk-secret"),
        "{error}"
    );
}

#[test]
fn an_empty_config_has_no_servers() {
    for text in ["", "# nothing yet\n", "mcp_servers:\n", "mcp_servers: {}", "mcp_servers: []"] {
        assert_eq!(parse(text).unwrap(), Config::default());
    }
}

#[test]
fn top_level_settings_are_read() {
    let config = parse("mcp_tool_naming: legacy\nmcp_discovery_timeout: 1.5\nplugins: {entries: {web: {allow_tool_override: true}, odd: 3}}").unwrap();
    assert_eq!(
        (config.naming, config.discovery_timeout),
        (Naming::Legacy, Duration::from_millis(1500))
    );
    assert_eq!(config.plugin_overrides, [("web".to_owned(), true)]);
}

#[test]
fn a_home_supplies_variables_from_its_env_file_over_the_environment() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join(".env"), "\u{feff}TOKEN='a$b'\r\nPATH=/from/file\r\n").unwrap();
    std::fs::write(
        home.path().join("config.yaml"),
        "\u{feff}mcp_servers:\r\n  s: {command: x, env: {A: '${TOKEN}', B: '${PATH}'}}\r\n",
    )
    .unwrap();
    assert_eq!(env_of(&Config::load(&Home::at(home.path())).unwrap()), ["A=a$b", "B=/from/file"]);
}

/// An entry with a URL and these settings, which must have no problems.
fn remote(settings: &str) -> (ServerConfig, HttpConfig) {
    let text = format!("mcp_servers: {{s: {{url: 'https://a.test/mcp', {settings}}}}}");
    let mut config = parse(&text).unwrap();
    assert_eq!(config.problems, []);
    let server = config.servers.remove(0);
    let Transport::Http(http) = server.transport.clone() else { panic!("not HTTP") };
    (server, *http)
}

#[test]
fn a_url_alone_means_verified_streamable_http_in_either_era() {
    let (server, http) = remote("");
    assert_eq!(http, HttpConfig::new("https://a.test/mcp".parse().unwrap()));
    assert_eq!((http.legacy_sse, http.trust, server.era), (false, Trust::System, None));
    let spelt_out = "transport: streamable-http, ssl_verify: 'true', protocol: auto, headers: {}, sampling: true";
    assert_eq!(remote(spelt_out).0, server);
}

#[test]
fn headers_transport_trust_and_protocol_are_read() {
    let headers =
        remote(r#"headers: {X-Wait: '${SECONDS}', X-Id: 007, X-Key: "pasted\n"}"#).1.headers;
    assert_eq!(
        headers.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>(),
        ["X-Wait=7", "X-Id=007", "X-Key=pasted"]
    );
    assert!(remote("transport: sse").1.legacy_sse && remote("type: sse").1.legacy_sse);
    assert_eq!(
        ["false", "/ca.pem", "''"].map(|value| remote(&format!("ssl_verify: {value}")).1.trust),
        [Trust::Anything, Trust::Bundle("/ca.pem".into()), Trust::System]
    );
    assert_eq!(
        ["legacy", "modern"].map(|era| remote(&format!("protocol: {era}")).0.era),
        [Some(Era::Legacy), Some(Era::Modern)]
    );
}

#[test]
fn a_client_certificate_can_be_given_in_each_of_hermes_forms() {
    for (settings, key, password) in [
        ("client_cert: /c", "/c", None),
        ("client_cert: /c, client_key: /k", "/k", None),
        ("client_cert: [/c, /k]", "/k", None),
        ("client_cert: [/c, /k, 0123]", "/k", Some("0123")),
    ] {
        let files = remote(settings).1.client_certificate.unwrap();
        assert_eq!(
            (files.chain.to_str(), files.key.to_str(), files.password.as_deref()),
            (Some("/c"), Some(key), password)
        );
    }
}

#[test]
fn oauth_settings_are_read_and_stay_out_of_debug_output() {
    let (server, http) = remote(
        "auth: oauth, oauth: {client_id: 42, client_secret: hush, scope: [read, write], redirect_port: '8400'}",
    );
    let oauth = http.oauth.unwrap();
    assert_eq!(
        [oauth.client_id, oauth.client_secret, oauth.scope].map(Option::unwrap),
        ["42", "hush", "read write"]
    );
    assert_eq!(oauth.redirect_port, 8400);
    assert!(!format!("{server:?}").contains("hush"));
    assert!(remote("auth: oauth").1.oauth.is_some());
}

#[test]
fn a_bare_false_turns_sampling_or_elicitation_off() {
    let (server, _) = remote("sampling: false, elicitation: 'no'");
    assert!(!server.sampling.enabled && !server.elicitation.enabled);
    assert_eq!(server, remote("sampling: {enabled: false}, elicitation: {enabled: false}").0);
}

#[test]
fn a_mistake_in_a_remote_entry_is_named_without_its_secrets() {
    let config = parse(
        r#"mcp_servers:
  no_scheme: {url: a.test/mcp?key=hush}
  websocket: {url: 'wss://a.test'}
  bad_port: {url: 'https://a.test:hush'}
  headers_are_text: {url: &url 'https://a.test', headers: 'Authorization: hush'}
  header_name: {url: *url, headers: {X Key: hush}}
  header_value: {url: *url, headers: {X-Key: "hush\nhush"}}
  transport: {url: *url, transport: see}
  trust: {url: *url, ssl_verify: [/ca.pem]}
  key_alone: {url: *url, client_key: /k}
  key_twice: {url: *url, client_cert: [/c, /k, hush], client_key: /k}
  auth: {url: *url, auth: oath}
  port: {url: *url, auth: oauth, oauth: {redirect_port: 70000}}
  sampling: {url: *url, sampling: never}
  limit_mistyped: {url: *url, sampling: {max_rmp: 1}}
  protocol: {url: *url, protocol: newest}
  oauth_unused: {url: *url, oauth: {client_secret: hush}}
  command_unused: {url: *url, command: x}"#,
    )
    .unwrap();
    assert_eq!(
        config.servers.iter().map(|server| server.name.as_str()).collect::<Vec<_>>(),
        ["oauth_unused", "command_unused"]
    );
    let problems = config.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
    assert!(!problems.contains("hush"), "{problems}");
    insta::assert_snapshot!(problems);
}
