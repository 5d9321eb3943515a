//! Reads the message in a POST, and writes a response as JSON or as events.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use futures::{StreamExt, stream};
use rmcp::model::ErrorCode;
use tokio::time::timeout;

use crate::json::offload_if_large;
use crate::rpc::{Frame, ID_WINDOW_BYTES, MAX_MESSAGE_BYTES, Message, RpcError};
use crate::servers::gateway::events::EventStream;
use crate::servers::transport::rejection::{Rejection, RequestError};
use crate::servers::transport::requests;

/// The longest that a response stays silent, since proxies and clients give a silent one up.
pub(super) const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub(super) async fn read(body: Body) -> Result<Message, Rejection> {
    let expected = usize::try_from(body.size_hint().lower()).unwrap_or_default();
    let mut bytes = Vec::with_capacity(expected.min(MAX_MESSAGE_BYTES));
    let (mut chunks, mut length) = (body.into_data_stream(), 0);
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
        return Err(Rejection::new(&bytes, RequestError::TooLarge));
    }
    bytes.truncate(bytes.trim_ascii_end().len());
    offload_if_large(length, move || requests::read(bytes)).await
}

pub(super) fn rejection(Rejection { cause, reply, needs_reply }: Rejection) -> Response {
    let status = match cause {
        RequestError::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        // Clients show their callers the error in a 200, and often only the status of a 400.
        _ if needs_reply && cause.code() == ErrorCode::INVALID_PARAMS => StatusCode::OK,
        _ => StatusCode::BAD_REQUEST,
    };
    json(status, Frame::new(&reply))
}

/// `id` is JSON text.
pub(super) fn error(status: StatusCode, id: &str, error: &RpcError) -> Response {
    json(status, Frame::response(id, Err(error)))
}

pub(super) fn json(status: StatusCode, frame: Frame) -> Response {
    let (length, parts) = (frame.len(), frame.slices().count());
    let mut response = Response::new(match parts {
        1 => frame.into_bytes().into(),
        _ => Body::from_stream(stream::iter(frame.into_parts().map(Ok::<_, Infallible>))),
    });
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    response
}

/// How a stream of events is sent.
pub(super) struct Events<T> {
    pub(super) stream: Arc<EventStream>,
    /// What begins each event's id, if the stream can be resumed.
    pub(super) number: Option<u64>,
    /// The last event that the client has, if it resumes the stream.
    pub(super) after: Option<u64>,
    /// Whether an event with only an id comes first, from which the client can resume.
    pub(super) is_primed: bool,
    /// Dropped when the response ends, or the client closes it.
    pub(super) guard: T,
}

impl<T: Send + 'static> Events<T> {
    pub(super) fn into_response(self) -> Response {
        let Self { stream: events, number, after, is_primed, guard } = self;
        let first = match number.filter(|_| is_primed) {
            Some(number) => Frame::new(&format!("id: {number}-0\nretry: 1000\ndata:\n\n")),
            None => Frame::new(":\n\n"),
        };
        let reader = events.open(after);
        let rest = stream::unfold((events, guard), move |(events, guard)| async move {
            let Ok(next) = timeout(KEEP_ALIVE, events.next(reader)).await else {
                return Some((Frame::new(":\n\n"), (events, guard)));
            };
            let (position, message) = next?;
            let id = number.map(|number| format!("id: {number}-{position}\n"));
            let mut event = Frame::new(&id.unwrap_or_default());
            event.text("data: ").append(message).text("\n\n");
            Some((event, (events, guard)))
        });
        let parts =
            stream::iter([first]).chain(rest).flat_map(|event| stream::iter(event.into_parts()));
        let mut response = Response::new(Body::from_stream(parts.map(Ok::<_, Infallible>)));
        for (name, value) in [
            (header::CONTENT_TYPE, "text/event-stream"),
            (header::CACHE_CONTROL, "no-cache"),
            (HeaderName::from_static("x-accel-buffering"), "no"),
        ] {
            response.headers_mut().insert(name, HeaderValue::from_static(value));
        }
        response
    }
}
