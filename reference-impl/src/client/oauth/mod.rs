//! A server's OAuth tokens: where they are kept, and when to refresh them or to sign in.

mod addresses;
mod binding;
mod browser;
mod callback;
mod device;
mod discovery;
mod error;
mod fields;
mod metadata;
mod refresh;
mod registration;
mod sign_in;
mod store;
mod token;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use url::Url;

use self::error::OAuthError;
use self::store::{Registration, Store, Tokens};
use super::handlers::OpenBrowser;
use super::net::Cookies;
use crate::config::secrets::Redactor;
use crate::config::{Home, HttpConfig, OAuthConfig};

pub(crate) struct OAuth {
    server: String,
    http: HttpConfig,
    config: OAuthConfig,
    store: Store,
    cookies: Cookies,
    browser: Option<OpenBrowser>,
    redactor: Arc<Redactor>,
    refreshes: TaskTracker,
    /// Held throughout a refresh or a sign-in, so that one of them serves every waiting request.
    memory: Arc<Mutex<Memory>>,
    /// Ends a sign-in that the user has not finished.
    stop: CancellationToken,
}

#[derive(Default)]
struct Memory {
    /// The authorization server has refused it, so it is not sent again.
    dead_refresh_token: Option<String>,
    last_sign_in: Option<sign_in::Attempt>,
}

/// A server's refusal of a request's credentials.
#[derive(Clone)]
pub(crate) struct Challenge {
    pub(crate) refused_token: Option<String>,
    /// `WWW-Authenticate`
    pub(crate) header: Option<String>,
    /// The token is valid and too weak, which no refresh can mend.
    pub(crate) needs_more_scope: bool,
}

enum Failure {
    NeedsSignIn(String),
    /// It may work later.
    Trouble(String),
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self::Trouble(reason)
    }
}

impl From<OAuthError> for Failure {
    fn from(error: OAuthError) -> Self {
        Self::Trouble(error.to_string())
    }
}

impl OAuth {
    /// `None` for a server that does not use OAuth.
    pub(crate) fn new(
        server: &str,
        http: &HttpConfig,
        home: &Home,
        browser: Option<OpenBrowser>,
        refreshes: TaskTracker,
        redactor: &Arc<Redactor>,
    ) -> Option<Self> {
        Some(Self {
            server: server.to_owned(),
            config: http.oauth.clone()?,
            http: http.clone(),
            store: Store::new(home.token_folder(), server),
            cookies: Cookies::default(),
            browser,
            refreshes,
            redactor: Arc::clone(redactor),
            memory: Arc::default(),
            stop: CancellationToken::new(),
        })
    }

    /// Shares the server's cookies, since its load balancer may serve the token endpoint too.
    pub(crate) fn with_cookies(self, cookies: &Cookies) -> Self {
        Self { cookies: cookies.clone(), ..self }
    }

    /// `stop` is cancelled when the server is no longer wanted.
    pub(crate) fn until(self, stop: &CancellationToken) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// The token for a request. With none, the request goes without and draws a challenge.
    pub(crate) async fn access_token(self: &Arc<Self>) -> Result<Option<String>, String> {
        let Ok(tokens) = self.tokens() else { return Ok(None) };
        let stale = Some(tokens.access_token.clone());
        if tokens.have_expired() {
            match self.refresh(None, stale).await {
                Ok(()) => return Ok(self.tokens().ok().map(|tokens| tokens.access_token)),
                Err(Failure::Trouble(reason)) => return Err(reason),
                Err(Failure::NeedsSignIn(_)) => {}
            }
        } else if tokens.are_due() && self.memory.try_lock().is_ok() {
            // The token is still good, so no request waits for this.
            drop(self.refresh(None, stale));
        }
        Ok(Some(tokens.access_token))
    }

    /// Gets a better token into the store, or says what the user must do.
    pub(crate) async fn meet(self: &Arc<Self>, challenge: &Challenge) -> Result<(), String> {
        let outcome = if challenge.needs_more_scope {
            Err(Failure::NeedsSignIn("it wants more permissions than were granted".to_owned()))
        } else {
            self.refresh(challenge.header.clone(), challenge.refused_token.clone()).await
        };
        // The handler of a sign-in has no way to show a device code.
        match (outcome, self.browser.as_ref().filter(|_| !self.config.device_flow)) {
            (Ok(()), _) => Ok(()),
            (Err(Failure::Trouble(reason)), _) => Err(reason),
            (Err(Failure::NeedsSignIn(_)), Some(browser)) => {
                self.sign_in_for(challenge, browser).await
            }
            (Err(Failure::NeedsSignIn(reason)), None) => Err(format!(
                "{reason}; ask the user to sign in with `hermes-ref mcp login {}`",
                self.server
            )),
        }
    }

    /// Whether there are tokens for this server, be they valid or not.
    pub(crate) fn has_tokens(&self) -> bool {
        self.tokens().is_ok()
    }

    /// Read afresh each time, since another process may have refreshed them or signed in.
    fn tokens(&self) -> Result<Tokens, Failure> {
        let stored = self.store.tokens().map_err(Failure::NeedsSignIn)?;
        let tokens =
            stored.ok_or_else(|| Failure::NeedsSignIn("it needs authorization".to_owned()))?;
        // The entry may have been pointed at another server, which must not get this one's token.
        let origin = self.origin();
        let bound = binding::bind(&self.store, &tokens, &origin).map_err(Failure::NeedsSignIn)?;
        if bound != origin {
            let reason = format!("it needs authorization, since its tokens are for {bound}");
            return Err(Failure::NeedsSignIn(reason));
        }
        tokens
            .refresh_token
            .iter()
            .chain([&tokens.access_token])
            .for_each(|token| self.redactor.learn(token));
        Ok(tokens)
    }

    fn origin(&self) -> String {
        self.http.url.origin().ascii_serialization()
    }

    /// The URL without its secrets, since the authorization server and the browser are told it.
    fn public_url(&self) -> Url {
        let (mut url, is_public) =
            (self.http.url.clone(), |value: &str| self.redactor.redact(value) == value);
        let _ = (url.set_username(""), url.set_password(None));
        if !url.query_pairs().all(|(_, value)| is_public(&value)) {
            url.set_query(None);
        }
        url
    }

    fn configured_client(&self) -> Option<Registration> {
        let (client_id, client_secret) =
            (self.config.client_id.clone()?, self.config.client_secret.clone());
        Some(Registration {
            client_id,
            client_secret,
            token_endpoint_auth_method: self.config.token_endpoint_auth_method.clone(),
            ..Registration::default()
        })
    }
}

/// Whether two servers have the same token files, as `a.b` and `a_b` do.
pub(crate) fn share_files(home: &Home, one: &str, other: &str) -> bool {
    Store::new(home.token_folder(), one) == Store::new(home.token_folder(), other)
}

/// Something that stays the same through refreshes, and changes when the user signs in anew.
pub(crate) fn sign_in_id(home: &Home, server: &str) -> Option<String> {
    Some(Store::new(home.token_folder(), server).tokens().ok()??.sign_in_id())
}

/// Deletes what is stored for `server`. Returns whether there was anything.
pub(crate) fn forget(home: &Home, server: &str) -> Result<bool, String> {
    Store::new(home.token_folder(), server).delete()
}

/// Copies what is stored for `server` from one home to another.
pub(crate) async fn transfer(from: &Home, to: &Home, server: &str) -> Result<(), String> {
    let [from, to] = [from, to].map(|home| Store::new(home.token_folder(), server));
    let _lock = to.lock().await?;
    to.copy_from(&from)
}

/// SHA-256, in the encoding of PKCE.
fn digest(secret: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(secret))
}

/// A limit on each exchange with an authorization server.
async fn in_time<T>(
    exchange: impl Future<Output = Result<T, OAuthError>>,
) -> Result<T, OAuthError> {
    tokio::time::timeout(Duration::from_secs(30), exchange)
        .await
        .map_err(|_| OAuthError::TimedOut)?
}
