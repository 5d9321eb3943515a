//! Sends requests on an established connection, each with a deadline, and says of a failed one
//! whether it was written.

use futures::FutureExt;
use rmcp::model::{
    CancelledNotificationParam, ClientRequest, ErrorCode, GetExtensions, GetMeta, RequestId,
    ServerCapabilities,
};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleClient, ServiceError};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::delivery::Delivery;
use super::error::{RequestError, TransportError};
use super::frames::{DECLINED, UNUSABLE, result_text};
use super::health::Health;
use super::incoming::{self, IncomingHandler};
use super::progress;
use crate::config::Era;
use crate::json::RawJson;

/// The part of a connection that callers share.
#[derive(Clone)]
pub(crate) struct Session {
    pub(super) peer: Peer<RoleClient>,
    pub(super) handler: IncomingHandler,
    health: Health,
    pub(crate) era: Era,
    /// Whether arguments are repeated in headers, where a tool asks for that.
    pub(crate) uses_param_headers: bool,
    /// Whether each request names a log level, as the modern era requires for log messages.
    sets_log_level: bool,
}

impl Session {
    pub(super) fn new(
        peer: &Peer<RoleClient>,
        health: Health,
        handler: IncomingHandler,
        over_http: bool,
    ) -> Self {
        let modern = peer.peer_info().filter(|info| !info.protocol_version.has_initialize());
        Self {
            era: if modern.is_some() { Era::Modern } else { Era::Legacy },
            uses_param_headers: over_http && modern.is_some(),
            sets_log_level: modern.is_some_and(|info| info.capabilities.logging.is_some()),
            peer: peer.clone(),
            handler,
            health,
        }
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.health.broken.is_cancelled()
    }

    /// Holds a permit after an HTTP error which may mean that the server has lost the session.
    pub(crate) fn suspect(&self) -> &Notify {
        &self.health.suspect
    }

    /// Holds a permit once the server has said that its tools changed.
    pub(crate) fn list_changed(&self) -> &Notify {
        &self.handler.list_changed
    }

    pub(crate) fn revision(&self) -> Option<String> {
        self.peer.peer_info().map(|info| info.protocol_version.to_string())
    }

    pub(crate) fn capabilities(&self) -> ServerCapabilities {
        self.peer.peer_info().map(|info| info.capabilities.clone()).unwrap_or_default()
    }

    /// Sends a request as it is, past rmcp's cache, which can serve a dead server's old answers.
    /// When the deadline passes or the future is dropped, the request is withdrawn or cancelled.
    pub(crate) async fn request(
        &self,
        mut request: ClientRequest,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        let is_call = matches!(request, ClientRequest::CallToolRequest(_));
        let delivery = Delivery::default();
        request.extensions_mut().insert(delivery.clone());
        if self.sets_log_level {
            request.get_meta_mut().set_log_level(incoming::wanted_log_level());
        }
        let _subscription = progress::subscribe(&mut request);
        let mut pending = Pending { peer: &self.peer, delivery: &delivery, id: None };
        let exchange = async {
            let options = PeerRequestOptions::no_options();
            let handle = self.peer.send_request_with_option(request, options).await?;
            pending.id = Some(handle.id.clone());
            let answer = handle.await_response().await;
            pending.id = None;
            answer
        };
        let Ok(outcome) = timeout_at(deadline, exchange).await else {
            return Err(RequestError::TimedOut { written: !delivery.withdraw() });
        };
        outcome.map(result_text).map_err(|error| match error {
            ServiceError::McpError(error) => match error.code {
                DECLINED => RequestError::Declined(error.message.into_owned()),
                UNUSABLE => RequestError::Unusable(error.message.into_owned()),
                // The tool's `x-mcp-header` annotations have changed since it was listed.
                ErrorCode::HEADER_MISMATCH if self.uses_param_headers && is_call => {
                    self.list_changed().notify_one();
                    RequestError::Rejected(error)
                }
                _ => RequestError::Rejected(error),
            },
            ServiceError::TransportSend(failure) => match failure.error.downcast_ref() {
                Some(TransportError::Refused { reason, .. }) => {
                    RequestError::Refused(reason.clone())
                }
                Some(TransportError::RateLimited(reason)) => {
                    RequestError::RateLimited(reason.clone())
                }
                Some(TransportError::Failed(reason)) => RequestError::Failed(reason.clone()),
                Some(TransportError::Unusable(reason)) => RequestError::Unusable(reason.clone()),
                Some(TransportError::Lost(_)) | None => delivery.lost_error(),
            },
            ServiceError::TransportClosed => {
                self.health.broken.cancel();
                delivery.lost_error()
            }
            other => RequestError::Unusable(other.to_string()),
        })
    }
}

/// Withdraws or cancels a request that is dropped while it still has an id.
struct Pending<'a> {
    peer: &'a Peer<RoleClient>,
    delivery: &'a Delivery,
    id: Option<RequestId>,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.id.take().filter(|_| !self.delivery.withdraw()) {
            let reason = Some("the host stopped waiting".to_owned());
            let cancel =
                self.peer.notify_cancelled(CancelledNotificationParam::new(Some(id), reason));
            // One poll queues the notification, so it goes out before the next call in line.
            let _ = tokio::task::unconstrained(cancel).now_or_never();
        }
    }
}
