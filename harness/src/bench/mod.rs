//! Measures hosts beside a direct connection. All take turns at short samples, so that the noise of
//! the machine falls on each alike.
//!
//! A [`Trial`] is one measure at one size. Each contender gets a [`Session`] for it, against echo
//! servers. There is no judge, and no history of calls, since recording would be most of a fast one.

mod agent_turns;
mod caller;
mod echo_servers;
mod error;
mod load;
mod payload;
mod report;
mod session;
mod size;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use touchstone_fixtures::Transport;

use self::error::BenchError;
pub(crate) use self::report::{Report, Row, Status};
use self::session::Session;
pub(crate) use self::size::parse_size;
use self::trial::SampleSets;
pub(crate) use self::trial::{Measure, Trial};
use crate::run::Runner;

/// The name under which the floor is reported.
pub(crate) const DIRECT: &str = "direct";

pub(crate) struct Bench {
    pub(crate) runners: Vec<Runner>,
    /// The program that plays the echo servers.
    pub(crate) touchstone: PathBuf,
    /// How long each contender is measured in one trial, over all its rounds.
    pub(crate) length: Duration,
    pub(crate) rounds: u32,
}

/// A subject, or with `None` the direct connection.
type Contender<'a> = Option<&'a Runner>;

/// One contender's part in a trial.
struct Participant<'a> {
    contender: Contender<'a>,
    session: Option<Session>,
    sample_sets: SampleSets,
    /// It takes no further part after this.
    error: Option<BenchError>,
}

impl Bench {
    pub(crate) fn interrupt(&self) -> Option<&CancellationToken> {
        self.runners.first().map(|runner| &runner.interrupt)
    }

    /// Every contender gets fresh processes, so that no trial pays for an earlier one. Returns `None`
    /// if it was interrupted, once every session has been ended.
    pub(crate) async fn run(&self, trial: &Trial, transport: Transport) -> Option<Vec<Row>> {
        let interrupt = self.interrupt()?;
        let contenders = [None].into_iter().chain(self.runners.iter().map(Some));
        let mut participants = Vec::from_iter(contenders.map(|contender| {
            Participant {
                contender,
                session: None,
                sample_sets: trial.sample_sets(),
                error: contender
                    .and_then(|it| trial.unsupported_because(&it.subject, transport))
                    .map(BenchError::Unsupported),
            }
        }));
        let (rounds, length) = trial.rounds(self.rounds, self.length);
        for round in 0..rounds {
            // No contender must always go first, or always follow a heavy host.
            let mut order = Vec::from_iter(
                participants.iter_mut().filter(|participant| participant.error.is_none()),
            );
            fastrand::shuffle(&mut order);
            for participant in order {
                let turn = self.take_turn(participant, trial, transport, (round, length));
                if let Some(Err(error)) = interrupt.run_until_cancelled(turn).await {
                    participant.error = Some(match &mut participant.session {
                        Some(session) => session.explain(error).await,
                        None => error,
                    });
                }
                let is_over =
                    participant.error.is_some() || round + 1 == rounds || trial.uses_up_session();
                if let Some(session) = participant.session.take_if(|it| is_over || it.is_spent()) {
                    participant.sample_sets.note_memory(session.peak_memory());
                    session.end().await;
                }
            }
        }
        let rows = participants.into_iter().flat_map(
            |Participant { contender, sample_sets, error, .. }| {
                let subject = contender.map_or(DIRECT, |runner| &runner.subject.name);
                let variants = trial.variants().into_iter().zip(sample_sets.0);
                variants.map(move |(variant, samples)| {
                    Row::new(subject, trial.measure, transport, variant, &samples, error.as_ref())
                })
            },
        );
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| trial.variants().iter().position(|it| *it == row.variant));
        (!interrupt.is_cancelled()).then_some(rows)
    }

    async fn take_turn(
        &self,
        participant: &mut Participant<'_>,
        trial: &Trial,
        transport: Transport,
        (round, length): (u32, Duration),
    ) -> Result<(), BenchError> {
        let session = match &mut participant.session {
            Some(session) => session,
            empty => {
                let launch = Session::launch(
                    participant.contender,
                    trial.layout,
                    transport,
                    &self.touchstone,
                );
                let session = empty.insert(launch.await?);
                // Whoever names another measure has asked for the load.
                let is_running = participant.contender.is_some_and(|it| it.subject.is_running());
                session.is_gentle = is_running && trial.measure == Measure::Latency;
                session.await_tools().await?;
                trial.warm_up(session, length).await?;
                session
            }
        };
        trial.sample(session, round, length, &mut participant.sample_sets).await
    }
}
