//! Finds out which protocol era a server speaks, and opens the conversation in it.
//!
//! rmcp's own fallback waits a fixed 10 s and then takes a slow starter for an old server. Here a
//! question stays open after the other era's has been put, and the server may answer either.

use std::time::Duration;

use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use reqwest::StatusCode;
use rmcp::ErrorData;
use rmcp::model::{
    ClientConfig, ClientJsonRpcMessage, ClientNotification, ClientRequest, ClientResult,
    DiscoverRequest, DiscoverRequestParams, ErrorCode, InitializeRequest, JsonRpcMessage,
    ProtocolVersion, RequestId, RequestMetaObject, ServerPeerInfo, ServerRequest, ServerResult,
};
use rmcp::transport::Transport;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};
use touchstone_support::text::clip;

use super::frames::{error_data, result_text};
use super::link::{Link, Mishap};
use crate::config::Era;

const MODERN: ProtocolVersion = ProtocolVersion::V_2026_07_28;
/// rmcp numbers the later requests from zero, and a late reply to ours must match none of them.
const FIRST_ID: i64 = 1_000_000_000;

/// How a handshake begins.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub(super) era: Era,
    /// How long silence may last before the other era is tried. `None` if it must not be.
    pub(super) fallback_after: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("it answered with error {}: {:?}", .0.code.0, .0.message)]
    Error(ErrorData),
    #[error("{0}")]
    Odd(String),
    #[error(transparent)]
    Mishap(Mishap),
    #[error("the connection was lost")]
    Closed,
}

impl Refusal {
    /// Whether the other era would meet the same end.
    fn is_final(&self) -> bool {
        use StatusCode as Status;
        match self {
            Self::Mishap(Mishap::Refused { status, .. }) => {
                status.is_redirection()
                    || [Status::UNAUTHORIZED, Status::TOO_MANY_REQUESTS].contains(status)
            }
            Self::Closed | Self::Mishap(Mishap::RateLimited(_)) => true,
            _ => false,
        }
    }

    /// Whether it comes from a server that knows the modern era and wants something else of it.
    fn is_modern(&self) -> bool {
        let Self::Error(error) = self else { return false };
        [ErrorCode::HEADER_MISMATCH, ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY]
            .contains(&error.code)
    }

    fn offers(&self, version: &ProtocolVersion) -> bool {
        let data = match self {
            Self::Error(error) if error.code == ErrorCode::UNSUPPORTED_PROTOCOL_VERSION => {
                error_data(error).unwrap_or_default()
            }
            _ => return false,
        };
        let data: Value = serde_json::from_str(data).unwrap_or_default();
        data["supported"].as_array().is_some_and(|versions| versions.contains(&json!(version)))
    }
}

type Reply = Result<ServerPeerInfo, Refusal>;

pub(super) struct Handshake<'a> {
    link: &'a mut Link,
    identity: ClientConfig,
    /// The questions that have no answer yet.
    open: Vec<(Era, RequestId)>,
    asked: Vec<Era>,
    sending: FuturesUnordered<BoxFuture<'static, (RequestId, Result<(), Mishap>)>>,
}

impl<'a> Handshake<'a> {
    pub(super) fn new(link: &'a mut Link, identity: ClientConfig) -> Self {
        Self {
            link,
            identity,
            open: Vec::new(),
            asked: Vec::new(),
            sending: FuturesUnordered::new(),
        }
    }

    /// The caller has the deadline.
    pub(super) async fn run(mut self, opening: Opening) -> Reply {
        let info = self.negotiate(opening).await?;
        if let Link::Remote(remote) = &self.link {
            remote.channel().agree_on(&info.protocol_version);
        }
        if info.protocol_version.has_initialize() {
            let initialized = ClientNotification::InitializedNotification(Default::default());
            self.link
                .send(ClientJsonRpcMessage::notification(initialized))
                .await
                .map_err(Refusal::Mishap)?;
        }
        Ok(info)
    }

    async fn negotiate(&mut self, Opening { era: first, fallback_after }: Opening) -> Reply {
        self.ask(first);
        // A server that is slow to answer `initialize` is not sent anything else meanwhile.
        let mut patience =
            fallback_after.filter(|_| first == Era::Modern).map(|length| Instant::now() + length);
        let (mut modern, mut refusal) = (None, None);
        while !self.open.is_empty() {
            let Some((era, reply)) = self.reply_by(patience.take()).await else {
                if modern.is_some() {
                    break;
                }
                self.ask(Era::Legacy);
                continue;
            };
            match reply {
                // If the server also accepts the `initialize` that is under way, that era holds.
                Ok(info) if era == Era::Modern => {
                    (modern, patience) =
                        (Some(info), fallback_after.map(|length| Instant::now() + length));
                }
                Ok(info) => return Ok(info),
                Err(refused) if refused.is_final() => return Err(refused),
                Err(refused) => {
                    let is_second_try =
                        self.asked.iter().filter(|asked| **asked == era).count() > 1;
                    let other = era.other();
                    let deserves_another_try = match era {
                        Era::Modern => refused.offers(&MODERN) && !is_second_try,
                        Era::Legacy => modern.is_none() && self.drop_sampling_tools(&refused),
                    };
                    if deserves_another_try {
                        self.ask(era);
                    } else if fallback_after.is_some()
                        && !refused.is_modern()
                        && !self.asked.contains(&other)
                    {
                        self.ask(other);
                    }
                    // Most servers are of the earlier era, whose refusal then says more.
                    if era == Era::Legacy || refusal.is_none() {
                        refusal = Some(refused);
                    }
                }
            }
        }
        modern.ok_or(refusal.unwrap_or(Refusal::Closed))
    }

    /// Some strict servers refuse a handshake over this field, which came in 2025-11-25.
    fn drop_sampling_tools(&mut self, refused: &Refusal) -> bool {
        let is_about_form = matches!(
            refused,
            Refusal::Error(_)
                | Refusal::Mishap(Mishap::Refused { status: StatusCode::BAD_REQUEST, .. })
        );
        is_about_form
            && self
                .identity
                .capabilities
                .sampling
                .as_mut()
                .is_some_and(|sampling| sampling.tools.take().is_some())
    }

    fn ask(&mut self, era: Era) {
        let request = match era {
            Era::Legacy => {
                ClientRequest::InitializeRequest(InitializeRequest::new(self.identity.clone()))
            }
            Era::Modern => {
                let ClientConfig { client_info, capabilities, .. } = self.identity.clone();
                let mut discover = DiscoverRequest::new(DiscoverRequestParams::default());
                discover.extensions.insert(RequestMetaObject::with_client_context(
                    MODERN,
                    client_info,
                    capabilities,
                ));
                ClientRequest::DiscoverRequest(discover)
            }
        };
        let id = RequestId::Number(FIRST_ID + self.asked.len() as i64);
        self.asked.push(era);
        self.open.push((era, id.clone()));
        let sent = self.link.send(ClientJsonRpcMessage::request(request, id.clone()));
        self.sending.push(sent.map(|outcome| (id, outcome)).boxed());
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
                    Err(mishap) => (Some(id), Err(Refusal::Mishap(mishap))),
                },
                message = self.link.receive() => match message {
                    None => return (Era::Legacy, Err(Refusal::Closed)),
                    Some(JsonRpcMessage::Response(reply)) => (Some(reply.id), Ok(reply.result)),
                    Some(JsonRpcMessage::Error(reply)) => (reply.id, Err(Refusal::Error(reply.error))),
                    Some(JsonRpcMessage::Request(ping)) if matches!(ping.request, ServerRequest::PingRequest(_)) => {
                        tokio::spawn(self.link.send(ClientJsonRpcMessage::response(ClientResult::empty(()), ping.id)));
                        continue;
                    }
                    Some(_) => continue,
                },
            };
            // An error with no id is about the oldest question.
            let is_answered = |(_, asked): &(Era, RequestId)| {
                id.as_ref().is_none_or(|id| id.to_string() == asked.to_string())
            };
            if let Some(position) = self.open.iter().position(is_answered) {
                let (era, _) = self.open.remove(position);
                return (era, outcome.and_then(|result| read(era, result)));
            }
        }
    }
}

fn read(era: Era, result: ServerResult) -> Reply {
    let unknown = |versions: String| {
        Refusal::Odd(format!("it speaks only the revision {}", clip(&versions, 100)))
    };
    let text = result_text(result);
    let result = crate::json::to_rounded_value(text.as_str()).and_then(serde_json::from_value);
    match (era, result.unwrap_or_else(|_| ServerResult::empty(()))) {
        (Era::Modern, ServerResult::DiscoverResult(found))
            if found.supported_versions.contains(&MODERN) =>
        {
            Ok(ServerPeerInfo::from_discover_result(MODERN, found))
        }
        (Era::Modern, ServerResult::DiscoverResult(found)) => {
            Err(unknown(json!(found.supported_versions).to_string()))
        }
        (Era::Legacy, ServerResult::InitializeResult(agreed))
            if ProtocolVersion::KNOWN_VERSIONS.contains(&agreed.protocol_version) =>
        {
            Ok(agreed.into())
        }
        (Era::Legacy, ServerResult::InitializeResult(agreed)) => {
            Err(unknown(agreed.protocol_version.to_string()))
        }
        _ => Err(Refusal::Odd(format!("its answer is no handshake: {}", clip(text.as_str(), 200)))),
    }
}
