//! The client's side of a dialogue. It records each request and frames it as the step says, however
//! odd that is. Replies are read from the history, so that the player and the judge see the same.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::time::{Instant, sleep};
use touchstone_support::text::{clip, clip_bytes};

use super::http::HttpRequests;
use crate::connect::client::notification;
use crate::connect::http::Outgoing;
use crate::connect::{Client, MAX_SERVER_PAGES, era};
use crate::history::{Entry, Event, Journal};
use crate::judge::{AnswerError, exchanges};
use crate::scenario::dialogue::{Framing, HANDSHAKE, LISTING};
use crate::types::Role;

/// Long enough for a server to read each piece of a frame by itself.
const PIECE_PAUSE: Duration = Duration::from_millis(15);

pub(super) struct Session<'a> {
    pub(super) client: &'a Client,
    /// If the subject is on HTTP, what the steps send goes this way and not through `client`.
    pub(super) http: Option<HttpRequests>,
    journal: &'a Journal,
    capabilities: Value,
}

/// What a server did in place of completing the handshake.
#[derive(Debug, thiserror::Error)]
pub(super) enum HandshakeError {
    #[error("did not answer `{0}` within {1:.1?}")]
    TimedOut(&'static str, Duration),
    #[error("did not answer `{0}`: {1}")]
    Lost(&'static str, String),
    #[error("refuses `{0}`: it {1}")]
    Refused(&'static str, String),
    #[error("answers `{0}` with no revision of that era")]
    OtherEra(&'static str),
}

impl<'a> Session<'a> {
    pub(super) fn new(
        client: &'a Client,
        http: Option<HttpRequests>,
        journal: &'a Journal,
    ) -> Self {
        Self { client, http, journal, capabilities: Value::Null }
    }

    pub(super) async fn handshake(&mut self, timeout: Duration) -> Result<(), HandshakeError> {
        let (revision, plain) = (self.client.revision(), Framing::default());
        let method = era::handshake_method(revision);
        let id = self.request(None, method, json!({}), &plain).await;
        let result = match self.answer(&id, Role::Server, Instant::now() + timeout).await {
            Ok(result) if era::is_agreed(revision, &result) => result,
            Ok(_) => return Err(HandshakeError::OtherEra(method)),
            Err(AnswerError::NoReply) => return Err(HandshakeError::TimedOut(method, timeout)),
            Err(AnswerError::Lost(why)) => return Err(HandshakeError::Lost(method, why)),
            Err(error) => return Err(HandshakeError::Refused(method, error.to_string())),
        };
        if let Some(method) = era::handshake_notification(revision) {
            self.notify(None, method, Map::new(), &plain).await;
        }
        self.journal.record(era::initialized(revision, &result));
        self.capabilities = result["capabilities"].clone();
        Ok(())
    }

    /// A modern client on HTTP must know a tool's schema, which may ask for arguments in headers.
    pub(super) async fn learn_tools(&self, timeout: Duration) {
        let (deadline, mut params) = (Instant::now() + timeout, json!({}));
        let is_needed = self.http.is_some() && self.client.revision().is_modern();
        for _ in (0..MAX_SERVER_PAGES).filter(|_| is_needed) {
            let id = self.request(None, "tools/list", params, &Framing::default()).await;
            let page = self.answer(&id, Role::Server, deadline).await.unwrap_or_default();
            let Some(cursor) = page["nextCursor"].as_str() else { return };
            params = json!({"cursor": cursor});
        }
    }

    /// The method that `name` stands for in a step.
    pub(super) fn method(&self, name: &str) -> String {
        match name {
            LISTING => era::harmless_method(self.client.revision(), &self.capabilities),
            HANDSHAKE => era::handshake_method(self.client.revision()).to_owned(),
            method => method.to_owned(),
        }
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
            lines.push(request.to_string().into_bytes());
            let (method, params) = (method.to_owned(), shown.clone());
            self.journal.record(Event::RequestSent { step, id, method, params });
        }
        self.write(step, lines, framing).await;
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

    pub(super) async fn notify(
        &self,
        step: Option<usize>,
        method: &str,
        params: Map<String, Value>,
        framing: &Framing,
    ) {
        self.write_line(step, notification(method, params).to_string().into_bytes(), framing).await;
    }

    pub(super) async fn write_line(&self, step: Option<usize>, line: Vec<u8>, framing: &Framing) {
        self.journal.record(Event::LineWritten { line: clip_bytes(&line, 1000) });
        self.write(step, vec![line], framing).await;
    }

    async fn write(&self, step: Option<usize>, messages: Vec<Vec<u8>>, framing: &Framing) {
        if let Some(http) = &self.http {
            for message in messages {
                http.send(step, Outgoing::post(message.into()), &framing.http).await;
            }
            return;
        }
        let ending = framing.ending.as_deref().unwrap_or("\n").as_bytes();
        let bytes = [&messages.join(ending), ending].concat();
        let size = bytes.len().div_ceil(framing.pieces.map_or(1, u8::from).into());
        for (index, piece) in bytes.chunks(size.max(1)).enumerate() {
            if index > 0 {
                sleep(PIECE_PAUSE).await;
            }
            self.client.write(piece.to_vec());
        }
    }
}
