//! Works out what the subject calls a tool, without knowing its naming scheme.

use serde_json::Value;
use touchstone_fixtures::tracer::Marker;
use touchstone_support::text::clip;

use crate::history::{Entry, Event, Offer};
use crate::scenario::{Scenario, ToolRef};

const LARGEST_SCHEMA: usize = 16 << 10;

pub(super) fn offer_from(definition: &Value, scenario: &Scenario) -> Offer {
    let schema = Some(&definition["inputSchema"])
        .filter(|schema| schema.to_string().len() <= LARGEST_SCHEMA);
    Offer {
        name: clip(definition["name"].as_str().unwrap_or_default(), 1000),
        tool: definition["description"]
            .as_str()
            .and_then(Marker::find)
            .and_then(|marker| scenario.tool_at(marker)),
        schema: schema.cloned().unwrap_or_default(),
    }
}

/// The name under which `tool` was last offered. A model remembers it after the tool has gone.
pub(super) fn last_offered(history: &[Entry], tool: &ToolRef) -> Option<String> {
    offers(history).find(|offer| offer.tool.as_ref() == Some(tool)).map(|offer| offer.name.clone())
}

/// The name that a model would guess for a tool that it was never offered, going by the others.
/// `None` if they show no pattern, or if the guess is some other tool's name.
pub(super) fn guess(history: &[Entry], tool: &ToolRef) -> Option<String> {
    let by_analogy = |same_server: bool| {
        offers(history).find_map(|offer| {
            let other =
                offer.tool.as_ref().filter(|other| (other.server == tool.server) == same_server)?;
            let (before, after) = offer.name.rsplit_once(&other.tool)?;
            Some(format!("{}{}{after}", before.replace(&other.server, &tool.server), tool.tool))
        })
    };
    // With nothing to go by, any name serves to show that the subject has no such tool.
    let is_blank = offers(history).all(|offer| offer.tool.is_none());
    let name = by_analogy(true)
        .or_else(|| by_analogy(false))
        .or_else(|| is_blank.then(|| format!("mcp__{}__{}", tool.server, tool.tool)))?;
    offers(history).all(|offer| offer.name != name).then_some(name)
}

/// Newest first.
fn offers(history: &[Entry]) -> impl Iterator<Item = &Offer> {
    history.iter().rev().flat_map(|entry| match &entry.event {
        Event::Listed { offers } => offers.as_slice(),
        _ => &[],
    })
}
