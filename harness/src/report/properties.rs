//! What was certified and against what, as names and values that any report can show.

use serde_json::Value;

use super::coverage::Coverage;
use super::model::Report;
use crate::types::text::{counted, joined, sha256, short};

pub(super) type Facts = Vec<(String, String)>;

impl Report {
    /// The subject, the suite and the profile.
    pub(super) fn identity(&self) -> Facts {
        let subject = &self.subject;
        let facts = [
            ("subject", Some(subject.name.clone())),
            ("version", subject.version.clone()),
            ("calls_itself", subject.calls_itself.clone()),
            ("role", subject.role.clone()),
            ("suite", Some(self.suite_name())),
            ("own_scenarios", self.own_scenarios()),
            ("profile", Some(self.profile().to_owned())),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    /// How the subject was started and what it claims. A value may have several lines.
    pub(super) fn config(&self) -> Facts {
        let (subject, mut facts) = (&self.subject, Facts::new());
        for (name, value) in &subject.config {
            match (name.as_str(), value) {
                ("command", Value::Array(words)) => {
                    let quoted = |word: String| {
                        shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
                    };
                    facts.push((name.clone(), joined(words.iter().map(plain).map(quoted), " ")));
                }
                ("env" | "files", Value::Object(templates)) => facts.extend(
                    templates.iter().map(|(key, text)| (format!("{name}.{key}"), plain(text))),
                ),
                (_, Value::Null) => {}
                (_, Value::Array(items)) if items.is_empty() => {}
                (_, Value::Object(fields)) if fields.is_empty() => {}
                (_, Value::Array(items)) => {
                    facts.push((name.clone(), joined(items.iter().map(plain), ", ")));
                }
                _ => facts.push((name.clone(), plain(value))),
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
        facts.extend(claims.map(|(name, value)| (name.to_owned(), value)));
        facts
    }

    /// Names the config where there is no room for it.
    pub(super) fn config_digest(&self) -> String {
        short(&sha256(&serde_json::json!(self.config()).to_string()))
    }

    /// Whether the run was a full one, and what it left out.
    pub(super) fn extent(&self) -> Facts {
        let coverage = Coverage::of(self);
        let omissions = Some(coverage.omissions().join("; ")).filter(|text| !text.is_empty());
        let facts = [
            ("coverage", Some(coverage.headline())),
            ("left_out", omissions),
            ("shards", self.missing_shards()),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    pub(super) fn suite_name(&self) -> String {
        match (&self.suite, &self.run.touchstone) {
            (Some(suite), _) => format!("{}, sha256 {}", suite.version, short(&suite.sha256)),
            (None, Some(version)) => format!("{version}, digest unknown"),
            (None, None) => "unknown".to_owned(),
        }
    }

    pub(super) fn own_scenarios(&self) -> Option<String> {
        let own = &self.suite.as_ref().filter(|suite| !suite.own.is_empty())?.own;
        let digest = sha256(&serde_json::json!(own).to_string());
        Some(format!("{}, sha256 {}", counted(own.len(), "file"), short(&digest)))
    }

    pub(super) fn profile(&self) -> &str {
        self.run.profile.as_deref().unwrap_or("unknown")
    }
}

/// The facts that two reports do not share: the name, and the value in each.
pub(super) fn differences(old: Facts, new: Facts) -> Vec<(String, [Option<String>; 2])> {
    let mut both = indexmap::IndexMap::<String, [Option<String>; 2]>::new();
    for (side, facts) in [old, new].into_iter().enumerate() {
        for (name, value) in facts {
            both.entry(name).or_default()[side] = Some(value);
        }
    }
    both.into_iter().filter(|(_, [old, new])| old != new).collect()
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
