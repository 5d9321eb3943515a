//! A run's counts of verdicts, and the exit status that follows from them.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use touchstone_support::text::clip;

use super::baseline::BaselineStatus;
use crate::types::text::{counted, sanitize};
use crate::types::{InputError, Verdict};

/// Each result counts under its verdict. `known` and `stale` count some of them again.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Summary {
    pub(super) pass: usize,
    pub(super) fail: usize,
    pub(super) unsupported: usize,
    pub(super) inconclusive: usize,
    pub(super) error: usize,
    pub(super) known: usize,
    pub(super) stale: usize,
    pub(super) exit_status: u8,
}

impl Summary {
    pub(super) fn of<'a>(
        results: impl IntoIterator<Item = (Verdict, Option<&'a BaselineStatus>)>,
    ) -> Self {
        let (mut summary, mut has_failed, mut is_undecided) = (Self::default(), false, false);
        for (verdict, baseline) in results {
            *match verdict {
                Verdict::Pass => &mut summary.pass,
                Verdict::Fail => &mut summary.fail,
                Verdict::Unsupported => &mut summary.unsupported,
                Verdict::Inconclusive => &mut summary.inconclusive,
                Verdict::Error => &mut summary.error,
            } += 1;
            match (baseline, verdict) {
                (Some(BaselineStatus::Known { .. }), _) => summary.known += 1,
                (Some(BaselineStatus::Stale { .. }), _) => summary.stale += 1,
                (None, Verdict::Fail) => has_failed = true,
                (None, Verdict::Inconclusive | Verdict::Error) => is_undecided = true,
                (None, Verdict::Pass | Verdict::Unsupported) => {}
            }
        }
        summary.exit_status = match (has_failed || summary.stale > 0, is_undecided) {
            (true, _) => 1,
            (false, true) => 3,
            (false, false) => 0,
        };
        summary
    }

    pub(super) fn by_verdict(&self) -> [(Verdict, usize); 5] {
        [
            (Verdict::Pass, self.pass),
            (Verdict::Fail, self.fail),
            (Verdict::Unsupported, self.unsupported),
            (Verdict::Inconclusive, self.inconclusive),
            (Verdict::Error, self.error),
        ]
    }
}

/// The error for a run in which every result is unsupported. `reasons` has one for each result.
pub(crate) fn nothing_judged(subject: &str, reasons: impl Iterator<Item = String>) -> InputError {
    let mut counts = IndexMap::<String, usize>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    // The shortest reason lists the fewest missing claims, so it is the easiest to act on.
    counts.sort_by_cached_key(|reason, count| (reason.len(), Reverse(*count)));
    let lines = counts.iter().take(3).map(|(reason, count)| {
        format!("{}: {}\n", counted(*count, "result"), sanitize(&clip(reason, 300)))
    });
    let advice = "choose other scenarios, or claim in the subject file what the subject can do";
    InputError::new(format!("nothing was judged: every result of {subject} is unsupported"))
        .with_help(lines.collect::<String>() + advice)
}
