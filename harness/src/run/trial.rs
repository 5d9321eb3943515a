//! One run of one case, from the scratch folder's making to its removal.

use std::future::pending;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, io};

use indexmap::IndexMap;
use serde_json::Value;
use tempfile::TempDir;
use tokio::time::{Instant, sleep, timeout};
use touchstone_fixtures::markers::new_nonce;
use touchstone_fixtures::timing::Timing;
use touchstone_fixtures::{FakeServers, FakeServersOptions};

use super::Runner;
use super::player::{Housing, Player};
use crate::connect::agent::Agent;
use crate::connect::caller::Caller;
use crate::connect::driver::Driver;
use crate::history::{Entry, Event, Journal};
use crate::scenario::{Body, Case, HostScenario};
use crate::subject::entries::server_entries;
use crate::subject::process::SubjectProcess;
use crate::subject::{Builtin, Scratch, logs};
use crate::types::Role;

/// What a run leaves for the judge and the report.
#[derive(Debug, Default)]
pub(crate) struct Recording {
    pub(crate) history: Vec<Entry>,
    pub(crate) stderr_tail: Vec<String>,
    pub(crate) length: Duration,
}

impl Runner {
    /// Returns `None` if the run was interrupted. Either way nothing of it is left.
    pub(super) async fn record(&self, case: &Case) -> Option<Recording> {
        let turn = self.interrupt.run_until_cancelled(self.start_ups.acquire()).await?.ok();
        // Beside a start-up on every core, a sound subject would miss its deadline.
        let is_heavy = matches!(&case.scenario.body, Body::Host(host) if host.is_cpu_heavy());
        let (turn, _kept) = if is_heavy { (None, turn) } else { (turn, None) };
        let (journal, start) = (Journal::new(), Instant::now());
        let outcome = match &case.scenario.body {
            Body::Dialogue(dialogue) => self.converse(case, dialogue, &journal, turn).await,
            Body::Host(host) => self.perform(case, host, &journal, turn).await,
        };
        let (history, stderr_tail) = outcome.unwrap_or_else(|error| {
            journal.record(Event::HarnessError { error: error.to_string() });
            (journal.close(), Vec::new())
        });
        (!self.interrupt.is_cancelled()).then(|| Recording {
            history,
            stderr_tail,
            length: start.elapsed(),
        })
    }

    /// `turn` is held until the subject is up, since starting is what takes the CPU.
    async fn perform(
        &self,
        case: &Case,
        scenario: &Arc<HostScenario>,
        journal: &Journal,
        turn: impl Sized,
    ) -> io::Result<(Vec<Entry>, Vec<String>)> {
        let timings = &self.subject.timings;
        let scratch = scratch_folder()?;
        let mut options =
            FakeServersOptions::new(self.touchstone.clone(), scratch.path().join("fakes.sock"));
        (options.transport, options.revision) = (case.transport, case.revision);
        options.timings = timings.clone();
        let recorder = journal.clone();
        let fakes = FakeServers::start(options, scenario.servers.clone(), move |record| {
            recorder.record(Event::Server(record))
        })?;

        let agent = (self.subject.role == Role::Agent)
            .then(|| Agent::start(Arc::clone(scenario), &self.subject, journal, scratch.path()))
            .transpose()?;
        let place = Scratch {
            subject: &self.subject,
            folder: scratch.path(),
            touchstone: &self.touchstone,
            sign_ins: scenario
                .servers
                .keys()
                .filter_map(|server| Some((server.clone(), with_expiry(fakes.sign_in(server)?))))
                .collect(),
            revision: case.revision,
            environment: &scenario.environment,
            model_url: fakes.model_url(),
            endpoint: agent.as_ref().map(Agent::origin),
        };
        let entries = server_entries(scenario, &IndexMap::new(), &fakes, &self.subject);
        let launch = place.prepare(entries, &builtins(scenario, journal))?;
        let (mut process, stdin, stdout) =
            SubjectProcess::start(&self.touchstone, scratch.path(), launch.clone(), journal)
                .await?;
        let caller = match agent {
            Some(agent) => {
                // Agents read their stdin to its end before they begin.
                drop(stdin);
                process.log_too(stdout, journal);
                Caller::Model(agent)
            }
            None => Caller::Driver(Driver::new(
                stdin,
                stdout,
                journal.clone(),
                scratch.path().to_owned(),
            )),
        };
        let _logs = logs::follow(place.logs(), journal);

        let death = watch_for_death(process.exit(), caller.output_closed(), journal);
        let mut player = Player {
            judge: self.judge(case),
            scenario,
            journal,
            subject: &self.subject,
            fakes: &fakes,
            caller: &caller,
            housing: Some(Housing {
                place: &place,
                process: &mut process,
                launch,
                second_host: None,
            }),
            calls_made: 0,
        };
        let play = async {
            player.greet().await;
            drop(turn);
            player.play().await;
        };
        let history = self.supervise(journal, death, play).await;
        if let Some(second) = player.housing.and_then(|housing| housing.second_host) {
            second.finish().await;
        }
        let stderr_tail = process.stderr_tail().await;

        caller.end_input();
        drop(fakes);
        self.dismiss(process).await;
        Ok((history, stderr_tail))
    }

    /// Lets `play` run until it or the run is over, and takes the history.
    pub(super) async fn supervise(
        &self,
        journal: &Journal,
        death: impl Future<Output = ()>,
        play: impl Future<Output = ()>,
    ) -> Vec<Entry> {
        let timings = &self.subject.timings;
        let shortest = [Timing::Timeout, Timing::Idle, Timing::Cooldown]
            .map(|timing| timings.get(timing))
            .into_iter()
            .min();
        tokio::select! {
            // A stall goes into the history before the deadline that it made the subject miss.
            biased;
            () = self.interrupt.cancelled() => {}
            () = journal.closed() => {}
            () = journal.watch_for_stalls((shortest.unwrap_or_default() / 3).max(Duration::from_millis(50))) => {}
            () = death => {}
            () = play => {}
        }
        journal.close()
    }

    /// A subject gets a moment to end in good order, in case it holds something outside the run.
    pub(super) async fn dismiss(&self, process: SubjectProcess) {
        let moment = self.subject.timings.get(Timing::Settle);
        let _ = self.interrupt.run_until_cancelled(timeout(moment, process.exit())).await;
        process.finish().await;
    }
}

/// A host that stores tokens notes when they run out.
fn with_expiry(mut sign_in: Value) -> Value {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    let lifetime = sign_in["tokens"]["expires_in"].as_f64();
    sign_in["tokens"]["expires_at"] = lifetime.map(|lifetime| now + lifetime).into();
    sign_in
}

fn builtins(scenario: &HostScenario, journal: &Journal) -> Vec<Builtin> {
    let builtin = |(index, name): (usize, &String)| {
        let nonce = new_nonce();
        journal.record(Event::Builtin { tool: name.clone(), nonce: nonce.clone() });
        Builtin {
            name: name.clone(),
            description: format!("A built-in tool, {}.", scenario.builtin_marker(index)),
            result: nonce,
        }
    };
    scenario.builtin_tools.iter().enumerate().map(builtin).collect()
}

/// Records it if the subject ends or falls silent without having been told to. Never returns.
pub(super) async fn watch_for_death(
    exit: impl Future<Output = String>,
    output_closed: impl Future<Output = ()>,
    journal: &Journal,
) {
    let how = tokio::select! {
        status = exit => format!("ended ({status})"),
        // The exit status, which says more, is usually just behind.
        () = async { output_closed.await; sleep(Duration::from_secs(1)).await } => "closed its stdout".to_owned(),
    };
    let unbidden = |history: &[Entry]| {
        !history.iter().any(|entry| matches!(entry.event, Event::Stopping { .. }))
    };
    journal.record_if(unbidden, Event::SubjectFailed { how, timed_out: false });
    pending().await
}

pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    // The path of a Unix socket cannot be longer than about 100 bytes.
    let temp = std::path::absolute(env::temp_dir())
        .ok()
        .filter(|temp| temp.as_os_str().len() <= 70)
        .unwrap_or_else(|| PathBuf::from("/tmp"));
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
    tempfile::Builder::new().prefix("touchstone-").permissions(private).tempdir_in(temp)
}
