//! What a library may leave to the application, and so to the adapter that stands for one.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A decision that a library may leave to the application, and so to its adapter.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Adapter choice")]
pub(crate) enum AdapterChoice {
    /// Whether and how a server's name is prefixed to the names of its tools.
    NamePrefix,
    /// When the tools are listed again.
    Listing,
    /// How names and schemas are made fit for a provider. This is for a client that knows of no model.
    ProviderRules,
}

impl fmt::Display for AdapterChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NamePrefix => "the prefix of a tool's name",
            Self::Listing => "when the tools are listed",
            Self::ProviderRules => "how tools are made fit for a provider",
        })
    }
}
