//! Whether the host told its user of a fault. Hosts word that as they like, so a report is known only
//! by the name in it, and by not being something that is said of the healthy servers and tools too.

use std::cmp::Reverse;

use super::finding::{Breach, CheckResult};
use super::view::View;
use crate::history::{Event, NO_SUCH_TOOL};
use crate::scenario::ToolRef;

pub(super) fn reports(view: &View<'_>, name: &str) -> CheckResult {
    let silence = Breach::new(format!("nothing on the host's stderr singles out {name:?}"), []);
    singled_out(view, &[name], &[], silence)
}

/// Holds if a line has one of `names`, other than in a list of healthy ones, and no line says the same
/// without them. Healthy is what is on offer and not `contested`. Otherwise gives `silence`.
pub(super) fn singled_out(
    view: &View<'_>,
    names: &[&str],
    contested: &[ToolRef],
    silence: Breach,
) -> CheckResult {
    let lines = view.history.iter().filter_map(|entry| match &entry.event {
        // The harness caused this one, and it may name every tool as a suggestion.
        Event::Stderr { line } if line.contains(NO_SUCH_TOOL) => None,
        // A library raises an error where a program would print it.
        Event::Stderr { line } | Event::ListFailed { error: line } => Some(line.as_str()),
        _ => None,
    });
    let offers = view.listings().next_back().map_or(&[][..], |(_, offers)| offers);
    let servers = &view.scenario.servers;
    let mut healthy = Vec::new();
    for (name, tool) in offers.iter().filter_map(|it| Some((&it.name, it.tool.as_ref()?))) {
        if names.iter().any(|name| servers.contains_key(*name)) {
            healthy.push(&*tool.server);
        } else if !contested.contains(tool) {
            healthy.extend([name, &*tool.tool]);
        }
    }
    healthy.retain(|it| !names.contains(it));
    let is_in_a_list = |line: &str| {
        let words = line.split(|it: char| !it.is_alphanumeric() && !"_-.".contains(it));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let is_mixed = |pair: &[&str]| {
            [names, &healthy].iter().all(|all| pair.iter().any(|it| all.contains(it)))
        };
        words.windows(2).any(is_mixed)
    };

    let tools = servers.values().flat_map(|script| &script.tools).map(|tool| &tool.name);
    let known = servers.keys().chain(tools).chain(offers.iter().map(|offer| &offer.name));
    let mut known = Vec::from_iter(known.map(String::as_str).chain(names.iter().copied()));
    known.sort_by_key(|name| Reverse(name.len()));
    let (about, others): (Vec<_>, Vec<_>) =
        lines.partition(|it| names.iter().any(|name| it.contains(name)));
    let is_routine = |line: &str| {
        let own = template(line, &known);
        is_in_a_list(line) || others.iter().any(|other| template(other, &known) == own)
    };
    if !about.into_iter().all(is_routine) {
        return Ok(());
    }
    let has_overflowed = view.history.iter().any(|it| matches!(it.event, Event::StderrOverflowed));
    Err(if has_overflowed { Breach::stderr_overflowed() } else { silence })
}

/// The line without these names, and without its times, counts and ids.
fn template(line: &str, names: &[&str]) -> String {
    let masked = names.iter().fold(line.to_owned(), |line, name| line.replace(name, "\0"));
    masked.replace(|character: char| character.is_ascii_digit(), "")
}
