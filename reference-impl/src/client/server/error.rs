//! Why one attempt at a call failed, and what that means for the breaker and for a retry.

use std::time::Duration;

use super::breaker::Liveness;
use crate::client::wire::RequestError;

#[derive(Debug, thiserror::Error)]
pub(super) enum AttemptError {
    #[error("it is down, because {0}")]
    Down(String),
    #[error("it timed out after {0:?} while the server was starting")]
    StartTimeout(Duration),
    #[error("it no longer offers this tool")]
    Delisted,
    #[error(transparent)]
    Request(#[from] RequestError),
}

impl AttemptError {
    pub(super) fn liveness(&self) -> Liveness {
        use RequestError::*;
        match self {
            Self::Request(Rejected(_) | Unusable(_)) => Liveness::Answered,
            Self::Request(Refused(_) | RateLimited(_) | Declined(_) | Reassigned)
            | Self::Delisted => Liveness::Unknown,
            Self::Request(Lost { .. } | Expired | TimedOut { .. } | Failed(_))
            | Self::Down(_)
            | Self::StartTimeout(_) => Liveness::Unanswered,
        }
    }

    /// Whether the server is known not to have acted on this attempt.
    pub(super) fn was_not_executed(&self) -> bool {
        use RequestError::*;
        match self {
            Self::Down(_) | Self::StartTimeout(_) | Self::Delisted => true,
            Self::Request(Expired | Reassigned | Refused(_) | RateLimited(_)) => true,
            Self::Request(Lost { written } | TimedOut { written }) => !written,
            Self::Request(Rejected(_) | Declined(_) | Failed(_) | Unusable(_)) => false,
        }
    }
}
