//! The loops that run in a server's task while it is connected: listing the tools again, keepalive
//! probes, and checking an HTTP session that may be gone.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::Server;
use crate::client::context::RELISTING_TIMEOUT;
use crate::client::wire::{DisconnectError, Listing, Request, RequestError, Session};
use crate::config::Era;
use crate::rpc::names::LIST_TOOLS;

/// Notifications that come within this time share one listing.
const MIN_GAP: Duration = Duration::from_millis(50);
/// The gap grows to this for a server that keeps announcing changes and has none.
const MAX_GAP: Duration = Duration::from_secs(2);

/// Lists the tools again after each `list_changed`, and when an expired list is wanted.
/// `publish` says whether they had changed.
pub(super) async fn relist(
    server: &Server,
    session: &Session,
    publish: impl Fn(Listing) -> bool,
) -> Infallible {
    let list_changed = session.list_changed();
    let (mut gap, mut failures) = (MIN_GAP, 0u32);
    loop {
        let idle_since = Instant::now();
        let mut is_wanted = false;
        if failures == 0 {
            tokio::select! {
                () = list_changed.notified() => {}
                () = server.relist_wanted.notified() => is_wanted = true,
            }
        } else {
            let backoff = server.config.reconnect.pause(failures, fastrand::f64());
            let _ = timeout(backoff, list_changed.notified()).await;
        }
        server.state().is_outdated |= !is_wanted;
        if idle_since.elapsed() > MIN_GAP {
            gap = MIN_GAP;
        }
        // Makes `Host::wait_for_relisting` wait, unless listings have been failing or bringing no
        // change.
        let _awaited = (failures == 0 && gap == MIN_GAP).then(|| {
            AbortOnDropHandle::new(server.context.relistings.spawn(sleep(RELISTING_TIMEOUT)))
        });
        if !is_wanted {
            sleep(gap).await;
        }
        // The listing below covers whatever was announced up to here.
        list_changed.notified().now_or_never();

        let earlier = Arc::clone(&server.state().listing);
        let changed = match Listing::fetch(session, &earlier, deadline(server)).await {
            Ok(listing) => {
                failures = 0;
                publish(listing)
            }
            Err(error) => {
                server.state().freshness.on_failure();
                failures = failures.saturating_add(1);
                let error = server.sanitize(&error.to_string());
                let name = server.name();
                tracing::warn!(
                    "MCP server '{name}' keeps its old tools for now, since listing them failed: {error}"
                );
                false
            }
        };
        gap = if changed || is_wanted { MIN_GAP } else { (gap * 2).min(MAX_GAP) };
    }
}

/// Probes a server that has answered nothing for a while, and returns once it has proved dead.
/// Calls that go unanswered do not put the probe off, or eager callers would keep it wedged.
pub(super) async fn keep_alive(server: &Server, session: &Session) -> DisconnectError {
    let interval = server.config.keepalive_interval;
    let last_answer = || server.state().last_answer;
    let goes_unanswered = async |method| {
        let outcome = session.request(&Request::new(method), deadline(server)).await;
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
        server.retry_after.wait().await;
        between_calls().await;
        if last_answer() != before {
            continue;
        }
        // Some servers ignore ping, so silence is confirmed by a request that none may ignore.
        let has_ping = session.era == Era::Legacy;
        if (!has_ping || goes_unanswered("ping").await) && goes_unanswered(LIST_TOOLS).await {
            between_calls().await;
            if last_answer() == before {
                return DisconnectError::Failure("it has stopped answering".to_owned());
            }
        }
        probed = Instant::now();
    }
}

/// After an HTTP error that may mean a lost session, sends `tools/list`, and returns if that meets
/// such an error too. Not every server that has forgotten a session answers 404.
pub(super) async fn check_session(server: &Server, session: &Session) -> DisconnectError {
    loop {
        session.suspect().notified().await;
        server.retry_after.wait().await;
        if session.capabilities().tools.is_none() {
            continue;
        }
        session.suspect().notified().now_or_never();
        let outcome = session.request(&Request::new(LIST_TOOLS), deadline(server)).await;
        if let Some((error, ())) = outcome.err().zip(session.suspect().notified().now_or_never()) {
            return DisconnectError::Failure(format!("listing its tools failed: {error}"));
        }
    }
}

fn deadline(server: &Server) -> Instant {
    Instant::now() + server.config.connect_timeout
}
