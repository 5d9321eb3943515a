//! The stdio transport: a reader of lines, and a writer task that skips each request whose
//! [`Delivery`] has been withdrawn.

use std::io;

use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use tokio::io::AsyncWriteExt;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::delivery::Delivery;
use super::error::TransportError;
use super::frames::FrameReader;
use super::{MAX_MESSAGE_BYTES, arguments};
use crate::client::handlers::{Input, Output};

pub(super) struct StdioTransport {
    reader: FrameReader<Input>,
    queue: mpsc::UnboundedSender<Outgoing>,
    broken: CancellationToken,
}

struct Outgoing {
    frame: Vec<u8>,
    delivery: Delivery,
    done: oneshot::Sender<()>,
}

impl StdioTransport {
    /// `broken` is cancelled when either pipe fails. Cancelling it closes `output`.
    pub(super) fn new((input, output): (Input, Output), broken: CancellationToken) -> Self {
        let (queue, outgoing) = mpsc::unbounded_channel();
        tokio::spawn(write_until_broken(output, outgoing, broken.clone()));
        Self { reader: FrameReader::new(input, MAX_MESSAGE_BYTES), queue, broken }
    }

    pub(super) fn send(
        &self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), TransportError>> + Send + use<> {
        // Queued before the future is polled, so frames go out in the order that they were sent.
        let (done, written) = oneshot::channel();
        if let Ok(mut frame) = arguments::encode(&message) {
            frame.push(b'\n');
            let _ = self.queue.send(Outgoing { frame, delivery: Delivery::of(&message), done });
        }
        async move { written.await.map_err(|_| TransportError::Lost("its stdin is closed".to_owned())) }
    }

    pub(super) async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        let message = self.reader.next().await.ok();
        if message.is_none() {
            self.broken.cancel();
        }
        message
    }
}

async fn write_until_broken(
    mut output: Output,
    mut queue: mpsc::UnboundedReceiver<Outgoing>,
    broken: CancellationToken,
) {
    let write_all = async {
        while let Some(Outgoing { frame, delivery, done }) = queue.recv().await {
            if broken.is_cancelled() || !delivery.claim() {
                continue;
            }
            let started = output.write(&frame).await.inspect_err(|_| delivery.mark_unwritten())?;
            output.write_all(&frame[started..]).await?;
            output.flush().await?;
            let _ = done.send(());
        }
        io::Result::Ok(())
    };
    broken.run_until_cancelled(write_all).await;
    broken.cancel();
}
