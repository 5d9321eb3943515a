//! Cuts a history to a size that a file, a page or the terminal can take, and keeps its proof.
//!
//! A selection of events is a list of their indices, each with the [`Gap`] before it.

use std::collections::HashSet;

use serde_json::Value;
use touchstone_support::text::clip;

use super::model::{EventRecord, Gap};
use super::placement::Placement;
use crate::run::CaseResult;

/// The limit for one history in a report.
pub(super) const MAX_STORED_EVENTS: usize = 2000;
/// No history is cut below this to make a whole report fit.
pub(super) const MIN_EVENTS: usize = 50;
const MAX_FIELD_BYTES: usize = 16 << 10;
/// Far below the nesting that a JSON parser refuses.
const MAX_FIELD_DEPTH: usize = 32;

/// What decides whether an event is kept.
struct Candidate {
    placement: Placement,
    proves: bool,
    /// What an earlier truncation cut just before it.
    gap: Gap,
}

/// The few events that the judge chose to explain the finding.
pub(super) fn excerpt(result: &CaseResult) -> Vec<(usize, Gap)> {
    result.finding.iter().flat_map(|it| &it.excerpt).map(|index| (*index, Gap::default())).collect()
}

/// At most `limit` events of a result's history.
pub(super) fn history(result: &CaseResult, limit: usize) -> Vec<(usize, Gap)> {
    let proof: HashSet<&usize> = result.finding.iter().flat_map(|it| &it.proof).collect();
    let candidates = result.recording.history.iter().enumerate().map(|(index, entry)| Candidate {
        placement: Placement::of(entry, result),
        proves: proof.contains(&index),
        gap: Gap::default(),
    });
    select(&Vec::from_iter(candidates), limit)
}

/// At most `limit` of a report's events, which may have been truncated before.
pub(super) fn records(events: &[EventRecord], limit: usize) -> Vec<(usize, Gap)> {
    let candidates = events.iter().map(|it| Candidate {
        placement: it.diagram.clone(),
        proves: it.proves,
        gap: it.omitted,
    });
    select(&Vec::from_iter(candidates), limit)
}

/// Keeps the proof first, then faults, then other main events, then routine ones. The first two
/// get at most a quarter of `limit` each. Where a group has too many, its start and its end are
/// kept. The last event always stays, because a gap is stored with the event after it.
fn select(events: &[Candidate], limit: usize) -> Vec<(usize, Gap)> {
    let mut is_kept = vec![events.len() <= limit; events.len()];
    let rank = |index: usize| match &events[index] {
        event if event.proves || event.placement.ends_failed_step || index + 1 == events.len() => 0,
        event if event.placement.fault => 1,
        event if !event.placement.routine => 2,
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
        let is_cut = !is_kept[index];
        let is_main_cut = is_cut && !event.placement.routine;
        // The counts of an earlier gap come from a file, and may be any number.
        gap.events = gap.events.saturating_add(event.gap.events).saturating_add(is_cut.into());
        gap.main = gap.main.saturating_add(event.gap.main).saturating_add(is_main_cut.into());
        if !is_cut {
            kept.push((index, std::mem::take(&mut gap)));
        }
    }
    kept
}

/// `limit`, halved until histories of these lengths have no more than `total` events together.
pub(super) fn shared_limit(lengths: &[usize], mut limit: usize, total: usize) -> usize {
    while limit > MIN_EVENTS && lengths.iter().map(|it| limit.min(*it)).sum::<usize>() > total {
        limit = (limit / 2).max(MIN_EVENTS);
    }
    limit
}

/// Cuts a field of an event to a size and depth that can be read back. Returns whether it did.
pub(super) fn field(field: &mut Value) -> bool {
    let mut trimmer = Trimmer { room: MAX_FIELD_BYTES, has_cut: false };
    trimmer.trim(field, 0);
    trimmer.has_cut
}

struct Trimmer {
    room: usize,
    has_cut: bool,
}

impl Trimmer {
    /// Cuts `value` to the bytes that are left. Returns false if it must be dropped altogether.
    fn trim(&mut self, value: &mut Value, depth: usize) -> bool {
        // Each value has an indented line of its own.
        if !self.reserve(16 + 2 * depth) || depth > MAX_FIELD_DEPTH {
            self.has_cut = true;
            return false;
        }
        match value {
            Value::String(text) => {
                let room = self.room;
                if !self.reserve(text.len()) {
                    *text = clip(text, room / 4);
                }
            }
            Value::Array(items) => items.retain_mut(|item| self.trim(item, depth + 1)),
            Value::Object(fields) => {
                fields.retain(|key, field| self.reserve(key.len()) && self.trim(field, depth + 1));
            }
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
        true
    }

    /// Returns whether `bytes` more still fit.
    fn reserve(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.room;
        self.room = self.room.saturating_sub(bytes);
        self.has_cut |= !fits;
        fits
    }
}
