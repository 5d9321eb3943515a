//! Which expansions `touchstone certify` runs, with an account of all the others.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::str::FromStr;
use std::time::Duration;

use touchstone_fixtures::Revision;

use super::protocol_args::ProtocolArgs;
use crate::report::{LeftOut, MAX_SHARDS, Plan, Reason, Shards, SuiteRecord};
use crate::run::Runner;
use crate::scenario::{Case, QUICK_LIMIT, Suite};
use crate::subject::Subject;
use crate::types::text::{joined, sha256};
use crate::types::{InputError, Profile, Role, Transport};

#[derive(clap::Args)]
pub(super) struct FilterArgs {
    #[command(flatten)]
    pub(super) media: ProtocolArgs,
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

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(i, n)| Some(Self { index: i.parse().ok()?, count: n.parse().ok()? }))
            .filter(|it| (1..=it.count).contains(&it.index) && it.count <= MAX_SHARDS)
            .ok_or_else(|| format!("write I/N, such as 2/4, with 1 <= I <= N <= {MAX_SHARDS}"))
    }
}

impl FilterArgs {
    /// Whether each scenario runs in one expansion only. An agent's time goes into starting.
    fn takes_first_expansion(&self, subject: &Subject) -> bool {
        self.first_expansion || (self.quick && subject.role == Role::Agent)
    }

    /// `selected` are the scenarios of the subject's role that the patterns chose.
    pub(super) fn plan<'a>(
        &self,
        runner: &'a Runner,
        shipped: &Suite,
        selected: &Suite,
    ) -> Result<Plan<'a>, InputError> {
        let (subject, profile) = (&runner.subject, &runner.profile);
        let mut sieve = Sieve { runner, cases: shipped.cases(), left_out: Vec::new() };
        sieve.cases.retain(|case| subject.plays(case));
        sieve.keep(Reason::Patterns, None, |case| selected.holds(&case.scenario));
        sieve.cases = selected.cases();

        sieve.keep(Reason::Transport, Some(joined(&self.media.transport, ",")), |case| {
            self.media.admits(case.transport)
        });
        sieve.keep(Reason::Revision, Some(joined(&self.media.revision, ",")), |case| {
            self.media.revision.is_empty() || self.media.revision.contains(&case.revision)
        });
        if sieve.cases.is_empty() {
            return Err(InputError::new(
                "nothing is selected: no chosen scenario runs on that transport and revision",
            )
            .with_help("`touchstone show ID` says where one runs"));
        }

        sieve.keep(Reason::Profile, Some(profile.to_string()), |case| {
            case.scenario.bases().iter().any(|basis| profile.covers(basis))
        });
        if sieve.cases.is_empty() {
            let message = format!(
                "nothing is selected: no chosen scenario has an expectation in the profile {profile}"
            );
            return Err(InputError::new(message).with_help("try `--profile all`"));
        }

        if self.takes_first_expansion(subject) {
            let firsts = first_expansions(&sieve.cases, subject);
            sieve.keep(Reason::FirstExpansion, None, |case| firsts.contains(&case.name()));
        }
        let chosen = sieve.cases.chunk_by(|one, next| one.id() == next.id()).count();
        sieve.keep(Reason::Quick, None, |case| {
            !self.quick || wait_of(case, runner).is_none_or(|wait| wait <= QUICK_LIMIT)
        });
        if sieve.cases.is_empty() {
            return Err(InputError::new(format!(
                "nothing is selected: --quick left out all {chosen} chosen scenarios"
            )));
        }

        let shards = self.shard.map(|shard| sieve.deal(shard));
        let own = selected.scenarios().filter(|scenario| !shipped.holds(scenario));
        Ok(Plan {
            subject,
            identity: None,
            profile,
            cases: sieve.cases,
            suite: SuiteRecord {
                version: env!("CARGO_PKG_VERSION").to_owned(),
                sha256: shipped.digest(),
                own: own.map(|it| (it.id.clone(), sha256(&it.source.text))).collect(),
            },
            left_out: sieve.left_out,
            shards,
            prints_histories: false,
            saves_histories: false,
        })
    }
}

/// The cases that are still in the run. None leaves but through [`Sieve::keep`], which records it.
struct Sieve<'a> {
    runner: &'a Runner,
    cases: Vec<Case>,
    left_out: Vec<LeftOut>,
}

impl Sieve<'_> {
    fn keep(&mut self, by: Reason, value: Option<String>, stays: impl Fn(&Case) -> bool) {
        let mut part = LeftOut { by, value, scenarios: Default::default() };
        for case in self.cases.extract_if(.., |case| !stays(case)) {
            let omission = part.scenarios.entry(case.id().to_owned()).or_default();
            omission.expansions += 1;
            omission.supported += u16::from(self.runner.supports(&case));
        }
        // A narrow profile also leaves expectations out of the scenarios that stay.
        let is_narrow = by == Reason::Profile && self.runner.profile != Profile::default();
        if is_narrow || !part.scenarios.is_empty() {
            self.left_out.push(part);
        }
    }

    /// Deals the cases out, the longest first, so that shards are alike in size and in length.
    fn deal(&mut self, Shard { index, count }: Shard) -> Shards {
        let mut deck: Vec<&Case> = self.cases.iter().collect();
        deck.sort_by_cached_key(|case| Reverse(wait_of(case, self.runner)));
        let names: Vec<String> = deck.into_iter().map(Case::name).collect();
        let hand: HashSet<&String> = names.iter().skip(index - 1).step_by(count).collect();
        self.keep(Reason::Shard, None, |case| hand.contains(&case.name()));
        Shards {
            present: [index].into(),
            of: count,
            plan: sha256(&names.join("\n")),
            baseline: None,
        }
    }
}

/// `None` if it is unsupported, and so not run at all.
fn wait_of(case: &Case, runner: &Runner) -> Option<Duration> {
    runner.supports(case).then(|| case.scenario.planned_wait(&runner.subject.timings))
}

/// The name of one case of each scenario. If the subject speaks none, that one will say so.
fn first_expansions(cases: &[Case], subject: &Subject) -> HashSet<String> {
    let first = |expansions: &[Case]| {
        let spoken = expansions.iter().filter(|case| subject.speaks(case));
        let plainest = spoken.min_by_key(|case| {
            (case.transport != Transport::Stdio, case.revision != Revision::V2025_11_25)
        });
        plainest.or(expansions.first()).map(Case::name)
    };
    cases.chunk_by(|one, next| one.id() == next.id()).filter_map(first).collect()
}
