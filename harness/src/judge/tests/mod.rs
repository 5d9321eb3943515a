//! Histories that only a flawed host could produce.

mod always;
mod diagnosis;
mod stalls;

use std::time::Duration;

use serde_json::json;
use touchstone_fixtures::record::{Inbound, Outbound, Record, ServerEvent, Wire};

use super::*;
use crate::history::OfferedTool;
use crate::scenario::ToolRef;

fn tool(name: &str) -> ToolRef {
    ToolRef { server: "s".to_owned(), tool: name.to_owned() }
}

fn at_server(event: ServerEvent) -> Event {
    Event::Server(Record::new("s", 1, event))
}

fn received(message: Inbound) -> Event {
    at_server(ServerEvent::Received { id: Some(json!(7)), message, frame: String::new() })
}

fn sent(message: Outbound) -> Event {
    at_server(ServerEvent::Sent { message, frame: String::new() })
}

/// A call of `s/a` that the server answers with `nonce`, and whose caller is given `relayed`.
fn call(token: &str, nonce: &str, relayed: &str) -> Vec<Event> {
    vec![
        Event::CallSent {
            token: token.to_owned(),
            step: 0,
            attempt: 1,
            tool: tool("a"),
            name: "a".to_owned(),
            second_host: false,
            arguments: String::new(),
        },
        sent(Outbound::Answer {
            tool: "a".to_owned(),
            token: Some(token.to_owned()),
            nonce: nonce.to_owned(),
            is_error: false,
        }),
        Event::CallEnded {
            token: token.to_owned(),
            is_error: false,
            text: String::new(),
            nonces: vec![relayed.to_owned()],
            rest: String::new(),
            is_inferred: false,
            result: json!(null),
        },
    ]
}

fn listed(offers: &[(&str, &str)]) -> Event {
    let offer = |(name, of): &(&str, &str)| OfferedTool {
        namespace: None,
        name: name.to_string(),
        tool: Some(tool(of)),
        schema: json!({}),
        rest: json!({}),
    };
    Event::Listed { offers: offers.iter().map(offer).collect() }
}

/// Judges a scenario whose first step is a sound control. `events` follow that step, each at so
/// many seconds. `head` has the scenario's other keys, and `steps` its later steps.
fn finding(
    head: &str,
    steps: &str,
    events: impl IntoIterator<Item = (u64, Event)>,
) -> Option<Finding> {
    let text = format!("{head}\nsteps: [{{call: s/a, given: answered}}, {steps}]");
    let (scenario, timings) = (&Scenario::of_text(&text), &Timings::default());
    let control = [call("call-1", "first", "first"), vec![Event::StepEnded { step: 0 }]].concat();
    let timed = control.into_iter().map(|event| (0, event)).chain(events);
    let history =
        Vec::from_iter(timed.map(|(at, event)| Entry { at: Duration::from_secs(at), event }));
    let (transport, revision) = Default::default();
    Judge { scenario, transport, revision, timings, profile: &Profile::default() }.judge(&history)
}

/// The verdict and what happened, when `events` follow the control and `check` is expected.
fn judged(check: &str, events: Vec<Event>) -> (Verdict, String) {
    let events = events.into_iter().chain([Event::StepEnded { step: 1 }]).map(|event| (0, event));
    finding("servers: {s: {tools: [a, b, c]}}", &format!("{{expect: {check}}}"), events)
        .map_or((Verdict::Pass, String::new()), |finding| (finding.verdict, finding.happened))
}

/// The second call of a run, to the tool `of`.
fn made(of: &str) -> Event {
    let (token, name) = ("call-2".to_owned(), of.to_owned());
    Event::CallSent {
        token,
        step: 1,
        attempt: 1,
        tool: tool(of),
        name,
        second_host: false,
        arguments: String::new(),
    }
}

fn effect(of: &str) -> Event {
    at_server(ServerEvent::Effect { tool: of.to_owned(), token: Some("call-2".to_owned()) })
}

fn ends(is_error: bool, text: &str) -> Vec<Event> {
    let (token, text) = ("call-2".to_owned(), text.to_owned());
    vec![Event::CallEnded {
        token,
        is_error,
        text,
        nonces: Vec::new(),
        rest: String::new(),
        is_inferred: false,
        result: json!(null),
    }]
}

#[track_caller]
fn assert_fails(check: &str, events: Vec<Event>, happened: &str) {
    assert_eq!(judged(check, events), (Verdict::Fail, happened.to_owned()));
}

#[test]
fn a_result_given_to_another_caller_fails_whatever_the_scenario_expects() {
    let events = [vec![listed(&[])], call("call-2", "second", "first")].concat();
    assert_fails("legal_names", events, "call-2 (s/a) got the result of call-1 (s/a)");
}

#[test]
fn names_that_a_provider_would_reject_fail() {
    let long = "x".repeat(65);
    assert_eq!(
        judged("legal_names", vec![listed(&[(&long[1..], "a"), ("a-B_1", "b")])]).0,
        Verdict::Pass
    );
    assert_fails(
        "legal_names",
        vec![listed(&[(&long, "a")])],
        &format!("the name {long:?} has 65 characters"),
    );
    assert_fails("legal_names", vec![listed(&[("a.b", "a")])], "the name \"a.b\" holds '.'");
    assert_fails(
        "legal_names",
        vec![listed(&[("x", "a"), ("x", "b")])],
        "the name x is offered more than once",
    );
}

#[test]
fn a_name_that_moves_fails_even_across_a_gap() {
    let first = || listed(&[("x", "a")]);
    assert_fails(
        "names_kept",
        vec![first(), listed(&[]), listed(&[("x", "b")])],
        "the name x passed from s/a to s/b",
    );
    assert_fails("names_kept", vec![first(), listed(&[("y", "a")])], "s/a was renamed from x to y");
}

#[test]
fn a_refused_collision_passes_only_with_a_diagnostic() {
    let verdict = |lines: &[&str]| {
        let logged = lines.iter().map(|line| Event::Stderr { line: line.to_string() });
        let events = [listed(&[("shared", "a"), ("other", "c")])].into_iter().chain(logged);
        judged("{offered_or_reported: [s/a, s/b]}", events.collect()).0
    };
    assert_eq!(verdict(&["WARN duplicate name shared"]), Verdict::Pass);
    assert_eq!(verdict(&["der Name shared ist schon vergeben", "registered other"]), Verdict::Pass);
    assert_eq!(verdict(&["10:01 registered shared", "10:02 registered other"]), Verdict::Fail);
    assert_eq!(verdict(&["found b -> shared", "found c -> other"]), Verdict::Fail);
    assert_eq!(verdict(&["registered 2: shared, other"]), Verdict::Fail);
    assert_eq!(verdict(&["error: no tool pass_the_turn. Try shared"]), Verdict::Fail);
    let overflowed = vec![listed(&[("shared", "a")]), Event::StderrOverflowed];
    assert_eq!(judged("{offered_or_reported: [s/a, s/b]}", overflowed).0, Verdict::Inconclusive);
}

#[test]
fn a_host_that_lists_nothing_is_not_accused_of_offering_too_much() {
    for check in ["{never_offered: s/b}", "{not_offered: s/b}", "legal_names", "provider_accepts"] {
        let events = vec![Event::ListFailed { error: "bad certificate".to_owned() }];
        assert_eq!(judged(check, events).0, Verdict::Inconclusive, "{check}");
    }
}

#[test]
fn a_failed_listing_offers_no_hidden_tool() {
    let events = || vec![listed(&[("a", "a")]), Event::ListFailed { error: "closed".to_owned() }];
    assert_eq!(judged("{never_offered: s/b}", events()).0, Verdict::Pass);
    assert_eq!(judged("{never_offered: s/a}", events()).0, Verdict::Fail);
    assert_eq!(judged("{offered: s/a}", events()).0, Verdict::Fail);
}

#[test]
fn breaches_of_the_lifecycle_fail() {
    let early = vec![
        received(Inbound::Handshake),
        sent(Outbound::Handshake),
        received(Inbound::List { cursor: None }),
    ];
    assert_fails(
        "{orderly_handshake: s}",
        early,
        "s#1 got tools/list before the handshake was complete",
    );
    let cancelled =
        vec![received(Inbound::Handshake), received(Inbound::Cancel { request: json!(7) })];
    assert_fails("{handshake_not_cancelled: s}", cancelled, "the handshake with s was cancelled");
    let undeclared = vec![received(Inbound::Other { method: "resources/subscribe".to_owned() })];
    assert_fails(
        "{keeps_to_capabilities: s}",
        undeclared,
        "s got resources/subscribe, which it did not declare",
    );
}

#[test]
fn a_secret_is_found_even_after_stderr_has_overflowed() {
    let leak = Event::ListFailed { error: "bad key hunter2".to_owned() };
    assert_eq!(judged("{hides: hunter2}", vec![Event::StderrOverflowed]).0, Verdict::Inconclusive);
    let events = vec![Event::StderrOverflowed, leak];
    assert_fails("{hides: hunter2}", events, "the error of a listing holds hunter2");
}

#[test]
fn a_broken_harness_is_an_error_and_no_verdict_on_the_subject() {
    let events = vec![listed(&[]), Event::HarnessError { error: "disk full".to_owned() }];
    assert_eq!(judged("{offered: s/a}", events).0, Verdict::Error);
}

#[test]
fn altered_arguments_are_not_waited_out() {
    let text = "servers: {s: {tools: [a]}}\nsteps: [{control: s/a}, {call: s/a, expect: intact}]";
    let (scenario, timings) = (&Scenario::of_text(text), &Timings::default());
    let Body::Host(host) = &scenario.body else { panic!() };
    let message = Inbound::Call { tool: "a".to_owned(), token: Some("call-2".to_owned()) };
    let Event::Server(mut delivery) = received(message) else { panic!() };
    let mut wire = Wire::default();
    wire.body = r#"{"params":{"arguments":{"added":1}}}"#.into();
    delivery.wire = Some(wire.into());
    let events = [vec![made("a"), Event::Server(delivery)], ends(true, "No.")].concat();
    let history =
        Vec::from_iter(events.into_iter().map(|event| Entry { at: Duration::ZERO, event }));
    let ((transport, revision), profile) = (Default::default(), &Profile::default());
    let judge = Judge { scenario, transport, revision, timings, profile };
    let status = |length| judge.check_status(host, &history[..length], 1);
    assert_eq!([status(2), status(3)], [CheckStatus::MayYetHold, CheckStatus::Broken]);
}
