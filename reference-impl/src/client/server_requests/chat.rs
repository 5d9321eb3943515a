//! Translates a sampling request into an OpenAI chat request, and the completion into a sampling
//! result.

use serde_json::{Value, json};

use super::content::{add_message, items};
use super::error::SamplingError;
use crate::json::to_marked_value;

/// OpenAI refuses more. The rest are applied by cutting the answer.
const MAX_STOP_SEQUENCES: usize = 4;

pub(super) fn request(
    sampling: &Value,
    model: &str,
    max_tokens: u64,
) -> Result<Value, SamplingError> {
    let system =
        sampling["systemPrompt"].as_str().map(|text| json!({"role": "system", "content": text}));
    let mut messages = Vec::from_iter(system);
    for message in items(&sampling["messages"]) {
        add_message(message, &mut messages)?;
    }
    let mut chat = json!({"model": model, "messages": messages, "max_tokens": max_tokens});
    if !sampling["temperature"].is_null() {
        chat["temperature"] = sampling["temperature"].clone();
    }
    let stops: Vec<_> = stop_sequences(sampling).take(MAX_STOP_SEQUENCES).collect();
    if !stops.is_empty() {
        chat["stop"] = stops.into();
    }
    if let tools @ [_, ..] = items(&sampling["tools"]) {
        chat["tools"] = tools.iter().map(function).collect();
        if let Some(mode) = sampling["toolChoice"].get("mode").filter(|mode| !mode.is_null()) {
            chat["tool_choice"] = mode.clone();
        }
    }
    Ok(chat)
}

pub(super) fn result(
    completion: &Value,
    sampling: &Value,
    asked_model: &str,
) -> Result<Value, SamplingError> {
    let choice = &completion["choices"][0];
    let mut said = match &choice["message"]["content"] {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => choice["message"]["refusal"].as_str().unwrap_or_default().to_owned(),
    };
    let stop = stop_sequences(sampling).filter_map(|stop| said.find(stop)).min();
    said.truncate(stop.unwrap_or(said.len()));
    let text = json!({"type": "text", "text": said});
    let (content, stop_reason) = match items(&choice["message"]["tool_calls"]) {
        _ if stop.is_some() => (text, "stopSequence"),
        [] if choice["finish_reason"] == "length" => (text, "maxTokens"),
        [] if choice["finish_reason"] == "content_filter" => (text, "contentFilter"),
        [] => (text, "endTurn"),
        calls => {
            let preamble = (!said.is_empty()).then_some(Ok(text));
            let blocks = preamble.into_iter().chain(calls.iter().map(tool_use));
            (blocks.collect::<Result<_, _>>()?, "toolUse")
        }
    };
    let model = completion["model"].as_str().unwrap_or(asked_model);
    Ok(json!({"role": "assistant", "model": model, "content": content, "stopReason": stop_reason}))
}

fn stop_sequences(sampling: &Value) -> impl Iterator<Item = &str> {
    let stops = items(&sampling["stopSequences"]).iter().filter_map(Value::as_str);
    stops.filter(|stop| !stop.is_empty())
}

fn function(tool: &Value) -> Value {
    let parameters = tool["inputSchema"].as_object().cloned().unwrap_or_default();
    let description = tool["description"].as_str().unwrap_or_default();
    json!({"type": "function", "function": {"name": tool["name"], "description": description, "parameters": parameters}})
}

fn tool_use(call: &Value) -> Result<Value, SamplingError> {
    let input = match &call["function"]["arguments"] {
        Value::String(text) if text.trim().is_empty() => json!({}),
        Value::String(text) => to_marked_value(text).unwrap_or_default(),
        other => other.clone(),
    };
    let (id, name) = (&call["id"], &call["function"]["name"]);
    if !(id.is_string() && name.is_string()) {
        return Err(SamplingError::UnnamedToolCall);
    }
    if !input.is_object() {
        return Err(SamplingError::BadToolArguments);
    }
    Ok(json!({"type": "tool_use", "id": id, "name": name, "input": input}))
}
