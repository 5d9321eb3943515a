//! The arguments of a call to the bridge, read as leniently as Hermes reads them.

use std::ops::RangeInclusive;

use rmcp::model::JsonObject;
use serde_json::Value;

use super::BridgeError;

pub(super) struct Arguments(pub(super) JsonObject);

impl Arguments {
    pub(super) fn text(&self, name: &'static str) -> Result<&str, BridgeError> {
        let value = self.0.get(name).ok_or(BridgeError::Argument(name, "is required"))?;
        value.as_str().ok_or(BridgeError::Argument(name, "must be a string"))
    }

    /// Null and the empty string count as absent.
    pub(super) fn optional_text(&self, name: &'static str) -> Result<Option<&str>, BridgeError> {
        match self.0.get(name) {
            None | Some(Value::Null) => Ok(None),
            Some(_) => Ok(Some(self.text(name)?).filter(|text| !text.is_empty())),
        }
    }

    /// Also accepts a boolean, a whole float or a numeric string, and clamps it to `range`.
    pub(super) fn integer(
        &self,
        name: &'static str,
        default: i64,
        range: RangeInclusive<i64>,
    ) -> Result<i64, BridgeError> {
        let whole = |number: f64| (number.fract() == 0.0).then_some(number as i64);
        let number = match self.0.get(name) {
            None => Some(default),
            Some(Value::Bool(flag)) => Some(i64::from(*flag)),
            Some(Value::Number(number)) => number.as_i64().or_else(|| whole(number.as_f64()?)),
            Some(Value::String(text)) => {
                text.trim().parse().ok().or_else(|| whole(text.trim().parse().ok()?))
            }
            Some(_) => None,
        };
        let number = number.ok_or(BridgeError::Argument(name, "must be a whole number"))?;
        Ok(number.clamp(*range.start(), *range.end()))
    }

    pub(super) fn limit(&self, default: i64) -> Result<usize, BridgeError> {
        Ok(self.integer("limit", default, 1..=200)? as usize)
    }
}
