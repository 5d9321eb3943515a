//! `relies_on`: the shipped scenarios whose rules a story assumes. Each is the owner of its rule.

use std::borrow::Borrow;

use serde_saphyr::Location;
use touchstone_support::suggest;

use super::cause::CAUSES;
use super::{Case, Scenario, suite};
use crate::types::{InputError, Source};

/// Refuses an owner or a step's cause that is not shipped. `at` is at or before the name.
pub(super) fn validate(
    owners: &[String],
    cause: Option<&str>,
    at: Location,
    source: &Source,
) -> Result<(), InputError> {
    if let Some(id) = owners.iter().find(|id| suite::shipped_text(id).is_none()) {
        let error = source.error_near(at, id, format!("there is no shipped scenario `{id}`"));
        return Err(error.with_help(suite::near_ids(id, &suite::shipped_ids())));
    }
    let Some(cause) = cause.filter(|it| !CAUSES.contains_key(*it)) else { return Ok(()) };
    let error = source.error_near(at, cause, format!("there is no shipped cause `{cause}`"));
    Err(error.with_help(suggest::hint(cause, CAUSES.keys().map(Borrow::borrow))))
}

impl Scenario {
    /// The owners that it or any of its steps names.
    pub(crate) fn all_owners(&self) -> impl Iterator<Item = &String> {
        let of_steps = (0..self.step_count()).flat_map(|step| self.step(step).relies_on);
        self.relies_on.iter().chain(of_steps)
    }
}

impl Case {
    /// The case that shows whether the rule of `owner` holds here: on this transport and revision
    /// if it runs there, and else as near to them as it can.
    pub(crate) fn of_owner(&self, owner: &str, is_claimed: impl Fn(&Self) -> bool) -> Option<Self> {
        let scenario = suite::shipped_scenario(owner)?.ok()?;
        let cases = scenario.cases().filter(is_claimed);
        cases.min_by_key(|it| (it.transport != self.transport, it.revision != self.revision))
    }
}
