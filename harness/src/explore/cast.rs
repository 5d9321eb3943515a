//! One server of a schedule: its script, its settings, and what has become of it so far.

use touchstone_fixtures::Transport;

use super::schedule::{Illness, Kind, SERVERS, Schedule, Setup, Tool, Traits};

pub(super) struct Part {
    pub(super) server: usize,
    pub(super) name: &'static str,
    /// Only those that the schedule uses, so that a shrunk file is short.
    pub(super) tools: Vec<Tool>,
    rules: Vec<String>,
    /// The limits that a server with faults gets.
    limits: Vec<&'static str>,
    pub(super) first_setup: Setup,
    pub(super) setup: Setup,
    pub(super) listed: Vec<Tool>,
    pub(super) illnesses: Vec<Illness>,
    pub(super) holds_calls: bool,
    pub(super) is_revised: bool,
    /// Its faults and reloads, and the calls that they may have failed.
    pub(super) setbacks: u32,
    /// Calls that may still be under way.
    pub(super) in_background: u32,
}

impl Part {
    pub(super) fn new(schedule: &Schedule, server: usize) -> Self {
        let setup = schedule.setups[server];
        let (mut tools, mut rules) = (vec![Tool::Read], Vec::new());
        for kind in schedule.moves_of(server) {
            let twins =
                kind.tool().filter(|tool| tool.is_twin()).map(|_| [Tool::Twin, Tool::OtherTwin]);
            twins.into_iter().flatten().chain(kind.tool()).for_each(|it| add_once(&mut tools, it));
            rule_for(kind, server, schedule.transport)
                .into_iter()
                .for_each(|it| add_once(&mut rules, it));
        }
        rules.extend(setup.ignores_eof.then(|| "when: eof, do: ignore".to_owned()));

        let Traits { has_timeout, has_connect_timeout, .. } = schedule.host;
        let is_sick = schedule.moves_of(server).any(Kind::is_fault);
        let limits = [
            (is_sick && has_timeout).then_some("timeout: timeout"),
            (is_sick && has_connect_timeout).then_some("connect_timeout: connect_timeout"),
        ];
        Self {
            server,
            name: SERVERS[server],
            listed: tools.iter().copied().filter(|tool| tool.starts_listed()).collect(),
            tools,
            rules,
            limits: limits.into_iter().flatten().collect(),
            first_setup: setup,
            setup,
            illnesses: Vec::new(),
            holds_calls: false,
            is_revised: false,
            // Every restart has to wait for such a server to be ended by force.
            setbacks: if setup.ignores_eof { 2 } else { 0 },
            in_background: 0,
        }
    }

    /// Its entry under `servers`.
    pub(super) fn script(&self) -> String {
        let declare = |tool: &Tool| match tool {
            Tool::Read | Tool::Faulty { is_read_only: true, .. } => {
                format!("{{name: {}, hints: read_only}}", tool.name(self.server))
            }
            _ if !tool.starts_listed() => {
                format!("{{name: {}, hidden: true}}", tool.name(self.server))
            }
            _ => tool.name(self.server),
        };
        let tools = Vec::from_iter(self.tools.iter().map(declare)).join(", ");
        let mut text = format!("  {}:\n    tools: [{tools}]\n", self.name);
        if !self.rules.is_empty() {
            text += "    script:\n";
            text.extend(
                self.rules.iter().map(|rule| format!("      - {{{rule}, optional: true}}\n")),
            );
        }
        text
    }

    /// What the host's config says of it now, between the braces.
    pub(super) fn settings(&self) -> String {
        let Setup { is_parallel, rest, is_absent, .. } = self.setup;
        if is_absent {
            return "absent: true".to_owned();
        }
        let mut keys = Vec::from_iter(self.limits.iter().map(|limit| (*limit).to_owned()));
        keys.extend(rest.map(|key| format!("{key}: idle")));
        keys.extend(is_parallel.then(|| "supports_parallel_tool_calls: true".to_owned()));
        keys.extend(
            self.hides(Tool::Admin)
                .then(|| format!("tools: {{exclude: [{}]}}", Tool::Admin.name(self.server))),
        );
        keys.join(", ")
    }

    /// The checks that the host offers just the tools that it has now.
    pub(super) fn offers(&self) -> Vec<String> {
        let (mut offered, mut withdrawn, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &tool in &self.tools {
            if self.setup.is_absent || self.hides(tool) || !self.listed.contains(&tool) {
                withdrawn.push(self.path(tool));
            } else if tool == Tool::Read && self.is_revised {
                others.push(format!("{{up_to_date: {}}}", self.path(tool)));
            } else if !tool.is_twin() {
                offered.push(self.path(tool));
            } else if tool == Tool::Twin && self.listed.contains(&Tool::OtherTwin) {
                // Of one twin alone nothing is asked: a host may keep a contested name back.
                let twins = [tool, Tool::OtherTwin].map(|twin| self.path(twin)).join(", ");
                others.push(format!("{{offered_or_reported: [{twins}]}}"));
            }
        }
        let lists = [("offered", offered), ("not_offered", withdrawn)].into_iter();
        let lists = lists.filter(|(_, tools)| !tools.is_empty());
        lists
            .map(|(check, tools)| format!("{{{check}: [{}]}}", tools.join(", ")))
            .chain(others)
            .collect()
    }

    pub(super) fn hides(&self, tool: Tool) -> bool {
        tool == Tool::Admin && self.setup.is_filtered && self.tools.contains(&tool)
    }

    pub(super) fn path(&self, tool: Tool) -> String {
        format!("{}/{}", self.name, tool.name(self.server))
    }
}

impl Illness {
    /// The state of the script that stands for it, and the rule that holds in that state.
    pub(super) fn state(
        self,
        transport: Transport,
    ) -> Option<(&'static str, &'static str, &'static str)> {
        match self {
            Self::Down if transport == Transport::Stdio => Some(("down", "spawn", "{exit: 1}")),
            Self::Deaf => Some(("deaf", "handshake", "hang")),
            Self::FailingLists => Some(("failing", "list", "{rpc_error: -32603}")),
            Self::HoldingLists => Some(("holding", "list", "[hold, reply]")),
            Self::Down | Self::Frozen => None,
        }
    }
}

fn rule_for(kind: Kind, server: usize, transport: Transport) -> Option<String> {
    match kind {
        Kind::Call { tool: tool @ Tool::Faulty { fault, .. }, .. } => Some(format!(
            "when: {{call: {}}}, delivery: 1, do: {}",
            tool.name(server),
            fault.actions
        )),
        Kind::FallIll(illness) => {
            let (state, when, actions) = illness.state(transport)?;
            Some(format!("when: {when}, during: {state}, do: {actions}"))
        }
        _ => None,
    }
}

pub(super) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
