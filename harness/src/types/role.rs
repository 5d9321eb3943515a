//! The kind of program that a subject is, which decides the scenarios that apply to it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// It connects to MCP servers, and the harness plays those.
    #[default]
    Host,
    /// A host with a loop of its own, and the harness plays its model too.
    Agent,
    /// A server with the ten tools of Hermes' messaging bridge.
    Bridge,
    /// Any MCP server on stdio.
    Server,
}

impl Role {
    /// Whether a subject of this role runs the scenarios of `other`.
    pub(crate) fn includes(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Bridge, Self::Server) | (Self::Agent, Self::Host))
    }

    /// Whether it connects to servers.
    pub(crate) fn is_host(self) -> bool {
        self.includes(Self::Host)
    }

    /// "a host", "an agent"
    pub(crate) fn with_article(self) -> String {
        format!("{} {self}", if self == Self::Agent { "an" } else { "a" })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
