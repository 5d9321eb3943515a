//! The two halves of a transport, over stdio or HTTP.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use super::error::TransportError;
use super::frames::FrameReader;
use super::http::{Channel, Inbox};
use super::request::Encoded;
use crate::client::handlers::{Input, Output};
use crate::json::RawJson;
use crate::rpc::names::CANCELLED;
use crate::rpc::{Frame, MAX_MESSAGE_BYTES, Message, Outbox};

#[derive(Clone)]
pub(super) enum Sender {
    Stdio(Outbox),
    Http(Arc<Channel>),
}

pub(super) enum Receiver {
    /// The token is cancelled when the input ends.
    Stdio(FrameReader<Input>, CancellationToken),
    Http(Inbox),
}

/// Over HTTP, the work of a request: it lasts until the reply has been delivered.
pub(super) type Exchange = BoxFuture<'static, Result<(), TransportError>>;

/// `broken` is cancelled when `output` fails. Cancelling it closes `output`.
pub(super) fn stdio(
    (input, output): (Input, Output),
    broken: CancellationToken,
) -> (Sender, Receiver) {
    let (outbox, write) = Outbox::new(output);
    let receiver = Receiver::Stdio(FrameReader::new(input, MAX_MESSAGE_BYTES), broken.clone());
    tokio::spawn(async move {
        tokio::select! {
            biased;
            () = broken.cancelled() => {}
            _ = write => broken.cancel(),
        }
    });
    (Sender::Stdio(outbox), receiver)
}

impl Sender {
    /// `None` over stdio.
    pub(super) fn channel(&self) -> Option<&Arc<Channel>> {
        let Self::Http(channel) = self else { return None };
        Some(channel)
    }

    /// The caller runs the exchange, if there is one.
    pub(super) fn request(&self, encoded: Encoded<'_>) -> Result<Option<Exchange>, TransportError> {
        match self {
            Self::Stdio(outbox) => match outbox.send_request(encoded.frame, encoded.delivery) {
                true => Ok(None),
                false => Err(TransportError::Lost("its stdin is closed".to_owned())),
            },
            Self::Http(channel) => Ok(Some(channel.request(encoded).boxed())),
        }
    }

    /// Sends a notification or a response. Nobody hears whether it arrived.
    pub(super) fn send(&self, frame: Frame) {
        match (self, tokio::runtime::Handle::try_current()) {
            (Self::Stdio(outbox), _) => outbox.offer(frame),
            (Self::Http(channel), Ok(runtime)) => drop(runtime.spawn(channel.send(frame))),
            (Self::Http(_), Err(_)) => {}
        }
    }

    /// Gives a request up. Only one that was written is cancelled at the server.
    pub(super) fn cancel(&self, id: u64, was_written: bool) {
        self.channel().into_iter().for_each(|channel| channel.abandon(id));
        if was_written {
            let params = format!(r#"{{"requestId":{id},"reason":"the host stopped waiting"}}"#);
            self.send(Frame::notification(CANCELLED, &RawJson::new(params)));
        }
    }
}

impl Receiver {
    /// The next message, with the id of the request on whose own stream it came.
    pub(super) async fn receive(&mut self) -> Option<(Message, Option<u64>)> {
        match self {
            Self::Stdio(reader, broken) => {
                Some((reader.next().await.inspect_err(|_| broken.cancel()).ok()?, None))
            }
            Self::Http(inbox) => inbox.receive().await,
        }
    }
}
