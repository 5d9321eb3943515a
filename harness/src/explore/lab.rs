//! Runs schedules, many at once, against a process or in simulation.

use std::path::Path;
use std::sync::Arc;

use tokio::task::JoinSet;

use super::schedule::Schedule;
use super::{Rule, story};
use crate::run::{CaseResult, Runner};
use crate::scenario::suite::id_of;
use crate::scenario::{Case, Scenario};
use crate::types::{InputError, Source, Verdict};

pub(crate) struct Lab {
    pub(crate) runner: Runner,
    pub(crate) is_simulated: bool,
    pub(crate) jobs: usize,
}

/// A schedule to run.
#[derive(Clone)]
pub(super) struct Errand {
    pub(super) schedule: Schedule,
    /// Its place in the search, or among the reruns. It seeds a simulation.
    pub(super) number: u64,
    /// The file that it is to be, in place of a nameless one.
    pub(super) source: Option<Source>,
}

impl Lab {
    /// Runs errands until one's result is `wanted`, and returns that. Those that were cut short for
    /// it go to `unfinished`.
    pub(super) async fn race(
        &self,
        errands: &mut impl Iterator<Item = Errand>,
        unfinished: &mut Vec<Errand>,
        mut wanted: impl FnMut(&CaseResult) -> bool,
    ) -> Result<Option<(Errand, CaseResult)>, InputError> {
        let (runner, mut running, mut winner) =
            (Arc::new(self.runner.branch()), JoinSet::new(), Ok(None));
        loop {
            while running.len() < self.jobs
                && !runner.interrupt.is_cancelled()
                && let Some(errand) = errands.next()
            {
                let runner = Arc::clone(&runner);
                let is_simulated = self.is_simulated;
                running.spawn(async move {
                    let result = if is_simulated {
                        let copy = errand.clone();
                        runner
                            .simulate(move || copy.sketch(), || errand.case(), errand.number)
                            .await?
                    } else {
                        runner.run(&errand.case()?).await
                    };
                    Ok((result, errand))
                });
            }
            // Every run is waited for, so that it has cleaned up after itself.
            let Some(ended) = running.join_next().await else { return winner };
            match ended.map_err(InputError::new).and_then(|outcome| outcome) {
                Ok((_, errand)) if runner.interrupt.is_cancelled() => unfinished.push(errand),
                Ok((result, _)) if !wanted(&result) => continue,
                outcome => winner = outcome.map(|(result, errand)| Some((errand, result))),
            }
            runner.interrupt.cancel();
        }
    }
}

impl Errand {
    pub(super) fn case(&self) -> Result<Case, InputError> {
        self.read_with(|id, source| Scenario::parse(id, source, true))
    }

    pub(super) fn sketch(&self) -> Result<Case, InputError> {
        self.read_with(Scenario::parse_recurring)
    }

    fn read_with(
        &self,
        parse: fn(String, Source) -> Result<Scenario, InputError>,
    ) -> Result<Case, InputError> {
        let Schedule { transport, revision, .. } = self.schedule;
        let source = self.source.clone().unwrap_or_else(|| Source {
            name: format!("schedule/{}.yaml", self.number),
            text: story::tell(&self.schedule, None).text,
        });
        let scenario = parse(id_of(Path::new(&source.name)), source)?;
        Ok(Case { scenario: Arc::new(scenario), transport, revision })
    }
}

/// The rule that a run broke, if it failed.
pub(super) fn broken_rule(result: &CaseResult) -> Option<Rule> {
    result.finding.as_ref().filter(|it| it.verdict == Verdict::Fail).map(Rule::broken_in)
}
