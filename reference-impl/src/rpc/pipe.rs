//! A pipe that is enlarged once a message has not fitted into it. Each fill costs two context
//! switches, but a user's pipes have a joint limit, so most are best left as they are.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

/// What a pipe holds at first.
const USUAL_BYTES: usize = 64 << 10;

pub(crate) struct Pipe<T> {
    end: T,
    /// Taken when it is called.
    enlarge: Option<fn(&T)>,
}

impl<T> Pipe<T> {
    pub(crate) fn new(end: T, enlarge: fn(&T)) -> Self {
        Self { end, enlarge: Some(enlarge) }
    }

    fn on_transfer(&mut self, bytes: usize) {
        if let Some(enlarge) = self.enlarge.take_if(|_| bytes >= USUAL_BYTES) {
            enlarge(&self.end);
        }
    }
}

impl<T: AsyncRead + Unpin> AsyncRead for Pipe<T> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let outcome = Pin::new(&mut self.end).poll_read(context, buffer);
        self.on_transfer(buffer.filled().len());
        outcome
    }
}

impl<T: AsyncWrite + Unpin> AsyncWrite for Pipe<T> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.on_transfer(bytes.len());
        Pin::new(&mut self.end).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.end).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.end).poll_shutdown(context)
    }
}
