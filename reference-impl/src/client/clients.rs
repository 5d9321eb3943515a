//! What the host knows of the gateway's clients: what they can do, whether there is only one, and
//! the changes that they all hear of.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use crate::json::RawJson;
use crate::rpc::{Capabilities, ClientId, Downstream, LogLevel};

/// How long the servers' start waits for the first request of a client on stdio.
const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(1);
/// What a gateway with many clients offers once any of them can be asked something. Offering it
/// piece by piece would restart the servers under the clients that came earlier.
const FOR_ANY_CLIENT: &str =
    r#"{"roots":{},"sampling":{"context":{},"tools":{}},"elicitation":{"form":{},"url":{}}}"#;

pub(crate) struct Clients {
    state: Mutex<State>,
    is_shared: AtomicBool,
    has_spoken: CancellationToken,
    changes: broadcast::Sender<Change>,
}

#[derive(Default)]
struct State {
    is_expected: bool,
    declared: Capabilities,
    generation: u64,
    sole: Option<Weak<dyn Downstream>>,
    log_level: Option<LogLevel>,
}

/// A notification that is about no request.
#[derive(Clone)]
pub(crate) struct Change {
    /// The instance of the server that it has come from.
    pub(crate) instance: u64,
    /// Who hears of that instance's lists.
    pub(crate) audience: Audience,
    pub(crate) method: &'static str,
    pub(crate) params: RawJson,
}

#[derive(Clone, Copy)]
pub(crate) enum Audience {
    All,
    Only(ClientId),
    /// They have no id by which one could be told and not the others.
    Modern,
}

impl Default for Clients {
    fn default() -> Self {
        let (state, is_shared, has_spoken) = Default::default();
        Self { state, is_shared, has_spoken, changes: broadcast::Sender::new(256) }
    }
}

impl Clients {
    /// A client has its own connection to the host. With a second, the host is shared.
    pub(crate) fn expect_one(&self) {
        if std::mem::replace(&mut lock(&self.state).is_expected, true) {
            self.expect_many();
        }
    }

    pub(crate) fn expect_many(&self) {
        self.is_shared.store(true, Ordering::Relaxed);
    }

    /// Whether requests may come from more than one client.
    pub(crate) fn is_shared(&self) -> bool {
        self.is_shared.load(Ordering::Relaxed)
    }

    /// Waits briefly until an expected client has said what it can do, which a legacy server is
    /// told only once.
    pub(crate) async fn wait_for_first(&self) {
        if lock(&self.state).is_expected {
            let _ = tokio::time::timeout(FIRST_REQUEST_TIMEOUT, self.has_spoken.cancelled()).await;
            self.has_spoken.cancel();
        }
    }

    /// Notes what a client can do. Returns whether the servers should connect again to hear of it.
    pub(crate) fn declare(&self, client: &Capabilities) -> bool {
        if client.as_str() == "{}" {
            self.has_spoken.cancel();
            return false;
        }
        let mut state = lock(&self.state);
        let is_covered = state.declared.covers(client);
        let is_news = !is_covered && (!self.is_shared() || state.generation == 0);
        if !is_covered || state.declared.as_str() == "{}" {
            state.declared = client.union(&state.declared);
        }
        if is_news && self.is_shared() {
            state.declared = state.declared.union(&Capabilities::new(FOR_ANY_CLIENT));
        }
        state.generation += u64::from(is_news);
        self.has_spoken.cancel();
        is_news
    }

    /// All that any client so far can do.
    pub(crate) fn declared(&self) -> Capabilities {
        lock(&self.state).declared.clone()
    }

    /// How often [`Clients::declare`] has returned true.
    pub(crate) fn generation(&self) -> u64 {
        lock(&self.state).generation
    }

    /// `client` stands for a client of the legacy era, outside any of its requests.
    pub(crate) fn set_sole(&self, client: Weak<dyn Downstream>) {
        lock(&self.state).sole = Some(client);
    }

    /// The client that gets what no request has caused, if there can be no other.
    pub(crate) fn sole(&self) -> Option<Arc<dyn Downstream>> {
        lock(&self.state).sole.as_ref().filter(|_| !self.is_shared())?.upgrade()
    }

    /// A legacy server has one level, so with many clients it sends all and the gateway filters.
    pub(crate) fn want_logs(&self, level: LogLevel) {
        lock(&self.state).log_level = Some(if self.is_shared() { LogLevel::Debug } else { level });
    }

    pub(crate) fn log_level(&self) -> Option<LogLevel> {
        lock(&self.state).log_level
    }

    pub(crate) fn announce(&self, change: Change) {
        let _ = self.changes.send(change);
    }

    pub(crate) fn changes(&self) -> broadcast::Receiver<Change> {
        self.changes.subscribe()
    }
}
