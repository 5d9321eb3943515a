//! Sums up by scenario what a run covered and what it left out, so that every format can tell a
//! partial run from a full one.

use std::collections::{BTreeMap, BTreeSet};

use super::left_out::{Filter, LeftOut};
use super::model::Report;
use crate::types::Verdict;
use crate::types::text::{counted, joined};

/// A run by scenario and not by expansion.
pub(super) struct Coverage<'a> {
    report: &'a Report,
    /// The worst verdict of each scenario that was run.
    pub(super) verdicts: BTreeMap<&'a str, Verdict>,
    /// One for each filter that left something out.
    pub(super) exclusions: Vec<Exclusion<'a>>,
}

/// What one filter cost the run.
pub(super) struct Exclusion<'a> {
    pub(super) part: &'a LeftOut,
    /// The scenarios that have no verdict because of it. Each is under one filter only.
    pub(super) whole: Vec<&'a str>,
    /// How many expansions it took from scenarios that do have one.
    expansions: usize,
    /// The user gave no such flag: the core is scored on first expansions.
    is_implied: bool,
}

impl<'a> Coverage<'a> {
    pub(super) fn of(report: &'a Report) -> Self {
        let parts = &report.run.left_out;
        let mut verdicts: BTreeMap<&str, Verdict> = BTreeMap::new();
        for result in &report.results {
            let worst = verdicts.entry(&result.id).or_insert(result.verdict);
            *worst = std::cmp::max_by_key(*worst, result.verdict, |verdict| verdict.rank());
        }
        // A user's file may have the id of the shipped scenario that the patterns left out.
        let is_shadowed =
            |part: &LeftOut, id: &str| part.by == Filter::Patterns && report.is_own(id);

        // If a supported expansion was left out and the rest are unsupported, it counts as not run.
        for part in parts {
            for (id, counts) in &part.scenarios {
                let is_unsupported = verdicts.get(id.as_str()) == Some(&Verdict::Unsupported);
                if is_unsupported && counts.supported > 0 && !is_shadowed(part, id) {
                    verdicts.remove(id.as_str());
                }
            }
        }

        let is_core = report.run.profile.starts_with("core");
        let mut exclusions = Vec::from_iter(parts.iter().map(|part| {
            let is_implied = is_core && part.by == Filter::FirstExpansion;
            Exclusion { part, whole: Vec::new(), expansions: 0, is_implied }
        }));
        // A scenario that was not run is put down to the last filter that took a supported expansion.
        let mut lost: BTreeMap<(&str, bool), (bool, usize)> = BTreeMap::new();
        for (index, part) in parts.iter().enumerate() {
            for (id, counts) in &part.scenarios {
                if verdicts.contains_key(id.as_str()) && !is_shadowed(part, id) {
                    exclusions[index].expansions += usize::from(counts.expansions);
                } else {
                    let blamed = lost.entry((id, is_shadowed(part, id))).or_default();
                    *blamed = (*blamed).max((counts.supported > 0, index));
                }
            }
        }
        for ((id, _), (_, index)) in lost {
            exclusions[index].whole.push(id);
        }
        Self { report, verdicts, exclusions }
    }

    /// How many scenarios have no verdict.
    pub(super) fn not_run(&self) -> usize {
        self.exclusions.iter().map(|it| it.whole.len()).sum()
    }

    pub(super) fn is_full(&self) -> bool {
        self.exclusions.is_empty()
    }

    /// The scenarios that a full run would have had.
    pub(super) fn in_scope(&self) -> BTreeSet<&'a str> {
        let left_out = self.exclusions.iter().flat_map(|it| it.whole.iter().copied());
        self.verdicts.keys().copied().chain(left_out).collect()
    }

    pub(super) fn headline(&self) -> String {
        let run = self.verdicts.len();
        let own = match self.verdicts.keys().filter(|id| self.report.is_own(id)).count() {
            0 => String::new(),
            own => format!(", {own} of them not shipped with the suite"),
        };
        if self.is_full() {
            format!("Full run: {}{own}", counted(run, "scenario"))
        } else {
            format!("Partial run: {run} of {}{own}", counted(run + self.not_run(), "scenario"))
        }
    }

    /// A sentence for each filter.
    pub(super) fn sentences(&self) -> impl Iterator<Item = String> {
        self.exclusions.iter().map(Exclusion::sentence)
    }
}

impl Exclusion<'_> {
    pub(super) fn sentence(&self) -> String {
        let mut losses = Vec::new();
        if !self.whole.is_empty() {
            let why = match self.part.by {
                Filter::Quick => " that would wait over 15 s on this subject",
                _ => "",
            };
            losses.push(format!("{}{why}", counted(self.whole.len(), "scenario")));
        }
        if self.expansions > 0 {
            losses.push(format!("{} of those that ran", counted(self.expansions, "expansion")));
        }
        if self.part.by == Filter::Profile && self.part.value.as_deref() != Some("core") {
            losses.push("every expectation on another basis".to_owned());
        } else if losses.is_empty() {
            losses.push("only expansions of scenarios that did not run".to_owned());
        }
        let filter = match self.is_implied {
            true => "scoring the core on one transport and revision".to_owned(),
            false => self.part.label(),
        };
        format!("{filter} left out {}", joined(losses, ", and "))
    }
}
