//! The one screen with which `touchstone certify` ends.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use touchstone_support::text::clip;

use super::text::{BOLD, DIM, WIDTH, field, style_of};
use crate::report::left_out::Filter;
use crate::report::model::Report;
use crate::report::overview::{CauseSummary, Overview};
use crate::types::text::{joined, sanitize};
use crate::types::{Severity, Verdict};

/// Each takes three lines. The rest are only named.
const MAX_CAUSES: usize = 12;
const MAX_MUSTS: usize = 4;
/// A list is cut after about two lines.
const MAX_LIST_CHARS: usize = 165;

pub(super) fn render(report: &Report, overview: &Overview<'_>) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}", sanitize(&report.title()));
    // After a rerun of a few scenarios, a score out of the whole core would look like a bad one.
    let is_selection = report.run.left_out.iter().any(|part| part.by == Filter::Patterns);
    let core = overview.core.as_ref().filter(|core| !is_selection || core.not_run.is_empty());
    if let Some(core) = core {
        let style = style_of(if core.failed.is_empty() { Verdict::Pass } else { Verdict::Fail });
        let _ = write!(text, ": {style}core {}{style:#}", core.fraction());
        if core.passed < core.of {
            let _ = write!(text, " ({})", core.remainder());
        }
    } else if report.summary.exit_status == 0
        && report.summary.pass > 0
        && overview.undecided.is_empty()
        && overview.causes.iter().all(|it| it.is_optional)
    {
        let style = style_of(Verdict::Pass);
        let _ = write!(text, ": {style}no bug found{style:#}");
    }
    text.push('\n');
    for note in core.iter().flat_map(|core| core.notes()) {
        field(&mut text, "Core", &clip(&note, MAX_LIST_CHARS));
    }
    report.musts_in_words().iter().for_each(|words| field(&mut text, "MUSTs", words));
    for must in overview.musts.iter().take(MAX_MUSTS) {
        let (style, known) = (style_of(Verdict::Fail), if must.is_known { "known: " } else { "" });
        let line = fit(&format!("{known}{}: {}", must.id, must.title));
        let _ = writeln!(text, "  {style}MUST{style:#}      {line}");
    }
    list(&mut text, "MUST", overview.musts.iter().skip(MAX_MUSTS).map(|must| must.id));

    let (optional, others): (Vec<_>, Vec<_>) =
        overview.causes.iter().partition(|it| it.is_optional);
    let (known, mut new): (Vec<_>, Vec<_>) = others.into_iter().partition(|it| it.is_known);
    let beyond = new.split_off(new.len().min(MAX_CAUSES));
    new.iter().for_each(|summary| cause(&mut text, summary));
    let has_advice = !optional.is_empty();
    for (label, causes) in [("More", beyond), ("Known", known), ("Advice", optional)] {
        list(&mut text, label, causes.iter().map(|it| it.cause.id.as_str()));
    }
    if has_advice {
        field(&mut text, "", "These are defensible choices. `--strict` shows their evidence.");
    }
    list(&mut text, "Undecided", overview.undecided.iter().copied());
    text + &counts(report)
}

fn cause(text: &mut String, summary: &CauseSummary<'_>) {
    let CauseSummary { cause, size, happened, rerun, .. } = summary;
    let style: Style = match cause.severity {
        Severity::Critical => AnsiColor::Red.on_default().bold(),
        Severity::Major => AnsiColor::Red.on_default(),
        Severity::Minor => AnsiColor::Yellow.on_default(),
        Severity::Advice => DIM,
    };
    let (severity, title) = (cause.severity, fit(&cause.title));
    let _ = writeln!(
        text,
        "  {style}{severity:<10}{style:#}{BOLD}{title}{BOLD:#} {DIM}({size}){DIM:#}"
    );
    let _ = writeln!(text, "            {}", fit(happened));
    let _ = writeln!(text, "            {DIM}{}{DIM:#}", sanitize(rerun));
}

fn list<'a>(text: &mut String, label: &str, ids: impl Iterator<Item = &'a str>) {
    let (ids, mut length) = (Vec::from_iter(ids), 0);
    let fits = |id: &&&str| {
        length += id.len() + 2;
        length <= MAX_LIST_CHARS
    };
    let shown = Vec::from_iter(ids.iter().take_while(fits));
    match ids.len() - shown.len() {
        _ if ids.is_empty() => {}
        0 => field(text, label, &joined(shown, ", ")),
        more => field(text, label, &format!("{} and {more} more", joined(shown, ", "))),
    }
}

/// On one line, after a label.
fn fit(text: &str) -> String {
    clip(&sanitize(&joined(text.split_whitespace(), " ")), WIDTH - 13)
}

fn counts(report: &Report) -> String {
    let summary = &report.summary;
    let style = style_of(match summary.exit_status {
        0 => Verdict::Pass,
        1 => Verdict::Fail,
        _ => Verdict::Inconclusive,
    });
    format!("{style}{}{style:#} in {:.1}s", summary.in_words(), report.run.seconds)
}
