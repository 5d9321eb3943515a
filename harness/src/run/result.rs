//! What a run of one case returns.

use super::{Recording, Runner};
use crate::judge::Finding;
use crate::scenario::Case;
use crate::types::Verdict;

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
