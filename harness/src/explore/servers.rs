//! One server of a schedule: its script, its settings, and its state as the scenario is built.

use serde_json::json;
use touchstone_fixtures::Transport;
use touchstone_fixtures::script::{self, Action, Hint, ServerScript, Trigger};
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::{Span, Timing};

use super::payload::Payload;
use super::schedule::{Kind, LastingFault, SERVERS, Schedule, Setup, StopsAfter, Tool, question};
use crate::scenario::{Check, Filter, Settings, ToolRef};

pub(super) struct Server<'a> {
    schedule: &'a Schedule,
    pub(super) index: usize,
    /// Only those that the schedule uses, so that a shrunk file is short.
    tools: Vec<Tool>,
    pub(super) setup: Setup,
    pub(super) listed: Vec<Tool>,
    pub(super) lasting_faults: Vec<LastingFault>,
    pub(super) holds_calls: bool,
    pub(super) is_revised: bool,
    /// Whether it has had a fault or a reload.
    pub(super) is_disturbed: bool,
    /// Its faults and reloads, and the calls that they may have failed.
    pub(super) disruptions: u32,
    /// Calls that may still be under way.
    pub(super) in_background: u32,
    /// How many of its questions must have reached their clients so far.
    pub(super) questions: usize,
}

impl<'a> Server<'a> {
    pub(super) fn new(schedule: &'a Schedule, index: usize) -> Self {
        let (setup, mut tools) = (schedule.setups[index], vec![Tool::Read]);
        for tool in schedule.moves_of(index).filter_map(Kind::tool) {
            let used =
                if tool.collides() { &[Tool::CollidingA, Tool::CollidingB][..] } else { &[tool] };
            used.iter().for_each(|tool| add_once(&mut tools, *tool));
        }
        Self {
            schedule,
            index,
            listed: tools.iter().copied().filter(|tool| tool.starts_listed()).collect(),
            tools,
            setup,
            lasting_faults: Vec::new(),
            holds_calls: false,
            is_revised: false,
            is_disturbed: false,
            // Every restart has to wait for such a server to be ended by force.
            disruptions: if setup.ignores_eof { 2 } else { 0 },
            in_background: 0,
            questions: 0,
        }
    }

    pub(super) fn name(&self) -> String {
        SERVERS[self.index].to_owned()
    }

    /// Its entry under `servers`.
    pub(super) fn script(&self) -> ServerScript {
        let mut server = ServerScript::offering(self.tools.iter().map(|tool| {
            let mut declared = script::Tool::from(tool.name(self.index).as_str());
            let is_read_only = matches!(tool, Tool::Read | Tool::Faulty { is_read_only: true, .. });
            declared.hints.0.extend(is_read_only.then_some(Hint::ReadOnly));
            declared.schema = matches!(tool, Tool::Carrier(_)).then(Payload::schema);
            declared.hidden = !tool.starts_listed();
            declared
        }));
        let rules = self.schedule.moves_of(self.index).filter_map(|kind| self.rule_for(kind));
        let at_eof =
            self.setup.ignores_eof.then(|| script::Rule::new(Trigger::Eof, [Action::Ignore]));
        for mut rule in rules.chain(at_eof) {
            rule.optional = true;
            if !server.script.iter().any(|it| it.when == rule.when && it.during == rule.during) {
                server.script.push(rule);
            }
        }
        server
    }

    /// The rule that the script needs for a move, if any.
    fn rule_for(&self, kind: Kind) -> Option<script::Rule> {
        if let Kind::Call { tool: tool @ Tool::Faulty { fault, .. }, .. } = kind {
            let mut rule =
                script::Rule::new(Trigger::Call(tool.name(self.index)), fault.script().1);
            rule.delivery = Some(1);
            return Some(rule);
        } else if let Kind::Call { tool: tool @ Tool::Asking, .. } = kind {
            return Some(script::Rule::new(
                Trigger::Call(tool.name(self.index)),
                [question(), Action::Reply],
            ));
        } else if let Kind::Carry(payload) = kind {
            let (reply, _) = self.schedule.payloads[payload].reply()?;
            let when = Trigger::Call(Tool::Carrier(payload).name(self.index));
            return Some(script::Rule::new(when, [reply]));
        }
        let Kind::BeginFault(fault) = kind else { return None };
        let (state, when, actions) = fault.state(self.schedule.transport)?;
        let mut rule = script::Rule::new(when, actions);
        rule.during = Some(state.to_owned());
        Some(rule)
    }

    /// What the host's config says of it now. Only a server with faults gets timeouts.
    pub(super) fn settings(&self) -> Settings {
        let (Setup { is_parallel, stops_after, is_absent, .. }, host) =
            (self.setup, self.schedule.host);
        if is_absent {
            return Settings { absent: true, ..Settings::default() };
        }
        let has_faults = self.schedule.moves_of(self.index).any(Kind::is_fault);
        let set = |is_set: bool, timing| is_set.then(|| Span::sum(&[(1.0, timing)]));
        let exclude = self.hides(Tool::Admin).then(|| json!([Tool::Admin.name(self.index)]));
        Settings {
            timeout: set(has_faults && host.has_timeout, Timing::Timeout),
            connect_timeout: set(has_faults && host.has_connect_timeout, Timing::ConnectTimeout),
            idle_timeout_seconds: set(stops_after == Some(StopsAfter::IdleTimeout), Timing::Idle),
            max_lifetime_seconds: set(stops_after == Some(StopsAfter::MaxLifetime), Timing::Idle),
            supports_parallel_tool_calls: is_parallel.then_some(true),
            tools: exclude.is_some().then(|| Filter { exclude, ..Filter::default() }),
            ..Settings::default()
        }
    }

    /// The checks that the host offers just the tools that it has now.
    pub(super) fn offers(&self) -> Vec<Check> {
        let (mut offered, mut withdrawn, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &tool in &self.tools {
            if self.setup.is_absent || self.hides(tool) || !self.listed.contains(&tool) {
                withdrawn.push(self.path(tool));
            } else if tool == Tool::Read && self.is_revised {
                others.push(Check::UpToDate(self.path(tool)));
            } else if !tool.collides() {
                offered.push(self.path(tool));
            } else if tool == Tool::CollidingA && self.listed.contains(&Tool::CollidingB) {
                // Nothing is asked of one of the two alone: a host may keep a contested name back.
                let both = vec![self.path(tool), self.path(Tool::CollidingB)];
                others.push(Check::OfferedOrReported(Many(both)));
            }
        }
        let offered = (!offered.is_empty()).then_some(Check::Offered(Many(offered)));
        let withdrawn = (!withdrawn.is_empty()).then_some(Check::NotOffered(Many(withdrawn)));
        offered.into_iter().chain(withdrawn).chain(others).collect()
    }

    pub(super) fn hides(&self, tool: Tool) -> bool {
        tool == Tool::Admin && self.setup.is_filtered && self.tools.contains(&tool)
    }

    pub(super) fn path(&self, tool: Tool) -> ToolRef {
        ToolRef { server: self.name(), tool: tool.name(self.index) }
    }
}

impl LastingFault {
    /// The state of the script that stands for it, and the rule that holds in that state.
    pub(super) fn state(self, over: Transport) -> Option<(&'static str, Trigger, Vec<Action>)> {
        use Action::{Exit, Hang, Hold, Reply, RpcError};
        match self {
            Self::Down if over == Transport::Stdio => Some(("down", Trigger::Spawn, vec![Exit(1)])),
            Self::NoHandshake => Some(("deaf", Trigger::Handshake, vec![Hang])),
            Self::FailingLists => Some(("failing", Trigger::List, vec![RpcError(-32603)])),
            Self::HoldingLists => Some(("holding", Trigger::List, vec![Hold, Reply])),
            Self::Down | Self::NotReading => None,
        }
    }
}

pub(super) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
