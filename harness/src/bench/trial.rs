//! What is measured, and how each measure is taken.

use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::Transport;

use super::load::Tally;
use super::payload::{HEAD, Payload};
use super::servers::Cast;
use super::session::{Mishap, Session};
use super::size::format_size;
use crate::subject::Subject;
use crate::types::text::counted;
use crate::types::{Feature, Role};

const IN_FLIGHT: [usize; 3] = [1, 8, 64];
const TOOLS: [usize; 3] = [100, 1000, 10_000];
const SERVERS: [usize; 3] = [1, 10, 100];
/// An agent keeps every result in its conversation, and cuts or files away a large one.
const LARGEST_FOR_AN_AGENT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Measure {
    /// One call at a time, at each size
    Latency,
    /// 1, 8 and 64 calls in flight
    Throughput,
    /// Calls at --rate, each timed from when it was due
    FixedRate,
    /// From the launch until the tools are offered
    Start,
    /// A call of a server that was stopped for being idle
    Wake,
    /// From a server's crash to its next answer
    Recovery,
    /// A healthy server's latency while another hangs
    Isolation,
    /// Start and latency with up to 10,000 tools, and up to 100 servers
    Scale,
}

impl Measure {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Latency => "Latency, one call at a time",
            Self::Throughput => "Throughput",
            Self::FixedRate => "Latency at a fixed rate, from when each call was due",
            Self::Start => "Start to tools",
            Self::Wake => "Waking an idle server",
            Self::Recovery => "Recovery from a crash",
            Self::Isolation => "A healthy server's latency while another hangs",
            Self::Scale => "More tools and more servers",
        }
    }

    /// The others are about a server's process.
    pub(crate) fn applies_to(self, transport: Transport) -> bool {
        transport == Transport::Stdio || !matches!(self, Self::Wake | Self::Recovery | Self::Scale)
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(serde_json::json!(self).as_str().unwrap_or_default())
    }
}

/// One comparison of all contenders.
pub(crate) struct Trial {
    pub(crate) measure: Measure,
    pub(super) cast: Cast,
    variant: String,
    work: Work,
    payload: Payload,
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Calls { in_flight: usize },
    Paced { rate: u32 },
    Start,
    Wake,
    Recover,
    BesideAHang,
}

/// One for each of a trial's variants.
pub(super) struct Tallies(pub(super) Vec<Tally>);

impl Tallies {
    pub(super) fn note_memory(&mut self, bytes: Option<u64>) {
        self.0.iter_mut().for_each(|tally| tally.memory = tally.memory.max(bytes));
    }
}

impl Trial {
    pub(crate) fn all_of(measure: Measure, sizes: &[usize], rate: u32) -> Vec<Self> {
        let one = Cast::default();
        let trial = |variant: String, work, cast| Self {
            measure,
            cast,
            variant,
            work,
            payload: Payload::new(HEAD),
        };
        let plain = |work, cast| vec![trial(String::new(), work, cast)];
        let one_by_one = Work::Calls { in_flight: 1 };
        match measure {
            Measure::Latency => Vec::from_iter(sizes.iter().map(|&size| Self {
                payload: Payload::new(size),
                ..trial(format_size(size), one_by_one, one)
            })),
            Measure::Throughput => Vec::from(IN_FLIGHT.map(|in_flight| {
                trial(format!("{in_flight} in flight"), Work::Calls { in_flight }, one)
            })),
            Measure::FixedRate => {
                vec![trial(format!("{rate} a second"), Work::Paced { rate }, one)]
            }
            Measure::Start => plain(Work::Start, one),
            Measure::Wake => plain(Work::Wake, Cast { idles: true, ..one }),
            Measure::Recovery => plain(Work::Recover, one),
            Measure::Isolation => plain(Work::BesideAHang, Cast { servers: 2, ..one }),
            Measure::Scale => {
                let tools = TOOLS.map(|tools| (counted(tools, "tool"), Cast { tools, ..one }));
                let servers =
                    SERVERS.map(|servers| (counted(servers, "server"), Cast { servers, ..one }));
                let over_casts = |(what, work): (&'static str, Work)| {
                    let casts = tools.clone().into_iter().chain(servers.clone());
                    casts.map(move |(name, cast)| trial(format!("{what}, {name}"), work, cast))
                };
                [("start", Work::Start), ("call", one_by_one)]
                    .into_iter()
                    .flat_map(over_casts)
                    .collect()
            }
        }
    }

    pub(crate) fn variants(&self) -> Vec<String> {
        match self.work {
            Work::BesideAHang => vec!["alone".to_owned(), "beside a hang".to_owned()],
            _ => vec![self.variant.clone()],
        }
    }

    pub(super) fn tallies(&self) -> Tallies {
        Tallies(vec![Tally::EMPTY; self.variants().len()])
    }

    /// What this needs and the subject does not have.
    pub(crate) fn lack(&self, subject: &Subject, transport: Transport) -> Option<String> {
        let is_agent = subject.role == Role::Agent;
        let needs = [
            (subject.usual_revision(transport).is_none(), format!("it does not claim {transport}")),
            (
                self.work == Work::Wake && !subject.features.contains(&Feature::IdleStop),
                format!("it does not claim `{}`", Feature::IdleStop),
            ),
            (
                is_agent && matches!(self.work, Work::Paced { .. } | Work::BesideAHang),
                "an agent cannot be asked while a call is under way".to_owned(),
            ),
            (
                is_agent
                    && (self.measure == Measure::Scale
                        || self.payload.len() > LARGEST_FOR_AN_AGENT),
                "it would not fit into a model's context".to_owned(),
            ),
        ];
        needs.into_iter().find_map(|(is_lacking, why)| is_lacking.then_some(why))
    }

    /// How many rounds there are and how long each is, given what the user asked for.
    pub(super) fn rounds(&self, rounds: u32, length: Duration) -> (u32, Duration) {
        match self.work {
            // A backlog drains between rounds, so short ones would hide it.
            Work::Paced { .. } => (rounds.min(2), length),
            _ => (rounds, length / rounds),
        }
    }

    /// A host that has had crashes waits longer after the next.
    pub(super) fn uses_up_session(&self) -> bool {
        matches!(self.work, Work::Start | Work::Recover)
    }

    /// It also shows that the tools which were offered work.
    pub(super) async fn warm_up(
        &self,
        session: &mut Session,
        round: Duration,
    ) -> Result<(), Mishap> {
        let (in_flight, length) = match self.work {
            Work::Calls { in_flight } => (in_flight, round),
            Work::Paced { .. } | Work::BesideAHang => (1, round),
            Work::Start | Work::Wake | Work::Recover => (1, Duration::ZERO),
        };
        let length = length.min(Duration::from_millis(100));
        session.closed_loop(&self.payload, in_flight, length, &mut Tally::EMPTY.clone()).await
    }

    pub(super) async fn sample(
        &self,
        session: &mut Session,
        round: u32,
        length: Duration,
        Tallies(tallies): &mut Tallies,
    ) -> Result<(), Mishap> {
        let (payload, tally) = (&self.payload, &mut tallies[0]);
        match self.work {
            Work::Calls { in_flight } => {
                session.closed_loop(payload, in_flight, length, tally).await?
            }
            Work::Paced { rate } => session.fixed_rate(payload, rate, length, tally).await?,
            Work::Start => tally.record(session.time_to_tools),
            Work::Wake => tally.record(session.wake().await?),
            Work::Recover => tally.record(session.recover().await?),
            Work::BesideAHang => {
                for hangs in [round % 2 == 1, round.is_multiple_of(2)] {
                    let sample = async {
                        if hangs {
                            session.hang(payload).await?;
                        }
                        session
                            .closed_loop(payload, 1, length, &mut tallies[usize::from(hangs)])
                            .await?;
                        session.release().await
                    };
                    sample.await.map_err(|mishap| match mishap {
                        Mishap::Failed(why) | Mishap::Refused(why) if hangs => {
                            Mishap::Failed(format!("while the other server hung, {why}"))
                        }
                        mishap => mishap,
                    })?;
                }
            }
        }
        Ok(())
    }
}
