//! The client's side of a dialogue. It records each request and frames it as the step says, however
//! odd that is. Replies are read from the history, so that the player and the judge see the same.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};
use touchstone_support::text::{clip, clip_bytes};

use crate::connect::client::notification;
use crate::connect::{Client, era};
use crate::history::{Entry, Event, Journal};
use crate::judge::{AnswerError, exchanges};
use crate::scenario::dialogue::Framing;
use crate::types::Role;

/// Long enough for a server to read each piece of a frame by itself.
const PIECE_PAUSE: Duration = Duration::from_millis(15);

pub(super) struct Session<'a> {
    pub(super) client: &'a Client,
    journal: &'a Journal,
    capabilities: Value,
}

/// What a server did in place of completing the handshake.
#[derive(Debug, thiserror::Error)]
pub(super) enum HandshakeError {
    #[error("did not answer `{0}` within {1:.1?}")]
    TimedOut(&'static str, Duration),
    #[error("refuses `{0}`: it {1}")]
    Refused(&'static str, String),
    #[error("answers `{0}` with no revision of that era")]
    OtherEra(&'static str),
}

impl<'a> Session<'a> {
    pub(super) fn new(client: &'a Client, journal: &'a Journal) -> Self {
        Self { client, journal, capabilities: Value::Null }
    }

    pub(super) async fn handshake(&mut self, timeout: Duration) -> Result<(), HandshakeError> {
        let (revision, plain) = (self.client.revision, Framing::default());
        let method = era::handshake_method(revision);
        let id = self.request(None, method, json!({}), &plain).await;
        let result = match self.answer(&id, Role::Server, Instant::now() + timeout).await {
            Ok(result) if era::is_agreed(revision, &result) => result,
            Ok(_) => return Err(HandshakeError::OtherEra(method)),
            Err(AnswerError::NoReply) => return Err(HandshakeError::TimedOut(method, timeout)),
            Err(error) => return Err(HandshakeError::Refused(method, error.to_string())),
        };
        if let Some(method) = era::handshake_notification(revision) {
            self.notify(method, Map::new(), &plain).await;
        }
        self.journal.record(era::initialized(revision, &result));
        self.capabilities = result["capabilities"].clone();
        Ok(())
    }

    /// A method that this server has to answer, and that changes nothing.
    pub(super) fn harmless_method(&self) -> String {
        let kinds = ["tools", "prompts", "resources"];
        let declared = kinds.into_iter().find(|kind| !self.capabilities[kind].is_null());
        let fallback = if self.client.revision.is_modern() { "server/discover" } else { "ping" };
        declared.map_or(fallback.to_owned(), |kind| format!("{kind}/list"))
    }

    /// Returns the id of the last copy that was sent.
    pub(super) async fn request(
        &self,
        step: Option<usize>,
        method: &str,
        params: Value,
        framing: &Framing,
    ) -> Value {
        let shown = clip(&params.to_string(), 1000);
        let mut request = self.client.build_request(&Value::Null, method, params);
        if let Some(kib) = framing.padding_kib
            && let Some(Value::Object(meta)) = era::meta_of(&mut request["params"])
        {
            meta.entry("padding").or_insert("x".repeat(usize::from(kib.get()) << 10).into());
        }
        let mut lines = Vec::new();
        for _ in 0..framing.copies.map_or(1, u8::from) {
            let id = framing.id.clone().unwrap_or(self.client.next_id().into());
            request["id"] = id.clone();
            lines.push(request.to_string());
            let (method, params) = (method.to_owned(), shown.clone());
            self.journal.record(Event::RequestSent { step, id, method, params });
        }
        let line_ending = framing.ending.as_deref().unwrap_or("\n");
        self.write(lines.join(line_ending).into_bytes(), framing).await;
        request["id"].take()
    }

    pub(super) async fn answer(
        &self,
        id: &Value,
        role: Role,
        deadline: Instant,
    ) -> Result<Value, AnswerError> {
        let answer = |history: &[Entry]| {
            let (all, _) = exchanges(history);
            all.iter().rfind(|exchange| exchange.id == id).ok_or(AnswerError::NoReply)?.answer(role)
        };
        let has_reply = |history: &[Entry]| !matches!(answer(history), Err(AnswerError::NoReply));
        self.journal.wait_until(deadline, has_reply).await;
        self.journal.read(answer)
    }

    pub(super) async fn notify(&self, method: &str, params: Map<String, Value>, framing: &Framing) {
        self.write_line(notification(method, params).to_string().into_bytes(), framing).await;
    }

    pub(super) async fn write_line(&self, line: Vec<u8>, framing: &Framing) {
        self.journal.record(Event::LineWritten { line: clip_bytes(&line, 1000) });
        self.write(line, framing).await;
    }

    async fn write(&self, mut bytes: Vec<u8>, framing: &Framing) {
        bytes.extend(framing.ending.as_deref().unwrap_or("\n").bytes());
        let size = bytes.len().div_ceil(framing.pieces.map_or(1, u8::from).into());
        for (index, piece) in bytes.chunks(size.max(1)).enumerate() {
            if index > 0 {
                sleep(PIECE_PAUSE).await;
            }
            self.client.write(piece.to_vec());
        }
    }
}
