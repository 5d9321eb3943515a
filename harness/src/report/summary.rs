//! A run's counts of verdicts, as data and in words.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use touchstone_support::text::clip;

use crate::types::text::{counted, sanitize};
use crate::types::{InputError, Verdict};

/// Each result counts under its verdict. The other fields count some of them again.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Summary {
    pub(super) pass: usize,
    pub(super) fail: usize,
    pub(super) unsupported: usize,
    pub(super) inconclusive: usize,
    pub(super) error: usize,
    /// The failures that are advice.
    #[serde(default)]
    pub(super) advice: usize,
    /// The inconclusive results that another failure blocks.
    #[serde(default)]
    pub(super) blocked: usize,
    pub(super) known: usize,
    pub(super) stale: usize,
    pub(super) exit_status: u8,
}

impl Summary {
    /// The counts of the verdicts alone.
    pub(super) fn of_verdicts(verdicts: impl Iterator<Item = Verdict>) -> Self {
        let mut summary = Self::default();
        for verdict in verdicts {
            *match verdict {
                Verdict::Pass => &mut summary.pass,
                Verdict::Fail => &mut summary.fail,
                Verdict::Unsupported => &mut summary.unsupported,
                Verdict::Inconclusive => &mut summary.inconclusive,
                Verdict::Error => &mut summary.error,
            } += 1;
        }
        summary
    }

    /// "7 passed, 2 failed (1 as advice), 3 blocked"
    pub(super) fn in_words(&self) -> String {
        let mut words = format!("{} passed, {} failed", self.pass, self.fail);
        words.extend((self.advice > 0).then(|| format!(" ({} as advice)", self.advice)));
        let others = [
            (self.blocked, "blocked"),
            (self.unsupported, "unsupported"),
            (self.inconclusive.saturating_sub(self.blocked), "inconclusive"),
            (self.error, "in error"),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        words.extend(others.map(|(count, word)| format!(", {count} {word}")));
        words
    }

    pub(super) fn of_baseline(&self) -> Option<String> {
        let Self { known, stale, .. } = self;
        (known + stale > 0).then(|| format!("Baseline: {known} known, {stale} stale"))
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
