//! Finds the client that a server's request or notification is for. If that could be the wrong one,
//! it finds none.

use tokio::time::{Duration, Instant, sleep};
use touchstone_support::text::{clip, printable};

use super::incoming::Dispatcher;
use super::owner::Owner;
use super::routes::{Client, Name, Origin, Routes};
use crate::json::{self, RawJson};
use crate::rpc::Capability;
use crate::rpc::names::*;

/// How long a question waits for the listings of other clients, which may have caused it too.
const CONTEST_TIMEOUT: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(10);

impl Dispatcher {
    pub(super) fn request_origin(
        &self,
        method: &str,
        params: &RawJson,
        stream: Option<u64>,
    ) -> Origin {
        let mut routes = self.routes();
        if matches!(method, GET_TASK | TASK_RESULT | CANCEL_TASK) {
            let task = params.text("taskId").map(|id| Name::ClientTask(id.into_owned()));
            return Origin::of(task.and_then(|task| routes.named(&task)));
        }
        let named = related_task(params).and_then(|task| routes.named(&task));
        if method == LIST_ROOTS {
            return self.roots_origin(&mut routes, named, stream);
        }
        if let Some(client) = named {
            return Origin::Client(client);
        }
        let now = Instant::now();
        routes.forget_abandoned(self.handler.requests.timeout, now);
        let is_certain = routes.has_stream(stream) || !routes.has_had_several_callers();
        let doubt = routes.doubt(now).filter(|_| !is_certain);
        match (routes.origin(stream, true), doubt) {
            (Origin::Unprompted, _) => {
                if matches!(method, SAMPLING | ELICITATION) && routes.has_had_a_caller() {
                    self.handler.ownership.on_late_question();
                }
                Origin::of(self.only_client(&routes))
            }
            _ if !is_certain && self.handler.ownership.asks_late() => Origin::Unknown,
            (Origin::Client(client), Some(doubt)) => Origin::Doubtful(client, doubt),
            (origin, _) => origin,
        }
    }

    /// The connection becomes that of the client that is asked. This happens under the lock on
    /// `routes`, so that no other client's request is sent in between. While another's task may run
    /// here it stays common, and is given no roots.
    fn roots_origin(
        &self,
        routes: &mut Routes,
        named: Option<Client>,
        stream: Option<u64>,
    ) -> Origin {
        let (ownership, clients) = (&self.handler.ownership, self.handler.requests.clients());
        ownership.on_roots_request();
        match ownership.owner().clone().filter(|_| clients.is_shared()) {
            Some(Owner::Client(owner)) => {
                return Origin::Client(named.unwrap_or_else(|| routes.open_request_of(&owner)));
            }
            Some(Owner::Modern { roots: Some(_), .. }) => return Origin::Unprompted,
            None if clients.is_shared() && !ownership.separates_clients() => {
                return Origin::Unprompted;
            }
            Some(Owner::Modern { roots: None, .. }) | None => {}
        }
        // Roots are the state of a client, and no part of a call that it has given up.
        let origin = match (named, stream) {
            (Some(client), _) => Origin::Client(client),
            (None, Some(_)) => routes.origin(stream, true),
            (None, None) => routes.origin_among_open(),
        };
        let origin = match origin {
            Origin::Unprompted => {
                let only = || self.only_client(routes).filter(|client| !client.is_modern());
                Origin::of(self.roots.holder().or_else(only))
            }
            origin => origin,
        };
        if let Origin::Client(client) | Origin::Contested(client, _) = &origin
            && client.capabilities().has(Capability::Roots)
            && !routes.has_task_of_another(client.client())
        {
            ownership.claim(client);
        }
        origin
    }

    /// The client that gets what no request has caused, if there can be no other.
    fn only_client(&self, routes: &Routes) -> Option<Client> {
        let owner = || self.handler.ownership.owner().as_ref()?.client().cloned();
        let sole = self.handler.requests.clients().sole();
        sole.or_else(|| if routes.has_had_a_caller() { routes.sole_caller() } else { owner() })
    }

    pub(super) async fn asked_client(&self, method: &str, origin: Origin) -> Option<Client> {
        match origin {
            Origin::Client(client) => return Some(client),
            Origin::Unprompted => return None,
            Origin::Contested(client, others) => {
                if self.have_ended_by(&others, Instant::now() + CONTEST_TIMEOUT).await {
                    return Some(client);
                }
                self.routes().note_askers(&others);
            }
            Origin::Doubtful(client, doubt) => {
                if !self.have_ended_by(&doubt.calls, doubt.until).await {
                    return Some(client);
                }
                if !self.routes().has_abandoned_any(&doubt.calls) {
                    self.handler.ownership.on_late_question();
                }
            }
            Origin::Unknown => {}
        }
        if self.handler.requests.clients().is_shared() {
            let (server, method) = (&self.handler.requests.server, printable(&clip(method, 100)));
            tracing::warn!(
                "MCP server '{server}' sends {method} and does not say for whose call, so no client gets it"
            );
        }
        None
    }

    async fn have_ended_by(&self, requests: &[u64], deadline: Instant) -> bool {
        while self.routes().awaits_any(requests) {
            if Instant::now() >= deadline {
                return false;
            }
            sleep(POLL_INTERVAL).await;
        }
        true
    }

    pub(super) fn notified_client(&self, params: &RawJson, stream: Option<u64>) -> Option<Client> {
        let (mut routes, sole) = (self.routes(), || self.handler.requests.clients().sole());
        if let Some(task) = params.text("taskId").map(|task| Name::Task(task.into_owned())) {
            return routes.named(&task).or_else(|| routes.task_creator()).or_else(sole);
        }
        if let Some(name) = Name::of_elicitation(params.as_str()) {
            return routes.named(&name).or_else(sole);
        }
        if let Some(client) = related_task(params).and_then(|task| routes.named(&task)) {
            return Some(client);
        }
        routes.forget_abandoned(self.handler.requests.timeout, Instant::now());
        let is_certain = routes.has_stream(stream) || !routes.has_had_several_callers();
        match routes.origin(stream, false) {
            Origin::Client(client) => (is_certain || !routes.notifies_late).then_some(client),
            Origin::Unprompted => {
                routes.notifies_late |= routes.has_had_a_caller();
                self.only_client(&routes)
            }
            Origin::Contested(..) | Origin::Doubtful(..) | Origin::Unknown => None,
        }
    }
}

fn related_task(params: &RawJson) -> Option<Name> {
    let id = json::at(params.as_str(), &["_meta", RELATED_TASK, "taskId"])?;
    Some(Name::Task(json::string(id)?.into_owned()))
}
