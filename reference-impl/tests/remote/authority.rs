//! A mock authorization server, a user who signs in to it, and the files that this leaves.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitStatus;

use hermes_ref::Url;
use serde_json::{Value, json};
use wiremock::matchers::{header, path};
use wiremock::{Mock, MockServer, Request, Respond, ResponseTemplate};

use crate::in_time;
use crate::remote::mock;
use crate::remote::setup::{Running, Setup, browser};

pub(crate) const FILES: [&str; 3] = ["s.json", "s.client.json", "s.meta.json"];
pub(crate) const METADATA: &str = "/.well-known/oauth-authorization-server";
pub(crate) const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource/mcp";
pub(crate) const ACCESS_TOKEN: &str = "the-access-token";

/// An MCP server that is its own authorization server, and takes only the code `good`.
pub(crate) async fn guarded_server() -> MockServer {
    let server = MockServer::builder().start().await;
    let resource = json!({"resource": mock::url(&server), "authorization_servers": [server.uri()]});
    let register = |request: &Request| {
        let mut client: Value = request.body_json().unwrap();
        client["client_id"] = format!("client-{}", fastrand::u64(..)).into();
        ResponseTemplate::new(201).set_body_json(client)
    };
    let grant = |request: &Request| {
        if form(request).get("code").is_some_and(|code| code == "good") {
            granted()
        } else {
            reply(400, json!({"error": "invalid_grant"}))
        }
    };
    let challenge = ResponseTemplate::new(401).insert_header("www-authenticate", "Bearer");
    let bearer = header("authorization", format!("Bearer {ACCESS_TOKEN}"));
    for route in [
        Mock::given(path(RESOURCE_METADATA)).respond_with(reply(200, resource)),
        Mock::given(path(METADATA)).respond_with(reply(200, metadata(&server.uri()))),
        Mock::given(path("/register")).respond_with(register),
        Mock::given(path("/token")).respond_with(grant),
        Mock::given(bearer).respond_with(mock::respond),
        Mock::given(path("/mcp")).respond_with(challenge),
    ] {
        route.mount(&server).await;
    }
    server
}

pub(crate) fn metadata(issuer: &str) -> Value {
    json!({
        "issuer": issuer,
        "authorization_endpoint": format!("{issuer}/authorize"),
        "token_endpoint": format!("{issuer}/token"),
        "registration_endpoint": format!("{issuer}/register"),
        "response_types_supported": ["code"],
        "code_challenge_methods_supported": ["S256"],
    })
}

pub(crate) fn granted() -> ResponseTemplate {
    reply(
        200,
        json!({
            "access_token": ACCESS_TOKEN, "refresh_token": "the-refresh-token",
            "token_type": "bearer", "expires_in": 3600,
        }),
    )
}

pub(crate) fn reply(status: u16, body: Value) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(body)
}

/// Gives another answer at `place` than the usual one.
pub(crate) async fn answer(server: &MockServer, place: &str, response: impl Respond + 'static) {
    Mock::given(path(place)).respond_with(response).with_priority(1).mount(server).await;
}

pub(crate) async fn change_metadata(server: &MockServer, changes: Value) {
    let mut document = metadata(&server.uri());
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    answer(server, METADATA, reply(200, document)).await;
}

pub(crate) fn form(request: &Request) -> HashMap<String, String> {
    url::form_urlencoded::parse(&request.body).into_owned().collect()
}

pub(crate) async fn requests_to(server: &MockServer, place: &str) -> Vec<Request> {
    let requests = server.received_requests().await.unwrap();
    requests.into_iter().filter(|request| request.url.path() == place).collect()
}

/// Whether `words` were in any header or body.
pub(crate) async fn has_seen(server: &MockServer, words: &str) -> bool {
    let text = |it: &Request| format!("{:?} {}", it.headers, String::from_utf8_lossy(&it.body));
    server.received_requests().await.unwrap().iter().any(|it| text(it).contains(words))
}

pub(crate) fn config(server: &MockServer) -> Value {
    json!({"mcp_servers": {"s": {"url": mock::url(server), "auth": "oauth"}}})
}

/// Runs `mcp login`, with a browser that comes back with `answer`. Also returns its last message.
pub(crate) async fn log_in(setup: &Setup, answer: &str) -> (ExitStatus, String) {
    let mut login = setup.run(&["login", "s"], &[]);
    come_back(&mut login, answer).await;
    let last_words = login.after("hermes-ref: ").await;
    (login.status().await, last_words)
}

/// The first message of a `mcp login` that fails.
pub(crate) async fn refusal(mut login: Running) -> String {
    let words = login.after("hermes-ref: ").await;
    assert!(!words.contains(", open "), "{words}");
    assert_eq!(login.status().await.code(), Some(1), "{words}");
    words
}

pub(crate) async fn come_back(command: &mut Running, answer: &str) {
    visit(&Url::parse(&command.after(", open ").await).unwrap(), answer).await;
}

pub(crate) async fn visit(page: &Url, answer: &str) {
    let parameter = |name: &str| page.query_pairs().find(|(key, _)| key == name).unwrap().1;
    let back = format!("{}?state={}&{answer}", parameter("redirect_uri"), parameter("state"));
    let shown = in_time(browser().get(back).send()).await.unwrap().text().await.unwrap();
    assert!(shown.contains("close this page"), "{shown}");
}

pub(crate) async fn sign_in(setup: &Setup) {
    let (status, words) = log_in(setup, "code=good").await;
    assert!(status.success(), "{words}");
}

pub(crate) async fn signed_in() -> (MockServer, Setup) {
    let server = guarded_server().await;
    let setup = Setup::new(config(&server));
    sign_in(&setup).await;
    (server, setup)
}

pub(crate) fn file(setup: &Setup, name: &str) -> PathBuf {
    setup.0.path().join("mcp-tokens").join(name)
}

pub(crate) fn stored(setup: &Setup) -> [Value; 3] {
    FILES.map(|name| serde_json::from_slice(&fs::read(file(setup, name)).unwrap()).unwrap())
}

pub(crate) fn store(setup: &Setup, name: &str, content: Value) {
    fs::create_dir_all(file(setup, "")).unwrap();
    fs::write(file(setup, name), content.to_string()).unwrap();
}

/// Writes the files of a sign-in by Hermes, which have no origin.
pub(crate) fn store_as_hermes(setup: &Setup, server: &MockServer, access_token: &str) {
    let issuer = format!("{}/", server.uri());
    let tokens = json!({
        "access_token": access_token, "token_type": "Bearer",
        "refresh_token": "old-refresh-token", "scope": "old", "hermes_issuer": issuer,
    });
    let client = json!({
        "client_id": format!("client-{}", server.address().port()), "client_secret": "old-secret",
        "token_endpoint_auth_method": "client_secret_post",
    });
    for (name, content) in FILES.into_iter().zip([tokens, client, metadata(&server.uri())]) {
        store(setup, name, content);
    }
}

/// Whether a host that starts now gets the server's tool.
pub(crate) async fn connects(setup: &Setup) -> bool {
    let host = setup.host().await;
    let is_there = host.registry().contains(mock::TOOL);
    host.shutdown().await;
    is_there
}
