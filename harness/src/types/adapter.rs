//! What a library may leave to the application, and so to the adapter that stands for one.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A subject file lists those that its adapter makes, and a scenario that judges one is not run.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AdapterChoice {
    /// Whether and how a server's name goes before the names of its tools.
    NamePrefix,
    /// When the tools are listed again.
    Listing,
}

impl fmt::Display for AdapterChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NamePrefix => "the prefix of a tool's name",
            Self::Listing => "when the tools are listed",
        })
    }
}
