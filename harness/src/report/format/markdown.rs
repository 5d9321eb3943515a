//! The matrix as GitHub's Markdown. It has no times and no absolute paths, so it can be committed.

use touchstone_support::text::clip;

use crate::report::matrix::{Area, Column, Matrix, Score};
use crate::types::Verdict;
use crate::types::text::{joined, sanitize, sanitize_lines};

/// Beside more subjects than this, there is no room for a scenario's title.
const MAX_COLUMNS_WITH_TITLES: usize = 3;
const LONGEST_TEXT: usize = 1000;
const LONGEST_CONFIG: usize = 20_000;

impl Matrix {
    pub(crate) fn to_markdown(&self) -> String {
        let mut blocks = vec!["# Conformance matrix".to_owned()];
        blocks.extend(self.warnings.iter().map(|it| format!("> [!WARNING]\n> {}.", prose(it))));
        blocks.push(self.headline());
        blocks.push(
            "These are counts of scenarios. A scenario's verdict is the worst over the transports \
             and revisions on which it ran, and `unsupported` only if it is on all of them."
                .to_owned(),
        );
        if !self.areas.is_empty() {
            blocks.extend(self.by_area());
            blocks.push("## By scenario".to_owned());
            blocks.push(legend());
            blocks.extend(self.areas.iter().flat_map(|area| self.grid(area)));
        }
        blocks.push("## What was run".to_owned());
        blocks.extend(self.columns.iter().flat_map(provenance));
        blocks.join("\n\n") + "\n"
    }

    fn headline(&self) -> String {
        let has_errors = self.columns.iter().any(|column| column.counts.error > 0);
        let verdicts = ["Passed", "Failed", "Unsupported", "Inconclusive", "Error"];
        let verdicts = &verdicts[..if has_errors { 5 } else { 4 }];
        let mut head = vec![left("Subject"), left("Version"), left("Role")];
        head.extend(verdicts.iter().chain(&["Not run"]).map(|name| (name.to_string(), "--:")));
        head.push(left("Left out"));
        let row = |column: &Column| {
            let mut row = vec![cell(&column.label), cell(&column.version), cell(&column.role)];
            let counts = column.counts.by_verdict().map(|(_, count)| count.to_string());
            row.extend(counts.into_iter().take(verdicts.len()));
            row.push(column.not_run.map_or_else(|| "?".to_owned(), |count| count.to_string()));
            row.push(cell(&column.left_out));
            row
        };
        table(head, self.columns.iter().map(row))
    }

    fn by_area(&self) -> [String; 3] {
        let head = [left("Area")].into_iter().chain(self.columns.iter().map(heading));
        let row = |area: &Area| {
            let scores = area.scores.iter().map(|it| it.as_ref().map(score).unwrap_or_default());
            [cell(&area.name)].into_iter().chain(scores).collect()
        };
        [
            "## By area".to_owned(),
            format!(
                "Scenarios passed, of those that were run and are supported. † some were not run, \
                 {} none was run, {} none is supported. An empty cell is an area that is not for \
                 that subject.",
                sign(None),
                sign(Some(Verdict::Unsupported))
            ),
            table(head.collect(), self.areas.iter().map(row)),
        ]
    }

    fn grid(&self, area: &Area) -> [String; 2] {
        let shown: Vec<usize> =
            (0..self.columns.len()).filter(|index| area.scores[*index].is_some()).collect();
        let has_titles = self.columns.len() <= MAX_COLUMNS_WITH_TITLES;
        let mut head = vec![left("Scenario")];
        head.extend(shown.iter().map(|index| heading(&self.columns[*index])));
        head.extend(has_titles.then(|| left("Rule")));
        let rows = area.rows.iter().map(|row| {
            let name = row.id.split_once('/').map_or(row.id.as_str(), |(_, name)| name);
            let mut cells = vec![cell(name) + if row.own { " (own file)" } else { "" }];
            cells.extend(shown.iter().map(|index| sign(row.cells[*index]).to_owned()));
            cells.extend(has_titles.then(|| cell(&row.title)));
            cells
        });
        [format!("### {}", prose(&area.name)), table(head, rows)]
    }
}

fn provenance(column: &Column) -> [String; 3] {
    let facts = column.facts.iter().filter(|(name, _)| name != "subject");
    let facts =
        facts.map(|(name, value)| format!("- {}: {}", name.replace('_', " "), prose(value)));
    let config = column.config.iter().map(|(name, value)| {
        let value = without_paths(value.trim_end());
        let gap = if value.contains('\n') { "\n  " } else { " " };
        format!("{}:{gap}{}", sanitize(name), value.replace('\n', "\n  "))
    });
    let config = sanitize_lines(&clip(&joined(config, "\n"), LONGEST_CONFIG));
    let fence = fence_for(&config, 3);
    [
        format!("### {}", prose(&column.label)),
        joined(facts, "\n"),
        format!(
            "<details><summary>Config</summary>\n\n{fence}text\n{config}\n{fence}\n\n</details>"
        ),
    ]
}

fn sign(cell: Option<Verdict>) -> &'static str {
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
    let signs = verdicts.map(|verdict| format!("{} {verdict}", sign(Some(verdict))));
    format!("{}, {} not run. A scenario that nobody ran has no row.", signs.join(", "), sign(None))
}

fn score(score: &Score) -> String {
    let dagger = if score.not_run > 0 { "†" } else { "" };
    match score {
        Score { judged: 0, unsupported: 0, .. } => sign(None).to_owned(),
        Score { judged: 0, .. } => format!("{}{dagger}", sign(Some(Verdict::Unsupported))),
        Score { passed, judged, .. } => format!("{passed}/{judged}{dagger}"),
    }
}

/// A column's heading and its alignment.
type Heading = (String, &'static str);

pub(super) fn left(name: &str) -> Heading {
    (name.to_owned(), "---")
}

fn heading(column: &Column) -> Heading {
    (cell(&column.label), ":-:")
}

pub(super) fn table(head: Vec<Heading>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let (names, rules): (Vec<_>, Vec<_>) = head.into_iter().unzip();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let top = [line(names), format!("|{}|", rules.join("|"))];
    joined(top.into_iter().chain(rows.map(line)), "\n")
}

/// Other people's text, for anywhere but the start of a line. A backslash does not keep GitHub
/// from making a mention or a link, and a code span does, so every doubtful word goes in one.
pub(super) fn prose(text: &str) -> String {
    let text = sanitize(&clip(text, LONGEST_TEXT));
    let words = text.split_whitespace().map(|word| match is_plain(word) {
        true => word.to_owned(),
        false if word.contains('`') => format!("{0} {word} {0}", fence_for(word, 1)),
        false => format!("`{word}`"),
    });
    joined(words, " ")
}

/// The same inside a table. Parsers disagree on a pipe after a backslash, so that is spelled out.
pub(super) fn cell(text: &str) -> String {
    prose(text).replace(r"\|", r"\\u{7c}").replace('|', r"\|")
}

fn is_plain(word: &str) -> bool {
    let word = word.strip_suffix(':').unwrap_or(word);
    let is_inside_a_word = |(at, _): (usize, &str)| {
        word[..at].ends_with(char::is_alphanumeric)
            && word[at + 1..].starts_with(char::is_alphanumeric)
    };
    word.chars().all(|it| it.is_alphanumeric() || "-_.,;/'\"()+=%?!".contains(it))
        && word.match_indices('_').all(is_inside_a_word)
        && !word.to_lowercase().contains("www.")
}

/// More backticks than `text` has in a row.
fn fence_for(text: &str, fewest: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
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
