//! What the user is asked, and what may come of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::json::to_unmarked_text;
use crate::registry::{Callers, ancestry};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Request {
    pub(crate) server: String,
    /// `None` for a server's own question.
    pub(crate) tool: Option<String>,
    /// Stands for the account that is reached. A grant does not pass to another under its name.
    pub(super) fingerprint: String,
    pub(crate) description: String,
    /// The call's arguments as they will be sent, or the form's schema.
    pub(crate) details: Box<RawValue>,
    /// The hosts that may not decide it.
    #[serde(default)]
    pub(super) callers: Callers,
    /// The processes above the host that asks. No host among them may decide it either.
    #[serde(default)]
    pub(super) ancestors: Vec<String>,
}

impl Request {
    /// Whether a decision that reached this process through `deciders` is the requester's own.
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
        Self {
            server: server.to_owned(),
            tool: Some(tool.to_owned()),
            fingerprint,
            description,
            details: arguments,
            callers: Callers::default(),
            ancestors: Vec::new(),
        }
    }

    pub(crate) fn form(server: &str, description: String, schema: &Value) -> Self {
        Self {
            server: server.to_owned(),
            tool: None,
            fingerprint: String::new(),
            description,
            details: RawValue::from_string(to_unmarked_text(schema)).unwrap_or_default(),
            callers: Callers::default(),
            ancestors: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    AllowOnce,
    AllowAlways,
    Deny,
    Expired,
    Withdrawn,
}
