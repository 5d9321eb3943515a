//! Writes frames to a stream, one on each line. Frames that are ready together go out in one write.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;
use touchstone_support::lock;

use super::{Delivery, Frame, MAX_MESSAGE_BYTES};

/// What a pipe holds.
const MAX_BATCH_BYTES: usize = 64 << 10;
/// With this much waiting, the peer is taken not to be reading.
const MAX_QUEUED_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
/// What a frame counts for beside its length, which also limits the number of frames.
const FRAME_OVERHEAD_BYTES: usize = 8 << 10;

/// Clones share one queue.
#[derive(Clone, Default)]
pub(crate) struct Outbox(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    filled: Notify,
    written: Notify,
}

#[derive(Default)]
struct Queue {
    frames: VecDeque<Queued>,
    /// Of those frames, and of the ones that are being written.
    bytes: usize,
    is_closed: bool,
}

struct Queued {
    frame: Frame,
    delivery: Option<Delivery>,
}

/// Closes the outbox when it is dropped.
struct Writer<W> {
    outbox: Outbox,
    output: W,
    batch: Vec<u8>,
    /// The requests in `batch`, each with its offset.
    deliveries: Vec<(usize, Delivery)>,
}

impl Outbox {
    /// The future does the writing, until it is dropped or the stream fails.
    pub(crate) fn new(
        output: impl AsyncWrite + Unpin,
    ) -> (Self, impl Future<Output = io::Result<()>>) {
        let (outbox, batch, deliveries) = Default::default();
        (Self::clone(&outbox), Writer { outbox, output, batch, deliveries }.run())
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
        lock(&self.0.queue).bytes >= MAX_QUEUED_BYTES
    }

    /// Waits until all that is queued has been written.
    pub(crate) async fn flushed(&self) {
        loop {
            let written = self.0.written.notified();
            if lock(&self.0.queue).bytes == 0 {
                return;
            }
            written.await;
        }
    }

    fn queue(&self, frame: Frame, delivery: Option<Delivery>) -> bool {
        let mut queue = lock(&self.0.queue);
        if !queue.is_closed {
            if queue.frames.is_empty() {
                self.0.filled.notify_one();
            }
            queue.bytes += frame.len() + FRAME_OVERHEAD_BYTES;
            queue.frames.push_back(Queued { frame, delivery });
        }
        !queue.is_closed
    }
}

impl<W> Drop for Writer<W> {
    fn drop(&mut self) {
        *lock(&self.outbox.0.queue) = Queue { is_closed: true, ..Queue::default() };
        self.outbox.0.written.notify_waiters();
    }
}

impl<W: AsyncWrite + Unpin> Writer<W> {
    async fn run(mut self) -> io::Result<()> {
        let (shared, mut frames) = (Arc::clone(&self.outbox.0), VecDeque::new());
        loop {
            shared.filled.notified().await;
            let bytes = {
                let mut queue = lock(&shared.queue);
                std::mem::swap(&mut queue.frames, &mut frames);
                queue.bytes
            };
            while let Some(queued) = frames.pop_front() {
                self.add(queued).await?;
            }
            self.write_batch().await?;
            self.output.flush().await?;
            lock(&shared.queue).bytes -= bytes;
            shared.written.notify_waiters();
        }
    }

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
        let mut text = String::new();
        let write = futures::future::select(Box::pin(write), Box::pin(outbox.flushed()));
        tokio::join!(async { drop(write.await) }, input.read_to_string(&mut text)).1.unwrap();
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
