//! Reads a baseline: the failures that a subject is known to have, so that CI fails only on a change.
//!
//! The doc comments on the fields are also the descriptions in `touchstone schema baseline`.

use std::collections::BTreeMap;
use std::path::Path;

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;

use crate::run::CaseResult;
use crate::scenario::{Case, Suite, suite};
use crate::subject::Subject;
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
    /// The digest of the file's text. `None` if no baseline was given.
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

/// What the baseline says of a result that it lists.
#[derive(Clone, Deserialize, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub(crate) enum BaselineStatus {
    /// It has the listed verdict.
    Known { reason: String },
    /// The entry at `place` (a file and line) is no longer true.
    Stale { reason: String, place: String },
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
            let Known { id, transports, revisions, .. } = entry;
            // Outside the shipped areas, an id may be that of a user's scenario which is not run.
            let may_be_own = id
                .split_once('/')
                .is_some_and(|(area, _)| shipped.iter().all(|it| suite::area_of(it) != area));
            if !may_be_own && !shipped.contains(&id.as_str()) && !selected.contains(id) {
                return Err(source
                    .error_near(*defined, id, format!("there is no scenario `{id}`"))
                    .with_help(suite::near_ids(id, &shipped)));
            }
            if let Some(line) =
                first_lines.insert((id, &transports.0, &revisions.0), defined.line())
            {
                let message = format!("{id} is already listed, on line {line}");
                return Err(source.error_near(*defined, id, message));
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

    /// What this says of `result`, which was judged under `profile`. `None` if no entry applies.
    pub(crate) fn status_of(
        &self,
        result: &CaseResult,
        subject: &Subject,
        profile: &Profile,
    ) -> Option<BaselineStatus> {
        let (case, verdict) = (&result.case, result.verdict());
        if !subject.speaks(case) {
            return None;
        }
        let mut entries = self.known.iter().filter(|entry| entry.value.covers(case));
        if let Some(entry) = entries.clone().find(|entry| entry.value.verdict() == verdict) {
            return Some(BaselineStatus::Known { reason: entry.value.reason.trim().to_owned() });
        }
        // A pass under a narrower profile may just have left the failing expectation out.
        let judged_in_full =
            case.scenario.bases().iter().all(|it| profile.covers(it) || !self.profile.covers(it));
        let is_stale = judged_in_full && matches!(verdict, Verdict::Pass | Verdict::Unsupported);
        let entry = entries.find(|entry| is_stale && !entry.value.intermittent)?;
        Some(BaselineStatus::Stale {
            reason: entry.value.reason.trim().to_owned(),
            place: format!("{}:{}", self.file, entry.defined.line()),
        })
    }
}
