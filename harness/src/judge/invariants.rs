//! The rules that hold in every scenario and under every profile.

use super::view::{Call, View, call_mentioned};
use super::{Breach, Finding, Settled};
use crate::history::{Entry, Event};
use crate::scenario::Invariant;
use crate::types::{Basis, Role, Verdict};

pub(crate) const MISDELIVERY: &str =
    "A model that is handed the result of another call acts on false facts.";

/// No call runs another tool than the one named, and no caller gets another's result.
pub(super) fn calls_stay_on_course(view: &View<'_>) -> Option<Finding> {
    wrong_tool(view).or_else(|| wrong_caller(view))
}

fn wrong_tool(view: &View<'_>) -> Option<Finding> {
    view.calls.iter().find_map(|call| {
        call.effects.iter().find_map(|&index| {
            let (server, _, event) = view.history[index].at_server()?;
            let (tool, _) = call_mentioned(event)
                .filter(|(tool, _)| (server, *tool) != (&call.tool.server, &call.tool.tool))?;
            let offered = view.listings().rev().find(|(at, offers)| {
                *at < call.sent
                    && offers.iter().any(|offer| {
                        offer.name == call.name && offer.tool.as_ref() == Some(call.tool)
                    })
            });
            let happened = format!(
                "{} was a call of {} by the name {}, and it ran {server}/{tool}",
                call.token, call.tool, call.name
            );
            let breach = Breach::new(happened, [index])
                .beside(call.trail())
                .beside(offered.map(|(at, _)| at));
            let basis = Basis::Resilience(
                "A model that asks for one tool must never set off another.".to_owned(),
            );
            Some(Finding {
                basis: Some(basis),
                step: Some(call.step),
                ..breach.into_finding(
                    Verdict::Fail,
                    "a call runs the tool that it names, or none",
                    view.history,
                )
            })
        })
    })
}

fn wrong_caller(view: &View<'_>) -> Option<Finding> {
    let owners: std::collections::HashMap<&str, usize> = view
        .calls
        .iter()
        .enumerate()
        .flat_map(|(owner, call)| call.answers.iter().map(move |answer| (answer.nonce, owner)))
        .collect();
    view.calls.iter().find_map(|call| {
        // An error may quote an earlier one as its cause, so only a success can be misdelivered.
        let ending = call.ending.as_ref().filter(|ending| !ending.is_error)?;
        let foreign = ending
            .nonces
            .iter()
            .filter(|nonce| call.answers.iter().all(|answer| answer.nonce != *nonce));
        let owner = &view.calls[*foreign.filter_map(|nonce| owners.get(nonce.as_str())).next()?];
        let happened = format!("{} got the result of {}", call.label(), owner.label());
        let breach =
            Breach::new(happened, [ending.index]).beside(call.trail()).beside(owner.trail());
        let basis = Basis::Resilience(MISDELIVERY.to_owned());
        Some(Finding {
            basis: Some(basis),
            step: Some(call.step),
            ..breach.into_finding(
                Verdict::Fail,
                "each result goes to the call that it answers",
                view.history,
            )
        })
    })
}

fn survival_basis(role: Role) -> Basis {
    if role.is_host() {
        return Invariant::Survives.basis().clone();
    }
    let harm =
        "A server that dies or hangs takes all its tools, and every call under way, with it.";
    Basis::Resilience(harm.to_owned())
}

/// The subject neither dies, hangs nor floods its output.
pub(super) fn subject_survives(
    role: Role,
    history: &[Entry],
    calls: &[Call<'_>],
) -> Option<Finding> {
    let (index, how, timed_out) =
        history.iter().enumerate().find_map(|(index, entry)| match &entry.event {
            Event::SubjectFailed { how, timed_out } => Some((index, how, *timed_out)),
            _ => None,
        })?;
    let before = &history[..index];
    let step = before.iter().rev().find_map(|entry| match entry.event {
        Event::StepStarted { step, .. } => Some(step),
        _ => None,
    });
    let garbage = before
        .iter()
        .enumerate()
        .filter(|(_, entry)| matches!(entry.event, Event::StdoutNoise { .. }))
        .map(|(index, _)| index);
    let unanswered =
        calls.iter().filter(|call| call.ending.is_none()).flat_map(|call| call.trail());
    let written = (0..index).filter(|at| {
        matches!(before[*at].event, Event::RequestSent { .. } | Event::LineWritten { .. })
    });
    // A reply that is spread over lines, or has text before it, is among these.
    let last_call = calls.iter().rfind(|call| call.ending.is_none());
    let unread = garbage.clone().find(|at| last_call.is_some_and(|call| call.sent < *at));
    let happened = match (unread, how.strip_prefix("hangs: ")) {
        (Some(at), Some(miss)) => {
            format!(
                "the {role} gives no answer that can be read: {miss}, and {}",
                before[at].text()
            )
        }
        _ => format!("the {role} {how}"),
    };
    let breach = Breach::new(happened, [index])
        .settled(if timed_out { Settled::At(index) } else { Settled::Regardless })
        .beside(garbage.take(3))
        .beside(unanswered)
        .beside(written.rev().take(4));
    let finding = breach.into_finding(
        Verdict::Fail,
        format!("the {role} stays up and answers every request"),
        history,
    );
    Some(Finding { basis: Some(survival_basis(role)), step, ..finding })
}
