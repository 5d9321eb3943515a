//! The messages of one HTTP response. If the first is the reply, it goes out as plain JSON, and
//! otherwise they all do as server-sent events. A legacy client can resume those.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard};

use rmcp::model::ErrorCode;
use tokio::sync::Notify;
use touchstone_support::lock;

use crate::rpc::{Frame, MAX_MESSAGE_BYTES};

const MAX_UNREAD_EVENTS: u64 = 10_000;
/// How many events are kept after they have been read, for a client that resumes the stream.
const MAX_REPLAYED_EVENTS: u64 = 64;
/// The most that those may hold.
const MAX_REPLAYED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(super) struct EventStream {
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    frames: VecDeque<Frame>,
    bytes: usize,
    /// How many events have been dropped from the front of `frames`. Events count from 1.
    dropped: u64,
    /// The last event that has been read.
    read: u64,
    /// Only the newest reader gets events.
    reader: u64,
    is_closed: bool,
    /// Set if the last frame is the reply: with its code, if it is an error.
    reply: Option<Option<ErrorCode>>,
}

impl EventStream {
    pub(super) fn push(&self, frame: Frame) {
        self.change(|state| state.push(frame));
    }

    pub(super) fn finish(&self, reply: Frame, code: Option<ErrorCode>) {
        self.change(|state| {
            state.push(reply);
            (state.reply, state.is_closed) = (Some(code), true);
        });
    }

    pub(super) fn close(&self) {
        if !self.is_closed() {
            self.change(|state| state.is_closed = true);
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    pub(super) fn is_full(&self) -> bool {
        let state = self.state();
        state.last() - state.read >= MAX_UNREAD_EVENTS || state.bytes >= MAX_MESSAGE_BYTES
    }

    /// Waits for the first message, and takes it if it is the reply.
    pub(super) async fn only_reply(&self) -> Option<(Frame, Option<ErrorCode>)> {
        self.until(|state| match state.reply {
            Some(code) if state.frames.len() == 1 => {
                Some(state.frames.pop_front().map(|it| (it, code)))
            }
            _ => (state.is_closed || !state.frames.is_empty()).then_some(None),
        })
        .await
    }

    /// Makes a new reader the only one. It goes on after event `after`, or else where the last one
    /// stopped.
    pub(super) fn open(&self, after: Option<u64>) -> u64 {
        self.change(|state| {
            state.read = after.unwrap_or(state.read).clamp(state.dropped, state.last());
            state.reader += 1;
            state.reader
        })
    }

    /// The next event with its number. `None` at the end, or once there is a newer reader.
    pub(super) async fn next(&self, reader: u64) -> Option<(u64, Frame)> {
        self.until(|state| {
            if state.reader != reader {
                return Some(None);
            }
            let next = state.frames.get((state.read - state.dropped) as usize).cloned();
            let Some(frame) = next else { return state.is_closed.then_some(None) };
            state.read += 1;
            state.trim();
            Some(Some((state.read, frame)))
        })
        .await
    }

    async fn until<T>(&self, mut look: impl FnMut(&mut State) -> Option<T>) -> T {
        loop {
            let changed = self.changed.notified();
            if let Some(found) = look(&mut self.state()) {
                return found;
            }
            changed.await;
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let outcome = change(&mut self.state());
        self.changed.notify_waiters();
        outcome
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl State {
    fn last(&self) -> u64 {
        self.dropped + self.frames.len() as u64
    }

    fn push(&mut self, frame: Frame) {
        if !self.is_closed {
            self.bytes += frame.len();
            self.frames.push_back(frame);
        }
    }

    /// The event that has just been read stays, since it may not have arrived.
    fn trim(&mut self) {
        while self.read - self.dropped > 1
            && (self.read - self.dropped > MAX_REPLAYED_EVENTS || self.bytes > MAX_REPLAYED_BYTES)
            && let Some(oldest) = self.frames.pop_front()
        {
            (self.dropped, self.bytes) = (self.dropped + 1, self.bytes - oldest.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_resumed_stream_repeats_what_followed_the_last_event_and_ends_the_earlier_reader() {
        let stream = EventStream::default();
        ["a", "b"].into_iter().for_each(|text| stream.push(Frame::new(text)));
        stream.finish(Frame::new("c"), None);
        assert!(stream.only_reply().await.is_none());
        let next =
            async |reader| stream.next(reader).await.map(|(number, it)| (number, it.into_text()));
        let first = stream.open(None);
        assert_eq!(
            [next(first).await, next(first).await],
            [Some((1, "a".into())), Some((2, "b".into()))]
        );
        let second = stream.open(Some(1));
        assert_eq!(next(first).await, None);
        assert_eq!(
            [next(second).await, next(second).await],
            [Some((2, "b".into())), Some((3, "c".into()))]
        );
        assert_eq!(next(second).await, None);
    }
}
