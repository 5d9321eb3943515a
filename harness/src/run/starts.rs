//! Turns to start a subject, which is what takes the CPU.

use std::sync::{Arc, Weak};

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

pub(super) struct Starts {
    limit: usize,
    permits: Arc<Semaphore>,
    quiet: Mutex<Weak<Quiet>>,
}

/// While this lives no subject starts, but those of the cases that share it.
pub(super) struct Quiet {
    _others: Option<OwnedSemaphorePermit>,
    permits: Semaphore,
}

impl Starts {
    /// `limit` subjects may start at once.
    pub(super) fn new(limit: usize) -> Self {
        Self { limit, permits: Arc::new(Semaphore::new(limit)), quiet: Mutex::default() }
    }

    pub(super) fn permits<'a>(&'a self, quiet: Option<&'a Quiet>) -> &'a Semaphore {
        quiet.map_or(&self.permits, |quiet| &quiet.permits)
    }

    /// Waits for the start-ups that are under way. Cases that need quiet share it, since one after
    /// another they would hold up the run for long.
    pub(super) async fn quiet(&self) -> Arc<Quiet> {
        let mut current = self.quiet.lock().await;
        if let Some(quiet) = current.upgrade() {
            return quiet;
        }
        let others = Arc::clone(&self.permits).acquire_many_owned(self.limit as u32).await.ok();
        let quiet = Arc::new(Quiet { _others: others, permits: Semaphore::new(1) });
        *current = Arc::downgrade(&quiet);
        quiet
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn only_the_cases_that_share_the_quiet_start_until_the_last_of_them_ends() {
        let starts = Starts::new(2);
        let can_start = |quiet: Option<&Quiet>| starts.permits(quiet).try_acquire().is_ok();
        let under_way = starts.permits(None).try_acquire().unwrap();
        assert!(starts.quiet().now_or_never().is_none());
        drop(under_way);
        let [first, second] = [(); 2].map(|()| starts.quiet().now_or_never().unwrap());
        drop(first);
        assert_eq!([can_start(None), can_start(Some(&second))], [false, true]);
        drop(second);
        assert!(can_start(None));
    }
}
