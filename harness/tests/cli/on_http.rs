//! Subjects on Streamable HTTP: those that the harness starts, and servers at a `--url`.

use crate::client::{Served, TOUCHSTONE, assert_refused, events};
use crate::sandbox::{PLAIN, Sandbox};

const GUARDED: &str =
    "tools: [pay]\nspeaks: 2025-11-25\nrequires_headers: {authorization: Bearer hunter2}";

fn running(sandbox: &Sandbox, script: &str) -> Served {
    Served::start(sandbox.write("real.yaml", script), "serve real.yaml --http 0 --events e.jsonl")
}

#[test]
fn a_running_server_gets_no_call_and_no_flood_and_keeps_no_session_of_ours() {
    let sandbox = Sandbox::new();
    let server = running(&sandbox, GUARDED);
    let flags = format!("--server --url {} --header 'Authorization: Bearer hunter2'", server.url);
    let scenarios =
        "server/large-request server/calls-at-once server/ping '*/rebinding-*' '*/second-client-*'";
    let run = sandbox.run(&format!("certify {scenarios} {flags}"));
    assert!(
        run.status == 0 && run.stdout.contains("3 passed") && run.stdout.contains("sent no flood"),
        "{run:?}"
    );
    let run = sandbox.run(&format!("bench {flags} --rounds 2 --seconds 0.1 --json out.json"));
    let rows = sandbox.json("out.json")["results"].take();
    assert!(run.status == 0 && rows.as_array().unwrap().len() == 2, "{run:?}");
    assert!((2..10).contains(&rows[1]["samples"].as_u64().unwrap()), "{rows}");

    let handshakes =
        events(&sandbox, "e.jsonl", "sent").into_iter().filter(|it| it["kind"] == "handshake");
    assert_eq!(events(&sandbox, "e.jsonl", "session_ended").len(), handshakes.count());
    assert!(!sandbox.read("e.jsonl").contains("tools/call"));
}

#[test]
fn no_report_shows_a_header_or_a_query_though_the_server_repeats_them() {
    let sandbox = Sandbox::new();
    let server = running(
        &sandbox,
        "{tools: [t], script: [{when: ping, do: {http: {status: {code: 500, echoes: true}}}}]}",
    );
    let flags = "--header 'Authorization: Bearer hunter2' --header 'Cookie: s=hunter5; k=${KEY}' --revision 2025-11-25";
    let reports = "--history --json out.json --html out.html --junit out.xml --markdown out.md";
    let mut command = sandbox.command(&format!(
        "certify server/ping --server --url {}?k=hunter3 {flags} {reports}",
        server.url
    ));
    let output = command.env("KEY", "hunter4").output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.code() == Some(1)
            && stdout.contains("--header 'authorization: ${AUTHORIZATION}'"),
        "{stdout}"
    );
    for report in ["out.json", "out.html", "out.xml", "out.md"]
        .map(|it| sandbox.read(it))
        .iter()
        .chain([&stdout])
    {
        assert!(report.contains("HTTP 500") && !report.contains("hunter"), "{report}");
    }
}

#[test]
fn a_server_that_limits_our_rate_is_not_accused() {
    let sandbox = Sandbox::new();
    let server =
        running(&sandbox, "{tools: [t], script: [{when: ping, do: {http: {status: 429}}}]}");
    let run = sandbox.run(&format!("certify server/ping --server --url {}", server.url));
    assert!(run.status == 3 && run.stdout.contains("(try --jobs 1)"), "{run:?}");
}

#[test]
fn a_bare_refusal_is_no_reply() {
    let sandbox = Sandbox::new();
    let server = running(
        &sandbox,
        "{tools: [t], script: [{when: list, nth: 3, do: {http: {status: 409}}}]}",
    );
    let run = sandbox.run(&format!(
        "certify '*/requests-at-once' --revision 2025-11-25 --server --url {}",
        server.url
    ));
    assert!(run.status == 1 && run.stdout.contains("HTTP 409"), "{run:?}");
}

#[test]
fn a_reply_is_followed_to_the_stream_that_resumes_it() {
    let sandbox = Sandbox::new();
    let server = running(
        &sandbox,
        "{tools: [t], script: [{when: ping, do: [{http: pause_stream}, reply]}]}",
    );
    let run = sandbox.run(&format!("certify server/ping --server --url {}", server.url));
    assert!(run.status == 0 && run.stdout.contains("1 passed"), "{run:?}");
}

#[test]
fn a_modern_server_is_sent_the_headers_that_its_tool_asks_for() {
    let sandbox = Sandbox::new();
    let schema = "{type: object, properties: {region: {type: string, x-mcp-header: Region}}}";
    let server = running(
        &sandbox,
        &format!("{{speaks: 2026-07-28, tools: [{{name: t, schema: {schema}}}]}}"),
    );
    let run = sandbox.run(&format!(
        r#"certify server/calls-at-once --server --url {} --tool t --arguments '{{"region":"é"}}'"#,
        server.url
    ));
    assert!(run.status == 0 && run.stdout.contains("1 passed"), "{run:?}");
    assert_eq!(events(&sandbox, "e.jsonl", "violation"), Vec::<serde_json::Value>::new());
}

#[test]
fn a_host_that_refuses_initialize_is_reached_in_the_modern_era() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", "[{when: handshake, nth: 1, do: {rpc_error: -32022}}]");
    let host = format!(
        r#"--port-env PORT -- sh -c 'exec "$0" proxy --script rules.yaml --http $PORT -- "$0" __reference' {TOUCHSTONE}"#
    );
    for command in [
        format!("certify secrets/ordinary-words-are-kept {PLAIN}"),
        "bench --measure latency --size 16 --rounds 1 --seconds 0.01".to_owned(),
    ] {
        let output = sandbox.command(&format!("{command} {host}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn every_command_takes_a_host_on_http() {
    for (command, said) in [
        ("explore --subject reference-http --seed 1 --cases 2", "2 schedules passed"),
        ("subjects check reference-http", "The set-up is sound"),
        ("bench --server --subject reference-server --rounds 1 --seconds 0.01", "64 in flight"),
    ] {
        let run = Sandbox::new().run(command);
        assert!(run.status == 0 && run.stdout.contains(said), "{run:?}");
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let server = running(&sandbox, GUARDED);
    let url = server.url.clone();
    sandbox.write(
        "fixed.yaml",
        "format: 1\nname: x\ncommand: [x]\nurl: http://localhost:80/mcp?key=hunter2",
    );
    sandbox.write("deaf.yaml", "format: 1\nname: x\ncommand: [sleep, '600']\nurl: 'http://127.0.0.1:{{ port }}/'\ntimings: {startup: 200ms}");
    for (arguments, cause) in [
        (format!("--server --url {url}"), "--header 'Authorization: Bearer ${TOKEN}'"),
        (
            format!("--server --url {url}x --header 'Authorization: Bearer hunter2'"),
            "check the path",
        ),
        (format!("--server --url {url} --header 'X: ${{NO_SUCH}}'"), "NO_SUCH is not set"),
        ("--server --url http://me:hunter2@localhost/".to_owned(), "`Authorization` header"),
        (format!("--url {url}"), "needs --server"),
        (format!("--server -- {url}"), "--server --url URL"),
        (format!("--subject {url}"), "--server --url URL"),
        (url.clone(), "--server --url URL"),
        ("server-http --server -- cat".to_owned(), "nothing is selected"),
        (
            "crash --subject fixed.yaml".to_owned(),
            "fixed.yaml:4: each scenario starts `command` on a port",
        ),
        (
            "crash/mid-call-restarts --subject deaf.yaml".to_owned(),
            "Streamable HTTP at http://127.0.0.1:{{ port }}/",
        ),
    ] {
        let arguments = if arguments.starts_with("--") {
            format!("server/ping {arguments}")
        } else {
            arguments
        };
        assert_refused(&sandbox, &format!("certify {arguments}"), cause);
    }
    server.end();
    assert_refused(
        &sandbox,
        &format!("certify server/ping --server --url {url}"),
        "Connection refused",
    );
}
