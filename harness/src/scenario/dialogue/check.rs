//! The checks of a dialogue: their variants, what each reads, and their wording.
//!
//! A new check needs a variant here, and an arm in [`Check::reads`], in `Display` and in
//! `judge/dialogue.rs`. None of the three has a wildcard, so the compiler asks for each.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;

use super::Rule;
use super::http::Status;
use crate::scenario::Pattern;
use crate::types::text::{joined, listed};

/// A condition on what a server or a bridge has sent.
///
/// Beside a message's own fields, a pattern sees `request: {id, method, params}`: the request that
/// the message answers, or on whose HTTP response it came. A reply also has the HTTP `status`, and
/// `asked`: the methods that the server requested of the client meanwhile. Each of a result's
/// `inputRequests` counts as a message too, with `embedded: true`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ServerCheck", title = "Dialogue check")]
pub(crate) enum Check {
    /// Each request got a result.
    Answered,
    /// The result matches. For a bridge's tool, the JSON inside the result does.
    Has(Pattern),
    /// Each request got an error or an HTTP 4xx.
    Refused,
    /// The JSON-RPC error object matches.
    Error(Pattern),
    /// Each request got a result, an error or an HTTP 413.
    Replied,
    /// No request of the step has a reply.
    Unanswered,
    /// A bridge says that events were lost: a page is an error, or sets a field that no earlier
    /// page had, or has an event that is not a `message`.
    AdmitsLoss,
    /// The list of what a bridge asked Signal to send matches. Each item is `{to: [...], text}`.
    Sent(Pattern),
    /// Every line on stdout so far is a JSON-RPC message. Stdio only.
    CleanStdout,
    /// Every reply answers a request, and no request has two.
    NoStrayReplies,
    /// The process has ended.
    Exits,
    /// The process has ended with status 0.
    ExitsCleanly,
    /// The server has agreed on this revision or a later one.
    SpeaksAtLeast(Revision),
    /// Each HTTP response of the step has one of these statuses.
    Status(Many<Status>),
    /// Each HTTP response of the step has one of these content types.
    ContentType(Many<String>),
    /// Each HTTP response of the step has no body.
    EmptyBody,
    /// Each HTTP response of the step ends.
    ResponseEnds,
    /// No HTTP response of the step carries a reply to another request.
    OwnRepliesOnly,
    /// Each HTTP response of the step has an event with an id.
    HasEventIds,
    /// No two events have the same id.
    DistinctEventIds,
    /// The server gives session ids.
    HasSession,
    /// Every session id is visible ASCII.
    VisibleSessionIds,
    /// No two sessions have the same id.
    DistinctSessionIds,
    /// The server's capabilities match.
    Declares(Pattern),
    /// One of the server's messages matches. The step waits for it.
    Sends(Pattern),
    /// None of the server's messages matches.
    NeverSends(Pattern),
    /// Every message of the server's that matches `among` matches `like` too.
    SendsOnly {
        /// Selects the messages to check.
        among: Pattern,
        /// What each of them must match.
        like: Pattern,
    },
    /// Everything that the server has sent so far follows this rule.
    Obeys(Rule),
    /// Every `list` so far has the same items as the first of its kind, unless the server announced
    /// a change.
    SameItems,
    /// Every `list` so far has its items in the same order as the first of its kind, unless the
    /// server announced a change.
    SameOrder,
    /// The HTTP response's headers match. Their names are in lower case.
    Headers(Pattern),
    /// The JSON that a GET of a `path` returned matches.
    Document(Pattern),
    /// The user has given a bearer token.
    HasToken,
    /// This check does not hold.
    Not(Box<Check>),
    /// All the checks of at least one option hold. Each request of the step may meet a different
    /// option.
    AnyOf(Vec<Many<Check>>),
}

/// What a check reads, which decides where it is valid and how long a step waits for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reads {
    /// A successful reply to each of the step's requests, which makes it a positive control.
    Answers,
    /// Their replies, whatever those are.
    Replies,
    /// That they have no reply, so the step does not wait for one.
    NoReplies,
    /// What a bridge sends to Signal, which may come after the replies.
    Signal,
    /// The end of the process, which may come after the replies.
    Exit,
    /// A message of the server's, which may come after the replies.
    Arrival,
    /// The lines on stdout so far.
    Stdout,
    /// The messages so far, on any transport.
    Messages,
    /// The HTTP response to each of the step's requests.
    Responses,
    /// The end of those, which may come after the replies.
    ResponseEnds,
    /// All the HTTP responses so far.
    AllResponses,
}

impl Check {
    /// Whether any part of it reads `what`.
    pub(crate) fn reads(&self, what: Reads) -> bool {
        what == match self {
            Self::Answered | Self::Has(_) => Reads::Answers,
            Self::Refused | Self::Error(_) | Self::Replied | Self::AdmitsLoss => Reads::Replies,
            Self::Unanswered => Reads::NoReplies,
            Self::Sent(_) => Reads::Signal,
            Self::Exits | Self::ExitsCleanly => Reads::Exit,
            Self::CleanStdout => Reads::Stdout,
            Self::NoStrayReplies
            | Self::SpeaksAtLeast(_)
            | Self::Declares(_)
            | Self::NeverSends(_)
            | Self::SendsOnly { .. }
            | Self::Obeys(_)
            | Self::SameItems
            | Self::SameOrder
            | Self::HasToken => Reads::Messages,
            Self::Sends(_) => Reads::Arrival,
            Self::Not(check) => return check.reads(what),
            Self::Status(_)
            | Self::ContentType(_)
            | Self::EmptyBody
            | Self::Headers(_)
            | Self::Document(_)
            | Self::OwnRepliesOnly
            | Self::HasEventIds => Reads::Responses,
            Self::ResponseEnds => Reads::ResponseEnds,
            Self::DistinctEventIds
            | Self::HasSession
            | Self::VisibleSessionIds
            | Self::DistinctSessionIds => Reads::AllResponses,
            Self::AnyOf(options) => {
                return options.iter().any(|all| all.iter().any(|one| one.reads(what)));
            }
        }
    }

    /// Whether a server that does nothing would fail it.
    pub(super) fn needs_an_answer(&self) -> bool {
        match self {
            // An error will do if its content is checked, since that takes a working server too.
            Self::AnyOf(options) => options.iter().all(|all| {
                all.iter().any(|one| one.needs_an_answer() || matches!(one, Self::Error(_)))
            }),
            Self::Not(_) => false,
            leaf => leaf.reads(Reads::Answers),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answered => f.write_str("the request succeeds"),
            Self::Has(pattern) => write!(f, "the answer matches {pattern}"),
            Self::Refused => f.write_str("the request gets an error"),
            Self::Error(pattern) => {
                write!(f, "the request gets a JSON-RPC error that matches {pattern}")
            }
            Self::Replied => f.write_str("the request gets a result or an error"),
            Self::Unanswered => f.write_str("the request has no reply"),
            Self::AdmitsLoss => f.write_str("an answer says that events were lost"),
            Self::Sent(pattern) => write!(f, "what Signal is asked to send matches {pattern}"),
            Self::CleanStdout => f.write_str("every line on stdout is a JSON-RPC message"),
            Self::NoStrayReplies => f.write_str("every reply is the only one to a request"),
            Self::Exits => f.write_str("the process ends"),
            Self::ExitsCleanly => f.write_str("the process ends with status 0"),
            Self::SpeaksAtLeast(revision) => write!(f, "the server agrees on {revision} or later"),
            Self::Status(any) => write!(f, "the HTTP status is {}", joined(any.iter(), " or ")),
            Self::ContentType(any) => {
                write!(f, "the content type is {}", joined(any.iter(), " or "))
            }
            Self::EmptyBody => f.write_str("the response has no body"),
            Self::ResponseEnds => f.write_str("the response ends"),
            Self::OwnRepliesOnly => f.write_str("the response carries no reply to another request"),
            Self::HasEventIds => f.write_str("the response has an event with an id"),
            Self::DistinctEventIds => f.write_str("no two events have the same id"),
            Self::HasSession => f.write_str("the server gives a session id"),
            Self::VisibleSessionIds => f.write_str("every session id is visible ASCII"),
            Self::DistinctSessionIds => f.write_str("no two sessions have the same id"),
            Self::Declares(pattern) => write!(f, "the server's capabilities match {pattern}"),
            Self::Sends(pattern) => write!(f, "the server sends a message like {pattern}"),
            Self::NeverSends(pattern) => write!(f, "the server sends no message like {pattern}"),
            Self::SendsOnly { among, like } => {
                write!(f, "every message like {among} matches {like}")
            }
            Self::Obeys(rule) => rule.fmt(f),
            Self::SameItems => f.write_str("every listing has the same items"),
            Self::SameOrder => f.write_str("every listing has the same order"),
            Self::Headers(pattern) => write!(f, "the response's headers match {pattern}"),
            Self::Document(pattern) => write!(f, "the document matches {pattern}"),
            Self::HasToken => f.write_str("the server is given a bearer token (see --header)"),
            Self::Not(check) => write!(f, "it is not so that {check}"),
            Self::AnyOf(options) => {
                f.write_str(&joined(options.iter().map(|all| listed(all)), ", or "))
            }
        }
    }
}
