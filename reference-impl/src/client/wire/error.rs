//! How a message, a request or a whole connection can fail. The variants say whether the server
//! may have acted, since that decides whether a call can be sent again.

use reqwest::StatusCode;

use crate::rpc::RpcError;

/// Why a transport did not send a message, or will deliver no reply to it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TransportError {
    /// The connection broke. The request's `Delivery` says whether it had been written.
    #[error("{0}")]
    Lost(String),
    /// The server turned it away without acting on it.
    #[error("{reason}")]
    Refused { status: StatusCode, reason: String },
    /// The server has not acted on it, and has sent `Retry-After`.
    #[error("{0}")]
    RateLimited(String),
    /// The server or a proxy failed, perhaps after acting on it.
    #[error("{0}")]
    Failed(String),
    /// The reply is malformed or too large.
    #[error("{0}")]
    Unusable(String),
}

/// Why a request has no result. `written` says whether any of it may have reached the server.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
    #[error("the connection was lost")]
    Lost { written: bool },
    /// The server turned it away because it no longer has the session.
    #[error("the connection was lost")]
    Expired,
    /// It was not sent, since the connection has become another client's.
    #[error("the connection is another client's")]
    Reassigned,
    #[error("it did not answer in time")]
    TimedOut { written: bool },
    /// The server answered with a JSON-RPC error.
    #[error("it answered with {0}")]
    Rejected(RpcError),
    /// The server turned it away without acting on it.
    #[error("{0}")]
    Refused(String),
    /// The server has not acted on it, and has sent `Retry-After`.
    #[error("{0}")]
    RateLimited(String),
    /// The server answered with an HTTP 4xx status, perhaps after acting on it.
    #[error("{0}")]
    Declined(String),
    /// The server or a proxy failed, perhaps after acting on it.
    #[error("{0}")]
    Failed(String),
    /// The reply is malformed or too large.
    #[error("{0}")]
    Unusable(String),
}

/// Why a connection can take no more requests.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum DisconnectError {
    #[error("{0}")]
    Failure(String),
    /// The server ended the session, and is probably ready for another.
    #[error("it ended the session")]
    SessionExpired,
}
