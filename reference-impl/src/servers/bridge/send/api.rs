//! The HTTP client for one platform. It retries a request only when that cannot post a message
//! twice.

use std::time::Duration;

use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use super::media::Attachment;
use super::proxy::Proxies;
use super::{PlatformSettings, SendError, SendResult};
use crate::client::net;
use crate::config::Trust;

const MAX_ATTEMPTS: u32 = 3;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// A rate limit that asks for a longer wait is reported to the caller instead.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(30);
/// An upload gets a second more for each MiB.
const MIN_UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
const MAX_REPLY_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Api {
    name: &'static str,
    client: Client,
    base: Url,
    proxies: Proxies,
    headers: HeaderMap,
    /// For how long the platform ignores a request that it has seen before.
    pub(super) dedup_window: Duration,
    /// The one server error by which the platform says that it did nothing.
    pub(super) unavailable: Option<StatusCode>,
    /// Finds a rate limit in a body: `Some` if it kept all of the message back, with the seconds to
    /// wait if the body gives them.
    pub(super) rate_limit_in_body: fn(&Value) -> Option<Option<f64>>,
}

pub(super) struct Reply {
    name: &'static str,
    pub(super) status: StatusCode,
    /// A body that is not JSON is kept as a string.
    pub(super) body: Value,
    retry_after: Option<Duration>,
    /// Whether an earlier attempt may have got through.
    follows_uncertain: bool,
}

impl Api {
    /// `variable` is where `base` came from. The URL is never quoted, since it may hold a password.
    pub(super) fn new(
        settings: &PlatformSettings,
        name: &'static str,
        variable: &str,
        base: &str,
    ) -> SendResult<Self> {
        let base = Url::parse(base).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let invalid = || SendError::InvalidSetting(variable.to_owned(), "an http or https URL");
        let base = base.ok_or_else(invalid)?;
        let proxies = Proxies::read(settings)?;
        Ok(Self {
            name,
            client: client(&base, &proxies)?,
            base,
            proxies,
            headers: HeaderMap::new(),
            dedup_window: Duration::ZERO,
            unavailable: None,
            rate_limit_in_body: |_| None,
        })
    }

    /// A client for an upload URL that the platform has named. It has none of the headers, so no
    /// token.
    pub(super) fn at(&self, url: &str) -> SendResult<Self> {
        let schemes = ["https", self.base.scheme()];
        let base = Url::parse(url).ok().filter(|url| schemes.contains(&url.scheme()));
        let base = base.ok_or_else(|| {
            SendError::Failed(format!("{} named a place that is not an https URL.", self.name))
        })?;
        let client = client(&base, &self.proxies)?;
        Ok(Self { client, base, headers: HeaderMap::new(), ..self.clone() })
    }

    pub(super) fn authorized(&self, scheme: &str, token: &str) -> SendResult<Self> {
        let value = HeaderValue::try_from(format!("{scheme} {token}"));
        let mut value = value.map_err(|_| SendError::InvalidToken(self.name))?;
        value.set_sensitive(true);
        Ok(self.clone().with_header(AUTHORIZATION, value))
    }

    pub(super) fn with_header(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.headers.insert(name, value);
        self
    }

    /// Each segment is escaped, so an id cannot lead to another endpoint.
    pub(super) fn request(&self, method: Method, segments: &[&str]) -> RequestBuilder {
        let mut url = self.base.clone();
        if let (false, Ok(mut path)) = (segments.is_empty(), url.path_segments_mut()) {
            path.pop_if_empty().extend(segments);
        }
        self.client.request(method, url).headers(self.headers.clone()).timeout(REQUEST_TIMEOUT)
    }

    /// A POST whose timeout allows for uploading `files`.
    pub(super) fn upload(&self, segments: &[&str], files: &[Attachment]) -> RequestBuilder {
        let extra = Duration::from_secs(files.iter().map(|file| file.size() >> 20).sum());
        let timeout = if files.is_empty() { REQUEST_TIMEOUT } else { MIN_UPLOAD_TIMEOUT + extra };
        self.request(Method::POST, segments).timeout(timeout)
    }

    pub(super) async fn get(&self, segments: &[&str]) -> SendResult<Reply> {
        self.call(|| self.request(Method::GET, segments)).await
    }

    pub(super) async fn post(&self, segments: &[&str], body: &Value) -> SendResult<Reply> {
        self.call(|| self.request(Method::POST, segments).json(body)).await
    }

    /// Sends `request`, and again after a rate limit. After an uncertain outcome it does so only
    /// within `dedup_window`. A 4xx other than 429 is a `Reply`, not an error.
    pub(super) async fn call(&self, request: impl Fn() -> RequestBuilder) -> SendResult<Reply> {
        let (mut attempt, mut uncertain) = (1, None);
        let start = Instant::now();
        loop {
            let mut wait = Duration::from_secs(attempt.into());
            let (error, may_repeat) = match self.attempt(request()).await {
                Ok(reply) => match self.rate_limit(&reply) {
                    Some(asked) => {
                        wait = asked.unwrap_or(wait);
                        let (name, seconds) = (self.name, wait.as_secs_f64().ceil().max(1.0));
                        let problem = format!(
                            "{name} is rate limiting this account. Try again in {seconds} s."
                        );
                        (SendError::Failed(problem), wait <= MAX_RETRY_AFTER)
                    }
                    None if Some(reply.status) == self.unavailable => {
                        (SendError::Failed(reply.problem()), false)
                    }
                    None if reply.status.is_server_error() => (reply.error(), true),
                    None => return Ok(Reply { follows_uncertain: uncertain.is_some(), ..reply }),
                },
                Err(error @ SendError::Uncertain(_)) => (error, true),
                Err(error) => (error, false),
            };
            let is_uncertain = uncertain.is_some() || matches!(error, SendError::Uncertain(_));
            let may_duplicate = is_uncertain && start.elapsed() + wait >= self.dedup_window;
            if !may_repeat || may_duplicate || attempt == MAX_ATTEMPTS {
                // A later refusal does not undo an attempt that may have got through.
                return Err(uncertain.unwrap_or(error));
            }
            if matches!(error, SendError::Uncertain(_)) {
                uncertain = Some(error);
            }
            tokio::time::sleep(wait).await;
            attempt += 1;
        }
    }

    /// If the reply is a rate limit, the longest wait that its header or its body asks for.
    fn rate_limit(&self, reply: &Reply) -> Option<Option<Duration>> {
        let is_429 = reply.status == StatusCode::TOO_MANY_REQUESTS;
        let seconds = (self.rate_limit_in_body)(&reply.body).or(is_429.then_some(None))?;
        let in_body = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Some(in_body.max(reply.retry_after))
    }

    async fn attempt(&self, request: RequestBuilder) -> SendResult<Reply> {
        let name = self.name;
        let lost = |cause| SendError::Uncertain(format!("{name} gave no full answer: {cause}"));
        let response = request.send().await.map_err(|error| {
            let is_unsent = error.is_connect() || error.is_builder();
            match net::cause(&error.without_url()) {
                cause if is_unsent => {
                    SendError::Failed(format!("{name} cannot be reached: {cause}"))
                }
                cause => lost(cause),
            }
        })?;
        let (status, retry_after) = (response.status(), net::retry_after(response.headers()));
        let bytes =
            net::body(response, MAX_REPLY_BYTES).await.map_err(|it| lost(it.to_string()))?;
        let body = serde_json::from_slice(&bytes)
            .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        Ok(Reply { name, status, body, retry_after, follows_uncertain: false })
    }
}

impl Reply {
    /// The id at a JSON pointer, which is the proof that the request was carried out.
    pub(super) fn id(&self, pointer: &str) -> SendResult<String> {
        match self.body.pointer(pointer).filter(|_| self.status.is_success()) {
            Some(Value::String(id)) if !id.is_empty() => Ok(id.clone()),
            Some(Value::Number(id)) => Ok(id.to_string()),
            _ => Err(self.error()),
        }
    }

    /// What the platform gave as its reason.
    pub(super) fn reason(&self) -> Option<&str> {
        let pointers = ["/description", "/error/message", "/error", "/message"];
        pointers.iter().find_map(|pointer| self.body.pointer(pointer)?.as_str())
    }

    pub(super) fn problem(&self) -> String {
        let said = self.reason().or(self.body.as_str()).filter(|said| !said.trim().is_empty());
        let (name, status) = (self.name, self.status.as_u16());
        format!("{name} answered HTTP {status}: {}", said.unwrap_or("no details"))
    }

    /// This reply as an error: uncertain if the request may have been carried out all the same.
    pub(super) fn error(&self) -> SendError {
        let problem = self.problem();
        // With these two words Slack says that some of the work may have been done.
        let is_unclear = self.status.is_success()
            && matches!(self.reason(), None | Some("internal_error" | "fatal_error"));
        if is_unclear || self.follows_uncertain || self.status.is_server_error() {
            SendError::Uncertain(problem)
        } else {
            SendError::Failed(problem)
        }
    }
}

fn client(url: &Url, proxies: &Proxies) -> SendResult<Client> {
    let Some((proxy, proxy_url)) = proxies.for_url(url)? else {
        return Ok(net::client(url)?);
    };
    // The system's authorities are loaded only for a URL that needs them.
    let secure = if proxy_url.scheme() == "https" { &proxy_url } else { url };
    let builder = net::builder(secure, &Trust::System, None)?;
    Ok(net::build(builder.cookie_store(true).proxy(proxy))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_unanswered_request_has_an_uncertain_outcome() {
        let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let home = tempfile::tempdir().unwrap();
        let settings =
            PlatformSettings::load(&crate::config::Home::at(home.path()), "chat").unwrap();
        let url = format!("http://{}", silent.local_addr().unwrap());
        let api = Api::new(&settings, "Chat", "URL", &url);
        let outcome = api.unwrap().post(&["send"], &Value::Null).await;
        assert!(
            matches!(outcome, Err(SendError::Uncertain(problem)) if problem.contains("timed out"))
        );
    }
}
