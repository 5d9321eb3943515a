//! What changed between two runs, as `touchstone report --changes` prints it.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use touchstone_support::text::clip;

use super::text::{BOLD, DIM};
use crate::report::model::{Report, ResultRecord};
use crate::report::properties::differences;
use crate::types::Verdict;
use crate::types::text::{counted, joined, sanitize};

/// A variant's name is its heading, and the headings are printed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Worse,
    Better,
    /// Such as from `fail` to `inconclusive`, which does not show that anything was fixed.
    Changed,
    Added,
    Removed,
}

/// A result in the old run and in the new one.
type Pair<'a> = [Option<&'a ResultRecord>; 2];

pub(crate) struct Changes<'a> {
    runs: [&'a Report; 2],
    by_kind: BTreeMap<Kind, Vec<Pair<'a>>>,
    in_common: usize,
    unchanged: usize,
}

impl<'a> Changes<'a> {
    pub(crate) fn between(old: &'a Report, new: &'a Report) -> Self {
        let mut pairs: BTreeMap<_, Pair<'_>> = BTreeMap::new();
        for (side, run) in [old, new].into_iter().enumerate() {
            for result in &run.results {
                pairs.entry(result.key()).or_default()[side] = Some(result);
            }
        }
        let mut changes =
            Self { runs: [old, new], by_kind: BTreeMap::new(), in_common: 0, unchanged: 0 };
        for pair in pairs.into_values() {
            changes.in_common += usize::from(pair.iter().all(Option::is_some));
            match kind_of(pair, new.run.strict) {
                Some(kind) => changes.by_kind.entry(kind).or_default().push(pair),
                None => changes.unchanged += 1,
            }
        }
        changes
    }

    pub(crate) fn is_worse(&self) -> bool {
        self.by_kind.contains_key(&Kind::Worse)
    }

    /// Whether the comparison may hide a regression: shards are missing, or no result is in both runs.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.in_common == 0 || self.runs.iter().any(|run| run.missing_shards().is_some())
    }

    fn write_differences(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let different = differences(self.runs);
        if !different.is_empty() {
            writeln!(f, "\n{BOLD}Subject and suite{BOLD:#}")?;
        }
        for (name, [old, new]) in different {
            writeln!(f, "  {}", line(&name))?;
            let [old, new] = [&old, &new].map(|value| items(&name, value.as_deref()));
            for (sign, own, other) in [('-', &old, &new), ('+', &new, &old)] {
                let other: HashSet<_> = other.iter().collect();
                for item in own.iter().filter(|item| !other.contains(item)) {
                    writeln!(f, "    {sign} {}", line(item))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Changes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (age, run) in ["Old", "New"].into_iter().zip(self.runs) {
            writeln!(f, "{BOLD}{age}{BOLD:#}  {}", line(&run.title()))?;
            run.completeness()
                .iter()
                .try_for_each(|(_, text)| writeln!(f, "     {}", line(text)))?;
        }
        self.write_differences(f)?;
        for (kind, pairs) in &self.by_kind {
            writeln!(f, "\n{BOLD}{kind:?}{BOLD:#}")?;
            let left_out = &self.runs[1].run.left_out;
            let (filtered_out, shown): (Vec<&Pair<'_>>, Vec<_>) = pairs.iter().partition(|pair| {
                let [Some(old), None] = pair else { return false };
                left_out.iter().any(|part| part.scenarios.contains_key(&old.id))
            });
            if !filtered_out.is_empty() {
                writeln!(
                    f,
                    "  {} that the new run left out",
                    counted(filtered_out.len(), "result")
                )?;
            }
            for [old, new] in shown {
                let Some(result) = new.or(*old) else { continue };
                let verdicts =
                    joined([old, new].into_iter().flatten().map(|it| it.verdict), " -> ");
                writeln!(f, "  {verdicts:27}  {}", line(&result.name()))?;
                if let Some(finding) = result.finding.as_ref().filter(|_| *kind == Kind::Worse) {
                    writeln!(f, "  {:27}  {DIM}| {}{DIM:#}", "", line(&finding.happened))?;
                }
            }
        }
        let counts = self.by_kind.iter().map(|(kind, it)| format!("{} {kind:?}", it.len()));
        let counts = counts.chain([format!("{} unchanged", self.unchanged)]);
        let in_common = counted(self.in_common, "result");
        write!(f, "\n{}; {in_common} in both runs", joined(counts, ", ").to_lowercase())
    }
}

/// What would not turn the new run's exit status red is no change for the worse.
fn kind_of([old, new]: Pair<'_>, is_strict: bool) -> Option<Kind> {
    use Verdict::*;
    let Some(new) = new else { return Some(Kind::Removed) };
    let was_counted = old.is_none_or(|old| old.counts(is_strict));
    Some(match (old.map(|old| old.verdict), new.verdict) {
        (None, Fail) if new.baseline.is_none() && new.counts(is_strict) => Kind::Worse,
        (None, _) => Kind::Added,
        (Some(Fail), Fail) if !was_counted && new.counts(is_strict) => Kind::Worse,
        (Some(old), new) if old == new => return None,
        (_, Fail | Inconclusive) if !new.counts(is_strict) => Kind::Changed,
        (Some(Pass), _) | (_, Fail) | (Some(Unsupported), Inconclusive | Error) => Kind::Worse,
        (_, Pass) => Kind::Better,
        _ => Kind::Changed,
    })
}

/// The parts of a property's value, so that only those that changed need be shown.
fn items<'a>(name: &str, value: Option<&'a str>) -> Vec<&'a str> {
    let is_list = ["features", "timings", "transports", "revisions", "pass_env"].contains(&name);
    value.iter().flat_map(|value| value.split(if is_list { ", " } else { "\n" })).collect()
}

fn line(text: &str) -> String {
    sanitize(&clip(text, 500))
}
