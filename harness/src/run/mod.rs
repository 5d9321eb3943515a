//! Runs cases against a subject.

mod bare;
mod dialogue;
pub(crate) mod panics;
mod paused;
mod player;
mod preflight;
mod result;
mod second_host;
mod simulation;
mod trial;

use std::num::NonZeroUsize;
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use futures::FutureExt;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

pub(crate) use self::bare::{BareSubject, Model, WayIn};
pub use self::result::CaseResult;
use self::result::rerun_command;
pub(crate) use self::trial::{Recording, scratch_folder};
pub(crate) use crate::connect::driver::{LONGEST_LINE, answer_to, initialize_params};
use crate::judge::{Finding, Judge};
use crate::scenario::{Body, Case};
use crate::subject::Subject;
use crate::subject::redact::Redactor;
use crate::types::text::listed;
use crate::types::{InputError, Profile, Role, Verdict};

/// How often a case is run in all, if each time the machine stalls just before it goes wrong.
const MAX_ATTEMPTS: u32 = 3;

/// Runs cases against one subject. Any number may be under way at once: only start-ups take turns.
pub struct Runner {
    pub(crate) subject: Subject,
    pub(crate) profile: Profile,
    touchstone: PathBuf,
    start_ups: Arc<Semaphore>,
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
            start_ups: Arc::new(Semaphore::new(cores())),
            interrupt: CancellationToken::new(),
        })
    }

    /// A runner of another subject, whose start-ups take turns with this one's.
    pub fn for_subject(&self, subject: Subject) -> Result<Self, InputError> {
        let start_ups = Arc::clone(&self.start_ups);
        Ok(Self { start_ups, ..Self::new(subject, &self.touchstone)? })
    }

    /// A runner of the same subject, whose runs can be interrupted apart from this one's.
    pub(crate) fn branch(&self) -> Self {
        Self {
            subject: self.subject.clone(),
            profile: self.profile.clone(),
            touchstone: self.touchstone.clone(),
            start_ups: Arc::clone(&self.start_ups),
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
        if let Some(lack) = self.lack(case) {
            return result(
                Some(Finding::new(
                    Verdict::Unsupported,
                    format!("the subject has {lack}"),
                    format!("it does not claim {lack}"),
                )),
                Recording::default(),
                0,
            );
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
                redactor.redact_recording(&mut recording);
                finding.iter_mut().for_each(|finding| redactor.redact(&mut finding.happened));
                (finding, recording)
            }
        }
    }

    /// Whether the subject claims all that the case needs.
    pub fn supports(&self, case: &Case) -> bool {
        self.lack(case).is_none()
    }

    /// What the case needs and the subject does not claim.
    pub(crate) fn lack(&self, case: &Case) -> Option<String> {
        let subject = &self.subject;
        let mut lacking: Vec<String> = case
            .scenario
            .needs
            .difference(&subject.features)
            .map(|feature| format!("the feature `{feature}`"))
            .collect();
        lacking.extend(
            (!subject.transports.contains(&case.transport))
                .then(|| format!("the transport {}", case.transport)),
        );
        lacking.extend(
            (!subject.revisions.contains(&case.revision))
                .then(|| format!("the revision {}", case.revision)),
        );
        lacking.extend(
            subject.excepts(case).then(|| format!("{} over {}", case.revision, case.transport)),
        );
        let calls_tool = matches!(&case.scenario.body, Body::Dialogue(it) if it.calls_named_tool());
        lacking.extend(
            (calls_tool && subject.tool.is_none())
                .then(|| "a tool that may be called (see --tool)".to_owned()),
        );
        lacking.extend(
            (subject.role == Role::Agent
                && matches!(&case.scenario.body, Body::Host(it) if it.acts_during_a_call()))
            .then(|| "a way to be asked while a call is under way".to_owned()),
        );
        let role = case.scenario.role.with_article();
        lacking.extend((!subject.plays(case)).then(|| format!("the role of {role}")));
        (!lacking.is_empty()).then(|| listed(&lacking))
    }

    fn judge<'a>(&'a self, case: &'a Case) -> Judge<'a> {
        Judge { scenario: &case.scenario, timings: &self.subject.timings, profile: &self.profile }
    }
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
