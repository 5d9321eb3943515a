//! Checks on the tools that the subject offers its model.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use touchstone_fixtures::markers::edition_parameter;
use touchstone_fixtures::model::Api;
use touchstone_fixtures::record::{Outbound, ServerEvent};

use super::view::View;
use super::{Breach, Held, Settled};
use crate::history::{Event, NO_SUCH_TOOL, OfferedTool};
use crate::scenario::{Check, ToolRef};
use crate::types::text::listed;

/// One of these on a line makes it a diagnostic, and not a mere note that a tool was found.
const ALARM_WORDS: &str = "warn,error,fail,cannot,can't,could not,unable,refus,reject,invalid,colli,\
    conflict,clash,duplicate,taken,in use,exists,already,skip,drop,ignor,shadow,overwrit,overrid,\
    not found,no such,enoent,missing,unknown,match";

pub(super) fn evaluate(check: &Check, view: &View<'_>, step: usize) -> Held {
    // A listing that fails offers nothing, so it cannot break this check.
    if let (Check::NeverOffered(tools), Some(_)) = (check, view.listings().next()) {
        return never_offered(view, tools);
    }
    let latest =
        view.history.iter().enumerate().rev().find_map(|(index, entry)| match &entry.event {
            Event::Listed { offers } => Some(Ok((index, offers.as_slice()))),
            Event::ListFailed { error } => Some(Err(Breach::new(
                format!("the host failed to list its tools: {error}"),
                [index],
            ))),
            _ => None,
        });
    let (index, offers) =
        latest.unwrap_or_else(|| Err(Breach::undecided("the host's tools were never listed")))?;
    let about = |tool: &ToolRef, happened: String| {
        Breach::new(happened, [index]).beside(last_word_of(view, &tool.server))
    };
    // For what is offered and should not be. Until the step ends, a later listing may mend it.
    let wrong = view.end_of(step).map_or(Settled::AtDeadline, |_| view.settled_by(index));
    let offer_of = |tool: &ToolRef| {
        find(offers, tool).ok_or_else(|| about(tool, format!("{tool} is not offered")))
    };
    let has_name = |name: &String| offers.iter().any(|offer| offer.name == *name);

    match check {
        Check::Offered(tools) => tools.iter().try_for_each(|tool| offer_of(tool).map(drop)),
        Check::NotOffered(tools) => tools.iter().try_for_each(|tool| match find(offers, tool) {
            Some(offer) => {
                Err(about(tool, format!("{tool} is still offered, as {}", offer.name))
                    .settled(wrong))
            }
            None => Ok(()),
        }),
        Check::OfferedOrReported(tools) => {
            unique_names(index, offers)?;
            offered_or_reported(view, offers, tools)
                .map_err(|breach| Breach { proof: vec![index], ..breach })
        }
        Check::UpToDate(tool) => {
            let revisions = view.at(&tool.server).filter_map(|(index, _, event)| match event {
                ServerEvent::Revised { tool: revised, edition } if *revised == tool.tool => {
                    Some((index, *edition))
                }
                _ => None,
            });
            let (revised, edition) = revisions.last().unwrap_or((index, 1));
            let (offer, wanted) = (offer_of(tool)?, edition_parameter(edition));
            let parameters: Vec<&String> = offer.schema["properties"]
                .as_object()
                .into_iter()
                .flat_map(|all| all.keys())
                .collect();
            if parameters.contains(&&wanted) {
                return Ok(());
            }
            Err(about(
                tool,
                format!("{tool} now takes `{wanted}`, and is offered with {}", listed(&parameters)),
            )
            .beside([revised]))
        }
        Check::Schema { tool, is, has } => {
            let schema = &offer_of(tool)?.schema;
            let differs = is
                .iter()
                .find(|(place, value)| schema.pointer(place).unwrap_or(&Value::Null) != *value);
            match differs
                .map(|(place, _)| place)
                .or(has.iter().find(|place| schema.pointer(place).is_none()))
            {
                Some(place) => {
                    let found = schema
                        .pointer(place)
                        .map_or_else(|| "nothing".to_owned(), Value::to_string);
                    Err(about(
                        tool,
                        format!("the schema of {tool} has {found} at {place}: {schema}"),
                    )
                    .settled(wrong))
                }
                None => Ok(()),
            }
        }
        Check::Named(names) => names.iter().try_for_each(|(tool, name)| match offer_of(tool)? {
            offer if offer.name == *name => Ok(()),
            offer => {
                Err(about(tool, format!("{tool} is offered as {}", offer.name)).settled(wrong))
            }
        }),
        Check::HasNames(names) => match names.iter().find(|name| !has_name(name)) {
            Some(name) => Err(Breach::new(format!("{name} is not offered"), [index])),
            None => Ok(()),
        },
        Check::LacksNames(names) => match names.iter().find(|name| has_name(name)) {
            Some(name) => Err(Breach::new(format!("{name} is offered"), [index]).settled(wrong)),
            None => Ok(()),
        },
        Check::LegalNames => legal_names(view, index, offers),
        Check::ProviderAccepts => {
            legal_names(view, index, offers)?;
            // The history keeps only the schemas of the fakes' tools.
            offers.iter().try_for_each(|offer| {
                match offer.tool.as_ref().zip(api_of(view).objection_to_schema(&offer.schema)) {
                    Some((tool, objection)) => Err(about(
                        tool,
                        format!("the schema of {tool} {objection}: {}", offer.schema),
                    )
                    .settled(Settled::Regardless)),
                    None => Ok(()),
                }
            })
        }
        Check::NamesKept => names_kept(view),
        _ => Ok(()),
    }
}

fn never_offered(view: &View<'_>, tools: &[ToolRef]) -> Held {
    view.listings().try_for_each(|(index, offers)| {
        match tools.iter().find_map(|tool| Some((tool, find(offers, tool)?))) {
            Some((tool, offer)) => {
                Err(Breach::proven(format!("{tool} was offered, as {}", offer.name), [index])
                    .beside(last_word_of(view, &tool.server)))
            }
            None => Ok(()),
        }
    })
}

fn find<'a>(offers: &'a [OfferedTool], tool: &ToolRef) -> Option<&'a OfferedTool> {
    offers.iter().find(|offer| offer.tool.as_ref() == Some(tool))
}

/// The server's latest tool list and latest notice of a change.
fn last_word_of(view: &View<'_>, server: &str) -> Vec<usize> {
    let last = |wanted: fn(&Outbound) -> bool| {
        view.history.iter().rposition(|entry| matches!(entry.at_server(), Some((name, _, ServerEvent::Sent { message, .. })) if name == server && wanted(message)))
    };
    [
        last(|message| matches!(message, Outbound::List { .. })),
        last(|message| *message == Outbound::ListChanged),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn unique_names(index: usize, offers: &[OfferedTool]) -> Held {
    let mut seen = BTreeSet::new();
    match offers.iter().find(|offer| !seen.insert(&offer.name)) {
        Some(twin) => Err(Breach::proven(
            format!("the name {} is offered more than once", twin.name),
            [index],
        )),
        None => Ok(()),
    }
}

/// A host with no model of its own may be used with any, so it is held to the strictest.
fn api_of(view: &View<'_>) -> Api {
    let api = view.history.iter().find_map(|entry| match entry.event {
        Event::Prompted { api } => Some(api),
        _ => None,
    });
    api.unwrap_or(Api::Chat)
}

fn legal_names(view: &View<'_>, index: usize, offers: &[OfferedTool]) -> Held {
    unique_names(index, offers)?;
    let api = api_of(view);
    let mut names =
        offers.iter().flat_map(|it| it.namespace.as_deref().into_iter().chain([it.own_name()]));
    match names.find_map(|name| Some((name, api.objection_to_name(name)?))) {
        Some((name, objection)) => {
            Err(Breach::proven(format!("the name {name:?} {objection}"), [index]))
        }
        None => Ok(()),
    }
}

fn offered_or_reported(view: &View<'_>, offers: &[OfferedTool], tools: &[ToolRef]) -> Held {
    let contested: Vec<&str> =
        tools.iter().filter_map(|tool| Some(find(offers, tool)?.name.as_str())).collect();
    tools.iter().filter(|tool| find(offers, tool).is_none()).try_for_each(|tool| {
        let reported = warned(view, |line| {
            line.contains(&tool.tool) || contested.iter().any(|name| line.contains(name))
        })?;
        let lists = tools.iter().flat_map(|tool| last_word_of(view, &tool.server));
        if reported {
            Ok(())
        } else {
            Err(Breach::new(
                format!("{tool} is not offered, and the host said nothing about it"),
                [],
            )
            .beside(lists))
        }
    })
}

/// Whether the subject wrote such a line to stderr as a diagnostic.
pub(super) fn warned(view: &View<'_>, wanted: impl Fn(&str) -> bool) -> Result<bool, Breach> {
    let is_alarm = |line: &str| ALARM_WORDS.split(',').any(|word| line.contains(word));
    view.history
        .iter()
        .find_map(|entry| match &entry.event {
            // The harness caused this one, and it may name every tool as a suggestion.
            Event::Stderr { line } if line.contains(NO_SUCH_TOOL) => None,
            Event::Stderr { line } if wanted(line) && is_alarm(&line.to_lowercase()) => {
                Some(Ok(true))
            }
            Event::StderrOverflowed => Some(Err(Breach::stderr_overflowed())),
            _ => None,
        })
        .unwrap_or(Ok(false))
}

fn names_kept(view: &View<'_>) -> Held {
    let mut holders: BTreeMap<&str, (usize, &ToolRef)> = BTreeMap::new();
    let mut names: BTreeMap<&ToolRef, (usize, Vec<&str>)> = BTreeMap::new();
    for (index, offers) in view.listings() {
        for (name, tool) in
            offers.iter().filter_map(|offer| Some((offer.name.as_str(), offer.tool.as_ref()?)))
        {
            let (first, holder) = *holders.entry(name).or_insert((index, tool));
            if holder != tool {
                return Err(Breach::proven(
                    format!("the name {name} passed from {holder} to {tool}"),
                    [first, index],
                )
                .beside(last_word_of(view, &tool.server)));
            }
            // A tool may have several names at once, if it has them from the start.
            let (first, known) = names.entry(tool).or_insert((index, Vec::new()));
            if *first == index {
                known.push(name);
            } else if !known.contains(&name) {
                return Err(Breach::proven(
                    format!("{tool} was renamed from {} to {name}", listed(known)),
                    [*first, index],
                ));
            }
        }
    }
    Ok(())
}
