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
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::standalone::{Exchange, Forwarded, Standalone, ToServer};

use super::connection::as_line;
use crate::connect::http::{Body, Endpoint, HttpError, SESSION_ID, reply_id};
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
                let task = tasks.spawn(pass(
                    endpoint.clone(),
                    Arc::clone(server),
                    message,
                    method,
                    headers,
                ));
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

async fn pass(
    endpoint: Endpoint,
    server: Arc<Standalone>,
    message: Box<Forwarded>,
    method: Method,
    headers: HeaderMap,
) {
    let exchange = message.exchange;
    let is_orderly = match endpoint.send(method, headers, message.body.clone()).await {
        Ok(response) => match pass_response(&server, &message, response).await {
            Ok(Outcome::Ruled) => return,
            outcome => outcome.is_ok(),
        },
        Err(error @ HttpError::Connect(_)) => {
            let text = format!("The proxy cannot reach its server: {error}");
            say(&text);
            let headers =
                HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("text/plain"))]);
            server.pass_head(exchange, StatusCode::BAD_GATEWAY, headers);
            server.pass_body(exchange, text.into());
            true
        }
        Err(HttpError::Broken(_) | HttpError::TooLarge) => false,
    };
    server.pass_end(exchange, is_orderly);
}

enum Outcome {
    /// The server's response is over.
    Ended,
    /// A rule has the answer, and the client's response is now the rule's to end.
    Ruled,
}

async fn pass_response(
    server: &Standalone,
    request: &Forwarded,
    response: reqwest::Response,
) -> Result<Outcome, HttpError> {
    let (exchange, status, mut headers) =
        (request.exchange, response.status(), response.headers().clone());
    let is_scripted = request.is_scripted && status.is_success();
    if !is_scripted {
        HOP_HEADERS.iter().for_each(|name| drop(headers.remove(*name)));
        server.pass_head(exchange, status, headers);
    } else if let Some(session) = headers.get(SESSION_ID).and_then(|id| id.to_str().ok()) {
        server.on_session(exchange, session);
    }
    let mut body = Body::new(response);
    while let Some(piece) = body.next().await? {
        let is_answer =
            |it: &Bytes| status.is_success() && request.id.is_some() && reply_id(it) == request.id;
        if !is_scripted {
            server.pass_body(exchange, piece.raw);
        }
        match piece.message {
            Some(answer) if is_answer(&answer) && is_scripted => {
                server.on_answer(exchange, as_line(answer));
                return Ok(Outcome::Ruled);
            }
            Some(answer) if is_answer(&answer) => server.on_answer(exchange, answer),
            Some(other) if is_scripted => server.on_message(None, Some(exchange), as_line(other)),
            Some(_) | None => {}
        }
    }
    Ok(Outcome::Ended)
}
