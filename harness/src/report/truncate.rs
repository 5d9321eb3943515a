//! Bounds a history for a file, a page or the terminal, and keeps its proof.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use touchstone_support::text::clip;

use super::model::EventRecord;
use super::placement::Place;

/// A history gives up events for the whole report's sake only down to this.
pub(super) const MIN_EVENTS: usize = 50;
const MAX_FIELD_BYTES: usize = 16 << 10;
/// Far below the nesting that a JSON parser refuses.
const MAX_FIELD_DEPTH: usize = 32;

/// Events that were left out.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Gap {
    pub(super) events: usize,
    /// Those of them that are not routine.
    pub(super) main: usize,
}

impl Gap {
    pub(super) fn is_empty(&self) -> bool {
        self.events == 0
    }

    fn plus(self, other: Self) -> Self {
        Self {
            events: self.events.saturating_add(other.events),
            main: self.main.saturating_add(other.main),
        }
    }
}

/// What decides whether an event is kept.
pub(super) struct Candidate {
    pub(super) place: Place,
    pub(super) proves: bool,
    /// What an earlier abridgement left out just before it.
    pub(super) gap: Gap,
}

/// The indices of at most `limit` events, each with the gap before it.
///
/// The proof has the first claim on the room, then the faults, the story and the routine. Of a flood
/// of any of them, the start and the end are kept. The last event stays, to carry the last gap.
pub(super) fn select(events: &[Candidate], limit: usize) -> Vec<(usize, Gap)> {
    let mut is_kept = vec![events.len() <= limit; events.len()];
    let rank = |index: usize| match &events[index] {
        event if event.proves || event.place.due || index + 1 == events.len() => 0,
        event if event.place.fault => 1,
        event if !event.place.routine => 2,
        _ => 3,
    };
    let mut room = limit;
    for (wanted, share) in [limit / 4, limit / 4, limit, limit].into_iter().enumerate() {
        let indices: Vec<usize> = (0..events.len()).filter(|it| rank(*it) == wanted).collect();
        let count = indices.len().min(share).min(room);
        let (start, end) = (&indices[..count.div_ceil(2)], &indices[indices.len() - count / 2..]);
        start.iter().chain(end).for_each(|index| is_kept[*index] = true);
        room -= count;
    }
    let (mut kept, mut gap) = (Vec::new(), Gap::default());
    for (index, event) in events.iter().enumerate() {
        gap = gap.plus(event.gap);
        if is_kept[index] {
            kept.push((index, std::mem::take(&mut gap)));
        } else {
            gap = gap.plus(Gap { events: 1, main: usize::from(!event.place.routine) });
        }
    }
    kept
}

/// [`select`] for events that are stored.
pub(super) fn select_records(events: &[EventRecord], limit: usize) -> Vec<(usize, Gap)> {
    let candidate =
        |it: &EventRecord| Candidate { place: it.place(), proves: it.proves, gap: it.omitted };
    select(&Vec::from_iter(events.iter().map(candidate)), limit)
}

/// `limit`, halved until histories of these lengths have no more than `total` events together.
pub(super) fn shared_limit(lengths: &[usize], mut limit: usize, total: usize) -> usize {
    while limit > MIN_EVENTS && lengths.iter().map(|it| limit.min(*it)).sum::<usize>() > total {
        limit = (limit / 2).max(MIN_EVENTS);
    }
    limit
}

/// Cuts a field of an event to a size and depth that can be read back. Returns whether it did.
pub(super) fn trim_field(field: &mut Value) -> bool {
    let mut trimmer = Trimmer { room: MAX_FIELD_BYTES, has_cut: false };
    trimmer.keeps(field, 0);
    trimmer.has_cut
}

struct Trimmer {
    room: usize,
    has_cut: bool,
}

impl Trimmer {
    fn keeps(&mut self, value: &mut Value, depth: usize) -> bool {
        // Each value has an indented line of its own.
        if !self.takes(16 + 2 * depth) || depth > MAX_FIELD_DEPTH {
            self.has_cut = true;
            return false;
        }
        match value {
            Value::String(text) => {
                let room = self.room;
                if !self.takes(text.len()) {
                    *text = clip(text, room / 4);
                }
            }
            Value::Array(items) => items.retain_mut(|item| self.keeps(item, depth + 1)),
            Value::Object(fields) => {
                fields.retain(|key, field| self.takes(key.len()) && self.keeps(field, depth + 1));
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
        true
    }

    fn takes(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.room;
        self.room = self.room.saturating_sub(bytes);
        self.has_cut |= !fits;
        fits
    }
}
