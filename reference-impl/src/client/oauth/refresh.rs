//! Exchanges the refresh token for new tokens, under a file lock that Hermes takes too.

use std::sync::Arc;

use super::discovery::{Discovery, discover};
use super::error::{OAuthError, TokenError};
use super::metadata::{Metadata, is_same_issuer};
use super::store::Tokens;
use super::transport::Transport;
use super::{OAuth, token};

/// The errors after which a refresh token is of no use: RFC 6749's, and those of GitHub, Slack and
/// others that have codes of their own.
const DEAD_GRANT_CODES: [&str; 12] = [
    "invalid_grant",
    "invalid_client",
    "unauthorized_client",
    "access_denied",
    "bad_refresh_token",
    "expired_token",
    "incorrect_client_credentials",
    "invalid_refresh_token",
    "invalid_token",
    "token_expired",
    "token_inactive",
    "token_revoked",
];

impl OAuth {
    /// Makes sure that the store holds an access token other than `stale`. The work starts at once,
    /// and goes on if the future is dropped.
    pub(super) fn refresh(
        self: &Arc<Self>,
        challenge: Option<String>,
        stale: Option<String>,
    ) -> impl Future<Output = Result<(), TokenError>> + use<> {
        let oauth = Arc::clone(self);
        // As a task: if a caller's deadline cut it short, a rotated token would be lost for good.
        let task = self.refreshes.spawn(async move {
            let mut state = oauth.state.lock().await;
            oauth.tokens()?;
            let _lock = oauth.store.lock().await?;
            // Whoever held the lock may have done the work, and used up the refresh token.
            let tokens = oauth.tokens()?;
            if Some(&tokens.access_token) != stale.as_ref() && !tokens.have_expired() {
                return Ok(());
            }
            if tokens.refresh_token.is_none() || tokens.refresh_token == state.dead_refresh_token {
                return Err(TokenError::Expired);
            }
            let renewed = oauth.exchange(&tokens, challenge.as_deref()).await;
            if renewed.as_ref().is_err_and(|error| !matches!(error, TokenError::Refresh(_))) {
                state.dead_refresh_token = tokens.refresh_token;
            }
            Ok(oauth.store.save_tokens(&renewed?)?)
        });
        async { task.await.map_err(OAuthError::Task)? }
    }

    async fn exchange(
        &self,
        tokens: &Tokens,
        challenge: Option<&str>,
    ) -> Result<Tokens, TokenError> {
        let stored = self.store.registration().map_err(TokenError::Unusable)?;
        let stored_method = stored.as_ref().and_then(|it| it.token_endpoint_auth_method.clone());
        let mut client = self.configured_client().or(stored).ok_or(TokenError::Expired)?;
        client.token_endpoint_auth_method =
            self.config.token_endpoint_auth_method.clone().or(stored_method);

        let mut transport = Transport::new(self);
        let (metadata, resource) = self.find_issuer(&mut transport, tokens, challenge).await?;
        let grant = [
            ("grant_type", "refresh_token"),
            ("refresh_token", tokens.refresh_token.as_deref().unwrap_or_default()),
            ("resource", &resource),
        ];
        match token::request(&mut transport, &metadata, &mut client, &grant).await {
            Ok(mut renewed) => {
                // What the answer leaves out stays as it was.
                renewed.refresh_token = renewed.refresh_token.or(tokens.refresh_token.clone());
                renewed.scope = renewed.scope.or(tokens.scope.clone());
                renewed.hermes_issuer.clone_from(&tokens.hermes_issuer);
                renewed.sign_in = Some(tokens.sign_in_id());
                renewed.origin = Some(self.origin());
                Ok(renewed)
            }
            Err(error) if !error.is_transient() && DEAD_GRANT_CODES.contains(&error.code()) => {
                Err(TokenError::Expired)
            }
            Err(error @ OAuthError::Insecure { .. }) => Err(TokenError::Unusable(error)),
            Err(error) => Err(error.into()),
        }
    }

    /// The authorization server that issued `tokens`, and the resource that they are for.
    async fn find_issuer(
        &self,
        transport: &mut Transport<'_>,
        tokens: &Tokens,
        challenge: Option<&str>,
    ) -> Result<(Metadata, String), TokenError> {
        let known = self.store.metadata();
        let issuer = known.as_ref().map(Metadata::identity).or(tokens.hermes_issuer.as_deref());
        let is_issuer = |metadata: &Metadata| {
            issuer.is_none_or(|issuer| is_same_issuer(issuer, metadata.identity()))
        };
        match (discover(transport, challenge, is_issuer).await, &known) {
            (Ok(found), Some(known)) if found.metadata.issuer().is_none() => {
                Ok((known.clone(), found.resource))
            }
            (Ok(Discovery { metadata, resource, .. }), _) if is_issuer(&metadata) => {
                Ok((metadata, resource))
            }
            (Ok(_), _) => Err(TokenError::IssuerChanged),
            (Err(_), Some(known)) => Ok((known.clone(), self.public_url().into())),
            (Err(error), None) => Err(error.into()),
        }
    }
}
