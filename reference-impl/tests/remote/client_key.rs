//! Client certificates whose private key is encrypted.

use std::fs;
use std::sync::Arc;

use pkcs8::PrivateKeyInfoRef;
use pkcs8::der::pem::LineEnding;
use pkcs8::pkcs5::pbes2::Parameters;
use rcgen::{CertifiedKey, KeyPair};
use rustls::pki_types::PrivateKeyDer;
use rustls::server::WebPkiClientVerifier;
use rustls::{RootCertStore, ServerConfig, ServerConnection};
use serde_json::json;
use tokio::net::TcpListener;

use crate::in_time;
use crate::remote::setup::{Setup, cryptography};

const PASSWORD: &str = "correct horse";

/// One certificate stands for the server, the client and the authority of both.
async fn prepare(password: Option<&str>) -> (Setup, TcpListener, CertifiedKey<KeyPair>) {
    let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let cipher = Parameters::generate_pbkdf2_sha256_aes256cbc(2048, b"some salt", [7; 16]).unwrap();
    let key = PrivateKeyInfoRef::try_from(identity.signing_key.serialized_der()).unwrap();
    let key = key.encrypt_with_params(cipher, PASSWORD).unwrap();

    let (setup, listener) =
        (Setup::new(json!({})), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let [cert_file, key_file] = ["cert.pem", "key.pem"].map(|name| setup.0.path().join(name));
    fs::write(&cert_file, identity.cert.pem()).unwrap();
    key.write_pem_file(&key_file, "ENCRYPTED PRIVATE KEY", LineEnding::LF).unwrap();
    let files: Vec<_> =
        [cert_file.to_str(), key_file.to_str(), password].into_iter().flatten().collect();
    let url = format!("https://{}/mcp", listener.local_addr().unwrap());
    setup.configure(
        json!({"mcp_servers": {"s": {"url": url, "ssl_verify": cert_file, "client_cert": files}}}),
    );
    (setup, listener, identity)
}

#[tokio::test]
async fn the_right_password_unlocks_the_key_for_the_handshake() {
    let (setup, listener, CertifiedKey { cert, signing_key }) = prepare(Some(PASSWORD)).await;
    let provider = cryptography();
    let mut roots = RootCertStore::empty();
    roots.add(cert.der().clone()).unwrap();
    let key = PrivateKeyDer::try_from(signing_key.serialize_der()).unwrap();
    let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(verifier.build().unwrap())
        .with_single_cert(vec![cert.der().clone()], key);
    let mut tls = ServerConnection::new(Arc::new(config.unwrap())).unwrap();

    let _gateway = setup.run(&["gateway"], &[]);
    let mut socket = in_time(listener.accept()).await.unwrap().0.into_std().unwrap();
    socket.set_nonblocking(false).unwrap();
    let handshake = tokio::task::spawn_blocking(move || tls.complete_io(&mut socket).map(|_| tls));
    let tls = in_time(handshake).await.unwrap().unwrap();
    assert_eq!(tls.peer_certificates().unwrap(), [cert.der().clone()]);
}

#[tokio::test]
async fn a_wrong_or_missing_password_is_said_to_be_so() {
    for password in [Some("battery staple"), None] {
        let (setup, ..) = prepare(password).await;
        let complaint = setup.run(&["gateway"], &[]).after("client_cert: the password for ").await;
        assert!(
            complaint.contains("key.pem is missing or wrong") && !complaint.contains("battery")
        );
    }
}
