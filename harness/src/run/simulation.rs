//! Runs a case against the reference library in this process, on a paused clock.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::FakeServers;
use touchstone_fixtures::timing::{Timing, Timings};

use super::host::Player;
use super::result::rerun_command;
use super::{CaseResult, Recording, Runner, paused};
use crate::connect::embed_reference;
use crate::history::{Entry, Event, Journal};
use crate::scenario::{Body, Case};
use crate::subject::server_entries;
use crate::types::InputError;

/// On the real clock.
const LONGEST_RUN: Duration = Duration::from_secs(60);

enum Played {
    Passed(Case),
    Otherwise(Vec<Entry>),
}

impl Runner {
    /// Plays `sketch`: the case on stdio, but with no lines to its steps. `exact` gives those if they
    /// are to be shown. `seed` decides the host's jitter, but not which of two tasks that are ready
    /// at one instant goes first.
    pub(crate) async fn simulate(
        self: Arc<Self>,
        sketch: impl FnOnce() -> Result<Case, InputError> + Send + 'static,
        exact: impl FnOnce() -> Result<Case, InputError>,
        seed: u64,
    ) -> Result<CaseResult, InputError> {
        let runner = Arc::clone(&self);
        // All on one thread, since memory that is freed on another is slow to come back into use.
        let work = move |cut_off: &CancellationToken| runner.play_out(sketch()?, seed, cut_off);
        let played = paused::on_own_thread(work, LONGEST_RUN, &self.interrupt).await;
        let result = |case: Case, finding, recording| {
            let rerun = rerun_command(&case, &self);
            CaseResult { case, finding, recording, attempts: 1, rerun }
        };
        let mut history = match played.map_err(InputError::new)?.transpose()? {
            Some(Played::Passed(case)) => return Ok(result(case, None, Recording::default())),
            Some(Played::Otherwise(history)) => history,
            None => {
                let event =
                    Event::SubjectFailed { how: paused::SPINS.to_owned(), timed_out: false };
                vec![Entry { at: Duration::ZERO, event }]
            }
        };
        let case = exact()?;
        for entry in &mut history {
            if let Event::StepStarted { step, line } = &mut entry.event {
                *line = case.scenario.place_of(*step).0;
            }
        }
        let finding = self.judge(&case).judge(&history);
        let length = history.last().map(|entry| entry.at).unwrap_or_default();
        Ok(result(case, finding, Recording { history, stderr_tail: Vec::new(), length }))
    }

    fn play_out(
        &self,
        case: Case,
        seed: u64,
        cut_off: &CancellationToken,
    ) -> Result<Played, InputError> {
        fastrand::seed(seed);
        let play = async |journal: &Journal| {
            if let Err(error) = self.play_in_memory(&case, journal).await {
                journal.harness_error(error);
            }
        };
        let history = paused::record(play, cut_off).map_err(InputError::new)?;
        Ok(match self.judge(&case).judge(&history) {
            None => Played::Passed(case),
            Some(_) => Played::Otherwise(history),
        })
    }

    async fn play_in_memory(&self, case: &Case, journal: &Journal) -> io::Result<()> {
        let Body::Host(scenario) = &case.scenario.body else {
            return Err(io::Error::other("only a host can be simulated"));
        };
        let (subject, recorder) = (&self.subject, journal.clone());
        let fakes = Arc::new(FakeServers::in_memory(
            case.revision,
            subject.timings.clone(),
            scenario.servers.clone(),
            move |record| recorder.record(Event::Server(record)),
        ));
        let entries = server_entries(scenario, &IndexMap::new(), &fakes, subject);
        let host = embed_reference(entries, Arc::clone(&fakes), scenario, journal)?;
        let mut player = Player {
            judge: self.judge(case),
            scenario,
            journal,
            subject,
            fakes: &fakes,
            host: &*host,
            process: None,
            calls_made: 0,
        };
        tokio::select! {
            () = journal.closed() => {}
            () = player.play() => {}
        }
        Ok(())
    }
}

/// Hermes' defaults, which [`Timings::default`] has but for these. No load can delay a library
/// on a paused clock, so it gets little grace.
pub(crate) fn simulation_timings() -> Timings {
    let seconds = [
        (Timing::Timeout, 300),
        (Timing::ConnectTimeout, 60),
        (Timing::Idle, 120),
        (Timing::Grace, 1),
    ];
    let set = |all: Timings, (timing, length)| all.with(timing, Duration::from_secs(length));
    seconds.into_iter().fold(Timings::default(), set)
}
