use std::sync::Arc;

use tokio::time::Instant;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use crate::catalog::Catalog;
use crate::process::StderrLog;
use crate::server::Supervisor;
use crate::{Config, Home, Registry};

/// Runs the configured MCP servers and keeps their tools in a [`Registry`].
///
/// Clones share one host. Dropping the last one stops the servers in the background;
/// [`Host::shutdown`] also waits for them.
#[derive(Clone)]
pub struct Host(Arc<Inner>);

struct Inner {
    registry: Registry,
    catalog: Arc<Catalog>,
    tasks: TaskTracker,
    stop: DropGuard,
}

impl Host {
    /// Starts every enabled server in the background and logs the config's problems.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn start(config: Config, home: &Home, registry: Registry) -> Self {
        for problem in &config.problems {
            tracing::warn!("{problem}");
        }
        for (namespace, allowed) in &config.plugin_overrides {
            registry.set_override_policy(namespace, *allowed);
        }

        let servers: Vec<_> = config.servers.into_iter().filter(|server| server.enabled).collect();
        let names = servers.iter().map(|server| server.name.as_str());
        let catalog = Arc::new(Catalog::new(registry.clone(), config.naming, names));
        let log = Arc::new(StderrLog::new(home.stderr_log()));
        let (tasks, stop) = (TaskTracker::new(), CancellationToken::new());
        for server in servers {
            tasks.spawn(
                Supervisor::new(server, Arc::clone(&catalog), Arc::clone(&log)).run(stop.clone()),
            );
        }

        let (deadline, loading) = (Instant::now() + config.discovery_timeout, Arc::clone(&catalog));
        tasks.spawn(stop.clone().run_until_cancelled_owned(async move {
            if tokio::time::timeout_at(deadline, loading.loaded()).await.is_err() {
                loading.finish_loading();
            }
        }));
        tasks.close();
        Self(Arc::new(Inner { registry, catalog, tasks, stop: stop.drop_guard() }))
    }

    /// The registry that holds the servers' tools.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// Waits until every server has listed its tools or failed once, but no longer than
    /// `mcp_discovery_timeout` from the start. Servers that come later still get their tools in.
    pub async fn discovered(&self) {
        self.0.catalog.loaded().await;
    }

    /// Stops every server, fails the calls that are under way, and waits until no process is left.
    pub async fn shutdown(&self) {
        self.0.stop.token().cancel();
        self.0.tasks.wait().await;
    }
}
