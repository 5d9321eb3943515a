//! Takes reports of progress to callers straight from the transport. rmcp hands each one to a task
//! of its own, so there they overtake each other, and the result overtakes them.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use rmcp::RoleClient;
use rmcp::model::{
    ClientJsonRpcMessage, ClientRequest, GetExtensions, GetMeta, JsonObject, JsonRpcMessage,
    ProgressNotificationParam, ProgressToken, ServerJsonRpcMessage, ServerNotification,
};
use rmcp::transport::Transport;
use serde_json::json;
use tokio::sync::mpsc;

use super::link::{Link, Mishap};
use crate::json;

/// Put into a request's extensions by a caller who wants to hear of its progress.
#[derive(Clone, Debug)]
pub(crate) struct WantsProgress(pub(crate) mpsc::Sender<ProgressNotificationParam>);

type Route = Weak<WantsProgress>;

/// The caller hears of the request's progress until what this returns is dropped.
pub(super) fn follow(request: &mut ClientRequest) -> Option<Arc<WantsProgress>> {
    let caller = Arc::new(request.extensions_mut().remove::<WantsProgress>()?);
    request.extensions_mut().insert(Arc::downgrade(&caller));
    Some(caller)
}

/// rmcp holds `progress` and `total` as doubles, so their text travels under this key of `_meta`.
const DIGITS: &str = "hermes-ref/digits";

/// `params` is the text that `report` was read from.
pub(super) fn keep_digits(report: &mut ProgressNotificationParam, params: &str) {
    let [progress, total] = json::fields(params, ["progress", "total"]).unwrap_or_default();
    let digits = json!({"progress": progress, "total": total});
    report.meta = Some(JsonObject::from_iter([(DIGITS.to_owned(), digits)]).into());
}

/// An encoded report, with its numbers as the server wrote them. `None` for any other message.
pub(crate) fn restore_digits(message: &str) -> Option<String> {
    let params = json::field(message, "params")?;
    let digits = json::field(json::field(params, "_meta")?, DIGITS)?;
    let restored = json::map_members(params, |key, value| match key {
        "_meta" => None,
        _ => json::field(digits, key).and_then(json::string).or(Some(value.into())),
    });
    let span = json::span(message, params);
    Some([&message[..span.start], &restored.ok()?, &message[span.end..]].concat())
}

pub(super) struct ProgressTap {
    link: Link,
    routes: HashMap<ProgressToken, Route>,
}

impl ProgressTap {
    pub(super) fn new(link: Link) -> Self {
        Self { link, routes: HashMap::new() }
    }
}

impl Transport<RoleClient> for ProgressTap {
    type Error = Mishap;

    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Mishap>> + Send + 'static {
        if let JsonRpcMessage::Request(sent) = &message
            && let Some(route) = sent.request.extensions().get::<Route>()
            && let Some(token) = sent.request.get_meta().get_progress_token()
        {
            self.routes.retain(|_, route| route.strong_count() > 0);
            self.routes.insert(token, route.clone());
        }
        self.link.send(message)
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let message = self.link.receive().await?;
        if let JsonRpcMessage::Notification(heard) = &message
            && let ServerNotification::ProgressNotification(report) = &heard.notification
            && let Some(caller) =
                self.routes.get(&report.params.progress_token).and_then(Weak::upgrade)
        {
            let _ = caller.0.try_send(report.params.clone());
        }
        Some(message)
    }

    async fn close(&mut self) -> Result<(), Mishap> {
        self.link.close().await
    }
}
