//! Keeps open the stream on which a server sends `tools/list_changed`, where that takes a request:
//! `subscriptions/listen` in the modern era, and a GET in the legacy era over Streamable HTTP.

use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceError;
use rmcp::model::{ErrorCode, SubscriptionFilter};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::http::{Channel, StreamEnd};
use super::session::Session;
use crate::config::{Era, ServerConfig};

/// How long the first tool list waits for the stream to open. Some servers send no response until
/// they have something to announce.
const OPEN_TIMEOUT: Duration = Duration::from_millis(300);

/// Starts a task that reopens the stream whenever it ends. Returns once the stream is open, or
/// after [`OPEN_TIMEOUT`]. `None` if this connection needs no such stream.
pub(super) async fn follow(
    session: &Session,
    channel: Option<Arc<Channel>>,
    &ServerConfig { reconnect, connect_timeout, .. }: &ServerConfig,
) -> Option<AbortOnDropHandle<()>> {
    let announces =
        session.capabilities().tools.is_some_and(|tools| tools.list_changed == Some(true));
    let channel = match session.era {
        Era::Modern if announces => None,
        Era::Modern => return None,
        Era::Legacy => Some(channel.filter(|channel| !channel.is_legacy_sse())?),
    };
    let (session, (first_open, opened)) = (session.clone(), oneshot::channel());
    let task = AbortOnDropHandle::new(tokio::spawn(async move {
        let (mut first_open, mut failures) = (Some(first_open), 0);
        loop {
            let on_open = || {
                // Unless the first list is still to come, a change may have been missed.
                if first_open.take().is_none_or(|first_open| first_open.send(()).is_err()) {
                    session.handler.list_changed.notify_one();
                }
            };
            let start = Instant::now();
            let ending = match &channel {
                Some(channel) => channel.listen(on_open).await,
                None => subscribe(&session, connect_timeout, on_open).await,
            };
            let StreamEnd::Ended { had_messages, retry } = ending else { return };
            first_open = None;
            let was_healthy = had_messages || start.elapsed() >= 10 * reconnect.initial_backoff;
            failures = if was_healthy { 1 } else { u32::saturating_add(failures, 1) };
            sleep(reconnect.pause(failures, fastrand::f64()).max(retry.unwrap_or_default())).await;
        }
    }));
    let _ = timeout(OPEN_TIMEOUT, opened).await;
    Some(task)
}

async fn subscribe(session: &Session, limit: Duration, on_open: impl FnOnce()) -> StreamEnd {
    let mut filter = SubscriptionFilter::default();
    filter.tools_list_changed = Some(true);
    let mut had_messages = false;
    match timeout(limit, session.peer.listen(filter)).await {
        Ok(Ok(subscription)) if subscription.acknowledged().tools_list_changed != Some(true) => {
            return StreamEnd::NotOffered;
        }
        Ok(Ok(mut subscription)) => {
            on_open();
            while let Ok(Some(_)) = subscription.next().await {
                had_messages = true;
                session.handler.list_changed.notify_one();
            }
        }
        Ok(Err(ServiceError::McpError(error))) if error.code == ErrorCode::METHOD_NOT_FOUND => {
            return StreamEnd::NotOffered;
        }
        Ok(Err(_)) | Err(_) => {}
    }
    StreamEnd::Ended { had_messages, retry: None }
}
