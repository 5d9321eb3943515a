//! The outcome of one case.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a run showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The faults fired and the expectations held.
    Pass,
    /// An expectation did not hold, or the subject died or hung.
    Fail,
    /// The subject's file does not claim a feature that the scenario needs.
    Unsupported,
    /// A fault never fired, or a precondition did not hold.
    Inconclusive,
    /// The harness itself broke.
    Error,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
