//! Where the gateway's bearer token comes from, and the file that stores it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::json;
use tokio::net::TcpListener;

use crate::remote::gateway::status;
use crate::remote::setup::Setup;

const VARIABLE: &str = "HERMES_REF_GATEWAY_TOKEN";
const HTTP: [&str; 3] = ["gateway", "--http", "0"];

fn token_file(setup: &Setup) -> PathBuf {
    setup.0.path().join("mcp-gateway-token")
}

#[tokio::test]
async fn gateways_that_start_at_once_share_one_private_token_and_keep_it() {
    let setup = Setup::new(json!({}));
    let mut tokens = Vec::new();
    for env in [&[][..], &[(VARIABLE, " ")]] {
        for mut gateway in [(); 3].map(|()| setup.run(&HTTP, env)) {
            let notice = gateway.after("bearer token in ").await;
            assert_eq!(notice, token_file(&setup).to_str().unwrap());
            let url = gateway.after("listening on ").await;
            let bearer = format!("Bearer {}", fs::read_to_string(token_file(&setup)).unwrap());
            assert_eq!(status(&url, &[]).await, 401);
            assert_eq!(status(&url, &[("authorization", &bearer)]).await, 200);
            tokens.push(bearer);
        }
    }
    assert!(tokens.iter().all(|token| *token == tokens[0] && token.len() >= 50));
    assert_eq!(token_file(&setup).metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn an_empty_or_open_file_keeps_the_gateway_from_starting() {
    for (content, mode, expected) in [
        ("", 0o600, "expected a token"),
        (" \n", 0o600, "expected a token"),
        ("one\ntwo", 0o600, "expected a token"),
        ("plainwords", 0o644, "(mode 0644)"),
        ("plainwords", 0o620, "(mode 0620)"),
    ] {
        let setup = Setup::new(json!({}));
        fs::write(token_file(&setup), content).unwrap();
        fs::set_permissions(token_file(&setup), Permissions::from_mode(mode)).unwrap();
        let mut gateway = setup.run(&HTTP, &[]);
        let words = gateway.after("mcp-gateway-token: ").await;
        assert!(words.contains(expected), "{words}");
        assert_eq!(gateway.status().await.code(), Some(2));
    }
}

#[tokio::test]
async fn the_operator_can_give_a_token_or_waive_it_on_loopback() {
    let setup = Setup::new(json!({}));
    let waived = ["gateway", "--http", "0", "--no-token"];
    let mut gateway = setup.run(&waived, &[]);
    assert_eq!(status(&gateway.after("listening on ").await, &[]).await, 200);
    setup.run(&HTTP, &[(VARIABLE, "given")]).after("listening on ").await;
    assert!(!token_file(&setup).exists());

    // The port is taken, so an attempt to bind it would end in another message.
    let taken = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = format!("0.0.0.0:{}", taken.local_addr().unwrap().port());
    for (mut gateway, expected) in [
        (setup.run(&["gateway", "--http", &address, "--no-token"], &[]), "from other machines"),
        (setup.run(&waived, &[(VARIABLE, "given")]), "drop one of them"),
    ] {
        gateway.after(expected).await;
        assert_eq!(gateway.status().await.code(), Some(2));
    }
}
