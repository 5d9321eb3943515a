//! What a server answered to a call, as a tool result.

use rmcp::model::{CallToolResult, ContentBlock, ServerResult};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::policy::secrets::{MASK, Redactor, names_a_secret};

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
    for block in error["content"].as_array_mut().into_iter().flatten() {
        // The other fields say what the block is, or hold binary data.
        for place in ["/text", "/uri", "/description", "/resource/text", "/resource/uri"] {
            block.pointer_mut(place).into_iter().for_each(|text| redact_value(text, redactor));
        }
    }
    error.get_mut("structuredContent").into_iter().for_each(|data| redact_value(data, redactor));
    salvage(&error)
}

/// The call has run, so one odd block must not cost the caller all the others.
fn salvage(raw: &Value) -> Option<CallToolResult> {
    let block = |block: &Value| {
        ContentBlock::deserialize(block).unwrap_or_else(|_| match block["text"].as_str() {
            Some(text) => ContentBlock::text(text),
            None => ContentBlock::text(format!("[unreadable content of type {}]", block["type"])),
        })
    };
    let mut result =
        CallToolResult::success(raw["content"].as_array()?.iter().map(block).collect());
    // A flag of the wrong type is more likely meant as a failure than as a success.
    result.is_error =
        Some(![json!(null), json!(false), json!("false"), json!(0)].contains(&raw["isError"]));
    result.structured_content = raw.get("structuredContent").cloned();
    result.meta = raw.get("_meta").and_then(|meta| Deserialize::deserialize(meta).ok());
    Some(result)
}

fn redact_value(value: &mut Value, redactor: &Redactor) {
    match value {
        Value::String(text) => *text = redactor.redact(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| redact_value(item, redactor)),
        Value::Object(fields) => {
            for (name, mut field) in std::mem::take(fields) {
                if field.is_string() && names_a_secret(&name) {
                    field = MASK.into();
                }
                redact_value(&mut field, redactor);
                fields.insert(redactor.redact(&name).into_owned(), field);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_odd_error_keeps_its_text_and_loses_its_secrets() {
        let redactor = Redactor::new(&[("API_KEY".to_owned(), "text".to_owned())]);
        let answer = json!({
            "isError": "true",
            "content": [{"type": "text", "text": "bad text", "annotations": {"audience": ["model"]}}],
            "structuredContent": {"password": "plain", "user": "ann"},
        });
        let result = json!(read(serde_json::from_value(answer).unwrap(), &redactor).unwrap());
        assert_eq!(
            (&result["isError"], &result["content"]),
            (&json!(true), &json!([{"type": "text", "text": "bad [REDACTED]"}]))
        );
        assert_eq!(result["structuredContent"], json!({"password": MASK, "user": "ann"}));
    }
}
