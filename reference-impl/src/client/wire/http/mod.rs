//! The HTTP transports. rmcp has none for HTTP+SSE, and its Streamable HTTP client resumes a stream
//! without limit and cannot say whether a request was written.

mod endpoint;
mod events;
mod legacy_sse;
mod pause;
mod probe;
mod status;
mod streamable;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, Response};
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, GetExtensions, GetMeta,
    JsonRpcMessage, ProtocolVersion, RequestId, ServerJsonRpcMessage,
};
use tokio::sync::{OnceCell, Semaphore, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};
use url::Url;

pub(super) use self::endpoint::Endpoint;
use self::endpoint::{Failure, Outgoing};
pub(crate) use self::events::events_in;
pub(crate) use self::pause::Pause;
use self::status::SessionState;
use super::breakage::{Breakage, Loss};
use super::delivery::Delivery;
use super::link::Mishap;
use super::{arguments, request_headers};
use touchstone_support::lock;

const SESSION: HeaderName = HeaderName::from_static("mcp-session-id");
const VERSION: HeaderName = HeaderName::from_static("mcp-protocol-version");
/// How long a message that nobody waits for may take.
const COURTESY: Duration = Duration::from_secs(30);

/// Put into a call's extensions: the arguments that its tool wants repeated in headers.
#[derive(Clone)]
pub(crate) struct ParameterHeaders(pub(crate) Vec<(HeaderName, String)>);

pub(super) struct Remote {
    channel: Arc<Channel>,
    inbox: mpsc::Receiver<ServerJsonRpcMessage>,
    /// Ends every exchange when the transport is dropped.
    _open: tokio_util::sync::DropGuard,
}

/// What the exchanges of one connection share.
pub(super) struct Channel {
    endpoint: Endpoint,
    /// Only for HTTP+SSE: where to post, and the task that reads the one stream.
    legacy_stream: Option<OnceCell<(Url, AbortOnDropHandle<()>)>>,
    session: Mutex<Option<HeaderValue>>,
    version: OnceLock<ProtocolVersion>,
    /// Set once the server has opened its GET stream.
    has_listened: OnceLock<()>,
    /// The pause before a stream is resumed, if the server names none.
    resume_after: Duration,
    inbox: mpsc::Sender<ServerJsonRpcMessage>,
    /// What closes the stream of each request that is under way.
    under_way: Mutex<HashMap<RequestId, CancellationToken>>,
    exchanges: TaskTracker,
    /// Keeps a server that sends a flood of requests from using up our sockets.
    courtesies: Semaphore,
    breakage: Breakage,
    closed: CancellationToken,
}

impl Remote {
    pub(super) fn new(
        endpoint: Endpoint,
        over_sse: bool,
        resume_after: Duration,
        breakage: Breakage,
    ) -> Self {
        let ((sender, inbox), closed) = (mpsc::channel(64), CancellationToken::new());
        let channel = Channel {
            endpoint,
            legacy_stream: over_sse.then(OnceCell::new),
            session: Mutex::default(),
            version: OnceLock::new(),
            has_listened: OnceLock::new(),
            resume_after,
            inbox: sender,
            under_way: Mutex::default(),
            exchanges: TaskTracker::new(),
            courtesies: Semaphore::new(16),
            breakage,
            closed: closed.clone(),
        };
        channel.exchanges.close();
        Self { channel: Arc::new(channel), inbox, _open: closed.drop_guard() }
    }

    pub(super) fn channel(&self) -> &Arc<Channel> {
        &self.channel
    }

    pub(super) fn send(
        &self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Mishap>> + Send + use<> {
        let (channel, abandoned) = (Arc::clone(&self.channel), self.channel.closed.child_token());
        let mut id = None;
        match &message {
            JsonRpcMessage::Request(request) => {
                lock(&channel.under_way)
                    .insert(id.insert(request.id.clone()).clone(), abandoned.clone());
            }
            JsonRpcMessage::Notification(sent) => {
                if let ClientNotification::CancelledNotification(cancel) = &sent.notification {
                    let stream = cancel
                        .params
                        .request_id
                        .as_ref()
                        .and_then(|id| lock(&channel.under_way).remove(id));
                    stream.iter().for_each(CancellationToken::cancel);
                }
            }
            _ => {}
        }
        self.channel.exchanges.track_future(async move {
            let exchange = Box::pin(async {
                match &id {
                    Some(id) => channel.post(message, Some(id)).await,
                    // The modern era has only requests. Closing its stream is what cancels one.
                    None if channel.is_modern() => Ok(()),
                    None => tokio::time::timeout(COURTESY, async {
                        let _turn = channel.courtesies.acquire().await;
                        channel.post(message, None).await
                    })
                    .await
                    .unwrap_or(Ok(())),
                }
            });
            let outcome = abandoned.run_until_cancelled(exchange).await;
            id.and_then(|id| lock(&channel.under_way).remove(&id));
            outcome.unwrap_or_else(|| Err(Mishap::Lost("the request was abandoned".to_owned())))
        })
    }

    /// `None` once the connection is broken and no exchange is left.
    pub(super) async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let over = async {
            self.channel.breakage.token.cancelled().await;
            self.channel.exchanges.wait().await;
        };
        tokio::select! {
            biased;
            message = self.inbox.recv() => message,
            () = over => self.inbox.try_recv().ok(),
        }
    }
}

impl Channel {
    pub(super) fn agree_on(&self, version: &ProtocolVersion) {
        let _ = self.version.set(version.clone());
    }

    pub(super) fn is_legacy_sse(&self) -> bool {
        self.legacy_stream.is_some()
    }

    /// Tells the server that the session is over, if that can be done in a moment.
    pub(super) async fn end_session(&self) {
        if lock(&self.session).is_some() && self.breakage.loss().is_none() {
            let goodbye = self.endpoint.send(Outgoing::new(Method::DELETE, self.session_headers()));
            let _ = tokio::time::timeout(Duration::from_secs(1), goodbye).await;
        }
    }

    fn is_modern(&self) -> bool {
        self.version.get().is_some_and(|version| !version.has_initialize())
    }

    /// `id` is the message's, if it is a request.
    async fn post(
        self: &Arc<Self>,
        message: ClientJsonRpcMessage,
        id: Option<&RequestId>,
    ) -> Result<(), Mishap> {
        let mut outgoing = Outgoing::new(Method::POST, self.session_headers());
        let body =
            arguments::encode(&message).map_err(|error| Mishap::Unusable(error.to_string()))?;
        let mut delivery = Delivery::default();
        if let JsonRpcMessage::Request(request) = &message {
            delivery = request.request.extensions().get().cloned().unwrap_or_default();
            outgoing.is_optional =
                matches!(request.request, ClientRequest::SubscriptionsListenRequest(_));
            mirror(&request.request, &mut outgoing.headers);
        }
        outgoing.body = Some((body.into(), delivery));
        outgoing.message = Some(Arc::new(message));
        if self.breakage.token.is_cancelled() && id.is_some() {
            return Err(Mishap::Lost("the connection was lost".to_owned()));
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

    /// `None` if the status was no success, and the request's caller has been given a reply.
    async fn fetch(
        &self,
        mut outgoing: Outgoing,
        id: Option<&RequestId>,
    ) -> Result<Option<Response>, Mishap> {
        let is_in_session = outgoing.headers.contains_key(SESSION)
            || (outgoing.url.is_some() && self.version.get().is_some());
        outgoing.is_in_session = is_in_session;
        let outcome = self.endpoint.send(outgoing).await;
        if id.is_some()
            && matches!(&outcome, Err(Failure::Status(status)) if status.casts_doubt())
            && self.version.get().is_some()
        {
            self.breakage.doubt.notify_one();
        }
        match outcome {
            Ok(response) => Ok(Some(response)),
            Err(Failure::Status(status)) => {
                let has_expired = match id {
                    Some(_) => status.session == SessionState::Gone,
                    None => is_in_session && matches!(status.code.as_u16(), 404 | 410),
                };
                if has_expired {
                    self.breakage.report(Loss::Expiry);
                }
                if has_expired && status.did_nothing {
                    return Err(Mishap::Lost(Loss::Expiry.to_string()));
                }
                let Some(id) = id else { return Err(status.into_mishap()) };
                self.deliver(status.into_reply(id)?).await;
                Ok(None)
            }
            Err(Failure::Unreachable(reason)) => {
                self.breakage.report(Loss::Failure(reason.clone()));
                Err(Mishap::Lost(reason))
            }
            Err(Failure::Other(mishap)) => Err(mishap),
        }
    }

    fn session_headers(&self) -> HeaderMap {
        // A refused handshake may have named a session, to which the next try does not belong.
        let Some(version) = self.version.get() else { return HeaderMap::new() };
        let version = version.as_str().try_into().ok().map(|version| (VERSION, version));
        version
            .into_iter()
            .chain(lock(&self.session).clone().map(|session| (SESSION, session)))
            .collect()
    }

    async fn deliver(&self, message: ServerJsonRpcMessage) {
        let _ = self.inbox.send(message).await;
    }
}

/// Adds the headers in which a modern request repeats parts of its body.
fn mirror(request: &ClientRequest, headers: &mut HeaderMap) {
    let Some(version) = request.get_meta().protocol_version() else { return };
    let name = match request {
        ClientRequest::CallToolRequest(call) => Some(&*call.params.name),
        ClientRequest::GetPromptRequest(get) => Some(&*get.params.name),
        ClientRequest::ReadResourceRequest(read) => Some(&*read.params.uri),
        _ => None,
    };
    let parameters = request
        .extensions()
        .get::<ParameterHeaders>()
        .into_iter()
        .flat_map(|headers| headers.0.clone());
    let standard = [
        (VERSION, version.to_string()),
        (HeaderName::from_static("mcp-method"), request.method().to_owned()),
    ];
    let named =
        name.map(|name| (HeaderName::from_static("mcp-name"), request_headers::encode(name)));
    for (name, value) in standard.into_iter().chain(named).chain(parameters) {
        if let Ok(value) = value.try_into() {
            headers.insert(name, value);
        }
    }
}
