//! `touchstone serve`.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;

use serde_json::{Value, json};

use crate::client::{Served, TOUCHSTONE, assert_refused, events};
use crate::sandbox::{PLAIN, Sandbox};

const CRASH: &str = "serve crash/mid-call-runs-once --events e.jsonl";

fn tools_of(served: &mut Served) -> String {
    served.request("tools/list", json!({})).unwrap()["result"]["tools"].to_string()
}

#[test]
fn a_stdio_fake_that_is_launched_again_goes_on_and_says_what_ran_twice() {
    let sandbox = Sandbox::new();
    let mut first = Served::initialized(&sandbox, CRASH);
    assert_eq!(first.call("transfer"), None);
    let (status, _, stderr) = first.end();
    assert_eq!(status.signal(), Some(9));
    assert!(
        stderr.contains("Call bank/transfer") && stderr.contains("No call reached"),
        "{stderr}"
    );
    assert_eq!(
        Vec::from_iter(events(&sandbox, "e.jsonl", "effect").iter().map(|it| &it["tool"])),
        ["transfer"]
    );

    // The entry that it prints starts the same server from any folder.
    let entry = stderr.lines().find_map(|line| serde_json::from_str::<Value>(line).ok()).unwrap();
    let args = entry["mcpServers"]["bank"]["args"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_str().unwrap());
    let elsewhere = Sandbox::new();
    let mut second = Served::initialized(&elsewhere, &shlex::try_join(args).unwrap());
    assert!(second.call("transfer").unwrap()["result"].is_object());
    let (status, _, stderr) = second.end();
    assert!(status.success() && stderr.contains("`transfer` reached the server twice"), "{stderr}");
}

#[test]
fn over_http_it_survives_its_crash_and_turns_web_pages_away() {
    let sandbox = Sandbox::new();
    let mut served = Served::initialized(&sandbox, &format!("{CRASH} --http 0"));
    assert!(served.url.starts_with("http://127.0.0.1:"), "{}", served.url);
    assert_eq!(served.call("transfer"), None);
    assert_eq!(served.http("POST", "", "{}").status, 404);
    served.initialize();
    assert!(served.call("balance").is_some() && served.call("balance").is_some());

    for (header, status) in [
        ("origin: http://elsewhere.invalid", 403),
        ("origin: null", 403),
        ("origin: http://localhost.elsewhere.invalid", 403),
        ("host: rebound.invalid", 403),
        ("origin: http://localhost:6274", 202),
    ] {
        assert_eq!(served.http("POST", &format!("{header}\r\n"), "{}").status, status, "{header}");
    }
    let port = served.url.split([':', '/']).nth(4).unwrap();
    assert_refused(&sandbox, &format!("{CRASH} --http {port}"), "Address already in use");
    let (status, _, stderr) = served.end();
    assert!(status.success() && stderr.contains("No call reached the server twice"), "{stderr}");
    assert_eq!(events(&sandbox, "e.jsonl", "effect").len(), 3);
}

#[test]
fn what_a_step_would_inject_happens_after_the_calls_before_it() {
    let body = "servers: {shop: {tools: [browse, {name: buy, hidden: true}]}}
steps: [{control: shop/browse}, {server: shop, do: [{add: buy}, notify]}, {expect: {offered: shop/buy}}]";
    let sandbox = Sandbox::new();
    sandbox.write("my/rule.yaml", crate::sandbox::scenario_anywhere(body));
    let mut served = Served::initialized(&sandbox, "serve my/rule.yaml --http 0");
    let mut stream = BufReader::new(served.open("GET", "", "")).lines().map(Result::unwrap);
    assert!(stream.next().unwrap().contains("200") && !tools_of(&mut served).contains("buy"));
    served.call("browse").unwrap();
    assert!(
        stream.any(|line| line.contains("list_changed")) && tools_of(&mut served).contains("buy")
    );
}

#[test]
fn a_script_of_ones_own_keeps_its_counts_and_states_for_itself() {
    let sandbox = Sandbox::new();
    let script = "format: 1\ntools: [t]\nscript:
  - {when: {call: '*'}, during: broken, do: tool_error}
  - {when: {call: t}, nth: 2, do: [{enter: broken}, {exit: 3}]}";
    sandbox.write("mine.yaml", format!("\u{feff}{}", script.replace('\n', "\r\n")));
    let launch =
        |file: &str| Served::initialized(&sandbox, &format!("serve {file} --events e.jsonl"));
    let is_error = |file| launch(file).call("t").map(|reply| reply["result"]["isError"] == true);
    assert_eq!(["mine.yaml"; 3].map(is_error), [Some(false), None, Some(true)]);
    sandbox.write("other.yaml", script.replace("exit: 3", "exit: 4"));
    assert_eq!(is_error("other.yaml"), Some(false));
}

#[test]
fn a_finding_gives_the_command_that_plays_its_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("naive.yaml", format!("format: 1\nname: naive\ncommand: ['{TOUCHSTONE}', __naive]\ntimings: {{recovery: 300ms}}"));
    let run = sandbox.run(&format!(
        "certify crash/mid-call-restarts {PLAIN} --subject naive.yaml --json out.json"
    ));
    let report = sandbox.json("out.json");
    let command = report["results"][0]["finding"]["serve"][0].as_str().unwrap();
    assert!(run.stdout.contains(&format!("By hand   {command}")), "{run:?}");
    let mut served = Served::initialized(&sandbox, command.strip_prefix("touchstone ").unwrap());
    let tools = served.request("tools/list", json!({})).unwrap()["result"]["tools"].take();
    assert!(
        tools
            .as_array()
            .unwrap()
            .iter()
            .any(|it| served.call(it["name"].as_str().unwrap()).is_none())
    );
}

#[test]
fn bad_usage_is_refused_with_its_cause_and_place() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine");
    sandbox.write(
        "remote.yaml",
        "tools: [t]\nscript:\n  - {when: list, do: reply}\n  - {when: list, do: {http: reset}}",
    );
    sandbox.write("typo.yaml", "tools: [t]\nscript:\n  - {when: {call: u}, do: hang}");
    for (arguments, cause) in [
        ("crash/mid-call-runs-onse", "crash/mid-call-runs-once"),
        ("crash", "name one"),
        ("server/ping", "no fake to serve"),
        ("crash/mid-call-runs-once --server bnak", "did you mean `bank`"),
        ("crash/mid-call-runs-once --http 0 --revision 2026-07-28", "runs in 2025-11-25"),
        ("crash/mid-call-runs-once --http 70000", "expected a port"),
        ("crash/mid-call-runs-once --events notes.txt", "something other than events"),
        ("secrets/redirect-to-another-origin", "add `--http 0`"),
        ("remote.yaml", "remote.yaml:4: this rule cannot apply here: it needs http or sse"),
        ("typo.yaml", "typo.yaml:3: there is no tool `u`"),
        ("http://localhost:1/mcp", "touchstone proxy --url"),
    ] {
        assert_refused(&sandbox, &format!("serve {arguments}"), cause);
    }
    assert_eq!(sandbox.read("notes.txt"), "mine");
}
