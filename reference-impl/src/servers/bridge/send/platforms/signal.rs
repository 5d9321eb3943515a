//! Posts to Signal through the JSON-RPC endpoint of a signal-cli daemon.

use serde_json::{Value, json};

use super::{
    Api, Attachment, Chat, Limit, MIB, Platform, PlatformSettings, Receipt, SendError, SendResult,
    Style, markup, required,
};
use crate::config::Home;

const RATE_LIMITED: i64 = -5;
/// The errors that come before any send: a request that is not understood, an untrusted key and a
/// rejected captcha. Any other may come after the message has reached Signal's server.
const UNSENT: [i64; 6] = [-32700, -32600, -32601, -32602, -4, -6];

pub(super) struct Signal {
    api: Api,
    account: String,
    home: Home,
}

impl Signal {
    pub(super) fn new(settings: &PlatformSettings) -> SendResult<Self> {
        let url = required(settings, "SIGNAL_HTTP_URL", "extra.http_url")?;
        let mut api = Api::new(settings, "Signal", "SIGNAL_HTTP_URL", &url)?;
        api.rate_limit_in_body = rate_limit_in_body;
        let account = required(settings, "SIGNAL_ACCOUNT", "extra.account")?;
        Ok(Self { api, account, home: settings.home().clone() })
    }
}

impl Platform for Signal {
    /// signal-cli turns a long text into an attachment, which the apps show up to 64 KiB.
    const LIMIT: Limit = Limit { max: 64_000, weight: char::len_utf8 };
    const MAX_FILE_BYTES: u64 = 100 * MIB;
    const FILES_PER_POST: usize = 32;

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        let (text, spans) = markup::spans(text, false);
        let mut params = json!({"account": self.account, "message": text});
        match chat.id.strip_prefix("group:") {
            Some(group) => params["groupId"] = group.into(),
            None => params["recipient"] = json!([chat.id]),
        }
        let styles = spans.iter().map(|span| {
            let style = match span.style {
                Style::Bold => "BOLD",
                Style::Italic => "ITALIC",
                Style::Strikethrough => "STRIKETHROUGH",
                Style::Code | Style::Block(_) | Style::Link(_) => "MONOSPACE",
            };
            format!("{}:{}:{style}", span.start, span.length)
        });
        match Vec::from_iter(styles).as_slice() {
            [] => {}
            [style] => params["textStyle"] = json!(style),
            styles => params["textStyles"] = json!(styles),
        }
        if !files.is_empty() {
            let mut paths = Vec::new();
            for file in files {
                paths.push(file.path_for_daemon(&self.home).await?.to_string_lossy().into_owned());
            }
            params["attachments"] = paths.into();
        }
        let call = json!({"jsonrpc": "2.0", "id": "send", "method": "send", "params": params});
        let reply =
            self.api.call(|| self.api.upload(&["api", "v1", "rpc"], files).json(&call)).await?;

        let results = results(&reply.body);
        let failures = results.iter().filter_map(|result| result["type"].as_str());
        let mut failures = Vec::from_iter(failures.filter(|outcome| *outcome != "SUCCESS"));
        let (failed, all) = (failures.len(), results.len());
        failures.sort_unstable();
        failures.dedup();
        let problem =
            format!("Signal did not reach {failed} of {all} recipients: {}", failures.join(", "));
        match failed {
            0 if reply.status.is_success() && reply.body["result"].is_object() => {
                Ok(Receipt::default())
            }
            0 => Err(match reply.body["error"]["code"].as_i64() {
                Some(code) if UNSENT.contains(&code) => SendError::Failed(reply.problem()),
                None if !reply.status.is_success() => reply.error(),
                _ => SendError::Uncertain(reply.problem()),
            }),
            _ if failed == all && failures.contains(&"NETWORK_FAILURE") => {
                Err(SendError::Uncertain(problem))
            }
            _ if failed == all => Err(SendError::Failed(problem)),
            _ => Ok(Receipt { id: None, warning: Some(problem) }),
        }
    }
}

/// What became of the message for each recipient.
fn results(body: &Value) -> &[Value] {
    let pointers = ["/result/results", "/error/data/response/results"];
    pointers.iter().find_map(|pointer| body.pointer(pointer)?.as_array()).map_or(&[], Vec::as_slice)
}

/// A rate limit counts only if it stopped every recipient: if one member of a group may have the
/// message, it must not be sent again.
fn rate_limit_in_body(body: &Value) -> Option<Option<f64>> {
    let results = results(body);
    let is_limited = match results {
        [] => body["error"]["code"] == RATE_LIMITED,
        _ => results.iter().all(|result| result["type"] == "RATE_LIMIT_FAILURE"),
    };
    let waits = results.iter().filter_map(|result| result["retryAfterSeconds"].as_f64());
    is_limited.then(|| waits.reduce(f64::max))
}
