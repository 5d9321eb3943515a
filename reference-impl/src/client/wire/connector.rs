//! Makes one server's connections, and remembers what worked.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::connection::{Connection, Setback};
use super::handshake::Opening;
use super::http::{Endpoint, Pause};
use super::listener::Listener;
use super::{Listing, Session};
use crate::client::context::HostContext;
use crate::client::handlers::{Input, Output};
use crate::client::net::Cookies;
use crate::client::oauth::OAuth;
use crate::client::process::{Process, Standby};
use crate::client::server_requests::Asks;
use crate::config::secrets::Redactor;
use crate::config::{Era, ServerConfig, StdioConfig, Transport};

/// The longest that `server/discover` goes unanswered before `initialize` is tried beside it.
const PROBE_PATIENCE: Duration = Duration::from_secs(3);

pub(crate) struct Connector {
    config: ServerConfig,
    context: Arc<HostContext>,
    redactor: Arc<Redactor>,
    asks: Arc<Asks>,
    oauth: Option<Arc<OAuth>>,
    cookies: Cookies,
    pause: Pause,
    stop: CancellationToken,
    /// The era to try first.
    era: Era,
    has_connected: bool,
    has_died_of_probe: bool,
    standby: Option<Standby>,
}

impl Connector {
    pub(crate) fn new(
        config: &ServerConfig,
        context: &Arc<HostContext>,
        redactor: &Arc<Redactor>,
        stop: CancellationToken,
    ) -> Self {
        let oauth = context.oauth(config, redactor);
        let cookies = Cookies::default();
        Self {
            config: config.clone(),
            context: Arc::clone(context),
            redactor: Arc::clone(redactor),
            asks: Arc::new(Asks::new(config, context)),
            oauth: oauth.map(|oauth| Arc::new(oauth.with_cookies(&cookies).until(&stop))),
            cookies,
            pause: Pause::default(),
            stop,
            era: config.era.unwrap_or(Era::Modern),
            has_connected: false,
            has_died_of_probe: false,
            standby: None,
        }
    }

    /// What the server has asked for with `Retry-After`. It outlasts a connection.
    pub(crate) fn pause(&self) -> Pause {
        self.pause.clone()
    }

    /// Gets ready for the call that will wake an idle server.
    pub(crate) fn stand_by(&mut self) {
        let HostContext { handlers, log, .. } = &*self.context;
        if let (Transport::Stdio(stdio), None) = (&self.config.transport, &handlers.launch) {
            self.standby = Standby::spawn(&self.config.name, stdio, log, &self.redactor);
        }
    }

    pub(crate) async fn stand_down(self) {
        if let Some(standby) = self.standby {
            standby.stop().await;
        }
    }

    /// One attempt, to the end of the first tool list. The caller closes what is left in `slot`.
    pub(crate) async fn connect(
        &mut self,
        slot: &mut Option<Connection>,
    ) -> Result<(Session, Listing), String> {
        self.pause.over().await;
        let deadline = Instant::now() + self.config.connect_timeout;
        let mut over_sse =
            matches!(&self.config.transport, Transport::Http(http) if http.legacy_sse);
        let mut first_reason = None;
        loop {
            let opening = match self.config.era {
                _ if over_sse => Opening { era: Era::Legacy, fallback_after: None },
                Some(era) => Opening { era, fallback_after: None },
                None => Opening {
                    era: self.era,
                    fallback_after: Some(PROBE_PATIENCE.min(self.config.connect_timeout / 3)),
                },
            };
            let standby = self.standby.take();
            let connection = slot.insert(self.open(over_sse, standby)?);
            let (setback, reason) =
                match connection.establish(opening, deadline, &self.config).await {
                    Ok((session, listing)) => {
                        (self.era, self.has_connected) = (session.era(), true);
                        return Ok((session, listing));
                    }
                    Err(failure) => failure,
                };
            // Until one has worked, the eras take turns: either opening may be what it chokes on.
            if !self.has_connected && matches!(setback, Setback::Died | Setback::Silent) {
                self.era = opening.era.other();
            }
            match setback {
                Setback::Died
                    if self.config.era.is_none()
                        && self.era == Era::Legacy
                        && !self.has_connected
                        && !self.has_died_of_probe =>
                {
                    self.has_died_of_probe = true;
                }
                Setback::NoSuchEndpoint if !over_sse => {
                    (over_sse, first_reason) = (true, Some(reason))
                }
                Setback::NoSuchEndpoint => return Err(first_reason.unwrap_or(reason)),
                _ => {
                    return Err(first_reason
                        .map(|first| format!("{first}; and as HTTP+SSE, {reason}"))
                        .unwrap_or(reason));
                }
            }
            if let Some(failed) = slot.take() {
                failed.close().await;
            }
        }
    }

    fn open(&self, over_sse: bool, standby: Option<Standby>) -> Result<Connection, String> {
        let ServerConfig { name, transport, reconnect, .. } = &self.config;
        let listener = Listener::new(name, &self.redactor, &self.asks);
        Ok(match transport {
            Transport::Stdio(stdio) => {
                let (process, streams) =
                    self.launch(stdio, standby).map_err(|error| error.to_string())?;
                Connection::over_pipes(process, streams, listener)
            }
            Transport::Http(http) => {
                let endpoint = Endpoint::new(
                    http,
                    &self.cookies,
                    self.oauth.clone(),
                    self.pause(),
                    &self.redactor,
                )?;
                Connection::over_http(endpoint, over_sse, *reconnect, listener, self.stop.clone())
            }
        })
    }

    fn launch(
        &self,
        stdio: &StdioConfig,
        standby: Option<Standby>,
    ) -> io::Result<(Option<Process>, (Input, Output))> {
        let (name, HostContext { handlers, log, .. }) = (&self.config.name, &*self.context);
        if let Some(launch) = &handlers.launch {
            return Ok((None, launch(name, stdio)?));
        }
        let (process, stdin, stdout) = match standby.and_then(|standby| standby.wake(stdio)) {
            Some(woken) => woken,
            None => Process::spawn(name, stdio, log, &self.redactor)?,
        };
        Ok((Some(process), (Box::new(stdout), Box::new(stdin))))
    }
}
