//! Moves work on a large message off the async threads, so that it delays no other message.

/// A message of this size or more is decoded or encoded on a blocking thread.
pub(crate) const LARGE_MESSAGE_BYTES: usize = 2 << 20;

/// Runs `work` on a message of `size` bytes: in place, or on a blocking thread if it is large.
pub(crate) async fn offload_if_large<T: Send + 'static>(
    size: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> T {
    if size < LARGE_MESSAGE_BYTES {
        return work();
    }
    match tokio::task::spawn_blocking(work).await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down, and drops this task next.
        Err(Err(_)) => std::future::pending().await,
    }
}
