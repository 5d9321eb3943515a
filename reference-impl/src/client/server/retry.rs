//! Sends a request, and sends it again where that cannot run a tool twice: after a rate limit, a
//! lost connection or a header mismatch, once for each.

use std::sync::Arc;

use rmcp::model::ErrorCode;
use tokio::time::{Instant, timeout_at};

use super::Server;
use super::breaker::Liveness;
use super::error::AttemptError;
use crate::client::wire::{Listing, Request, RequestError};
use crate::json::RawJson;

/// What the earlier attempts mean for the next.
#[derive(Default)]
struct History {
    may_have_run: bool,
    /// Fetched after a header mismatch, and used for the headers from then on.
    fresh_listing: Option<Box<Listing>>,
    was_limited: bool,
    was_lost: bool,
    has_expired: bool,
}

impl Server {
    pub(super) async fn attempts(
        &self,
        request: &Request,
        deadline: Instant,
    ) -> Result<RawJson, AttemptError> {
        let mut history = History::default();
        loop {
            let listing = Arc::clone(&self.state().listing);
            let error = match self.attempt(request, deadline, &history).await {
                Ok(result) => return Ok(result),
                Err(error) => error,
            };
            let should_retry = match &error {
                AttemptError::Request(RequestError::RateLimited(_)) => {
                    !std::mem::replace(&mut history.was_limited, true)
                        && self
                            .retry_after
                            .until()
                            .is_none_or(|end| end < self.send_deadline(deadline))
                }
                AttemptError::Request(RequestError::Expired) => {
                    history.has_expired = true;
                    !std::mem::replace(&mut history.was_lost, true)
                }
                AttemptError::Request(RequestError::Lost { written }) => {
                    history.may_have_run |= written;
                    !std::mem::replace(&mut history.was_lost, true)
                        && (!written || self.is_repeatable(request, &self.state().listing))
                }
                AttemptError::Request(RequestError::Rejected(data))
                    if data.code == ErrorCode::HEADER_MISMATCH
                        && history.fresh_listing.is_none() =>
                {
                    let relisting = self.listing_with_other_headers(request, &listing, deadline);
                    history.fresh_listing = Box::pin(relisting).await.map(Box::new);
                    history.fresh_listing.is_some()
                }
                _ => false,
            };
            if should_retry {
                continue;
            }
            // A proxy that lost its server during the call refuses just as for an expired session,
            // and only a new session tells the two apart.
            history.may_have_run |= history.has_expired
                && matches!(error, AttemptError::Down(_) | AttemptError::StartTimeout(_));
            // Whatever became of this attempt, an earlier one may have run.
            return Err(if history.may_have_run && error.was_not_executed() {
                AttemptError::Request(RequestError::Lost { written: true })
            } else {
                error
            });
        }
    }

    async fn attempt(
        &self,
        request: &Request,
        deadline: Instant,
        history: &History,
    ) -> Result<RawJson, AttemptError> {
        if let Some(end) =
            self.retry_after.until().filter(|end| *end >= self.send_deadline(deadline))
        {
            let left = (end - Instant::now()).as_secs() + 1;
            let reason =
                format!("it has asked to be left alone for another {left}s (HTTP Retry-After)");
            return Err(RequestError::Refused(reason).into());
        }
        let mut lease = self.lease(deadline).await?;
        // A new process may list other tools than the one that the caller was offered.
        if request.tool().is_some_and(|tool| !lease.listing.tools.contains_key(tool))
            || (history.may_have_run && !self.is_repeatable(request, &lease.listing))
        {
            return Err(AttemptError::Delisted);
        }
        let (session, listing) =
            (&lease.session, history.fresh_listing.as_deref().unwrap_or(&lease.listing));
        let with_headers =
            session.uses_param_headers.then(|| listing.add_headers(request)).flatten();
        let request = with_headers.as_deref().unwrap_or(request);
        // The rare paths are boxed, or they would enlarge the future of every call.
        if session.needs_preparing(request) {
            let prepared =
                Box::pin(timeout_at(self.send_deadline(deadline), session.prepare(request)));
            prepared.await.map_err(|_| RequestError::TimedOut { written: false })?;
        }
        let needs_task = request.tool().is_some_and(|tool| listing.needs_task(tool));
        let outcome = if needs_task && request.relayed.task.is_none() {
            Box::pin(session.request_as_task(request.clone(), deadline)).await
        } else {
            session.request_to_completion(request, deadline).await
        };
        let outcome = outcome.map_err(AttemptError::from);
        // Clients list after each restart, so a listing is no proof of health.
        lease.answered = request.may_need_input()
            && outcome.as_ref().err().is_none_or(|it| it.liveness() == Liveness::Answered);
        outcome
    }

    /// Whether running the request twice does no more than running it once. Only a tool can do more.
    fn is_repeatable(&self, request: &Request, listing: &Listing) -> bool {
        request.tool().is_none_or(|tool| self.config.trusted && listing.is_idempotent(tool))
    }

    /// A fresh tool list, if it gives the call other headers than `used` did. With the same headers
    /// a retry would fail again, or repeat a tool that returned this error code itself.
    async fn listing_with_other_headers(
        &self,
        request: &Request,
        used: &Listing,
        deadline: Instant,
    ) -> Option<Listing> {
        let session = self.state().session.clone().filter(|session| session.uses_param_headers)?;
        let tool = request.tool()?;
        let fresh = Listing::fetch(&session, used, self.send_deadline(deadline)).await.ok()?;
        let differs = fresh.headers_for(request) != used.headers_for(request);
        (fresh.tools.contains_key(tool) && differs).then_some(fresh)
    }
}
