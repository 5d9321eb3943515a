//! The [`Host`]: starts a task for each configured server, and replaces those whose entries change.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, watch};
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::TaskTracker;

use super::Handlers;
use super::clients::Clients;
use super::context::{HostContext, RELISTING_TIMEOUT};
use super::server::{self, Server};
use super::subscriptions::{Servers, Subscription, Subscriptions, Topic};
use super::wire::Request;
use crate::config::{Config, ConfigError, Home, Naming, ServerConfig};
use crate::registry::publisher::Publisher;
use crate::registry::{MediaCache, Registry};
use crate::rpc::Capabilities;

/// How often [`Host::watch_config`] looks at the files.
const WATCH_INTERVAL: Duration = Duration::from_millis(500);
/// `list_changed` reaches us by another task than a call's result, and may be written just after
/// it.
const LIST_CHANGED_LAG: Duration = Duration::from_millis(5);

/// Runs the configured MCP servers and keeps their tools in a [`Registry`].
///
/// Clones share one host. Dropping the last one stops the servers in the background;
/// [`Host::shutdown`] also waits for them.
#[derive(Clone)]
pub struct Host {
    shared: Arc<Shared>,
    _stop: Arc<DropGuard>,
}

struct Shared {
    context: Arc<HostContext>,
    registry: Registry,
    publisher: Arc<Publisher>,
    /// Held throughout a reload, so that reloads take turns.
    applied: Mutex<Applied>,
    servers: watch::Sender<Servers>,
    subscriptions: Subscriptions,
    discovered: CancellationToken,
    tasks: TaskTracker,
    stop: CancellationToken,
}

/// What the config in force has set up.
#[derive(Default)]
struct Applied {
    servers: HashMap<String, Running>,
    plugin_namespaces: Vec<String>,
}

struct Running {
    server: Arc<Server>,
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl Host {
    /// Starts every enabled server in the background and logs the config's problems.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn start(config: Config, home: &Home, registry: Registry) -> Self {
        Self::start_with(config, home, registry, Handlers::default())
    }

    /// As [`Host::start`], for a program that can reach its user or runs servers itself.
    pub fn start_with(config: Config, home: &Home, registry: Registry, handlers: Handlers) -> Self {
        registry.set_media_cache(MediaCache::new(home.media_cache()));
        let mut shared = Shared {
            context: Arc::new(HostContext::new(home, handlers)),
            publisher: Arc::new(Publisher::new(registry.clone())),
            registry,
            applied: Mutex::default(),
            servers: watch::Sender::default(),
            subscriptions: Subscriptions::default(),
            discovered: CancellationToken::new(),
            tasks: TaskTracker::new(),
            stop: CancellationToken::new(),
        };
        let (mut applied, timeout) = (Applied::default(), config.discovery_timeout);
        shared.apply(config, &mut applied);
        shared.applied = Mutex::new(applied);

        let shared = Arc::new(shared);
        shared.limit_discovery(timeout);
        shared.tasks.close();
        Self { _stop: Arc::new(shared.stop.clone().drop_guard()), shared }
    }

    /// The registry that holds the servers' tools.
    pub fn registry(&self) -> &Registry {
        &self.shared.registry
    }

    /// Waits until every server has listed its tools or failed once, but no longer than
    /// `mcp_discovery_timeout` from the start. Servers that come later still get their tools in.
    pub async fn discovered(&self) {
        self.shared.discovered.cancelled().await;
    }

    /// Reads the home's config again and applies it, as Hermes' `/reload-mcp` does.
    ///
    /// If the file is missing, empty or cannot be read, the config in force stays.
    pub async fn reload(&self) -> Result<(), ConfigError> {
        self.reconfigure(Config::reload(&self.shared.context.home)?).await;
        Ok(())
    }

    /// Applies `config`, and waits for new servers as [`Host::discovered`] does.
    ///
    /// A server whose entry is unchanged keeps running, and so does one whose new entry could not
    /// be read but has the same filter, trust and limits. Any other is stopped, which fails the
    /// calls that it has under way.
    pub async fn reconfigure(&self, config: Config) {
        self.apply_config(config).await;
        self.settled().await;
    }

    /// Reloads whenever `config.yaml` or `.env` has changed. It never returns.
    pub async fn watch_config(&self) {
        let stamps = || self.shared.context.home.config_stamps();
        let (mut applied, mut seen) = (stamps(), stamps());
        loop {
            tokio::time::sleep(WATCH_INTERVAL).await;
            // The files must be unchanged for one interval, or they might be read half written.
            if std::mem::replace(&mut seen, stamps()) == seen && seen != applied {
                applied = seen;
                self.reload_or_warn().await;
            }
        }
    }

    /// Stops every server, fails the calls that are under way, and waits until no process is left.
    pub async fn shutdown(&self) {
        self.shared.stop.cancel();
        self.shared.tasks.wait().await;
        self.shared.context.finish_refreshes().await;
    }

    /// Does not wait for new servers, so that a slow one cannot hold up the next reload.
    pub(crate) async fn reload_or_warn(&self) {
        match Config::reload(&self.shared.context.home) {
            Ok(config) => self.apply_config(config).await,
            Err(error) => tracing::warn!("{error} (the config in force stays)"),
        }
    }

    /// The servers that are enabled, in the order of the config.
    pub(crate) fn servers(&self) -> Servers {
        Arc::clone(&self.shared.servers.borrow())
    }

    pub(crate) fn server(&self, name: &str) -> Option<Arc<Server>> {
        self.servers().iter().find(|server| server.name() == name).cloned()
    }

    pub(crate) fn naming(&self) -> Naming {
        self.shared.publisher.naming()
    }

    pub(crate) fn clients(&self) -> &Clients {
        &self.shared.context.clients
    }

    /// Notes what a client of the gateway can do, and has the servers told of it.
    pub(crate) fn declare(&self, client: &Capabilities) {
        if self.clients().declare(client) {
            self.servers().iter().for_each(|server| server.renew_if_outdated());
        }
    }

    pub(crate) fn subscribe(
        &self,
        server: &Arc<Server>,
        topic: Topic,
        request: Request,
    ) -> Arc<Subscription> {
        self.shared.subscriptions.hold(server, topic, request, self.shared.servers.subscribe())
    }

    /// Waits for start-up, and for any reload that is under way.
    pub(crate) async fn settled(&self) {
        drop(self.shared.applied.lock().await);
        self.shared.publisher.loaded().await;
    }

    /// Waits briefly for the tool lists that the latest calls have changed. A model that calls a tool
    /// to get more tools, and is then offered none, is apt to give up.
    pub(crate) async fn wait_for_relisting(&self) {
        tokio::time::sleep(LIST_CHANGED_LAG).await;
        let relistings = &self.shared.context.relistings;
        let _ = tokio::time::timeout(RELISTING_TIMEOUT, relistings.wait()).await;
    }

    /// Waits until the tool is registered or the host has settled. A caller may ask for a tool that
    /// it remembers during start-up, or while a reload restarts its server.
    pub(crate) async fn wait_for_tool(&self, name: &str) {
        let registry = self.registry();
        if registry.contains(name) {
            return;
        }
        let mut changes = registry.changes();
        tokio::select! {
            () = self.settled() => {}
            () = async { while !registry.contains(name) && changes.changed().await.is_ok() {} } => {}
        }
    }

    async fn apply_config(&self, config: Config) {
        let shared = Arc::clone(&self.shared);
        // As a task, so that a caller who gives up does not leave it half applied.
        let _ = self.shared.tasks.spawn(async move { shared.reconfigure(config).await }).await;
    }
}

impl Shared {
    async fn reconfigure(self: &Arc<Self>, mut config: Config) {
        let mut applied = self.applied.lock().await;
        for (position, name, guards) in std::mem::take(&mut config.unreadable_entries) {
            // The edit may have been meant to hide a tool, which the old settings would go on offering.
            if let Some(running) = applied.servers.get(&name)
                && guards.is_some_and(|guards| guards.are_those_of(&running.server.config))
            {
                tracing::warn!(
                    "MCP server '{name}' keeps its earlier settings, since its new ones cannot be read"
                );
                config
                    .servers
                    .insert(position.min(config.servers.len()), running.server.config.clone());
            }
        }
        if config.servers.is_empty() && !applied.servers.is_empty() {
            tracing::warn!("the new config has no MCP servers, so all are stopped");
        }
        let outdated: Vec<_> = applied
            .servers
            .extract_if(|_, running| !config.servers.contains(&running.server.config))
            .collect();
        outdated.iter().for_each(|(_, running)| running.stop.cancel());
        for (_, running) in outdated {
            let _ = running.task.await;
        }
        let timeout = config.discovery_timeout;
        self.apply(config, &mut applied);
        self.limit_discovery(timeout);
    }

    /// Starts the servers of `config` that do not run yet.
    fn apply(&self, mut config: Config, applied: &mut Applied) {
        for problem in &config.problems {
            tracing::warn!("{problem}");
        }
        for namespace in applied.plugin_namespaces.drain(..) {
            self.registry.set_override_policy(&namespace, false);
        }
        for (namespace, allowed) in config.plugin_overrides {
            self.registry.set_override_policy(&namespace, allowed);
            applied.plugin_namespaces.push(namespace);
        }

        self.context.set_model(config.sampling_model);
        config.servers.retain(|server| server.enabled);
        let names = config
            .servers
            .iter()
            .map(|server| (server.name.as_str(), applied.servers.contains_key(&server.name)));
        self.publisher.load(config.naming, names);
        let start = |config: ServerConfig| {
            let running = applied.servers.entry(config.name.clone()).or_insert_with(|| {
                let (stop, publisher) = (self.stop.child_token(), Arc::clone(&self.publisher));
                let (server, run) =
                    server::supervise(config, publisher, &self.context, stop.clone());
                Running { server, task: self.tasks.spawn(Box::pin(run)), stop }
            });
            Arc::clone(&running.server)
        };
        self.servers.send_replace(config.servers.into_iter().map(start).collect());
    }

    /// Ends discovery once every server has reported, or after `timeout`.
    fn limit_discovery(self: &Arc<Self>, timeout: Duration) {
        let shared = Arc::clone(self);
        self.tasks.spawn(async move {
            if tokio::time::timeout(timeout, shared.publisher.loaded()).await.is_err() {
                shared.publisher.finish_loading();
            }
            shared.discovered.cancel();
        });
    }
}
