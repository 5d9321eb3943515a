//! Starts a subject once before the scenarios, so that one which cannot work gives one error.

use std::sync::Arc;

use touchstone_fixtures::Revision;
use touchstone_fixtures::timing::Timing;

use super::Runner;
use crate::connect::http::advice_on;
use crate::history::{Entry, Event, HttpEvent};
use crate::scenario::{Body, Case, HostScenario, REVISIONS, Scenario};
use crate::subject::Redactor;
use crate::types::{InputError, Role, Source, Transport};

/// Its first step holds once a listing succeeds. The second only makes it a valid scenario.
const HOST_STARTUP: &str = "
format: 1
title: The subject starts and lists its tools
basis: {resilience: Nothing else can be tested without it.}
servers: {probe: {tools: [echo]}}
steps: [{until: {lacks_names: no-such-name}}, {call: probe/echo, expect: answered}]
";

const SERVER_STARTUP: &str = "
format: 1
role: server
title: The subject starts and agrees on a revision
basis: {resilience: Nothing else can be tested without it.}
steps: [{request: $LIST, expect: answered}]
";

fn parse(text: &str) -> Result<Scenario, InputError> {
    let source = Source { name: "preflight".to_owned(), text: text.to_owned() };
    Scenario::parse("preflight".to_owned(), source, false)
}

/// A scenario with one server that has one tool.
pub(crate) fn startup_scenario() -> Result<Arc<HostScenario>, InputError> {
    match parse(HOST_STARTUP)?.body {
        Body::Host(scenario) => Ok(scenario),
        Body::Dialogue(_) => Err(InputError::new("the start-up scenario is not for a host")),
    }
}

impl Runner {
    /// Builds a case that only checks that the subject starts and, if it is a host, lists its tools.
    fn startup_case(&self, revision: Revision) -> Result<Case, InputError> {
        let text = if self.subject.role.is_host() { HOST_STARTUP } else { SERVER_STARTUP };
        let mut scenario = parse(text)?;
        match &mut scenario.body {
            // An agent's listing cannot fail, and a second one would cost it a turn.
            Body::Host(host) => {
                Arc::make_mut(host).steps.truncate(usize::from(self.subject.role == Role::Host))
            }
            Body::Dialogue(dialogue) => dialogue.steps.clear(),
        }
        let scenario = Arc::new(scenario);
        let on = |transport| Case { scenario: Arc::clone(&scenario), transport, revision };
        let mut cases = self.subject.transports.iter().copied().map(on);
        Ok(cases.find(|case| !self.subject.excepts(case)).unwrap_or(on(Transport::default())))
    }

    /// Tries each era on a server that has no file to name its own. If it speaks neither, the
    /// preflight says why.
    pub(crate) async fn find_eras(&mut self) -> Result<(), InputError> {
        let (timings, mut spoken) = (self.subject.timings.clone(), Vec::new());
        for revision in REVISIONS {
            let case = self.startup_case(revision)?;
            let Some(recording) = self.record(&case, self.judge(&case), None).await else { break };
            if recording
                .history
                .iter()
                .any(|entry| matches!(entry.event, Event::Initialized { .. }))
            {
                spoken.push(revision);
                // An older server may never answer the newer request, and we know how fast it starts.
                let limit = 2 * recording.length + timings.get(Timing::Grace);
                self.subject.timings = timings.clone().with(Timing::Startup, limit);
            }
        }
        self.subject.timings = timings;
        if !spoken.is_empty() {
            self.subject.revisions = spoken.into_iter().collect();
        }
        Ok(())
    }

    /// Starts the subject once and returns the name and version that it gives for itself.
    pub(crate) async fn preflight(&self) -> Result<Option<String>, InputError> {
        let case = self.startup_case(self.subject.revisions.last().copied().unwrap_or_default())?;
        let Some(mut recording) = self.record(&case, self.judge(&case), None).await else {
            return Ok(None);
        };
        recording.redact(&Redactor::of(&self.subject));
        let is_listing = |event: &Event| matches!(event, Event::Listed { .. });
        let has_listed = recording.history.iter().any(|entry| is_listing(&entry.event));

        let mut identity = None;
        let mut printed = Vec::new();
        for entry in &recording.history {
            let cause = match &entry.event {
                Event::SubjectFailed { how, .. } => format!("it {how}"),
                Event::ListFailed { error } if !has_listed => {
                    format!("it fails to list its tools: {error}")
                }
                Event::HarnessError { error } => {
                    let name = &self.subject.name;
                    return Err(InputError::new(format!(
                        "the subject {name} cannot be launched: {error}"
                    )));
                }
                Event::Initialized { name, version } => {
                    identity = Some(format!("{name} {version}"));
                    continue;
                }
                Event::StdoutNoise { line } if printed.len() < 3 => {
                    printed.push(line.clone());
                    continue;
                }
                _ => continue,
            };
            let quoted = |title: &str, lines: &[String]| {
                (!lines.is_empty()).then(|| format!("{title}\n  {}", lines.join("\n  ")))
            };
            let help = [
                Some(self.advice(&recording.history)),
                quoted("its stdout began:", &printed),
                quoted("its stderr ended:", &recording.stderr_tail),
            ];
            let problem =
                if self.subject.is_running() { "cannot be used" } else { "does not start" };
            let error =
                InputError::new(format!("the subject {} {problem}: {cause}", self.subject.name));
            return Err(error.with_help(help.into_iter().flatten().collect::<Vec<_>>().join("\n")));
        }
        Ok(identity)
    }

    /// What to check, for a subject that has failed its preflight.
    fn advice(&self, history: &[Entry]) -> String {
        let status = history.iter().find_map(|entry| match &entry.event {
            Event::Http { event: HttpEvent::Responded { status, .. }, .. } => Some(*status),
            // A host's failure is known only by the error that its caller gets.
            Event::SubjectFailed { how, .. } => how.split_once("HTTP ")?.1.get(..3)?.parse().ok(),
            _ => None,
        });
        let requirement = match (&self.subject.address, status.and_then(advice_on)) {
            (Some(_), Some(advice)) => return advice.to_owned(),
            (Some(address), None) if self.subject.is_running() => {
                return format!(
                    "a server must be running at {}, and speak Streamable HTTP",
                    address.shown()
                );
            }
            (Some(address), None) => {
                &format!("it must speak Streamable HTTP at {}", address.shown())
            }
            _ if self.subject.role == Role::Agent => {
                "an agent must send its tools to the model at `{{ endpoint }}`"
            }
            _ => "a subject must speak MCP on stdin and stdout, flush each line and echo each id",
        };
        format!("{requirement}, and it runs with a scratch HOME and a cleared environment")
    }
}
