//! The transport of one connection, of whichever kind.

use futures::FutureExt;
use reqwest::StatusCode;
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;

use super::http::Remote;
use super::pipes::Pipes;
use crate::client::handlers::Input;

/// Why a message was not sent, or a request will get no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Mishap {
    /// The request's `Delivery` says whether it had been written.
    #[error("{0}")]
    Lost(String),
    /// The server has not acted on it.
    #[error("{reason}")]
    Refused { status: StatusCode, reason: String },
    /// The server has not acted on it, and has said when it may be sent again.
    #[error("{0}")]
    RateLimited(String),
    /// The server, or a proxy before it, broke down at some unknown point.
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Unusable(String),
}

pub(super) enum Link {
    Pipes(Pipes<Input>),
    Remote(Remote),
}

impl Transport<RoleClient> for Link {
    type Error = Mishap;

    /// Over HTTP, the future for a request lasts until the answer has come.
    fn send(
        &mut self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Mishap>> + Send + 'static {
        match self {
            Self::Pipes(pipes) => pipes.send(message).left_future(),
            Self::Remote(remote) => remote.send(message).right_future(),
        }
    }

    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        match self {
            Self::Pipes(pipes) => pipes.receive().await,
            Self::Remote(remote) => remote.receive().await,
        }
    }

    /// Dropping it does all there is to do.
    async fn close(&mut self) -> Result<(), Mishap> {
        Ok(())
    }
}
