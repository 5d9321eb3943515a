//! The search for faults that no scenario describes.
//!
//! `generate` draws a schedule, `builder` makes a scenario of it, and `runner` runs many at once. A
//! failure is made smaller by `shrink`, written by `yaml`, and confirmed by a run of that very text.
//! A subject that is a server has a search of its own, in `server`. Both draw from `values`.

mod builder;
mod generate;
mod payload;
mod rule;
mod runner;
mod schedule;
mod server;
mod servers;
mod shrink;
#[cfg(test)]
mod tests;
mod values;
mod yaml;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use touchstone_fixtures::{Revision, Transport};

use self::generate::Generator;
pub(crate) use self::rule::Rule;
pub(crate) use self::runner::ScheduleRunner;
use self::runner::{Job, broken_rule};
use self::schedule::Schedule;
pub(crate) use self::server::{FindStatus, ServerEvent, ServerFind};
use crate::run::CaseResult;
use crate::scenario::Scenario;
use crate::scenario::suite::id_of;
use crate::types::text::sha256;
use crate::types::{InputError, Source};

/// A race may not show in each run, so a failure has so many chances to recur.
const RERUNS: u64 = 3;
const SIMULATED_RERUNS: u64 = 30;

/// One run of `touchstone explore`.
pub(crate) struct Search<'a> {
    pub(crate) runner: &'a ScheduleRunner,
    /// Not empty.
    pub(crate) pairs: &'a [(Transport, Revision)],
    pub(crate) rules: &'a [Rule],
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    /// The folder for what is found.
    pub(crate) out: &'a Path,
}

/// The progress of a search.
pub(crate) enum SearchEvent<'a> {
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
        mut notify: impl FnMut(SearchEvent<'_>),
    ) -> Result<Option<Find>, InputError> {
        let generator = Generator::new(
            &self.runner.inner.subject,
            self.pairs,
            self.rules,
            self.runner.is_simulated,
        );
        let job = |number| Some(Job::new(generator.schedule(self.seed, number)?, number));
        let mut fresh = (1..=self.cases).filter_map(job);
        let mut backlog = Vec::new();
        loop {
            let mut earlier = std::mem::take(&mut backlog).into_iter();
            let has_failed = |_: &Job, result: &CaseResult| {
                broken_rule(result).is_some() || {
                    notify(SearchEvent::Ran(result));
                    false
                }
            };
            let failure = self
                .runner
                .race(&mut earlier.by_ref().chain(&mut fresh), &mut backlog, has_failed)
                .await?;
            backlog.extend(earlier);
            let Some((Job { schedule, number, .. }, result)) = failure else { return Ok(None) };
            let rule = broken_rule(&result).unwrap_or(Rule::Survival);
            notify(SearchEvent::Failed { number, rule, steps: step_count(&schedule) });

            let chain = self.shrink(schedule, number, rule, &mut notify).await?;
            // A small schedule may have failed by chance, where the one before it fails for sure.
            for schedule in chain.iter().rev() {
                if let Some(find) = self.confirm(schedule, number, rule).await? {
                    return Ok(Some(find));
                }
            }
            if let Some(smallest) =
                chain.last().filter(|_| self.runner.inner.interrupt.is_cancelled())
            {
                let text = yaml::to_yaml(&builder::build(smallest, Some(rule)))?;
                notify(SearchEvent::CutShort { scenario: &text });
                return Ok(None);
            }
            notify(SearchEvent::Unconfirmed(&result));
        }
    }

    /// Ever smaller schedules that broke `rule`, from the first.
    async fn shrink(
        &self,
        first: Schedule,
        number: u64,
        rule: Rule,
        notify: &mut impl FnMut(SearchEvent<'_>),
    ) -> Result<Vec<Schedule>, InputError> {
        let mut chain = vec![first];
        while let Some(smallest) = chain.last() {
            let candidates = shrink::candidates(smallest, rule).into_iter();
            let jobs = candidates.map(|schedule| Job::new(schedule, number));
            let Some((job, _)) = self.first_to_break(rule, jobs).await? else { break };
            notify(SearchEvent::Shrunk { steps: step_count(&job.schedule) });
            chain.push(job.schedule);
        }
        Ok(chain)
    }

    /// Reruns the text that would be saved, so that its finding has the lines of that file.
    async fn confirm(
        &self,
        schedule: &Schedule,
        number: u64,
        rule: Rule,
    ) -> Result<Option<Find>, InputError> {
        let yaml = yaml::to_yaml(&builder::build(schedule, Some(rule)))?;
        let seed = self.seed;
        let text =
            format!("# Found by `touchstone explore --seed {seed}`, in schedule {number}.\n{yaml}");
        let name = self.file_name(rule, &text);
        let saved =
            Arc::new(Scenario::parse(id_of(Path::new(&name)), Source { name, text }, true)?);
        let reruns = if self.runner.is_simulated { SIMULATED_RERUNS } else { RERUNS };
        let jobs = (0..reruns).map(|rerun| Job {
            schedule: schedule.clone(),
            number: number.wrapping_add(rerun),
            saved: Some(Arc::clone(&saved)),
        });
        let confirmed = self.first_to_break(rule, jobs).await?;
        Ok(confirmed.map(|(_, result)| Find { result, steps: step_count(schedule) }))
    }

    async fn first_to_break(
        &self,
        rule: Rule,
        mut jobs: impl Iterator<Item = Job>,
    ) -> Result<Option<(Job, CaseResult)>, InputError> {
        self.runner.race(&mut jobs, &mut Vec::new(), |_, it| broken_rule(it) == Some(rule)).await
    }

    /// A path that is free, or that holds this same text from an earlier search.
    fn file_name(&self, rule: Rule, text: &str) -> String {
        let digest = sha256(text);
        let path = |length: usize| self.out.join(format!("{rule}-{}.yaml", &digest[..length]));
        let is_free = |length: &usize| {
            !path(*length).exists() || fs::read_to_string(path(*length)).is_ok_and(|it| it == text)
        };
        path((6..digest.len()).find(is_free).unwrap_or(digest.len())).display().to_string()
    }
}

fn step_count(schedule: &Schedule) -> usize {
    builder::build(schedule, None).steps.value.len()
}
