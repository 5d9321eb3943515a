//! How much a failure matters.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How much a failure matters, from most to least severe.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Serialize,
)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Severity")]
pub enum Severity {
    /// A wrong, doubled or altered call or result, or a leak.
    Critical,
    /// A tool or the host is lost until someone restarts it.
    #[default]
    Major,
    /// A bug that does less harm.
    Minor,
    /// A defensible choice. It is shown, and counts only under `--strict`.
    Advice,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
