//! The authorization code flow, with PKCE.

use tokio::time::timeout;
use url::Url;

use super::SignIn;
use super::callback::{Callback, parameter};
use crate::client::net;
use crate::client::oauth::error::OAuthError;
use crate::client::oauth::store::{Registration, Tokens};
use crate::client::oauth::{digest, token};

const GRANT_TYPE: &str = "authorization_code";

impl SignIn<'_> {
    /// `earlier` is the last registration at this authorization server.
    pub(super) async fn with_browser(
        mut self,
        earlier: Option<Registration>,
        may_reuse_earlier: bool,
        show: impl FnOnce(&Url, Option<&str>),
    ) -> Result<(Registration, Tokens), OAuthError> {
        let mut page = self.metadata.endpoint("authorization_endpoint")?;
        if !self.metadata.lists("code_challenge_methods_supported", "S256") {
            return Err(OAuthError::NoPkce);
        }
        let earlier_uri =
            earlier.as_ref().and_then(|it| it.redirect_uris.as_ref()?.first().cloned());
        let callback = Callback::open(&self.transport.oauth.config, earlier_uri.as_deref()).await?;
        let redirect_uri = callback.redirect_uri.clone();
        let earlier =
            earlier.filter(|_| may_reuse_earlier && earlier_uri.as_ref() == Some(&redirect_uri));
        let mut client = match self.client.take().or(earlier).or_else(|| self.document_client()) {
            Some(client) => client,
            None => self.register(GRANT_TYPE, &redirect_uri).await?,
        };
        client.redirect_uris = Some(vec![redirect_uri.clone()]);

        let verifier = net::random_token()?;
        page.query_pairs_mut()
            .append_pair("response_type", "code")
            .append_pair("client_id", &client.client_id)
            .append_pair("state", &net::random_token()?)
            .append_pair("code_challenge", &digest(&verifier))
            .append_pair("code_challenge_method", "S256")
            .append_pair("redirect_uri", &redirect_uri)
            .append_pair("resource", self.resource)
            .extend_pairs(self.scope.map(|scope| ("scope", scope)));
        show(&page, None);
        let visit = timeout(self.timeout, callback.visit(&page)).await;
        let code = self.code_in(&visit.map_err(|_| OAuthError::NobodySignedIn(self.timeout))??)?;

        let grant = [
            ("grant_type", GRANT_TYPE),
            ("code", &code),
            ("code_verifier", &verifier),
            ("redirect_uri", &redirect_uri),
            ("resource", self.resource),
        ];
        let tokens =
            token::request(&mut self.transport, self.metadata, &mut client, &grant).await?;
        Ok((client, tokens))
    }

    /// The client whose id is the URL of its metadata, if the authorization server takes one.
    fn document_client(&self) -> Option<Registration> {
        let client_id = self.transport.oauth.config.client_metadata_url.clone()?;
        let is_taken = self.metadata.is_true("client_id_metadata_document_supported");
        is_taken.then(|| Registration { client_id, ..Registration::default() })
    }

    /// The code in the callback's URL. `iss` is checked first (RFC 9207), since another server's
    /// error must not be shown either.
    fn code_in(&self, visit: &Url) -> Result<String, OAuthError> {
        let is_from_issuer = match parameter(visit, "iss") {
            Some(iss) => self.metadata.issuer() == Some(&iss),
            None => !self.metadata.is_true("authorization_response_iss_parameter_supported"),
        };
        if !is_from_issuer {
            return Err(OAuthError::WrongIss);
        }
        match (parameter(visit, "error"), parameter(visit, "code")) {
            (None, Some(code)) => Ok(code),
            (error, _) => Err(OAuthError::Denied {
                code: self.transport.quote(error),
                description: self.transport.quote(parameter(visit, "error_description")),
            }),
        }
    }
}
