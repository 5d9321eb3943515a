//! Why a tool of the bridge has no result. `messages_send` has errors of its own.

use rmcp::model::InputRequiredResult;

use super::state::StateError;
use crate::client::approvals::{ApprovalError, StoreError};

/// Reported as a result with `isError`, but for the first two.
#[derive(Debug, thiserror::Error)]
pub(super) enum BridgeError {
    #[error(transparent)]
    Refused(#[from] RefusedError),
    /// Reported as an `input_required` result.
    #[error("The user must answer a form first.")]
    NeedsInput(Box<InputRequiredResult>),
    /// An argument's name, and the rule that it breaks.
    #[error("Invalid arguments: `{0}` {1}")]
    Argument(&'static str, &'static str),
    #[error("Unknown tool: {0}")]
    UnknownTool(String),
    #[error("The call was cancelled.")]
    Cancelled,
    #[error(transparent)]
    State(#[from] StateError),
    #[error(transparent)]
    Approvals(#[from] StoreError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

/// Reported as `{"error": ...}` in a successful result, as Hermes does.
#[derive(Debug, thiserror::Error)]
pub(super) enum RefusedError {
    #[error("No open conversation has the key {0:?}; conversations_list gives the keys.")]
    NoConversation(String),
    #[error("This conversation has no message {0:?}.")]
    NoMessage(String),
    #[error("No approval {0:?} is open. It may have been decided, or have run out of time.")]
    NotOpen(String),
    #[error("{0:?} is no decision; use allow-once, allow-always or deny.")]
    UnknownDecision(String),
    #[error("The form needs a value for {0:?}; give it in `content`.")]
    MissingField(String),
    #[error("Not decided: {}.", ApprovalError::OwnRequest)]
    OwnRequest,
    #[error("Not decided: the user did not confirm it.")]
    NotConfirmed,
}
