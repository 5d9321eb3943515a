//! Keeps up a subscription at one instance of a server: one for each resource or task however many
//! clients want it, and again after each reconnection.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;

use super::Topic;
use crate::client::server::{Hold, KeepAwake, Server, Utility};
use crate::client::wire::{Request, RequestError, Session};
use crate::config::Era;
use crate::json::{self, RawJson};
use crate::rpc::names::{RESOURCE_UPDATED, SUBSCRIBE, UNSUBSCRIBE};

type Table = HashMap<(u64, Topic), Weak<Upstream>>;

#[derive(Clone, Default)]
pub(super) struct Upstreams(Arc<Mutex<Table>>);

/// The server is unsubscribed when this is dropped.
pub(super) struct Upstream {
    server: Arc<Server>,
    topic: Topic,
    /// Whether a modern server has taken it. `None` until it has answered.
    is_accepted: watch::Receiver<Option<bool>>,
    table: Upstreams,
    _keeper: AbortOnDropHandle<()>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// The caller sends a legacy server the `resources/subscribe` itself.
    ByCaller,
    New,
    /// It was held on another connection, so an update may have been missed.
    Moved,
}

struct Keeper {
    server: Arc<Server>,
    topic: Topic,
    accept: watch::Sender<Option<bool>>,
}

impl Upstreams {
    /// `server` is `first` or a further instance of it.
    pub(super) fn hold(
        &self,
        first: &Arc<Server>,
        server: &Arc<Server>,
        topic: &Topic,
        start: Start,
    ) -> Arc<Upstream> {
        let (mut table, key) = (lock(&self.0), (server.handler.instance, topic.clone()));
        if let Some(held) = table.get(&key).and_then(Weak::upgrade) {
            return held;
        }
        let (accept, is_accepted) = watch::channel(None);
        let keeper = Keeper { server: Arc::clone(server), topic: topic.clone(), accept };
        let upstream = Arc::new(Upstream {
            server: Arc::clone(server),
            topic: topic.clone(),
            is_accepted,
            table: self.clone(),
            _keeper: AbortOnDropHandle::new(tokio::spawn(keeper.run(Arc::clone(first), start))),
        });
        table.insert(key, Arc::downgrade(&upstream));
        upstream
    }
}

impl Upstream {
    pub(super) fn instance(&self) -> u64 {
        self.server.handler.instance
    }

    pub(super) async fn is_accepted(&self) -> bool {
        let mut answers = self.is_accepted.clone();
        let answer =
            timeout(self.server.config.connect_timeout, answers.wait_for(Option::is_some)).await;
        answer.is_ok_and(|answer| answer.is_ok_and(|answer| *answer == Some(true)))
    }
}

impl Drop for Upstream {
    fn drop(&mut self) {
        let (table, key) = (self.table.clone(), (self.instance(), self.topic.clone()));
        let server = Arc::clone(&self.server);
        let unsubscribe = async move {
            {
                let mut table = lock(&table.0);
                // Another client may have subscribed since.
                table.get(&key).filter(|held| held.strong_count() == 0)?;
                table.remove(&key);
            }
            let (_, Topic::Resource(uri)) = key else { return None };
            let session = server.session().filter(|session| session.era == Era::Legacy)?;
            let deadline = Instant::now() + server.config.connect_timeout;
            session.request(&Request::about(UNSUBSCRIBE, uri), deadline).await.ok()
        };
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(unsubscribe);
        }
    }
}

impl Keeper {
    async fn run(self, first: Arc<Server>, mut start: Start) {
        let (_awake, mut failures) = (KeepAwake::new(&self.server, Hold::Subscription), 0);
        while let Some(session) = self.server.connected().await {
            if start == Start::Moved
                && matches!(self.topic, Topic::Resource(_))
                && !first.offers(Utility::ReadResource)
            {
                return;
            }
            let (since, reconnect) = (Instant::now(), self.server.config.reconnect);
            self.subscribe(&session, std::mem::replace(&mut start, Start::Moved)).await;
            let has_lasted = since.elapsed() >= 10 * reconnect.initial_backoff;
            failures = if has_lasted { 1 } else { failures + 1 };
            tokio::select! {
                () = session.broken() => {}
                () = sleep(reconnect.pause(failures, fastrand::f64())) => {}
            }
        }
    }

    /// Returns when the subscription has ended, or has failed to begin.
    async fn subscribe(&self, session: &Session, start: Start) {
        let deadline = Instant::now() + self.server.config.connect_timeout;
        let on_open = || {
            self.accept.send_replace(Some(true));
            if let (Topic::Resource(uri), Start::Moved) = (&self.topic, start) {
                self.server.handler.announce(RESOURCE_UPDATED, json!({"uri": uri}).into());
            }
        };
        let (key, name) = match &self.topic {
            Topic::Resource(uri) => ("resourceSubscriptions", uri),
            Topic::Task(id) => ("taskIds", id),
        };
        if session.era == Era::Legacy {
            let request = Request::about(SUBSCRIBE, name.as_str());
            if start == Start::ByCaller || session.request(&request, deadline).await.is_ok() {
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
