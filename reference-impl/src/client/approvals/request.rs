//! A request for approval as it is stored, and the decisions that can close it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::to_unmarked_text;
use crate::registry::{Callers, ancestry};

/// A tool call or an elicitation that waits for the user.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Request {
    pub(crate) server: String,
    /// `None` for an elicitation.
    pub(crate) tool: Option<String>,
    /// Identifies the account that the server reaches, so that a grant does not pass to another
    /// server of the same name.
    pub(super) fingerprint: String,
    pub(crate) description: String,
    /// The call's arguments as they will be sent, or the form's schema.
    pub(crate) details: Box<RawValue>,
    /// The hosts that may not decide it.
    #[serde(default)]
    pub(super) callers: Callers,
    /// The ancestor processes of the host that asks. No host among them may decide it either.
    #[serde(default)]
    pub(super) ancestors: Vec<String>,
}

impl Request {
    /// Whether a decision that came through the hosts `deciders` would be the requester's own.
    pub(crate) fn is_caused_by(&self, deciders: &Callers) -> bool {
        self.callers.overlap(deciders)
            || deciders.any_runs_in(&self.ancestors)
            || ancestry::is_server_of(&self.ancestors)
    }

    pub(crate) fn call(
        server: &str,
        tool: &str,
        fingerprint: String,
        description: String,
        arguments: Box<RawValue>,
    ) -> Self {
        let (server, tool) = (server.to_owned(), Some(tool.to_owned()));
        Self { server, tool, fingerprint, description, details: arguments, ..Self::default() }
    }

    pub(crate) fn form(server: &str, description: String, schema: &Value) -> Self {
        let details = RawValue::from_string(to_unmarked_text(schema)).unwrap_or_default();
        Self { server: server.to_owned(), description, details, ..Self::default() }
    }
}

/// How a request was closed. The user gives the first three, and the host or the store the others.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    AllowOnce,
    AllowAlways,
    Deny,
    Expired,
    Withdrawn,
}
