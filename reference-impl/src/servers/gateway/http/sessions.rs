//! The sessions of legacy clients on HTTP, and the streams that they can resume.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::HeaderValue;
use tokio::time::Instant;
use touchstone_support::lock;

use crate::client::net::random_token;
use crate::servers::gateway::client::Client;
use crate::servers::gateway::events::EventStream;
use crate::servers::gateway::sink::Sink;

/// A session ends after this long with no request and no open stream.
const IDLE_TIMEOUT: Duration = Duration::from_secs(300);
const MAX_SESSIONS: usize = 10_000;
/// How many of a session's streams can still be resumed after their replies.
const MAX_ENDED_STREAMS: usize = 16;

#[derive(Default)]
pub(super) struct Sessions(Mutex<HashMap<HeaderValue, Arc<Session>>>);

pub(super) struct Session {
    pub(super) client: Arc<Client>,
    /// The stream of its GET, whose number is 0.
    pub(super) standing: Arc<EventStream>,
    state: Mutex<State>,
}

struct State {
    /// Whether its revision lets a stream begin with an event that has no data.
    takes_priming: bool,
    last_used: Instant,
    users: usize,
    last_stream: u64,
    streams: BTreeMap<u64, Arc<EventStream>>,
}

/// Keeps a session from ending for idleness.
pub(super) struct InUse(pub(super) Arc<Session>);

impl Sessions {
    pub(super) fn add(&self, session: &InUse, version: &str) -> io::Result<HeaderValue> {
        let id = HeaderValue::try_from(random_token()?).map_err(io::Error::other)?;
        let mut all = lock(&self.0);
        if all.len() >= MAX_SESSIONS {
            return Err(io::Error::other(format!(
                "the limit of {MAX_SESSIONS} sessions is reached"
            )));
        }
        lock(&session.0.state).takes_priming = version >= "2025-11-25";
        all.insert(id.clone(), Arc::clone(&session.0));
        Ok(id)
    }

    pub(super) fn get(&self, id: &HeaderValue) -> Option<InUse> {
        lock(&self.0).get(id).cloned().map(InUse::new)
    }

    pub(super) fn remove(&self, id: &HeaderValue) {
        lock(&self.0).remove(id);
    }

    /// Takes out those that have been idle for too long, or else all.
    pub(super) fn take(&self, only_idle: bool) -> Vec<Arc<Session>> {
        let is_over = |session: &Session| {
            let state = lock(&session.state);
            !only_idle || state.users == 0 && state.last_used.elapsed() >= IDLE_TIMEOUT
        };
        lock(&self.0)
            .extract_if(|_, session| is_over(session))
            .map(|(_, session)| session)
            .collect()
    }
}

impl Session {
    pub(super) fn start() -> InUse {
        let standing = Arc::<EventStream>::default();
        let streams = BTreeMap::from([(0, Arc::clone(&standing))]);
        let state = State {
            takes_priming: false,
            last_used: Instant::now(),
            users: 0,
            last_stream: 0,
            streams,
        };
        let client = Client::new(Sink::Http(Arc::clone(&standing)));
        InUse::new(Arc::new(Self { client, standing, state: Mutex::new(state) }))
    }

    /// Makes a response resumable. Returns its number, and whether it is to be primed.
    pub(super) fn keep(&self, stream: &Arc<EventStream>) -> (u64, bool) {
        let mut state = lock(&self.state);
        let ended = state.streams.iter().filter(|(_, stream)| stream.is_closed());
        for number in Vec::from_iter(ended.rev().skip(MAX_ENDED_STREAMS).map(|(number, _)| *number))
        {
            state.streams.remove(&number);
        }
        let number = state.last_stream + 1;
        state.streams.insert(number, Arc::clone(stream));
        state.last_stream = number;
        (number, state.takes_priming)
    }

    /// The stream that this event id belongs to, with its number and the event's.
    pub(super) fn stream_of(&self, event: &HeaderValue) -> Option<(Arc<EventStream>, u64, u64)> {
        let (number, position) = event.to_str().ok()?.split_once('-')?;
        let (number, position) = (number.parse().ok()?, position.parse().ok()?);
        Some((Arc::clone(lock(&self.state).streams.get(&number)?), number, position))
    }
}

impl InUse {
    fn new(session: Arc<Session>) -> Self {
        lock(&session.state).users += 1;
        Self(session)
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        let mut state = lock(&self.0.state);
        (state.users, state.last_used) = (state.users - 1, Instant::now());
    }
}
