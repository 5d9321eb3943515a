//! The JUnit report, for CI systems. Whatever makes the exit status nonzero is a failure or an error.

use std::io;

use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Property, TestCase, TestCaseStatus, TestSuite};

use super::text::why_not_counted;
use crate::report::baseline::BaselineStatus;
use crate::report::model::Report;
use crate::report::record::{FinishedRun, Outcome};
use crate::types::Verdict;
use crate::types::text::{sanitize, sanitize_lines};

/// It needs the outcomes, because a test's description is the text that the terminal prints.
pub(crate) fn render(
    FinishedRun { report, outcomes, length, .. }: &FinishedRun,
) -> io::Result<String> {
    let mut suites: IndexMap<&str, TestSuite> = IndexMap::new();
    for outcome in outcomes {
        let area = outcome.result.case.scenario.area();
        let mut case = TestCase::new(
            sanitize(&outcome.result.case.name()),
            status(outcome, report.run.strict),
        );
        case.set_classname(sanitize(area)).set_time(outcome.result.recording.length);
        suites.entry(area).or_insert_with(|| TestSuite::new(sanitize(area))).add_test_case(case);
    }
    if let Some(error) = report.nothing_judged() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(sanitize(&error.to_string()));
        let case = TestCase::new("something is judged", status);
        suites.entry("").or_insert_with(|| TestSuite::new("touchstone")).add_test_case(case);
    }
    // Only a suite can have properties, so even an empty shard has one.
    if suites.is_empty() {
        suites.insert("", TestSuite::new("touchstone"));
    }
    let properties = properties(report);
    for suite in suites.values_mut() {
        suite.add_properties(properties.clone());
    }
    let name = format!("touchstone: {}", sanitize(&report.subject.name));
    let mut xml = quick_junit::Report::new(name);
    xml.set_time(*length).add_test_suites(suites.into_values());
    xml.to_string().map_err(io::Error::other)
}

fn properties(report: &Report) -> Vec<Property> {
    let mut pairs = report.identity();
    pairs.push(("suite_sha256".to_owned(), report.suite.sha256.clone()));
    pairs.extend(report.completeness());
    pairs.extend(report.config().into_iter().map(|(name, it)| (format!("config.{name}"), it)));
    let property = |(name, value): (String, String)| {
        Property::new(format!("touchstone.{}", sanitize(&name)), sanitize(&value))
    };
    pairs.into_iter().map(property).collect()
}

fn status(Outcome { result, baseline }: &Outcome, is_strict: bool) -> TestCaseStatus {
    let verdict = result.verdict();
    let happened =
        result.finding.as_ref().map(|finding| finding.happened.clone()).unwrap_or_default();
    let (mut status, message) = match (baseline, verdict) {
        (Some(BaselineStatus::Stale { place, .. }), _) => (
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            format!("the baseline entry at {place} is stale"),
        ),
        (Some(BaselineStatus::Known { reason, .. }), _) => {
            (TestCaseStatus::skipped(), format!("known {verdict}: {reason}"))
        }
        (_, Verdict::Pass) => return TestCaseStatus::success(),
        _ if !result.counts(is_strict) => (TestCaseStatus::skipped(), why_not_counted(result)),
        (_, Verdict::Fail) => (TestCaseStatus::non_success(NonSuccessKind::Failure), happened),
        (_, Verdict::Unsupported | Verdict::Inconclusive | Verdict::Error) => {
            (TestCaseStatus::non_success(NonSuccessKind::Error), happened)
        }
    };
    status
        .set_type(verdict.to_string())
        .set_message(sanitize(&message))
        .set_description(sanitize_lines(&result.to_string()));
    status
}
