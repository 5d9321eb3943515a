//! Checks on the calls of a step.

use touchstone_fixtures::record::{Inbound, ServerEvent};
use touchstone_support::text::clip;

use super::view::{Call, View};
use super::{Breach, Held, Settled, all_hold, times};
use crate::scenario::{Check, Count};

pub(super) fn evaluate(check: &Check, view: &View<'_>, calls: &[&Call<'_>]) -> Held {
    let trails = || calls.iter().flat_map(|call| call.trail());
    match check {
        _ if calls.is_empty() => Err(Breach::undecided(
            "no call was made, since the step's tools were not offered and have no name to guess",
        )),
        Check::Reached(count) => {
            let arrivals: Vec<usize> =
                calls.iter().filter_map(|call| call.deliveries.first().copied()).collect();
            if count.admits(arrivals.len()) {
                return Ok(());
            }
            let happened =
                format!("{} of the {} calls reached the server", arrivals.len(), calls.len());
            let settled = excess(*count, &arrivals, view);
            Err(Breach::new(happened, arrivals)
                .beside(calls.iter().map(|it| it.sent))
                .settled(settled))
        }
        Check::AtOnce(count) => {
            at_once(*count, view, calls).map_err(|breach| breach.beside(trails()))
        }
        _ => all_hold(calls.iter().map(|call| {
            of_one(check, view, call)
                .map_err(|breach| breach.beside(call.trail()).beside(view.lead_up_to(call)))
        })),
    }
}

fn of_one(check: &Check, view: &View<'_>, call: &Call<'_>) -> Held {
    let ending = call.ending.as_ref();
    let holds = match check {
        Check::Answered => call.relays(false),
        Check::PassesOnError => call.relays(true),
        Check::Fails => {
            ending.is_some_and(|ending| ending.is_error && !ending.text.trim().is_empty())
        }
        Check::Pending => ending.is_none(),
        Check::Says(words) => ending.is_some_and(|ending| ending.text.contains(words)),
        Check::EndsWithin(span) => {
            ending.is_some_and(|ending| ending.took <= span.on(view.timings))
        }
        Check::Lasts(span) => ending.is_none_or(|ending| ending.took >= span.on(view.timings)),
        Check::Deliveries(count) => {
            return counted(*count, &call.deliveries, view, call, "reached the server");
        }
        Check::Effects(count) => return counted(*count, &call.effects, view, call, "took effect"),
        Check::Cancelled => return cancelled(view, call),
        Check::NotCancelled => {
            return match call
                .deliveries
                .iter()
                .find_map(|delivery| cancellation_of(view, *delivery))
            {
                Some(index) => Err(Breach::new(format!("{} was cancelled", call.label()), [index])
                    .settled(Settled::At(index))),
                None => Ok(()),
            };
        }
        _ => true,
    };
    if holds {
        return Ok(());
    }
    let is_about_time = matches!(check, Check::Pending | Check::EndsWithin(_) | Check::Lasts(_));
    let is_altered = matches!(check, Check::Says(_)) && (call.relays(false) || call.relays(true));
    let settled = ending.map_or(Settled::AtDeadline, |ending| {
        let is_invented = !ending.is_error && !call.relays(false);
        match !is_about_time && (is_invented || is_altered) {
            true => Settled::Regardless,
            false => Settled::At(ending.index),
        }
    });
    Err(Breach::new(outcome(check, view, call), ending.map(|it| it.index)).settled(settled))
}

/// What the caller got, with the part that matters to `check`.
fn outcome(check: &Check, view: &View<'_>, call: &Call<'_>) -> String {
    let label = match view.first_try_of(call) {
        Some(first) => {
            let span = view.history[call.sent].at.saturating_sub(view.history[first.sent].at);
            format!("on the last of {} tries in {span:.1?}, {}", call.attempt, call.label())
        }
        None => call.label(),
    };
    let Some(ending) = &call.ending else { return format!("{label} had not ended") };
    let text = clip(ending.text.trim(), 300);
    match check {
        Check::EndsWithin(span) | Check::Lasts(span) => {
            format!(
                "{label} ended after {:.2?}, and `{span}` is {:.2?} on this subject",
                ending.took,
                span.on(view.timings)
            )
        }
        _ if ending.is_error && text.is_empty() => format!("{label} failed with no reason given"),
        _ if ending.is_error && call.deliveries.is_empty() => {
            format!("{label} never reached the server, and failed: {text}")
        }
        _ if ending.is_error && call.answers.iter().any(|answer| !answer.is_error) => {
            format!("{label} was answered, but the caller got this in place of the result: {text}")
        }
        _ if ending.is_error => format!("{label} failed: {text}"),
        _ if call.relays(false) => format!("{label} succeeded, with the tool's own result"),
        _ if call.answers.iter().any(|answer| answer.is_error) => {
            format!("{label} was refused by the server and reported as a success: {text}")
        }
        _ => format!(
            "{label} was reported as a success, without a result that the server sent for it: {text}"
        ),
    }
}

fn counted(count: Count, entries: &[usize], view: &View<'_>, call: &Call<'_>, verb: &str) -> Held {
    let happened = match entries.len() {
        number if count.admits(number) => return Ok(()),
        0 => format!("{} never {verb}", call.label()),
        number => format!("{} {verb} {}", call.label(), times(number)),
    };
    let is_doubled = count.max().is_some_and(|max| entries.len() > max.max(1));
    let settled = match is_doubled && !view.is_repeatable(call) {
        true => Settled::Regardless,
        false => excess(count, entries, view),
    };
    Err(Breach::new(happened, entries.iter().copied()).settled(settled))
}

/// Too many `entries` are there for good. Too few might have become enough.
fn excess(count: Count, entries: &[usize], view: &View<'_>) -> Settled {
    let last = entries.iter().max().filter(|_| count.max().is_some_and(|max| entries.len() > max));
    last.map_or(Settled::AtDeadline, |last| view.settled_by(*last))
}

/// Ending the server's process or session tells it just as well as the notification does.
fn cancelled(view: &View<'_>, call: &Call<'_>) -> Held {
    if call.deliveries.is_empty() {
        return Err(Breach::undecided(format!("{} never reached the server", call.label())));
    }
    match call.deliveries.iter().find(|delivery| {
        cancellation_of(view, **delivery).or_else(|| end_of_process(view, **delivery)).is_none()
    }) {
        Some(delivery) => {
            let proof =
                [*delivery].into_iter().chain(call.ending.as_ref().map(|ending| ending.index));
            Err(Breach::new(
                format!(
                    "the server got no cancellation for {}, and is still working on it",
                    call.label()
                ),
                proof,
            ))
        }
        None => Ok(()),
    }
}

fn at_once(count: Count, view: &View<'_>, calls: &[&Call<'_>]) -> Held {
    // A call is at the server from its arrival until its answer, its cancellation or the server's end.
    let stay = |call: &&Call<'_>| {
        let arrival = *call.deliveries.first()?;
        let exits = [
            call.answers.first().map(|answer| answer.index),
            cancellation_of(view, arrival),
            end_of_process(view, arrival),
        ];
        Some(arrival..exits.into_iter().flatten().min().unwrap_or(usize::MAX))
    };
    let stays: Vec<_> = calls.iter().filter_map(stay).collect();
    let present_at = |moment: usize| {
        stays
            .iter()
            .filter(|stay| stay.contains(&moment))
            .map(|stay| stay.start)
            .collect::<Vec<_>>()
    };
    let peak =
        stays.iter().map(|stay| present_at(stay.start)).max_by_key(Vec::len).unwrap_or_default();
    if count.admits(peak.len()) {
        return Ok(());
    }
    let settled = excess(count, &peak, view);
    Err(Breach::new(
        format!("of {} calls, the most at the server at one time was {}", calls.len(), peak.len()),
        peak,
    )
    .settled(settled))
}

/// The cancellation of the request that arrived at `arrival`.
pub(super) fn cancellation_of(view: &View<'_>, arrival: usize) -> Option<usize> {
    let Some((.., ServerEvent::Received { id: Some(id), .. })) = view.history[arrival].at_server()
    else {
        return None;
    };
    later_in_process(
        view,
        arrival,
        |event| matches!(event, ServerEvent::Received { message: Inbound::Cancel { request }, .. } if request == id),
    )
}

pub(super) fn end_of_process(view: &View<'_>, arrival: usize) -> Option<usize> {
    later_in_process(view, arrival, |event| {
        matches!(event, ServerEvent::Exited { .. } | ServerEvent::SessionEnded)
    })
}

fn later_in_process(
    view: &View<'_>,
    after: usize,
    wanted: impl Fn(&ServerEvent) -> bool,
) -> Option<usize> {
    let (server, process, _) = view.history[after].at_server()?;
    (after..view.history.len()).find(|index| {
        view.history[*index]
            .at_server()
            .is_some_and(|(s, p, event)| (s, p) == (server, process) && wanted(event))
    })
}
