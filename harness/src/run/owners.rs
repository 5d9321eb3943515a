//! Finds out whether the subject breaks a rule that a case relies on. The rule's owner is run once
//! for all the cases that ask, whether or not it was selected, so that no verdict depends on which
//! others were.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use futures::future::BoxFuture;
use tokio::sync::OnceCell;

use super::{CaseResult, Runner};
use crate::judge::Finding;
use crate::scenario::Case;
use crate::types::{Profile, Verdict};

/// What a failure makes of the cases that rely on its rule.
#[derive(Clone)]
pub(super) struct Block {
    pub(super) finding: Finding,
    /// The command that shows the failure.
    pub(super) rerun: String,
}

/// By the name of a shipped case, the block that follows from its first run.
pub(super) type Blocks = Mutex<HashMap<String, Arc<OnceCell<Option<Block>>>>>;

impl Runner {
    /// The block from the first of `owners` whose rule the subject breaks.
    pub(super) fn block_among<'a>(
        &'a self,
        case: &'a Case,
        owners: &'a [String],
    ) -> BoxFuture<'a, Option<Block>> {
        Box::pin(async move {
            for owner in owners {
                let Some(owner) = case.of_owner(owner, |it| self.supports(it)) else { continue };
                // The rule is needed whatever the profile says of it.
                let run = async || Block::of(&self.run_under(&owner, &Profile::default()).await);
                if let Some(block) = self.block_cell(&owner).get_or_init(run).await {
                    return Some(block.clone());
                }
            }
            None
        })
    }

    /// Runs a case. If it is a shipped one, that run also answers the cases that rely on it.
    pub(super) async fn run_as_owner(&self, case: &Case) -> CaseResult {
        let mut first = None;
        let is_whole = case.bases().iter().all(|basis| self.profile.covers(basis));
        if is_whole && case.scenario.is_shipped() {
            let run = async || Block::of(first.insert(self.run_under(case, &self.profile).await));
            self.block_cell(case).get_or_init(run).await;
        }
        match first {
            Some(result) => result,
            None => self.run_under(case, &self.profile).await,
        }
    }

    fn block_cell(&self, case: &Case) -> Arc<OnceCell<Option<Block>>> {
        Arc::clone(touchstone_support::lock(&self.blocks).entry(case.name()).or_default())
    }
}

impl Block {
    /// An owner that is blocked itself passes its block on.
    fn of(owner: &CaseResult) -> Option<Self> {
        let (failure, case) = (owner.finding.as_ref()?, &owner.case);
        let finding = match failure.verdict {
            _ if failure.blocked_by.is_some() => failure.clone(),
            Verdict::Fail => {
                let mut finding = Finding::new(
                    Verdict::Inconclusive,
                    format!("as a precondition, {} passes: {}", case.name(), case.scenario.title),
                    format!("there, {}", failure.happened),
                );
                finding.blocked_by = Some(case.id().to_owned());
                finding.diagnosis = failure.diagnosis.clone();
                finding
            }
            Verdict::Pass | Verdict::Unsupported | Verdict::Inconclusive | Verdict::Error => {
                return None;
            }
        };
        Some(Self { finding, rerun: owner.rerun.clone() })
    }
}
