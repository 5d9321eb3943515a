//! `messages_send`: resolves the target, reads the attachments, posts the message and adds it to
//! the conversation. Everything that can be checked is checked before the first request.

mod api;
mod chunks;
mod delivery;
mod error;
mod markup;
mod media;
mod platforms;
mod proxy;
mod target;
mod transcript;

use serde_json::{Value, json};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use touchstone_support::text;

use self::delivery::Delivery;
use self::error::{FileError, SendError};
use self::media::Draft;
use self::platforms::PlatformKind;

use crate::config::Home;
use crate::config::platforms::PlatformSettings;
use crate::config::secrets::Redactor;

/// The variables whose values are hidden in errors and warnings.
const CREDENTIALS: [&str; 5] = [
    "TELEGRAM_BOT_TOKEN",
    "DISCORD_BOT_TOKEN",
    "SLACK_BOT_TOKEN",
    "MATRIX_ACCESS_TOKEN",
    "MATRIX_PASSWORD",
];

type SendResult<T> = Result<T, SendError>;

/// The id of the chat that `target` names. `None` for a home channel or an invalid target.
pub(crate) fn chat_of(home: &Home, target: &str) -> Option<String> {
    Some(target::read(home, target).ok()?.1?.id)
}

/// Where on a platform a message goes.
#[derive(Clone, Default)]
struct Chat {
    id: String,
    thread: Option<String>,
    /// Whether it is the platform's home channel, used because the target named no chat.
    is_home: bool,
}

/// A message that is ready to go.
struct Outgoing {
    kind: PlatformKind,
    settings: PlatformSettings,
    chat: Chat,
    draft: Draft,
    cancelled: CancellationToken,
}

/// Sends `message`, and returns the tool's result. Dropping the future sends no further part, but
/// what has gone out is still added to the conversation.
pub(super) async fn send(home: &Home, target: &str, message: &str) -> Value {
    let (home, target, message) = (home.clone(), target.to_owned(), message.to_owned());
    let send = async {
        let outgoing =
            spawn_blocking(move || Outgoing::prepare(&home, &target, &message)).await??;
        let _cancel = outgoing.cancelled.clone().drop_guard();
        let finished = tokio::spawn(outgoing.deliver()).await;
        finished.map_err(|error| SendError::Uncertain(error.to_string()))
    };
    send.await.unwrap_or_else(|error| json!({"error": error.to_string()}))
}

impl Outgoing {
    fn prepare(home: &Home, target: &str, message: &str) -> SendResult<Self> {
        if target.trim().is_empty() || message.trim().is_empty() {
            return Err(SendError::MissingInput);
        }
        let (kind, named) = target::read(home, target)?;
        let settings = PlatformSettings::load(home, kind.name())?;
        kind.check_configured(&settings)?;
        let chat = named.map_or_else(|| target::home_channel(kind, &settings), Ok)?;
        let draft = Draft::read(message, home, &settings)?;
        Ok(Self { kind, settings, chat, draft, cancelled: CancellationToken::new() })
    }

    async fn deliver(self) -> Value {
        let delivery = self.kind.deliver(&self).await;
        let mut delivery =
            delivery.unwrap_or_else(|error| Delivery { error: Some(error), ..Delivery::default() });
        delivery.warnings.extend(self.draft.warning.clone());
        let mirrored = self.append_to_transcript(&delivery).await.unwrap_or_else(|error| {
            delivery.warnings.push(format!("Sent, but not added to the conversation: {error}"));
            false
        });
        self.report(delivery, mirrored)
    }

    async fn append_to_transcript(&self, delivery: &Delivery) -> SendResult<bool> {
        let Some(text) = delivery.transcript.clone() else { return Ok(false) };
        let database = self.settings.home().state_database();
        let (kind, chat) = (self.kind, delivery.chat.clone());
        spawn_blocking(move || transcript::append(&database, kind, &chat, &text)).await?
    }

    fn report(&self, delivery: Delivery, mirrored: bool) -> Value {
        let redactor = self.redactor();
        let clean = |problem: &str| text::clip(&redactor.redact(problem), 1000);
        let (sent, parts) = (delivery.message_ids.len(), delivery.parts);
        let mut report = match &delivery.error {
            None => json!({"success": true}),
            Some(error) if sent == 0 => return json!({"error": clean(&error.to_string())}),
            Some(error) => json!({
                "error": format!("Only {sent} of {parts} parts went out. Part {}: {}", sent + 1, clean(&error.to_string())),
                "partial": true,
                "parts_sent": sent,
                "parts_total": parts,
                "message_ids": delivery.message_ids,
                "unsent": delivery.unsent,
            }),
        };
        let is_private =
            self.kind == PlatformKind::Signal && delivery.chat.id.starts_with("group:");
        report["platform"] = self.kind.name().into();
        report["chat_id"] = if is_private { "group:***" } else { &delivery.chat.id }.into();
        if let Some(Some(id)) = delivery.message_ids.last() {
            report["message_id"] = id.as_str().into();
        }
        if delivery.chat.thread != self.chat.thread {
            report["thread_id"] = delivery.chat.thread.into();
        }
        if self.chat.is_home {
            report["note"] = "The target named no chat, so the home channel was used.".into();
        }
        if mirrored {
            report["mirrored"] = true.into();
        }
        if !delivery.warnings.is_empty() {
            report["warnings"] = delivery.warnings.iter().map(|warning| clean(warning)).collect();
        }
        report
    }

    /// Hides the platform's credentials. An error page may quote the request, and Telegram's token
    /// is part of the URL.
    fn redactor(&self) -> Redactor {
        let variables = CREDENTIALS.iter().filter_map(|name| self.settings.variable(name));
        let keys = ["token", "extra.password"].map(|key| self.settings.key(key).ok().flatten());
        let secrets = variables.chain(keys.into_iter().flatten());
        let secrets = secrets.chain(self.kind.other_tokens(&self.settings));
        let secrets = secrets.flat_map(|secret| [secret.replace(':', "%3A"), secret]);
        Redactor::new(&secrets.map(|secret| ("TOKEN".to_owned(), secret)).collect::<Vec<_>>())
    }
}
