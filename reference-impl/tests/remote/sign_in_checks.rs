//! What the specification has a client refuse.

use serde_json::json;
use wiremock::ResponseTemplate;

use crate::remote::authority::{
    METADATA, RESOURCE_METADATA, answer, change_metadata, config, guarded_server, has_seen, log_in,
    refusal, reply, requests_to, store_as_hermes,
};
use crate::remote::mock;
use crate::remote::setup::Setup;

#[tokio::test]
async fn unsafe_metadata_is_refused_before_the_user_is_asked() {
    let pkce = "code_challenge_methods_supported";
    for (changes, expected) in [
        (json!({pkce: null}), "does not advertise PKCE"),
        (json!({pkce: ["plain"]}), "does not advertise PKCE"),
        (
            json!({"token_endpoint": "http://sso.test/token"}),
            "token_endpoint is http://sso.test/token",
        ),
        (json!({"registration_endpoint": "http://sso.test/"}), "registration_endpoint is http://"),
        (json!({"authorization_endpoint": "file:///page"}), "not an https:// address"),
        (json!({"issuer": "https://sso.test"}), "has the issuer \"https://sso.test\""),
    ] {
        let server = guarded_server().await;
        change_metadata(&server, changes).await;
        let setup = Setup::new(config(&server));
        let words = refusal(setup.run(&["login", "s"], &[("HTTP_PROXY", &server.uri())])).await;
        assert!(words.contains(expected), "{words}");
        assert!(requests_to(&server, "/register").await.is_empty());
    }
}

#[tokio::test]
async fn a_refresh_token_is_sent_neither_in_clear_nor_after_a_redirect_elsewhere() {
    let (server, other) = (guarded_server().await, guarded_server().await);
    let setup = Setup::new(config(&server));
    store_as_hermes(&setup, &server, "old-access-token");
    let moved =
        ResponseTemplate::new(307).insert_header("location", format!("{}/token", other.uri()));
    answer(&server, "/token", moved).await;
    setup.run(&["gateway"], &[]).after("which is not followed").await;

    change_metadata(&server, json!({"token_endpoint": "http://sso.test/token"})).await;
    setup.run(&["gateway"], &[("HTTP_PROXY", &other.uri())]).after("not an https:// address").await;
    assert!(!has_seen(&other, "old-").await);
}

#[tokio::test]
async fn an_error_from_another_issuer_is_not_shown() {
    let server = guarded_server().await;
    change_metadata(&server, json!({"authorization_response_iss_parameter_supported": true})).await;
    let (setup, own) = (Setup::new(config(&server)), server.uri());
    for (iss, is_shown) in [
        ("&iss=https://sso.test".to_owned(), false),
        (String::new(), false),
        (format!("&iss={own}"), true),
    ] {
        let (status, words) =
            log_in(&setup, &format!("error=no&error_description=Call+us{iss}")).await;
        assert!(!status.success());
        assert_eq!(
            (words.contains("Call us"), words.contains("`iss`")),
            (is_shown, !is_shown),
            "{words}"
        );
    }
    assert!(!log_in(&setup, &format!("code=good&iss={own}/")).await.0.success());
    assert!(log_in(&setup, &format!("code=good&iss={own}")).await.0.success());
}

#[tokio::test]
async fn metadata_that_is_for_another_resource_is_refused() {
    let server = guarded_server().await;
    let pointer = format!("Bearer resource_metadata=\"{}{RESOURCE_METADATA}\"", server.uri());
    answer(&server, "/mcp", ResponseTemplate::new(401).insert_header("www-authenticate", pointer))
        .await;
    let document =
        json!({"resource": mock::url(&server) + "2", "authorization_servers": [server.uri()]});
    answer(&server, RESOURCE_METADATA, reply(200, document)).await;
    let words = refusal(Setup::new(config(&server)).run(&["login", "s"], &[])).await;
    assert!(words.contains("which is not this server"), "{words}");
    assert!(requests_to(&server, METADATA).await.is_empty());
}
