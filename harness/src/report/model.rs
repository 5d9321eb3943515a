//! A finished run as data. Serialized, this is the JSON report; docs/touchstone/reports.md lists its fields.
//!
//! Stored reports of format 1 must keep opening, so a new field needs a default. Roles, transports
//! and the like are strings, because a later release may write values that this one does not know.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::baseline::BaselineStatus;
use super::left_out::{LeftOut, Shards};
use super::placement::Placement;
use super::summary::{Summary, nothing_judged};
use crate::scenario::CoreList;
use crate::types::basis::Level;
use crate::types::text::{joined, with_version};
use crate::types::{InputError, Severity, Verdict};

pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Report {
    pub(super) format: u32,
    pub(super) subject: SubjectRecord,
    pub(super) suite: SuiteRecord,
    pub(super) run: RunRecord,
    pub(super) summary: Summary,
    #[serde(default)]
    pub(super) causes: Vec<CauseRecord>,
    #[serde(default)]
    pub(super) musts: Vec<MustsRecord>,
    pub(super) results: Vec<ResultRecord>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct SubjectRecord {
    pub(super) name: String,
    pub(super) version: Option<String>,
    /// The name and version that it gave in its handshake.
    pub(super) calls_itself: Option<String>,
    /// Which of its library's documented usages the adapter follows.
    pub(super) usage: Option<String>,
    pub(super) features: Vec<String>,
    pub(super) timings: IndexMap<String, f64>,
    pub(super) role: String,
    pub(super) transports: Vec<String>,
    pub(super) revisions: Vec<String>,
    pub(super) config: Map<String, Value>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct SuiteRecord {
    pub(crate) version: String,
    /// The digest of the shipped scenario files.
    pub(crate) sha256: String,
    /// The digest of each selected scenario that is the user's own, by its id.
    pub(crate) own: BTreeMap<String, String>,
    /// `None` for a server or a bridge.
    pub(crate) core: Option<CoreList>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct RunRecord {
    /// The version that wrote the report.
    pub(super) touchstone: String,
    pub(super) profile: String,
    /// Whether advice counts as any other failure does.
    #[serde(default)]
    pub(super) strict: bool,
    /// This and `complete` restate `left_out`, for other programs.
    pub(super) left_out_as_slow: Vec<String>,
    pub(super) seconds: f64,
    pub(super) complete: bool,
    pub(super) shards: Option<Shards>,
    pub(super) left_out: Vec<LeftOut>,
}

/// One thing to change in the subject.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct CauseRecord {
    pub(super) id: String,
    /// That of its gravest result.
    pub(super) severity: Severity,
    pub(super) title: String,
    pub(super) harm: String,
    pub(super) fix: String,
    /// The known subjects, with their versions, that pass the gravest scenarios which failed here.
    pub(super) right: Vec<String>,
    /// The ids of the scenarios that failed for it or were blocked by it.
    pub(super) results: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct ResultRecord {
    pub(super) id: String,
    pub(super) verdict: Verdict,
    #[serde(default)]
    pub(super) severity: Severity,
    /// If a stored report has none, the scenario is its own.
    #[serde(default)]
    pub(super) cause: String,
    pub(super) blocked_by: Option<String>,
    pub(super) transport: String,
    pub(super) revision: String,
    pub(super) title: String,
    pub(super) seconds: f64,
    pub(super) attempts: u32,
    pub(super) baseline: Option<BaselineStatus>,
    pub(super) rerun: String,
    /// Those of the scenario's bases that the profile covers.
    pub(super) bases: Vec<Value>,
    /// Those of its revision that it put to the test.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) requirements: Vec<TestedRequirement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) finding: Option<FindingRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) history: Option<Vec<EventRecord>>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct FindingRecord {
    pub(super) basis: Option<Value>,
    pub(super) line: Option<u64>,
    pub(super) round: Option<u8>,
    pub(super) expected: String,
    pub(super) happened: String,
    /// What the entry of each server asked of the host.
    #[serde(default)]
    pub(super) settings: IndexMap<String, Map<String, Value>>,
    /// The commands that play the scenario's servers by hand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) serve: Vec<String>,
    pub(super) evidence: Vec<EventRecord>,
    pub(super) stderr: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct EventRecord {
    /// What was cut from a long history just before this event.
    #[serde(default, skip_serializing_if = "Gap::is_empty")]
    pub(super) omitted: Gap,
    /// Whether it is part of the finding's proof.
    pub(super) proves: bool,
    pub(super) at: f64,
    pub(super) actor: String,
    pub(super) text: String,
    pub(super) diagram: Placement,
    /// The event's own fields. Only a saved history has them.
    #[serde(flatten)]
    pub(super) details: Map<String, Value>,
}

/// A run of events that were cut from a history.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(super) struct Gap {
    pub(super) events: usize,
    /// How many of them are not routine.
    pub(super) main: usize,
}

impl Gap {
    pub(super) fn is_empty(&self) -> bool {
        self.events == 0
    }
}

impl Report {
    pub(crate) fn exit_status(&self) -> u8 {
        self.summary.exit_status
    }

    /// An error if every result is unsupported. A shard has none, since the other shards may have
    /// judged something.
    pub(crate) fn nothing_judged(&self) -> Option<InputError> {
        let all_unsupported = self.run.shards.is_none()
            && !self.results.is_empty()
            && self.results.iter().all(|result| result.verdict == Verdict::Unsupported);
        let reasons = self.results.iter().flat_map(|it| &it.finding).map(|it| it.happened.clone());
        all_unsupported.then(|| nothing_judged(&self.subject.name, reasons))
    }

    /// A warning, if this holds only some shards of a split run.
    pub(crate) fn missing_shards(&self) -> Option<String> {
        let shards = self.run.shards.as_ref()?;
        let missing = joined((1..=shards.of).filter(|index| !shards.present.contains(index)), ", ");
        (!missing.is_empty()).then(|| format!("MISSING SHARDS: {missing} of {}", shards.of))
    }

    /// The subject's name and version.
    pub(super) fn title(&self) -> String {
        with_version(&self.subject.name, self.subject.version.as_deref())
    }

    /// Whether the scenario is the user's own file, and not a shipped one.
    pub(super) fn is_own(&self, id: &str) -> bool {
        self.suite.own.contains_key(id)
    }
}

impl ResultRecord {
    /// What tells it from the other results of a run.
    pub(super) fn key(&self) -> (&str, &str, &str) {
        (&self.id, &self.transport, &self.revision)
    }

    pub(super) fn counts(&self, is_strict: bool) -> bool {
        self.verdict.counts(self.severity, self.blocked_by.is_some(), is_strict)
    }

    /// Its address on the page, without the `#` and not yet encoded.
    pub(super) fn link(&self) -> String {
        format!("{},{},{}", self.id, self.transport, self.revision)
    }

    pub(super) fn name(&self) -> String {
        format!("{} [{}, {}]", self.id, self.transport, self.revision)
    }
}

/// The `crash` of `crash/mid-frame`.
pub(super) fn area_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}

/// The MUSTs of one revision. The ids are those that scenarios cite.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct MustsRecord {
    pub(super) revision: String,
    pub(super) tested: BTreeSet<String>,
    pub(super) broken: BTreeSet<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct TestedRequirement {
    pub(super) id: String,
    pub(super) level: Level,
    pub(super) broken: bool,
}
