//! Why an exchange with an authorization server failed, and why a server's tokens cannot be used.

use std::io;
use std::path::PathBuf;

use reqwest::StatusCode;
use touchstone_support::text::ReadError;

use crate::client::net::NetError;

/// No variant holds a secret. A `url` is shown without its login and its query.
#[derive(Debug, thiserror::Error)]
pub(crate) enum OAuthError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error("{0}: {1}")]
    File(PathBuf, ReadError),
    #[error("{0}: it is damaged on line {1}")]
    DamagedFile(PathBuf, usize),
    #[error("oauth.redirect_port {0} cannot be used: {1}")]
    RedirectPort(u16, io::Error),
    #[error("the browser never came back")]
    NoCallback,
    #[error("{reason}; ask the user to sign in with `hermes-ref mcp login {server}`")]
    LoginRequired { reason: String, server: String },
    #[error("{url} cannot be reached: {cause}")]
    Unreachable { url: String, cause: String },
    #[error("the authorization server did not answer in time")]
    TimedOut,
    #[error("its {what} is {url}, which is not an https:// address")]
    Insecure { what: &'static str, url: String },
    #[error("{0} is an internal address, to which this server may not send the host")]
    InternalAddress(String),
    #[error("{from} redirects to {to}, which is not followed")]
    Redirected { from: String, to: String },
    #[error("the answer of {0} is over 1 MiB")]
    TooLarge(String),
    #[error("{url} answered HTTP {status}{}", detail(code, description))]
    Refused { url: String, status: StatusCode, code: String, description: String },
    #[error("the answer of {url} has no usable {field}")]
    MissingField { url: String, field: &'static str },
    #[error("it issues tokens of type {0}, and only bearer tokens are supported")]
    TokenType(String),
    #[error("the metadata at {url} is for the resource {found:?}, which is not this server")]
    OtherResource { url: String, found: String },
    #[error("the metadata at {url} has the issuer {found:?}, and not {expected:?}")]
    OtherIssuer { url: String, found: String, expected: String },
    #[error("its authorization server {0:?} publishes no metadata")]
    NoMetadata(String),
    #[error("its authorization server names no {0}")]
    NoEndpoint(&'static str),
    #[error(
        "its authorization server does not advertise PKCE with S256, without which a sign-in is not safe"
    )]
    NoPkce,
    #[error("its authorization server does not offer the device flow; use `--flow browser`")]
    NoDeviceFlow,
    #[error(
        "the client cannot be registered: {0}; set oauth.client_id to a client that is registered"
    )]
    Registration(Box<Self>),
    #[error(
        "oauth.client_secret belongs to {known}, and this server signs in at {found}; change it, or if it is good there too, delete {}",
        file.display()
    )]
    SecretOfOtherIssuer { known: String, found: String, file: PathBuf },
    #[error(
        "the browser came back with an `iss` that is missing or is not the issuer's, so its answer is ignored"
    )]
    WrongIss,
    #[error("the sign-in was refused{}", detail(code, description))]
    Denied { code: String, description: String },
    #[error("nobody signed in within {0:?}")]
    NobodySignedIn(std::time::Duration),
    #[error("it refuses access, and the user has only just been asked to sign in")]
    JustAsked,
    #[error("the server was stopped during its sign-in")]
    Stopped,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

/// Why there is no good access token. Only a sign-in helps with these, except for [`Self::Refresh`].
#[derive(Debug, thiserror::Error)]
pub(super) enum TokenError {
    #[error("it needs authorization")]
    Missing,
    #[error("it needs authorization, since its tokens are for {0}")]
    OtherOrigin(String),
    #[error("it wants more permissions than were granted")]
    InsufficientScope,
    #[error("its authorization has expired or was revoked")]
    Expired,
    #[error("it has moved to another authorization server")]
    IssuerChanged,
    /// The stored files cannot be read, or name an endpoint that is not secure.
    #[error(transparent)]
    Unusable(OAuthError),
    /// The refresh failed in a way that says nothing about the grant, so a later one may work.
    #[error(transparent)]
    Refresh(#[from] OAuthError),
}

impl OAuthError {
    /// The `error` of a refusal, or else nothing.
    pub(super) fn code(&self) -> &str {
        if let Self::Refused { code, .. } = self { code } else { "" }
    }

    /// Whether it is an outage, which says nothing about the request.
    pub(super) fn is_transient(&self) -> bool {
        match self {
            Self::Refused { status, .. } => is_outage(*status),
            other => matches!(other, Self::Unreachable { .. } | Self::TimedOut),
        }
    }
}

pub(super) fn is_outage(status: StatusCode) -> bool {
    matches!(status.as_u16(), 408 | 425 | 429 | 500..)
}

fn detail(code: &str, description: &str) -> String {
    match (code, description) {
        ("", "") => String::new(),
        (only, "") | ("", only) => format!(": {only}"),
        _ => format!(": {code} ({description})"),
    }
}
