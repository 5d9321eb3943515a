//! Signing in by the OAuth browser flow, and the token files that it writes.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::UNIX_EPOCH;

use hermes_ref::Handlers;
use serde_json::json;

use crate::in_time;
use crate::remote::authority::{
    FILES, come_back, config, file, guarded_server, log_in, signed_in, stored, visit,
};
use crate::remote::mock;
use crate::remote::setup::{Setup, call};

#[tokio::test]
async fn a_sign_in_leaves_private_files_in_hermes_layout() {
    let (server, setup) = signed_in().await;
    let mode = |name| file(&setup, name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(""), FILES.map(mode)), (0o700, [0o600; 3]));

    let [mut tokens, client, metadata] = stored(&setup);
    let expiry = tokens.as_object_mut().unwrap().remove("expires_at").unwrap();
    assert!(expiry.as_f64().unwrap() > UNIX_EPOCH.elapsed().unwrap().as_secs_f64());
    assert_eq!(
        tokens,
        json!({
            "access_token": "the-access-token", "refresh_token": "the-refresh-token",
            "token_type": "Bearer", "expires_in": 3600, "origin": server.uri(),
        })
    );
    assert!(client["client_id"].as_str().unwrap().starts_with("client-"));
    assert_eq!(
        client["redirect_uris"],
        mock::bodies(&server).await.pop().unwrap()["redirect_uris"]
    );
    assert_eq!(client["token_endpoint_auth_method"], "none");
    assert_eq!(metadata["token_endpoint"], format!("{}/token", server.uri()));

    assert_eq!(call(&setup.host().await, json!({"say": "in"})).await, json!({"result": "in"}));
}

#[tokio::test]
async fn a_server_is_added_with_oauth_only_if_the_sign_in_succeeds() {
    let (server, setup) = (guarded_server().await, Setup::new(json!({})));
    for (answer, is_added) in [("error=access_denied", false), ("code=good", true)] {
        let mut add =
            setup.run(&["add", "s", "--url", &mock::url(&server), "--auth", "oauth"], &[]);
        come_back(&mut add, answer).await;
        assert_eq!(add.status().await.success(), is_added);
        assert_eq!(setup.host().await.registry().contains(mock::TOOL), is_added);
    }
}

#[tokio::test]
async fn the_tokens_of_a_replaced_server_go_to_no_other_and_stay_until_it_is_saved() {
    let ((_first, setup), second) = (signed_in().await, guarded_server().await);
    // As Hermes writes them, with no origin.
    let tokens = json!({"access_token": "for-the-first", "token_type": "Bearer"});
    fs::write(file(&setup, "s.json"), tokens.to_string()).unwrap();
    let url = mock::url(&second);
    for (tool, is_saved) in [("mistyped", false), ("act", true)] {
        let mut add = setup.run(
            &["add", "s", "--force", "--url", &url, "--auth", "oauth", "--include", tool],
            &[],
        );
        come_back(&mut add, "code=good").await;
        assert_eq!(
            (add.status().await.success(), stored(&setup)[0] != tokens),
            (is_saved, is_saved)
        );
    }
    assert!(!format!("{:?}", second.received_requests().await).contains("for-the-first"));
    assert!(setup.host().await.registry().contains(mock::TOOL));
}

#[tokio::test]
async fn an_unchecked_server_gets_only_the_tokens_of_its_own_origin() {
    let (here, elsewhere) = ("http://127.0.0.1:1/mcp", "http://127.0.0.1:2/mcp");
    let sound = |url| json!({"url": url, "auth": "oauth"});
    let flawed = |url| json!({"url": url, "auth": "oauth", "ssl_verify": [], "command": []});
    for (servers, status, are_kept) in [
        (json!({}), 0, false),
        (json!({"a_b": sound(elsewhere)}), 0, false),
        (json!({"a_b": flawed(elsewhere)}), 0, false),
        (json!({"a_b": sound(here)}), 0, true),
        (json!({"a_b": flawed(here)}), 0, true),
        (json!({"a.b": sound(here)}), 0, true),
        (json!({"a.b": sound(elsewhere)}), 2, true),
    ] {
        let setup = Setup::new(json!({"mcp_servers": servers}));
        fs::create_dir(file(&setup, "")).unwrap();
        fs::write(file(&setup, "a_b.json"), r#"{"access_token": "as-hermes-writes"}"#).unwrap();
        let add = ["add", "a_b", "--force", "--no-connect", "--url", here, "--auth", "oauth"];
        let code = setup.run(&add, &[]).status().await.code();
        assert_eq!(
            (code, file(&setup, "a_b.json").exists()),
            (Some(status), are_kept),
            "{servers}"
        );
    }
}

#[tokio::test]
async fn a_server_whose_tokens_cannot_be_saved_is_not_saved() {
    let (server, setup) = (guarded_server().await, Setup::new(json!({})));
    fs::create_dir_all(file(&setup, "s.json")).unwrap();
    let mut add = setup.run(&["add", "s", "--url", &mock::url(&server), "--auth", "oauth"], &[]);
    come_back(&mut add, "code=good").await;
    add.after("mcp-tokens/s.json: ").await;
    assert_eq!(add.status().await.code(), Some(1));
    let config = fs::read_to_string(setup.0.path().join("config.yaml")).unwrap();
    assert!(!config.contains("oauth"), "{config}");
}

#[tokio::test]
async fn a_failed_sign_in_keeps_the_old_files() {
    let (_server, setup) = signed_in().await;
    let before = stored(&setup);
    for (answer, reason) in
        [("error=access_denied", "access_denied"), ("code=bad", "invalid_grant")]
    {
        let (status, words) = log_in(&setup, answer).await;
        assert!(status.code() == Some(1) && words.contains(reason), "{words}");
        assert_eq!(stored(&setup), before);
    }
}

#[tokio::test]
async fn a_token_does_not_follow_the_url_to_another_origin() {
    let ((_first, setup), second) = (signed_in().await, guarded_server().await);
    setup.configure(config(&second));
    assert!(setup.host().await.registry().tools().is_empty());

    let requests = second.received_requests().await.unwrap();
    assert!(!requests.is_empty());
    for request in requests {
        let body = String::from_utf8_lossy(&request.body);
        assert!(
            !request.headers.contains_key("authorization") && !body.contains("the-refresh-token")
        );
    }
}

#[tokio::test]
async fn a_damaged_token_file_is_named_and_a_sign_in_mends_it() {
    let (_server, setup) = signed_in().await;
    fs::write(file(&setup, "s.json"), "{\n\"access_token\": \"the-acc").unwrap();
    let complaint = setup.run(&["gateway"], &[]).after("mcp-tokens/s.json: ").await;
    let advice = "it is damaged on line 2; ask the user to sign in with `hermes-ref mcp login s`";
    assert!(complaint.starts_with(advice), "{complaint}");

    assert!(log_in(&setup, "code=good").await.0.success());
    assert_eq!(call(&setup.host().await, json!({"say": "in"})).await, json!({"result": "in"}));
}

#[tokio::test]
async fn a_sign_in_outlasts_the_request_that_needed_it() {
    let server = guarded_server().await;
    let mut config = config(&server);
    config["mcp_servers"]["s"]["connect_timeout"] = 1.into();
    config["mcp_servers"]["s"]["reconnect"] =
        json!({"initial_backoff_seconds": 0.01, "initial_retries": 100});
    let (setup, (sender, mut pages)) = (Setup::new(config), tokio::sync::mpsc::unbounded_channel());
    let handlers = Handlers::default().on_sign_in(move |_, page| drop(sender.send(page.clone())));
    // Discovery ends when the first attempt to connect has run out of time.
    let host = setup.host_with(handlers).await;
    let mut changes = host.registry().changes();
    visit(&in_time(pages.recv()).await.unwrap(), "code=good").await;
    while !host.registry().contains(mock::TOOL) {
        in_time(changes.changed()).await.unwrap();
    }
    assert!(pages.try_recv().is_err());
}
