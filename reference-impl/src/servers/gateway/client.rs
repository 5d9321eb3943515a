//! One client of the gateway: a stdio connection, a legacy HTTP session, or one modern HTTP request.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use indexmap::IndexMap;
use tokio::sync::oneshot;
use tokio::task::AbortHandle;
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use super::sink::Sink;
use crate::client::subscriptions::Subscription;
use crate::json::RawJson;
use crate::rpc::{Capabilities, ClientId, LogLevel, Message, Peer, Reply};

pub(super) struct Client {
    pub(super) id: ClientId,
    pub(super) peer: Peer,
    /// For what belongs to none of its requests. A modern HTTP client has no such stream.
    pub(super) sink: Option<Sink>,
    /// Cancelled by `notifications/initialized`.
    pub(super) initialized: CancellationToken,
    /// Cancelled once it can send no more.
    pub(super) left: CancellationToken,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// Set by `initialize`.
    pub(super) capabilities: Option<Capabilities>,
    /// What it was told that the gateway has.
    pub(super) offer: Option<Offer>,
    pub(super) log_level: Option<LogLevel>,
    /// Its requests that are under way, by the text of their ids.
    pub(super) running: HashMap<Arc<str>, AbortHandle>,
    /// The servers' requests that it has not answered, by our ids for them.
    pub(super) asked: HashMap<u64, Asked>,
    pub(super) last_asked: u64,
    /// The server for which it runs each of its own tasks.
    pub(super) own_tasks: IndexMap<String, String>,
    pub(super) subscriptions: Vec<Held>,
    /// The URIs that it is subscribing to, by request. An unsubscribe may come before the answer.
    pub(super) subscribing: HashMap<Arc<str>, String>,
}

/// The features that the gateway declares beside tools.
#[derive(Clone, Copy, Default)]
pub(super) struct Offer {
    pub(super) prompts: bool,
    pub(super) resources: bool,
    pub(super) subscriptions: bool,
    pub(super) completions: bool,
    pub(super) logging: bool,
    pub(super) tasks: bool,
}

pub(super) struct Asked {
    pub(super) reply: oneshot::Sender<Reply>,
    pub(super) server: String,
    /// The server's own, as JSON text. The client was given the request's id in its place.
    pub(super) progress_token: Option<String>,
}

/// A subscription, with the URI or the task id by which the client knows it.
#[derive(Clone)]
pub(super) struct Held {
    pub(super) name: String,
    pub(super) subscription: Arc<Subscription>,
}

impl Client {
    pub(super) fn new(sink: Sink) -> Arc<Self> {
        Self::with(Some(sink), None, CancellationToken::new())
    }

    /// The client of one modern HTTP request. It counts as gone once `stop` is cancelled.
    pub(super) fn standalone(peer: Option<Peer>, stop: &CancellationToken) -> Arc<Self> {
        Self::with(None, peer, stop.child_token())
    }

    fn with(sink: Option<Sink>, peer: Option<Peer>, left: CancellationToken) -> Arc<Self> {
        static LAST_ID: AtomicU64 = AtomicU64::new(0);
        let id = ClientId(LAST_ID.fetch_add(1, Ordering::Relaxed) + 1);
        let (initialized, state) = Default::default();
        Arc::new(Self {
            id,
            peer: peer.unwrap_or(Peer::Connection(id)),
            sink,
            initialized,
            left,
            state,
        })
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Its answer to a server's request. One to no request of ours is ignored.
    pub(super) fn on_response(&self, id: Option<RawJson>, reply: Reply) {
        let id = id.and_then(|id| Message::number(id.as_str()));
        if let Some(asked) = id.and_then(|id| self.state().asked.remove(&id)) {
            let _ = asked.reply.send(reply);
        }
    }

    /// Its input has ended. The requests that are under way go on.
    pub(super) fn leave(&self) {
        self.left.cancel();
        self.state().asked.clear();
    }

    /// Ends all that it has under way.
    pub(super) fn close(&self) {
        self.left.cancel();
        let state = std::mem::take(&mut *self.state());
        state.running.values().for_each(AbortHandle::abort);
        self.sink.iter().for_each(Sink::close);
    }
}
