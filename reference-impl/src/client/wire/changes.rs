//! Keeps open the stream on which a server announces changes, where that takes a request: a
//! subscription in the modern era, and a GET in the earlier one over Streamable HTTP.

use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceError;
use rmcp::model::SubscriptionFilter;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Session;
use super::http::Channel;
use crate::config::{Era, ServerConfig};

/// How long the first tool list waits for the stream. Some servers are silent until they have news.
const HEAD_START: Duration = Duration::from_millis(300);

/// How one try at the stream ended.
pub(super) enum Ending {
    /// The server has no such stream.
    NotOffered,
    Ended {
        had_news: bool,
        retry: Option<Duration>,
    },
}

/// Returns once the stream is open, or has had its time.
pub(super) async fn follow(
    session: &Session,
    channel: Option<Arc<Channel>>,
    &ServerConfig { reconnect, connect_timeout, .. }: &ServerConfig,
) -> Option<AbortOnDropHandle<()>> {
    let announces =
        session.capabilities().tools.is_some_and(|tools| tools.list_changed == Some(true));
    let channel = match session.era() {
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
                    session.listener.list_changed.notify_one();
                }
            };
            let start = Instant::now();
            let ending = match &channel {
                Some(channel) => channel.listen(on_open).await,
                None => subscribe(&session, connect_timeout, on_open).await,
            };
            let Ending::Ended { had_news, retry } = ending else { return };
            first_open = None;
            let was_sound = had_news || start.elapsed() >= 10 * reconnect.initial_backoff;
            failures = if was_sound { 1 } else { u32::saturating_add(failures, 1) };
            sleep(reconnect.pause(failures, fastrand::f64()).max(retry.unwrap_or_default())).await;
        }
    }));
    let _ = timeout(HEAD_START, opened).await;
    Some(task)
}

async fn subscribe(session: &Session, patience: Duration, on_open: impl FnOnce()) -> Ending {
    let mut filter = SubscriptionFilter::default();
    filter.tools_list_changed = Some(true);
    let mut had_news = false;
    let Ok(acknowledged) = timeout(patience, session.peer.listen(filter)).await else {
        return Ending::Ended { had_news, retry: None };
    };
    match acknowledged {
        Ok(subscription) if subscription.acknowledged().tools_list_changed != Some(true) => {
            return Ending::NotOffered;
        }
        Ok(mut subscription) => {
            on_open();
            while let Ok(Some(_)) = subscription.next().await {
                had_news = true;
                session.listener.list_changed.notify_one();
            }
        }
        Err(ServiceError::McpError(error))
            if error.code == rmcp::model::ErrorCode::METHOD_NOT_FOUND =>
        {
            return Ending::NotOffered;
        }
        Err(_) => {}
    }
    Ending::Ended { had_news, retry: None }
}
