//! Reads a baseline: the failures that a subject is known to have, so that CI fails only on a change.
//!
//! The doc comments on the fields are also the descriptions in `touchstone schema baseline`.

mod status;

use std::collections::BTreeMap;
use std::ops::Not;
use std::path::Path;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;
use touchstone_support::suggest;

pub(crate) use self::status::{BaselineStatus, CORRECTIONS};
use crate::run::CaseResult;
use crate::scenario::{CAUSES, Case, Scenario, Suite, suite};
use crate::types::text::sha256;
use crate::types::{Format, InputError, Profile, Source, Transport, Verdict};

/// The failures that a subject is known to have, so that CI fails only on a change.
/// `touchstone certify --write-baseline FILE` writes one.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Baseline file")]
pub(crate) struct Baseline {
    #[serde(rename = "format")]
    #[schemars(with = "Format")]
    _format: IgnoredAny,
    /// The name of the subject that it was recorded for. Using it with another subject is an error.
    /// Default: any subject.
    #[schemars(with = "Option<String>")]
    subject: Option<Spanned<String>>,
    /// The profile that it was recorded under. Default: `all`.
    #[serde(default)]
    pub(super) profile: Profile,
    /// The edition of the scenario catalogue that it was recorded against. Default: 1.
    catalogue: Option<u32>,
    /// The known failures.
    #[serde(default)]
    #[schemars(with = "Vec<Known>")]
    known: Vec<Spanned<Known>>,
    #[serde(skip)]
    file: String,
    /// The digest of the file's text. `None` if no baseline was given.
    #[serde(skip)]
    pub(crate) digest: Option<String>,
}

/// One entry of a baseline. It needs `id`, `cause` or both.
#[derive(Clone, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Known failure")]
pub(crate) struct Known {
    /// The id of the scenario that fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<String>,
    /// Without `id`, the entry covers every failure with this cause. With `id`, a failure of that
    /// scenario for another cause is new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<String>,
    /// The known verdict. Default: `fail`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("enum" = ["fail", "inconclusive"]))]
    pub(super) verdict: Option<Verdict>,
    /// The subject has a race and fails only some runs, so a pass does not make the entry stale.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) intermittent: bool,
    /// Limits the entry to these transports. Default: all.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(super) transports: Many<Transport>,
    /// Limits the entry to these revisions. Default: all.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(super) revisions: Many<Revision>,
    /// The other transports and revisions were not run. The same failure there is known too, and a
    /// pass there does not make the entry stale.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) other_expansions: bool,
    /// Why the subject fails. It must not be empty.
    pub(super) reason: String,
}

impl Known {
    /// Whether it is about this very case, so that a pass makes it stale.
    fn names(&self, case: &Case) -> bool {
        self.id.as_deref() == Some(case.id()) && self.admits(case)
    }

    fn admits(&self, case: &Case) -> bool {
        (self.transports.is_empty() || self.transports.contains(&case.transport))
            && (self.revisions.is_empty() || self.revisions.contains(&case.revision))
    }

    pub(super) fn excuses(&self, result: &CaseResult) -> bool {
        self.verdict() == result.verdict()
            && self.id.as_ref().is_none_or(|id| id == result.case.id())
            && self.cause.as_ref().is_none_or(|cause| cause == result.cause())
            && (self.other_expansions || self.admits(&result.case))
    }

    fn verdict(&self) -> Verdict {
        self.verdict.unwrap_or(Verdict::Fail)
    }
}

impl Baseline {
    /// Reads and checks the baseline of the subject with this name.
    pub(crate) fn load(path: &Path, subject: &str, selected: &Suite) -> Result<Self, InputError> {
        let source = Source::read(path).map_err(|error| match path.exists() {
            true => error,
            false => error.with_help("--write-baseline makes one"),
        })?;
        let digest = Some(sha256(&source.text));
        let baseline = Self { file: source.name.clone(), digest, ..source.parse()? };
        if let Some(other) = baseline.subject.as_ref().filter(|other| other.value != subject) {
            return Err(source.error(
                other.defined,
                format!("this baseline is for {}, and the subject is {subject}", other.value),
            ));
        }
        let shipped = suite::shipped_ids();
        let mut first_lines = BTreeMap::new();
        for Spanned { value: entry, defined, .. } in &baseline.known {
            let Known { id, cause, transports, revisions, .. } = entry;
            let Some(name) = id.as_ref().or(cause.as_ref()) else {
                return Err(source.error(*defined, "an entry needs an `id` or a `cause`"));
            };
            // Outside the shipped areas, an id may be that of a user's scenario which is not run.
            let exists = |id: &str| {
                let area = id.split_once('/').map(|(area, _)| area);
                let may_be_own =
                    area.is_some_and(|area| shipped.iter().all(|it| suite::area_of(it) != area));
                may_be_own || shipped.contains(&id) || selected.contains(id)
            };
            if let Some(id) = id.as_ref().filter(|id| !exists(id)) {
                return Err(source
                    .error_near(*defined, id, format!("there is no scenario `{id}`"))
                    .with_help(suite::near_ids(id, &shipped)));
            }
            // So may a cause, so only a likely misspelling of a shipped one is refused.
            let is_own = |cause: &str| selected.scenarios().any(|it| it.diagnosis.cause == cause);
            if let Some(cause) =
                cause.as_ref().filter(|it| !CAUSES.contains_key(*it) && !is_own(it))
                && let Some(meant) = suggest::nearest(cause, CAUSES.keys().map(String::as_str))
            {
                return Err(source
                    .error_near(*defined, cause, format!("there is no cause `{cause}`"))
                    .with_help(format!("did you mean `{meant}`?")));
            }
            let key = (id, cause, entry.verdict().rank(), &transports.0, &revisions.0);
            if let Some(line) = first_lines.insert(key, defined.line()) {
                let message = format!("{name} is already listed, on line {line}");
                return Err(source.error_near(*defined, name, message));
            }
            if entry.reason.trim().is_empty() {
                return Err(source.error_near(*defined, "reason", "the reason is empty"));
            }
            if !matches!(entry.verdict(), Verdict::Fail | Verdict::Inconclusive) {
                let message = "only `fail` and `inconclusive` can be known verdicts";
                return Err(source.error_near(*defined, "verdict", message));
            }
        }
        Ok(baseline)
    }

    pub(crate) fn intermittent(&self) -> Vec<Known> {
        self.known.iter().map(|it| &it.value).filter(|entry| entry.intermittent).cloned().collect()
    }

    /// Whether it was recorded against today's scenarios, and not before some of them existed.
    pub(super) fn is_current(&self) -> bool {
        self.catalogue == Some(CORRECTIONS.catalogue)
    }

    /// Whether any entry is about the scenario, in any expansion.
    pub(super) fn mentions(&self, scenario: &Scenario) -> bool {
        self.known.iter().any(|Spanned { value: entry, .. }| match &entry.id {
            Some(id) => *id == scenario.id,
            None => entry.cause.as_ref() == Some(&scenario.diagnosis.cause),
        })
    }
}
