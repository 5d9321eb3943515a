//! Turns a run into a [`Report`].

use std::collections::HashSet;
use std::fmt::Display;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::model::{
    EventRecord, FORMAT, FindingRecord, Report, ResultRecord, RunRecord, SubjectRecord, Summary,
};
use super::placement::Place;
use super::truncate::{self, Candidate, Gap};
use super::{Outcome, Plan, Reason};
use crate::run::CaseResult;

/// Of one stored history, and of all in a report together.
pub(super) const MAX_EVENTS: usize = 2000;
const MAX_EVENTS_IN_ALL: usize = 250_000;

impl Report {
    /// It has no histories.
    pub(crate) fn of(plan: &Plan<'_>, outcomes: &[Outcome], length: Duration) -> Self {
        let subject = plan.subject;
        let too_slow = plan.left_out.iter().filter(|part| part.by == Reason::Quick);
        let report = Self {
            format: FORMAT,
            subject: SubjectRecord {
                name: subject.name.clone(),
                version: subject.version.clone(),
                calls_itself: plan.identity.clone(),
                features: words(&subject.features),
                timings: serde_json::from_value(json!(subject.timings)).unwrap_or_default(),
                role: Some(subject.role.to_string()),
                transports: words(&subject.transports),
                revisions: words(&subject.revisions),
                config: subject.config(),
            },
            suite: Some(plan.suite.clone()),
            run: RunRecord {
                touchstone: Some(env!("CARGO_PKG_VERSION").to_owned()),
                profile: Some(plan.profile.to_string()),
                left_out_as_slow: words(too_slow.flat_map(|part| part.scenarios.keys())),
                seconds: seconds(length),
                complete: None,
                shards: plan.shards.clone(),
                left_out: Some(plan.left_out.clone()),
            },
            summary: Summary::default(),
            results: outcomes.iter().map(|outcome| result(outcome, plan)).collect(),
        };
        report.summed_up()
    }

    /// `in_detail` adds each event's own fields, which a diagram does not need.
    pub(super) fn add_histories(&mut self, outcomes: &[Outcome], in_detail: bool) {
        let lengths = Vec::from_iter(outcomes.iter().map(|it| it.result.recording.history.len()));
        let limit = truncate::shared_limit(&lengths, MAX_EVENTS, MAX_EVENTS_IN_ALL);
        for (record, Outcome { result, .. }) in self.results.iter_mut().zip(outcomes) {
            record.history = Some(events(result, result.abridged(limit).into_iter(), in_detail));
        }
    }
}

impl CaseResult {
    /// The indices of at most `limit` entries of its history, each with the gap before it.
    pub(super) fn abridged(&self, limit: usize) -> Vec<(usize, Gap)> {
        let (role, finding) = (self.case.scenario.role, self.finding.as_ref());
        let proof: HashSet<&usize> = finding.iter().flat_map(|finding| &finding.proof).collect();
        let candidates =
            self.recording.history.iter().enumerate().map(|(index, entry)| Candidate {
                place: Place::of(entry, role, finding.and_then(|finding| finding.step)),
                proves: proof.contains(&index),
                gap: Gap::default(),
            });
        truncate::select(&Vec::from_iter(candidates), limit)
    }
}

fn result(Outcome { result, baseline }: &Outcome, plan: &Plan<'_>) -> ResultRecord {
    let scenario = &result.case.scenario;
    let bases = scenario.bases().into_iter().filter(|basis| plan.profile.covers(basis));
    ResultRecord {
        id: scenario.id.clone(),
        verdict: result.verdict(),
        transport: result.case.transport.to_string(),
        revision: result.case.revision.to_string(),
        title: scenario.title.clone(),
        seconds: seconds(result.recording.length),
        attempts: result.attempts,
        baseline: baseline.clone(),
        rerun: result.rerun.clone(),
        bases: bases.map(|basis| json!(basis)).collect(),
        finding: result.finding.as_ref().map(|finding| {
            let step = finding.step.map(|step| scenario.place_of(step));
            FindingRecord {
                basis: finding.basis.as_ref().map(|basis| json!(basis)),
                line: step.map(|(line, _)| line),
                round: step.and_then(|(_, round)| round),
                expected: finding.expected.clone(),
                happened: finding.happened.clone(),
                evidence: events(
                    result,
                    finding.excerpt.iter().map(|it| (*it, Gap::default())),
                    false,
                ),
                stderr: result.recording.stderr_tail.clone(),
            }
        }),
        history: None,
    }
}

fn events(
    result: &CaseResult,
    indices: impl Iterator<Item = (usize, Gap)>,
    in_detail: bool,
) -> Vec<EventRecord> {
    let (role, finding) = (result.case.scenario.role, result.finding.as_ref());
    let proof: HashSet<&usize> = finding.iter().flat_map(|finding| &finding.proof).collect();
    let event = |(index, omitted): (usize, Gap)| {
        let entry = &result.recording.history[index];
        let mut details = match in_detail.then(|| json!(entry)) {
            Some(Value::Object(fields)) => fields,
            _ => Map::new(),
        };
        details.retain(|key, _| !["proves", "at", "actor", "text", "diagram"].contains(&&**key));
        if details.values_mut().map(truncate::trim_field).filter(|was_cut| *was_cut).count() > 0 {
            details.insert("cut".to_owned(), true.into());
        }
        EventRecord {
            omitted,
            proves: proof.contains(&index),
            at: seconds(entry.at),
            actor: entry.actor(role),
            text: entry.text_for(role),
            diagram: Some(Place::of(entry, role, finding.and_then(|finding| finding.step))),
            details,
        }
    };
    indices.map(event).collect()
}

fn words(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn seconds(length: Duration) -> f64 {
    length.as_micros() as f64 / 1e6
}
