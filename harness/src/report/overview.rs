//! The answer that the terminal, the page and the Markdown all lead with: the core score, the broken
//! MUSTs, and the causes by severity.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::baseline::BaselineStatus;
use super::model::{CauseRecord, Report, ResultRecord};
use super::score::CoreScore;
use crate::types::basis::Level;
use crate::types::text::{counted, joined};
use crate::types::{Basis, Severity, Verdict};

pub(super) struct Overview<'a> {
    pub(super) core: Option<CoreScore>,
    /// One for each scenario.
    pub(super) musts: Vec<BrokenMust<'a>>,
    /// The gravest first.
    pub(super) causes: Vec<CauseSummary<'a>>,
    /// The ids of the scenarios that have no verdict and no cause.
    pub(super) undecided: BTreeSet<&'a str>,
    /// The baseline's entries that excuse nothing in this run, as `FILE:LINE`, by the reason.
    pub(super) deletable: BTreeMap<&'a str, Vec<&'a str>>,
}

#[derive(Serialize)]
pub(super) struct BrokenMust<'a> {
    pub(super) id: &'a str,
    pub(super) title: &'a str,
    /// The revision and section of the specification.
    pub(super) source: String,
    pub(super) link: String,
    pub(super) is_known: bool,
}

#[derive(Serialize)]
pub(super) struct CauseSummary<'a> {
    #[serde(flatten)]
    pub(super) cause: &'a CauseRecord,
    /// Such as "2 scenarios failed, 14 blocked".
    pub(super) size: String,
    /// These four are of the result that shows it best.
    scenario: &'a str,
    pub(super) happened: &'a str,
    pub(super) rerun: &'a str,
    pub(super) link: String,
    /// The baseline lists all its failures.
    pub(super) is_known: bool,
    /// It is advice, and the run is not strict.
    pub(super) is_optional: bool,
    #[serde(skip)]
    pub(super) example: &'a ResultRecord,
}

impl<'a> Overview<'a> {
    pub(super) fn of(report: &'a Report) -> Self {
        let results = &report.results;
        let mut musts = Vec::from_iter(results.iter().filter_map(BrokenMust::of));
        musts.sort_by_key(|must| (must.is_known, must.id));
        let mut seen = BTreeSet::new();
        musts.retain(|must| seen.insert(must.id));
        let is_undecided = |it: &&ResultRecord| {
            matches!(it.verdict, Verdict::Inconclusive | Verdict::Error) && !it.has_a_cause()
        };
        Self {
            core: CoreScore::of(report),
            musts,
            causes: report.causes.iter().filter_map(|it| CauseSummary::of(it, report)).collect(),
            undecided: results.iter().filter(is_undecided).map(|it| it.id.as_str()).collect(),
            deletable: deletable(results),
        }
    }

    /// A sentence for each reason why entries can go.
    pub(super) fn baseline_notes(&self) -> impl Iterator<Item = String> {
        self.deletable.iter().map(|(why, places)| {
            let file = places[0].rsplit_once(':').map_or("", |(file, _)| file);
            let lines = places.iter().map(|place| place.rsplit(':').next().unwrap_or_default());
            format!("Can be deleted, {why}: {file}:{}", joined(lines, ", "))
        })
    }
}

impl<'a> BrokenMust<'a> {
    fn of(result: &'a ResultRecord) -> Option<Self> {
        let basis = result.finding.as_ref()?.basis.as_ref()?;
        let Basis::Spec { level: Level::Must, revision, section, .. } =
            Basis::deserialize(basis).ok()?
        else {
            return None;
        };
        (result.verdict == Verdict::Fail).then(|| Self {
            id: &result.id,
            title: &result.title,
            source: format!("{revision}, {section}"),
            link: result.link(),
            is_known: result.baseline.is_some(),
        })
    }
}

impl<'a> CauseSummary<'a> {
    fn of(cause: &'a CauseRecord, report: &'a Report) -> Option<Self> {
        let results = report.results.iter().filter(|it| it.has_a_cause() && it.cause == cause.id);
        let is_core = |id| report.suite.core.iter().any(|core| core.scenarios.contains(id));
        let is_new = |it: &ResultRecord| it.counts(report.run.strict) && it.baseline.is_none();
        let example = results.clone().min_by_key(|it| {
            (
                it.blocked_by.is_some(),
                !is_new(it),
                it.severity,
                !is_core(&it.id),
                it.transport != "stdio",
            )
        })?;
        let failed = results.clone().filter(|it| it.verdict == Verdict::Fail);
        let failed = BTreeSet::from_iter(failed.map(|it| &it.id)).len();
        let size = match cause.results.len() - failed {
            0 => counted(failed, "scenario"),
            blocked if failed == 0 => format!("blocks {}", counted(blocked, "scenario")),
            blocked => format!("{}, and blocks {blocked}", counted(failed, "scenario")),
        };
        Some(Self {
            cause,
            size,
            scenario: &example.id,
            happened: example.finding.as_ref().map_or("", |finding| &finding.happened),
            rerun: &example.rerun,
            link: example.link(),
            is_known: !results.clone().any(is_new)
                && results
                    .clone()
                    .any(|it| matches!(it.baseline, Some(BaselineStatus::Known { .. }))),
            is_optional: cause.severity == Severity::Advice && !report.run.strict,
            example,
        })
    }
}

/// An entry may cover several expansions, and must stay if one of them needs it.
fn deletable(results: &[ResultRecord]) -> BTreeMap<&str, Vec<&str>> {
    let statuses = || results.iter().filter_map(|result| result.baseline.as_ref());
    let needed = statuses().filter_map(|status| match status {
        BaselineStatus::Known { place, .. } => Some(place),
        BaselineStatus::Stale { .. } | BaselineStatus::Obsolete { .. } => None,
    });
    let (mut seen, mut by_reason) = (BTreeSet::from_iter(needed), BTreeMap::<_, Vec<_>>::new());
    for status in statuses() {
        if let BaselineStatus::Obsolete { place, why, .. } = status
            && seen.insert(place)
        {
            by_reason.entry(why.as_str()).or_default().push(place.as_str());
        }
    }
    // The places differ only in the line, so the shorter has the lower one.
    by_reason.values_mut().for_each(|places| places.sort_by_key(|place| (place.len(), *place)));
    by_reason
}
