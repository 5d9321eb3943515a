//! What goes on beside the calls while a connection is up.

use std::convert::Infallible;
use std::time::Duration;

use futures::FutureExt;
use rmcp::model::{ClientRequest, ListToolsRequest, PingRequest};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Server;
use crate::client::host::RELISTING_PATIENCE;
use crate::client::wire::{Listing, RequestError, Session};
use crate::config::Era;

/// Notifications that come within this time share one listing.
const SHORTEST_GAP: Duration = Duration::from_millis(50);
/// The gap grows to this for a server that keeps announcing changes and has none.
const LONGEST_GAP: Duration = Duration::from_secs(2);

/// Lists the tools again after each `list_changed`, and when an expired list is wanted.
/// `publish` says whether they had changed.
pub(super) async fn refresh(
    server: &Server,
    session: &Session,
    list_changed: &Notify,
    publish: impl Fn(Listing) -> bool,
) -> Infallible {
    let (mut gap, mut failures) = (SHORTEST_GAP, 0u32);
    loop {
        let idle_since = Instant::now();
        let mut is_wanted = false;
        if failures == 0 {
            tokio::select! {
                () = list_changed.notified() => {}
                () = server.stale.notified() => is_wanted = true,
            }
        } else {
            let _ = timeout(
                server.config.reconnect.pause(failures, fastrand::f64()),
                list_changed.notified(),
            )
            .await;
        }
        server.state().is_outdated |= !is_wanted;
        if idle_since.elapsed() > SHORTEST_GAP {
            gap = SHORTEST_GAP;
        }
        // A listing that is slow, failing or needless is not worth anybody's wait.
        let _awaited = (failures == 0 && gap == SHORTEST_GAP).then(|| {
            AbortOnDropHandle::new(server.context.relistings.spawn(sleep(RELISTING_PATIENCE)))
        });
        if !is_wanted {
            sleep(gap).await;
        }
        // The listing below covers whatever was announced up to here.
        list_changed.notified().now_or_never();

        let changed = match Listing::fetch(session, Instant::now() + server.config.connect_timeout)
            .await
        {
            Ok(listing) => {
                failures = 0;
                publish(listing)
            }
            Err(error) => {
                server.state().freshness.on_failure();
                failures = failures.saturating_add(1);
                let error = server.presentable(&error.to_string());
                tracing::warn!(
                    "MCP server '{}' keeps its old tools for now, since listing them failed: {error}",
                    server.name()
                );
                false
            }
        };
        gap = if changed || is_wanted { SHORTEST_GAP } else { (gap * 2).min(LONGEST_GAP) };
    }
}

/// Probes a server that has answered nothing for a while, and returns once it has proved dead.
/// Calls that go unanswered do not put the probe off, or eager callers would keep it wedged.
pub(super) async fn keep_alive(server: &Server, session: &Session) -> String {
    let interval = server.config.keepalive_interval;
    let last_answer = || server.state().last_answer;
    let goes_unanswered = async |request| {
        let outcome =
            session.request(request, Instant::now() + server.config.connect_timeout).await;
        matches!(outcome, Err(RequestError::TimedOut { .. }))
    };
    // A server that is busy with a call may be unable to answer anything else.
    let between_calls = async || {
        while server.state().lifecycle.is_busy() {
            sleep(interval.min(Duration::from_secs(1))).await;
        }
    };
    let mut probed = Instant::now();
    loop {
        let before = last_answer();
        sleep_until(before.map_or(probed, |answered| answered.max(probed)) + interval).await;
        server.pause.over().await;
        between_calls().await;
        if last_answer() != before {
            continue;
        }
        // Some servers ignore ping, so silence is confirmed by a request that none may ignore.
        let has_ping = session.era() == Era::Legacy;
        if (!has_ping || goes_unanswered(ClientRequest::PingRequest(PingRequest::default())).await)
            && goes_unanswered(ClientRequest::ListToolsRequest(ListToolsRequest::default())).await
        {
            between_calls().await;
            if last_answer() == before {
                return "it has stopped answering".to_owned();
            }
        }
        probed = Instant::now();
    }
}

/// Returns once an HTTP error has proved to be about more than the request that met it. Not every
/// server that has forgotten a session says so in a way that can be recognised.
pub(super) async fn settle_doubts(server: &Server, session: &Session) -> String {
    loop {
        session.doubt().notified().await;
        server.pause.over().await;
        if session.capabilities().tools.is_none() {
            continue;
        }
        session.doubt().notified().now_or_never();
        let request = ClientRequest::ListToolsRequest(ListToolsRequest::default());
        let outcome =
            session.request(request, Instant::now() + server.config.connect_timeout).await;
        if let Some((error, ())) = outcome.err().zip(session.doubt().notified().now_or_never()) {
            return format!("listing its tools failed: {error}");
        }
    }
}
