//! Connects to one server as a host would, lists its tools and disconnects. A failure is explained
//! as a [`Finding`].

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::finding::{Cause, Finding};
use super::{command_line, launch};
use crate::client::Handlers;
use crate::client::context::HostContext;
use crate::client::handlers::OpenBrowser;
use crate::client::wire::{Connector, Handler, Listing};
use crate::commands::CommandError;
use crate::config::filter::Filtered;
use crate::config::secrets::Redactor;
use crate::config::{Config, Home, ServerConfig, Transport};

/// What a successful probe has learnt.
pub(crate) struct ProbedServer {
    pub(crate) listing: Listing,
    pub(crate) revision: Option<String>,
    /// The time from the start of the connection to the end of the tool list.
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
        let mut connector = Connector::new(
            self.server,
            &self.context,
            Handler::new(self.server, &self.context, Arc::clone(&self.redactor)),
            stop.clone(),
        );
        let outcome =
            connector.connect(&mut connection).await.map(|(session, listing)| ProbedServer {
                listing,
                revision: Some(session.info.protocol_version.to_string()),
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

    /// Runs the OAuth sign-in. `None` for a server that does not use OAuth.
    pub(crate) async fn sign_in(&self, browser: &OpenBrowser) -> Option<Result<(), CommandError>> {
        let outcome = self.context.oauth(self.server, &self.redactor)?.sign_in(browser).await;
        Some(
            outcome
                .map_err(|it| CommandError::SignIn(self.redactor.redact(&it.to_string()).into())),
        )
    }

    fn explain(&self, reason: String, stderr: Vec<String>) -> Finding {
        let name = &self.server.name;
        let is_about = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        // What follows these words is advice for a model.
        let without_advice = reason.split("; ask the user").next().unwrap_or_default();
        let failed = |message: &str, fix| Finding::new(Cause::ConnectionFailed, message, fix);
        let mut finding = match &self.server.transport {
            Transport::Stdio(stdio) => launch::explain(stdio, &reason, &stderr),
            Transport::Http(http) if http.oauth.is_some() && is_about(&["sign in"]) => {
                let fix = format!("run `{}`", command_line("login", name, &[]));
                Finding::new(Cause::NeedsSignIn, without_advice, fix)
            }
            Transport::Http(_) if is_about(&["HTTP 401", "HTTP 403"]) => {
                let fix = "check its token, or add it with `--auth header` or `--auth oauth`";
                failed(without_advice, fix)
            }
            Transport::Http(_) if is_about(&["certificate"]) => {
                failed(&reason, "for a private authority, name its PEM file in `ssl_verify`")
            }
            Transport::Http(_) => {
                let fix =
                    "check that the server is up, and that `url` has its path, which is often /mcp";
                failed(&reason, fix)
            }
        };
        for text in [&mut finding.message, &mut finding.fix] {
            *text = self.redactor.redact(text).into_owned();
        }
        Finding { stderr, ..finding.of_server(name) }
    }
}
