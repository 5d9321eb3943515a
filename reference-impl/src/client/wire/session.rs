use std::borrow::Cow;

use futures::FutureExt;
use rmcp::model::{
    CancelledNotificationParam, ClientRequest, ErrorCode, GetExtensions, GetMeta, RequestId,
    ServerCapabilities,
};
use rmcp::service::PeerRequestOptions;
use rmcp::{ErrorData, Peer, RoleClient, ServiceError};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::breakage::Breakage;
use super::delivery::Delivery;
use super::frames::{DECLINED, UNUSABLE, result_text};
use super::http::ParameterHeaders;
use super::link::Mishap;
use super::listener::{self, Listener};
use super::{Listing, RawArguments, progress, request_headers};
use crate::config::Era;
use crate::json::RawJson;

/// The part of a connection that callers share.
#[derive(Clone)]
pub(crate) struct Session {
    pub(super) peer: Peer<RoleClient>,
    pub(super) listener: Listener,
    breakage: Breakage,
    era: Era,
    /// Whether arguments are repeated in headers, where a tool asks for that.
    pub(crate) mirrors: bool,
    asks_for_logs: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("the connection was lost")]
    Lost { written: bool },
    /// It was turned away as a request of a session that the server no longer has.
    #[error("the connection was lost")]
    Expired,
    #[error("it did not answer in time")]
    TimedOut { written: bool },
    #[error("it answered with error {}: {:?}", .0.code.0, .0.message)]
    Rejected(ErrorData),
    /// The server turned it away untouched.
    #[error("{0}")]
    Refused(String),
    /// The same, and it has said when the request may be sent again.
    #[error("{0}")]
    RateLimited(String),
    /// It answered with an HTTP status of refusal, perhaps after acting on it.
    #[error("{0}")]
    Declined(String),
    /// The server or a proxy broke down, perhaps after acting on it.
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Unusable(String),
}

impl Session {
    pub(super) fn new(
        peer: Peer<RoleClient>,
        breakage: Breakage,
        listener: Listener,
        over_http: bool,
    ) -> Self {
        let modern = peer.peer_info().filter(|info| !info.protocol_version.has_initialize());
        Self {
            era: if modern.is_some() { Era::Modern } else { Era::Legacy },
            mirrors: over_http && modern.is_some(),
            asks_for_logs: modern.is_some_and(|info| info.capabilities.logging.is_some()),
            peer,
            listener,
            breakage,
        }
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.breakage.token.is_cancelled()
    }

    pub(crate) fn doubt(&self) -> &Notify {
        &self.breakage.doubt
    }

    pub(crate) fn era(&self) -> Era {
        self.era
    }

    /// The request, with the headers that its tool asks for.
    pub(crate) fn prepared<'r>(
        &self,
        request: &'r ClientRequest,
        listing: &Listing,
    ) -> Cow<'r, ClientRequest> {
        let (mut prepared, headers) = (Cow::Borrowed(request), self.headers_for(request, listing));
        if !headers.0.is_empty() {
            prepared.to_mut().extensions_mut().insert(headers);
        }
        prepared
    }

    /// Whether the call would be sent with other headers by the one list than by the other.
    pub(crate) fn headers_differ(&self, call: &ClientRequest, lists: [&Listing; 2]) -> bool {
        self.headers_for(call, lists[0]).0 != self.headers_for(call, lists[1]).0
    }

    fn headers_for(&self, request: &ClientRequest, listing: &Listing) -> ParameterHeaders {
        let mut headers = Vec::new();
        if self.mirrors
            && let ClientRequest::CallToolRequest(call) = request
            && let Some(tool) = listing.tools.get(&*call.params.name)
            && let Some(RawArguments(arguments)) = call.extensions.get()
            && let Ok(mirrors) = request_headers::mirrors(&tool.input_schema)
        {
            headers.extend(mirrors.iter().filter_map(|it| it.header_for(arguments.as_str())));
        }
        ParameterHeaders(headers)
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
        if self.asks_for_logs {
            request.get_meta_mut().set_log_level(listener::wanted_log_level());
        }
        let _following = progress::follow(&mut request);
        let mut pending = Pending { session: self, delivery: &delivery, id: None };
        let exchange = async {
            let handle = self
                .peer
                .send_request_with_option(request, PeerRequestOptions::no_options())
                .await?;
            pending.id = Some(handle.id.clone());
            let answer = handle.await_response().await;
            pending.id = None;
            answer
        };
        match timeout_at(deadline, exchange).await {
            Ok(Ok(result)) => Ok(result_text(result)),
            Ok(Err(ServiceError::McpError(error))) if error.code == DECLINED => {
                Err(RequestError::Declined(error.message.into_owned()))
            }
            Ok(Err(ServiceError::McpError(error))) if error.code == UNUSABLE => {
                Err(RequestError::Unusable(error.message.into_owned()))
            }
            Ok(Err(ServiceError::McpError(error))) => {
                // The tool's annotations have changed since it was listed.
                if error.code == ErrorCode::HEADER_MISMATCH && self.mirrors && is_call {
                    self.listener.list_changed.notify_one();
                }
                Err(RequestError::Rejected(error))
            }
            Ok(Err(ServiceError::TransportSend(failure))) => {
                Err(match failure.error.downcast_ref() {
                    Some(Mishap::Refused { reason, .. }) => RequestError::Refused(reason.clone()),
                    Some(Mishap::RateLimited(reason)) => RequestError::RateLimited(reason.clone()),
                    Some(Mishap::Failed(reason)) => RequestError::Failed(reason.clone()),
                    Some(Mishap::Unusable(reason)) => RequestError::Unusable(reason.clone()),
                    Some(Mishap::Lost(_)) | None => delivery.loss(),
                })
            }
            Ok(Err(ServiceError::TransportClosed)) => {
                self.breakage.token.cancel();
                Err(delivery.loss())
            }
            Ok(Err(other)) => Err(RequestError::Unusable(other.to_string())),
            Err(_) => Err(RequestError::TimedOut { written: !delivery.withdraw() }),
        }
    }
}

/// Withdraws or cancels a request that is dropped while it still has an id.
struct Pending<'a> {
    session: &'a Session,
    delivery: &'a Delivery,
    id: Option<RequestId>,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(id) = self.id.take().filter(|_| !self.delivery.withdraw()) {
            let cancel = CancelledNotificationParam::new(
                Some(id),
                Some("the host stopped waiting".to_owned()),
            );
            // One poll queues it, ahead of whichever call takes this one's turn.
            let _ = tokio::task::unconstrained(self.session.peer.notify_cancelled(cancel))
                .now_or_never();
        }
    }
}
