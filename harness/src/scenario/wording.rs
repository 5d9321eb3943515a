//! Checks in words.

use std::fmt;

use serde_json::Value;

use super::{Check, Count, StopSign, Tally};
use crate::types::text::listed;

/// The check in words, as the "Expected" line of a failure.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Check::*;
        let tally = |f: &mut fmt::Formatter<'_>, what: &str, tally: &Tally| {
            let since = tally.since.as_ref().map(|label| format!(" since the step `{label}`"));
            let (server, count) = (&tally.server, tally.count());
            write!(f, "the number of {what} {server}{} is {count}", since.unwrap_or_default())?;
            tally.plus_one_per.iter().try_for_each(|span| write!(f, ", plus one per `{span}`"))
        };
        match self {
            Answered => f.write_str("the caller gets the tool's own result"),
            Fails => f.write_str("the caller gets an error that gives a reason"),
            PassesOnError => f.write_str("the caller gets the server's own error"),
            Pending => f.write_str("the call is still under way"),
            Says(words) => write!(f, "the caller is told {words:?}"),
            EndsWithin(span) => write!(f, "the call ends within `{span}`"),
            Lasts(span) => write!(f, "the call is given at least `{span}`"),
            Deliveries(Count { exactly: Some(0), .. }) => {
                f.write_str("the call is not sent to the server")
            }
            Effects(Count { exactly: Some(0), .. }) => f.write_str("the call does not take effect"),
            Deliveries(count) => write!(f, "the server receives the call {}", count.times()),
            Effects(count) => write!(f, "the call takes effect {}", count.times()),
            Cancelled => f.write_str("the server is told that the call is cancelled"),
            NotCancelled => f.write_str("the server gets no cancellation for the call"),
            Reached(count) => write!(f, "{count} of the calls reach the server"),
            AtOnce(count) => write!(f, "{count} of the calls are at the server at one time"),
            Offered(tools) => write!(f, "the model is offered {}", listed(tools)),
            NotOffered(tools) => write!(f, "the model is no longer offered {}", listed(tools)),
            NeverOffered(tools) => write!(f, "the model is never offered {}", listed(tools)),
            OfferedOrReported(tools) => {
                write!(
                    f,
                    "each of {} is offered under a name of its own, or its loss is reported on stderr",
                    listed(tools)
                )
            }
            UpToDate(tool) => write!(f, "the model is offered the current schema of {tool}"),
            Schema { tool, is, has } => {
                let value = |(place, value): (&String, &Value)| match value {
                    Value::Null => format!("nothing at {place}"),
                    value => format!("{value} at {place}"),
                };
                let present = has.iter().map(|place| format!("something at {place}"));
                write!(
                    f,
                    "the offered schema of {tool} has {}",
                    listed(&Vec::from_iter(is.iter().map(value).chain(present)))
                )
            }
            Hides(texts) => {
                write!(f, "neither an error nor the host's stderr holds {}", listed(texts))
            }
            Named(names) => {
                let pairs: Vec<String> =
                    names.iter().map(|(tool, name)| format!("{tool} as {name}")).collect();
                write!(f, "the model is offered {}", listed(&pairs))
            }
            HasNames(names) => write!(f, "the model is offered {}", listed(names)),
            LacksNames(names) => write!(f, "the model is not offered {}", listed(names)),
            LegalNames => f.write_str(
                "offered names are unique, and of the length and the characters that a provider takes",
            ),
            ProviderAccepts => f.write_str("the model's provider would accept every name and schema"),
            NamesKept => f.write_str("each tool keeps its name, and each name its tool"),
            Reports(word) => write!(f, "a warning on the host's stderr mentions {word:?}"),
            Spawns(of) => tally(f, "starts of", of),
            Handshakes(of) => tally(f, "handshakes with", of),
            Lists(of) => tally(f, "tools/list requests to", of),
            Faults(of) => tally(f, "scripted faults fired by", of),
            Pongs(of) => tally(f, "answered pings from", of),
            Listens(of) => tally(f, "requests for the stream of changes of", of),
            TurnedAway(of) => tally(f, "requests turned away by", of),
            Refreshes(of) => tally(f, "token refreshes for", of),
            Completions(of) => tally(f, "requests to the model for", of),
            Granted(of) => tally(f, "answers of the model and consents of the user that reach", of),
            NotRedirected(texts) => {
                write!(f, "no request to another origin holds {}", listed(texts))
            }
            KeepsToProtocol(server) => write!(
                f,
                "every request to {server} has the form, the fields and the headers that its revision demands"
            ),
            HeedsRetryAfter(server) => write!(f, "{server} is left alone for as long as it asks"),
            SamplingNotOffered(server) => write!(f, "{server} is not offered sampling"),
            ModelAsked { server, models, max_tokens } => {
                let model = if models.is_empty() {
                    "the model".to_owned()
                } else {
                    format!("no model but {}", listed(models))
                };
                let limit = max_tokens
                    .map(|most| format!(" for at most {most} tokens"))
                    .unwrap_or_default();
                write!(f, "{model} is asked{limit} on behalf of {server}")
            }
            Running(of) => tally(f, "running processes of", of),
            Children(of) => tally(f, "running children of", of),
            Zombies(of) => tally(f, "unreaped dead processes of", of),
            StoppedBy { server, signs } => {
                write!(f, "{server} is stopped by {}", StopSign::in_words(signs))
            }
            Env { server, is } => {
                let describe = |(name, value): (&String, &Option<String>)| match value {
                    Some(value) => format!("{name}={value:?}"),
                    None => format!("no {name}"),
                };
                write!(
                    f,
                    "{server} is started with {}",
                    listed(&is.iter().map(describe).collect::<Vec<_>>())
                )
            }
            OrderlyHandshake(server) => write!(
                f,
                "each process of {server} gets the handshake, then `initialized`, then other requests"
            ),
            HandshakeNotCancelled(server) => {
                write!(f, "{server} gets no cancellation for its handshake")
            }
            KeepsToCapabilities(server) => write!(f, "{server} is asked only for what it declared"),
            AnyOf(options) => {
                let options: Vec<String> = options.iter().map(|option| listed(option)).collect();
                f.write_str(&options.join("; or "))
            }
        }
    }
}
