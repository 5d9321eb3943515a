//! A call's way to the server: past the breaker, through the queue, onto a connection.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{CallToolRequest, CallToolRequestParams, ClientRequest, GetMeta};

use tokio::sync::SemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::breaker::{Evidence, Pass};
use super::lifecycle::Admission;
use super::resend::History;
use super::{Server, results};
use crate::client::wire::{
    Listing, RawArguments, RequestError, Session, WantsProgress, error_data,
};
use crate::json::{RawJson, offload_if_large};
use crate::registry::{RawOutcome, ToolCall, ToolError};

impl Server {
    pub(super) async fn call_tool(&self, tool: &str, mut call: ToolCall) -> RawOutcome {
        let arguments = call.arguments_text();
        call.raw_arguments = Some(arguments.clone());
        let active = self.obtain_approval(tool, &call).await?;
        let mut request = CallToolRequest::new(CallToolRequestParams::new(tool.to_owned()));
        request.extensions.insert(RawArguments(arguments));
        if let Some(caller) = call.progress {
            request.extensions.insert(WantsProgress(caller));
        }
        let mut request = ClientRequest::CallToolRequest(request);
        if let Some(meta) = active.meta() {
            request.get_meta_mut().extend(meta.into());
        }
        let answer = self.exchange(request, self.deadline()).await;
        self.relist_after_call();
        let answer = answer?;
        let redactor = Arc::clone(&self.redactor);
        offload_if_large(answer.as_str().len(), move || results::read(&answer, &redactor))
            .await
            .ok_or_else(|| self.bad_answer("it is not a tool result"))
    }

    pub(super) fn deadline(&self) -> Instant {
        Instant::now() + self.config.timeout
    }

    /// Sends a request on a caller's behalf and keeps the breaker's books.
    pub(super) async fn exchange(
        &self,
        request: ClientRequest,
        deadline: Instant,
    ) -> Result<RawJson, ToolError> {
        let mut ticket = self.pass_breaker()?;
        let _turn = self.wait_for_turn(deadline).await?;
        if ticket.pass == Pass::Normal && self.turn.is_some() {
            // The calls ahead of this one may have opened the breaker.
            ticket = self.pass_breaker()?;
        }

        let outcome = self.attempts(&request, deadline).await;
        ticket.evidence = match &outcome {
            Ok(_) => Evidence::Answered,
            // It spent part of its time behind a call that the server did answer.
            Err(Failure::Request(RequestError::TimedOut { .. }))
                if self.turn.is_some()
                    && self.state().last_answer > Some(deadline - self.config.timeout) =>
            {
                Evidence::Nothing
            }
            Err(failure) => failure.evidence(),
        };
        // Booked while the turn is still held, so that the next in line sees it.
        drop(ticket);
        outcome.map_err(|failure| self.explain(failure))
    }

    pub(super) fn bad_answer(&self, reason: &str) -> ToolError {
        ToolError::BadAnswer { server: self.name().to_owned(), reason: self.presentable(reason) }
    }

    pub(super) async fn attempt(
        &self,
        request: &ClientRequest,
        deadline: Instant,
        history: &History,
    ) -> Result<RawJson, Failure> {
        if let Some(end) = self.pause.until().filter(|end| *end >= self.last_chance(deadline)) {
            let left = (end - Instant::now()).as_secs() + 1;
            let reason =
                format!("it has asked to be left alone for another {left}s (HTTP Retry-After)");
            return Err(Failure::Request(RequestError::Refused(reason)));
        }
        let mut lease = self.lease(deadline).await.map_err(Failure::Down)?;
        // A new process may list other tools than the one that the caller was offered.
        if !is_listed(request, &lease.listing)
            || (history.may_have_run && !self.is_repeatable(request, &lease.listing))
        {
            return Err(Failure::Delisted);
        }
        let listing = history.fresh_listing.as_ref().unwrap_or(&lease.listing);
        let outcome = lease
            .session
            .converse(&lease.session.prepared(request, listing), deadline)
            .await
            .map_err(Failure::Request);
        lease.answered =
            outcome.as_ref().err().is_none_or(|failure| failure.evidence() == Evidence::Answered);
        outcome
    }

    fn pass_breaker(&self) -> Result<Ticket<'_>, ToolError> {
        match self.state().breaker.admit(Instant::now()) {
            Ok(pass) => Ok(Ticket { server: self, pass, evidence: Evidence::Nothing }),
            Err(left) => Err(ToolError::BreakerOpen {
                server: self.name().to_owned(),
                failures: self.config.breaker.threshold,
                left,
            }),
        }
    }

    /// Sent with a sliver of time left, a call would be cancelled at once, its outcome unknown.
    pub(super) fn last_chance(&self, deadline: Instant) -> Instant {
        deadline - (self.config.timeout / 5).min(Duration::from_secs(1))
    }

    async fn wait_for_turn(
        &self,
        deadline: Instant,
    ) -> Result<Option<SemaphorePermit<'_>>, ToolError> {
        let Some(turn) = &self.turn else { return Ok(None) };
        match timeout_at(self.last_chance(deadline), turn.acquire()).await {
            Ok(Ok(permit)) => Ok(Some(permit)),
            _ => Err(self.not_sent(format!(
                "it timed out behind earlier calls (the timeout is {:?})",
                self.config.timeout
            ))),
        }
    }

    /// Waits for a connection, but for one attempt at most. `Err` says why there is none.
    async fn lease(&self, deadline: Instant) -> Result<Lease<'_>, String> {
        let mut waiting: Option<Waiting<'_>> = None;
        loop {
            let news = pin!(self.news.notified());
            let mut ask_again = deadline;
            {
                let mut state = self.state();
                // The server's task may not have heard yet that the session is broken.
                if !state.session.as_ref().is_some_and(|session| session.is_broken()) {
                    let admission = state.lifecycle.admit(Instant::now(), deadline);
                    if let (Admission::Go, Some(session)) = (admission, state.session.clone()) {
                        return Ok(Lease {
                            server: self,
                            session,
                            listing: Arc::clone(&state.listing),
                            answered: false,
                        });
                    }
                    if let Admission::WaitUntil(until) = admission {
                        ask_again = until;
                    }
                    let attempt_failed = waiting
                        .as_ref()
                        .is_some_and(|since| since.failed_attempts != state.failed_attempts);
                    if admission == Admission::Refuse || attempt_failed {
                        return Err(format!("it is down, because {}", state.trouble));
                    }
                }
                if waiting.is_none() {
                    state.lifecycle.on_wait_start();
                    waiting =
                        Some(Waiting { server: self, failed_attempts: state.failed_attempts });
                    self.demand.notify_one();
                }
            }
            if timeout_at(ask_again, news).await.is_err() && ask_again == deadline {
                return Err(format!(
                    "it timed out after {:?} while the server was starting",
                    self.config.timeout
                ));
            }
        }
    }

    fn explain(&self, failure: Failure) -> ToolError {
        let server = self.name().to_owned();
        match failure {
            Failure::Down(reason) => self.not_sent(reason),
            Failure::Delisted => self.not_sent("it no longer offers this tool".to_owned()),
            Failure::Request(RequestError::Lost { written: false } | RequestError::Expired) => {
                self.not_sent("the connection was lost".to_owned())
            }
            Failure::Request(RequestError::TimedOut { written: false }) => self.not_sent(format!(
                "it timed out after {:?} before it could be sent",
                self.config.timeout
            )),
            Failure::Request(RequestError::Lost { written: true }) => {
                ToolError::OutcomeUnknown { server }
            }
            Failure::Request(RequestError::TimedOut { written: true }) => {
                ToolError::TimedOut { server, timeout: self.config.timeout }
            }
            Failure::Request(RequestError::Rejected(error)) => {
                let mut message = self.redactor.redact(&error.message).into_owned();
                if let Some(data) = error_data(&error).map(RawJson::new) {
                    let data = results::redact_json(data.as_str(), &self.redactor);
                    message.extend([" (data: ", &data, ")"]);
                }
                ToolError::Rejected { server, code: error.code.0, message }
            }
            Failure::Request(RequestError::Refused(reason) | RequestError::RateLimited(reason)) => {
                self.not_sent(self.presentable(&reason))
            }
            Failure::Request(RequestError::Failed(reason) | RequestError::Declined(reason)) => {
                ToolError::ServerFailed { server, reason: self.presentable(&reason) }
            }
            Failure::Request(RequestError::Unusable(reason)) => self.bad_answer(&reason),
        }
    }

    fn not_sent(&self, reason: String) -> ToolError {
        ToolError::NotSent { server: self.name().to_owned(), reason }
    }
}

pub(super) enum Failure {
    Down(String),
    Delisted,
    Request(RequestError),
}

impl Failure {
    fn evidence(&self) -> Evidence {
        match self {
            Self::Request(RequestError::Rejected(_) | RequestError::Unusable(_)) => {
                Evidence::Answered
            }
            Self::Request(
                RequestError::Refused(_) | RequestError::RateLimited(_) | RequestError::Declined(_),
            )
            | Self::Delisted => Evidence::Nothing,
            Self::Request(_) | Self::Down(_) => Evidence::Unanswered,
        }
    }

    pub(super) fn left_nothing_done(&self) -> bool {
        use RequestError::{Expired, Lost, RateLimited, Refused, TimedOut};
        matches!(
            self,
            Self::Down(_)
                | Self::Delisted
                | Self::Request(
                    Lost { written: false }
                        | TimedOut { written: false }
                        | Expired
                        | Refused(_)
                        | RateLimited(_)
                )
        )
    }
}

pub(super) fn called_tool(request: &ClientRequest) -> Option<&str> {
    match request {
        ClientRequest::CallToolRequest(call) => Some(&call.params.name),
        _ => None,
    }
}

fn is_listed(request: &ClientRequest, listing: &Listing) -> bool {
    called_tool(request).is_none_or(|tool| listing.tools.contains_key(tool))
}

// These three do their bookkeeping on drop, since a caller may drop the call at any await.

struct Ticket<'a> {
    server: &'a Server,
    pass: Pass,
    evidence: Evidence,
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.server.state().breaker.on_end(self.pass, self.evidence, Instant::now());
    }
}

struct Waiting<'a> {
    server: &'a Server,
    failed_attempts: u64,
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.server.state().lifecycle.on_wait_end();
        self.server.demand.notify_one();
    }
}

struct Lease<'a> {
    server: &'a Server,
    session: Arc<Session>,
    listing: Arc<Listing>,
    answered: bool,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let (mut state, now) = (self.server.state(), Instant::now());
        state.lifecycle.on_call_end(now, self.answered);
        if self.answered {
            state.last_answer = Some(now);
        }
        if state.lifecycle.has_limits() {
            self.server.demand.notify_one();
        }
    }
}
