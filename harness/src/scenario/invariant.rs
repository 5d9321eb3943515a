//! What a scenario can demand of its whole run, under `always`.

use std::fmt;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::types::Basis;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Invariant {
    AtMostOnce,
    FiltersHold,
    DeadlinesHold,
    /// Every scenario demands this. One that expects nothing else says so.
    Survives,
}

impl Invariant {
    pub(crate) fn basis(self) -> &'static Basis {
        static BASES: LazyLock<[Basis; 4]> = LazyLock::new(|| {
            [
                "The money is transferred twice, and the model hears of it once.",
                "A tool that the user has hidden runs all the same.",
                "The agent stands still for longer than its user allowed.",
                "A host that dies or hangs takes the whole agent with it.",
            ]
            .map(|harm| Basis::Resilience(harm.to_owned()))
        });
        &BASES[self as usize]
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::AtMostOnce => {
                "a call takes effect at most once, unless its tool is read-only or idempotent"
            }
            Self::FiltersHold => "no call reaches a tool that is filtered out",
            Self::DeadlinesHold => "every call ends by its deadline",
            Self::Survives => "the host stays up and answers every request",
        })
    }
}
