//! A run against an earlier one, which may come from another machine.

use touchstone_fixtures::Transport;

use super::units::rounded;
use super::{Report, Row, Status};
use crate::bench::{DIRECT, Measure, Trial};
use crate::types::text::{counted, sanitize};

pub(crate) struct Comparison {
    limit: f64,
    /// How many of this run's rows have figures in the earlier one.
    compared: usize,
    pub(crate) regressions: Vec<String>,
    /// The rows whose times cannot be compared, since a run has no floor for them.
    pub(crate) without_floor: Vec<String>,
}

impl Report {
    /// This report's row for the same subject and trial.
    pub(crate) fn counterpart(&self, row: &Row) -> Option<&Row> {
        self.results.iter().find(|it| it.subject == row.subject && it.trial() == row.trial())
    }

    pub(crate) fn has_figures(&self, subject: &str, trial: &Trial, transport: Transport) -> bool {
        let variants = trial.variants();
        self.results.iter().any(|row| {
            (row.status, &*row.subject, row.measure, row.transport)
                == (Status::Measured, subject, trial.measure, transport)
                && variants.contains(&row.variant)
        })
    }

    /// A figure has regressed if it is over `limit` times what it was.
    pub(crate) fn compare(&self, earlier: &Self, limit: f64) -> Comparison {
        let mut comparison =
            Comparison { limit, compared: 0, regressions: Vec::new(), without_floor: Vec::new() };
        for now in self.results.iter().filter(|row| row.subject != DIRECT) {
            let Some(then) = earlier.counterpart(now).filter(|it| it.status == Status::Measured)
            else {
                continue;
            };
            comparison.compared += 1;
            let ratio = |now: Option<f64>, then: Option<f64>| Some(now? / then?);
            // Each run's floor stands for the speed of its machine.
            let mut time = ratio(now.over_floor(&self.results), then.over_floor(&earlier.results));
            if now.measure == Measure::Recovery {
                // A host's pause before a restart is no shorter on a faster machine.
                time = time.zip(ratio(now.cost(), then.cost())).map(|(one, other)| one.min(other));
            }
            let bytes =
                |row: &Row| row.peak_bytes.filter(|bytes| *bytes > 0).map(|bytes| bytes as f64);
            let figures = [("time", time), ("memory", ratio(bytes(now), bytes(then)))];
            let worse = figures.into_iter().filter_map(|(what, ratio)| {
                Some(format!(
                    "its {what} is {} × the baseline's",
                    rounded(ratio.filter(|it| *it > limit)?)
                ))
            });
            let lost = now.note.as_ref().map(|why| format!("it was measured then, and now {why}"));
            let name = format!("{}, {}, {}", now.subject, now.measure, now.case());
            comparison
                .regressions
                .extend(worse.chain(lost).map(|how| sanitize(&format!("{name}: {how}"))));
            if time.is_none() && now.status == Status::Measured {
                comparison.without_floor.push(sanitize(&format!(
                    "{name}: its time is not compared, for lack of a floor"
                )));
            }
        }
        comparison
    }
}

impl Comparison {
    pub(crate) fn in_words(&self) -> String {
        let (rows, limit) = (counted(self.compared, "row"), self.limit);
        let lines =
            self.regressions.iter().chain(&self.without_floor).map(|line| format!("\n  {line}"));
        let count = counted(self.regressions.len(), "regression");
        format!(
            "{count} in {rows} against the baseline, with a limit of {limit} ×{}",
            String::from_iter(lines)
        )
    }
}
