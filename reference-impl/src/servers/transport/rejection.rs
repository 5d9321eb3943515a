//! Builds the JSON-RPC error for a client's message that cannot be accepted. The id is searched for
//! in the raw text, which may be invalid or cut short.

use std::borrow::Cow;

use rmcp::model::ErrorCode;
use serde::de::IgnoredAny;
use serde_json::from_str;
use touchstone_support::text::{clip, printable};

use crate::config::secrets::Redactor;
use crate::json;
use crate::json::InteropError;
use crate::rpc::{Frame, ID_WINDOW_BYTES, MAX_MESSAGE_BYTES, RpcError};

/// The most JSON tokens in the part of a message that is decoded into a tree.
pub(super) const MAX_TOKENS: usize = 500_000;
/// The most requests of one batch that get an error of their own.
const MAX_BATCH_ERRORS: usize = 1000;

/// Why a client's message is not accepted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("it is over the limit of {} MiB", MAX_MESSAGE_BYTES >> 20)]
    TooLarge,
    #[error("it has more than {MAX_TOKENS} JSON tokens to be decoded")]
    TooManyTokens,
    #[error("it is not valid UTF-8 at byte {0}")]
    NotUtf8(usize),
    #[error("it is not valid JSON ({0})")]
    NotJson(serde_json::Error),
    #[error(transparent)]
    Interop(#[from] InteropError),
    #[error("JSON-RPC batches are not supported, so send each request by itself")]
    Batch,
    #[error("{0}")]
    Envelope(Cow<'static, str>),
    #[error("its params are not valid: {0}")]
    Params(Cow<'static, str>),
}

impl RequestError {
    /// Logs the refusal of the message with this id, and gives the error for it.
    pub(crate) fn report(&self, id: Option<&str>) -> RpcError {
        let reason = clip(&Redactor::default().redact(&self.to_string()), 300);
        let which = id.map_or("a message".to_owned(), |id| format!("request {}", clip(id, 100)));
        tracing::warn!("{}", printable(&format!("{which} from the client is refused: {reason}")));
        RpcError::new(self.code(), format!("The request was not carried out: {reason}."))
    }

    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::NotUtf8(_) | Self::NotJson(_) | Self::Interop(InteropError::NotFinite(..)) => {
                ErrorCode::PARSE_ERROR
            }
            Self::TooLarge | Self::TooManyTokens | Self::Batch | Self::Envelope(_) => {
                ErrorCode::INVALID_REQUEST
            }
            Self::Interop(_) | Self::Params(_) => ErrorCode::INVALID_PARAMS,
        }
    }
}

/// A message that was not accepted, and has been logged.
pub(crate) struct Rejection {
    pub(crate) cause: RequestError,
    /// The error response, as JSON.
    pub(crate) reply: String,
    /// False for a notification or a response, which get no reply.
    pub(crate) needs_reply: bool,
}

impl Rejection {
    /// Logs the rejection and builds its reply. Of a message that is too large, `bytes` need only
    /// hold the first and the last `ID_WINDOW_BYTES`.
    pub(crate) fn new(bytes: &[u8], cause: RequestError) -> Self {
        let head =
            if matches!(cause, RequestError::TooLarge) { ID_WINDOW_BYTES } else { usize::MAX };
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(head)]);
        let text = text.trim_start_matches('\u{feff}');
        let tail = String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(ID_WINDOW_BYTES)..]);
        let id = leading_id(text).or_else(|| trailing_id(&tail));
        let error = cause.report(id);
        let error =
            |id: Option<&str>| Frame::response(id.unwrap_or("null"), Err(&error)).into_text();
        let mut replies = Vec::new();
        if matches!(cause, RequestError::Batch) {
            let _ = json::for_each_item(text, |item| {
                let id = leading_id(item).filter(|_| replies.len() < MAX_BATCH_ERRORS);
                replies.extend(id.map(|id| error(Some(id))));
            });
        }
        let reply = if replies.is_empty() { error(id) } else { format!("[{}]", replies.join(",")) };
        let needs_reply = match json::fields(text, ["id", "method", "result", "error"]) {
            Ok([None, Some(method), ..]) => !method.starts_with('"'),
            Ok([_, None, result, error]) => result.or(error).is_none(),
            _ => true,
        };
        Self { cause, reply, needs_reply }
    }
}

/// The message's own id, as it is written. The text need not be valid, or whole.
fn leading_id(text: &str) -> Option<&str> {
    let (mut open, mut before) = (0usize, ["", ""]);
    for (at, token) in json::tokens(text) {
        match token {
            "{" | "[" => open += 1,
            "}" | "]" => open = open.saturating_sub(1),
            // At the end of the text, a number may have lost digits.
            _ if open == 1 && before == ["\"id\"", ":"] && at + token.len() < text.len() => {
                return Some(token).filter(|token| is_id(token));
            }
            _ => {}
        }
        before = [before[1], token];
    }
    None
}

/// An id near the end is the message's own if the rest of one object follows it.
fn trailing_id(tail: &str) -> Option<&str> {
    tail.rmatch_indices("\"id\"").find_map(|(at, _)| {
        from_str::<IgnoredAny>(&format!("{{{}", &tail[at..])).ok()?;
        json::tokens(&tail[at..]).nth(2).map(|(_, id)| id).filter(|id| is_id(id))
    })
}

fn is_id(token: &str) -> bool {
    matches!(token.as_bytes(), [b'"' | b'-' | b'0'..=b'9', ..])
        && from_str::<IgnoredAny>(token).is_ok()
}
