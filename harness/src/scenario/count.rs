//! The counts in checks: how many times something may happen to a call, or at a server.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use touchstone_fixtures::shorthand::{Short, or_short};
use touchstone_fixtures::timing::Span;

use super::Pattern;

/// A range of counts. A bare number means exactly that many.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
#[schemars(!remote, transform = or_short("integer"), title = "Count")]
pub(crate) struct Count {
    /// The exact count. It goes with neither of the other keys.
    pub(super) exactly: Option<usize>,
    /// The lowest count allowed.
    at_least: Option<usize>,
    /// The highest count allowed.
    at_most: Option<usize>,
}

impl Count {
    /// The largest number that it admits.
    pub(crate) fn max(self) -> Option<usize> {
        self.exactly.or(self.at_most)
    }

    pub(crate) fn admits(self, number: usize) -> bool {
        self.exactly.is_none_or(|exactly| number == exactly)
            && self.at_least.is_none_or(|least| number >= least)
            && self.at_most.is_none_or(|most| number <= most)
    }

    /// Whether some numbers meet it and some do not.
    pub(crate) fn is_meaningful(self) -> bool {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(_), least, most) => least.is_none() && most.is_none(),
            (None, least, Some(most)) => least.unwrap_or(0) <= most,
            (None, least, None) => least.unwrap_or(0) > 0,
        }
    }

    /// "exactly once", "at least 2 times"
    pub(super) fn times(self) -> String {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(1), ..) => "exactly once".to_owned(),
            (None, None, Some(1)) => "at most once".to_owned(),
            _ => format!("{self} times"),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(0), ..) => f.write_str("0"),
            (Some(exactly), ..) => write!(f, "exactly {exactly}"),
            (None, Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (None, None, Some(most)) => write!(f, "at most {most}"),
            (None, least, None) => write!(f, "at least {}", least.unwrap_or(0)),
        }
    }
}

impl Short for Count {
    const EXPECTING: &'static str =
        "a number, or a mapping with `exactly`, `at_least` or `at_most`";

    fn from_short(text: &str) -> Option<Self> {
        Some(Self { exactly: Some(text.parse().ok()?), ..Self::default() })
    }

    fn from_mapping<'de, D: Deserializer<'de>>(mapping: D) -> Result<Self, D::Error> {
        Count::deserialize(mapping)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Count::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_either(deserializer)
    }
}

/// A range for the number of events or processes at one fake server.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Count at a server")]
pub(crate) struct Tally {
    /// The server's name.
    pub(crate) server: String,
    /// For `receives` only: counts only the messages that match this.
    pub(crate) like: Option<Pattern>,
    /// Counts events from the start of the latest step with this label. It has no effect on a count
    /// of processes. Default: from the start of the run.
    pub(crate) since: Option<String>,
    /// The exact count. It goes with neither `at_least` nor `at_most`.
    pub(crate) exactly: Option<usize>,
    /// The lowest count allowed.
    pub(crate) at_least: Option<usize>,
    /// The highest count allowed.
    pub(crate) at_most: Option<usize>,
    /// Raises `at_most` by one for each such period since the first event counted, so that it
    /// limits a burst and not a steady rate. It is not for counts of processes.
    pub(crate) plus_one_per: Option<Span>,
}

impl Tally {
    pub(crate) fn count(&self) -> Count {
        Count { exactly: self.exactly, at_least: self.at_least, at_most: self.at_most }
    }
}
