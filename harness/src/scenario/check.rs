//! What a scenario can say of a history.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::{Count, Tally};

/// Stands in a [`ToolRef`] for the subject's own tools.
pub(crate) const BUILTIN: &str = "builtin";

/// A tool by its server's names for things, written `server/tool`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Serialize)]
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
#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
        signs: Many<StopSign>,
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
    /// What the caller got. No waiting can change it once the calls have ended.
    Outcomes,
    /// What became of the calls at the servers.
    Deliveries,
    Listing,
    Zombies,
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
            | ProviderAccepts
            | NamesKept => Reads::Listing,
            Zombies(_) => Reads::Zombies,
            _ => Reads::Records,
        }
    }

    pub(super) fn scope(&self) -> Scope {
        use Check::*;
        match self {
            Spawns(_) | Running(_) | Children(_) | Zombies(_) | StoppedBy { .. } | Env { .. } => {
                Scope::Process
            }
            Pongs(_) | OrderlyHandshake(_) | HandshakeNotCancelled(_) => Scope::Legacy,
            TurnedAway(_) | Refreshes(_) | HeedsRetryAfter(_) | NotRedirected(_) => Scope::Http,
            Listens(_) => Scope::Listening,
            _ => Scope::Any,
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
            HasNames(texts) | LacksNames(texts) | Hides(texts) | NotRedirected(texts) => {
                texts.is_empty()
            }
            Says(text) | Reports(text) => text.is_empty(),
            Named(names) => names.is_empty(),
            Schema { is, has, .. } => is.is_empty() && has.is_empty(),
            Env { is, .. } => is.is_empty(),
            ModelAsked { models, max_tokens, .. } => models.is_empty() && max_tokens.is_none(),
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
            | Listens(tally) | TurnedAway(tally) | Refreshes(tally) | Completions(tally)
            | Granted(tally) | Running(tally) | Children(tally) | Zombies(tally) => Some(tally),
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
            | ModelAsked { server, .. }
            | KeepsToProtocol(server)
            | HeedsRetryAfter(server)
            | SamplingNotOffered(server)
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

/// What a host does to end a server.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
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
