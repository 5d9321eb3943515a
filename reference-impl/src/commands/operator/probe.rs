//! One connection to a server, made as the host would make it and closed again.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::finding::{Cause, Finding};
use super::{command_line, launch};
use crate::client::Handlers;
use crate::client::context::HostContext;
use crate::client::handlers::OpenBrowser;
use crate::client::wire::{Connector, Listing};
use crate::config::filter::Filtered;
use crate::config::secrets::Redactor;
use crate::config::{Config, Home, ServerConfig, Transport};

pub(crate) struct ProbedServer {
    pub(crate) listing: Listing,
    pub(crate) revision: Option<String>,
    /// To the end of the tool list.
    pub(crate) elapsed: Duration,
    pub(crate) redactor: Arc<Redactor>,
}

impl ProbedServer {
    pub(crate) fn filtered<'a>(&'a self, server: &'a ServerConfig) -> Filtered<'a> {
        server.tools.apply(&server.name, self.listing.tools.keys())
    }
}

pub(crate) struct Probe<'a> {
    server: &'a ServerConfig,
    context: Arc<HostContext>,
    redactor: Arc<Redactor>,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(server: &'a ServerConfig, config: &Config, home: &Home) -> Self {
        let context = HostContext::new(home, Handlers::default());
        // Some servers list more tools to a host that offers sampling.
        context.set_model(config.sampling_model.clone());
        Self { server, context: context.into(), redactor: server.redactor().into() }
    }

    pub(crate) async fn connect(&self) -> Result<ProbedServer, Box<Finding>> {
        let (stop, start, mut connection) = (CancellationToken::new(), Instant::now(), None);
        let mut connector =
            Connector::new(self.server, &self.context, &self.redactor, stop.clone());
        let outcome =
            connector.connect(&mut connection).await.map(|(session, listing)| ProbedServer {
                listing,
                revision: session.revision(),
                elapsed: start.elapsed(),
                redactor: Arc::clone(&self.redactor),
            });
        stop.cancel();
        if let Some(connection) = connection {
            connection.close().await;
        }
        self.context.finish_refreshes().await;
        match outcome {
            Ok(probed) => Ok(probed),
            Err(error) => {
                Err(self.explain(error.to_string(), self.context.log.last_lines().await).into())
            }
        }
    }

    pub(crate) fn lacks_tokens(&self) -> bool {
        self.context.oauth(self.server, &self.redactor).is_some_and(|oauth| !oauth.has_tokens())
    }

    /// `None` for a server that does not use OAuth.
    pub(crate) async fn sign_in(&self, browser: &OpenBrowser) -> Option<Result<(), String>> {
        let outcome = self.context.oauth(self.server, &self.redactor)?.sign_in(browser).await;
        Some(outcome.map_err(|error| self.redactor.redact(&error.to_string()).into_owned()))
    }

    fn explain(&self, reason: String, stderr: Vec<String>) -> Finding {
        let name = &self.server.name;
        let is_about = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        let failed = |cause, fix: &str| Finding::new(cause, &reason, fix);
        let mut finding = match &self.server.transport {
            Transport::Stdio(stdio) => launch::explain(stdio, &reason, &stderr),
            Transport::Http(http) if http.oauth.is_some() && is_about(&["sign in"]) => {
                let fix = format!("run `{}`", command_line("login", name, &[]));
                // What follows is advice for a model.
                let reason = reason.split("; ask the user").next().unwrap_or_default();
                Finding::new(Cause::NeedsSignIn, reason, fix)
            }
            Transport::Http(_) if is_about(&["HTTP 401", "HTTP 403"]) => Finding::new(
                Cause::ConnectionFailed,
                reason.split("; ask the user").next().unwrap_or_default(),
                "check its token, or add it with `--auth header` or `--auth oauth`",
            ),
            Transport::Http(_) if is_about(&["certificate"]) => failed(
                Cause::ConnectionFailed,
                "for a private authority, name its PEM file in `ssl_verify`",
            ),
            Transport::Http(_) => failed(
                Cause::ConnectionFailed,
                "check that the server is up, and that `url` has its path, which is often /mcp",
            ),
        };
        for text in [&mut finding.message, &mut finding.fix] {
            *text = self.redactor.redact(text).into_owned();
        }
        Finding { stderr, ..finding.of_server(name) }
    }
}
