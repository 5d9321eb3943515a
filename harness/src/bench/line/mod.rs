//! The benchmark's client. It is part of every figure, so it does as little as it can, and it reads
//! a reply only after it has noted the time.

mod http;
mod model;
mod pipes;

use std::io::{self, Write};

use bytes::Bytes;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::Instant;
use touchstone_fixtures::echo::TEXT;

use self::http::Http;
pub(super) use self::model::Turns;
use self::pipes::Pipes;
use super::payload::Payload;
use crate::run::answer_to;

pub(super) enum Line {
    Pipes(Pipes),
    Http(Http),
    Model(Turns),
}

pub(super) struct Reply {
    pub(super) id: u64,
    /// When its last byte had been read.
    pub(super) at: Instant,
    /// `None` if nothing marks an error on this line.
    pub(super) is_error: Option<bool>,
    pub(super) body: Bytes,
}

#[derive(Deserialize)]
struct Message {
    #[serde(default)]
    id: Value,
    method: Option<String>,
    result: Option<Outcome>,
    error: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Outcome {
    #[serde(default, rename = "isError")]
    is_error: Value,
}

impl Line {
    pub(super) fn over_pipes(input: ChildStdin, output: ChildStdout) -> Self {
        Self::Pipes(Pipes::new(input, output))
    }

    pub(super) fn over_http(url: &str) -> io::Result<Self> {
        Http::new(url).map(Self::Http)
    }

    /// Returns when the call was ready to go. Nothing is written before [`Self::receive`].
    pub(super) fn call(&mut self, id: u64, tool: &str, payload: &Payload) -> Instant {
        let mut frame = Vec::with_capacity(payload.len() + 200);
        if let Self::Model(turns) = self {
            payload.write(id, &mut frame);
            turns.add_call(id, tool, json!({TEXT: String::from_utf8_lossy(&frame)}));
        } else {
            let _ = write!(
                frame,
                r#"{{"jsonrpc":"2.0","id":{id},"method":"tools/call","params":{{"name":"#
            );
            let _ = serde_json::to_writer(&mut frame, tool);
            let _ = write!(frame, r#","arguments":{{"{TEXT}":""#);
            payload.write(id, &mut frame);
            frame.extend_from_slice(b"\"}}}\n");
            self.write(frame);
        }
        Instant::now()
    }

    /// An agent takes no such message.
    pub(super) fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.write(format!("{message}\n").into_bytes());
    }

    /// The next reply. It can be cancelled at any await.
    pub(super) async fn receive(&mut self) -> io::Result<Reply> {
        loop {
            let body = match self {
                Self::Pipes(pipes) => pipes.receive().await?,
                Self::Http(http) => http.receive().await?,
                Self::Model(turns) => return Ok(turns.receive().await),
            };
            let at = Instant::now();
            let Ok(Message { id, method, result, error }) = serde_json::from_slice(&body) else {
                continue;
            };
            match (method.as_deref(), id.as_u64().or_else(|| id.as_str()?.parse().ok())) {
                (Some(_), _) if id.is_null() => {}
                (Some(method), _) => self.send(answer_to(method, &id)),
                (None, Some(id)) if result.is_some() || error.is_some() => {
                    let is_error = Some(result.is_none_or(|result| result.is_error == true));
                    return Ok(Reply { id, at, is_error, body });
                }
                (None, _) => {}
            }
        }
    }

    fn write(&mut self, frame: Vec<u8>) {
        match self {
            Self::Pipes(pipes) => pipes.write(frame),
            Self::Http(http) => http.post(frame),
            Self::Model(_) => {}
        }
    }
}
