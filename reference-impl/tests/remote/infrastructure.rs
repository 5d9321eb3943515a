//! Load balancers, compression, redirects and proxies between the host and what it talks to.

use std::fs;
use std::io::Write;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::Compression;
use flate2::write::GzEncoder;
use rcgen::{CertifiedKey, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::in_time;
use crate::remote::authority::{
    ACCESS_TOKEN, METADATA, RESOURCE_METADATA, answer, come_back, config, connects, guarded_server,
    has_seen, metadata, reply, requests_to, sign_in, store, stored,
};
use crate::remote::setup::{Setup, call, cryptography};
use crate::remote::{mock, sampling};

fn header<'a>(request: &'a Request, name: &str) -> &'a str {
    request.headers.get(name).map_or("", |value| value.to_str().unwrap())
}

fn gzipped(text: &str, kind: &str) -> ResponseTemplate {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    let response = ResponseTemplate::new(200).insert_header("content-encoding", "gzip");
    response.set_body_raw(encoder.finish().unwrap(), kind)
}

fn redirect(status: u16, target: &str) -> ResponseTemplate {
    ResponseTemplate::new(status).insert_header("location", target)
}

#[tokio::test]
async fn each_entry_has_its_own_cookies_and_keeps_them_over_a_reconnect() {
    let (server, is_down) = (MockServer::builder().start().await, Arc::new(AtomicBool::new(false)));
    let outage = Arc::clone(&is_down);
    let balance = move |request: &Request| match header(request, "cookie") {
        _ if outage.load(Ordering::SeqCst) => ResponseTemplate::new(502),
        cookies if cookies.contains("backend=") => mock::respond(request),
        _ => redirect(307, "/mcp").insert_header(
            "set-cookie",
            format!("backend={}; Path=/; HttpOnly", header(request, "x-entry")),
        ),
    };
    Mock::given(any()).respond_with(balance).mount(&server).await;
    let entry = |headers: Value| json!({"url": mock::url(&server), "headers": headers, "reconnect": {"initial_backoff_seconds": 0.01, "max_retries": 1000}});
    let (own, other) = (json!({"X-Entry": "s", "Cookie": "user=me"}), json!({"X-Entry": "t"}));
    let host =
        Setup::new(json!({"mcp_servers": {"s": entry(own), "t": entry(other)}})).host().await;
    assert_eq!(call(&host, json!({"say": "in"})).await, json!({"result": "in"}));

    let cookies_of = async |entry: &str| {
        let requests = server.received_requests().await.unwrap();
        let own = requests.iter().filter(|request| header(request, "x-entry") == entry);
        own.map(|request| header(request, "cookie").to_owned()).collect::<Vec<_>>()
    };
    let connections = async || {
        mock::bodies(&server).await.iter().filter(|it| it["method"] == "server/discover").count()
    };
    let before = connections().await;
    is_down.store(true, Ordering::SeqCst);
    call(&host, json!({})).await;
    in_time(async {
        while connections().await == before {
            tokio::task::yield_now().await;
        }
    })
    .await;
    for (entry, first, later) in [("s", "user=me", "user=me; backend=s"), ("t", "", "backend=t")] {
        let mut cookies = cookies_of(entry).await;
        cookies.dedup();
        assert_eq!(cookies, [first, later]);
    }
}

#[tokio::test]
async fn gzipped_answers_are_read_as_json_and_as_events() {
    let server = mock::server().await;
    let compress = |request: &Request| {
        let Ok(message) = request.body_json::<Value>() else { return mock::respond(request) };
        assert!(header(request, "accept-encoding").contains("gzip"));
        let with = |result| json!({"jsonrpc": "2.0", "id": message["id"], "result": result});
        match message["method"].as_str() {
            Some("tools/list") => {
                let tools = json!({"tools": [{"name": "act", "inputSchema": {"type": "object"}}]});
                gzipped(&with(tools).to_string(), "application/json")
            }
            Some("tools/call") => {
                let result = with(json!({"content": [{"type": "text", "text": "small"}]}));
                gzipped(&format!("data: {result}\n\n"), "text/event-stream")
            }
            _ => mock::respond(request),
        }
    };
    answer(&server, "/mcp", compress).await;
    let entry = json!({"url": mock::url(&server), "headers": {"Accept-Encoding": "br, zstd"}});
    let host = Setup::with_server(entry).host().await;
    assert_eq!(call(&host, json!({})).await, json!({"result": "small"}));
}

#[tokio::test]
async fn oauth_gets_through_redirects_gzip_and_cookies_and_shows_others_no_header() {
    let (server, cdn) = (guarded_server().await, MockServer::builder().start().await);
    let moved = redirect(302, &format!("{}/doc", cdn.uri()))
        .insert_header("set-cookie", "backend=1; Path=/");
    answer(&server, METADATA, moved).await;
    answer(&cdn, "/doc", gzipped(&metadata(&server.uri()).to_string(), "text/plain")).await;
    answer(&server, "/token", redirect(308, "/token/")).await;
    let tokens = json!({"access_token": ACCESS_TOKEN, "refresh_token": "again"});
    answer(&server, "/token/", gzipped(&tokens.to_string(), "application/json")).await;
    let mut config = config(&server);
    config["mcp_servers"]["s"]["headers"] = json!({"X-Gate": "plainwords"});
    let setup = Setup::new(config);
    sign_in(&setup).await;
    store(&setup, "s.json", json!({"access_token": "stale", "refresh_token": "again"}));
    assert!(connects(&setup).await);

    for request in
        [server.received_requests().await.unwrap(), cdn.received_requests().await.unwrap()].concat()
    {
        assert!(header(&request, "user-agent").starts_with("hermes-ref/"), "{request:?}");
        assert_ne!(header(&request, "accept"), "*/*", "{request:?}");
    }
    let sent = requests_to(&server, "/token/").await;
    let sent: Vec<_> = sent.iter().map(|it| (header(it, "cookie"), header(it, "x-gate"))).collect();
    assert_eq!(sent, [("backend=1", "plainwords"); 2]);
    assert!(!has_seen(&cdn, "backend").await && !has_seen(&cdn, "plainwords").await);
}

#[tokio::test]
async fn the_model_is_reached_through_a_redirect_that_sets_a_cookie() {
    let model =
        sampling::model(redirect(307, "/moved").insert_header("set-cookie", "backend=1; Path=/"))
            .await;
    let completion = json!({"choices": [{"message": {"content": "Hi."}}]});
    answer(&model, "/moved", gzipped(&completion.to_string(), "application/json")).await;
    let reply = sampling::sample(&model, sampling::greeting()).await;
    assert_eq!(reply["result"]["content"]["text"], "Hi.", "{reply}");
    let sent = &requests_to(&model, "/moved").await[0];
    assert_eq!([header(sent, "cookie"), header(sent, "accept")], ["backend=1", "application/json"]);
}

/// Takes every CONNECT to `backend`, as TLS with `identity`, which the client must show too.
async fn proxy(identity: &CertifiedKey<KeyPair>, backend: SocketAddr) -> String {
    let mut roots = RootCertStore::empty();
    roots.add(identity.cert.der().clone()).unwrap();
    let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), cryptography());
    let key = PrivateKeyDer::try_from(identity.signing_key.serialize_der()).unwrap();
    let config = ServerConfig::builder_with_provider(cryptography())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier.build().unwrap());
    let config = config.with_single_cert(vec![identity.cert.der().clone()], key).unwrap();
    let (acceptor, listener) =
        (TlsAcceptor::from(Arc::new(config)), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((mut socket, _)) = listener.accept().await {
            let acceptor = acceptor.clone();
            tokio::spawn(async move {
                let mut head = Vec::new();
                while !head.ends_with(b"\r\n\r\n") {
                    head.push(socket.read_u8().await?);
                }
                socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
                let mut tls = acceptor.accept(socket).await?;
                copy_bidirectional(&mut tls, &mut TcpStream::connect(backend).await?).await
            });
        }
    });
    url
}

#[tokio::test]
async fn an_intranet_is_signed_in_to_through_a_proxy_with_its_own_certificates() {
    let (url, issuer) = ("https://mcp.intranet.test/mcp", "https://sso.intranet.test");
    let server = guarded_server().await;
    let resource = json!({"resource": url, "authorization_servers": [issuer]});
    answer(&server, RESOURCE_METADATA, reply(200, resource)).await;
    answer(&server, METADATA, reply(200, metadata(issuer))).await;
    let names = ["mcp.intranet.test", "sso.intranet.test"].map(str::to_owned);
    let identity = rcgen::generate_simple_self_signed(names).unwrap();
    let proxy = proxy(&identity, *server.address()).await;

    let setup = Setup::new(json!({}));
    let pem = setup.0.path().join("intranet.pem");
    fs::write(&pem, identity.cert.pem() + &identity.signing_key.serialize_pem()).unwrap();
    let pem = pem.to_str().unwrap();
    for (ssl_verify, variable) in [(json!(pem), "UNUSED"), (json!(true), "SSL_CERT_FILE")] {
        let entry =
            json!({"url": url, "auth": "oauth", "ssl_verify": ssl_verify, "client_cert": pem});
        setup.configure(json!({"mcp_servers": {"s": entry}}));
        let env = [("HTTPS_PROXY", proxy.as_str()), (variable, pem)];
        let mut login = setup.run(&["login", "s"], &env);
        come_back(&mut login, "code=good").await;
        login.after("signed in to").await;
        assert_eq!(stored(&setup)[0]["origin"], "https://mcp.intranet.test");
        assert!(setup.run(&["test", "s"], &env).status().await.success());
    }
}
