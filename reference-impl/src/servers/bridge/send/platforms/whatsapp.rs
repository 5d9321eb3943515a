//! Posts to WhatsApp through Hermes' local WhatsApp bridge.

use reqwest::StatusCode;
use serde_json::json;

use super::{
    Api, Attachment, Chat, Limit, MIB, MediaKind, Platform, PlatformSettings, Receipt, SendError,
    SendResult, api_at,
};
use crate::config::Home;

const CAPTION: Limit = Limit { max: 1024, weight: |_| 1 };
/// A larger image, video or recording goes as a document.
const MAX_MEDIA_BYTES: u64 = 100 * MIB;

pub(super) struct WhatsApp {
    api: Api,
    home: Home,
}

impl WhatsApp {
    pub(super) fn new(settings: &PlatformSettings) -> SendResult<Self> {
        let port = settings.key("extra.bridge_port")?.map_or(Ok(3000), |port| port.parse::<u16>());
        let key = "platforms.whatsapp.extra.bridge_port";
        let port = port.map_err(|_| SendError::InvalidSetting(key.into(), "a port number"))?;
        let default_url = format!("http://127.0.0.1:{port}");
        let mut api = api_at(settings, "The WhatsApp bridge", "WHATSAPP_BASE_URL", &default_url)?;
        // It answers 503 when it is not connected, before it looks at the request.
        api.unavailable = Some(StatusCode::SERVICE_UNAVAILABLE);
        Ok(Self { api, home: settings.home().clone() })
    }
}

impl Platform for WhatsApp {
    const LIMIT: Limit = Limit { max: 4096, weight: |_| 1 };
    const MAX_FILE_BYTES: u64 = 2000 * MIB;

    fn takes_caption(text: &str, files: &[Attachment]) -> bool {
        matches!(files, [file] if !matches!(file.kind, MediaKind::Audio | MediaKind::Voice))
            && CAPTION.allows(text)
    }

    async fn post(&self, chat: &mut Chat, text: &str, files: &[Attachment]) -> SendResult<Receipt> {
        let id = jid(&chat.id);
        let reply = if let [file] = files {
            let path = file.path_for_daemon(&self.home).await?;
            let form = if file.size() > MAX_MEDIA_BYTES { MediaKind::Document } else { file.kind };
            let mut body = json!({"chatId": id, "filePath": path.to_string_lossy(), "mediaType": form.name(), "fileName": file.name});
            if !text.is_empty() {
                body["caption"] = text.into();
            }
            self.api.call(|| self.api.upload(&["send-media"], files).json(&body)).await?
        } else {
            self.api.post(&["send"], &json!({"chatId": id, "message": text})).await?
        };
        reply.id("/messageId").map(Receipt::from)
    }
}

/// A phone number as WhatsApp's own id, which is also what sessions are recorded under.
pub(crate) fn jid(chat: &str) -> String {
    match chat.trim_start_matches('+') {
        number if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("{number}@s.whatsapp.net")
        }
        _ => chat.to_owned(),
    }
}
