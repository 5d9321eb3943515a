//! One result as text for a person. The terminal, JUnit and `CaseResult`'s `Display` all show it.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use serde_json::{Map, Value};

use crate::history::Event;
use crate::report::truncate;
use crate::run::CaseResult;
use crate::scenario::{CAUSES, Diagnosis};
use crate::types::Verdict;
use crate::types::text::{joined, sanitize};

pub(super) const WIDTH: usize = 110;
const STDERR_LINES: usize = 8;
const MAX_PRINTED_EVENTS: usize = 400;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

pub(super) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Pass => AnsiColor::Green.on_default(),
        Verdict::Fail => AnsiColor::Red.on_default().bold(),
        Verdict::Unsupported => DIM,
        Verdict::Inconclusive => AnsiColor::Yellow.on_default().bold(),
        Verdict::Error => AnsiColor::Magenta.on_default().bold(),
    }
}

impl fmt::Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&render_with_rerun(self, false)).fmt(f)
    }
}

/// For a result that is not a pass, and yet does not count against the subject.
pub(crate) fn why_not_counted(result: &CaseResult) -> String {
    let happened = result.finding.as_ref().map_or("", |finding| &finding.happened);
    match result.blocked_by() {
        Some(owner) => format!("blocked by {owner}"),
        None if result.verdict() == Verdict::Unsupported => happened.to_owned(),
        None => format!("advice: {happened}"),
    }
}

/// Such as `bank: timeout 5`. `None` if the subject has no servers, as when it is one.
pub(super) fn settings_in_words<'a>(
    servers: impl Iterator<Item = (&'a String, &'a Map<String, Value>)>,
) -> Option<String> {
    let of_server = |(server, settings): (&String, &Map<String, Value>)| {
        let pairs = settings.iter().map(|(key, value)| format!("{key} {value}"));
        let pairs = if settings.is_empty() {
            "the host's defaults".to_owned()
        } else {
            joined(pairs, ", ")
        };
        format!("{server}: {pairs}")
    };
    Some(joined(servers.map(of_server), "; ")).filter(|words| !words.is_empty())
}

/// [`render_evidence`], the command that runs the case again, and those that play its servers.
pub(crate) fn render_with_rerun(result: &CaseResult, whole_history: bool) -> String {
    let evidence = render_evidence(result, whole_history);
    let mut text = format!("{evidence}\n  {BOLD}Rerun{BOLD:#}     {}\n", sanitize(&result.rerun));
    for (index, command) in result.serve_commands().iter().enumerate() {
        let label = if index == 0 { "By hand" } else { "" };
        let _ = writeln!(text, "  {BOLD}{label:<10}{BOLD:#}{}", sanitize(command));
    }
    text
}

/// The rule, its basis, what was expected and what happened, and the history that shows it. The
/// text holds colour codes, and none that came from the subject.
pub(crate) fn render_evidence(result: &CaseResult, whole_history: bool) -> String {
    let (scenario, style) = (&result.case.scenario, style_of(result.verdict()));
    let mut text = format!(
        "{style}{}{style:#} {BOLD}{}{BOLD:#}\n",
        result.verdict().to_string().to_uppercase(),
        sanitize(&result.case.name())
    );
    field(&mut text, "Rule", &scenario.title);
    if let Some(finding) = &result.finding {
        for basis in finding.basis.clone().map_or_else(|| result.case.bases(), |basis| vec![basis])
        {
            field(&mut text, "Basis", &basis.to_string());
        }
        if let Some((line, round)) = finding.step.map(|step| scenario.place_of(step)) {
            let round = match round {
                None => "",
                Some(1) => ", the first time",
                Some(_) => ", the second time",
            };
            field(&mut text, "Step", &format!("{}:{line}{round}", scenario.source.name));
        }
        field(&mut text, "Expected", &finding.expected);
        field(&mut text, "Happened", &finding.happened);
        let settings = result.recording.settings.iter().map(|(server, it)| (server, it));
        settings_in_words(settings).iter().for_each(|words| field(&mut text, "Settings", words));
        if let Some(Diagnosis { cause, severity }) = &finding.diagnosis {
            field(&mut text, "Cause", &format!("{cause} ({severity})"));
            CAUSES.get(cause).iter().for_each(|cause| field(&mut text, "Fix", &cause.fix));
        }
    }
    history(&mut text, result, whole_history);

    let stderr = Vec::from_iter(result.recording.stderr_tail.iter().filter(|it| is_telling(it)));
    if result.finding.is_some() && !result.recording.history.is_empty() {
        let _ = writeln!(
            text,
            "\n  {BOLD}{}'s stderr{BOLD:#}{}",
            if scenario.role.is_host() { "Host" } else { "Server" },
            if stderr.is_empty() { ": nothing" } else { ", last lines" }
        );
        for line in &stderr[stderr.len().saturating_sub(STDERR_LINES)..] {
            let _ = writeln!(text, "    {DIM}|{DIM:#} {}", sanitize(line));
        }
    }
    text
}

/// Node's own stack frames would push an error's message out of the last lines.
fn is_telling(line: &str) -> bool {
    let frame = line.trim_start().strip_prefix("at ");
    !line.trim().is_empty()
        && !frame.is_some_and(|it| it.starts_with("node:") || it.contains("(node:"))
}

/// Appends a labelled line, wrapped at spaces only so that names and paths stay whole.
pub(super) fn field(text: &mut String, label: &str, value: &str) {
    let value = sanitize(value);
    let options = textwrap::Options::new(WIDTH - 12)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&value, options.word_separator(textwrap::WordSeparator::AsciiSpace));
    let _ = writeln!(text, "  {BOLD}{label:<10}{BOLD:#}{}", lines.join("\n            "));
}

fn history(text: &mut String, result: &CaseResult, whole: bool) {
    let (entries, role) = (&result.recording.history, result.case.scenario.role);
    let proof = result.finding.as_ref().map_or(&[][..], |finding| &finding.proof);
    let mut shown = match whole {
        true => truncate::history(result, MAX_PRINTED_EVENTS),
        false => truncate::excerpt(result),
    };
    // The end of a step says nothing to a reader, unless it carries a gap.
    shown.retain(|(index, gap)| {
        !(whole && gap.is_empty() && matches!(entries[*index].event, Event::StepEnded { .. }))
    });
    let Some(actor_width) =
        shown.iter().map(|(index, _)| entries[*index].actor(role).chars().count()).max()
    else {
        return;
    };

    let _ = write!(text, "\n  {BOLD}History{BOLD:#}");
    if !whole {
        let (shown, all) = (shown.len(), entries.len());
        let _ = write!(text, " {DIM}({shown} of {all} events; --history shows all){DIM:#}");
    }
    text.push('\n');
    for (index, gap) in shown {
        if !gap.is_empty() {
            let _ = writeln!(text, "    {DIM}({} more not shown){DIM:#}", gap.events);
        }
        let entry = &entries[index];
        let (mark, style) = if proof.contains(&index) {
            ('>', style_of(result.verdict()))
        } else {
            (' ', Style::new())
        };
        let _ = writeln!(
            text,
            "  {style}{mark} {:8.3}s  {:actor_width$}  {}{style:#}",
            entry.at.as_secs_f64(),
            entry.actor(role),
            sanitize(&entry.text_for(role))
        );
    }
}
