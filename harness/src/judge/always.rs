//! Holds every call of a host scenario to the invariants that the scenario lists under `always`.

use touchstone_fixtures::timing::Timing;

use super::finding::{Breach, CheckResult, Finding, Settled, Violation, times};
use super::view::{Call, View};
use crate::history::{Entry, Event, OfferedTool};
use crate::scenario::{Action, Invariant, Settings, ToolRef};
use crate::types::Profile;

pub(super) fn breaches(view: &View<'_>, profile: &Profile) -> impl Iterator<Item = Finding> {
    let invariants = view.scenario.always.iter().filter(|it| profile.covers(it.basis()));
    invariants.flat_map(move |invariant| {
        view.calls.iter().filter_map(move |call| {
            let result = match invariant {
                Invariant::AtMostOnce => at_most_once(view, call),
                Invariant::FiltersHold => filters_hold(view, call),
                Invariant::DeadlinesHold => deadlines_hold(view, call),
                // Every run is held to this one, in `invariants.rs`.
                Invariant::Survives => return None,
            };
            let breach = result.err()?.with_context(call.entries());
            let (violation, basis) = (Violation::Invariant(*invariant), invariant.basis().clone());
            let finding = breach.into_failure(violation, basis, invariant, view.history);
            Some(Finding { step: Some(call.step), ..finding })
        })
    })
}

fn at_most_once(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    if call.effects.len() <= 1 || view.is_repeatable(call) {
        return Ok(());
    }
    let happened = format!("{} took effect {}", call.label(), times(call.effects.len()));
    Err(Breach::proven(happened, call.effects.iter().copied()))
}

fn filters_hold(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    let Some(&arrival) = call.deliveries.first() else { return Ok(()) };
    let hides =
        |settings: Option<&Settings>| settings.is_some_and(|it| it.filters_out(&call.tool.tool));
    // The earliest config from which on, up to the arrival, every config hides the tool.
    let configs = configs(view, &call.tool.server, arrival);
    let hiding = configs.iter().rev().take_while(|(_, settings)| hides(*settings)).last();
    match hiding {
        Some(&(since, _)) if since.is_none_or(|reload| has_reloaded(view, reload, call)) => {
            let happened =
                format!("{} reached the server, though its config hides the tool", call.label());
            // A stall may have used up the time that the host has for a reload.
            let settled = since.map_or(Settled::Regardless, |_| Settled::At(arrival));
            Err(Breach::new(happened, [arrival]).with_context(since).settled(settled))
        }
        _ => Ok(()),
    }
}

/// A host may take its time over a reload. It is done after `recovery`, or once a listing shows it.
fn has_reloaded(view: &View<'_>, reload: usize, call: &Call<'_>) -> bool {
    let has = |offers: &[OfferedTool], wanted: &dyn Fn(&ToolRef) -> bool| {
        offers.iter().any(|offer| offer.tool.as_ref().is_some_and(wanted))
    };
    let has_tool = |offers: &[OfferedTool]| has(offers, &|tool| tool == call.tool);
    let shows_it =
        |offers| !has_tool(offers) && has(offers, &|tool| tool.server == call.tool.server);
    let before = view.listings().rev().find(|(index, _)| *index < reload);
    let mut after = view.listings().filter(|(index, _)| (reload..call.sent).contains(index));
    let waited = view.history[call.sent].at.saturating_sub(view.history[reload].at);
    waited >= view.timings.get(Timing::Recovery)
        || before.is_some_and(|(_, offers)| has_tool(offers))
            && after.any(|(_, offers)| shows_it(offers))
}

/// A host may start a call's clock only when it sends it. Until then the call may wait for a
/// restart, and for each call to its server that was under way when it came.
fn deadlines_hold(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    let end = call.ending.as_ref().map_or(view.history.len() - 1, |ending| ending.index);
    let limits = configs(view, &call.tool.server, end).into_iter().map(|(_, settings)| {
        settings.and_then(|it| it.timeout.as_ref()).map(|timeout| timeout.on(view.timings))
    });
    let Some(timeout) = limits.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max())
    else {
        return Ok(());
    };
    let overlapping = || {
        view.calls.iter().filter(|other| {
            other.sent != call.sent
                && other.sent < end
                && other.ending.as_ref().is_none_or(|it| it.index > call.sent)
        })
    };
    // An agent returns no result to its model until all calls of that turn have ended.
    let is_prompt = |entry: &Entry| matches!(entry.event, Event::Prompted { .. });
    if overlapping().next().is_some() && view.history.iter().any(is_prompt) {
        return Ok(());
    }
    let each = timeout + view.timings.get(Timing::Grace);
    let restart = view.timings.get(Timing::Recovery) + view.timings.get(Timing::ConnectTimeout);
    let ahead = overlapping().filter(|other| other.tool.server == call.tool.server).count();
    let unsent_limit = restart + each.saturating_mul(ahead as u32 + 1);
    let (start, limit, since) = match call.deliveries.iter().rfind(|index| **index < end) {
        // With its server gone it may be waiting to be sent again.
        Some(&arrival) if view.end_of_process(arrival).is_some_and(|exit| exit < end) => {
            (arrival, each + unsent_limit, "reached the server")
        }
        Some(&arrival) => (arrival, each, "reached the server"),
        None => (call.sent, unsent_limit, "was made"),
    };
    let took = view.history[end].at.saturating_sub(view.history[start].at);
    if took <= limit {
        return Ok(());
    }
    let verb = if call.ending.is_some() { "ended" } else { "had not ended" };
    let label = call.label();
    let happened =
        format!("{label} {verb} {took:.2?} after it {since}, and its timeout is {timeout:?}");
    Err(Breach::new(happened, [start, end]))
}

/// The settings of `server` in each config before `end` that has the server, with the place of the
/// reload that gave it.
fn configs<'a>(
    view: &View<'a>,
    server: &str,
    end: usize,
) -> Vec<(Option<usize>, Option<&'a Settings>)> {
    let first = view.scenario.settings.get(server);
    let reloads = view.history[..end].iter().enumerate().filter_map(|(index, entry)| {
        let Event::StepStarted { step, .. } = entry.event else { return None };
        match &view.scenario.steps[step].action {
            Action::Reload(reload) if !reload.broken => {
                Some((Some(index), reload.settings.get(server).or(first)))
            }
            _ => None,
        }
    });
    let all = [(None, first)].into_iter().chain(reloads);
    all.filter(|(_, settings)| settings.is_none_or(|it| !it.absent)).collect()
}
