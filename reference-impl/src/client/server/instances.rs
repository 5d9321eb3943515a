//! Further instances of a legacy server, each a process or an HTTP session, for the clients that
//! cannot share its first one. `wire::owner` says which clients those are.
//!
//! An instance is a [`Server`] with its own task and breaker. The registry and the gateway know only
//! the first, which passes each request on to the right one.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;
use touchstone_support::lock;

use super::Server;
use super::supervisor::{self, HOW_TO_SHARE};
use crate::client::wire::{Listing, Owner, Request};
use crate::json::RawJson;
use crate::registry::ToolError;
use crate::registry::publisher::Publisher;
use crate::rpc::names::LIST_ROOTS;
use crate::rpc::{Capability, ClientId, Downstream};

/// Beside the first. One more replaces the idle one that was used longest ago.
const MAX_INSTANCES: usize = 32;
/// For an instance of modern clients, which never say that they have left.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3600);
/// How often a request looks for an idle instance to replace, while all are in use.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Instances {
    pub(super) first: Weak<Server>,
    pub(super) publisher: Weak<Publisher>,
    pub(super) stop: CancellationToken,
    pub(super) tasks: TaskTracker,
    /// The one that was used last is last.
    all: Mutex<Vec<Instance>>,
    /// Held from reading the instances' tool lists until the registry has them.
    pub(super) publishing: Mutex<()>,
    /// Two instances have listed different tools, or one has changed its own while it ran.
    pub(super) may_differ: AtomicBool,
    /// What an instance last listed as it connected, before any client had called it.
    pub(super) at_start: Mutex<Arc<Listing>>,
}

/// A further instance runs for as long as one of these is left.
#[derive(Clone)]
pub(crate) struct Instance {
    pub(crate) server: Arc<Server>,
    stop: Arc<DropGuard>,
}

impl Instances {
    pub(super) fn new(
        first: Weak<Server>,
        publisher: &Arc<Publisher>,
        stop: CancellationToken,
    ) -> Self {
        let (publisher, (tasks, all, publishing, may_differ, at_start)) =
            (Arc::downgrade(publisher), Default::default());
        Self { first, publisher, stop, tasks, all, publishing, may_differ, at_start }
    }

    /// Of all instances. The first is last.
    fn servers(&self) -> Vec<Arc<Server>> {
        let all = lock(&self.all);
        all.iter().map(|it| Arc::clone(&it.server)).chain(self.first.upgrade()).collect()
    }

    pub(super) fn listings(&self) -> Vec<Arc<Listing>> {
        lock(&self.all).iter().map(|instance| instance.server.listing()).collect()
    }

    /// Whether no other would have to make room for `owner`'s.
    pub(super) fn has_room_for(&self, owner: &Option<Owner>) -> bool {
        let all = lock(&self.all);
        all.len() < MAX_INSTANCES || position(&all, owner).is_some()
    }

    /// The list of `owner`'s instance, if that is a further one.
    pub(super) fn listing_of(&self, owner: &Option<Owner>) -> Option<Arc<Listing>> {
        let all = lock(&self.all);
        Some(all[position(&all, owner)?].server.listing())
    }

    pub(super) fn clear(&self) {
        drop(std::mem::take(&mut *lock(&self.all)));
    }

    fn remove(&self, server: &Server) {
        lock(&self.all).retain(|instance| !std::ptr::eq(&*instance.server, server));
    }
}

impl Instance {
    fn has_failed_to_start(&self) -> bool {
        let state = self.server.state();
        state.era.is_none() && state.failed_attempts > 0
    }

    fn is_idle(&self) -> bool {
        Arc::strong_count(&self.stop) == 1 && self.server.state().lifecycle.is_unused()
    }

    fn is_left_over(&self) -> bool {
        self.is_idle() && self.server.owner().as_ref().is_some_and(Owner::has_left)
    }
}

impl Server {
    /// Whether a client of the gateway may need an instance of its own.
    pub(super) fn has_instances(&self) -> bool {
        self.handler.ownership.separates_clients() && self.context.clients.is_shared()
    }

    /// The instance that `request` goes to, which is started if need be. `None` is this one.
    pub(super) async fn instance_for(
        &self,
        request: &Request,
        deadline: Instant,
    ) -> Result<Option<Instance>, ToolError> {
        if request.is_the_hosts_own() {
            return Ok(None);
        }
        if let Some(running) = self.instance_with_task(request) {
            return Ok(running);
        }
        self.fetch_roots(request, deadline).await?;
        let last_try =
            self.send_deadline(deadline).min(Instant::now() + self.config.connect_timeout);
        loop {
            match self.instance_of(self.owner_needed_by(request)) {
                Err(_) if Instant::now() < last_try && !self.instances.stop.is_cancelled() => {
                    sleep(POLL_INTERVAL).await;
                }
                outcome => return outcome,
            }
        }
    }

    /// The instance that runs the task which `request` is about. It may have begun before its
    /// client had to move.
    fn instance_with_task(&self, request: &Request) -> Option<Option<Instance>> {
        let task = request.target.as_deref().filter(|_| request.is_about_tasks())?;
        let (client, all) = (Some(request.relayed.client()), lock(&self.instances.all));
        let instances = all.iter().map(|it| (&*it.server, Some(it))).chain([(self, None)]);
        let running = instances
            .filter(|(server, _)| server.session().and_then(|it| it.owner_of_task(task)) == client);
        let found = running.max_by_key(|(server, _)| server.handler.ownership.client() == client);
        found.map(|(_, instance)| instance.cloned())
    }

    /// One of the tasks that the request's client began before it had to move.
    pub(crate) fn task_left_behind(&self, request: &Request) -> Option<String> {
        let (owner, servers) = (self.owner_needed_by(request), self.instances.servers());
        let mut others = servers.iter().filter(|it| owner.is_some() && *it.owner() != owner);
        others.find_map(|it| it.session()?.task_of(request.relayed.client()))
    }

    /// When any instance last answered a call.
    pub(super) fn last_answer(&self) -> Option<Instant> {
        self.instances.servers().into_iter().filter_map(|it| it.state().last_answer).max()
    }

    /// `None` for a request that goes by the common connection.
    pub(in crate::client) fn owner_needed_by(&self, request: &Request) -> Option<Owner> {
        self.handler.ownership.needed_by(request).filter(|_| self.context.clients.is_shared())
    }

    /// As [`Server::instance_for`], for the requests that need this owner.
    pub(in crate::client) fn instance_of(
        &self,
        owner: Option<Owner>,
    ) -> Result<Option<Instance>, ToolError> {
        let mut all = lock(&self.instances.all);
        let has_common = position(&all, &None).is_some();
        if let Some(found) = position(&all, &owner) {
            // The first may hold a lock that has kept this one from starting.
            if all[found].has_failed_to_start() && self.hand_over(&owner, false) {
                all.remove(found);
                return Ok(None);
            }
            all[found..].rotate_left(1);
            return Ok(all.last().cloned());
        }
        let is_its = *self.owner() == owner || !self.context.clients.is_shared();
        if is_its {
            return Ok(None);
        }
        if self.instances.stop.is_cancelled() {
            return Err(self.not_sent("the host has stopped it".to_owned()));
        }
        all.retain(|it| !it.is_left_over());
        if self.hand_over(&owner, has_common) {
            return Ok(None);
        }
        if all.len() >= MAX_INSTANCES {
            let idle = all.iter().position(Instance::is_idle).ok_or_else(|| {
                self.not_sent(format!(
                    "it needs a connection for each client, and all {MAX_INSTANCES} are in use ({HOW_TO_SHARE})"
                ))
            })?;
            all.remove(idle);
            self.warn(&format!(
                "it has {MAX_INSTANCES} connections for single clients, so the one that was used longest ago is closed"
            ));
        }
        let instance = self.start_instance(owner);
        all.extend(instance.clone());
        Ok(instance)
    }

    /// The instance that has the requests of a legacy client. None is started.
    pub(crate) fn serving(self: &Arc<Self>, client: Option<ClientId>) -> Arc<Self> {
        let servers = self.instances.servers();
        let own =
            servers.iter().find(|it| client.is_some() && it.handler.ownership.client() == client);
        Arc::clone(own.or_else(|| servers.iter().find(|it| it.owner().is_none())).unwrap_or(self))
    }

    /// The instances that the calls of this request's client may go to, if it is a modern one with
    /// roots.
    pub(in crate::client) fn instances_by_roots(&self, request: &Request) -> Vec<Arc<Self>> {
        let is_by_roots = self.context.clients.is_shared()
            && request.downstream().is_some_and(|it| has_roots_per_call(it.as_ref()));
        self.instances
            .servers()
            .into_iter()
            .filter(|it| is_by_roots && it.owner().as_ref().and_then(Owner::roots).is_some())
            .collect()
    }

    /// Gives the first instance to `owner` if no client would miss it, so that a gateway with one
    /// client runs one process. A restart makes it forget any earlier calls and roots.
    fn hand_over(&self, owner: &Option<Owner>, has_common: bool) -> bool {
        let mut state = self.state();
        if state.session.as_ref().is_some_and(|session| session.give_if_fresh(owner)) {
            return true;
        }
        let ownership = &self.handler.ownership;
        let is_untouched = !ownership.is_owned() && !ownership.asks_for_roots();
        if state.session.is_none() && is_untouched && state.lifecycle.is_unused() {
            ownership.set_owner(owner.clone());
            return true;
        }
        let is_uncalled = state.session.as_ref().is_none_or(|session| !session.has_had_a_caller());
        let is_spare = self.owner().as_ref().map_or(has_common || is_uncalled, Owner::has_left);
        let is_free = is_spare && state.lifecycle.is_unused() && state.lifecycle.is_up_or_asleep();
        if is_free {
            ownership.set_owner(owner.clone());
            state.lifecycle.renew();
            self.lifecycle_changed.notify_one();
        }
        is_free
    }

    fn start_instance(&self, owner: Option<Owner>) -> Option<Instance> {
        let Instances { first, publisher, stop, tasks, .. } = &self.instances;
        let (first, publisher, stop) = (first.upgrade()?, publisher.upgrade()?, stop.child_token());
        let left = owner.as_ref().and_then(|owner| owner.client()?.left().cloned());
        let mut config = self.config.clone();
        config.era = self.era();
        if let Some(Owner::Modern { .. }) = owner {
            config.idle_timeout.get_or_insert(IDLE_TIMEOUT);
        }
        tracing::info!(
            "MCP server '{}' gets a further connection, since it serves one client on each",
            self.name()
        );
        let (server, run) =
            supervisor::supervise_instance(&first, config, owner, publisher, stop.clone());
        let instance =
            Instance { server: Arc::clone(&server), stop: stop.clone().drop_guard().into() };
        let end_with_client = async move {
            if let Some(left) = left {
                stop.run_until_cancelled(left.cancelled()).await;
                first.instances.remove(&server);
            }
        };
        tasks.spawn(Box::pin(async { tokio::join!(run, end_with_client) }));
        Some(instance)
    }

    /// Whether the request is of a modern client whose calls go to the instance that has its roots.
    pub(super) fn goes_by_roots(&self, request: &Request) -> bool {
        self.handler.ownership.asks_for_roots()
            && request.downstream().is_some_and(|it| has_roots_per_call(it.as_ref()))
    }

    /// A modern client is known by its roots, so it is asked for them before each call.
    async fn fetch_roots(&self, request: &Request, deadline: Instant) -> Result<(), ToolError> {
        let is_needed = request.may_need_input() && self.goes_by_roots(request);
        let Some(client) = request.downstream().filter(|_| is_needed) else { return Ok(()) };
        let params = RawJson::empty();
        let asked = client.ask(self.name(), LIST_ROOTS, &params);
        let _ = timeout_at(self.send_deadline(deadline), asked).await;
        let none = || self.not_sent("its client did not give its roots in time".to_owned());
        client.roots().map(drop).ok_or_else(none)
    }

    pub(super) fn owner(&self) -> MutexGuard<'_, Option<Owner>> {
        self.handler.ownership.owner()
    }
}

fn position(all: &[Instance], owner: &Option<Owner>) -> Option<usize> {
    all.iter().position(|it| *it.server.owner() == *owner)
}

fn has_roots_per_call(client: &dyn Downstream) -> bool {
    client.is_modern() && client.capabilities().has(Capability::Roots)
}
