//! The errors of a tool call, and of a change to the registry.

use std::time::Duration;

use super::Origin;

/// Why the host could not give a tool's result. The texts are written for a model to act on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ToolError {
    /// No tool has this name.
    #[error("Unknown tool: {0}")]
    UnknownTool(String),
    /// The tool's [`available_if`](super::Tool::available_if) check says no.
    #[error("Tool {0} is not available at the moment.")]
    Unavailable(String),
    /// The arguments were refused before the tool ran.
    #[error("Invalid arguments: {0}")]
    InvalidArguments(String),
    /// A handler's own account of why it failed.
    #[error("Tool execution failed: {0}")]
    Failed(String),
    /// The server's circuit breaker is open, so the call was not sent.
    #[error(
        "MCP server '{server}' is unreachable after {failures} consecutive failures. \
         Auto-retry available in ~{}s. Do NOT retry this tool yet; \
         work another way, or ask the user to look at the server.",
        left.as_millis().div_ceil(1000).max(1)
    )]
    BreakerOpen {
        /// The server's name in the config.
        server: String,
        /// How many calls in a row went unanswered.
        failures: u32,
        /// The time until a call is tried again.
        left: Duration,
    },
    /// The call needs approval and did not get it, so it was not sent.
    #[error(
        "This call needs the user's approval and was not made: {reason}. Do NOT try to get around this."
    )]
    NotApproved {
        /// Why, in words for the model.
        reason: String,
    },
    /// The server never got the call, so it is safe to repeat.
    #[error("MCP server '{server}' did not get the call, so nothing was done: {reason}.")]
    NotSent {
        /// The server's name in the config.
        server: String,
        /// Why, in words for the model.
        reason: String,
    },
    /// The server did not answer in time, and may have carried the call out.
    #[error(
        "MCP call timed out after {timeout:?} and was cancelled. Its outcome is unknown: \
         server '{server}' may have carried it out."
    )]
    TimedOut {
        /// The server's name in the config.
        server: String,
        /// The deadline that passed.
        timeout: Duration,
    },
    /// The connection was lost after the call was sent.
    #[error(
        "The connection to MCP server '{server}' was lost during the call. Its outcome is unknown: \
         check whether it took effect before you repeat it."
    )]
    OutcomeUnknown {
        /// The server's name in the config.
        server: String,
    },
    /// The server failed after the call was sent, as with an HTTP 500.
    #[error(
        "MCP server '{server}' failed during the call: {reason}. Its outcome is unknown: \
         check whether it took effect before you repeat it."
    )]
    ServerFailed {
        /// The server's name in the config.
        server: String,
        /// Why, in words for the model.
        reason: String,
    },
    /// The server answered with a JSON-RPC error.
    #[error("MCP server '{server}' answered with error {code}: {message}")]
    Rejected {
        /// The server's name in the config.
        server: String,
        /// The JSON-RPC error code.
        code: i32,
        /// The server's message.
        message: String,
    },
    /// The server's answer is no valid result.
    #[error("MCP server '{server}' answered, but the answer cannot be used: {reason}")]
    BadAnswer {
        /// The server's name in the config.
        server: String,
        /// Why, in words for the model.
        reason: String,
    },
}

/// Why a change to the registry was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RegistryError {
    /// Another origin has a tool of this name.
    #[error("the name {name} is already taken by {owner}")]
    Taken {
        /// The tool's name.
        name: String,
        /// Who registered the tool that has the name.
        owner: Origin,
    },
    /// The tool is another origin's, and the override policy forbids changing it.
    #[error("{name} belongs to {owner}, and the override policy does not let {actor} change it")]
    Denied {
        /// The tool's name.
        name: String,
        /// Who registered the tool that has the name.
        owner: Origin,
        /// Who tried to change it.
        actor: Origin,
    },
    /// No tool has this name.
    #[error("no tool is named {0}")]
    NotFound(String),
}
