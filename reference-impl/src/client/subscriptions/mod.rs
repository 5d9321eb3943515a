//! The subscriptions of the gateway's clients. Each follows its client to the instance of the server
//! that has its calls, and to the server's successor after a reload.

mod upstream;

use std::sync::{Arc, Mutex};

use tokio::sync::watch;
use tokio::time::{Duration, sleep};
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;

use self::upstream::{Start, Upstream, Upstreams};
use super::server::{Instance, Server, Utility};
use super::wire::Request;

/// How often a subscription tries again to get an instance, while all are in use.
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

/// The running servers, in the order of the config.
pub(crate) type Servers = Arc<[Arc<Server>]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Resource(String),
    /// A task of the extension.
    Task(String),
}

#[derive(Default)]
pub(super) struct Subscriptions(Upstreams);

/// It ends when this is dropped.
pub(crate) struct Subscription {
    pub(crate) topic: Topic,
    held: Arc<Mutex<Held>>,
    _follower: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Held {
    /// At the instance that the client's `subscribe` goes to.
    own: Option<(Arc<Upstream>, Option<Instance>)>,
    /// A modern client's calls go by its roots, which its subscription does not name. So that is also
    /// held at each instance that has such roots.
    possible: Vec<Arc<Upstream>>,
}

/// How a subscription relates to the instance that has announced a change.
#[derive(PartialEq)]
pub(crate) enum Source {
    Own,
    /// It may be another client's.
    Possible,
    Other,
}

struct Follower {
    server: Arc<Server>,
    topic: Topic,
    /// It stands for the client.
    request: Request,
    upstreams: Upstreams,
    held: Arc<Mutex<Held>>,
}

impl Subscriptions {
    /// For a legacy server, the caller sends `request`, the first `resources/subscribe`, itself.
    pub(super) fn hold(
        &self,
        server: &Arc<Server>,
        topic: Topic,
        request: Request,
        servers: watch::Receiver<Servers>,
    ) -> Arc<Subscription> {
        let (server, upstreams, held) = (Arc::clone(server), self.0.clone(), Arc::default());
        let follower = Follower { server, topic, request, upstreams, held };
        let changes = follower.server.handler.ownership.changes();
        let (topic, held) = (follower.topic.clone(), Arc::clone(&follower.held));
        let is_placed = follower.place(true);
        let task = tokio::spawn(follower.run(is_placed, changes, servers));
        Arc::new(Subscription { topic, held, _follower: AbortOnDropHandle::new(task) })
    }
}

impl Subscription {
    /// Waits for a modern server to acknowledge it.
    pub(crate) async fn is_accepted(&self) -> bool {
        let own = lock(&self.held).own.as_ref().map(|(upstream, _)| Arc::clone(upstream));
        let Some(own) = own else { return false };
        own.is_accepted().await
    }

    pub(crate) fn source(&self, instance: u64) -> Source {
        let held = lock(&self.held);
        if held.own.as_ref().is_some_and(|(own, _)| own.instance() == instance) {
            Source::Own
        } else if held.possible.iter().any(|it| it.instance() == instance) {
            Source::Possible
        } else {
            Source::Other
        }
    }
}

impl Follower {
    /// Returns false if its client can have no instance for now.
    fn place(&self, is_new: bool) -> bool {
        let Self { server, topic, request, upstreams, .. } = self;
        let hold = |at: &Arc<Server>, start| upstreams.hold(server, at, topic, start);
        let (own, possible) =
            if is_new { (Start::ByCaller, Start::New) } else { (Start::Moved, Start::Moved) };
        let own = server.instance_of(server.owner_needed_by(request)).ok().map(|instance| {
            (hold(instance.as_ref().map_or(server, |it| &it.server), own), instance)
        });
        let possible =
            server.instances_by_roots(request).iter().map(|at| hold(at, possible)).collect();
        let is_placed = own.is_some();
        let _earlier = std::mem::replace(&mut *lock(&self.held), Held { own, possible });
        is_placed
    }

    async fn run(
        mut self,
        mut is_placed: bool,
        mut changes: watch::Receiver<()>,
        mut servers: watch::Receiver<Servers>,
    ) {
        loop {
            // A new entry that asks for approval takes no subscription over.
            let is_successor = |it: &&Arc<Server>| {
                it.name() == self.server.name()
                    && !Arc::ptr_eq(it, &self.server)
                    && !it.needs_approval(Utility::ReadResource.name())
            };
            let replaced = async {
                let all = servers.wait_for(|all| all.iter().any(|it| is_successor(&it))).await;
                all.ok()?.iter().find(is_successor).cloned()
            };
            tokio::select! {
                successor = replaced => {
                    let Some(successor) = successor else { return };
                    changes = successor.handler.ownership.changes();
                    self.server = successor;
                }
                _ = changes.changed() => {}
                () = sleep(RETRY_INTERVAL), if !is_placed => {}
            }
            let left = self.request.downstream().and_then(|client| client.left());
            if left.is_some_and(|left| left.is_cancelled()) {
                return;
            }
            is_placed = self.place(false);
        }
    }
}
