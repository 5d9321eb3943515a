//! Sends one HTTP request to a server. It adds the token, follows redirects within the origin, and
//! answers OAuth challenges.

mod probe;

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use reqwest::header::{
    ACCEPT, AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION,
    WWW_AUTHENTICATE,
};
use reqwest::{Body, Client, Method, Response, StatusCode};
use url::Url;

use self::probe::Attempt;
use super::error_response::ErrorResponse;
use super::retry_after::RetryAfter;
use crate::client::net;
use crate::client::oauth::{Challenge, OAuth, OAuthError};
use crate::client::wire::error::TransportError;
use crate::config::secrets::Redactor;
use crate::rpc::Delivery;

/// A refresh, a sign-in if that did not help, and one more for a wider scope.
const MAX_CHALLENGES: usize = 3;

pub(crate) struct Endpoint {
    pub(crate) url: Url,
    pub(crate) client: Client,
    pub(crate) oauth: Option<Arc<OAuth>>,
    pub(crate) retry_after: RetryAfter,
    pub(crate) redactor: Arc<Redactor>,
}

/// An HTTP request, in a form that can be sent more than once.
#[derive(Default)]
pub(super) struct Outgoing {
    method: Method,
    /// In place of the configured one, and of the same origin.
    pub(super) url: Option<Url>,
    pub(super) headers: HeaderMap,
    pub(super) body: Option<(Bytes, Delivery)>,
    /// If `body` holds a request.
    pub(super) request: Option<Posted>,
    pub(super) is_in_session: bool,
    /// It opens the stream of list changes, so a `Retry-After` for it must not delay the calls.
    pub(super) is_optional: bool,
}

pub(super) struct Posted {
    pub(super) id: u64,
    pub(super) is_call: bool,
    /// The members of its `_meta` that say who sends it, in the modern era.
    pub(super) context: String,
}

impl Outgoing {
    pub(super) fn new(method: Method, mut headers: HeaderMap) -> Self {
        let accepted = if method == Method::GET {
            "text/event-stream"
        } else {
            "application/json, text/event-stream"
        };
        headers.insert(ACCEPT, HeaderValue::from_static(accepted));
        Self { method, headers, ..Self::default() }
    }

    /// The server is known to have done nothing with the body.
    fn requeue(&self) {
        self.body.iter().for_each(|(_, delivery)| delivery.requeue());
    }
}

/// Why [`Endpoint::send`] has no successful response.
pub(super) enum SendError {
    Unreachable(String),
    Status(Box<ErrorResponse>),
    Other(TransportError),
}

impl Endpoint {
    /// Returns a successful response. After a redirect or a challenge the request is sent again,
    /// but only if the server is known not to have acted on it.
    pub(super) async fn send(&self, outgoing: Outgoing) -> Result<Response, SendError> {
        let unauthorized = |error: OAuthError| {
            let reason = error.to_string();
            SendError::Other(TransportError::Refused { status: StatusCode::UNAUTHORIZED, reason })
        };
        let mut url = outgoing.url.clone().unwrap_or_else(|| self.url.clone());
        let (mut redirects, mut challenges) = (0, 0);
        loop {
            self.retry_after.wait().await;
            let token = match &self.oauth {
                Some(oauth) => oauth.access_token().await.map_err(unauthorized)?,
                None => None,
            };
            let response = self.send_once(&outgoing, &url, token.as_deref()).await?;
            let code = response.status();
            if code.is_success() {
                return Ok(response);
            }
            let header = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
            let target = header(LOCATION).and_then(|target| url.join(&target).ok());
            let challenge = header(WWW_AUTHENTICATE);
            let needs_more_scope = code == StatusCode::FORBIDDEN
                && challenge.as_ref().is_some_and(|text| text.contains("insufficient_scope"));
            let keeps_method = matches!(code.as_u16(), 307 | 308)
                || (code.is_redirection() && outgoing.method == Method::GET);

            if let Some(target) = target.as_ref().filter(|target| {
                keeps_method && target.origin() == url.origin() && redirects < net::MAX_REDIRECTS
            }) {
                outgoing.requeue();
                (url, redirects) = (target.clone(), redirects + 1);
                continue;
            }
            let mut status = Box::new(ErrorResponse::read(response, target, &self.redactor).await);
            if let Some(length) = status.retry_after.filter(|_| !outgoing.is_optional) {
                self.retry_after.extend(length);
            }
            let oauth = self.oauth.as_ref().filter(|_| {
                (code == StatusCode::UNAUTHORIZED || needs_more_scope)
                    && outgoing.method != Method::DELETE
                    && challenges < MAX_CHALLENGES
            });
            let how = Attempt { url: &url, token: token.as_deref(), is_challenge: oauth.is_some() };
            Box::pin(self.examine(&outgoing, how, &mut status)).await;
            if status.not_executed {
                outgoing.requeue();
            }
            let Some(oauth) = oauth else {
                if code == StatusCode::UNAUTHORIZED {
                    status.reason += match self.oauth {
                        Some(_) => ", even for a new token; ask the user to sign in again",
                        None => {
                            "; ask the user to check its `headers`, or to set `auth: oauth` and sign in"
                        }
                    };
                }
                return Err(SendError::Status(status));
            };
            let challenge = Challenge { refused_token: token, header: challenge, needs_more_scope };
            if !status.not_executed {
                // A server may check tokens on calls alone, and then the next call needs a new one.
                if challenge.header.is_some() && !status.has_result() {
                    status.reason += &match oauth.handle_challenge(&challenge).await {
                        Ok(()) => ", and its token has since been renewed".to_owned(),
                        Err(reason) => format!("; {reason}"),
                    };
                }
                return Err(SendError::Status(status));
            }
            challenges += 1;
            oauth.handle_challenge(&challenge).await.map_err(unauthorized)?;
        }
    }

    async fn send_once(
        &self,
        outgoing: &Outgoing,
        url: &Url,
        token: Option<&str>,
    ) -> Result<Response, SendError> {
        let mut headers = outgoing.headers.clone();
        if let Some(bearer) = token.and_then(|token| format!("Bearer {token}").try_into().ok()) {
            headers.insert(AUTHORIZATION, bearer);
        }
        let mut request = self.client.request(outgoing.method.clone(), url.clone());
        if let Some((body, delivery)) = outgoing.body.clone() {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
            headers.insert(CONTENT_LENGTH, body.len().into());
            // reqwest polls the body only once it has a connection, so that is when it counts as
            // written.
            let claimed = async move {
                delivery.claim().then_some(body).ok_or(io::Error::other("withdrawn"))
            };
            request = request.body(Body::wrap_stream(futures::stream::once(claimed)));
        }
        request.headers(headers).send().await.map_err(|error| {
            let cause = net::cause(&error);
            if !error.is_connect() {
                let reason = format!("the connection was lost: {cause}");
                return SendError::Other(TransportError::Lost(reason));
            }
            let origin = url.origin().ascii_serialization();
            let mut reason = format!("{origin} cannot be reached: {cause}");
            if cause.contains("UnknownIssuer") {
                reason += "; `ssl_verify` can name the file of a private CA";
            }
            SendError::Unreachable(reason)
        })
    }
}
