//! Generated schedules, the scenarios that are built of them, and shrinking.

use clap::ValueEnum;
use serde_saphyr::Location;
use touchstone_fixtures::{Revision, Transport};

use super::generate::Generator;
use super::runner::Job;
use super::schedule::{Kind, Schedule};
use super::{Rule, builder, shrink, yaml};
use crate::scenario::{Body, HostScenario, Scenario};
use crate::subject::Subject;
use crate::types::{Role, Source};

const PAIRS: [(Transport, Revision); 5] = [
    (Transport::Stdio, Revision::V2025_11_25),
    (Transport::Stdio, Revision::V2026_07_28),
    (Transport::Http, Revision::V2025_11_25),
    (Transport::Http, Revision::V2026_07_28),
    (Transport::Sse, Revision::V2025_11_25),
];

fn schedules(subject: &Subject, seed: u64, count: u64) -> Vec<Schedule> {
    let generator = Generator::new(subject, &PAIRS, Rule::value_variants(), true);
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
            let scenario = Job::new(schedule, 0).case().unwrap().scenario;
            assert!(scenario.needs.is_subset(&subject.features), "{}: {scenario:?}", subject.name);
            let acts = matches!(&scenario.body, Body::Host(host) if host.acts_during_a_call());
            assert!(!(subject.role == Role::Agent && acts), "{scenario:?}");
        }
    }
}

/// Writes a schedule's scenario, and checks that the text reads back as the same one. The judge is
/// pure, so it then gives the same finding.
fn assert_round_trip(schedule: &Schedule, broken: Rule) {
    let file = builder::build(schedule, Some(broken));
    let text = yaml::to_yaml(&file).unwrap();
    let source = || Source { name: "a/b.yaml".to_owned(), text: text.clone() };
    let read = Scenario::parse(String::new(), source(), true).map_err(|it| it.report()).unwrap();
    let built = Scenario::of_file(file, String::new(), source(), true).unwrap();
    assert_eq!((&read.needs, &read.expansions), (&built.needs, &built.expansions), "{text}");

    let [mut read, mut built] = [read, built].map(|it| HostScenario::clone(&it.into_host()));
    let heading = text.lines().position(|line| line == "steps:").unwrap() as u64 + 1;
    for (read, built) in read.steps.iter_mut().zip(&mut built.steps) {
        assert_eq!(read.location.line(), heading + built.location.line(), "{text}");
        assert!(read.expect.is_empty() || builder::rule_of(read).basis() == read.basis, "{text}");
        (read.location, built.location) = (Location::UNKNOWN, Location::UNKNOWN);
    }
    assert_eq!(format!("{read:?}"), format!("{built:?}"), "{text}");
}

#[test]
fn a_saved_file_reads_back_as_its_scenario_with_one_step_on_each_line() {
    for schedule in schedules(&Subject::find("reference").unwrap(), 6, 100) {
        assert_round_trip(&schedule, Rule::Convergence);
    }
}

#[test]
fn every_candidate_is_a_valid_scenario_whatever_rule_broke() {
    let rules = Rule::value_variants().iter().chain(&[Rule::Routing, Rule::Survival]);
    for (schedule, rule) in schedules(&Subject::find("reference").unwrap(), 4, 10).iter().zip(rules)
    {
        shrink::candidates(schedule, *rule).iter().for_each(|it| assert_round_trip(it, *rule));
    }
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let fails = |schedule: &Schedule| {
        let mut kinds = schedule.moves_of(0);
        kinds.any(|kind| matches!(kind, Kind::Inject(_))) && kinds.any(|kind| kind == Kind::Revise)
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

/// The rule of integrity lets a host refuse a call, so it alone would not show that these get through.
#[cfg(feature = "reference")]
#[tokio::test]
async fn a_simulation_carries_numbers_that_no_f64_holds() {
    use std::sync::Arc;

    use crate::run::Runner;
    use crate::scenario::Case;
    use crate::types::Verdict;

    let text = r#"
format: 1
title: Long numbers arrive
basis: {resilience: A harm.}
servers:
  a:
    tools: [store]
    script:
      - when: {call: store}
        do: {reply_with: {content: [], structuredContent: {id: $NONCE, n: "$RAW:12345678901234567890123"}}}
steps:
  - control: a/store
  - call: a/store
    with: {data: ["$RAW:98765432109876543210987", "$RAW:0.12345678901234567890123"]}
    expect: [answered, intact, {carries: "12345678901234567890123"}]
"#;
    let source = Source { name: "a/b.yaml".to_owned(), text: text.to_owned() };
    let scenario = Arc::new(Scenario::parse(String::new(), source, true).unwrap());
    let case = Case { scenario, transport: PAIRS[0].0, revision: PAIRS[0].1 };
    let runner = Arc::new(Runner::new(Subject::find("reference").unwrap(), "").unwrap());
    let result = runner.simulate(move || Ok(case), 1).await.unwrap();
    assert_eq!(result.verdict(), Verdict::Pass, "{result}");
}
