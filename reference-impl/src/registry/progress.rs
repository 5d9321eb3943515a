//! Joins the two ways in which progress is reported: the channel of a tool call, and the
//! notifications of a server or to a gateway's client.

use std::sync::Arc;

use futures::future::{BoxFuture, ready};
use rmcp::model::{JsonObject, ProgressNotificationParam};
use serde_json::json;
use tokio::sync::mpsc;

use crate::json::{self, RawJson};
use crate::rpc::names::PROGRESS;
use crate::rpc::{Capabilities, ClientId, Downstream, LogLevel, Reply};

/// A report holds its numbers as doubles, so their text goes under this key of its `_meta`.
const DIGITS: &str = "hermes-ref/digits";

/// A caller in the embedding program, who takes a server's progress and nothing else.
pub(super) struct ProgressSender(mpsc::Sender<ProgressNotificationParam>, Capabilities);

impl ProgressSender {
    pub(super) fn new(sender: mpsc::Sender<ProgressNotificationParam>) -> Self {
        Self(sender, Capabilities::default())
    }
}

impl Downstream for ProgressSender {
    fn client(&self) -> ClientId {
        ClientId::default()
    }

    fn capabilities(&self) -> &Capabilities {
        &self.1
    }

    fn is_modern(&self) -> bool {
        false
    }

    fn wants_progress(&self) -> bool {
        true
    }

    fn log_level(&self) -> Option<LogLevel> {
        None
    }

    fn notify(&self, _server: &str, method: &str, params: &RawJson) {
        if method == PROGRESS
            && let Ok(mut report) = json::from_rounded::<ProgressNotificationParam>(params.as_str())
        {
            let digits = json!({"progress": params.get("progress"), "total": params.get("total")});
            report.meta = Some(JsonObject::from_iter([(DIGITS.to_owned(), digits)]).into());
            let _ = self.0.try_send(report);
        }
    }

    fn ask<'a>(&'a self, _: &'a str, _: &'a str, _: &'a RawJson) -> BoxFuture<'a, Option<Reply>> {
        Box::pin(ready(None))
    }
}

/// Runs a handler of the embedding program. All its reports reach the gateway's client before its
/// result does.
pub(super) async fn reporting<F: Future>(
    client: Arc<dyn Downstream>,
    handler: impl FnOnce(mpsc::Sender<ProgressNotificationParam>) -> F,
) -> F::Output {
    let (sender, mut reports) = mpsc::channel(64);
    let pass_on = |report| client.notify("", PROGRESS, &json!(report).into());
    let mut run = std::pin::pin!(handler(sender));
    loop {
        tokio::select! {
            Some(report) = reports.recv() => pass_on(report),
            outcome = &mut run => {
                std::iter::from_fn(|| reports.try_recv().ok()).for_each(pass_on);
                return outcome;
            }
        }
    }
}
