//! What the gateway asks of a server beside tool calls. Each request passes the same filter,
//! approval, breaker and retries as the utility tool that does its job.

use std::sync::Arc;

use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{CatalogKind, Server, State, Utility};
use crate::client::approvals::ActiveCall;
use crate::client::wire::{self, Listing, Request, Session};
use crate::config::Era;
use crate::json::RawJson;
use crate::registry::{Callers, NoResult, ToolCall};
use crate::rpc::ClientId;
use crate::rpc::names;

/// Who stands behind a request that may need approval.
#[derive(Clone, Default)]
pub(crate) struct Caller {
    /// The hosts that the request has come through.
    pub(crate) hosts: Callers,
    /// Once this is cancelled, a request that still waits for approval is given up.
    pub(crate) left: Option<CancellationToken>,
}

impl Server {
    pub(crate) fn listing(&self) -> Arc<Listing> {
        Arc::clone(&self.state().listing)
    }

    /// The era that it spoke last. `None` if it has never connected.
    pub(crate) fn era(&self) -> Option<Era> {
        self.state().era
    }

    /// Whether the server has what `utility` is for, and the filter admits that.
    pub(crate) fn offers(&self, utility: Utility) -> bool {
        self.state().utilities.contains(&utility)
    }

    /// As [`Server::offers`], for what clients ask for with no user behind it who could approve.
    pub(crate) fn offers_freely(&self, utility: Utility) -> bool {
        self.offers(utility) && !self.needs_approval(utility.name())
    }

    /// Whether the server has this kind, and its filter admits listing or fetching it.
    pub(crate) fn has(&self, kind: CatalogKind) -> bool {
        let is_for_it = |it: &Utility| it.is_about_resources() == (kind != CatalogKind::Prompts);
        self.state().utilities.iter().any(is_for_it)
    }

    /// Sends a request that needs no approval.
    pub(crate) async fn relay(&self, mut request: Request) -> Result<RawJson, NoResult> {
        request.may_skip_queue = true;
        self.exchange(&request, self.deadline()).await
    }

    /// Sends a request once it has the approval that a call of `utility` would need.
    pub(crate) async fn relay_as(
        &self,
        utility: Utility,
        mut request: Request,
        caller: &Caller,
    ) -> Result<RawJson, NoResult> {
        let active = self.approve(utility, &request, caller).await?;
        active.add_to(&mut request.relayed.meta);
        request.passes_interim = !active.was_held;
        self.relay(request).await
    }

    pub(crate) async fn approve(
        &self,
        utility: Utility,
        request: &Request,
        caller: &Caller,
    ) -> Result<ActiveCall<'_>, NoResult> {
        let key = names::target_key(request.method).unwrap_or_default();
        let mut arguments = RawJson::from(json!({key: request.target}));
        if let Some(values) = &request.arguments {
            arguments = arguments.with("arguments", Some(values.as_str()));
        }
        let mut call = ToolCall::from_raw(arguments);
        (call.callers, call.caller_left) = (caller.hosts.clone(), caller.left.clone());
        Ok(self.obtain_approval(utility.name(), &call).await?)
    }

    pub(crate) fn redact_task(&self, task: &RawJson) -> RawJson {
        wire::redact_task(task, &self.redactor)
    }

    /// A server that was restarted may have given the id of `owner`'s task out again.
    pub(crate) fn is_task_of_another(self: &Arc<Self>, id: &str, owner: Option<ClientId>) -> bool {
        let runs_for = |server: &Self| server.session()?.owner_of_task(id);
        owner.is_some()
            && runs_for(self) != owner
            && runs_for(&self.serving(owner)).is_some_and(|client| Some(client) != owner)
    }

    pub(crate) fn notify(self: &Arc<Self>, client: ClientId, method: &str, params: &RawJson) {
        self.serving(Some(client)).session().inspect(|session| session.notify(method, params));
    }

    /// Passes on a client's `roots/list_changed`, if a connection has that client's roots.
    pub(crate) fn on_roots_changed(self: &Arc<Self>, client: ClientId, params: &RawJson) {
        let ownership = &Arc::clone(&self.serving(Some(client)).handler).ownership;
        let is_its = ownership.client() == Some(client);
        ownership.last_roots().take_if(|_| is_its);
        if self.era() == Some(Era::Legacy) && (is_its || !self.context.clients.is_shared()) {
            self.notify(client, names::ROOTS_CHANGED, params);
        }
    }

    /// A server that is not connected is told when it connects.
    pub(crate) async fn send_log_level(&self) {
        if let Some(session) = self.session() {
            session.send_log_level().await;
        }
    }

    /// Connects again, between calls, if a client has come that can do more than a legacy server
    /// was told in `initialize`.
    pub(crate) fn renew_if_outdated(&self) {
        let Some(session) = self.session() else { return };
        let (requests, (offered, generation)) = (&self.handler.requests, &session.offered);
        if *generation == self.context.clients.generation()
            || offered.covers(&requests.legacy_capabilities())
        {
            return;
        }
        if session.era == Era::Modern {
            return session.list_changed().notify_one();
        }
        tracing::info!(
            "MCP server '{}' connects again, to be told what a new client can do",
            self.name()
        );
        let mut state = self.state();
        state.is_renewing = true;
        state.lifecycle.renew();
        self.lifecycle_changed.notify_one();
    }

    /// Waits until no such renewal is under way. One that waits for a call or a task may take long.
    pub(crate) async fn renewed(&self) {
        self.until(|state| (!state.is_renewing || state.lifecycle.is_at_work()).then_some(()))
            .await;
    }

    /// Waits for a session that works. `None` once the server has been stopped for good.
    pub(in crate::client) async fn connected(&self) -> Option<Arc<Session>> {
        self.until(|state| match &state.session {
            Some(session) if !session.is_broken() => Some(Some(Arc::clone(session))),
            _ => state.lifecycle.is_closed().then_some(None),
        })
        .await
    }

    pub(in crate::client) fn session(&self) -> Option<Arc<Session>> {
        self.state().session.clone()
    }

    async fn until<T>(&self, look: impl Fn(&State) -> Option<T>) -> T {
        loop {
            let changed = self.connection_changed.notified();
            if let Some(found) = look(&self.state()) {
                return found;
            }
            changed.await;
        }
    }
}
