//! An authorization server's metadata (RFC 8414).

use serde::Serialize;
use serde_json::{Value, json};
use url::Url;

use super::error::OAuthError;
use super::transport::{is_secure, redacted_url};

/// Kept whole, since Hermes reads other fields of it.
#[derive(Clone, Serialize)]
pub(super) struct Metadata(Value);

impl Metadata {
    /// `None` if it is some other document.
    pub(super) fn new(document: Value) -> Option<Self> {
        document["token_endpoint"].is_string().then_some(Self(document))
    }

    /// The endpoints that revision 2025-03-26 gives a server with no metadata. It demands PKCE of
    /// every server, and such a one has no place to say so.
    pub(super) fn default_at(origin: &str) -> Self {
        Self(json!({
            "authorization_endpoint": format!("{origin}/authorize"),
            "token_endpoint": format!("{origin}/token"),
            "registration_endpoint": format!("{origin}/register"),
            "code_challenge_methods_supported": ["S256"],
        }))
    }

    /// Only metadata that was published has one.
    pub(super) fn issuer(&self) -> Option<&str> {
        self.0["issuer"].as_str()
    }

    /// What tells this authorization server from another.
    pub(super) fn identity(&self) -> &str {
        self.issuer().or(self.0["token_endpoint"].as_str()).unwrap_or_default()
    }

    pub(super) fn is_same_server(&self, other: &Self) -> bool {
        is_same_issuer(self.identity(), other.identity())
    }

    /// Refuses one to which a secret would travel in clear.
    pub(super) fn endpoint(&self, name: &'static str) -> Result<Url, OAuthError> {
        let url = self.0[name].as_str().and_then(|url| Url::parse(url).ok());
        let url = url.ok_or(OAuthError::NoEndpoint(name))?;
        if !is_secure(&url) {
            return Err(OAuthError::Insecure { what: name, url: redacted_url(&url) });
        }
        Ok(url)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        !self.0[name].is_null()
    }

    pub(super) fn is_true(&self, name: &str) -> bool {
        self.0[name] == true
    }

    pub(super) fn lists(&self, name: &str, item: &str) -> bool {
        self.0[name].as_array().is_some_and(|items| items.iter().any(|it| it == item))
    }
}

/// Hermes stores an issuer with a slash added.
pub(super) fn is_same_issuer(one: &str, other: &str) -> bool {
    one.trim_end_matches('/') == other.trim_end_matches('/')
}
