//! Splits JSON text into tokens, and finds or repairs what common parsers cannot read in it.

use std::borrow::Cow;

use touchstone_support::text::clip;

use super::Editor;

/// The most levels of a message, which is as many as serde_json reads.
pub(crate) const MAX_DEPTH: usize = 127;

/// Something that common parsers refuse or alter. A server is apt to drop such a request unanswered.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum InteropError {
    #[error("the string at byte {0} holds half a surrogate pair, which is not valid Unicode")]
    LoneSurrogate(usize),
    #[error("the number {1} at byte {0} is out of range")]
    OutOfRange(usize, String),
    #[error("{1} at byte {0} is not a JSON number")]
    NotFinite(usize, String),
    #[error("the nesting at byte {0} is too deep (the limit is {MAX_DEPTH} levels in a message)")]
    TooDeep(usize),
}

/// Each string, bare word and punctuation mark, with its offset. The text need not be valid.
pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        while end < bytes.len() && matches!(bytes[end], b' ' | b'\t' | b'\n' | b'\r') {
            end += 1;
        }
        let start = end;
        match *bytes.get(start)? {
            b'"' => end = end_of_string(bytes, start + 1),
            b'{' | b'}' | b'[' | b']' | b',' | b':' => end += 1,
            _ => {
                while end < bytes.len() && !ends_a_word(bytes[end]) {
                    end += 1;
                }
            }
        }
        Some((start, &text[start..end]))
    })
}

fn ends_a_word(byte: u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':' | b'"' | b' ' | b'\t' | b'\n' | b'\r')
}

/// Where the string ends whose content begins at `start`.
#[inline]
pub(super) fn end_of_string(bytes: &[u8], start: usize) -> usize {
    // Most strings are keys and short words, which end before a vector search has started.
    let (words, _) = bytes.get(start..).unwrap_or_default().as_chunks::<8>();
    for (index, word) in words.iter().take(4).enumerate() {
        let word = u64::from_le_bytes(*word);
        let found = marks(word, b'"') | marks(word, b'\\');
        if found != 0 {
            let at = start + 8 * index + found.trailing_zeros() as usize / 8;
            return if bytes[at] == b'"' { at + 1 } else { end_of_long_string(bytes, start) };
        }
    }
    end_of_long_string(bytes, start)
}

/// Sets the top bit of the lowest byte of `word` that equals `byte`, and perhaps of higher ones.
#[inline]
fn marks(word: u64, byte: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let differences = word ^ (ONES * u64::from(byte));
    differences.wrapping_sub(ONES) & !differences & (ONES << 7)
}

/// A quote is escaped if an odd number of backslashes stands before it.
fn end_of_long_string(bytes: &[u8], start: usize) -> usize {
    let mut at = start;
    while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr(b'"', rest)) {
        let before = bytes[start..at + found].iter().rev();
        at += found + 1;
        if before.take_while(|byte| **byte == b'\\').count() % 2 == 0 {
            return at;
        }
    }
    bytes.len()
}

/// The text, with each token replaced for which `replace` gives another.
pub(crate) fn replace_tokens<'a>(
    text: &'a str,
    mut replace: impl FnMut(&'a str) -> Option<String>,
) -> Cow<'a, str> {
    let mut editor = Editor::new(text);
    for (_, token) in tokens(text) {
        replace(token).into_iter().for_each(|other| editor.replace(token, &other));
    }
    editor.finish()
}

/// How many bytes at the start of a string's content stand for `decoded` bytes. No escape and no
/// character is cut.
pub(crate) fn escaped_length(content: &str, mut decoded: usize) -> usize {
    let mut at = 0;
    while let Some(next) =
        content.get(at..).and_then(|it| it.chars().next()).filter(|_| decoded > 0)
    {
        let unit = || u16::from_str_radix(content.get(at + 1..at + 6)?.strip_prefix('u')?, 16).ok();
        let (written, meant) = match (next == '\\').then(unit) {
            None => (next.len_utf8(), next.len_utf8()),
            Some(None) => (2, 1),
            Some(Some(unit)) => {
                char::from_u32(unit.into()).map_or((12, 4), |it| (6, it.len_utf8()))
            }
        };
        (at, decoded) = (at + written, decoded.saturating_sub(meant));
    }
    at.min(content.len())
}

/// Valid JSON without its white space.
pub(crate) fn compact(text: &str) -> String {
    let mut compacted = String::with_capacity(text.len());
    compacted.extend(tokens(text).map(|(_, token)| token));
    compacted
}

/// How many arrays and objects are open at the deepest place.
pub(crate) fn depth(text: &str) -> usize {
    let (bytes, mut at, mut open, mut deepest) = (text.as_bytes(), 0, 0usize, 0);
    while at < bytes.len() {
        at += 1;
        match bytes[at - 1] {
            b'"' => at = end_of_string(bytes, at),
            b'{' | b'[' => (open, deepest) = (open + 1, deepest.max(open + 1)),
            b'}' | b']' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    deepest
}

/// Whether valid JSON is too short and plain to hold an [`InteropError`]: it has no escape, and no
/// digit before an `e`.
pub(crate) fn is_plainly_sound(text: &str) -> bool {
    let bytes = text.as_bytes();
    // No branch, so that it is vectorised.
    let is_odd = |found, (one, next): (&u8, &u8)| {
        found | (*one == b'\\') | (one.is_ascii_digit() & (next | 0x20 == b'e'))
    };
    bytes.len() <= 2 * MAX_DEPTH
        && !bytes.iter().zip(bytes.get(1..).unwrap_or_default()).fold(false, is_odd)
}

/// Finds the first [`InteropError`] in a value that stands `open` levels deep in a message.
pub(crate) fn check(text: &str, mut open: usize) -> Result<(), InteropError> {
    let has_bad_string = has_lone_surrogate(text);
    for (at, token) in tokens(text) {
        match token.as_bytes() {
            [b'{' | b'['] if open >= MAX_DEPTH => return Err(InteropError::TooDeep(at)),
            [b'{' | b'['] => open += 1,
            [b'}' | b']'] => open = open.saturating_sub(1),
            [b'"', ..] if has_bad_string && has_lone_surrogate(token) => {
                return Err(InteropError::LoneSurrogate(at));
            }
            b"NaN" | b"Infinity" | b"-Infinity" => {
                return Err(InteropError::NotFinite(at, token.to_owned()));
            }
            // An integer may have any length, since many languages read it exactly.
            [b'-' | b'0'..=b'9', rest @ ..]
                if rest.iter().any(|byte| !byte.is_ascii_digit())
                    && token.parse().is_ok_and(f64::is_infinite) =>
            {
                return Err(InteropError::OutOfRange(at, clip(token, 40)));
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn has_lone_surrogate(text: &str) -> bool {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (bytes, mut pair_end) = (text.as_bytes(), 0);
    // Most texts have no escape at all, and a search for one byte needs no set-up.
    memchr::memchr(b'\\', bytes).is_some()
        && memchr::memmem::find_iter(bytes, b"\\u").any(|at| {
            let is_escaped =
                bytes[..at].iter().rev().take_while(|it| **it == b'\\').count() % 2 == 1;
            match unit(at).filter(|_| at >= pair_end && !is_escaped) {
                Some(0xd800..=0xdbff) if matches!(unit(at + 6), Some(0xdc00..=0xdfff)) => {
                    pair_end = at + 12;
                    false
                }
                unit => matches!(unit, Some(0xd800..=0xdfff)),
            }
        })
}

/// Replaces what JavaScript and Python write and JSON does not allow: half a surrogate pair, as
/// when a text is cut in an emoji, and numbers that are not finite.
pub(crate) fn repair(text: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut repaired, mut rest, mut in_string) = (String::with_capacity(text.len()), text, false);
    while let Some(first) = rest.chars().next() {
        let not_finite = ["NaN", "Infinity", "-Infinity"]
            .into_iter()
            .find(|word| !in_string && rest.starts_with(word));
        let (length, replacement) = match (unit(rest), not_finite) {
            (Some(0xd800..=0xdbff), _) if matches!(unit(&rest[6..]), Some(0xdc00..=0xdfff)) => {
                (12, None)
            }
            (Some(0xd800..=0xdfff), _) => (6, Some("\u{fffd}")),
            (_, Some(word)) => (word.len(), Some("null")),
            _ if rest.starts_with("\\\"") || rest.starts_with("\\\\") => (2, None),
            _ => (first.len_utf8(), None),
        };
        in_string ^= first == '"';
        repaired.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    repaired
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_limit_of_depth_is_that_of_serde_json() {
        for levels in [MAX_DEPTH, MAX_DEPTH + 1] {
            let text = format!("{}\"[\"{}", "[".repeat(levels), "]".repeat(levels));
            assert_eq!(check(&text, 0).is_ok(), serde_json::from_str::<Value>(&text).is_ok());
            assert_eq!(depth(&text), levels);
        }
    }

    proptest! {
        #[test]
        fn a_string_fails_the_check_if_it_cannot_be_read(inner in r"(é|u|ud83d|\\\\|\\ud83d|\\uDE00|\\u0041)*") {
            let text = format!("\"{inner}\"");
            prop_assert_eq!(check(&text, 0).is_ok(), serde_json::from_str::<Value>(&text).is_ok());
        }

        #[test]
        fn repair_leaves_valid_json_as_it_is(text in r#"(\PC|["\\]|NaN|\\ud83d)*"#) {
            let valid = serde_json::json!({"text": text}).to_string();
            prop_assert_eq!(repair(&valid), valid);
        }

        #[test]
        fn tokens_cover_any_text(text in r#"([a1é"\\{},:]|\\u)*"#) {
            prop_assert_eq!(compact(&text), text);
        }
    }
}
