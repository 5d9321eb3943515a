//! The output of `touchstone certify`: results on stdout, and a progress bar on stderr.
//!
//! This is the one format that follows a run while it is under way.

use std::collections::HashSet;
use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use touchstone_support::text::clip;

use super::text::{BOLD, DIM, field, render_with_rerun, style_of};
use crate::report::baseline::BaselineStatus;
use crate::report::coverage::Coverage;
use crate::report::left_out::Filter;
use crate::report::model::Report;
use crate::report::record::{FinishedRun, Outcome, Plan};
use crate::scenario::Case;
use crate::types::Verdict;
use crate::types::text::{counted, joined, sanitize, with_version};

/// Dropping it clears the progress bar.
pub(crate) struct Terminal {
    bar: ProgressBar,
    /// The cases under way, oldest first. The bar names the oldest.
    running: Vec<String>,
    /// The cases on a transport or revision that the subject does not claim.
    unclaimed: HashSet<String>,
}

impl Terminal {
    /// Prints the heading and shows the progress bar.
    pub(crate) fn start(plan: &Plan) -> Self {
        let _ = writeln!(anstream::stdout(), "{}", heading(plan));
        let style =
            ProgressStyle::with_template("{elapsed_precise} [{bar:30}] {pos}/{len} {wide_msg}");
        let bar = ProgressBar::new(plan.cases.len() as u64)
            .with_finish(ProgressFinish::AndClear)
            .with_style(style.unwrap_or(ProgressStyle::default_bar()).progress_chars("=> "));
        bar.enable_steady_tick(Duration::from_millis(250));
        let unclaimed = plan.cases.iter().filter(|case| !plan.subject.speaks(case));
        Self { bar, running: Vec::new(), unclaimed: unclaimed.map(Case::name).collect() }
    }

    pub(crate) fn case_started(&mut self, case: &Case) {
        self.running.push(case.name());
        self.show_running();
    }

    pub(crate) fn case_ended(&mut self, outcome: &Outcome) {
        let name = outcome.result.case.name();
        self.running.retain(|running| *running != name);
        self.bar.inc(1);
        // There would be hundreds of these lines, so the summary has one for them all.
        if !self.unclaimed.contains(&name) {
            self.print(&line(outcome));
        }
        self.show_running();
    }

    /// Prints the failures that the baseline does not list, its stale entries, and the summary.
    /// With `all_histories`, every result that ran is printed, with its whole history.
    pub(crate) fn finish(self, run: &FinishedRun, all_histories: bool) {
        self.bar.finish_and_clear();
        for Outcome { result, baseline } in &run.outcomes {
            let is_printed = match result.verdict() {
                Verdict::Unsupported => false,
                Verdict::Pass => all_histories,
                Verdict::Fail | Verdict::Inconclusive | Verdict::Error => {
                    all_histories || baseline.is_none()
                }
            };
            if is_printed {
                let text = render_with_rerun(result, all_histories);
                self.print(&format!("\n{DIM}{}{DIM:#}\n{}", "-".repeat(80), text.trim_end()));
            }
        }
        for Outcome { result, baseline } in &run.outcomes {
            if let Some(BaselineStatus::Stale { place, .. }) = baseline {
                let (name, verdict) = (result.case.name(), result.verdict());
                let (place, style) = (sanitize(place), style_of(Verdict::Fail));
                self.print(&format!("\n{style}STALE{style:#} {place}: the verdict on {name} is now `{verdict}`; remove or narrow this entry"));
            }
        }

        let summary = &run.report.summary;
        let mut counts = format!("{} passed, {} failed", summary.pass, summary.fail);
        let others = [
            (summary.unsupported, "unsupported"),
            (summary.inconclusive, "inconclusive"),
            (summary.error, "in error"),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        counts.extend(others.map(|(count, word)| format!(", {count} {word}")));
        let style = style_of(match summary.exit_status {
            0 => Verdict::Pass,
            1 => Verdict::Fail,
            _ => Verdict::Inconclusive,
        });
        self.print(&format!("\n{style}{counts}{style:#} in {:.1}s", run.length.as_secs_f64()));
        let unclaimed = self.unclaimed.len();
        if unclaimed > 0 {
            self.print(&format!("Unsupported for a transport or revision that the subject does not claim: {unclaimed}"));
        }
        if summary.known + summary.stale > 0 {
            self.print(&format!("Baseline: {} known, {} stale", summary.known, summary.stale));
        }
        self.print(&footer(&run.report));
    }

    fn show_running(&self) {
        let (count, oldest) = (self.running.len(), self.running.first());
        let message = oldest.map(|oldest| format!("{count} running, longest: {oldest}"));
        self.bar.set_message(message.unwrap_or_default());
    }

    /// Ignores a closed stdout, as under `| head`, so that the report files are still written.
    fn print(&self, text: &str) {
        self.bar.suspend(|| drop(writeln!(anstream::stdout(), "{text}")));
    }
}

fn heading(Plan { subject, profile, cases, left_out, .. }: &Plan) -> String {
    let mut ids: Vec<&str> = cases.iter().map(|case| case.id()).collect();
    ids.dedup();
    // As in the footer, a scenario whose supported expansions were all left out counts as not run.
    let is_not_run = |id: &str| {
        let parts = left_out.iter().filter(|part| part.by != Filter::Patterns);
        parts.filter_map(|part| part.scenarios.get(id)).any(|counts| counts.supported > 0)
            && !cases.iter().any(|case| case.id() == id && subject.speaks(case))
    };
    ids.retain(|id| !is_not_run(id));
    let mut size = counted(ids.len(), "scenario");
    if cases.len() > ids.len() {
        size += &format!(" in {} expansions", cases.len());
    }
    let name = sanitize(&with_version(&subject.name, subject.version.as_deref()));
    format!("Certifying {BOLD}{name}{BOLD:#}: {size}, profile {profile}\n")
}

/// The line that is printed as soon as a case ends.
fn line(Outcome { result, baseline }: &Outcome) -> String {
    let verdict = result.verdict();
    let (style, note) = match (baseline, &result.finding) {
        (Some(BaselineStatus::Known { reason }), _) => (DIM, format!("  known: {reason}")),
        (Some(BaselineStatus::Stale { .. }), _) => {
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
fn footer(report: &Report) -> String {
    let (subject, mut text) = (&report.subject, "\n".to_owned());
    let calls_itself = subject.calls_itself.iter().map(|name| format!("calls itself {name}"));
    let about = [report.title(), subject.role.clone()].into_iter().chain(calls_itself);
    field(&mut text, "Subject", &clip(&joined(about, ", "), 200));
    let command = report.config().into_iter().filter(|(name, _)| name == "command");
    let command = clip(&joined(command.map(|(_, command)| command), ""), 200);
    field(&mut text, "Config", &format!("sha256 {}: {command}", report.config_digest()));
    let own = report.own_scenarios().map(|own| format!("; own scenarios: {own}"));
    field(&mut text, "Suite", &(report.suite_name() + &own.unwrap_or_default()));
    field(&mut text, "Profile", &report.run.profile);
    if let Some(shards) = &report.run.shards {
        field(&mut text, "Shard", &format!("{}/{}", joined(&shards.present, ","), shards.of));
    }

    let coverage = Coverage::of(report);
    let style = style_of(if coverage.is_full() { Verdict::Pass } else { Verdict::Inconclusive });
    text += &format!("\n{style}{}{style:#}", coverage.headline());
    text.extend(coverage.sentences().map(|sentence| format!("\n  {sentence}")));
    text
}
