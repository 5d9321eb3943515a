//! The tools through which a model reaches a server's resources and prompts.

use std::borrow::Cow;

use rmcp::model::{ServerCapabilities, Tool, ToolAnnotations};
use serde_json::json;

use super::results::is_valid_block;
use super::{CatalogKind, Server};
use crate::client::wire::Request;
use crate::config::ToolFilter;
use crate::json::{self, RawJson};
use crate::registry::{NoResult, RawOutcome, RawResult, ToolCall, ToolError, text_block};
use crate::rpc::Relayed;
use crate::rpc::names::{GET_PROMPT, READ_RESOURCE};

#[derive(Clone, Copy, PartialEq)]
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

    pub(super) async fn run(self, server: &Server, mut call: ToolCall) -> RawOutcome {
        let _active = server.obtain_approval(self.name(), &call).await?;
        let (deadline, arguments) = (server.deadline(), call.arguments_text());
        let Relayed { downstream, meta, .. } = call.take_relayed();
        let relayed = Relayed { downstream, meta, ..Relayed::default() };
        let request = |mut request: Request| {
            request.relayed = relayed.clone();
            request
        };
        let list = async |kind: CatalogKind| {
            let (items, _) =
                server.pages(request(Request::new(kind.method())), kind.key(), deadline).await?;
            let items = Vec::from_iter(items.iter().map(RawJson::as_str));
            Ok::<_, NoResult>(format!(r#"{{"{}":[{}]}}"#, kind.key(), items.join(",")))
        };
        let required = |name: &str| {
            let value = json::field(arguments.as_str(), name).and_then(json::string);
            value.filter(|value| !value.is_empty()).ok_or_else(|| {
                ToolError::InvalidArguments(format!("`{name}` is required, as a string"))
            })
        };
        let text = match self {
            Self::ListResources => list(CatalogKind::Resources).await?,
            Self::ListPrompts => list(CatalogKind::Prompts).await?,
            Self::ReadResource => {
                let read = request(Request::about(READ_RESOURCE, required("uri")?));
                let answer = server.exchange(&read, deadline).await?;
                let contents = json::field(answer.as_str(), "contents").unwrap_or_default();
                let blocks = json::map_items(contents, resource_block)
                    .map_err(|_| server.bad_answer("it has no `contents`"))?;
                return Ok(RawResult::success(RawJson::new(blocks)));
            }
            Self::GetPrompt => {
                // Prompt arguments are strings on the wire, and models often pass numbers.
                let (mut get, mut values) =
                    (request(Request::about(GET_PROMPT, required("name")?)), json!({}));
                let given = json::field(arguments.as_str(), "arguments").unwrap_or_default();
                let _ = json::for_each_member(given, |name, value| {
                    let text = json::string(value).unwrap_or_else(|| json::compact(value).into());
                    values[&*json::string(name).unwrap_or_default()] = text.into();
                });
                get.arguments = Some(values.into());
                let answer = server.exchange(&get, deadline).await?;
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
