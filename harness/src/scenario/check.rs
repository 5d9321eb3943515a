//! The checks of a host scenario: their variants, what each reads and refers to, and their wording.
//!
//! A new check needs a variant here, and an arm in [`Check::facts`], in `Display` and in
//! `judge/checks.rs`. None of the three has a wildcard, so the compiler asks for each.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::{Count, Tally, ToolRef};
use crate::types::text::{joined, listed};

/// A statement about the history up to the end of a step.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Check {
    // Of each of the step's calls.
    Answered,
    Fails,
    PassesOnError,
    Pending,
    Says(String),
    EndsWithin(Span),
    Lasts(Span),
    Deliveries(Count),
    Effects(Count),
    Cancelled,
    NotCancelled,
    // Of the step's calls together.
    Reached(Count),
    AtOnce(Count),
    // Of the tools that the subject offers.
    Offered(Many<ToolRef>),
    NotOffered(Many<ToolRef>),
    NeverOffered(Many<ToolRef>),
    OfferedOrReported(Many<ToolRef>),
    UpToDate(ToolRef),
    /// Places are JSON pointers. A null in `is` stands for nothing there.
    Schema {
        tool: ToolRef,
        #[serde(default)]
        is: BTreeMap<String, Value>,
        #[serde(default)]
        has: Many<String>,
    },
    Named(BTreeMap<ToolRef, String>),
    HasNames(Many<String>),
    LacksNames(Many<String>),
    LegalNames,
    ProviderAccepts,
    NamesKept,
    Reports(String),
    Hides(Many<String>),
    NotRedirected(Many<String>),
    // Of a server.
    Spawns(Tally),
    Handshakes(Tally),
    Lists(Tally),
    Faults(Tally),
    Pongs(Tally),
    Listens(Tally),
    TurnedAway(Tally),
    Refreshes(Tally),
    Completions(Tally),
    Granted(Tally),
    Running(Tally),
    Children(Tally),
    Zombies(Tally),
    StoppedBy {
        server: String,
        signs: Many<StopMethod>,
    },
    Env {
        server: String,
        is: BTreeMap<String, Option<String>>,
    },
    OrderlyHandshake(String),
    HandshakeNotCancelled(String),
    KeepsToCapabilities(String),
    KeepsToProtocol(String),
    HeedsRetryAfter(String),
    SamplingNotOffered(String),
    ModelAsked {
        server: String,
        #[serde(default)]
        models: Many<String>,
        max_tokens: Option<u64>,
    },
    // Where several behaviours are right.
    AnyOf(Vec<Many<Check>>),
}

/// What a check reads, which tells the runner what to gather for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reads {
    /// What the caller got for each call. No waiting can change it once the calls have ended.
    Outcomes,
    /// What became of each call at its server.
    Deliveries,
    /// The step's calls as a group.
    AllCalls,
    /// The tools that the subject offers, for which the runner polls.
    Listing,
    /// A listing that has the tools' schemas too.
    Schemas,
    /// A count of unreaped processes, for which the runner polls.
    Zombies,
    /// Events that are recorded as they happen, at a server or on stderr.
    Records,
}

/// What the validator, the runner and the judge need to know of a check before it is evaluated.
pub(crate) struct Facts<'a> {
    pub(crate) reads: Reads,
    /// The transports and revisions on which it makes sense.
    pub(super) scope: Scope,
    /// The server, the tools and the step label that it names. Each must exist.
    pub(super) server: Option<&'a str>,
    pub(super) tools: Vec<&'a ToolRef>,
    pub(super) since: Option<&'a str>,
    pub(super) count: Option<Count>,
    /// It lists nothing to check, and so would hold of any host.
    pub(super) is_empty: bool,
    /// Anything else that makes it invalid: the word to point at, and the message.
    pub(super) problem: Option<(&'a str, &'static str)>,
}

impl Check {
    /// For `any_of` this says only whether it is empty. The rest is in its [`Check::leaves`].
    pub(crate) fn facts<'a>(&'a self) -> Facts<'a> {
        use Check::*;
        let of = |reads| Facts {
            reads,
            scope: Scope::Any,
            server: None,
            tools: Vec::new(),
            since: None,
            count: None,
            is_empty: false,
            problem: None,
        };
        let of_tools = |tools: Vec<&'a ToolRef>, reads| Facts {
            is_empty: tools.is_empty(),
            tools,
            ..of(reads)
        };
        let of_server =
            |name: &'a str, scope| Facts { server: Some(name), scope, ..of(Reads::Records) };
        let of_tally = |tally: &'a Tally, scope, counts_events: bool| {
            let can_grow = counts_events && tally.at_most.is_some();
            let problem = (tally.plus_one_per.is_some() && !can_grow).then_some((
                "plus_one_per",
                "`plus_one_per` goes with `at_most`, in a count of events",
            ));
            let (since, count) = (tally.since.as_deref(), Some(tally.count()));
            Facts { since, count, problem, ..of_server(&tally.server, scope) }
        };
        match self {
            Answered | Fails | PassesOnError | Pending | EndsWithin(_) | Lasts(_) => {
                of(Reads::Outcomes)
            }
            Says(text) => Facts { is_empty: text.is_empty(), ..of(Reads::Outcomes) },
            Deliveries(it) | Effects(it) => Facts { count: Some(*it), ..of(Reads::Deliveries) },
            Cancelled | NotCancelled => of(Reads::Deliveries),
            Reached(it) | AtOnce(it) => Facts { count: Some(*it), ..of(Reads::AllCalls) },
            Offered(tools) | NotOffered(tools) | NeverOffered(tools) | OfferedOrReported(tools) => {
                of_tools(tools.iter().collect(), Reads::Listing)
            }
            UpToDate(tool) => of_tools(vec![tool], Reads::Schemas),
            Schema { tool, is, has } => {
                let wrong = is.keys().chain(has.iter()).find(|place| !place.starts_with('/'));
                let message = "a place in a schema is a JSON pointer, such as /properties/id";
                let problem = wrong.map(|place| (place.as_str(), message));
                let is_empty = is.is_empty() && has.is_empty();
                Facts { problem, is_empty, ..of_tools(vec![tool], Reads::Schemas) }
            }
            Named(names) => of_tools(names.keys().collect(), Reads::Listing),
            HasNames(it) | LacksNames(it) => {
                Facts { is_empty: it.is_empty(), ..of(Reads::Listing) }
            }
            LegalNames | NamesKept => of(Reads::Listing),
            ProviderAccepts => of(Reads::Schemas),
            Reports(text) => Facts { is_empty: text.is_empty(), ..of(Reads::Records) },
            Hides(texts) => Facts { is_empty: texts.is_empty(), ..of(Reads::Records) },
            NotRedirected(texts) => {
                Facts { is_empty: texts.is_empty(), scope: Scope::Http, ..of(Reads::Records) }
            }
            Spawns(it) => of_tally(it, Scope::Process, true),
            Handshakes(it) | Lists(it) | Faults(it) | Completions(it) | Granted(it) => {
                of_tally(it, Scope::Any, true)
            }
            Pongs(it) => of_tally(it, Scope::Legacy, true),
            Listens(it) => of_tally(it, Scope::Listening, true),
            TurnedAway(it) | Refreshes(it) => of_tally(it, Scope::Http, true),
            Running(it) | Children(it) => of_tally(it, Scope::Process, false),
            Zombies(it) => Facts { reads: Reads::Zombies, ..of_tally(it, Scope::Process, false) },
            StoppedBy { server, .. } => of_server(server, Scope::Process),
            Env { server, is } => {
                let wrong = is.keys().find(|name| !name.starts_with("TS_"));
                let message = "fakes report only the variables whose names start with TS_";
                let problem = wrong.map(|name| (name.as_str(), message));
                Facts { problem, is_empty: is.is_empty(), ..of_server(server, Scope::Process) }
            }
            OrderlyHandshake(it) | HandshakeNotCancelled(it) => of_server(it, Scope::Legacy),
            KeepsToCapabilities(it) | KeepsToProtocol(it) | SamplingNotOffered(it) => {
                of_server(it, Scope::Any)
            }
            HeedsRetryAfter(it) => of_server(it, Scope::Http),
            ModelAsked { server, models, max_tokens } => {
                let is_empty = models.is_empty() && max_tokens.is_none();
                Facts { is_empty, ..of_server(server, Scope::Any) }
            }
            AnyOf(options) => {
                let is_empty =
                    |all: &Many<Self>| all.is_empty() || all.iter().any(|it| it.facts().is_empty);
                let is_empty = options.is_empty() || options.iter().any(is_empty);
                Facts { is_empty, ..of(Reads::Records) }
            }
        }
    }

    /// This check, or the ones inside it.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::AnyOf(options) => {
                options.iter().flat_map(|option| option.iter()).flat_map(Self::leaves).collect()
            }
            leaf => vec![leaf],
        }
    }

    /// Whether any part of it reads `what`. One that reads schemas reads the listing too.
    pub(crate) fn reads(&self, what: Reads) -> bool {
        let mut all = self.leaves().into_iter().map(|leaf| leaf.facts().reads);
        all.any(|reads| reads == what || (reads, what) == (Reads::Schemas, Reads::Listing))
    }
}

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
            OfferedOrReported(tools) => write!(
                f,
                "each of {} is offered under a name of its own, or its loss is reported on stderr",
                listed(tools)
            ),
            UpToDate(tool) => write!(f, "the model is offered the current schema of {tool}"),
            Schema { tool, is, has } => {
                let value = |(place, value): (&String, &Value)| match value {
                    Value::Null => format!("nothing at {place}"),
                    value => format!("{value} at {place}"),
                };
                let present = has.iter().map(|place| format!("something at {place}"));
                let all = Vec::from_iter(is.iter().map(value).chain(present));
                write!(f, "the offered schema of {tool} has {}", listed(&all))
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
            Reports(word) => write!(f, "the host's stderr singles out {word:?}"),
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
                let limit = max_tokens.map(|most| format!(" for at most {most} tokens"));
                write!(f, "{model} is asked{} on behalf of {server}", limit.unwrap_or_default())
            }
            Running(of) => tally(f, "running processes of", of),
            Children(of) => tally(f, "running children of", of),
            Zombies(of) => tally(f, "unreaped dead processes of", of),
            StoppedBy { server, signs } => {
                write!(f, "{server} is stopped by {}", StopMethod::in_words(signs))
            }
            Env { server, is } => {
                let describe = |(name, value): (&String, &Option<String>)| match value {
                    Some(value) => format!("{name}={value:?}"),
                    None => format!("no {name}"),
                };
                let all = Vec::from_iter(is.iter().map(describe));
                write!(f, "{server} is started with {}", listed(&all))
            }
            OrderlyHandshake(server) => write!(
                f,
                "each process of {server} gets the handshake, then `initialized`, then other requests"
            ),
            HandshakeNotCancelled(server) => {
                write!(f, "{server} gets no cancellation for its handshake")
            }
            KeepsToCapabilities(server) => write!(f, "{server} is asked only for what it declared"),
            AnyOf(options) => f.write_str(&joined(options.iter().map(|all| listed(all)), "; or ")),
        }
    }
}

/// What a host does to end a server.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StopMethod {
    Eof,
    Sigterm,
    Sigkill,
}

impl StopMethod {
    /// "closing its stdin, then SIGTERM"
    pub(crate) fn in_words(signs: &[Self]) -> String {
        let word = |sign: &Self| match sign {
            Self::Eof => "closing its stdin",
            Self::Sigterm => "SIGTERM",
            Self::Sigkill => "SIGKILL",
        };
        joined(signs.iter().map(word), ", then ")
    }
}
