//! What all the servers of one host share. The operator's commands make one too, to connect to a
//! server as a host would.

use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwapOption;
use tokio_util::task::TaskTracker;

use super::Handlers;
use super::approvals::Approvals;
use super::clients::Clients;
use super::model::Model;
use super::oauth::OAuth;
use super::process::StderrLog;
use crate::config::secrets::Redactor;
use crate::config::{Home, ModelConfig, ServerConfig, Transport};

/// How long a shutdown waits for a token refresh. One that is cut short can cost the sign-in.
const REFRESH_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a request for the tools waits for a `tools/list` that is known to be on its way.
pub(super) const RELISTING_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct HostContext {
    pub(super) home: Home,
    pub(crate) log: Arc<StderrLog>,
    pub(super) handlers: Handlers,
    pub(super) approvals: Approvals,
    pub(super) clients: Clients,
    /// The token refreshes that are under way, for which a shutdown waits.
    pub(super) refreshes: TaskTracker,
    /// Holds a task for each server that has just announced a change and is being listed again.
    pub(super) relistings: TaskTracker,
    /// A reload swaps it, so that a change of model restarts no server.
    pub(super) model: ArcSwapOption<Model>,
}

impl HostContext {
    pub(crate) fn new(home: &Home, handlers: Handlers) -> Self {
        let relistings = TaskTracker::new();
        // A closed tracker still takes tasks, and only a closed one can be waited for.
        relistings.close();
        Self {
            home: home.clone(),
            log: StderrLog::new(home.stderr_log()).into(),
            handlers,
            approvals: Approvals::new(home),
            clients: Clients::default(),
            refreshes: TaskTracker::new(),
            relistings,
            model: ArcSwapOption::empty(),
        }
    }

    pub(crate) fn set_model(&self, model: Option<ModelConfig>) {
        self.model.store(model.map(|model| Arc::new(Model::new(model))));
    }

    /// `None` for a server that does not use OAuth.
    pub(crate) fn oauth(&self, server: &ServerConfig, redactor: &Arc<Redactor>) -> Option<OAuth> {
        let Transport::Http(http) = &server.transport else { return None };
        let (browser, refreshes) = (self.handlers.sign_in.clone(), self.refreshes.clone());
        OAuth::new(&server.name, http, &self.home, browser, refreshes, redactor)
    }

    pub(crate) async fn finish_refreshes(&self) {
        self.refreshes.close();
        let _ = tokio::time::timeout(REFRESH_TIMEOUT, self.refreshes.wait()).await;
    }
}
