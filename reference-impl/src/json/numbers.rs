//! Keeps the digits of numbers that a `Value` would round. Where a tree is needed, such a number is
//! *marked*: it becomes a string with a special prefix, which is turned back into the number when
//! the tree is encoded.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Number, Result, Value};

use super::tokens::replace_tokens;

/// How a string that stands for a number begins, in JSON text.
const MARK: &str = "\"\\u0000number:";

/// A number that a `Value` would round becomes a string of its digits.
pub(crate) fn to_value(text: &str) -> Result<Value> {
    let as_string = |token| would_be_rounded(token).then(|| format!("\"{token}\""));
    serde_json::from_str(&replace_tokens(text, as_string))
}

/// Each number becomes the nearest that a `Value` holds.
pub(crate) fn to_rounded_value(text: &str) -> Result<Value> {
    serde_json::from_str(text).or_else(|_| {
        let nearest = |token: &str| {
            let number = token.parse::<f64>().ok().filter(|number| number.is_infinite())?;
            Some(format!("{:e}", f64::MAX.copysign(number)))
        };
        serde_json::from_str(&replace_tokens(text, nearest))
    })
}

/// Deserializes `text`, with each number rounded as in [`to_rounded_value`].
pub(crate) fn from_rounded<T: DeserializeOwned>(text: &str) -> Result<T> {
    to_rounded_value(text).and_then(serde_json::from_value)
}

/// Turns the numbers that a `Value` would round into strings that [`unmark_numbers`] turns back.
pub(crate) fn mark_numbers(text: &str) -> Cow<'_, str> {
    replace_tokens(text, |token| would_be_rounded(token).then(|| format!("{MARK}{token}\"")))
}

/// A tree in which each number that it would round is marked.
pub(crate) fn to_marked_value(text: &str) -> Result<Value> {
    serde_json::from_str(&mark_numbers(text))
}

/// The JSON text of a tree that may hold marked numbers.
pub(crate) fn to_unmarked_text(value: &Value) -> String {
    unmark_numbers(&value.to_string()).into_owned()
}

/// Turns the marked strings in JSON text back into numbers.
pub(crate) fn unmark_numbers(text: &str) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), MARK.as_bytes()).is_none() {
        return text.into();
    }
    replace_tokens(text, |token| {
        let number = token.strip_prefix(MARK)?.strip_suffix('"')?;
        (is_number(number) && serde_json::from_str::<IgnoredAny>(number).is_ok())
            .then(|| number.to_owned())
    })
}

fn is_number(token: &str) -> bool {
    matches!(token.as_bytes(), [b'-' | b'0'..=b'9', ..])
}

fn would_be_rounded(token: &str) -> bool {
    // A double holds any 15 digits.
    if !is_number(token) || (token.len() <= 15 && !token.contains(['e', 'E'])) {
        return false;
    }
    let Ok(number) = token.parse::<Number>() else { return true };
    let shortest = number.to_string();
    if shortest == token || !token.contains(['.', 'e', 'E']) {
        return shortest != token;
    }
    // C and Java print a double with up to 17 digits, where fewer would do.
    let digits = significant_digits(token);
    let is_a_double = |double: f64| {
        let decimals = digits.len().saturating_sub(1);
        decimals < 17 && significant_digits(&format!("{double:.decimals$e}")) == digits
    };
    significant_digits(&shortest) != digits && !number.as_f64().is_some_and(is_a_double)
}

fn significant_digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_what_would_be_rounded_becomes_a_string() {
        let kept = "[18446744073709551615, -9223372036854775808, 1.10, 1E2, 0.10000000000000001]";
        assert_eq!(to_value(kept).unwrap(), json!([u64::MAX, i64::MIN, 1.1, 100.0, 0.1]));
        for number in [
            "25000000000000000001",
            "25000000000000000000",
            "-9223372036854775809",
            "1234567890.123456789012",
            "9007199254740993.0",
            "1e400",
            "1e-400",
        ] {
            assert_eq!(to_value(number).unwrap(), json!(number));
            let marked: Value = serde_json::from_str(&mark_numbers(number)).unwrap();
            assert_eq!(unmark_numbers(&marked.to_string()), number);
            assert!(to_rounded_value(number).unwrap().is_number());
        }
    }
}
