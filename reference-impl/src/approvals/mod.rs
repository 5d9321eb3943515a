//! Decisions that a host waits for and a bridge in another process gives.

mod store;

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};

pub(crate) use self::store::{Decision, Entry, Event, Request, Store, StoreError};
use crate::Home;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);

/// Why a request was not granted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the user denied it")]
    Denied,
    #[error("nobody approved it within {0:?}")]
    TimedOut(Duration),
    #[error("no `hermes-ref mcp serve` is running through which the user could approve it")]
    Unattended,
    #[error("the client has gone")]
    Abandoned,
    #[error("approval cannot be asked for: {0}")]
    Store(#[from] StoreError),
}

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    pub(crate) timeout: Duration,
    /// Give up after this long if no bridge is running.
    pub(crate) unattended: Option<Duration>,
}

/// Drops every `allow-always` of a server, so that a new entry under its name inherits none.
pub(crate) fn forget_grants(home: &Home, server: &str) -> Result<(), StoreError> {
    Store::new(home).forget_grants(server)
}

/// The host's side of the store.
pub(crate) struct Approvals(Arc<Store>);

impl Approvals {
    pub(crate) fn new(home: &Home) -> Self {
        Self(Arc::new(Store::new(home)))
    }

    /// Returns what the user filled in, if anything. Dropping the future withdraws the request.
    pub(crate) async fn ask(
        &self,
        request: Request,
        patience: Patience,
    ) -> Result<Option<Value>, Refusal> {
        let (start, server) = (Instant::now(), request.server.clone());
        let Some(id) =
            self.with_store(move |store| store.open_request(&request, patience.timeout)).await?
        else {
            return Ok(None);
        };
        tracing::warn!(
            "MCP server '{server}' waits for approval {id}, which a bridge's permissions_respond can give"
        );
        let _withdrawal = Withdrawal { store: Arc::clone(&self.0), id: id.clone() };
        loop {
            sleep(LOOK_INTERVAL).await;
            let giving_up = if start.elapsed() >= patience.timeout {
                Some(Refusal::TimedOut(patience.timeout))
            } else {
                (patience.unattended.is_some_and(|limit| start.elapsed() >= limit)
                    && !self.0.is_attended())
                .then_some(Refusal::Unattended)
            };
            // Closed before the last look, so that a decision is either heeded or refused.
            let (id, closes) = (id.clone(), giving_up.is_some());
            let look = move |store: &Store| {
                if closes {
                    store.close(&id, Decision::Expired, None)?;
                }
                store.look_at(&id)
            };
            match self.with_store(look).await? {
                None => {}
                Some((Decision::AllowOnce | Decision::AllowAlways, content)) => return Ok(content),
                Some((Decision::Deny, _)) => return Err(Refusal::Denied),
                Some(_) => return Err(giving_up.unwrap_or(Refusal::TimedOut(patience.timeout))),
            }
        }
    }

    async fn with_store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let store = Arc::clone(&self.0);
        spawn_blocking(move || work(&store)).await.map_err(|error| self.0.error(error))?
    }
}

struct Withdrawal {
    store: Arc<Store>,
    id: String,
}

impl Drop for Withdrawal {
    fn drop(&mut self) {
        let (store, id) = (Arc::clone(&self.store), std::mem::take(&mut self.id));
        // If this never runs, the request lapses with its lease.
        std::thread::spawn(move || store.close(&id, Decision::Withdrawn, None));
    }
}
