//! The report for CI systems. What would turn the exit status red is red here too.

use std::io;
use std::path::PathBuf;

use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use touchstone_support::text::printable;

use super::{Outcome, Reporter, RunEvent, save};
use crate::baseline::Expectation;
use crate::judge::Verdict;

pub(crate) struct JunitReport(pub(crate) PathBuf);

impl Reporter for JunitReport {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        let RunEvent::Ended { plan, outcomes, length } = event else { return Ok(()) };
        let mut suites: IndexMap<&str, TestSuite> = IndexMap::new();
        for outcome in outcomes {
            let area = outcome.result.case.scenario.area();
            let mut case = TestCase::new(outcome.result.case.name(), status(outcome));
            case.set_classname(area).set_time(outcome.result.recording.length);
            suites.entry(area).or_insert_with(|| TestSuite::new(area)).add_test_case(case);
        }
        let mut report = Report::new(format!("touchstone: {}", printable(&plan.subject.name)));
        report.set_time(length).add_test_suites(suites.into_values());
        save(&self.0, &report.to_string().map_err(io::Error::other)?)
    }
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
        .set_message(xml_safe(&printable(&message)))
        .set_description(xml_safe(&result.to_string()));
    status
}

/// XML forbids these two besides the control characters, which are already spelled out.
fn xml_safe(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
