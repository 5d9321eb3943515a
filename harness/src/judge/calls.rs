//! The checks on the calls of a step: what the caller got, and what happened at the server.

use touchstone_fixtures::timing::Span;
use touchstone_support::text::clip;

use super::finding::{Breach, CheckResult, Settled, all_hold, times};
use super::view::{Call, Ending, View};
use crate::scenario::Count;

/// Holds if `judge` accepts every call.
pub(super) fn each(
    view: &View<'_>,
    calls: &[&Call<'_>],
    judge: &dyn Fn(&Call<'_>) -> CheckResult,
) -> CheckResult {
    any_was_made(calls)?;
    all_hold(calls.iter().map(|call| {
        judge(call).map_err(|breach| {
            // One that comes after the answer changed nothing, and would read as the cause.
            let answered = call.answers.first().map_or(usize::MAX, |answer| answer.index);
            let cancellations = call.deliveries.iter().filter_map(|at| view.cancellation_of(*at));
            let cancellations = cancellations.filter(|at| *at < answered);
            breach
                .with_context(call.entries())
                .with_context(cancellations)
                .with_context(view.lead_up_to(call))
        })
    }))
}

fn any_was_made(calls: &[&Call<'_>]) -> CheckResult {
    let why = "no call was made, since the step's tools were not offered and have no name to guess";
    if calls.is_empty() { Err(Breach::undecided(why)) } else { Ok(()) }
}

/// For a check on what the caller got. No stall excuses a success that no server sent.
pub(super) fn outcome(view: &View<'_>, call: &Call<'_>, holds: bool) -> CheckResult {
    let is_invented = call.ending.as_ref().is_some_and(|it| !it.is_error) && !call.relays(false);
    let result = ended_as(view, call, None, holds);
    result.map_err(|breach| if is_invented { breach.settled(Settled::Regardless) } else { breach })
}

pub(super) fn fails(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    let is_error = call.ending.as_ref().is_some_and(|it| it.is_error);
    let result = outcome(view, call, call.fails_with_a_reason());
    result.map_err(|breach| breach.caused_by(is_error.then_some("gives-no-reason")))
}

/// No stall excuses a server's own answer that was passed on without the words.
pub(super) fn says(view: &View<'_>, call: &Call<'_>, words: &str) -> CheckResult {
    let is_relayed = call.relays(false) || call.relays(true);
    let result =
        outcome(view, call, call.ending.as_ref().is_some_and(|it| it.text.contains(words)));
    result.map_err(|breach| if is_relayed { breach.settled(Settled::Regardless) } else { breach })
}

/// Unless the check `holds`, says how the call ended or, if the check has a `span`, when.
pub(super) fn ended_as(
    view: &View<'_>,
    call: &Call<'_>,
    span: Option<&Span>,
    holds: bool,
) -> CheckResult {
    if holds {
        return Ok(());
    }
    let label = match view.first_try_of(call) {
        Some(first) => {
            let span = view.history[call.sent].at.saturating_sub(view.history[first.sent].at);
            format!("on the last of {} tries in {span:.1?}, {}", call.attempt, call.label())
        }
        None => call.label(),
    };
    let Some(Ending { index, took, is_error, text, .. }) = call.ending else {
        return Err(Breach::new(format!("{label} had not ended"), []));
    };
    let text = clip(text.trim(), 300);
    let was_answered = call.answers.iter().any(|answer| !answer.is_error && answer.index < index);
    let happened = match span.map(|span| (span, span.on(view.timings))) {
        Some((span, length)) => {
            format!("{label} ended after {took:.2?}, where `{span}` is {length:.2?}, with: {text}")
        }
        _ if text.is_empty() && was_answered => {
            format!("{label} was answered, but the caller got nothing of the result")
        }
        _ if is_error && text.is_empty() => format!("{label} failed with no reason given"),
        _ if is_error && call.deliveries.is_empty() => {
            format!("{label} never reached the server, and failed: {text}")
        }
        _ if is_error && was_answered => {
            format!("{label} was answered, but the caller got this in place of the result: {text}")
        }
        _ if is_error => format!("{label} failed: {text}"),
        _ if call.relays(false) => format!("{label} succeeded, and the caller got: {text}"),
        _ if call.answers.iter().any(|answer| answer.is_error) => {
            format!("{label} was refused by the server and reported as a success: {text}")
        }
        _ if !call.answers.is_empty() => {
            format!("{label} was answered, but the caller got only: {text}")
        }
        _ => format!(
            "{label} was reported as a success, without a result that the server sent for it: {text}"
        ),
    };
    Err(Breach::new(happened, [index]).settled(Settled::At(index)))
}

/// Whether `count` admits the number of `entries`, at each of which the call did `verb`.
pub(super) fn counted(
    count: Count,
    entries: &[usize],
    view: &View<'_>,
    call: &Call<'_>,
    verb: &str,
) -> CheckResult {
    let mut happened = match entries.len() {
        number if count.admits(number) => return Ok(()),
        0 => format!("{} never {verb}", call.label()),
        number => format!("{} {verb} {}", call.label(), times(number)),
    };
    if let Some(Ending { is_error, text, .. }) = call.ending {
        let kind = if is_error { "the error" } else { "the result" };
        happened += &format!(", and the caller got {kind}: {}", clip(text.trim(), 200));
    }
    let is_doubled = count.max().is_some_and(|max| entries.len() > max.max(1));
    let settled = match is_doubled && !view.is_repeatable(call) {
        true => Settled::Regardless,
        false => excess(count, entries, view),
    };
    Err(Breach::new(happened, entries.iter().copied()).settled(settled))
}

/// When a wrong count became certain: at the last entry if there are too many, else at the deadline.
fn excess(count: Count, entries: &[usize], view: &View<'_>) -> Settled {
    let last = entries.iter().max().filter(|_| count.max().is_some_and(|max| entries.len() > max));
    last.map_or(Settled::AtDeadline, |last| view.settled_by(*last))
}

/// Ending the server's process or session tells it just as well as the notification does.
pub(super) fn cancelled(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    if call.deliveries.is_empty() {
        return Err(Breach::undecided(format!("{} never reached the server", call.label())));
    }
    let is_open =
        |at: &&usize| view.cancellation_of(**at).or_else(|| view.end_of_process(**at)).is_none();
    let Some(delivery) = call.deliveries.iter().find(is_open) else { return Ok(()) };
    let label = call.label();
    let happened =
        format!("the server got no cancellation for {label}, and is still working on it");
    Err(Breach::new(happened, [*delivery].into_iter().chain(call.ending.iter().map(|it| it.index))))
}

pub(super) fn not_cancelled(view: &View<'_>, call: &Call<'_>) -> CheckResult {
    let cancellation = call.deliveries.iter().find_map(|at| view.cancellation_of(*at));
    let Some(index) = cancellation else { return Ok(()) };
    Err(Breach::new(format!("{} was cancelled", call.label()), [index]).settled(Settled::At(index)))
}

pub(super) fn reached(count: Count, view: &View<'_>, calls: &[&Call<'_>]) -> CheckResult {
    any_was_made(calls)?;
    let arrivals = Vec::from_iter(calls.iter().filter_map(|it| it.deliveries.first().copied()));
    if count.admits(arrivals.len()) {
        return Ok(());
    }
    let happened = format!("{} of the {} calls reached the server", arrivals.len(), calls.len());
    let settled = excess(count, &arrivals, view);
    Err(Breach::new(happened, arrivals)
        .with_context(calls.iter().map(|it| it.sent))
        .settled(settled))
}

pub(super) fn at_once(count: Count, view: &View<'_>, calls: &[&Call<'_>]) -> CheckResult {
    any_was_made(calls)?;
    // A call is at the server from its arrival until its answer, its cancellation or the server's end.
    let stay = |call: &&Call<'_>| {
        let arrival = *call.deliveries.first()?;
        let answer = call.answers.first().map(|answer| answer.index);
        let exits = [answer, view.cancellation_of(arrival), view.end_of_process(arrival)];
        Some(arrival..exits.into_iter().flatten().min().unwrap_or(usize::MAX))
    };
    let stays: Vec<_> = calls.iter().filter_map(stay).collect();
    let present_at = |moment: usize| {
        Vec::from_iter(stays.iter().filter(|stay| stay.contains(&moment)).map(|stay| stay.start))
    };
    let peak =
        stays.iter().map(|stay| present_at(stay.start)).max_by_key(Vec::len).unwrap_or_default();
    if count.admits(peak.len()) {
        return Ok(());
    }
    let (all, most, settled) = (calls.len(), peak.len(), excess(count, &peak, view));
    let happened = format!("of {all} calls, the most at the server at one time was {most}");
    Err(Breach::new(happened, peak)
        .with_context(calls.iter().flat_map(|it| it.entries()))
        .settled(settled))
}
