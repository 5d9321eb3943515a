//! The basis of an expectation (the specification, Hermes, or our own rule), and the profiles that
//! choose which bases a run is judged on.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::Revision;
use touchstone_fixtures::script::Scope;
use touchstone_support::suggest;

/// Why a host ought to meet an expectation.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Basis {
    /// The MCP specification asks for it.
    Spec {
        level: Level,
        revision: String,
        section: String,
        /// Where 2026-07-28 has the same rule. Without it, a rule is tested in its own era alone.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        modern_section: Option<String>,
    },
    /// What Hermes documents.
    Hermes(String),
    /// The harm that our own rule prevents.
    Resilience(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Level {
    Must,
    Should,
}

impl Basis {
    /// The protocol eras in which the rule is tested.
    pub(crate) fn scope(&self) -> Scope {
        match self {
            Self::Spec { revision, modern_section: None, .. } => {
                if *revision < Revision::V2026_07_28.to_string() {
                    Scope::Legacy
                } else {
                    Scope::Modern
                }
            }
            Self::Spec { .. } | Self::Hermes(_) | Self::Resilience(_) => Scope::Any,
        }
    }

    /// The word for it in a profile.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Spec { .. } => "spec",
            Self::Hermes(_) => "hermes",
            Self::Resilience(_) => "resilience",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Must { "MUST" } else { "SHOULD" })
    }
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec { level, revision, section, modern_section } => {
                write!(f, "spec: a {level} in MCP {revision}, {section}")?;
                modern_section
                    .iter()
                    .try_for_each(|section| write!(f, ", and in 2026-07-28, {section}"))
            }
            Self::Hermes(text) | Self::Resilience(text) => {
                write!(f, "{}: {}", self.kind(), text.trim())
            }
        }
    }
}

const KINDS: [&str; 3] = ["spec", "hermes", "resilience"];

/// The kinds of basis that a run is judged on.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Profile(BTreeSet<&'static str>);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProfileError {
    #[error("unknown profile `{0}`; {hint}", hint = suggest::hint(.0, KINDS.into_iter().chain(["all"])))]
    UnknownKind(String),
}

impl Profile {
    pub(crate) fn covers(&self, basis: &Basis) -> bool {
        self.0.contains(basis.kind())
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self(KINDS.into())
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        let mut kinds = BTreeSet::new();
        for word in text.split(',').map(str::trim) {
            match KINDS.iter().find(|kind| **kind == word) {
                Some(kind) => drop(kinds.insert(*kind)),
                None if word == "all" => kinds.extend(KINDS),
                None => return Err(ProfileError::UnknownKind(word.to_owned())),
            }
        }
        Ok(Self(kinds))
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds: Vec<&str> = KINDS.into_iter().filter(|kind| self.0.contains(kind)).collect();
        f.write_str(&if kinds.len() == KINDS.len() { "all".to_owned() } else { kinds.join(",") })
    }
}

impl TryFrom<String> for Profile {
    type Error = ProfileError;

    fn try_from(text: String) -> Result<Self, ProfileError> {
        text.parse()
    }
}

impl From<Profile> for String {
    fn from(profile: Profile) -> Self {
        profile.to_string()
    }
}
