//! Opens, watches and closes one connection.

use std::sync::Arc;
use std::time::Duration;

use rmcp::service::RunningService;
use rmcp::{RoleClient, ServiceExt};
use tokio::process::ChildStdout;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use super::listener::Listener;
use super::pipes::Pipes;
use super::{Listing, Session};
use crate::config::{ServerConfig, Transport};
use crate::policy::secrets::Redactor;
use crate::process::{Process, StderrLog};

/// How long replies that a dead server had already written may take to be read.
const DRAIN: Duration = Duration::from_millis(500);

pub(crate) struct Connection {
    process: Process,
    /// Until the handshake takes them.
    pipes: Option<Pipes<ChildStdout>>,
    service: Option<RunningService<RoleClient, Listener>>,
    broken: CancellationToken,
    listener: Listener,
}

impl Connection {
    pub(crate) fn open(
        config: &ServerConfig,
        log: &Arc<StderrLog>,
        redactor: &Arc<Redactor>,
    ) -> Result<Self, String> {
        let Transport::Stdio(stdio) = &config.transport;
        let (process, stdin, stdout) = Process::spawn(&config.name, stdio, log, redactor)
            .map_err(|error| error.to_string())?;
        let broken = CancellationToken::new();
        let pipes = Some(Pipes::new(stdout, stdin, broken.clone()));
        let listener = Listener::new(&config.name, redactor);
        Ok(Self { process, pipes, service: None, broken, listener })
    }

    /// Shakes hands and lists the tools, or says why that failed.
    pub(crate) async fn establish(
        &mut self,
        limit: Duration,
    ) -> Result<(Session, Listing), String> {
        let Self { process, pipes, service, broken, listener } = self;
        let deadline = Instant::now() + limit;
        let introduce = async {
            let (progress, listener) = (listener.progress.clone(), listener.clone());
            let handshake =
                timeout_at(deadline, listener.serve(pipes.take().ok_or("it was opened twice")?))
                    .await;
            let running = handshake
                .map_err(|_| format!("it did not finish the handshake within {limit:?}"))?
                .map_err(|error| format!("the handshake failed: {error}"))?;
            let session = Session {
                peer: service.insert(running).peer().clone(),
                broken: broken.clone(),
                progress,
            };
            let listing = Listing::fetch(&session, deadline)
                .await
                .map_err(|error| format!("listing its tools failed: {error}"))?;
            Ok((session, listing))
        };
        let reason: String = tokio::select! {
            outcome = introduce => match outcome {
                Ok(established) => return Ok(established),
                Err(reason) => reason,
            },
            () = process.exited() => String::new(),
        };
        // If the process ended of its own accord, that says more than the broken pipe does.
        if reason.is_empty() || broken.is_cancelled() {
            return Err(process.last_words().await.unwrap_or(reason));
        }
        Err(reason)
    }

    /// Holds a permit whenever the server has said that its tools changed, so bursts merge.
    pub(crate) fn list_changed(&self) -> Arc<Notify> {
        Arc::clone(&self.listener.list_changed)
    }

    /// Waits until the connection is lost and says how.
    pub(crate) async fn lost(&mut self) -> String {
        tokio::select! {
            () = self.process.exited() => self.broken.cancel(),
            () = self.broken.cancelled() => {}
        }
        self.process
            .last_words()
            .await
            .unwrap_or_else(|| "it closed its stdin or stdout".to_owned())
    }

    /// Closes the server's stdin, fails what is pending, and waits until the process is gone.
    pub(crate) async fn close(self) {
        self.broken.cancel();
        let end_service = async {
            if let Some(service) = self.service {
                // Dropping the service cancels it.
                let _ = timeout(DRAIN, service.waiting()).await;
            }
        };
        tokio::join!(self.process.stop(), end_service);
    }
}
