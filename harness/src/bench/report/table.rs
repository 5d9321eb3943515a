//! The rows of one measure as a table, for the terminal and the page.

use serde::Serialize;

use super::units::{memory, rounded, time};
use super::{Report, Row, Status};
use crate::bench::Measure;
use crate::report::{BOLD, DIM};
use crate::types::text::{joined, sanitize};

/// How many columns of text come before the figures.
const LABEL_COLUMNS: usize = 2;

#[derive(Serialize)]
pub(super) struct Table {
    title: &'static str,
    heads: Vec<&'static str>,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    /// If there is a note, it takes the place of the figures.
    cells: Vec<String>,
    status: Status,
    note: Option<String>,
}

type Column<'a> = (&'static str, &'a dyn Fn(&Row) -> Option<String>);

impl Report {
    pub(super) fn table(&self, measure: Measure) -> Table {
        let rows = Vec::from_iter(self.results.iter().filter(|row| row.measure == measure));
        let columns: [Column<'_>; 9] = [
            ("Case", &|row| Some(row.case())),
            ("Subject", &|row| Some(row.subject.clone())),
            ("Calls/s", &|row| row.calls_per_second.map(rounded)),
            ("p50", &|row| row.p50.map(time)),
            ("p99", &|row| row.p99.map(time)),
            ("p99.9", &|row| row.p999.map(time)),
            ("× direct", &|row| row.over_floor(&self.results).map(rounded)),
            ("Samples", &|row| Some(row.samples.to_string())),
            ("Memory", &|row| row.peak_bytes.map(memory)),
        ];
        let columns = columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some()));
        let line = |row: &&Row| {
            let cells =
                columns.clone().take(if row.note.is_some() { LABEL_COLUMNS } else { usize::MAX });
            Line {
                cells: cells.map(|(_, cell)| cell(row).unwrap_or_default()).collect(),
                status: row.status,
                note: row.note.clone(),
            }
        };
        let lines = rows.iter().map(line).collect();
        Table { title: measure.title(), heads: columns.map(|(head, _)| *head).collect(), lines }
    }

    pub(crate) fn to_text(&self, measure: Measure) -> String {
        let Table { title, heads, lines } = self.table(measure);
        let heads = Vec::from_iter(heads.into_iter().map(str::to_owned));
        let width = |column: usize| {
            let cells =
                lines.iter().filter_map(|line| line.cells.get(column)).chain([&heads[column]]);
            cells.map(|cell| sanitize(cell).chars().count()).max().unwrap_or_default()
        };
        let widths = Vec::from_iter((0..heads.len()).map(width));
        let aligned = |cells: &[String]| {
            let cells = cells.iter().map(|cell| sanitize(cell)).zip(&widths).enumerate();
            let pad = |(column, (cell, &width)): (usize, (String, &usize))| match column
                < LABEL_COLUMNS
            {
                true => format!("{cell:width$}"),
                false => format!("{cell:>width$}"),
            };
            joined(cells.map(pad), "  ")
        };
        let lines = lines.iter().map(|Line { cells, status, note }| match note {
            Some(note) => {
                let status = serde_json::json!(status);
                let status = status.as_str().unwrap_or_default();
                format!("{}  {status}: {}", aligned(cells), sanitize(note))
            }
            None => aligned(cells).trim_end().to_owned(),
        });
        format!("{BOLD}{title}{BOLD:#}\n{DIM}{}{DIM:#}\n{}\n", aligned(&heads), joined(lines, "\n"))
    }
}
