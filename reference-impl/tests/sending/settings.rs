//! Where a platform is reached, and as whom.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use wiremock::matchers::{any, header};
use wiremock::{Mock, MockServer};

use crate::sending::setup::{Bridge, TELEGRAM_TOKEN, reply};

#[tokio::test]
async fn telegram_is_reached_at_the_base_url_in_the_config() {
    let mut bridge = Bridge::start().await;
    // If the key were ignored, the request would still get no further than the mock.
    let env = format!("TELEGRAM_BASE_URL=\nHTTPS_PROXY={}", bridge.mock.uri());
    bridge.file("hermes/.env", env);
    for ending in ["/bot", "/bot{token}", "/"] {
        let extra = json!({"extra": {"base_url": bridge.mock.uri() + ending}});
        bridge.file("hermes/config.yaml", json!({"platforms": {"telegram": extra}}).to_string());
        assert_eq!(bridge.send("telegram:5", "hello").await["success"], true, "{ending}");
    }
    assert_eq!(bridge.paths().await, vec![format!("/bot{TELEGRAM_TOKEN}/sendMessage"); 3]);
}

#[tokio::test]
async fn a_platforms_proxy_is_used_for_it_alone_and_never_passed_by() {
    let (mut bridge, proxy) = (Bridge::start().await, MockServer::builder().start().await);
    let answer = json!({"id": "proxied", "result": {"message_id": "proxied"}});
    Mock::given(any()).respond_with(reply(200, answer)).mount(&proxy).await;
    let url = proxy.uri();
    for (env, telegram, discord) in [
        (format!("TELEGRAM_PROXY={url}"), "proxied", "71"),
        (format!("DISCORD_PROXY={url}"), "7", "proxied"),
        (format!("DISCORD_PROXY={url}\nNO_PROXY=127.0.0.1"), "7", "71"),
    ] {
        bridge.file("hermes/.env", &env);
        assert_eq!(bridge.send("telegram:5", "hello").await["message_id"], telegram, "{env}");
        assert_eq!(bridge.send("discord:5", "hello").await["message_id"], discord, "{env}");
    }
    bridge.file("hermes/config.yaml", format!("telegram: {{proxy_url: '{url}'}}"));
    bridge.file("hermes/.env", "DISCORD_PROXY=gopher://me:plainword@127.0.0.1");
    assert_eq!(bridge.send("telegram:5", "hello").await["message_id"], "proxied");
    assert!(!bridge.refuses("discord:5", "hello", "DISCORD_PROXY").await.contains("plainword"));
}

#[tokio::test]
async fn matrix_sends_with_a_password_share_one_login_until_it_is_refused() {
    let mut bridge = Bridge::start().await;
    let env = "MATRIX_ACCESS_TOKEN=\nMATRIX_USER_ID=@bot:example.test\nMATRIX_PASSWORD=sesame";
    bridge.file("hermes/.env", env);
    let logins = async |bridge: &Bridge| {
        Vec::from_iter(
            bridge.bodies().await.into_iter().filter(|body| body["password"].is_string()),
        )
    };
    let call =
        json!({"name": "messages_send", "arguments": {"target": "matrix:!a:b", "message": "hi"}});
    for id in ["a", "b", "c"] {
        bridge.write(json!({"id": id, "method": "tools/call", "params": call})).await;
    }
    for _ in 0..3 {
        assert!(bridge.next_message().await.to_string().contains("$sent"));
    }
    assert_eq!(logins(&bridge).await.len(), 1);

    let path = bridge.path("hermes/mcp-matrix-session.json");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("matrix-key", "ended"))
        .unwrap();
    let ended = Mock::given(header("authorization", "Bearer ended"));
    ended.respond_with(reply(401, json!({"errcode": "M_UNKNOWN_TOKEN"}))).mount(&bridge.mock).await;
    assert_eq!(bridge.send("matrix:!a:b", "hi").await["success"], true);
    let logins = logins(&bridge).await;
    assert!(logins.len() == 2 && logins[0] == logins[1], "{logins:?}");
}
