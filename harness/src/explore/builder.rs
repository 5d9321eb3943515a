//! Builds the scenario for a schedule, as the typed values that a scenario file is read into.
//!
//! It is a control, the steps for each move, and the steps that end the faults and check that the host
//! recovers. The judge and the player treat it as they do any scenario.

use std::num::NonZeroU8;

use serde::de::IgnoredAny;
use serde_json::json;
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::script::{Action, HttpFault};
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::{Span, Timing};

use super::Rule;
use super::schedule::{CallFault, Edit, Kind, LastingFault, Move, Schedule, Tool};
use super::servers::{Server, add_once};
use crate::scenario::{self, Check, File, Invariant, Reload, Step, Stop, Tally, WrittenStep};
use crate::types::Role;

/// `broken` is the rule that the scenario is named for, once it is known to break one.
pub(super) fn build(schedule: &Schedule, broken: Option<Rule>) -> File {
    let all = Vec::from_iter(schedule.servers().into_iter().map(|it| Server::new(schedule, it)));
    let servers = all.iter().map(|it| (it.name(), at_line(0, it.script()))).collect();
    // Each setting that is generated needs a feature, so this leaves out the empty ones.
    let settings = all.iter().map(|it| (it.name(), it.settings()));
    let settings = settings.filter(|(_, it)| it.features().next().is_some()).collect();
    let control = Some(Many(all.iter().map(|it| it.path(Tool::Read)).collect()));

    let main_rule = broken.unwrap_or(Rule::Convergence);
    let steps = vec![WrittenStep { control, ..Default::default() }];
    let mut builder = Builder { schedule, main_rule, servers: all, steps, labels: 0 };
    schedule.moves.iter().for_each(|one| builder.add(*one));
    builder.finish();

    let mut always = Vec::from_iter(schedule.rules.iter().filter_map(|rule| rule.invariant()));
    if always.is_empty() && builder.steps.iter().all(|step| step.expect.is_empty()) {
        always.push(Invariant::Survives);
    }
    let steps = (1..).zip(builder.steps).map(|(line, step)| at_line(line, step)).collect();
    File {
        format: IgnoredAny,
        role: Role::Host,
        title: broken.map_or("A generated schedule breaks no rule", Rule::title).to_owned(),
        basis: main_rule.basis(),
        requirements: Many::default(),
        severity: None,
        cause: None,
        relies_on: Many::default(),
        judges: None,
        needs: Many::default(),
        transports: Many(vec![schedule.transport]),
        revisions: Many(vec![schedule.revision]),
        except: Vec::new(),
        servers,
        settings: Some(at_line(0, settings)),
        environment: Default::default(),
        odd_home: false,
        builtin_tools: Many::default(),
        always: Many(always),
        steps: at_line(0, steps),
    }
}

/// The rule for which [`build`] gave this step its expectations.
pub(super) fn rule_of(step: &Step) -> Rule {
    if matches!(step.action, scenario::Action::Stop(_)) {
        Rule::CleanUp
    } else if step.expect.iter().any(|check| matches!(check, Check::EndsWithin(_))) {
        Rule::Isolation
    } else if step.expect.iter().flat_map(Check::leaves).any(|it| matches!(it, Check::Intact)) {
        Rule::Integrity
    } else {
        Rule::Convergence
    }
}

/// There is no text, so a step's number stands for its line. A `Location` has no constructor.
fn at_line<T>(line: u32, value: T) -> Spanned<T> {
    let at =
        serde_json::from_value(json!({"line": line, "column": 1})).unwrap_or(Location::UNKNOWN);
    Spanned::new(value, at, at)
}

struct Builder<'a> {
    schedule: &'a Schedule,
    /// Its basis is the file's, so its steps need none of their own.
    main_rule: Rule,
    servers: Vec<Server<'a>>,
    steps: Vec<WrittenStep>,
    /// How many steps have calls in the background.
    labels: u32,
}

impl Builder<'_> {
    fn add(&mut self, Move { server: index, kind }: Move) {
        let at = self.servers.iter().position(|it| it.index == index).unwrap_or_default();
        let server = &mut self.servers[at];
        if kind.is_fault() || matches!(kind, Kind::Reload(edit) if edit != Edit::Nothing) {
            server.disruptions += 1 + std::mem::take(&mut server.in_background);
            server.is_disturbed = true;
        }
        match kind {
            Kind::Call { tool, copies, background } => self.call(at, tool, copies, background),
            Kind::Carry(payload) => self.carry(at, payload),
            Kind::Inject(action) => self.inject_if_running(at, action.clone()),
            Kind::BeginFault(fault) => self.begin_fault(at, fault),
            Kind::EndFaults => self.end_faults(at),
            Kind::Toggle(tool) => {
                let was_listed = server.listed.contains(&tool);
                server.listed.retain(|other| *other != tool);
                server.listed.extend((!was_listed).then_some(tool));
                let change = if was_listed { Action::Remove } else { Action::Add };
                self.inject(at, vec![change(tool.name(index)), Action::Notify]);
            }
            Kind::Revise => {
                server.is_revised = true;
                self.inject(at, vec![Action::Revise(Tool::Read.name(index)), Action::Notify]);
            }
            Kind::Wait(terms) => self.wait(terms),
            Kind::Reload(edit) => self.reload(at, edit),
        }
    }

    fn call(&mut self, at: usize, tool: Tool, copies: u8, background: bool) {
        let server = &mut self.servers[at];
        let is_healthy = server.disruptions == 0;
        match tool {
            _ if is_healthy => server.in_background += u32::from(background) * u32::from(copies),
            Tool::Faulty { fault, .. } => {
                server.holds_calls |= fault == CallFault::Held;
                server.disruptions += u32::from(copies) - 1;
            }
            _ => server.disruptions += u32::from(copies),
        }
        self.labels += u32::from(background);
        let step = WrittenStep {
            call: Some(Many(vec![server.path(tool)])),
            copies: NonZeroU8::new(copies).filter(|_| copies > 1),
            // A guess at one colliding name may be the other's by the time that it arrives.
            if_offered: Some(tool.collides()),
            background: Some(background),
            label: background.then(|| format!("call{}", self.labels)),
            ..Default::default()
        };
        let is_plain = !background && matches!(tool, Tool::Read | Tool::Write | Tool::Asking);
        if is_healthy && is_plain && self.schedule.rules.contains(&Rule::Isolation) {
            let mut checks = vec![Check::Answered, Check::EndsWithin(span(Timing::Grace))];
            // A legacy server does not say which of the calls that run at once a question is for.
            let is_alone = !server.setup.is_parallel || copies == 1 && server.in_background == 0;
            if tool == Tool::Asking && (is_alone || self.schedule.revision.is_modern()) {
                server.questions += usize::from(copies);
                let at_least = Some(server.questions);
                checks.push(Check::Granted(Tally {
                    server: server.name(),
                    at_least,
                    ..Tally::default()
                }));
            }
            self.expect(Rule::Isolation, checks, step);
        } else {
            self.steps.push(step);
        }
    }

    fn carry(&mut self, at: usize, index: usize) {
        let (server, payload) = (&mut self.servers[at], &self.schedule.payloads[index]);
        // A host may refuse the call, and count that against the server.
        server.disruptions += 1;
        let call = Some(Many(vec![server.path(Tool::Carrier(index))]));
        let step = WrittenStep { call, with: payload.arguments(), ..Default::default() };
        if !self.schedule.rules.contains(&Rule::Integrity) {
            return self.steps.push(step);
        }
        let either = |one, other| Check::AnyOf(vec![Many(vec![one]), Many(vec![other])]);
        let checks = match payload.reply() {
            // How a call ends that meets a fault is no matter of integrity.
            _ if server.is_disturbed => {
                let never = serde_json::from_value(json!(0)).unwrap_or_default();
                vec![either(Check::Intact, Check::Deliveries(never))]
            }
            Some((_, text)) => {
                vec![Check::Intact, either(Check::Carries(Many(vec![text])), Check::Fails)]
            }
            None => vec![Check::Intact],
        };
        self.expect(Rule::Integrity, checks, step);
    }

    fn begin_fault(&mut self, at: usize, fault: LastingFault) {
        self.servers[at].disruptions += 1;
        add_once(&mut self.servers[at].lasting_faults, fault);
        let enter = fault.state(self.schedule.transport).map(|it| Action::Enter(it.0.to_owned()));
        match (fault, enter) {
            (LastingFault::NotReading, _) => self.inject_if_running(at, Action::StopReading),
            (_, None) => self.inject(at, vec![Action::Http(HttpFault::GoDown)]),
            (LastingFault::Down | LastingFault::NoHandshake, Some(enter)) => {
                self.inject(at, vec![enter]);
                self.inject_if_running(at, Action::Crash);
            }
            (_, Some(enter)) => self.inject(at, vec![enter, Action::Notify]),
        }
    }

    fn end_faults(&mut self, at: usize) {
        let faults = std::mem::take(&mut self.servers[at].lasting_faults);
        let end = |fault: &LastingFault| match fault.state(self.schedule.transport) {
            Some((state, ..)) => Some(Action::Leave(state.to_owned())),
            None => (*fault == LastingFault::Down).then_some(Action::Http(HttpFault::ComeUp)),
        };
        let mut actions = Vec::from_iter(faults.iter().filter_map(end));
        if self.servers[at].holds_calls || faults.contains(&LastingFault::HoldingLists) {
            actions.push(Action::Release);
        }
        if !actions.is_empty() {
            self.inject(at, actions);
        }
        if faults.contains(&LastingFault::NotReading) {
            self.inject_if_running(at, Action::ResumeReading);
        }
    }

    fn reload(&mut self, at: usize, edit: Edit) {
        // The host may still be reading the file that this would write.
        if self.steps.iter().any(|step| step.reload.is_some()) {
            self.wait(&[(0.5, Timing::Settle)]);
        }
        let (server, mut step) = (&mut self.servers[at], WrittenStep::default());
        server.setup.is_filtered ^= edit == Edit::Filter;
        server.setup.is_absent ^= edit == Edit::Presence;
        server.setup.is_parallel ^= edit == Edit::Parallel;
        // The listing is the judge's sign that the filter is in force.
        if edit == Edit::Filter && server.hides(Tool::Admin) {
            let [admin, read] = [Tool::Admin, Tool::Read].map(|it| Many(vec![server.path(it)]));
            step.until = Many(vec![Check::NotOffered(admin), Check::Offered(read)]);
            step.within = Some(span(Timing::Grace));
        }
        let changed = self.servers.iter().filter(|it| it.setup != self.schedule.setups[it.index]);
        let settings = changed.map(|server| (server.name(), server.settings())).collect();
        self.steps.push(WrittenStep { reload: Some(Reload { settings, broken: false }), ..step });
    }

    /// The faults stop, every call ends, and the host must then be as if nothing had happened.
    fn finish(&mut self) {
        let must_converge = self.schedule.rules.contains(&Rule::Convergence);
        if must_converge {
            (0..self.servers.len()).for_each(|at| self.end_faults(at));
        }
        let join = |label| WrittenStep { join: Some(format!("call{label}")), ..Default::default() };
        self.steps.extend((1..=self.labels).map(join));
        if must_converge {
            self.converge();
        }
        if self.schedule.rules.contains(&Rule::CleanUp) {
            let none = |server| Tally { server, exactly: Some(0), ..Tally::default() };
            let checks = self.servers.iter().map(|it| Check::Running(none(it.name()))).collect();
            let stop = WrittenStep { stop: Some(Stop::Eof), ..Default::default() };
            self.expect(Rule::CleanUp, checks, stop);
        }
    }

    fn converge(&mut self) {
        // These act a moment later, and the host may look right until then.
        let is_late =
            |kind| matches!(kind, Kind::Reload(_) | Kind::BeginFault(LastingFault::HoldingLists));
        if self.schedule.moves.iter().any(|one| is_late(one.kind)) {
            self.wait(&[(1.0, Timing::Settle)]);
        }
        let within = |span| WrittenStep { within: Some(span), ..Default::default() };
        let mut of_undisrupted = Vec::new();
        for at in 0..self.servers.len() {
            let server = &self.servers[at];
            let (limit, mut checks) = (self.time_to_recover(server.disruptions), server.offers());
            // A host may restart a server, and so hear of its changes, only when it is called.
            let call = Some(Many(vec![server.path(Tool::Read)]));
            let retry = WrittenStep { call, retry: Some(limit.clone()), ..Default::default() };
            if server.setup.is_absent {
                self.expect(Rule::Convergence, checks, within(limit));
            } else if server.disruptions > 0 {
                checks.insert(0, Check::Answered);
                self.expect(Rule::Convergence, checks, retry);
            } else {
                if server.setup.stops_after.is_some() {
                    self.expect(Rule::Convergence, vec![Check::Answered], retry);
                }
                of_undisrupted.append(&mut checks);
            }
        }
        if !of_undisrupted.is_empty() {
            self.expect(Rule::Convergence, of_undisrupted, within(span(Timing::Recovery)));
        }
    }

    /// After more than one disruption a host may have given the server up, and opened its breaker.
    fn time_to_recover(&self, disruptions: u32) -> Span {
        use Timing::{ConnectTimeout, Cooldown, Probe, Recovery, Retries, Shutdown};
        let mut terms = vec![(1.0, Recovery)];
        if disruptions > 1 {
            terms.extend([(1.0, Shutdown), (2.0, ConnectTimeout), (1.0, Retries), (1.0, Probe)]);
            terms.extend(self.schedule.host.has_breaker.then_some((1.0, Cooldown)));
        }
        Span::sum(&terms)
    }

    /// Adds `step`, expecting `checks` under `rule`. [`rule_of`] must be able to tell the rule again.
    fn expect(&mut self, rule: Rule, checks: Vec<Check>, step: WrittenStep) {
        let basis = (rule != self.main_rule).then(|| rule.basis());
        self.steps.push(WrittenStep { expect: Many(checks), basis, ..step });
    }

    fn wait(&mut self, terms: &[(f64, Timing)]) {
        self.steps.push(WrittenStep { wait: Some(Span::sum(terms)), ..Default::default() });
    }

    fn inject(&mut self, at: usize, actions: Vec<Action>) {
        let (server, actions) = (Some(self.servers[at].name()), Some(Many(actions)));
        self.steps.push(WrittenStep { server, actions, ..Default::default() });
    }

    fn inject_if_running(&mut self, at: usize, action: Action) {
        self.inject(at, vec![action]);
        if let Some(step) = self.steps.last_mut() {
            step.if_running = Some(true);
        }
    }
}

fn span(timing: Timing) -> Span {
    Span::sum(&[(1.0, timing)])
}
