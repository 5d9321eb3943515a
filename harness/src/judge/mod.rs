//! Draws a verdict from a history. It is pure: the same history always gives the same verdict.

mod always;
mod calls;
mod conduct;
mod dialogue;
mod evidence;
mod exchange;
mod invariants;
mod offers;
mod servers;
mod stalls;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use touchstone_fixtures::record::ServerEvent;
use touchstone_fixtures::script::describe;
use touchstone_fixtures::timing::Timings;

pub(crate) use self::dialogue::{CATCH_UP_ROUNDS, CATCH_UP_TEXT, DialogueStep};
pub(crate) use self::exchange::{AnswerError, exchanges};
pub(crate) use self::invariants::MISDELIVERY;
use self::stalls::Settled;
use self::view::{Call, View};
use crate::history::{Entry, Event};
use crate::scenario::{Action, Body, Check, HostScenario, Reads, Scenario};
use crate::types::{Basis, Profile, Verdict};

/// Why a run is not a pass.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) step: Option<usize>,
    pub(crate) basis: Option<Basis>,
    pub(crate) expected: String,
    pub(crate) happened: String,
    /// The entries that prove it.
    pub(crate) proof: Vec<usize>,
    /// Those and the few others that make sense of them, in order.
    pub(crate) excerpt: Vec<usize>,
    /// The machine stalled shortly before, so another run may tell more.
    pub(crate) after_stall: bool,
    settled: Settled,
}

impl Finding {
    pub(crate) fn new(
        verdict: Verdict,
        expected: impl fmt::Display,
        happened: impl fmt::Display,
    ) -> Self {
        let (expected, happened) = (expected.to_string(), happened.to_string());
        Self {
            verdict,
            step: None,
            basis: None,
            expected,
            happened,
            proof: Vec::new(),
            excerpt: Vec::new(),
            after_stall: false,
            settled: Settled::Regardless,
        }
    }
}

/// Why a check does not hold.
#[derive(Debug)]
struct Breach {
    happened: String,
    proof: Vec<usize>,
    context: Vec<usize>,
    /// The history cannot show whether it holds.
    undecided: bool,
    settled: Settled,
}

type Held = Result<(), Breach>;

impl Breach {
    fn new(happened: impl Into<String>, proof: impl IntoIterator<Item = usize>) -> Self {
        Self {
            happened: happened.into(),
            proof: proof.into_iter().collect(),
            context: Vec::new(),
            undecided: false,
            settled: Settled::AtDeadline,
        }
    }

    /// A breach that no stall can excuse.
    fn proven(happened: impl Into<String>, proof: impl IntoIterator<Item = usize>) -> Self {
        Self::new(happened, proof).settled(Settled::Regardless)
    }

    fn settled(self, settled: Settled) -> Self {
        Self { settled, ..self }
    }

    fn undecided(happened: impl Into<String>) -> Self {
        Self { undecided: true, ..Self::new(happened, []) }
    }

    fn stderr_overflowed() -> Self {
        Self::undecided("the host wrote more to stderr than the history keeps")
    }

    fn beside(mut self, context: impl IntoIterator<Item = usize>) -> Self {
        self.context.extend(context);
        self
    }

    fn and(mut self, other: Self) -> Self {
        if !self.happened.contains(&other.happened) {
            self.happened = format!("{}; and {}", self.happened, other.happened);
        }
        self.proof.extend(other.proof);
        self.undecided |= other.undecided;
        self.settled = self.settled.max(other.settled);
        self.beside(other.context)
    }

    fn into_finding(
        self,
        verdict: Verdict,
        expected: impl fmt::Display,
        history: &[Entry],
    ) -> Finding {
        let verdict = if self.undecided { Verdict::Inconclusive } else { verdict };
        let excerpt = evidence::excerpt(history, &self.proof, &self.context);
        let settled = if self.undecided { Settled::AtDeadline } else { self.settled };
        Finding {
            proof: self.proof,
            excerpt,
            settled,
            ..Finding::new(verdict, expected, self.happened)
        }
    }
}

/// Judges runs of one scenario on one subject.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) timings: &'a Timings,
    pub(crate) profile: &'a Profile,
}

/// How a step's checks stand while the run goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CheckStatus {
    Hold,
    MayYetHold,
    /// Only new calls could make them hold.
    Broken,
}

impl Judge<'_> {
    /// The first thing that keeps a finished run from being a pass.
    pub(crate) fn judge(&self, history: &[Entry]) -> Option<Finding> {
        let host = match &self.scenario.body {
            Body::Host(host) => Some(View::new(host, self.timings, history)),
            Body::Dialogue(_) => None,
        };
        let host = host.as_ref();
        let harness_error = history.iter().find_map(|entry| match &entry.event {
            Event::HarnessError { error } => {
                Some(Finding::new(Verdict::Error, "the harness can run the scenario", error))
            }
            _ => None,
        });
        let step_ends = history.iter().enumerate().filter_map(|(index, entry)| match entry.event {
            Event::StepEnded { step } => Some((step, &history[..=index])),
            _ => None,
        });
        harness_error.or_else(|| invariants::calls_stay_on_course(host?)).or_else(|| {
            let calls = host.map_or(&[][..], |view| &view.calls);
            let finding = host
                .and_then(|view| always::breaches(view, self.profile).next())
                .or_else(|| { step_ends }.find_map(|(step, so_far)| self.judge_step(so_far, step)))
                .or_else(|| invariants::subject_survives(self.scenario.role, history, calls))
                .or_else(|| self.lack_of_proof(history, host))?;
            Some(self.allow_for_stalls(finding, history, host))
        })
    }

    /// What is wrong at the end of `step`, given the history up to there.
    pub(crate) fn judge_step(&self, history: &[Entry], index: usize) -> Option<Finding> {
        self.first_finding(history, index, |_| true)
    }

    /// The same, counting only the `wanted` breaches of its expectations.
    fn first_finding(
        &self,
        history: &[Entry],
        index: usize,
        wanted: fn(&Breach) -> bool,
    ) -> Option<Finding> {
        let host = match &self.scenario.body {
            Body::Host(host) => host,
            Body::Dialogue(dialogue) => return self.judge_turn(dialogue, history, index, wanted),
        };
        let (step, missed) = (&host.steps[index], self.missed_order(host, history));
        if missed.is_none() && step.given.is_empty() && step.expect.is_empty() {
            return None;
        }
        let view = View::new(host, self.timings, history);
        let first_breach = |checks: &[Check], wanted: fn(&Breach) -> bool| {
            checks.iter().find_map(|check| {
                evaluate(check, &view, index)
                    .err()
                    .filter(wanted)
                    .map(|breach| (check.to_string(), breach))
            })
        };

        let finding = if let Some(missed) = missed {
            let happened =
                format!("{} {}", history[missed].actor(self.scenario.role), history[missed].text());
            Breach::new(happened, [missed]).into_finding(
                Verdict::Inconclusive,
                "the server is running when its fault is due",
                view.history,
            )
        } else if let Some((check, breach)) = first_breach(&step.given, |_| true) {
            breach.into_finding(
                Verdict::Inconclusive,
                format!("as a precondition, {check}"),
                view.history,
            )
        } else {
            let (check, mut breach) =
                first_breach(&step.expect, wanted).filter(|_| self.profile.covers(&step.basis))?;
            let has_fired = history
                .iter()
                .any(|entry| matches!(entry.at_server(), Some((.., ServerEvent::Fault { .. }))));
            if !has_fired && self.unfired_rule(&view).is_some() {
                breach.undecided = true;
                breach.happened += "; but no fault had fired, so the rule was not put to the test";
            }
            Finding {
                basis: Some(step.basis.clone()),
                ..breach.into_finding(Verdict::Fail, check, view.history)
            }
        };
        Some(Finding { step: Some(index), ..finding })
    }

    /// Whether one of the invariants under `always` is broken already.
    pub(crate) fn breaks_an_invariant(&self, host: &HostScenario, history: &[Entry]) -> bool {
        !host.always.is_empty()
            && always::breaches(&View::new(host, self.timings, history), self.profile)
                .next()
                .is_some()
    }

    /// An order that the story needed, and that found no process to carry it out.
    fn missed_order(&self, host: &HostScenario, history: &[Entry]) -> Option<usize> {
        let mut is_optional = false;
        history.iter().position(|entry| {
            if let Event::StepStarted { step, .. } = entry.event {
                let action = &host.steps[step].action;
                is_optional = matches!(action, Action::Inject { if_running: true, .. });
            }
            !is_optional && matches!(entry.at_server(), Some((.., ServerEvent::Missed { .. })))
        })
    }

    /// Lets the runner see whether waiting longer could help. It covers every check, in the
    /// profile or not, so that a story is told the same way under every profile.
    pub(crate) fn check_status(
        &self,
        host: &HostScenario,
        history: &[Entry],
        step: usize,
    ) -> CheckStatus {
        if host.steps[step].checks().next().is_none() {
            return CheckStatus::Hold;
        }
        let view = View::new(host, self.timings, history);
        let calls_ended = view.calls_of(step).iter().all(|call| call.ending.is_some());
        let mut standing = CheckStatus::Hold;
        for check in host.steps[step].checks().filter(|check| evaluate(check, &view, step).is_err())
        {
            if calls_ended && check.leaves().iter().all(|leaf| leaf.source() == Reads::Outcomes) {
                return CheckStatus::Broken;
            }
            standing = CheckStatus::MayYetHold;
        }
        standing
    }

    /// A run in which nothing went wrong may still have shown nothing.
    fn lack_of_proof(&self, history: &[Entry], host: Option<&View<'_>>) -> Option<Finding> {
        let ended =
            history.iter().filter(|entry| matches!(entry.event, Event::StepEnded { .. })).count();
        let steps = self.scenario.step_count();
        let (expected, happened) = if ended < steps {
            ("every step is run", format!("the run ended after {ended} of {steps} steps"))
        } else if let Some(unfired) = self.unfired_rule(host?) {
            ("every scripted fault fires", unfired)
        } else if !host?.calls.iter().any(|call| call.relays(false)) {
            ("at least one call gets its tool's own result", "none did".to_owned())
        } else {
            return None;
        };
        Some(Breach::new(happened, []).into_finding(Verdict::Inconclusive, expected, history))
    }

    fn unfired_rule(&self, view: &View<'_>) -> Option<String> {
        view.scenario.servers.iter().find_map(|(server, script)| {
            script.script.iter().enumerate().filter(|(_, rule)| !rule.optional).find_map(|(index, rule)| {
                let is_this_rule = |event: &ServerEvent| matches!(event, ServerEvent::Fault { rule, .. } if *rule == Some(index));
                let (fired, due) = (view.at(server).filter(|(.., event)| is_this_rule(event)).count(), rule.nth.len().max(1));
                (fired < due).then(|| format!("rule {} of {server} ({}) fired {fired} of {due} times", index + 1, describe(&rule.actions)))
            })
        })
    }
}

fn evaluate(check: &Check, view: &View<'_>, step: usize) -> Held {
    let calls = view.calls_of(step);
    // "Answered or fails" lets each call go its own way, so the choice is made call by call.
    if calls.len() > 1 && check.leaves().iter().all(|leaf| leaf.is_per_call()) {
        return all_hold(calls.iter().map(|call| evaluate_on(check, view, step, &[call])));
    }
    evaluate_on(check, view, step, &calls)
}

/// The first breach that no stall can excuse, or else the first.
fn all_hold(outcomes: impl Iterator<Item = Held>) -> Held {
    let breaches = outcomes.filter_map(Result::err);
    breaches.min_by_key(|breach| breach.settled != Settled::Regardless).map_or(Ok(()), Err)
}

fn evaluate_on(check: &Check, view: &View<'_>, step: usize, calls: &[&Call<'_>]) -> Held {
    let Check::AnyOf(options) = check else {
        return match check.source() {
            Reads::Outcomes | Reads::Deliveries => calls::evaluate(check, view, calls),
            Reads::Listing => offers::evaluate(check, view, step),
            Reads::Zombies | Reads::Records => servers::evaluate(check, view, step),
        };
    };
    let mut breaches = Vec::new();
    for option in options {
        match all_hold(option.iter().map(|check| evaluate_on(check, view, step, calls))) {
            Ok(()) => return Ok(()),
            Err(breach) => breaches.push(breach),
        }
    }
    let merged = breaches.into_iter().reduce(Breach::and);
    Err(merged.unwrap_or_else(|| Breach::undecided("`any_of` has no options")))
}

/// "once", "twice", "3 times"
fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}
