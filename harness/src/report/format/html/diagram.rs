//! The events that run.js draws as sequence diagrams, as JSON that is small enough for a browser.

use serde::Serialize;
use touchstone_support::text::clip;

use crate::report::model::{EventRecord, ResultRecord};
use crate::report::truncate;
use crate::types::text::sanitize;

const MAX_EVENTS_PER_RESULT: usize = 400;
const MAX_EVENTS_PER_PAGE: usize = 150_000;
const MAX_TEXT_CHARS: usize = 300;

#[derive(Serialize)]
struct Data {
    role: String,
    results: Vec<Diagram>,
}

#[derive(Serialize)]
struct Diagram {
    evidence: Vec<Row>,
    history: Option<Vec<Row>>,
}

/// An event is an array and not an object, since a page may have a hundred thousand.
#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    /// Milliseconds, actor, text, the lanes from and to, and a letter for each mark.
    Event(u64, String, String, String, Option<String>, String),
    /// Events that were cut, and how many of those were not routine.
    Gap { cut: usize, main: usize },
}

pub(super) fn data(role: &str, results: &[&ResultRecord]) -> serde_json::Result<String> {
    let lengths = Vec::from_iter(results.iter().flat_map(|it| &it.history).map(Vec::len));
    let limit = truncate::shared_limit(&lengths, MAX_EVENTS_PER_RESULT, MAX_EVENTS_PER_PAGE);
    let diagram = |result: &&ResultRecord| Diagram {
        evidence: result.finding.as_ref().map(|it| rows(&it.evidence, limit)).unwrap_or_default(),
        history: result.history.as_ref().map(|events| rows(events, limit)),
    };
    serde_json::to_string(&Data {
        role: shown(role),
        results: results.iter().map(diagram).collect(),
    })
}

fn rows(events: &[EventRecord], limit: usize) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, gap) in truncate::records(events, limit) {
        rows.extend((!gap.is_empty()).then_some(Row::Gap { cut: gap.events, main: gap.main }));
        rows.push(row(&events[index]));
    }
    rows
}

fn row(event: &EventRecord) -> Row {
    let place = &event.diagram;
    let marks = [
        ('p', event.proves),
        ('f', place.fault),
        ('r', place.routine),
        ('d', place.ends_failed_step),
    ];
    Row::Event(
        (event.at * 1000.0).round() as u64,
        shown(&event.actor),
        shown(&event.text),
        shown(&place.from),
        place.to.as_deref().map(shown),
        marks.into_iter().filter(|(_, is_set)| *is_set).map(|(letter, _)| letter).collect(),
    )
}

fn shown(text: &str) -> String {
    sanitize(&clip(text, MAX_TEXT_CHARS))
}
