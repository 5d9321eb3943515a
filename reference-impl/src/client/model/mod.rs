//! A client for an OpenAI-compatible chat endpoint, which the agent and sampling share.

mod toolset;

use std::sync::OnceLock;
use std::time::Duration;

use bytes::Bytes;
use reqwest::header::{ACCEPT, CONTENT_TYPE};
use reqwest::{Client, Response};
use serde_json::Value;
use touchstone_support::text::{clip, clip_bytes};

pub(crate) use self::toolset::Toolset;
use super::net;
use crate::config::ModelConfig;
use crate::config::secrets::Redactor;
use crate::json;

const MAX_RESPONSE_BYTES: usize = 16 << 20;

pub(crate) struct Model {
    pub(crate) config: ModelConfig,
    /// Built on first use, since most servers never ask for the model.
    client: OnceLock<Result<Client, net::NetError>>,
}

/// Why a request got no completion.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct ModelError {
    /// It holds no secret.
    pub(crate) reason: String,
    /// Whether the same request may succeed later.
    pub(crate) is_transient: bool,
    /// The provider has refused the request for what is in it.
    pub(crate) is_invalid: bool,
    pub(crate) retry_after: Option<Duration>,
}

impl Model {
    pub(crate) fn new(config: ModelConfig) -> Self {
        Self { config, client: OnceLock::new() }
    }

    /// A chat completion. The caller has the deadline. No error holds the key.
    pub(crate) async fn complete(&self, mut request: Value) -> Result<Value, ModelError> {
        let mut outcome = self.post(json::to_unmarked_text(&request).into()).await;
        // Newer models refuse the old name of the limit, and older servers ignore the new one.
        if outcome.as_ref().is_err_and(|failure| failure.reason.contains("max_completion_tokens"))
            && let Some(limit) =
                request.as_object_mut().and_then(|fields| fields.remove("max_tokens"))
        {
            request["max_completion_tokens"] = limit;
            outcome = self.post(json::to_unmarked_text(&request).into()).await;
        }
        outcome
    }

    /// One attempt at a completion, whose first choice then has a message.
    pub(crate) async fn post(&self, request: Bytes) -> Result<Value, ModelError> {
        let response = self.send(request).await?;
        let (status, retry_after) = (response.status(), net::retry_after(response.headers()));
        let body = net::body(response, MAX_RESPONSE_BYTES).await.map_err(|error| {
            let reason = format!("the model's answer broke off (HTTP {status}): {error}");
            ModelError { retry_after, ..self.failure(&reason, true) }
        })?;
        if body.len() > MAX_RESPONSE_BYTES {
            let reason = format!("the model's answer is over {} MiB", MAX_RESPONSE_BYTES >> 20);
            return Err(self.failure(&reason, false));
        }

        // Some servers give a call's arguments as an object, whose long numbers a `Value` would round.
        let path = ["choices", "message", "tool_calls", "function", "arguments"];
        let text = json::quote_objects_at(str::from_utf8(&body).unwrap_or_default(), &path);
        let answer: Value = serde_json::from_str(&text).unwrap_or_default();
        let choice = &answer["choices"][0];
        if status.is_success() && choice["message"].is_object() && !choice["error"].is_object() {
            return Ok(answer);
        }
        let error = if choice["error"].is_object() { &choice["error"] } else { &answer["error"] };
        // A proxy that sends whitespace as a keepalive has sent status 200 by the time the model
        // fails. It puts the real status in the body, or just ends the body.
        let is_transient_code = |code| matches!(code, 408 | 429 | 500..=599);
        let is_transient = if status.is_success() {
            error["code"].as_u64().is_some_and(is_transient_code) || body.trim_ascii().is_empty()
        } else {
            is_transient_code(status.as_u16().into()) && error["code"] != "insufficient_quota"
        };
        let detail = error["message"]
            .as_str()
            .map_or_else(|| clip_bytes(body.trim_ascii(), 2000), str::to_owned);
        let reason = format!("the model gave no completion (HTTP {status}): {detail}");
        let is_invalid = matches!(status.as_u16(), 400 | 422) || error["code"] == 400;
        let failure = self.failure(reason.trim_end_matches([':', ' ']), is_transient);
        Err(ModelError { retry_after, is_invalid, ..failure })
    }

    /// Follows a redirect that keeps the request, and keeps the key within its origin.
    async fn send(&self, request: Bytes) -> Result<Response, ModelError> {
        let mut url = self.config.base_url.clone();
        url.set_path(&format!("{}/chat/completions", url.path().trim_end_matches('/')));
        let client = self.client.get_or_init(|| net::client(&url));
        let client = client.as_ref().map_err(|error| self.failure(&error.to_string(), false))?;
        for _ in 0..=net::MAX_REDIRECTS {
            let post = client.post(url.clone()).body(request.clone());
            let mut post =
                post.header(CONTENT_TYPE, "application/json").header(ACCEPT, "application/json");
            if let Some(key) = &self.config.api_key {
                post = post.bearer_auth(key);
            }
            let response = post.send().await.map_err(|error| {
                let reason = format!("the model cannot be reached: {}", net::cause(&error));
                self.failure(&reason, !error.is_builder())
            })?;
            let Some(target) = net::redirect_target(&response) else { return Ok(response) };
            let status = response.status();
            if !matches!(status.as_u16(), 307 | 308) || target.origin() != url.origin() {
                let place = format!("{}{}", target.origin().ascii_serialization(), target.path());
                let reason = format!("the model's endpoint has moved to {place} (HTTP {status})");
                return Err(self.failure(&reason, false));
            }
            url = target;
        }
        Err(self.failure("the model's endpoint redirects without end", false))
    }

    /// An error for `reason`, with the endpoint's secrets hidden.
    fn failure(&self, reason: &str, is_transient: bool) -> ModelError {
        let url = &self.config.base_url;
        let keys = self.config.api_key.as_deref().into_iter().chain(url.password());
        let keys = keys.map(|key| ("key".to_owned(), key.to_owned()));
        let secrets = Vec::from_iter(keys.chain(url.query_pairs().into_owned()));
        let reason = clip(&Redactor::new(&secrets).redact(reason), 500);
        ModelError { reason, is_transient, is_invalid: false, retry_after: None }
    }
}
