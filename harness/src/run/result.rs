//! What a run of one case returns.

use touchstone_fixtures::script::Launch;

use super::{Recording, Runner};
use crate::judge::{Finding, Violation};
use crate::scenario::{Body, Case, Diagnosis};
use crate::types::{Profile, Severity, Transport, Verdict};

const MAX_SERVE_COMMANDS: usize = 3;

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

    /// The id of the cause of its failure, or of the failure that blocked it. Otherwise, that of the
    /// scenario's own cause.
    pub fn cause(&self) -> &str {
        &self.diagnosis().cause
    }

    /// The severity that goes with [`Self::cause`].
    pub fn severity(&self) -> Severity {
        self.diagnosis().severity
    }

    /// The scenario whose rule this one relies on, if the subject breaks that. The verdict is then
    /// [`Verdict::Inconclusive`].
    pub fn blocked_by(&self) -> Option<&str> {
        self.finding.as_ref()?.blocked_by.as_deref()
    }

    pub(crate) fn counts(&self, is_strict: bool) -> bool {
        self.verdict().counts(self.severity(), self.blocked_by().is_some(), is_strict)
    }

    /// For a host's failure, the commands that play its servers by hand. If there are many, only
    /// the first few that misbehave.
    pub(crate) fn serve_commands(&self) -> Vec<String> {
        let Case { scenario, transport, revision } = &self.case;
        let (Body::Host(host), Verdict::Fail) = (&scenario.body, self.verdict()) else {
            return Vec::new();
        };
        let mut servers = host.servers_by_interest();
        servers.retain(|server| host.servers[*server].launch != Launch::Missing);
        let command = |server: &str| {
            let (revision, events) = (revision.to_string(), format!("{server}.jsonl"));
            let mut words = vec!["touchstone", "serve", scenario.reference()];
            words.extend(["--server", server].iter().filter(|_| host.servers.len() > 1));
            words.extend(["--revision", &revision]);
            words.extend(if *transport == Transport::Stdio {
                ["--events", &events]
            } else {
                ["--http", "0"]
            });
            words.extend((*transport == Transport::Sse).then_some("--sse"));
            shlex::try_join(words).unwrap_or_default()
        };
        servers.into_iter().take(MAX_SERVE_COMMANDS).map(command).collect()
    }

    fn diagnosis(&self) -> &Diagnosis {
        let found = self.finding.as_ref().and_then(|finding| finding.diagnosis.as_ref());
        found.unwrap_or(&self.case.scenario.diagnosis)
    }

    /// What the step that went wrong relies on. No broken precondition explains a misrouted call.
    pub(super) fn owners_of_failed_step(&self) -> &[String] {
        match &self.finding {
            Some(Finding { violation: Some(Violation::Misrouting(_)), .. }) | None => &[],
            Some(Finding { verdict: Verdict::Error, .. }) => &[],
            // The start counts as part of the first step.
            Some(Finding { step, violation, .. }) => {
                let step = step.or(violation.map(|_| 0));
                step.map_or(&[], |step| self.case.scenario.step(step).relies_on)
            }
        }
    }
}

/// The shell command that runs just this scenario again.
pub(crate) fn rerun_command(case: &Case, runner: &Runner, profile: &Profile) -> String {
    let scenario = &case.scenario;
    let mut words = vec!["touchstone", "certify", scenario.reference()];
    // The profile is named only if the subject's own would judge the case differently.
    let (name, usual) = (profile.without_core().to_string(), &runner.subject.profile);
    if usual.is_core || !case.is_judged_alike(profile, usual) {
        words.extend(["--profile", &name]);
    }
    let (transport, revision) = (case.transport.to_string(), case.revision.to_string());
    if scenario.expansions.len() > 1 || case.name() != case.id() {
        words.extend(["--transport", &transport, "--revision", &revision]);
    }
    words.extend(runner.subject.selector.iter().map(String::as_str));
    shlex::try_join(words).unwrap_or_default()
}
