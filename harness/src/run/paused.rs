//! Runs a simulation on a thread of its own, on Tokio's paused clock. A panic in any task, or a task that
//! never stops running, is recorded in the history as the subject's failure.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, mpsc};
use std::time::Duration;
use std::{io, thread};

use futures::FutureExt;
use tokio::runtime::Builder;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use touchstone_support::lock;

use super::panics;
use crate::history::{Entry, Journal};

/// The failure of a run that used up its real time.
pub(super) const SPINS: &str = "spins: it never comes to rest";

type Worker = mpsc::Sender<Box<dyn FnOnce() + Send>>;

/// Idle threads. The last to finish is reused first, since its memory is still in the cache.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

thread_local! {
    /// Where the panic hook sends the first panic of the run on this thread.
    static PANIC_SENDER: Cell<Option<oneshot::Sender<String>>> = const { Cell::new(None) };
}

/// Gives `work` a thread, and tells it when to end. A task that is always ready keeps a paused clock from
/// moving, so `limit` is on the real one. `None` if it is stuck in a loop that has no await.
pub(super) async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce(&CancellationToken) -> T + Send + 'static,
    limit: Duration,
    interrupt: &CancellationToken,
) -> io::Result<Option<T>> {
    let cancel = interrupt.child_token();
    // Leaving this function, by whatever way, ends the thread's run.
    let guard = cancel.clone().drop_guard();
    let (done, mut run) = oneshot::channel();
    let worker = lock(&IDLE).pop().map_or_else(new_worker, Ok)?;
    let _ = worker.send(Box::new(move || drop(done.send(work(&cancel)))));
    let ended = match timeout(limit, &mut run).await {
        Ok(ended) => ended,
        Err(_) => {
            drop(guard);
            let Ok(ended) = timeout(limit, run).await else { return Ok(None) };
            ended
        }
    };
    let outcome = ended.map_err(|_| {
        // It was outside the run, which would have caught it, so it is the harness's own.
        let message = "a simulation's thread panicked";
        panics::record(message.to_owned());
        io::Error::other(message)
    })?;
    lock(&IDLE).push(worker);
    Ok(Some(outcome))
}

fn new_worker() -> io::Result<Worker> {
    let (worker, jobs): (Worker, _) = mpsc::channel();
    thread::Builder::new()
        .name(panics::SIMULATION_THREAD.to_owned())
        .spawn(|| jobs.into_iter().for_each(|job| job()))?;
    Ok(worker)
}

/// Blocks this thread while `play` runs on a clock of its own.
pub(super) fn record(
    play: impl AsyncFnOnce(&Journal),
    cancel: &CancellationToken,
) -> io::Result<Vec<Entry>> {
    install_panic_hook();
    let mut builder = Builder::new_current_thread();
    // Only that feature brings `tokio/test-util`, and without it there is nothing to simulate.
    #[cfg(feature = "reference")]
    builder.start_paused(true);
    let runtime = builder.enable_time().build()?;
    Ok(runtime.block_on(async {
        let journal = Journal::new();
        match cancel.run_until_cancelled(first_panic(Box::pin(play(&journal)))).await {
            Some(Some(how)) => journal.subject_failed(how),
            Some(None) => {}
            None => journal.subject_failed(SPINS.to_owned()),
        }
        journal.close()
    }))
}

/// Does `work` until it is done, or it or any task of this thread panics.
async fn first_panic(work: impl Future<Output = ()>) -> Option<String> {
    let (sender, mut report) = oneshot::channel();
    PANIC_SENDER.set(Some(sender));
    let early = tokio::select! {
        biased;
        how = &mut report => how.ok(),
        _ = AssertUnwindSafe(work).catch_unwind() => None,
    };
    PANIC_SENDER.set(None);
    early.or_else(|| report.try_recv().ok())
}

/// Tokio would swallow a panic in one of the host's tasks, and the schedule might then pass.
fn install_panic_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            previous(info);
            if let Ok(Some(sender)) = PANIC_SENDER.try_with(Cell::take) {
                let _ = sender.send(info.to_string());
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use tokio::time::sleep;

    use super::*;
    use crate::history::Event;

    const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    async fn failure(
        play: impl AsyncFnOnce(&Journal) + Send + 'static,
        limit: Duration,
    ) -> Option<String> {
        let work = move |cancel: &CancellationToken| record(play, cancel).unwrap();
        let Some(history) = on_own_thread(work, limit, &CancellationToken::new()).await.unwrap()
        else {
            return Some(SPINS.to_owned());
        };
        history.into_iter().find_map(|entry| match entry.event {
            Event::SubjectFailed { how, .. } => Some(how),
            _ => None,
        })
    }

    #[tokio::test]
    async fn a_long_wait_is_skipped() {
        assert_eq!(failure(async |_| sleep(YEAR).await, Duration::from_secs(60)).await, None);
    }

    #[tokio::test]
    async fn a_panic_breaks_the_run_wherever_it_is() {
        let direct = failure(async |_| panic!("in the play"), YEAR).await;
        assert!(direct.unwrap().ends_with("in the play"));

        let last = async |_: &Journal| drop(tokio::spawn(async { panic!("in a task") }).await);
        assert!(failure(last, YEAR).await.unwrap().ends_with("in a task"));

        let locked = async |journal: &Journal| journal.read(|_| panic!("under the lock"));
        assert!(failure(locked, YEAR).await.unwrap().ends_with("under the lock"));
    }

    #[tokio::test]
    async fn a_spin_breaks_the_run_whether_it_yields_or_not() {
        let limit = Duration::from_millis(20);
        let yields = async |_: &Journal| {
            loop {
                tokio::task::yield_now().await;
            }
        };
        assert_eq!(failure(yields, limit).await.unwrap(), SPINS);

        let (_release, stuck) = mpsc::channel::<()>();
        let blocks = async move |_: &Journal| while stuck.recv().is_ok() {};
        assert_eq!(failure(blocks, limit).await.unwrap(), SPINS);
    }
}
