//! What all the clients of one gateway share.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::join_all;
use indexmap::IndexMap;
use tokio::time::timeout;

use super::task_table::TaskTable;
use crate::client::Host;
use crate::client::subscriptions::Servers;
use crate::registry::policy::naming::NameTable;

/// How long a handshake waits to learn what the servers offer. Clients give up after about twice
/// that.
const HANDSHAKE_WAIT: Duration = Duration::from_secs(5);

pub(super) struct Gateway {
    pub(super) host: Host,
    pub(super) tasks: Arc<TaskTable>,
    /// The public names of prompts, and the servers that they were given out for.
    pub(super) prompt_names: Mutex<Option<(Servers, NameTable)>>,
    /// The server of each resource that none lists, once it has been linked to or read.
    pub(super) unlisted: Mutex<IndexMap<String, String>>,
}

impl Gateway {
    pub(super) fn new(host: Host) -> Arc<Self> {
        let (tasks, prompt_names, unlisted) = Default::default();
        Arc::new(Self { host, tasks, prompt_names, unlisted })
    }

    /// Waits until the servers have been discovered, and know what the clients can do.
    pub(super) async fn ready(&self) {
        self.host.discovered().await;
        let servers = self.host.servers();
        let _ = timeout(HANDSHAKE_WAIT, join_all(servers.iter().map(|it| it.renewed()))).await;
    }

    /// A client may call a tool that it remembers, before its server has listed it.
    pub(super) async fn wait_for_tool(&self, name: &str) {
        if !self.host.registry().contains(name) {
            // Boxed, or this rare path would enlarge the task of every call.
            Box::pin(async {
                self.host.registry().refresh().await;
                self.host.wait_for_tool(name).await;
            })
            .await;
        }
    }

    pub(super) async fn ready_for_handshake(&self) {
        let _ = timeout(HANDSHAKE_WAIT, self.ready()).await;
    }
}
