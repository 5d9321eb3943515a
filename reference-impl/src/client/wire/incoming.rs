//! Hands each message of a server to its destination: a reply to its caller, and a request or a
//! notification to the client that caused it, or else to the host.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::Notify;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;
use touchstone_support::text::{clip, printable};

use super::error::TransportError;
use super::health::Health;
use super::owner::{Owner, Ownership};
use super::roots::{self, Roots};
use super::routes::{Client, Name, Outcome, Routes};
use super::task_state::{created_task, redact_task};
use super::transport::{Receiver, Sender};
use crate::client::clients::{Audience, Change};
use crate::client::context::HostContext;
use crate::client::server_requests::ServerRequests;
use crate::config::ServerConfig;
use crate::config::secrets::Redactor;
use crate::json::{self, RawJson};
use crate::rpc::names::*;
use crate::rpc::{Capability, Frame, LogLevel, Message, Reply, RpcError};

/// Further requests of the server's are refused while this many have no answer.
const MAX_OPEN_REQUESTS: usize = 1000;

/// What the successive connections to one instance of a server share.
pub(crate) struct Handler {
    pub(crate) redactor: Arc<Redactor>,
    pub(crate) requests: Arc<ServerRequests>,
    /// No other instance of any server has this number.
    pub(crate) instance: u64,
    pub(crate) ownership: Ownership,
    /// Counts the announced changes of any list.
    pub(crate) changes: AtomicU64,
}

pub(super) struct Dispatcher {
    pub(super) handler: Arc<Handler>,
    pub(super) sender: Sender,
    pub(super) health: Health,
    pub(super) is_modern: bool,
    /// Holds a permit once the tool list is out of date, so that a burst of changes counts once.
    pub(super) list_changed: Notify,
    pub(super) roots: Roots,
    routes: Mutex<Routes>,
    /// The server's requests that are being answered, by the text of their ids.
    answering: Mutex<HashMap<String, AbortOnDropHandle<()>>>,
}

impl Handler {
    pub(crate) fn new(
        config: &ServerConfig,
        context: &Arc<HostContext>,
        redactor: Arc<Redactor>,
    ) -> Self {
        Self {
            redactor,
            requests: ServerRequests::new(config, context).into(),
            instance: next_instance(),
            ownership: Ownership::new(config.shared),
            changes: AtomicU64::default(),
        }
    }

    /// That of a further instance of the same server, under the same limits.
    pub(crate) fn sibling(&self, owner: Option<Owner>) -> Self {
        Self {
            redactor: Arc::clone(&self.redactor),
            requests: Arc::clone(&self.requests),
            instance: next_instance(),
            ownership: self.ownership.sibling(owner),
            changes: AtomicU64::default(),
        }
    }

    /// Tells the gateway's clients of a change. It is made known at once, so that no client can ask
    /// for the list and be given the old one.
    pub(crate) fn announce(&self, method: &'static str, params: RawJson) {
        if method != RESOURCE_UPDATED && method != TASK_CHANGED {
            self.changes.fetch_add(1, Ordering::Relaxed);
        }
        let clients = self.requests.clients();
        let audience = match self.ownership.owner().as_ref().filter(|_| clients.is_shared()) {
            None => Audience::All,
            Some(Owner::Client(owner)) => Audience::Only(owner.client()),
            Some(Owner::Modern { .. }) => Audience::Modern,
        };
        clients.announce(Change { instance: self.instance, audience, method, params });
    }
}

impl Dispatcher {
    pub(super) fn new(
        handler: Arc<Handler>,
        sender: Sender,
        health: Health,
        is_modern: bool,
    ) -> Self {
        if !is_modern {
            handler.ownership.on_legacy_connection();
        }
        let (list_changed, roots, routes, answering) = Default::default();
        Self { handler, sender, health, is_modern, list_changed, roots, routes, answering }
    }

    pub(super) fn routes(&self) -> MutexGuard<'_, Routes> {
        lock(&self.routes)
    }

    /// Reads until the transport ends. Then, or if it is dropped, every request fails.
    pub(super) fn run(self: Arc<Self>, mut receiver: Receiver) -> impl Future<Output = ()> {
        let closer = Closer(self);
        async move {
            let this = &closer.0;
            let read_all = async {
                while let Some((message, stream)) = receiver.receive().await {
                    this.dispatch(message, stream);
                }
            };
            tokio::select! {
                biased;
                () = read_all => {}
                () = this.drop_unwritten(&this.health.broken) => {}
            }
        }
    }

    /// Gives request `id` its outcome.
    pub(super) fn finish(&self, id: u64, outcome: Outcome) {
        let mut routes = self.routes();
        let Some(waiter) = routes.finish(id, Instant::now()) else { return };
        // The names are known before the next message, which may use them.
        match (&waiter.cause.downstream, &outcome) {
            (Some(client), Ok(Ok(result))) if waiter.cause.asks_for_task => {
                if let Some(task) = created_task(result) {
                    routes.name(Name::Task(task), client);
                    routes.name(Name::Progress(id), client);
                }
            }
            (Some(client), Ok(Err(error))) if error.code == URL_ELICITATION_REQUIRED => {
                let all = json::items(error.detail(&["elicitations"]).unwrap_or_default());
                all.filter_map(Name::of_elicitation).for_each(|name| routes.name(name, client));
            }
            _ => {}
        }
        let _ = waiter.reply.send(outcome);
    }

    /// Once a pipe is broken, what has been written may still be answered, but no more is.
    async fn drop_unwritten(&self, broken: &CancellationToken) {
        if self.sender.channel().is_none() {
            broken.cancelled().await;
            self.routes().drop_unwritten();
        }
        std::future::pending().await
    }

    fn dispatch(self: &Arc<Self>, message: Message, stream: Option<u64>) {
        match (message.answered(), message) {
            (Some(id), Message::Response { reply, .. }) => self.finish(id, Ok(reply)),
            (None, Message::Response { .. }) => {}
            // In the modern era a client sends no responses.
            (_, Message::Request { .. }) if self.is_modern => {}
            (_, Message::Request { id, method, params }) => {
                self.on_request(id.as_str(), method, params, stream);
            }
            (_, Message::Notification { method, params }) => {
                self.on_notification(&method, params, stream);
            }
        }
    }

    fn on_request(
        self: &Arc<Self>,
        id: &str,
        method: String,
        params: RawJson,
        stream: Option<u64>,
    ) {
        if method == "ping" {
            return self.respond(id, &Ok(RawJson::empty()));
        }
        if method == LIST_ROOTS
            && !self.handler.requests.clients().declared().has(Capability::Roots)
        {
            return self.respond(id, &Err(RpcError::method_not_found(&method)));
        }
        let mut answering = lock(&self.answering);
        answering.retain(|_, task| !task.is_finished());
        if answering.len() >= MAX_OPEN_REQUESTS {
            return self.respond(id, &Err(RpcError::internal("too many requests are open")));
        }
        let origin = self.request_origin(&method, &params, stream);
        let (this, own_id) = (Arc::clone(self), id.to_owned());
        let roots = (method == LIST_ROOTS).then(|| self.roots.on_asked());
        let task = tokio::spawn(async move {
            let client = this.asked_client(&method, origin).await;
            let is_shared = this.handler.requests.clients().is_shared();
            roots.iter().for_each(|roots| roots.set_holder(client.as_ref().filter(|_| !is_shared)));
            if let Some((client, name)) = client.as_ref().zip(Name::of_elicitation(params.as_str()))
            {
                this.routes().name(name, client);
            }
            let (turn, is_certain) =
                client.as_ref().map(|client| this.routes().turn_of(client)).unwrap_or_default();
            turn.upgrade().iter().for_each(|turn| turn.suspend());
            let answer = this.handler.requests.answer(&method, &params, client.as_deref());
            let reply = match roots.as_ref().filter(|_| is_shared) {
                Some(_) => this.roots_of_owner(client.as_ref(), answer).await,
                None => answer.await,
            };
            if let Some(turn) = turn.upgrade() {
                turn.resume(is_certain).await;
            }
            if roots.is_some() {
                this.handler.ownership.on_roots_given();
            }
            if let Some((client, task)) =
                client.as_ref().zip(reply.as_ref().ok().and_then(created_task))
            {
                this.routes().name(Name::ClientTask(task), client);
            }
            this.respond(&own_id, &reply);
            drop(roots);
        });
        answering.insert(id.to_owned(), AbortOnDropHandle::new(task));
    }

    /// Outside its calls a client may have no stream to be asked on, so there its last answer stands.
    async fn roots_of_owner(
        &self,
        client: Option<&Client>,
        answer: impl Future<Output = Reply>,
    ) -> Reply {
        let ownership = &self.handler.ownership;
        if let Some(roots) = ownership.owner().as_ref().and_then(Owner::roots) {
            return Ok(roots.clone());
        }
        let Some(client) = client.filter(|it| ownership.client() == Some(it.client())) else {
            return Ok(roots::none());
        };
        let is_calling = self.routes().has_request_of(client.client());
        if let Some(roots) = ownership.last_roots().clone().filter(|_| !is_calling) {
            return Ok(roots);
        }
        let Ok(reply) = timeout(roots::ANSWER_TIMEOUT, answer).await else {
            return Ok(roots::none());
        };
        *ownership.last_roots() = reply.clone().ok();
        reply
    }

    fn respond(&self, id: &str, reply: &Reply) {
        self.sender.send(Frame::response(id, reply.as_ref().map(Frame::from)));
    }

    fn on_notification(&self, method: &str, params: RawJson, stream: Option<u64>) {
        let is_about_task = method == TASK_STATUS || method == TASK_CHANGED;
        let params =
            if is_about_task { redact_task(&params, &self.handler.redactor) } else { params };
        let announced = [PROMPTS_CHANGED, RESOURCES_CHANGED, RESOURCE_UPDATED, TASK_CHANGED];
        if let Some(method) = announced.into_iter().find(|known| *known == method) {
            return self.handler.announce(method, params);
        }
        let (client, params) = match method {
            TOOLS_CHANGED => {
                self.handler.changes.fetch_add(1, Ordering::Relaxed);
                return self.list_changed.notify_one();
            }
            ACKNOWLEDGED => return self.on_acknowledged(&params, stream),
            CANCELLED => return self.on_cancelled(params.get("requestId").unwrap_or_default()),
            PROGRESS => {
                let token = params.get("progressToken").and_then(Message::number);
                (token.and_then(|token| self.routes().of_progress(token)), params)
            }
            LOG => {
                self.log(&params);
                let redacted = self.handler.redactor.redact_json(params.as_str());
                (self.notified_client(&params, stream), RawJson::new(redacted))
            }
            _ => (self.notified_client(&params, stream), params),
        };
        if let Some(client) = client {
            client.notify(&self.handler.requests.server, method, &params);
        }
    }

    fn on_acknowledged(&self, params: &RawJson, stream: Option<u64>) {
        let id = json::at(params.as_str(), &["_meta", SUBSCRIPTION_ID]).and_then(Message::number);
        let waiting = id.or(stream).and_then(|id| self.routes().waiter(id)?.acknowledged.take());
        if let Some(waiting) = waiting {
            let _ =
                waiting.send(params.part(params.get("notifications").unwrap_or(params.as_str())));
        }
    }

    /// A modern server cancels only our subscriptions, and a legacy one only its own requests.
    fn on_cancelled(&self, id: &str) {
        if !self.is_modern {
            return drop(lock(&self.answering).remove(id));
        }
        let is_subscription =
            |id: &u64| self.routes().waiter(*id).is_some_and(|it| it.is_subscription);
        if let Some(id) = Message::number(id).filter(is_subscription) {
            self.finish(id, Err(TransportError::Lost("it ended the subscription".to_owned())));
            self.sender.cancel(id, false);
        }
    }

    fn log(&self, params: &RawJson) {
        // A closure, so that a level which is off costs no redaction.
        let line = || {
            let data = params.get("data").unwrap_or_default();
            let text = json::string(data).unwrap_or_else(|| json::compact(data).into());
            let text = printable(&clip(&self.handler.redactor.redact(&text), 2000));
            format!("MCP server '{}' logs: {text}", self.handler.requests.server)
        };
        match params.get("level").and_then(LogLevel::read) {
            None | Some(LogLevel::Debug) => tracing::debug!("{}", line()),
            Some(LogLevel::Info | LogLevel::Notice) => tracing::info!("{}", line()),
            Some(LogLevel::Warning) => tracing::warn!("{}", line()),
            Some(_) => tracing::error!("{}", line()),
        }
    }
}

fn next_instance() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

/// Ends all that waits on the connection when it is dropped.
struct Closer(Arc<Dispatcher>);

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.health.broken.cancel();
        self.0.routes().close();
        self.0.roots.forget();
        lock(&self.0.answering).clear();
    }
}

/// The lowest level that the host's log would show. A modern server logs nothing unless a request
/// names a level.
pub(super) fn own_log_level() -> LogLevel {
    if tracing::enabled!(tracing::Level::DEBUG) {
        LogLevel::Debug
    } else if tracing::enabled!(tracing::Level::INFO) {
        LogLevel::Info
    } else {
        LogLevel::Warning
    }
}
