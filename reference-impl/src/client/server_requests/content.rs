//! Translates the messages of a sampling request. What the model cannot be given is an error, since
//! an answer to part of a question would pass for an answer to all of it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use touchstone_support::text::clip;

use super::error::SamplingError;
use crate::json::{to_marked_value, to_unmarked_text};

/// The items of a field that may hold an array, a single item or nothing.
pub(super) fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        item => std::slice::from_ref(item),
    }
}

pub(super) fn add_message(message: &Value, messages: &mut Vec<Value>) -> Result<(), SamplingError> {
    let (mut parts, mut calls) = (Vec::new(), Vec::new());
    for block in items(&message["content"]) {
        match block["type"].as_str() {
            Some("tool_use") => {
                let function =
                    json!({"name": block["name"], "arguments": to_unmarked_text(&block["input"])});
                calls.push(json!({"id": block["id"], "type": "function", "function": function}));
            }
            Some("tool_result") => messages.push(tool_result(block, &mut parts)?),
            _ => parts.push(part(block)?),
        }
    }
    let content = match parts.as_slice() {
        [] if calls.is_empty() => return Ok(()),
        [] => Value::Null,
        [only] if only["type"] == "text" => only["text"].clone(),
        _ => parts.into(),
    };
    let mut translated = json!({"role": message["role"], "content": content});
    if !calls.is_empty() {
        translated["tool_calls"] = calls.into();
    }
    messages.push(translated);
    Ok(())
}

/// A tool's message can hold only text, so the rest goes into `attachments`, for the message after it.
fn tool_result(block: &Value, attachments: &mut Vec<Value>) -> Result<Value, SamplingError> {
    let parts = items(&block["content"]).iter().map(part).collect::<Result<Vec<_>, _>>()?;
    let (texts, media): (Vec<_>, Vec<_>) = parts.into_iter().partition(|it| it["type"] == "text");
    let mut lines: Vec<_> =
        texts.iter().filter_map(|part| part["text"].as_str()).map(str::to_owned).collect();
    // Most tools repeat it as text.
    if let Some(structured) = block.get("structuredContent").filter(|it| !it.is_null())
        && !lines.iter().any(|it| to_marked_value(it).is_ok_and(|it| it == *structured))
    {
        lines.push(to_unmarked_text(structured));
    }
    if block["isError"] == true {
        lines.insert(0, "The tool failed:".to_owned());
    }
    let id = block["toolUseId"].as_str().unwrap_or_default();
    if !media.is_empty() {
        lines.push("[The attachments of this result follow.]".to_owned());
        attachments.push(text(&format!("Attachments of the result of tool call {id}:")));
        attachments.extend(media);
    }
    Ok(json!({"role": "tool", "tool_call_id": id, "content": lines.join("\n")}))
}

fn part(block: &Value) -> Result<Value, SamplingError> {
    let item = block.get("resource").unwrap_or(block);
    let field = |name: &str| item[name].as_str().unwrap_or_default();
    let label = || {
        let facts = ["uri", "name", "mimeType", "description"].map(field);
        let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
        format!("[resource: {}]", facts.join(", "))
    };
    match block["type"].as_str().unwrap_or_default() {
        "text" => Ok(text(field("text"))),
        "image" => Ok(image(field("mimeType"), field("data"))),
        "audio" => Ok(audio(field("mimeType"), field("data"))),
        "resource_link" => Ok(text(&label())),
        "resource" if item["text"].is_string() => {
            Ok(text(&format!("{}\n{}", label(), field("text"))))
        }
        "resource" => blob(&label(), field("mimeType"), field("blob")),
        other => Err(SamplingError::UnknownContent(other.to_owned())),
    }
}

fn blob(label: &str, mime_type: &str, data: &str) -> Result<Value, SamplingError> {
    match mime_type.split_once('/') {
        Some(("image", _)) => Ok(image(mime_type, data)),
        Some(("audio", _)) => Ok(audio(mime_type, data)),
        Some(("application", "pdf")) => {
            let url = format!("data:{mime_type};base64,{data}");
            Ok(json!({"type": "file", "file": {"filename": "resource.pdf", "file_data": url}}))
        }
        _ => match BASE64_STANDARD.decode(data).map(String::from_utf8) {
            Ok(Ok(decoded)) => Ok(text(&format!("{label}\n{decoded}"))),
            _ => Err(SamplingError::BinaryContent(clip(label, 200))),
        },
    }
}

fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

fn image(mime_type: &str, data: &str) -> Value {
    json!({"type": "image_url", "image_url": {"url": format!("data:{mime_type};base64,{data}")}})
}

fn audio(mime_type: &str, data: &str) -> Value {
    let subtype = mime_type.split(['/', ';']).nth(1).unwrap_or_default().to_lowercase();
    let format = match subtype.trim_start_matches("x-") {
        "wave" | "vnd.wave" => "wav",
        "mpeg" | "mpeg3" => "mp3",
        "mp4" => "m4a",
        other => other,
    };
    json!({"type": "input_audio", "input_audio": {"data": data, "format": format}})
}
