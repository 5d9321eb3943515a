//! A subject that runs with no scenario and no judge, as it does for a benchmark.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Map, Value};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::Instant;
use touchstone_fixtures::Revision;

use super::Runner;
use crate::connect::agent::Agent;
use crate::history::{Event, Journal};
use crate::scenario::Body;
use crate::subject::process::SubjectProcess;
use crate::subject::redact::Redactor;
use crate::subject::{Scratch, ServerEntries};
use crate::types::Role;

pub(crate) struct BareSubject {
    process: SubjectProcess,
    journal: Journal,
    redactor: Redactor,
    /// When its keeper was up and about to start it.
    pub(crate) launched: Instant,
}

pub(crate) enum WayIn {
    Pipes(ChildStdin, ChildStdout),
    Model(Model),
}

/// The harness as the model of an agent. No method has a deadline.
pub(crate) struct Model {
    agent: Agent,
    journal: Journal,
    /// So many entries have been looked at.
    seen: usize,
}

impl Runner {
    /// The subject's keeper removes `scratch` when it ends.
    pub(crate) async fn launch_bare(
        &self,
        servers: ServerEntries,
        revision: Revision,
        scratch: &Path,
    ) -> io::Result<(BareSubject, WayIn)> {
        let journal = Journal::new();
        let start_agent = || {
            // It has one server with one tool, which is all that an agent is asked to call.
            let scenario = self.opening(revision).map_err(io::Error::other)?.scenario;
            let Body::Host(host) = &scenario.body else {
                return Err(io::Error::other("an agent is a host"));
            };
            Agent::start(Arc::clone(host), &self.subject, &journal, scratch)
        };
        let agent = (self.subject.role == Role::Agent).then(start_agent).transpose()?;
        let place = Scratch {
            subject: &self.subject,
            folder: scratch,
            touchstone: &self.touchstone,
            sign_ins: Map::new(),
            revision,
            environment: &BTreeMap::new(),
            model_url: None,
            endpoint: agent.as_ref().map(Agent::origin),
        };
        let launch = place.prepare(servers, &[])?;
        let (mut process, stdin, stdout) =
            SubjectProcess::start(&self.touchstone, scratch, launch, &journal).await?;
        let launched = Instant::now();
        let way_in = match agent {
            Some(agent) => {
                process.log_too(stdout, &journal);
                WayIn::Model(Model { agent, journal: journal.clone(), seen: 0 })
            }
            None => WayIn::Pipes(stdin, stdout),
        };
        let redactor = Redactor::of(&self.subject);
        Ok((BareSubject { process, journal, redactor, launched }, way_in))
    }
}

impl BareSubject {
    /// Of the process that all of the subject's descend from, and which is not one of them.
    pub(crate) fn keeper(&self) -> Option<u32> {
        self.process.keeper_id()
    }

    /// How it has ended, if it has, and the last thing that it logged.
    pub(crate) async fn last_words(&mut self) -> Vec<String> {
        let mut logged = self.process.stderr_tail().await.pop();
        logged.iter_mut().for_each(|line| self.redactor.redact(line));
        let ending = self.journal.read(|history| {
            history.iter().find_map(|entry| match &entry.event {
                Event::Exited { status } => Some(format!("it ended ({status})")),
                Event::SubjectFailed { how, .. } => Some(format!("it {how}")),
                _ => None,
            })
        });
        ending.into_iter().chain(logged.map(|line| format!("it last logged: {line}"))).collect()
    }

    /// Kills it, and waits until nothing of it is left.
    pub(crate) async fn finish(self) {
        self.process.finish().await;
    }
}

impl Model {
    /// The name under which the agent's next request offers the first server's first tool.
    pub(crate) async fn first_tool(&self) -> Option<String> {
        let offers = self.agent.list().await;
        let name = offers.iter().find(|it| it.tool.is_some()).map(|it| it.name.clone());
        // A call finds its tool's namespace there.
        self.journal.record(Event::Listed { offers });
        name
    }

    pub(crate) fn add_call(&self, id: u64, name: &str, arguments: Value) {
        self.agent.add_call(id.to_string(), name, arguments);
    }

    /// Makes the calls that were added, all in one turn.
    pub(crate) fn make_calls(&self) {
        self.agent.make_calls();
    }

    /// Waits for the turn's results, and returns each call's id with what the model got for it.
    pub(crate) async fn results(&mut self) -> Vec<(u64, String)> {
        let mut growth = self.journal.growth();
        loop {
            let results = self.journal.read(|history| {
                let news = history.iter().skip(std::mem::replace(&mut self.seen, history.len()));
                Vec::from_iter(news.filter_map(|entry| match &entry.event {
                    Event::CallEnded { token, text, .. } => {
                        Some((token.parse().ok()?, text.clone()))
                    }
                    _ => None,
                }))
            });
            if !results.is_empty() || growth.changed().await.is_err() {
                return results;
            }
        }
    }
}
