//! The report for CI systems. What would turn the exit status red is red here too.

use std::io;
use std::path::PathBuf;

use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use crate::report::baseline::Expectation;
use crate::report::{Outcome, Reporter, RunEvent, save};
use crate::types::Verdict;
use crate::types::text::{sanitize, sanitize_lines};

pub(crate) struct JunitReport(pub(crate) PathBuf);

impl Reporter for JunitReport {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        let RunEvent::Ended { plan, outcomes, length } = event else { return Ok(()) };
        let mut suites: IndexMap<&str, TestSuite> = IndexMap::new();
        for outcome in outcomes {
            let area = outcome.result.case.scenario.area();
            let mut case = TestCase::new(sanitize(&outcome.result.case.name()), status(outcome));
            case.set_classname(sanitize(area)).set_time(outcome.result.recording.length);
            suites
                .entry(area)
                .or_insert_with(|| TestSuite::new(sanitize(area)))
                .add_test_case(case);
        }
        let run = crate::report::Report::of(plan, outcomes, length);
        if let Some(error) = run.nothing_judged() {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
            status.set_message(sanitize(&error.to_string()));
            let case = TestCase::new("something is judged", status);
            suites.entry("").or_insert_with(|| TestSuite::new("touchstone")).add_test_case(case);
        }
        // Only a suite can have properties, so even an empty shard has one.
        if suites.is_empty() {
            suites.insert("", TestSuite::new("touchstone"));
        }
        let properties = properties(&run);
        for suite in suites.values_mut() {
            suite.add_properties(properties.clone());
        }
        let mut report = Report::new(format!("touchstone: {}", sanitize(&plan.subject.name)));
        report.set_time(length).add_test_suites(suites.into_values());
        save(&self.0, &report.to_string().map_err(io::Error::other)?)
    }
}

fn properties(report: &crate::report::Report) -> Vec<Property> {
    let config = report.config().into_iter().map(|(name, value)| (format!("config.{name}"), value));
    let digest = report.suite.iter().map(|suite| ("suite_sha256".to_owned(), suite.sha256.clone()));
    let facts = report.identity().into_iter().chain(digest).chain(report.extent()).chain(config);
    facts
        .map(|(name, value)| {
            Property::new(format!("touchstone.{}", sanitize(&name)), sanitize(&value))
        })
        .collect()
}

fn status(Outcome { result, baseline }: &Outcome) -> TestCaseStatus {
    let verdict = result.verdict();
    let happened =
        result.finding.as_ref().map(|finding| finding.happened.clone()).unwrap_or_default();
    let (mut status, message) = match (baseline, verdict) {
        (Some(Expectation::Stale { place, .. }), _) => (
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            format!("the baseline entry at {place} is stale"),
        ),
        (Some(Expectation::Known { reason }), _) => {
            (TestCaseStatus::skipped(), format!("known {verdict}: {reason}"))
        }
        (None, Verdict::Pass) => return TestCaseStatus::success(),
        (None, Verdict::Unsupported) => (TestCaseStatus::skipped(), happened),
        (None, Verdict::Fail) => (TestCaseStatus::non_success(NonSuccessKind::Failure), happened),
        (None, Verdict::Inconclusive | Verdict::Error) => {
            (TestCaseStatus::non_success(NonSuccessKind::Error), happened)
        }
    };
    status
        .set_type(verdict.to_string())
        .set_message(sanitize(&message))
        .set_description(sanitize_lines(&result.to_string()));
    status
}
