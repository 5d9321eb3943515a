//! A finished run as data. This is the JSON report, and every other report is drawn from it.
//!
//! Format 1 promises little more than a subject's name and each result's id and verdict, so the
//! rest has defaults. Roles, transports and the like are plain words, which a later release may
//! add to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use touchstone_support::text::clip;

use super::baseline::Expectation;
use super::coverage::LeftOut;
use super::merge::Shards;
use super::placement::Place;
use super::truncate::Gap;
use crate::types::text::{counted, sanitize};
use crate::types::{InputError, Verdict};

pub(super) const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(crate) struct Report {
    pub(super) format: u32,
    pub(super) subject: SubjectRecord,
    pub(super) suite: Option<SuiteRecord>,
    #[serde(default)]
    pub(super) run: RunRecord,
    #[serde(default)]
    pub(super) summary: Summary,
    pub(super) results: Vec<ResultRecord>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct SubjectRecord {
    pub(super) name: String,
    pub(super) version: Option<String>,
    pub(super) calls_itself: Option<String>,
    #[serde(default)]
    pub(super) features: Vec<String>,
    #[serde(default)]
    pub(super) timings: IndexMap<String, f64>,
    pub(super) role: Option<String>,
    #[serde(default)]
    pub(super) transports: Vec<String>,
    #[serde(default)]
    pub(super) revisions: Vec<String>,
    #[serde(default)]
    pub(super) config: Map<String, Value>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct SuiteRecord {
    pub(crate) version: String,
    /// Of the shipped scenario files.
    pub(crate) sha256: String,
    /// The digest of each chosen scenario that is the user's own, by its id.
    #[serde(default)]
    pub(crate) own: BTreeMap<String, String>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct RunRecord {
    pub(super) touchstone: Option<String>,
    pub(super) profile: Option<String>,
    pub(super) left_out_as_slow: Vec<String>,
    pub(super) seconds: f64,
    /// For other programs. We go by `left_out`.
    pub(super) complete: Option<bool>,
    pub(super) shards: Option<Shards>,
    /// `None` in a report from before this was recorded.
    pub(super) left_out: Option<Vec<LeftOut>>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct ResultRecord {
    pub(super) id: String,
    pub(super) verdict: Verdict,
    #[serde(default)]
    pub(super) transport: String,
    #[serde(default)]
    pub(super) revision: String,
    #[serde(default)]
    pub(super) title: String,
    #[serde(default)]
    pub(super) seconds: f64,
    #[serde(default)]
    pub(super) attempts: u32,
    pub(super) baseline: Option<Expectation>,
    #[serde(default)]
    pub(super) rerun: String,
    /// Those of the scenario's bases that the profile covers.
    #[serde(default)]
    pub(super) bases: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) finding: Option<FindingRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) history: Option<Vec<EventRecord>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct FindingRecord {
    pub(super) basis: Option<Value>,
    pub(super) line: Option<u64>,
    pub(super) round: Option<u8>,
    pub(super) expected: String,
    pub(super) happened: String,
    pub(super) evidence: Vec<EventRecord>,
    pub(super) stderr: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct EventRecord {
    /// What was left out of a long history just before this event.
    #[serde(default, skip_serializing_if = "Gap::is_empty")]
    pub(super) omitted: Gap,
    #[serde(default)]
    pub(super) proves: bool,
    pub(super) at: f64,
    pub(super) actor: String,
    pub(super) text: String,
    pub(super) diagram: Option<Place>,
    /// The event's own fields, in a history.
    #[serde(flatten)]
    pub(super) details: Map<String, Value>,
}

impl EventRecord {
    pub(super) fn place(&self) -> Place {
        self.diagram.clone().unwrap_or_else(|| Place::from_words(&self.actor, &self.text))
    }
}

/// Each result counts under its verdict. `known` and `stale` count some of them again.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Summary {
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
    pub(crate) fn of<'a>(
        results: impl IntoIterator<Item = (Verdict, Option<&'a Expectation>)>,
    ) -> Self {
        let (mut summary, mut is_red, mut is_open) = (Self::default(), false, false);
        for (verdict, baseline) in results {
            *match verdict {
                Verdict::Pass => &mut summary.pass,
                Verdict::Fail => &mut summary.fail,
                Verdict::Unsupported => &mut summary.unsupported,
                Verdict::Inconclusive => &mut summary.inconclusive,
                Verdict::Error => &mut summary.error,
            } += 1;
            match (baseline, verdict) {
                (Some(Expectation::Known { .. }), _) => summary.known += 1,
                (Some(Expectation::Stale { .. }), _) => summary.stale += 1,
                (None, Verdict::Fail) => is_red = true,
                (None, Verdict::Inconclusive | Verdict::Error) => is_open = true,
                (None, Verdict::Pass | Verdict::Unsupported) => {}
            }
        }
        summary.exit_status = match (is_red || summary.stale > 0, is_open) {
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

impl Report {
    /// Works out the fields that only restate others.
    pub(super) fn summed_up(mut self) -> Self {
        self.summary =
            Summary::of(self.results.iter().map(|it| (it.verdict, it.baseline.as_ref())));
        if self.nothing_judged().is_some() {
            self.summary.exit_status = 2;
        }
        self.run.complete = self.run.left_out.as_ref().map(Vec::is_empty);
        self
    }

    pub(crate) fn exit_status(&self) -> u8 {
        self.summary.exit_status
    }

    /// The error for a run in which every result is unsupported. A shard cannot tell, since the
    /// others may have judged something.
    pub(crate) fn nothing_judged(&self) -> Option<InputError> {
        let is_idle = self.run.shards.is_none()
            && !self.results.is_empty()
            && self.results.iter().all(|result| result.verdict == Verdict::Unsupported);
        let findings = self.results.iter().filter_map(|result| result.finding.as_ref());
        is_idle.then(|| nothing_judged(&self.subject.name, findings.map(|it| it.happened.clone())))
    }

    /// The subject's name and version.
    pub(super) fn title(&self) -> String {
        let SubjectRecord { name, version, .. } = &self.subject;
        version.as_ref().map_or_else(|| name.clone(), |version| format!("{name} {version}"))
    }

    pub(super) fn is_own(&self, id: &str) -> bool {
        self.suite.as_ref().is_some_and(|suite| suite.own.contains_key(id))
    }
}

impl ResultRecord {
    /// What tells it from the other results of a run.
    pub(super) fn key(&self) -> (&str, &str, &str) {
        (&self.id, &self.transport, &self.revision)
    }

    pub(super) fn name(&self) -> String {
        format!("{} [{}, {}]", self.id, self.transport, self.revision)
    }
}

/// `reasons` say why each result is unsupported.
pub(crate) fn nothing_judged(subject: &str, reasons: impl Iterator<Item = String>) -> InputError {
    let mut counts = IndexMap::<String, usize>::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    // The shortest reason is the fewest claims away from a verdict.
    counts.sort_by_cached_key(|reason, count| (reason.len(), Reverse(*count)));
    let lines = counts.iter().take(3).map(|(reason, count)| {
        format!("{}: {}\n", counted(*count, "result"), sanitize(&clip(reason, 300)))
    });
    let advice = "choose other scenarios, or claim in the subject file what the subject can do";
    InputError::new(format!("nothing was judged: every result of {subject} is unsupported"))
        .with_help(lines.collect::<String>() + advice)
}

pub(super) fn area_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}
