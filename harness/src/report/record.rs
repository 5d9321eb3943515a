//! Builds the [`Report`] of a run from its plan and its outcomes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::baseline::{BaselineStatus, Known};
use super::left_out::{Filter, LeftOut, Shards};
use super::model::{
    EventRecord, FORMAT, FindingRecord, Gap, Report, ResultRecord, RunRecord, SubjectRecord,
    SuiteRecord,
};
use super::placement::Placement;
use super::summary::Summary;
use super::truncate::{self, MAX_STORED_EVENTS};
use super::{musts, peers};
use crate::run::CaseResult;
use crate::scenario::{Case, Suite};
use crate::subject::Subject;
use crate::types::{InputError, Profile, Verdict};

/// The limit for all the histories of a report together.
const MAX_TOTAL_EVENTS: usize = 250_000;

/// What a run is about to do.
pub(crate) struct Plan {
    pub(crate) subject: Subject,
    /// The name and version that the subject gave for itself. The preflight finds them.
    pub(crate) identity: Option<String>,
    pub(crate) profile: Profile,
    /// Whether advice counts as any other failure does.
    pub(crate) is_strict: bool,
    pub(crate) cases: Vec<Case>,
    pub(crate) suite: SuiteRecord,
    /// What a full run would have besides `cases`.
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) shards: Option<Shards>,
    /// The baseline's intermittent entries. A new baseline keeps them, since one run cannot show a race.
    pub(crate) intermittent: Vec<Known>,
}

/// A result, and what the baseline says of it.
pub(crate) struct Outcome {
    pub(crate) result: CaseResult,
    pub(crate) baseline: Option<BaselineStatus>,
}

/// The input of every output of `touchstone certify`. Most formats need only `report`.
pub(crate) struct FinishedRun {
    pub(crate) report: Report,
    pub(super) plan: Plan,
    /// In the order of `report.results`: by id, transport and revision.
    pub(super) outcomes: Vec<Outcome>,
    pub(super) length: Duration,
}

impl FinishedRun {
    /// The report has no histories until [`Self::save_histories`] is called.
    pub(crate) fn new(plan: Plan, mut outcomes: Vec<Outcome>, length: Duration) -> Self {
        outcomes.sort_by_key(|Outcome { result, .. }| {
            (result.case.id().to_owned(), result.case.transport, result.case.revision)
        });
        let subject = &plan.subject;
        let too_slow = plan.left_out.iter().filter(|part| part.by == Filter::Quick);
        let report = Report {
            format: FORMAT,
            subject: SubjectRecord {
                name: subject.name.clone(),
                version: subject.version.clone(),
                calls_itself: plan.identity.clone(),
                usage: subject.usage.clone(),
                features: strings(&subject.features),
                timings: serde_json::from_value(json!(subject.timings)).unwrap_or_default(),
                role: subject.role.to_string(),
                transports: strings(&subject.transports),
                revisions: strings(&subject.revisions),
                config: subject.config(),
            },
            suite: plan.suite.clone(),
            run: RunRecord {
                touchstone: env!("CARGO_PKG_VERSION").to_owned(),
                profile: plan.profile.to_string(),
                strict: plan.is_strict,
                left_out_as_slow: strings(too_slow.flat_map(|part| part.scenarios.keys())),
                seconds: seconds(length),
                complete: false,
                shards: plan.shards.clone(),
                left_out: plan.left_out.clone(),
            },
            summary: Summary::default(),
            causes: Vec::new(),
            musts: Vec::new(),
            results: outcomes.iter().map(|outcome| result(outcome, &plan.profile)).collect(),
        };
        let mut report = report.with_summary();
        for cause in &mut report.causes {
            let results = outcomes.iter().map(|outcome| &outcome.result);
            let failed =
                results.filter(|it| it.verdict() == Verdict::Fail && it.cause() == cause.id);
            let gravest = failed.filter(|it| it.severity() == cause.severity);
            let scenarios = Vec::from_iter(gravest.map(|it| &it.case.scenario));
            cause.right = peers::passing(&scenarios, &subject.name);
        }
        Self { report, plan, outcomes, length }
    }

    /// Counts the expansions of the scenarios that the patterns left out.
    pub(crate) fn count_unselected(&mut self) -> Result<(), InputError> {
        let parts = self.report.run.left_out.iter_mut();
        for part in parts.filter(|part| part.by == Filter::Patterns) {
            for case in Suite::shipped_where(|id, _| part.scenarios.contains_key(id))?.cases() {
                if self.plan.subject.plays(&case) {
                    part.add(&case, &self.plan.subject);
                }
            }
            // Those are for a server on the other transport.
            part.scenarios.retain(|_, counts| counts.expansions > 0);
        }
        Ok(())
    }

    /// Puts every result's history into the report, with each event's own fields.
    pub(crate) fn save_histories(&mut self) {
        add_histories(&mut self.report, &self.outcomes, true);
    }

    /// The report for a format that draws the histories, whether or not they are saved.
    pub(crate) fn report_with_histories(&self) -> Cow<'_, Report> {
        let mut report = Cow::Borrowed(&self.report);
        if report.results.iter().any(|result| result.history.is_none()) {
            add_histories(report.to_mut(), &self.outcomes, false);
        }
        report
    }
}

fn add_histories(report: &mut Report, outcomes: &[Outcome], with_details: bool) {
    let lengths = Vec::from_iter(outcomes.iter().map(|it| it.result.recording.history.len()));
    let limit = truncate::shared_limit(&lengths, MAX_STORED_EVENTS, MAX_TOTAL_EVENTS);
    for (record, Outcome { result, .. }) in report.results.iter_mut().zip(outcomes) {
        record.history = Some(events(result, truncate::history(result, limit), with_details));
    }
}

fn result(Outcome { result, baseline }: &Outcome, profile: &Profile) -> ResultRecord {
    let scenario = &result.case.scenario;
    let bases = result.case.bases().into_iter().filter(|basis| profile.covers(basis));
    ResultRecord {
        id: scenario.id.clone(),
        verdict: result.verdict(),
        severity: result.severity(),
        cause: result.cause().to_owned(),
        blocked_by: result.blocked_by().map(str::to_owned),
        transport: result.case.transport.to_string(),
        revision: result.case.revision.to_string(),
        title: scenario.title.clone(),
        seconds: seconds(result.recording.length),
        attempts: result.attempts,
        baseline: baseline.clone(),
        rerun: result.rerun.clone(),
        bases: bases.map(|basis| json!(basis)).collect(),
        requirements: musts::tested_by(result, profile),
        finding: result.finding.as_ref().map(|finding| {
            let step = finding.step.map(|step| scenario.place_of(step));
            FindingRecord {
                basis: finding.basis.as_ref().map(|basis| json!(basis)),
                line: step.map(|(line, _)| line),
                round: step.and_then(|(_, round)| round),
                expected: finding.expected.clone(),
                happened: finding.happened.clone(),
                settings: result.recording.settings.iter().cloned().collect(),
                serve: result.serve_commands(),
                evidence: events(result, truncate::excerpt(result), false),
                stderr: result.recording.stderr_tail.clone(),
            }
        }),
        history: None,
    }
}

fn events(result: &CaseResult, kept: Vec<(usize, Gap)>, with_details: bool) -> Vec<EventRecord> {
    let role = result.case.scenario.role;
    let proof: HashSet<&usize> = result.finding.iter().flat_map(|it| &it.proof).collect();
    let event = |(index, omitted): (usize, Gap)| {
        let entry = &result.recording.history[index];
        let mut details = match with_details.then(|| json!(entry)) {
            Some(Value::Object(fields)) => fields,
            _ => Map::new(),
        };
        // The details are flattened into the record, so they must not repeat its keys.
        details.retain(|key, _| !["proves", "at", "actor", "text", "diagram"].contains(&&**key));
        if details.values_mut().map(truncate::field).filter(|was_cut| *was_cut).count() > 0 {
            details.insert("cut".to_owned(), true.into());
        }
        EventRecord {
            omitted,
            proves: proof.contains(&index),
            at: seconds(entry.at),
            actor: entry.actor(role),
            text: entry.text_for(role),
            diagram: Placement::of(entry, result),
            details,
        }
    };
    kept.into_iter().map(event).collect()
}

fn strings(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn seconds(length: Duration) -> f64 {
    length.as_micros() as f64 / 1e6
}
