//! Ties a server's tokens to one origin. The record is a file of its own, `NAME.origin`, since Hermes
//! keeps no field of ours when it writes the tokens.

use serde::{Deserialize, Serialize};

use super::digest;
use super::metadata::is_same_issuer;
use super::store::{Store, Tokens};

#[derive(Deserialize, Serialize)]
pub(super) struct Binding {
    origin: String,
    /// Of the access token that was last seen.
    token_sha256: String,
    issuer: Option<String>,
    client_id: Option<String>,
}

impl Binding {
    /// A refresh changes the tokens alone. Only a sign-in elsewhere changes the issuer and the client too.
    fn is_from_another_sign_in(&self, other: &Self) -> bool {
        let issuers = self.issuer.as_ref().zip(other.issuer.as_ref());
        let clients = self.client_id.as_ref().zip(other.client_id.as_ref());
        issuers.is_some_and(|(own, other)| !is_same_issuer(own, other))
            && clients.is_some_and(|(own, other)| own != other)
    }
}

/// The origin that `tokens` belong to. If nothing says which, it is `origin` from now on.
pub(super) fn bind(store: &Store, tokens: &Tokens, origin: &str) -> Result<String, String> {
    let token_sha256 = digest(&tokens.access_token);
    let recorded = store.binding();
    if let Ok(Some(recorded)) = &recorded
        && recorded.token_sha256 == token_sha256
        && tokens.origin.as_ref().is_none_or(|origin| *origin == recorded.origin)
    {
        return Ok(recorded.origin.clone());
    }
    let mut binding = Binding {
        origin: tokens.origin.as_deref().unwrap_or(origin).to_owned(),
        token_sha256,
        issuer: store.metadata().map(|metadata| metadata.identity().to_owned()),
        client_id: store.registration().ok().flatten().map(|client| client.client_id),
    };
    if tokens.origin.is_some() {
        // These tokens say it themselves, so they can be used from a read-only folder.
        let _ = store.save_binding(&binding);
    } else {
        if let Some(recorded) = recorded?.filter(|it| !it.is_from_another_sign_in(&binding)) {
            binding.origin = recorded.origin;
        }
        store.save_binding(&binding)?;
    }
    Ok(binding.origin)
}
