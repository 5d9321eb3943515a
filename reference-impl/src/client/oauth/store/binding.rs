//! Ties a server's tokens to one origin. The record is a file of its own, `NAME.origin`, since Hermes
//! keeps no field of ours when it writes the tokens.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Store, Tokens, without_nulls};
use crate::client::oauth::metadata::is_same_issuer;
use crate::client::oauth::{OAuthError, digest};

/// `NAME.origin`
#[derive(Deserialize, Serialize)]
struct Binding {
    origin: String,
    /// The digest of the access token that was last seen.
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

impl Store {
    /// The origin that `tokens` belong to. If nothing says which, it is `origin` from now on.
    pub(in crate::client::oauth) fn bind(
        &self,
        tokens: &Tokens,
        origin: &str,
    ) -> Result<String, OAuthError> {
        let token_sha256 = digest(&tokens.access_token);
        let recorded = self.read::<Binding>("origin");
        if let Ok(Some(recorded)) = &recorded
            && recorded.token_sha256 == token_sha256
            && tokens.origin.as_ref().is_none_or(|origin| *origin == recorded.origin)
        {
            return Ok(recorded.origin.clone());
        }
        let mut binding = Binding {
            origin: tokens.origin.as_deref().unwrap_or(origin).to_owned(),
            token_sha256,
            issuer: self.metadata().map(|metadata| metadata.identity().to_owned()),
            client_id: self.registration().ok().flatten().map(|client| client.client_id),
        };
        if tokens.origin.is_some() {
            // These tokens say it themselves, so they can be used from a read-only folder.
            let _ = self.write("origin", &without_nulls(json!(binding)));
        } else {
            if let Some(recorded) = recorded?.filter(|it| !it.is_from_another_sign_in(&binding)) {
                binding.origin = recorded.origin;
            }
            self.write("origin", &without_nulls(json!(binding)))?;
        }
        Ok(binding.origin)
    }
}
