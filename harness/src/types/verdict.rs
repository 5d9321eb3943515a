//! The outcome of one case, as the judge decides it and every report shows it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Severity;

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
    /// A fault never fired, or a precondition did not hold, perhaps because another failure blocks it.
    Inconclusive,
    /// The harness itself broke.
    Error,
}

impl Verdict {
    /// Whether such a result turns the exit status red, unless a baseline lists it.
    pub(crate) fn counts(self, severity: Severity, is_blocked: bool, is_strict: bool) -> bool {
        match self {
            Self::Pass | Self::Unsupported => false,
            Self::Fail | Self::Inconclusive => {
                !is_blocked && (is_strict || severity != Severity::Advice)
            }
            Self::Error => true,
        }
    }

    /// The higher, the worse. `Unsupported` is lowest, so that any other verdict hides it.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Unsupported => 0,
            Self::Pass => 1,
            Self::Inconclusive => 2,
            Self::Error => 3,
            Self::Fail => 4,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
