//! Writes frames to a stream, one on each line. Frames that are ready together go out in one write.

use std::io;
use std::sync::Arc;

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::{mpsc, watch};

use super::{Delivery, Frame, MAX_MESSAGE_BYTES};

/// What a pipe holds.
const MAX_BATCH_BYTES: usize = 64 << 10;
/// With this much waiting, the peer is taken not to be reading.
const MAX_QUEUED_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
/// What a frame counts for beside its length, which also limits the number of frames.
const FRAME_OVERHEAD_BYTES: usize = 8 << 10;

/// Clones share one queue.
#[derive(Clone)]
pub(crate) struct Outbox {
    queue: mpsc::UnboundedSender<Queued>,
    queued_bytes: Arc<watch::Sender<usize>>,
}

struct Queued {
    frame: Frame,
    delivery: Option<Delivery>,
}

struct Writer<W> {
    output: W,
    batch: Vec<u8>,
    /// The requests in `batch`, each with its offset.
    deliveries: Vec<(usize, Delivery)>,
}

impl Outbox {
    /// The future does the writing. It ends once every clone is gone and all is written, or when
    /// the stream fails.
    pub(crate) fn new(
        output: impl AsyncWrite + Unpin,
    ) -> (Self, impl Future<Output = io::Result<()>>) {
        let (queue, mut frames) = mpsc::unbounded_channel::<Queued>();
        let outbox = Self { queue, queued_bytes: Arc::default() };
        let queued_bytes = Arc::clone(&outbox.queued_bytes);
        let mut writer = Writer { output, batch: Vec::new(), deliveries: Vec::new() };
        let write_all = async move {
            while let Some(first) = frames.recv().await {
                let (mut next, mut taken) = (Some(first), 0);
                while let Some(queued) = next {
                    taken += queued.frame.len() + FRAME_OVERHEAD_BYTES;
                    writer.add(queued).await?;
                    next = (taken < MAX_MESSAGE_BYTES).then(|| frames.try_recv().ok()).flatten();
                }
                writer.write_batch().await?;
                writer.output.flush().await?;
                queued_bytes.send_if_modified(|bytes| {
                    *bytes -= taken;
                    queued_bytes.receiver_count() > 0
                });
            }
            Ok(())
        };
        (outbox, write_all)
    }

    pub(crate) fn send(&self, frame: Frame) {
        self.queue(frame, None);
    }

    /// Returns false if writing has ended. The request is skipped if it is withdrawn before its turn.
    pub(crate) fn send_request(&self, frame: Frame, delivery: Delivery) -> bool {
        self.queue(frame, Some(delivery))
    }

    /// Drops the frame if the peer is not reading. This is for what others can cause without limit,
    /// such as notifications.
    pub(crate) fn offer(&self, frame: Frame) {
        if !self.is_full() {
            self.send(frame);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        *self.queued_bytes.borrow() >= MAX_QUEUED_BYTES
    }

    /// Waits until it is not full.
    pub(crate) async fn has_room(&self) {
        let _ = self.queued_bytes.subscribe().wait_for(|bytes| *bytes < MAX_QUEUED_BYTES).await;
    }

    /// Waits until all that is queued has been written.
    pub(crate) async fn flushed(&self) {
        let _ = self.queued_bytes.subscribe().wait_for(|bytes| *bytes == 0).await;
    }

    fn queue(&self, frame: Frame, delivery: Option<Delivery>) -> bool {
        self.queued_bytes.send_if_modified(|bytes| {
            *bytes += frame.len() + FRAME_OVERHEAD_BYTES;
            false
        });
        self.queue.send(Queued { frame, delivery }).is_ok()
    }
}

impl<W: AsyncWrite + Unpin> Writer<W> {
    async fn add(&mut self, Queued { frame, delivery }: Queued) -> io::Result<()> {
        // A request is claimed only once all that is ahead of its batch has been written.
        if self.batch.len() + frame.len() > MAX_BATCH_BYTES {
            self.write_batch().await?;
        }
        if delivery.as_ref().is_some_and(|delivery| !delivery.claim()) {
            return Ok(());
        }
        self.deliveries.extend(delivery.map(|delivery| (self.batch.len(), delivery)));
        for part in frame.slices() {
            if part.len() <= MAX_BATCH_BYTES {
                self.batch.extend_from_slice(part);
            } else {
                // The first write tells whether any of the request got out.
                let (start, rest) = part.split_at(usize::from(self.batch.is_empty()));
                self.batch.extend_from_slice(start);
                self.write_batch().await?;
                self.output.write_all(rest).await?;
            }
        }
        self.batch.push(b'\n');
        Ok(())
    }

    async fn write_batch(&mut self) -> io::Result<()> {
        let mut rest = &self.batch[..];
        let outcome = self.output.write_all_buf(&mut rest).await;
        let written = self.batch.len() - rest.len();
        for (_, delivery) in self.deliveries.drain(..).filter(|(start, _)| *start >= written) {
            delivery.mark_unwritten();
        }
        self.batch.clear();
        outcome
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[tokio::test]
    async fn a_withdrawn_request_is_skipped_and_the_rest_keep_their_order() {
        let (output, mut input) = tokio::io::duplex(100);
        let (outbox, write) = Outbox::new(output);
        let (large, withdrawn) = ("b".repeat(2 * MAX_BATCH_BYTES), Delivery::default());
        for (text, delivery) in [("a", None), ("x", Some(&withdrawn)), (&large, None), ("c", None)]
        {
            outbox.queue(Frame::new(text), delivery.cloned());
        }
        assert!(withdrawn.withdraw());
        drop(outbox);
        let mut text = String::new();
        tokio::try_join!(write, input.read_to_string(&mut text)).unwrap();
        assert_eq!(text, format!("a\n{large}\nc\n"));
    }

    #[tokio::test]
    async fn of_a_batch_that_breaks_off_only_what_was_begun_counts_as_written() {
        let (output, mut input) = tokio::io::duplex(6);
        let (outbox, write) = Outbox::new(output);
        let deliveries = [(); 3].map(|()| Delivery::default());
        for delivery in &deliveries {
            outbox.send_request(Frame::new("four"), delivery.clone());
        }
        let (outcome, _) = tokio::join!(write, async move { input.read_u8().await });
        assert!(outcome.is_err());
        assert_eq!(deliveries.map(|delivery| delivery.withdraw()), [false, false, true]);
    }
}
