//! Where an event goes in a sequence diagram.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};

use crate::history::{Entry, Event};
use crate::scenario::Stop;
use crate::types::Role;

const CALLER: &str = "caller";
const SUBJECT: &str = "subject";

/// An arrow between two lanes, or a note on one. A lane is `caller`, `subject` or `server:NAME`.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Place {
    pub(super) from: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) to: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) fault: bool,
    /// Handshakes, logs and the like, which seldom tell the story.
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) routine: bool,
    /// The end of the step whose expectation did not hold.
    #[serde(skip_serializing_if = "Not::not")]
    pub(super) due: bool,
}

impl Place {
    pub(super) fn of(entry: &Entry, role: Role, broken_step: Option<usize>) -> Self {
        let place = match &entry.event {
            Event::Server(record) => {
                Self::at_server(&format!("server:{}", record.server), &record.event)
            }
            Event::Launched
            | Event::CallSent { .. }
            | Event::RequestSent { .. }
            | Event::LineWritten { .. }
            | Event::Reloading { .. }
            | Event::Stopping { .. } => Self::arrow(CALLER, SUBJECT),
            Event::Initialized { .. }
            | Event::Listed { .. }
            | Event::ListFailed { .. }
            | Event::CallEnded { .. }
            | Event::Replied { .. }
            | Event::StdoutNoise { .. } => Self::arrow(SUBJECT, CALLER),
            Event::SignalSent { .. } => Self::arrow(SUBJECT, "server:signal"),
            Event::StepStarted { .. } => Self { routine: true, ..Self::note(CALLER) },
            Event::StepEnded { step } => {
                Self { routine: true, due: broken_step == Some(*step), ..Self::note(CALLER) }
            }
            Event::Stderr { .. } => Self { routine: true, ..Self::note(SUBJECT) },
            _ => Self::note(&lane_of(&entry.actor(role), &role.to_string())),
        };
        let is_blow = matches!(
            entry.event,
            Event::Reloading { broken: true } | Event::Stopping { how: Stop::Sigkill }
        );
        Self { fault: place.fault || is_blow, ..place }
    }

    fn at_server(server: &str, event: &ServerEvent) -> Self {
        match event {
            ServerEvent::Received { message, .. } => Self {
                routine: matches!(
                    message,
                    Inbound::Handshake | Inbound::Initialized | Inbound::Probe | Inbound::Listen
                ),
                ..Self::arrow(SUBJECT, server)
            },
            ServerEvent::Sent { message, .. } => Self {
                routine: matches!(message, Outbound::Handshake | Outbound::Listening),
                ..Self::arrow(server, SUBJECT)
            },
            ServerEvent::Eof | ServerEvent::Sigterm | ServerEvent::SessionEnded => {
                Self::arrow(SUBJECT, server)
            }
            ServerEvent::Fault { .. } => Self { fault: true, ..Self::note(server) },
            _ => Self::note(server),
        }
    }

    /// For a report from before places were recorded, which has only the words.
    pub(super) fn from_words(actor: &str, text: &str) -> Self {
        let subject = if ["bridge", "server"].contains(&actor) { actor } else { "host" };
        let lane = lane_of(actor, subject);
        match (lane.as_str(), text.split(' ').next().unwrap_or_default()) {
            (CALLER, "sends" | "launches") => Self::arrow(CALLER, SUBJECT),
            (SUBJECT, "ends" | "offers" | "replies") if !text.starts_with("ends (") => {
                Self::arrow(SUBJECT, CALLER)
            }
            (CALLER, "begins" | "ends") | (SUBJECT, "logs:") => {
                Self { routine: true, ..Self::note(&lane) }
            }
            (CALLER | SUBJECT, _) => Self::note(&lane),
            (_, "receives") => Self::arrow(SUBJECT, &lane),
            (_, "sends") => Self::arrow(&lane, SUBJECT),
            (_, word) => Self { fault: word == "script:", ..Self::note(&lane) },
        }
    }

    fn note(lane: &str) -> Self {
        Self { from: lane.to_owned(), ..Self::default() }
    }

    fn arrow(from: &str, to: &str) -> Self {
        Self { to: Some(to.to_owned()), ..Self::note(from) }
    }
}

fn lane_of(actor: &str, subject: &str) -> String {
    match actor {
        "harness" | "model" => CALLER.to_owned(),
        _ if actor == subject => SUBJECT.to_owned(),
        _ => format!("server:{}", actor.rsplit_once('#').map_or(actor, |(server, _)| server)),
    }
}
