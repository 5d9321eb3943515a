//! Finds out which protocol era a server speaks: modern (`server/discover`) or legacy
//! (`initialize`).
//!
//! rmcp's own fallback waits a fixed 10 s and then takes a slow starter for a legacy server. Here
//! the first request stays pending after the other era's has been sent, and the server may answer
//! either.

use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use reqwest::StatusCode;
use rmcp::model::{ErrorCode, ProtocolVersion, ServerPeerInfo, ServerResult};
use serde_json::json;
use tokio::time::{Instant, timeout_at};
use touchstone_support::text::clip;

use super::error::TransportError;
use super::request::Request;
use super::transport::{Receiver, Sender};
use crate::config::Era;
use crate::json::{self, RawJson};
use crate::rpc::names::{self, CLIENT_CAPABILITIES, CLIENT_INFO, IDENTITY, VERSION};
use crate::rpc::{Capabilities, Capability, Frame, Message, RpcError};

const MODERN: ProtocolVersion = ProtocolVersion::V_2026_07_28;
/// The later requests are numbered from one, and a late reply to ours must match none of them.
const FIRST_ID: u64 = 1_000_000_000;

/// Which era a handshake tries first, and whether it may try the other.
#[derive(Clone, Copy)]
pub(super) struct HandshakePlan {
    pub(super) era: Era,
    /// How long silence may last before the other era is tried. `None` if it must not be.
    pub(super) fallback_after: Option<Duration>,
}

/// Why a handshake, or one era's request in it, failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HandshakeError {
    #[error("it answered with {0}")]
    Rejected(RpcError),
    #[error("it speaks only the revision {}", clip(.0, 100))]
    UnknownRevision(String),
    #[error("its answer is no handshake: {}", clip(.0.as_str(), 200))]
    NotAHandshake(RawJson),
    #[error(transparent)]
    Transport(#[from] TransportError),
    #[error("the connection was lost")]
    Closed,
}

impl HandshakeError {
    /// Whether the other era's request would fail in the same way.
    fn is_final(&self) -> bool {
        use StatusCode as Status;
        match self {
            Self::Transport(TransportError::Refused { status, .. }) => {
                status.is_redirection()
                    || [Status::UNAUTHORIZED, Status::TOO_MANY_REQUESTS].contains(status)
            }
            Self::Closed | Self::Transport(TransportError::RateLimited(_)) => true,
            _ => false,
        }
    }

    /// Whether it shows that the server knows the modern era, so that `initialize` would not help.
    fn is_modern(&self) -> bool {
        let Self::Rejected(error) = self else { return false };
        [ErrorCode::HEADER_MISMATCH, ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY]
            .contains(&error.code)
    }

    /// Whether it is an unsupported-version error that lists `version` as supported.
    fn lists_version(&self, version: &ProtocolVersion) -> bool {
        let Self::Rejected(error) = self else { return false };
        let mut supported = json::items(error.detail(&["supported"]).unwrap_or_default());
        error.code == ErrorCode::UNSUPPORTED_PROTOCOL_VERSION
            && supported.any(|it| json::string(it).is_some_and(|it| it == version.as_str()))
    }
}

type Reply = Result<ServerPeerInfo, HandshakeError>;

/// The members of `_meta` by which a request of the modern era says who sends it.
pub(super) fn context(capabilities: &Capabilities) -> String {
    let version = [",\"", VERSION, "\":\"", names::MODERN, "\""];
    let identity = [",\"", CLIENT_INFO, "\":", IDENTITY, ","];
    let capabilities = ["\"", CLIENT_CAPABILITIES, "\":", capabilities.as_str(), ""];
    [version, identity, capabilities].as_flattened().concat()
}

/// Runs a handshake to its end. It has no deadline of its own. `capabilities` are those to declare
/// in the legacy era and in the modern one.
pub(super) async fn run(
    (sender, receiver): (&Sender, &mut Receiver),
    [legacy, modern]: [Capabilities; 2],
    plan: HandshakePlan,
) -> Reply {
    let (pending, sent_eras, sending) = Default::default();
    let context = context(&modern);
    let mut handshake =
        Handshake { sender, receiver, legacy, context, pending, sent_eras, sending };
    let info = handshake.negotiate(plan).await?;
    if let Some(channel) = sender.channel() {
        channel.set_version(&info.protocol_version);
    }
    let initialized = Frame::notification("notifications/initialized", &RawJson::empty());
    match sender.channel() {
        _ if !info.protocol_version.has_initialize() => {}
        // No request may overtake it.
        Some(channel) => channel.send(initialized).await?,
        None => sender.send(initialized),
    }
    Ok(info)
}

struct Handshake<'a> {
    sender: &'a Sender,
    receiver: &'a mut Receiver,
    /// The capabilities for `initialize`.
    legacy: Capabilities,
    /// The `_meta` of `server/discover`.
    context: String,
    /// The requests that have no reply yet, the oldest first.
    pending: Vec<(Era, u64)>,
    /// The era of each request so far.
    sent_eras: Vec<Era>,
    sending: FuturesUnordered<BoxFuture<'static, (u64, Result<(), TransportError>)>>,
}

impl Handshake<'_> {
    async fn negotiate(
        &mut self,
        HandshakePlan { era: first, fallback_after }: HandshakePlan,
    ) -> Reply {
        self.send(first);
        let from_now = || fallback_after.map(|length| Instant::now() + length);
        // A server that is slow to answer `initialize` is not sent anything else meanwhile.
        let mut fallback_at = from_now().filter(|_| first == Era::Modern);
        let (mut modern, mut reported) = (None, None);
        while !self.pending.is_empty() {
            let Some((era, reply)) = self.reply_by(fallback_at.take()).await else {
                if modern.is_some() {
                    break;
                }
                self.send(Era::Legacy);
                continue;
            };
            match reply {
                // If the server also accepts the `initialize` that is under way, that era holds.
                Ok(info) if era == Era::Modern => (modern, fallback_at) = (Some(info), from_now()),
                Ok(info) => return Ok(info),
                Err(error) if error.is_final() => return Err(error),
                Err(error) => {
                    let is_second_try =
                        self.sent_eras.iter().filter(|sent| **sent == era).count() > 1;
                    let other = era.other();
                    let deserves_another_try = match era {
                        Era::Modern => error.lists_version(&MODERN) && !is_second_try,
                        Era::Legacy => modern.is_none() && self.drop_sampling_tools(&error),
                    };
                    if deserves_another_try {
                        self.send(era);
                    } else if fallback_after.is_some()
                        && !error.is_modern()
                        && !self.sent_eras.contains(&other)
                    {
                        self.send(other);
                    }
                    // Most servers are legacy, so the error of `initialize` is the one to report.
                    if era == Era::Legacy || reported.is_none() {
                        reported = Some(error);
                    }
                }
            }
        }
        modern.ok_or(reported.unwrap_or(HandshakeError::Closed))
    }

    /// Some strict servers refuse `initialize` over `sampling.tools`, which came in 2025-11-25.
    /// Returns whether it was removed, so that another try is worthwhile.
    fn drop_sampling_tools(&mut self, error: &HandshakeError) -> bool {
        let is_bad_request = match error {
            HandshakeError::Transport(TransportError::Refused { status, .. }) => {
                *status == StatusCode::BAD_REQUEST
            }
            other => matches!(other, HandshakeError::Rejected(_)),
        };
        if !is_bad_request || !self.legacy.has(Capability::SamplingTools) {
            return false;
        }
        let all = self.legacy.as_str();
        let sampling =
            json::with_member(json::member(all, "sampling").unwrap_or_default(), "tools", None);
        self.legacy = Capabilities::new(&json::with_member(all, "sampling", Some(&sampling)));
        true
    }

    fn send(&mut self, era: Era) {
        let (request, context) = match era {
            Era::Legacy => {
                let version = json::quote(ProtocolVersion::LATEST_WITH_INITIALIZE.as_str());
                let request = Request::new("initialize").with("protocolVersion", &version);
                (
                    request.with("capabilities", self.legacy.as_str()).with("clientInfo", IDENTITY),
                    "",
                )
            }
            Era::Modern => (Request::new("server/discover"), &*self.context),
        };
        let id = FIRST_ID + self.sent_eras.len() as u64;
        self.sent_eras.push(era);
        self.pending.push((era, id));
        let sent = self.sender.request(request.encode(id, context));
        let sent = async move { if let Some(exchange) = sent? { exchange.await } else { Ok(()) } };
        self.sending.push(sent.map(move |outcome| (id, outcome)).boxed());
    }

    async fn reply_by(&mut self, deadline: Option<Instant>) -> Option<(Era, Reply)> {
        match deadline {
            Some(deadline) => timeout_at(deadline, self.reply()).await.ok(),
            None => Some(self.reply().await),
        }
    }

    async fn reply(&mut self) -> (Era, Reply) {
        loop {
            let (id, outcome) = tokio::select! {
                biased;
                Some((id, sent)) = self.sending.next() => match sent {
                    Ok(()) => continue,
                    Err(error) => (Some(id), Err(error.into())),
                },
                received = self.receiver.receive() => match received.map(|(it, _)| (it.answered(), it)) {
                    None => return (Era::Legacy, Err(HandshakeError::Closed)),
                    Some((None, Message::Response { id: Some(_), .. })) => continue,
                    Some((id, Message::Response { reply, .. })) => (id, reply.map_err(HandshakeError::Rejected)),
                    Some((_, Message::Request { id, method, .. })) if method == "ping" => {
                        self.sender.send(Frame::response(id.as_str(), Ok(Frame::new("{}"))));
                        continue;
                    }
                    Some(_) => continue,
                },
            };
            // An error with no id is about the oldest pending request.
            let is_answered = |(_, sent): &(Era, u64)| id.is_none_or(|id| id == *sent);
            if let Some(position) = self.pending.iter().position(is_answered) {
                let (era, _) = self.pending.remove(position);
                return (era, outcome.and_then(|result| read(era, result)));
            }
        }
    }
}

fn read(era: Era, text: RawJson) -> Reply {
    let result = json::from_rounded(text.as_str());
    match (era, result.unwrap_or_else(|_| ServerResult::empty(()))) {
        (Era::Modern, ServerResult::DiscoverResult(found))
            if found.supported_versions.contains(&MODERN) =>
        {
            Ok(ServerPeerInfo::from_discover_result(MODERN, found))
        }
        (Era::Modern, ServerResult::DiscoverResult(found)) => {
            Err(HandshakeError::UnknownRevision(json!(found.supported_versions).to_string()))
        }
        (Era::Legacy, ServerResult::InitializeResult(agreed))
            if ProtocolVersion::KNOWN_VERSIONS.contains(&agreed.protocol_version) =>
        {
            Ok(agreed.into())
        }
        (Era::Legacy, ServerResult::InitializeResult(agreed)) => {
            Err(HandshakeError::UnknownRevision(agreed.protocol_version.to_string()))
        }
        _ => Err(HandshakeError::NotAHandshake(text)),
    }
}
