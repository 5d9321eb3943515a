//! Everything that was seen in one run, in one order. The judge reads nothing else.
//!
//! Texts are whole until the run has been judged, and are cut only for display.

mod http;
mod journal;
mod texts;

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::Value;
use touchstone_fixtures::model::Api;
use touchstone_fixtures::record::{Record, ServerEvent, Wire};
use touchstone_support::text::{clip, printable};

pub(crate) use self::http::HttpEvent;
pub(crate) use self::journal::Journal;
use crate::scenario::{Stop, ToolRef};
use crate::types::Role;
use crate::types::text::joined;

/// An event, and its time since the start of the run.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Entry {
    #[serde(serialize_with = "as_seconds")]
    pub(crate) at: Duration,
    #[serde(flatten)]
    pub(crate) event: Event,
}

/// Something that the harness did or saw. The serde names are those of the JSON report.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Launched,
    /// The subject was given a built-in tool, which answers with this nonce.
    Builtin {
        tool: String,
        nonce: String,
    },
    #[serde(rename = "greeted")]
    Initialized {
        name: String,
        version: String,
    },
    /// An agent's first request has reached its model.
    Prompted {
        api: Api,
    },
    /// An agent asked its model for something outside the conversation, such as a title.
    #[serde(rename = "asked_aside")]
    SidePrompt,
    /// An agent repeated its last request to the model, and got the same calls again.
    #[serde(rename = "asked_again")]
    PromptRepeated,
    StepStarted {
        step: usize,
        line: u64,
    },
    /// Its `if` does not hold.
    StepSkipped {
        step: usize,
    },
    StepEnded {
        step: usize,
    },
    Listed {
        offers: Vec<OfferedTool>,
    },
    ListFailed {
        error: String,
    },
    /// `attempt` goes up when a step retries.
    CallSent {
        token: String,
        step: usize,
        attempt: u32,
        tool: ToolRef,
        name: String,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        second_host: bool,
        /// As JSON text.
        #[serde(skip)]
        arguments: String,
    },
    CallCancelled {
        token: String,
    },
    /// In a simulation, one of the gateway's clients was put a question of this call, which `caller`
    /// had made.
    #[cfg_attr(not(feature = "reference"), expect(dead_code))]
    ClientAsked {
        token: String,
        client: usize,
        caller: Option<usize>,
    },
    /// A host has sent its caller `notifications/progress`.
    ProgressReported {
        params: Value,
    },
    /// `nonces` are those of the whole result, its binary parts and files included.
    CallEnded {
        token: String,
        is_error: bool,
        text: String,
        nonces: Vec<String>,
        /// Of an error, all that is not in `text`, such as links and `_meta`.
        #[serde(skip_serializing_if = "String::is_empty")]
        rest: String,
        /// An agent gave its model no tool's result, and did not mark that as an error either.
        #[serde(rename = "error_inferred", skip_serializing_if = "std::ops::Not::not")]
        is_inferred: bool,
        /// The result, or `{error}`, as the caller got it. Null for an agent's.
        #[serde(skip)]
        result: Value,
    },
    Server(Record),
    /// A request to a subject that is a server. The handshake has no step.
    #[serde(rename = "asked")]
    RequestSent {
        step: Option<usize>,
        id: Value,
        method: String,
        params: String,
        /// `params` whole, and with what the revision demands.
        #[serde(skip)]
        whole: Value,
    },
    /// Any other line that was written to that subject's stdin.
    #[serde(rename = "told")]
    LineWritten {
        line: String,
    },
    Replied {
        message: Value,
    },
    /// A request or a notification of that subject's own.
    Unsolicited {
        message: Value,
        /// The HTTP response that carried it.
        #[serde(skip_serializing_if = "Option::is_none")]
        exchange: Option<usize>,
    },
    /// How those went over HTTP.
    Http {
        exchange: usize,
        #[serde(flatten, rename = "what")]
        event: HttpEvent,
    },
    /// The gateway wrote to the bridge's home.
    #[serde(rename = "changed")]
    GatewayWrote {
        what: String,
    },
    /// Signal was asked to send this.
    #[serde(rename = "posted")]
    SignalSent {
        message: Value,
    },
    Stderr {
        line: String,
    },
    /// Later stderr lines are not in the history.
    StderrOverflowed,
    /// A line on the subject's stdout that is not a JSON-RPC message.
    #[serde(rename = "garbage")]
    StdoutNoise {
        line: String,
    },
    /// A host's message to its caller does not match the JSON Schema, or a server's is not UTF-8.
    OffSchema {
        how: String,
    },
    /// Which of the servers' dead processes have not been waited for.
    #[serde(rename = "census")]
    ZombiesCounted {
        zombies: Vec<u32>,
    },
    Reloading {
        broken: bool,
    },
    Stopping {
        how: Stop,
    },
    Exited {
        status: String,
    },
    /// The subject died, hung or flooded. This ends the run.
    #[serde(rename = "broke")]
    SubjectFailed {
        how: String,
        /// It only failed to do something in time.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
    /// The harness got no CPU for this long, so the subject probably got none either.
    Stalled {
        #[serde(serialize_with = "as_seconds")]
        length: Duration,
    },
    HarnessError {
        error: String,
    },
}

/// A tool as the subject offers it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct OfferedTool {
    /// `name` starts with this and [`NAMESPACE_SEPARATOR`]. A model gets the two as separate fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) namespace: Option<String>,
    pub(crate) name: String,
    /// Which fake tool it is, going by the marker in its description.
    pub(crate) tool: Option<ToolRef>,
    /// Null unless it is a fake tool.
    pub(crate) schema: Value,
    /// The rest of its definition, such as its description. Null unless it is a fake tool.
    #[serde(skip)]
    pub(crate) rest: Value,
}

/// The tool that the fake model calls to make an agent prompt it again, if the subject file names no
/// harmless one. Most agents answer that there is no such tool, and go on.
pub(crate) const NO_SUCH_TOOL: &str = "pass_the_turn";

/// Between a namespace and a name. No legal name has it, so two pairs never join alike.
pub(crate) const NAMESPACE_SEPARATOR: &str = "::";

impl OfferedTool {
    /// Its name inside its namespace.
    pub(crate) fn own_name(&self) -> &str {
        let prefix = self
            .namespace
            .as_ref()
            .map_or(0, |namespace| namespace.len() + NAMESPACE_SEPARATOR.len());
        self.name.get(prefix..).unwrap_or_default()
    }
}

pub(crate) fn as_seconds<S: Serializer>(
    length: &Duration,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(length.as_micros() as f64 / 1e6)
}

pub(crate) fn was_skipped(history: &[Entry], step: usize) -> bool {
    history.iter().any(|it| matches!(it.event, Event::StepSkipped { step: of } if of == step))
}

impl Entry {
    /// The server, process and event, if this happened at a fake server.
    pub(crate) fn at_server(&self) -> Option<(&str, u32, &ServerEvent)> {
        match &self.event {
            Event::Server(record) => Some((&record.server, record.process, &record.event)),
            _ => None,
        }
    }

    /// The frame or the HTTP request that a fake server received or sent here.
    pub(crate) fn wire(&self) -> Option<&Wire> {
        if let Event::Server(record) = &self.event { record.wire.as_deref() } else { None }
    }

    /// Whether a fake server began to misbehave here.
    pub(crate) fn is_fault(&self) -> bool {
        matches!(self.at_server(), Some((.., ServerEvent::Fault { .. })))
    }

    /// Who did it, as reports name them. The subject is called by its `role`.
    pub(crate) fn actor(&self, role: Role) -> String {
        use Event::*;
        match &self.event {
            Server(record) if record.process == 0 => printable(&record.server),
            Server(record) => format!("{}#{}", printable(&record.server), record.process),
            Http { event, .. } if event.is_of_the_harness() => "harness".to_owned(),
            Http { .. } => role.to_string(),
            GatewayWrote { .. } => "gateway".to_owned(),
            SignalSent { .. } => "signal".to_owned(),
            Initialized { .. }
            | Prompted { .. }
            | SidePrompt
            | PromptRepeated
            | Replied { .. }
            | Unsolicited { .. }
            | Listed { .. }
            | ListFailed { .. }
            | CallEnded { .. }
            | Stderr { .. }
            | StdoutNoise { .. }
            | OffSchema { .. }
            | ProgressReported { .. }
            | Exited { .. }
            | ClientAsked { .. }
            | SubjectFailed { .. } => role.to_string(),
            Launched
            | Builtin { .. }
            | StepStarted { .. }
            | StepSkipped { .. }
            | StepEnded { .. }
            | CallSent { .. }
            | CallCancelled { .. }
            | RequestSent { .. }
            | LineWritten { .. }
            | StderrOverflowed
            | ZombiesCounted { .. }
            | Reloading { .. }
            | Stopping { .. }
            | Stalled { .. }
            | HarnessError { .. } => "harness".to_owned(),
        }
    }

    /// What happened, on one line that is safe to print.
    pub(crate) fn text(&self) -> String {
        clip(&printable(&clip(&self.event.to_string(), 240)), 240)
    }

    /// The same, with the subject called by its role.
    pub(crate) fn text_for(&self, role: Role) -> String {
        match self.event {
            Event::Launched
            | Event::Stopping { .. }
            | Event::StepSkipped { .. }
            | Event::StderrOverflowed => self.text().replace("host", &role.to_string()),
            _ => self.text(),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Launched => f.write_str("launches the host"),
            Self::Builtin { tool, .. } => write!(f, "gives the host the built-in tool {tool}"),
            Self::Initialized { name, version } => write!(f, "is up, as {name} {version}"),
            Self::Prompted { api } => write!(f, "prompts its model, by {api}"),
            Self::SidePrompt => f.write_str("asks its model something on the side"),
            Self::PromptRepeated => f.write_str("repeats its request to the model"),
            Self::StepStarted { line, .. } => write!(f, "begins the step on line {line}"),
            Self::StepSkipped { .. } => f.write_str("skips the step, which is not for this host"),
            Self::StepEnded { .. } => f.write_str("ends the step"),
            Self::Listed { offers } => {
                let describe = |offer: &OfferedTool| match &offer.tool {
                    Some(tool) => format!("{tool} as {}", offer.name),
                    None => offer.name.clone(),
                };
                write!(f, "offers [{}]", joined(offers.iter().map(describe), ", "))
            }
            Self::ListFailed { error } => write!(f, "fails to list its tools: {error}"),
            Self::CallSent { token, name, second_host: true, .. } => {
                write!(f, "sends {token} to {name}, in the second host")
            }
            Self::CallSent { token, name, .. } => write!(f, "sends {token} to {name}"),
            Self::ClientAsked { token, client, .. } => {
                write!(f, "asks client {client} a question of {token}")
            }
            Self::CallCancelled { token } => write!(f, "cancels {token}"),
            Self::ProgressReported { params } => write!(f, "reports progress: {params}"),
            Self::OffSchema { how } => write!(f, "breaks the schema: {how}"),
            Self::CallEnded { token, is_inferred: true, text, .. } => match text.trim() {
                "" => write!(f, "ends {token}, and gives its model nothing"),
                text => write!(f, "ends {token}, and gives its model: {text}"),
            },
            Self::CallEnded { token, is_error: true, text, .. } => {
                write!(f, "ends {token} with an error: {text}")
            }
            Self::CallEnded { token, text, .. } => write!(f, "ends {token} with success: {text}"),
            Self::Server(record) => record.event.fmt(f),
            Self::RequestSent { id, method, params, .. } => {
                write!(f, "sends request {id}: {method} {params}")
            }
            Self::LineWritten { line } => write!(f, "writes: {line}"),
            Self::Replied { message } => {
                let (id, result) = (&message["id"], &message["result"]);
                match (message.get("error"), result["content"][0]["text"].as_str()) {
                    (Some(error), _) => write!(f, "replies to {id} with the error {error}"),
                    (None, Some(text)) => {
                        write!(f, "replies to {id}: {}", joined(text.split_whitespace(), " "))
                    }
                    (None, None) => write!(f, "replies to {id}: {result}"),
                }
            }
            Self::Unsolicited { message, .. } => {
                let (method, params) =
                    (message["method"].as_str().unwrap_or_default(), &message["params"]);
                match message.get("id") {
                    Some(id) => write!(f, "sends request {id}: {method} {params}"),
                    None => write!(f, "sends {method} {params}"),
                }
            }
            Self::Http { exchange, event } => event.describe(*exchange, f),
            Self::GatewayWrote { what } => f.write_str(what),
            Self::SignalSent { message } => write!(f, "is asked to send {message}"),
            Self::Stderr { line } => write!(f, "logs: {line}"),
            Self::StderrOverflowed => f.write_str("stops recording the host's stderr"),
            Self::StdoutNoise { line } => write!(f, "prints on stdout: {line}"),
            Self::ZombiesCounted { zombies } => write!(f, "counts zombies: {}", zombies.len()),
            Self::Reloading { broken: false } => f.write_str("rewrites the config for a reload"),
            Self::Reloading { broken: true } => f.write_str("breaks the config for a reload"),
            Self::Stopping { how: Stop::Eof } => f.write_str("ends the host's input"),
            Self::Stopping { how: Stop::Sigterm } => f.write_str("sends the host SIGTERM"),
            Self::Stopping { how: Stop::Sigkill } => f.write_str("sends the host SIGKILL"),
            Self::Exited { status } => write!(f, "ends ({status})"),
            Self::SubjectFailed { how, .. } => f.write_str(how),
            Self::Stalled { length } => write!(f, "got no CPU for {length:.2?}"),
            Self::HarnessError { error } => write!(f, "fails: {error}"),
        }
    }
}
