//! Whose roots a legacy server has. It keeps one list for its connection, so before the request of
//! another client it is told that the roots have changed.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use super::routes::Client;
use crate::json::RawJson;
use crate::rpc::{Capability, ClientId, Reply};

/// How long a server may take to ask for the roots after it is told of a change.
const ASK_TIMEOUT: Duration = Duration::from_millis(500);
/// How long the client may then take. Its request holds up the others meanwhile.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Roots(Arc<watch::Sender<State>>);

#[derive(Default)]
struct State {
    asked: u64,
    answered: u64,
    holder: Option<Client>,
    /// It has let a change pass without asking, so it is not waited for again.
    asks_later: bool,
}

/// Counts a `roots/list` as answered when it is dropped.
pub(super) struct Answering(Arc<watch::Sender<State>>);

impl Roots {
    pub(super) fn on_asked(&self) -> Answering {
        self.0.send_modify(|state| state.asked += 1);
        Answering(Arc::clone(&self.0))
    }

    pub(super) fn were_asked_for(&self) -> bool {
        self.0.borrow().asked > 0
    }

    pub(super) fn holder(&self) -> Option<Client> {
        self.0.borrow().holder.clone()
    }

    /// Whether the server has asked for roots, and has other ones than those of `client`.
    pub(super) fn differ_for(&self, client: Option<&Client>) -> bool {
        let state = self.0.borrow();
        state.asked > 0 && id_of(state.holder.as_ref()) != id_of(with_roots(client))
    }

    /// Makes `client` the holder, and calls `notify` to tell the server. Returns true once the
    /// server has asked and has been answered, and false if it does not ask.
    pub(super) async fn hand_to(&self, client: Option<&Client>, notify: impl FnOnce()) -> bool {
        self.0.send_modify(|state| state.holder = with_roots(client).cloned());
        let mut states = self.0.subscribe();
        let (before, asks_later) = (states.borrow().asked, states.borrow().asks_later);
        notify();
        if asks_later
            || timeout(ASK_TIMEOUT, states.wait_for(|it| it.asked > before)).await.is_err()
        {
            self.0.send_modify(|state| state.asks_later = true);
            return false;
        }
        states.wait_for(|it| it.answered == it.asked).await.is_ok()
    }

    pub(super) fn forget(&self) {
        self.0.send_modify(|state| state.holder = None);
    }
}

impl Answering {
    /// Gives the server no roots if the client is slow, so that it does not keep another's.
    pub(super) async fn in_time(&self, answer: impl Future<Output = Reply>) -> Reply {
        timeout(ANSWER_TIMEOUT, answer).await.unwrap_or_else(|_| {
            self.set_holder(None);
            Ok(RawJson::new(r#"{"roots":[]}"#))
        })
    }

    pub(super) fn set_holder(&self, client: Option<&Client>) {
        self.0.send_modify(|state| state.holder = with_roots(client).cloned());
    }
}

impl Drop for Answering {
    fn drop(&mut self) {
        self.0.send_modify(|state| state.answered += 1);
    }
}

fn with_roots(client: Option<&Client>) -> Option<&Client> {
    client.filter(|client| client.capabilities().has(Capability::Roots))
}

fn id_of(client: Option<&Client>) -> Option<ClientId> {
    client.map(|client| client.client())
}
