//! The PEM files of an entry's `ssl_verify` and `client_cert`.

use std::path::Path;

use pkcs8::der::pem::LineEnding;
use pkcs8::{EncryptedPrivateKeyInfoRef, SecretDocument};
use reqwest::{Certificate, Identity};
use touchstone_support::text;

use crate::config::ClientCertificate;

const LARGEST_PEM: u64 = 4 << 20;

/// `key` is the setting that names the file.
pub(super) fn authorities(key: &str, path: &Path) -> Result<Vec<Certificate>, String> {
    let bundle = Certificate::from_pem_bundle(read_pem(key, path)?.as_bytes()).ok();
    bundle
        .filter(|bundle| !bundle.is_empty())
        .ok_or_else(|| format!("{key}: {} holds no PEM certificate", path.display()))
}

pub(super) fn identity(files: &ClientCertificate) -> Result<Identity, String> {
    const BEGIN: &str = "-----BEGIN ENCRYPTED PRIVATE KEY-----";
    const END: &str = "-----END ENCRYPTED PRIVATE KEY-----";
    let (chain, mut key) =
        (read_pem("client_cert", &files.chain)?, read_pem("client_key", &files.key)?);
    if let Some(encrypted) =
        key.find(BEGIN).and_then(|start| key.get(start..key.find(END)? + END.len()))
    {
        key = files.password.as_ref().and_then(|password| decrypt(encrypted, password)).ok_or_else(|| {
            format!("client_cert: the password for {} is missing or wrong; write [certificate, key, password]", files.key.display())
        })?;
    } else if files.key == files.chain {
        key.clear();
    }
    Identity::from_pem(format!("{chain}\n{key}").as_bytes()).map_err(|_| {
        format!(
            "client_cert: expected a PEM certificate in {} and its key in {}",
            files.chain.display(),
            files.key.display()
        )
    })
}

fn decrypt(pem: &str, password: &str) -> Option<String> {
    let (_, document) = SecretDocument::from_pem(pem).ok()?;
    let key =
        EncryptedPrivateKeyInfoRef::try_from(document.as_bytes()).ok()?.decrypt(password).ok()?;
    Some(key.to_pem("PRIVATE KEY", LineEnding::LF).ok()?.to_string())
}

fn read_pem(key: &str, path: &Path) -> Result<String, String> {
    text::read(path, LARGEST_PEM).map_err(|error| format!("{key}: {}: {error}", path.display()))
}
