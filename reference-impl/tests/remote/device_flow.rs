//! Signing in by the OAuth device flow.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;
use wiremock::{MockServer, Request, ResponseTemplate};

use crate::remote::authority::{
    RESOURCE_METADATA, answer, change_metadata, come_back, config, connects, file, form, granted,
    guarded_server, refusal, reply, requests_to,
};
use crate::remote::mock;
use crate::remote::setup::{Running, Setup};

const GRANT_TYPE: &str = "urn:ietf:params:oauth:grant-type:device_code";

/// It has no browser flow, and gives the answers to the polls in order.
async fn device_server(polls: Vec<ResponseTemplate>) -> MockServer {
    let server = guarded_server().await;
    let endpoint = format!("{}/device", server.uri());
    let changes = json!({
        "device_authorization_endpoint": endpoint,
        "authorization_endpoint": null, "code_challenge_methods_supported": null,
    });
    change_metadata(&server, changes).await;
    let codes = json!({
        "device_code": "the-device-code", "user_code": "WXYZ-1234",
        "verification_uri": "https://sso.test/device", "expires_in": "600", "interval": 0.01,
    });
    answer(&server, "/device", reply(200, codes)).await;
    let next = AtomicUsize::new(0);
    let poll =
        move |_: &Request| polls[next.fetch_add(1, Ordering::SeqCst).min(polls.len() - 1)].clone();
    answer(&server, "/token", poll).await;
    server
}

fn error(status: u16, code: &str) -> ResponseTemplate {
    reply(status, json!({"error": code}))
}

async fn start(setup: &Setup, flags: &[&str]) -> Running {
    let mut login = setup.run(&[&["login", "s"], flags].concat(), &[]);
    assert_eq!(
        login.after(", open ").await,
        "https://sso.test/device and enter the code WXYZ-1234"
    );
    login
}

#[tokio::test]
async fn it_polls_through_waits_and_outages_until_the_user_agrees() {
    let pending = "authorization_pending";
    let polls =
        vec![error(400, pending), error(200, pending), ResponseTemplate::new(502), granted()];
    let (server, issuer) = (guarded_server().await, device_server(polls).await);
    // The first that it names has only the browser flow.
    let resource = json!({"resource": mock::url(&server), "authorization_servers": [server.uri(), issuer.uri()]});
    answer(&server, RESOURCE_METADATA, reply(200, resource)).await;
    let oauth = json!({"flow": "device", "scope": "read"});
    let setup =
        Setup::with_server(json!({"url": mock::url(&server), "auth": "oauth", "oauth": oauth}));
    assert!(start(&setup, &[]).await.status().await.success());
    assert!(connects(&setup).await);

    assert_eq!(mock::bodies(&issuer).await[0]["grant_types"], json!([GRANT_TYPE, "refresh_token"]));
    let (asked, polls) =
        (form(&requests_to(&issuer, "/device").await[0]), requests_to(&issuer, "/token").await);
    assert_eq!([&asked["scope"], &asked["resource"]], ["read", &mock::url(&server)]);
    let poll = form(&polls[3]);
    assert_eq!(
        [&poll["grant_type"], &poll["device_code"], &poll["client_id"]],
        [GRANT_TYPE, "the-device-code", &asked["client_id"]]
    );

    let mut login = setup.run(&["login", "s", "--flow", "browser"], &[]);
    come_back(&mut login, "code=good").await;
    assert!(login.status().await.success());
}

#[tokio::test]
async fn a_denial_or_the_deadline_ends_it_and_nothing_is_stored() {
    for (code, expected) in [
        ("access_denied", "access_denied"),
        ("expired_token", "expired_token"),
        // The next poll would be 5 s later.
        ("slow_down", "nobody signed in within 1s"),
    ] {
        let server = device_server(vec![error(400, code), granted()]).await;
        let mut config = config(&server);
        config["mcp_servers"]["s"]["oauth"] =
            json!({"timeout": if code == "slow_down" { 1 } else { 60 }});
        let setup = Setup::new(config);
        let words = refusal(start(&setup, &["--flow", "device"]).await).await;
        assert!(words.contains(expected) && !file(&setup, "s.json").exists(), "{words}");
    }
}

#[tokio::test]
async fn a_server_without_it_is_said_to_be_so() {
    let server = guarded_server().await;
    let setup = Setup::new(config(&server));
    let words = refusal(setup.run(&["login", "s", "--flow", "device"], &[])).await;
    assert!(words.contains("does not offer the device flow"), "{words}");
}
