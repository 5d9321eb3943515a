//! Writes a run's failures as a baseline.

use std::io;
use std::path::PathBuf;

use serde_json::json;
use touchstone_support::text::{clip, printable};

use crate::report::baseline::Expectation;
use crate::report::{Outcome, Plan, Reporter, RunEvent, save};
use crate::types::Verdict;

pub(crate) struct NewBaseline(pub(crate) PathBuf);

impl Reporter for NewBaseline {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        let RunEvent::Ended { plan, outcomes, .. } = event else { return Ok(()) };
        let mut known = String::new();
        for scenario in outcomes.chunk_by(|one, next| one.result.case.id() == next.result.case.id())
        {
            for verdict in [Verdict::Fail, Verdict::Inconclusive] {
                let alike =
                    Vec::from_iter(scenario.iter().filter(|it| it.result.verdict() == verdict));
                known += &entries(&alike, plan);
            }
        }
        let (name, profile) = (json!(plan.subject.name), plan.profile);
        let known = if known.is_empty() { " []\n".to_owned() } else { format!("\n{known}") };
        save(&self.0, &format!("format: 1\nsubject: {name}\nprofile: {profile}\nknown:{known}"))
    }
}

/// One for the scenario if every expansion that the subject speaks went alike, or else one for each.
fn entries(alike: &[&Outcome], plan: &Plan<'_>) -> String {
    let Some(first) = alike.first() else { return String::new() };
    let expansions = first.result.case.scenario.expansions.iter();
    let spoken =
        expansions.filter(|(transport, revision)| plan.subject.claims(*transport, *revision));
    if spoken.count() == alike.len() {
        return entry(first, "");
    }
    let narrowed = |outcome: &&Outcome| {
        let (transport, revision) = (outcome.result.case.transport, outcome.result.case.revision);
        entry(outcome, &format!("    transports: {transport}\n    revisions: {revision}\n"))
    };
    alike.iter().map(narrowed).collect()
}

fn entry(Outcome { result, baseline }: &Outcome, narrowing: &str) -> String {
    let reason = match (baseline, &result.finding) {
        (Some(Expectation::Known { reason }), _) => reason.clone(),
        (_, finding) => printable(&clip(finding.as_ref().map_or("", |it| &it.happened), 200)),
    };
    let verdict = match result.verdict() {
        Verdict::Fail => String::new(),
        other => format!("    verdict: {other}\n"),
    };
    format!(
        "  - id: {}\n{verdict}{narrowing}    reason: {}\n",
        json!(result.case.id()),
        json!(reason)
    )
}
