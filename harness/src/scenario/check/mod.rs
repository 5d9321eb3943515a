//! The checks of a host scenario: their variants, and what each reads and refers to.
//!
//! A new check needs a variant here, and an arm in [`Check::facts`], in `display.rs` and in
//! `judge/checks.rs`. None of the three has a wildcard, so the compiler asks for each.

mod display;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use touchstone_fixtures::record::SYSTEM_VARIABLES;
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::{Count, Pattern, Tally, ToolRef};
use crate::types::text::joined;

/// A condition on the history of a host scenario, up to the end of a step. The checks from
/// `answered` to `caller_progress` are about the step's calls, those from `offered` to
/// `not_redirected` about what the host offers and reveals, and the rest about a fake server.
///
/// If listing the tools fails, a check on what must not be offered is undecided.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(title = "Check")]
pub(crate) enum Check {
    // Of each of the step's calls.
    /// For each call, the caller got the result that the server sent for it: as text, as binary
    /// content, or in a file under the scratch folder that the text names.
    Answered,
    /// For each call, the caller got an error with some text.
    Fails,
    /// For each call, the caller got the error that the server sent for it, in any form that
    /// `answered` accepts.
    PassesOnError,
    /// No call has ended yet.
    Pending,
    /// For each call, what the caller got contains this text.
    Says(String),
    /// For each call, the caller got the server's answer, and it contains these texts in this
    /// order, however often they are escaped.
    Carries(Many<String>),
    /// Each call's result, or `{error}`, matches. An agent gives no result in that form, so for an
    /// agent this holds.
    Result(Pattern),
    /// Each call ended within this time.
    EndsWithin(Span),
    /// Each call took at least this long, or has not ended.
    Lasts(Span),
    /// Each call arrived at a server this many times.
    Deliveries(Count),
    /// Each call took effect at a server this many times.
    Effects(Count),
    /// For each call, the server got exactly the caller's arguments, numbers included, apart from
    /// defaults that the schema gives. It also holds if the server got no call and the caller got
    /// an error.
    Intact,
    /// For each call, the server got a cancellation, or its process or session was ended. Over HTTP
    /// in 2026-07-28, closing the stream is the cancellation.
    Cancelled,
    /// The server got no cancellation for any of the calls.
    NotCancelled,
    // Of the step's calls together.
    /// This many of the step's calls reached a server.
    Reached(Count),
    /// At the peak, this many of the step's calls were at a server at the same time.
    AtOnce(Count),
    /// The list of the `params` of the progress notifications that the caller got, since the step's
    /// first call, matches.
    CallerProgress(Pattern),
    // Of the tools that the subject offers.
    /// These tools are in the host's tool list now.
    Offered(Many<ToolRef>),
    /// These tools are not in the list now.
    NotOffered(Many<ToolRef>),
    /// These tools were never in the list.
    NeverOffered(Many<ToolRef>),
    /// Each of these tools is offered under a name of its own, or stderr singles out the tool or
    /// the contested name, as for `reports`.
    OfferedOrReported(Many<ToolRef>),
    /// This tool is offered with its latest schema.
    UpToDate(ToolRef),
    /// A tool's input schema, as the host offers it, has these parts.
    Schema {
        /// The tool.
        tool: ToolRef,
        /// The expected values, by JSON pointer. `null` means that nothing is there.
        #[serde(default)]
        is: BTreeMap<String, Value>,
        /// JSON pointers at which there must be some value.
        #[serde(default)]
        has: Many<String>,
    },
    /// A tool's whole definition, as the host offers it, matches.
    Definition {
        /// The tool.
        tool: ToolRef,
        /// The pattern for its definition.
        like: Pattern,
    },
    /// Each tool, written `server/tool`, is offered under exactly the name given.
    Named(BTreeMap<ToolRef, String>),
    /// Each of these names is offered, spelled exactly so.
    HasNames(Many<String>),
    /// None of these names is offered.
    LacksNames(Many<String>),
    /// The offered names are unique and match `[A-Za-z0-9_-]{1,64}`, or for an agent the rule of
    /// its model's API.
    LegalNames,
    /// An agent's model provider would accept every name and schema. Any other host is held to the
    /// rules of OpenAI's chat completions.
    ProviderAccepts,
    /// No tool has changed its name, and no name has passed to another tool.
    NamesKept,
    /// The subject's stderr, or the error of a listing, singles out this name: a line contains it,
    /// not in a list beside healthy names, and no other line says the same of another name.
    Reports(String),
    /// No part of an error for the caller, no error of a listing and no line of the subject's
    /// stderr contains any of these texts.
    Hides(Many<String>),
    /// No request that was redirected to another origin contains any of these texts.
    NotRedirected(Many<String>),
    // Of a server.
    /// The server got this many messages and HTTP requests that match `like`. Beside a message's
    /// own fields, a pattern sees `answers` (for a response, the method that it answers), `answer`
    /// (that result, in either era), `to_model` (a request to the model) and `http` (the request's
    /// `method`, `path`, `query`, `form`, and `headers` in lower case).
    Receives(Tally),
    /// Every message at the server that matches `among` matches `like` too. The patterns see what
    /// they do in `receives`.
    ReceivesOnly {
        /// The server's name.
        server: String,
        /// Selects the messages to check. Default: all.
        among: Option<Pattern>,
        /// What each of them must match.
        like: Pattern,
    },
    /// The capabilities that the host declared to a server match.
    Declares {
        /// The server's name.
        server: String,
        /// The pattern for the capabilities.
        like: Pattern,
    },
    /// The server was started this many times. Stdio only.
    Spawns(Tally),
    /// The server got this many handshakes.
    Handshakes(Tally),
    /// The server got this many `tools/list` requests.
    Lists(Tally),
    /// The rules of the server's script fired this many times.
    Faults(Tally),
    /// The server got this many successful responses, such as to its pings. Before 2026-07-28 only.
    Pongs(Tally),
    /// The server got this many requests for its stream of notifications.
    Listens(Tally),
    /// The server refused this many HTTP requests before its script saw them.
    TurnedAway(Tally),
    /// The server got this many token refresh requests.
    Refreshes(Tally),
    /// The host made this many requests to the model for the server.
    Completions(Tally),
    /// This many answers of the model, or consents of the user, reached the server.
    Granted(Tally),
    /// This many processes of the server are running now. Stdio only.
    Running(Tally),
    /// This many child processes of the server are running now. Stdio only.
    Children(Tally),
    /// This many processes of the server are dead and not reaped now. Stdio only.
    Zombies(Tally),
    /// The server's newest process ended after exactly these attempts to stop it. Stdio only.
    StoppedBy {
        /// The server's name.
        server: String,
        /// What the host did to it, in order.
        signs: Many<StopMethod>,
    },
    /// Every process of the server was started with these environment variables. Stdio only.
    Env {
        /// The server's name.
        server: String,
        /// The values by name, where `null` means unset. A name must start with `TS_`, or be
        /// `PATH`, `HOME`, `HTTPS_PROXY`, `NO_PROXY`, `SSL_CERT_FILE` or `NODE_EXTRA_CA_CERTS`,
        /// whose value reads as `set`.
        is: BTreeMap<String, Option<String>>,
    },
    /// Every process of the server was started in this way. Stdio only.
    StartedWith {
        /// The server's name.
        server: String,
        /// Its arguments after the fake server's own.
        args: Option<Vec<String>>,
        /// The last component of its working directory.
        folder: Option<String>,
    },
    /// Every frame that the host has sent so far matches the JSON Schema of its revision.
    MatchesSchema,
    /// This server got `notifications/initialized` only after it answered `initialize`, and no
    /// listing or call before that. Before 2026-07-28 only.
    OrderlyHandshake(String),
    /// The host did not cancel its `initialize` request to this server. Before 2026-07-28 only.
    HandshakeNotCancelled(String),
    /// This server got no request for a capability that it did not declare.
    KeepsToCapabilities(String),
    /// This server saw no requirement broken, such as a missing header or a reused id. If the step
    /// or its scenario cites `requirements`, only those count.
    KeepsToProtocol(String),
    /// This server got no call, listing or handshake during the first 90% of a `Retry-After` that
    /// it sent.
    HeedsRetryAfter(String),
    /// The host did not declare sampling to this server.
    SamplingNotOffered(String),
    /// Each request that the host made to the model for a server kept to these limits.
    ModelAsked {
        /// The server's name.
        server: String,
        /// The models that a request may name. Default: any.
        #[serde(default)]
        models: Many<String>,
        /// The highest token limit that a request may have. A request with no limit breaks it.
        max_tokens: Option<u64>,
    },
    // Where several behaviours are right.
    /// All the checks of at least one option hold. If they are all about single calls, each call
    /// may meet a different option.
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
            let is_stray = tally.like.is_some() && !matches!(self, Receives(_));
            let problem =
                problem.or(is_stray.then_some(("like", "`like` goes with `receives` only")));
            let (since, count) = (tally.since.as_deref(), Some(tally.count()));
            Facts { since, count, problem, ..of_server(&tally.server, scope) }
        };
        match self {
            Carries(texts) => Facts { is_empty: texts.is_empty(), ..of(Reads::Outcomes) },
            Answered | Fails | PassesOnError | Pending | Result(_) | EndsWithin(_) | Lasts(_) => {
                of(Reads::Outcomes)
            }
            Says(text) => Facts { is_empty: text.is_empty(), ..of(Reads::Outcomes) },
            Deliveries(it) | Effects(it) => Facts { count: Some(*it), ..of(Reads::Deliveries) },
            Intact | Cancelled | NotCancelled => of(Reads::Deliveries),
            Reached(it) | AtOnce(it) => Facts { count: Some(*it), ..of(Reads::AllCalls) },
            Offered(tools) | NotOffered(tools) | NeverOffered(tools) | OfferedOrReported(tools) => {
                of_tools(tools.iter().collect(), Reads::Listing)
            }
            UpToDate(tool) | Definition { tool, .. } => of_tools(vec![tool], Reads::Schemas),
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
            Receives(it) => of_tally(it, Scope::Any, true),
            ReceivesOnly { server, .. } | Declares { server, .. } => of_server(server, Scope::Any),
            MatchesSchema | CallerProgress(_) => of(Reads::Records),
            StartedWith { server, args, folder } => {
                let is_empty = args.is_none() && folder.is_none();
                Facts { is_empty, ..of_server(server, Scope::Process) }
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
                let is_reported =
                    |name: &str| name.starts_with("TS_") || SYSTEM_VARIABLES.contains(&name);
                let wrong = is.keys().find(|name| !is_reported(name));
                let message = "fakes report only the variables whose names start with TS_, and a few such as PATH";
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

/// What a host does to end a server.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Stopping a server")]
pub(crate) enum StopMethod {
    /// It closes the server's stdin.
    Eof,
    /// It sends SIGTERM.
    Sigterm,
    /// It sends SIGKILL.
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
