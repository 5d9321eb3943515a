use std::time::Duration;

use clap::ValueEnum;
use touchstone_fixtures::{Revision, Transport};

use super::generate::Generator;
use super::lab::Errand;
use super::schedule::{Kind, Schedule};
use super::{Rule, shrink, story};
use crate::subject::Subject;
use crate::types::Source;

const MEDIA: [(Transport, Revision); 5] = [
    (Transport::Stdio, Revision::V2025_11_25),
    (Transport::Stdio, Revision::V2026_07_28),
    (Transport::Http, Revision::V2025_11_25),
    (Transport::Http, Revision::V2026_07_28),
    (Transport::Sse, Revision::V2025_11_25),
];

fn schedules(subject: &Subject, seed: u64, count: u64) -> Vec<Schedule> {
    let generator = Generator::new(subject, &MEDIA, Rule::value_variants(), Duration::MAX);
    (0..count).map(|number| generator.schedule(seed, number).unwrap()).collect()
}

#[test]
fn a_seed_decides_the_schedules() {
    let subject = Subject::find("reference").unwrap();
    assert_eq!(schedules(&subject, 1, 20), schedules(&subject, 1, 20));
    assert_ne!(schedules(&subject, 1, 20), schedules(&subject, 2, 20));
}

#[test]
fn a_schedule_needs_only_what_its_subject_claims() {
    for subject in Subject::known().unwrap().iter().filter(|subject| subject.role.is_host()) {
        for schedule in schedules(subject, 3, 40) {
            let errand = Errand { schedule, number: 0, source: None };
            let case = errand.case().map_err(|error| error.report()).unwrap();
            let text = &case.scenario.source.text;
            assert!(case.scenario.needs.is_subset(&subject.features), "{}: {text}", subject.name);
            let is_agent = subject.role == crate::types::Role::Agent;
            assert!(
                !(is_agent
                    && matches!(&case.scenario.body, crate::scenario::Body::Host(it) if it.acts_during_a_call())),
                "{text}"
            );
        }
    }
}

#[test]
fn a_sketch_is_its_case_but_for_the_lines() {
    let without_lines = |case: crate::scenario::Case| {
        let host = std::sync::Arc::into_inner(case.scenario).unwrap().into_host();
        let mut scenario = std::sync::Arc::into_inner(host).unwrap();
        let lines = Vec::from_iter(scenario.steps.iter().map(|step| step.location.line()));
        scenario.steps.iter_mut().for_each(|step| step.location = serde_saphyr::Location::UNKNOWN);
        (format!("{scenario:?}"), lines)
    };
    for schedule in schedules(&Subject::find("reference").unwrap(), 6, 100) {
        let errand = Errand { schedule, number: 0, source: None };
        let (sketch, lines) = without_lines(errand.sketch().unwrap());
        assert!(lines.iter().all(|line| *line == 1), "it was not read in pieces: {sketch}");
        assert_eq!(sketch, without_lines(errand.case().unwrap()).0);
    }
}

#[test]
fn every_candidate_is_a_valid_scenario_whatever_rule_broke() {
    let rules = Rule::value_variants().iter().chain(&[Rule::Routing, Rule::Survival]);
    for (schedule, rule) in schedules(&Subject::find("reference").unwrap(), 4, 8).iter().zip(rules)
    {
        for schedule in shrink::candidates(schedule, *rule) {
            let source = Source {
                name: "a/b.yaml".to_owned(),
                text: story::tell(&schedule, Some(*rule)).text,
            };
            let errand = Errand { schedule, number: 0, source: Some(source) };
            assert_eq!(errand.case().err().map(|error| error.report()), None);
        }
    }
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let fails = |schedule: &Schedule| {
        let mut kinds = schedule.moves_of(0);
        kinds.any(|kind| matches!(kind, Kind::Strike(_))) && kinds.any(|kind| kind == Kind::Revise)
    };
    let all = schedules(&Subject::find("reference").unwrap(), 5, 300);
    let mut schedule = all.into_iter().filter(fails).max_by_key(|it| it.moves.len()).unwrap();
    while let Some(smaller) =
        shrink::candidates(&schedule, Rule::Convergence).into_iter().find(fails)
    {
        schedule = smaller;
    }
    assert_eq!((schedule.moves.len(), schedule.rules), (2, vec![Rule::Convergence]));
    assert_eq!(schedule.setups[0], Default::default());
}
