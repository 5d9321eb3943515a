//! The kind of program that a subject is, which decides the scenarios that apply to it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The kind of program under test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Role")]
pub(crate) enum Role {
    /// An MCP client or gateway. The harness plays its servers and its caller.
    #[default]
    Host,
    /// A host with its own agent loop. The harness plays its model too. It also runs the scenarios
    /// for hosts.
    Agent,
    /// An MCP server with the ten tools of Hermes' messaging bridge. It also runs the scenarios for
    /// servers.
    Bridge,
    /// Any MCP server, on stdio or Streamable HTTP. The harness plays its client.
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
