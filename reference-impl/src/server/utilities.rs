//! The tools through which a model reaches a server's resources and prompts.

use std::collections::HashSet;

use rmcp::model::{
    CallToolResult, ClientRequest, ContentBlock, ServerCapabilities, Tool, ToolAnnotations,
};
use serde_json::{Value, json};
use tokio::time::Instant;

use super::Server;
use crate::config::ToolFilter;
use crate::registry::{Outcome, ToolCall, ToolError};
use crate::wire::MOST_PAGES;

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
        let no_parameters = json!({"type": "object", "properties": {}});
        let (purpose, schema) = match self {
            Self::ListResources => ("Lists the resources", no_parameters),
            Self::ListPrompts => ("Lists the prompts", no_parameters),
            Self::ReadResource => {
                let properties =
                    json!({"uri": {"type": "string", "description": "The resource's URI"}});
                (
                    "Reads one resource",
                    json!({"type": "object", "properties": properties, "required": ["uri"]}),
                )
            }
            Self::GetPrompt => {
                let properties = json!({
                    "name": {"type": "string", "description": "The prompt's name"},
                    "arguments": {"type": "object", "description": "Values for the prompt's arguments", "properties": {}, "additionalProperties": true},
                });
                (
                    "Fetches one prompt",
                    json!({"type": "object", "properties": properties, "required": ["name"]}),
                )
            }
        };
        Tool::new(
            self.name(),
            format!("{purpose} of the MCP server '{server}'."),
            rmcp::model::object(schema),
        )
        .with_annotations(ToolAnnotations::new().read_only(true))
    }

    pub(super) async fn run(self, server: &Server, call: ToolCall) -> Outcome {
        let _active = server.obtain_approval(self.name(), &call).await?;
        let deadline = server.deadline();
        let required = |name: &str| {
            let value =
                call.arguments.get(name).and_then(Value::as_str).filter(|value| !value.is_empty());
            value.ok_or_else(|| {
                ToolError::InvalidArguments(format!("`{name}` is required, as a string"))
            })
        };
        let answer = match self {
            Self::ListResources => list(server, "resources", deadline).await?,
            Self::ListPrompts => list(server, "prompts", deadline).await?,
            Self::ReadResource => {
                let answer =
                    ask(server, "resources/read", json!({"uri": required("uri")?}), deadline)
                        .await?;
                let contents = answer["contents"]
                    .as_array()
                    .ok_or_else(|| server.bad_answer("it has no `contents`"))?;
                let block = |content: &Value| match content["text"].as_str() {
                    Some(text) => Some(ContentBlock::text(text)),
                    None => {
                        serde_json::from_value(json!({"type": "resource", "resource": content}))
                            .ok()
                    }
                };
                return Ok(CallToolResult::success(contents.iter().filter_map(block).collect()));
            }
            Self::GetPrompt => {
                // Prompt arguments are strings on the wire, and models often pass numbers.
                let as_text = |(name, value): (&String, &Value)| {
                    (name.clone(), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
                };
                let arguments: Value = call
                    .arguments
                    .get("arguments")
                    .and_then(Value::as_object)
                    .into_iter()
                    .flatten()
                    .map(as_text)
                    .collect();
                let answer = ask(
                    server,
                    "prompts/get",
                    json!({"name": required("name")?, "arguments": arguments}),
                    deadline,
                )
                .await?;
                let messages = answer["messages"]
                    .as_array()
                    .ok_or_else(|| server.bad_answer("it has no `messages`"))?;
                let message = |message: &Value| json!({"role": message["role"], "content": message["content"].get("text").unwrap_or(&message["content"])});
                let mut prompt =
                    json!({"messages": messages.iter().map(message).collect::<Value>()});
                if let Some(description) = answer.get("description") {
                    prompt["description"] = description.clone();
                }
                prompt
            }
        };
        Ok(CallToolResult::success(vec![ContentBlock::text(answer.to_string())]))
    }
}

/// Every page of `resources/list` or `prompts/list`.
async fn list(server: &Server, what: &str, deadline: Instant) -> Result<Value, ToolError> {
    let (mut items, mut params, mut followed) = (Vec::new(), json!({}), HashSet::new());
    loop {
        let page = ask(server, &format!("{what}/list"), params, deadline).await?;
        items.extend_from_slice(
            page[what]
                .as_array()
                .ok_or_else(|| server.bad_answer(&format!("it has no `{what}`")))?,
        );
        match page["nextCursor"].as_str().filter(|cursor| followed.insert(cursor.to_string())) {
            None => return Ok(json!({what: items})),
            Some(_) if followed.len() >= MOST_PAGES => {
                return Err(server.bad_answer(&format!(
                    "the list is longer than the limit of {MOST_PAGES} pages"
                )));
            }
            Some(cursor) => params = json!({"cursor": cursor}),
        }
    }
}

async fn ask(
    server: &Server,
    method: &str,
    params: Value,
    deadline: Instant,
) -> Result<Value, ToolError> {
    let request: ClientRequest =
        serde_json::from_value(json!({"method": method, "params": params}))
            .map_err(|error| ToolError::InvalidArguments(error.to_string()))?;
    serde_json::to_value(server.exchange(request, deadline).await?)
        .map_err(|error| server.bad_answer(&error.to_string()))
}
