//! Turns a server's tool list into registry tools, whose handlers call the server.

use std::collections::HashMap;
use std::sync::Arc;

use super::Server;
use super::output::OutputCheck;
use super::utilities::Utility;
use crate::client::wire::{ListedTool, Listing};
use crate::config::filter::Filtered;
use crate::json::RawJson;
use crate::registry::policy::injection;
use crate::registry::policy::naming::ToolKey;
use crate::registry::publisher::Offer;
use crate::registry::{RawOutcome, Tool, ToolCall};

/// The tools that pass the server's filter, and its utilities. A tool that is filtered out never
/// enters the registry, so no dispatch can reach it. Those of `earlier` that have not changed are
/// kept, since making thousands anew at each refresh fragments the heap.
pub(super) fn build(
    server: &Arc<Server>,
    listing: &Listing,
    earlier: &[Arc<Offer>],
) -> Vec<Arc<Offer>> {
    let filter = &server.config.tools;
    let filtered = filter.apply(server.name(), listing.tools.keys());
    listing.defects.iter().for_each(|defect| server.warn(&defect.description));
    filtered.warnings().for_each(|warning| server.warn(&warning));
    server.state().utilities = Vec::from_iter(Utility::ALL.into_iter().filter(|utility| {
        utility.is_offered(&listing.capabilities, filter) && filtered.admits_utility(utility.name())
    }));
    let earlier: HashMap<_, _> =
        earlier.iter().map(|it| ((&*it.key.tool, it.key.utility), it)).collect();
    let tools = admitted(listing, &filtered).map(|listed| {
        match earlier.get(&(&*listed.definition.name, false)) {
            Some(offer) if offer.tool.is_made_of(&listed.source) => Arc::clone(offer),
            _ => {
                warn_of_injection(server, &listed.definition);
                Arc::new(offer_of(server, listed))
            }
        }
    });
    tools.chain(utilities(server).map(Arc::new)).collect()
}

/// As [`build`], for a list that is not the registry's. Nothing is noted or logged.
pub(super) fn view(server: &Arc<Server>, listing: &Listing) -> Vec<Offer> {
    let filtered = server.config.tools.apply(server.name(), listing.tools.keys());
    let tools = admitted(listing, &filtered).map(|listed| offer_of(server, listed));
    tools.chain(utilities(server)).collect()
}

fn admitted<'a>(
    listing: &'a Listing,
    filtered: &Filtered<'_>,
) -> impl Iterator<Item = &'a ListedTool> {
    listing.tools.iter().filter(|(name, _)| filtered.admits(name)).map(|(_, listed)| &**listed)
}

fn offer_of(server: &Arc<Server>, listed: &ListedTool) -> Offer {
    let mut definition = listed.definition.clone();
    let name: Arc<str> = (*definition.name).into();
    if definition.description.as_deref().is_none_or(str::is_empty) {
        definition.description = Some(format!("MCP tool {name} from {}", server.name()).into());
    }
    let check = definition.output_schema.clone().map(OutputCheck::new);
    let written = (listed.marked.clone(), Some(listed.source.clone()));
    offer(server, definition, written, false, move |server, mut call| {
        let (name, check) = (Arc::clone(&name), check.clone());
        async move { server.call_tool(&name, &mut call, check).await }
    })
}

fn utilities(server: &Arc<Server>) -> impl Iterator<Item = Offer> {
    let utilities = server.state().utilities.clone();
    utilities.into_iter().map(|utility| {
        let run = move |server: Arc<Server>, call| async move { utility.run(&server, call).await };
        offer(server, utility.definition(server.name()), (None, None), true, run)
    })
}

fn offer<F>(
    server: &Arc<Server>,
    definition: rmcp::model::Tool,
    written: (Option<Arc<rmcp::model::Tool>>, Option<RawJson>),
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

fn warn_of_injection(server: &Server, tool: &rmcp::model::Tool) {
    if let Some(why) = tool.description.as_deref().and_then(injection::detect) {
        let name = &tool.name;
        server.warn(&format!("the description of {name:?} looks like prompt injection: {why}"));
    }
}
