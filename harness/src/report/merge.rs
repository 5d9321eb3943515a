//! Puts the shards of a run together again.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::coverage::Reason;
use super::model::Report;
use super::properties::differences;
use crate::types::text::joined;
use crate::types::{InputError, Transport, Verdict};

pub(crate) const MAX_SHARDS: usize = 1000;

/// Which part of a split run a report holds.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) struct Shards {
    /// Counted from 1.
    pub(crate) present: BTreeSet<usize>,
    pub(crate) of: usize,
    /// The digest of the expansions of the whole run, in the order in which they were dealt.
    pub(crate) plan: String,
    /// The digest of the baseline file, which decides what counts as known.
    #[serde(default)]
    pub(crate) baseline: Option<String>,
}

impl Shards {
    pub(super) fn is_sound(&self) -> bool {
        self.of <= MAX_SHARDS
            && !self.present.is_empty()
            && self.present.iter().all(|index| (1..=self.of).contains(index))
    }

    fn missing(&self) -> Vec<usize> {
        (1..=self.of).filter(|index| !self.present.contains(index)).collect()
    }
}

impl Report {
    pub(crate) fn is_shard(&self) -> bool {
        self.run.shards.is_some()
    }

    pub(crate) fn subject_name(&self) -> &str {
        &self.subject.name
    }

    /// A warning, if this is only a part of a split run.
    pub(crate) fn missing_shards(&self) -> Option<String> {
        let shards = self.run.shards.as_ref()?;
        let missing = Some(shards.missing()).filter(|missing| !missing.is_empty())?;
        Some(format!("MISSING SHARDS: {} of {}", joined(missing, ", "), shards.of))
    }

    /// Takes in another shard of the same run.
    fn absorb(&mut self, other: Self) {
        if let (Some(own), Some(theirs)) = (&mut self.run.shards, other.run.shards) {
            own.present.extend(theirs.present);
        }
        for part in self.run.left_out.iter_mut().flatten().filter(|it| it.by == Reason::Shard) {
            for result in &other.results {
                let Some(omission) = part.scenarios.get_mut(&result.id) else { continue };
                let was_run = result.verdict != Verdict::Unsupported;
                omission.expansions = omission.expansions.saturating_sub(1);
                omission.supported = omission.supported.saturating_sub(was_run.into());
            }
            part.scenarios.retain(|_, omission| omission.expansions > 0);
        }
        self.run.seconds = self.run.seconds.max(other.run.seconds);
        self.results.extend(other.results);
    }

    /// Makes it read as if the run had not been split.
    fn mended(mut self) -> Self {
        if self.missing_shards().is_none() {
            self.run.shards = None;
        }
        if let Some(parts) = &mut self.run.left_out {
            parts.retain(|part| part.by != Reason::Shard || !part.scenarios.is_empty());
        }
        self.results.sort_by_cached_key(|result| {
            let transport = serde_json::from_value::<Transport>(result.transport.as_str().into());
            (result.id.clone(), transport.ok(), result.revision.clone())
        });
        self.summed_up()
    }
}

/// One report for each run, in the order given. Shards with the same subject's name are one run.
pub(crate) fn merge(reports: Vec<(String, Report)>) -> Result<Vec<Report>, InputError> {
    let mut runs: Vec<Vec<(String, Report)>> = Vec::new();
    let mut split_runs: HashMap<String, usize> = HashMap::new();
    for (file, report) in reports {
        let index = match report.run.shards {
            Some(_) => *split_runs.entry(report.subject.name.clone()).or_insert(runs.len()),
            None => runs.len(),
        };
        match runs.get_mut(index) {
            Some(run) => {
                run.iter().try_for_each(|earlier| check_pair(earlier, &file, &report))?;
                run.push((file, report));
            }
            None => runs.push(vec![(file, report)]),
        }
    }
    let merged = |run: Vec<(String, Report)>| {
        let mut shards = run.into_iter().map(|(_, report)| report);
        let mut whole = shards.next()?;
        shards.for_each(|shard| whole.absorb(shard));
        Some(whole.mended())
    };
    Ok(runs.into_iter().filter_map(merged).collect())
}

fn check_pair(
    (first_file, first): &(String, Report),
    file: &str,
    report: &Report,
) -> Result<(), InputError> {
    let (Some(earlier), Some(later)) = (&first.run.shards, &report.run.shards) else {
        return Ok(());
    };
    let facts = |report: &Report| [report.identity(), report.config()].concat();
    let mut unlike: Vec<String> =
        differences(facts(first), facts(report)).into_iter().map(|(name, _)| name).collect();
    unlike.extend((earlier.of != later.of).then(|| "the number of shards".to_owned()));
    unlike.extend((earlier.baseline != later.baseline).then(|| "the baseline".to_owned()));
    if unlike.is_empty() && earlier.plan != later.plan {
        unlike.push("the expansions that were chosen".to_owned());
    }
    if !unlike.is_empty() {
        return Err(InputError::new(format!(
            "{first_file} and {file} are shards of different runs: they differ in {}",
            unlike.join(", ")
        ))
        .with_help(
            "every shard needs the same subject, release, baseline and flags, but for the I of --shard I/N",
        ));
    }
    let keys: BTreeSet<_> = first.results.iter().map(|result| result.key()).collect();
    let shard = earlier.present.intersection(&later.present).next();
    let twice = shard.map(|index| format!("shard {index}/{}", later.of)).or_else(|| {
        Some(report.results.iter().find(|result| keys.contains(&result.key()))?.name())
    });
    match twice {
        Some(what) => Err(InputError::new(format!("{first_file} and {file} both hold {what}"))
            .with_help("give each shard once")),
        None => Ok(()),
    }
}
