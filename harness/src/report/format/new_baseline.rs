//! A baseline file that lists a run's failures, for `--write-baseline`.

use std::io;

use serde::Serialize;
use serde_json::json;
use touchstone_fixtures::Revision;
use touchstone_support::text::{clip, printable};

use crate::report::baseline::BaselineStatus;
use crate::report::record::{FinishedRun, Outcome};
use crate::types::{Transport, Verdict};

#[derive(Serialize)]
struct Entry<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transports: Option<Transport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    revisions: Option<Revision>,
    reason: String,
}

/// A scenario gets one entry if it has the same verdict in every expansion that the subject claims.
/// Otherwise each expansion gets its own, so that the file excuses no more than was seen.
pub(crate) fn render(FinishedRun { plan, outcomes, .. }: &FinishedRun) -> io::Result<String> {
    let mut known = Vec::new();
    for scenario in outcomes.chunk_by(|one, next| one.result.case.id() == next.result.case.id()) {
        let expansions = scenario[0].result.case.scenario.expansions.iter();
        let claimed = expansions.filter(|it| plan.subject.claims(it.0, it.1)).count();
        for verdict in [Verdict::Fail, Verdict::Inconclusive] {
            let alike = Vec::from_iter(scenario.iter().filter(|it| it.result.verdict() == verdict));
            if alike.len() == claimed {
                known.extend(alike.first().map(|outcome| entry(outcome, false)));
            } else {
                known.extend(alike.iter().map(|outcome| entry(outcome, true)));
            }
        }
    }
    let (subject, profile) = (&plan.subject.name, &plan.profile);
    let file = json!({"format": 1, "subject": subject, "profile": profile, "known": known});
    let options = serde_saphyr::ser_options! { prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(&file, options).map_err(io::Error::other)
}

fn entry(Outcome { result, baseline }: &Outcome, is_one_expansion: bool) -> Entry<'_> {
    Entry {
        id: result.case.id(),
        verdict: Some(result.verdict()).filter(|verdict| *verdict != Verdict::Fail),
        transports: is_one_expansion.then_some(result.case.transport),
        revisions: is_one_expansion.then_some(result.case.revision),
        reason: match (baseline, &result.finding) {
            (Some(BaselineStatus::Known { reason }), _) => reason.clone(),
            (_, finding) => printable(&clip(finding.as_ref().map_or("", |it| &it.happened), 200)),
        },
    }
}
