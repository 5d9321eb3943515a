//! A schedule: what is done to a host's servers, in order. Any subsequence of one is a schedule too, so
//! it can be shrunk. `builder` turns it into a scenario.

use serde_json::json;
use touchstone_fixtures::script::{Action, Ask, HttpFault};
use touchstone_fixtures::timing::{Span, Timing};
use touchstone_fixtures::{Revision, Transport};

use super::Rule;
use super::payload::Payload;

pub(super) const SERVERS: [&str; 3] = ["alpha", "beta", "gamma"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Schedule {
    pub(super) transport: Transport,
    pub(super) revision: Revision,
    pub(super) host: HostFeatures,
    /// A server that no move names is left out.
    pub(super) setups: [Setup; SERVERS.len()],
    pub(super) moves: Vec<Move>,
    pub(super) rules: Vec<Rule>,
    /// One that no move names is left out.
    pub(super) payloads: Vec<Payload>,
}

/// What the subject claims, where that decides how long it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct HostFeatures {
    pub(super) has_timeout: bool,
    pub(super) has_connect_timeout: bool,
    pub(super) has_breaker: bool,
}

/// The setting by which the host stops a server, after the subject's `idle` timing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StopsAfter {
    IdleTimeout,
    MaxLifetime,
}

/// How a server is configured, and whether it ends when its stdin does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Setup {
    pub(super) is_parallel: bool,
    pub(super) stops_after: Option<StopsAfter>,
    /// The config excludes [`Tool::Admin`].
    pub(super) is_filtered: bool,
    pub(super) is_absent: bool,
    pub(super) ignores_eof: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Move {
    pub(super) server: usize,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Call {
        tool: Tool,
        copies: u8,
        background: bool,
    },
    /// A call with hard values: those of the payload with this index.
    Carry(usize),
    /// Something that happens to the running server, as an action of the script language.
    Inject(&'static Action),
    BeginFault(LastingFault),
    /// Ends its lasting faults, and lets it answer what it holds.
    EndFaults,
    /// Puts the tool on the list or takes it off, and sends `list_changed`.
    Toggle(Tool),
    /// Changes the schema of [`Tool::Read`], and sends `list_changed`.
    Revise,
    /// The terms of a [`Span`]. It concerns no server.
    Wait(&'static [(f64, Timing)]),
    Reload(Edit),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Read,
    Write,
    Admin,
    /// Listed at first.
    Old,
    /// Unlisted at first.
    New,
    /// Most hosts turn these two into one name. The second is unlisted at first.
    CollidingA,
    CollidingB,
    /// It puts a form to the client before it answers.
    Asking,
    /// It takes and returns the payload with this index.
    Carrier(usize),
    Faulty {
        fault: CallFault,
        is_read_only: bool,
    },
}

/// What a server does the first time that it gets a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CallFault {
    CrashesFirst,
    ThenCrash,
    HalfAnswered,
    AnswerThenCrash,
    Refused,
    Slow,
    ThenHang,
    TooLate,
    Held,
    ThenReset,
    /// It puts its form to the client when the host has given the call up.
    AsksTooLate,
    AsksThenCrash,
}

/// A form that names its call, so that the client which gets it can tell whose it is.
pub(super) fn question() -> Action {
    let mut ask = Ask::default();
    let schema = json!({"type": "object", "properties": {"sure": {"type": "boolean"}}});
    (ask.method, ask.params) = (
        "elicitation/create".to_owned(),
        Some(json!({"message": "$CALL", "requestedSchema": schema})),
    );
    Action::Ask(ask)
}

impl CallFault {
    /// The end of the tool's name, and the actions of its rule.
    pub(super) fn script(self) -> (&'static str, Vec<Action>) {
        use Action::{Crash, Effect, HalfReply, Hang, Hold, Http, Reply, ToolError};
        use Timing::{Settle, Timeout};
        let delay = |terms| Action::Delay(Span::sum(terms));
        match self {
            Self::CrashesFirst => ("crashes_first", vec![Crash]),
            Self::ThenCrash => ("then_crash", vec![Effect, Crash]),
            Self::HalfAnswered => ("half_answered", vec![HalfReply, Crash]),
            Self::AnswerThenCrash => ("last_words", vec![Reply, Crash]),
            Self::Refused => ("refused", vec![ToolError]),
            Self::Slow => ("slowly", vec![delay(&[(0.5, Timeout)]), Reply]),
            Self::ThenHang => ("then_hang", vec![Effect, Hang]),
            Self::TooLate => {
                ("too_late", vec![Effect, delay(&[(1.0, Timeout), (0.5, Settle)]), Reply])
            }
            Self::Held => ("held", vec![Effect, Hold, Reply]),
            Self::ThenReset => ("then_reset", vec![Effect, Http(HttpFault::Reset)]),
            Self::AsksTooLate => {
                ("asks_too_late", vec![delay(&[(1.0, Timeout), (4.0, Settle)]), question(), Reply])
            }
            Self::AsksThenCrash => ("asks_then_crash", vec![question(), Effect, Crash]),
        }
    }
}

/// A fault that lasts until a [`Kind::EndFaults`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum LastingFault {
    /// It cannot be started, or refuses connections.
    Down,
    /// It never answers a handshake.
    NoHandshake,
    /// It does not read its input.
    NotReading,
    FailingLists,
    /// It answers them when its faults end, with the tools that it had at the time.
    HoldingLists,
}

/// What a reload changes of a server's entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Edit {
    Nothing,
    Filter,
    Presence,
    Parallel,
}

impl Schedule {
    /// The servers that take part, in order. There is always one.
    pub(super) fn servers(&self) -> Vec<usize> {
        let has_part = |server: &usize| self.moves_of(*server).next().is_some();
        let servers = Vec::from_iter((0..SERVERS.len()).filter(has_part));
        if servers.is_empty() { vec![0] } else { servers }
    }

    pub(super) fn moves_of(&self, server: usize) -> impl Iterator<Item = Kind> {
        let own = self.moves.iter().filter(move |it| it.server == server);
        own.map(|it| it.kind).filter(|kind| !matches!(kind, Kind::Wait(_)))
    }
}

impl Kind {
    pub(super) fn tool(self) -> Option<Tool> {
        match self {
            Self::Call { tool, .. } | Self::Toggle(tool) => Some(tool),
            Self::Carry(payload) => Some(Tool::Carrier(payload)),
            Self::Reload(Edit::Filter) => Some(Tool::Admin),
            _ => None,
        }
    }

    pub(super) fn is_fault(self) -> bool {
        matches!(
            self,
            Self::Call { tool: Tool::Faulty { .. }, .. } | Self::Inject(_) | Self::BeginFault(_)
        )
    }
}

impl Tool {
    /// No two servers share a name, since a host may prefix only those that collide, and so move a
    /// name when its tools or its config change.
    pub(super) fn name(self, server: usize) -> String {
        let number = if server == 0 { String::new() } else { (server + 1).to_string() };
        let plain = match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Admin => "admin",
            Self::Asking => "ask",
            Self::Old => "old",
            Self::New => "new",
            Self::CollidingA => "note_pad",
            Self::CollidingB => "note-pad",
            Self::Carrier(payload) => return format!("store{}", payload + 1),
            Self::Faulty { fault, is_read_only } => {
                let verb = if is_read_only { "read" } else { "write" };
                return format!("{verb}_{}{number}", fault.script().0);
            }
        };
        format!("{plain}{number}")
    }

    pub(super) fn collides(self) -> bool {
        matches!(self, Self::CollidingA | Self::CollidingB)
    }

    pub(super) fn starts_listed(self) -> bool {
        !matches!(self, Self::New | Self::CollidingB)
    }
}
