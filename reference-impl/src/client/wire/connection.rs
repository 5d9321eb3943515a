//! One connection, from its handshake to its close. It owns the server's process, if there is one,
//! and the task that reads its messages.

use std::sync::Arc;
use std::time::Duration;

use reqwest::StatusCode;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::changes;
use super::error::{DisconnectError, RequestError, TransportError};
use super::handshake::{self, HandshakeError, HandshakePlan};
use super::health::Health;
use super::http::Channel;
use super::incoming::{Dispatcher, Handler};
use super::listing::Listing;
use super::session::Session;
use super::transport::{Receiver, Sender};
use crate::client::net::NetError;
use crate::client::process::Process;
use crate::config::ServerConfig;

/// How long replies that a dead server had already written may take to be read.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) struct Connection {
    peer: Peer,
    /// `None` until the handshake has succeeded.
    reader: Option<AbortOnDropHandle<()>>,
    /// The task that keeps the stream of list changes open.
    changes: Option<AbortOnDropHandle<()>>,
    health: Health,
}

/// What is at the other end, and so what closing has to do.
pub(super) enum Peer {
    Process(Box<Process>),
    /// Started by `Handlers::on_launch`, so the host has only its streams.
    Launched,
    /// The token is cancelled when the host is done with the server, and not just this connection.
    Http(Arc<Channel>, CancellationToken),
}

/// Why an attempt to connect failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ConnectError {
    #[error(transparent)]
    Launch(#[from] std::io::Error),
    #[error(transparent)]
    HttpClient(#[from] NetError),
    #[error("it did not finish the handshake within {0:?}")]
    HandshakeTimeout(Duration),
    #[error("the handshake failed: {0}")]
    Handshake(#[from] HandshakeError),
    #[error("listing its tools failed: {0}")]
    Listing(#[from] RequestError),
    #[error(transparent)]
    Disconnected(#[from] DisconnectError),
    #[error("{0}; and as HTTP+SSE, {1}")]
    BothTransports(Box<Self>, Box<Self>),
}

/// What a failed attempt suggests for the next: another era, or another transport.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FailureKind {
    /// The process ended before the handshake did.
    Died,
    /// The handshake timed out.
    Silent,
    /// The URL takes no POST, which is how an HTTP+SSE server behaves.
    NoSuchEndpoint,
    Other,
}

impl ConnectError {
    fn kind(&self) -> FailureKind {
        use StatusCode as Status;
        match self {
            Self::HandshakeTimeout(_) => FailureKind::Silent,
            Self::Handshake(HandshakeError::Transport(TransportError::Refused {
                status: Status::BAD_REQUEST | Status::NOT_FOUND | Status::METHOD_NOT_ALLOWED,
                ..
            })) => FailureKind::NoSuchEndpoint,
            _ => FailureKind::Other,
        }
    }
}

impl Connection {
    pub(super) fn new(peer: Peer, health: Health) -> Self {
        Self { peer, reader: None, changes: None, health }
    }

    /// Runs the handshake and fetches the first tool list.
    pub(super) async fn establish(
        &mut self,
        (sender, mut receiver): (Sender, Receiver),
        handler: &Arc<Handler>,
        plan: HandshakePlan,
        deadline: Instant,
        config: &ServerConfig,
    ) -> Result<(Arc<Session>, Listing), (FailureKind, ConnectError)> {
        let Self { peer, reader, changes, health } = self;
        let establish = async {
            let (requests, generation) =
                (&handler.requests, handler.requests.clients().generation());
            let offered = requests.legacy_capabilities();
            let modern = requests.modern_capabilities(requests.clients().declared(), false, false);
            let capabilities = [offered.clone(), modern];
            let handshake = handshake::run((&sender, &mut receiver), capabilities, plan);
            let info = timeout_at(deadline, handshake).await;
            let info =
                info.map_err(|_| ConnectError::HandshakeTimeout(config.connect_timeout))??;
            let is_modern = !info.protocol_version.has_initialize();
            let dispatcher =
                Arc::new(Dispatcher::new(Arc::clone(handler), sender, health.clone(), is_modern));
            *reader =
                Some(AbortOnDropHandle::new(tokio::spawn(Arc::clone(&dispatcher).run(receiver))));
            let session = Arc::new(Session::new(dispatcher, info, (offered, generation)));
            *changes = changes::follow(&session, config).await;
            let listing = Listing::fetch(&session, &Listing::default(), deadline).await?;
            Ok::<_, ConnectError>((session, listing))
        };
        let Peer::Process(process) = peer else {
            return establish.await.map_err(|error| {
                let has_died = matches!(peer, Peer::Launched)
                    && health.broken.is_cancelled()
                    && reader.is_none();
                let kind = if has_died { FailureKind::Died } else { error.kind() };
                // Why the connection broke says more than the error that followed from it.
                (kind, health.cause().map_or(error, ConnectError::from))
            });
        };
        let (kind, error) = tokio::select! {
            outcome = establish => match outcome {
                Ok(established) => return Ok(established),
                Err(error) => (error.kind(), error),
            },
            () = process.exited() => (FailureKind::Died, HandshakeError::Closed.into()),
        };
        // If the process has exited, its status and stderr say more than the broken pipe does.
        if (kind == FailureKind::Died || health.broken.is_cancelled())
            && let Some(exit) = process.describe_exit().await
        {
            let kind = if reader.is_none() { FailureKind::Died } else { FailureKind::Other };
            return Err((kind, DisconnectError::Failure(exit).into()));
        }
        Err((kind, error))
    }

    /// Waits until the connection is lost and says how.
    pub(crate) async fn lost(&mut self) -> DisconnectError {
        let broken = &self.health.broken;
        let Peer::Process(process) = &mut self.peer else {
            broken.cancelled().await;
            let unknown = || DisconnectError::Failure("the connection was lost".to_owned());
            return self.health.cause().unwrap_or_else(unknown);
        };
        tokio::select! {
            () = process.exited() => broken.cancel(),
            () = broken.cancelled() => {}
        }
        let exit = process.describe_exit().await;
        DisconnectError::Failure(exit.unwrap_or_else(|| "it closed its stdin or stdout".to_owned()))
    }

    /// Ends the connection, and waits until the server's process, if it has one, is gone.
    pub(crate) async fn close(self) {
        let Self { peer, reader, changes, health } = self;
        drop(changes);
        health.broken.cancel();
        // Dropping the reader fails what is pending.
        let all_is_read = async {
            if let Some(reader) = reader {
                let _ = reader.await;
            }
        };
        match peer {
            Peer::Process(process) => {
                drop(tokio::join!(process.stop(), timeout(DRAIN_TIMEOUT, all_is_read)))
            }
            Peer::Launched => drop(timeout(DRAIN_TIMEOUT, all_is_read).await),
            Peer::Http(channel, stop) if stop.is_cancelled() => {
                drop(all_is_read);
                channel.end_session().await;
            }
            // Each request under way has its own stream, on which it may yet be answered, or
            // refused in a way that makes it safe to send again.
            Peer::Http(channel, stop) => drop(tokio::spawn(async move {
                stop.run_until_cancelled(all_is_read).await;
                channel.end_session().await;
            })),
        }
    }
}
