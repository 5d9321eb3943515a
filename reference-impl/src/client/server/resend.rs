//! When a request is sent again. Each reason counts once.

use std::sync::Arc;

use rmcp::model::{ClientRequest, ErrorCode};
use tokio::time::Instant;

use super::Server;
use super::call::{Failure, called_tool};
use crate::client::wire::{Listing, RequestError};
use crate::json::RawJson;

/// What the earlier attempts mean for the next.
#[derive(Default)]
pub(super) struct History {
    pub(super) may_have_run: bool,
    /// Fetched after a header mismatch, and used for the headers from then on.
    pub(super) fresh_listing: Option<Listing>,
    was_limited: bool,
    was_lost: bool,
    has_expired: bool,
}

impl Server {
    pub(super) async fn attempts(
        &self,
        request: &ClientRequest,
        deadline: Instant,
    ) -> Result<RawJson, Failure> {
        let mut history = History::default();
        loop {
            let listing = Arc::clone(&self.state().listing);
            let failure = match self.attempt(request, deadline, &history).await {
                Ok(result) => return Ok(result),
                Err(failure) => failure,
            };
            let is_worth_another = match &failure {
                Failure::Request(RequestError::RateLimited(_)) => {
                    !std::mem::replace(&mut history.was_limited, true)
                        && self.pause.until().is_none_or(|end| end < self.last_chance(deadline))
                }
                Failure::Request(RequestError::Expired) => {
                    history.has_expired = true;
                    !std::mem::replace(&mut history.was_lost, true)
                }
                Failure::Request(RequestError::Lost { written }) => {
                    history.may_have_run |= written;
                    !std::mem::replace(&mut history.was_lost, true)
                        && (!written || self.is_repeatable(request, &self.state().listing))
                }
                Failure::Request(RequestError::Rejected(error))
                    if error.code == ErrorCode::HEADER_MISMATCH
                        && history.fresh_listing.is_none() =>
                {
                    let relisting = self.listing_with_other_headers(request, &listing, deadline);
                    history.fresh_listing = Box::pin(relisting).await;
                    history.fresh_listing.is_some()
                }
                _ => false,
            };
            if is_worth_another {
                continue;
            }
            // Whatever became of this attempt, an earlier one may have run.
            // A proxy that lost its server during the call refuses just as for an expired session,
            // and only a new session tells the two apart.
            history.may_have_run |= history.has_expired && matches!(failure, Failure::Down(_));
            return Err(if history.may_have_run && failure.left_nothing_done() {
                Failure::Request(RequestError::Lost { written: true })
            } else {
                failure
            });
        }
    }

    /// Whether running the request twice does no more than running it once. Utilities only read.
    pub(super) fn is_repeatable(&self, request: &ClientRequest, listing: &Listing) -> bool {
        called_tool(request).is_none_or(|tool| {
            let hints = listing.tools.get(tool).and_then(|tool| tool.annotations.as_ref());
            hints.filter(|_| self.config.trusted).is_some_and(|hints| {
                hints.read_only_hint == Some(true) || hints.idempotent_hint == Some(true)
            })
        })
    }

    /// With the same headers a retry would fail again, or repeat a tool that used this code itself.
    async fn listing_with_other_headers(
        &self,
        request: &ClientRequest,
        used: &Listing,
        deadline: Instant,
    ) -> Option<Listing> {
        let session = self.state().session.clone().filter(|session| session.mirrors)?;
        let tool = called_tool(request)?;
        let fresh = Listing::fetch(&session, self.last_chance(deadline)).await.ok()?;
        (fresh.tools.contains_key(tool) && session.headers_differ(request, [used, &fresh]))
            .then_some(fresh)
    }
}
