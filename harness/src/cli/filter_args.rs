//! The flags that leave expansions out of a run. [`FilterArgs::plan`] applies them, and records what
//! each left out so that the reports can say so.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::str::FromStr;
use std::time::Duration;

use touchstone_fixtures::Revision;

use super::protocol_args::ProtocolArgs;
use crate::report::{Baseline, Filter, LeftOut, MAX_SHARDS, Plan, Shards, SuiteRecord};
use crate::run::Runner;
use crate::scenario::{CORE, Case, QUICK_LIMIT, Suite, suite};
use crate::subject::Subject;
use crate::types::text::{joined, sha256};
use crate::types::{InputError, Role, Transport};

#[derive(clap::Args)]
pub(super) struct FilterArgs {
    #[command(flatten)]
    pub(super) protocol: ProtocolArgs,
    /// Run each scenario once, on the first transport and revision that the subject speaks
    #[arg(long)]
    first_expansion: bool,
    /// Leave out the scenarios that would wait over 15 s on this subject. For an agent it implies --first-expansion
    #[arg(long)]
    quick: bool,
    /// Run only part I of N. `touchstone report` merges the parts' JSON reports
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy)]
struct Shard {
    index: usize,
    count: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("write I/N, such as 2/4, with 1 <= I <= N <= {MAX_SHARDS}")]
struct ShardError;

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|it| (1..=it.count).contains(&it.index) && it.count <= MAX_SHARDS)
            .ok_or(ShardError)
    }
}

impl FilterArgs {
    /// `selected` are the scenarios of the subject's role that the patterns chose.
    pub(super) fn plan(
        &self,
        runner: &Runner,
        selected: &Suite,
        baseline: &Baseline,
        is_strict: bool,
    ) -> Result<Plan, InputError> {
        let (subject, profile) = (&runner.subject, &runner.profile);
        let cases = Vec::from_iter(selected.cases().into_iter().filter(|case| subject.plays(case)));
        if cases.is_empty() {
            let (name, transport) = (&subject.name, subject.reached_by());
            return Err(InputError::new(format!("nothing is selected: {name} is on {transport}, and no chosen scenario is"))
                .with_help("a server on http is reached with --url or --port-env, and one on stdio with neither"));
        }
        let mut selector = Selector { runner, cases, left_out: Vec::new() };
        let is_selected =
            |id: &&str| selected.scenarios().any(|it| it.id == *id && it.is_shipped());
        let unselected = suite::shipped_ids_for(subject.role, subject.reached_by())
            .filter(|id| !is_selected(id));
        selector.left_out.extend(LeftOut::by_patterns(unselected));

        selector.keep(Filter::Transport, Some(joined(&self.protocol.transport, ",")), |case| {
            self.protocol.admits(case.transport)
        });
        selector.keep(Filter::Revision, Some(joined(&self.protocol.revision, ",")), |case| {
            self.protocol.revision.is_empty() || self.protocol.revision.contains(&case.revision)
        });
        if selector.cases.is_empty() {
            return Err(InputError::new(
                "nothing is selected: no chosen scenario runs on that transport and revision",
            )
            .with_help("`touchstone show ID` says where one runs"));
        }

        selector.keep(Filter::Profile, Some(profile.to_string()), |case| {
            case.bases().iter().any(|basis| profile.covers(basis))
                && (!profile.is_core || case.scenario.is_core())
        });
        if selector.cases.is_empty() {
            let message =
                format!("nothing is selected: no chosen scenario is in the profile {profile}");
            let help = match profile.is_core {
                true => "the core has only some scenarios for hosts; leave `--profile` out",
                false => "try `--profile all`",
            };
            return Err(InputError::new(message).with_help(help));
        }

        // Starting an agent takes most of its time, so for one --quick also means fewer starts.
        // The core is scored on first expansions.
        if self.first_expansion || profile.is_core || (self.quick && subject.role == Role::Agent) {
            let firsts = first_expansions(&selector.cases, subject);
            selector.keep(Filter::FirstExpansion, None, |case| firsts.contains(&case.name()));
        }
        let chosen = selector.cases.chunk_by(|one, next| one.id() == next.id()).count();
        selector.keep(Filter::Quick, None, |case| {
            !self.quick || planned_wait(case, runner).is_none_or(|wait| wait <= QUICK_LIMIT)
        });
        if selector.cases.is_empty() {
            return Err(InputError::new(format!(
                "nothing is selected: --quick left out all {chosen} chosen scenarios"
            )));
        }

        let shards = self.shard.map(|shard| selector.keep_shard(shard, baseline));
        let own = selected.scenarios().filter(|scenario| !scenario.is_shipped());
        Ok(Plan {
            subject: subject.clone(),
            identity: None,
            profile: profile.clone(),
            is_strict,
            cases: selector.cases,
            suite: SuiteRecord {
                version: env!("CARGO_PKG_VERSION").to_owned(),
                sha256: suite::shipped_digest(),
                own: own.map(|it| (it.id.clone(), sha256(&it.source.text))).collect(),
                core: subject.role.is_host().then(|| CORE.clone()),
            },
            left_out: selector.left_out,
            shards,
            intermittent: baseline.intermittent(),
        })
    }
}

/// The cases that are still in the run. Remove them only by [`Selector::keep`], which records it.
struct Selector<'a> {
    runner: &'a Runner,
    cases: Vec<Case>,
    left_out: Vec<LeftOut>,
}

impl Selector<'_> {
    fn keep(&mut self, by: Filter, value: Option<String>, stays: impl Fn(&Case) -> bool) {
        let mut part = LeftOut { by, value, scenarios: Default::default() };
        for case in self.cases.extract_if(.., |case| !stays(case)) {
            part.add(&case, &self.runner.subject);
        }
        // A narrow profile also leaves expectations out of the scenarios that stay.
        let is_narrow = by == Filter::Profile && !self.runner.profile.covers_every_basis();
        if is_narrow || !part.scenarios.is_empty() {
            self.left_out.push(part);
        }
    }

    /// Assigns the cases to shards in turn, the longest first, so that the shards are balanced.
    fn keep_shard(&mut self, Shard { index, count }: Shard, baseline: &Baseline) -> Shards {
        let mut by_length: Vec<&Case> = self.cases.iter().collect();
        by_length.sort_by_cached_key(|case| Reverse(planned_wait(case, self.runner)));
        let names: Vec<String> = by_length.into_iter().map(Case::name).collect();
        let ours: HashSet<&String> = names.iter().skip(index - 1).step_by(count).collect();
        self.keep(Filter::Shard, None, |case| ours.contains(&case.name()));
        Shards {
            present: [index].into(),
            of: count,
            plan: sha256(&names.join("\n")),
            baseline: baseline.digest.clone(),
        }
    }
}

/// How long the case is expected to wait. `None` if it is unsupported, and so not run at all.
fn planned_wait(case: &Case, runner: &Runner) -> Option<Duration> {
    runner.supports(case).then(|| case.scenario.planned_wait(&runner.subject.timings))
}

/// The name of one case of each scenario, on stdio and 2025-11-25 where possible. If the subject
/// claims no expansion, the first is kept, to be reported as unsupported.
fn first_expansions(cases: &[Case], subject: &Subject) -> HashSet<String> {
    let first = |expansions: &[Case]| {
        let claimed = expansions.iter().filter(|case| subject.speaks(case));
        let preferred = claimed.min_by_key(|case| {
            (case.transport != Transport::Stdio, case.revision != Revision::V2025_11_25)
        });
        preferred.or(expansions.first()).map(Case::name)
    };
    cases.chunk_by(|one, next| one.id() == next.id()).filter_map(first).collect()
}
