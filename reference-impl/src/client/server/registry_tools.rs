//! Turns a server's tool list into registry tools, whose handlers call the server.

use std::sync::Arc;

use super::Server;
use super::output::OutputCheck;
use super::utilities::Utility;
use crate::client::wire::Listing;
use crate::config::filter::Filtered;
use crate::json::RawJson;
use crate::registry::policy::injection;
use crate::registry::policy::naming::ToolKey;
use crate::registry::publisher::Offer;
use crate::registry::{RawOutcome, Tool, ToolCall};

/// The tools that pass the server's filter, and its utilities. A tool that is filtered out never
/// enters the registry, so no dispatch can reach it.
pub(super) fn build(server: &Arc<Server>, listing: &Listing) -> Vec<Offer> {
    let filter = &server.config.tools;
    let filtered = filter.apply(server.name(), listing.tools.keys());
    warn_of_defects(server, listing, &filtered);
    server.state().utilities = Vec::from_iter(Utility::ALL.into_iter().filter(|utility| {
        utility.is_offered(&listing.capabilities, filter) && filtered.admits_utility(utility.name())
    }));
    offers(server, listing, &filtered)
}

/// As [`build`], for a list that is not the registry's. Nothing is noted or logged.
pub(super) fn view(server: &Arc<Server>, listing: &Listing) -> Vec<Offer> {
    offers(server, listing, &server.config.tools.apply(server.name(), listing.tools.keys()))
}

fn offers(server: &Arc<Server>, listing: &Listing, filtered: &Filtered<'_>) -> Vec<Offer> {
    let admitted = listing.tools.iter().filter(|(name, _)| filtered.admits(name));
    let tools = admitted.map(|(name, definition)| {
        let mut definition = definition.clone();
        if definition.description.as_deref().is_none_or(str::is_empty) {
            definition.description = Some(format!("MCP tool {name} from {}", server.name()).into());
        }
        let check = definition.output_schema.clone().map(OutputCheck::new);
        let written = (listing.marked_tools.get(name), listing.sources.get(name).cloned());
        let name: Arc<str> = name.as_str().into();
        offer(server, definition, written, false, move |server, mut call| {
            let (name, check) = (Arc::clone(&name), check.clone());
            async move { server.call_tool(&name, &mut call, check).await }
        })
    });
    let utilities = server.state().utilities.clone();
    let utilities = utilities.into_iter().map(|utility| {
        let run = move |server: Arc<Server>, call| async move { utility.run(&server, call).await };
        offer(server, utility.definition(server.name()), (None, None), true, run)
    });
    tools.chain(utilities).collect()
}

fn offer<F>(
    server: &Arc<Server>,
    definition: rmcp::model::Tool,
    written: (Option<&rmcp::model::Tool>, Option<RawJson>),
    utility: bool,
    run: impl Fn(Arc<Server>, ToolCall) -> F + Send + Sync + 'static,
) -> Offer
where
    F: Future<Output = RawOutcome> + Send + 'static,
{
    let key =
        ToolKey { server: server.name().to_owned(), tool: definition.name.to_string(), utility };
    let target = Arc::clone(server);
    let tool =
        Tool::of_server(format!("mcp-{}", server.name()), definition, written, move |call| {
            run(Arc::clone(&target), call)
        });
    Offer { key, tool: tool.parallel(server.config.parallel_calls) }
}

fn warn_of_defects(server: &Server, listing: &Listing, filtered: &Filtered<'_>) {
    listing.defects.iter().for_each(|defect| server.warn(&defect.description));
    for (name, tool) in listing.tools.iter().filter(|(name, _)| filtered.admits(name)) {
        if let Some(why) = tool.description.as_deref().and_then(injection::detect) {
            server.warn(&format!("the description of {name:?} looks like prompt injection: {why}"));
        }
    }
    filtered.warnings().for_each(|warning| server.warn(&warning));
}
