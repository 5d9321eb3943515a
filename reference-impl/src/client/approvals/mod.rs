//! Approvals: tool calls and elicitations that a host holds until the user decides them.
//!
//! The host writes a request to the [`Store`] and polls it. A bridge (`hermes-ref mcp serve`), in
//! another process, lists the open requests and writes the decision. No host may decide a request
//! that it caused.

mod fingerprint;
mod request;
mod store;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

pub(crate) use self::request::{Decision, Request};
pub(crate) use self::store::{Entry, Event, Store, StoreError};
use crate::config::{Home, ServerConfig};
use crate::json::{self, RawJson};
use crate::registry::{Callers, ancestry};
use touchstone_support::lock;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How many levels of JSON within a string are searched. A proxy may wrap arguments that way.
const MAX_NESTING: u8 = 4;

/// Why a request was not granted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ApprovalError {
    #[error("the user denied it")]
    Denied,
    #[error("nobody approved it within {0:?}")]
    TimedOut(Duration),
    #[error("no `hermes-ref mcp serve` is running through which the user could approve it")]
    NoBridge,
    #[error("the client has gone")]
    Abandoned,
    #[error("an agent cannot decide its own request; the user must, through another client")]
    OwnRequest,
    #[error("approval cannot be asked for: {0}")]
    Store(#[from] StoreError),
}

/// The host's side of the store: opens requests and waits for their decisions.
pub(crate) struct Approvals {
    home: Home,
    store: Arc<Store>,
    /// The identity of this host.
    host: Callers,
    /// The ids of this host's open requests.
    open: Arc<Mutex<HashSet<String>>>,
    /// The calls under way that came through other hosts, each with its server's name.
    relayed: Mutex<Vec<(String, Callers)>>,
}

impl Approvals {
    pub(crate) fn new(home: &Home) -> Self {
        Self {
            home: home.clone(),
            store: Arc::new(Store::new(home)),
            host: Callers::new_host(),
            open: Arc::default(),
            relayed: Mutex::default(),
        }
    }

    /// Registers a call to `server`. Until the result is dropped, `callers` may decide no request
    /// about that server: an elicitation does not say which call it belongs to, so all active calls
    /// count as its cause. `forwards` says whether the server wants the callers in `_meta`.
    pub(crate) fn track(&self, server: &str, callers: &Callers, forwards: bool) -> ActiveCall<'_> {
        let relayed = (!callers.is_empty()).then(|| (server.to_owned(), callers.clone()));
        if let Some(call) = &relayed {
            lock(&self.relayed).push(call.clone());
        }
        let forwarded = forwards.then(|| callers.clone().with(&self.host));
        ActiveCall { approvals: self, relayed, forwarded, was_held: false }
    }

    /// Whether `arguments` hold a decision on one of this host's open requests. This catches a call
    /// to a bridge behind a third-party proxy, which may drop `_meta` or wrap the arguments.
    pub(crate) fn decides_own_request(&self, arguments: impl FnOnce() -> RawJson) -> bool {
        let Some(open) =
            Some(lock(&self.open)).filter(|open| !open.is_empty()).map(|it| it.clone())
        else {
            return false;
        };
        let arguments = arguments();
        let holds = |is_wanted: &dyn Fn(&str) -> bool| {
            has_string(arguments.as_str(), is_wanted, MAX_NESTING)
        };
        holds(&|text| text == "decision") && holds(&|text| open.contains(text))
    }

    pub(crate) fn has_bridge(&self) -> bool {
        self.store.has_bridge()
    }

    /// The server's current fingerprint, to which an `allow-always` grant is bound.
    pub(crate) async fn fingerprint(&self, server: &ServerConfig) -> Result<String, StoreError> {
        let (home, server) = (self.home.clone(), server.clone());
        self.with_store(move |store| store.bind_grants(&home, &server)).await
    }

    /// Binds grants stored by version 0.1.0 to the current fingerprint. Call it at start-up, before
    /// the server's entry can change.
    pub(crate) async fn migrate_grants(&self, server: &ServerConfig) {
        if self.store.exists()
            && let Err(error) = self.fingerprint(server).await
        {
            tracing::warn!("{error}");
        }
    }

    /// Opens `request` and waits up to `timeout` for its decision. With `no_bridge_timeout`, it
    /// gives up after that long if no bridge is running.
    ///
    /// Returns the form values that the user gave, if any. Dropping the future withdraws the
    /// request.
    pub(crate) async fn ask(
        &self,
        mut request: Request,
        timeout: Duration,
        no_bridge_timeout: Option<Duration>,
    ) -> Result<Option<Value>, ApprovalError> {
        let (start, server) = (Instant::now(), request.server.clone());
        request.callers = lock(&self.relayed)
            .iter()
            .filter(|(called, _)| *called == server)
            .fold(self.host.clone(), |all, (_, callers)| all.with(callers));
        let (open, store) = (Arc::clone(&self.open), Arc::clone(&self.store));
        // The guard is made on the blocking thread, so the request is withdrawn even if this future
        // is dropped meanwhile.
        let opening = move |_: &Store| {
            let id = format!("{:016x}", fastrand::u64(..));
            request.ancestors = ancestry::ancestors();
            lock(&open).insert(id.clone());
            let opened = store.open_request(&id, &request, timeout);
            if !matches!(opened, Ok(true)) {
                lock(&open).remove(&id);
            }
            Ok(opened?.then(|| RequestGuard { store, open, id }))
        };
        let Some(guard) = self.with_store(opening).await? else { return Ok(None) };
        let id = &guard.id;
        tracing::warn!(
            "MCP server '{server}' waits for approval {id}, which a bridge's permissions_respond can give"
        );
        loop {
            sleep(POLL_INTERVAL).await;
            let giving_up = if start.elapsed() >= timeout {
                Some(ApprovalError::TimedOut(timeout))
            } else {
                (no_bridge_timeout.is_some_and(|limit| start.elapsed() >= limit)
                    && !self.store.has_bridge())
                .then_some(ApprovalError::NoBridge)
            };
            // Expire the request before the last poll, so that a late decision is either seen here
            // or refused by the bridge.
            let (id, closes) = (id.clone(), giving_up.is_some());
            let poll = move |store: &Store| {
                if closes {
                    store.close(&id, Decision::Expired, None)?;
                }
                store.poll_decision(&id)
            };
            match self.with_store(poll).await? {
                None => {}
                Some((Decision::AllowOnce | Decision::AllowAlways, content)) => return Ok(content),
                Some((Decision::Deny, _)) => return Err(ApprovalError::Denied),
                Some((Decision::Expired | Decision::Withdrawn, _)) => {
                    return Err(giving_up.unwrap_or(ApprovalError::TimedOut(timeout)));
                }
            }
        }
    }

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let store = Arc::clone(&self.store);
        spawn_blocking(move || work(&store)).await.map_err(|error| self.store.error(error))?
    }
}

/// Whether `is_wanted` holds for a key or a string in the JSON `text`, or in JSON that one of its
/// strings holds.
fn has_string(text: &str, is_wanted: &dyn Fn(&str) -> bool, nesting: u8) -> bool {
    json::tokens(text).filter_map(|(_, token)| json::string(token)).any(|string| {
        is_wanted(&string) || nesting > 0 && has_string(&string, is_wanted, nesting - 1)
    })
}

/// A call that is under way. See [`Approvals::track`].
pub(crate) struct ActiveCall<'a> {
    approvals: &'a Approvals,
    relayed: Option<(String, Callers)>,
    forwarded: Option<Callers>,
    /// Whether it has waited for approval.
    pub(crate) was_held: bool,
}

impl ActiveCall<'_> {
    /// Adds the member of `_meta` that tells a gateway or a bridge whose call this is. Other servers
    /// get none.
    pub(crate) fn add_to(&self, meta: &mut String) {
        meta.extend(self.forwarded.as_ref().map(Callers::to_member));
    }
}

impl Drop for ActiveCall<'_> {
    fn drop(&mut self) {
        let Some(own) = &self.relayed else { return };
        let mut all = lock(&self.approvals.relayed);
        if let Some(index) = all.iter().position(|call| call == own) {
            all.swap_remove(index);
        }
    }
}

/// Withdraws an open request when dropped.
struct RequestGuard {
    store: Arc<Store>,
    open: Arc<Mutex<HashSet<String>>>,
    id: String,
}

impl Drop for RequestGuard {
    fn drop(&mut self) {
        let (store, open) = (Arc::clone(&self.store), Arc::clone(&self.open));
        let id = std::mem::take(&mut self.id);
        // If the process exits first, the request expires with its lease.
        std::thread::spawn(move || {
            if store.close(&id, Decision::Withdrawn, None).is_ok() {
                lock(&open).remove(&id);
            }
        });
    }
}
