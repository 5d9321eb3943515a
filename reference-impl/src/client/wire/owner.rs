//! Whose a connection to a legacy server is.
//!
//! The gateway's clients share one, until the server shows that it takes a connection for one client:
//! it asks for roots, which it may keep for good, or it asks a question that no open request has
//! caused. From then on a client that this concerns needs a connection of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::watch;
use touchstone_support::lock;

use super::request::Request;
use super::routes::Client;
use crate::json::RawJson;
use crate::rpc::{Capability, ClientId};

#[derive(Clone)]
pub(crate) enum Owner {
    Client(Client),
    /// The modern clients that give this `roots/list` result. Nothing else tells them apart.
    Roots(RawJson),
}

#[derive(Default)]
pub(crate) struct Ownership {
    /// `None` while it is common to the clients that need none of their own.
    owner: Mutex<Option<Owner>>,
    /// A legacy owner's latest `roots/list` result, until it announces a change.
    last_roots: Mutex<Option<RawJson>>,
    observed: Arc<Observed>,
}

/// What the server has done on any of its connections.
#[derive(Default)]
struct Observed {
    asks_for_roots: AtomicBool,
    asks_late: AtomicBool,
    /// Changes whenever a request may have to go to another instance than before.
    changes: watch::Sender<()>,
}

impl Owner {
    pub(crate) fn client(&self) -> Option<&Client> {
        match self {
            Self::Client(client) => Some(client),
            Self::Roots(_) => None,
        }
    }

    pub(crate) fn has_left(&self) -> bool {
        self.client().and_then(|client| client.left()).is_some_and(|left| left.is_cancelled())
    }
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Client(one), Self::Client(other)) => one.client() == other.client(),
            (Self::Roots(one), Self::Roots(other)) => one == other,
            (Self::Client(_), Self::Roots(_)) | (Self::Roots(_), Self::Client(_)) => false,
        }
    }
}

impl Ownership {
    /// That of a further connection to the same server.
    pub(crate) fn sibling(&self, owner: Option<Owner>) -> Self {
        self.observed.changes.send_replace(());
        Self {
            owner: Mutex::new(owner),
            last_roots: Mutex::default(),
            observed: Arc::clone(&self.observed),
        }
    }

    pub(crate) fn owner(&self) -> MutexGuard<'_, Option<Owner>> {
        lock(&self.owner)
    }

    pub(crate) fn set_owner(&self, owner: Option<Owner>) {
        let _earlier = std::mem::replace(&mut *self.owner(), owner);
        *self.last_roots() = None;
        self.observed.changes.send_replace(());
    }

    pub(crate) fn last_roots(&self) -> MutexGuard<'_, Option<RawJson>> {
        lock(&self.last_roots)
    }

    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.observed.changes.subscribe()
    }

    pub(crate) fn is_owned(&self) -> bool {
        self.owner().is_some()
    }

    pub(crate) fn client(&self) -> Option<ClientId> {
        Some(self.owner().as_ref()?.client()?.client())
    }

    pub(crate) fn asks_for_roots(&self) -> bool {
        self.observed.asks_for_roots.load(Ordering::SeqCst)
    }

    pub(super) fn asks_late(&self) -> bool {
        self.observed.asks_late.load(Ordering::SeqCst)
    }

    /// Whether some clients need a connection of their own.
    pub(crate) fn is_exclusive(&self) -> bool {
        self.asks_for_roots() || self.asks_late()
    }

    pub(super) fn on_roots_request(&self) {
        self.observed
            .changes
            .send_if_modified(|()| !self.observed.asks_for_roots.swap(true, Ordering::SeqCst));
    }

    pub(super) fn on_late_question(&self) {
        self.observed
            .changes
            .send_if_modified(|()| !self.observed.asks_late.swap(true, Ordering::SeqCst));
    }

    /// Gives a common connection to `client`.
    pub(super) fn claim(&self, client: &Client) {
        let mut owner = self.owner();
        if owner.is_none() {
            *owner = Some(Owner::Client(Arc::clone(client)));
            self.observed.changes.send_replace(());
        }
    }

    /// A modern client that has claimed the connection is known by its roots from now on. If it
    /// has given none, the connection is common again.
    pub(super) fn on_roots_given(&self) {
        let mut owner = self.owner();
        if let Some(client) = owner.as_ref().and_then(Owner::client).filter(|it| it.is_modern()) {
            *owner = client.roots().map(Owner::Roots);
            self.observed.changes.send_replace(());
        }
    }

    /// The owner of the connection that `request` has to go by. `None` is the common one.
    pub(crate) fn needed_by(&self, request: &Request) -> Option<Owner> {
        let client = request.askable_client()?;
        let capabilities = client.capabilities();
        let has_roots = self.asks_for_roots() && capabilities.has(Capability::Roots);
        let own = || Owner::Client(Arc::clone(client));
        match client.is_modern() {
            true => has_roots.then(|| client.roots().map_or_else(own, Owner::Roots)),
            false => (has_roots || self.asks_late() && capabilities.can_be_asked()).then(own),
        }
    }

    /// The host's own listings and probes go by any connection, and so does a request about a task.
    pub(super) fn admits(&self, request: &Request) -> bool {
        !self.is_exclusive()
            || request.downstream().is_none() && !request.may_need_input()
            || request.is_about_tasks()
            || self.needed_by(request) == *self.owner()
    }
}
