//! A call's path to the server: approval, the breaker, the queue, and then the attempts in `retry`.
//! A failure becomes the [`ToolError`] that the caller sees.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::breaker::{Liveness, Permit};
use super::error::AttemptError;
use super::output::OutputCheck;
use super::{Server, results};
use crate::client::wire::{Request, RequestError, Turn};
use crate::config::Era;
use crate::json::{RawJson, offload_if_large};
use crate::registry::{NoResult, RawOutcome, ToolCall, ToolError};
use crate::rpc::names::{CALL_TOOL, URL_ELICITATION_REQUIRED};
use crate::rpc::{Capability, ClientId, RpcError};

impl Server {
    pub(super) async fn call_tool(
        &self,
        tool: &Arc<str>,
        call: &mut ToolCall,
        check: Option<Arc<OutputCheck>>,
    ) -> RawOutcome {
        if call.raw_arguments.is_none() {
            call.raw_arguments = Some(call.arguments_text());
        }
        let active = self.obtain_approval(tool, call).await?;
        let mut request = Request::about(CALL_TOOL, Arc::clone(tool));
        (request.relayed, request.arguments) = (call.take_relayed(), call.raw_arguments.take());
        active.add_to(&mut request.relayed.meta);
        // A client's next round is a call of its own, which would need approval again.
        request.passes_interim = !active.was_held;
        request.relayed.task.take_if(|_| !self.state().listing.has_tasks());

        let answer = self.exchange(&request, self.deadline()).await;
        self.relist_after_call();
        let answer = answer.map_err(|failure| match failure {
            // An earlier round of this call has reached the server.
            NoResult::Failed(ToolError::NotSent { server, reason })
                if !request.relayed.round.is_empty() =>
            {
                ToolError::ServerFailed { server, reason }.into()
            }
            other => other,
        })?;
        if is_interim(&request, &answer) {
            return Err(NoResult::Interim(self.redact_task(&answer)));
        }
        let mut result = self.read_result(answer).await?;
        if let Some(check) = self.own_output_check(&request, check) {
            Box::pin(check.apply(self, tool, &mut result)).await;
        }
        Ok(result)
    }

    /// Reads what the server has given as the result of a tool.
    pub(crate) async fn read_result(&self, answer: RawJson) -> RawOutcome {
        let redactor = Arc::clone(&self.redactor);
        offload_if_large(answer.as_str().len(), move || results::read(&answer, &redactor))
            .await
            .ok_or_else(|| self.bad_answer("it is not a tool result").into())
    }

    pub(crate) fn deadline(&self) -> Instant {
        Instant::now() + self.config.timeout
    }

    /// Sends a request on a caller's behalf, to the instance that is for its client.
    pub(super) async fn exchange(
        &self,
        request: &Request,
        deadline: Instant,
    ) -> Result<RawJson, NoResult> {
        loop {
            // Boxed, or this rare path would enlarge the future of every call.
            let instance = match self.has_instances() {
                true => Box::pin(self.instance_for(request, deadline)).await?,
                false => None,
            };
            let server = instance.as_ref().map_or(self, |instance| &instance.server);
            match server.exchange_here(self, request, deadline).await? {
                Err(AttemptError::Request(RequestError::Reassigned))
                    if Instant::now() < self.send_deadline(deadline) => {}
                outcome => {
                    return outcome.map_err(|error| self.explain(error, request.relayed.client()));
                }
            }
        }
    }

    /// Passes the breaker and the queue, or fails there. Then it tells the breaker how the attempts
    /// went. `first` is the server's first instance.
    async fn exchange_here(
        &self,
        first: &Self,
        request: &Request,
        deadline: Instant,
    ) -> Result<Result<RawJson, AttemptError>, ToolError> {
        let mut guard = self.enter_breaker()?;
        // A legacy server would not see that this goes on with a call, and would run it anew.
        if request.relayed.has_state() && self.state().era == Some(Era::Legacy) {
            return Err(self.not_sent(
                "its `requestState` is not of a call that is still under way".to_owned(),
            ));
        }
        // The queue is that of all instances, and must not wait for the start of one.
        if first.has_instances()
            && self.is_about_to_connect()
            && !first.instances.listings().is_empty()
            && let Err(error) = Box::pin(self.lease(deadline)).await
        {
            guard.liveness = error.liveness();
            return Ok(Err(error));
        }
        let mut permit = self.wait_in_queue(request, deadline).await?;
        let is_serial = permit.is_some() && !self.config.parallel_calls;
        if guard.permit == Permit::Normal && is_serial {
            // The calls ahead of this one may have opened the breaker.
            guard = self.enter_breaker()?;
        }

        let can_suspend = request
            .downstream()
            .is_some_and(|it| it.is_modern() && it.capabilities().can_be_asked());
        let turn = permit.take_if(|_| can_suspend).map(|permit| Arc::new(Turn::new(permit)));
        let with_turn = turn.as_ref().map(|turn| Box::new(request.clone().with_turn(turn)));
        let outcome = self.attempts(with_turn.as_deref().unwrap_or(request), deadline).await;
        guard.liveness = match &outcome {
            Ok(_) => Liveness::Answered,
            // It spent part of its timeout queued behind a call that the server did answer.
            Err(AttemptError::Request(RequestError::TimedOut { .. }))
                if is_serial && first.last_answer() > Some(deadline - self.config.timeout) =>
            {
                Liveness::Unknown
            }
            Err(error) => error.liveness(),
        };
        // Recorded before the queue's permit is released, so that the next call sees it.
        drop(guard);
        Ok(outcome)
    }

    fn is_about_to_connect(&self) -> bool {
        let state = self.state();
        state.session.is_none() || state.lifecycle.must_renew()
    }

    pub(crate) fn redact_error(&self, error: RpcError, client: ClientId) -> RpcError {
        // The URLs in it are for the client's user to open, and would not work with a part hidden.
        let is_for_user = error.code == URL_ELICITATION_REQUIRED && client != ClientId::default();
        RpcError {
            message: self.redactor.redact(&error.message).into_owned(),
            data: error
                .data
                .map(|data| if is_for_user { data } else { results::redact(data, &self.redactor) }),
            others: self.redactor.redact_json(&error.others).into(),
            code: error.code,
        }
    }

    pub(crate) fn bad_answer(&self, reason: &str) -> ToolError {
        ToolError::BadAnswer { server: self.name().to_owned(), reason: self.sanitize(reason) }
    }

    fn enter_breaker(&self) -> Result<BreakerGuard<'_>, ToolError> {
        let breaker = &mut self.state().breaker;
        match if breaker.is_at_rest() { Ok(Permit::Normal) } else { breaker.admit(Instant::now()) }
        {
            Ok(permit) => Ok(BreakerGuard { server: self, permit, liveness: Liveness::Unknown }),
            Err(left) => Err(ToolError::BreakerOpen {
                server: self.name().to_owned(),
                failures: self.config.breaker.threshold,
                left,
            }),
        }
    }

    /// The latest time at which to send a call. Any later, it would be cancelled at once with its
    /// outcome unknown.
    pub(super) fn send_deadline(&self, deadline: Instant) -> Instant {
        deadline - (self.config.timeout / 5).min(Duration::from_secs(1))
    }

    fn explain(&self, error: AttemptError, client: ClientId) -> NoResult {
        let AttemptError::Request(error) = error else {
            return self.not_sent(error.to_string()).into();
        };
        let (server, timeout) = (self.name().to_owned(), self.config.timeout);
        NoResult::Failed(match error {
            RequestError::Lost { written: false }
            | RequestError::Expired
            | RequestError::Reassigned => self.not_sent(error.to_string()),
            RequestError::TimedOut { written: false } => {
                self.not_sent(format!("it timed out after {timeout:?} before it could be sent"))
            }
            RequestError::Lost { written: true } => ToolError::OutcomeUnknown { server },
            RequestError::TimedOut { written: true } => ToolError::TimedOut { server, timeout },
            RequestError::Rejected(error) => {
                return NoResult::Rejected { server, error: self.redact_error(error, client) };
            }
            RequestError::Refused(reason) | RequestError::RateLimited(reason) => {
                self.not_sent(self.sanitize(&reason))
            }
            RequestError::Failed(reason) | RequestError::Declined(reason) => {
                ToolError::ServerFailed { server, reason: self.sanitize(&reason) }
            }
            RequestError::Unusable(reason) => self.bad_answer(&reason),
        })
    }

    pub(super) fn not_sent(&self, reason: String) -> ToolError {
        ToolError::NotSent { server: self.name().to_owned(), reason }
    }
}

/// Whether the answer is a task or a request for input, and the request's client expects such a one.
fn is_interim(request: &Request, answer: &RawJson) -> bool {
    match request.downstream() {
        Some(client) if client.is_modern() => match answer.get("resultType") {
            Some("\"input_required\"") => true,
            Some("\"task\"") => client.capabilities().has(Capability::TasksExtension),
            _ => false,
        },
        _ => request.relayed.task.is_some() && answer.get("task").is_some(),
    }
}

/// Returns a permit to the breaker when dropped, since a caller may drop the call at any await.
struct BreakerGuard<'a> {
    server: &'a Server,
    permit: Permit,
    liveness: Liveness,
}

impl Drop for BreakerGuard<'_> {
    fn drop(&mut self) {
        let breaker = &mut self.server.state().breaker;
        if self.liveness == Liveness::Unanswered || !breaker.is_at_rest() {
            breaker.on_end(self.permit, self.liveness, Instant::now());
        }
    }
}
