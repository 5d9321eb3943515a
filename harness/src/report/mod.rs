//! One stream of events, and the reports that listen to it.

mod abridge;
mod catalogue;
mod changes;
mod coverage;
mod facts;
mod finding;
mod html;
mod json;
mod junit;
mod markdown;
mod matrix;
mod model;
mod new_baseline;
mod output;
mod record;
mod sequence;
mod shards;
mod terminal;
pub(crate) mod text;

use std::time::Duration;
use std::{fmt, io};

pub(crate) use self::catalogue::catalogue;
pub(crate) use self::changes::Changes;
pub(crate) use self::coverage::{LeftOut, Reason};
pub(crate) use self::finding::{BOLD, DIM, account, evidence};
pub(crate) use self::html::{HtmlReport, render_page};
pub(crate) use self::json::{JsonReport, read_json};
pub(crate) use self::junit::JunitReport;
pub(crate) use self::matrix::Matrix;
pub(crate) use self::model::{Report, SuiteRecord, nothing_judged};
pub(crate) use self::new_baseline::NewBaseline;
pub(crate) use self::output::{check_outputs, save};
pub(crate) use self::shards::{MOST_SHARDS, Shards, merge};
pub(crate) use self::terminal::Terminal;
use crate::baseline::Expectation;
use crate::judge::{Finding, Verdict};
use crate::run::{Recording, Runner};
use crate::scenario::Profile;
use crate::subject::Subject;
use crate::suite::Case;

/// How one case went. It displays as the full account of a failure, without colour.
#[derive(Debug)]
pub struct CaseResult {
    pub(crate) case: Case,
    pub(crate) finding: Option<Finding>,
    pub(crate) recording: Recording,
    pub(crate) attempts: u32,
    pub(crate) rerun: String,
}

impl CaseResult {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.finding.as_ref().map_or(Verdict::Pass, |finding| finding.verdict)
    }
}

impl fmt::Display for CaseResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&finding::account(self, false)).fmt(f)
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

/// The shell command that runs just this scenario again.
pub(crate) fn rerun_command(case: &Case, runner: &Runner) -> String {
    let scenario = &case.scenario;
    let mut words = vec![
        "touchstone",
        "certify",
        if scenario.from_disk { &scenario.source.name } else { &scenario.id },
    ];
    let profile = runner.profile.to_string();
    if runner.profile != runner.subject.profile {
        words.extend(["--profile", &profile]);
    }
    let (transport, revision) = (case.transport.to_string(), case.revision.to_string());
    if scenario.expansions.len() > 1 || case.name() != case.id() {
        words.extend(["--transport", &transport, "--revision", &revision]);
    }
    words.extend(runner.subject.selector.iter().map(String::as_str));
    shlex::try_join(words).unwrap_or_default()
}
