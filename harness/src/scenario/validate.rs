//! Checks a host scenario when it is read, for errors that would otherwise show up as a wrong
//! verdict: names that do not exist, checks that cannot fail, and steps in an impossible order.

use std::collections::BTreeSet;

use serde_saphyr::Location;
use touchstone_fixtures::script::{self, ServerScript, Trigger, UTILITIES};
use touchstone_support::suggest;

use super::check::Facts;
use super::{Action, BUILTIN, Check, File, Reads, Step, ToolRef};
use crate::types::{InputError, Source};

type Checked = Result<(), InputError>;

pub(super) fn validate(file: &File, steps: &[Step], source: &Source) -> Checked {
    let validator = Validator { file, steps, source };
    for (name, script) in &file.servers {
        validator.server(name, &script.value, script.defined)?;
    }
    if let Some(settings) = &file.settings {
        validator.servers_exist(settings.value.keys(), settings.defined)?;
    }
    steps.iter().enumerate().try_for_each(|(index, step)| validator.step(index, step))?;

    let error = |message: &str| source.error(file.steps.defined, message);
    if file.always.is_empty() && steps.iter().all(|step| step.expect.is_empty()) {
        return Err(error("no step expects anything").with_help("add `expect:` to a step"));
    }
    let mut judged = steps.iter().flat_map(|step| step.given.iter().chain(&step.expect));
    if !judged.any(|check| matches!(check, Check::Answered)) {
        return Err(error("there is no positive control, so a host that does nothing could pass")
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
        let error = |word: &str, message: &str| Err(self.source.error_near(at, word, message));
        let mut seen = BTreeSet::new();
        if let Some(tool) = script.tools.iter().find(|tool| !seen.insert(&tool.name)) {
            return error(&tool.name, &format!("{name} has two tools named `{}`", tool.name));
        }
        let states = self.states_of(name, script);
        for rule in &script.script {
            if let Trigger::Call(tool) = &rule.when {
                self.known(tool, &callable(script), "tool", at)?;
            } else if rule.delivery.is_some() {
                return error("delivery", "`delivery` goes with `when: {call: ...}` only");
            }
            if let Some(state) = &rule.during {
                self.known(state, &states, "entered state", at)?;
            }
            if rule.delivery == Some(0) {
                return error("delivery", "counting starts at 1");
            } else if rule.nth.contains(&0) {
                return error("nth", "counting starts at 1");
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
        let error = |message: String| self.source.error_near(at, "do:", message);
        actions.iter().try_for_each(|action| match action {
            Add(tool) | Remove(tool) | Revise(tool) => {
                self.known(tool, &tool_names(script), "tool", at)
            }
            Leave(state) => self.known(state, &self.states_of(name, script), "entered state", at),
            ExpireTokens | RevokeGrant if script.oauth.is_none() => {
                Err(error(format!("{name} cannot {action}, since it has no `oauth`")))
            }
            Repeat { actions, .. }
                if actions.iter().any(|inner| matches!(inner, Repeat { .. })) =>
            {
                Err(self.source.error_near(at, "repeat", "`repeat` cannot be nested"))
            }
            Repeat { actions, .. } => self.actions(name, script, actions, has_request, at),
            _ if action.needs_request() && !has_request => {
                let help =
                    "use it in a rule whose `when` is a request, such as `{call: tool}` or `list`";
                let message =
                    format!("{name} cannot {action} here, since there is no request to answer");
                Err(error(message).with_help(help))
            }
            // The script language is another crate's, whose `needs_request` covers a new action.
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
        let (has_calls, needs_subject) = match &step.action {
            Action::Call(calls) => {
                calls.tools.iter().try_for_each(|tool| self.tool(tool, at))?;
                (true, !calls.second_host || calls.retry.is_some())
            }
            Action::Join(label) | Action::About(label) => {
                let earlier = labels(&self.steps[..index], true);
                self.known(label, &earlier, "earlier call labelled", at)?;
                (true, matches!(step.action, Action::Join(_)))
            }
            Action::Reload(reload) => {
                self.servers_exist(reload.settings.keys(), at)?;
                (false, true)
            }
            Action::Inject { server, actions, .. } => {
                self.actions(server, self.script_of(server, at)?, actions, false, at)?;
                (false, false)
            }
            Action::Stop(_) => (false, true),
            Action::CheckOnly | Action::Discover | Action::Wait(_) => (false, false),
        };

        let error = |message: &str| self.source.error(at, message);
        if step.checks().any(|check| check.facts().is_empty)
            || matches!(&step.action, Action::Call(calls) if calls.tools.is_empty())
        {
            return Err(error("a list or a text in this step is empty, so it tests nothing"));
        }
        for check in step.checks().flat_map(Check::leaves) {
            let Facts { reads, server, tools, since, count, problem, .. } = check.facts();
            if matches!(reads, Reads::Outcomes | Reads::Deliveries | Reads::AllCalls) && !has_calls
            {
                return Err(error(&format!("\"{check}\" is about calls, and this step has none"))
                    .with_help("add `call:`, or name an earlier call with `join:` or `about:`"));
            }
            tools.into_iter().try_for_each(|tool| self.tool(tool, at))?;
            self.servers_exist(server, at)?;
            if let Some(label) = since {
                self.known(label, &labels(&self.steps[..=index], false), "step labelled", at)?;
            }
            if count.is_some_and(|count| !count.is_meaningful()) {
                return Err(error("a count here always holds or never does")
                    .with_help("give `exactly`, or `at_least` and `at_most`"));
            }
            if let Some((word, message)) = problem {
                return Err(self.source.error_near(at, word, message));
            }
        }

        let stops = |step: &Step| matches!(step.action, Action::Stop(_));
        let was_stopped = self.steps[..index].iter().any(stops);
        let lists = step.checks().any(|check| check.reads(Reads::Listing));
        if was_stopped && needs_subject || (was_stopped || stops(step)) && lists {
            return Err(error("this step needs the subject, which has been stopped"));
        }
        Ok(())
    }

    fn servers_exist(&self, names: impl IntoIterator<Item: AsRef<str>>, at: Location) -> Checked {
        names.into_iter().try_for_each(|name| self.script_of(name.as_ref(), at).map(drop))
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

    /// The states that the server starts in, or that its script or a step can make it enter.
    fn states_of(&self, name: &str, script: &ServerScript) -> Vec<String> {
        let injected = self.steps.iter().flat_map(|step| match &step.action {
            Action::Inject { server, actions, .. } if server == name => actions.as_slice(),
            _ => &[],
        });
        let actions = script.script.iter().flat_map(|rule| rule.actions.iter()).chain(injected);
        let entered = actions.flat_map(script::Action::leaves).filter_map(|action| match action {
            script::Action::Enter(state) => Some(state),
            _ => None,
        });
        script.starts.iter().chain(entered).cloned().collect()
    }

    /// Fails with a suggestion unless `word` is among `known`.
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
