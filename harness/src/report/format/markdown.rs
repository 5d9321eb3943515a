//! The matrix as GitHub's Markdown. It has no times and no absolute paths, so it can be committed.
//! That of a single run follows the run's own summary.

use std::collections::BTreeSet;

use touchstone_support::text::clip;

use super::markdown_syntax::{Heading, escape, escape_cell, fence_for, left_aligned, table};
use super::run_markdown;
use crate::report::matrix::{Area, Column, Matrix, Score};
use crate::report::model::Report;
use crate::types::Verdict;
use crate::types::text::{joined, sanitize, sanitize_lines};

/// Beside more subjects than this, there is no room for a scenario's title.
const MAX_COLUMNS_WITH_TITLES: usize = 3;
const MAX_CONFIG_CHARS: usize = 20_000;

pub(crate) fn render(runs: &[Report]) -> String {
    let matrix = render_matrix(&Matrix::of(runs));
    let [run] = runs else { return matrix };
    let summary = run_markdown::render(run);
    format!("{summary}\n<details><summary>Every scenario</summary>\n\n{matrix}\n</details>\n")
}

/// The top of the matrix, for a page that has no room for the rest.
pub(crate) fn render_headline(runs: &[Report]) -> String {
    let mut blocks = headline(&Matrix::of(runs));
    let setups = runs.iter().map(|run| (run.suite_name(), &run.run.profile));
    blocks.extend(
        BTreeSet::from_iter(setups).into_iter().map(|(suite, profile)| {
            format!("Suite {}. Profile {}.", escape(&suite), escape(profile))
        }),
    );
    blocks.join("\n\n") + "\n"
}

fn render_matrix(matrix: &Matrix) -> String {
    let mut blocks = headline(matrix);
    blocks.extend(["## Verdicts".to_owned(), counts(matrix)]);
    blocks.push(
        "These are counts of scenarios. A scenario's verdict is the worst over the transports \
         and revisions on which it ran, and `unsupported` only if it is on all of them."
            .to_owned(),
    );
    if !matrix.areas.is_empty() {
        blocks.extend(by_area(matrix));
        blocks.push("## By scenario".to_owned());
        blocks.push(legend());
        blocks.extend(matrix.areas.iter().flat_map(|area| grid(matrix, area)));
    }
    blocks.push("## What was run".to_owned());
    blocks.extend(matrix.columns.iter().flat_map(what_was_run));
    blocks.join("\n\n") + "\n"
}

fn headline(matrix: &Matrix) -> Vec<String> {
    let mut blocks = vec!["# Conformance matrix".to_owned()];
    blocks.extend(matrix.warnings.iter().map(|it| format!("> [!WARNING]\n> {}.", escape(it))));
    let head = ["Subject", "Version", "Role", "Core", "Gravest causes"].map(left_aligned);
    let row = |Column { label, version, role, core, causes, .. }: &Column| {
        let causes = joined(causes.iter().map(|cause| escape_cell(cause)), "<br>");
        [label, version, role, core].map(|it| escape_cell(it)).into_iter().chain([causes]).collect()
    };
    blocks.push(table(head.into(), matrix.columns.iter().map(row)));
    blocks
}

fn counts(matrix: &Matrix) -> String {
    let has_errors = matrix.columns.iter().any(|column| column.counts.error > 0);
    let verdicts = ["Passed", "Failed", "Unsupported", "Inconclusive", "Error"];
    let verdicts = &verdicts[..if has_errors { 5 } else { 4 }];
    let mut head = vec![left_aligned("Subject")];
    head.extend(verdicts.iter().chain(&["Not run"]).map(|name| (name.to_string(), "--:")));
    head.push(left_aligned("Left out"));
    let row = |column: &Column| {
        let mut row = vec![escape_cell(&column.label)];
        let counts = column.counts.by_verdict().map(|(_, count)| count.to_string());
        row.extend(counts.into_iter().take(verdicts.len()));
        row.push(column.not_run.to_string());
        row.push(escape_cell(&column.left_out));
        row
    };
    table(head, matrix.columns.iter().map(row))
}

fn by_area(matrix: &Matrix) -> [String; 3] {
    let head = [left_aligned("Area")].into_iter().chain(matrix.columns.iter().map(heading));
    let row = |area: &Area| {
        let scores = area.scores.iter().map(|it| it.as_ref().map(score).unwrap_or_default());
        [escape_cell(&area.name)].into_iter().chain(scores).collect()
    };
    [
        "## By area".to_owned(),
        format!(
            "Scenarios passed, of those that were run and are supported. † some were not run, \
             {} none was run, {} none is supported. An empty cell is an area that is not for \
             that subject.",
            symbol(None),
            symbol(Some(Verdict::Unsupported))
        ),
        table(head.collect(), matrix.areas.iter().map(row)),
    ]
}

fn grid(matrix: &Matrix, area: &Area) -> [String; 2] {
    let shown: Vec<usize> =
        (0..matrix.columns.len()).filter(|index| area.scores[*index].is_some()).collect();
    let has_titles = matrix.columns.len() <= MAX_COLUMNS_WITH_TITLES;
    let mut head = vec![left_aligned("Scenario")];
    head.extend(shown.iter().map(|index| heading(&matrix.columns[*index])));
    head.extend(has_titles.then(|| left_aligned("Rule")));
    let rows = area.rows.iter().map(|row| {
        let name = row.id.split_once('/').map_or(row.id.as_str(), |(_, name)| name);
        let mut cells = vec![escape_cell(name) + if row.own { " (own file)" } else { "" }];
        cells.extend(shown.iter().map(|index| symbol(row.cells[*index]).to_owned()));
        cells.extend(has_titles.then(|| escape_cell(&row.title)));
        cells
    });
    [format!("### {}", escape(&area.name)), table(head, rows)]
}

fn what_was_run(column: &Column) -> [String; 3] {
    let properties = column.properties.iter().filter(|(name, _)| name != "subject");
    let properties =
        properties.map(|(name, value)| format!("- {}: {}", name.replace('_', " "), escape(value)));
    let config = column.config.iter().map(|(name, value)| {
        let value = without_paths(value.trim_end());
        let gap = if value.contains('\n') { "\n  " } else { " " };
        format!("{}:{gap}{}", sanitize(name), value.replace('\n', "\n  "))
    });
    let config = sanitize_lines(&clip(&joined(config, "\n"), MAX_CONFIG_CHARS));
    let fence = fence_for(&config, 3);
    [
        format!("### {}", escape(&column.label)),
        joined(properties, "\n"),
        format!(
            "<details><summary>Config</summary>\n\n{fence}text\n{config}\n{fence}\n\n</details>"
        ),
    ]
}

fn symbol(cell: Option<Verdict>) -> &'static str {
    match cell {
        Some(Verdict::Pass) => "✅",
        Some(Verdict::Fail) => "❌",
        Some(Verdict::Unsupported) => "➖",
        Some(Verdict::Inconclusive) => "❓",
        Some(Verdict::Error) => "💥",
        None => "·",
    }
}

fn legend() -> String {
    use Verdict::*;
    let verdicts = [Pass, Fail, Unsupported, Inconclusive, Error];
    let symbols = verdicts.map(|verdict| format!("{} {verdict}", symbol(Some(verdict))));
    format!(
        "{}, {} not run. A scenario that nobody ran has no row.",
        symbols.join(", "),
        symbol(None)
    )
}

fn score(score: &Score) -> String {
    let dagger = if score.not_run > 0 { "†" } else { "" };
    match score {
        Score { judged: 0, unsupported: 0, .. } => symbol(None).to_owned(),
        Score { judged: 0, .. } => format!("{}{dagger}", symbol(Some(Verdict::Unsupported))),
        Score { passed, judged, .. } => format!("{passed}/{judged}{dagger}"),
    }
}

fn heading(column: &Column) -> Heading {
    (escape_cell(&column.label), ":-:")
}

/// `/home/ann/bin/host` becomes `…/host`. What follows a template's `}}` or a URL's host stays.
fn without_paths(text: &str) -> String {
    let parts = text.split_inclusive(|it: char| it.is_whitespace() || "'\"=:,[(".contains(it));
    let shortened = |part: &str| match part.rsplit_once('/') {
        Some((folder, name)) if folder.starts_with('/') && !part.starts_with("//") => {
            format!("…/{name}")
        }
        _ => part.to_owned(),
    };
    parts.map(shortened).collect()
}
