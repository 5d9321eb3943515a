//! Every check can fail: each is run against the reference in a scenario where it is false.

use crate::sandbox::{Sandbox, reference_with, scenario};

const SERVERS: &str = "
transports: stdio
revisions: 2025-11-25
servers:
  s:
    tools: [echo, refuse, slow, stuck, a.b, hidden]
    script:
      - {when: spawn, do: {child: plain}}
      - {when: {call: refuse}, optional: true, do: tool_error}
      - {when: {call: slow}, optional: true, do: [{delay: 200ms}, reply]}
      - {when: {call: stuck}, optional: true, do: hang}
  t:
    tools: [echo, stuck]
    script: [{when: {call: stuck}, optional: true, do: hang}]
settings:
  s: {tools: {exclude: [hidden]}, env: {TS_SET: here}}
  t: {timeout: 300ms}
steps:
  - control: s/echo
  - given: [{children: {server: s, exactly: 1}}, {offered: t/echo}]";

/// The last step of a scenario, the verdict, and a part of what is said to have happened.
const STORIES: &[(&str, &str, &str)] = &[
    ("call: s/refuse, expect: answered", "fail", "failed: The server refuses"),
    ("call: s/echo, expect: fails", "fail", "succeeded, and the caller got: nonce-"),
    ("call: s/hidden, expect: passes_on_error", "fail", "never reached the server"),
    ("call: s/echo, expect: pending", "fail", "succeeded"),
    ("call: s/refuse, expect: {says: Do NOT retry}", "fail", "failed"),
    ("call: s/slow, expect: {ends_within: 100ms}", "fail", "ended after"),
    ("call: s/echo, expect: {lasts: 10m}", "fail", "ended after"),
    ("call: s/echo, expect: {deliveries: 0}", "fail", "reached the server once"),
    ("call: s/refuse, expect: {effects: 1}", "fail", "never took effect"),
    ("call: s/echo, expect: cancelled", "fail", "no cancellation"),
    ("call: s/hidden, expect: cancelled", "inconclusive", "never reached the server"),
    ("call: t/stuck, given: cancelled, expect: not_cancelled, within: 5s", "fail", "was cancelled"),
    ("call: [s/echo, s/hidden], expect: {reached: 2}", "fail", "1 of the 2 calls"),
    ("call: s/slow, copies: 3, expect: {at_once: 3}", "fail", "at one time was 1"),
    ("call: s/echo, expect: {any_of: [fails, {effects: 2}]}", "fail", "; and "),
    ("call: [s/echo, s/refuse], expect: {any_of: [answered, fails]}", "pass", ""),
    ("call: s/hidden, if_offered: true, expect: answered", "inconclusive", "no call was made"),
    ("call: s/hidden, name: mcp__s__echo, expect: fails", "fail", "and it ran s/echo"),
    ("expect: {offered: s/hidden}", "fail", "s/hidden is not offered"),
    ("expect: {not_offered: s/echo}", "fail", "still offered, as mcp__s__echo"),
    ("expect: {never_offered: s/echo}", "fail", "was offered"),
    ("expect: {offered_or_reported: [s/echo, s/hidden]}", "fail", "said nothing"),
    (
        "server: s, do: {revise: echo}, expect: {up_to_date: s/echo}",
        "fail",
        "now takes `edition_2`",
    ),
    ("expect: {named: {s/a.b: mcp__s__a.b}}", "fail", "is offered as mcp__s__a_b"),
    ("expect: {schema: {tool: s/echo, is: {/type: array}}}", "fail", "has \"object\" at /type"),
    ("expect: {schema: {tool: s/echo, has: /required}}", "fail", "has nothing at /required"),
    ("call: s/refuse, expect: {hides: refuses}", "fail", "an error for the model holds refuses"),
    ("expect: {has_names: echo}", "fail", "echo is not offered"),
    ("expect: {lacks_names: mcp__s__echo}", "fail", "is offered"),
    ("expect: {reports: calamity}", "fail", "nothing on the host's stderr"),
    ("expect: {spawns: {server: s, at_least: 2}}", "fail", "s started once"),
    (
        "as: now, expect: {handshakes: {server: s, since: now, exactly: 1}}",
        "fail",
        "never got a handshake",
    ),
    ("expect: {lists: {server: s, exactly: 0}}", "fail", "got tools/list once"),
    ("expect: {faults: {server: s, at_least: 2}}", "fail", "fired a fault once"),
    ("expect: {pongs: {server: s, exactly: 1}}", "fail", "never had a ping answered"),
    ("expect: {running: {server: s, exactly: 0}}", "fail", "1 process of s"),
    ("expect: {children: {server: s, exactly: 0}}", "fail", "1 child of s"),
    ("expect: {zombies: {server: s, at_least: 1}}", "fail", "0 dead processes"),
    ("expect: {stopped_by: {server: s, signs: eof}}", "fail", "never asked to stop"),
    (
        // Two steps, since the server's exit may be recorded after the host's.
        "stop: eof, until: {running: {server: s, exactly: 0}}}
  - {expect: {stopped_by: {server: s, signs: [eof, sigterm]}}",
        "fail",
        "stopped by closing its stdin",
    ),
    ("expect: {env: {server: s, is: {TS_SET: null}}}", "fail", "with TS_SET=\"here\""),
    ("call: s/refuse, given: answered, expect: fails", "inconclusive", "failed"),
];

#[test]
fn every_false_check_is_caught_for_its_own_reason() {
    tell(SERVERS, STORIES);
}

fn tell(fakes: &str, stories: &[(&str, &str, &str)]) {
    let sandbox = Sandbox::new();
    for (number, (step, ..)) in stories.iter().enumerate() {
        let deadline = if step.contains("within: ") && !step.contains("ends_within") {
            ""
        } else {
            ", within: 0s"
        };
        sandbox.write(
            &format!("my/{number:02}.yaml"),
            scenario(&format!("{fakes}\n  - {{{step}{deadline}}}")),
        );
    }
    sandbox
        .write("host.yaml", reference_with("transports: [stdio, http]"))
        .run("certify my --subject host.yaml --json out.json");

    let report = sandbox.json("out.json");
    assert_eq!(report["results"].as_array().unwrap().len(), stories.len());
    for ((step, verdict, happened), result) in
        stories.iter().zip(report["results"].as_array().unwrap())
    {
        let said = result["finding"]["happened"].as_str().unwrap_or_default();
        assert!(result["verdict"] == *verdict && said.contains(happened), "{step}: {result:#}");
    }
}

#[test]
fn a_fault_that_never_fires_is_neither_a_pass_nor_a_failure() {
    let scenario_with = |check: &str| {
        let servers =
            "servers: {s: {tools: [echo, other], script: [{when: {call: other}, do: crash}]}}";
        scenario(&format!(
            "{servers}\nsteps: [{{control: s/echo}}, {{call: s/echo, expect: {check}}}]"
        ))
    };
    let run = Sandbox::new()
        .write("my/holds.yaml", scenario_with("answered"))
        .write("my/breaks.yaml", scenario_with("fails"))
        .run("certify my");
    assert!(
        run.status == 3 && run.stdout.contains("0 passed, 0 failed, 2 inconclusive"),
        "{run:?}"
    );
}

const REMOTE_SERVERS: &str = "
transports: http
revisions: 2025-11-25
servers:
  s:
    tools: [echo, think, busy]
    oauth: {}
    script:
      - {when: {call: think}, optional: true, do: [{sample: {max_tokens: 900}}, reply]}
      - {when: {call: busy}, optional: true, do: {http: {status: 429}}}
steps:
  - control: s/echo
  - {server: s, do: expire_tokens}
  - {call: s/think, given: answered}";

const REMOTE_STORIES: &[(&str, &str, &str)] = &[
    ("expect: {listens: {server: s, exactly: 0}}", "fail", "stream of changes once"),
    ("expect: {turned_away: {server: s, at_least: 9}}", "fail", "turned a request away"),
    ("expect: {refreshes: {server: s, exactly: 0}}", "fail", "for a new token once"),
    ("expect: {completions: {server: s, exactly: 0}}", "fail", "had the model asked once"),
    ("expect: {granted: {server: s, exactly: 0}}", "fail", "got what it asked for once"),
    ("expect: {sampling_not_offered: s}", "fail", "s was offered sampling"),
    ("expect: {model_asked: {server: s, models: small}}", "fail", "\"default-model\""),
    ("expect: {model_asked: {server: s, max_tokens: 899}}", "fail", "up to 900 tokens"),
    ("expect: {model_asked: {server: s, models: default-model, max_tokens: 900}}", "pass", ""),
    ("call: s/busy, expect: {heeds_retry_after: s}", "inconclusive", "never asked for a pause"),
];

#[test]
fn every_false_check_on_a_remote_server_is_caught_for_its_own_reason() {
    tell(REMOTE_SERVERS, REMOTE_STORIES);
}

#[test]
fn a_state_may_be_entered_inside_a_repeat() {
    let body = "
servers: {s: {tools: [a], script: [{when: {call: a}, during: sulking, do: tool_error}]}}
steps:
  - control: s/a
  - {server: s, do: {repeat: {times: 2, do: {enter: sulking}}}}
  - {call: s/a, expect: passes_on_error}";
    let run = Sandbox::new().write("my/rule.yaml", scenario(body)).run("certify my");
    assert!(run.status == 0 && run.stdout.contains("1 passed"), "{run:?}");
}
