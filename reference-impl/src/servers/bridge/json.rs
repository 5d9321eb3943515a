//! The JSON object that a tool of the bridge returns. A plain `Value` would round the numbers in
//! the arguments of a call that waits for approval.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// An object that may have one last member whose JSON is kept as written.
#[derive(Serialize)]
pub(super) struct Json {
    #[serde(flatten)]
    members: Value,
    #[serde(flatten)]
    raw: BTreeMap<&'static str, Box<RawValue>>,
}

impl Json {
    pub(super) fn with(members: Value, name: &'static str, raw: &impl Serialize) -> Self {
        Self { members, raw: [(name, to_raw_value(raw).unwrap_or_default())].into() }
    }
}

impl From<Value> for Json {
    fn from(members: Value) -> Self {
        Self { members, raw: BTreeMap::new() }
    }
}
