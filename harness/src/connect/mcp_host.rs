//! A host that offers its tools as an MCP server: a gateway, or a library behind an adapter.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use serde_json::{Value, json};
use touchstone_fixtures::Revision;
use touchstone_fixtures::timing::{Timing, Timings};

use super::client::RequestError;
use super::host::{Awaited, Host};
use super::monitor::{MonitoredClient, Replies};
use super::transport::Transport;
use super::{call_result, era, names};
use crate::history::{Journal, OfferedTool};
use crate::scenario::HostScenario;
use crate::subject::ServerEntries;

/// What the harness first tries on a host. A case's revision is the one between host and servers.
pub(crate) const HOST_REVISION: Revision = Revision::V2025_11_25;
const MAX_PAGES: usize = 100;

pub(crate) struct McpHost {
    connection: MonitoredClient,
    scenario: Arc<HostScenario>,
    journal: Journal,
    scratch: PathBuf,
}

impl McpHost {
    pub(crate) fn new(
        transport: Box<dyn Transport>,
        scenario: &Arc<HostScenario>,
        journal: &Journal,
        scratch: &Path,
    ) -> Self {
        Self {
            connection: MonitoredClient::start(
                transport,
                HOST_REVISION,
                Replies::Dispatched,
                journal,
            ),
            scenario: Arc::clone(scenario),
            journal: journal.clone(),
            scratch: scratch.to_owned(),
        }
    }
}

impl Host for McpHost {
    fn awaited(&self) -> Awaited {
        Awaited { start: "answer `initialize`", list: "answer `tools/list`" }
    }

    fn start(&self) -> BoxFuture<'_, Result<(), RequestError>> {
        Box::pin(async {
            let result = self.connection.client.initialize().await?;
            self.journal.record(era::initialized(self.connection.client.revision(), &result));
            Ok(())
        })
    }

    fn list_tools(&self) -> BoxFuture<'_, Result<Vec<OfferedTool>, RequestError>> {
        let offer = |tool: &Value| {
            let text = |key: &str| tool[key].as_str().unwrap_or_default();
            let schema = tool["inputSchema"].clone();
            names::offer(None, text("name"), text("description"), schema, &self.scenario)
        };
        Box::pin(async move {
            let mut offers = Vec::new();
            self.connection.client.list_tools(MAX_PAGES, |tool| offers.push(offer(tool))).await?;
            Ok(offers)
        })
    }

    fn call_tool(&self, token: String, name: &str, arguments: Value) {
        let (journal, scratch) = (self.journal.clone(), self.scratch.clone());
        let params = json!({"name": name, "arguments": arguments});
        self.connection.client.request_with("tools/call", params, move |reply| {
            journal.record(call_result::call_ended(token, reply, &scratch));
        });
    }

    /// What comes of it shows in the tools, so the reply does not matter.
    fn reload(&self, _entries: ServerEntries) -> BoxFuture<'_, ()> {
        self.connection.client.request("touchstone/reload", json!({})).map(drop).boxed()
    }

    fn end_input(&self) -> BoxFuture<'_, ()> {
        self.connection.client.abort();
        ready(()).boxed()
    }

    fn output_closed(&self) -> BoxFuture<'_, ()> {
        self.connection.output_closed.cancelled().boxed()
    }

    fn poll_pauses(&self, timings: &Timings, _timeout: Duration) -> (Duration, Duration) {
        (Duration::from_millis(10), timings.get(Timing::Settle) / 2)
    }
}
