//! Plays a case against a subject and returns its result.
//!
//! A player only decides when to move on to the next step. The verdict is drawn afterwards, by the
//! judge, from the finished history.

mod dialogue;
mod host;
mod owners;
pub(crate) mod panics;
mod paused;
mod preflight;
mod recording;
mod result;
mod simulation;
mod starts;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::{io, thread};

use futures::FutureExt;
use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use self::owners::{Block, FirstRuns};
pub(crate) use self::preflight::startup_scenario;
pub(crate) use self::recording::Recording;
pub use self::result::CaseResult;
use self::result::rerun_command;
pub(crate) use self::simulation::simulation_timings;
use self::starts::{Quiet, Starts};
use crate::history::Journal;
use crate::judge::{Finding, Judge};
use crate::scenario::{Body, Case};
use crate::subject::{Redactor, Scratch, Subject};
use crate::types::{InputError, Profile, Verdict};

/// How often a case is run in all, if each time the machine stalls just before it goes wrong.
const MAX_ATTEMPTS: u32 = 6;
/// The rest of the run may be what stalls the machine, so it is held back from this attempt on.
const FIRST_QUIET_ATTEMPT: u32 = 3;

/// Runs cases against one subject. Any number may be under way at once: only start-ups take turns.
pub struct Runner {
    pub(crate) subject: Subject,
    pub(crate) profile: Profile,
    touchstone: PathBuf,
    starts: Arc<Starts>,
    /// Held by the next case to start, unless it has waited for an owner already and so goes ahead.
    next_in_line: Semaphore,
    pub(crate) interrupt: CancellationToken,
    first_runs: FirstRuns,
}

impl Runner {
    /// `touchstone` is the path of the `touchstone` binary, which plays the fake servers.
    pub fn new(subject: Subject, touchstone: impl Into<PathBuf>) -> Result<Self, InputError> {
        subject.require_installed()?;
        Ok(Self {
            profile: subject.profile.clone(),
            subject,
            touchstone: touchstone.into(),
            starts: Arc::new(Starts::new(cores())),
            next_in_line: Semaphore::new(1),
            interrupt: CancellationToken::new(),
            first_runs: FirstRuns::default(),
        })
    }

    /// A runner of another subject, whose start-ups take turns with this one's.
    pub fn for_subject(&self, subject: Subject) -> Result<Self, InputError> {
        Ok(Self { starts: Arc::clone(&self.starts), ..Self::new(subject, &self.touchstone)? })
    }

    /// A runner of the same subject, whose runs can be interrupted apart from this one's.
    pub(crate) fn branch(&self) -> Self {
        Self {
            subject: self.subject.clone(),
            profile: self.profile.clone(),
            touchstone: self.touchstone.clone(),
            starts: Arc::clone(&self.starts),
            next_in_line: Semaphore::new(1),
            interrupt: self.interrupt.child_token(),
            first_runs: FirstRuns::default(),
        }
    }

    /// The order in which to start cases that run side by side, so that the last ends soonest.
    pub fn in_start_order(&self, cases: &[Case]) -> Vec<Case> {
        let owners =
            HashSet::<&String>::from_iter(cases.iter().flat_map(|it| &it.scenario.relies_on));
        let (timings, mut cases) = (&self.subject.timings, cases.to_vec());
        // Owners go first, since others wait for them. Then the longest, so that the rest fit inside
        // their waits.
        cases.sort_by_cached_key(|Case { scenario, .. }| {
            let wait = scenario.planned_wait(timings) + scenario.retry_time(timings);
            Reverse((owners.contains(&scenario.id), wait))
        });
        cases
    }

    /// Runs one case and judges it. It needs a Tokio runtime with I/O and time enabled.
    ///
    /// The scenarios whose rules the case relies on are run first, unless this runner has run them.
    pub async fn run(&self, case: &Case) -> CaseResult {
        match self.take_first_run(case).await {
            Some(result) => result,
            None => self.run_under(case, &self.profile).await,
        }
    }

    /// Runs a case and no other beside it. The rules that every run is watched for are left to their
    /// own scenarios.
    pub(crate) async fn run_alone(&self, case: &Case) -> CaseResult {
        self.run_alone_under(case, &self.profile).await
    }

    async fn run_alone_under(&self, case: &Case, profile: &Profile) -> CaseResult {
        let (rerun, mut attempts, mut quiet) = (rerun_command(case, self, profile), 0, None);
        loop {
            attempts += 1;
            if attempts == FIRST_QUIET_ATTEMPT {
                quiet = self.interrupt.run_until_cancelled(self.starts.quiet()).await;
            }
            let (finding, recording) = self.attempt(case, profile, quiet.as_deref()).await;
            if attempts == MAX_ATTEMPTS || !finding.as_ref().is_some_and(|it| it.after_stall) {
                return CaseResult { case: case.clone(), finding, recording, attempts, rerun };
            }
        }
    }

    async fn run_under(&self, case: &Case, profile: &Profile) -> CaseResult {
        let rerun = rerun_command(case, self, profile);
        let (finding, recording, attempts) = (None, Recording::default(), 0);
        let mut result = CaseResult { case: case.clone(), finding, recording, attempts, rerun };
        if let Some(why) = self.subject.why_unsupported(case) {
            let expected = "the subject claims all that the scenario needs";
            result.finding = Some(Finding::new(Verdict::Unsupported, expected, why));
            return result;
        }
        let mut block = self.block_among(case, &case.scenario.relies_on).await;
        if block.is_none() {
            result = self.run_alone_under(case, profile).await;
            block = self.block_among(case, result.owners_of_failed_step()).await;
            let watched = std::mem::take(&mut result.recording.watched_failures);
            result.finding = result.finding.take().or(self.unreported(case, watched).await);
        }
        if let Some(Block { finding, rerun }) = block {
            (result.finding, result.rerun) = (Some(finding), rerun);
        }
        result
    }

    async fn attempt(
        &self,
        case: &Case,
        profile: &Profile,
        quiet: Option<&Quiet>,
    ) -> (Option<Finding>, Recording) {
        let earlier_panics = panics::count();
        let judged = AssertUnwindSafe(async {
            let judge = Judge { profile, ..self.judge(case) };
            let mut recording = self.record(case, judge, quiet).await?;
            let finding = judge.judge(&recording.history);
            if finding.is_none() {
                recording.watched_failures = judge.watched_failures(&recording.history);
            }
            Some((finding, recording))
        });
        let error = |happened: &str| {
            let expected = "the harness can run the scenario";
            (Some(Finding::new(Verdict::Error, expected, happened)), Recording::default())
        };
        match (judged.catch_unwind().await, panics::since(earlier_panics)) {
            // It may have been in a task of this run, whose history then proves nothing.
            (_, Some(panic)) => error(&format!("Touchstone {panic}")),
            (Err(_), None) => error("Touchstone panicked"),
            (Ok(None), None) => error("it was interrupted"),
            (Ok(Some((mut finding, mut recording))), None) => {
                let redactor = Redactor::of(&self.subject);
                recording.redact(&redactor);
                finding.iter_mut().for_each(|finding| redactor.redact(&mut finding.happened));
                (finding, recording)
            }
        }
    }

    /// Returns `None` if the run was interrupted. Either way no process or file of it is left.
    async fn record(
        &self,
        case: &Case,
        judge: Judge<'_>,
        quiet: Option<&Quiet>,
    ) -> Option<Recording> {
        let turn = async {
            let _place = match case.scenario.relies_on.is_empty() && quiet.is_none() {
                true => self.next_in_line.acquire().await.ok(),
                false => None,
            };
            self.starts.permits(quiet).acquire().await.ok()
        };
        let permit = self.interrupt.run_until_cancelled(turn).await?;
        // A heavy case keeps its permit. Beside a start-up on every core it would miss its deadline.
        let is_heavy = matches!(&case.scenario.body, Body::Host(host) if host.is_cpu_heavy());
        let (permit, _kept) = if is_heavy { (None, permit) } else { (permit, None) };
        let (journal, start) = (Journal::new(), Instant::now());
        let outcome = match &case.scenario.body {
            Body::Host(host) => self.record_host(judge, host, &journal, permit).await,
            Body::Dialogue(it) => self.record_dialogue(judge, it, &journal, permit).await,
        };
        let recording = outcome.unwrap_or_else(|error| {
            journal.harness_error(error);
            Recording { history: journal.close(), ..Recording::default() }
        });
        (!self.interrupt.is_cancelled()).then(|| Recording { length: start.elapsed(), ..recording })
    }

    /// A new scratch folder, in which to launch the subject.
    pub(crate) fn scratch(&self) -> io::Result<Scratch> {
        Scratch::new(&self.subject, &self.touchstone)
    }

    /// Whether the subject claims all that the case needs.
    pub fn supports(&self, case: &Case) -> bool {
        self.subject.supports(case)
    }

    fn judge<'a>(&'a self, case: &'a Case) -> Judge<'a> {
        let Case { scenario, transport, revision } = case;
        let (timings, profile) = (&self.subject.timings, &self.profile);
        Judge { scenario, transport: *transport, revision: *revision, timings, profile }
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
