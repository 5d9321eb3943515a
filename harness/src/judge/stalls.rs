//! When a stall of the machine may be the cause of a breach. It can excuse a missed deadline, and never
//! what the history proves.

use std::time::Duration;

use touchstone_fixtures::timing::{Timing, Timings};

use super::finding::Settled;
use crate::history::{Entry, Event};

/// The most tries that a sound host could have added for the stalls in a history: one for the
/// timeout that each caused, one for the recovery, and ten a second while it lasted.
pub(super) fn extra_tries(history: &[Entry]) -> usize {
    let tries = |entry: &Entry| match entry.event {
        Event::Stalled { length } => 2 + (length.as_millis() / 100) as usize,
        _ => 0,
    };
    history.iter().map(tries).sum()
}

/// The length of a stall that came shortly before a breach became certain.
pub(super) fn stall_before(
    settled: Settled,
    history: &[Entry],
    timings: &Timings,
) -> Option<Duration> {
    let moment = match settled {
        Settled::Regardless => return None,
        Settled::At(index) => index,
        Settled::AtDeadline => history.len().checked_sub(1)?,
    };
    let reach = 4 * timings.get(Timing::Timeout) + timings.get(Timing::Grace);
    let time = history[moment].at;
    history.iter().enumerate().rev().find_map(|(index, entry)| {
        let Event::Stalled { length } = entry.event else { return None };
        // A stall is recorded at its end, perhaps just after what it held up.
        let is_earlier = index <= moment || entry.at.saturating_sub(length / 2) < time;
        (is_earlier && entry.at + reach >= time).then_some(length)
    })
}
