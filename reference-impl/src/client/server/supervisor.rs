//! The one task per server that carries out what its lifecycle decides.

use std::future::pending;
use std::sync::Arc;

use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::lifecycle::{Next, Setback};
use super::{Server, offers, upkeep};
use crate::client::context::HostContext;
use crate::client::wire::{Connection, Connector, Listing, Loss};
use crate::config::ServerConfig;
use crate::registry::publisher::Publisher;

/// Runs a server until `stop` is cancelled.
pub(crate) fn supervise(
    config: ServerConfig,
    publisher: Arc<Publisher>,
    context: &Arc<HostContext>,
    stop: CancellationToken,
) -> impl Future<Output = ()> + use<> {
    let redactor = Arc::new(config.redactor());
    let connector = Connector::new(&config, context, &redactor, stop.clone());
    Supervisor {
        server: Arc::new(Server::new(config, Arc::clone(context), redactor, connector.pause())),
        publisher,
    }
    .run(connector, stop)
}

struct Supervisor {
    server: Arc<Server>,
    publisher: Arc<Publisher>,
}

impl Supervisor {
    async fn run(self, mut connector: Connector, stop: CancellationToken) {
        self.server.migrate_grants().await;
        self.publisher.registry().add_source(Arc::<Server>::downgrade(&self.server));
        let mut connection = None;
        while stop
            .run_until_cancelled(self.connect_and_serve(&mut connector, &mut connection))
            .await
            .is_some()
        {
            // The old process goes before a new one comes: it may hold a lock or a port.
            if let Some(ended) = connection.take() {
                ended.close().await;
            }
            if self.server.state().lifecycle.is_asleep() {
                connector.stand_by();
            }
        }
        {
            let mut state = self.server.state();
            state.lifecycle.on_closed();
            state.session = None;
            state.trouble = "the host has stopped it".to_owned();
        }
        self.server.news.notify_waiters();
        self.withdraw_tools();
        if let Some(last) = connection {
            last.close().await;
        }
        connector.stand_down().await;
    }

    /// One connection's life, from the wait for it to be due. The caller closes what is in `slot`.
    async fn connect_and_serve(&self, connector: &mut Connector, slot: &mut Option<Connection>) {
        self.next_move().await;
        let server = &self.server;
        // Boxed, so that a server holds that memory only while it connects.
        let (session, listing) = match Box::pin(connector.connect(slot)).await {
            Ok((session, listing)) => (Arc::new(session), listing),
            Err(reason) => return self.on_loss(Loss::Failure(reason)),
        };
        let Some(connection) = slot else { return };
        self.publish(listing);
        {
            let mut state = server.state();
            state.session = Some(Arc::clone(&session));
            state.lifecycle.on_connected(Instant::now());
        }
        server.news.notify_waiters();

        let list_changed = connection.list_changed();
        tokio::select! {
            // The first says most about a loss that several of these see.
            biased;
            loss = connection.lost() => self.on_loss(loss),
            reason = upkeep::keep_alive(server, &session) => self.on_loss(Loss::Failure(reason)),
            reason = upkeep::settle_doubts(server, &session) => self.on_loss(Loss::Failure(reason)),
            never = upkeep::refresh(server, &session, &list_changed, |listing| self.publish(listing)) => match never {},
            () = self.next_move() => self.on_retired(),
        }
    }

    /// Waits until the lifecycle says to connect or, while connected, to retire.
    async fn next_move(&self) {
        loop {
            let Next::Wait(until) = self.server.state().lifecycle.poll(Instant::now()) else {
                return;
            };
            tokio::select! {
                () = self.server.demand.notified() => {}
                () = async { match until { Some(until) => sleep_until(until).await, None => pending().await } } => {}
            }
        }
    }

    fn on_retired(&self) {
        let mut state = self.server.state();
        state.session = None;
        if state.is_outdated {
            state.lifecycle.on_retired_unlisted();
        }
    }

    fn on_loss(&self, loss: Loss) {
        let (name, reason) = (self.server.name(), self.server.presentable(&loss.to_string()));
        let (setback, has_tools) = {
            let mut state = self.server.state();
            if state.session.take().is_none() {
                state.failed_attempts += 1;
            }
            state.trouble.clone_from(&reason);
            let setback = match loss {
                Loss::Failure(_) => state.lifecycle.on_failure(Instant::now(), fastrand::f64()),
                Loss::Expiry => state.lifecycle.on_expiry(Instant::now(), fastrand::f64()),
            };
            (setback, *state.listing != Listing::default())
        };
        self.server.news.notify_waiters();
        match setback {
            Setback::RetryIn(pause) if pause.is_zero() => {
                tracing::info!("MCP server '{name}' gets a new session, since {reason}")
            }
            Setback::RetryIn(pause) => {
                tracing::warn!("MCP server '{name}' is down: {reason}; trying again in {pause:.1?}")
            }
            Setback::ParkFor(pause) => {
                tracing::warn!(
                    "MCP server '{name}' is down: {reason}; its tools are withdrawn, and the next try is in {pause:.0?}"
                );
            }
        }
        // Reporting no tools also tells start-up not to wait for this server's retries.
        if matches!(setback, Setback::ParkFor(_)) || !has_tools {
            self.withdraw_tools();
        }
    }

    fn withdraw_tools(&self) {
        self.server.state().listing = Arc::default();
        self.publisher.set_tools(self.server.name(), Vec::new());
    }

    /// Returns whether the list differs from the one before.
    fn publish(&self, mut listing: Listing) -> bool {
        let (ttl, listing) = (listing.ttl.take(), Arc::new(listing));
        let before = {
            let mut state = self.server.state();
            state.is_outdated = false;
            std::mem::replace(&mut state.listing, Arc::clone(&listing))
        };
        let changed = before != listing;
        if changed || listing.tools.is_empty() {
            self.publisher.set_tools(self.server.name(), offers::of(&self.server, &listing));
        }
        self.server.state().freshness.on_listed(ttl, changed);
        changed
    }
}
