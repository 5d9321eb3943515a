//! Makes the benchmark's calls, to a host or straight to a server.
//!
//! The handshake and listings are those of the harness's [`Client`]. A timed call is part of every
//! figure, so it takes a shorter way through that client: its frame is written from a template, and
//! its reply is timed before it is read and never becomes a tree.

use std::io::Write;

use bytes::Bytes;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tokio::time::Instant;
use touchstone_fixtures::echo::TEXT;
use touchstone_fixtures::{Revision, json};

use super::agent_turns::AgentTurns;
use super::error::BenchError;
use super::payload::{Payload, Reply};
use crate::connect::Client;
use crate::connect::client::{Connection, RequestError};
use crate::connect::transport::{Transport, TransportError};

pub(super) enum Caller {
    Mcp(McpCaller),
    Agent(Box<AgentTurns>),
}

pub(super) struct McpCaller {
    client: Client,
    connection: Connection,
}

#[derive(Deserialize)]
struct Envelope {
    #[serde(default)]
    id: Value,
    method: Option<IgnoredAny>,
    result: Option<CallResult>,
    error: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct CallResult {
    #[serde(default, rename = "isError")]
    is_error: Value,
}

impl Caller {
    pub(super) fn over(transport: Box<dyn Transport>, revision: Revision) -> Self {
        let (client, connection) = Client::new(transport, revision);
        Self::Mcp(McpCaller { client, connection })
    }

    /// Returns the call's id, and when it was ready to go. Nothing is written before `receive`.
    pub(super) fn call(&mut self, tool: &str, payload: &Payload) -> (u64, Instant) {
        let id = match self {
            Self::Mcp(caller) => caller.call(tool, payload),
            Self::Agent(turns) => turns.call(tool, payload),
        };
        (id, Instant::now())
    }

    /// The next reply to a call. It can be cancelled at any await.
    pub(super) async fn receive(&mut self) -> Result<Reply, TransportError> {
        match self {
            Self::Mcp(caller) => caller.receive().await,
            Self::Agent(turns) => Ok(turns.receive().await),
        }
    }
}

impl McpCaller {
    /// Does the I/O for `request`, whose method is `method`. Also returns when its last reply came.
    pub(super) async fn complete<T>(
        &mut self,
        method: &str,
        request: impl AsyncFnOnce(&Client) -> Result<T, RequestError>,
    ) -> Result<(T, Instant), BenchError> {
        let (mut request, mut at) = (std::pin::pin!(request(&self.client)), Instant::now());
        loop {
            tokio::select! {
                biased;
                outcome = &mut request => {
                    return Ok((outcome.map_err(|error| BenchError::refused(method, &error))?, at));
                }
                message = self.connection.receive() => {
                    at = Instant::now();
                    self.client.dispatch(json::value(&message?).unwrap_or_default());
                }
            }
        }
    }

    fn call(&mut self, tool: &str, payload: &Payload) -> u64 {
        let (id, mut frame) = (self.client.next_id(), Vec::with_capacity(payload.len() + 200));
        let _ = write!(
            frame,
            r#"{{"jsonrpc":"2.0","id":{id},"method":"tools/call","params":{{"name":"#
        );
        let _ = serde_json::to_writer(&mut frame, tool);
        let _ = write!(frame, r#","arguments":{{"{TEXT}":""#);
        payload.write(id, &mut frame);
        frame.extend_from_slice(b"\"}");
        if self.client.revision().is_modern() {
            let request =
                self.client.build_request(&Value::Null, "tools/call", serde_json::json!({}));
            let _ = write!(frame, r#","_meta":{}"#, request["params"]["_meta"]);
        }
        frame.extend_from_slice(b"}}\n");
        self.queue(frame);
        id
    }

    /// As [`Caller::call`], for any request. It returns the id.
    pub(super) fn request(&mut self, method: &str, params: Value) -> u64 {
        let id = self.client.next_id();
        self.queue(format!("{}\n", self.client.build_request(&id.into(), method, params)).into());
        id
    }

    /// The copy must not count towards the call's time.
    fn queue(&mut self, frame: Vec<u8>) {
        self.client.write(frame);
        self.connection.queue_output();
    }

    async fn receive(&mut self) -> Result<Reply, TransportError> {
        loop {
            let body: Bytes = self.connection.receive().await?;
            let at = Instant::now();
            let Ok(Envelope { id, method, result, error }) = serde_json::from_slice(&body) else {
                continue;
            };
            if method.is_some() {
                self.client.dispatch(json::value(&body).unwrap_or_default());
            } else if let Some(id) = id.as_u64().or_else(|| id.as_str()?.parse().ok())
                && (result.is_some() || error.is_some())
            {
                let is_error = Some(result.is_none_or(|result| result.is_error == true));
                return Ok(Reply { id, at, is_error, body });
            }
        }
    }
}
