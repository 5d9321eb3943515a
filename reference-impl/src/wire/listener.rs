//! Hears what a server sends of its own accord.
#![expect(deprecated, reason = "rmcp deprecates log messages, and servers still send them")]

use std::sync::Arc;

use rmcp::model::{
    ClientCapabilities, ClientConfig, Implementation, LoggingLevel,
    LoggingMessageNotificationParam, ProgressNotificationParam, ProtocolVersion,
};
use rmcp::service::NotificationContext;
use rmcp::{ClientHandler, RoleClient};
use tokio::sync::Notify;
use touchstone_support::text::{clip, printable};

use super::progress::ProgressRoutes;
use crate::policy::secrets::Redactor;

#[derive(Clone)]
pub(super) struct Listener {
    server: String,
    redactor: Arc<Redactor>,
    pub(super) list_changed: Arc<Notify>,
    pub(super) progress: ProgressRoutes,
}

impl Listener {
    pub(super) fn new(server: &str, redactor: &Arc<Redactor>) -> Self {
        Self {
            server: server.to_owned(),
            redactor: Arc::clone(redactor),
            list_changed: Arc::default(),
            progress: ProgressRoutes::default(),
        }
    }
}

impl ClientHandler for Listener {
    fn get_info(&self) -> ClientConfig {
        let identity = Implementation::new("hermes-ref", env!("CARGO_PKG_VERSION"));
        ClientConfig::new(ClientCapabilities::default(), identity)
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    async fn on_tool_list_changed(&self, _context: NotificationContext<RoleClient>) {
        self.list_changed.notify_one();
    }

    async fn on_progress(
        &self,
        report: ProgressNotificationParam,
        _context: NotificationContext<RoleClient>,
    ) {
        self.progress.deliver(report);
    }

    async fn on_logging_message(
        &self,
        message: LoggingMessageNotificationParam,
        _context: NotificationContext<RoleClient>,
    ) {
        // A closure, so that a level which is off costs no redaction.
        let line = || {
            let text =
                message.data.as_str().map_or_else(|| message.data.to_string(), str::to_owned);
            format!(
                "MCP server '{}' logs: {}",
                self.server,
                printable(&clip(&self.redactor.redact(&text), 2000))
            )
        };
        match message.level {
            LoggingLevel::Debug => tracing::debug!("{}", line()),
            LoggingLevel::Info | LoggingLevel::Notice => tracing::info!("{}", line()),
            LoggingLevel::Warning => tracing::warn!("{}", line()),
            _ => tracing::error!("{}", line()),
        }
    }
}
