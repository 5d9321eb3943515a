//! Reads and edits JSON as text. Arguments and results pass through the host in this form, since a
//! `Value` rounds long numbers and takes up to 40 times the memory.
//!
//! Functions here take and return slices of JSON text, so a string value still has its quotes until
//! [`string`] decodes it. [`fields`], [`field`] and the `for_each` and `map` functions check their
//! input. [`pick`], [`member`], [`members`] and [`items`] are for text that has been checked.

mod editor;
mod numbers;
mod offload;
mod split;
mod tokens;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use serde::de::{Error as _, IgnoredAny};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Result, Value};

pub(crate) use self::editor::Editor;
pub(crate) use self::numbers::{
    from_rounded, mark_numbers, to_marked_value, to_rounded_value, to_unmarked_text, to_value,
    unmark_numbers,
};
pub(crate) use self::offload::{LARGE_MESSAGE_BYTES, offload_if_large};
pub(crate) use self::split::{items, members};
pub(crate) use self::tokens::{
    InteropError, MAX_DEPTH, check, compact, depth, escaped_length, has_lone_surrogate,
    is_plainly_sound, repair, tokens,
};

/// One valid JSON value, on one line. Its clones and parts share the text.
#[derive(Clone)]
pub(crate) struct RawJson {
    text: Arc<String>,
    range: Range<usize>,
}

impl RawJson {
    /// `text` must be valid JSON. It is compacted if it has line breaks.
    pub(crate) fn new(text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some() {
            text = compact(&text);
        }
        Self { range: 0..text.len(), text: Arc::new(text) }
    }

    /// `{}`.
    pub(crate) fn empty() -> Self {
        static EMPTY: LazyLock<RawJson> = LazyLock::new(|| RawJson::new("{}"));
        EMPTY.clone()
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text[self.range.clone()]
    }

    /// Whether the two share their text, and are not only equal.
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.text, &other.text) && self.range == other.range
    }

    /// `part` must be a value that was borrowed from this one.
    pub(crate) fn part(&self, part: &str) -> Self {
        Self { text: Arc::clone(&self.text), range: span(&self.text, part) }
    }

    /// This value with each of these parts of it replaced. They are in order, and do not overlap.
    pub(crate) fn edited<'a>(&self, edits: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        self.edited_by(|editor| edits.into_iter().for_each(|(old, new)| editor.replace(old, &new)))
    }

    pub(crate) fn edited_by(&self, edit: impl FnOnce(&mut Editor<'_>)) -> Self {
        let mut editor = Editor::new(self.as_str());
        edit(&mut editor);
        match editor.finish() {
            Cow::Owned(edited) => Self::new(edited),
            Cow::Borrowed(_) => self.clone(),
        }
    }

    /// The value of `key`, if this is an object that has it.
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        member(self.as_str(), key)
    }

    /// The string at `key`.
    pub(crate) fn text(&self, key: &str) -> Option<Cow<'_, str>> {
        string(self.get(key)?)
    }

    /// This value with the one at the end of `path` replaced, if it has one.
    pub(crate) fn replaced(&self, path: &[&str], value: &str) -> Self {
        self.edited(at(self.as_str(), path).map(|old| (old, value.to_owned())))
    }

    /// This object with `key` set to the JSON `value`, or without it.
    pub(crate) fn with(&self, key: &str, value: Option<&str>) -> Self {
        Self::new(with_member(self.as_str(), key, value))
    }
}

impl PartialEq for RawJson {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl AsRef<[u8]> for RawJson {
    fn as_ref(&self) -> &[u8] {
        self.as_str().as_bytes()
    }
}

impl From<Value> for RawJson {
    fn from(value: Value) -> Self {
        Self::from(&value)
    }
}

impl From<&Value> for RawJson {
    fn from(value: &Value) -> Self {
        Self::new(value.to_string())
    }
}

impl Serialize for RawJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let raw = serde_json::from_str::<&RawValue>(self.as_str());
        raw.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

impl fmt::Debug for RawJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Where `part`, which was borrowed from `whole`, lies in it.
pub(crate) fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// [`pick`] for any text.
pub(crate) fn fields<'a, const N: usize>(
    object: &'a str,
    keys: [&str; N],
) -> Result<[Option<&'a str>; N]> {
    validate(object, '{').map(|()| pick(object, keys))
}

/// `None` if there is no such key, or no object.
pub(crate) fn field<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    fields(object, [key]).ok()?[0]
}

/// The values of these keys in a valid object. The last of a repeated key counts.
#[inline]
pub(crate) fn pick<'a, const N: usize>(object: &'a str, keys: [&str; N]) -> [Option<&'a str>; N] {
    let mut found = [None; N];
    for (key, value) in members(object) {
        let position = |key: &str| keys.iter().position(|wanted| *wanted == key);
        // Nearly every key is written with no escape.
        let written = key.get(1..key.len().saturating_sub(1)).and_then(position);
        if let Some(index) = written.or_else(|| position(&string(key)?)) {
            found[index] = Some(value);
        }
    }
    found
}

/// [`field`] for valid text.
pub(crate) fn member<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    pick(object, [key])[0]
}

/// The value at the end of a path of keys, in valid text.
pub(crate) fn at<'a>(object: &'a str, path: &[&str]) -> Option<&'a str> {
    path.iter().try_fold(object, |value, key| member(value, key))
}

/// A valid `object` with `key` set to the JSON `value`, or without it. A key that it had keeps its
/// place.
pub(crate) fn with_member(object: &str, key: &str, mut value: Option<&str>) -> String {
    let mut changed = String::with_capacity(object.len() + value.map_or(0, str::len));
    for (name, old) in members(object) {
        let is_it = string(name).is_some_and(|name| name == key);
        if let Some(value) = if is_it { value.take() } else { Some(old) } {
            changed.extend([",", name, ":", value]);
        }
    }
    if let Some(value) = value {
        changed.extend([",", &quote(key), ":", value]);
    }
    object_of(changed)
}

/// The object that has these members, each of which has a comma before it.
pub(crate) fn object_of(mut members: String) -> String {
    members.replace_range(..members.len().min(1), "{");
    members + "}"
}

fn validate(text: &str, opener: char) -> Result<()> {
    serde_json::from_str::<IgnoredAny>(text)?;
    match opener {
        _ if text.trim_ascii_start().starts_with(opener) => Ok(()),
        '{' => Err(serde_json::Error::custom("expected a JSON object")),
        _ => Err(serde_json::Error::custom("expected a JSON array")),
    }
}

/// Decodes a JSON string. `None` for any other value.
#[inline]
pub(crate) fn string(value: &str) -> Option<Cow<'_, str>> {
    let inner = value.strip_prefix('"')?.strip_suffix('"')?;
    if inner.as_bytes().contains(&b'\\') {
        serde_json::from_str(value).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inner))
    }
}

/// Whether this piece of valid JSON is a string and nothing more.
pub(crate) fn is_one_string(text: &str) -> bool {
    text.starts_with('"') && tokens::end_of_string(text.as_bytes(), 1) == text.len()
}

/// Encodes `text` as a JSON string.
pub(crate) fn quote(text: &str) -> String {
    // Encoding a string cannot fail.
    serde_json::to_string(text).unwrap_or_default()
}

/// Visits each key, with its quotes, and its value. It fails unless all of `object` is valid.
pub(crate) fn for_each_member<'a>(
    object: &'a str,
    mut visit: impl FnMut(&'a str, &'a str),
) -> Result<()> {
    validate(object, '{').map(|()| members(object).for_each(|(key, value)| visit(key, value)))
}

/// Visits each item. It fails unless all of `array` is valid.
pub(crate) fn for_each_item<'a>(array: &'a str, visit: impl FnMut(&'a str)) -> Result<()> {
    validate(array, '[').map(|()| items(array).for_each(visit))
}

/// An array of what `change` makes of each item of `array`.
pub(crate) fn map_items<'a>(
    array: &'a str,
    mut change: impl FnMut(&'a str) -> Cow<'a, str>,
) -> Result<String> {
    let mut mapped = String::from("[");
    for_each_item(array, |item| {
        if mapped.len() > 1 {
            mapped.push(',');
        }
        mapped.push_str(&change(item));
    })?;
    Ok(mapped + "]")
}

/// An object of what `change` makes of each member of `object`. `None` leaves the member out.
pub(crate) fn map_members<'a>(
    object: &'a str,
    mut change: impl FnMut(&str, &'a str) -> Option<Cow<'a, str>>,
) -> Result<String> {
    let mut mapped = String::from("{");
    for_each_member(object, |key, value| {
        if let Some(value) = change(&string(key).unwrap_or_default(), value) {
            mapped.extend([if mapped.len() > 1 { "," } else { "" }, key, ":", &value]);
        }
    })?;
    Ok(mapped + "}")
}

/// `value`, with each object at the end of `path` made a string of its text. A step of the path is a
/// key, and applies to each item of an array.
pub(crate) fn quote_objects_at<'a>(value: &'a str, path: &[&str]) -> Cow<'a, str> {
    let changed = match path {
        [] if value.starts_with('{') => Ok(quote(value)),
        [] => return value.into(),
        [step, rest @ ..] => map_members(value, |key, value| {
            Some(if key != *step {
                value.into()
            } else if value.starts_with('[') && !rest.is_empty() {
                let items = map_items(value, |item| quote_objects_at(item, rest));
                items.map_or(value.into(), Cow::Owned)
            } else {
                quote_objects_at(value, rest)
            })
        }),
    };
    changed.map_or(value.into(), Cow::Owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_keep_their_text_and_lose_their_line_breaks() {
        let whole = RawJson::new("{\"a\": 1,\r\n \"\\u0061\": [1.10, 1e400, \"x \\n\"]}");
        let part = whole.part(field(whole.as_str(), "a").unwrap());
        assert_eq!(part.as_str(), r#"[1.10,1e400,"x \n"]"#);
        assert!(fields("{\"a\": 1} x", ["a"]).is_err() && fields("[]", ["a"]).is_err());
    }
}
