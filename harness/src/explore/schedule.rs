//! A schedule: what is done to a host's servers, in order. Any part of one is a schedule too, so it
//! can be shrunk.

use touchstone_fixtures::{Revision, Transport};

use super::Rule;

pub(super) const SERVERS: [&str; 3] = ["alpha", "beta", "gamma"];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Schedule {
    pub(super) transport: Transport,
    pub(super) revision: Revision,
    pub(super) host: Traits,
    /// A server that no move names is left out.
    pub(super) setups: [Setup; SERVERS.len()],
    pub(super) moves: Vec<Move>,
    pub(super) rules: Vec<Rule>,
}

/// What the subject claims, where that decides how long it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Traits {
    pub(super) has_timeout: bool,
    pub(super) has_connect_timeout: bool,
    pub(super) has_breaker: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Setup {
    pub(super) is_parallel: bool,
    /// The host's setting that stops it after `idle`.
    pub(super) rest: Option<&'static str>,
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
    /// Something that happens to the running server, as an action of the script language.
    Strike(&'static str),
    FallIll(Illness),
    /// Ends its illnesses, and lets it answer what it holds.
    Heal,
    /// Puts the tool on the list or takes it off, and says so.
    Toggle(Tool),
    /// Changes the schema of [`Tool::Read`], and says so.
    Revise,
    /// A length of time. It concerns no server.
    Wait(&'static str),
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
    Twin,
    OtherTwin,
    Faulty {
        fault: Fault,
        is_read_only: bool,
    },
}

/// What a server does the first time that it gets a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fault {
    /// Ends the tool's name.
    pub(super) name: &'static str,
    pub(super) actions: &'static str,
}

/// A fault that lasts until a [`Kind::Heal`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illness {
    /// It cannot be started, or refuses connections.
    Down,
    /// It never answers a handshake.
    Deaf,
    /// It does not read its input.
    Frozen,
    FailingLists,
    /// It answers them when it heals, with the tools that it had at the time.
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
    pub(super) fn cast(&self) -> Vec<usize> {
        let has_part = |server: &usize| self.moves_of(*server).next().is_some();
        let cast = Vec::from_iter((0..SERVERS.len()).filter(has_part));
        if cast.is_empty() { vec![0] } else { cast }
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
            Self::Reload(Edit::Filter) => Some(Tool::Admin),
            _ => None,
        }
    }

    pub(super) fn is_fault(self) -> bool {
        matches!(
            self,
            Self::Call { tool: Tool::Faulty { .. }, .. } | Self::Strike(_) | Self::FallIll(_)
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
            Self::Old => "old",
            Self::New => "new",
            Self::Twin => "note_pad",
            Self::OtherTwin => "note-pad",
            Self::Faulty { fault, is_read_only } => {
                return format!(
                    "{}_{}{number}",
                    if is_read_only { "read" } else { "write" },
                    fault.name
                );
            }
        };
        format!("{plain}{number}")
    }

    pub(super) fn is_twin(self) -> bool {
        matches!(self, Self::Twin | Self::OtherTwin)
    }

    pub(super) fn starts_listed(self) -> bool {
        !matches!(self, Self::New | Self::OtherTwin)
    }
}
