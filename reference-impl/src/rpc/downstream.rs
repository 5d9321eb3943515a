//! The client on whose behalf the host makes a request, as the host's own MCP client sees it.

use std::fmt;
use std::sync::Arc;

use futures::future::BoxFuture;
use nix::errno::Errno;
use nix::sys::signal::kill;
use nix::unistd::Pid;
use tokio_util::sync::CancellationToken;

use super::{Capabilities, Reply};
use crate::json::{self, RawJson};

/// Tells the gateway's clients apart. The default stands for the program that embeds the host.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ClientId(pub(crate) u64);

/// Tells modern clients apart, which have no session.
#[derive(Clone, PartialEq)]
pub(crate) struct Identity {
    pub(crate) peer: Peer,
    /// The `clientInfo`, as JSON text.
    pub(crate) info: Arc<str>,
}

/// Where a client's requests come from.
#[derive(Clone, PartialEq)]
pub(crate) enum Peer {
    /// A connection that is one client's, such as stdio.
    Connection(ClientId),
    /// A process of this machine, by its id.
    Process(u32),
    /// The network address of a process that cannot be seen.
    Address(Arc<str>),
}

impl Peer {
    pub(crate) fn has_exited(&self) -> bool {
        matches!(self, Self::Process(id) if kill(Pid::from_raw(id.cast_signed()), None) == Err(Errno::ESRCH))
    }
}

/// One request of a client. It gets what a server sends because of that request.
pub(crate) trait Downstream: Send + Sync {
    fn client(&self) -> ClientId;

    fn capabilities(&self) -> &Capabilities;

    /// Whether the client speaks 2026-07-28.
    fn is_modern(&self) -> bool;

    fn wants_progress(&self) -> bool;

    /// Cancelled once the client can send no more.
    fn left(&self) -> Option<&CancellationToken> {
        None
    }

    /// That of a modern client, if it takes questions.
    fn identity(&self) -> Option<Identity> {
        None
    }

    /// A modern client's `roots/list` result, once it has given one for this call.
    fn roots(&self) -> Option<RawJson> {
        None
    }

    /// The lowest level of log message that it wants, if it wants any.
    fn log_level(&self) -> Option<LogLevel>;

    /// Passes on a notification from `server`.
    fn notify(&self, server: &str, method: &str, params: &RawJson);

    /// Puts a request from `server` to the client. `None` if it cannot be reached. Dropping the
    /// future cancels the request.
    fn ask<'a>(
        &'a self,
        server: &'a str,
        method: &'a str,
        params: &'a RawJson,
    ) -> BoxFuture<'a, Option<Reply>>;
}

/// What a request brings from a client, beside its target and its arguments. Each text is members
/// of an object, with a comma before each.
#[derive(Clone, Default)]
pub(crate) struct Relayed {
    pub(crate) downstream: Option<Arc<dyn Downstream>>,
    /// The params that the host has no use for.
    pub(crate) members: String,
    pub(crate) meta: String,
    /// `inputResponses` and `requestState`, which only a server of 2026-07-28 is sent.
    pub(crate) round: String,
    /// The `task` of 2025-11-25, by which a client asks for one.
    pub(crate) task: Option<RawJson>,
}

impl Relayed {
    pub(crate) fn has_state(&self) -> bool {
        !self.round.is_empty()
            && json::member(&json::object_of(self.round.clone()), "requestState").is_some()
    }

    pub(crate) fn client(&self) -> ClientId {
        self.downstream.as_ref().map(|downstream| downstream.client()).unwrap_or_default()
    }
}

impl fmt::Debug for Relayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relayed").field("client", &self.client()).finish_non_exhaustive()
    }
}

/// The levels of log messages, the lowest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogLevel {
    Debug,
    Info,
    Notice,
    Warning,
    Error,
    Critical,
    Alert,
    Emergency,
}

impl LogLevel {
    /// From JSON text.
    pub(crate) fn read(value: &str) -> Option<Self> {
        serde_json::from_str(value).ok()
    }

    pub(crate) fn to_json(self) -> String {
        serde_json::to_string(&self).unwrap_or_default()
    }
}
