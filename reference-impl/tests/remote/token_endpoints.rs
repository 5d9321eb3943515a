//! Token and registration endpoints as they are deployed.

use serde_json::{Value, json};
use wiremock::{Request, ResponseTemplate};

use crate::remote::authority::{
    ACCESS_TOKEN, answer, config, connects, form, granted, guarded_server, log_in, reply,
    requests_to, sign_in, store_as_hermes, stored,
};
use crate::remote::setup::Setup;

fn grant(status: u16, mut fields: Value) -> ResponseTemplate {
    fields["access_token"] = ACCESS_TOKEN.into();
    reply(status, fields)
}

fn as_form(body: &str) -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_raw(body, "application/x-www-form-urlencoded")
}

/// Each answer, with the lifetime, scope and refresh token that it means.
fn grants() -> Vec<(ResponseTemplate, Value)> {
    let nulls = json!({"expires_in": null, "scope": null, "refresh_token": null, "token_type": null, "error": null});
    let marked = format!("\u{feff}{}", json!({"access_token": ACCESS_TOKEN, "expires_in": ""}));
    let misencoded = [
        &b"{\"user\":\"Ren\xe9 \\ud83d\",\"access_token\":\""[..],
        ACCESS_TOKEN.as_bytes(),
        b"\"}",
    ]
    .concat();
    let github = format!(
        "access_token={ACCESS_TOKEN}&expires_in=28800&refresh_token=new&scope=a%2Cb&token_type=bearer"
    );
    vec![
        (
            grant(200, json!({"expires_in": "1800", "token_type": "BEARER"})),
            json!([1800, null, null]),
        ),
        (
            grant(201, json!({"expires_in": 3599.5, "scope": ["a", "b"]})),
            json!([3599, "a b", null]),
        ),
        (
            grant(200, json!({"expires_in": 0, "scope": "a, b", "refresh_token": ""})),
            json!([null, "a b", null]),
        ),
        (
            grant(200, json!({"token_type": "user", "refresh_token": "new"})),
            json!([null, null, "new"]),
        ),
        (grant(200, nulls), json!([null, null, null])),
        (ResponseTemplate::new(200).set_body_raw(marked, "text/html"), json!([null, null, null])),
        (ResponseTemplate::new(200).set_body_bytes(misencoded), json!([null, null, null])),
        (as_form(&github), json!([28800, "a b", "new"])),
    ]
}

fn summary(setup: &Setup) -> Value {
    let [tokens, ..] = stored(setup);
    assert_eq!([&tokens["access_token"], &tokens["token_type"]], [ACCESS_TOKEN, "Bearer"]);
    assert_eq!(tokens["expires_at"].is_null(), tokens["expires_in"].is_null());
    json!([tokens["expires_in"], tokens["scope"], tokens["refresh_token"]])
}

#[tokio::test]
async fn a_sign_in_takes_every_usual_form_of_grant() {
    for (response, expected) in grants() {
        let server = guarded_server().await;
        answer(&server, "/token", response).await;
        let setup = Setup::new(config(&server));
        sign_in(&setup).await;
        assert_eq!(summary(&setup), expected);
    }
}

#[tokio::test]
async fn a_refresh_takes_them_too_and_keeps_what_they_leave_out() {
    for (response, mut expected) in grants() {
        let server = guarded_server().await;
        answer(&server, "/token", response).await;
        let setup = Setup::new(config(&server));
        store_as_hermes(&setup, &server, "old-access-token");
        assert!(connects(&setup).await, "{expected}");
        for (index, old) in [(1, "old"), (2, "old-refresh-token")] {
            expected[index] = expected[index].as_str().unwrap_or(old).into();
        }
        assert_eq!(summary(&setup), expected);
    }
}

#[tokio::test]
async fn a_refusal_is_known_by_its_code_and_an_outage_is_none() {
    let echo =
        json!({"error": "server_error", "error_description": "no old-refresh-token or old-secret"});
    for (response, expected) in [
        (reply(200, json!({"error": "invalid_grant"})), "ask the user to sign in"),
        (
            reply(200, json!({"ok": false, "error": "invalid_refresh_token"})),
            "ask the user to sign in",
        ),
        (reply(401, json!({"error": {"code": "INVALID_GRANT"}})), "ask the user to sign in"),
        (as_form("error=bad_refresh_token&error_description=No."), "ask the user to sign in"),
        (reply(503, json!({"error": "invalid_grant"})), "HTTP 503"),
        (reply(200, echo), "server_error (no [REDACTED] or [REDACTED])"),
        (reply(200, json!({})), "no usable access_token"),
    ] {
        let server = guarded_server().await;
        answer(&server, "/token", response).await;
        let setup = Setup::new(config(&server));
        store_as_hermes(&setup, &server, "old-access-token");
        let before = stored(&setup);
        let words = setup.run(&["gateway"], &[]).after("MCP server 's'").await;
        assert!(words.contains(expected), "{words}");
        assert_eq!(stored(&setup), before);
    }
}

#[tokio::test]
async fn a_sign_in_that_fails_with_status_200_says_why() {
    let server = guarded_server().await;
    answer(&server, "/token", as_form("error=bad_verification_code&error_description=Too+old"))
        .await;
    let (status, words) = log_in(&Setup::new(config(&server)), "code=good").await;
    assert!(!status.success() && words.contains("bad_verification_code (Too old)"), "{words}");
}

#[tokio::test]
async fn a_sparse_registration_will_do_and_its_secret_is_sent_as_the_server_wants() {
    let post = "client_secret_post";
    for (client, method, requests) in [
        (json!({"client_id": 7, "client_secret": "", "redirect_uris": null}), "none", 1),
        (
            json!({"client_id": "7", "client_secret": "s", "token_endpoint_auth_method": post}),
            post,
            1,
        ),
        (
            json!({"client_id": "7", "client_secret": "s", "token_endpoint_auth_method": "none"}),
            post,
            1,
        ),
        (json!({"client_id": "7", "client_secret": "s", "client_name": 5}), post, 2),
    ] {
        let server = guarded_server().await;
        answer(&server, "/register", reply(200, client)).await;
        let form_only = |request: &Request| match form(request).get("client_id") {
            Some(id) if id == "7" => granted(),
            _ => reply(401, json!({"error": "invalid_client"})),
        };
        answer(&server, "/token", form_only).await;
        let setup = Setup::new(config(&server));
        sign_in(&setup).await;
        assert_eq!(stored(&setup)[1]["token_endpoint_auth_method"], method);
        assert_eq!(requests_to(&server, "/token").await.len(), requests);
    }
}
