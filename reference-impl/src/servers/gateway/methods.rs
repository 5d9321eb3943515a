//! Runs a client's requests, each in a task of its own, and takes its notifications.

use std::sync::Arc;

use futures::future::join_all;
use tokio::task::JoinHandle;
use tokio_util::task::TaskTracker;
use touchstone_support::lock;

use super::client::{Client, Offer};
use super::exchange::Exchange;
use super::replies::{self, Answer};
use super::request::Request;
use super::rounds::Rounds;
use super::sink::Sink;
use super::state::Gateway;
use super::{completion, handshake, prompts, resources, subscriptions, tasks, tools};
use crate::client::Host;
use crate::client::server::CatalogKind;
use crate::json::RawJson;
use crate::rpc::names::*;
use crate::rpc::{LogLevel, Message, RpcError};

/// A gateway with the requests that it has under way.
#[derive(Clone)]
pub(super) struct Dispatcher {
    pub(super) gateway: Arc<Gateway>,
    pub(super) running: TaskTracker,
    rounds: Arc<Rounds>,
}

impl Dispatcher {
    pub(super) fn new(host: Host) -> Self {
        Self {
            gateway: Gateway::new(host),
            running: TaskTracker::new(),
            rounds: Rounds::new().into(),
        }
    }

    /// Aborting the task cancels the request, as the client's `notifications/cancelled` does.
    pub(super) fn start(&self, mut request: Box<Request>, sink: Sink) -> JoinHandle<()> {
        let (gateway, rounds) = (Arc::clone(&self.gateway), Arc::clone(&self.rounds));
        let (client, id) = (Arc::clone(&request.exchange.client), Arc::clone(&request.id));
        let open = Open { exchange: Arc::clone(&request.exchange), sink };
        // Locked, so that the task cannot end before it is listed.
        let mut state = client.state();
        let task = self.running.spawn(async move {
            let id = Arc::clone(&request.id);
            let answer = match (request.questions.take(), rounds.is_resumed_by(&request)) {
                (_, true) => Box::pin(rounds.resume(request)).await,
                (Some(questions), false) => {
                    Box::pin(rounds.run(request, questions, |it| answer(gateway, it))).await
                }
                (None, false) => answer(gateway, request).await,
            };
            open.exchange.client.state().running.remove(&id);
            lock(&open.exchange.round).sink = None;
            open.sink.respond(&id, answer);
        });
        state.running.insert(id, task.abort_handle());
        task
    }

    pub(super) fn on_notification(&self, client: &Client, method: &str, params: &RawJson) {
        let host = &self.gateway.host;
        let notify = |server: &str, params: &RawJson| {
            host.server(server).map(|it| it.notify(client.id, method, params))
        };
        match method {
            "notifications/initialized" => client.initialized.cancel(),
            CANCELLED => {
                let running =
                    params.get("requestId").and_then(|id| client.state().running.remove(id));
                running.iter().for_each(tokio::task::AbortHandle::abort);
            }
            ROOTS_CHANGED => {
                host.servers().iter().for_each(|it| it.on_roots_changed(client.id, params))
            }
            PROGRESS => {
                let (id, state) =
                    (params.get("progressToken").and_then(Message::number), client.state());
                if let Some(asked) = id.and_then(|id| state.asked.get(&id))
                    && let Some(token) = &asked.progress_token
                {
                    notify(&asked.server, &params.with("progressToken", Some(token)));
                }
            }
            TASK_STATUS => {
                let server = params
                    .text("taskId")
                    .and_then(|id| client.state().own_tasks.get(&*id).cloned());
                server.and_then(|server| notify(&server, params));
            }
            _ => {}
        }
    }

    pub(super) fn close(&self, client: &Client) {
        client.close();
        self.gateway.tasks.forget_those_of(client.id);
    }
}

/// A request that has not been answered. Nothing more is sent for it once this is dropped.
struct Open {
    exchange: Arc<Exchange>,
    sink: Sink,
}

impl Drop for Open {
    fn drop(&mut self) {
        lock(&self.exchange.round).sink = None;
        self.sink.close();
    }
}

async fn answer(gateway: Arc<Gateway>, mut request: Box<Request>) -> Answer {
    replies::check_visits(&request)?;
    if request.method == CALL_TOOL {
        return tools::call(&gateway, &mut request).await;
    }
    // Boxed, or these would enlarge the task of every call.
    Box::pin(answer_other(&gateway, &request)).await
}

async fn answer_other(gateway: &Arc<Gateway>, request: &Request) -> Answer {
    let (method, is_modern) = (request.method.as_str(), request.is_modern());
    match (method, is_modern) {
        ("initialize", false) => {
            subscriptions::follow_changes(gateway, &request.exchange);
            return handshake::initialize(gateway, request).await;
        }
        ("server/discover", true) => return handshake::discover(gateway).await,
        ("ping", false) => return replies::empty(request),
        (LIST_TOOLS, _) => return tools::list(gateway, request).await,
        (LISTEN, true) => return subscriptions::listen(gateway, request).await,
        _ => gateway.ready().await,
    }
    // A feature stays for a client that was told of it, though its server may be gone.
    let offers =
        [request.exchange.client.state().offer, Some(handshake::offer(gateway, is_modern))];
    let has = |feature: fn(&Offer) -> bool| offers.iter().flatten().any(feature);
    match (method, is_modern) {
        ("prompts/list", _) if has(|it| it.prompts) => prompts::list(gateway, request).await,
        (GET_PROMPT, _) if has(|it| it.prompts) => prompts::get(gateway, request).await,
        ("resources/list", _) if has(|it| it.resources) => {
            resources::list(gateway, request, CatalogKind::Resources).await
        }
        ("resources/templates/list", _) if has(|it| it.resources) => {
            resources::list(gateway, request, CatalogKind::Templates).await
        }
        (READ_RESOURCE, _) if has(|it| it.resources) => resources::read(gateway, request).await,
        (SUBSCRIBE, false) if has(|it| it.resources) => {
            subscriptions::subscribe(gateway, request).await
        }
        (UNSUBSCRIBE, false) if has(|it| it.resources) => subscriptions::unsubscribe(request),
        (COMPLETE, _) if has(|it| it.prompts || it.resources || it.completions) => {
            completion::complete(gateway, request).await
        }
        (SET_LEVEL, false) if has(|it| it.logging) => set_log_level(gateway, request).await,
        (LIST_TASKS, false) if has(|it| it.tasks) => tasks::list(gateway, request).await,
        (GET_TASK | CANCEL_TASK, _) | (TASK_RESULT, false) | (UPDATE_TASK, true)
            if has(|it| it.tasks) =>
        {
            tasks::relay(gateway, request).await
        }
        _ => Err(RpcError::method_not_found(method)),
    }
}

async fn set_log_level(gateway: &Gateway, request: &Request) -> Answer {
    let level = request.raw.get("level").and_then(LogLevel::read);
    let level = level.ok_or_else(|| RpcError::invalid_params("`level` is no log level"))?;
    request.exchange.client.state().log_level = Some(level);
    gateway.host.clients().want_logs(level);
    join_all(gateway.host.servers().iter().map(|server| server.send_log_level())).await;
    replies::empty(request)
}
