//! The report on stdout, and the progress bar on stderr.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use touchstone_support::text::clip;

use super::text::{BOLD, DIM, field, render_with_rerun, style_of};
use crate::report::baseline::Expectation;
use crate::report::coverage::{Coverage, Reason};
use crate::report::{Outcome, Plan, Report, Reporter, RunEvent};
use crate::scenario::Case;
use crate::types::Verdict;
use crate::types::text::{counted, joined, sanitize};

pub(crate) struct Terminal {
    bar: ProgressBar,
    /// Oldest first. The bar names the one that the run has waited for longest.
    running: Vec<String>,
    /// Expansions on a transport or revision that the subject does not claim.
    unclaimed: HashSet<String>,
}

impl Terminal {
    pub(crate) fn new() -> Self {
        Self { bar: ProgressBar::hidden(), running: Vec::new(), unclaimed: HashSet::new() }
    }

    /// A reader that has gone, as `head` does, must not cost the run its other reports.
    fn print(&self, text: &str) {
        self.bar.suspend(|| drop(writeln!(anstream::stdout(), "{text}")));
    }

    fn start(&mut self, plan: &Plan<'_>) {
        let subject = plan.subject;
        self.unclaimed =
            plan.cases.iter().filter(|case| !subject.speaks(case)).map(Case::name).collect();
        let name =
            sanitize(&subject.version.as_ref().map_or_else(
                || subject.name.clone(),
                |version| format!("{} {version}", subject.name),
            ));
        let mut ids: Vec<&str> = plan.cases.iter().map(|case| case.id()).collect();
        ids.dedup();
        // As in the closing count, a scenario whose supported expansions were left out is not run.
        let is_untried = |id: &str| {
            let parts = plan.left_out.iter().filter(|part| part.by != Reason::Patterns);
            parts.filter_map(|part| part.scenarios.get(id)).any(|omission| omission.supported > 0)
                && !plan.cases.iter().any(|case| case.id() == id && subject.speaks(case))
        };
        ids.retain(|id| !is_untried(id));
        let expansions = if plan.cases.len() > ids.len() {
            format!(" in {} expansions", plan.cases.len())
        } else {
            String::new()
        };
        self.print(&format!(
            "Certifying {BOLD}{name}{BOLD:#}: {}{expansions}, profile {}\n",
            counted(ids.len(), "scenario"),
            plan.profile
        ));

        let style =
            ProgressStyle::with_template("{elapsed_precise} [{bar:30}] {pos}/{len} {wide_msg}");
        self.bar = ProgressBar::new(plan.cases.len() as u64).with_finish(ProgressFinish::AndClear);
        self.bar.set_style(
            style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "),
        );
        self.bar.enable_steady_tick(Duration::from_millis(250));
    }

    fn end(&self, plan: &Plan<'_>, outcomes: &[Outcome], length: Duration) {
        self.bar.finish_and_clear();
        for outcome in outcomes {
            let is_news = !matches!(outcome.result.verdict(), Verdict::Pass | Verdict::Unsupported)
                && outcome.baseline.is_none();
            if is_news
                || (plan.prints_histories && outcome.result.verdict() != Verdict::Unsupported)
            {
                self.print(&format!(
                    "\n{DIM}{}{DIM:#}\n{}",
                    "-".repeat(80),
                    render_with_rerun(&outcome.result, plan.prints_histories).trim_end()
                ));
            }
        }
        for outcome in outcomes {
            if let Some(Expectation::Stale { place, .. }) = &outcome.baseline {
                let (name, verdict, style) =
                    (outcome.result.case.name(), outcome.result.verdict(), style_of(Verdict::Fail));
                self.print(&format!("\n{style}STALE{style:#} {}: the verdict on {name} is now `{verdict}`; remove or narrow this entry", sanitize(place)));
            }
        }

        let report = Report::of(plan, outcomes, length);
        let summary = &report.summary;
        let counts = [
            (summary.unsupported, "unsupported"),
            (summary.inconclusive, "inconclusive"),
            (summary.error, "in error"),
        ];
        let others: String = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!(", {count} {word}"))
            .collect();
        let style = style_of(match summary.exit_status {
            0 => Verdict::Pass,
            1 => Verdict::Fail,
            _ => Verdict::Inconclusive,
        });
        self.print(&format!(
            "\n{style}{} passed, {} failed{others}{style:#} in {:.1}s",
            summary.pass,
            summary.fail,
            length.as_secs_f64()
        ));
        let unclaimed = self.unclaimed.len();
        if unclaimed > 0 {
            self.print(&format!("Unsupported for a transport or revision that the subject does not claim: {unclaimed}"));
        }
        if summary.known + summary.stale > 0 {
            self.print(&format!("Baseline: {} known, {} stale", summary.known, summary.stale));
        }
        self.print(&provenance(&report));
    }
}

impl Reporter for Terminal {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        match event {
            RunEvent::Started(plan) => self.start(plan),
            RunEvent::CaseStarted(case) => self.running.push(case.name()),
            RunEvent::CaseEnded(outcome) => {
                let name = outcome.result.case.name();
                self.running.retain(|running| *running != name);
                self.bar.inc(1);
                // There would be hundreds of these lines, so the summary has one for them all.
                if !self.unclaimed.contains(&name) {
                    self.print(&line(outcome));
                }
            }
            RunEvent::Ended { plan, outcomes, length } => self.end(plan, outcomes, length),
        }
        self.bar.set_message(
            self.running
                .first()
                .map(|oldest| format!("{} running, longest: {oldest}", self.running.len()))
                .unwrap_or_default(),
        );
        Ok(())
    }
}

fn line(Outcome { result, baseline }: &Outcome) -> String {
    let verdict = result.verdict();
    let (style, note) = match (baseline, &result.finding) {
        (Some(Expectation::Known { reason }), _) => (DIM, format!("  known: {reason}")),
        (Some(Expectation::Stale { .. }), _) => {
            (style_of(Verdict::Fail), "  stale baseline entry".to_owned())
        }
        (None, Some(finding)) if verdict == Verdict::Unsupported => {
            (DIM, format!("  {}", finding.happened))
        }
        (None, _) => (style_of(verdict), String::new()),
    };
    let seconds = result.recording.length.as_secs_f64();
    format!(
        "{style}{verdict:>12}{style:#} {seconds:6.1}s  {}{DIM}{}{DIM:#}",
        result.case.name(),
        clip(&sanitize(&note), 120)
    )
}

/// What was certified, against what, and how much of it.
fn provenance(report: &Report) -> String {
    let (subject, mut text) = (&report.subject, "\n".to_owned());
    let calls_itself = subject.calls_itself.iter().map(|name| format!("calls itself {name}"));
    let about = [report.title()].into_iter().chain(subject.role.clone()).chain(calls_itself);
    field(&mut text, "Subject", &clip(&joined(about, ", "), 200));
    let command = report.config().into_iter().filter(|(name, _)| name == "command");
    let command = clip(&joined(command.map(|(_, command)| command), ""), 200);
    field(&mut text, "Config", &format!("sha256 {}: {command}", report.config_digest()));
    let own = report.own_scenarios().map(|own| format!("; own scenarios: {own}"));
    field(&mut text, "Suite", &(report.suite_name() + &own.unwrap_or_default()));
    field(&mut text, "Profile", report.profile());
    if let Some(shards) = &report.run.shards {
        field(&mut text, "Shard", &format!("{}/{}", joined(&shards.present, ","), shards.of));
    }

    let coverage = Coverage::of(report);
    let style = style_of(if coverage.is_full() { Verdict::Pass } else { Verdict::Inconclusive });
    text += &format!("\n{style}{}{style:#}", coverage.headline());
    text.extend(coverage.omissions().iter().map(|omission| format!("\n  {omission}")));
    text
}
