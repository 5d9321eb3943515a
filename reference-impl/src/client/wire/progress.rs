//! Routes `notifications/progress` from the transport straight to the caller. rmcp would hand each
//! one to a task of its own, where they overtake each other and the result overtakes them.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use rmcp::model::{
    ClientJsonRpcMessage, ClientRequest, GetExtensions, GetMeta, JsonObject, JsonRpcMessage,
    ProgressNotificationParam, ProgressToken, ServerJsonRpcMessage, ServerNotification,
};
use serde_json::json;
use tokio::sync::mpsc;

use crate::json;

/// Put into a request's extensions by a caller who wants to hear of its progress.
#[derive(Clone, Debug)]
pub(crate) struct WantsProgress(pub(crate) mpsc::Sender<ProgressNotificationParam>);

type Route = Weak<WantsProgress>;

/// Subscribes the request's caller, if it wants progress, until the result is dropped.
pub(super) fn subscribe(request: &mut ClientRequest) -> Option<Arc<WantsProgress>> {
    let caller = Arc::new(request.extensions_mut().remove::<WantsProgress>()?);
    request.extensions_mut().insert(Arc::downgrade(&caller));
    Some(caller)
}

/// rmcp holds `progress` and `total` as doubles, so their text travels under this key of `_meta`.
const DIGITS: &str = "hermes-ref/digits";

/// Stores the exact numbers in `report`. `params` is the text that it was read from.
pub(super) fn keep_digits(report: &mut ProgressNotificationParam, params: &str) {
    let [progress, total] = json::fields(params, ["progress", "total"]).unwrap_or_default();
    let digits = json!({"progress": progress, "total": total});
    report.meta = Some(JsonObject::from_iter([(DIGITS.to_owned(), digits)]).into());
}

/// Puts the server's own digits back into an encoded progress notification. `None` for any other
/// message.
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

/// The callers who want progress, by the token of their request.
#[derive(Default)]
pub(super) struct ProgressRoutes(HashMap<ProgressToken, Route>);

impl ProgressRoutes {
    pub(super) fn on_send(&mut self, message: &ClientJsonRpcMessage) {
        if let JsonRpcMessage::Request(sent) = message
            && let Some(route) = sent.request.extensions().get::<Route>()
            && let Some(token) = sent.request.get_meta().get_progress_token()
        {
            self.0.retain(|_, route| route.strong_count() > 0);
            self.0.insert(token, route.clone());
        }
    }

    pub(super) fn on_receive(&self, message: &ServerJsonRpcMessage) {
        if let JsonRpcMessage::Notification(received) = message
            && let ServerNotification::ProgressNotification(report) = &received.notification
            && let Some(caller) = self.0.get(&report.params.progress_token).and_then(Weak::upgrade)
        {
            let _ = caller.0.try_send(report.params.clone());
        }
    }
}
