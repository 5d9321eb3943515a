//! What goes on beside the calls while a connection is up.

use std::convert::Infallible;
use std::time::Duration;

use rmcp::model::{ClientRequest, ListToolsRequest, PingRequest};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::Server;
use crate::wire::{Listing, RequestError, Session};

/// Notifications that come within this time share one listing.
const SHORTEST_GAP: Duration = Duration::from_millis(50);
/// The gap grows to this for a server that keeps announcing changes and has none.
const LONGEST_GAP: Duration = Duration::from_secs(2);

/// Lists the tools again after each `list_changed`. `publish` says whether they had changed.
pub(super) async fn refresh(
    server: &Server,
    session: &Session,
    list_changed: &Notify,
    publish: impl Fn(Listing) -> bool,
) -> Infallible {
    let (mut gap, mut failures) = (SHORTEST_GAP, 0u32);
    loop {
        let idle_since = Instant::now();
        if failures == 0 {
            list_changed.notified().await;
        } else {
            let _ = timeout(
                server.config.reconnect.pause(failures, fastrand::f64()),
                list_changed.notified(),
            )
            .await;
        }
        if idle_since.elapsed() > SHORTEST_GAP {
            gap = SHORTEST_GAP;
        }
        sleep(gap).await;
        // The listing below covers whatever was announced up to here.
        let _ = futures::FutureExt::now_or_never(list_changed.notified());

        let changed = match Listing::fetch(session, Instant::now() + server.config.connect_timeout)
            .await
        {
            Ok(listing) => {
                failures = 0;
                publish(listing)
            }
            Err(error) => {
                failures = failures.saturating_add(1);
                tracing::warn!(
                    "MCP server '{}' keeps its old tools for now, since listing them failed: {error}",
                    server.name()
                );
                false
            }
        };
        gap = if changed { SHORTEST_GAP } else { (gap * 2).min(LONGEST_GAP) };
    }
}

/// Probes a quiet connection, and returns once it has proved dead.
pub(super) async fn keep_alive(server: &Server, session: &Session) -> String {
    let interval = server.config.keepalive_interval;
    let quiet_since = || server.state().lifecycle.quiet_since();
    let goes_unanswered = async |request| {
        matches!(
            session.request(request, Instant::now() + server.config.connect_timeout).await,
            Err(RequestError::TimedOut { .. })
        )
    };
    let mut probed = Instant::now();
    loop {
        let before = quiet_since();
        sleep_until(before.map_or_else(Instant::now, |since| since.max(probed)) + interval).await;
        if before.is_none() || quiet_since() != before {
            continue;
        }
        // Some servers ignore ping, so silence is confirmed by a request that none may ignore. A
        // call in the meantime voids the probe: a busy server may be unable to answer.
        if goes_unanswered(ClientRequest::PingRequest(PingRequest::default())).await
            && quiet_since() == before
            && goes_unanswered(ClientRequest::ListToolsRequest(ListToolsRequest::default())).await
            && quiet_since() == before
        {
            return "it has stopped answering".to_owned();
        }
        probed = Instant::now();
    }
}
