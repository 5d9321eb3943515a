//! Posts to Discord through its REST API, version 10.

use std::time::Duration;

use reqwest::header::{HeaderValue, USER_AGENT};
use reqwest::multipart;
use serde_json::{Value, json};

use super::{
    Api, Attachment, Chat, Limit, MIB, Platform, PlatformSettings, Receipt, SendError, SendResult,
    api_at, before_sending, required,
};

/// Forum and media channels, which hold only threads.
const FORUM_TYPES: [u64; 2] = [15, 16];
const MAX_TITLE_CHARS: usize = 100;
/// Discord may block a request whose user agent has another form.
const AGENT: &str = concat!(
    "DiscordBot (https://github.com/NousResearch/hermes-agent, ",
    env!("CARGO_PKG_VERSION"),
    ") hermes-ref"
);
/// Discord remembers a nonce for "a few minutes".
const NONCE_LIFETIME: Duration = Duration::from_secs(90);

pub(super) struct Discord {
    api: Api,
    channel: String,
    is_forum: bool,
}

impl Discord {
    pub(super) async fn open(settings: &PlatformSettings, chat: &Chat) -> SendResult<Self> {
        let mut api = api_at(settings, "Discord", "DISCORD_BASE_URL", "https://discord.com")?
            .authorized("Bot", &required(settings, "DISCORD_BOT_TOKEN", "token")?)?
            .with_header(USER_AGENT, HeaderValue::from_static(AGENT));
        api.rate_limit_in_body = |body| body["retry_after"].as_f64().map(Some);
        let mut is_forum = false;
        if chat.thread.is_none() {
            // If this is refused, the post itself gives the better error.
            let channel = api.get(&["api", "v10", "channels", &chat.id]).await;
            let channel = channel.map_err(before_sending)?.body;
            is_forum = channel["type"].as_u64().is_some_and(|kind| FORUM_TYPES.contains(&kind));
        }
        Ok(Self { api, channel: chat.id.clone(), is_forum })
    }

    async fn look_up(&self, kind: &str, id: &str) -> Option<Value> {
        let reply = self.api.get(&["api", "v10", kind, id]).await.ok()?;
        reply.status.is_success().then_some(reply.body)
    }
}

impl Platform for Discord {
    const LIMIT: Limit = Limit { max: 2000, weight: char::len_utf16 };
    /// Unless the server is boosted. It applies to a whole request, so each file gets its own.
    const MAX_FILE_BYTES: u64 = 10 * MIB;

    async fn max_file_bytes(&self, largest: u64) -> u64 {
        let boost_tier = async {
            let channel = self.look_up("channels", &self.channel).await?;
            self.look_up("guilds", channel["guild_id"].as_str()?).await?["premium_tier"].as_u64()
        };
        match if largest > Self::MAX_FILE_BYTES { boost_tier.await } else { None } {
            Some(2) => 50 * MIB,
            Some(3..) => 100 * MIB,
            _ => Self::MAX_FILE_BYTES,
        }
    }

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        // Left out of `parse`: @everyone, @here and roles.
        let mut body = json!({"content": text, "allowed_mentions": {"parse": ["users"]}});
        if let [file] = files {
            body["attachments"] = json!([{"id": 0, "filename": file.name}]);
        }
        let starts_thread = self.is_forum && chat.thread.is_none();
        let mut api = self.api.clone();
        if starts_thread {
            body = json!({"name": title(text, files), "message": body});
        } else {
            // Given a nonce again, Discord returns the first message. A forum post can have none.
            body["nonce"] = format!("{:024x}", fastrand::u128(..1 << 96)).into();
            body["enforce_nonce"] = true.into();
            api.dedup_window = NONCE_LIFETIME;
        }
        let endpoint = if starts_thread { "threads" } else { "messages" };
        let path = ["api", "v10", "channels", chat.thread.as_ref().unwrap_or(&chat.id), endpoint];
        let reply = if let [file] = files {
            let bytes = file.bytes().await?;
            let request = || {
                let form = multipart::Form::new().text("payload_json", body.to_string());
                api.upload(&path, files).multipart(form.part("files[0]", file.part(&bytes)))
            };
            api.call(request).await?
        } else {
            api.post(&path, &body).await?
        };
        // A forum post's first message has the id of its thread.
        let id = reply.id("/id")?;
        let message = if starts_thread { &reply.body["message"] } else { &reply.body };
        if let ([file], Some([])) = (files, message["attachments"].as_array().map(Vec::as_slice)) {
            let name = &file.name;
            return Err(SendError::Failed(format!("Discord posted message {id} without {name}.")));
        }
        if starts_thread {
            chat.thread = Some(id.clone());
        }
        Ok(id.into())
    }
}

/// The title of a new forum post.
fn title(text: &str, files: &[Attachment]) -> String {
    let lines = text.lines().map(|line| line.trim_start_matches('#').trim());
    let mut titles = lines.chain(files.iter().map(|file| file.name.as_str()));
    let title = titles.find(|title| !title.is_empty()).unwrap_or("Message");
    title.chars().take(MAX_TITLE_CHARS).collect()
}
