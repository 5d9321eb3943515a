//! Reads and edits JSON as text. Arguments and results pass through the host in this form, since a
//! `Value` rounds long numbers and takes up to 40 times the memory.
//!
//! Functions here take and return slices of JSON text, so a string value still has its quotes until
//! [`string`] decodes it.

mod numbers;
mod offload;
mod tokens;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Result, Value};

pub(crate) use self::numbers::{
    from_rounded, mark_numbers, to_marked_value, to_rounded_value, to_unmarked_text, to_value,
    unmark_numbers,
};
pub(crate) use self::offload::{LARGE_MESSAGE_BYTES, offload_if_large};
pub(crate) use self::tokens::{
    InteropError, MAX_DEPTH, check, compact, depth, has_lone_surrogate, repair, replace_tokens,
    tokens,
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

    pub(crate) fn as_str(&self) -> &str {
        &self.text[self.range.clone()]
    }

    /// `part` must be a value that was borrowed from this one.
    pub(crate) fn part(&self, part: &str) -> Self {
        Self { text: Arc::clone(&self.text), range: span(&self.text, part) }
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

/// The values of these keys in an object. The last of a repeated key counts.
pub(crate) fn fields<'a, const N: usize>(
    object: &'a str,
    keys: [&str; N],
) -> Result<[Option<&'a str>; N]> {
    let mut found = [None; N];
    for_each_member(object, |key, value| {
        let key = string(key).unwrap_or_default();
        if let Some(index) = keys.iter().position(|wanted| *wanted == key) {
            found[index] = Some(value);
        }
    })?;
    Ok(found)
}

/// `None` if there is no such key, or no object.
pub(crate) fn field<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    fields(object, [key]).ok()?[0]
}

/// Decodes a JSON string. `None` for any other value.
pub(crate) fn string(value: &str) -> Option<Cow<'_, str>> {
    let inner = value.strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str(value).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inner))
    }
}

/// Encodes `text` as a JSON string.
pub(crate) fn quote(text: &str) -> String {
    // Encoding a string cannot fail.
    serde_json::to_string(text).unwrap_or_default()
}

/// Visits each key, with its quotes, and its value. It fails unless all of `object` is valid.
pub(crate) fn for_each_member<'a>(
    object: &'a str,
    visit: impl FnMut(&'a str, &'a str),
) -> Result<()> {
    struct Members<F>(F);

    impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for Members<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a JSON object")
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> std::result::Result<(), A::Error> {
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                self.0(key.get(), value.get());
            }
            Ok(())
        }
    }

    let mut reader = serde_json::Deserializer::from_str(object);
    reader.deserialize_map(Members(visit))?;
    reader.end()
}

/// Visits each item. It fails unless all of `array` is valid.
pub(crate) fn for_each_item<'a>(array: &'a str, visit: impl FnMut(&'a str)) -> Result<()> {
    struct Items<F>(F);

    impl<'a, F: FnMut(&'a str)> Visitor<'a> for Items<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a JSON array")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> std::result::Result<(), A::Error> {
            while let Some(item) = list.next_element::<&RawValue>()? {
                self.0(item.get());
            }
            Ok(())
        }
    }

    let mut reader = serde_json::Deserializer::from_str(array);
    reader.deserialize_seq(Items(visit))?;
    reader.end()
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
