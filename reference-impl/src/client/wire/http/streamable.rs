//! Streamable HTTP. Each request is answered in its own response, as JSON or as an event stream
//! that can be resumed. A separate GET stream carries what the server sends unprompted.

use std::time::Duration;

use reqwest::{Method, Response, StatusCode};
use tokio::time::{sleep, timeout};
use touchstone_support::lock;

use super::endpoint::{Outgoing, SendError};
use super::events::{Events, StreamError};
use super::{Channel, SESSION, media_type};
use crate::client::net;
use crate::client::wire::error::{DisconnectError, TransportError};
use crate::client::wire::frames;
use crate::rpc::{MAX_MESSAGE_BYTES, Message};

/// How many times in a row a stream may be resumed without a new event id.
const MAX_RESUMPTIONS: u32 = 3;
/// The least pause before a stream is resumed, whatever `retry` says. It doubles while no message
/// comes.
const MIN_RESUME_PAUSE: Duration = Duration::from_millis(10);

/// How one attempt to follow the stream of list changes ended.
pub(crate) enum StreamEnd {
    /// The server has no such stream.
    NotOffered,
    Ended {
        had_messages: bool,
        retry: Option<Duration>,
    },
}

impl Channel {
    /// Posts a message and, for a request, delivers all that comes until its reply.
    pub(super) async fn exchange(
        &self,
        outgoing: Outgoing,
        id: Option<u64>,
    ) -> Result<(), TransportError> {
        let is_modern = outgoing.headers.contains_key("mcp-method");
        let (Some(response), Some(id)) = (self.fetch(outgoing, id).await?, id) else {
            return Ok(());
        };
        if !is_modern && self.version.get().is_none() {
            *lock(&self.session) = response.headers().get(SESSION).cloned();
        }
        match media_type(&response).as_str() {
            "text/event-stream" => self.read_stream(Events::new(response), id, !is_modern).await,
            // A legacy server may accept a request here and answer it on its GET stream.
            _ if response.status() == 202 && self.has_listened.get().is_some() => Ok(()),
            kind => self.read_body(response, kind, id).await,
        }
    }

    async fn read_body(
        &self,
        response: Response,
        kind: &str,
        id: u64,
    ) -> Result<(), TransportError> {
        if kind == "text/html" {
            return Err(TransportError::Unusable("it is a web page (text/html), so the URL may lead to a login page and not to an MCP endpoint".to_owned()));
        }
        let body = net::body(response, MAX_MESSAGE_BYTES).await.map_err(broken_off)?;
        if body.len() > MAX_MESSAGE_BYTES {
            return Err(too_large());
        }
        let message = frames::decode_offloaded(body).await.map(|message| with_id(message, id));
        let message =
            message.filter(|message| message.answered() == Some(id)).ok_or_else(|| {
                TransportError::Unusable(format!(
                    "its body, of type {kind:?}, is no reply to the request"
                ))
            })?;
        self.deliver(message, Some(id)).await;
        Ok(())
    }

    async fn read_stream(
        &self,
        mut events: Events,
        id: u64,
        may_resume: bool,
    ) -> Result<(), TransportError> {
        let (mut stalled, mut least_pause) = (0, MIN_RESUME_PAUSE);
        loop {
            let position = events.last_id.clone();
            let cause = loop {
                match events.next_message().await {
                    Ok(message) => {
                        let message = with_id(message, id);
                        let is_answer = message.answered() == Some(id);
                        least_pause = MIN_RESUME_PAUSE;
                        self.deliver(message, Some(id)).await;
                        if is_answer {
                            // A connection can be used again only if its response is read to the end.
                            let _ =
                                timeout(Duration::from_millis(100), events.next_message()).await;
                            return Ok(());
                        }
                    }
                    Err(StreamError::Endpoint) if self.version.get().is_none() => {
                        let reason = "it answered as an HTTP+SSE server does".to_owned();
                        let status = StatusCode::METHOD_NOT_ALLOWED;
                        return Err(TransportError::Refused { status, reason });
                    }
                    Err(StreamError::Endpoint) => {}
                    Err(StreamError::TooLarge) => return Err(too_large()),
                    Err(StreamError::Ended(cause)) => break cause,
                }
            };
            stalled = if events.last_id == position { stalled + 1 } else { 0 };
            let last_id =
                events.last_id.as_ref().filter(|_| may_resume && stalled < MAX_RESUMPTIONS);
            let Some(last_id) = last_id.and_then(|last_id| last_id.try_into().ok()) else {
                return Err(broken_off(cause));
            };
            sleep(events.retry.unwrap_or(self.resume_after).max(least_pause)).await;
            least_pause = (least_pause * 2).min(Duration::from_secs(2));

            let mut resume = Outgoing::new(Method::GET, self.session_headers());
            resume.headers.insert("last-event-id", last_id);
            // The request itself was written, so no failure of the GET may count as a refusal of
            // it.
            let Ok(Some(response)) = self.fetch(resume, None).await else {
                return Err(broken_off(cause));
            };
            events.resume_with(response);
        }
    }

    /// Opens the GET stream and delivers its messages until it ends.
    pub(in crate::client::wire) async fn listen(&self, on_open: impl FnOnce()) -> StreamEnd {
        let mut had_messages = false;
        let mut get = Outgoing::new(Method::GET, self.session_headers());
        get.is_optional = true;
        let response = match self.endpoint.send(get).await {
            Ok(response) if media_type(&response) == "text/event-stream" => response,
            Ok(_) => return StreamEnd::NotOffered,
            // Servers with no such stream often say 404 or 400, and not the 405 that they should.
            Err(SendError::Status(status))
                if status.may_end_a_session() && self.has_listened.get().is_some() =>
            {
                // The server's task then sends a request to find out whether the session is gone.
                self.health.suspect.notify_one();
                return StreamEnd::Ended { had_messages, retry: None };
            }
            Err(SendError::Status(status))
                if matches!(status.code.as_u16(), 400 | 404 | 405 | 406 | 501) =>
            {
                return StreamEnd::NotOffered;
            }
            Err(SendError::Unreachable(reason)) => {
                self.health.report(DisconnectError::Failure(reason));
                return StreamEnd::NotOffered;
            }
            Err(SendError::Status(status)) => {
                return StreamEnd::Ended { had_messages, retry: status.retry_after };
            }
            Err(_) => return StreamEnd::Ended { had_messages, retry: None },
        };
        let _ = self.has_listened.set(());
        on_open();
        let mut events = Events::new(response);
        while let Ok(message) = events.next_message().await {
            had_messages = true;
            self.deliver(message, None).await;
        }
        StreamEnd::Ended { had_messages, retry: events.retry }
    }
}

/// In a request's own response, an error with no id can be about nothing else.
fn with_id(message: Message, id: u64) -> Message {
    match message {
        Message::Response { id: None, reply: Err(error) } => Message::error(id, error),
        other => other,
    }
}

fn broken_off(cause: impl std::fmt::Display) -> TransportError {
    TransportError::Lost(format!("the response broke off: {cause}"))
}

fn too_large() -> TransportError {
    TransportError::Unusable(format!("it is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20))
}
