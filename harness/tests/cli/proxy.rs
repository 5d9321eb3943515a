//! `touchstone proxy`, with `touchstone serve` as the real server.

use std::io::{BufRead, BufReader};

use nix::sys::signal::Signal;
use serde_json::json;

use crate::client::{Served, TOUCHSTONE, assert_refused, events};
use crate::sandbox::{Sandbox, wait_until};

const FRONTS: [&str; 2] = ["", "--http 0"];

/// A healthy server that writes to `real.jsonl`, and the flags that name it to a proxy.
fn real_server(sandbox: &Sandbox, is_http: bool) -> (Option<Served>, String) {
    let serve = "serve real.yaml --events real.jsonl";
    if !is_http {
        sandbox.write("real.yaml", "tools: [look, pay]");
        return (None, format!("-- {TOUCHSTONE} {serve}"));
    }
    sandbox.write(
        "real.yaml",
        "{tools: [look, pay], requires_headers: {authorization: Bearer hunter2}}",
    );
    let served = Served::start(sandbox, &format!("{serve} --http 0"));
    let flags = format!("--url {} --header 'Authorization: Bearer hunter2'", served.url);
    (Some(served), flags)
}

/// Runs `test` with each transport on either side. It is given the flags that follow the faults.
fn on_every_pair(test: impl Fn(&Sandbox, &str, bool)) {
    for (front, is_http) in FRONTS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let sandbox = Sandbox::new();
        let (_real, target) = real_server(&sandbox, is_http);
        test(&sandbox, &format!("--events e.jsonl {front} {target}"), !front.is_empty());
        assert_eq!(sandbox.leftovers(), Vec::<String>::new(), "{front} {target}");
        assert!(!sandbox.read("e.jsonl").contains("hunter2"), "{}", sandbox.read("e.jsonl"));
    }
}

fn payments(sandbox: &Sandbox) -> usize {
    events(sandbox, "real.jsonl", "effect").iter().filter(|it| it["tool"] == "pay").count()
}

#[test]
fn with_no_fault_no_byte_changes_on_stdio() {
    let sandbox = Sandbox::new();
    let mut proxy = Served::start(&sandbox, "proxy -- sh -c 'cat; exit 5'");
    let bytes = b"{ \"id\" : 1e0, \"method\":\"tools/call\",\"params\":{\"n\":1e400}}\r\n\n[1]\nnot JSON \xff\n{\"id\":1e0,\"result\":\"\\ud83d\"}\nno newline";
    proxy.write(bytes);
    let (status, output, _) = proxy.end();
    assert_eq!((status.code(), output), (Some(5), bytes.to_vec()));
}

#[test]
fn a_crash_after_the_call_fires_once_and_a_retry_is_reported() {
    on_every_pair(|sandbox, flags, is_http| {
        let command = format!("proxy --fault crash-after:pay --fault hang:unused {flags}");
        let mut proxy = Served::initialized(sandbox, &command);
        // A call that is made again after its result is no repeat.
        assert!(proxy.call("look").is_some() && proxy.call("look").is_some());
        assert_eq!((proxy.call("pay"), payments(sandbox)), (None, 1), "{flags}");
        if !is_http {
            proxy.end();
            proxy = Served::start(sandbox, &command);
        }
        proxy.initialize();
        assert!(proxy.call("pay").unwrap()["result"].is_object());
        let (status, _, stderr) = proxy.end();
        let summary = "Fired once: crash-after:pay\nNever fired: hang:unused\nA call of `pay` reached the server twice";
        assert!(
            status.success() && stderr.contains(summary) && !stderr.contains("`look` reached"),
            "{stderr}"
        );
        assert_eq!((payments(sandbox), events(sandbox, "e.jsonl", "effect").len()), (2, 4));
    });
}

#[test]
fn faults_on_one_tool_take_a_call_each() {
    on_every_pair(|sandbox, flags, _| {
        let mut proxy = Served::initialized(
            sandbox,
            &format!("proxy --fault garbage --fault crash-before {flags}"),
        );
        assert!(proxy.call("pay").unwrap()["result"].is_object());
        assert!(proxy.other.iter().any(|line| line.contains("not JSON")), "{:?}", proxy.other);
        assert_eq!((proxy.call("pay"), payments(sandbox)), (None, 1));
        assert!(proxy.end().2.contains("No call reached the server twice"));
    });
}

#[test]
fn a_scripts_actions_mean_what_they_do_for_a_fake() {
    on_every_pair(|sandbox, flags, is_http| {
        let rules = "- {when: handshake, do: [{delay: 10ms}, reply]}
- {when: {call: pay}, nth: 1, do: tool_error}
- {when: {call: pay}, nth: 2, do: [effect, {rpc_error: -32000}]}
- {when: {call: pay}, nth: 3, do: [notify, {reply_with: {content: []}}]}";
        let mut proxy = Served::initialized(
            sandbox.write("rules.yaml", rules),
            &format!("proxy --script rules.yaml {flags}"),
        );
        let mut stream =
            is_http.then(|| BufReader::new(proxy.open("GET", "", "")).lines().map(Result::unwrap));
        stream.iter_mut().for_each(|lines| assert!(lines.next().unwrap().contains("200")));
        assert_eq!(
            (proxy.call("pay").unwrap()["result"]["isError"].take(), payments(sandbox)),
            (json!(true), 0)
        );
        assert_eq!(
            (proxy.call("pay").unwrap()["error"]["code"].take(), payments(sandbox)),
            (json!(-32000), 1)
        );
        assert_eq!(
            (proxy.call("pay").unwrap()["result"].take(), payments(sandbox)),
            (json!({"content": []}), 2)
        );
        assert!(
            proxy
                .other
                .clone()
                .into_iter()
                .chain(stream.into_iter().flatten())
                .any(|it| it.contains("list_changed"))
        );
        proxy.end();
    });
}

#[test]
fn an_expired_session_is_ended_at_the_server_too() {
    for is_http in [false, true] {
        let sandbox = Sandbox::new();
        let (_real, target) = real_server(&sandbox, is_http);
        let mut proxy = Served::initialized(
            &sandbox,
            &format!("proxy --fault expire-session --http 0 {target}"),
        );
        assert_eq!(proxy.http("POST", "origin: http://elsewhere.invalid\r\n", "{}").status, 403);
        assert_eq!((proxy.call("pay"), proxy.http("POST", "", "{}").status), (None, 404));
        let end = if is_http { "session_ended" } else { "eof" };
        wait_until("the server has seen the end", || {
            events(&sandbox, "real.jsonl", end).len() == 1
        });
        proxy.initialize();
        assert_eq!((proxy.call("pay").is_some(), payments(&sandbox)), (true, 1));
        proxy.end();
    }
}

#[test]
fn from_http_to_http_the_servers_own_statuses_and_headers_pass() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "real.yaml",
        "{tools: [t], script: [{when: list, do: {http: {status: {code: 429, retry_after: 7}}}}]}",
    );
    let real = Served::start(&sandbox, "serve real.yaml --http 0");
    let mut proxy = Served::start(&sandbox, &format!("proxy --http 0 --url {}", real.url));
    let list = r#"{"jsonrpc":"2.0","id":1,"method":"tools/list"}"#;
    assert_eq!(proxy.http("POST", "", list).body, real.http("POST", "", list).body);
    proxy.initialize();
    let response = proxy.http("POST", "", list);
    assert!(
        response.status == 429 && response.head.contains("retry-after: 7"),
        "{}",
        response.head
    );
    real.end();
    assert_eq!(proxy.http("POST", "", list).status, 502);
}

#[test]
fn modern_clients_with_the_same_id_get_their_own_answers_from_a_stdio_server() {
    let sandbox = Sandbox::new();
    sandbox.write("real.yaml", "{tools: [stuck, t], script: [{when: {call: stuck}, do: hang}]}");
    let proxy = Served::start(
        &sandbox,
        &format!("proxy --http 0 -- {TOUCHSTONE} serve real.yaml --events real.jsonl"),
    );
    let call = |tool: &str| {
        let meta = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
        format!(
            "{:#}",
            json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "_meta": meta}})
        )
    };
    let waiting = proxy.open("POST", "", &call("stuck"));
    let has = |kind: &str| {
        sandbox.path("real.jsonl").exists() && sandbox.read("real.jsonl").contains(kind)
    };
    wait_until("the first call has arrived", || has(r#""kind":"call""#));
    assert!(proxy.http("POST", "", &call("t")).body.contains("nonce-"));
    drop(waiting);
    wait_until("the first call is cancelled", || has(r#""kind":"cancel""#));
    proxy.end();
}

#[test]
fn a_shared_servers_log_goes_to_the_request_that_asked_for_logs() {
    let sandbox = Sandbox::new();
    let server = r#"read first; read second
        echo '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"noted"}}'
        echo '{"jsonrpc":"2.0","id":2,"result":{"content":[]}}'
        read never"#;
    sandbox.write("real.sh", server);
    let proxy = Served::start(&sandbox, "proxy --http 0 -- sh real.sh");
    let mut call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "t", "_meta": {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }}});
    let waiting = proxy.open("POST", "", &call.to_string());
    call["id"] = json!(2);
    call["params"]["_meta"]["io.modelcontextprotocol/logLevel"] = json!("info");
    assert!(proxy.http("POST", "", &call.to_string()).body.contains("noted"));
    drop(waiting);
    proxy.end();
}

#[test]
fn only_a_retry_counts_as_a_call_that_came_twice() {
    for (script, calls_overlap, is_repeat) in [
        ("{when: {call: pay}, nth: 1, do: [effect, {http: {status: 504}}]}", false, true),
        ("{when: {call: pay}, nth: 1, do: [effect, {http: reset}]}", false, true),
        ("{when: {call: pay}, nth: 1, do: {http: {status: 429}}}", false, false),
        (
            "{when: {call: pay}, nth: 1, do: [hold, reply]}, {when: {call: pay}, do: [reply, release]}",
            true,
            false,
        ),
    ] {
        for front in FRONTS {
            let sandbox = Sandbox::new();
            sandbox.write("real.yaml", format!("{{tools: [pay], script: [{script}]}}"));
            let real = Served::start(&sandbox, "serve real.yaml --http 0 --events real.jsonl");
            let mut proxy =
                Served::initialized(&sandbox, &format!("proxy {front} --url {}", real.url));
            let first = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"token":"hunter2"}}}"#;
            let mut response = None;
            match (calls_overlap, front) {
                (false, _) => drop(proxy.call("pay")),
                (true, "") => proxy.write(format!("{first}\n").as_bytes()),
                (true, _) => response = Some(BufReader::new(proxy.open("POST", "", first))),
            }
            wait_until("the first has arrived", || {
                events(&sandbox, "real.jsonl", "fault").len() == 1
            });
            assert!(proxy.call("pay").unwrap()["result"].is_object());
            response
                .into_iter()
                .for_each(|it| assert!(it.lines().any(|line| line.unwrap().contains("nonce-"))));
            let stderr = proxy.end().2;
            assert_eq!(
                stderr.contains("`pay` reached the server twice"),
                is_repeat,
                "{script} {front}: {stderr}"
            );
        }
    }
}

#[test]
fn a_call_that_a_rule_holds_back_is_counted_with_its_retry() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.yaml", "[{when: {call: pay}, nth: 1, do: [hold, reply]}, {when: {call: look}, do: [release, reply]}]");
    let mut proxy = Served::initialized(
        &sandbox,
        &format!("proxy --script rules.yaml {}", real_server(&sandbox, false).1),
    );
    let first = json!({"id": 1, "method": "tools/call", "params": {"name": "pay", "arguments": {"token": "hunter2"}}});
    proxy.write(format!("{first}\n").as_bytes());
    assert!(proxy.call("pay").is_some() && proxy.call("look").is_some());
    assert!(proxy.end().2.contains("`pay` reached the server twice") && payments(&sandbox) == 2);
}

#[test]
fn a_fault_waits_for_an_answer_on_a_stream_that_must_be_resumed() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "real.yaml",
        "{tools: [pay], script: [{when: {call: pay}, do: [{http: pause_stream}, reply]}]}",
    );
    let real = Served::start(&sandbox, "serve real.yaml --http 0");
    let mut proxy = Served::initialized(
        &sandbox,
        &format!("proxy --fault garbage --http 0 --url {}", real.url),
    );
    assert!(proxy.call("pay").unwrap()["result"].is_object());
}

#[test]
fn a_client_that_has_stopped_reading_can_still_end_the_proxy() {
    let sandbox = Sandbox::new();
    let mut proxy = Served::start(
        &sandbox,
        "proxy -- sh -c 'echo up; yes | tr -d \"\\n\" | head -c 2000000; echo; touch full; exec sleep 600'",
    );
    proxy.read_line().unwrap();
    wait_until("the server has written", || sandbox.path("full").exists());
    proxy.signal(Signal::SIGTERM);
    wait_until("it has ended", || proxy.stderr().contains("No call reached"));
}

#[test]
fn no_process_is_left_however_the_proxy_ends() {
    for signal in [None, Some(Signal::SIGTERM), Some(Signal::SIGKILL)] {
        let sandbox = Sandbox::new();
        let mut proxy = Served::start(
            &sandbox,
            r#"proxy -- sh -c 'trap "" TERM; setsid sleep 600 & echo $!; while echo {}; do sleep 0.1; done'"#,
        );
        let child = format!("/proc/{}", proxy.read_line().unwrap().trim());
        signal.into_iter().for_each(|signal| proxy.signal(signal));
        proxy.end();
        wait_until("the child is gone", || {
            !std::path::Path::new(&child).exists() && sandbox.leftovers().is_empty()
        });
    }
}

#[test]
fn bad_usage_is_refused_with_its_cause_and_place() {
    let sandbox = Sandbox::new();
    let real = real_server(&sandbox, true).0.unwrap();
    sandbox
        .write("adds.yaml", "script:\n  - {when: list, do: hang}\n  - {when: list, do: {add: t}}");
    sandbox.write("exits.yaml", "script:\n  - {when: list, do: {exit: 1}}");
    sandbox.write("fake.yaml", "script: []\ntools: [t]");
    let url = real.url.clone();
    for (arguments, cause) in [
        ("--fault crash-afterr -- cat", "did you mean `crash-after`"),
        ("--fault expire-session -- cat", "add `--http 0`"),
        ("--script adds.yaml -- cat", "adds.yaml:3: a proxy cannot add t"),
        ("--script exits.yaml --http 0 -- cat", "exits.yaml:2: this rule cannot apply here"),
        ("--script fake.yaml -- cat", "fake.yaml:2: a proxy has no `tools`"),
        ("", "--url URL"),
        ("-- ./no-such-server", "was not found"),
        (&format!("-- {url}"), "--url URL"),
        (&url, "--url URL"),
        ("--url localhost:8000", "must start with http://"),
        (&format!("--url {url} --header 'Bearer hunter2'"), "NAME: VALUE"),
        (&format!("--url {url}?key=hunter2"), "HTTP 401"),
    ] {
        assert_refused(&sandbox, &format!("proxy {arguments}"), cause);
    }
    real.end();
    assert_refused(&sandbox, &format!("proxy --url {url}"), "Connection refused");
}
