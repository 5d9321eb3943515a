//! Opens, watches and closes one connection.

use std::sync::Arc;
use std::time::Duration;

use reqwest::StatusCode;
use rmcp::service::{RunningService, serve_directly};
use rmcp::{ClientHandler, RoleClient};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::breakage::{Breakage, Loss};
use super::handshake::{Handshake, Opening, Refusal};
use super::http::{Channel, Endpoint, Remote};
use super::link::{Link, Mishap};
use super::listener::Listener;
use super::pipes::Pipes;
use super::progress::ProgressTap;
use super::{Listing, Session, changes};
use crate::client::handlers::{Input, Output};
use crate::client::process::Process;
use crate::config::{ReconnectConfig, ServerConfig};

/// How long replies that a dead server had already written may take to be read.
const DRAIN: Duration = Duration::from_millis(500);

pub(crate) struct Connection {
    peer: Peer,
    /// Until the handshake takes it.
    link: Option<Link>,
    service: Option<RunningService<RoleClient, Listener>>,
    changes: Option<AbortOnDropHandle<()>>,
    breakage: Breakage,
    listener: Listener,
}

enum Peer {
    Process(Box<Process>),
    /// The program around the host runs it, and we have only its streams.
    Launched,
    /// `stop` is cancelled when the host is done with the server, and not just with this connection.
    Remote {
        channel: Arc<Channel>,
        stop: CancellationToken,
    },
}

/// What a failed attempt says about the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setback {
    /// The process ended before the handshake did.
    Died,
    Silent,
    /// The URL takes no POST, as that of an HTTP+SSE server does not.
    NoSuchEndpoint,
    Other,
}

impl Connection {
    pub(super) fn over_pipes(
        process: Option<Process>,
        (input, output): (Input, Output),
        listener: Listener,
    ) -> Self {
        let breakage = Breakage::default();
        let link = Some(Link::Pipes(Pipes::new(input, output, breakage.token.clone())));
        Self {
            peer: process.map_or(Peer::Launched, |process| Peer::Process(process.into())),
            link,
            service: None,
            changes: None,
            breakage,
            listener,
        }
    }

    pub(super) fn over_http(
        endpoint: Endpoint,
        over_sse: bool,
        reconnect: ReconnectConfig,
        listener: Listener,
        stop: CancellationToken,
    ) -> Self {
        let breakage = Breakage::default();
        let remote = Remote::new(endpoint, over_sse, reconnect.initial_backoff, breakage.clone());
        let peer = Peer::Remote { channel: Arc::clone(remote.channel()), stop };
        Self {
            peer,
            link: Some(Link::Remote(remote)),
            service: None,
            changes: None,
            breakage,
            listener,
        }
    }

    /// Shakes hands and lists the tools, or says why that failed.
    pub(super) async fn establish(
        &mut self,
        opening: Opening,
        deadline: Instant,
        config: &ServerConfig,
    ) -> Result<(Session, Listing), (Setback, String)> {
        let Self { peer, link, service, changes, breakage, listener } = self;
        let channel = match peer {
            Peer::Process(_) | Peer::Launched => None,
            Peer::Remote { channel, .. } => Some(Arc::clone(channel)),
        };
        let introduce = async {
            let mut link = link.take().ok_or((Setback::Other, "it was opened twice".to_owned()))?;
            let info =
                timeout_at(deadline, Handshake::new(&mut link, listener.get_info()).run(opening))
                    .await
                    .map_err(|_| {
                        (
                            Setback::Silent,
                            format!(
                                "it did not finish the handshake within {:?}",
                                config.connect_timeout
                            ),
                        )
                    })?
                    .map_err(|refusal| {
                        (setback_of(&refusal), format!("the handshake failed: {refusal}"))
                    })?;
            let running = service.insert(serve_directly(
                listener.clone(),
                ProgressTap::new(link),
                Some(info),
            ));
            let session = Session::new(
                running.peer().clone(),
                breakage.clone(),
                listener.clone(),
                channel.is_some(),
            );
            *changes = changes::follow(&session, channel, config).await;
            let listing = Listing::fetch(&session, deadline).await;
            Ok((
                session,
                listing.map_err(|error| {
                    (Setback::Other, format!("listing its tools failed: {error}"))
                })?,
            ))
        };
        let Peer::Process(process) = peer else {
            // Why the connection broke says more than what failed because it did.
            return introduce.await.map_err(|(setback, reason)| {
                let has_died = matches!(peer, Peer::Launched)
                    && breakage.token.is_cancelled()
                    && service.is_none();
                let setback = if has_died { Setback::Died } else { setback };
                (setback, breakage.loss().map_or(reason, |loss| loss.to_string()))
            });
        };
        let (setback, reason) = tokio::select! {
            outcome = introduce => match outcome {
                Ok(established) => return Ok(established),
                Err(failure) => failure,
            },
            () = process.exited() => (Setback::Died, String::new()),
        };
        // If the process ended of its own accord, that says more than the broken pipe does.
        if (setback == Setback::Died || breakage.token.is_cancelled())
            && let Some(last_words) = process.last_words().await
        {
            return Err((
                if service.is_none() { Setback::Died } else { Setback::Other },
                last_words,
            ));
        }
        Err((setback, reason))
    }

    /// Holds a permit whenever the server has said that its tools changed, so bursts merge.
    pub(crate) fn list_changed(&self) -> Arc<Notify> {
        Arc::clone(&self.listener.list_changed)
    }

    /// Waits until the connection is lost and says how.
    pub(crate) async fn lost(&mut self) -> Loss {
        let broken = &self.breakage.token;
        let Peer::Process(process) = &mut self.peer else {
            broken.cancelled().await;
            return self
                .breakage
                .loss()
                .unwrap_or_else(|| Loss::Failure("the connection was lost".to_owned()));
        };
        tokio::select! {
            () = process.exited() => broken.cancel(),
            () = broken.cancelled() => {}
        }
        Loss::Failure(
            process
                .last_words()
                .await
                .unwrap_or_else(|| "it closed its stdin or stdout".to_owned()),
        )
    }

    /// Ends the connection, and waits until the server's process, if it has one, is gone.
    pub(crate) async fn close(self) {
        let Self { peer, service, changes, breakage, .. } = self;
        drop(changes);
        breakage.token.cancel();
        // Dropping the service cancels it, which fails what is pending.
        let service_ends = async {
            if let Some(service) = service {
                let _ = service.waiting().await;
            }
        };
        match peer {
            Peer::Process(process) => {
                drop(tokio::join!(process.stop(), timeout(DRAIN, service_ends)))
            }
            Peer::Launched => drop(timeout(DRAIN, service_ends).await),
            Peer::Remote { channel, stop } if stop.is_cancelled() => {
                drop(service_ends);
                channel.end_session().await;
            }
            // Each request under way has its own stream, on which it may yet be answered, or
            // refused in a way that makes it safe to send again.
            Peer::Remote { channel, stop } => drop(tokio::spawn(async move {
                stop.run_until_cancelled(service_ends).await;
                channel.end_session().await;
            })),
        }
    }
}

fn setback_of(refusal: &Refusal) -> Setback {
    match refusal {
        Refusal::Mishap(Mishap::Refused {
            status: StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED,
            ..
        }) => Setback::NoSuchEndpoint,
        _ => Setback::Other,
    }
}
