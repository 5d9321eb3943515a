//! A server on HTTP behind an HTTP port. Requests and responses pass whole, with their statuses,
//! headers and event ids, so the server keeps its own sessions and answers for its own conformance.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{HeaderMap, Method, StatusCode};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::standalone::{Exchange, Forwarded, Standalone, ToServer};

use super::connection::as_line;
use crate::connect::http::{
    Body, Endpoint, HttpError, LAST_EVENT_ID, RESUME_PAUSE, SESSION_ID, reply_id,
};
use crate::standalone::say;

/// They are about one connection, and not about the message.
const HOP_HEADERS: [&str; 7] = [
    "connection",
    "keep-alive",
    "proxy-connection",
    "proxy-authorization",
    "te",
    "transfer-encoding",
    "upgrade",
];
/// The client sets the first two anew, and a compressed answer could not be read.
const OWN_HEADERS: [&str; 4] = ["host", "content-length", "accept-encoding", "expect"];
const DELETE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) async fn run(
    endpoint: Endpoint,
    server: &Arc<Standalone>,
    mut orders: UnboundedReceiver<ToServer>,
    stop: &CancellationToken,
) {
    let (mut tasks, mut deletions) = (JoinSet::new(), JoinSet::new());
    let mut abandonable = HashMap::<Exchange, AbortHandle>::new();
    // The headers that each session last came with, since deleting it may need its client's token.
    let mut sessions = HashMap::new();
    while let Some(Some(order)) = stop.run_until_cancelled(orders.recv()).await {
        while tasks.try_join_next().or_else(|| deletions.try_join_next()).is_some() {}
        match order {
            ToServer::Message(mut message) => {
                let Some((method, mut headers)) = message.head.take() else { continue };
                HOP_HEADERS.iter().chain(&OWN_HEADERS).for_each(|name| drop(headers.remove(*name)));
                headers.extend(endpoint.credentials());
                match message.session.clone() {
                    Some(id) if method == Method::DELETE => drop(sessions.remove(&id)),
                    Some(id) => drop(sessions.insert(id, headers.clone())),
                    None => {}
                }
                let (exchange, is_scripted) = (message.exchange, message.is_scripted);
                let (endpoint, server) = (endpoint.clone(), Arc::clone(server));
                let task = tasks
                    .spawn(InFlight { endpoint, server, request: message, headers }.run(method));
                abandonable.extend((!is_scripted).then_some((exchange, task)));
            }
            ToServer::Closed(exchange) => {
                abandonable.remove(&exchange).iter().for_each(AbortHandle::abort)
            }
            ToServer::SessionEnded(id) => {
                let (endpoint, Some(headers)) = (endpoint.clone(), sessions.remove(&id)) else {
                    continue;
                };
                deletions.spawn(async move {
                    let _ = timeout(
                        DELETE_TIMEOUT,
                        endpoint.send(Method::DELETE, headers, Bytes::new()),
                    )
                    .await;
                });
            }
            ToServer::Eof | ToServer::Sigterm => {}
        }
    }
    deletions.join_all().await;
}

/// A request on its way through.
struct InFlight {
    endpoint: Endpoint,
    server: Arc<Standalone>,
    request: Box<Forwarded>,
    headers: HeaderMap,
}

enum Outcome {
    /// The server's response is over.
    Ended,
    /// A rule has the answer, and the client's response is now the rule's to end.
    Ruled,
}

impl InFlight {
    async fn run(mut self, method: Method) {
        let (exchange, body) = (self.request.exchange, self.request.body.clone());
        let outcome = match self.endpoint.send(method, self.headers.clone(), body).await {
            Ok(response) => self.pass_response(response).await,
            Err(error @ HttpError::Connect(_)) => {
                let text = format!("The proxy cannot reach its server: {error}");
                say(&text);
                let headers =
                    HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("text/plain"))]);
                self.server.on_failure(exchange, true);
                self.server.pass_head(exchange, StatusCode::BAD_GATEWAY, headers);
                self.server.pass_body(exchange, text.into());
                Ok(Outcome::Ended)
            }
            Err(error) => Err(error),
        };
        match outcome {
            Ok(Outcome::Ruled) => {}
            Ok(Outcome::Ended) => self.server.pass_end(exchange, true),
            Err(_) => {
                self.server.on_failure(exchange, false);
                self.server.pass_end(exchange, false);
            }
        }
    }

    async fn pass_response(&mut self, response: reqwest::Response) -> Result<Outcome, HttpError> {
        let (server, exchange, status) =
            (Arc::clone(&self.server), self.request.exchange, response.status());
        let (is_scripted, mut headers) =
            (self.request.is_scripted && status.is_success(), response.headers().clone());
        if !is_scripted {
            HOP_HEADERS.iter().for_each(|name| drop(headers.remove(*name)));
            server.pass_head(exchange, status, headers);
        } else if let Some(session) = headers.get(SESSION_ID) {
            server.on_session(exchange, session.to_str().unwrap_or_default());
            self.headers.insert(SESSION_ID, session.clone());
        }
        let (mut body, mut last_event_id, mut pause) = (Body::new(response), None, RESUME_PAUSE);
        loop {
            while let Some(piece) = body.next().await? {
                last_event_id = piece.event_id.or(last_event_id);
                pause = piece.retry.unwrap_or(pause).max(RESUME_PAUSE);
                if !is_scripted {
                    server.pass_body(exchange, piece.raw);
                }
                let id = &self.request.id;
                let is_answer =
                    |it: &Bytes| status.is_success() && id.is_some() && reply_id(it) == *id;
                match piece.message {
                    Some(answer) if is_answer(&answer) && is_scripted => {
                        server.on_answer(exchange, as_line(answer));
                        return Ok(Outcome::Ruled);
                    }
                    Some(answer) if is_answer(&answer) => server.on_answer(exchange, answer),
                    Some(other) if is_scripted => {
                        server.on_message(None, Some(exchange), as_line(other))
                    }
                    Some(_) | None => {}
                }
            }
            // The client resumes a stream that it has been passed. One that a rule waits for is ours.
            let Some(id) = last_event_id.as_ref().filter(|_| is_scripted) else { break };
            let Some(resumed) = self.resume(id, pause).await else { break };
            body = resumed;
        }
        if is_scripted || last_event_id.is_none() {
            server.on_failure(exchange, status.is_client_error());
        }
        Ok(Outcome::Ended)
    }

    async fn resume(&self, last_event_id: &str, pause: Duration) -> Option<Body> {
        sleep(pause).await;
        let mut headers = self.headers.clone();
        headers.insert(LAST_EVENT_ID, last_event_id.parse().ok()?);
        let response = self.endpoint.send(Method::GET, headers, Bytes::new()).await.ok()?;
        response.status().is_success().then(|| Body::new(response)).filter(Body::is_stream)
    }
}
