//! Puts a failure down to a cause. The cause follows the rule that broke, which need not be the one
//! in the scenario's title.

use super::Judge;
use super::finding::{Finding, Misrouting, Violation};
use crate::history::{Entry, Event};
use crate::scenario::{CAUSES, Diagnosis, Invariant, REQUIREMENTS};
use crate::types::{Basis, Severity, Verdict};

impl Judge<'_> {
    /// Gives a failure its cause. One that breaks only a standing rule, of which the profile does
    /// not ask, becomes inconclusive.
    pub(super) fn diagnose(&self, mut finding: Finding, history: &[Entry]) -> Finding {
        let shown = finding.diagnosis.take();
        let Some(violation) = finding.violation.filter(|_| finding.verdict == Verdict::Fail) else {
            return finding;
        };
        let scenario = self.scenario;
        let diagnosis = match violation {
            Violation::Expectation { step } => {
                self.cite_requirements(&mut finding, step);
                // A user's own cause stays as it is.
                let own = scenario.diagnosis_of(step);
                shown.filter(|_| CAUSES.contains_key(&own.cause)).unwrap_or(own)
            }
            Violation::Invariant(Invariant::Survives) => self.diagnose_loss(&mut finding, history),
            Violation::Invariant(
                Invariant::AtMostOnce | Invariant::FiltersHold | Invariant::DeadlinesHold,
            ) => scenario.diagnosis.clone(),
            Violation::Watched => shown.unwrap_or_else(|| scenario.diagnosis.clone()),
            Violation::Misrouting(how) => {
                self.take_basis_of_step(&mut finding);
                Diagnosis::of(match how {
                    Misrouting::SharedName => "name-collisions",
                    Misrouting::WrongTool => "runs-another-tool",
                    Misrouting::WrongCaller => "wrong-caller",
                })
            }
        };
        if finding.basis.as_ref().is_some_and(|basis| self.profile.covers(basis)) {
            finding.diagnosis = Some(diagnosis);
        } else {
            finding.verdict = Verdict::Inconclusive;
            finding.expected = format!("as a precondition, {}", finding.expected);
        }
        finding
    }

    /// For a subject that died or hung. That is the step's own failure if the step was about the loss
    /// of a tool or of the subject, as when it expects a call to time out.
    fn diagnose_loss(&self, finding: &mut Finding, history: &[Entry]) -> Diagnosis {
        let has_hung =
            |it: &Entry| matches!(it.event, Event::SubjectFailed { timed_out: true, .. });
        let (is_host, has_hung) = (self.scenario.role.is_host(), history.iter().any(has_hung));
        // The start counts as part of the first step.
        let index = finding.step.unwrap_or_default();
        if index < self.scenario.step_count() {
            let (step, own) = (self.scenario.step(index), self.scenario.diagnosis_of(index));
            let is_own = match own.severity {
                _ if step.expects.is_none() && step.cause.is_none() => false,
                Severity::Critical => false,
                // A host that starts on healthy servers, and exits on this config, has refused it.
                _ if is_host && !has_hung => {
                    finding.step.is_none() && !history.iter().any(Entry::is_fault)
                }
                Severity::Major => true,
                Severity::Minor | Severity::Advice => false,
            };
            if is_own {
                self.take_basis_of_step(finding);
                step.expects.iter().for_each(|check| finding.expected = check.to_string());
                return own;
            }
        }
        let has_exited = |it: &Entry| matches!(&it.event, Event::Exited { status } if status.starts_with("exit"));
        let has_refused_config = finding.step.is_none()
            && history.iter().any(has_exited)
            && history.iter().all(|entry| entry.at_server().is_none());
        Diagnosis::of(match (is_host, has_hung) {
            (true, true) => "hangs",
            // It has started on another config, and has not met a server in this run.
            (true, false) if has_refused_config => "refuses-the-whole-config",
            (true, false) => "dies",
            (false, _) => "server-dies",
        })
    }

    /// A standing rule that broke in a step has broken that step's expectations too.
    fn take_basis_of_step(&self, finding: &mut Finding) {
        let index = finding.step.unwrap_or_default();
        let step = self.scenario.step(index);
        let basis = step.basis.on(self.transport, self.revision);
        if step.expects.is_some() && self.profile.covers(&basis) {
            finding.basis = Some(basis);
            self.cite_requirements(finding, index);
        }
    }

    /// Gives a finding the requirements of its step, unless its check has named one.
    fn cite_requirements(&self, finding: &mut Finding, step: usize) {
        if finding.requirements.is_empty() {
            // A step that rests on a SHOULD may test a MUST in passing, and cannot tell.
            let is_its_basis = |id: &&String| {
                matches!((&finding.basis, REQUIREMENTS.get(*id)),
                    (Some(Basis::Spec { level, .. }), Some(it)) if it.level == *level)
            };
            let cited = self.scenario.step(step).requirements.iter();
            finding.requirements = cited.filter(is_its_basis).cloned().collect();
        }
    }
}
