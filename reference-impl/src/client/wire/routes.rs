//! The requests that await replies on one connection, and whose request a server's message is about.
//!
//! A message may say so itself, by a progress token or a task, or come on a request's own HTTP
//! stream. On stdio most do neither. Then it belongs to the one client that has requests at the
//! server, and if several have, to none of them. This does no I/O and is handed the time.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Weak};
use std::time::Duration;

use indexmap::IndexMap;
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::error::TransportError;
use super::request::Request;
use super::turn::Turn;
use crate::json::RawJson;
use crate::rpc::{ClientId, Delivery, Downstream, Reply};

/// How long a cancelled request may still be the cause of a message, if the server has nothing left
/// to ask for it. Any other counts for as long as a call may last.
const CANCEL_GRACE: Duration = Duration::from_secs(5);
const MAX_ABANDONED: usize = 1000;
const MAX_NAMES: usize = 10_000;

pub(super) type Client = Arc<dyn Downstream>;
pub(super) type Outcome = Result<Reply, TransportError>;

#[derive(Default)]
pub(super) struct Routes {
    last_id: u64,
    is_closed: bool,
    waiting: BTreeMap<u64, Waiter>,
    /// Requests that were cancelled and have no reply. The server may still be at work on them.
    abandoned: BTreeMap<u64, (Instant, Cause)>,
    names: IndexMap<Name, Client>,
    /// The tools that may have asked something with nothing to show for which call. `None` stands
    /// for prompts and resources.
    askers: HashSet<Option<Arc<str>>>,
    /// Those that have been answered with no question.
    quiet: HashSet<Option<Arc<str>>>,
    pub(super) last_caller: Option<Client>,
}

pub(super) struct Waiter {
    pub(super) reply: oneshot::Sender<Outcome>,
    pub(super) is_subscription: bool,
    /// Of a `subscriptions/listen`: takes the filter that the server has acknowledged.
    pub(super) acknowledged: Option<oneshot::Sender<RawJson>>,
    pub(super) delivery: Delivery,
    pub(super) cause: Cause,
}

/// A request, as the possible cause of what a server sends.
pub(super) struct Cause {
    pub(super) downstream: Option<Client>,
    tool: Option<Arc<str>>,
    may_need_input: bool,
    has_asked: bool,
    turn: Weak<Turn>,
    pub(super) asks_for_task: bool,
}

/// What later messages can name, once the request that it came from has been answered.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Task(String),
    /// A task that a client runs for the server.
    ClientTask(String),
    Progress(u64),
    Elicitation(String),
}

/// Whose request has caused a message.
pub(super) enum Origin {
    Client(Client),
    /// The host's own, or one of several clients'.
    Unknown,
    /// No request is at the server.
    Unprompted,
}

impl Cause {
    pub(super) fn of(request: &Request) -> Self {
        Self {
            downstream: request.downstream().cloned(),
            tool: request.tool().and(request.target.clone()),
            may_need_input: request.may_need_input(),
            has_asked: false,
            turn: request.turn.clone(),
            asks_for_task: request.relayed.task.is_some(),
        }
    }

    fn client(&self) -> ClientId {
        self.downstream.as_ref().map(|downstream| downstream.client()).unwrap_or_default()
    }

    /// The host's own listings and probes cause nothing.
    fn may_cause(&self, is_request: bool) -> bool {
        self.may_need_input || !is_request && self.downstream.is_some()
    }

    fn origin(&self) -> Origin {
        self.downstream.clone().map_or(Origin::Unknown, Origin::Client)
    }
}

impl Routes {
    pub(super) fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Once the connection is closed the waiter is dropped, which tells its caller so.
    pub(super) fn insert(&mut self, id: u64, waiter: Waiter) {
        if waiter.cause.downstream.is_some() {
            self.last_caller.clone_from(&waiter.cause.downstream);
        }
        if !self.is_closed {
            self.waiting.insert(id, waiter);
        }
    }

    pub(super) fn waiter(&mut self, id: u64) -> Option<&mut Waiter> {
        self.waiting.get_mut(&id)
    }

    /// Request `id` has its reply.
    pub(super) fn finish(&mut self, id: u64) -> Option<Waiter> {
        self.abandoned.remove(&id);
        let waiter = self.waiting.remove(&id)?;
        if waiter.cause.may_need_input
            && !waiter.cause.has_asked
            && !self.quiet.contains(&waiter.cause.tool)
        {
            self.quiet.insert(waiter.cause.tool.clone());
        }
        Some(waiter)
    }

    /// The caller has given request `id` up. Returns whether it still awaited its reply.
    pub(super) fn abandon(&mut self, id: u64, was_written: bool, now: Instant) -> bool {
        let Some(Waiter { cause, .. }) = self.waiting.remove(&id) else { return false };
        if was_written && cause.may_need_input {
            self.abandoned.insert(id, (now, cause));
        }
        if self.abandoned.len() > MAX_ABANDONED {
            self.abandoned.pop_first();
        }
        true
    }

    /// Stops counting the abandoned requests that can no longer be a cause. `timeout` is a call's.
    pub(super) fn forget_abandoned(&mut self, timeout: Duration, now: Instant) {
        self.abandoned.retain(|_, (since, Cause { tool, has_asked, .. })| {
            let is_harmless =
                *has_asked || self.quiet.contains(tool) && !self.askers.contains(tool);
            now - *since < if is_harmless { CANCEL_GRACE } else { timeout.max(CANCEL_GRACE) }
        });
    }

    /// Whether another client has given a request up just now. It is worth waiting for that to end.
    pub(super) fn has_fresh_cancellation(&self, client: ClientId, now: Instant) -> bool {
        self.abandoned
            .values()
            .any(|(since, it)| now - *since < CANCEL_GRACE && it.client() != client)
    }

    /// Fails the requests that have not been written, and now never will be.
    pub(super) fn drop_unwritten(&mut self) {
        self.waiting.retain(|_, waiter| !waiter.delivery.withdraw());
    }

    /// Fails every request, now and later.
    pub(super) fn close(&mut self) {
        *self = Self { is_closed: true, last_id: self.last_id, ..Self::default() };
    }

    pub(super) fn name(&mut self, name: Name, client: &Client) {
        if self.names.len() >= MAX_NAMES {
            self.names.drain(..MAX_NAMES / 2);
        }
        self.names.insert(name, Arc::clone(client));
    }

    /// The client that `name` belongs to. A request of its that is still open is preferred, since
    /// on HTTP it may have no other stream.
    pub(super) fn named(&self, name: &Name) -> Option<Client> {
        let named = self.names.get(name)?;
        let causes = self.waiting.values().rev().map(|waiter| &waiter.cause);
        let mut open = causes.filter(|it| it.may_need_input && it.client() == named.client());
        open.find_map(|cause| cause.downstream.clone()).or_else(|| Some(Arc::clone(named)))
    }

    pub(super) fn of_progress(&self, token: u64) -> Option<Client> {
        let open = self.waiting.get(&token).and_then(|waiter| waiter.cause.downstream.as_ref());
        open.or_else(|| self.names.get(&Name::Progress(token))).cloned()
    }

    /// Of a request or a notification that names nothing. `stream` is the request on whose own
    /// stream it came.
    pub(super) fn origin(&mut self, stream: Option<u64>, is_request: bool) -> Origin {
        let waiting = || self.waiting.iter().map(|(id, waiter)| (id, &waiter.cause));
        let abandoned = self.abandoned.iter().map(|(id, (_, cause))| (id, cause));
        let causes = abandoned.chain(waiting()).filter(|(_, cause)| cause.may_cause(is_request));
        if let Some((_, cause)) = causes.clone().find(|(id, _)| Some(**id) == stream) {
            return cause.origin();
        }
        let Some((_, newest)) = causes.clone().next_back() else { return Origin::Unprompted };
        let is_alone = causes.clone().all(|(_, cause)| cause.client() == newest.client());
        let (origin, is_only) =
            (if is_alone { newest.origin() } else { Origin::Unknown }, causes.count() == 1);
        let open = self.waiting.values_mut().map(|waiter| &mut waiter.cause);
        for cause in open.filter(|cause| is_request && cause.may_need_input) {
            cause.has_asked |= is_only;
            self.askers.insert(cause.tool.clone());
        }
        origin
    }

    /// Whether the server has asked something during such a request, and did not say for which.
    pub(super) fn is_asker(&self, request: &Request) -> bool {
        !self.askers.is_empty() && self.askers.contains(&request.tool().and(request.target.clone()))
    }

    pub(super) fn turn_of(&self, client: &Client) -> Weak<Turn> {
        let is_its =
            |cause: &&Cause| cause.downstream.as_ref().is_some_and(|it| Arc::ptr_eq(it, client));
        let cause = self.waiting.values().map(|waiter| &waiter.cause).find(is_its);
        cause.map(|cause| cause.turn.clone()).unwrap_or_default()
    }

    /// Whether another client's request has given up its turn, and is still at the server.
    pub(super) fn has_suspended_request(&self, client: ClientId) -> bool {
        let others =
            self.waiting.values().map(|waiter| &waiter.cause).filter(|it| it.client() != client);
        others.filter_map(|cause| cause.turn.upgrade()).any(|turn| turn.is_suspended())
    }

    pub(super) fn has_request_of(&self, client: ClientId) -> bool {
        self.waiting.values().any(|it| it.cause.may_need_input && it.cause.client() == client)
    }

    /// As [`Routes::origin`], among the requests that still await replies.
    pub(super) fn only_caller(&self) -> Origin {
        let mut causes = self.waiting.values().map(|it| &it.cause).filter(|it| it.may_need_input);
        match causes.next_back() {
            None => Origin::Unprompted,
            Some(newest) if causes.all(|it| it.client() == newest.client()) => newest.origin(),
            Some(_) => Origin::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::future::BoxFuture;

    use super::*;
    use crate::rpc::names::CALL_TOOL;
    use crate::rpc::{Capabilities, LogLevel};

    const TIMEOUT: Duration = Duration::from_secs(300);

    struct Named(u64, Capabilities);

    impl Downstream for Named {
        fn client(&self) -> ClientId {
            ClientId(self.0)
        }
        fn capabilities(&self) -> &Capabilities {
            &self.1
        }
        fn is_modern(&self) -> bool {
            false
        }
        fn wants_progress(&self) -> bool {
            false
        }
        fn log_level(&self) -> Option<LogLevel> {
            None
        }
        fn notify(&self, _: &str, _: &str, _: &RawJson) {}
        fn ask<'a>(
            &'a self,
            _: &'a str,
            _: &'a str,
            _: &'a RawJson,
        ) -> BoxFuture<'a, Option<Reply>> {
            Box::pin(async { None })
        }
    }

    fn call(routes: &mut Routes, client: u64, tool: &str) -> u64 {
        let mut request = Request::about(CALL_TOOL, tool);
        request.relayed.downstream = Some(Arc::new(Named(client, Capabilities::default())));
        let (id, reply, cause) = (routes.next_id(), oneshot::channel().0, Cause::of(&request));
        let (acknowledged, delivery) = Default::default();
        routes.insert(id, Waiter { reply, is_subscription: false, acknowledged, delivery, cause });
        id
    }

    fn asked(routes: &mut Routes, stream: Option<u64>) -> Option<u64> {
        let Origin::Client(client) = routes.origin(stream, true) else { return None };
        Some(client.client().0)
    }

    #[test]
    fn among_two_clients_only_a_stream_tells_whose_a_question_is() {
        let routes = &mut Routes::default();
        let (first, second) = (call(routes, 1, "a"), call(routes, 2, "b"));
        assert_eq!([asked(routes, None), asked(routes, Some(first))], [None, Some(1)]);
        assert!(routes.is_asker(&Request::about(CALL_TOOL, "b")));
        routes.finish(first);
        assert_eq!([asked(routes, None), asked(routes, Some(second))], [Some(2); 2]);
    }

    #[test]
    fn a_cancelled_call_that_may_yet_ask_keeps_questions_from_other_clients() {
        let (routes, start) = (&mut Routes::default(), Instant::now());
        let cancelled = call(routes, 1, "slow");
        routes.abandon(cancelled, true, start);
        call(routes, 2, "ask");
        let mut asked_at = |later| {
            routes.forget_abandoned(TIMEOUT, start + later);
            asked(routes, None)
        };
        assert_eq!([asked_at(2 * CANCEL_GRACE), asked_at(TIMEOUT)], [None, Some(2)]);
    }

    #[test]
    fn one_that_has_asked_or_never_does_counts_only_briefly() {
        let (routes, start) = (&mut Routes::default(), Instant::now());
        let finished = call(routes, 1, "quiet");
        routes.finish(finished);
        let asking = call(routes, 1, "ask");
        assert_eq!(asked(routes, None), Some(1));
        for id in [asking, call(routes, 1, "quiet")] {
            routes.abandon(id, true, start);
        }
        assert!(routes.has_fresh_cancellation(ClientId(2), start));
        call(routes, 2, "ask");
        routes.forget_abandoned(TIMEOUT, start + CANCEL_GRACE);
        assert_eq!(asked(routes, None), Some(2));
    }
}
