//! The tools through which a model reaches a server's resources and prompts.

use std::borrow::Cow;
use std::collections::HashSet;

use rmcp::model::{ClientRequest, ServerCapabilities, Tool, ToolAnnotations};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Server;
use super::results::is_valid_block;
use crate::client::wire::MAX_PAGES;
use crate::config::ToolFilter;
use crate::json::{self, RawJson};
use crate::registry::{RawOutcome, RawResult, ToolCall, ToolError, text_block};

#[derive(Clone, Copy)]
pub(crate) enum Utility {
    ListResources,
    ReadResource,
    ListPrompts,
    GetPrompt,
}

impl Utility {
    pub(crate) const ALL: [Self; 4] =
        [Self::ListResources, Self::ReadResource, Self::ListPrompts, Self::GetPrompt];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ListResources => "list_resources",
            Self::ReadResource => "read_resource",
            Self::ListPrompts => "list_prompts",
            Self::GetPrompt => "get_prompt",
        }
    }

    pub(crate) fn is_about_resources(self) -> bool {
        matches!(self, Self::ListResources | Self::ReadResource)
    }

    pub(crate) fn is_served_by(self, capabilities: &ServerCapabilities) -> bool {
        if self.is_about_resources() {
            capabilities.resources.is_some()
        } else {
            capabilities.prompts.is_some()
        }
    }

    pub(crate) fn is_offered(self, capabilities: &ServerCapabilities, filter: &ToolFilter) -> bool {
        let is_allowed = if self.is_about_resources() { filter.resources } else { filter.prompts };
        is_allowed && self.is_served_by(capabilities)
    }

    pub(super) fn definition(self, server: &str) -> Tool {
        let (purpose, properties, required) = match self {
            Self::ListResources => ("Lists the resources", json!({}), None),
            Self::ListPrompts => ("Lists the prompts", json!({}), None),
            Self::ReadResource => {
                let uri = json!({"type": "string", "description": "The resource's URI"});
                ("Reads one resource", json!({"uri": uri}), Some("uri"))
            }
            Self::GetPrompt => {
                let properties = json!({
                    "name": {"type": "string", "description": "The prompt's name"},
                    "arguments": {"type": "object", "description": "Values for the prompt's arguments", "properties": {}, "additionalProperties": true},
                });
                ("Fetches one prompt", properties, Some("name"))
            }
        };
        let mut schema = rmcp::model::object(json!({"type": "object", "properties": properties}));
        schema.extend(required.map(|name| ("required".to_owned(), json!([name]))));
        Tool::new(self.name(), format!("{purpose} of the MCP server '{server}'."), schema)
            .with_annotations(ToolAnnotations::new().read_only(true))
    }

    pub(super) async fn run(self, server: &Server, call: ToolCall) -> RawOutcome {
        let _active = server.obtain_approval(self.name(), &call).await?;
        let (deadline, arguments) = (server.deadline(), call.arguments_text());
        let required = |name: &str| {
            let value = json::field(arguments.as_str(), name).and_then(json::string);
            value.filter(|value| !value.is_empty()).ok_or_else(|| {
                ToolError::InvalidArguments(format!("`{name}` is required, as a string"))
            })
        };
        let text = match self {
            Self::ListResources => list(server, "resources", deadline).await?,
            Self::ListPrompts => list(server, "prompts", deadline).await?,
            Self::ReadResource => {
                let params = json!({"uri": required("uri")?});
                let answer = send(server, "resources/read", params, deadline).await?;
                let contents = json::field(answer.as_str(), "contents").unwrap_or_default();
                let blocks = json::map_items(contents, resource_block)
                    .map_err(|_| server.bad_answer("it has no `contents`"))?;
                return Ok(RawResult::success(RawJson::new(blocks)));
            }
            Self::GetPrompt => {
                // Prompt arguments are strings on the wire, and models often pass numbers.
                let mut params = json!({"name": required("name")?, "arguments": {}});
                let given = json::field(arguments.as_str(), "arguments").unwrap_or_default();
                let _ = json::for_each_member(given, |name, value| {
                    let text = json::string(value).unwrap_or_else(|| json::compact(value).into());
                    params["arguments"][&*json::string(name).unwrap_or_default()] = text.into();
                });
                let answer = send(server, "prompts/get", params, deadline).await?;
                prompt(answer.as_str()).map_err(|_| server.bad_answer("it has no `messages`"))?
            }
        };
        Ok(RawResult::text(&json::compact(&text)))
    }
}

fn resource_block(content: &str) -> Cow<'_, str> {
    if let Some(text) = json::field(content, "text").and_then(json::string) {
        return text_block(&text).into();
    }
    Some(format!(r#"{{"type":"resource","resource":{content}}}"#))
        .filter(|block| is_valid_block(block))
        .unwrap_or_else(|| text_block("[an unreadable part of the resource]"))
        .into()
}

fn prompt(answer: &str) -> serde_json::Result<String> {
    let [messages, description] = json::fields(answer, ["messages", "description"])?;
    let messages = json::map_items(messages.unwrap_or_default(), |message| {
        let fields = json::fields(message, ["role", "content"]).unwrap_or_default();
        let [role, content] = fields.map(|value| value.unwrap_or("null"));
        let content = json::field(content, "text").unwrap_or(content);
        format!(r#"{{"role":{role},"content":{content}}}"#).into()
    })?;
    let description = description.filter(|text| *text != "null");
    let description = description.map(|text| format!(r#","description":{text}"#));
    Ok(format!(r#"{{"messages":{messages}{}}}"#, description.unwrap_or_default()))
}

/// Every page of `resources/list` or `prompts/list`, as JSON text.
async fn list(server: &Server, what: &str, deadline: Instant) -> Result<String, ToolError> {
    let (mut items, mut params, mut followed) = (String::new(), json!({}), HashSet::new());
    loop {
        let page = send(server, &format!("{what}/list"), params, deadline).await?;
        let [listed, next] = json::fields(page.as_str(), [what, "nextCursor"]).unwrap_or_default();
        json::for_each_item(listed.unwrap_or_default(), |item| items.extend([item, ","]))
            .map_err(|_| server.bad_answer(&format!("it has no `{what}`")))?;
        match next.and_then(json::string).filter(|cursor| followed.insert(cursor.to_string())) {
            None => return Ok(format!(r#"{{"{what}":[{}]}}"#, items.trim_end_matches(','))),
            Some(_) if followed.len() >= MAX_PAGES => {
                let reason = format!("the list is longer than the limit of {MAX_PAGES} pages");
                return Err(server.bad_answer(&reason));
            }
            Some(cursor) => params = json!({"cursor": cursor}),
        }
    }
}

async fn send(
    server: &Server,
    method: &str,
    params: Value,
    deadline: Instant,
) -> Result<RawJson, ToolError> {
    let request: ClientRequest =
        serde_json::from_value(json!({"method": method, "params": params}))
            .map_err(|error| ToolError::InvalidArguments(error.to_string()))?;
    server.exchange(request, deadline).await
}
