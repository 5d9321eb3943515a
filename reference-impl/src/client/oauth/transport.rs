//! The HTTP requests of one sign-in or refresh, with the entry's TLS settings and the user's proxy.

use std::collections::HashMap;
use std::sync::Arc;

use reqwest::header::{ACCEPT, AUTHORIZATION, USER_AGENT};
use reqwest::{Client, Method, RequestBuilder, Response};
use touchstone_support::text::clip;
use url::{Origin, Position, Url};

use super::OAuth;
use super::addresses::AddressGuard;
use super::error::{OAuthError, is_outage};
use super::fields::Fields;
use crate::client::net;

const MAX_RESPONSE_BYTES: usize = 1 << 20;

pub(super) struct Transport<'a> {
    pub(super) oauth: &'a OAuth,
    /// One for each origin, so that none gets another's cookies or headers.
    clients: HashMap<Origin, Client>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Redirects {
    /// For a request that holds a secret.
    SameOrigin,
    AnyOrigin,
}

impl<'a> Transport<'a> {
    pub(super) fn new(oauth: &'a OAuth) -> Self {
        Self { oauth, clients: HashMap::new() }
    }

    /// The document at `url` and where it was found in the end, or `None` if there is none.
    pub(super) async fn get(&mut self, url: &Url) -> Result<Option<(Url, Fields)>, OAuthError> {
        let response = self.send(Method::GET, url, Redirects::AnyOrigin, |it| it).await?;
        let (status, found_at) = (response.status(), response.url().clone());
        if !status.is_success() && !is_outage(status) {
            return Ok(None);
        }
        Ok(Some((found_at, self.read(response, |_| true).await?)))
    }

    /// The answer is a success if it has the field `expected`. Some servers fail with status 200.
    pub(super) async fn post(
        &mut self,
        url: &Url,
        redirects: Redirects,
        expected: &'static str,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Fields, OAuthError> {
        let response = self.send(Method::POST, url, redirects, fill).await?;
        let is_no_error = |it: &Fields| it.text(expected).is_some() || it.error().0.is_none();
        let fields = self.read(response, is_no_error).await?;
        match fields.text(expected) {
            Some(_) => Ok(fields),
            None => Err(OAuthError::MissingField { url: redacted_url(url), field: expected }),
        }
    }

    /// Follows redirects, and leaves the body unread.
    pub(super) async fn send(
        &mut self,
        method: Method,
        url: &Url,
        redirects: Redirects,
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response, OAuthError> {
        let (mut url, mut followed) = (url.clone(), 0);
        loop {
            let mut request = self.client(&url).await?.request(method.clone(), url.clone());
            if let Some(name) = &self.oauth.config.user_agent {
                request = request.header(USER_AGENT, name);
            }
            let sent = fill(request.header(ACCEPT, "application/json")).send().await;
            let response = sent.map_err(|error| no_answer(&url, net::cause(&error)))?;
            let Some(target) = net::redirect_target(&response) else { return Ok(response) };
            let keeps_method =
                method == Method::GET || matches!(response.status().as_u16(), 307 | 308);
            let is_allowed = redirects == Redirects::AnyOrigin || target.origin() == url.origin();
            if !keeps_method || !is_allowed || followed == net::MAX_REDIRECTS {
                return Err(OAuthError::Redirected {
                    from: redacted_url(&url),
                    to: redacted_url(&target),
                });
            }
            (url, followed) = (target, followed + 1);
        }
    }

    /// The client for the origin of `url`. Any origin but the server's own must be secure, and
    /// passes the [`AddressGuard`].
    async fn client(&mut self, url: &Url) -> Result<Client, OAuthError> {
        if let Some(client) = self.clients.get(&url.origin()) {
            return Ok(client.clone());
        }
        let server = &self.oauth.http;
        let client = if url.origin() == server.url.origin() {
            // A gateway in front of the server wants the entry's headers on every path.
            let mut server = server.clone();
            server.headers.retain(|(name, _)| AUTHORIZATION != name.as_str());
            net::server_client(&server, &self.oauth.cookies)?
        } else {
            if !is_secure(url) {
                return Err(OAuthError::Insecure { what: "OAuth service", url: redacted_url(url) });
            }
            // With no certificate to check, a name that resolves to loopback proves too little.
            if url.scheme() == "http" && !net::is_loopback(&server.url) {
                return Err(OAuthError::InternalAddress(redacted_url(url)));
            }
            let guard = AddressGuard::new(server, url);
            guard.check_literal().await?;
            net::build(net::third_party_builder(url, server)?.dns_resolver(Arc::new(guard)))?
        };
        self.clients.insert(url.origin(), client.clone());
        Ok(client)
    }

    async fn read(
        &self,
        response: Response,
        is_no_error: impl Fn(&Fields) -> bool,
    ) -> Result<Fields, OAuthError> {
        let (status, url) = (response.status(), response.url().clone());
        let body = net::body(response, MAX_RESPONSE_BYTES).await;
        let body = body.map_err(|error| no_answer(&url, error.to_string()))?;
        if body.len() > MAX_RESPONSE_BYTES {
            return Err(OAuthError::TooLarge(redacted_url(&url)));
        }
        let fields = Fields::parse(&body);
        if status.is_success() && is_no_error(&fields) {
            return Ok(fields);
        }
        let (code, description) = fields.error();
        let (code, description) = (self.quote(code).to_lowercase(), self.quote(description));
        Err(OAuthError::Refused { url: redacted_url(&url), status, code, description })
    }

    /// Makes a server's text fit for a message. It may repeat a secret that the server was sent.
    pub(super) fn quote(&self, text: Option<String>) -> String {
        clip(&self.oauth.redactor.redact(&text.unwrap_or_default()), 300)
    }
}

pub(super) fn is_secure(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && net::is_loopback(url))
}

/// A URL for a message, without the parts that may hold a secret.
pub(super) fn redacted_url(url: &Url) -> String {
    let (scheme, rest) = (url.scheme(), &url[Position::BeforeHost..Position::AfterPath]);
    clip(&format!("{scheme}://{rest}"), 200)
}

fn no_answer(url: &Url, cause: String) -> OAuthError {
    OAuthError::Unreachable { url: url.origin().ascii_serialization(), cause }
}
