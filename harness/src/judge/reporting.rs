//! Whether the host told its user of a fault. Hosts word that as they like, so a report is known only
//! by the name in it, and by not being something that is said of the healthy servers and tools too.

use super::finding::{Breach, CheckResult};
use super::view::View;
use crate::history::{Event, NO_SUCH_TOOL};

pub(super) fn reports(view: &View<'_>, name: &str) -> CheckResult {
    let silence = Breach::new(format!("nothing on the host's stderr singles out {name:?}"), []);
    singled_out(view, name, |_| true, silence)
}

/// Holds if a line that `counts` has `name` in it, and no line says the same of a tool that is on
/// offer or of its server. Otherwise gives `silence`.
pub(super) fn singled_out(
    view: &View<'_>,
    name: &str,
    counts: impl Fn(&str) -> bool,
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
    let healthy = offers.iter().filter_map(|offer| Some((&offer.name, offer.tool.as_ref()?)));
    let healthy = healthy.flat_map(|(offered, tool)| [offered, &tool.tool, &tool.server]);
    let healthy = Vec::from_iter(healthy.filter(|other| *other != name));
    let is_routine = |line: &str| {
        let own = template(line, name);
        let is_alike = |other: &str| healthy.iter().any(|it| template(other, it) == own);
        lines.clone().any(|other| !other.contains(name) && is_alike(other))
    };
    if lines.clone().any(|line| line.contains(name) && counts(line) && !is_routine(line)) {
        return Ok(());
    }
    let has_overflowed = view.history.iter().any(|it| matches!(it.event, Event::StderrOverflowed));
    Err(if has_overflowed { Breach::stderr_overflowed() } else { silence })
}

/// The line without the name, and without its times, counts and ids.
fn template(line: &str, name: &str) -> String {
    line.replace(name, "\0").replace(|character: char| character.is_ascii_digit(), "")
}
