//! Hides secrets in errors and logs. A tool's successful result is left as it is.
//!
//! A [`Redactor`] knows the secrets of one entry, which [`settings`] picks out by their [`names`]
//! and values, and finds them however they are [`encoded`]. It also hides any text that has the
//! shape of a secret ([`shapes`]).

mod encoded;
mod logins;
mod names;
mod settings;
mod shapes;

use std::borrow::Cow;
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Mutex;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

pub(crate) use self::names::names_a_secret;
use self::settings::looks_random;
pub(crate) use self::settings::{embedded, in_argument, is_secret};
use crate::json::{self, Editor};

pub(crate) const MASK: &str = "[REDACTED]";
/// Hiding a shorter value wherever it occurs would garble the text, and so show what the value is.
const MIN_SECRET_BYTES: usize = 4;
/// For a token that is learned, and for one line of a longer secret.
const MIN_TOKEN_BYTES: usize = 8;
const MAX_LEARNED: usize = 16;
const WINDOW_BYTES: usize = 512 << 10;
/// More than any token or private key takes.
const MIN_OVERLAP_BYTES: usize = 64 << 10;

/// Replaces secrets in a text with [`MASK`].
#[derive(Debug, Default)]
pub(crate) struct Redactor {
    configured: Vec<Secret>,
    /// The latest tokens that were issued while the host ran.
    learned: Mutex<VecDeque<Secret>>,
}

#[derive(Debug)]
struct Secret {
    value: String,
    base64: Vec<String>,
}

impl Secret {
    fn new(value: String) -> Self {
        Self { base64: encoded::base64_forms(&value), value }
    }

    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let base64 = self.base64.iter().flat_map(|form| encoded::find(text, form));
        let base64 = base64.map(|found| encoded::widen_base64(text, found));
        base64.chain(encoded::find(text, &self.value)).collect()
    }
}

impl Redactor {
    /// Hides the values of those `settings`, given as name and value, that may be secret.
    pub(crate) fn new<'a>(settings: impl IntoIterator<Item = &'a (String, String)>) -> Self {
        let mut values = BTreeSet::new();
        for (name, value) in settings {
            let value = value.trim();
            values.extend(within(value).map(str::to_owned));
            if is_secret(name, value) {
                values.extend(parts_of(value));
            }
        }
        // A password is written encoded in a URL, and a server may print it decoded.
        let decoded = |value: &String| percent_decode_str(value).decode_utf8_lossy().into_owned();
        values.extend(Vec::from_iter(values.iter().map(decoded)));
        values.retain(|value| value.len() >= MIN_SECRET_BYTES);
        Self { configured: values.into_iter().map(Secret::new).collect(), ..Self::default() }
    }

    /// Hides `token` too from now on. Only the latest [`MAX_LEARNED`] are kept.
    pub(crate) fn learn(&self, token: &str) {
        let mut learned = touchstone_support::lock(&self.learned);
        if token.len() >= MIN_TOKEN_BYTES && !learned.iter().any(|known| known.value == token) {
            learned.truncate(MAX_LEARNED - 1);
            learned.push_front(Secret::new(token.to_owned()));
        }
    }

    /// `text` without its secrets. Call it before the text is cut or split, which could leave a
    /// part of one that is not recognised.
    pub(crate) fn redact<'t>(&self, text: &'t str) -> Cow<'t, str> {
        self.redact_part(text, 0..text.len())
    }

    /// Hides the secrets in the strings of JSON text, and each string whose key names a secret.
    pub(crate) fn redact_json<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut editor = Editor::new(text);
        self.redact_within(text, &mut editor);
        editor.finish()
    }

    /// As [`Redactor::redact_json`], for one value in the text of `editor`.
    pub(crate) fn redact_within(&self, value: &str, editor: &mut Editor<'_>) {
        let mut before = ["", ""];
        for (_, token) in json::tokens(value) {
            let [key, colon] = before;
            before = [colon, token];
            let Some(content) = token.strip_prefix('"').and_then(|it| it.strip_suffix('"')) else {
                continue;
            };
            if colon == ":" && json::string(key).is_some_and(|key| names_a_secret(&key)) {
                editor.replace(content, MASK);
            } else {
                self.redact_string(content, editor);
            }
        }
    }

    /// A long string is searched in windows that overlap, so that it is never decoded whole.
    fn redact_string(&self, mut content: &str, editor: &mut Editor<'_>) {
        while !content.is_empty() {
            let step = json::escaped_length(content, WINDOW_BYTES);
            let overlap = MIN_OVERLAP_BYTES.max(self.max_escaped_bytes());
            let end = step + json::escaped_length(&content[step..], overlap);
            let window = format!("\"{}\"", &content[..end]);
            let (mut start, mut decoded_start) = (0, 0);
            for secret in self.find(&json::string(&window).unwrap_or_default()) {
                start += json::escaped_length(&content[start..], secret.start - decoded_start);
                decoded_start = secret.start;
                let length = json::escaped_length(&content[start..], secret.len());
                editor.replace(&content[start..start + length], MASK);
            }
            content = &content[if end == content.len() { end } else { step }..];
        }
    }

    /// Where the secrets are, by their starts. They may overlap.
    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = shapes::find(text);
        for secret in touchstone_support::lock(&self.learned).iter().chain(&self.configured) {
            found.extend(secret.find(text));
        }
        found.sort_by_key(|secret| secret.start);
        found
    }

    /// One part of `text`, without the secrets that reach into it from either side.
    pub(crate) fn redact_part<'t>(&self, text: &'t str, part: Range<usize>) -> Cow<'t, str> {
        let mut found = self.find(text);
        found.retain(|secret| secret.start < part.end && secret.end > part.start);
        if found.is_empty() {
            return text[part].into();
        }
        let (mut redacted, mut done) = (String::new(), part.start);
        for secret in found {
            if secret.start >= done || redacted.is_empty() {
                redacted.extend([&text[done..secret.start.max(done)], MASK]);
            }
            done = done.max(secret.end.min(part.end));
        }
        (redacted + &text[done..part.end]).into()
    }

    /// How many bytes the longest known secret can take once it is escaped.
    pub(crate) fn max_escaped_bytes(&self) -> usize {
        let learned = touchstone_support::lock(&self.learned);
        let longest = learned.iter().chain(&self.configured).map(|it| it.value.len()).max();
        8 * longest.unwrap_or(0)
    }
}

/// The secrets inside a value or an argument.
pub(crate) fn within(text: &str) -> impl Iterator<Item = &str> {
    // Most have no structure, and are not worth building the patterns for.
    let has_structure =
        text.contains(['=', '"', ' ']) || text.contains(':') && text.contains(['@', '/']);
    has_structure.then(|| embedded(text)).into_iter().flatten().map(|(_, place)| &text[place])
}

/// A server may print only a part: a token without its scheme, or one line of a key.
fn parts_of(value: &str) -> Vec<String> {
    let is_separator =
        |character: char| character.is_whitespace() || ":@/\"',;=&?{}".contains(character);
    let words = value.split(is_separator).filter(|part| looks_random(part));
    let lines = value.lines().map(str::trim).filter(|line| line.len() >= MIN_TOKEN_BYTES);
    let credentials = ["Bearer ", "Basic "].iter().find_map(|scheme| value.strip_prefix(scheme));
    let password = || {
        let login = String::from_utf8(STANDARD.decode(value.strip_prefix("Basic ")?).ok()?).ok()?;
        let (user, password) = login.split_once(':')?;
        // Some services take the key as the user's name.
        Some(if password.len() < MIN_SECRET_BYTES { user } else { password }.to_owned())
    };
    let parts = words.chain(lines).chain(credentials).chain([value]);
    parts.map(str::to_owned).chain(password()).collect()
}

#[cfg(test)]
mod tests;
