//! What can be asked of a server's conduct.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use touchstone_fixtures::shorthand::Many;

use crate::scenario::Pattern;
use crate::types::text::listed;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ServerCheck")]
pub(crate) enum Check {
    Answered,
    Has(Pattern),
    Refused,
    /// A pattern for the JSON-RPC error object.
    Error(Pattern),
    Replied,
    Unanswered,
    AdmitsLoss,
    /// A pattern for the list of all that Signal was asked to send.
    Sent(Pattern),
    CleanStdout,
    NoStrayReplies,
    Exits,
    AnyOf(Vec<Many<Check>>),
}

impl Check {
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::AnyOf(options) => {
                options.iter().flat_map(|option| option.iter()).flat_map(Self::leaves).collect()
            }
            leaf => vec![leaf],
        }
    }

    pub(crate) fn reads_replies(&self) -> bool {
        use Check::*;
        matches!(self, Answered | Has(_) | Refused | Error(_) | Replied | Unanswered | AdmitsLoss)
    }

    pub(super) fn needs_an_answer(&self) -> bool {
        match self {
            // An error will do if its content is checked, since that takes a working server too.
            Self::AnyOf(options) => options.iter().all(|all| {
                all.iter().any(|one| one.needs_an_answer() || matches!(one, Self::Error(_)))
            }),
            _ => matches!(self, Self::Answered | Self::Has(_)),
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
            Self::AnyOf(options) => f.write_str(
                &options.iter().map(|all| listed(all)).collect::<Vec<_>>().join(", or "),
            ),
        }
    }
}
