//! Several runs side by side, by scenario. `format::markdown` and `format::html` render it.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde::Serialize;

use super::coverage::Coverage;
use super::model::{Report, area_of};
use super::properties::Properties;
use super::score::CoreScore;
use super::summary::Summary;
use crate::types::text::joined;
use crate::types::{Severity, Verdict};

const MAX_CAUSES: usize = 3;

#[derive(Serialize)]
pub(crate) struct Matrix {
    /// Why the columns may not be comparable.
    pub(crate) warnings: Vec<String>,
    pub(super) columns: Vec<Column>,
    pub(super) areas: Vec<Area>,
}

#[derive(Serialize)]
pub(super) struct Column {
    /// The subject's name, with more if another column has the same.
    pub(super) label: String,
    pub(super) version: String,
    pub(super) role: String,
    /// The core score, with what was not passed. Empty if the run has no core scenario.
    pub(super) core: String,
    /// The gravest, each after its severity. Advice is left out.
    pub(super) causes: Vec<String>,
    /// It counts scenarios, not expansions.
    pub(super) counts: Summary,
    pub(super) not_run: usize,
    /// The filters that left something out, in a few words.
    pub(super) left_out: String,
    pub(super) properties: Properties,
    pub(super) config: Properties,
}

#[derive(Serialize)]
pub(super) struct Area {
    pub(super) name: String,
    /// For each column. `None` if the area is not for that subject.
    pub(super) scores: Vec<Option<Score>>,
    pub(super) rows: Vec<Row>,
}

#[derive(Serialize)]
pub(super) struct Score {
    /// `None` if no scenario was run.
    worst: Option<Verdict>,
    pub(super) passed: usize,
    /// The scenarios with any verdict but `unsupported`.
    pub(super) judged: usize,
    pub(super) unsupported: usize,
    pub(super) not_run: usize,
}

#[derive(Serialize)]
pub(super) struct Row {
    pub(super) id: String,
    pub(super) title: String,
    /// Whether it is a user's file in any of the runs.
    pub(super) own: bool,
    /// For each column. `None` if it was not run.
    pub(super) cells: Vec<Option<Verdict>>,
}

impl Matrix {
    pub(crate) fn of(runs: &[Report]) -> Self {
        let coverages: Vec<_> = runs.iter().map(Coverage::of).collect();
        let labels = labels(runs);
        let mut titles: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
        for result in runs.iter().flat_map(|run| &run.results) {
            titles.entry(area_of(&result.id)).or_default().insert(&result.id, &result.title);
        }
        let row = |(id, title): (&str, &str)| Row {
            id: id.to_owned(),
            title: title.to_owned(),
            own: runs.iter().any(|run| run.is_own(id)),
            cells: coverages.iter().map(|coverage| coverage.verdicts.get(id).copied()).collect(),
        };
        let cells: Vec<_> = coverages.iter().map(cells_by_area).collect();
        let area = |(name, titles): (&str, BTreeMap<&str, &str>)| Area {
            name: name.to_owned(),
            scores: cells.iter().map(|by_area| Some(Score::of(by_area.get(name)?))).collect(),
            rows: titles.into_iter().map(row).collect(),
        };
        Self {
            warnings: warnings(runs, &labels),
            areas: titles.into_iter().map(area).collect(),
            columns: (labels.into_iter().zip(runs).zip(&coverages))
                .map(|((label, run), coverage)| Column::of(label, run, coverage))
                .collect(),
        }
    }
}

impl Column {
    fn of(label: String, run: &Report, coverage: &Coverage<'_>) -> Self {
        let filters = joined(coverage.exclusions.iter().map(|it| it.part.label()), ", ");
        let left_out =
            if coverage.is_full() { "nothing".to_owned() } else { format!("by {filters}") };
        let subject = &run.subject;
        Self {
            label,
            version: subject.version.clone().or(subject.calls_itself.clone()).unwrap_or_default(),
            role: subject.role.clone(),
            core: CoreScore::of(run).map_or_else(String::new, |core| match core.remainder() {
                rest if rest.is_empty() => core.fraction(),
                rest => format!("{} ({rest})", core.fraction()),
            }),
            causes: (run.causes.iter().filter(|cause| cause.severity != Severity::Advice))
                .take(MAX_CAUSES)
                .map(|cause| format!("{}: {}", cause.severity, cause.title))
                .collect(),
            counts: Summary::of_verdicts(coverage.verdicts.values().copied()),
            not_run: coverage.not_run(),
            left_out: joined(run.missing_shards().into_iter().chain([left_out]), "; "),
            properties: [run.identity(), run.completeness()].concat(),
            config: run.config(),
        }
    }
}

impl Score {
    fn of(cells: &[Option<Verdict>]) -> Self {
        let count = |cell| cells.iter().filter(|each| **each == cell).count();
        let (unsupported, not_run) = (count(Some(Verdict::Unsupported)), count(None));
        let judged = cells.len() - unsupported - not_run;
        let worst = cells.iter().flatten().copied().max_by_key(|verdict| verdict.rank());
        Self { worst, passed: count(Some(Verdict::Pass)), judged, unsupported, not_run }
    }
}

/// By area, a cell for each scenario that a full run would have had.
fn cells_by_area<'a>(coverage: &Coverage<'a>) -> BTreeMap<&'a str, Vec<Option<Verdict>>> {
    let mut by_area: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for id in coverage.in_scope() {
        by_area.entry(area_of(id)).or_default().push(coverage.verdicts.get(id).copied());
    }
    by_area
}

/// A distinct heading for each run: the name, then with the version, then with its position.
fn labels(runs: &[Report]) -> Vec<String> {
    let mut taken = HashSet::new();
    let label = |(number, run): (usize, &Report)| {
        let name = &run.subject.name;
        let shares_name = runs.iter().filter(|other| other.subject.name == *name).count() > 1;
        let label = if shares_name { run.title() } else { name.clone() };
        if taken.insert(label.clone()) { label } else { format!("{label} ({number})") }
    };
    (1..).zip(runs).map(label).collect()
}

fn warnings(runs: &[Report], labels: &[String]) -> Vec<String> {
    let labelled = || labels.iter().zip(runs);
    let mut warnings: Vec<String> = labelled()
        .filter_map(|(label, run)| {
            Some(format!("{}, in the run of {label}", run.missing_shards()?))
        })
        .collect();
    let mut compare = |what: &str, value_of: fn(&Report) -> String| {
        let mut groups: IndexMap<String, Vec<&String>> = IndexMap::new();
        labelled().for_each(|(label, run)| groups.entry(value_of(run)).or_default().push(label));
        if groups.len() > 1 {
            let groups =
                groups.iter().map(|(value, it)| format!("{value} for {}", joined(it, ", ")));
            warnings.push(format!("The {what} differ: {}", joined(groups, "; ")));
        }
    };
    compare("suites", Report::suite_name);
    compare("own scenario files", |run| run.own_scenarios().unwrap_or_else(|| "none".to_owned()));
    compare("profiles", |run| run.run.profile.clone());
    warnings
}
