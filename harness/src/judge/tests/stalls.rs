use super::*;

/// The verdict when `events` follow a sound control, one a second, and `steps` follow its step.
fn verdict(head: &str, steps: &str, events: Vec<Vec<Event>>) -> Verdict {
    let text = format!(
        "format: 1\ntitle: T\nbasis: {{resilience: H}}\n{head}\n\
         servers: {{s: {{tools: [a, {{name: b, hints: read_only}}]}}}}\n\
         steps: [{{call: s/a, given: answered}}, {steps}]"
    );
    let scenario =
        Scenario::parse("my/rule".to_owned(), Source { name: String::new(), text }, false).unwrap();
    let control = [call("call-1", "first", "first"), vec![Event::StepEnded { step: 0 }]].concat();
    let events = control.into_iter().chain(events.concat()).zip(0..);
    let history =
        Vec::from_iter(events.map(|(event, at)| Entry { at: Duration::from_secs(at), event }));
    let judge =
        Judge { scenario: &scenario, timings: &Timings::default(), profile: &Profile::default() };
    judge.judge(&history).map_or(Verdict::Pass, |finding| finding.verdict)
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
    let (token, name) = ("call-2".to_owned(), of.to_owned());
    let effect = at_server(ServerEvent::Effect { tool: name.clone(), token: Some(token.clone()) });
    let sent =
        Event::CallSent { token, step: 1, attempt: 1, tool: tool(of), name, second_host: false };
    [vec![sent], vec![effect; times]].concat()
}

fn ends(is_error: bool, text: &str) -> Vec<Event> {
    let (token, text) = ("call-2".to_owned(), text.to_owned());
    vec![Event::CallEnded { token, is_error, text, nonces: Vec::new(), rest: String::new() }]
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
    let apart = "{call: s/a, as: x, expect: fails}, {about: x, expect: {effects: 1}}";
    for (steps, last) in [(both, end()), (both, hang()), (apart, end())] {
        let with = |times| verdict("", steps, vec![runs("a", times), stall(), last.clone()]);
        assert_eq!((with(1), with(2)), (Verdict::Inconclusive, Verdict::Fail), "{steps}");
    }
}

#[test]
fn what_no_timing_makes_right_is_not_excused() {
    let flood = Event::SubjectFailed { how: "floods".to_owned(), timed_out: false };
    for (step, events) in [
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
        verdict(
            "",
            step,
            vec![
                vec![received(Inbound::Handshake); 20],
                stall(),
                vec![received(Inbound::Handshake); tries],
                end(),
            ],
        )
    };
    assert_eq!((with(2), with(10)), (Verdict::Inconclusive, Verdict::Fail));
}
