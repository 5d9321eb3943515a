//! The cause that a failure is put down to.

use super::*;

/// The cause when the subject is lost during `step`, in a scenario with these `keys`.
fn cause_of_loss(keys: &str, step: &str, timed_out: bool) -> String {
    let lost = Event::SubjectFailed { how: "is lost".to_owned(), timed_out };
    let events = [Event::StepStarted { step: 1, line: 0 }, made("a"), lost].map(|it| (0, it));
    let head = format!("{keys}\nservers: {{s: {{tools: [a]}}}}\nalways: survives");
    finding(&head, step, events).unwrap().diagnosis.unwrap().cause
}

#[test]
fn a_hang_is_a_steps_own_failure_only_if_the_step_is_about_such_a_loss() {
    let (judged, bare) = ("{call: s/a, expect: fails}", "{call: s/a}");
    for (keys, step, timed_out, cause) in [
        ("cause: ignores-the-timeout", judged, true, "ignores-the-timeout"),
        ("cause: ignores-the-timeout", judged, false, "dies"),
        ("cause: ignores-the-timeout", bare, true, "hangs"),
        ("cause: runs-calls-twice", judged, true, "hangs"),
        ("cause: drops-unreadable-replies", judged, true, "hangs"),
        (
            "cause: runs-calls-twice",
            "{call: s/a, cause: waits-for-lost-calls}",
            true,
            "waits-for-lost-calls",
        ),
    ] {
        assert_eq!(cause_of_loss(keys, step, timed_out), cause, "{keys}, {step}");
    }
}

#[test]
fn a_standing_rule_fails_nobody_under_a_profile_that_does_not_have_it() {
    let scenario =
        Scenario::of_text("servers: {s: {tools: [a]}}\nsteps: [{call: s/a, expect: answered}]");
    let event = Event::SubjectFailed { how: "ended".to_owned(), timed_out: false };
    let history = [Entry { at: Duration::ZERO, event }];
    let verdict = |profile: &str| {
        let (profile, timings) = (&profile.parse().unwrap(), &Timings::default());
        let (transport, revision) = Default::default();
        let judge = Judge { scenario: &scenario, transport, revision, timings, profile };
        judge.judge(&history).unwrap().verdict
    };
    assert_eq!(["all", "spec"].map(verdict), [Verdict::Fail, Verdict::Inconclusive]);
}

#[test]
fn an_empty_error_and_a_hijacked_name_have_causes_of_their_own() {
    let cause = |cause: &str, step: &str, events: Vec<Event>| {
        let head = format!("cause: {cause}\nservers: {{s: {{tools: [a, b]}}}}");
        let events = events.into_iter().chain([Event::StepEnded { step: 1 }]).map(|it| (0, it));
        finding(&head, step, events).unwrap().diagnosis.unwrap().cause
    };
    let ended = |is_error| [vec![made("a")], ends(is_error, "")].concat();
    assert_eq!(
        cause("false-success", "{call: s/a, expect: fails}", ended(true)),
        "gives-no-reason"
    );
    assert_eq!(cause("false-success", "{call: s/a, expect: fails}", ended(false)), "false-success");
    assert_eq!(cause("mine", "{call: s/a, expect: fails}", ended(true)), "mine");

    let then = |offers| vec![listed(&[("x", "a")]), listed(offers)];
    let cause = |events| cause("unstable-on-collision", "{expect: names_kept}", events);
    assert_eq!(cause(then(&[("y", "a")])), "unstable-on-collision");
    assert_eq!(cause(then(&[("y", "a"), ("x", "b")])), "name-collisions");
}

#[test]
fn a_loss_that_breaks_a_steps_must_counts_against_its_requirement() {
    let (must, basis) =
        ("client/messages/json-rpc", "{spec: {level: MUST, revision: 2025-11-25, section: a}}");
    let step = format!("{{call: s/a, expect: fails, requirements: {must}, basis: {basis}}}");
    let lost = Event::SubjectFailed { how: "is lost".to_owned(), timed_out: true };
    let events = [Event::StepStarted { step: 1, line: 0 }, made("a"), lost].map(|it| (0, it));
    let head = "cause: ignores-the-timeout\nservers: {s: {tools: [a]}}";
    assert_eq!(finding(head, &step, events).unwrap().requirements, [must]);
}
