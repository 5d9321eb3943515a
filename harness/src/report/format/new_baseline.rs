//! A baseline file that lists a run's failures, for `--write-baseline`.

use std::io;

use serde_json::json;
use touchstone_fixtures::shorthand::Many;
use touchstone_support::text::{clip, printable};

use crate::report::baseline::{BaselineStatus, CORRECTIONS, Known};
use crate::report::record::{FinishedRun, Outcome};
use crate::types::Verdict;

/// Lists the results that count. A scenario gets one entry if it goes wrong alike in every expansion
/// that the subject claims. Otherwise each expansion gets its own, which also covers those that were
/// not run if none of those that were run passed.
pub(crate) fn render(FinishedRun { plan, outcomes, .. }: &FinishedRun) -> io::Result<String> {
    let mut known = plan.intermittent.clone();
    for scenario in outcomes.chunk_by(|one, next| one.result.case.id() == next.result.case.id()) {
        let cases = scenario[0].result.case.scenario.cases();
        let claimed = cases.filter(|case| plan.subject.supports(case)).count();
        let judged =
            scenario.iter().filter(|it| it.result.verdict() != Verdict::Unsupported).count();
        let is_listed = |it: &&Outcome| {
            it.result.counts(plan.is_strict)
                && it.result.verdict() != Verdict::Error
                && !plan.intermittent.iter().any(|entry| entry.excuses(&it.result))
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
    known.sort_by(|one, other| one.id.cmp(&other.id));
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
) -> Known {
    Known {
        id: Some(result.case.id().to_owned()),
        cause: (result.verdict() == Verdict::Fail).then(|| result.cause().to_owned()),
        verdict: Some(result.verdict()).filter(|verdict| *verdict != Verdict::Fail),
        intermittent: false,
        transports: Many(Vec::from_iter(is_one_expansion.then_some(result.case.transport))),
        revisions: Many(Vec::from_iter(is_one_expansion.then_some(result.case.revision))),
        other_expansions,
        reason: match (baseline, &result.finding) {
            (Some(BaselineStatus::Known { reason, .. }), _) => reason.clone(),
            (_, finding) => printable(&clip(finding.as_ref().map_or("", |it| &it.happened), 200)),
        },
    }
}
