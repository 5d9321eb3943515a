//! Posts to Matrix through the client-server API, without end-to-end encryption.

use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use super::markup::{self, Piece, Style};
use super::{
    Api, Attachment, Chat, Limit, MIB, MediaKind, Platform, PlatformSettings, Receipt, SendError,
    SendResult, before_sending, matrix_login, required,
};

/// An event may have 65,536 bytes, and the server adds to it.
const MAX_CONTENT_BYTES: usize = 60_000;

pub(super) struct Matrix(Api);

impl Matrix {
    pub(super) async fn open(settings: &PlatformSettings, chat: &Chat) -> SendResult<Self> {
        if chat.id.starts_with('@') {
            return Err(SendError::MatrixUser);
        }
        let homeserver = required(settings, "MATRIX_HOMESERVER", "extra.homeserver")?;
        let mut api = Api::new(settings, "Matrix", "MATRIX_HOMESERVER", &homeserver)?;
        api.rate_limit_in_body =
            |body| body["retry_after_ms"].as_f64().map(|wait| Some(wait / 1000.0));
        api.dedup_window = Duration::MAX;
        let configured = settings.get("MATRIX_ACCESS_TOKEN", "token")?;
        let mut refused: Option<String> = None;
        loop {
            let token = match &configured {
                Some(token) => token.clone(),
                None => matrix_login::token(&api, &homeserver, settings, refused.as_deref())
                    .await
                    .map_err(before_sending)?,
            };
            let matrix = Self(api.authorized("Bearer", &token)?);
            let path =
                ["_matrix", "client", "v3", "rooms", &chat.id, "state", "m.room.encryption", ""];
            let reply = matrix.0.get(&path).await.map_err(before_sending)?;
            match reply.status {
                StatusCode::NOT_FOUND => return Ok(matrix),
                StatusCode::UNAUTHORIZED if configured.is_none() && refused.is_none() => {
                    refused = Some(token);
                }
                // The room is encrypted. The server would accept plain text, but the members expect
                // it to see none.
                StatusCode::OK => return Err(SendError::MatrixEncrypted),
                _ => return Err(before_sending(reply.error())),
            }
        }
    }

    async fn upload(&self, file: &Attachment) -> SendResult<Value> {
        let bytes = file.bytes().await?;
        let mime = infer::get(&bytes).map_or("application/octet-stream", |kind| kind.mime_type());
        let request = || {
            let request =
                self.0.upload(&["_matrix", "media", "v3", "upload"], std::slice::from_ref(file));
            request.header(CONTENT_TYPE, mime).body(bytes.clone())
        };
        let url = self.0.call(request).await?.id("/content_uri")?;
        let kind = if file.kind == MediaKind::Document { "file" } else { file.kind.name() };
        let (name, info) =
            (defuse_room_mention(&file.name), json!({"mimetype": mime, "size": bytes.len()}));
        Ok(json!({"msgtype": format!("m.{kind}"), "body": name, "url": url, "info": info}))
    }
}

impl Platform for Matrix {
    /// In bytes, since an event holds the text twice and has a size limit.
    const LIMIT: Limit = Limit { max: 16_000, weight: char::len_utf8 };
    /// For a homeserver that states no limit. A file is uploaded from memory.
    const MAX_FILE_BYTES: u64 = 2000 * MIB;

    fn takes_caption(_text: &str, _files: &[Attachment]) -> bool {
        false
    }

    async fn max_file_bytes(&self, _largest: u64) -> u64 {
        // The second is where servers from before Matrix 1.11 have it.
        for path in ["_matrix/client/v1/media/config", "_matrix/media/v3/config"] {
            let path = Vec::from_iter(path.split('/'));
            if let Ok(reply) = self.0.get(&path).await
                && let Some(limit) = reply.body["m.upload.size"].as_u64()
            {
                return limit.min(Self::MAX_FILE_BYTES);
            }
        }
        Self::MAX_FILE_BYTES
    }

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        let mut content = match files {
            [file] => self.upload(file).await.map_err(before_sending)?,
            _ => formatted(&defuse_room_mention(text)),
        };
        content["m.mentions"] = json!({});
        if let Some(root) = &chat.thread {
            content["m.relates_to"] = json!({"rel_type": "m.thread", "event_id": root, "is_falling_back": true, "m.in_reply_to": {"event_id": root}});
        }
        // Every attempt has this id, by which the server knows a repeat.
        let transaction = format!("{:032x}", fastrand::u128(..));
        let path =
            ["_matrix", "client", "v3", "rooms", &chat.id, "send", "m.room.message", &transaction];
        let reply = self.0.call(|| self.0.request(Method::PUT, &path).json(&content)).await?;
        reply.id("/event_id").map(Receipt::from)
    }
}

/// Servers from before `m.mentions` look for `@room` in the text, in any case. A word joiner hides
/// it.
fn defuse_room_mention(text: &str) -> String {
    let mut defused = String::new();
    for piece in text.split_inclusive('@') {
        let is_room = |(word, rest): (&str, &str)| {
            word.eq_ignore_ascii_case("room")
                && !rest.starts_with(|next: char| next.is_ascii_alphanumeric())
        };
        if !defused.is_empty() && piece.split_at_checked(4).is_some_and(is_room) {
            defused.push('\u{2060}');
        }
        defused += piece;
    }
    defused
}

/// The content of a text event, with HTML if the text has styles and that fits.
fn formatted(text: &str) -> Value {
    let pieces = markup::pieces(text, true);
    let is_plain = pieces.iter().all(|piece| matches!(piece, Piece::Text(_)));
    let escaped = |text: &str| markup::escape_html(text).replace('"', "&quot;");
    let tag = |style: &Style| match style {
        Style::Bold => "strong",
        Style::Italic => "em",
        Style::Strikethrough => "del",
        Style::Code | Style::Block(_) => "code",
        Style::Link(_) => "a",
    };
    let mut in_block = false;
    let mut markup = String::new();
    for piece in &pieces {
        markup += &match piece {
            Piece::Text(text) if in_block => escaped(text),
            Piece::Text(text) => escaped(text).replace('\n', "<br />\n"),
            Piece::Open(Style::Link(url)) => format!("<a href=\"{}\">", escaped(url)),
            Piece::Open(Style::Block(language)) if language.is_empty() => "<pre><code>".to_owned(),
            Piece::Open(Style::Block(language)) => {
                format!("<pre><code class=\"language-{language}\">")
            }
            Piece::Close(Style::Block(_)) => "</code></pre>".to_owned(),
            Piece::Open(style) => format!("<{}>", tag(style)),
            Piece::Close(style) => format!("</{}>", tag(style)),
        };
        in_block = matches!(piece, Piece::Open(Style::Block(_)));
    }
    let rich = json!({"msgtype": "m.text", "body": text, "format": "org.matrix.custom.html", "formatted_body": markup.trim_end()});
    if is_plain || rich.to_string().len() > MAX_CONTENT_BYTES {
        json!({"msgtype": "m.text", "body": text})
    } else {
        rich
    }
}
