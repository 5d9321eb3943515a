//! The messages of one run. Whatever a model writes, they stay in a form that a provider accepts
//! back, since one flaw in them would fail every later request.

use std::borrow::Cow;
use std::collections::HashSet;

use bytes::Bytes;
use serde_json::{Value, json};
use touchstone_support::text::clip;

use crate::json::{self, RawJson};
use crate::registry::{self, ToolError};

/// Some providers refuse to go on with a tool call unless they get its reasoning back.
const RETURNED_FIELDS: [&str; 3] = ["reasoning_content", "reasoning_details", "extra_content"];
const MAX_NAME_CHARS: usize = 64;

pub(super) struct Conversation {
    /// As JSON with commas between, so that a large result is encoded once and not every turn.
    messages: String,
    /// Every tool that was offered during the run. A call to one that has gone since still reaches
    /// the registry, which says why it has gone.
    offered: HashSet<String>,
    call_ids: HashSet<String>,
}

pub(super) enum Turn {
    Answer(String),
    Calls(Vec<Call>),
}

pub(super) struct Call {
    pub(super) id: String,
    /// The tool's name and the arguments, or why nothing is to be run.
    pub(super) request: Result<(String, RawJson), ToolError>,
}

impl Conversation {
    pub(super) fn new(prompt: &str) -> Self {
        let messages = json!({"role": "user", "content": prompt}).to_string();
        Self { messages, offered: HashSet::new(), call_ids: HashSet::new() }
    }

    /// The body of the next request, which offers `tools`.
    pub(super) fn request(&mut self, model: &str, tools: &[Value]) -> Bytes {
        let names = tools.iter().filter_map(|tool| tool["function"]["name"].as_str());
        self.offered.extend(names.map(str::to_owned));
        // Providers refuse an empty list.
        let tools =
            if tools.is_empty() { String::new() } else { format!(r#","tools":{}"#, json!(tools)) };
        let tools = json::unmark_numbers(&tools);
        let (model, messages) = (json!(model), &self.messages);
        format!(r#"{{"model":{model},"stream":false,"messages":[{messages}]{tools}}}"#).into()
    }

    /// Reads a completion. Each call that it returns needs an [`Self::add_reply`].
    pub(super) fn read_completion(&mut self, completion: &Value) -> Turn {
        let choice = &completion["choices"][0];
        let (message, text) = (&choice["message"], text_of(&choice["message"]));
        let is_cut = choice["finish_reason"] == "length";
        let written = message["tool_calls"].as_array().map_or(&[][..], Vec::as_slice);
        if written.is_empty() {
            if is_cut {
                tracing::warn!("the answer was cut off at the model's limit of tokens");
            } else if choice["finish_reason"] == "content_filter" {
                tracing::warn!("the answer was cut off by the provider's content filter");
            } else if text.is_empty() {
                tracing::warn!("the model's answer is empty");
            }
            return Turn::Answer(text);
        }

        let (calls, records): (Vec<_>, Vec<_>) = (1..)
            .zip(written)
            .map(|(number, call)| self.read_call(call, is_cut && number == written.len()))
            .unzip();
        let content = Some(text).filter(|text| !text.is_empty());
        let record = json!({"role": "assistant", "content": content, "tool_calls": records});
        self.add(&with_returned_fields(record, message));
        Turn::Calls(calls)
    }

    /// `reply` is JSON text.
    pub(super) fn add_reply(&mut self, id: &str, reply: &str) {
        self.add(&json!({"role": "tool", "tool_call_id": id, "content": reply}));
    }

    fn add(&mut self, message: &Value) {
        self.messages.push(',');
        self.messages.push_str(&message.to_string());
    }

    /// The call, and how it is to appear in the messages.
    fn read_call(&mut self, call: &Value, is_cut: bool) -> (Call, Value) {
        let id = self.unique_id(call["id"].as_str().unwrap_or_default());
        let name = call["function"]["name"].as_str().unwrap_or_default();
        let arguments = read_arguments(&call["function"]["arguments"], is_cut);
        let function = json!({
            "name": acceptable_name(name),
            "arguments": arguments.as_ref().map_or("{}", RawJson::as_str),
        });
        let record = json!({"id": id, "type": "function", "function": function});
        let request = if self.offered.contains(name) {
            arguments.map(|arguments| (name.to_owned(), arguments))
        } else {
            Err(ToolError::UnknownTool(clip(name, 2 * MAX_NAME_CHARS)))
        };
        (Call { id, request }, with_returned_fields(record, call))
    }

    /// `given`, or a new id if that is blank or has been used, which providers refuse.
    fn unique_id(&mut self, given: &str) -> String {
        let (mut id, mut number) = (given.to_owned(), self.call_ids.len());
        while id.trim().is_empty() || !self.call_ids.insert(id.clone()) {
            // Nine letters and digits, which is all that Mistral accepts.
            id = format!("call{number:05}");
            number += 1;
        }
        id
    }
}

fn text_of(message: &Value) -> String {
    match &message["content"] {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        _ => message["refusal"].as_str().unwrap_or_default().to_owned(),
    }
}

fn with_returned_fields(mut record: Value, original: &Value) -> Value {
    for field in RETURNED_FIELDS.into_iter().filter(|field| !original[field].is_null()) {
        record[field] = original[field].clone();
    }
    record
}

fn acceptable_name(name: &str) -> String {
    let name = if name.is_empty() { "unnamed" } else { name };
    let legal = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(MAX_NAME_CHARS).map(legal).collect()
}

/// Broken arguments are never repaired, since a guess would run the tool with what nobody asked for.
fn read_arguments(written: &Value, is_cut: bool) -> Result<RawJson, ToolError> {
    // Some servers give the object itself.
    let text = written.as_str().map_or_else(|| written.to_string().into(), Cow::Borrowed);
    let is_missing = matches!(text.trim(), "" | "null");
    let why = match registry::read_arguments(&text) {
        Ok(arguments) if !(is_cut && is_missing) => return Ok(arguments),
        Err(error) if !is_cut => error.to_string(),
        _ => "they were cut off at the limit of tokens".to_owned(),
    };
    let text = clip(&text, 200);
    Err(ToolError::InvalidArguments(format!("{why}, so nothing was run. You wrote: {text}")))
}
