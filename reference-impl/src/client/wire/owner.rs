//! Whose a connection to a legacy server is.
//!
//! Nothing in such a server's question says whose call has caused it, and it may come after that call
//! has ended. So a client that takes questions needs a connection of its own. So does one with roots,
//! once the server has asked for those, since it may keep them for good. The other clients share one.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::watch;
use touchstone_support::lock;

use super::request::Request;
use super::routes::Client;
use crate::json::RawJson;
use crate::rpc::{Capability, ClientId, Identity};

#[derive(Clone)]
pub(crate) enum Owner {
    Client(Client),
    /// The requests of modern clients that agree in both.
    Modern {
        /// `None` for the clients that take no questions.
        identity: Option<Identity>,
        /// Their `roots/list` result, if the server asks for one.
        roots: Option<RawJson>,
    },
}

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
    /// Its entry says that all clients share one connection.
    is_shared: bool,
    is_legacy: AtomicBool,
    asks_for_roots: AtomicBool,
    asks_late: AtomicBool,
    /// Changes whenever a request may have to go to another instance than before.
    changes: watch::Sender<()>,
}

impl Owner {
    /// `None` for a modern client that needs no connection of its own.
    fn modern(client: &Client, roots: Option<RawJson>) -> Option<Self> {
        let identity = client.identity();
        (identity.is_some() || roots.is_some()).then_some(Self::Modern { identity, roots })
    }

    pub(crate) fn roots(&self) -> Option<&RawJson> {
        match self {
            Self::Client(_) => None,
            Self::Modern { roots, .. } => roots.as_ref(),
        }
    }

    pub(crate) fn client(&self) -> Option<&Client> {
        match self {
            Self::Client(client) => Some(client),
            Self::Modern { .. } => None,
        }
    }

    pub(crate) fn has_left(&self) -> bool {
        match self {
            Self::Client(client) => client.left().is_some_and(|left| left.is_cancelled()),
            Self::Modern { identity, .. } => {
                identity.as_ref().is_some_and(|it| it.peer.has_exited())
            }
        }
    }
}

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Client(one), Self::Client(other)) => one.client() == other.client(),
            (
                Self::Modern { identity, roots },
                Self::Modern { identity: its_identity, roots: its_roots },
            ) => identity == its_identity && roots == its_roots,
            (Self::Client(_), Self::Modern { .. }) | (Self::Modern { .. }, Self::Client(_)) => {
                false
            }
        }
    }
}

impl Ownership {
    pub(crate) fn new(is_shared: bool) -> Self {
        let observed = Arc::new(Observed { is_shared, ..Observed::default() });
        Self { owner: Mutex::default(), last_roots: Mutex::default(), observed }
    }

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

    /// Whether a client may need a connection of its own.
    pub(crate) fn separates_clients(&self) -> bool {
        !self.observed.is_shared && self.observed.is_legacy.load(Ordering::SeqCst)
    }

    pub(super) fn on_legacy_connection(&self) {
        self.observed
            .changes
            .send_if_modified(|()| !self.observed.is_legacy.swap(true, Ordering::SeqCst));
    }

    pub(super) fn on_roots_request(&self) {
        self.observed
            .changes
            .send_if_modified(|()| !self.observed.asks_for_roots.swap(true, Ordering::SeqCst));
    }

    pub(super) fn on_late_question(&self) {
        self.observed.asks_late.store(true, Ordering::SeqCst);
    }

    /// Gives `client` a connection that has had nobody's roots.
    pub(super) fn claim(&self, client: &Client) {
        let mut owner = self.owner();
        if self.separates_clients()
            && matches!(*owner, None | Some(Owner::Modern { roots: None, .. }))
        {
            *owner = Some(Owner::Client(Arc::clone(client)));
            self.observed.changes.send_replace(());
        }
    }

    /// A modern client that has claimed the connection is known by its roots from now on. If it
    /// has given none, the connection is as it was before.
    pub(super) fn on_roots_given(&self) {
        let mut owner = self.owner();
        if let Some(client) = owner.as_ref().and_then(Owner::client).filter(|it| it.is_modern()) {
            *owner = Owner::modern(client, client.roots());
            self.observed.changes.send_replace(());
        }
    }

    /// The owner of the connection that `request` has to go by. `None` is the common one.
    pub(crate) fn needed_by(&self, request: &Request) -> Option<Owner> {
        let client = request.downstream().filter(|_| self.separates_clients())?;
        let capabilities = client.capabilities();
        let has_roots = self.asks_for_roots() && capabilities.has(Capability::Roots);
        let own = || Owner::Client(Arc::clone(client));
        match (client.is_modern(), has_roots) {
            (false, _) => (has_roots || capabilities.takes_questions()).then(own),
            (true, false) => Owner::modern(client, None),
            (true, true) => {
                request.askable_client()?;
                client.roots().map_or(Some(own()), |roots| Owner::modern(client, Some(roots)))
            }
        }
    }

    /// The host's own listings and probes go by any connection, and so does a request about a task.
    pub(super) fn admits(&self, request: &Request) -> bool {
        !self.separates_clients()
            || request.is_the_hosts_own()
            || request.is_about_tasks()
            || self.needed_by(request) == *self.owner()
    }
}
