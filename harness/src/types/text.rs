//! Small helpers for the text of messages and reports.

use std::fmt::Display;

use sha2::{Digest, Sha256};
use touchstone_support::text::printable;

/// Makes untrusted text safe to show on one line. It escapes what [`printable`] does, and also the
/// bidirectional marks and the two characters that XML forbids.
pub(crate) fn sanitize(text: &str) -> String {
    let mut shown = printable(text);
    for character in ['\u{61c}', '\u{200e}', '\u{200f}', '\u{fffe}', '\u{ffff}'] {
        if shown.contains(character) {
            shown = shown.replace(character, &character.escape_default().to_string());
        }
    }
    shown
}

/// [`sanitize`], but line breaks stay.
pub(crate) fn sanitize_lines(text: &str) -> String {
    joined(text.split('\n').map(sanitize), "\n")
}

/// "1 scenario", "2 scenarios"
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

pub(crate) fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// "hermes 0.19.0", or the name alone
pub(crate) fn with_version(name: &str, version: Option<&str>) -> String {
    joined([name].into_iter().chain(version), " ")
}

/// "a, b and c"
pub(crate) fn listed(items: &[impl Display]) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{} and {last}", joined(most, ", ")),
    }
}
