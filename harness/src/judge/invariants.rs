//! The standing rules, which hold in every scenario: no call is misrouted, and the subject survives.

use std::collections::HashMap;

use super::finding::{Breach, Finding, Misrouting, Settled, Violation};
use super::view::{Call, View, call_mentioned};
use crate::history::{Entry, Event, OfferedTool};
use crate::scenario::Invariant;
use crate::types::{Basis, Role};

/// The harm of giving one call the result of another.
pub(crate) const MISDELIVERY: &str =
    "A model that is handed the result of another call acts on false facts.";

/// Finds a call that ran another tool than the one named, or whose caller got another's result.
pub(super) fn misrouted_call(view: &View<'_>) -> Option<Finding> {
    let finding = |call: &Call<'_>, breach: Breach, how, harm: &str, expected: &str| {
        let (basis, breach) =
            (Basis::Resilience(harm.to_owned()), breach.with_context(call.entries()));
        let finding =
            breach.into_failure(Violation::Misrouting(how), basis, expected, view.history);
        Finding { step: Some(call.step), ..finding }
    };
    let wrong = view.calls.iter().find_map(|call| Some((call, wrong_tool(view, call)?)));
    if let Some((call, (breach, how))) = wrong {
        let harm = "A model that asks for one tool must never set off another.";
        return Some(finding(
            call,
            breach,
            how,
            harm,
            "a call runs the tool that it names, or none",
        ));
    }
    if let Some((call, breach)) = wrong_client(view) {
        let harm = "One user is shown another's question, and answers it in their place.";
        let expected = "a server's question goes to the client whose call caused it";
        return Some(finding(call, breach, Misrouting::WrongCaller, harm, expected));
    }
    let ((call, breach), how) = (wrong_caller(view)?, Misrouting::WrongCaller);
    Some(finding(call, breach, how, MISDELIVERY, "each result goes to the call that it answers"))
}

fn wrong_tool(view: &View<'_>, call: &Call<'_>) -> Option<(Breach, Misrouting)> {
    let Call { token, tool: meant, name, .. } = *call;
    call.effects.iter().find_map(|&index| {
        let (server, _, event) = view.history[index].at_server()?;
        let (tool, _) = call_mentioned(event)
            .filter(|(it, _)| (server, *it) != (&meant.server, &meant.tool))?;
        let is_meant = |it: &OfferedTool| it.name == name && it.tool.as_ref() == Some(meant);
        let offered =
            view.listings().rfind(|(at, all)| *at < call.sent && all.iter().any(is_meant));
        let happened =
            format!("{token} was a call of {meant} by the name {name}, and it ran {server}/{tool}");
        let has_the_name = |it: &OfferedTool| {
            it.name == name
                && it.tool.as_ref().is_some_and(|it| it.server == server && it.tool == tool)
        };
        let how = match view.listings().any(|(_, all)| all.iter().any(has_the_name)) {
            true => Misrouting::SharedName,
            false => Misrouting::WrongTool,
        };
        let latest = view.listings().rfind(|(at, _)| *at < call.sent);
        let listings = offered.into_iter().chain(latest).map(|(at, _)| at);
        Some((Breach::new(happened, [index]).with_context(listings), how))
    })
}

fn wrong_caller<'a>(view: &'a View<'a>) -> Option<(&'a Call<'a>, Breach)> {
    let nonces = |call: &'a Call<'a>| call.answers.iter().map(move |answer| (answer.nonce, call));
    let owners: HashMap<&str, &Call<'_>> = view.calls.iter().flat_map(nonces).collect();
    view.calls.iter().find_map(|call| {
        // An error may quote an earlier one as its cause, so only a success can be misdelivered.
        let ending = call.ending.as_ref().filter(|ending| !ending.is_error)?;
        let is_foreign = |nonce: &&String| call.answers.iter().all(|it| it.nonce != *nonce);
        let owner =
            ending.nonces.iter().filter(is_foreign).find_map(|it| owners.get(it.as_str()))?;
        let happened = format!("{} got the result of {}", call.label(), owner.label());
        Some((call, Breach::new(happened, [ending.index]).with_context(owner.entries())))
    })
}

fn wrong_client<'a>(view: &'a View<'a>) -> Option<(&'a Call<'a>, Breach)> {
    view.history.iter().enumerate().find_map(|(index, entry)| {
        let Event::ClientAsked { token, client, caller } = &entry.event else { return None };
        let caller = caller.filter(|caller| caller != client)?;
        let call = view.calls.iter().find(|call| call.token == token)?;
        let happened = format!(
            "client {client} got a question of {}, which client {caller} made",
            call.label()
        );
        Some((call, Breach::proven(happened, [index])))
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
    let noise = (0..index).filter(|at| matches!(before[*at].event, Event::StdoutNoise { .. }));
    let unanswered =
        calls.iter().filter(|call| call.ending.is_none()).flat_map(|call| call.entries());
    let written = (0..index).filter(|at| {
        matches!(before[*at].event, Event::RequestSent { .. } | Event::LineWritten { .. })
    });
    // A reply that is spread over lines, or has text before it, is recorded as noise.
    let last_call = calls.iter().rfind(|call| call.ending.is_none());
    let unread = noise.clone().find(|at| last_call.is_some_and(|call| call.sent < *at));
    let happened = match (unread, how.split_once(": ").filter(|_| timed_out)) {
        (Some(at), Some((_, miss))) => {
            let noise = before[at].text();
            format!("the {role} gives no answer that can be read: {miss}, and {noise}")
        }
        _ => format!("the {role} {how}"),
    };
    // They show what a flood was made of, or what came just before a death.
    let last_at_servers = (0..index).rev().filter(|at| before[*at].at_server().is_some());
    let breach = Breach::new(happened, [index])
        .with_context(last_at_servers.take(if timed_out { 0 } else { 4 }))
        .settled(if timed_out { Settled::At(index) } else { Settled::Regardless })
        .with_context(noise.take(3))
        .with_context(unanswered)
        .with_context(written.rev().take(4));
    let expected = format!("the {role} stays up and answers every request");
    let violation = Violation::Invariant(Invariant::Survives);
    Some(Finding {
        step,
        ..breach.into_failure(violation, survival_basis(role), expected, history)
    })
}
