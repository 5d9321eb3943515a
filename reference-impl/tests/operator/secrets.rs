//! Secrets stay out of `config.yaml`, the listing and the log.

use serde_json::json;

use crate::operator::home::Home;

/// Arguments in which `hunter` is a secret, or the start of one.
const ARGUMENTS: [&str; 36] = [
    "postgresql://admin@myserver:hunter!@myserver.postgres.example/db",
    "smtp://me@corp.example:hunter@smtp.example:587",
    "https://me@corp.example:hunter@a.example/mcp",
    "postgres://u:1234/hunter@h/db",
    "--api-key /Ab3dE+hunter=",
    "-p 'hunter2024!' -p Ahunter24",
    "-phunter2",
    "-e API_KEYS=hunter -e SLACK_TOKENS=hunter",
    "--clientSecretValue hunter",
    "123456789:AAhunter9PqR2sTu5vWx8yZa1bC3dE5fG7h",
    "--env DB_PASSWORD2=hunter",
    "--env 'WALLET_MNEMONIC=able hunter about'",
    "-eACCOUNT=hunter2abc",
    "ACCOUNT=hunter2abc",
    "-k hunter22abc -phunter33abc",
    "'Authorization:Bearer hunter'",
    "https://hunter@git.example/a",
    "-e GH_PAT=hunter",
    "--env=GH_PAT=hunter",
    "--env MYSQL_PWD=hunter",
    "-eDB_PASS=hunter",
    "-e ACCOUNT=hunter2abc",
    "-e AWS_SECRET_ACCESS_KEY=/hunter",
    "--password hunter",
    "-u me:hunter",
    "--header 'Authorization: Bearer hunter'",
    "--header=X-Api-Key:hunter",
    "--headers Authorization 'Token hunter'",
    "--dsn=mysql://me:hunter/x@db/x",
    "'me:hunter@tcp(db:3306)/x'",
    "'Server=db;Uid=me;Pwd=hunter;'",
    "'host=db password=hunter'",
    "--config '{\"GH_PAT\": \"hunter\"}'",
    "https://a.example/s/hunter0123456789abcdef/mcp",
    "'https://a.example/mcp?key=hunter&user=${WHO}'",
    "--token '${A_TOKEN:-hunter}' 'run --api-key hunter'",
];

#[test]
fn a_secret_in_any_kind_of_argument_goes_to_the_env_file_and_arrives_whole() {
    let home = Home::empty();
    home.write(".env", "WHO=me\n");
    let arguments = ARGUMENTS.join(" ");
    home.run(&format!("add s --no-connect --command x --args {arguments}")).expect(0, "Saved");
    assert!(!home.read("config.yaml").contains("hunter"), "{}", home.read("config.yaml"));

    let config = hermes_ref::Config::load(&hermes_ref::Home::at(home.path(""))).unwrap();
    let hermes_ref::config::Transport::Stdio(stdio) = &config.servers[0].transport else {
        panic!()
    };
    let meant = arguments.replace("${WHO}", "me").replace("${A_TOKEN:-hunter}", "hunter");
    assert_eq!(stdio.args, shlex::split(&meant).unwrap());
}

#[test]
fn ordinary_arguments_stay_in_the_config() {
    let line = "-y @upstash/context7-mcp -p 8080:80 -u 1000:1000 -e GH_PAT -e MODE=fast --key ./a.pem \
                --max-tokens 500 --token-file /a --use-auth -v http://a:1/@b ghcr.io/a/b:1.2 \
                -p python3.12 -p @a/b2@^1 -p8080:80/tcp -profile dev -p Release --sort-keys name \
                --key /Users/me/key1 --apiKeyFile a git+ssh://git@a.example:me/b.git@v1 \
                postgres://db:5432/a?user=me@corp.example http://[::1]:80/@b";
    let home = Home::empty();
    home.run(&format!("add s --no-connect --command x --args {line}")).expect(0, "Saved");
    assert_eq!(home.entry("s")["args"], json!(shlex::split(line)));
}

#[test]
fn the_list_shows_no_secret_of_a_config_that_was_written_by_hand() {
    let mut entries = vec![
        json!({"url": "https://hunter@a.example/mcp#hunter"}),
        json!({"url": "https://me:hunter@a.example/hunter22abc/mcp"}),
        json!({"command": "env GH_PAT=hunter x"}),
        json!({"command": "x", "args": ["hunter"], "env": {"KEY": "hunter"}}),
        json!({"command": "x", "env": {"TOKEN=hunter": []}}),
    ];
    for line in ARGUMENTS {
        entries.push(json!({"command": "x", "args": shlex::split(line)}));
        entries.push(json!({"command": "x", "args": line}));
    }
    for timeout in ["1", "invalid"] {
        entries.iter_mut().for_each(|entry| entry["timeout"] = timeout.into());
        let named = entries.iter().enumerate().map(|(index, it)| (format!("s{index}"), it.clone()));
        let home = Home::with_servers(named.collect());
        for line in ["list", "list --json"] {
            let listed = home.run(line).expect(0, "s52").stdout;
            assert!(!listed.contains("hunter"), "{listed}");
        }
    }
}

#[test]
fn a_secret_far_into_a_line_of_stderr_or_encoded_there_is_hidden() {
    let script = r#"printf '%16380s%s\n%s\n' . "$DB_PASS" ZZ%2fZZ%40ZZ >&2; exit 1"#;
    let entry = json!({"command": "sh", "args": ["-c", script], "env": {"DB_PASS": "ZZ/ZZ@ZZ"}});
    let home = Home::with_servers(json!({"s": entry}));
    let report = home.run("test s --json").json();
    let log = home.read("logs/mcp-stderr.log");
    assert!(log.ends_with(".[REDACTED]\n[s] [REDACTED]\n") && !log.contains('Z'));
    assert!(!report.to_string().contains('Z'), "{report}");
}

#[test]
fn a_token_in_the_environment_goes_to_the_server_that_it_is_given_for() {
    let home = Home::empty();
    for (name, token) in [("my-db", "first-token"), ("my_db", "second-token")] {
        let line = format!("add {name} --url https://a.example --auth header --no-connect");
        home.run_with_env(&line, &[("MCP_MY_DB_API_KEY", token)]).expect(0, "Saved");
    }
    assert_eq!(
        home.read(".env"),
        "MCP_MY_DB_API_KEY=first-token\nMCP_MY_DB_API_KEY_2=second-token\n"
    );
}
