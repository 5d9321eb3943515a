//! Finds the values of a manifest's variables for `install`: in `--env`, the environment or `.env`,
//! or by asking.

use std::env;

use touchstone_support::suggest;

use super::{pairs, prompt};
use crate::commands::operator::interruption::Cancelled;
use crate::commands::operator::manifest::Variable;
use crate::commands::{CommandResult, UsageError};
use crate::config::Draft;

pub(super) fn names_of<'m>(variables: impl IntoIterator<Item = &'m Variable>) -> Vec<&'m str> {
    variables.into_iter().map(|variable| variable.name.value.as_str()).collect()
}

/// Drafts the values into `.env`, and returns the names of the variables that have one. `given` is
/// `--env`.
pub(super) fn fill<'m>(
    draft: &mut Draft,
    variables: &[&'m Variable],
    given: &[String],
    is_forced: bool,
) -> CommandResult<Vec<&'m str>> {
    let given = pairs(given, '=', "--env takes NAME=VALUE")?;
    let (names, mut set) = (names_of(variables.iter().copied()), Vec::new());
    if let Some((name, _)) = given.iter().find(|(name, _)| !names.contains(name)) {
        let hint = suggest::hint(name, names);
        return Err(UsageError::UnknownVariable { name: name.to_string(), hint }.into());
    }
    for (variable, name) in variables.iter().zip(names) {
        let filled = |value: Option<&str>| value.filter(|it| !it.is_empty()).map(str::to_owned);
        let flag = filled(given.iter().rfind(|(it, _)| *it == name).map(|(_, value)| *value));
        let (inherited, stored) =
            (filled(env::var(name).ok().as_deref()), filled(draft.stored(name)));
        if flag.is_none()
            && !is_forced
            && inherited.as_ref().zip(stored.as_ref()).is_some_and(|(a, b)| a != b)
        {
            return Err(UsageError::VariableDiffers(name.to_owned()).into());
        }
        let value = match flag.or(inherited).or(stored.clone()) {
            None => ask_for(variable)?,
            known => known,
        };
        match &value {
            // What `.env` holds may be a reference to another variable, and stays one.
            Some(_) if value == stored => {}
            Some(value) => drop(draft.assign(name, value)?),
            None if variable.required => {
                let what =
                    variable.prompt.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
                return Err(UsageError::VariableMissing { name: name.to_owned(), what }.into());
            }
            None => continue,
        }
        set.push(name);
    }
    Ok(set)
}

fn ask_for(variable: &Variable) -> Result<Option<String>, Cancelled> {
    let default = variable.default.clone().filter(|default| !default.is_empty());
    let mut question = variable.name.value.clone();
    question.extend(variable.prompt.iter().map(|prompt| format!(" ({prompt})")));
    question += &match &default {
        Some(default) => format!(" [{default}]:"),
        None if variable.required => ":".to_owned(),
        None => " [none]:".to_owned(),
    };
    let answer = match (prompt::has_terminal(), variable.secret) {
        (false, _) => return Ok(default),
        (true, true) => prompt::ask_secret(&question)?,
        (true, false) => prompt::ask(&question)?,
    };
    Ok(Some(answer).filter(|answer| !answer.is_empty()).or(default))
}
