//! One request of a client as the servers see it: the way back for their notifications and their
//! own requests.

use std::sync::{Arc, Mutex, OnceLock};

use futures::future::BoxFuture;
use serde_json::json;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use super::client::{Asked, Client};
use super::sink::Sink;
use super::task_table::TaskTable;
use crate::json::{self, RawJson};
use crate::rpc::names::*;
use crate::rpc::{Capabilities, ClientId, Downstream, Frame, Identity, LogLevel, Reply, RpcError};

const MAX_OWN_TASKS: usize = 10_000;

pub(super) struct Exchange {
    pub(super) client: Arc<Client>,
    pub(super) tasks: Arc<TaskTable>,
    pub(super) capabilities: Capabilities,
    pub(super) is_modern: bool,
    pub(super) info: String,
    pub(super) round: Mutex<Round>,
    /// A modern client is sent no requests, so they go here and become an interim result.
    pub(super) questions: Option<mpsc::UnboundedSender<Question>>,
    /// A modern client's roots, once it has given them for this call.
    pub(super) roots: OnceLock<RawJson>,
}

/// What changes when a modern client goes on with a call in a new request.
#[derive(Default)]
pub(super) struct Round {
    /// `None` once the request has been answered or cancelled.
    pub(super) sink: Option<Sink>,
    /// As JSON text.
    pub(super) progress_token: Option<String>,
    pub(super) log_level: Option<LogLevel>,
    /// A client expects progress to rise, which it does not when a call is sent again.
    pub(super) progress: Option<f64>,
}

pub(super) struct Question {
    pub(super) method: String,
    pub(super) params: RawJson,
    pub(super) answer: oneshot::Sender<RawJson>,
}

impl Exchange {
    /// Whose tasks these are. A modern client's task is open to any that knows its id.
    pub(super) fn owner(&self) -> Option<ClientId> {
        (!self.is_modern).then_some(self.client.id)
    }

    fn sink(&self) -> Option<Sink> {
        let is_listening = !self.is_modern && self.client.initialized.is_cancelled();
        let own = lock(&self.round).sink.clone();
        own.or_else(|| self.client.sink.clone().filter(|_| is_listening))
    }

    /// The report with the client's own token, if it is to be sent.
    fn progress(&self, params: &RawJson) -> Option<RawJson> {
        let mut round = lock(&self.round);
        let progress = params.get("progress")?.parse::<f64>().ok()?;
        if round.progress.is_some_and(|highest| progress <= highest) {
            return None;
        }
        round.progress = Some(progress);
        Some(params.with("progressToken", Some(round.progress_token.as_ref()?)))
    }

    async fn ask_in_result(&self, method: &str, params: &RawJson) -> Option<Reply> {
        if let Some(roots) = self.roots.get().filter(|_| method == LIST_ROOTS) {
            return Some(Ok(roots.clone()));
        }
        let (answer, answered) = oneshot::channel();
        let question =
            Question { method: method.to_owned(), params: params.with("task", None), answer };
        self.questions.as_ref()?.send(question).ok()?;
        let reply =
            answered.await.map_err(|_| RpcError::internal("the client has given the call up"));
        if let (LIST_ROOTS, Ok(roots)) = (method, &reply) {
            self.roots.get_or_init(|| roots.clone());
        }
        Some(reply)
    }

    async fn ask_by_request(&self, server: &str, method: &str, params: &RawJson) -> Option<Reply> {
        let client = &self.client;
        if lock(&self.round).sink.is_none() {
            client.left.run_until_cancelled(client.initialized.cancelled()).await?;
        }
        let (sink, (reply, replied)) = (self.sink()?, oneshot::channel());
        let token = ["_meta", "progressToken"];
        let id = {
            let mut state = client.state();
            if client.left.is_cancelled() {
                return None;
            }
            let progress_token = json::at(params.as_str(), &token).map(str::to_owned);
            let id = state.last_asked + 1;
            state.asked.insert(id, Asked { reply, server: server.to_owned(), progress_token });
            state.last_asked = id;
            id
        };
        let _cancel = Cancel { exchange: self, id };
        let mut params =
            self.tasks.to_public(server, self.owner(), params).replaced(&token, &id.to_string());
        // The earlier era wants an id, which the later one has dropped.
        if params.get("mode") == Some("\"url\"") && params.get("elicitationId").is_none() {
            params = params.with("elicitationId", Some(&format!("\"hermes-ref/{id}\"")));
        }
        sink.send(Frame::request(id, method, &params));
        let reply =
            replied.await.unwrap_or_else(|_| Err(RpcError::internal("the client has gone")));
        Some(reply.map(|result| self.for_server(server, method, &result)))
    }

    /// A server hears of no task that the client runs for another.
    fn for_server(&self, server: &str, method: &str, result: &RawJson) -> RawJson {
        let own_tasks = &mut self.client.state().own_tasks;
        if let Some(task) = json::at(result.as_str(), &["task", "taskId"]).and_then(json::string) {
            own_tasks.drain(..own_tasks.len().saturating_sub(MAX_OWN_TASKS));
            own_tasks.insert(task.into_owned(), server.to_owned());
        }
        if method != LIST_TASKS {
            return self.tasks.to_own(self.owner(), result);
        }
        let is_its = |task: &&str| {
            let id = json::member(task, "taskId").and_then(json::string);
            id.and_then(|id| own_tasks.get(&*id)).is_some_and(|asker| asker == server)
        };
        let tasks =
            Vec::from_iter(json::items(result.get("tasks").unwrap_or_default()).filter(is_its));
        result.with("tasks", Some(&format!("[{}]", tasks.join(","))))
    }
}

impl Downstream for Exchange {
    fn client(&self) -> ClientId {
        self.client.id
    }

    fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    fn is_modern(&self) -> bool {
        self.is_modern
    }

    fn wants_progress(&self) -> bool {
        lock(&self.round).progress_token.is_some()
    }

    fn left(&self) -> Option<&CancellationToken> {
        Some(&self.client.left)
    }

    fn identity(&self) -> Option<Identity> {
        let identity =
            || Identity { peer: self.client.peer.clone(), info: self.info.as_str().into() };
        self.capabilities.takes_questions().then(identity)
    }

    fn roots(&self) -> Option<RawJson> {
        self.roots.get().cloned()
    }

    /// Until it sets a level, a legacy client gets whatever a server sends.
    fn log_level(&self) -> Option<LogLevel> {
        if self.is_modern {
            return lock(&self.round).log_level;
        }
        Some(self.client.state().log_level.unwrap_or(LogLevel::Debug))
    }

    fn notify(&self, server: &str, method: &str, params: &RawJson) {
        let is_wanted = |level| self.log_level().is_some_and(|lowest| level >= lowest);
        let Some(params) = &well_formed(method, params) else { return };
        let params = match method {
            PROGRESS => self.progress(params),
            LOG => params
                .get("level")
                .and_then(LogLevel::read)
                .is_some_and(is_wanted)
                .then(|| params.clone()),
            TASK_STATUS | ELICITATION_COMPLETE if self.is_modern => None,
            TASK_STATUS => self.tasks.on_status(server, self.owner(), params),
            _ => Some(params.clone()),
        };
        if let Some((sink, params)) = self.sink().zip(params) {
            sink.offer(Frame::notification(
                method,
                &self.tasks.to_public(server, self.owner(), &params),
            ));
        }
    }

    fn ask<'a>(
        &'a self,
        server: &'a str,
        method: &'a str,
        params: &'a RawJson,
    ) -> BoxFuture<'a, Option<Reply>> {
        if self.is_modern {
            Box::pin(self.ask_in_result(method, params))
        } else {
            Box::pin(self.ask_by_request(server, method, params))
        }
    }
}

/// A client may drop its connection over a malformed notification. So an optional member of the
/// wrong type is left out, and a notification that lacks a required one is not sent.
fn well_formed(method: &str, params: &RawJson) -> Option<RawJson> {
    const STRING: &str = "\"";
    const NUMBER: &str = "-0123456789";
    let (required, optional): (&[&str], &[(&str, &str)]) = match method {
        PROGRESS => (&[], &[("total", NUMBER), ("message", STRING)]),
        LOG => (&["data"], &[("logger", STRING)]),
        ELICITATION_COMPLETE => (&["elicitationId"], &[]),
        _ => (&[], &[]),
    };
    let is_whole =
        params.as_str().starts_with('{') && required.iter().all(|key| params.get(key).is_some());
    let mend = |params: RawJson, (key, starts): &(&str, &str)| match params.get(key) {
        Some(value) if !value.starts_with(|first| starts.contains(first)) => params.with(key, None),
        _ => params,
    };
    is_whole.then(|| optional.iter().chain(&[("_meta", "{")]).fold(params.clone(), mend))
}

/// Tells the client that a request is withdrawn, if it is dropped before the client has answered.
struct Cancel<'a> {
    exchange: &'a Exchange,
    id: u64,
}

impl Drop for Cancel<'_> {
    fn drop(&mut self) {
        let was_open = self.exchange.client.state().asked.remove(&self.id).is_some();
        if let Some(sink) = self.exchange.sink().filter(|_| was_open) {
            sink.send(Frame::notification(CANCELLED, &json!({"requestId": self.id}).into()));
        }
    }
}
