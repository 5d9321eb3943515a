//! Groups a run's failures, and the results that they block, by cause.

use std::collections::BTreeMap;

use super::model::{CauseRecord, Report, ResultRecord};
use crate::scenario::CAUSES;
use crate::types::Verdict;

impl CauseRecord {
    /// A cause that is not a shipped one is described by the scenario that failed for it.
    fn of(result: &ResultRecord) -> Self {
        let basis = result.finding.as_ref().and_then(|finding| finding.basis.as_ref());
        let harm = basis.and_then(|basis| basis["resilience"].as_str()).unwrap_or_default();
        let (title, harm, fix) = match CAUSES.get(&result.cause) {
            Some(cause) => (cause.title.clone(), cause.harm.as_str(), cause.fix.as_str()),
            None => (format!("Breaks the rule: {}", result.title), harm, ""),
        };
        Self {
            id: result.cause.clone(),
            severity: result.severity,
            title,
            harm: harm.trim().to_owned(),
            fix: fix.to_owned(),
            right: Vec::new(),
            results: Vec::new(),
        }
    }
}

impl ResultRecord {
    pub(super) fn has_a_cause(&self) -> bool {
        self.verdict == Verdict::Fail || self.blocked_by.is_some()
    }
}

impl Report {
    /// The causes of the results, the gravest first. A stored cause keeps its words. Each shard
    /// names the subjects that pass its own failures, so only those that all name are kept.
    pub(super) fn grouped_causes(&self) -> Vec<CauseRecord> {
        let mut stored = BTreeMap::<&str, CauseRecord>::new();
        for cause in &self.causes {
            let kept = stored.entry(&cause.id).or_insert_with(|| cause.clone());
            kept.right.retain(|subject| cause.right.contains(subject));
        }
        let mut groups = BTreeMap::<&str, Vec<&ResultRecord>>::new();
        for result in self.results.iter().filter(|result| result.has_a_cause()) {
            groups.entry(&result.cause).or_default().push(result);
        }
        let record = |(id, results): (&str, Vec<&ResultRecord>)| {
            let gravest = results.iter().min_by_key(|result| result.severity)?;
            let mut ids = Vec::from_iter(results.iter().map(|result| result.id.clone()));
            ids.dedup();
            let words = stored.remove(id).unwrap_or_else(|| CauseRecord::of(gravest));
            Some(CauseRecord { severity: gravest.severity, results: ids, ..words })
        };
        let mut causes = Vec::from_iter(groups.into_iter().filter_map(record));
        causes.sort_by_key(|cause| (cause.severity, std::cmp::Reverse(cause.results.len())));
        causes
    }
}
