//! One stream of events, and the reports that listen to it.

pub(crate) mod baseline;
mod coverage;
mod format;
mod matrix;
mod merge;
mod model;
mod output;
mod placement;
mod properties;
mod record;
mod truncate;

use std::time::Duration;
use std::{fmt, io};

use self::baseline::Expectation;
pub(crate) use self::coverage::{LeftOut, Reason};
pub(crate) use self::format::catalogue::catalogue;
pub(crate) use self::format::changes::Changes;
pub(crate) use self::format::html::{HtmlReport, render_page};
pub(crate) use self::format::json::{JsonReport, read_json};
pub(crate) use self::format::junit::JunitReport;
pub(crate) use self::format::new_baseline::NewBaseline;
pub(crate) use self::format::terminal::Terminal;
pub(crate) use self::format::text::{BOLD, DIM, render_evidence, render_with_rerun};
pub(crate) use self::matrix::Matrix;
pub(crate) use self::merge::{MAX_SHARDS, Shards, merge};
pub(crate) use self::model::{Report, SuiteRecord, nothing_judged};
pub(crate) use self::output::{check_outputs, save};
use crate::run::CaseResult;
use crate::scenario::Case;
use crate::subject::Subject;
use crate::types::Profile;

impl fmt::Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&render_with_rerun(self, false)).fmt(f)
    }
}

/// A result, and what the baseline says of it.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) result: CaseResult,
    pub(crate) baseline: Option<Expectation>,
}

/// What a run is about to do.
pub(crate) struct Plan<'a> {
    pub(crate) subject: &'a Subject,
    /// The name and version that the subject gave for itself.
    pub(crate) identity: Option<String>,
    pub(crate) profile: &'a Profile,
    pub(crate) cases: Vec<Case>,
    pub(crate) suite: SuiteRecord,
    /// What a full run would have besides.
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) shards: Option<Shards>,
    /// Whether every result is printed with its history.
    pub(crate) prints_histories: bool,
    /// Whether the JSON report has every result's history.
    pub(crate) saves_histories: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum RunEvent<'a> {
    Started(&'a Plan<'a>),
    CaseStarted(&'a Case),
    CaseEnded(&'a Outcome),
    /// The outcomes are in the order of their ids.
    Ended {
        plan: &'a Plan<'a>,
        outcomes: &'a [Outcome],
        length: Duration,
    },
}

pub(crate) trait Reporter {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()>;
}
