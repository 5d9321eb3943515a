//! What a stall of the machine excuses, and what it does not.

use super::*;

/// The verdict when `events` follow a sound control, one a second, and `steps` follow its step.
fn verdict(head: &str, steps: &str, events: Vec<Vec<Event>>) -> Verdict {
    let head = format!("{head}\nservers: {{s: {{tools: [a, {{name: b, hints: read_only}}]}}}}");
    finding(&head, steps, (4..).zip(events.concat())).map_or(Verdict::Pass, |it| it.verdict)
}

fn stall() -> Vec<Event> {
    vec![Event::Stalled { length: Duration::from_millis(600) }]
}

fn end() -> Vec<Event> {
    vec![Event::StepEnded { step: 1 }]
}

fn fault() -> Vec<Event> {
    vec![at_server(ServerEvent::Fault { rule: None, actions: String::new() })]
}

/// A call of `of` that takes effect so many times.
fn runs(of: &str, times: usize) -> Vec<Event> {
    [vec![made(of)], vec![effect(of); times]].concat()
}

#[test]
fn a_call_that_ran_twice_fails_wherever_the_stall_falls() {
    let once = "{call: s/a, expect: {effects: {at_most: 1}}}";
    for (head, steps) in [("", once), ("always: at_most_once", "{call: s/a}")] {
        for events in
            [[fault(), runs("a", 2), stall(), end()], [fault(), stall(), runs("a", 2), end()]]
        {
            assert_eq!(verdict(head, steps, events.to_vec()), Verdict::Fail);
        }
    }
}

#[test]
fn a_missed_deadline_does_not_hide_what_else_the_history_proves() {
    let hang = || vec![Event::SubjectFailed { how: "hangs".to_owned(), timed_out: true }];
    let both = "{call: s/a, expect: [fails, {effects: 1}]}";
    let separate = "{call: s/a, as: x, expect: fails}, {about: x, expect: {effects: 1}}";
    for (steps, last) in [(both, end()), (both, hang()), (separate, end())] {
        let with = |times| verdict("", steps, vec![runs("a", times), stall(), last.clone()]);
        assert_eq!((with(1), with(2)), (Verdict::Inconclusive, Verdict::Fail), "{steps}");
    }
}

#[test]
fn what_no_timing_makes_right_is_not_excused() {
    let flood = Event::SubjectFailed { how: "floods".to_owned(), timed_out: false };
    let answered = [vec![made("a")], call("call-2", "second", "second").split_off(1)].concat();
    for (step, events) in [
        ("{call: s/a, expect: {any_of: [{carries: [word]}, fails]}}", answered),
        ("{call: s/a, expect: {hides: key}}", [runs("a", 1), ends(true, "key")].concat()),
        ("{call: s/a, expect: answered}", [runs("a", 0), ends(false, "invented")].concat()),
        ("{call: s/a, expect: {effects: 0}}", runs("a", 1)),
        ("{expect: {never_offered: s/a}}", vec![listed(&[("a", "a")])]),
        ("{expect: {named: {s/a: x}}}", vec![listed(&[("a", "a")])]),
        ("{expect: legal_names}", vec![listed(&[("a.b", "a")])]),
        ("{expect: {handshakes: {server: s, exactly: 0}}}", vec![received(Inbound::Handshake)]),
        ("{expect: legal_names}", vec![listed(&[]), flood]),
        ("{expect: legal_names}", [vec![listed(&[])], call("call-2", "second", "first")].concat()),
    ] {
        assert_eq!(verdict("", step, vec![stall(), events, end()]), Verdict::Fail, "{step}");
    }
}

#[test]
fn what_one_of_the_hosts_timers_explains_is_excused_only_by_an_earlier_stall() {
    for (step, events) in [
        ("{call: s/a, expect: answered}", [runs("a", 1), ends(true, "timed out")].concat()),
        // A breaker's cooldown may have ended.
        ("{call: s/a, expect: {effects: 0}}", runs("a", 1)),
        ("{call: s/b, expect: {effects: 1}}", runs("b", 2)),
    ] {
        let before = verdict("", step, vec![fault(), stall(), events.clone(), end()]);
        let after = verdict("", step, vec![fault(), events, stall(), end()]);
        assert_eq!((before, after), (Verdict::Inconclusive, Verdict::Fail), "{step}");
    }
}

#[test]
fn a_stall_excuses_what_did_not_come_in_time_and_leaves_a_pass_alone() {
    let with = |step| verdict("", step, vec![vec![listed(&[])], stall(), end()]);
    assert_eq!(with("{expect: {offered: s/a}}"), Verdict::Inconclusive);
    assert_eq!(with("{expect: legal_names}"), Verdict::Pass);
}

#[test]
fn a_stall_explains_a_few_more_tries_and_not_a_burst() {
    let step = "{expect: {handshakes: {server: s, at_most: 20}}}";
    let with = |tries| {
        let handshakes = |count| vec![received(Inbound::Handshake); count];
        verdict("", step, vec![handshakes(20), stall(), handshakes(tries), end()])
    };
    assert_eq!((with(2), with(10)), (Verdict::Inconclusive, Verdict::Fail));
}
