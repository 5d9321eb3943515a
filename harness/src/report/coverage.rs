//! What a run covered and what it left out, so that a partial run cannot pass for a full one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::model::Report;
use crate::types::Verdict;
use crate::types::text::{counted, joined};

/// What one cause took out of a run. A run lists them in the order in which they were applied.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct LeftOut {
    pub(crate) by: Reason,
    /// The value of the flag, if it has one.
    pub(crate) value: Option<String>,
    pub(crate) scenarios: BTreeMap<String, Omission>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    Patterns,
    Transport,
    Revision,
    Profile,
    FirstExpansion,
    Quick,
    Shard,
    /// One that a later release has.
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) struct Omission {
    pub(crate) expansions: u16,
    /// How many of those the subject would have run, and not been `unsupported` in.
    pub(crate) supported: u16,
}

impl LeftOut {
    pub(super) fn cause(&self) -> String {
        let value = self.value.as_deref().unwrap_or_default();
        match self.by {
            Reason::Patterns => "the selection".to_owned(),
            Reason::Transport => format!("--transport {value}"),
            Reason::Revision => format!("--revision {value}"),
            Reason::Profile => format!("the profile {value}"),
            Reason::FirstExpansion => "--first-expansion".to_owned(),
            Reason::Quick => "--quick".to_owned(),
            Reason::Shard => "--shard".to_owned(),
            Reason::Other => "another option".to_owned(),
        }
    }
}

/// A run by scenario and not by expansion.
pub(super) struct Coverage<'a> {
    report: &'a Report,
    /// The worst verdict of each scenario that was run.
    pub(super) verdicts: BTreeMap<&'a str, Verdict>,
    pub(super) gaps: Vec<Gap<'a>>,
}

pub(super) struct Gap<'a> {
    pub(super) part: &'a LeftOut,
    /// The scenarios that have no verdict because of it. None is in two gaps.
    pub(super) whole: Vec<&'a str>,
    /// How many expansions it took from scenarios that do have one.
    expansions: usize,
}

impl<'a> Coverage<'a> {
    pub(super) fn of(report: &'a Report) -> Self {
        let parts = report.run.left_out.as_deref().unwrap_or_default();
        let mut verdicts: BTreeMap<&str, Verdict> = BTreeMap::new();
        for result in &report.results {
            let worst = verdicts.entry(&result.id).or_insert(result.verdict);
            *worst = std::cmp::max_by_key(*worst, result.verdict, |verdict| gravity(*verdict));
        }
        // A user's file may have the id of the shipped scenario that the patterns left out.
        let is_namesake =
            |part: &LeftOut, id: &str| part.by == Reason::Patterns && report.is_own(id);

        // If the expansions that the subject has were left out, the rest say nothing of it.
        let untried = parts.iter().flat_map(|part| {
            let omissions = part.scenarios.iter();
            omissions.filter(|(id, it)| it.supported > 0 && !is_namesake(part, id)).map(|it| it.0)
        });
        for id in untried.chain(&report.run.left_out_as_slow) {
            if verdicts.get(id.as_str()) == Some(&Verdict::Unsupported) {
                verdicts.remove(id.as_str());
            }
        }

        let mut gaps: Vec<Gap<'_>> =
            parts.iter().map(|part| Gap { part, whole: Vec::new(), expansions: 0 }).collect();
        // A scenario is lost to the last cause that took an expansion which the subject has.
        let mut lost: BTreeMap<(&str, bool), (bool, usize)> = BTreeMap::new();
        for (index, part) in parts.iter().enumerate() {
            for (id, omission) in &part.scenarios {
                if verdicts.contains_key(id.as_str()) && !is_namesake(part, id) {
                    gaps[index].expansions += usize::from(omission.expansions);
                } else {
                    let blamed = lost.entry((id, is_namesake(part, id))).or_default();
                    *blamed = (*blamed).max((omission.supported > 0, index));
                }
            }
        }
        for ((id, _), (_, index)) in lost {
            gaps[index].whole.push(id);
        }
        Self { report, verdicts, gaps }
    }

    /// How many scenarios have no verdict, if the report says.
    pub(super) fn not_run(&self) -> Option<usize> {
        self.report.run.left_out.as_ref()?;
        Some(self.gaps.iter().map(|gap| gap.whole.len()).sum())
    }

    pub(super) fn is_full(&self) -> bool {
        self.not_run().is_some() && self.gaps.is_empty()
    }

    /// The scenarios that a full run would have had.
    pub(super) fn in_scope(&self) -> BTreeSet<&'a str> {
        let left_out = self.gaps.iter().flat_map(|gap| gap.whole.iter().copied());
        self.verdicts.keys().copied().chain(left_out).collect()
    }

    pub(super) fn headline(&self) -> String {
        let run = self.verdicts.len();
        let own = match self.verdicts.keys().filter(|id| self.report.is_own(id)).count() {
            0 => String::new(),
            own => format!(", {own} of them not shipped with the suite"),
        };
        match self.not_run() {
            None => format!(
                "Unknown completeness: {}, in a report that does not record all that was left out",
                counted(run, "scenario")
            ),
            Some(_) if self.is_full() => format!("Full run: {}{own}", counted(run, "scenario")),
            Some(not_run) => {
                format!("Partial run: {run} of {}{own}", counted(run + not_run, "scenario"))
            }
        }
    }

    /// A sentence for each cause.
    pub(super) fn omissions(&self) -> Vec<String> {
        let slow = self.report.run.left_out_as_slow.len();
        if self.not_run().is_none() && slow > 0 {
            return vec![format!("--quick left out {}", counted(slow, "scenario"))];
        }
        self.gaps.iter().map(Gap::sentence).collect()
    }
}

impl Gap<'_> {
    pub(super) fn sentence(&self) -> String {
        let mut losses = Vec::new();
        if !self.whole.is_empty() {
            let why = match self.part.by {
                Reason::Quick => " that would wait over 15 s on this subject",
                _ => "",
            };
            losses.push(format!("{}{why}", counted(self.whole.len(), "scenario")));
        }
        if self.expansions > 0 {
            losses.push(format!("{} of those that ran", counted(self.expansions, "expansion")));
        }
        if self.part.by == Reason::Profile {
            losses.push("every expectation on another basis".to_owned());
        } else if losses.is_empty() {
            losses.push("only expansions of scenarios that did not run".to_owned());
        }
        format!("{} left out {}", self.part.cause(), joined(losses, ", and "))
    }
}

/// The higher, the worse. `unsupported` is lowest, so that any other verdict hides it.
pub(super) fn gravity(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Unsupported => 0,
        Verdict::Pass => 1,
        Verdict::Inconclusive => 2,
        Verdict::Error => 3,
        Verdict::Fail => 4,
    }
}
