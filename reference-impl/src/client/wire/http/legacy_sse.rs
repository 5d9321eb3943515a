//! The HTTP+SSE transport of 2024-11-05: one stream carries every answer, and lasts as long as the
//! session does.

use std::sync::Arc;

use reqwest::Method;
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use super::endpoint::Outgoing;
use super::events::{Events, StreamError};
use super::{Channel, media_type};
use crate::client::wire::error::{DisconnectError, TransportError};
use crate::rpc::MAX_MESSAGE_BYTES;

impl Channel {
    /// Returns where messages are to be posted, and the task that reads the stream.
    pub(super) async fn open_legacy_stream(
        self: &Arc<Self>,
    ) -> Result<(Url, AbortOnDropHandle<()>), TransportError> {
        let response = self.fetch(Outgoing::new(Method::GET, self.session_headers()), None).await?;
        let response = response.filter(|response| media_type(response) == "text/event-stream");
        let response = response.ok_or_else(|| {
            TransportError::Unusable("the URL does not lead to an event stream".to_owned())
        })?;
        let base = response.url().clone();
        let mut events = Events::new(response);
        let address = loop {
            let event = events.next().await.map_err(|_| {
                TransportError::Lost("its stream ended before it named an endpoint".to_owned())
            })?;
            if event.kind == "endpoint" {
                break event.data;
            }
        };
        let url = base.join(String::from_utf8_lossy(&address).trim()).ok();
        let mut url = url.filter(|url| url.origin() == base.origin()).ok_or_else(|| {
            TransportError::Unusable(
                "it names an endpoint at another origin, which is not used".to_owned(),
            )
        })?;
        let _ = url.set_username(self.endpoint.url.username());
        let _ = url.set_password(self.endpoint.url.password());

        // The task holds no handle on the channel, which owns it.
        let (inbox, health) = (self.inbox.clone(), self.health.clone());
        let reader = self.closed.clone().run_until_cancelled_owned(async move {
            let cause = loop {
                match events.next_message().await {
                    Ok(message) => drop(inbox.send((message, None)).await),
                    Err(StreamError::Endpoint) => {}
                    Err(StreamError::Ended(_)) => break DisconnectError::SessionExpired,
                    Err(StreamError::TooLarge) => {
                        let limit = MAX_MESSAGE_BYTES >> 20;
                        break DisconnectError::Failure(format!(
                            "it sent a message of over {limit} MiB"
                        ));
                    }
                }
            };
            health.report(cause);
        });
        Ok((url, AbortOnDropHandle::new(tokio::spawn(async { reader.await.unwrap_or_default() }))))
    }
}
