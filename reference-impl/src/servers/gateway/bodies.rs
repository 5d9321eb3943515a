//! Rewrites HTTP bodies on their way to and from rmcp's service, so that rmcp decodes neither a
//! call's arguments nor its result.

use std::borrow::Cow;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures::{StreamExt, TryFutureExt, TryStreamExt};
use rmcp::model::ErrorCode;
use rmcp::transport::StreamableHttpService;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;

use super::Gateway;
use crate::client::wire::{ID_WINDOW_BYTES, MAX_MESSAGE_BYTES, RawArguments};
use crate::json::offload_if_large;
use crate::servers::transport::rejection::{Rejection, RequestError};
use crate::servers::transport::{replies, requests};

/// Answers one request to `/mcp`.
pub(super) async fn handle(
    service: &StreamableHttpService<Gateway, LocalSessionManager>,
    request: Request,
) -> Response {
    let (mut parts, mut body) = request.into_parts();
    if parts.method == Method::POST {
        let read =
            |bytes: Vec<u8>| offload_if_large(bytes.len(), move || requests::read(&bytes, true));
        let incoming = match collect(body).and_then(read).await {
            Ok(incoming) => incoming,
            Err(rejection) => return refuse(rejection),
        };
        if let Some(arguments) = incoming.arguments {
            parts.extensions.insert(RawArguments(arguments));
        }
        body = incoming.envelope.into();
    }
    let response = service.handle(Request::from_parts(parts, body)).await.into_response();
    if response.status() != StatusCode::OK {
        return response;
    }
    // rmcp writes each event, or a body of plain JSON, as one frame.
    response.map(|body| {
        Body::from_stream(body.into_data_stream().and_then(async |frame| {
            Ok(offload_if_large(frame.len(), move || rewrite(frame)).await)
        }))
    })
}

async fn collect(body: Body) -> Result<Vec<u8>, Rejection> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    // A body that is too large is read on for a while, since its id may be at its end.
    while length <= 4 * MAX_MESSAGE_BYTES
        && let Some(chunk) = chunks.next().await
    {
        let broken = |error| RequestError::Envelope(format!("its body broke off ({error})").into());
        let chunk = chunk.map_err(|error| Rejection::new(&bytes, broken(error)))?;
        length += chunk.len();
        if length > MAX_MESSAGE_BYTES && bytes.len() > 2 * ID_WINDOW_BYTES {
            bytes.drain(ID_WINDOW_BYTES..bytes.len() - ID_WINDOW_BYTES);
        }
        bytes.extend_from_slice(&chunk);
    }
    if length > MAX_MESSAGE_BYTES {
        Err(Rejection::new(&bytes, RequestError::TooLarge))
    } else {
        Ok(bytes)
    }
}

fn refuse(Rejection { cause, reply, needs_reply }: Rejection) -> Response {
    let status = match cause {
        RequestError::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        // Clients show their callers the error in a 200, and often only the status of a 400.
        _ if needs_reply && cause.code() == ErrorCode::INVALID_PARAMS => StatusCode::OK,
        _ => StatusCode::BAD_REQUEST,
    };
    (status, [(header::CONTENT_TYPE, "application/json")], reply).into_response()
}

/// Applies [`replies::rewrite`] to the message in an SSE event or a JSON body.
fn rewrite(frame: Bytes) -> Bytes {
    let Ok(text) = str::from_utf8(&frame) else { return frame };
    let mut lines =
        text.lines().map(|line| line.strip_prefix("data:").unwrap_or(line).trim_start());
    let Some(message) = lines.find(|line| line.starts_with('{')) else { return frame };
    let Cow::Owned(rewritten) = replies::rewrite(message) else { return frame };
    let span = crate::json::span(text, message);
    [&text[..span.start], &rewritten, &text[span.end..]].concat().into()
}
