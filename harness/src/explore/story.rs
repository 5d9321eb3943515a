//! Writes a schedule as a scenario file. That file is what runs, so `certify` sees what we saw.

use serde_json::json;

use super::Rule;
use super::cast::{Part, add_once};
use super::schedule::{Edit, Illness, Kind, Move, Schedule, Tool};
use crate::scenario::Invariant;
use crate::types::Basis;

pub(super) struct Story {
    pub(super) text: String,
    pub(super) steps: usize,
}

/// `subject` is the rule that the file is named for, once it is known to break one.
pub(super) fn tell(schedule: &Schedule, subject: Option<Rule>) -> Story {
    let parts = schedule.cast().into_iter().map(|server| Part::new(schedule, server)).collect();
    let mut teller =
        Teller { schedule, subject, parts, steps: Vec::new(), labels: 0, has_reloaded: false };
    let servers = teller.open();
    schedule.moves.iter().for_each(|one| teller.play(*one));
    teller.close();
    let mut text = teller.heading() + &servers;
    text += "\nsteps:\n";
    text.extend(teller.steps.iter().map(|step| format!("  - {step}\n")));
    Story { text, steps: teller.steps.len() }
}

struct Teller<'a> {
    schedule: &'a Schedule,
    subject: Option<Rule>,
    parts: Vec<Part>,
    steps: Vec<String>,
    /// How many steps have calls in the background.
    labels: u32,
    has_reloaded: bool,
}

impl Teller<'_> {
    fn heading(&self) -> String {
        let Schedule { transport, revision, rules, .. } = self.schedule;
        let title = self.subject.map_or("A generated schedule breaks no rule", Rule::title);
        let basis = flow(&self.main_rule().basis());
        let mut text = format!(
            "format: 1\ntitle: {title}\nbasis: {basis}\ntransports: {transport}\nrevisions: {revision}\n"
        );
        let mut always = Vec::from_iter(rules.iter().filter_map(|rule| rule.invariant()));
        if always.is_empty() && !self.steps.iter().any(|step| step.contains("expect:")) {
            always.push(Invariant::Survives);
        }
        if !always.is_empty() {
            text += &format!(
                "always: {}\n",
                json!(always).to_string().replace('"', "").replace(',', ", ")
            );
        }
        text
    }

    /// Makes the first step, and returns the servers and their settings at the start.
    fn open(&mut self) -> String {
        let mut text = "\nservers:\n".to_owned();
        text.extend(self.parts.iter().map(Part::script));
        let settings = self.parts.iter().map(|part| (part.name, part.settings()));
        let settings = settings.filter(|(_, keys)| !keys.is_empty());
        let settings =
            String::from_iter(settings.map(|(name, keys)| format!("  {name}: {{{keys}}}\n")));
        if !settings.is_empty() {
            text += &format!("settings:\n{settings}");
        }

        let reads = Vec::from_iter(self.parts.iter().map(|part| part.path(Tool::Read))).join(", ");
        self.steps.push(format!("control: [{reads}]"));
        text
    }

    fn play(&mut self, Move { server, kind }: Move) {
        let found = self.parts.iter().position(|part| part.server == server);
        let at = found.unwrap_or_default();
        let part = &mut self.parts[at];
        if kind.is_fault() || matches!(kind, Kind::Reload(edit) if edit != Edit::Nothing) {
            part.setbacks += 1 + std::mem::take(&mut part.in_background);
        }
        match kind {
            Kind::Call { tool, copies, background } => self.call(at, tool, copies, background),
            Kind::Strike(action) => self.strike(at, action),
            Kind::FallIll(illness) => self.fall_ill(at, illness),
            Kind::Heal => self.heal(at),
            Kind::Toggle(tool) => {
                let was_listed = part.listed.contains(&tool);
                part.listed.retain(|other| *other != tool);
                part.listed.extend((!was_listed).then_some(tool));
                let verb = if was_listed { "remove" } else { "add" };
                self.order(at, &format!("[{{{verb}: {}}}, notify]", tool.name(server)));
            }
            Kind::Revise => {
                part.is_revised = true;
                self.order(at, &format!("[{{revise: {}}}, notify]", Tool::Read.name(server)));
            }
            Kind::Wait(length) => self.steps.push(format!("wait: {length}")),
            Kind::Reload(edit) => self.reload(at, edit),
        }
    }

    fn call(&mut self, at: usize, tool: Tool, copies: u8, background: bool) {
        let part = &mut self.parts[at];
        let is_healthy = part.setbacks == 0;
        match tool {
            _ if is_healthy => part.in_background += u32::from(background) * u32::from(copies),
            Tool::Faulty { fault, .. } => {
                part.holds_calls |= fault.actions.contains("hold");
                part.setbacks += u32::from(copies) - 1;
            }
            _ => part.setbacks += u32::from(copies),
        }
        let mut keys = format!("call: {}", part.path(tool));
        if copies > 1 {
            keys += &format!(", copies: {copies}");
        }
        // A guess at one twin's name may be the other's by the time that it arrives.
        if tool.is_twin() {
            keys += ", if_offered: true";
        }
        if background {
            self.labels += 1;
            keys += &format!(", background: true, as: call{}", self.labels);
        } else if is_healthy
            && matches!(tool, Tool::Read | Tool::Write)
            && self.has(Rule::Isolation)
        {
            keys += &self.expect(Rule::Isolation, "[answered, {ends_within: grace}]");
        }
        self.steps.push(format!("{{{keys}}}"));
    }

    fn fall_ill(&mut self, at: usize, illness: Illness) {
        let part = &mut self.parts[at];
        part.setbacks += 1;
        add_once(&mut part.illnesses, illness);
        match (illness, illness.state(self.schedule.transport)) {
            (Illness::Frozen, _) => self.strike(at, "stop_reading"),
            (_, None) => self.order(at, "{http: go_down}"),
            (Illness::Down | Illness::Deaf, Some((state, ..))) => {
                self.order(at, &format!("{{enter: {state}}}"));
                self.strike(at, "crash");
            }
            (_, Some((state, ..))) => self.order(at, &format!("[{{enter: {state}}}, notify]")),
        }
    }

    fn heal(&mut self, at: usize) {
        let part = &mut self.parts[at];
        let illnesses = std::mem::take(&mut part.illnesses);
        let cure = |illness: &Illness| match illness.state(self.schedule.transport) {
            Some((state, ..)) => Some(format!("{{leave: {state}}}")),
            None => (*illness == Illness::Down).then(|| "{http: come_up}".to_owned()),
        };
        let mut actions = Vec::from_iter(illnesses.iter().filter_map(cure));
        if part.holds_calls || illnesses.contains(&Illness::HoldingLists) {
            actions.push("release".to_owned());
        }
        if !actions.is_empty() {
            self.order(at, &format!("[{}]", actions.join(", ")));
        }
        if illnesses.contains(&Illness::Frozen) {
            self.strike(at, "resume_reading");
        }
    }

    fn reload(&mut self, at: usize, edit: Edit) {
        // The host may still be reading the file that this would write.
        if std::mem::replace(&mut self.has_reloaded, true) {
            self.steps.push("wait: 0.5 * settle".to_owned());
        }
        let part = &mut self.parts[at];
        part.setup.is_filtered ^= edit == Edit::Filter;
        part.setup.is_absent ^= edit == Edit::Presence;
        part.setup.is_parallel ^= edit == Edit::Parallel;
        // The listing is the judge's sign that the filter is in force.
        let until = match edit == Edit::Filter && part.hides(Tool::Admin) {
            true => format!(
                ", until: [{{not_offered: {}}}, {{offered: {}}}], within: grace",
                part.path(Tool::Admin),
                part.path(Tool::Read)
            ),
            false => String::new(),
        };
        let changed = self.parts.iter().filter(|part| part.setup != part.first_setup);
        let changed = changed.map(|part| format!("{}: {{{}}}", part.name, part.settings()));
        let settings = Vec::from_iter(changed).join(", ");
        self.steps.push(format!("{{reload: {{settings: {{{settings}}}}}{until}}}"));
    }

    /// The faults stop, every call ends, and the host must then be as if nothing had happened.
    fn close(&mut self) {
        if self.has(Rule::Convergence) {
            (0..self.parts.len()).for_each(|at| self.heal(at));
        }
        self.steps.extend((1..=self.labels).map(|label| format!("join: call{label}")));
        if self.has(Rule::Convergence) {
            self.converge();
        }
        if self.has(Rule::CleanUp) {
            let gone = |part: &Part| format!("{{running: {{server: {}, exactly: 0}}}}", part.name);
            let checks = Vec::from_iter(self.parts.iter().map(gone)).join(", ");
            self.steps.push(format!(
                "{{stop: eof{}}}",
                self.expect(Rule::CleanUp, &format!("[{checks}]"))
            ));
        }
    }

    fn converge(&mut self) {
        // These act a moment later, and the host may look right until then.
        let is_late =
            |one: &Move| matches!(one.kind, Kind::Reload(_) | Kind::FallIll(Illness::HoldingLists));
        if self.schedule.moves.iter().any(is_late) {
            self.steps.push("wait: settle".to_owned());
        }
        let (mut steps, mut of_untroubled) = (Vec::new(), Vec::new());
        for part in &self.parts {
            let (read, patience, mut checks) =
                (part.path(Tool::Read), self.patience(part.setbacks), part.offers());
            let expect = |checks: &[String]| {
                self.expect(Rule::Convergence, &format!("[{}]", checks.join(", ")))
            };
            // A host may restart a server, and so hear of its changes, only when it is called.
            if part.setup.is_absent {
                steps.push(format!("{{within: {patience}{}}}", expect(&checks)));
            } else if part.setbacks > 0 {
                checks.insert(0, "answered".to_owned());
                steps.push(format!("{{call: {read}, retry: {patience}{}}}", expect(&checks)));
            } else {
                if part.setup.rest.is_some() {
                    steps.push(format!(
                        "{{call: {read}, retry: {patience}{}}}",
                        expect(&["answered".to_owned()])
                    ));
                }
                of_untroubled.append(&mut checks);
            }
        }
        if !of_untroubled.is_empty() {
            let expect = self.expect(Rule::Convergence, &format!("[{}]", of_untroubled.join(", ")));
            steps.push(format!("{{within: recovery{expect}}}"));
        }
        self.steps.append(&mut steps);
    }

    /// After more than one setback a host may have given the server up, and opened its breaker.
    fn patience(&self, setbacks: u32) -> &'static str {
        match (setbacks, self.schedule.host.has_breaker) {
            (..=1, _) => "recovery",
            (_, false) => "recovery + shutdown + 2 * connect_timeout + retries + probe",
            (_, true) => "recovery + shutdown + 2 * connect_timeout + retries + probe + cooldown",
        }
    }

    /// The keys that make a step expect `checks` under `rule`, each after a comma.
    fn expect(&self, rule: Rule, checks: &str) -> String {
        match self.main_rule() == rule {
            true => format!(", expect: {checks}"),
            false => format!(", expect: {checks}, basis: {}", flow(&rule.basis())),
        }
    }

    fn order(&mut self, at: usize, actions: &str) {
        self.steps.push(format!("{{server: {}, do: {actions}}}", self.parts[at].name));
    }

    fn strike(&mut self, at: usize, action: &str) {
        self.steps
            .push(format!("{{server: {}, do: {action}, if_running: true}}", self.parts[at].name));
    }

    /// Its basis is the file's, so its steps need none of their own.
    fn main_rule(&self) -> Rule {
        self.subject.unwrap_or(Rule::Convergence)
    }

    fn has(&self, rule: Rule) -> bool {
        self.schedule.rules.contains(&rule)
    }
}

fn flow(basis: &Basis) -> String {
    format!("{{resilience: {}}}", json!(basis)["resilience"])
}
