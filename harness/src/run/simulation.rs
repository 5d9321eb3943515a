//! Runs a case against the reference library in this process, on a paused clock.

use std::cell::RefCell;
use std::panic;
use std::sync::{Arc, Once};
use std::time::Duration;

use futures::FutureExt;
use indexmap::IndexMap;
use tokio::runtime::Builder;
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::Stage;

use super::caller::Caller;
use super::config::server_entries;
use super::journal::Journal;
use super::player::Player;
use super::{Recording, Runner};
use crate::history::Event;
use crate::input::InputError;
use crate::report::{CaseResult, rerun_command};
use crate::subject::reference::Library;
use crate::suite::Case;

/// On the real clock. A task that never rests keeps the paused one from moving.
const LONGEST_RUN: Duration = Duration::from_secs(60);

thread_local! {
    /// Of the simulation that this thread runs.
    static JOURNAL: RefCell<Option<Journal>> = const { RefCell::new(None) };
}

impl Runner {
    /// The case must be on stdio. `seed` decides the host's jitter, but not which of two tasks that
    /// are ready at one instant goes first.
    pub(crate) async fn simulate(
        self: Arc<Self>,
        case: Case,
        seed: u64,
    ) -> Result<CaseResult, InputError> {
        record_panics();
        let cut_off = self.interrupt.child_token();
        // Leaving this function, by whatever way, ends the thread's run.
        let guard = cut_off.clone().drop_guard();
        let mut run = tokio::task::spawn_blocking(move || self.simulate_here(case, seed, &cut_off));
        let ended = match tokio::time::timeout(LONGEST_RUN, &mut run).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(guard);
                run.await
            }
        };
        ended.map_err(InputError::new)?.map_err(InputError::new)
    }

    fn simulate_here(
        &self,
        case: Case,
        seed: u64,
        cut_off: &CancellationToken,
    ) -> std::io::Result<CaseResult> {
        fastrand::seed(seed);
        let history = Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build()?
            .block_on(async {
                let journal = Journal::new();
                JOURNAL.set(Some(journal.clone()));
                let play =
                    panic::AssertUnwindSafe(self.play_in_memory(&case, &journal)).catch_unwind();
                match cut_off.run_until_cancelled(play).await {
                    Some(Ok(Err(error))) => journal.record(Event::HarnessError { error }),
                    Some(_) => {}
                    None => journal.broke(format!("spins: it did not rest within {LONGEST_RUN:?}")),
                }
                JOURNAL.set(None);
                journal.close()
            });
        let length = history.last().map(|entry| entry.at).unwrap_or_default();
        Ok(CaseResult {
            finding: self.judge(&case).judge(&history),
            recording: Recording { history, stderr_tail: Vec::new(), length },
            attempts: 1,
            rerun: rerun_command(&case, self),
            case,
        })
    }

    async fn play_in_memory(&self, case: &Case, journal: &Journal) -> Result<(), String> {
        let (subject, recorder) = (&self.subject, journal.clone());
        let stage = Arc::new(Stage::in_memory(
            case.revision,
            subject.timings.clone(),
            case.scenario.servers.clone(),
            move |record| recorder.record(Event::Server(record)),
        ));
        let entries = server_entries(&case.scenario, &IndexMap::new(), &stage, subject);
        let caller = Caller::Library(Library::start(entries, Arc::clone(&stage))?, journal.clone());
        let mut player = Player {
            judge: self.judge(case),
            journal,
            subject,
            stage: &stage,
            caller: &caller,
            housing: None,
            calls_made: 0,
        };
        tokio::select! {
            () = journal.closed() => {}
            () = player.play() => {}
        }
        Ok(())
    }
}

/// Tokio would swallow a panic in one of the host's tasks, and the schedule might then pass.
fn record_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            usual(about);
            if let Some(journal) = JOURNAL.take() {
                // As a task, since the panic may have come while the journal was locked.
                let how = about.to_string();
                tokio::spawn(async move { journal.broke(how) });
            }
        }));
    });
}
