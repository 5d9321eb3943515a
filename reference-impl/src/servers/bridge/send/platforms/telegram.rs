//! Posts to Telegram through its Bot API. Styles go as entities, which need no escaping and so
//! cannot fail to parse.

use reqwest::{StatusCode, multipart};
use serde_json::{Value, json};

use super::{
    Api, Attachment, Chat, Limit, MIB, MediaKind, Platform, PlatformSettings, Receipt, Reply,
    SendResult, Style, markup, required,
};

const CAPTION: Limit = Limit { max: 1024, weight: char::len_utf16 };
/// A forum's first topic, which is addressed by naming none.
const GENERAL_TOPIC: &str = "1";
/// Telegram silently drops any more entities, and a link would lose its address.
const MAX_ENTITIES: usize = 100;
/// A larger image goes as a document.
const MAX_PHOTO_BYTES: u64 = 10 * MIB;
const HTML_TAGS: [&str; 11] =
    ["b", "strong", "i", "em", "u", "s", "a", "code", "pre", "blockquote", "tg-spoiler"];

pub(super) struct Telegram {
    api: Api,
    bot: String,
    max_file_bytes: u64,
}

impl Telegram {
    pub(super) fn new(settings: &PlatformSettings) -> SendResult<Self> {
        let own_server = settings.key("extra.base_url")?;
        let (source, base) = match (settings.variable("TELEGRAM_BASE_URL"), &own_server) {
            (Some(base), _) => ("TELEGRAM_BASE_URL", base),
            // Hermes puts the token right after it, so it ends in `/bot`.
            (None, Some(base)) => {
                let base = base.trim_end_matches('/').trim_end_matches("{token}");
                let base = base.strip_suffix("/bot").unwrap_or(base);
                ("platforms.telegram.extra.base_url", base.to_owned())
            }
            (None, None) => ("TELEGRAM_BASE_URL", "https://api.telegram.org".to_owned()),
        };
        let mut api = Api::new(settings, "Telegram", source, &base)?;
        api.rate_limit_in_body = |body| body["parameters"]["retry_after"].as_f64().map(Some);
        Ok(Self {
            api,
            bot: format!("bot{}", required(settings, "TELEGRAM_BOT_TOKEN", "token")?),
            // As in Hermes, that key means a local Bot API server.
            max_file_bytes: if own_server.is_some() { 2000 * MIB } else { Self::MAX_FILE_BYTES },
        })
    }

    async fn submit(
        &self,
        chat: &Chat,
        mut fields: Value,
        files: &[Attachment],
    ) -> SendResult<Reply> {
        fields["chat_id"] = number_or_text(&chat.id);
        if let Some(topic) = chat.thread.as_deref().filter(|topic| *topic != GENERAL_TOPIC) {
            fields["message_thread_id"] = number_or_text(topic);
        }
        let [file] = files else {
            return self.api.post(&[&self.bot, "sendMessage"], &fields).await;
        };
        let is_playable =
            [".mp3", ".m4a"].iter().any(|end| file.name.to_lowercase().ends_with(end));
        let (method, field) = match file.kind {
            MediaKind::Image if file.size() <= MAX_PHOTO_BYTES => ("sendPhoto", "photo"),
            MediaKind::Video => ("sendVideo", "video"),
            MediaKind::Voice => ("sendVoice", "voice"),
            MediaKind::Audio if is_playable => ("sendAudio", "audio"),
            MediaKind::Image | MediaKind::Audio | MediaKind::Document => {
                ("sendDocument", "document")
            }
        };
        let bytes = file.bytes().await?;
        let request = || {
            let mut form = multipart::Form::new();
            for (name, value) in fields.as_object().into_iter().flatten() {
                let name = match name.as_str() {
                    "text" => "caption",
                    "entities" => "caption_entities",
                    other => other,
                };
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                form = form.text(name.to_owned(), text);
            }
            let form = form.part(field, file.part(&bytes));
            self.api.upload(&[&self.bot, method], files).multipart(form)
        };
        self.api.call(request).await
    }
}

impl Platform for Telegram {
    const LIMIT: Limit = Limit { max: 4096, weight: char::len_utf16 };
    const MAX_FILE_BYTES: u64 = 50 * MIB;

    fn takes_caption(text: &str, files: &[Attachment]) -> bool {
        files.len() == 1 && CAPTION.allows(text)
    }

    async fn max_file_bytes(&self, _largest: u64) -> u64 {
        self.max_file_bytes
    }

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        let mut reply = self.submit(chat, formatted(text), files).await?;
        let mut warning = None;
        // A request that was turned down posted nothing, so it is safe to make another.
        if reply.status == StatusCode::BAD_REQUEST
            && reply.reason().is_some_and(|reason| reason.to_lowercase().contains("entit"))
        {
            reply = self.submit(chat, json!({"text": text}), files).await?;
            warning = Some("Telegram refused the markup, so the text went as written.".to_owned());
        }
        Ok(Receipt { id: Some(reply.id("/result/message_id")?), warning })
    }
}

/// The `text` of a message with its `entities`, or with `parse_mode` if it is written in HTML.
fn formatted(source: &str) -> Value {
    let is_tag = |event| match event {
        pulldown_cmark::Event::Html(html) | pulldown_cmark::Event::InlineHtml(html) => {
            HTML_TAGS.iter().any(|tag| html.contains(&format!("</{tag}>")))
        }
        _ => false,
    };
    if pulldown_cmark::Parser::new(source).any(is_tag) {
        return json!({"text": source, "parse_mode": "HTML"});
    }
    let (mut text, mut spans) = markup::spans(source, true);
    if spans.len() > MAX_ENTITIES {
        (text, spans) = markup::spans(source, false);
    }
    let entity = |span: markup::Span| {
        let mut entity = match span.style {
            Style::Bold => json!({"type": "bold"}),
            Style::Italic => json!({"type": "italic"}),
            Style::Strikethrough => json!({"type": "strikethrough"}),
            Style::Code => json!({"type": "code"}),
            Style::Block(language) => json!({"type": "pre", "language": language}),
            Style::Link(url) => json!({"type": "text_link", "url": url}),
        };
        (entity["offset"], entity["length"]) = (span.start.into(), span.length.into());
        entity
    };
    json!({"text": text, "entities": Value::from_iter(spans.into_iter().map(entity))})
}

fn number_or_text(id: &str) -> Value {
    id.parse::<i64>().map_or_else(|_| id.into(), Value::from)
}
