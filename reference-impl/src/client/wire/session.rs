//! Sends requests on an established connection, each with a deadline, and says of a failed one
//! whether it was written.

use std::future::pending;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rmcp::model::{ErrorCode, ServerCapabilities, ServerPeerInfo};
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, sleep, timeout_at};
use touchstone_support::lock;

use super::error::{RequestError, TransportError};
use super::frames::{DECLINED, UNUSABLE};
use super::handshake;
use super::incoming::{self, Dispatcher};
use super::owner::Owner;
use super::request::Request;
use super::routes::{Cause, Name, Outcome, Waiter};
use crate::config::Era;
use crate::json::RawJson;
use crate::registry::Callers;
use crate::rpc::names::{
    CALL_TOOL, LISTEN, LOG_LEVEL, PROMPTS_CHANGED, RESOURCES_CHANGED, ROOTS_CHANGED, SET_LEVEL,
};
use crate::rpc::{Capabilities, Capability, ClientId, Delivery, Frame, LogLevel};

/// How long a call waits for the requests that prepare the server for it.
const PREPARE_TIMEOUT: Duration = Duration::from_secs(1);
/// A server applies new roots in the background, and nothing says when it has.
const ROOTS_DELAY: Duration = Duration::from_millis(200);

/// The part of a connection that callers share.
pub(crate) struct Session {
    pub(super) dispatcher: Arc<Dispatcher>,
    pub(crate) info: ServerPeerInfo,
    pub(crate) era: Era,
    /// What the host had to offer when it connected, and how often clients had added to that.
    pub(crate) offered: (Capabilities, u64),
    /// Whether arguments are repeated in headers, where a tool asks for that.
    pub(crate) uses_param_headers: bool,
    /// What a legacy server has been told with `logging/setLevel`.
    log_level: Mutex<Option<LogLevel>>,
}

impl Session {
    pub(super) fn new(
        dispatcher: Arc<Dispatcher>,
        info: ServerPeerInfo,
        offered: (Capabilities, u64),
    ) -> Self {
        Self {
            era: if dispatcher.is_modern { Era::Modern } else { Era::Legacy },
            uses_param_headers: dispatcher.is_modern && dispatcher.sender.channel().is_some(),
            log_level: Mutex::default(),
            dispatcher,
            info,
            offered,
        }
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.dispatcher.health.broken.is_cancelled()
    }

    pub(crate) async fn broken(&self) {
        self.dispatcher.health.broken.cancelled().await;
    }

    /// Holds a permit after an HTTP error which may mean that the server has lost the session.
    pub(crate) fn suspect(&self) -> &Notify {
        &self.dispatcher.health.suspect
    }

    /// Holds a permit once the server has said that its tools changed.
    pub(crate) fn list_changed(&self) -> &Notify {
        &self.dispatcher.list_changed
    }

    pub(crate) fn capabilities(&self) -> &ServerCapabilities {
        &self.info.capabilities
    }

    /// When the deadline passes or the future is dropped, the request is withdrawn or cancelled.
    pub(crate) async fn request(
        &self,
        request: &Request,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        let mut sent = self.send(request, None)?;
        let Ok(outcome) = timeout_at(deadline, sent.outcome()).await else {
            return Err(RequestError::TimedOut { written: !sent.delivery.withdraw() });
        };
        // The tool's `x-mcp-header` annotations have changed since it was listed.
        if matches!(&outcome, Err(RequestError::Rejected(it)) if it.code == ErrorCode::HEADER_MISMATCH)
            && self.uses_param_headers
            && request.method == CALL_TOOL
        {
            self.list_changed().notify_one();
        }
        outcome
    }

    /// Holds a `subscriptions/listen` open until the server ends it, or fails to acknowledge it in
    /// time. `on_open` gets the acknowledged filter, and says whether to go on.
    pub(crate) async fn listen(
        &self,
        filter: &str,
        deadline: Instant,
        on_open: impl FnOnce(RawJson) -> bool,
    ) -> Result<(), RequestError> {
        let (acknowledge, acknowledged) = oneshot::channel();
        let request = Request::new(LISTEN).with("notifications", filter);
        let request = Request { follows_task: filter.contains("\"taskIds\":"), ..request };
        let mut sent = self.send(&request, Some(acknowledge))?;
        let opening = async {
            match timeout_at(deadline, acknowledged).await.map(|filter| filter.map(on_open)) {
                Ok(Ok(true) | Err(_)) => pending().await,
                Ok(Ok(false)) => Ok(()),
                Err(_) => Err(RequestError::TimedOut { written: true }),
            }
        };
        tokio::select! {
            biased;
            outcome = opening => outcome,
            outcome = sent.outcome() => outcome.map(drop),
        }
    }

    pub(crate) fn notify(&self, method: &str, params: &RawJson) {
        self.dispatcher.sender.send(Frame::notification(method, params));
    }

    /// Tells the gateway's clients that the prompts and resources may have changed unseen.
    pub(crate) fn announce_changes(&self) {
        let ServerCapabilities { prompts, resources, .. } = self.capabilities();
        for (method, has_any) in
            [(PROMPTS_CHANGED, prompts.is_some()), (RESOURCES_CHANGED, resources.is_some())]
        {
            if has_any {
                self.dispatcher.handler.announce(method, RawJson::empty());
            }
        }
    }

    /// Whether any client has made a call on this connection.
    pub(crate) fn has_had_a_caller(&self) -> bool {
        self.dispatcher.routes().has_had_a_caller()
    }

    /// Gives a common connection to `owner`, unless it has had a call or has been denied roots.
    pub(crate) fn give_if_fresh(&self, owner: &Option<Owner>) -> bool {
        let (routes, ownership) = (self.dispatcher.routes(), &self.dispatcher.handler.ownership);
        let is_fresh =
            !routes.has_had_a_caller() && !ownership.asks_for_roots() && !ownership.is_owned();
        if is_fresh {
            ownership.set_owner(owner.clone());
        }
        is_fresh
    }

    /// Whether the request must be the only one at the server, so that what the server asks can
    /// have no other client's request as its cause.
    pub(crate) fn is_asker(&self, request: &Request) -> bool {
        self.dispatcher.routes().is_asker(request)
            && self.dispatcher.handler.ownership.client().is_none()
    }

    /// One of the tasks that the server runs for this client.
    pub(crate) fn task_of(&self, client: ClientId) -> Option<String> {
        self.dispatcher.routes().task_of(client)
    }

    /// The client for which the server runs this task.
    pub(crate) fn owner_of_task(&self, id: &str) -> Option<ClientId> {
        Some(self.dispatcher.routes().named(&Name::Task(id.to_owned()))?.client())
    }

    /// Whether what the server asks for this request could be taken for a question of another
    /// client's, which waits for that client or has just been cancelled.
    pub(crate) fn has_rival(&self, request: &Request) -> bool {
        let (routes, client) = (self.dispatcher.routes(), request.relayed.client());
        routes.is_asker(request)
            && (routes.has_suspended_request(client)
                || routes.has_fresh_cancellation(client, Instant::now()))
    }

    pub(crate) fn has_request_of(&self, client: ClientId) -> bool {
        self.dispatcher.routes().has_request_of(client)
    }

    /// Whether [`Session::prepare`] has anything to do.
    pub(crate) fn needs_preparing(&self, request: &Request) -> bool {
        request.downstream().is_some()
            && (self.unsent_log_level().is_some()
                || self.has_other_roots(request)
                || self.awaits_roots(request))
    }

    /// Gives a legacy server the state of the request's client, which a modern one gets with each
    /// request.
    pub(crate) async fn prepare(&self, request: &Request) {
        self.send_log_level().await;
        let (roots, awaits_roots) = (&self.dispatcher.roots, self.awaits_roots(request));
        let notify = || self.notify(ROOTS_CHANGED, &RawJson::empty());
        if awaits_roots && roots.are_given_after(0).await
            || self.has_other_roots(request)
                && roots.hand_to(request.askable_client(), notify).await
        {
            sleep(ROOTS_DELAY).await;
            // Once this is answered, the server has at least read the roots.
            let _ = self.request(&Request::new("ping"), Instant::now() + PREPARE_TIMEOUT).await;
        }
        if awaits_roots {
            roots.on_settled();
        }
    }

    /// Tells a legacy server the level that the gateway's clients want, if it has another.
    pub(crate) async fn send_log_level(&self) {
        let Some(level) = self.unsent_log_level() else { return };
        *lock(&self.log_level) = Some(level);
        let request = Request::new(SET_LEVEL).with("level", &level.to_json());
        let _ = self.request(&request, Instant::now() + PREPARE_TIMEOUT).await;
    }

    fn unsent_log_level(&self) -> Option<LogLevel> {
        self.capabilities().logging.as_ref().filter(|_| self.era == Era::Legacy)?;
        let wanted = self.dispatcher.handler.requests.clients().log_level();
        wanted.filter(|_| wanted != *lock(&self.log_level))
    }

    /// Of a gateway's only client. A modern one can be asked only during a call.
    fn has_other_roots(&self, request: &Request) -> bool {
        !self.is_shared()
            && request.may_need_input()
            && self.dispatcher.roots.differ_for(request.askable_client())
    }

    /// Whether the request is of this connection's owner, whose roots the server may yet ask for.
    fn awaits_roots(&self, request: &Request) -> bool {
        let ownership = &self.dispatcher.handler.ownership;
        ownership.asks_for_roots()
            && self.is_shared()
            && ownership.is_owned()
            && !self.dispatcher.roots.is_settled()
            && ownership.admits(request)
    }

    fn is_shared(&self) -> bool {
        self.dispatcher.handler.requests.clients().is_shared()
    }

    fn send(
        &self,
        request: &Request,
        acknowledged: Option<oneshot::Sender<RawJson>>,
    ) -> Result<Sent<'_>, RequestError> {
        let dispatcher = &self.dispatcher;
        let context = if self.era == Era::Modern { self.context(request) } else { String::new() };
        let ((reply, outcome), id) = (oneshot::channel(), dispatcher.routes().next_id());
        let encoded = request.encode(id, &context);
        let (delivery, is_subscription) = (encoded.delivery.clone(), acknowledged.is_some());
        let waiter = Waiter {
            reply,
            is_subscription,
            acknowledged,
            delivery: delivery.clone(),
            cause: Cause::of(request),
        };
        {
            // The connection changes its owner only under this lock.
            let mut routes = dispatcher.routes();
            if self.is_shared() && !dispatcher.handler.ownership.admits(request) {
                return Err(RequestError::Reassigned);
            }
            routes.insert(id, waiter);
        }
        let sent = Sent { dispatcher, id, delivery, outcome, is_over: false };
        match dispatcher.sender.request(encoded) {
            Ok(None) => {}
            Ok(Some(exchange)) => {
                let dispatcher = Arc::clone(dispatcher);
                tokio::spawn(
                    async move { exchange.await.map_err(|it| dispatcher.finish(id, Err(it))) },
                );
            }
            Err(error) => dispatcher.finish(id, Err(error)),
        }
        Ok(sent)
    }

    fn context(&self, request: &Request) -> String {
        let (requests, downstream) = (&self.dispatcher.handler.requests, request.downstream());
        let client = match downstream {
            Some(downstream) => downstream.capabilities().clone(),
            None if request.may_need_input() => Capabilities::default(),
            None => requests.clients().declared(),
        };
        let client_has_tasks =
            downstream.is_some_and(|it| it.is_modern() && client.has(Capability::TasksExtension));
        let has_tasks = request.follows_task || client_has_tasks;
        let is_hermes_ref = Callers::are_wanted_by(self.capabilities());
        let capabilities = requests.modern_capabilities(client, has_tasks, is_hermes_ref);
        let mut context = handshake::context(&capabilities);
        let own = self.capabilities().logging.as_ref().map(|_| incoming::own_log_level());
        if let Some(level) = own.into_iter().chain(downstream.and_then(|it| it.log_level())).min() {
            context.extend([",\"", LOG_LEVEL, "\":", &level.to_json()]);
        }
        context
    }
}

/// A request that awaits its reply. Dropping it before then withdraws or cancels the request.
struct Sent<'a> {
    dispatcher: &'a Dispatcher,
    id: u64,
    delivery: Delivery,
    outcome: oneshot::Receiver<Outcome>,
    is_over: bool,
}

impl Sent<'_> {
    async fn outcome(&mut self) -> Result<RawJson, RequestError> {
        let outcome = (&mut self.outcome).await;
        self.is_over = true;
        Err(match outcome {
            Ok(Ok(Ok(result))) => return Ok(result),
            Ok(Ok(Err(error))) if error.code == DECLINED => RequestError::Declined(error.message),
            Ok(Ok(Err(error))) if error.code == UNUSABLE => RequestError::Unusable(error.message),
            Ok(Ok(Err(error))) => RequestError::Rejected(error),
            Ok(Err(TransportError::Refused { reason, .. })) => RequestError::Refused(reason),
            Ok(Err(TransportError::RateLimited(reason))) => RequestError::RateLimited(reason),
            Ok(Err(TransportError::Failed(reason))) => RequestError::Failed(reason),
            Ok(Err(TransportError::Unusable(reason))) => RequestError::Unusable(reason),
            Ok(Err(TransportError::Lost(_))) | Err(_) => match self.delivery.withdraw() {
                true if self.delivery.was_requeued() => RequestError::Expired,
                is_unwritten => RequestError::Lost { written: !is_unwritten },
            },
        })
    }
}

impl Drop for Sent<'_> {
    fn drop(&mut self) {
        if !self.is_over {
            let was_written = !self.delivery.withdraw();
            if self.dispatcher.routes().abandon(self.id, was_written, Instant::now()) {
                self.dispatcher.sender.cancel(self.id, was_written);
            }
        }
    }
}
