//! Where an event goes in a sequence diagram, and how it is marked there.
//!
//! The JSON report stores this with each event. The marks also decide what `truncate` keeps.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};

use crate::history::{Entry, Event};
use crate::run::CaseResult;
use crate::scenario::Stop;

const CALLER: &str = "caller";
const SUBJECT: &str = "subject";

/// An arrow between two lanes, or a note on one. A lane is `caller`, `subject` or `server:NAME`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Placement {
    pub(super) from: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) to: Option<String>,
    /// A fault that the scenario injected.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) fault: bool,
    /// Handshakes, logs and the like, which the view "Main events" hides.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) routine: bool,
    /// The end of the step whose expectation did not hold.
    #[serde(default, rename = "due", skip_serializing_if = "Not::not")]
    pub(super) ends_failed_step: bool,
}

impl Placement {
    /// `entry` is from the history of `result`. An event that is no message between two lanes is a
    /// note on its actor's lane.
    pub(super) fn of(entry: &Entry, result: &CaseResult) -> Self {
        let role = result.case.scenario.role;
        let place = match &entry.event {
            Event::Server(record) => {
                Self::at_server(&format!("server:{}", record.server), &record.event)
            }
            Event::Launched
            | Event::CallSent { .. }
            | Event::CallCancelled { .. }
            | Event::RequestSent { .. }
            | Event::LineWritten { .. }
            | Event::Reloading { .. }
            | Event::Stopping { .. } => Self::arrow(CALLER, SUBJECT),
            Event::Initialized { .. }
            | Event::ClientAsked { .. }
            | Event::Listed { .. }
            | Event::ListFailed { .. }
            | Event::CallEnded { .. }
            | Event::Replied { .. }
            | Event::Unsolicited { .. }
            | Event::StdoutNoise { .. } => Self::arrow(SUBJECT, CALLER),
            Event::Http { event, .. } => {
                let (from, to) =
                    if event.is_of_the_harness() { (CALLER, SUBJECT) } else { (SUBJECT, CALLER) };
                Self { routine: event.is_routine(), ..Self::arrow(from, to) }
            }
            Event::SignalSent { .. } => Self::arrow(SUBJECT, "server:signal"),
            Event::StepStarted { .. } => Self { routine: true, ..Self::note(CALLER) },
            Event::StepEnded { step } => {
                let ends_failed_step = result.finding.iter().any(|it| it.step == Some(*step));
                Self { routine: true, ends_failed_step, ..Self::note(CALLER) }
            }
            Event::Stderr { .. } => Self { routine: true, ..Self::note(SUBJECT) },
            _ => match entry.actor(role) {
                actor if actor == "harness" => Self::note(CALLER),
                actor if actor == role.to_string() => Self::note(SUBJECT),
                actor => Self::note(&format!("server:{actor}")),
            },
        };
        let is_harness_fault = matches!(
            entry.event,
            Event::Reloading { broken: true } | Event::Stopping { how: Stop::Sigkill }
        );
        Self { fault: place.fault || is_harness_fault, ..place }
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
            ServerEvent::Requested { .. } => Self { routine: true, ..Self::arrow(SUBJECT, server) },
            ServerEvent::Fault { .. } => Self { fault: true, ..Self::note(server) },
            _ => Self::note(server),
        }
    }

    fn note(lane: &str) -> Self {
        Self { from: lane.to_owned(), ..Self::default() }
    }

    fn arrow(from: &str, to: &str) -> Self {
        Self { to: Some(to.to_owned()), ..Self::note(from) }
    }
}
