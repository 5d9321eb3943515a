//! Measures hosts beside a direct connection. All take turns at short samples, so that the noise of
//! the machine falls on each alike.

mod line;
mod load;
mod payload;
mod report;
mod servers;
mod session;
mod size;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use touchstone_fixtures::Transport;

pub(crate) use self::report::{Report, Row, Status};
use self::session::{Mishap, Session};
pub(crate) use self::size::parse_size;
use self::trial::Tallies;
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
struct Seat<'a> {
    contender: Contender<'a>,
    session: Option<Session>,
    tallies: Tallies,
    /// It takes no further part after this.
    mishap: Option<Mishap>,
}

impl Bench {
    /// Every contender gets fresh processes, so that no trial pays for an earlier one.
    pub(crate) async fn run(&self, trial: &Trial, transport: Transport) -> Vec<Row> {
        let contenders = [None].into_iter().chain(self.runners.iter().map(Some));
        let mut seats =
            Vec::from_iter(contenders.map(|contender| {
                Seat {
                    contender,
                    session: None,
                    tallies: trial.tallies(),
                    mishap: contender
                        .and_then(|it| trial.lack(&it.subject, transport))
                        .map(Mishap::Unsupported),
                }
            }));
        let (rounds, length) = trial.rounds(self.rounds, self.length);
        for round in 0..rounds {
            // Whoever goes first, or follows a heavy host, does not always.
            let mut order = Vec::from_iter(seats.iter_mut().filter(|seat| seat.mishap.is_none()));
            fastrand::shuffle(&mut order);
            for seat in order {
                let outcome = self.take_turn(seat, trial, transport, (round, length)).await;
                if let Err(mishap) = outcome {
                    seat.mishap = Some(match &mut seat.session {
                        Some(session) => session.explain(mishap).await,
                        None => mishap,
                    });
                }
                let is_over =
                    seat.mishap.is_some() || round + 1 == rounds || trial.uses_up_session();
                if let Some(session) = seat.session.take_if(|it| is_over || it.is_spent()) {
                    seat.tallies.note_memory(session.peak_memory());
                    session.end().await;
                }
            }
        }
        let rows = seats.into_iter().flat_map(|Seat { contender, tallies, mishap, .. }| {
            let subject = contender.map_or(DIRECT, |runner| &runner.subject.name);
            let variants = trial.variants().into_iter().zip(tallies.0);
            variants.map(move |(variant, tally)| {
                Row::new(subject, trial.measure, transport, variant, &tally, mishap.as_ref())
            })
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|row| trial.variants().iter().position(|it| *it == row.variant));
        rows
    }

    async fn take_turn(
        &self,
        seat: &mut Seat<'_>,
        trial: &Trial,
        transport: Transport,
        (round, length): (u32, Duration),
    ) -> Result<(), Mishap> {
        let session = match &mut seat.session {
            Some(session) => session,
            empty => {
                let launch =
                    Session::launch(seat.contender, trial.cast, transport, &self.touchstone);
                let session = empty.insert(launch.await?);
                session.await_tools().await?;
                trial.warm_up(session, length).await?;
                session
            }
        };
        trial.sample(session, round, length, &mut seat.tallies).await
    }
}
