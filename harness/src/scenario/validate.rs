//! Finds the mistakes in a scenario that would otherwise show up as a wrong verdict.

use std::collections::BTreeSet;

use serde_saphyr::Location;
use touchstone_fixtures::script::{self, ServerScript, Trigger, UTILITIES};
use touchstone_support::suggest;

use super::{Action, BUILTIN, Check, File, Reads, Step, ToolRef};
use crate::types::{InputError, Source};

type Checked = Result<(), InputError>;

pub(super) fn validate(file: &File, steps: &[Step], source: &Source) -> Checked {
    let validator = Validator { file, steps, source };
    for (name, script) in &file.servers {
        validator.server(name, &script.value, script.defined)?;
    }
    if let Some(settings) = &file.settings {
        settings
            .value
            .keys()
            .try_for_each(|server| validator.script_of(server, settings.defined).map(drop))?;
    }
    steps.iter().enumerate().try_for_each(|(index, step)| validator.step(index, step))?;

    if file.always.is_empty() && steps.iter().all(|step| step.expect.is_empty()) {
        return Err(source
            .error(file.steps.defined, "no step expects anything")
            .with_help("add `expect:` to a step"));
    }
    if !steps
        .iter()
        .flat_map(|step| step.given.iter().chain(&step.expect))
        .any(|check| matches!(check, Check::Answered))
    {
        return Err(source
            .error(
                file.steps.defined,
                "there is no positive control, so a host that does nothing could pass",
            )
            .with_help("add a step such as `- control: server/tool`"));
    }
    Ok(())
}

struct Validator<'a> {
    file: &'a File,
    steps: &'a [Step],
    source: &'a Source,
}

impl Validator<'_> {
    fn server(&self, name: &str, script: &ServerScript, at: Location) -> Checked {
        if name.is_empty() || name == BUILTIN || name.contains('/') {
            return Err(self.source.error(at, format!("a server cannot be named `{name}`")));
        }
        let mut seen = BTreeSet::new();
        if let Some(twin) = script.tools.iter().find(|tool| !seen.insert(&tool.name)) {
            return Err(self.source.error_near(
                at,
                &twin.name,
                format!("{name} has two tools named `{}`", twin.name),
            ));
        }
        let states = self.states_of(name, script);
        for rule in &script.script {
            match &rule.when {
                Trigger::Call(tool) => self.known(tool, &callable(script), "tool", at)?,
                _ if rule.delivery.is_some() => {
                    return Err(self.source.error_near(
                        at,
                        "delivery",
                        "`delivery` goes with `when: {call: ...}` only",
                    ));
                }
                _ => {}
            }
            rule.during
                .iter()
                .try_for_each(|state| self.known(state, &states, "entered state", at))?;
            if rule.nth.contains(&0) || rule.delivery == Some(0) {
                return Err(self.source.error_near(
                    at,
                    if rule.delivery == Some(0) { "delivery" } else { "nth" },
                    "counting starts at 1",
                ));
            }
            self.actions(name, script, &rule.actions, rule.when.is_request(), at)?;
        }
        Ok(())
    }

    fn actions(
        &self,
        name: &str,
        script: &ServerScript,
        actions: &[script::Action],
        has_request: bool,
        at: Location,
    ) -> Checked {
        use script::Action::{Add, ExpireTokens, Leave, Remove, Repeat, Revise, RevokeGrant};
        actions.iter().try_for_each(|action| match action {
            Add(tool) | Remove(tool) | Revise(tool) => {
                self.known(tool, &tool_names(script), "tool", at)
            }
            Leave(state) => self.known(state, &self.states_of(name, script), "entered state", at),
            ExpireTokens | RevokeGrant if script.oauth.is_none() => Err(self.source.error_near(
                at,
                "do:",
                format!("{name} cannot {action}, since it has no `oauth`"),
            )),
            Repeat { actions, .. }
                if actions.iter().any(|inner| matches!(inner, Repeat { .. })) =>
            {
                Err(self.source.error_near(at, "repeat", "`repeat` cannot be nested"))
            }
            Repeat { actions, .. } => self.actions(name, script, actions, has_request, at),
            _ if action.needs_request() && !has_request => Err(self
                .source
                .error_near(
                    at,
                    "do:",
                    format!("{name} cannot {action} here, since there is no request to answer"),
                )
                .with_help(
                    "use it in a rule whose `when` is a request, such as `{call: tool}` or `list`",
                )),
            _ => Ok(()),
        })
    }

    fn step(&self, index: usize, step: &Step) -> Checked {
        let at = step.location;
        let labels = |steps: &[Step], with_calls: bool| -> Vec<String> {
            let eligible =
                steps.iter().filter(|step| !with_calls || matches!(step.action, Action::Call(_)));
            eligible.filter_map(|step| step.label.clone()).collect()
        };
        match &step.action {
            Action::Call(calls) => calls.tools.iter().try_for_each(|tool| self.tool(tool, at))?,
            Action::Join(label) | Action::About(label) => {
                self.known(label, &labels(&self.steps[..index], true), "earlier call labelled", at)?
            }
            Action::Reload(reload) => reload
                .settings
                .keys()
                .try_for_each(|server| self.script_of(server, at).map(drop))?,
            Action::Inject { server, actions, .. } => {
                self.actions(server, self.script_of(server, at)?, actions, false, at)?
            }
            _ => {}
        }

        if step.checks().any(Check::is_empty)
            || matches!(&step.action, Action::Call(calls) if calls.tools.is_empty())
        {
            return Err(self
                .source
                .error(at, "a list or a text in this step is empty, so it tests nothing"));
        }
        let has_calls = matches!(step.action, Action::Call(_) | Action::Join(_) | Action::About(_));
        for check in step.checks().flat_map(Check::leaves) {
            if matches!(check.source(), Reads::Outcomes | Reads::Deliveries) && !has_calls {
                return Err(self
                    .source
                    .error(at, format!("\"{check}\" is about calls, and this step has none"))
                    .with_help("add `call:`, or name an earlier call with `join:` or `about:`"));
            }
            check.tools().into_iter().try_for_each(|tool| self.tool(tool, at))?;
            check
                .server()
                .into_iter()
                .try_for_each(|server| self.script_of(server, at).map(drop))?;
            if let Some(label) = check.tally().and_then(|tally| tally.since.as_ref()) {
                self.known(label, &labels(&self.steps[..=index], false), "step labelled", at)?;
            }
            if check.count().is_some_and(|count| !count.is_meaningful()) {
                return Err(self
                    .source
                    .error(at, "a count here always holds or never does")
                    .with_help("give `exactly`, or `at_least` and `at_most`"));
            }
            let is_gauge =
                matches!(check, Check::Running(_) | Check::Children(_) | Check::Zombies(_));
            if check.tally().is_some_and(|tally| {
                tally.plus_one_per.is_some() && (is_gauge || tally.count().at_most.is_none())
            }) {
                let message = "`plus_one_per` goes with `at_most`, in a count of events";
                return Err(self.source.error_near(at, "plus_one_per", message));
            }
            if let Check::Schema { is, has, .. } = check
                && let Some(place) =
                    is.keys().chain(has.iter()).find(|place| !place.starts_with('/'))
            {
                return Err(self.source.error_near(
                    at,
                    place,
                    "a place in a schema is a JSON pointer, such as /properties/id",
                ));
            }
            if let Check::Env { is, .. } = check
                && let Some(name) = is.keys().find(|name| !name.starts_with("TS_"))
            {
                return Err(self.source.error_near(
                    at,
                    name,
                    "fakes report only the variables whose names start with TS_",
                ));
            }
        }

        let is_stopped =
            self.steps[..=index].iter().any(|earlier| matches!(earlier.action, Action::Stop(_)));
        let was_stopped =
            self.steps[..index].iter().any(|earlier| matches!(earlier.action, Action::Stop(_)));
        let acts_on_subject = match &step.action {
            Action::Call(calls) => !calls.second_host || calls.retry.is_some(),
            action => matches!(action, Action::Join(_) | Action::Reload(_) | Action::Stop(_)),
        };
        if (was_stopped && acts_on_subject)
            || (is_stopped && step.checks().any(|check| check.reads(Reads::Listing)))
        {
            return Err(self
                .source
                .error(at, "this step needs the subject, which has been stopped"));
        }
        Ok(())
    }

    fn tool(&self, tool: &ToolRef, at: Location) -> Checked {
        let tools = match tool.server.as_str() {
            BUILTIN => self.file.builtin_tools.to_vec(),
            server => callable(self.script_of(server, at)?),
        };
        self.known(&tool.tool, &tools, "tool", at)
    }

    fn script_of(&self, server: &str, at: Location) -> Result<&ServerScript, InputError> {
        let script = self.file.servers.get(server).map(|script| &script.value);
        script.ok_or_else(|| self.unknown(server, self.file.servers.keys(), "server", at))
    }

    fn states_of(&self, name: &str, script: &ServerScript) -> Vec<String> {
        let ordered = self.steps.iter().flat_map(|step| match &step.action {
            Action::Inject { server, actions, .. } if server == name => actions.as_slice(),
            _ => &[],
        });
        let actions = script.script.iter().flat_map(|rule| rule.actions.iter()).chain(ordered);
        let entered = actions.flat_map(script::Action::leaves).filter_map(|action| match action {
            script::Action::Enter(state) => Some(state),
            _ => None,
        });
        script.starts.iter().chain(entered).cloned().collect()
    }

    fn known(&self, word: &str, known: &[String], kind: &str, at: Location) -> Checked {
        if known.iter().any(|known| known == word) {
            Ok(())
        } else {
            Err(self.unknown(word, known, kind, at))
        }
    }

    fn unknown<'k>(
        &self,
        word: &str,
        known: impl IntoIterator<Item = &'k String>,
        kind: &str,
        at: Location,
    ) -> InputError {
        let hint = suggest::hint(word, known.into_iter().map(String::as_str));
        self.source.error_near(at, word, format!("there is no {kind} `{word}`")).with_help(hint)
    }
}

fn tool_names(script: &ServerScript) -> Vec<String> {
    script.tools.iter().map(|tool| tool.name.clone()).collect()
}

fn callable(script: &ServerScript) -> Vec<String> {
    tool_names(script).into_iter().chain(UTILITIES.map(str::to_owned)).collect()
}
