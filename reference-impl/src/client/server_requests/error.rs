//! Why a sampling request gets no answer. The server is sent the text, and the host logs it.

use std::time::Duration;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum SamplingError {
    #[error("no model is named; set sampling.model")]
    NoModel,
    #[error("the model {0:?} is not in sampling.allowed_models")]
    ModelNotAllowed(String),
    #[error("tools are not allowed (sampling.max_tool_rounds is 0)")]
    ToolsNotAllowed,
    #[error("the limit of {0} requests a minute is reached (sampling.max_rpm)")]
    RateLimit(u32),
    #[error("the limit of {0} rounds of tool calls is reached (sampling.max_tool_rounds)")]
    RoundLimit(u32),
    #[error("content of type {0:?} cannot be sent to the model")]
    UnknownContent(String),
    #[error("{0} is binary, and cannot be sent to the model")]
    BinaryContent(String),
    #[error("there are too many tools for the model to find the one that it needs")]
    TooManyTools,
    #[error("the model did not answer within {0:?}")]
    TimedOut(Duration),
    #[error("{0}")]
    Model(String),
    #[error("the model called a tool with no id or no name")]
    UnnamedToolCall,
    #[error("the model called a tool with arguments that are not a JSON object")]
    BadToolArguments,
}
