//! Keeps up the subscriptions of the gateway's clients at their servers: one for each resource or
//! task however many clients want it, and again after each reconnection or reload.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;

use super::server::{Hold, KeepAwake, Server, Utility};
use super::wire::{Owner, Request, RequestError, Session};
use crate::config::Era;
use crate::json::{self, RawJson};
use crate::rpc::ClientId;
use crate::rpc::names::{RESOURCE_UPDATED, SUBSCRIBE, UNSUBSCRIBE};

/// The running servers, in the order of the config.
pub(crate) type Servers = Arc<[Arc<Server>]>;
type Table = Mutex<HashMap<(String, Option<ClientId>, Topic), Weak<Subscription>>>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Resource(String),
    /// A task of the extension.
    Task(String),
}

#[derive(Default)]
pub(super) struct Subscriptions(Arc<Table>);

/// The server is unsubscribed when this is dropped.
pub(crate) struct Subscription {
    pub(crate) server: String,
    /// The client on whose own connection it is held.
    pub(crate) owner: Option<ClientId>,
    pub(crate) topic: Topic,
    /// Whether a modern server has taken it. `None` until it has answered.
    is_accepted: watch::Receiver<Option<bool>>,
    servers: watch::Receiver<Servers>,
    table: Arc<Table>,
    _keeper: AbortOnDropHandle<()>,
}

impl Subscriptions {
    /// For a legacy server, the caller sends the first `resources/subscribe` itself.
    pub(super) fn hold(
        &self,
        server: &Arc<Server>,
        topic: Topic,
        request: &Request,
        servers: watch::Receiver<Servers>,
    ) -> Arc<Subscription> {
        let owner = server.owner_needed_by(request);
        let client = owner.as_ref().and_then(|owner| Some(owner.client()?.client()));
        let (mut table, key) = (lock(&self.0), (server.name().to_owned(), client, topic.clone()));
        if let Some(held) = table.get(&key).and_then(Weak::upgrade) {
            return held;
        }
        let (accept, is_accepted) = watch::channel(None);
        let keeper = Keeper { server: Arc::clone(server), owner, topic: topic.clone(), accept };
        let subscription = Arc::new(Subscription {
            server: key.0.clone(),
            owner: client,
            topic,
            is_accepted,
            _keeper: AbortOnDropHandle::new(tokio::spawn(keeper.run(servers.clone()))),
            servers,
            table: Arc::clone(&self.0),
        });
        table.insert(key, Arc::downgrade(&subscription));
        subscription
    }
}

impl Subscription {
    /// Waits for a modern server to acknowledge it.
    pub(crate) async fn is_accepted_by(&self, server: &Server) -> bool {
        let mut answers = self.is_accepted.clone();
        let answer =
            timeout(server.config.connect_timeout, answers.wait_for(Option::is_some)).await;
        answer.is_ok_and(|answer| answer.is_ok_and(|answer| *answer == Some(true)))
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let (table, key) =
            (Arc::clone(&self.table), (self.server.clone(), self.owner, self.topic.clone()));
        let server = self.servers.borrow().iter().find(|it| it.name() == self.server).cloned();
        let unsubscribe = async move {
            {
                let mut table = lock(&table);
                // Another client may have subscribed since.
                table.get(&key).filter(|held| held.strong_count() == 0)?;
                table.remove(&key);
            }
            let (server, (_, owner, Topic::Resource(uri))) = (server?, key) else { return None };
            let server = Some(server.serving(owner))
                .filter(|it| owner.is_none() || it.handler.ownership.client() == owner)?;
            let session = server.session().filter(|session| session.era == Era::Legacy)?;
            let deadline = Instant::now() + server.config.connect_timeout;
            session.request(&Request::about(UNSUBSCRIBE, uri), deadline).await.ok()
        };
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(unsubscribe);
        }
    }
}

struct Keeper {
    server: Arc<Server>,
    owner: Option<Owner>,
    topic: Topic,
    accept: watch::Sender<Option<bool>>,
}

impl Keeper {
    async fn run(mut self, mut servers: watch::Receiver<Servers>) {
        let mut is_first = true;
        loop {
            let Ok(instance) = self.server.instance_of(self.owner.clone()) else { return };
            let server = Arc::clone(instance.as_ref().map_or(&self.server, |it| &it.server));
            let (awake, mut failures) = (KeepAwake::new(&server, Hold::Subscription), 0);
            while let Some(session) = server.connected().await {
                if !is_first
                    && matches!(self.topic, Topic::Resource(_))
                    && !self.server.offers(Utility::ReadResource)
                {
                    break;
                }
                let (start, reconnect) = (Instant::now(), self.server.config.reconnect);
                self.subscribe(&server, &session, std::mem::take(&mut is_first)).await;
                failures = if start.elapsed() >= 10 * reconnect.initial_backoff {
                    1
                } else {
                    failures + 1
                };
                tokio::select! {
                    () = session.broken() => {}
                    () = sleep(reconnect.pause(failures, fastrand::f64())) => {}
                }
            }
            drop((awake, instance));
            // A new entry that asks for approval takes no subscription over.
            let is_successor = |it: &Arc<Server>| {
                it.name() == self.server.name()
                    && !Arc::ptr_eq(it, &self.server)
                    && !it.needs_approval(Utility::ReadResource.name())
            };
            let changed = servers.wait_for(|all| all.iter().any(is_successor)).await;
            let Some(successor) =
                changed.ok().and_then(|all| all.iter().find(|it| is_successor(it)).cloned())
            else {
                return;
            };
            self.server = successor;
        }
    }

    /// Returns when the subscription has ended, or has failed to begin.
    async fn subscribe(&self, server: &Server, session: &Session, is_first: bool) {
        let deadline = Instant::now() + self.server.config.connect_timeout;
        let on_open = || {
            self.accept.send_replace(Some(true));
            // An update may have been missed.
            if let (Topic::Resource(uri), false) = (&self.topic, is_first) {
                server.handler.announce(RESOURCE_UPDATED, json!({"uri": uri}).into());
            }
        };
        let (key, name) = match &self.topic {
            Topic::Resource(uri) => ("resourceSubscriptions", uri),
            Topic::Task(id) => ("taskIds", id),
        };
        if session.era == Era::Legacy {
            let request = Request::about(SUBSCRIBE, name.as_str());
            if is_first || session.request(&request, deadline).await.is_ok() {
                on_open();
                session.broken().await;
            }
            return;
        }
        let mut is_refused = false;
        let on_acknowledged = |filter: RawJson| {
            is_refused = json::items(filter.get(key).unwrap_or_default()).next().is_none();
            (!is_refused).then(on_open).is_some()
        };
        let outcome =
            session.listen(&json!({key: [name]}).to_string(), deadline, on_acknowledged).await;
        if is_refused || matches!(outcome, Err(RequestError::Rejected(_))) {
            self.accept.send_replace(Some(false));
        }
    }
}
