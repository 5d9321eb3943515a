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
use crate::json::{self, RawJson};
use crate::rpc::{ClientId, Delivery, Downstream, Reply};

/// How long a server gets to end a request that has been cancelled.
const CANCEL_GRACE: Duration = Duration::from_secs(5);
/// How long after a call's answer a question is suspected of being that call's. Any longer would be
/// felt by the user whose question it is.
const LATE_WINDOW: Duration = Duration::from_millis(500);
const MAX_ABANDONED: usize = 1000;
/// Enough that a task is named for as long as the gateway keeps it.
const MAX_NAMES: usize = 50_000;

pub(super) type Client = Arc<dyn Downstream>;
pub(super) type Outcome = Result<Reply, TransportError>;
/// A method, with the tool if it is a call.
type Operation = (&'static str, Option<Arc<str>>);

#[derive(Default)]
pub(super) struct Routes {
    last_id: u64,
    is_closed: bool,
    waiting: BTreeMap<u64, Waiter>,
    /// Requests that were cancelled and have no reply. The server may still be at work on them.
    abandoned: BTreeMap<u64, Abandoned>,
    names: IndexMap<Name, Client>,
    /// The requests that may have asked something with nothing to show for which of them.
    askers: HashSet<Operation>,
    /// The latest client to have made a call, and whether any other has.
    caller: Option<(Client, bool)>,
    /// The latest answered call's client and time, and those of the latest by another client.
    answered: [Option<(ClientId, Instant)>; 2],
    /// The server has sent a notification after a call, with no request open.
    pub(super) notifies_late: bool,
}

pub(super) struct Waiter {
    pub(super) reply: oneshot::Sender<Outcome>,
    pub(super) is_subscription: bool,
    /// Of a `subscriptions/listen`: takes the filter that the server has acknowledged.
    pub(super) acknowledged: Option<oneshot::Sender<RawJson>>,
    pub(super) delivery: Delivery,
    pub(super) cause: Cause,
}

struct Abandoned {
    cause: Cause,
    since: Instant,
    /// The ids above this are of requests that were made after it was cancelled.
    last_id: u64,
    /// When one of those was first answered. Until then a frozen server may not even have begun it.
    read_by: Option<Instant>,
}

/// A request, as the possible cause of what a server sends.
pub(super) struct Cause {
    pub(super) downstream: Option<Client>,
    operation: Operation,
    may_need_input: bool,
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

impl Name {
    pub(super) fn of_elicitation(params: &str) -> Option<Self> {
        Some(Self::Elicitation(json::string(json::member(params, "elicitationId")?)?.into_owned()))
    }
}

/// Whose request has caused a message.
pub(super) enum Origin {
    Client(Client),
    /// This client's, if these listings or completions of other clients end without an answer.
    Contested(Client, Vec<u64>),
    /// This client's, unless its calls end without an answer.
    Doubtful(Client, Doubt),
    /// The host's own, or one of several clients'.
    Unknown,
    /// No request is at the server.
    Unprompted,
}

/// A question may be a late one of another client's call, which has only just been answered.
pub(super) struct Doubt {
    pub(super) calls: Vec<u64>,
    pub(super) until: Instant,
}

impl Origin {
    pub(super) fn of(client: Option<Client>) -> Self {
        client.map_or(Self::Unprompted, Self::Client)
    }
}

impl Cause {
    pub(super) fn of(request: &Request) -> Self {
        Self {
            downstream: request.downstream().cloned(),
            operation: operation(request),
            may_need_input: request.may_need_input(),
            turn: request.turn.clone(),
            asks_for_task: request.relayed.task.is_some(),
        }
    }

    fn client(&self) -> ClientId {
        self.downstream.as_ref().map(|downstream| downstream.client()).unwrap_or_default()
    }

    /// The host's own listings and probes cause nothing.
    fn may_cause(&self) -> bool {
        self.may_need_input || self.downstream.is_some()
    }

    fn is_suspended(&self) -> bool {
        self.turn.upgrade().is_some_and(|turn| turn.is_suspended())
    }

    fn origin(&self) -> Origin {
        self.downstream.clone().map_or(Origin::Unknown, Origin::Client)
    }
}

fn operation(request: &Request) -> Operation {
    (request.method, request.tool().and(request.target.clone()))
}

impl Routes {
    pub(super) fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Once the connection is closed the waiter is dropped, which tells its caller so.
    pub(super) fn insert(&mut self, id: u64, waiter: Waiter) {
        if let Some(new) = waiter.cause.downstream.as_ref().filter(|_| waiter.cause.may_need_input)
        {
            let is_shared = |(old, was): &(Client, bool)| *was || old.client() != new.client();
            self.caller = Some((Arc::clone(new), self.caller.as_ref().is_some_and(is_shared)));
        }
        if !self.is_closed {
            self.waiting.insert(id, waiter);
        }
    }

    pub(super) fn waiter(&mut self, id: u64) -> Option<&mut Waiter> {
        self.waiting.get_mut(&id)
    }

    /// Request `id` has its reply.
    pub(super) fn finish(&mut self, id: u64, now: Instant) -> Option<Waiter> {
        let (abandoned, waiter) = (self.abandoned.remove(&id), self.waiting.remove(&id));
        let cause = waiter.as_ref().map(|it| &it.cause).or(abandoned.as_ref().map(|it| &it.cause));
        for earlier in self.abandoned.values_mut().filter(|it| it.last_id < id) {
            earlier.read_by.get_or_insert(now);
        }
        if let Some(client) = cause.filter(|cause| cause.may_need_input).map(Cause::client) {
            let earlier = self.answered[0].replace((client, now));
            self.answered[1] = earlier.filter(|it| it.0 != client).or(self.answered[1]);
        }
        waiter
    }

    /// The caller has given request `id` up. Returns whether it still awaited its reply.
    pub(super) fn abandon(&mut self, id: u64, was_written: bool, now: Instant) -> bool {
        let Some(Waiter { cause, .. }) = self.waiting.remove(&id) else { return false };
        if was_written && cause.may_need_input {
            self.abandoned
                .insert(id, Abandoned { cause, since: now, last_id: self.last_id, read_by: None });
        }
        if self.abandoned.len() > MAX_ABANDONED {
            self.abandoned.pop_first();
        }
        true
    }

    /// Stops counting the abandoned requests that can no longer be a cause. `timeout` is a call's.
    pub(super) fn forget_abandoned(&mut self, timeout: Duration, now: Instant) {
        let is_recent = |read_by| now - read_by < timeout.max(CANCEL_GRACE);
        self.abandoned.retain(|_, it| it.read_by.is_none_or(is_recent));
    }

    /// Whether another client has given a request up just now. It is worth waiting for that to end.
    pub(super) fn has_fresh_cancellation(&self, client: ClientId, now: Instant) -> bool {
        self.abandoned
            .values()
            .any(|it| now - it.since < CANCEL_GRACE && it.cause.client() != client)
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

    /// The client that `name` belongs to.
    pub(super) fn named(&self, name: &Name) -> Option<Client> {
        self.names.get(name).map(|client| self.open_request_of(client))
    }

    /// A call of `client`'s that is still open, if it has one, since on HTTP it may have no other
    /// stream.
    pub(super) fn open_request_of(&self, client: &Client) -> Client {
        let causes = self.waiting.values().rev().map(|waiter| &waiter.cause);
        let mut open = causes.filter(|it| it.may_need_input && it.client() == client.client());
        open.find_map(|cause| cause.downstream.clone()).unwrap_or_else(|| Arc::clone(client))
    }

    pub(super) fn task_of(&self, client: ClientId) -> Option<String> {
        self.names.iter().find_map(|(name, owner)| match name {
            Name::Task(id) if owner.client() == client => Some(id.clone()),
            _ => None,
        })
    }

    /// Whether it has run a task for another client, which has not left.
    pub(super) fn has_task_of_another(&self, client: ClientId) -> bool {
        let tasks = self.names.iter().filter(|(name, _)| matches!(name, Name::Task(_)));
        let mut others = tasks.map(|(_, owner)| owner).filter(|owner| owner.client() != client);
        others.any(|owner| owner.left().is_some_and(|left| !left.is_cancelled()))
    }

    pub(super) fn has_stream(&self, stream: Option<u64>) -> bool {
        stream.is_some_and(|stream| self.causes().any(|(id, _)| id == stream))
    }

    /// About a question that comes now, during calls of which none has ever asked anything.
    pub(super) fn doubt(&self, now: Instant) -> Option<Doubt> {
        let calls = Vec::from_iter(self.open_causes().filter(|(_, cause)| cause.may_need_input));
        let client = calls.last()?.1.client();
        let (_, answered) = self.answered.into_iter().flatten().find(|it| it.0 != client)?;
        let is_usual = calls.iter().any(|(_, cause)| self.askers.contains(&cause.operation));
        let calls = calls.iter().map(|(id, _)| *id).collect();
        (!is_usual && now - answered < LATE_WINDOW)
            .then(|| Doubt { calls, until: answered + LATE_WINDOW })
    }

    pub(super) fn of_progress(&self, token: u64) -> Option<Client> {
        let open = self.waiting.get(&token).and_then(|waiter| waiter.cause.downstream.as_ref());
        open.or_else(|| self.names.get(&Name::Progress(token))).cloned()
    }

    /// Of a request or a notification that names nothing. `stream` is the request on whose own
    /// stream it came.
    pub(super) fn origin(&mut self, stream: Option<u64>, is_request: bool) -> Origin {
        let causes = Vec::from_iter(self.causes());
        if let Some((_, cause)) = causes.iter().find(|(id, _)| Some(*id) == stream) {
            return cause.origin();
        }
        let origin = likeliest(&causes);
        let are_calls = self.open_causes().any(|(_, cause)| cause.may_need_input);
        let open =
            self.open_causes().filter(|(_, it)| is_request && it.may_need_input == are_calls);
        let askers = Vec::from_iter(open.map(|(_, cause)| cause.operation.clone()));
        self.askers.extend(askers);
        origin
    }

    /// As [`Routes::origin`], among the requests that still await replies.
    pub(super) fn origin_among_open(&self) -> Origin {
        likeliest(&Vec::from_iter(self.open_causes()))
    }

    /// The one client that has asked for a task and has not been told its id. A task's status may
    /// come before that.
    pub(super) fn task_creator(&self) -> Option<Client> {
        let causes = Vec::from_iter(self.causes().filter(|(_, cause)| cause.asks_for_task));
        let Origin::Client(client) = likeliest(&causes) else { return None };
        Some(client)
    }

    pub(super) fn awaits_any(&self, ids: &[u64]) -> bool {
        ids.iter().any(|id| self.waiting.contains_key(id))
    }

    pub(super) fn has_abandoned_any(&self, ids: &[u64]) -> bool {
        ids.iter().any(|id| self.abandoned.contains_key(id))
    }

    /// These requests have not ended while a question was open, so it may have been theirs.
    pub(super) fn note_askers(&mut self, ids: &[u64]) {
        let open = ids.iter().filter_map(|id| self.waiting.get(id));
        self.askers.extend(open.map(|waiter| waiter.cause.operation.clone()));
    }

    /// The client that has made all the calls on this connection, if there is such a one.
    pub(super) fn sole_caller(&self) -> Option<Client> {
        self.caller.clone().filter(|(_, is_shared)| !is_shared).map(|(client, _)| client)
    }

    pub(super) fn has_had_a_caller(&self) -> bool {
        self.caller.is_some()
    }

    pub(super) fn has_had_several_callers(&self) -> bool {
        self.caller.as_ref().is_some_and(|(_, is_shared)| *is_shared)
    }

    /// Whether the server has asked something during such a request, and did not say for which.
    pub(super) fn is_asker(&self, request: &Request) -> bool {
        !self.askers.is_empty() && self.askers.contains(&operation(request))
    }

    /// The turn of `client`'s request, and whether that is the only one with a turn.
    pub(super) fn turn_of(&self, client: &Client) -> (Weak<Turn>, bool) {
        let causes = self.open_causes().map(|(_, cause)| cause);
        let with_turns = Vec::from_iter(causes.filter(|cause| cause.turn.strong_count() > 0));
        let is_its =
            |it: &&&Cause| it.downstream.as_ref().is_some_and(|it| Arc::ptr_eq(it, client));
        let turn = with_turns.iter().find(is_its).map(|cause| cause.turn.clone());
        (turn.unwrap_or_default(), with_turns.len() == 1)
    }

    /// Whether another client's request has given up its turn, and is still at the server.
    pub(super) fn has_suspended_request(&self, client: ClientId) -> bool {
        self.open_causes().any(|(_, cause)| cause.client() != client && cause.is_suspended())
    }

    pub(super) fn has_request_of(&self, client: ClientId) -> bool {
        self.waiting.values().any(|it| it.cause.may_need_input && it.cause.client() == client)
    }

    fn causes(&self) -> impl Iterator<Item = (u64, &Cause)> {
        self.abandoned.iter().map(|(id, it)| (*id, &it.cause)).chain(self.open_causes())
    }

    fn open_causes(&self) -> impl Iterator<Item = (u64, &Cause)> {
        self.waiting.iter().map(|(id, it)| (*id, &it.cause)).filter(|(_, cause)| cause.may_cause())
    }
}

/// A call is likelier to be the cause than a listing, and one that runs than one that waits for its
/// client. `causes` ends with the newest.
fn likeliest(causes: &[(u64, &Cause)]) -> Origin {
    let rank = |cause: &&Cause| (cause.may_need_input, !cause.is_suspended());
    let Some(best) = causes.iter().map(|(_, cause)| *cause).max_by_key(rank) else {
        return Origin::Unprompted;
    };
    let others = Vec::from_iter(causes.iter().filter(|(_, it)| it.client() != best.client()));
    let are_brief = best.may_need_input && others.iter().all(|(_, it)| !it.may_need_input);
    match best.origin() {
        origin if others.is_empty() => origin,
        Origin::Client(client) if are_brief => {
            Origin::Contested(client, others.iter().map(|(id, _)| *id).collect())
        }
        _ => Origin::Unknown,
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
        routes.finish(first, Instant::now());
        assert_eq!([asked(routes, None), asked(routes, Some(second))], [Some(2); 2]);
    }

    #[test]
    fn a_cancelled_call_that_may_yet_ask_keeps_questions_from_other_clients() {
        let (routes, start) = (&mut Routes::default(), Instant::now());
        let cancelled = call(routes, 1, "slow");
        routes.abandon(cancelled, true, start);
        let ping = routes.next_id();
        routes.finish(ping, start);
        call(routes, 2, "ask");
        let mut asked_at = |later| {
            routes.forget_abandoned(TIMEOUT, start + later);
            asked(routes, None)
        };
        assert_eq!([asked_at(2 * CANCEL_GRACE), asked_at(TIMEOUT)], [None, Some(2)]);
    }

    #[test]
    fn so_does_one_that_a_frozen_server_has_yet_to_read() {
        let (routes, start) = (&mut Routes::default(), Instant::now());
        let cancelled = call(routes, 1, "ask");
        routes.abandon(cancelled, true, start);
        call(routes, 2, "read");
        routes.forget_abandoned(TIMEOUT, start + 10 * TIMEOUT);
        assert_eq!(asked(routes, None), None);
    }

    #[test]
    fn so_does_one_of_a_tool_that_has_never_asked() {
        let (routes, start) = (&mut Routes::default(), Instant::now());
        let (finished, cancelled) = (call(routes, 1, "quiet"), call(routes, 1, "quiet"));
        routes.finish(finished, start);
        routes.abandon(cancelled, true, start);
        assert!(routes.has_fresh_cancellation(ClientId(2), start));
        call(routes, 2, "ask");
        routes.forget_abandoned(TIMEOUT, start + 2 * CANCEL_GRACE);
        assert_eq!(asked(routes, None), None);
    }
}
