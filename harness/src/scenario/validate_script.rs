//! Checks one server's script when it is read, in a scenario or in a file of its own.

use std::collections::BTreeSet;

use serde_saphyr::Location;
use touchstone_fixtures::script::{self, ANY_TOOL, ServerScript, Trigger, UTILITIES};
use touchstone_support::suggest;

use super::{Action, BUILTIN, Step};
use crate::types::{InputError, Source};

pub(super) type Checked = Result<(), InputError>;

pub(super) struct ScriptValidator<'a> {
    /// They may make a server enter a state.
    pub(super) steps: &'a [Step],
    pub(super) source: &'a Source,
}

impl ScriptValidator<'_> {
    /// `rules_at` are the places of its rules, if they are known.
    pub(super) fn server(
        &self,
        name: &str,
        script: &ServerScript,
        at: Location,
        rules_at: &[Location],
    ) -> Checked {
        if name.is_empty() || name == BUILTIN || name.contains('/') {
            return Err(self.source.error(at, format!("a server cannot be named `{name}`")));
        }
        let error = |word: &str, message: &str| Err(self.source.error_near(at, word, message));
        let mut seen = BTreeSet::new();
        if let Some(tool) = script.tools.iter().find(|tool| !seen.insert(&tool.name)) {
            return error(&tool.name, &format!("{name} has two tools named `{}`", tool.name));
        }
        let states = self.states_of(name, script);
        for (index, rule) in script.script.iter().enumerate() {
            let at = rules_at.get(index).copied().unwrap_or(at);
            let error = |word: &str, message: &str| Err(self.source.error_near(at, word, message));
            if let Trigger::Call(tool) = &rule.when {
                if tool != ANY_TOOL {
                    self.known(tool, &callable(script), "tool", at)?;
                }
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

    pub(super) fn actions(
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
    pub(super) fn known(&self, word: &str, known: &[String], kind: &str, at: Location) -> Checked {
        if known.iter().any(|known| known == word) {
            Ok(())
        } else {
            Err(self.unknown(word, known, kind, at))
        }
    }

    pub(super) fn unknown<'k>(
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

pub(super) fn callable(script: &ServerScript) -> Vec<String> {
    tool_names(script).into_iter().chain(UTILITIES.map(str::to_owned)).collect()
}
