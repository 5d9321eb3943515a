//! What is measured, and how each measure is taken.

use std::fmt;
use std::time::Duration;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::Transport;

use super::echo_servers::ServerLayout;
use super::error::BenchError;
use super::load::Samples;
use super::payload::{HEAD_BYTES, Payload};
use super::session::Session;
use super::size::format_size;
use crate::subject::Subject;
use crate::types::text::counted;
use crate::types::{Feature, Role};

const IN_FLIGHT: [usize; 3] = [1, 8, 64];
const TOOLS: [usize; 3] = [100, 1000, 10_000];
const SERVERS: [usize; 3] = [1, 10, 100];
/// An agent keeps every result in its conversation, and cuts or files away a large one.
const MAX_AGENT_PAYLOAD_BYTES: usize = 1000;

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
    pub(super) layout: ServerLayout,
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
pub(super) struct SampleSets(pub(super) Vec<Samples>);

impl SampleSets {
    pub(super) fn note_memory(&mut self, bytes: Option<u64>) {
        self.0.iter_mut().for_each(|samples| samples.memory = samples.memory.max(bytes));
    }
}

impl Trial {
    pub(crate) fn all_of(measure: Measure, sizes: &[usize], rate: u32) -> Vec<Self> {
        let one = ServerLayout::default();
        let trial = |variant: String, work, layout| Self {
            measure,
            layout,
            variant,
            work,
            payload: Payload::new(HEAD_BYTES),
        };
        let plain = |work, layout| vec![trial(String::new(), work, layout)];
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
            Measure::Wake => plain(Work::Wake, ServerLayout { idles: true, ..one }),
            Measure::Recovery => plain(Work::Recover, one),
            Measure::Isolation => plain(Work::BesideAHang, ServerLayout { servers: 2, ..one }),
            Measure::Scale => {
                let tools =
                    TOOLS.map(|tools| (counted(tools, "tool"), ServerLayout { tools, ..one }));
                let servers = SERVERS
                    .map(|servers| (counted(servers, "server"), ServerLayout { servers, ..one }));
                let over_layouts = |(what, work): (&'static str, Work)| {
                    let layouts = tools.clone().into_iter().chain(servers.clone());
                    layouts
                        .map(move |(name, layout)| trial(format!("{what}, {name}"), work, layout))
                };
                [("start", Work::Start), ("call", one_by_one)]
                    .into_iter()
                    .flat_map(over_layouts)
                    .collect()
            }
        }
    }

    /// A server is sent its own request, and has no servers behind it.
    pub(crate) fn all_for_servers(measure: Measure, rate: u32) -> Vec<Self> {
        let mut trials = Self::all_of(measure, &[HEAD_BYTES], rate);
        match measure {
            Measure::Latency => trials.iter_mut().for_each(|trial| trial.variant.clear()),
            Measure::Throughput | Measure::FixedRate | Measure::Start => {}
            Measure::Wake | Measure::Recovery | Measure::Isolation | Measure::Scale => {
                trials.clear()
            }
        }
        trials
    }

    pub(crate) fn variants(&self) -> Vec<String> {
        match self.work {
            Work::BesideAHang => vec!["alone".to_owned(), "beside a hang".to_owned()],
            _ => vec![self.variant.clone()],
        }
    }

    pub(super) fn sample_sets(&self) -> SampleSets {
        SampleSets(vec![Samples::EMPTY; self.variants().len()])
    }

    /// What this needs and the subject does not have.
    pub(crate) fn unsupported_because(
        &self,
        subject: &Subject,
        transport: Transport,
    ) -> Option<String> {
        let is_agent = subject.role == Role::Agent;
        let needs = [
            (subject.usual_revision(transport).is_none(), format!("it does not claim {transport}")),
            (self.work == Work::Start && subject.is_running(), "it is running already".to_owned()),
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
                        || self.payload.len() > MAX_AGENT_PAYLOAD_BYTES),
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
    ) -> Result<(), BenchError> {
        let (in_flight, length) = match self.work {
            Work::Calls { in_flight } => (in_flight, round),
            Work::Paced { .. } | Work::BesideAHang => (1, round),
            Work::Start | Work::Wake | Work::Recover => (1, Duration::ZERO),
        };
        let length = length.min(Duration::from_millis(100));
        session.closed_loop(&self.payload, in_flight, length, &mut Samples::EMPTY.clone()).await
    }

    pub(super) async fn sample(
        &self,
        session: &mut Session,
        round: u32,
        length: Duration,
        SampleSets(sample_sets): &mut SampleSets,
    ) -> Result<(), BenchError> {
        let (payload, samples) = (&self.payload, &mut sample_sets[0]);
        match self.work {
            Work::Calls { in_flight } => {
                session.closed_loop(payload, in_flight, length, samples).await?
            }
            Work::Paced { rate } => session.fixed_rate(payload, rate, length, samples).await?,
            Work::Start => samples.record(session.time_to_tools),
            Work::Wake => samples.record(session.wake().await?),
            Work::Recover => samples.record(session.recover().await?),
            Work::BesideAHang => {
                for hangs in [round % 2 == 1, round.is_multiple_of(2)] {
                    let sample = async {
                        if hangs {
                            session.hang(payload).await?;
                        }
                        session
                            .closed_loop(payload, 1, length, &mut sample_sets[usize::from(hangs)])
                            .await?;
                        session.release().await
                    };
                    sample.await.map_err(|error| match error {
                        BenchError::Failed(why) | BenchError::Refused(why) if hangs => {
                            BenchError::Failed(format!("while the other server hung, {why}"))
                        }
                        error => error,
                    })?;
                }
            }
        }
        Ok(())
    }
}
