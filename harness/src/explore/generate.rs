//! Draws random schedules from what a subject claims, so that a sound host passes every one.
//!
//! The order and the repeats of the choices below decide what a seed gives.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::{SBoxedStrategy, Union};
use touchstone_fixtures::script::{Action, HttpFault, Scope};
use touchstone_fixtures::timing::{Span, Timing};
use touchstone_fixtures::{Revision, Transport};

use super::Rule;
use super::payload::Payload;
use super::schedule::{
    CallFault, Edit, HostFeatures, Kind, LastingFault, Move, Schedule, Setup, StopsAfter, Tool,
};
use super::values::Draw;
use crate::scenario::QUICK_LIMIT;
use crate::subject::Subject;
use crate::types::{Feature, Role};

const MOVES: std::ops::RangeInclusive<usize> = 3..=12;
/// The server of a move. Faults interact only on one server, so the first gets most moves.
const TARGETS: &[usize] = &[0, 0, 0, 0, 1, 1, 2];
/// Several are the host's own pauses, so that what follows meets the end of one.
const WAITS: [&[(f64, Timing)]; 8] = [
    &[(0.025, Timing::Settle)],
    &[(0.5, Timing::Settle)],
    &[(1.0, Timing::Idle)],
    &[(1.0, Timing::Idle), (1.0, Timing::Settle)],
    &[(1.0, Timing::Timeout)],
    &[(1.0, Timing::Cooldown)],
    &[(1.0, Timing::Retries)],
    &[(1.0, Timing::Probe)],
];

pub(super) struct Generator(SBoxedStrategy<Schedule>);

impl Generator {
    /// `pairs` must not be empty.
    pub(super) fn new(
        subject: &Subject,
        pairs: &[(Transport, Revision)],
        rules: &[Rule],
        is_simulated: bool,
    ) -> Self {
        let max_wait = if is_simulated { Duration::MAX } else { QUICK_LIMIT };
        let on = |&(transport, revision): &(Transport, Revision)| {
            let weight = if transport == Transport::Stdio { 4 } else { 1 };
            (
                weight,
                Choices { subject, transport, revision, is_simulated }.schedules(rules, max_wait),
            )
        };
        Self(Union::new_weighted(pairs.iter().map(on).collect()).sboxed())
    }

    /// The same seed and number give the same schedule.
    pub(super) fn schedule(&self, seed: u64, number: u64) -> Option<Schedule> {
        let mut draw = Draw::new(seed, number);
        let mut schedule = draw.of(&self.0)?;
        for one in &mut schedule.moves {
            if let Kind::Carry(index) = &mut one.kind {
                *index = schedule.payloads.len();
                schedule.payloads.push(Payload::new(&mut draw));
            }
        }
        Some(schedule)
    }
}

/// The moves and setups that make sense for one subject, transport and revision.
struct Choices<'a> {
    subject: &'a Subject,
    transport: Transport,
    revision: Revision,
    /// Only then does the host have several clients.
    is_simulated: bool,
}

impl Choices<'_> {
    fn schedules(&self, rules: &[Rule], max_wait: Duration) -> SBoxedStrategy<Schedule> {
        let (transport, revision, mut rules) = (self.transport, self.revision, rules.to_vec());
        // This revision asks a host to send a request again when its stream breaks.
        let reissues = self.is(Scope::Streamable) && self.is(Scope::Modern);
        rules.retain(|rule| !(reissues && *rule == Rule::AtMostOnce));
        rules.retain(|rule| self.is(Scope::Process) || *rule != Rule::CleanUp);
        rules.retain(|rule| *rule != Rule::Schemas);
        let host = HostFeatures {
            has_timeout: self.has(Feature::CallTimeout),
            has_connect_timeout: self.has(Feature::ConnectTimeout),
            has_breaker: self.has(Feature::Breaker),
        };
        let kinds = [
            (5, self.calls(self.plain_tools())),
            (5, self.calls(self.faulty_tools())),
            (2, self.injections()),
            (2, self.lasting_faults()),
            (1, vec![Kind::EndFaults]),
            (3, changes()),
            (3, self.waits(max_wait)),
            (1, self.reloads()),
            (2, enabled([(rules.contains(&Rule::Integrity), Kind::Carry(0))])),
            (2, self.calls(self.asking_tools())),
        ];
        let kinds = kinds.into_iter().filter(|(_, kinds)| !kinds.is_empty());
        let kind =
            Union::new_weighted(kinds.map(|(weight, kinds)| (weight, select(kinds))).collect());
        let one_move = (select(TARGETS), kind).prop_map(|(server, kind)| Move { server, kind });
        (prop::array::uniform(self.setup()), prop::collection::vec(one_move, MOVES))
            .prop_map(move |(setups, mut moves)| {
                // A reload may give a contested name to the other tool.
                if moves.iter().any(|it| matches!(it.kind, Kind::Reload(_))) {
                    moves.retain(|it| !it.kind.tool().is_some_and(Tool::collides));
                }
                let (rules, payloads) = (rules.clone(), Vec::new());
                Schedule { transport, revision, host, setups, moves, rules, payloads }
            })
            .sboxed()
    }

    fn setup(&self) -> impl Strategy<Value = Setup> + use<> {
        let is_process = self.is(Scope::Process);
        let maybe = |is_possible: bool, chance| {
            prop::bool::weighted(if is_possible { chance } else { 0.0 })
        };
        let stops = enabled([
            (true, None),
            (true, None),
            (is_process && self.has(Feature::IdleStop), Some(StopsAfter::IdleTimeout)),
            (is_process && self.has(Feature::MaxLifetime), Some(StopsAfter::MaxLifetime)),
        ]);
        (
            maybe(self.has(Feature::ParallelCalls), 0.5),
            select(stops),
            maybe(self.has(Feature::Exclude), 0.6),
            maybe(is_process, 0.1),
        )
            .prop_map(|(is_parallel, stops_after, is_filtered, ignores_eof)| Setup {
                is_parallel,
                stops_after,
                is_filtered,
                is_absent: false,
                ignores_eof,
            })
    }

    fn calls(&self, tools: Vec<Tool>) -> Vec<Kind> {
        // A model hears from its agent only when all its calls have ended.
        let can_go_on = self.subject.role != Role::Agent;
        let ways = enabled([
            (true, (1, false)),
            (true, (1, false)),
            (true, (3, false)),
            (can_go_on, (1, true)),
            (can_go_on, (2, true)),
        ]);
        let kinds = |tool| {
            ways.iter().map(move |&(copies, background)| Kind::Call { tool, copies, background })
        };
        tools.into_iter().flat_map(kinds).collect()
    }

    fn plain_tools(&self) -> Vec<Tool> {
        use Tool::*;
        let mut tools = vec![Read, Read, Write, Write, Write, Old, New, CollidingA, CollidingB];
        tools.extend(enabled([(self.has(Feature::Exclude), Admin); 2]));
        tools
    }

    fn asking_tools(&self) -> Vec<Tool> {
        let faulty = [CallFault::AsksTooLate, CallFault::AsksThenCrash]
            .map(|fault| Tool::Faulty { fault, is_read_only: false });
        enabled([Tool::Asking; 3].into_iter().chain(faulty).map(|tool| (self.is_simulated, tool)))
    }

    fn faulty_tools(&self) -> Vec<Tool> {
        let can_wait = self.has(Feature::CallTimeout);
        let faults = enabled([
            (true, CallFault::CrashesFirst),
            (true, CallFault::ThenCrash),
            (true, CallFault::HalfAnswered),
            (true, CallFault::AnswerThenCrash),
            (true, CallFault::Refused),
            (true, CallFault::Slow),
            (can_wait, CallFault::ThenHang),
            (can_wait, CallFault::TooLate),
            (can_wait, CallFault::Held),
            (self.is(Scope::Streamable), CallFault::ThenReset),
        ]);
        let tools =
            |fault| [false, false, true].map(|is_read_only| Tool::Faulty { fault, is_read_only });
        faults.into_iter().flat_map(tools).collect()
    }

    fn injections(&self) -> Vec<Kind> {
        let has_sessions = self.is(Scope::Streamable) && self.is(Scope::Sessions);
        let injections = enabled([
            (true, &Action::Crash),
            (true, &Action::Crash),
            (self.is(Scope::Process), &Action::CloseOutput),
            // A request that is already in the pipe is lost with no sign.
            (self.is(Scope::Process) && self.can_wait(), &Action::CloseInput),
            (self.is(Scope::Streams), &Action::DropStreams),
            (has_sessions, &Action::Http(HttpFault::ForgetSessions)),
        ]);
        injections.into_iter().map(Kind::Inject).collect()
    }

    fn lasting_faults(&self) -> Vec<Kind> {
        let can_wait = self.can_wait();
        let lasting_faults = enabled([
            (true, LastingFault::Down),
            (true, LastingFault::FailingLists),
            (can_wait, LastingFault::NoHandshake),
            (can_wait, LastingFault::HoldingLists),
            (can_wait && self.is(Scope::Process), LastingFault::NotReading),
        ]);
        lasting_faults.into_iter().map(Kind::BeginFault).collect()
    }

    fn waits(&self, longest: Duration) -> Vec<Kind> {
        let fits = |terms: &&[_]| Span::sum(terms).on(&self.subject.timings) <= longest;
        WAITS.into_iter().filter(fits).map(Kind::Wait).collect()
    }

    fn reloads(&self) -> Vec<Kind> {
        let edits = enabled([
            (true, Edit::Nothing),
            (true, Edit::Presence),
            (self.has(Feature::Exclude), Edit::Filter),
            (self.has(Feature::ParallelCalls), Edit::Parallel),
        ]);
        edits.into_iter().filter(|_| self.has(Feature::Reload)).map(Kind::Reload).collect()
    }

    /// Whether the subject has a timeout for both calls and handshakes.
    fn can_wait(&self) -> bool {
        self.has(Feature::CallTimeout) && self.has(Feature::ConnectTimeout)
    }

    fn has(&self, feature: Feature) -> bool {
        self.subject.features.contains(&feature)
    }

    fn is(&self, scope: Scope) -> bool {
        scope.admits(self.transport, self.revision)
    }
}

fn changes() -> Vec<Kind> {
    let toggles =
        [Tool::Old, Tool::New, Tool::New, Tool::CollidingA, Tool::CollidingB].map(Kind::Toggle);
    toggles.into_iter().chain([Kind::Revise]).collect()
}

/// The choices whose conditions hold.
fn enabled<T>(choices: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    choices.into_iter().filter(|(holds, _)| *holds).map(|(_, choice)| choice).collect()
}
