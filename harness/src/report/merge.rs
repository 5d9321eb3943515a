//! Merges the shards of a run into the report that an unsplit run would have written.

use std::collections::BTreeSet;
use std::path::PathBuf;

use indexmap::IndexMap;

use super::left_out::Filter;
use super::model::Report;
use super::properties::differences;
use crate::types::{InputError, Transport, Verdict};

pub(crate) struct Merged {
    /// One report for each run, in the order in which the runs were first given.
    pub(crate) runs: Vec<Report>,
    /// The indices of those that were made of shards.
    pub(crate) from_shards: Vec<usize>,
}

/// A report, and the file that it was read from.
type ReportFile<'a> = (&'a PathBuf, Report);

/// Shards with the same subject's name are one run. Any other report is a run by itself.
pub(crate) fn merge(files: Vec<ReportFile<'_>>) -> Result<Merged, InputError> {
    let mut runs: Vec<Vec<ReportFile<'_>>> = Vec::new();
    let mut split_runs: IndexMap<String, usize> = IndexMap::new();
    for file in files {
        let index = match file.1.run.shards {
            Some(_) => *split_runs.entry(file.1.subject.name.clone()).or_insert(runs.len()),
            None => runs.len(),
        };
        match runs.get_mut(index) {
            Some(run) => {
                run.iter().try_for_each(|earlier| check_pair(earlier, &file))?;
                run.push(file);
            }
            None => runs.push(vec![file]),
        }
    }
    let runs = runs.into_iter().filter_map(|run| {
        run.into_iter().map(|(_, report)| report).reduce(Report::absorb).map(Report::normalized)
    });
    Ok(Merged { runs: runs.collect(), from_shards: split_runs.into_values().collect() })
}

impl Report {
    /// Adds the results of another shard of the same run, which then no longer count as left out.
    fn absorb(mut self, other: Self) -> Self {
        if let (Some(own), Some(theirs)) = (&mut self.run.shards, other.run.shards) {
            own.present.extend(theirs.present);
        }
        for part in self.run.left_out.iter_mut().filter(|it| it.by == Filter::Shard) {
            for result in &other.results {
                let Some(counts) = part.scenarios.get_mut(&result.id) else { continue };
                let was_run = result.verdict != Verdict::Unsupported;
                counts.expansions = counts.expansions.saturating_sub(1);
                counts.supported = counts.supported.saturating_sub(was_run.into());
            }
            part.scenarios.retain(|_, counts| counts.expansions > 0);
        }
        self.run.seconds = self.run.seconds.max(other.run.seconds);
        self.causes.extend(other.causes);
        self.results.extend(other.results);
        self
    }

    /// Sorts the results and, if no shard is missing, removes every trace of the split.
    fn normalized(mut self) -> Self {
        if self.missing_shards().is_none() {
            self.run.shards = None;
        }
        self.run.left_out.retain(|part| part.by != Filter::Shard || !part.scenarios.is_empty());
        self.results.sort_by_cached_key(|result| {
            let transport = serde_json::from_value::<Transport>(result.transport.as_str().into());
            (result.id.clone(), transport.ok(), result.revision.clone())
        });
        self.with_summary()
    }
}

/// Refuses two shards that are of different runs, or that overlap.
fn check_pair(
    (first_file, first): &ReportFile<'_>,
    (file, report): &ReportFile<'_>,
) -> Result<(), InputError> {
    let (first_file, file) = (first_file.display(), file.display());
    let (Some(earlier), Some(later)) = (&first.run.shards, &report.run.shards) else {
        return Ok(());
    };
    let mut different = Vec::from_iter(differences([first, report]).into_iter().map(|it| it.0));
    different.extend((earlier.of != later.of).then(|| "the number of shards".to_owned()));
    different.extend((earlier.baseline != later.baseline).then(|| "the baseline".to_owned()));
    if different.is_empty() && earlier.plan != later.plan {
        different.push("the expansions that were chosen".to_owned());
    }
    if !different.is_empty() {
        return Err(InputError::new(format!(
            "{first_file} and {file} are shards of different runs: they differ in {}",
            different.join(", ")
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
