//! Sends one HTTP request to a server, with its credentials, and never to another origin.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use reqwest::header::{
    ACCEPT, AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION,
    WWW_AUTHENTICATE,
};
use reqwest::{Body, Client, Method, Response, StatusCode};
use rmcp::model::{ClientJsonRpcMessage, ClientRequest, JsonRpcMessage, JsonRpcRequest};
use url::Url;

use super::Pause;
use super::probe::Attempt;
use super::status::Status;
use crate::client::net;
use crate::client::oauth::{Challenge, OAuth, OAuthError};
use crate::client::wire::delivery::Delivery;
use crate::client::wire::link::Mishap;
use crate::config::HttpConfig;
use crate::config::secrets::Redactor;

const MAX_REDIRECTS: usize = 5;
/// A refresh, a sign-in if that did not help, and one more for a wider scope.
const MAX_CHALLENGES: usize = 3;

pub(in crate::client::wire) struct Endpoint {
    pub(super) url: Url,
    client: Client,
    oauth: Option<Arc<OAuth>>,
    pub(super) pause: Pause,
    pub(super) redactor: Arc<Redactor>,
}

pub(super) struct Outgoing {
    method: Method,
    /// In place of the configured one, and of the same origin.
    pub(super) url: Option<Url>,
    pub(super) headers: HeaderMap,
    pub(super) body: Option<(Bytes, Delivery)>,
    /// What `body` holds.
    pub(super) message: Option<Arc<ClientJsonRpcMessage>>,
    pub(super) is_in_session: bool,
    /// It asks for the stream of changes, so a limit on it must not hold up the calls.
    pub(super) is_optional: bool,
}

impl Outgoing {
    pub(super) fn new(method: Method, mut headers: HeaderMap) -> Self {
        let accepted = if method == Method::GET {
            "text/event-stream"
        } else {
            "application/json, text/event-stream"
        };
        headers.insert(ACCEPT, HeaderValue::from_static(accepted));
        Self {
            method,
            url: None,
            headers,
            body: None,
            message: None,
            is_in_session: false,
            is_optional: false,
        }
    }

    pub(super) fn request(&self) -> Option<&JsonRpcRequest<ClientRequest>> {
        match self.message.as_deref()? {
            JsonRpcMessage::Request(request) => Some(request),
            _ => None,
        }
    }

    /// The server is known to have done nothing with the body.
    fn take_back(&self) {
        self.body.iter().for_each(|(_, delivery)| delivery.take_back());
    }
}

pub(super) enum Failure {
    Unreachable(String),
    Status(Box<Status>),
    Other(Mishap),
}

impl Endpoint {
    pub(in crate::client::wire) fn new(
        config: &HttpConfig,
        cookies: &net::Cookies,
        oauth: Option<Arc<OAuth>>,
        pause: Pause,
        redactor: &Arc<Redactor>,
    ) -> Result<Self, String> {
        let client = net::server_client(config, cookies).map_err(|error| error.to_string())?;
        Ok(Self { url: config.url.clone(), client, oauth, pause, redactor: Arc::clone(redactor) })
    }

    /// Sends it again only once it is known that nothing was done.
    pub(super) async fn send(&self, outgoing: Outgoing) -> Result<Response, Failure> {
        let unauthorized = |error: OAuthError| {
            let reason = error.to_string();
            Failure::Other(Mishap::Refused { status: StatusCode::UNAUTHORIZED, reason })
        };
        let mut url = outgoing.url.clone().unwrap_or_else(|| self.url.clone());
        let (mut redirects, mut challenges) = (0, 0);
        loop {
            self.pause.over().await;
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
            let (target, challenge) = (
                header(LOCATION).and_then(|target| url.join(&target).ok()),
                header(WWW_AUTHENTICATE),
            );
            let needs_more_scope = code == StatusCode::FORBIDDEN
                && challenge.as_ref().is_some_and(|text| text.contains("insufficient_scope"));
            let keeps_method = matches!(code.as_u16(), 307 | 308)
                || (code.is_redirection() && outgoing.method == Method::GET);

            if let Some(target) = target.as_ref().filter(|target| {
                keeps_method && target.origin() == url.origin() && redirects < MAX_REDIRECTS
            }) {
                outgoing.take_back();
                (url, redirects) = (target.clone(), redirects + 1);
                continue;
            }
            let mut status = Box::new(Status::read(response, target, &self.redactor).await);
            if let Some(length) = status.retry_after.filter(|_| !outgoing.is_optional) {
                self.pause.extend(length);
            }
            let oauth = self.oauth.as_ref().filter(|_| {
                (code == StatusCode::UNAUTHORIZED || needs_more_scope)
                    && outgoing.method != Method::DELETE
                    && challenges < MAX_CHALLENGES
            });
            let how = Attempt { url: &url, token: token.as_deref(), is_challenge: oauth.is_some() };
            Box::pin(self.examine(&outgoing, how, &mut status)).await;
            if status.did_nothing {
                outgoing.take_back();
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
                return Err(Failure::Status(status));
            };
            let challenge = Challenge { refused_token: token, header: challenge, needs_more_scope };
            if !status.did_nothing {
                // A server may check tokens on calls alone, and then the next call needs a new one.
                if challenge.header.is_some() && !status.has_result() {
                    status.reason += &match oauth.handle_challenge(&challenge).await {
                        Ok(()) => ", and its token has since been renewed".to_owned(),
                        Err(reason) => format!("; {reason}"),
                    };
                }
                return Err(Failure::Status(status));
            }
            challenges += 1;
            oauth.handle_challenge(&challenge).await.map_err(unauthorized)?;
        }
    }

    pub(super) async fn send_once(
        &self,
        outgoing: &Outgoing,
        url: &Url,
        token: Option<&str>,
    ) -> Result<Response, Failure> {
        let mut headers = outgoing.headers.clone();
        if let Some(bearer) = token.and_then(|token| format!("Bearer {token}").try_into().ok()) {
            headers.insert(AUTHORIZATION, bearer);
        }
        let mut request = self.client.request(outgoing.method.clone(), url.clone());
        if let Some((body, delivery)) = outgoing.body.clone() {
            headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
            headers.insert(CONTENT_LENGTH, body.len().into());
            // The body is asked for only once there is a connection to write it to.
            let claimed = async move {
                delivery.claim().then_some(body).ok_or(io::Error::other("withdrawn"))
            };
            request = request.body(Body::wrap_stream(futures::stream::once(claimed)));
        }
        request.headers(headers).send().await.map_err(|error| {
            let cause = net::cause(&error);
            if error.is_connect() {
                let hint = if cause.contains("UnknownIssuer") {
                    "; `ssl_verify` can name the file of a private CA"
                } else {
                    ""
                };
                Failure::Unreachable(format!(
                    "{} cannot be reached: {cause}{hint}",
                    url.origin().ascii_serialization()
                ))
            } else {
                Failure::Other(Mishap::Lost(format!("the connection was lost: {cause}")))
            }
        })
    }
}
