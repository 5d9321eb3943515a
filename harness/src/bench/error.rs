//! Why a contender has no figures for a trial. The reason goes into the report.

use std::io;

use touchstone_support::text::clip;

use crate::connect::client::RequestError;
use crate::connect::transport::TransportError;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum BenchError {
    #[error("{0}")]
    Unsupported(String),
    /// It gave an error for a call, which it may not for the next.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Failed(String),
    /// It gave as a success what was not the call's answer.
    #[error("{0}")]
    Wrong(String),
}

impl BenchError {
    pub(super) fn refused(method: &str, error: &RequestError) -> Self {
        Self::Failed(format!("it refused `{method}`: {}", clip(&error.to_string(), 200)))
    }
}

impl From<io::Error> for BenchError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<TransportError> for BenchError {
    fn from(error: TransportError) -> Self {
        Self::Failed(error.to_string())
    }
}
