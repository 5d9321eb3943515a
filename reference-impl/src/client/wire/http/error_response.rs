//! An HTTP response with an error status: what it says of the request and the session, and what the
//! caller is told.

use std::time::Duration;

use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Response, StatusCode};
use rmcp::model::ErrorCode;
use touchstone_support::text::{clip, clip_bytes};
use url::Url;

use super::events::events_in;
use super::media_type;
use crate::client::net;
use crate::client::wire::error::TransportError;
use crate::client::wire::frames;
use crate::config::secrets::Redactor;
use crate::json::RawJson;
use crate::rpc::{MAX_MESSAGE_BYTES, Message, RpcError};

/// The limits of size and time for a body that may be a reply, and for one that is only quoted.
const REPLY_LIMITS: (usize, Duration) = (MAX_MESSAGE_BYTES, Duration::from_secs(5));
const TEXT_LIMITS: (usize, Duration) = (64 << 10, Duration::from_secs(1));

pub(super) struct ErrorResponse {
    pub(super) code: StatusCode,
    pub(super) retry_after: Option<Duration>,
    /// The JSON-RPC result or error in the body.
    reply: Option<Message>,
    /// The body without ids and timestamps, for comparing two refusals. `None` if it broke off.
    signature: Option<String>,
    /// The text for the caller, with secrets redacted.
    pub(super) reason: String,
    /// Whether the server is known not to have acted on the request.
    pub(super) not_executed: bool,
    pub(super) session: SessionState,
}

/// What a probe has shown of the session.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SessionState {
    Unknown,
    Alive,
    Gone,
}

impl ErrorResponse {
    /// `target` is where it redirects to.
    pub(super) async fn read(response: Response, target: Option<Url>, redactor: &Redactor) -> Self {
        let (code, kind) = (response.status(), media_type(&response));
        let retry_after =
            retry_after(response.headers()).filter(|_| matches!(code.as_u16(), 429 | 503));
        let is_stream = kind == "text/event-stream";
        let (limit, timeout) =
            if is_stream || kind.ends_with("json") { REPLY_LIMITS } else { TEXT_LIMITS };
        let body = tokio::time::timeout(timeout, net::body(response, limit)).await;
        let body = body.ok().and_then(Result::ok);
        let (is_whole, mut body) = (body.is_some(), body.unwrap_or_default());
        if is_stream {
            let mut events = events_in([&body[..]].into_iter()).into_iter();
            body = events.rfind(|(_, data)| !data.is_empty()).map_or(body, |(_, data)| data);
        }
        let text = clip_bytes(&body, TEXT_LIMITS.0);
        let reply = frames::decode_offloaded(body).await.filter(|message| match message {
            Message::Response { reply: Err(error), .. } => error.code != frames::UNUSABLE,
            other => matches!(other, Message::Response { .. }),
        });
        let (detail, signature) = match &reply {
            Some(Message::Response { id, reply: Err(RpcError { code, message, data, .. }) }) => {
                let data = data.as_ref().map_or("", RawJson::as_str);
                let words = without_ids(&format!("{message} {data}"));
                (message.trim(), format!("{} {} {words}", id.is_some(), code.0))
            }
            _ => (text.trim(), without_ids(&text)),
        };

        let mut reason = format!("it answered HTTP {code}");
        if !detail.is_empty() && !detail.starts_with('<') {
            reason += &format!(" ({:?})", clip(&redactor.redact(detail), 300));
        }
        if let Some(pause) = retry_after.filter(|pause| !pause.is_zero()) {
            reason += &format!(" and asks for a pause of {pause:.0?}");
        } else if let Some(target) = target.filter(|_| code.is_redirection()) {
            let place = format!("{}{}", target.origin().ascii_serialization(), target.path());
            reason += &format!(
                " and points to {}, which is not followed; if it is the right place, put it in `url`",
                clip(&redactor.redact(&place), 200)
            );
        }
        let (signature, session) = (Some(signature).filter(|_| is_whole), SessionState::Unknown);
        Self { code, retry_after, reply, signature, reason, not_executed: false, session }
    }

    /// A 408 or 499 comes from something that gave up waiting, and refuses nothing.
    pub(super) fn is_refusal(&self) -> bool {
        self.code.is_client_error() && !matches!(self.code.as_u16(), 408 | 499)
    }

    /// The specification has a 404 for a session that is gone. Servers also use the others.
    pub(super) fn may_end_a_session(&self) -> bool {
        let is_about_the_method = matches!(&self.reply, Some(Message::Response { reply: Err(error), .. })
            if error.code == ErrorCode::METHOD_NOT_FOUND);
        matches!(self.code.as_u16(), 400 | 401 | 404 | 410) && !is_about_the_method
    }

    /// Whether a server that has lost the session, or changed its era, might say this.
    pub(super) fn may_mean_lost_session(&self) -> bool {
        self.session != SessionState::Alive
            && (self.code.is_server_error() || matches!(self.code.as_u16(), 400 | 404 | 405))
    }

    /// Whether both are the same refusal. The bodies are only compared, and never interpreted.
    pub(super) fn is_same_refusal(&self, other: &Self) -> bool {
        self.code == other.code && self.signature.is_some() && self.signature == other.signature
    }

    pub(super) fn answers(&self, id: Option<u64>) -> bool {
        id.is_some() && self.reply.as_ref().and_then(Message::answered) == id
    }

    pub(super) fn has_result(&self) -> bool {
        matches!(self.reply, Some(Message::Response { reply: Ok(_), .. }))
    }

    /// The reply to request `id`, or else the transport's error for it.
    pub(super) fn into_reply(mut self, id: u64) -> Result<Message, TransportError> {
        // For a request that did not run, these statuses explain more than the body does.
        let status_says_more =
            self.not_executed && matches!(self.code.as_u16(), 401 | 403 | 405 | 429);
        let is_answer = self.answers(Some(id)) && !status_says_more;
        let error = match self.reply.take() {
            Some(reply) if is_answer => return Ok(reply),
            Some(Message::Response { reply: Err(error), .. })
                if self.code == StatusCode::BAD_REQUEST =>
            {
                error
            }
            // Delivered as a reply, so that the end of the connection cannot overtake it.
            _ if self.is_refusal() && !self.not_executed => {
                RpcError::new(frames::DECLINED, self.reason)
            }
            _ => return Err(self.into_transport_error()),
        };
        Ok(Message::error(id, error))
    }

    pub(super) fn into_transport_error(self) -> TransportError {
        if !self.not_executed {
            TransportError::Failed(self.reason)
        } else if self.retry_after.is_some() {
            TransportError::RateLimited(self.reason)
        } else {
            TransportError::Refused { status: self.code, reason: self.reason }
        }
    }
}

/// A negative `Retry-After` means no pause, and an unreadable one means a second.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().unwrap_or_default().trim();
    let fallback = if text.starts_with('-') { Duration::ZERO } else { Duration::from_secs(1) };
    Some(net::retry_after(headers).unwrap_or(fallback))
}

/// Leaves out the method, and each ASCII word that has a digit, as ids and timestamps do. A
/// sentence in a script without spaces must not count as one such word.
fn without_ids(text: &str) -> String {
    let text = text.replace("tools/call", "").replace("tools/list", "");
    let is_in_id = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let runs = text.as_bytes().chunk_by(|one, next| is_in_id(one) == is_in_id(next));
    let kept = runs.filter(|run| !run.iter().any(u8::is_ascii_digit));
    kept.map(String::from_utf8_lossy).collect()
}
