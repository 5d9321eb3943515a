//! A host's score on the core list. Its denominator is always the whole list, so that claiming or
//! running less never looks better.

use serde::Serialize;

use super::model::{Report, ResultRecord};
use crate::types::Verdict;
use crate::types::text::joined;

/// Each list holds ids.
#[derive(Clone, Default, Serialize)]
pub(super) struct CoreScore {
    pub(super) version: u32,
    pub(super) passed: usize,
    pub(super) of: usize,
    pub(super) failed: Vec<String>,
    pub(super) blocked: Vec<String>,
    pub(super) undecided: Vec<String>,
    pub(super) unclaimed: Vec<String>,
    pub(super) not_run: Vec<String>,
    /// Counted as passed, though they fail on another transport or revision.
    pub(super) fail_elsewhere: Vec<String>,
}

impl CoreScore {
    /// Each scenario counts in its first expansion, as `--profile core` runs it, so that a host which
    /// speaks more scores no worse for it. `None` if the run has no core scenario.
    pub(super) fn of(report: &Report) -> Option<Self> {
        let core = report.suite.core.as_ref()?;
        let mut score = Self { version: core.version, of: core.scenarios.len(), ..Self::default() };
        for id in &core.scenarios {
            let results = report.results.iter().filter(|it| it.id == *id && !report.is_own(id));
            let order = |it: &&ResultRecord| {
                (
                    it.verdict == Verdict::Unsupported,
                    it.transport != "stdio",
                    it.revision != "2025-11-25",
                )
            };
            let first = results.clone().min_by_key(order);
            let mut left_out = report.run.left_out.iter().filter_map(|it| it.scenarios.get(id));
            let list = match first.map(|it| (it.verdict, it.blocked_by.is_some())) {
                None => &mut score.not_run,
                Some((Verdict::Unsupported, _)) if left_out.any(|it| it.supported > 0) => {
                    &mut score.not_run
                }
                Some((Verdict::Unsupported, _)) => &mut score.unclaimed,
                Some((Verdict::Fail, _)) => &mut score.failed,
                Some((_, true)) => &mut score.blocked,
                Some((Verdict::Inconclusive | Verdict::Error, _)) => &mut score.undecided,
                Some((Verdict::Pass, _)) => {
                    score.passed += 1;
                    if results.clone().all(|it| it.verdict != Verdict::Fail) {
                        continue;
                    }
                    &mut score.fail_elsewhere
                }
            };
            list.push(id.clone());
        }
        (score.not_run.len() < score.of).then_some(score)
    }

    /// "22/27"
    pub(super) fn fraction(&self) -> String {
        format!("{}/{}", self.passed, self.of)
    }

    /// What became of the others, such as "2 failed, 1 not claimed".
    pub(super) fn remainder(&self) -> String {
        let parts = [
            (&self.failed, "failed"),
            (&self.blocked, "blocked"),
            (&self.undecided, "undecided"),
            (&self.unclaimed, "not claimed"),
            (&self.not_run, "not run"),
        ];
        let parts = parts.into_iter().filter(|(ids, _)| !ids.is_empty());
        joined(parts.map(|(ids, what)| format!("{} {what}", ids.len())), ", ")
    }

    /// The sentences that belong beside the score.
    pub(super) fn notes(&self) -> Vec<String> {
        let notes = [
            ("Not claimed", &self.unclaimed),
            ("Failed only on another transport or revision", &self.fail_elsewhere),
        ];
        let notes = notes.into_iter().filter(|(_, ids)| !ids.is_empty());
        notes.map(|(what, ids)| format!("{what}: {}", ids.join(", "))).collect()
    }
}
