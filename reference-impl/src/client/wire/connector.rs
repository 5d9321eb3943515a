//! Opens one server's connections. It falls back to the other era or to HTTP+SSE, and keeps what
//! outlasts a connection: the era that worked, tokens, cookies and `Retry-After`.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use touchstone_support::pipes;

use super::connection::{ConnectError, Connection, FailureKind, Peer};
use super::handshake::HandshakePlan;
use super::health::Health;
use super::http::{Channel, Endpoint, RetryAfter};
use super::incoming::Handler;
use super::transport::{self, Receiver, Sender};
use super::{Listing, Session};
use crate::client::context::HostContext;
use crate::client::net::{self, Cookies};
use crate::client::oauth::OAuth;
use crate::client::process::{Launcher, Standby};
use crate::config::secrets::Redactor;
use crate::config::{Era, ServerConfig, StdioConfig, Transport};
use crate::rpc::Pipe;

/// How long `server/discover` may go unanswered before `initialize` is sent as well.
const DISCOVER_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) struct Connector {
    config: ServerConfig,
    context: Arc<HostContext>,
    pub(crate) redactor: Arc<Redactor>,
    pub(crate) handler: Arc<Handler>,
    oauth: Option<Arc<OAuth>>,
    cookies: Cookies,
    pub(crate) retry_after: RetryAfter,
    stop: CancellationToken,
    /// The era to try first.
    era: Era,
    has_connected: bool,
    /// The process has exited once upon `server/discover`, and was started again for `initialize`.
    has_died_on_discover: bool,
    standby: Option<Standby>,
}

impl Connector {
    pub(crate) fn new(
        config: &ServerConfig,
        context: &Arc<HostContext>,
        handler: Handler,
        stop: CancellationToken,
    ) -> Self {
        let oauth = context.oauth(config, &handler.redactor);
        let cookies = Cookies::default();
        Self {
            config: config.clone(),
            context: Arc::clone(context),
            redactor: Arc::clone(&handler.redactor),
            handler: Arc::new(handler),
            oauth: oauth.map(|oauth| Arc::new(oauth.with_cookies(&cookies).until(&stop))),
            cookies,
            retry_after: RetryAfter::default(),
            stop,
            era: config.era.unwrap_or(Era::Modern),
            has_connected: false,
            has_died_on_discover: false,
            standby: None,
        }
    }

    /// Starts a reaper ahead of the call that will wake an idle stdio server.
    pub(crate) fn start_standby(&mut self) {
        if let (Transport::Stdio(stdio), None) =
            (&self.config.transport, &self.context.handlers.launch)
        {
            self.standby = self.launcher(stdio).standby();
        }
    }

    pub(crate) async fn stop_standby(self) {
        if let Some(standby) = self.standby {
            standby.stop().await;
        }
    }

    /// One attempt, to the end of the first tool list. The connection is put into `slot` at once, so
    /// that the caller can close it even if this fails or is cancelled.
    pub(crate) async fn connect(
        &mut self,
        slot: &mut Option<Connection>,
    ) -> Result<(Arc<Session>, Listing), ConnectError> {
        self.context.clients.wait_for_first().await;
        self.retry_after.wait().await;
        let deadline = Instant::now() + self.config.connect_timeout;
        let mut over_sse =
            matches!(&self.config.transport, Transport::Http(http) if http.legacy_sse);
        let mut first_error = None;
        loop {
            let fixed_era = if over_sse { Some(Era::Legacy) } else { self.config.era };
            let wait = DISCOVER_TIMEOUT.min(self.config.connect_timeout / 3);
            let fallback_after = fixed_era.is_none().then_some(wait);
            let plan = HandshakePlan { era: fixed_era.unwrap_or(self.era), fallback_after };
            let health = Health::default();
            let (peer, halves) = self.open(over_sse, health.clone())?;
            let connection = slot.insert(Connection::new(peer, health));
            let outcome = connection.establish(halves, &self.handler, plan, deadline, &self.config);
            let (failure, error) = match outcome.await {
                Ok((session, listing)) => {
                    (self.era, self.has_connected) = (session.era, true);
                    return Ok((session, listing));
                }
                Err(failure) => failure,
            };
            // Until one has worked, the eras take turns, since either first request may be the cause.
            if !self.has_connected && matches!(failure, FailureKind::Died | FailureKind::Silent) {
                self.era = plan.era.other();
            }
            let may_try_initialize = self.config.era.is_none()
                && self.era == Era::Legacy
                && !self.has_connected
                && !self.has_died_on_discover;
            match (failure, first_error.take()) {
                (FailureKind::Died, None) if may_try_initialize => self.has_died_on_discover = true,
                (FailureKind::NoSuchEndpoint, _) if !over_sse => {
                    (over_sse, first_error) = (true, Some(error))
                }
                (FailureKind::NoSuchEndpoint, Some(first)) => return Err(first),
                (_, Some(first)) => {
                    return Err(ConnectError::BothTransports(first.into(), error.into()));
                }
                (_, None) => return Err(error),
            }
            if let Some(failed) = slot.take() {
                failed.close().await;
            }
        }
    }

    fn open(
        &mut self,
        over_sse: bool,
        health: Health,
    ) -> Result<(Peer, (Sender, Receiver)), ConnectError> {
        let standby = self.standby.take();
        let (peer, streams) = match (&self.config.transport, &self.context.handlers.launch) {
            (Transport::Stdio(stdio), Some(launch)) => {
                (Peer::Launched, launch(&self.config.name, stdio)?)
            }
            (Transport::Stdio(stdio), None) => {
                let woken = standby.and_then(|standby| standby.wake(stdio));
                let (process, stdin, stdout) =
                    woken.map_or_else(|| self.launcher(stdio).spawn(), Ok)?;
                let (stdin, stdout) =
                    (Pipe::new(stdin, pipes::enlarge), Pipe::new(stdout, pipes::enlarge));
                (Peer::Process(process.into()), (Box::new(stdout) as _, Box::new(stdin) as _))
            }
            (Transport::Http(http), _) => {
                let endpoint = Endpoint {
                    url: http.url.clone(),
                    client: net::server_client(http, &self.cookies)?,
                    oauth: self.oauth.clone(),
                    retry_after: self.retry_after.clone(),
                    redactor: Arc::clone(&self.redactor),
                };
                let resume_after = self.config.reconnect.initial_backoff;
                let (channel, inbox) = Channel::open(endpoint, over_sse, resume_after, health);
                let peer = Peer::Http(Arc::clone(&channel), self.stop.clone());
                return Ok((peer, (Sender::Http(channel), Receiver::Http(inbox))));
            }
        };
        Ok((peer, transport::stdio(streams, health.broken)))
    }

    fn launcher<'a>(&'a self, config: &'a StdioConfig) -> Launcher<'a> {
        Launcher {
            name: &self.config.name,
            config,
            log: &self.context.log,
            redactor: &self.redactor,
        }
    }
}
