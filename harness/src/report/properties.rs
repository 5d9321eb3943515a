//! What was certified and against what, as name-value pairs that any format can show.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::coverage::Coverage;
use super::model::Report;
use crate::types::text::{counted, joined, sha256};

pub(super) type Properties = Vec<(String, String)>;

impl Report {
    /// The subject, the suite and the profile.
    pub(super) fn identity(&self) -> Properties {
        let subject = &self.subject;
        present([
            ("subject", Some(subject.name.clone())),
            ("version", subject.version.clone()),
            ("calls_itself", subject.calls_itself.clone()),
            ("usage", subject.usage.clone()),
            ("role", Some(subject.role.clone())),
            ("suite", Some(self.suite_name())),
            ("own_scenarios", self.own_scenarios()),
            ("profile", Some(self.run.profile.clone())),
            ("strict", self.run.strict.then(|| "advice counts".to_owned())),
        ])
    }

    /// How the subject was started and what it claims. A value may have several lines.
    pub(super) fn config(&self) -> Properties {
        let (subject, mut pairs) = (&self.subject, Properties::new());
        for (name, value) in &subject.config {
            match (name.as_str(), value) {
                ("command", Value::Array(words)) => {
                    let quoted = |word: String| {
                        shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
                    };
                    pairs.push((name.clone(), joined(words.iter().map(unquoted).map(quoted), " ")));
                }
                ("env" | "files", Value::Object(templates)) => pairs.extend(
                    templates.iter().map(|(key, text)| (format!("{name}.{key}"), unquoted(text))),
                ),
                (_, Value::Null) => {}
                (_, Value::Array(items)) if items.is_empty() => {}
                (_, Value::Object(fields)) if fields.is_empty() => {}
                (_, Value::Array(items)) => {
                    pairs.push((name.clone(), joined(items.iter().map(unquoted), ", ")));
                }
                _ => pairs.push((name.clone(), unquoted(value))),
            }
        }
        let timings = subject.timings.iter().map(|(name, seconds)| format!("{name} {seconds}s"));
        let claims = [
            ("transports", subject.transports.join(", ")),
            ("revisions", subject.revisions.join(", ")),
            ("features", subject.features.join(", ")),
            ("timings", joined(timings, ", ")),
        ];
        let claims = claims.into_iter().filter(|(_, value)| !value.is_empty());
        pairs.extend(claims.map(|(name, value)| (name.to_owned(), value)));
        pairs
    }

    /// A short digest of [`Self::config`], for where there is no room to show it.
    pub(super) fn config_digest(&self) -> String {
        short(&sha256(&json!(self.config()).to_string()))
    }

    /// Whether the run was a full one, and what it left out.
    pub(super) fn completeness(&self) -> Properties {
        let coverage = Coverage::of(self);
        present([
            ("coverage", Some(coverage.headline())),
            ("left_out", (!coverage.is_full()).then(|| joined(coverage.sentences(), "; "))),
            ("shards", self.missing_shards()),
        ])
    }

    pub(super) fn suite_name(&self) -> String {
        format!("{}, sha256 {}", self.suite.version, short(&self.suite.sha256))
    }

    /// The number and digest of the user's own scenario files, if there are any.
    pub(super) fn own_scenarios(&self) -> Option<String> {
        let own = Some(&self.suite.own).filter(|own| !own.is_empty())?;
        let digest = short(&sha256(&json!(own).to_string()));
        Some(format!("{}, sha256 {digest}", counted(own.len(), "file")))
    }
}

/// Where two runs differ in identity or config: each property's name, and its value in each run.
pub(super) fn differences(runs: [&Report; 2]) -> Vec<(String, [Option<String>; 2])> {
    let mut both = IndexMap::<String, [Option<String>; 2]>::new();
    for (side, run) in runs.into_iter().enumerate() {
        for (name, value) in run.identity().into_iter().chain(run.config()) {
            both.entry(name).or_default()[side] = Some(value);
        }
    }
    both.into_iter().filter(|(_, [old, new])| old != new).collect()
}

fn present<const N: usize>(pairs: [(&str, Option<String>); N]) -> Properties {
    pairs.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

/// Enough of a digest for a person to tell two apart.
fn short(digest: &str) -> String {
    digest.chars().take(12).collect()
}

fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
