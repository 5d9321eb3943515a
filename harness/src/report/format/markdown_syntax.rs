//! Tables and escaping in GitHub's Markdown, for the matrix and the generated pages.

use touchstone_support::text::clip;

use crate::types::text::{joined, sanitize};

const MAX_TEXT_CHARS: usize = 1000;

/// A column's heading and its alignment.
pub(super) type Heading = (String, &'static str);

pub(super) fn left_aligned(name: &str) -> Heading {
    (name.to_owned(), "---")
}

pub(super) fn table(head: Vec<Heading>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let (names, rules): (Vec<_>, Vec<_>) = head.into_iter().unzip();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let top = [line(names), format!("|{}|", rules.join("|"))];
    joined(top.into_iter().chain(rows.map(line)), "\n")
}

/// Escapes untrusted text, for anywhere but the start of a line. A backslash does not keep GitHub
/// from making a mention or a link, and a code span does, so every doubtful word goes in one.
pub(super) fn escape(text: &str) -> String {
    let text = sanitize(&clip(text, MAX_TEXT_CHARS));
    let words = text.split_whitespace().map(|word| match is_plain(word) {
        true => word.to_owned(),
        false if word.contains('`') => format!("{0} {word} {0}", fence_for(word, 1)),
        false => format!("`{word}`"),
    });
    joined(words, " ")
}

/// The same inside a table. Parsers disagree on a pipe after a backslash, so that is spelled out.
pub(super) fn escape_cell(text: &str) -> String {
    escape(text).replace(r"\|", r"\\u{7c}").replace('|', r"\|")
}

/// Whether GitHub shows this word as it is.
fn is_plain(word: &str) -> bool {
    let word = word.strip_suffix(':').unwrap_or(word);
    let is_inside_a_word = |(at, _): (usize, &str)| {
        word[..at].ends_with(char::is_alphanumeric)
            && word[at + 1..].starts_with(char::is_alphanumeric)
    };
    word.chars().all(|it| it.is_alphanumeric() || "-_.,;/'\"()+=%?!".contains(it))
        && word.match_indices('_').all(is_inside_a_word)
        && !word.to_lowercase().contains("www.")
}

/// A run of backticks that is longer than any in `text`.
pub(super) fn fence_for(text: &str, min_length: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(min_length.max(longest + 1))
}
