//! What a scenario can say of a history.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use touchstone_fixtures::shorthand::{Many, Short};
use touchstone_fixtures::timing::Span;

/// Stands in a [`ToolRef`] for the subject's own tools.
pub(crate) const BUILTIN: &str = "builtin";

/// A tool by its server's names for things, written `server/tool`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct ToolRef {
    pub(crate) server: String,
    pub(crate) tool: String,
}

impl TryFrom<String> for ToolRef {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (server, tool) = text
            .split_once('/')
            .ok_or_else(|| format!("`{text}` is not of the form server/tool"))?;
        Ok(Self { server: server.to_owned(), tool: tool.to_owned() })
    }
}

impl From<ToolRef> for String {
    fn from(tool: ToolRef) -> Self {
        tool.to_string()
    }
}

impl fmt::Display for ToolRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.tool)
    }
}

/// A statement about the history up to the end of a step.
#[derive(Clone, Debug, Deserialize)]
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
    NamesKept,
    Reports(String),
    Hides(Many<String>),
    // Of a server.
    Spawns(Tally),
    Handshakes(Tally),
    Lists(Tally),
    Faults(Tally),
    Pongs(Tally),
    Running(Tally),
    Children(Tally),
    Zombies(Tally),
    StoppedBy {
        server: String,
        signs: Many<StopSign>,
    },
    Env {
        server: String,
        is: BTreeMap<String, Option<String>>,
    },
    OrderlyHandshake(String),
    HandshakeNotCancelled(String),
    KeepsToCapabilities(String),
    // Where several behaviours are right.
    AnyOf(Vec<Many<Check>>),
}

/// What a check reads, which tells the runner what to gather for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reads {
    /// What the caller got. No waiting can change it once the calls have ended.
    Outcomes,
    /// What became of the calls at the servers.
    Deliveries,
    Listing,
    Census,
    Records,
}

impl Check {
    /// This check, or the ones inside it.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::AnyOf(options) => {
                options.iter().flat_map(|option| option.iter()).flat_map(Self::leaves).collect()
            }
            leaf => vec![leaf],
        }
    }

    pub(crate) fn reads(&self, what: Reads) -> bool {
        self.leaves().iter().any(|leaf| leaf.source() == what)
    }

    /// Whether it is about each of a step's calls by itself.
    pub(crate) fn is_per_call(&self) -> bool {
        matches!(self.source(), Reads::Outcomes | Reads::Deliveries)
            && !matches!(self, Self::Reached(_) | Self::AtOnce(_))
    }

    pub(crate) fn source(&self) -> Reads {
        use Check::*;
        match self {
            Answered | Fails | PassesOnError | Pending | Says(_) | EndsWithin(_) | Lasts(_) => {
                Reads::Outcomes
            }
            Deliveries(_) | Effects(_) | Cancelled | NotCancelled | Reached(_) | AtOnce(_) => {
                Reads::Deliveries
            }
            Offered(_)
            | NotOffered(_)
            | NeverOffered(_)
            | OfferedOrReported(_)
            | UpToDate(_)
            | Schema { .. }
            | Named(_)
            | HasNames(_)
            | LacksNames(_)
            | LegalNames
            | NamesKept => Reads::Listing,
            Zombies(_) => Reads::Census,
            _ => Reads::Records,
        }
    }

    pub(crate) fn tools(&self) -> Vec<&ToolRef> {
        use Check::*;
        match self {
            Offered(tools) | NotOffered(tools) | NeverOffered(tools) | OfferedOrReported(tools) => {
                tools.iter().collect()
            }
            UpToDate(tool) | Schema { tool, .. } => vec![tool],
            Named(names) => names.keys().collect(),
            _ => Vec::new(),
        }
    }

    /// Whether it lists nothing to check, and so would hold of any host.
    pub(crate) fn is_empty(&self) -> bool {
        use Check::*;
        match self {
            Offered(tools) | NotOffered(tools) | NeverOffered(tools) | OfferedOrReported(tools) => {
                tools.is_empty()
            }
            HasNames(texts) | LacksNames(texts) | Hides(texts) => texts.is_empty(),
            Says(text) | Reports(text) => text.is_empty(),
            Named(names) => names.is_empty(),
            Schema { is, has, .. } => is.is_empty() && has.is_empty(),
            Env { is, .. } => is.is_empty(),
            AnyOf(options) => {
                options.is_empty()
                    || options
                        .iter()
                        .any(|option| option.is_empty() || option.iter().any(Self::is_empty))
            }
            _ => false,
        }
    }

    pub(crate) fn tally(&self) -> Option<&Tally> {
        use Check::*;
        match self {
            Spawns(tally) | Handshakes(tally) | Lists(tally) | Faults(tally) | Pongs(tally)
            | Running(tally) | Children(tally) | Zombies(tally) => Some(tally),
            _ => None,
        }
    }

    pub(crate) fn server(&self) -> Option<&str> {
        use Check::*;
        match self {
            StoppedBy { server, .. }
            | Env { server, .. }
            | OrderlyHandshake(server)
            | HandshakeNotCancelled(server)
            | KeepsToCapabilities(server) => Some(server),
            _ => self.tally().map(|tally| tally.server.as_str()),
        }
    }

    pub(crate) fn count(&self) -> Option<Count> {
        match self {
            Self::Deliveries(count)
            | Self::Effects(count)
            | Self::Reached(count)
            | Self::AtOnce(count) => Some(*count),
            _ => self.tally().map(Tally::count),
        }
    }
}

/// The check in words, as the "Expected" line of a failure.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Check::*;
        let tally = |f: &mut fmt::Formatter<'_>, what: &str, tally: &Tally| {
            let since = tally.since.as_ref().map(|label| format!(" since the step `{label}`"));
            let (server, count) = (&tally.server, tally.count());
            write!(f, "the number of {what} {server}{} is {count}", since.unwrap_or_default())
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
                "offered names are unique, and 1 to 64 characters of A-Z, a-z, 0-9, _ and -",
            ),
            NamesKept => f.write_str("each tool keeps its name, and each name its tool"),
            Reports(word) => write!(f, "a warning on the host's stderr mentions {word:?}"),
            Spawns(of) => tally(f, "starts of", of),
            Handshakes(of) => tally(f, "handshakes with", of),
            Lists(of) => tally(f, "tools/list requests to", of),
            Faults(of) => tally(f, "scripted faults fired by", of),
            Pongs(of) => tally(f, "answered pings from", of),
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

/// "a, b and c"
pub(crate) fn listed(items: &[impl fmt::Display]) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.to_string(),
        [most @ .., last] => format!(
            "{} and {last}",
            most.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
        ),
    }
}

/// A range of counts. A bare number means exactly that many.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub(crate) struct Count {
    exactly: Option<usize>,
    at_least: Option<usize>,
    at_most: Option<usize>,
}

impl Count {
    pub(crate) fn admits(self, number: usize) -> bool {
        self.exactly.is_none_or(|exactly| number == exactly)
            && self.at_least.is_none_or(|least| number >= least)
            && self.at_most.is_none_or(|most| number <= most)
    }

    /// Whether some numbers meet it and some do not.
    pub(crate) fn is_meaningful(self) -> bool {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(_), least, most) => least.is_none() && most.is_none(),
            (None, least, Some(most)) => least.unwrap_or(0) <= most,
            (None, least, None) => least.unwrap_or(0) > 0,
        }
    }

    fn times(self) -> String {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(1), ..) => "exactly once".to_owned(),
            (None, None, Some(1)) => "at most once".to_owned(),
            _ => format!("{self} times"),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exactly, self.at_least, self.at_most) {
            (Some(0), ..) => f.write_str("0"),
            (Some(exactly), ..) => write!(f, "exactly {exactly}"),
            (None, Some(least), Some(most)) => write!(f, "{least} to {most}"),
            (None, None, Some(most)) => write!(f, "at most {most}"),
            (None, least, None) => write!(f, "at least {}", least.unwrap_or(0)),
        }
    }
}

impl Short for Count {
    const EXPECTING: &'static str =
        "a number, or a mapping with `exactly`, `at_least` or `at_most`";

    fn from_short(text: &str) -> Option<Self> {
        Some(Self { exactly: Some(text.parse().ok()?), ..Self::default() })
    }

    fn from_mapping<'de, D: Deserializer<'de>>(mapping: D) -> Result<Self, D::Error> {
        Count::deserialize(mapping)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_either(deserializer)
    }
}

/// A [`Count`] of something at one server.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub(crate) server: String,
    /// Count from the start of the latest step with this label.
    pub(crate) since: Option<String>,
    exactly: Option<usize>,
    at_least: Option<usize>,
    at_most: Option<usize>,
}

impl Tally {
    pub(crate) fn count(&self) -> Count {
        Count { exactly: self.exactly, at_least: self.at_least, at_most: self.at_most }
    }
}

/// What a host does to end a server.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StopSign {
    Eof,
    Sigterm,
    Sigkill,
}

impl StopSign {
    pub(crate) fn in_words(signs: &[Self]) -> String {
        let word = |sign: &Self| match sign {
            Self::Eof => "closing its stdin",
            Self::Sigterm => "SIGTERM",
            Self::Sigkill => "SIGKILL",
        };
        signs.iter().map(word).collect::<Vec<_>>().join(", then ")
    }
}
