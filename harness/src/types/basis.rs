//! The basis of an expectation (the specification, Hermes, or our own rule), and the profiles that
//! choose which bases a run is judged on.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::{Revision, Transport};
use touchstone_support::suggest;

/// Why a subject ought to meet an expectation. A profile selects expectations by their basis.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(title = "Basis")]
pub(crate) enum Basis {
    /// The MCP specification requires it. By default the rule is tested only in the era of its
    /// `revision`: before 2026-07-28, or from then on.
    Spec {
        /// How strongly the specification requires it.
        level: Level,
        /// The revision that has the rule, such as `2025-11-25`.
        revision: String,
        /// The section of that revision that has the rule.
        section: String,
        /// The section of 2026-07-28 that has the same rule. With it, the rule is tested in both
        /// eras.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        modern_section: Option<String>,
        /// The harm of breaking the rule. With it, the rule is also tested where the specification
        /// does not have it, with the basis `resilience`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        elsewhere: Option<String>,
        /// With `elsewhere`: the one transport and revision on which the specification has the
        /// rule. Default: its whole era.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        only_on: Option<Pair>,
    },
    /// Hermes documents this behaviour. The text says what it documents.
    Hermes(String),
    /// Touchstone's own rule. The text names the harm that it prevents.
    Resilience(String),
}

/// One transport in one protocol revision.
#[derive(Clone, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Transport and revision")]
pub(crate) struct Pair {
    /// The transport.
    pub(crate) transport: Transport,
    /// The protocol revision.
    pub(crate) revision: Revision,
}

/// The keyword that the specification uses for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "UPPERCASE")]
#[schemars(title = "Requirement level")]
pub(crate) enum Level {
    /// A MUST or MUST NOT.
    Must,
    /// A SHOULD or SHOULD NOT.
    Should,
}

impl Basis {
    /// The protocol eras in which the rule is tested.
    pub(crate) fn scope(&self) -> Scope {
        match self {
            Self::Spec { revision, modern_section: None, elsewhere: None, .. } => {
                if *revision < Revision::V2026_07_28.to_string() {
                    Scope::Legacy
                } else {
                    Scope::Modern
                }
            }
            Self::Spec { .. } | Self::Hermes(_) | Self::Resilience(_) => Scope::Any,
        }
    }

    /// What the expectation rests on in one expansion.
    pub(crate) fn on(&self, transport: Transport, revision: Revision) -> Self {
        let mut basis = self.clone();
        let Self::Spec { elsewhere, only_on, .. } = &mut basis else { return basis };
        let (Some(harm), only_on) = (elsewhere.take(), only_on.take()) else { return basis };
        let is_specified = match only_on {
            Some(pair) => pair == Pair { transport, revision },
            None => basis.scope().admits(transport, revision),
        };
        if is_specified { basis } else { Self::Resilience(harm) }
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
            Self::Spec { level, revision, section, modern_section, .. } => {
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

/// The bases on which a run is judged: `spec`, `hermes` or `resilience`, several of them joined by
/// commas, or `all`. `core` runs only the scenarios of the core list.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "Profile")]
pub(crate) struct Profile {
    kinds: BTreeSet<&'static str>,
    /// Only the scenarios of the core list are run.
    pub(crate) is_core: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProfileError {
    #[error("unknown profile `{0}`; {hint}", hint = suggest::hint(.0, KINDS.into_iter().chain(["all", "core"])))]
    UnknownKind(String),
}

impl Profile {
    pub(crate) fn covers(&self, basis: &Basis) -> bool {
        self.kinds.contains(basis.kind())
    }

    pub(crate) fn without_core(&self) -> Self {
        Self { kinds: self.kinds.clone(), is_core: false }
    }

    pub(crate) fn covers_every_basis(&self) -> bool {
        self.kinds.len() == KINDS.len()
    }
}

impl Default for Profile {
    fn default() -> Self {
        Self { kinds: KINDS.into(), is_core: false }
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        let (mut kinds, mut is_core) = (BTreeSet::new(), false);
        for word in text.split(',').map(str::trim) {
            match KINDS.iter().find(|kind| **kind == word) {
                Some(kind) => drop(kinds.insert(*kind)),
                None if word == "all" => kinds.extend(KINDS),
                None if word == "core" => is_core = true,
                None => return Err(ProfileError::UnknownKind(word.to_owned())),
            }
        }
        Ok(Self { kinds: if kinds.is_empty() { KINDS.into() } else { kinds }, is_core })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_named = |kind: &&str| self.kinds.contains(kind) && !self.covers_every_basis();
        let words = self.is_core.then_some("core").into_iter();
        let words = Vec::from_iter(words.chain(KINDS.into_iter().filter(is_named)));
        f.write_str(&if words.is_empty() { "all".to_owned() } else { words.join(",") })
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
