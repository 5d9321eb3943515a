//! A response that is no success, and what it says of the request and the session.

use std::time::Duration;

use reqwest::header::{HeaderMap, RETRY_AFTER};
use reqwest::{Response, StatusCode};
use rmcp::ErrorData;
use rmcp::model::{ErrorCode, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use touchstone_support::text::{clip, clip_bytes};
use url::Url;

use super::events::events_in;
use super::streamable::{answers, media_type};
use crate::client::net;
use crate::client::wire::link::Mishap;
use crate::client::wire::{MAX_MESSAGE_BYTES, frames};
use crate::config::secrets::Redactor;

/// The limits of size and time for a body that may be a reply, and for one that is only quoted.
const REPLY_LIMITS: (usize, Duration) = (MAX_MESSAGE_BYTES, Duration::from_secs(5));
const TEXT_LIMITS: (usize, Duration) = (64 << 10, Duration::from_secs(1));

pub(super) struct Status {
    pub(super) code: StatusCode,
    pub(super) retry_after: Option<Duration>,
    /// The JSON-RPC result or error in the body.
    reply: Option<ServerJsonRpcMessage>,
    /// The body without what differs from one request to the next. `None` if it broke off.
    gist: Option<String>,
    pub(super) reason: String,
    /// Whether the server is known not to have acted on the request.
    pub(super) did_nothing: bool,
    pub(super) session: SessionState,
}

/// What a probe has shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SessionState {
    Unknown,
    Alive,
    Gone,
}

impl Status {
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
        let reply = frames::decode_apart(body).await.filter(|message| match message {
            JsonRpcMessage::Error(reply) => reply.error.code != frames::UNUSABLE,
            other => matches!(other, JsonRpcMessage::Response(_)),
        });
        let (detail, gist) = match &reply {
            Some(JsonRpcMessage::Error(reply)) => {
                let ErrorData { code, message, .. } = &reply.error;
                let data = frames::error_data(&reply.error).unwrap_or_default();
                let words = without_ids(&format!("{message} {data}"));
                (message.trim(), format!("{} {} {words}", reply.id.is_some(), code.0))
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
        let (gist, session) = (Some(gist).filter(|_| is_whole), SessionState::Unknown);
        Self { code, retry_after, reply, gist, reason, did_nothing: false, session }
    }

    /// A 408 or 499 comes from something that gave up waiting, and refuses nothing.
    pub(super) fn is_refusal(&self) -> bool {
        self.code.is_client_error() && !matches!(self.code.as_u16(), 408 | 499)
    }

    /// The specification has a 404 for a session that is gone. Servers also use the others.
    pub(super) fn may_end_a_session(&self) -> bool {
        let is_about_the_method = matches!(&self.reply, Some(JsonRpcMessage::Error(reply))
            if reply.error.code == ErrorCode::METHOD_NOT_FOUND);
        matches!(self.code.as_u16(), 400 | 401 | 404 | 410) && !is_about_the_method
    }

    /// Whether a server that has lost the session, or changed its era, might say this.
    pub(super) fn casts_doubt(&self) -> bool {
        self.session != SessionState::Alive
            && (self.code.is_server_error() || matches!(self.code.as_u16(), 400 | 404 | 405))
    }

    /// Whether both are the same refusal. No word in it means anything by itself.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.code == other.code && self.gist.is_some() && self.gist == other.gist
    }

    pub(super) fn answers(&self, id: Option<&RequestId>) -> bool {
        self.reply.as_ref().zip(id).is_some_and(|(reply, id)| answers(reply, id))
    }

    pub(super) fn has_result(&self) -> bool {
        matches!(self.reply, Some(JsonRpcMessage::Response(_)))
    }

    /// What the caller of request `id` is to hear.
    pub(super) fn into_reply(mut self, id: &RequestId) -> Result<ServerJsonRpcMessage, Mishap> {
        // These say more of a request that was turned away than its body does.
        let status_says_more =
            self.did_nothing && matches!(self.code.as_u16(), 401 | 403 | 405 | 429);
        let is_answer = self.answers(Some(id)) && !status_says_more;
        let error = match self.reply.take() {
            Some(reply) if is_answer => return Ok(reply),
            Some(JsonRpcMessage::Error(reply)) if self.code == StatusCode::BAD_REQUEST => {
                reply.error
            }
            // As a message, it cannot be overtaken by the end of the connection.
            _ if self.is_refusal() && !self.did_nothing => {
                ErrorData::new(frames::DECLINED, self.reason, None)
            }
            _ => return Err(self.into_mishap()),
        };
        Ok(ServerJsonRpcMessage::error(error, Some(id.clone())))
    }

    pub(super) fn into_mishap(self) -> Mishap {
        if !self.did_nothing {
            Mishap::Failed(self.reason)
        } else if self.retry_after.is_some() {
            Mishap::RateLimited(self.reason)
        } else {
            Mishap::Refused { status: self.code, reason: self.reason }
        }
    }
}

/// A time that has passed asks for no pause, and one that cannot be read for a short one.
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
