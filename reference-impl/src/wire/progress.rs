use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rmcp::model::{ProgressNotificationParam, ProgressToken};
use tokio::sync::mpsc;

use crate::lock;

/// Put into a request's extensions by a caller who wants to hear of its progress.
#[derive(Clone, Debug)]
pub(crate) struct WantsProgress(pub(crate) mpsc::Sender<ProgressNotificationParam>);

/// Who hears of the progress of each request that is under way on one connection.
#[derive(Clone, Default)]
pub(super) struct ProgressRoutes(Arc<Mutex<HashMap<ProgressToken, WantsProgress>>>);

impl ProgressRoutes {
    pub(super) fn open(&self, token: ProgressToken, caller: WantsProgress) {
        lock(&self.0).insert(token, caller);
    }

    pub(super) fn close(&self, token: &ProgressToken) {
        lock(&self.0).remove(token);
    }

    pub(super) fn deliver(&self, report: ProgressNotificationParam) {
        if let Some(WantsProgress(caller)) = lock(&self.0).get(&report.progress_token) {
            let _ = caller.try_send(report);
        }
    }
}
