//! Keeps open the stream on which a server announces that a list has changed, where that takes a request:
//! `subscriptions/listen` in the modern era, and a GET in the legacy era over Streamable HTTP.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rmcp::model::ErrorCode;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::error::RequestError;
use super::http::StreamEnd;
use super::session::Session;
use crate::config::{Era, ServerConfig};
use crate::json::{self, RawJson};

/// How long the first tool list waits for the stream to open. Some servers send no response until
/// they have something to announce.
const OPEN_TIMEOUT: Duration = Duration::from_millis(300);

/// Starts a task that reopens the stream whenever it ends. Returns once the stream is open, or
/// after [`OPEN_TIMEOUT`]. `None` if this connection needs no such stream.
pub(super) async fn follow(
    session: &Arc<Session>,
    &ServerConfig { reconnect, connect_timeout, .. }: &ServerConfig,
) -> Option<AbortOnDropHandle<()>> {
    let filter = filter(session);
    let channel = match session.era {
        Era::Modern if filter == "{}" => return None,
        Era::Modern => None,
        Era::Legacy => {
            Some(session.dispatcher.sender.channel().filter(|it| !it.is_legacy_sse())?.clone())
        }
    };
    let (session, (first_open, opened)) = (session.clone(), oneshot::channel());
    let task = AbortOnDropHandle::new(tokio::spawn(async move {
        let (mut first_open, mut failures) = (Some(first_open), 0);
        loop {
            let on_open = || {
                // Unless the first list is still to come, a change may have been missed.
                if first_open.take().is_none_or(|first_open| first_open.send(()).is_err()) {
                    session.list_changed().notify_one();
                    session.announce_changes();
                }
            };
            let start = Instant::now();
            let ending = match &channel {
                Some(channel) => channel.listen(on_open).await,
                None => subscribe(&session, &filter, connect_timeout, on_open).await,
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

/// The changes that the server says that it announces.
fn filter(session: &Session) -> String {
    let all = session.capabilities();
    let kinds = [
        (r#","toolsListChanged":true"#, all.tools.as_ref().and_then(|it| it.list_changed)),
        (r#","promptsListChanged":true"#, all.prompts.as_ref().and_then(|it| it.list_changed)),
        (r#","resourcesListChanged":true"#, all.resources.as_ref().and_then(|it| it.list_changed)),
    ];
    let announced = kinds.into_iter().filter(|(_, announces)| *announces == Some(true));
    json::object_of(announced.map(|(member, _)| member).collect())
}

async fn subscribe(
    session: &Session,
    filter: &str,
    limit: Duration,
    on_open: impl FnOnce(),
) -> StreamEnd {
    let changes = || session.dispatcher.handler.changes.load(Ordering::Relaxed);
    let (mut is_offered, mut before) = (true, changes());
    let on_open = |acknowledged: RawJson| {
        is_offered = json::members(acknowledged.as_str()).any(|(_, value)| value == "true");
        if is_offered {
            on_open();
            before = changes();
        }
        is_offered
    };
    match session.listen(filter, Instant::now() + limit, on_open).await {
        Err(RequestError::Rejected(error)) if error.code == ErrorCode::METHOD_NOT_FOUND => {
            StreamEnd::NotOffered
        }
        _ if !is_offered => StreamEnd::NotOffered,
        _ => StreamEnd::Ended { had_messages: changes() != before, retry: None },
    }
}
