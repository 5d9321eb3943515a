//! The report's record of the expansions that filters and sharding took out of a run.
//!
//! The command fills it in as it selects cases, and `coverage` sums it up by scenario.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::scenario::Case;
use crate::subject::Subject;

pub(crate) const MAX_SHARDS: usize = 1000;

/// What one filter took out of a run. A run lists these in the order that they were applied.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct LeftOut {
    pub(crate) by: Filter,
    /// The value of the flag, if it has one.
    pub(crate) value: Option<String>,
    /// By scenario id.
    pub(crate) scenarios: BTreeMap<String, LeftOutCounts>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Filter {
    Patterns,
    Transport,
    Revision,
    Profile,
    FirstExpansion,
    Quick,
    Shard,
    /// One that a later release has added.
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) struct LeftOutCounts {
    pub(crate) expansions: u16,
    /// How many of those would have had a verdict other than `unsupported`.
    pub(crate) supported: u16,
}

/// Which shards of a split run a report holds.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Shards {
    /// Counted from 1.
    pub(crate) present: BTreeSet<usize>,
    pub(crate) of: usize,
    /// The digest of the whole run's expansions, in the order in which they were assigned to shards.
    pub(crate) plan: String,
    /// The digest of the baseline file, which decides what counts as known.
    pub(crate) baseline: Option<String>,
}

impl LeftOut {
    /// The scenarios that the patterns did not choose, if any. Their counts are filled in only for
    /// the JSON report, since that takes parsing them all.
    pub(crate) fn by_patterns<'a>(ids: impl Iterator<Item = &'a str>) -> Option<Self> {
        let scenarios = BTreeMap::from_iter(ids.map(|id| (id.to_owned(), Default::default())));
        (!scenarios.is_empty()).then_some(Self { by: Filter::Patterns, value: None, scenarios })
    }

    pub(crate) fn add(&mut self, case: &Case, subject: &Subject) {
        let counts = self.scenarios.entry(case.id().to_owned()).or_default();
        counts.expansions += 1;
        counts.supported += u16::from(subject.supports(case));
    }

    /// The filter as the user gave it, such as `--transport stdio`.
    pub(super) fn label(&self) -> String {
        let value = self.value.as_deref().unwrap_or_default();
        match self.by {
            Filter::Patterns => "the selection".to_owned(),
            Filter::Transport => format!("--transport {value}"),
            Filter::Revision => format!("--revision {value}"),
            Filter::Profile => format!("the profile {value}"),
            Filter::FirstExpansion => "--first-expansion".to_owned(),
            Filter::Quick => "--quick".to_owned(),
            Filter::Shard => "--shard".to_owned(),
            Filter::Other => "another option".to_owned(),
        }
    }
}

impl Shards {
    pub(super) fn is_valid(&self) -> bool {
        self.of <= MAX_SHARDS
            && !self.present.is_empty()
            && self.present.iter().all(|index| (1..=self.of).contains(index))
    }
}
