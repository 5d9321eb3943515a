//! Fetches a server's whole tool list, page by page. A malformed tool is left out and noted, so
//! that it does not cost the others.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use reqwest::header::HeaderName;
use rmcp::model::{ServerCapabilities, Tool, ToolAnnotations};
use serde_json::Value;
use tokio::time::Instant;
use touchstone_support::text::clip;

use super::{ListedTool, Request, RequestError, Session, request_headers};
use crate::json::{self, RawJson};
use crate::rpc::names::LIST_TOOLS;

/// A list is cut off after this many pages.
pub(crate) const MAX_PAGES: usize = 1000;
/// A list is cut off after this many tools.
const MAX_TOOLS: usize = 10_000;

/// What a server offers.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Listing {
    /// By the server's own names, in its order.
    pub(crate) tools: IndexMap<String, Arc<ListedTool>>,
    /// The shortest `ttlMs` of its pages.
    pub(crate) ttl: Option<Duration>,
    pub(crate) capabilities: ServerCapabilities,
    pub(crate) instructions: Option<String>,
    /// What had to be left out, and why.
    pub(crate) defects: Vec<Defect>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Defect {
    /// `None` if the list was cut off, which may have cost any tool.
    pub(crate) tool: Option<String>,
    pub(crate) description: String,
}

impl Listing {
    /// This list with the tools that only `others` have. `None` if they have no such tool.
    pub(crate) fn joined_with(&self, others: &[Arc<Self>]) -> Option<Self> {
        let mut joined = None;
        for (name, tool) in others.iter().flat_map(|other| &other.tools) {
            if !joined.as_ref().unwrap_or(self).tools.contains_key(name) {
                let joined = joined.get_or_insert_with(|| self.clone());
                joined.tools.insert(name.clone(), Arc::clone(tool));
            }
        }
        joined
    }

    /// A tool that is written as it was in `earlier` is not read again.
    pub(crate) async fn fetch(
        session: &Session,
        earlier: &Self,
        deadline: Instant,
    ) -> Result<Self, RequestError> {
        let mut listing = Self {
            capabilities: session.capabilities().clone(),
            instructions: session.info.instructions.clone(),
            tools: IndexMap::with_capacity(earlier.tools.len()),
            ..Self::default()
        };
        if listing.capabilities.tools.is_none() {
            return Ok(listing);
        }
        let (mut request, mut followed) = (Request::new(LIST_TOOLS), HashSet::new());
        loop {
            let cursor = listing.add_page(
                &session.request(&request, deadline).await?,
                earlier,
                session.uses_param_headers,
            )?;
            // Only a missing cursor ends a list: an empty one is a cursor like any other.
            let Some(next) = &cursor else { break };
            if !followed.insert(next.clone()) {
                break;
            }
            if followed.len() >= MAX_PAGES {
                listing.note_cut(MAX_PAGES, "pages");
                break;
            }
            if listing.tools.len() > MAX_TOOLS {
                break;
            }
            request = Request::new(LIST_TOOLS).with("cursor", &json::quote(next));
        }
        if listing.tools.len() > MAX_TOOLS {
            listing.tools.truncate(MAX_TOOLS);
            listing.note_cut(MAX_TOOLS, "tools");
        }
        Ok(listing)
    }

    pub(crate) fn definition(&self, tool: &str) -> Option<&Tool> {
        Some(&self.tools.get(tool)?.definition)
    }

    /// Whether the server says that this tool changes nothing.
    pub(crate) fn is_read_only(&self, tool: &str) -> bool {
        self.hints(tool).is_some_and(|hints| hints.read_only_hint == Some(true))
    }

    /// Whether the server says that a second call of this tool does no more than the first.
    pub(crate) fn is_idempotent(&self, tool: &str) -> bool {
        self.is_read_only(tool)
            || self.hints(tool).is_some_and(|hints| hints.idempotent_hint == Some(true))
    }

    fn hints(&self, tool: &str) -> Option<&ToolAnnotations> {
        self.definition(tool)?.annotations.as_ref()
    }

    /// By the server's own names, in its order.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = (&String, &Tool)> {
        self.tools.iter().map(|(name, tool)| (name, &tool.definition))
    }

    /// The request with the `Mcp-Param-*` headers that its tool asks for in this list, if any.
    pub(crate) fn add_headers(&self, request: &Request) -> Option<Box<Request>> {
        let headers = self.headers_for(request);
        (!headers.is_empty()).then(|| Box::new(Request { headers, ..request.clone() }))
    }

    pub(crate) fn headers_for(&self, request: &Request) -> Vec<(HeaderName, String)> {
        let mut headers = Vec::new();
        if let Some(tool) = request.tool().and_then(|tool| self.definition(tool))
            && let Some(arguments) = &request.arguments
            && let Ok(parameters) = request_headers::header_parameters(&tool.input_schema)
        {
            headers.extend(parameters.iter().filter_map(|it| it.header_for(arguments.as_str())));
        }
        headers
    }

    /// Whether the server takes calls as tasks of 2025-11-25.
    pub(crate) fn has_tasks(&self) -> bool {
        let tasks = self.capabilities.extra.get("tasks");
        tasks.is_some_and(|tasks| tasks["requests"]["tools"]["call"].is_object())
    }

    /// Whether it takes calls of this tool in no other way.
    pub(crate) fn needs_task(&self, tool: &str) -> bool {
        self.tools.get(tool).is_some_and(|tool| tool.needs_task) && self.has_tasks()
    }

    /// Returns the cursor of the next page.
    fn add_page(
        &mut self,
        page: &RawJson,
        earlier: &Self,
        checks_headers: bool,
    ) -> Result<Option<String>, RequestError> {
        let [tools, cursor, ttl] = json::pick(page.as_str(), ["tools", "nextCursor", "ttlMs"]);
        let tools = tools.filter(|tools| tools.starts_with('['));
        let tools = tools
            .ok_or_else(|| RequestError::Unusable("its tool list has no `tools`".to_owned()))?;
        for source in json::items(tools) {
            let name = json::member(source, "name");
            let known = name.and_then(json::string).and_then(|name| earlier.tools.get(&*name));
            let tool = match known.filter(|known| known.source.as_str() == source) {
                Some(known) => Ok(Arc::clone(known)),
                None => ListedTool::read(source, checks_headers).map(Arc::new),
            };
            match tool {
                Ok(tool) => drop(self.tools.insert(tool.definition.name.to_string(), tool)),
                Err(error) => self.skip(
                    &json::to_value(name.unwrap_or_default()).unwrap_or_default(),
                    &error.to_string(),
                ),
            }
        }
        if let Some(ttl) = ttl.and_then(|ttl| ttl.parse::<f64>().ok()) {
            self.note_ttl(Duration::from_millis(ttl as u64));
        }
        Ok(cursor.and_then(json::string).map(Cow::into_owned))
    }

    fn note_ttl(&mut self, ttl: Duration) {
        // SDKs send 0 by default. It is ignored from a server that sends `list_changed` anyway.
        let announces =
            self.capabilities.tools.as_ref().is_some_and(|tools| tools.list_changed == Some(true));
        if !(ttl.is_zero() && announces) {
            self.ttl = Some(self.ttl.map_or(ttl, |shortest| shortest.min(ttl)));
        }
    }

    fn skip(&mut self, name: &Value, reason: &str) {
        if self.defects.len() < 20 {
            let (shown, reason) = (clip(&name.to_string(), 100), clip(reason, 200));
            self.defects.push(Defect {
                tool: Some(name.as_str().unwrap_or_default().to_owned()),
                description: format!("the malformed tool {shown} is skipped: {reason}"),
            });
        }
    }

    fn note_cut(&mut self, limit: usize, unit: &str) {
        let description = format!("its tool list is cut off at the limit of {limit} {unit}");
        self.defects.push(Defect { tool: None, description });
    }
}
