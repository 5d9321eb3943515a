//! The stdio transport: a reader of lines, and a writer that honours each [`Delivery`].

use std::io;

use rmcp::model::{ClientJsonRpcMessage, GetExtensions, JsonRpcMessage, ServerJsonRpcMessage};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::delivery::Delivery;
use super::frames::FrameReader;
use super::link::Mishap;
use super::{MAX_MESSAGE_BYTES, arguments};

pub(super) struct Pipes<R: AsyncRead> {
    reader: FrameReader<R>,
    queue: mpsc::UnboundedSender<Outgoing>,
    broken: CancellationToken,
}

struct Outgoing {
    frame: Vec<u8>,
    delivery: Delivery,
    done: oneshot::Sender<()>,
}

impl<R: AsyncRead + Send + Unpin> Pipes<R> {
    /// `broken` is cancelled when either pipe fails. Cancelling it closes `output`.
    pub(super) fn new(
        input: R,
        output: impl AsyncWrite + Send + Unpin + 'static,
        broken: CancellationToken,
    ) -> Self {
        let (queue, outgoing) = mpsc::unbounded_channel();
        tokio::spawn(write_until_broken(output, outgoing, broken.clone()));
        let reader = FrameReader::new(input, MAX_MESSAGE_BYTES);
        Self { reader, queue, broken }
    }

    pub(super) fn send(
        &self,
        message: ClientJsonRpcMessage,
    ) -> impl Future<Output = Result<(), Mishap>> + Send + use<R> {
        let delivery = match &message {
            JsonRpcMessage::Request(request) => {
                request.request.extensions().get::<Delivery>().cloned()
            }
            _ => None,
        };
        // Queued before the future is polled, so frames go out in the order that they were sent.
        let (done, written) = oneshot::channel();
        if let Ok(mut frame) = arguments::encode(&message) {
            frame.push(b'\n');
            let _ =
                self.queue.send(Outgoing { frame, delivery: delivery.unwrap_or_default(), done });
        }
        async move { written.await.map_err(|_| Mishap::Lost("its stdin is closed".to_owned())) }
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
    mut output: impl AsyncWrite + Unpin,
    mut queue: mpsc::UnboundedReceiver<Outgoing>,
    broken: CancellationToken,
) {
    let write_all = async {
        while let Some(Outgoing { frame, delivery, done }) = queue.recv().await {
            if broken.is_cancelled() || !delivery.claim() {
                continue;
            }
            let started = output.write(&frame).await.inspect_err(|_| delivery.disclaim())?;
            output.write_all(&frame[started..]).await?;
            output.flush().await?;
            let _ = done.send(());
        }
        io::Result::Ok(())
    };
    broken.run_until_cancelled(write_all).await;
    broken.cancel();
}
