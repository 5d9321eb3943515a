//! Posts to Slack through its Web API, with the first token whose workspace has the chat.

use std::sync::atomic::{AtomicUsize, Ordering};

use reqwest::Method;
use reqwest::header::CONTENT_TYPE;
use serde_json::{Value, json};
use url::form_urlencoded;

use super::slack_mrkdwn::mrkdwn;
use super::{
    Api, Attachment, Chat, Limit, MIB, Platform, PlatformSettings, Receipt, Reply, SendError,
    SendResult, api_at, before_sending, required,
};
use crate::servers::bridge::state::read_json;

const COMMENT: Limit = Limit { max: 3000, ..Slack::LIMIT };
/// With these Slack says that a token cannot reach the chat, and that nothing was done.
const WRONG_TOKEN: [&str; 8] = [
    "channel_not_found",
    "user_not_found",
    "not_in_channel",
    "team_access_not_granted",
    "invalid_auth",
    "token_revoked",
    "token_expired",
    "account_inactive",
];

pub(super) struct Slack {
    /// One for each token.
    workspaces: Vec<Api>,
    /// The index of the first workspace that has not refused the chat.
    current: AtomicUsize,
}

impl Slack {
    pub(super) fn new(settings: &PlatformSettings) -> SendResult<Self> {
        let mut api = api_at(settings, "Slack", "SLACK_BASE_URL", "https://slack.com")?;
        api.rate_limit_in_body = |body| {
            matches!(body["error"].as_str(), Some("ratelimited" | "rate_limited")).then_some(None)
        };
        let workspaces =
            tokens(settings)?.into_iter().map(|token| api.authorized("Bearer", &token));
        Ok(Self {
            workspaces: workspaces.collect::<SendResult<_>>()?,
            current: AtomicUsize::new(0),
        })
    }
}

impl Platform for Slack {
    /// Counted after escaping.
    const LIMIT: Limit = Limit {
        max: 39_000,
        weight: |character| if matches!(character, '&' | '<' | '>') { 5 } else { 1 },
    };
    const MAX_FILE_BYTES: u64 = 1024 * MIB;

    fn takes_caption(text: &str, _files: &[Attachment]) -> bool {
        COMMENT.allows(text)
    }

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        let first = self.current.load(Ordering::Relaxed);
        for (index, api) in self.workspaces.iter().enumerate().skip(first) {
            self.current.store(index, Ordering::Relaxed);
            let has_next = index + 1 < self.workspaces.len();
            let is_wrong = |reply: &Reply| {
                has_next && reply.reason().is_some_and(|reason| WRONG_TOKEN.contains(&reason))
            };
            if chat.id.starts_with(['U', 'W']) {
                let opened =
                    api.post(&["api", "conversations.open"], &json!({"users": chat.id})).await;
                match opened.map_err(before_sending)? {
                    opened if is_wrong(&opened) => continue,
                    opened => chat.id = opened.id("/channel/id").map_err(before_sending)?,
                }
            }
            let reply = if let [file] = files {
                // Asked first, so that another workspace never gets the bytes.
                let channel = [("channel", chat.id.as_str())];
                if has_next
                    && post_form(api, "conversations.info", &channel)
                        .await
                        .is_ok_and(|it| is_wrong(&it))
                {
                    continue;
                }
                let id = upload(api, file).await.map_err(before_sending)?;
                let mut body =
                    json!({"files": [{"id": id, "title": file.name}], "channel_id": chat.id});
                if !text.is_empty() {
                    body["initial_comment"] = mrkdwn(text).into();
                }
                post_to_chat(api, chat, "files.completeUploadExternal", body).await?
            } else {
                let body = json!({"channel": chat.id, "text": mrkdwn(text), "mrkdwn": true, "link_names": false});
                post_to_chat(api, chat, "chat.postMessage", body).await?
            };
            return match files {
                _ if is_wrong(&reply) => continue,
                [] => reply.id("/ts").map(Receipt::from),
                // Slack makes the file's message later, so it has no id yet.
                _ if reply.status.is_success() && reply.body["ok"] == true => {
                    Ok(Receipt::default())
                }
                _ => Err(reply.error()),
            };
        }
        Err(SendError::Unconfigured("SLACK_BOT_TOKEN".into()))
    }
}

/// The comma-separated tokens in `SLACK_BOT_TOKEN`, and then those that Hermes saved from OAuth
/// installs.
pub(super) fn tokens(settings: &PlatformSettings) -> SendResult<Vec<String>> {
    let listed = required(settings, "SLACK_BOT_TOKEN", "token")?;
    let saved = read_json(&settings.home().path().join("slack_tokens.json")).unwrap_or_default();
    let saved = saved.as_object().into_iter().flatten();
    let all = listed.split(',').chain(saved.filter_map(|(_, team)| team["token"].as_str()));
    let distinct = indexmap::IndexSet::<&str>::from_iter(all.map(str::trim));
    Ok(distinct.into_iter().filter(|token| !token.is_empty()).map(str::to_owned).collect())
}

/// Returns the file's id. Nobody sees the file until the upload is completed.
async fn upload(api: &Api, file: &Attachment) -> SendResult<String> {
    let bytes = file.bytes().await?;
    let length = bytes.len().to_string();
    let fields = [("filename", file.name.as_str()), ("length", &length)];
    let ticket = post_form(api, "files.getUploadURLExternal", &fields).await?;
    let (id, store) = (ticket.id("/file_id")?, api.at(&ticket.id("/upload_url")?)?);
    let request = || {
        let request = store.upload(&[], std::slice::from_ref(file)).body(bytes.clone());
        request.header(CONTENT_TYPE, "application/octet-stream")
    };
    match store.call(request).await? {
        reply if reply.status.is_success() && reply.body["ok"] != false => Ok(id),
        reply => Err(SendError::Failed(reply.problem())),
    }
}

async fn post_to_chat(api: &Api, chat: &Chat, method: &str, mut body: Value) -> SendResult<Reply> {
    if let Some(thread) = &chat.thread {
        body["thread_ts"] = thread.as_str().into();
    }
    api.post(&["api", method], &body).await
}

/// For the methods that take no JSON.
async fn post_form(api: &Api, method: &str, fields: &[(&str, &str)]) -> SendResult<Reply> {
    let form = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    let request = || {
        let request = api.request(Method::POST, &["api", method]).body(form.clone());
        request.header(CONTENT_TYPE, "application/x-www-form-urlencoded")
    };
    api.call(request).await
}
