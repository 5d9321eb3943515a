//! A benchmark's figures as data, which is also its JSON report. The modules below render them as
//! tables and as a page, and compare them with an earlier report.

mod compare;
mod html;
mod table;
mod units;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::Transport;

use super::error::BenchError;
use super::load::Samples;
use super::{Bench, DIRECT, Measure};
use crate::report::read_json;
use crate::run::cores;
use crate::types::InputError;

const FORMAT: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(crate) struct Report {
    format: u32,
    pub(crate) bench: Conditions,
    subjects: Vec<SubjectRecord>,
    pub(crate) results: Vec<Row>,
}

/// How and where the figures were taken.
#[derive(Deserialize, Serialize)]
pub(crate) struct Conditions {
    touchstone: String,
    /// Whether the client, the echo server and the built-in subjects are a release build.
    pub(crate) optimised: bool,
    system: String,
    processor: Option<String>,
    cores: usize,
    seconds: f64,
    rounds: u32,
}

#[derive(Deserialize, Serialize)]
struct SubjectRecord {
    name: String,
    version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Measured,
    Unsupported,
    Failed,
    Wrong,
}

/// One subject's figures in one trial. Times are in seconds.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Row {
    pub(crate) subject: String,
    pub(crate) measure: Measure,
    pub(crate) transport: Transport,
    pub(crate) variant: String,
    pub(crate) status: Status,
    /// Why it was not measured.
    note: Option<String>,
    samples: u64,
    p50: Option<f64>,
    p99: Option<f64>,
    p999: Option<f64>,
    calls_per_second: Option<f64>,
    peak_bytes: Option<u64>,
    /// Each point is a share of the samples, and the time that they took at most.
    curve: Vec<(f64, f64)>,
}

impl Row {
    pub(super) fn new(
        subject: &str,
        measure: Measure,
        transport: Transport,
        variant: String,
        measured: &Samples,
        error: Option<&BenchError>,
    ) -> Self {
        let (status, note) = match error {
            None => (Status::Measured, None),
            Some(BenchError::Unsupported(why)) => (Status::Unsupported, Some(why)),
            Some(BenchError::Refused(why) | BenchError::Failed(why)) => (Status::Failed, Some(why)),
            Some(BenchError::Wrong(why)) => (Status::Wrong, Some(why)),
        };
        // The calls before a failure would flatter the host.
        let times = measured.times.as_ref().filter(|_| error.is_none());
        let samples = times.map_or(0, Histogram::len);
        // A percentile needs enough samples for one to lie beyond it.
        let at = |share: f64| {
            let times = times.filter(|_| share <= 0.5 || (1.0 - share) * samples as f64 > 0.999)?;
            Some(times.value_at_quantile(share) as f64 / 1e9)
        };
        let shares = (0..=48).map(|step| 1.0 - 10_f64.powf(f64::from(step) / -8.0));
        let is_rate = measure == Measure::Throughput && samples > 0;
        Self {
            subject: subject.to_owned(),
            measure,
            transport,
            variant,
            status,
            note: note.cloned(),
            samples,
            p50: at(0.5),
            p99: at(0.99),
            p999: at(0.999),
            calls_per_second: is_rate.then(|| samples as f64 / measured.busy.as_secs_f64()),
            peak_bytes: measured.memory.filter(|_| error.is_none()),
            curve: shares.map_while(|share| Some((share, at(share)?))).collect(),
        }
    }

    /// What the rows that can be compared have in common.
    fn trial(&self) -> (Measure, Transport, &str) {
        (self.measure, self.transport, &self.variant)
    }

    /// The figure that stands for the row: the time for a call, in seconds.
    fn cost(&self) -> Option<f64> {
        let cost = self.calls_per_second.map(f64::recip).or(self.p50);
        cost.filter(|cost| cost.is_normal() && *cost > 0.0)
    }

    /// How many times the direct connection's cost this one's is.
    fn over_floor(&self, rows: &[Self]) -> Option<f64> {
        let floor = rows.iter().find(|it| it.subject == DIRECT && it.trial() == self.trial())?;
        Some(self.cost()? / floor.cost()?)
    }

    /// Such as "stdio, 16 B".
    fn case(&self) -> String {
        match self.variant.as_str() {
            "" => self.transport.to_string(),
            variant => format!("{}, {variant}", self.transport),
        }
    }
}

impl Report {
    pub(crate) fn new(bench: &Bench) -> Self {
        let subjects = bench.runners.iter().map(|runner| SubjectRecord {
            name: runner.subject.name.clone(),
            version: runner.subject.version.clone(),
        });
        let conditions = Conditions {
            touchstone: env!("CARGO_PKG_VERSION").to_owned(),
            optimised: !cfg!(debug_assertions),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            processor: touchstone_support::usage::processor_name(),
            cores: cores(),
            seconds: bench.length.as_secs_f64(),
            rounds: bench.rounds,
        };
        Self {
            format: FORMAT,
            bench: conditions,
            subjects: subjects.collect(),
            results: Vec::new(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let report: Self = read_json(path, FORMAT, "bench")?;
        let mut seen = HashSet::new();
        let is_duplicate = |row: &Row| !seen.insert((row.subject.clone(), row.measure, row.case()));
        match report.results.iter().position(is_duplicate) {
            Some(index) => Err(InputError::in_file(
                path,
                format!("results[{index}] is a second result for the same subject and measure"),
            )),
            None => Ok(report),
        }
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { system, cores, seconds, rounds, .. } = self;
        write!(f, "{seconds} s a figure in {rounds} rounds, on {system} with {cores} cores")?;
        self.processor.iter().try_for_each(|name| write!(f, " of {name}"))
    }
}
