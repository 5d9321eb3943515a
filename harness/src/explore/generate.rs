//! Draws schedules from what a subject claims, so that a sound host passes every one.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::{SBoxedStrategy, Union, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::timing::Span;
use touchstone_fixtures::{Revision, Transport};

use super::Rule;
use super::schedule::{Edit, Fault, Illness, Kind, Move, Schedule, Setup, Tool, Traits};
use crate::subject::Subject;
use crate::types::{Feature, Role};

const MOVES: std::ops::RangeInclusive<usize> = 3..=12;
/// Faults meet each other only on one server, so the first gets most.
const TARGETS: &[usize] = &[0, 0, 0, 0, 1, 1, 2];
/// Several are the host's own pauses, so that what follows meets the end of one.
const WAITS: [&str; 8] = [
    "0.025 * settle",
    "0.5 * settle",
    "idle",
    "idle + settle",
    "timeout",
    "cooldown",
    "retries",
    "probe",
];

pub(super) struct Generator(SBoxedStrategy<Schedule>);

impl Generator {
    /// `media` must not be empty.
    pub(super) fn new(
        subject: &Subject,
        media: &[(Transport, Revision)],
        rules: &[Rule],
        longest_wait: Duration,
    ) -> Self {
        let on = |&(transport, revision): &(Transport, Revision)| {
            let weight = if transport == Transport::Stdio { 4 } else { 1 };
            (weight, Repertoire { subject, transport, revision }.schedules(rules, longest_wait))
        };
        Self(Union::new_weighted(media.iter().map(on).collect()).sboxed())
    }

    /// The same seed and number give the same schedule.
    pub(super) fn schedule(&self, seed: u64, number: u64) -> Option<Schedule> {
        let key = [seed, number, 0, 0].map(u64::to_le_bytes).concat();
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &key);
        let config = Config { failure_persistence: None, ..Config::default() };
        Some(self.0.new_tree(&mut TestRunner::new_with_rng(config, random)).ok()?.current())
    }
}

struct Repertoire<'a> {
    subject: &'a Subject,
    transport: Transport,
    revision: Revision,
}

impl Repertoire<'_> {
    fn schedules(&self, rules: &[Rule], longest_wait: Duration) -> SBoxedStrategy<Schedule> {
        let (transport, revision, mut rules) = (self.transport, self.revision, rules.to_vec());
        // This revision asks a host to send a request again when its stream breaks.
        let reissues = self.is(Scope::Streamable) && self.is(Scope::Modern);
        rules.retain(|rule| !(reissues && *rule == Rule::AtMostOnce));
        rules.retain(|rule| self.is(Scope::Process) || *rule != Rule::CleanUp);
        let host = Traits {
            has_timeout: self.has(Feature::CallTimeout),
            has_connect_timeout: self.has(Feature::ConnectTimeout),
            has_breaker: self.has(Feature::Breaker),
        };
        let kinds = [
            (5, self.calls(self.plain_tools())),
            (5, self.calls(self.faulty_tools())),
            (2, self.strikes()),
            (2, self.illnesses()),
            (1, vec![Kind::Heal]),
            (3, changes()),
            (3, self.waits(longest_wait)),
            (1, self.reloads()),
        ];
        let kinds = kinds.into_iter().filter(|(_, kinds)| !kinds.is_empty());
        let kind =
            Union::new_weighted(kinds.map(|(weight, kinds)| (weight, select(kinds))).collect());
        let one_move = (select(TARGETS), kind).prop_map(|(server, kind)| Move { server, kind });
        (prop::array::uniform(self.setup()), prop::collection::vec(one_move, MOVES))
            .prop_map(move |(setups, mut moves)| {
                // A reload may give a contested name to the other tool.
                if moves.iter().any(|it| matches!(it.kind, Kind::Reload(_))) {
                    moves.retain(|it| !it.kind.tool().is_some_and(Tool::is_twin));
                }
                Schedule { transport, revision, host, setups, moves, rules: rules.clone() }
            })
            .sboxed()
    }

    fn setup(&self) -> impl Strategy<Value = Setup> + use<> {
        let is_process = self.is(Scope::Process);
        let maybe = |is_possible: bool, chance| {
            prop::bool::weighted(if is_possible { chance } else { 0.0 })
        };
        let rests = those([
            (true, None),
            (true, None),
            (is_process && self.has(Feature::IdleStop), Some("idle_timeout_seconds")),
            (is_process && self.has(Feature::MaxLifetime), Some("max_lifetime_seconds")),
        ]);
        (
            maybe(self.has(Feature::ParallelCalls), 0.5),
            select(rests),
            maybe(self.has(Feature::Exclude), 0.6),
            maybe(is_process, 0.1),
        )
            .prop_map(|(is_parallel, rest, is_filtered, ignores_eof)| Setup {
                is_parallel,
                rest,
                is_filtered,
                is_absent: false,
                ignores_eof,
            })
    }

    fn calls(&self, tools: Vec<Tool>) -> Vec<Kind> {
        // A model hears from its agent only when all its calls have ended.
        let can_go_on = self.subject.role != Role::Agent;
        let manners = those([
            (true, (1, false)),
            (true, (1, false)),
            (true, (3, false)),
            (can_go_on, (1, true)),
            (can_go_on, (2, true)),
        ]);
        let ways = |tool| {
            manners.iter().map(move |&(copies, background)| Kind::Call { tool, copies, background })
        };
        tools.into_iter().flat_map(ways).collect()
    }

    fn plain_tools(&self) -> Vec<Tool> {
        use Tool::*;
        let mut tools = vec![Read, Read, Write, Write, Write, Old, New, Twin, OtherTwin];
        tools.extend(those([(self.has(Feature::Exclude), Admin); 2]));
        tools
    }

    fn faulty_tools(&self) -> Vec<Tool> {
        let can_wait = self.has(Feature::CallTimeout);
        let faults = those([
            (true, ("crashes_first", "crash")),
            (true, ("then_crash", "[effect, crash]")),
            (true, ("half_answered", "[half_reply, crash]")),
            (true, ("last_words", "[reply, crash]")),
            (true, ("refused", "tool_error")),
            (true, ("slowly", "[{delay: 0.5 * timeout}, reply]")),
            (can_wait, ("then_hang", "[effect, hang]")),
            (can_wait, ("too_late", "[effect, {delay: timeout + 0.5 * settle}, reply]")),
            (can_wait, ("held", "[effect, hold, reply]")),
            (self.is(Scope::Streamable), ("then_reset", "[effect, {http: reset}]")),
        ]);
        let tools = |(name, actions)| {
            [false, false, true]
                .map(|is_read_only| Tool::Faulty { fault: Fault { name, actions }, is_read_only })
        };
        faults.into_iter().flat_map(tools).collect()
    }

    fn strikes(&self) -> Vec<Kind> {
        let strikes = those([
            (true, "crash"),
            (true, "crash"),
            (self.is(Scope::Process), "close_output"),
            // A request that is already in the pipe is lost with no sign.
            (self.is(Scope::Process) && self.can_wait(), "close_input"),
            (self.is(Scope::Streams), "drop_streams"),
            (self.is(Scope::Streamable) && self.is(Scope::Sessions), "{http: forget_sessions}"),
        ]);
        strikes.into_iter().map(Kind::Strike).collect()
    }

    fn illnesses(&self) -> Vec<Kind> {
        let can_wait = self.can_wait();
        let illnesses = those([
            (true, Illness::Down),
            (true, Illness::FailingLists),
            (can_wait, Illness::Deaf),
            (can_wait, Illness::HoldingLists),
            (can_wait && self.is(Scope::Process), Illness::Frozen),
        ]);
        illnesses.into_iter().map(Kind::FallIll).collect()
    }

    fn waits(&self, longest: Duration) -> Vec<Kind> {
        let fits = |wait: &&str| {
            wait.parse().is_ok_and(|span: Span| span.on(&self.subject.timings) <= longest)
        };
        WAITS.into_iter().filter(fits).map(Kind::Wait).collect()
    }

    fn reloads(&self) -> Vec<Kind> {
        let edits = those([
            (true, Edit::Nothing),
            (true, Edit::Presence),
            (self.has(Feature::Exclude), Edit::Filter),
            (self.has(Feature::ParallelCalls), Edit::Parallel),
        ]);
        edits.into_iter().filter(|_| self.has(Feature::Reload)).map(Kind::Reload).collect()
    }

    /// Whether the subject gives up on any silence.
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
    let toggles = [Tool::Old, Tool::New, Tool::New, Tool::Twin, Tool::OtherTwin].map(Kind::Toggle);
    toggles.into_iter().chain([Kind::Revise]).collect()
}

/// The choices whose conditions hold.
fn those<T>(choices: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    choices.into_iter().filter(|(holds, _)| *holds).map(|(_, choice)| choice).collect()
}
