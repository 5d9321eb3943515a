//! The search for faults that no scenario describes: generate, run, shrink, confirm.

mod cast;
mod generate;
mod lab;
mod rule;
mod schedule;
mod shrink;
mod story;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;
use std::time::Duration;

use touchstone_fixtures::{Revision, Transport};

use self::generate::Generator;
pub(crate) use self::lab::Lab;
use self::lab::{Errand, broken_rule};
pub(crate) use self::rule::Rule;
use self::schedule::Schedule;
use crate::run::CaseResult;
use crate::scenario::QUICK_LIMIT;
use crate::types::text::sha256;
use crate::types::{InputError, Source};

/// A race may not show in each run, so a failure has so many chances to recur.
const RERUNS: u64 = 3;
const SIMULATED_RERUNS: u64 = 30;

pub(crate) struct Search<'a> {
    pub(crate) lab: &'a Lab,
    /// Not empty.
    pub(crate) media: &'a [(Transport, Revision)],
    pub(crate) rules: &'a [Rule],
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    /// The folder for what is found.
    pub(crate) out: &'a Path,
}

/// What a search tells of itself on the way.
pub(crate) enum News<'a> {
    /// A schedule has run, and did not fail.
    Ran(&'a CaseResult),
    Failed {
        number: u64,
        rule: Rule,
        steps: usize,
    },
    Shrunk {
        steps: usize,
    },
    /// An interrupt came before the failure was confirmed.
    CutShort {
        scenario: &'a str,
    },
    /// The failure did not recur, and the search goes on.
    Unconfirmed(&'a CaseResult),
}

/// A failure that has recurred.
pub(crate) struct Find {
    /// Of the rerun. Its scenario's source is the file to be saved.
    pub(crate) result: CaseResult,
    pub(crate) steps: usize,
}

impl Search<'_> {
    /// Stops at the first failure that recurs.
    pub(crate) async fn run(
        &self,
        mut tell: impl FnMut(News<'_>),
    ) -> Result<Option<Find>, InputError> {
        let longest_wait = if self.lab.is_simulated { Duration::MAX } else { QUICK_LIMIT };
        let generator =
            Generator::new(&self.lab.runner.subject, self.media, self.rules, longest_wait);
        let mut fresh = (1..=self.cases).filter_map(|number| {
            Some(Errand { schedule: generator.schedule(self.seed, number)?, number, source: None })
        });
        let mut backlog = Vec::new();
        loop {
            let mut earlier = std::mem::take(&mut backlog).into_iter();
            let has_failed = |result: &CaseResult| {
                broken_rule(result).is_some() || {
                    tell(News::Ran(result));
                    false
                }
            };
            let failure = self
                .lab
                .race(&mut earlier.by_ref().chain(&mut fresh), &mut backlog, has_failed)
                .await?;
            backlog.extend(earlier);
            let Some((Errand { schedule, number, .. }, result)) = failure else { return Ok(None) };
            let rule = broken_rule(&result).unwrap_or(Rule::Survival);
            tell(News::Failed { number, rule, steps: story::tell(&schedule, None).steps });

            let chain = self.shrink(schedule, number, rule, &mut tell).await?;
            // A small schedule may have failed by chance, where the one before it fails for sure.
            for schedule in chain.iter().rev() {
                if let Some(find) = self.confirm(schedule, number, rule).await? {
                    return Ok(Some(find));
                }
            }
            if let Some(smallest) =
                chain.last().filter(|_| self.lab.runner.interrupt.is_cancelled())
            {
                tell(News::CutShort { scenario: &story::tell(smallest, Some(rule)).text });
                return Ok(None);
            }
            tell(News::Unconfirmed(&result));
        }
    }

    /// Ever smaller schedules that broke `rule`, from the first.
    async fn shrink(
        &self,
        first: Schedule,
        number: u64,
        rule: Rule,
        tell: &mut impl FnMut(News<'_>),
    ) -> Result<Vec<Schedule>, InputError> {
        let mut chain = vec![first];
        while let Some(smallest) = chain.last() {
            let candidates = shrink::candidates(smallest, rule).into_iter();
            let errands = candidates.map(|schedule| Errand { schedule, number, source: None });
            let Some((errand, _)) = self.first_to_break(rule, errands).await? else { break };
            tell(News::Shrunk { steps: story::tell(&errand.schedule, None).steps });
            chain.push(errand.schedule);
        }
        Ok(chain)
    }

    async fn confirm(
        &self,
        schedule: &Schedule,
        number: u64,
        rule: Rule,
    ) -> Result<Option<Find>, InputError> {
        let story = story::tell(schedule, Some(rule));
        let text = format!(
            "# Found by `touchstone explore --seed {}`, in schedule {number}.\n{}",
            self.seed, story.text
        );
        let source = Some(Source { name: self.file_name(rule, &text), text });
        let reruns = if self.lab.is_simulated { SIMULATED_RERUNS } else { RERUNS };
        let errands = (0..reruns).map(|rerun| Errand {
            schedule: schedule.clone(),
            number: number.wrapping_add(rerun),
            source: source.clone(),
        });
        let confirmed = self.first_to_break(rule, errands).await?;
        Ok(confirmed.map(|(_, result)| Find { result, steps: story.steps }))
    }

    async fn first_to_break(
        &self,
        rule: Rule,
        mut errands: impl Iterator<Item = Errand>,
    ) -> Result<Option<(Errand, CaseResult)>, InputError> {
        self.lab.race(&mut errands, &mut Vec::new(), |it| broken_rule(it) == Some(rule)).await
    }

    /// One that no other file has, though an earlier search may have left this very one.
    fn file_name(&self, rule: Rule, text: &str) -> String {
        let digest = sha256(text);
        let path = |length: usize| self.out.join(format!("{rule}-{}.yaml", &digest[..length]));
        let is_free = |length: &usize| {
            !path(*length).exists() || fs::read_to_string(path(*length)).is_ok_and(|it| it == text)
        };
        path((6..digest.len()).find(is_free).unwrap_or(digest.len())).display().to_string()
    }
}
