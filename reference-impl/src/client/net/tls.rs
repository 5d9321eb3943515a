//! The PEM files of an entry's `ssl_verify` and `client_cert`.

use std::path::{Path, PathBuf};

use pkcs8::der::pem::LineEnding;
use pkcs8::{EncryptedPrivateKeyInfoRef, SecretDocument};
use reqwest::{Certificate, Identity};
use touchstone_support::text;

use crate::config::ClientCertificate;

const MAX_PEM_BYTES: u64 = 4 << 20;

/// What is wrong with a PEM file. `key` is the setting or the variable that names it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PemError {
    #[error("{key}: {path}: {error}")]
    Unreadable { key: &'static str, path: PathBuf, error: text::ReadError },
    #[error("{key}: {path} holds no PEM certificate")]
    NoCertificate { key: &'static str, path: PathBuf },
    #[error(
        "client_cert: the password for {0} is missing or wrong; write [certificate, key, password]"
    )]
    Password(PathBuf),
    #[error("client_cert: expected a PEM certificate in {0} and its key in {1}")]
    NoIdentity(PathBuf, PathBuf),
}

/// The CA certificates in the file at `path`, which the setting `key` names.
pub(super) fn authorities(key: &'static str, path: &Path) -> Result<Vec<Certificate>, PemError> {
    let bundle = Certificate::from_pem_bundle(read_pem(key, path)?.as_bytes()).ok();
    bundle.filter(|it| !it.is_empty()).ok_or(PemError::NoCertificate { key, path: path.into() })
}

/// The client's certificate and key. An encrypted PKCS #8 key is decrypted, since rustls reads none.
pub(super) fn identity(files: &ClientCertificate) -> Result<Identity, PemError> {
    const BEGIN: &str = "-----BEGIN ENCRYPTED PRIVATE KEY-----";
    const END: &str = "-----END ENCRYPTED PRIVATE KEY-----";
    let chain = read_pem("client_cert", &files.chain)?;
    let mut key = read_pem("client_key", &files.key)?;
    if let Some(encrypted) = key.find(BEGIN).and_then(|at| key.get(at..key.find(END)? + END.len()))
    {
        let decrypted = files.password.as_ref().and_then(|password| decrypt(encrypted, password));
        key = decrypted.ok_or_else(|| PemError::Password(files.key.clone()))?;
    } else if files.key == files.chain {
        key.clear();
    }
    Identity::from_pem(format!("{chain}\n{key}").as_bytes())
        .map_err(|_| PemError::NoIdentity(files.chain.clone(), files.key.clone()))
}

fn decrypt(pem: &str, password: &str) -> Option<String> {
    let (_, document) = SecretDocument::from_pem(pem).ok()?;
    let key =
        EncryptedPrivateKeyInfoRef::try_from(document.as_bytes()).ok()?.decrypt(password).ok()?;
    Some(key.to_pem("PRIVATE KEY", LineEnding::LF).ok()?.to_string())
}

fn read_pem(key: &'static str, path: &Path) -> Result<String, PemError> {
    let unreadable = |error| PemError::Unreadable { key, path: path.into(), error };
    text::read(path, MAX_PEM_BYTES).map_err(unreadable)
}
