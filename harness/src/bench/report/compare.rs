//! Compares a benchmark with an earlier one, for `--baseline`.
//!
//! The two may come from different machines, so a time is compared as a multiple of its own run's
//! floor: the time of the direct connection.

use std::fmt;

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

/// Why a baseline would say nothing about a run, or something false.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ComparisonError {
    #[error("a debug build and a release build cannot be compared")]
    DifferentBuilds,
    #[error(
        "it has no figure that this run would take: rows are matched by the subject's name, the measure, the transport and the size or rate"
    )]
    NothingInCommon,
    #[error("a backlog grows with time, so fixed-rate needs its --seconds {seconds}")]
    DifferentLengths { seconds: f64 },
}

impl Report {
    /// Call it before the trials of `plan` are run, while this report is still empty.
    pub(crate) fn check_comparable(
        &self,
        earlier: &Self,
        plan: &[(Trial, Transport)],
    ) -> Result<(), ComparisonError> {
        let in_both = Vec::from_iter(plan.iter().filter(|(trial, transport)| {
            self.subjects.iter().any(|it| earlier.has_figures(&it.name, trial, *transport))
        }));
        let has_fixed_rate = in_both.iter().any(|(trial, _)| trial.measure == Measure::FixedRate);
        if earlier.bench.optimised != self.bench.optimised {
            Err(ComparisonError::DifferentBuilds)
        } else if in_both.is_empty() {
            Err(ComparisonError::NothingInCommon)
        } else if has_fixed_rate && earlier.bench.seconds != self.bench.seconds {
            Err(ComparisonError::DifferentLengths { seconds: earlier.bench.seconds })
        } else {
            Ok(())
        }
    }

    /// This report's row for the same subject and trial.
    pub(crate) fn matching_row(&self, row: &Row) -> Option<&Row> {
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
        let (mut compared, mut regressions, mut without_floor) = (0, Vec::new(), Vec::new());
        for now in self.results.iter().filter(|row| row.subject != DIRECT) {
            let Some(then) = earlier.matching_row(now).filter(|it| it.status == Status::Measured)
            else {
                continue;
            };
            compared += 1;
            let ratio = |now: Option<f64>, then: Option<f64>| Some(now? / then?);
            let mut time = ratio(now.over_floor(&self.results), then.over_floor(&earlier.results));
            if now.measure == Measure::Recovery {
                // A host's pause before a restart is no shorter on a faster machine.
                time = time.zip(ratio(now.cost(), then.cost())).map(|(one, other)| one.min(other));
            }
            let bytes =
                |row: &Row| row.peak_bytes.filter(|bytes| *bytes > 0).map(|bytes| bytes as f64);
            let figures = [("time", time), ("memory", ratio(bytes(now), bytes(then)))];
            let name = sanitize(&format!("{}, {}, {}", now.subject, now.measure, now.case()));
            for (what, ratio) in figures {
                if let Some(ratio) = ratio.filter(|it| *it > limit).map(rounded) {
                    regressions.push(format!("{name}: its {what} is {ratio} × the baseline's"));
                }
            }
            if let Some(why) = now.note.as_deref().map(sanitize) {
                regressions.push(format!("{name}: it was measured then, and now {why}"));
            }
            if time.is_none() && now.status == Status::Measured {
                without_floor
                    .push(format!("{name}: its time is not compared, for lack of a floor"));
            }
        }
        Comparison { limit, compared, regressions, without_floor }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = counted(self.regressions.len(), "regression");
        let (rows, limit) = (counted(self.compared, "row"), self.limit);
        write!(f, "{count} in {rows} against the baseline, with a limit of {limit} ×")?;
        self.regressions.iter().chain(&self.without_floor).try_for_each(|it| write!(f, "\n  {it}"))
    }
}
