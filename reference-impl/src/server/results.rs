//! What a server answered to a call, as a tool result.

use rmcp::model::{CallToolResult, ContentBlock, ServerResult};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::policy::secrets::Redactor;

/// `None` if the answer is no tool result at all.
pub(super) fn read(answer: ServerResult, redactor: &Redactor) -> Option<CallToolResult> {
    let result = match answer {
        ServerResult::CallToolResult(result) => result,
        ServerResult::EmptyResult(_) => CallToolResult::success(Vec::new()),
        other => salvage(&json!(other))?,
    };
    if result.is_error != Some(true) {
        return Some(result);
    }
    let mut error = json!(result);
    redact_texts(&mut error, redactor);
    salvage(&error)
}

/// The call has run, so one block of an unknown kind must not cost the caller all the others.
fn salvage(raw: &Value) -> Option<CallToolResult> {
    let block = |block: &Value| {
        let unreadable =
            |_| ContentBlock::text(format!("[unreadable content of type {}]", block["type"]));
        ContentBlock::deserialize(block).unwrap_or_else(unreadable)
    };
    let mut result =
        CallToolResult::success(raw["content"].as_array()?.iter().map(block).collect());
    result.is_error = raw["isError"].as_bool();
    result.structured_content = raw.get("structuredContent").cloned();
    result.meta = raw.get("_meta").and_then(|meta| Deserialize::deserialize(meta).ok());
    Some(result)
}

fn redact_texts(value: &mut Value, redactor: &Redactor) {
    match value {
        Value::String(text) => *text = redactor.redact(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| redact_texts(item, redactor)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| redact_texts(field, redactor))
        }
        _ => {}
    }
}
