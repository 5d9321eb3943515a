//! The gateway on Streamable HTTP. A legacy client has a session, and each request of a modern one
//! stands alone.

mod access;
mod body;
mod headers;
mod process;
mod sessions;
mod socket;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::handler::HandlerWithoutStateExt;
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rmcp::model::ErrorCode;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

pub use self::access::Access;
use self::body::{Events, KEEP_ALIVE};
use self::sessions::{InUse, Session, Sessions};
use self::socket::Socket;
use super::client::Client;
use super::events::EventStream;
use super::handshake;
use super::methods::Dispatcher;
use super::request::{Params, Request, is_legacy_version};
use super::sink::Sink;
use crate::client::Host;
use crate::client::wire::request_headers::VERSION;
use crate::json::RawJson;
use crate::rpc::names::{self, MODERN};
use crate::rpc::{Message, RpcError};

const SESSION: HeaderName = HeaderName::from_static("mcp-session-id");
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);

/// Serves any number of clients at `/mcp`, until the future is dropped.
pub async fn serve_http(host: Host, listener: TcpListener, access: Access) -> io::Result<()> {
    if !access.is_safe_on(listener.local_addr()?.ip()) {
        let message = "a token is needed, or on a loopback address `allow_no_token`";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    host.clients().expect_many();
    let (dispatcher, (sessions, stop)) = (Dispatcher::new(host), Default::default());
    let endpoint = Closing(Arc::new(Endpoint { dispatcher, access, sessions, stop }));
    let (shared, stop) = (Arc::clone(&endpoint.0), endpoint.0.stop.clone());
    let handle = move |ConnectInfo(socket), request| {
        let endpoint = Arc::clone(&shared);
        async move { endpoint.handle(&socket, request).await.unwrap_or_else(|refusal| *refusal) }
    };
    let sweep = async {
        loop {
            sleep(SWEEP_INTERVAL).await;
            endpoint.0.end_sessions(true);
        }
    };
    let serve = axum::serve(listener, handle.into_make_service_with_connect_info::<Socket>())
        .with_graceful_shutdown(stop.cancelled_owned());
    tokio::select! {
        outcome = serve => outcome,
        never = sweep => never,
    }
}

struct Endpoint {
    dispatcher: Dispatcher,
    access: Access,
    sessions: Sessions,
    /// Cancelled when the gateway is no longer served.
    stop: CancellationToken,
}

/// Ends every session and stream when it is dropped.
struct Closing(Arc<Endpoint>);

impl Drop for Closing {
    fn drop(&mut self) {
        self.0.stop.cancel();
        self.0.end_sessions(false);
    }
}

/// An error is a response too. It is boxed since it is large.
type Handled = Result<Response, Box<Response>>;

impl Endpoint {
    async fn handle(&self, socket: &Socket, request: axum::extract::Request) -> Handled {
        let (parts, body) = request.into_parts();
        let headers = &parts.headers;
        match self.access.check(headers) {
            Err((status @ StatusCode::UNAUTHORIZED, reason)) => {
                return Ok((status, [(header::WWW_AUTHENTICATE, "Bearer")], reason).into_response());
            }
            Err(refusal) => return Ok(refusal.into_response()),
            Ok(()) if parts.uri.path().trim_end_matches('/') != "/mcp" => {
                return Ok((StatusCode::NOT_FOUND, "The MCP endpoint is /mcp.").into_response());
            }
            Ok(()) => {}
        }
        let takes = |kind| headers::accepts(headers, kind);
        match parts.method {
            Method::POST if !takes("application/json") || !takes("text/event-stream") => {
                Err(refusal(
                    StatusCode::NOT_ACCEPTABLE,
                    "null",
                    "Accept must admit application/json and text/event-stream.",
                ))
            }
            Method::POST if !headers::is_json(headers) => Err(refusal(
                StatusCode::UNSUPPORTED_MEDIA_TYPE,
                "null",
                "Content-Type must be application/json.",
            )),
            Method::POST => {
                self.post(socket, headers, body::read(body).await.map_err(body::rejection)?).await
            }
            Method::GET if headers.contains_key(SESSION) && !takes("text/event-stream") => Err(
                refusal(StatusCode::NOT_ACCEPTABLE, "null", "Accept must admit text/event-stream."),
            ),
            Method::GET if headers.contains_key(SESSION) => self.get(headers),
            Method::DELETE if headers.contains_key(SESSION) => {
                self.dispatcher.close(&self.session(headers, "null")?.0.client);
                self.sessions.remove(&headers[SESSION]);
                Ok(StatusCode::NO_CONTENT.into_response())
            }
            _ => Ok((StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "POST")]).into_response()),
        }
    }

    fn get(&self, headers: &HeaderMap) -> Handled {
        let session = self.session(headers, "null")?;
        let (stream, number, after) =
            match headers.get("last-event-id").map(|id| session.0.stream_of(id)) {
                None => (Arc::clone(&session.0.standing), 0, None),
                Some(Some((stream, number, position))) => (stream, number, Some(position)),
                Some(None) => {
                    return Err(refusal(
                        StatusCode::BAD_REQUEST,
                        "null",
                        "That stream cannot be resumed.",
                    ));
                }
            };
        Ok(Events { stream, number: Some(number), after, is_primed: false, guard: session }
            .into_response())
    }

    async fn post(&self, socket: &Socket, headers: &HeaderMap, message: Message) -> Handled {
        match message {
            Message::Request { id, method, params } => {
                return self.request(socket, headers, (id.as_str(), method, params)).await;
            }
            // The modern era has neither of the others over HTTP.
            _ if headers.get(VERSION).is_some_and(|version| version == MODERN)
                && !headers.contains_key(SESSION) => {}
            Message::Notification { method, params } => {
                self.dispatcher.on_notification(
                    &self.session(headers, "null")?.0.client,
                    &method,
                    &params,
                );
            }
            Message::Response { id, reply } => {
                self.session(headers, "null")?.0.client.on_response(id, reply)
            }
        }
        Ok(StatusCode::ACCEPTED.into_response())
    }

    async fn request(
        &self,
        socket: &Socket,
        headers: &HeaderMap,
        (id, method, raw): (&str, String, RawJson),
    ) -> Handled {
        let gateway = &self.dispatcher.gateway;
        let bad = |error: RpcError| Box::new(body::error(StatusCode::BAD_REQUEST, id, &error));
        let params = Params::read(&method, &raw)
            .map_err(|cause| body::error(StatusCode::OK, id, &cause.report(Some(id))))?;
        let is_handshake = method == "initialize" && !params.is_modern();
        let says_modern = headers.get(VERSION).is_some_and(|version| version == MODERN)
            && !headers.contains_key(SESSION);
        let session = match params.version {
            _ if is_handshake => Some(Session::start()),
            None if says_modern => {
                return Err(bad(RpcError::invalid_params(format!(
                    "`_meta` lacks `{}`.",
                    names::VERSION
                ))));
            }
            _ if says_modern || params.is_modern() => {
                // The tool's schema says which arguments must be repeated.
                if method == names::CALL_TOOL {
                    gateway.wait_for_tool(&params.target).await;
                }
                headers::check_repeated(headers, &method, &params, gateway.host.registry())
                    .map_err(bad)?;
                None
            }
            _ => Some(self.session(headers, id)?),
        };
        let client = match &session {
            Some(session) => Arc::clone(&session.0.client),
            None if params.takes_questions() => {
                Client::standalone(Some(socket.peer(headers).await), &self.stop)
            }
            None => Client::standalone(None, &self.stop),
        };
        let stream = Arc::<EventStream>::default();
        let sink = Sink::Http(Arc::clone(&stream));
        let request = Request::admit(gateway, (&client, sink.clone()), (id, method, raw), params)
            .map_err(bad)?;
        let new_id = session
            .as_ref()
            .filter(|_| is_handshake)
            .map(|it| self.sessions.add(it, &handshake::agreed_version(&request)));
        let new_id = new_id
            .transpose()
            .map_err(|error| refusal(StatusCode::SERVICE_UNAVAILABLE, id, error))?;

        let task = self.dispatcher.start(request, sink);
        // A modern client cancels by closing the response. A legacy one may come back for the rest.
        let task = session.is_none().then(|| AbortOnDropHandle::new(task));
        let mut response = match timeout(KEEP_ALIVE, stream.only_reply()).await {
            Ok(Some((reply, code))) => {
                body::json(status_of(code.filter(|_| task.is_some())), reply)
            }
            Ok(None) | Err(_) => {
                let (number, is_primed) =
                    session.as_ref().map(|session| session.0.keep(&stream)).unzip();
                let is_primed = is_primed.unwrap_or_default();
                Events { stream, number, after: None, is_primed, guard: (task, session) }
                    .into_response()
            }
        };
        response.headers_mut().extend(new_id.map(|id| (SESSION, id)));
        Ok(response)
    }

    /// `id` is that of the message, as JSON text.
    fn session(&self, headers: &HeaderMap, id: &str) -> Result<InUse, Box<Response>> {
        if headers
            .get(VERSION)
            .is_some_and(|it| !is_legacy_version(it.to_str().unwrap_or_default()))
        {
            return Err(refusal(
                StatusCode::BAD_REQUEST,
                id,
                "MCP-Protocol-Version names no revision that has sessions.",
            ));
        }
        let missing = || {
            refusal(
                StatusCode::BAD_REQUEST,
                id,
                "Mcp-Session-Id is missing. A session begins with `initialize`.",
            )
        };
        let session = self.sessions.get(headers.get(SESSION).ok_or_else(missing)?);
        session.ok_or_else(|| refusal(StatusCode::NOT_FOUND, "null", "Session not found."))
    }

    fn end_sessions(&self, only_idle: bool) {
        self.sessions
            .take(only_idle)
            .iter()
            .for_each(|session| self.dispatcher.close(&session.client));
    }
}

fn refusal(status: StatusCode, id: &str, reason: impl std::fmt::Display) -> Box<Response> {
    Box::new(body::error(status, id, &RpcError::new(ErrorCode::INVALID_REQUEST, reason)))
}

/// The modern era gives two errors a status of their own.
fn status_of(code: Option<ErrorCode>) -> StatusCode {
    match code {
        Some(ErrorCode::METHOD_NOT_FOUND) => StatusCode::NOT_FOUND,
        Some(ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY) => StatusCode::BAD_REQUEST,
        _ => StatusCode::OK,
    }
}
