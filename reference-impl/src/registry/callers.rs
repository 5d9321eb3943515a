//! Which hosts a call has come through, so that none of them approves a request that it caused.
//!
//! The list travels in the call's `_meta`, which no wrapper script, cleared environment or HTTP hop
//! removes. It is sent only to a server that declares the capability: a gateway or a bridge.

use rmcp::model::{JsonObject, ServerCapabilities};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::ancestry;

/// The name of the experimental capability, and the key in `_meta`.
const KEY: &str = "hermes-ref/callers";

/// The ids of hosts. A client that is not a `hermes-ref` host has none.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Callers(Vec<String>);

impl Callers {
    /// The id of a host that has just started. It ends with that of its process.
    pub(crate) fn new_host() -> Self {
        let process = ancestry::own_process().unwrap_or_default();
        Self(vec![format!("{:032x}@{process}", fastrand::u128(..))])
    }

    /// Stands for any third-party agent. They cannot be told apart, so none decides another's request.
    pub(crate) fn unknown_agent() -> Self {
        Self(vec!["unknown-agent".to_owned()])
    }

    pub(crate) fn from_meta(meta: &JsonObject) -> Self {
        meta.get(KEY).and_then(|ids| Self::deserialize(ids).ok()).unwrap_or_default()
    }

    /// Takes the member of a request's `_meta` that has this key, if it is the list.
    pub(crate) fn from_member(key: &str, value: &str) -> Option<Self> {
        (key == KEY).then(|| serde_json::from_str(value).unwrap_or_default())
    }

    /// The list as a member of `_meta`, with a comma before it.
    pub(crate) fn to_member(&self) -> String {
        format!(r#","{KEY}":{}"#, json!(self))
    }

    /// Adds the capability by which a server asks for the list.
    pub(crate) fn declare(mut capabilities: ServerCapabilities) -> ServerCapabilities {
        capabilities.experimental.get_or_insert_default().insert(KEY.to_owned(), JsonObject::new());
        capabilities
    }

    pub(crate) fn are_wanted_by(capabilities: &ServerCapabilities) -> bool {
        capabilities.experimental.as_ref().is_some_and(|declared| declared.contains_key(KEY))
    }

    /// Whether one of these hosts is one of `processes`, which are ids from [`ancestry`].
    pub(crate) fn any_runs_in(&self, processes: &[String]) -> bool {
        let mut own = self.0.iter().filter_map(|id| id.split_once('@'));
        own.any(|(_, own)| processes.iter().any(|process| process == own))
    }

    pub(crate) fn overlap(&self, other: &Self) -> bool {
        self.0.iter().any(|id| other.0.contains(id))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The union of the two.
    pub(crate) fn with(mut self, other: &Self) -> Self {
        self.0.extend_from_slice(&other.0);
        self.0.sort_unstable();
        self.0.dedup();
        self
    }
}
