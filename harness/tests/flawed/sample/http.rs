//! The sample server on Streamable HTTP, behind a bearer token.

use std::convert::Infallible;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use futures::{StreamExt, stream};
use http_body_util::combinators::UnsyncBoxBody;
use http_body_util::{BodyExt, Full, StreamBody};
use hyper::body::{Frame, Incoming};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::mpsc::{self, UnboundedReceiver};

use super::{LEGACY, Request, Server, Session, TOKEN, error, random_id};

type Response = hyper::Response<UnsyncBoxBody<Bytes, Infallible>>;

const METADATA_PATH: &str = "/.well-known/oauth-protected-resource/mcp";

pub(super) async fn serve(server: Arc<Server>, port: u16) {
    let listener = TcpListener::bind(("127.0.0.1", port)).await.unwrap();
    while let Ok((socket, _)) = listener.accept().await {
        let _ = socket.set_nodelay(true);
        let server = Arc::clone(&server);
        let service = service_fn(move |request| {
            let server = Arc::clone(&server);
            async move { Ok::<_, Infallible>(respond(server, request, port).await) }
        });
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(socket), service));
    }
}

fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers.get(name).map(|it| it.to_str().unwrap_or_default())
}

fn with_header(mut response: Response, name: &'static str, value: &str) -> Response {
    response.headers_mut().append(name, value.parse().unwrap());
    response
}

fn with_body(status: u16, body: Vec<u8>) -> Response {
    hyper::Response::builder().status(status).body(Full::from(body).boxed_unsync()).unwrap()
}

fn bare(status: u16) -> Response {
    with_body(status, Vec::new())
}

fn with_json(status: u16, body: &Value) -> Response {
    with_header(
        with_body(status, body.to_string().into_bytes()),
        "content-type",
        "application/json",
    )
}

/// The stream ends with the first reply.
fn event_stream(
    server: Arc<Server>,
    first: Option<Value>,
    rest: UnboundedReceiver<Value>,
) -> Response {
    let is_endless = server.has("endless-listing")
        && first.as_ref().is_some_and(|first| first["result"]["tools"].is_array());
    let is_later = first.as_ref().is_none_or(|first| first["id"] == 4);
    let stray = (is_later && server.has("replays-the-greeting"))
        .then(|| json!({"jsonrpc": "2.0", "id": 1, "result": {}}));
    let messages = stream::unfold((first, Some(rest)), async |(first, rest)| {
        let mut rest = rest?;
        let message = match first {
            Some(first) => first,
            None => rest.recv().await?,
        };
        let rest = message.get("method").map(|_| rest);
        Some((message, (None, rest)))
    });
    let ending = stream::pending().take(usize::from(is_endless));
    let messages = stream::iter(stray).chain(messages).chain(ending);
    let events = messages.enumerate().map(move |(number, message)| {
        let id = if server.has("event-ids-from-zero") { number.to_string() } else { random_id() };
        let head = format!("id: {id}\ndata: ").into_bytes();
        Ok(Frame::data(Bytes::from([head, server.encode(&message), b"\n\n".to_vec()].concat())))
    });
    let response = hyper::Response::new(BodyExt::boxed_unsync(StreamBody::new(events)));
    with_header(response, "content-type", "text/event-stream")
}

async fn respond(server: Arc<Server>, request: hyper::Request<Incoming>, port: u16) -> Response {
    let ((head, body), origin) = (request.into_parts(), format!("http://127.0.0.1:{port}"));
    let body = body.collect().await.map(|it| it.to_bytes()).unwrap_or_default();
    let is_unread = server.has("content-length-only") && header(&head, "content-length").is_none();
    let message: Value =
        serde_json::from_slice(&body).ok().filter(|_| !is_unread).unwrap_or_default();
    if head.uri.path() == METADATA_PATH && !server.has("metadata-behind-the-token") {
        let issuers = ["https://sign-in.sample.invalid"];
        return with_json(
            200,
            &json!({"resource": format!("{origin}/mcp"), "authorization_servers": issuers}),
        );
    } else if header(&head, "origin").is_some()
        || header(&head, "host") != origin.strip_prefix("http://")
    {
        return bare(403);
    } else if !is_authorized(&server, &head, &message) {
        let status = if server.has("forbids-a-bad-token") { 403 } else { 401 };
        let challenge = format!("Bearer resource_metadata=\"{origin}{METADATA_PATH}\"");
        return with_header(bare(status), "www-authenticate", &challenge);
    }
    let kind = header(&head, "content-type").unwrap_or_default();
    let kind = if server.has("compares-the-content-type") {
        kind
    } else {
        kind.split(';').next().unwrap_or_default()
    };
    let is_modern =
        !message["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"].is_null();
    let id = header(&head, "mcp-session-id");
    match head.method.as_str() {
        "POST" if kind != "application/json" => return bare(415),
        "POST"
            if !server.has("ignores-accept")
                && header(&head, "accept").is_none_or(|it| !it.contains("text/event-stream")) =>
        {
            return bare(406);
        }
        "POST" if server.has("routes-only-tools") && message["method"] == "prompts/list" => {
            return bare(405);
        }
        "POST" if server.has("demands-an-id") && message["id"].is_null() => return bare(400),
        "POST" if is_modern => {
            // Requests of the modern era share nothing but the subscriptions.
            let session =
                Arc::clone(server.sessions.lock().unwrap().entry(String::new()).or_default());
            return post(server, session, &head, message).await;
        }
        "POST" if message["method"] == "initialize" => {
            let (id, session) = (random_id(), Arc::<Session>::default());
            server.sessions.lock().unwrap().insert(id.clone(), Arc::clone(&session));
            server.newest_session.lock().unwrap().clone_from(&id);
            let layers = if server.has("session-header-twice") { 2 } else { 1 };
            let response = post(server, session, &head, message).await;
            return (0..layers).fold(response, |it, _| with_header(it, "mcp-session-id", &id));
        }
        _ => {}
    }
    let is_spoken = header(&head, "mcp-protocol-version")
        .map_or(!server.has("demands-the-version"), |it| LEGACY.contains(&it));
    let Some(id) = id.filter(|_| is_spoken) else { return bare(400) };
    let Some(session) = server.sessions.lock().unwrap().get(id).cloned() else {
        return bare(match head.method.as_str() {
            "GET" | "DELETE" if server.has("get-knows-only-400") => 400,
            "DELETE" if server.has("blind-delete") => 200,
            _ => 404,
        });
    };
    match head.method.as_str() {
        "POST"
            if server.has("newest-session-only")
                && message["method"] == "tools/call"
                && *server.newest_session.lock().unwrap() != id =>
        {
            bare(202)
        }
        "POST" => post(server, session, &head, message).await,
        "GET" => {
            let (outlet, messages) = mpsc::unbounded_channel();
            session.listeners.lock().unwrap().push(outlet);
            event_stream(server, None, messages)
        }
        "DELETE" if server.has("no-route-for-delete") => bare(404),
        "DELETE" => {
            server.sessions.lock().unwrap().remove(id);
            bare(200)
        }
        _ => bare(405),
    }
}

fn is_authorized(server: &Server, head: &Parts, message: &Value) -> bool {
    let (scheme, token) =
        header(head, "authorization").and_then(|it| it.split_once(' ')).unwrap_or_default();
    let is_bearer =
        scheme == "Bearer" || scheme.eq_ignore_ascii_case("bearer") && !server.has("exact-scheme");
    is_bearer && (token == TOKEN || server.has("any-token"))
        || server.has("no-token-check")
        || server.has("session-as-token") && head.headers.contains_key("mcp-session-id")
        || server.has("state-as-token") && message["params"]["requestState"].is_string()
}

async fn post(
    server: Arc<Server>,
    session: Arc<Session>,
    head: &Parts,
    message: Value,
) -> Response {
    let (outlet, mut messages) = mpsc::unbounded_channel();
    let request = Request { server: Arc::clone(&server), session, message, outlet, task: None };
    let (id, is_modern) = (request.message["id"].clone(), request.is_modern());
    let refusal = |status, error: Value| {
        with_json(status, &json!({"jsonrpc": "2.0", "id": id, "error": error}))
    };
    let is_malformed = request.message["jsonrpc"] != "2.0"
        || request.message.get("id").is_some_and(Value::is_null)
        || !(request.params().is_object() || request.params().is_null());
    if is_malformed {
        return refusal(
            if server.has("errors-get-200") { 200 } else { 400 },
            error(-32600, "Invalid request"),
        );
    } else if is_modern && !headers_match(&request, head) {
        return refusal(400, error(-32020, "A header differs from the body"));
    }
    let has_reply = !id.is_null() && !request.method().is_empty();
    let session_id = header(head, "mcp-session-id").map(str::to_owned);
    tokio::spawn(async move {
        let (server, session) = (Arc::clone(&request.server), Arc::clone(&request.session));
        let is_call = request.method() == "tools/call";
        request.handle().await;
        if is_call && server.has("stores-after-a-call") {
            // On a busy machine the call would end before its session does.
            while session_id.iter().any(|id| server.sessions.lock().unwrap().contains_key(id)) {
                tokio::time::sleep(std::time::Duration::from_millis(5)).await;
            }
            server.sessions.lock().unwrap().extend(session_id.map(|id| (id, session)));
        }
    });
    if !has_reply {
        return bare(202);
    }
    let Some(first) = messages.recv().await else { return bare(500) };
    match first["error"]["code"].as_i64().filter(|_| is_modern || server.has("modern-statuses")) {
        Some(-32601) => with_json(404, &first),
        Some(-32602 | -32021 | -32022) => with_json(400, &first),
        _ => event_stream(server, Some(first), messages),
    }
}

fn headers_match(request: &Request, head: &Parts) -> bool {
    let repeats = |name: &str, value: &Value| {
        let Some(given) = header(head, name) else {
            return !value.is_string() || request.has(&format!("optional-{name}"));
        };
        let encoded = given.strip_prefix("=?base64?").and_then(|it| it.strip_suffix("?="));
        let decoded = encoded
            .filter(|_| !request.has("undecoded-headers"))
            .and_then(|it| STANDARD.decode(it).ok());
        value.as_str().map(str::as_bytes) == Some(decoded.as_deref().unwrap_or(given.as_bytes()))
    };
    let params = request.params();
    let name = if request.method() == "resources/read" { &params["uri"] } else { &params["name"] };
    let has_params = params["name"] == "echo" && !request.has("unchecked-param-headers");
    repeats("mcp-protocol-version", request.meta("protocolVersion"))
        && repeats("mcp-method", &request.message["method"])
        && repeats("mcp-name", name)
        && (!has_params || repeats("mcp-param-text", &params["arguments"]["text"]))
}
