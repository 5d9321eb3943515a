//! The HTTP transports: `streamable` and `legacy_sse`. rmcp has none for HTTP+SSE, and its
//! Streamable HTTP client resumes a stream without limit and cannot say whether a request was
//! written.
//!
//! Each message is posted through the connection's [`Channel`], which holds the session. `endpoint`
//! adds credentials and follows redirects. Whatever comes back, on any stream, goes into one [`Inbox`].

mod endpoint;
mod error_response;
mod events;
mod legacy_sse;
mod retry_after;
mod streamable;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, Response};
use rmcp::model::ProtocolVersion;
use tokio::sync::{OnceCell, Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use touchstone_support::lock;
use url::Url;

pub(super) use self::endpoint::Endpoint;
use self::endpoint::{Outgoing, Posted, SendError};
use self::error_response::SessionState;
pub(crate) use self::events::events_in;
pub(crate) use self::retry_after::RetryAfter;
pub(super) use self::streamable::StreamEnd;
use super::error::{DisconnectError, TransportError};
use super::health::Health;
use super::request::Encoded;
use super::request_headers::{self, VERSION};
use crate::rpc::names::{CALL_TOOL, LISTEN};
use crate::rpc::{Delivery, Frame, Message};

const SESSION: HeaderName = HeaderName::from_static("mcp-session-id");
/// How long the POST of a notification or a response may take. No caller has a deadline for it.
const ONE_WAY_TIMEOUT: Duration = Duration::from_secs(30);

/// A message, with the id of the request on whose own stream it came.
type Received = (Message, Option<u64>);

pub(super) struct Inbox {
    channel: Arc<Channel>,
    messages: mpsc::Receiver<Received>,
    /// Ends every exchange when the inbox is dropped.
    _open: tokio_util::sync::DropGuard,
}

/// What the exchanges of one connection share.
pub(super) struct Channel {
    endpoint: Endpoint,
    /// Only for HTTP+SSE: where to post, and the task that reads the one stream.
    legacy_stream: Option<OnceCell<(Url, AbortOnDropHandle<()>)>>,
    session: Mutex<Option<HeaderValue>>,
    /// Set once the handshake has agreed on it.
    version: OnceLock<ProtocolVersion>,
    /// Set once the server has opened its GET stream.
    has_listened: OnceLock<()>,
    /// The pause before a stream is resumed, if the server names none.
    resume_after: Duration,
    inbox: mpsc::Sender<Received>,
    /// For each request in flight, the token that closes its stream.
    in_flight: Mutex<HashMap<u64, CancellationToken>>,
    exchanges: TaskTracker,
    /// Limits the one-way POSTs in flight, so that answering a flood of requests from the server
    /// cannot use up our sockets.
    one_way_slots: Semaphore,
    health: Health,
    closed: CancellationToken,
}

impl Inbox {
    /// `None` once the connection is broken and no exchange is left.
    pub(super) async fn receive(&mut self) -> Option<Received> {
        let over = async {
            self.channel.health.broken.cancelled().await;
            self.channel.exchanges.wait().await;
        };
        tokio::select! {
            biased;
            message = self.messages.recv() => message,
            () = over => self.messages.try_recv().ok(),
        }
    }
}

impl Channel {
    pub(super) fn open(
        endpoint: Endpoint,
        over_sse: bool,
        resume_after: Duration,
        health: Health,
    ) -> (Arc<Self>, Inbox) {
        let ((inbox, messages), closed) = (mpsc::channel(64), CancellationToken::new());
        let channel = Arc::new(Self {
            endpoint,
            legacy_stream: over_sse.then(OnceCell::new),
            session: Mutex::default(),
            version: OnceLock::new(),
            has_listened: OnceLock::new(),
            resume_after,
            inbox,
            in_flight: Mutex::default(),
            exchanges: TaskTracker::new(),
            one_way_slots: Semaphore::new(16),
            health,
            closed: closed.clone(),
        });
        channel.exchanges.close();
        (Arc::clone(&channel), Inbox { channel, messages, _open: closed.drop_guard() })
    }

    /// Posts a request. The future lasts until its reply has been delivered.
    pub(super) fn request(
        self: &Arc<Self>,
        Encoded { id, request, context, frame, delivery }: Encoded<'_>,
    ) -> impl Future<Output = Result<(), TransportError>> + Send + use<> {
        let mut outgoing = self.outgoing(frame, delivery);
        outgoing.is_optional = request.method == LISTEN;
        outgoing.request =
            Some(Posted { id, is_call: request.method == CALL_TOOL, context: context.to_owned() });
        if !context.is_empty() {
            request_headers::add(request, &mut outgoing.headers);
        }
        let (channel, abandoned) = (Arc::clone(self), self.closed.child_token());
        lock(&self.in_flight).insert(id, abandoned.clone());
        self.exchanges.track_future(async move {
            let outcome = abandoned.run_until_cancelled(channel.post(outgoing, Some(id))).await;
            lock(&channel.in_flight).remove(&id);
            outcome.unwrap_or_else(|| {
                Err(TransportError::Lost("the request was abandoned".to_owned()))
            })
        })
    }

    /// Posts a notification or a response. The modern era has neither.
    pub(super) fn send(
        self: &Arc<Self>,
        frame: Frame,
    ) -> impl Future<Output = Result<(), TransportError>> + Send + use<> {
        let (channel, outgoing) = (Arc::clone(self), self.outgoing(frame, Delivery::default()));
        self.exchanges.track_future(async move {
            if channel.is_modern() {
                return Ok(());
            }
            let post = Box::pin(tokio::time::timeout(ONE_WAY_TIMEOUT, async {
                let _slot = channel.one_way_slots.acquire().await;
                channel.post(outgoing, None).await
            }));
            channel.closed.run_until_cancelled(post).await.and_then(Result::ok).unwrap_or(Ok(()))
        })
    }

    /// Closes the stream of request `id`. In the modern era that is what cancels it.
    pub(super) fn abandon(&self, id: u64) {
        lock(&self.in_flight).remove(&id).iter().for_each(CancellationToken::cancel);
    }

    pub(super) fn set_version(&self, version: &ProtocolVersion) {
        let _ = self.version.set(version.clone());
    }

    pub(super) fn is_legacy_sse(&self) -> bool {
        self.legacy_stream.is_some()
    }

    /// Sends DELETE for the session, and waits for that only briefly.
    pub(super) async fn end_session(&self) {
        if lock(&self.session).is_some() && self.health.cause().is_none() {
            let delete = self.endpoint.send(Outgoing::new(Method::DELETE, self.session_headers()));
            let _ = tokio::time::timeout(Duration::from_secs(1), delete).await;
        }
    }

    fn is_modern(&self) -> bool {
        self.version.get().is_some_and(|version| !version.has_initialize())
    }

    fn outgoing(&self, frame: Frame, delivery: Delivery) -> Outgoing {
        let mut outgoing = Outgoing::new(Method::POST, self.session_headers());
        outgoing.body = Some((frame.into_bytes().into(), delivery));
        outgoing
    }

    /// `id` is the message's, if it is a request.
    async fn post(
        self: &Arc<Self>,
        mut outgoing: Outgoing,
        id: Option<u64>,
    ) -> Result<(), TransportError> {
        if self.health.broken.is_cancelled() && id.is_some() {
            return Err(TransportError::Lost("the connection was lost".to_owned()));
        }
        match &self.legacy_stream {
            Some(stream) => {
                let (url, _) = stream.get_or_try_init(|| self.open_legacy_stream()).await?;
                outgoing.url = Some(url.clone());
                self.fetch(outgoing, id).await.map(drop)
            }
            None => self.exchange(outgoing, id).await,
        }
    }

    /// Sends one HTTP request, and updates the connection's health if it fails. `None` if the
    /// status was an error, and a reply to request `id` has been delivered in its place.
    async fn fetch(
        &self,
        mut outgoing: Outgoing,
        id: Option<u64>,
    ) -> Result<Option<Response>, TransportError> {
        let is_in_session = outgoing.headers.contains_key(SESSION)
            || (outgoing.url.is_some() && self.version.get().is_some());
        outgoing.is_in_session = is_in_session;
        let outcome = self.endpoint.send(outgoing).await;
        if id.is_some()
            && matches!(&outcome, Err(SendError::Status(status)) if status.may_mean_lost_session())
            && self.version.get().is_some()
        {
            self.health.suspect.notify_one();
        }
        match outcome {
            Ok(response) => Ok(Some(response)),
            Err(SendError::Status(status)) => {
                let has_expired = match id {
                    Some(_) => status.session == SessionState::Gone,
                    None => is_in_session && matches!(status.code.as_u16(), 404 | 410),
                };
                if has_expired {
                    self.health.report(DisconnectError::SessionExpired);
                }
                if has_expired && status.not_executed {
                    return Err(TransportError::Lost(DisconnectError::SessionExpired.to_string()));
                }
                let Some(id) = id else { return Err(status.into_transport_error()) };
                self.deliver(status.into_reply(id)?, Some(id)).await;
                Ok(None)
            }
            Err(SendError::Unreachable(reason)) => {
                self.health.report(DisconnectError::Failure(reason.clone()));
                Err(TransportError::Lost(reason))
            }
            Err(SendError::Other(error)) => Err(error),
        }
    }

    fn session_headers(&self) -> HeaderMap {
        // A refused handshake may have named a session, to which the next try does not belong.
        let Some(version) = self.version.get() else { return HeaderMap::new() };
        let version = version.as_str().try_into().ok().map(|version| (VERSION, version));
        let session = lock(&self.session).clone().map(|session| (SESSION, session));
        version.into_iter().chain(session).collect()
    }

    async fn deliver(&self, message: Message, stream: Option<u64>) {
        let _ = self.inbox.send((message, stream)).await;
    }
}

fn media_type(response: &Response) -> String {
    let header = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    header.and_then(|kind| kind.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase()
}
