//! A request to a server, in a form that can be sent more than once and in either era.

use std::sync::{Arc, Weak};

use reqwest::header::HeaderName;

use super::turn::Turn;
use crate::json::RawJson;
use crate::rpc::names::{self, CALL_TOOL, GET_PROMPT, READ_RESOURCE, TASK_RESULT};
use crate::rpc::{Delivery, Downstream, Frame, Relayed};

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub(crate) method: &'static str,
    /// The tool, prompt, resource or task that it is about.
    pub(crate) target: Option<Arc<str>>,
    pub(crate) arguments: Option<RawJson>,
    pub(crate) relayed: Relayed,
    /// Whether a client that can give the input is sent an `input_required` result as it is.
    pub(crate) passes_interim: bool,
    /// Whether it may be sent while a call to the same server runs, if no other client is in its way.
    pub(crate) may_skip_queue: bool,
    /// Set if it can be given up while a modern client is asked for input.
    pub(super) turn: Weak<Turn>,
    /// The host declares the tasks extension, and follows the task itself.
    pub(super) follows_task: bool,
    /// The arguments that the tool wants repeated in headers.
    pub(super) headers: Vec<(HeaderName, String)>,
}

/// A request that is ready for a transport.
pub(super) struct Encoded<'a> {
    pub(super) id: u64,
    pub(super) request: &'a Request,
    /// The members of `_meta` by which a request of 2026-07-28 says who sends it. Empty in the
    /// earlier era.
    pub(super) context: &'a str,
    pub(super) frame: Frame,
    pub(super) delivery: Delivery,
}

impl Request {
    pub(crate) fn new(method: &'static str) -> Self {
        Self { method, ..Self::default() }
    }

    pub(crate) fn about(method: &'static str, target: impl Into<Arc<str>>) -> Self {
        Self { target: Some(target.into()), ..Self::new(method) }
    }

    /// Adds a member to the params. `value` is JSON text.
    pub(crate) fn with(mut self, key: &str, value: &str) -> Self {
        self.relayed.members.extend([",\"", key, "\":", value]);
        self
    }

    pub(in crate::client) fn with_turn(self, turn: &Arc<Turn>) -> Self {
        Self { turn: Arc::downgrade(turn), ..self }
    }

    pub(crate) fn tool(&self) -> Option<&str> {
        self.target.as_deref().filter(|_| self.method == CALL_TOOL)
    }

    pub(crate) fn downstream(&self) -> Option<&Arc<dyn Downstream>> {
        self.relayed.downstream.as_ref()
    }

    /// Whether a server may need input from the client to answer it.
    pub(crate) fn may_need_input(&self) -> bool {
        matches!(self.method, CALL_TOOL | GET_PROMPT | READ_RESOURCE | TASK_RESULT)
    }

    /// Whether it is a listing or a probe with no client behind it.
    pub(crate) fn is_the_hosts_own(&self) -> bool {
        self.downstream().is_none() && !self.may_need_input()
    }

    pub(crate) fn is_about_tasks(&self) -> bool {
        self.method.starts_with("tasks/")
    }

    /// A modern client can be asked nothing during a listing or a completion.
    pub(super) fn askable_client(&self) -> Option<&Arc<dyn Downstream>> {
        self.downstream().filter(|client| self.may_need_input() || !client.is_modern())
    }

    /// A request that goes on with this one, for the same client.
    pub(super) fn follow_up(&self, method: &'static str, target: &str) -> Self {
        let relayed = Relayed { downstream: self.downstream().cloned(), ..Relayed::default() };
        Self {
            relayed,
            turn: self.turn.clone(),
            follows_task: self.follows_task,
            ..Self::about(method, target)
        }
    }

    /// Its progress token, if it has one, is its id.
    pub(super) fn encode<'a>(&'a self, id: u64, context: &'a str) -> Encoded<'a> {
        let Relayed { downstream, members, meta, round, task } = &self.relayed;
        let mut frame = Frame::begin_request(id, self.method);
        let mut params = frame.object();
        if let Some((key, target)) = names::target_key(self.method).zip(self.target.as_ref()) {
            params.key(key).string(target);
        }
        let wants_progress = downstream.as_ref().is_some_and(|it| it.wants_progress());
        if wants_progress || !context.is_empty() || !meta.is_empty() {
            let mut all = params.key("_meta").object();
            all.members(context).members(meta);
            if wants_progress {
                all.key("progressToken").number(id);
            }
            all.end();
        }
        if !context.is_empty() {
            params.members(round);
        } else if let Some(task) = task {
            params.key("task").json(task);
        }
        if let Some(arguments) = &self.arguments {
            params.key("arguments").json(arguments);
        }
        params.members(members);
        params.end().text("}");
        Encoded { id, request: self, context, frame, delivery: Delivery::default() }
    }
}
