//! The files that Hermes and earlier releases share with the host.

use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use wiremock::Request;

use crate::remote::authority::{
    ACCESS_TOKEN, FILES, answer, config, connects, file, form, granted, guarded_server, has_seen,
    refusal, requests_to, sign_in, signed_in, store, store_as_hermes, stored,
};
use crate::remote::mock;
use crate::remote::setup::Setup;

#[tokio::test]
async fn hermes_tokens_stay_with_the_origin_of_their_first_use() {
    let (first, second) = (guarded_server().await, guarded_server().await);
    let setup = Setup::new(config(&first));
    store_as_hermes(&setup, &first, ACCESS_TOKEN);
    assert!(connects(&setup).await);

    setup.configure(config(&second));
    assert!(!connects(&setup).await);
    // Hermes refreshes them, and then they expire.
    store_as_hermes(&setup, &first, "old-refreshed");
    assert!(!connects(&setup).await);
    let expired =
        json!({"access_token": "old-expired", "refresh_token": "old-next", "expires_at": 1});
    store(&setup, "s.json", expired);
    fs::remove_file(file(&setup, "s.meta.json")).unwrap();
    let words = setup.run(&["gateway"], &[]).after("its tokens are for ").await;
    assert!(words.starts_with(&first.uri()) && words.contains("mcp login s"), "{words}");
    assert!(!has_seen(&second, ACCESS_TOKEN).await && !has_seen(&second, "old-").await);

    store_as_hermes(&setup, &first, ACCESS_TOKEN);
    setup.configure(config(&first));
    assert!(connects(&setup).await);
    setup.configure(config(&second));
    sign_in(&setup).await;
    assert!(connects(&setup).await && !has_seen(&second, "old-").await);
}

#[tokio::test]
async fn our_tokens_stay_bound_when_hermes_writes_them_again() {
    let ((_first, setup), second) = (signed_in().await, guarded_server().await);
    store(&setup, "s.json", json!({"access_token": "refreshed-by-hermes", "token_type": "Bearer"}));
    setup.configure(config(&second));
    assert!(!connects(&setup).await && !has_seen(&second, "refreshed-by-hermes").await);

    fs::write(file(&setup, "s.origin"), "{").unwrap();
    setup.run(&["gateway"], &[]).after("s.origin: it is damaged").await;
    assert!(!has_seen(&second, "refreshed-by-hermes").await);
}

#[tokio::test]
async fn a_sign_in_by_hermes_at_the_new_origin_is_taken_up() {
    let (first, second) = (guarded_server().await, guarded_server().await);
    let setup = Setup::new(config(&first));
    store_as_hermes(&setup, &first, "old-access-token");
    connects(&setup).await;
    setup.configure(config(&second));
    store_as_hermes(&setup, &second, ACCESS_TOKEN);
    assert!(connects(&setup).await);
}

#[tokio::test]
async fn a_configured_secret_does_not_follow_the_url_to_another_issuer() {
    let (first, second) = (guarded_server().await, guarded_server().await);
    let client = json!({"client_id": "mine", "client_secret": "plainwords"});
    let at = |url| json!({"mcp_servers": {"s": {"url": url, "auth": "oauth", "oauth": client}}});
    let setup = Setup::new(at(mock::url(&first)));
    sign_in(&setup).await;
    setup.configure(at(mock::url(&second)));
    let words = refusal(setup.run(&["login", "s"], &[])).await;
    assert!(words.contains(&format!("client_secret belongs to {}", first.uri())), "{words}");
}

#[tokio::test]
async fn the_files_of_release_0_1_0_open_whole() {
    let (server, other) = (guarded_server().await, guarded_server().await);
    answer(&server, "/token", granted()).await;
    let setup = Setup::new(config(&other));
    let released = [
        include_str!("tokens-0.1.0/s.json"),
        include_str!("tokens-0.1.0/s.client.json"),
        include_str!("tokens-0.1.0/s.meta.json"),
    ];
    for (name, text) in FILES.into_iter().zip(released) {
        store(&setup, name, text.replace("http://127.0.0.1:8123", &server.uri()).parse().unwrap());
    }
    let before = stored(&setup);
    assert!(!connects(&setup).await && !has_seen(&other, "stored-").await);

    setup.configure(config(&server));
    assert!(connects(&setup).await);
    let sent = form(&requests_to(&server, "/token").await[0]);
    assert_eq!(
        ["refresh_token", "client_id", "client_secret", "resource"].map(|name| sent[name].as_str()),
        ["stored-refresh-token", "stored-client", "stored-secret", &mock::url(&server)]
    );
    let after = stored(&setup);
    assert_eq!((&after[0]["scope"], &after[1..]), (&json!("read write"), &before[1..]));
}

#[tokio::test]
async fn a_refresh_holds_the_lock_that_hermes_takes() {
    let server = guarded_server().await;
    let setup = Setup::new(config(&server));
    store_as_hermes(&setup, &server, "old-access-token");
    let lock = Arc::new(File::create(file(&setup, "s.json.refresh.lock")).unwrap());
    let was_held = Arc::new(AtomicBool::new(false));
    let (hermes, found) = (Arc::clone(&lock), Arc::clone(&was_held));
    let grant = move |_: &Request| {
        found.store(hermes.try_lock().is_err(), Ordering::SeqCst);
        granted()
    };
    answer(&server, "/token", grant).await;
    assert!(connects(&setup).await && was_held.load(Ordering::SeqCst));
    assert_eq!(stored(&setup)[0]["hermes_issuer"], format!("{}/", server.uri()));
}
