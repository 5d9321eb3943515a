use futures::FutureExt;
use rmcp::model::{
    CancelledNotificationParam, ClientRequest, GetExtensions, ProgressToken, RequestId,
    ServerCapabilities, ServerResult,
};
use rmcp::service::PeerRequestOptions;
use rmcp::{ErrorData, Peer, RoleClient, ServiceError};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::delivery::Delivery;
use super::frames::UNUSABLE;
use super::progress::{ProgressRoutes, WantsProgress};

/// The part of a connection that callers share.
#[derive(Clone)]
pub(crate) struct Session {
    pub(super) peer: Peer<RoleClient>,
    pub(super) broken: CancellationToken,
    pub(super) progress: ProgressRoutes,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("the connection was lost")]
    Lost { written: bool },
    #[error("it did not answer in time")]
    TimedOut { written: bool },
    #[error("it answered with error {}: {:?}", .0.code.0, .0.message)]
    Rejected(ErrorData),
    #[error("{0}")]
    Unusable(String),
}

impl Session {
    pub(crate) fn is_broken(&self) -> bool {
        self.broken.is_cancelled()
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
    ) -> Result<ServerResult, RequestError> {
        let delivery = Delivery::default();
        request.extensions_mut().insert(delivery.clone());
        let wants_progress = request.extensions_mut().remove::<WantsProgress>();
        let mut pending = Pending { session: self, delivery: &delivery, id: None, route: None };
        let exchange = async {
            let handle = self
                .peer
                .send_request_with_option(request, PeerRequestOptions::no_options())
                .await?;
            pending.id = Some(handle.id.clone());
            if let Some(caller) = wants_progress {
                self.progress
                    .open(pending.route.insert(handle.progress_token.clone()).clone(), caller);
            }
            let answer = handle.await_response().await;
            pending.id = None;
            answer
        };
        match timeout_at(deadline, exchange).await {
            Ok(Ok(result)) => Ok(result),
            Ok(Err(ServiceError::McpError(error))) if error.code == UNUSABLE => {
                Err(RequestError::Unusable(error.message.into_owned()))
            }
            Ok(Err(ServiceError::McpError(error))) => Err(RequestError::Rejected(error)),
            Ok(Err(ServiceError::TransportClosed | ServiceError::TransportSend(_))) => {
                self.broken.cancel();
                Err(RequestError::Lost { written: !delivery.withdraw() })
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
    route: Option<ProgressToken>,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(token) = &self.route {
            self.session.progress.close(token);
        }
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
