//! What a baseline says of a result.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;

use super::{Baseline, Known};
use crate::run::{CaseResult, Runner};
use crate::scenario::{Case, Suite};
use crate::types::{InputError, Severity, Verdict};

/// What the baseline says of a result that it lists. `place` is the entry's file and line.
#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub(crate) enum BaselineStatus {
    /// It has the listed verdict.
    Known {
        reason: String,
        #[serde(default)]
        place: String,
    },
    /// The entry is no longer true.
    Stale { reason: String, place: String },
    /// The entry is not needed, for a reason that is no change in the subject.
    Obsolete { reason: String, place: String, why: String },
}

/// What this catalogue judges differently from the one before.
#[derive(Default, Deserialize)]
pub(crate) struct Corrections {
    pub(crate) catalogue: u32,
    subjects: Vec<String>,
    scenarios: Vec<String>,
}

pub(crate) static CORRECTIONS: LazyLock<Corrections> = LazyLock::new(|| {
    serde_saphyr::from_str(include_str!("../../../catalogue/corrected.yaml")).unwrap_or_default()
});

impl Baseline {
    /// `None` if no entry applies.
    pub(crate) fn status_of(
        &self,
        result: &CaseResult,
        runner: &Runner,
        is_strict: bool,
    ) -> Option<BaselineStatus> {
        let (case, verdict) = (&result.case, result.verdict());
        if !runner.subject.speaks(case) {
            return None;
        }
        let own = || self.known.iter().filter(|entry| entry.value.names(case));
        let obsolete = |entry, why: &str| {
            let (reason, place) = self.describe(entry);
            BaselineStatus::Obsolete { reason, place, why: why.to_owned() }
        };
        let known = |entry| {
            let (reason, place) = self.describe(entry);
            BaselineStatus::Known { reason, place }
        };
        if result.blocked_by().is_some() {
            return Some(obsolete(own().next()?, "since another failure now blocks them"));
        }
        let is_undone = matches!(verdict, Verdict::Fail | Verdict::Inconclusive);
        if is_undone && !result.counts(is_strict) {
            return Some(obsolete(own().next()?, "since they are advice, unless you use --strict"));
        }
        if let Some(entry) = self.known.iter().find(|entry| entry.value.excuses(result)) {
            return Some(known(entry));
        }
        let is_corrected = self.predates_corrections(case, runner);
        if is_undone {
            // An old entry may have the other of the two verdicts, but hides no critical failure.
            let has_moved = match verdict {
                Verdict::Fail => is_corrected && result.severity() != Severity::Critical,
                _ => self.is_old() && case.scenario.is_shipped(),
            };
            return own().find(|it| has_moved && it.value.verdict() != verdict).map(known);
        }
        if verdict == Verdict::Error || !self.is_judged_in_full(case, runner) {
            return None;
        }
        let entry = own().find(|entry| !entry.value.intermittent)?;
        Some(match is_corrected {
            true => obsolete(entry, "since their scenarios have been corrected"),
            false => self.stale(entry),
        })
    }

    /// For each entry that names only a cause, of which nothing fails any more: the index of a result
    /// to mark with it. That is known only if all the cause's scenarios are among `results`.
    pub(crate) fn stale_causes(
        &self,
        results: &[&CaseResult],
        runner: &Runner,
    ) -> Result<Vec<(usize, BaselineStatus)>, InputError> {
        let mut stale = Vec::new();
        for entry in self.known.iter().filter(|it| it.value.id.is_none() && !it.value.intermittent)
        {
            let cause = entry.value.cause.as_deref().unwrap_or_default();
            let of_cause = || results.iter().enumerate().filter(|(_, it)| it.cause() == cause);
            let is_fine =
                |it: &CaseResult| matches!(it.verdict(), Verdict::Pass | Verdict::Unsupported);
            let passed = of_cause().find(|(_, it)| it.verdict() == Verdict::Pass);
            let Some((index, _)) = passed.filter(|_| of_cause().all(|(_, it)| is_fine(it))) else {
                continue;
            };
            let cases = Suite::shipped_where(|_, text| text.contains(cause))?.cases();
            let was_run = |case: &Case| results.iter().any(|it| it.case.name() == case.name());
            let mut relevant =
                cases.iter().filter(|it| runner.supports(it) && entry.value.admits(it));
            if relevant.all(|case| was_run(case) && self.is_judged_in_full(case, runner)) {
                stale.push((index, self.stale(entry)));
            }
        }
        Ok(stale)
    }

    /// A pass under a narrower profile may just have left the failing expectation out.
    fn is_judged_in_full(&self, case: &Case, runner: &Runner) -> bool {
        case.bases().iter().all(|basis| runner.profile.covers(basis) || !self.profile.covers(basis))
    }

    fn is_old(&self) -> bool {
        self.catalogue.unwrap_or(1) < CORRECTIONS.catalogue
    }

    /// Whether the case may have had another verdict when the baseline was written.
    fn predates_corrections(&self, case: &Case, runner: &Runner) -> bool {
        let Corrections { subjects, scenarios, .. } = &*CORRECTIONS;
        let is_changed =
            scenarios.iter().any(|id| id == case.id()) || subjects.contains(&runner.subject.name);
        self.is_old() && case.scenario.is_shipped() && is_changed
    }

    fn stale(&self, entry: &Spanned<Known>) -> BaselineStatus {
        let (reason, place) = self.describe(entry);
        BaselineStatus::Stale { reason, place }
    }

    /// Its reason and its place.
    fn describe(&self, entry: &Spanned<Known>) -> (String, String) {
        (entry.value.reason.trim().to_owned(), format!("{}:{}", self.file, entry.defined.line()))
    }
}
