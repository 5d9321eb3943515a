//! An answer in the making. A `Value` would round the numbers in a call that waits for approval.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// An object, with one more member that is kept as written.
pub(super) struct Json {
    members: Value,
    raw: Option<(&'static str, Box<RawValue>)>,
}

impl Json {
    pub(super) fn with(members: Value, name: &'static str, raw: &impl Serialize) -> Self {
        Self { members, raw: Some((name, to_raw_value(raw).unwrap_or_default())) }
    }
}

impl From<Value> for Json {
    fn from(members: Value) -> Self {
        Self { members, raw: None }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        for (name, value) in self.members.as_object().into_iter().flatten() {
            object.serialize_entry(name, value)?;
        }
        if let Some((name, raw)) = &self.raw {
            object.serialize_entry(name, raw)?;
        }
        object.end()
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
