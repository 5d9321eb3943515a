//! Streamable HTTP: each request is answered in its own response.

use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, Response, StatusCode};
use rmcp::model::{JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use tokio::time::{sleep, timeout};

use super::endpoint::{Failure, Outgoing};
use super::events::{Events, StreamError};
use super::{Channel, SESSION};
use crate::client::net;
use crate::client::wire::breakage::Loss;
use crate::client::wire::changes::Ending;
use crate::client::wire::link::Mishap;
use crate::client::wire::{MAX_MESSAGE_BYTES, frames};
use touchstone_support::lock;

/// How often in a row a stream is resumed to no avail.
const MAX_RESUMPTIONS: u32 = 3;
/// Before a stream is resumed, whatever `retry` says. It doubles while no message comes.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);

impl Channel {
    pub(super) async fn exchange(
        &self,
        outgoing: Outgoing,
        id: Option<&RequestId>,
    ) -> Result<(), Mishap> {
        let is_modern = outgoing.headers.contains_key("mcp-method");
        let (Some(response), Some(id)) = (self.fetch(outgoing, id).await?, id) else {
            return Ok(());
        };
        if !is_modern && self.version.get().is_none() {
            *lock(&self.session) = response.headers().get(SESSION).cloned();
        }
        match media_type(&response).as_str() {
            "text/event-stream" => self.read_stream(Events::new(response), id, !is_modern).await,
            // An earlier server may accept a request here and answer it on its GET stream.
            _ if response.status() == 202 && self.has_listened.get().is_some() => Ok(()),
            kind => self.read_body(response, kind, id).await,
        }
    }

    async fn read_body(
        &self,
        response: Response,
        kind: &str,
        id: &RequestId,
    ) -> Result<(), Mishap> {
        if kind == "text/html" {
            return Err(Mishap::Unusable("it is a web page (text/html), so the URL may lead to a login page and not to an MCP endpoint".to_owned()));
        }
        let body =
            net::body(response, MAX_MESSAGE_BYTES).await.map_err(|it| cut(it.to_string()))?;
        if body.len() > MAX_MESSAGE_BYTES {
            return Err(too_large());
        }
        let message = frames::decode_apart(body)
            .await
            .map(|message| addressed(message, id))
            .filter(|message| answers(message, id));
        let message = message.ok_or_else(|| {
            Mishap::Unusable(format!("its body, of type {kind:?}, is no reply to the request"))
        })?;
        self.deliver(message).await;
        Ok(())
    }

    async fn read_stream(
        &self,
        mut events: Events,
        id: &RequestId,
        may_resume: bool,
    ) -> Result<(), Mishap> {
        let (mut fruitless, mut least_pause) = (0, SHORTEST_PAUSE);
        loop {
            let position = events.last_id.clone();
            let cause = loop {
                match events.next_message().await {
                    Ok(message) => {
                        let message = addressed(message, id);
                        let is_answer = answers(&message, id);
                        least_pause = SHORTEST_PAUSE;
                        self.deliver(message).await;
                        if is_answer {
                            // A connection can be used again only if its response is read to the end.
                            let _ =
                                timeout(Duration::from_millis(100), events.next_message()).await;
                            return Ok(());
                        }
                    }
                    Err(StreamError::Endpoint) if self.version.get().is_none() => {
                        let reason = "it answered as an HTTP+SSE server does".to_owned();
                        return Err(Mishap::Refused {
                            status: StatusCode::METHOD_NOT_ALLOWED,
                            reason,
                        });
                    }
                    Err(StreamError::Endpoint) => {}
                    Err(StreamError::TooLarge) => return Err(too_large()),
                    Err(StreamError::Ended(cause)) => break cause,
                }
            };
            fruitless = if events.last_id == position { fruitless + 1 } else { 0 };
            let last_id =
                events.last_id.as_ref().filter(|_| may_resume && fruitless < MAX_RESUMPTIONS);
            let Some(last_id) = last_id.and_then(|last_id| last_id.try_into().ok()) else {
                return Err(cut(cause));
            };
            sleep(events.retry.unwrap_or(self.resume_after).max(least_pause)).await;
            least_pause = (least_pause * 2).min(Duration::from_secs(2));

            let mut resume = Outgoing::new(Method::GET, self.session_headers());
            resume.headers.insert("last-event-id", last_id);
            // Whatever the GET meets, the request itself was written.
            let Ok(Some(response)) = self.fetch(resume, None).await else { return Err(cut(cause)) };
            events.go_on_with(response);
        }
    }

    /// Reads the stream of what the server sends unasked, until that ends.
    pub(in crate::client::wire) async fn listen(&self, on_open: impl FnOnce()) -> Ending {
        let mut had_news = false;
        let mut get = Outgoing::new(Method::GET, self.session_headers());
        get.is_optional = true;
        let response = match self.endpoint.send(get).await {
            Ok(response) if media_type(&response) == "text/event-stream" => response,
            Ok(_) => return Ending::NotOffered,
            // Servers with no such stream often say 404 or 400, and not the 405 that they should.
            Err(Failure::Status(status))
                if status.may_end_a_session() && self.has_listened.get().is_some() =>
            {
                // The request that settles the doubt shows whether the session is gone.
                self.breakage.doubt.notify_one();
                return Ending::Ended { had_news, retry: None };
            }
            Err(Failure::Status(status))
                if matches!(status.code.as_u16(), 400 | 404 | 405 | 406 | 501) =>
            {
                return Ending::NotOffered;
            }
            Err(Failure::Unreachable(reason)) => {
                self.breakage.report(Loss::Failure(reason));
                return Ending::NotOffered;
            }
            Err(Failure::Status(status)) => {
                return Ending::Ended { had_news, retry: status.retry_after };
            }
            Err(_) => return Ending::Ended { had_news, retry: None },
        };
        let _ = self.has_listened.set(());
        on_open();
        let mut events = Events::new(response);
        while let Ok(message) = events.next_message().await {
            had_news = true;
            self.deliver(message).await;
        }
        Ending::Ended { had_news, retry: events.retry }
    }
}

pub(super) fn media_type(response: &Response) -> String {
    let header = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    header.and_then(|kind| kind.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}

/// In a request's own response, an error with no id can be about nothing else.
fn addressed(mut message: ServerJsonRpcMessage, id: &RequestId) -> ServerJsonRpcMessage {
    if let JsonRpcMessage::Error(error) = &mut message {
        error.id.get_or_insert_with(|| id.clone());
    }
    message
}

pub(super) fn answers(message: &ServerJsonRpcMessage, id: &RequestId) -> bool {
    let answered = match message {
        JsonRpcMessage::Response(reply) => Some(&reply.id),
        JsonRpcMessage::Error(reply) => reply.id.as_ref(),
        _ => None,
    };
    answered.is_some_and(|answered| answered == id || answered.to_string() == id.to_string())
}

fn cut(cause: String) -> Mishap {
    Mishap::Lost(format!("the response broke off: {cause}"))
}

fn too_large() -> Mishap {
    Mishap::Unusable(format!("it is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20))
}
