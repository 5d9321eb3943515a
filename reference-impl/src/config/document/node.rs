//! A YAML document as a tree that remembers lines and keeps every scalar as it was written.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::{
    DuplicateKeyPolicy, Location, NonFiniteFloatPolicy, Spanned, UserMessageFormatter,
};

use super::LineError;
use super::jsonc::Scan;
use crate::config::confusables::Confusable;

#[derive(Debug)]
pub(crate) struct Node {
    /// For a value in a mapping, the line of its key.
    pub(crate) line: u64,
    pub(crate) value: Value,
    /// The byte at which a list or a mapping that is written in brackets opens.
    pub(crate) flow_start: Option<usize>,
    /// The first confusable character in a scalar. One that is written as an escape is intended,
    /// and does not count.
    pub(crate) confusable: Option<Confusable>,
    pub(crate) confusable_in_key: Option<Confusable>,
}

#[derive(Debug)]
pub(crate) enum Value {
    /// `null` or `~`, which says "not set".
    Null,
    /// A key with nothing after it.
    Blank,
    Text(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Value {
    /// Every scalar is a string. Of a key that is repeated, the last value counts.
    pub(crate) fn as_json(&self) -> serde_json::Value {
        match self {
            Self::Null | Self::Blank => serde_json::Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(|item| item.value.as_json()).collect(),
            Self::Map(entries) => {
                entries.iter().map(|(key, node)| (key.as_str(), node.value.as_json())).collect()
            }
        }
    }
}

impl Node {
    pub(crate) fn parse(text: &str) -> Result<Self, LineError> {
        let options = serde_saphyr::options! {
            duplicate_keys: DuplicateKeyPolicy::PassThrough,
            non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
            ignore_binary_tag_for_string: true,
            budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
            null_as_string: true,
            // The lines around an error may hold secrets.
            with_snippet: false,
        };
        let text = &*Scan::of(text).without_comments();
        match serde_saphyr::from_str_with_options::<Spanned<Raw>>(text, options) {
            Ok(raw) => Ok(Self::from_raw(raw, text)),
            Err(error) => {
                let line = error.location().map_or(1, |location| location.line());
                let reason = error.render_with_formatter(&UserMessageFormatter);
                let message = format!("not valid YAML: {reason}");
                Err(LineError::new(line, message, nearest_confusable(text, line)))
            }
        }
    }

    fn from_raw(raw: Spanned<Raw>, source: &str) -> Self {
        let written = written_at(&raw.defined, source);
        let start = raw.defined.span().byte_offset().map(|start| start as usize);
        let (flow_start, confusable) = match raw.value {
            Raw::List(_) | Raw::Map(_) => {
                let is_bracket =
                    |at: &usize| matches!(source.as_bytes().get(*at), Some(b'{' | b'['));
                (start.filter(is_bracket), None)
            }
            _ => (None, confusable_at(&raw.defined, source)),
        };
        let value = match raw.value {
            Raw::Null if matches!(written, Some("null" | "Null" | "NULL" | "~")) => Value::Null,
            Raw::Null => Value::Blank,
            Raw::Text(text) => Value::Text(text),
            // `1.10`, `0755` and `no` must reach a server as written, not as 1.1, 493 and false.
            Raw::Typed(fallback) => Value::Text(written.map_or(fallback, str::to_owned)),
            Raw::List(items) => {
                Value::List(items.into_iter().map(|item| Self::from_raw(item, source)).collect())
            }
            Raw::Map(entries) => {
                let entry = |(key, value): (Spanned<String>, _)| {
                    let (line, node) = (key.defined.line(), Self::from_raw(value, source));
                    let confusable_in_key = confusable_at(&key.defined, source);
                    (key.value, Self { line, confusable_in_key, ..node })
                };
                Value::Map(entries.into_iter().map(entry).collect())
            }
        };
        let line = raw.defined.line().max(1);
        Self { line, value, flow_start, confusable, confusable_in_key: None }
    }
}

fn written_at<'a>(location: &Location, source: &'a str) -> Option<&'a str> {
    let (start, length) = location.span().byte_offset().zip(location.span().byte_len())?;
    source.get(start as usize..(start + length) as usize)
}

fn confusable_at(location: &Location, source: &str) -> Option<Confusable> {
    Confusable::all(written_at(location, source)?, location.line(), location.column()).next()
}

/// The confusable character that is closest to `line`. The parser may stop some lines after the
/// character that broke the syntax.
fn nearest_confusable(text: &str, line: u64) -> Option<Confusable> {
    let lines =
        (1..).zip(text.lines()).filter(|(_, text)| !text.trim_ascii_start().starts_with('#'));
    let found = lines.filter_map(|(number, text)| Confusable::all(text, number, 1).next());
    found.min_by_key(|confusable| confusable.line.abs_diff(line))
}

/// A value as the YAML parser gives it, before [`Node::from_raw`] restores how scalars were
/// written.
enum Raw {
    Null,
    Text(String),
    /// A number or a boolean.
    Typed(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! visit_typed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Raw, E> {
            Ok(Raw::Typed(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any YAML value")
    }

    visit_typed!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
