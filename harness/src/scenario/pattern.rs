//! The JSON patterns in checks. Fields that a pattern does not name may be anything, and
//! keys that start with `$` are operators.

use std::collections::HashSet;
use std::fmt;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use touchstone_support::suggest;
use touchstone_support::text::clip;

const OPERATORS: [&str; 16] = [
    "$type",
    "$is",
    "$contains",
    "$matches",
    "$mentions",
    "$length",
    "$at_least",
    "$at_most",
    "$has",
    "$keys",
    "$unique",
    "$each",
    "$some",
    "$not",
    "$any_of",
    "$all_of",
];
const TYPES: [&str; 7] = ["null", "boolean", "number", "integer", "string", "array", "object"];

/// JSON that a value must match. An object may have fields that the pattern does not name, `null`
/// also matches a missing field, and a list must match item by item. A key that starts with `$` is
/// an operator:
///
/// | Operator | Matches |
/// |---|---|
/// | `$type: NAME` | A value of this JSON type, or `integer` |
/// | `$is: VALUE` | Exactly this value |
/// | `$contains: TEXT` | A string that contains this text |
/// | `$matches: REGEX` | A string that matches this regular expression |
/// | `$mentions: TEXT` | Any value with this text in a key or a string, at any depth |
/// | `$length: N` | A string or a list of this length |
/// | `$at_least: N`, `$at_most: N` | A number, or the length of a string or list, within this bound |
/// | `$has: KEY` | An object with this key |
/// | `$keys: PATTERN` | An object whose list of keys matches |
/// | `$each: PATTERN` | A list or an object in which every item or field matches |
/// | `$some: PATTERN` | A list in which at least one item matches |
/// | `$unique: FIELD` | A list in which no two items have the same value in this field |
/// | `$not: PATTERN` | A value that does not match |
/// | `$any_of: PATTERNS`, `$all_of: PATTERNS` | A value that matches one, or all, of a list |
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(try_from = "Value")]
#[schemars(title = "Pattern")]
pub(crate) struct Pattern(Value);

/// Why a value is not a valid pattern.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PatternError {
    #[error("`{operator}` cannot take {operand}")]
    Operand { operator: String, operand: Value },
    #[error("unknown operator `{0}`; {hint}", hint = suggest::hint(.0, OPERATORS))]
    UnknownOperator(String),
}

/// Where a value differs from a pattern, and what is there.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{place} is {found}")]
pub(crate) struct MismatchError {
    place: String,
    found: String,
}

impl MismatchError {
    fn and(self, fault: String) -> Self {
        Self { found: format!("{}, and {}", self.found, clip(&fault, 100)), ..self }
    }
}

impl TryFrom<Value> for Pattern {
    type Error = PatternError;

    fn try_from(pattern: Value) -> Result<Self, PatternError> {
        validate(&pattern).map(|()| Self(pattern))
    }
}

impl Pattern {
    /// The first way in which `value` differs.
    pub(crate) fn compare(&self, value: &Value) -> Result<(), MismatchError> {
        compare(&self.0, value, "")
    }

    pub(crate) fn matches(&self, value: &Value) -> bool {
        self.compare(value).is_ok()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn validate(pattern: &Value) -> Result<(), PatternError> {
    let field = |(key, operand): (&String, &Value)| match (key.as_str(), operand) {
        ("$type", Value::String(name)) if TYPES.contains(&name.as_str()) => Ok(()),
        ("$contains" | "$mentions" | "$has" | "$unique", Value::String(_)) => Ok(()),
        ("$matches", Value::String(regex)) if Regex::new(regex).is_ok() => Ok(()),
        ("$is", _) | ("$at_least" | "$at_most", Value::Number(_)) => Ok(()),
        ("$length", length) if length.is_u64() => Ok(()),
        ("$keys" | "$each" | "$some" | "$not", _) | ("$any_of" | "$all_of", Value::Array(_)) => {
            validate(operand)
        }
        (key, _) if OPERATORS.contains(&key) => {
            Err(PatternError::Operand { operator: key.to_owned(), operand: operand.clone() })
        }
        (key, _) if key.starts_with('$') => Err(PatternError::UnknownOperator(key.to_owned())),
        _ => validate(operand),
    };
    match pattern {
        Value::Object(fields) => fields.iter().try_for_each(field),
        Value::Array(items) => items.iter().try_for_each(validate),
        _ => Ok(()),
    }
}

fn compare(pattern: &Value, value: &Value, path: &str) -> Result<(), MismatchError> {
    match (pattern, value) {
        (Value::Object(fields), _) if !fields.is_empty() => {
            fields.iter().try_for_each(|(key, operand)| compare_field(key, operand, value, path))
        }
        (Value::Object(_), Value::Object(_)) => Ok(()),
        (Value::Array(patterns), Value::Array(items)) if patterns.len() == items.len() => {
            let mut pairs = patterns.iter().zip(items).enumerate();
            pairs.try_for_each(|(at, (pattern, item))| {
                compare(pattern, item, &format!("{path}/{at}"))
            })
        }
        (Value::Number(one), Value::Number(other)) if one.as_f64() == other.as_f64() => Ok(()),
        _ if pattern == value => Ok(()),
        (Value::Object(_) | Value::Array(_) | Value::Null, _) => Err(difference(value, path)),
        (wanted, _) => Err(difference(value, path).and(format!("not {wanted}"))),
    }
}

fn compare_field(
    key: &str,
    operand: &Value,
    value: &Value,
    path: &str,
) -> Result<(), MismatchError> {
    let text = operand.as_str().unwrap_or_default();
    let fits = |pattern: &Value, value: &Value| compare(pattern, value, "").is_ok();
    let holds = match (key, value) {
        ("$type", _) if text == "integer" => value.as_f64().is_some_and(|it| it.fract() == 0.0),
        ("$type", _) => type_of(value) == text,
        ("$is", _) => operand == value,
        ("$matches", Value::String(whole)) => Regex::new(text).is_ok_and(|it| it.is_match(whole)),
        ("$mentions", _) => mentions(value, text),
        ("$at_least", _) => size_of(value).is_some_and(|size| Some(size) >= operand.as_f64()),
        ("$at_most", _) => size_of(value).is_some_and(|size| Some(size) <= operand.as_f64()),
        ("$has", Value::Object(fields)) => fields.contains_key(text),
        ("$keys", Value::Object(fields)) => {
            let keys = Value::from_iter(fields.keys().map(String::as_str));
            return compare(operand, &keys, &format!("{path}/(keys)"));
        }
        ("$each", Value::Object(fields)) => {
            let mut fields = fields.iter();
            return fields.try_for_each(|(at, it)| compare(operand, it, &format!("{path}/{at}")));
        }
        ("$all_of", _) => {
            let mut all = operand.as_array().into_iter().flatten();
            return all.try_for_each(|one| compare(one, value, path));
        }
        ("$contains", Value::String(whole)) => whole.contains(text),
        ("$length", Value::String(whole)) => *operand == whole.chars().count(),
        ("$length", Value::Array(items)) => *operand == items.len(),
        ("$unique", Value::Array(items)) => {
            let mut seen = HashSet::new();
            let Some(at) = items.iter().position(|item| !seen.insert(&item[text])) else {
                return Ok(());
            };
            let found = format!("{} again", clip(&items[at][text].to_string(), 200));
            return Err(MismatchError { place: format!("{path}/{at}/{text}"), found });
        }
        ("$each", Value::Array(items)) => {
            let mut items = items.iter().enumerate();
            return items
                .try_for_each(|(at, item)| compare(operand, item, &format!("{path}/{at}")));
        }
        ("$some", Value::Array(items)) => items.iter().any(|item| fits(operand, item)),
        ("$not", _) => !fits(operand, value),
        ("$any_of", _) => operand.as_array().into_iter().flatten().any(|one| fits(one, value)),
        (_, Value::Object(_)) if !key.starts_with('$') => {
            return compare(operand, &value[key], &format!("{path}/{key}"));
        }
        _ => false,
    };
    match key {
        _ if holds => Ok(()),
        "$contains" | "$mentions" | "$has" => {
            Err(difference(value, path).and(format!("lacks {operand}")))
        }
        _ => Err(difference(value, path)),
    }
}

/// Whether a key or a string anywhere in `value` holds `text`.
fn mentions(value: &Value, text: &str) -> bool {
    match value {
        Value::String(whole) => whole.contains(text),
        Value::Array(items) => items.iter().any(|item| mentions(item, text)),
        Value::Object(all) => all.iter().any(|(key, it)| key.contains(text) || mentions(it, text)),
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// A number, or the length of a text or a list.
fn size_of(value: &Value) -> Option<f64> {
    match value {
        Value::String(text) => Some(text.chars().count() as f64),
        Value::Array(items) => Some(items.len() as f64),
        other => other.as_f64(),
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

fn difference(value: &Value, path: &str) -> MismatchError {
    let shown = clip(&value.to_string(), 200);
    let found = match value {
        Value::Null => "null or missing".to_owned(),
        Value::Array(items) if !items.is_empty() => format!("a list of {}: {shown}", items.len()),
        _ => shown,
    };
    MismatchError { place: if path.is_empty() { "it" } else { path }.to_owned(), found }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_form_takes_one_value_and_refuses_another() {
        for (pattern, good, bad) in [
            (json!({"a": 1}), json!({"a": 1.0, "b": 2}), json!({"a": "1"})),
            (json!({"a": null}), json!({}), json!("no object")),
            (json!({}), json!({"a": 1}), json!(null)),
            (json!([1]), json!([1]), json!([1, 2])),
            (json!({"$type": "string"}), json!(""), json!(0)),
            (json!({"$contains": "b"}), json!("abc"), json!(["b"])),
            (json!({"$length": 2}), json!("左右"), json!([1])),
            (json!({"$unique": "a"}), json!([{"a": 1}, {"a": 2}]), json!([{"a": 1}, {"a": 1}])),
            (json!({"$type": "integer"}), json!(2.0), json!(2.5)),
            (json!({"$is": {"$ref": 1}}), json!({"$ref": 1}), json!({"$ref": 1, "b": 2})),
            (json!({"$matches": "^a+$"}), json!("aa"), json!("ab")),
            (json!({"$mentions": "b"}), json!([{"a": ["abc"]}]), json!({"a": "c"})),
            (json!({"$at_least": 2}), json!([1, 1]), json!(1.5)),
            (json!({"$at_most": 2}), json!("左右"), json!(null)),
            (json!({"$has": "a"}), json!({"a": null}), json!({})),
            (json!({"$keys": {"$each": "a"}}), json!({"a": 1}), json!({"a": 1, "b": 2})),
            (json!({"$each": 1}), json!({"a": 1}), json!({"a": 2})),
            (json!({"$all_of": [{"a": 1}, {"b": 1}]}), json!({"a": 1, "b": 1}), json!({"a": 1})),
            (json!({"$each": 1}), json!([1, 1]), json!(null)),
            (json!({"$some": 1}), json!([2, 1]), json!([])),
            (json!({"$not": 1}), json!(2), json!(1)),
            (json!({"$any_of": [1, 2]}), json!(2), json!(3)),
        ] {
            let pattern = Pattern::try_from(pattern).unwrap();
            assert_eq!(pattern.compare(&good), Ok(()), "{pattern}");
            assert!(pattern.compare(&bad).is_err(), "{pattern}");
        }
    }
}
