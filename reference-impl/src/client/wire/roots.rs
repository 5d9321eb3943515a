//! Sees to it that a legacy server has a client's roots before it gets that client's first call.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::timeout;

use super::routes::Client;
use crate::json::RawJson;
use crate::rpc::{Capability, ClientId};

/// How long a server may take to ask for the roots after the handshake or a change.
const ASK_TIMEOUT: Duration = Duration::from_millis(500);
/// How long a client of a shared gateway may then take. On HTTP it may have no stream open.
pub(super) const ANSWER_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Roots(Arc<watch::Sender<State>>);

#[derive(Default)]
struct State {
    asked: u64,
    answered: u64,
    /// The gateway's only client, once the server has asked for its roots.
    holder: Option<Client>,
    /// The server has had its time to ask after the handshake.
    is_settled: bool,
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

    pub(super) fn is_settled(&self) -> bool {
        self.0.borrow().is_settled
    }

    pub(super) fn on_settled(&self) {
        self.0.send_modify(|state| state.is_settled = true);
    }

    pub(super) fn holder(&self) -> Option<Client> {
        self.0.borrow().holder.clone()
    }

    /// Whether the server has asked for roots, and has other ones than those of `client`.
    pub(super) fn differ_for(&self, client: Option<&Client>) -> bool {
        let state = self.0.borrow();
        state.asked > 0 && id_of(state.holder.as_ref()) != id_of(with_roots(client))
    }

    /// Makes `client` the holder, and calls `notify` to tell the server. Returns whether it has
    /// fetched the roots.
    pub(super) async fn hand_to(&self, client: Option<&Client>, notify: impl FnOnce()) -> bool {
        self.0.send_modify(|state| state.holder = with_roots(client).cloned());
        let before = self.0.borrow().asked;
        notify();
        self.are_given_after(before).await
    }

    /// Returns true once the server has asked more than `before` times and has been answered, and
    /// false if it does not ask.
    pub(super) async fn are_given_after(&self, before: u64) -> bool {
        let mut states = self.0.subscribe();
        let asks_later = states.borrow().asks_later;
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
    pub(super) fn set_holder(&self, client: Option<&Client>) {
        self.0.send_modify(|state| state.holder = with_roots(client).cloned());
    }
}

impl Drop for Answering {
    fn drop(&mut self) {
        self.0.send_modify(|state| state.answered += 1);
    }
}

pub(super) fn none() -> RawJson {
    RawJson::new(r#"{"roots":[]}"#)
}

fn with_roots(client: Option<&Client>) -> Option<&Client> {
    client.filter(|client| client.capabilities().has(Capability::Roots))
}

fn id_of(client: Option<&Client>) -> Option<ClientId> {
    client.map(|client| client.client())
}
