//! Carries a tool's result through rmcp as JSON text, so that it is never decoded.
//!
//! [`wrap`] puts the text in the `_meta` of an empty result. `encode` (stdio) and [`rewrite`]
//! (HTTP) take it out again before the reply is written.

use std::borrow::Cow;

use rmcp::model::{
    CallToolResult, JsonObject, JsonRpcMessage, RequestId, ServerJsonRpcMessage, ServerResult,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::wire::restore_digits;
use crate::json::unmark_numbers;

const KEY: &str = "hermes-ref/raw";

/// A placeholder result that carries the JSON text `result`.
pub(crate) fn wrap(result: String) -> CallToolResult {
    let mut wrapper = CallToolResult::success(Vec::new());
    wrapper.meta = Some(JsonObject::from_iter([(KEY.to_owned(), Value::String(result))]).into());
    wrapper
}

/// Serializes a message, with a wrapped result and marked numbers restored.
pub(super) fn encode(message: ServerJsonRpcMessage) -> serde_json::Result<String> {
    if let JsonRpcMessage::Response(reply) = &message
        && let ServerResult::CallToolResult(wrapper) = &reply.result
        && let Some(Value::String(result)) = wrapper.meta.as_ref().and_then(|meta| meta.get(KEY))
    {
        return Ok(response(&reply.id, result));
    }
    let text = serde_json::to_string(&message)?;
    Ok(match restore_numbers(&text) {
        Cow::Owned(unmarked) => unmarked,
        Cow::Borrowed(_) => text,
    })
}

/// As `encode`, for a message that rmcp has serialized already.
pub(crate) fn rewrite(message: &str) -> Cow<'_, str> {
    #[derive(Deserialize)]
    struct Response {
        id: RequestId,
        result: Wrapper,
    }
    #[derive(Deserialize)]
    struct Wrapper {
        #[serde(rename = "_meta")]
        meta: Meta,
    }
    #[derive(Deserialize)]
    struct Meta {
        #[serde(rename = "hermes-ref/raw")]
        result: String,
    }
    match serde_json::from_str(message) {
        Ok(Response { id, result: wrapper }) => response(&id, &wrapper.meta.result).into(),
        Err(_) => restore_numbers(message),
    }
}

fn restore_numbers(message: &str) -> Cow<'_, str> {
    restore_digits(message).map_or_else(|| unmark_numbers(message), Cow::Owned)
}

fn response(id: &RequestId, result: &str) -> String {
    [r#"{"jsonrpc":"2.0","id":"#, &json!(id).to_string(), r#","result":"#, result, "}"].concat()
}
