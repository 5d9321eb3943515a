//! What every schedule demands of a host.

use std::fmt;

use clap::ValueEnum;

use crate::judge::{Finding, MISDELIVERY};
use crate::scenario::Invariant;
use crate::types::Basis;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Rule {
    AtMostOnce,
    Filters,
    Deadlines,
    Isolation,
    Convergence,
    CleanUp,
    // The judge holds every scenario to these two.
    #[value(skip)]
    Routing,
    #[value(skip)]
    Survival,
}

impl Rule {
    /// The rule that a failed schedule broke.
    pub(super) fn broken_in(finding: &Finding) -> Self {
        let mut rules = Self::value_variants().iter().chain([&Self::Survival]);
        let broken = rules.find(|rule| finding.basis.as_ref() == Some(&rule.basis()));
        broken.copied().unwrap_or(Self::Routing)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::AtMostOnce => "A call takes effect at most once, unless its tool is idempotent",
            Self::Filters => "A tool that is filtered out is never reached",
            Self::Deadlines => "Every call ends by its deadline",
            Self::Isolation => "A healthy server answers promptly, whatever happens to the others",
            Self::Convergence => "Once the faults stop, the servers' tools are offered and work",
            Self::CleanUp => "No server is left running when the host has ended",
            Self::Routing => "Each result goes to its own caller, from the tool that was named",
            Self::Survival => "The host stays up and answers every request",
        }
    }

    pub(super) fn invariant(self) -> Option<Invariant> {
        match self {
            Self::AtMostOnce => Some(Invariant::AtMostOnce),
            Self::Filters => Some(Invariant::FiltersHold),
            Self::Deadlines => Some(Invariant::DeadlinesHold),
            Self::Survival => Some(Invariant::Survives),
            _ => None,
        }
    }

    pub(super) fn basis(self) -> Basis {
        let harm = match (self, self.invariant()) {
            (_, Some(invariant)) => return invariant.basis().clone(),
            (Self::Isolation, _) => "The agent loses a server that has done nothing wrong.",
            (Self::Convergence, _) => {
                "A passing fault leaves the agent with dead or outdated tools."
            }
            (Self::CleanUp, _) => "Processes pile up with each session, and hold locks and ports.",
            _ => MISDELIVERY,
        };
        Basis::Resilience(harm.to_owned())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_possible_value() {
            Some(value) => f.write_str(value.get_name()),
            None if *self == Self::Routing => f.write_str("routing"),
            None => f.write_str("survival"),
        }
    }
}
