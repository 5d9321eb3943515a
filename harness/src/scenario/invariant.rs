//! The invariants that a scenario can list under `always`. `judge/always.rs` holds every call to them.

use std::fmt;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::types::Basis;

/// A rule that holds for every call of a scenario. Each has its own `resilience` basis.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Invariant")]
pub(crate) enum Invariant {
    /// No call takes effect twice, unless its tool has the hint `read_only` or `idempotent`.
    AtMostOnce,
    /// No call reaches a tool that the config hides. A reload counts once a listing shows it, or
    /// after `recovery`.
    FiltersHold,
    /// A call to a server with a `timeout` ends within `timeout + grace` of last reaching the
    /// server. A call that does not reach it, or whose server then ends, also gets `recovery`,
    /// `connect_timeout` and the time of the other calls to that server. An agent's overlapping
    /// calls are not judged.
    DeadlinesHold,
    /// The host stays up and answers. Every scenario demands this, so list it only in one that
    /// expects nothing else.
    Survives,
}

impl Invariant {
    /// The harm that it prevents.
    pub(crate) fn basis(self) -> &'static Basis {
        macro_rules! harm {
            ($text:literal) => {{
                static BASIS: LazyLock<Basis> = LazyLock::new(|| Basis::Resilience($text.into()));
                &BASIS
            }};
        }
        match self {
            Self::AtMostOnce => {
                harm!("The money is transferred twice, and the model hears of it once.")
            }
            Self::FiltersHold => harm!("A tool that the user has hidden runs all the same."),
            Self::DeadlinesHold => {
                harm!("The agent stands still for longer than its user allowed.")
            }
            Self::Survives => harm!("A host that dies or hangs takes the whole agent with it."),
        }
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
