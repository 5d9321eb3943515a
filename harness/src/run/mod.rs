//! Plays a case against a subject and returns its result.
//!
//! A player only decides when to move on to the next step. The verdict is drawn afterwards, by the
//! judge, from the finished history.

mod dialogue;
mod host;
pub(crate) mod panics;
mod paused;
mod preflight;
mod recording;
mod result;
mod simulation;

use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::{io, thread};

use futures::FutureExt;
use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub(crate) use self::preflight::startup_scenario;
pub(crate) use self::recording::Recording;
pub use self::result::CaseResult;
use self::result::rerun_command;
pub(crate) use self::simulation::simulation_timings;
use crate::history::Journal;
use crate::judge::{Finding, Judge};
use crate::scenario::{Body, Case};
use crate::subject::{Redactor, Scratch, Subject};
use crate::types::text::listed;
use crate::types::{InputError, Profile, Role, Verdict};

/// How often a case is run in all, if each time the machine stalls just before it goes wrong.
const MAX_ATTEMPTS: u32 = 3;

/// Runs cases against one subject. Any number may be under way at once: only start-ups take turns.
pub struct Runner {
    pub(crate) subject: Subject,
    pub(crate) profile: Profile,
    touchstone: PathBuf,
    /// One for each core, since starting a subject is what takes the CPU.
    start_permits: Arc<Semaphore>,
    pub(crate) interrupt: CancellationToken,
}

impl Runner {
    /// `touchstone` is the path of the `touchstone` binary, which plays the fake servers.
    pub fn new(subject: Subject, touchstone: impl Into<PathBuf>) -> Result<Self, InputError> {
        subject.require_installed()?;
        Ok(Self {
            profile: subject.profile.clone(),
            subject,
            touchstone: touchstone.into(),
            start_permits: Arc::new(Semaphore::new(cores())),
            interrupt: CancellationToken::new(),
        })
    }

    /// A runner of another subject, whose start-ups take turns with this one's.
    pub fn for_subject(&self, subject: Subject) -> Result<Self, InputError> {
        let start_permits = Arc::clone(&self.start_permits);
        Ok(Self { start_permits, ..Self::new(subject, &self.touchstone)? })
    }

    /// A runner of the same subject, whose runs can be interrupted apart from this one's.
    pub(crate) fn branch(&self) -> Self {
        Self {
            subject: self.subject.clone(),
            profile: self.profile.clone(),
            touchstone: self.touchstone.clone(),
            start_permits: Arc::clone(&self.start_permits),
            interrupt: self.interrupt.child_token(),
        }
    }

    /// Runs one case and judges it. It needs a Tokio runtime with I/O and time enabled.
    pub async fn run(&self, case: &Case) -> CaseResult {
        let result = |finding, recording, attempts| CaseResult {
            case: case.clone(),
            finding,
            recording,
            attempts,
            rerun: rerun_command(case, self),
        };
        if let Some(missing) = self.missing_claims(case) {
            let (expected, happened) =
                (format!("the subject has {missing}"), format!("it does not claim {missing}"));
            let finding = Finding::new(Verdict::Unsupported, expected, happened);
            return result(Some(finding), Recording::default(), 0);
        }
        let mut attempts = 0;
        loop {
            attempts += 1;
            let (finding, recording) = self.attempt(case).await;
            if attempts == MAX_ATTEMPTS
                || finding.as_ref().is_none_or(|finding| !finding.after_stall)
            {
                return result(finding, recording, attempts);
            }
        }
    }

    async fn attempt(&self, case: &Case) -> (Option<Finding>, Recording) {
        let earlier_panics = panics::count();
        let judged = AssertUnwindSafe(async {
            let recording = self.record(case).await?;
            Some((self.judge(case).judge(&recording.history), recording))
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
    async fn record(&self, case: &Case) -> Option<Recording> {
        let permit = self.interrupt.run_until_cancelled(self.start_permits.acquire()).await?.ok();
        // A heavy case keeps its permit. Beside a start-up on every core it would miss its deadline.
        let is_heavy = matches!(&case.scenario.body, Body::Host(host) if host.is_cpu_heavy());
        let (permit, _kept) = if is_heavy { (None, permit) } else { (permit, None) };
        let (journal, start) = (Journal::new(), Instant::now());
        let outcome = match &case.scenario.body {
            Body::Host(host) => self.record_host(case, host, &journal, permit).await,
            Body::Dialogue(it) => self.record_dialogue(case, it, &journal, permit).await,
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
        self.missing_claims(case).is_none()
    }

    /// What the case needs and the subject does not claim.
    pub(crate) fn missing_claims(&self, case: &Case) -> Option<String> {
        let subject = &self.subject;
        let (transport, revision) = (case.transport, case.revision);
        let (calls_named_tool, acts_during_a_call) = match &case.scenario.body {
            Body::Host(host) => (false, host.acts_during_a_call()),
            Body::Dialogue(dialogue) => (dialogue.calls_named_tool(), false),
        };
        let features = case.scenario.needs.difference(&subject.features);
        let others = [
            (!subject.transports.contains(&transport), format!("the transport {transport}")),
            (!subject.revisions.contains(&revision), format!("the revision {revision}")),
            (subject.excepts(case), format!("{revision} over {transport}")),
            (
                calls_named_tool && subject.tool.is_none(),
                "a tool that may be called (see --tool)".into(),
            ),
            (
                acts_during_a_call && subject.role == Role::Agent,
                "a way to be asked while a call is under way".into(),
            ),
            (!subject.plays(case), format!("the role of {}", case.scenario.role.with_article())),
        ];
        let others = others.into_iter().filter_map(|(is_missing, what)| is_missing.then_some(what));
        let missing =
            Vec::from_iter(features.map(|it| format!("the feature `{it}`")).chain(others));
        (!missing.is_empty()).then(|| listed(&missing))
    }

    fn judge<'a>(&'a self, case: &'a Case) -> Judge<'a> {
        Judge { scenario: &case.scenario, timings: &self.subject.timings, profile: &self.profile }
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
