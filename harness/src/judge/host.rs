//! Judges one step of a host scenario, and tells the player how its checks stand while it runs.

use touchstone_fixtures::record::ServerEvent;
use touchstone_fixtures::script::describe;

use super::checks::evaluate;
use super::finding::{Breach, Finding, Settled};
use super::view::View;
use super::{BreachFilter, Judge, always};
use crate::history::{Entry, Event, was_skipped};
use crate::scenario::{Action, Check, HostScenario, Reads};
use crate::types::Verdict;

/// How a step's checks stand while the run goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckStatus {
    Hold,
    MayYetHold,
    /// Only new calls could make them hold.
    Broken,
}

impl Judge<'_> {
    pub(super) fn judge_host_step(
        &self,
        host: &HostScenario,
        history: &[Entry],
        index: usize,
        counts: BreachFilter,
    ) -> Option<Finding> {
        if let Some(missed) = missed_injection(host, history) {
            let entry = &history[missed];
            let happened = format!("{} {}", entry.actor(self.scenario.role), entry.text());
            let expected = "the server is running when its fault is due";
            return Some(Breach::new(happened, [missed]).into_inconclusive(expected, history));
        }
        let step = &host.steps[index];
        if step.given.is_empty() && step.expect.is_empty() || was_skipped(history, index) {
            return None;
        }
        let view = View::new(host, self.timings, history);
        let checks = (&step.given[..], &step.expect[..], &step.basis);
        let mut finding =
            self.judge_checks(history, index, checks, counts, |it| evaluate(it, &view, index))?;
        // A step with a cause of its own may prove that before the story's fault.
        let stands_alone = step.cause.is_some() && finding.settled == Settled::Regardless;
        if finding.violation.is_some()
            && !stands_alone
            && !history.iter().any(Entry::is_fault)
            && unfired_rule(&view).is_some()
        {
            (finding.verdict, finding.settled) = (Verdict::Inconclusive, Settled::AtDeadline);
            finding.happened += "; but no fault had fired, so the rule was not put to the test";
        }
        Some(finding)
    }

    pub(crate) fn conditions_hold(
        &self,
        host: &HostScenario,
        history: &[Entry],
        step: usize,
    ) -> bool {
        let view = View::new(host, self.timings, history);
        host.steps[step].conditions.iter().all(|check| evaluate(check, &view, step).is_ok())
    }

    /// Whether one of the invariants under `always` is broken already.
    pub(crate) fn breaks_an_invariant(&self, host: &HostScenario, history: &[Entry]) -> bool {
        let view = || View::new(host, self.timings, history);
        !host.always.is_empty() && always::breaches(&view(), self.profile).next().is_some()
    }

    /// Lets the player see whether waiting longer could help. It covers every check, in the
    /// profile or not, so that a scenario is played the same way under every profile.
    pub(crate) fn check_status(
        &self,
        host: &HostScenario,
        history: &[Entry],
        step: usize,
    ) -> CheckStatus {
        let mut status = CheckStatus::Hold;
        if host.steps[step].checks().next().is_none() {
            return status;
        }
        let view = View::new(host, self.timings, history);
        let calls_ended = view.calls_of(step).iter().all(|call| call.ending.is_some());
        let calls_arrived = view.calls_of(step).iter().all(|call| !call.deliveries.is_empty());
        let is_final = |leaf: &Check| {
            leaf.facts().reads == Reads::Outcomes || calls_arrived && matches!(leaf, Check::Intact)
        };
        for check in host.steps[step].checks().filter(|it| evaluate(it, &view, step).is_err()) {
            if calls_ended && check.leaves().into_iter().all(is_final) {
                return CheckStatus::Broken;
            }
            status = CheckStatus::MayYetHold;
        }
        status
    }
}

/// A step's `do` that found no server process to carry it out, and was not marked `if_running`.
fn missed_injection(host: &HostScenario, history: &[Entry]) -> Option<usize> {
    let mut is_optional = false;
    history.iter().position(|entry| {
        if let Event::StepStarted { step, .. } = entry.event {
            is_optional =
                matches!(host.steps[step].action, Action::Inject { if_running: true, .. });
        }
        !is_optional && matches!(entry.at_server(), Some((.., ServerEvent::Missed { .. })))
    })
}

/// Describes the first rule of a script that is not optional and has fired less often than it should.
pub(super) fn unfired_rule(view: &View<'_>) -> Option<String> {
    view.scenario.servers.iter().find_map(|(server, script)| {
        let mut required = script.script.iter().enumerate().filter(|(_, rule)| !rule.optional);
        required.find_map(|(index, rule)| {
            let firings = view.at(server).filter(
                |(.., it)| matches!(it, ServerEvent::Fault { rule, .. } if *rule == Some(index)),
            );
            let (fired, due, number) = (firings.count(), rule.nth.len().max(1), index + 1);
            let actions = (fired < due).then(|| describe(&rule.actions))?;
            Some(format!("rule {number} of {server} ({actions}) fired {fired} of {due} times"))
        })
    })
}
