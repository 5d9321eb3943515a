//! Finds a known secret in text, however the text has escaped it.

use std::collections::BTreeSet;
use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};

/// What text that was cut short ends in.
const ELLIPSIS: &str = "…";
/// A shorter start of a secret gives little away, and is often just the start of a word.
const MIN_PREFIX_BYTES: usize = 4;
/// Each level of JSON within JSON doubles the backslashes of an escape.
const MAX_BACKSLASHES: usize = 8;
/// A shorter piece of base64 turns up by chance.
const MIN_BASE64_LENGTH: usize = 6;

/// Where `secret` is in `text`: as it is, percent-, form-, JSON- or HTML-encoded, or cut short.
pub(super) fn find(text: &str, secret: &str) -> Vec<Range<usize>> {
    let (bytes, Some(first)) = (text.as_bytes(), secret.bytes().next()) else { return Vec::new() };
    let escapes = || memchr::memchr3_iter(b'%', b'\\', b'&', bytes);
    if escapes().next().is_none() && !text.contains(ELLIPSIS) && !secret.contains(' ') {
        return text.match_indices(secret).map(|(start, _)| start..start + secret.len()).collect();
    }
    let starts = memchr::memchr_iter(first, bytes).chain(escapes());
    starts.filter_map(|start| Some(start..end_of_match(bytes, start, secret.as_bytes())?)).collect()
}

/// Where `secret` ends, if it begins at `start`. Encoders differ in which characters they escape,
/// so each character is tried in every form.
fn end_of_match(text: &[u8], start: usize, secret: &[u8]) -> Option<usize> {
    // A `%` or a `\` may be the secret's own or begin an escape, so several readings can be open.
    let (mut open, mut next, mut end) = (BTreeSet::new(), Some((start, 0)), None);
    while let Some((position, matched)) = next {
        let (rest, wanted) = (&text[position..], &secret[matched..]);
        if wanted.is_empty() || matched >= MIN_PREFIX_BYTES && is_cut(rest) {
            end = Some(position);
        } else if let Some(&byte) = rest.first() {
            if byte == wanted[0] || (byte, wanted[0]) == (b'+', b' ') {
                open.insert((position + 1, matched + 1));
            }
            for (length, decoded) in unescape(rest) {
                if wanted.starts_with(&decoded) {
                    open.insert((position + length, matched + decoded.len()));
                }
            }
        }
        next = open.pop_first();
    }
    end.filter(|end| text.get(*end).is_none_or(|byte| !is_continuation(*byte)))
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Whether the text was cut short here, perhaps in the middle of an escape.
fn is_cut(rest: &[u8]) -> bool {
    let reach = if matches!(rest.first(), Some(b'%' | b'\\' | b'&')) { 12 } else { 0 };
    (0..=reach.min(rest.len())).any(|skipped| rest[skipped..].starts_with(ELLIPSIS.as_bytes()))
}

/// Each way to read an escape at the start of `text`, as its length and its bytes.
fn unescape(text: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let mut readings = Vec::new();
    let utf8 = |code: u32| char::from_u32(code).map(|it| it.to_string().into_bytes());
    match text.first() {
        Some(b'%') => {
            // A URL within a URL has `%25` for each `%`.
            for start in [1, 3, 5].into_iter().filter(|it| text.starts_with(&b"%2525"[..*it])) {
                let byte = hex(text, start..start + 2).map(|byte| byte as u8);
                readings.extend(byte.map(|byte| (start + 2, vec![byte])));
                // Latin-1 has one byte where UTF-8 has two, and JavaScript's `escape` has `%u20AC`.
                let latin1 = byte.filter(|byte| !byte.is_ascii()).and_then(|it| utf8(it.into()));
                readings.extend(latin1.map(|bytes| (start + 2, bytes)));
                let wide = hex(text, start + 1..start + 5).filter(|_| text[start] == b'u');
                readings.extend(wide.and_then(utf8).map(|bytes| (start + 5, bytes)));
                readings.extend((byte == Some(b'+')).then(|| (start + 2, vec![b' '])));
            }
        }
        Some(b'\\') => {
            let count = text.iter().take(MAX_BACKSLASHES).take_while(|it| **it == b'\\').count();
            readings.extend((2..=count).map(|length| (length, vec![b'\\'])));
            let rest = &text[count..];
            if let (Some(b'x'), Some(byte)) = (rest.first(), hex(rest, 1..3)) {
                readings.push((count + 3, vec![byte as u8]));
            }
            if let Some((length, code)) = backslash_escape(rest, count) {
                readings.extend(utf8(code).map(|bytes| (count + length, bytes)));
            }
        }
        Some(b'&') => {
            readings.extend(entity(text).and_then(|(length, code)| Some((length, utf8(code)?))));
        }
        _ => {}
    }
    readings
}

/// Reads what follows the backslashes, as JSON, Python and Rust write it.
fn backslash_escape(text: &[u8], backslashes: usize) -> Option<(usize, u32)> {
    match text {
        [b'u', b'{', rest @ ..] => {
            let digits = rest.iter().take(7).position(|byte| *byte == b'}')?;
            Some((digits + 3, hex(rest, 0..digits)?))
        }
        [b'u', ..] => match hex(text, 1..5)? {
            high @ 0xd800..0xdc00 => {
                let start = 5 + backslashes + 1;
                let low = hex(text, start..start + 4)?.checked_sub(0xdc00)?;
                Some((start + 4, 0x10000 + ((high - 0xd800) << 10) + low))
            }
            code => Some((5, code)),
        },
        [b'U', ..] => Some((9, hex(text, 1..9)?)),
        [b'x', ..] => Some((3, hex(text, 1..3)?)),
        [b'n', ..] => Some((1, 0x0a)),
        [b'r', ..] => Some((1, 0x0d)),
        [b't', ..] => Some((1, 0x09)),
        [other, ..] if other.is_ascii_punctuation() || *other == b' ' => Some((1, (*other).into())),
        _ => None,
    }
}

fn entity(text: &[u8]) -> Option<(usize, u32)> {
    let end = text.iter().take(10).position(|byte| *byte == b';')?;
    let code = match &text[1..end] {
        b"amp" => '&'.into(),
        b"lt" => '<'.into(),
        b"gt" => '>'.into(),
        b"quot" => '"'.into(),
        b"apos" => '\''.into(),
        [b'#', b'x' | b'X', ..] => hex(text, 3..end)?,
        [b'#', digits @ ..] => str::from_utf8(digits).ok()?.parse().ok()?,
        _ => return None,
    };
    Some((end + 1, code))
}

pub(super) fn hex(text: &[u8], digits: Range<usize>) -> Option<u32> {
    let mut digits = text.get(digits)?.iter().map(|digit| char::from(*digit).to_digit(16));
    digits.try_fold(0, |value, digit| Some((value << 4) | digit?))
}

/// The characters that `secret` alone decides in base64, as in Basic authentication. They depend on
/// how many bytes come before it.
pub(super) fn base64_forms(secret: &str) -> Vec<String> {
    let mut forms = Vec::new();
    // Python's `requests` encodes a login as Latin-1.
    let latin1: Option<Vec<u8>> = secret.chars().map(|it| u8::try_from(it).ok()).collect();
    let encodings = latin1.as_deref().filter(|_| !secret.is_ascii()).into_iter();
    let encodings = encodings.chain([secret.as_bytes()]);
    for (secret, offset) in encodings.flat_map(|it| [0usize, 1, 2].map(|offset| (it, offset))) {
        let bytes = [&[0; 2][..offset], secret].concat();
        let own = (offset * 4).div_ceil(3)..bytes.len() * 4 / 3;
        if own.len() >= MIN_BASE64_LENGTH {
            let engines = [STANDARD_NO_PAD, URL_SAFE_NO_PAD];
            forms.extend(engines.map(|engine| engine.encode(&bytes)[own.clone()].to_owned()));
        }
    }
    forms.dedup();
    forms
}

/// `found` with the base64 on both sides, which holds the secret's first and last bits.
pub(super) fn widen_base64(text: &str, found: Range<usize>) -> Range<usize> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/-_".contains(byte);
    let before = text[..found.start].bytes().rev().take(256).take_while(is_digit).count();
    let after = text[found.end..].bytes().take(256).take_while(|it| is_digit(it) || *it == b'=');
    found.start - before..found.end + after.count()
}
