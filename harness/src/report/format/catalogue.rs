//! The scenarios as a page of Markdown: `touchstone list --markdown`, and so docs/catalogue.md.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::markdown_syntax::{escape, escape_cell, left_aligned, table};
use crate::scenario::{CAUSES, Scenario, Suite};
use crate::types::text::{counted, joined};
use crate::types::{Basis, Role};

const INTRODUCTION: &str = "\
# The catalogue

This page is made by `touchstone list --markdown`. `touchstone show ID` gives a scenario's reasons and its
steps. A scenario runs once for each transport and protocol revision that it applies to.";

pub(crate) fn render(suite: &Suite) -> String {
    let scenarios = Vec::from_iter(suite.scenarios());
    let areas = Vec::from_iter(scenarios.chunk_by(|one, next| one.area() == next.area()));
    let runs = |area: &[&Arc<Scenario>]| area.iter().map(|it| it.expansions.len()).sum::<usize>();
    let summary = areas.iter().map(|area| {
        vec![escape_cell(area[0].area()), area.len().to_string(), runs(area).to_string()]
    });
    let mut parts = vec![
        INTRODUCTION.to_owned(),
        format!(
            "It has {} in {}.",
            counted(scenarios.len(), "scenario"),
            counted(runs(&scenarios), "run")
        ),
        table(["Area", "Scenarios", "Runs"].map(left_aligned).into(), summary),
    ];
    for area in areas {
        let head = ["Scenario", "Rule", "Severity", "Cause", "Basis", "Needs", "Runs"]
            .map(left_aligned)
            .into();
        parts.push(format!("## {}", escape(area[0].area())));
        parts.push(table(head, area.iter().map(|scenario| row(scenario))));
    }
    let head = ["Cause", "At worst", "The subject", "Usual fix"].map(left_aligned).into();
    let rows = CAUSES.iter().map(|(id, cause)| {
        [id, &cause.severity.to_string(), &cause.title, &cause.fix].map(|it| escape_cell(it)).into()
    });
    parts.extend(["## Causes".to_owned(), table(head, rows)]);
    parts.join("\n\n")
}

fn row(scenario: &Scenario) -> Vec<String> {
    let name = scenario.id.split_once('/').map_or(scenario.id.as_str(), |(_, name)| name);
    let basis = |basis: &Basis| match basis {
        Basis::Spec { level, .. } => format!("spec ({level})"),
        Basis::Hermes(_) | Basis::Resilience(_) => basis.kind().to_owned(),
    };
    let bases = BTreeSet::from_iter(scenario.bases().iter().map(basis));
    let role = (scenario.role != Role::Host).then(|| scenario.role.with_article());
    let needs = role.into_iter().chain(scenario.needs.iter().map(ToString::to_string));
    vec![
        escape_cell(name) + if scenario.is_core() { " (core)" } else { "" },
        escape_cell(&scenario.title),
        scenario.diagnosis.severity.to_string(),
        escape_cell(&scenario.diagnosis.cause),
        joined(bases, ", "),
        joined(needs, ", "),
        scenario.expansions.len().to_string(),
    ]
}
