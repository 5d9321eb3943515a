//! The parts of a dialogue that are about HTTP: how a step's request differs from an ordinary one,
//! and the statuses that a check names.

use std::fmt;

use hyper::Method;
use hyper::header::{HeaderName, HeaderValue};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

/// The method of an HTTP request with no body.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
#[schemars(title = "HTTP method")]
pub(crate) enum Verb {
    /// Opens the server's event stream, or fetches the document at `path`.
    Get,
    /// Ends the session.
    Delete,
}

impl From<Verb> for Method {
    fn from(verb: Verb) -> Self {
        match verb {
            Verb::Get => Self::GET,
            Verb::Delete => Self::DELETE,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HttpFraming {
    /// In place of an ordinary client's. `None` leaves one out.
    pub(crate) headers: Vec<(HeaderName, Option<HeaderValue>)>,
    /// In place of the endpoint's, on the same origin.
    pub(crate) path: Option<String>,
    /// The step that opened the session to use, if not the first.
    pub(crate) session: Option<usize>,
    /// The user's headers are left out.
    pub(crate) is_anonymous: bool,
    /// The connection is closed once the response has begun, or a POST has had time to arrive.
    pub(crate) hangs_up: bool,
}

/// A status such as `404`, or a class such as `4xx`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(rename = "HttpStatus", with = "String", title = "HTTP status")]
pub(crate) struct Status(String);

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is neither a status, such as 404, nor a class of them, such as 4xx")]
pub(crate) struct StatusError(String);

impl TryFrom<Value> for Status {
    type Error = StatusError;

    fn try_from(value: Value) -> Result<Self, StatusError> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match text.as_bytes() {
            [b'1'..=b'5', b'x', b'x'] | [b'1'..=b'5', b'0'..=b'9', b'0'..=b'9'] => Ok(Self(text)),
            _ => Err(StatusError(text)),
        }
    }
}

impl Status {
    pub(crate) fn admits(&self, status: u16) -> bool {
        status.to_string().starts_with(self.0.trim_end_matches('x'))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
