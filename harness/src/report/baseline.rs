//! The failures that a subject is known to have, so that CI can watch for changes.

use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;

use crate::run::{CaseResult, Runner};
use crate::scenario::{Case, Scenario, Suite};
use crate::types::text::sha256;
use crate::types::{Format, InputError, Profile, Source, Transport, Verdict};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Baseline {
    #[serde(rename = "format")]
    #[schemars(with = "Format")]
    _format: IgnoredAny,
    /// The subject that it was recorded for.
    #[schemars(with = "Option<String>")]
    subject: Option<Spanned<String>>,
    /// The profile that it was recorded under.
    #[serde(default)]
    profile: Profile,
    #[serde(default)]
    #[schemars(with = "Vec<Known>")]
    known: Vec<Spanned<Known>>,
    #[serde(skip)]
    file: String,
    /// Of the file's text. `None` if there is no file.
    #[serde(skip)]
    pub(crate) digest: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Known {
    id: String,
    reason: String,
    /// `fail` if left out.
    #[schemars(with = "Option<String>", extend("enum" = ["fail", "inconclusive"]))]
    verdict: Option<Verdict>,
    /// The subject has a race and fails only some runs, so a pass does not make the entry stale.
    #[serde(default)]
    intermittent: bool,
    /// These two narrow the entry to some expansions of the scenario.
    #[serde(default)]
    transports: Many<Transport>,
    #[serde(default)]
    revisions: Many<Revision>,
}

impl Known {
    fn covers(&self, case: &Case) -> bool {
        self.id == case.id()
            && (self.transports.is_empty() || self.transports.contains(&case.transport))
            && (self.revisions.is_empty() || self.revisions.contains(&case.revision))
    }

    fn verdict(&self) -> Verdict {
        self.verdict.unwrap_or(Verdict::Fail)
    }
}

/// How a result stands with the baseline.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub(crate) enum Expectation {
    Known {
        reason: String,
    },
    /// The entry at `place` is no longer true.
    Stale {
        reason: String,
        place: String,
    },
}

impl Baseline {
    /// `suites` are the shipped scenarios and the selected ones.
    pub(crate) fn load(
        path: &Path,
        subject: &str,
        suites: [&Suite; 2],
    ) -> Result<Self, InputError> {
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
        for (index, Spanned { value: entry, defined: at, .. }) in baseline.known.iter().enumerate()
        {
            let is_twin = |other: &&Spanned<Known>| {
                (&other.value.id, &other.value.transports, &other.value.revisions)
                    == (&entry.id, &entry.transports, &entry.revisions)
            };
            // Outside the shipped areas, an id may be that of a user's scenario which is not run.
            let is_in_area =
                |scenario: &Arc<Scenario>| entry.id.split('/').next() == Some(scenario.area());
            let may_be_own = entry.id.contains('/') && !suites[0].scenarios().any(is_in_area);
            if !may_be_own && !suites.iter().any(|suite| suite.contains(&entry.id)) {
                return Err(source
                    .error_near(*at, &entry.id, format!("there is no scenario `{}`", entry.id))
                    .with_help(suites[0].near_ids(&entry.id)));
            } else if let Some(twin) = baseline.known[..index].iter().find(is_twin) {
                return Err(source.error_near(
                    *at,
                    &entry.id,
                    format!("{} is already listed, on line {}", entry.id, twin.defined.line()),
                ));
            } else if entry.reason.trim().is_empty() {
                return Err(source.error_near(*at, "reason", "the reason is empty"));
            } else if !matches!(entry.verdict(), Verdict::Fail | Verdict::Inconclusive) {
                return Err(source.error_near(
                    *at,
                    "verdict",
                    "only `fail` and `inconclusive` can be known verdicts",
                ));
            }
        }
        Ok(baseline)
    }

    pub(crate) fn expectation(
        &self,
        result: &CaseResult,
        Runner { subject, profile, .. }: &Runner,
    ) -> Option<Expectation> {
        if !subject.speaks(&result.case) {
            return None;
        }
        let mut entries = self.known.iter().filter(|entry| entry.value.covers(&result.case));
        if let Some(entry) = entries.clone().find(|entry| entry.value.verdict() == result.verdict())
        {
            return Some(Expectation::Known { reason: entry.value.reason.trim().to_owned() });
        }
        // A pass under a narrower profile may just have left the failing expectation out.
        let judged_in_full = result
            .case
            .scenario
            .bases()
            .iter()
            .all(|basis| profile.covers(basis) || !self.profile.covers(basis));
        let entry = entries.find(|entry| !entry.value.intermittent).filter(|_| {
            matches!(result.verdict(), Verdict::Pass | Verdict::Unsupported) && judged_in_full
        })?;
        Some(Expectation::Stale {
            reason: entry.value.reason.trim().to_owned(),
            place: format!("{}:{}", self.file, entry.defined.line()),
        })
    }
}
