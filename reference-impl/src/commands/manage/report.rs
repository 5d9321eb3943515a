//! The output of a `manage` command, built as lines of text and as JSON fields at once. `--json`
//! chooses which is printed.

use std::io::{self, Write};

use serde_json::{Value, json};
use touchstone_support::text::{portable_json, printable};

use crate::commands::operator::finding::Finding;
use crate::commands::{CommandError, CommandResult};

/// The version of the JSON.
const FORMAT: u32 = 1;

pub(super) struct Report {
    lines: Vec<String>,
    fields: Value,
    is_ok: bool,
}

impl Report {
    pub(super) fn new(fields: Value) -> Self {
        Self { lines: Vec::new(), fields, is_ok: true }
    }

    pub(super) fn set(&mut self, field: &str, value: impl serde::Serialize) {
        self.fields[field] = json!(value);
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.lines.push(printable(line.as_ref()));
    }

    /// Rows in columns, each as wide as its longest cell.
    pub(super) fn table<const N: usize>(&mut self, rows: &[[String; N]]) {
        let rows = Vec::from_iter(rows.iter().map(|row| row.each_ref().map(|it| printable(it))));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0).min(80));
        for row in &rows {
            let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
            self.lines.push(String::from_iter(cells).trim_end().to_owned());
        }
    }

    /// A finding that is a problem makes the command fail.
    pub(super) fn finding(&mut self, finding: &Finding) {
        lines_of(finding).into_iter().for_each(|line| self.line(line));
        self.is_ok &= !finding.is_problem;
    }

    /// Marks the command as failed because of `finding`.
    pub(super) fn fail(&mut self, finding: &Finding) {
        self.finding(finding);
        self.fail_quietly(finding);
    }

    /// As [`Self::fail`], but adds no text, for a finding that the user has seen already.
    pub(super) fn fail_quietly(&mut self, finding: &Finding) {
        self.is_ok = false;
        self.set("error", &finding.message);
        self.set("finding", finding);
    }
}

pub(super) fn lines_of(finding: &Finding) -> Vec<String> {
    let kind = if finding.is_problem { "Problem" } else { "Note" };
    let mut lines = vec![match (&finding.server, &finding.tool) {
        (Some(server), Some(tool)) => format!("{kind}: '{server}', tool {tool:?}: {finding}"),
        (Some(server), None) => format!("{kind}: '{server}': {finding}"),
        (None, _) => format!("{kind}: {finding}"),
    }];
    lines.extend((!finding.stderr.is_empty()).then(|| "  Its stderr ended:".to_owned()));
    lines.extend(finding.stderr.iter().map(|line| format!("  | {}", line.replace('\t', "    "))));
    lines.push(format!("  Fix: {}", finding.fix));
    lines
}

/// Prints the report, or with `as_json` the error too, and returns whether the command succeeded.
pub(super) fn print(outcome: CommandResult<Report>, as_json: bool) -> CommandResult {
    let document = |is_ok: bool, fields: &Value| {
        let mut document = json!({"format": FORMAT, "ok": is_ok});
        for (name, value) in fields.as_object().into_iter().flatten() {
            document[name] = value.clone();
        }
        portable_json(&format!("{document:#}\n"))
    };
    let text = match &outcome {
        Ok(report) if as_json => document(report.is_ok, &report.fields),
        Ok(report) => report.lines.iter().map(|line| format!("{line}\n")).collect(),
        Err(error) if as_json => document(false, &json!({"error": error.to_string()})),
        Err(_) => String::new(),
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if outcome?.is_ok => Ok(()),
        _ => Err(CommandError::AlreadyReported.into()),
    }
}
