//! A baseline file that lists a run's failures, for `--write-baseline`.

use std::io;

use serde::Serialize;
use serde_json::json;
use touchstone_fixtures::Revision;
use touchstone_support::text::{clip, printable};

use crate::report::baseline::{BaselineStatus, CORRECTIONS};
use crate::report::record::{FinishedRun, Outcome};
use crate::types::{Transport, Verdict};

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transports: Option<Transport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revisions: Option<Revision>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    other_expansions: bool,
    reason: String,
}

/// Lists the results that count. A scenario gets one entry if it goes wrong alike in every expansion
/// that the subject claims. Otherwise each expansion gets its own, which also covers those that were
/// not run if none of those that were run passed.
pub(crate) fn render(FinishedRun { plan, outcomes, .. }: &FinishedRun) -> io::Result<String> {
    let mut known = Vec::new();
    for scenario in outcomes.chunk_by(|one, next| one.result.case.id() == next.result.case.id()) {
        let cases = scenario[0].result.case.scenario.cases();
        let claimed = cases.filter(|case| plan.subject.supports(case)).count();
        let judged =
            scenario.iter().filter(|it| it.result.verdict() != Verdict::Unsupported).count();
        let is_listed = |it: &&Outcome| {
            it.result.counts(plan.is_strict) && it.result.verdict() != Verdict::Error
        };
        let listed = Vec::from_iter(scenario.iter().filter(is_listed));
        for outcome in &listed {
            let alike = listed.iter().filter(|other| kind_of(other) == kind_of(outcome)).count();
            known.push(entry(outcome, alike < claimed, alike < claimed && alike == judged));
            if alike == claimed {
                break;
            }
        }
    }
    let (subject, profile, catalogue) = (&plan.subject.name, &plan.profile, CORRECTIONS.catalogue);
    let file = json!({
        "format": 1, "subject": subject, "profile": profile, "catalogue": catalogue, "known": known,
    });
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(&file, options).map_err(io::Error::other)
}

fn kind_of(Outcome { result, .. }: &Outcome) -> (Verdict, &str) {
    (result.verdict(), result.cause())
}

fn entry(
    Outcome { result, baseline }: &Outcome,
    is_one_expansion: bool,
    other_expansions: bool,
) -> Entry<'_> {
    Entry {
        id: result.case.id(),
        cause: (result.verdict() == Verdict::Fail).then(|| result.cause()),
        other_expansions,
        verdict: Some(result.verdict()).filter(|verdict| *verdict != Verdict::Fail),
        transports: is_one_expansion.then_some(result.case.transport),
        revisions: is_one_expansion.then_some(result.case.revision),
        reason: match (baseline, &result.finding) {
            (Some(BaselineStatus::Known { reason, .. }), _) => reason.clone(),
            (_, finding) => printable(&clip(finding.as_ref().map_or("", |it| &it.happened), 200)),
        },
    }
}
