//! Plays a scenario's steps against a running subject. It decides when to move on, never what the
//! verdict is.

use std::collections::BTreeSet;
use std::future::pending;
use std::time::Duration;

use nix::sys::signal::Signal;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use touchstone_fixtures::FakeServers;
use touchstone_fixtures::markers::call_arguments;
use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};
use touchstone_fixtures::timing::{Span, Timing};
use touchstone_support::process_tree::is_zombie;
use touchstone_support::text::clip;

use super::second_host::SecondHost;
use crate::connect::caller::Caller;
use crate::connect::names;
use crate::history::{Entry, Event, Journal};
use crate::judge::{CheckStatus, Judge};
use crate::scenario::{Action, Calls, HostScenario, Reads, Reload, Step, Stop, ToolRef};
use crate::subject::entries::server_entries;
use crate::subject::process::SubjectProcess;
use crate::subject::{Launch, ReloadBy, Scratch, ServerEntries, Subject};

/// Where the subject breaks, a method records that and never returns: the record ends the run.
pub(super) struct Player<'a> {
    pub(super) judge: Judge<'a>,
    pub(super) scenario: &'a HostScenario,
    pub(super) journal: &'a Journal,
    pub(super) subject: &'a Subject,
    pub(super) fakes: &'a FakeServers,
    pub(super) caller: &'a Caller,
    /// `None` for a library in this process, which its caller reloads and stops.
    pub(super) housing: Option<Housing<'a>>,
    pub(super) calls_made: u32,
}

/// What there is of a subject that is a process.
pub(super) struct Housing<'a> {
    pub(super) place: &'a Scratch<'a>,
    pub(super) process: &'a mut SubjectProcess,
    pub(super) launch: Launch,
    /// Started when a step first asks for it.
    pub(super) second_host: Option<SecondHost>,
}

impl Player<'_> {
    pub(super) async fn greet(&self) {
        let (patience, duty) = (self.timing(Timing::Startup), self.caller.first_duty());
        // An agent may wait for its servers before it turns to its model.
        let patience = patience + self.scenario.longest_delay(self.judge.timings);
        if let Err(error) = self.in_time(patience, duty, self.caller.greet()).await {
            self.give_up(format!("refuses `initialize`: {}", clip(&error, 300))).await
        }
    }

    /// Stops after the first step that goes wrong, since the rest of the story builds on it.
    pub(super) async fn play(&mut self) {
        // Some subjects start their servers only when they are first asked for tools.
        self.list().await;
        for (index, step) in self.scenario.steps.iter().enumerate() {
            self.journal.record(Event::StepStarted { step: index, line: step.location.line() });
            self.play_step(index, step).await;
            let went_wrong = self.journal.read(|history| {
                let end = history
                    .iter()
                    .rposition(|entry| matches!(entry.event, Event::StepEnded { .. }));
                end.is_none_or(|end| self.judge.judge_step(&history[..=end], index).is_some())
                    // On a paused clock it costs less to play on than to look.
                    || self.housing.is_some() && self.judge.breaks_an_invariant(self.scenario, history)
            });
            if went_wrong {
                return;
            }
        }
    }

    async fn play_step(&mut self, index: usize, step: &Step) {
        let mut patience = self.timing(Timing::Grace);
        match &step.action {
            Action::CheckOnly | Action::About(_) => {}
            Action::Discover => {
                // A subject that has started no server by then is not about to offer its tools.
                let has_spawned =
                    |history: &[Entry]| history.iter().any(|entry| entry.at_server().is_some());
                let spawned = self.journal.wait_until(Instant::now() + patience, has_spawned).await;
                patience = if spawned { self.timing(Timing::Recovery) } else { Duration::ZERO };
            }
            Action::Call(calls) => match &calls.retry {
                Some(span) => return self.call_until_checks_hold(index, step, calls, span).await,
                None => self.call(index, calls, 1).await,
            },
            Action::Join(label) => {
                if let Some(origin) = self.scenario.labelled(label, index.saturating_sub(1)) {
                    self.join(origin).await;
                }
            }
            Action::Inject { server, actions, .. } => self.fakes.inject(server, actions.clone()),
            Action::Wait(span) => self.journal.watch_for(self.length(span)).await,
            Action::Reload(reload) => {
                self.reload(reload).await;
                patience = self.timing(Timing::Recovery);
            }
            Action::Stop(how) => {
                self.stop(*how).await;
                patience = self.timing(Timing::Shutdown);
            }
        }
        self.conclude(index, step, step.within.as_ref().map_or(patience, |span| self.length(span)))
            .await;
    }

    /// Ends the step as soon as its checks hold or cannot come to, and else after `patience`.
    async fn conclude(&self, index: usize, step: &Step, patience: Duration) {
        let deadline = Instant::now() + patience;
        let mut growth = self.journal.growth();
        let mut pause = self.caller.shortest_pause(self.judge.timings);
        loop {
            let is_last_look = Instant::now() >= deadline;
            let polled = self.gather(step).await;
            growth.mark_unchanged();
            let is_over = |history: &[Entry]| {
                is_last_look
                    || self.judge.check_status(self.scenario, history, index)
                        != CheckStatus::MayYetHold
            };
            if self.journal.record_if(is_over, Event::StepEnded { step: index }) {
                return;
            }
            if polled {
                sleep(pause.min(deadline - Instant::now())).await;
                pause = (pause * 2).min(self.caller.longest_pause(self.judge.timings, patience));
            } else {
                let _ = timeout_at(deadline, growth.changed()).await;
                tokio::task::yield_now().await;
            }
        }
    }

    /// Fetches what the step's checks read and no event would bring. Returns whether there was any.
    async fn gather(&self, step: &Step) -> bool {
        let [listing, census] = [Reads::Listing, Reads::Zombies]
            .map(|what| step.checks().any(|check| check.reads(what)));
        if listing {
            self.list().await;
        }
        if census {
            let pid = |entry: &Entry| match entry.at_server() {
                Some((.., ServerEvent::Spawned { pid, .. })) => Some(*pid),
                _ => None,
            };
            let pids: Vec<u32> =
                self.journal.read(|history| history.iter().filter_map(pid).collect());
            self.journal.record(Event::ZombiesCounted {
                zombies: pids.into_iter().filter(|pid| is_zombie(*pid)).collect(),
            });
        }
        listing || census
    }

    /// Tries are few and far between, so that they do not trip a breaker that a sound recovery
    /// would have beaten. A server that comes back brings the next try forward.
    async fn call_until_checks_hold(
        &mut self,
        index: usize,
        step: &Step,
        calls: &Calls,
        span: &Span,
    ) {
        let deadline = Instant::now() + self.length(span);
        let mut pause = self.timing(Timing::Settle);
        for attempt in 1.. {
            let (is_last_try, seen) =
                (Instant::now() >= deadline, self.journal.read(<[Entry]>::len));
            self.call(index, calls, attempt).await;
            self.gather(step).await;
            let is_over = |history: &[Entry]| {
                is_last_try
                    || self.judge.check_status(self.scenario, history, index) == CheckStatus::Hold
            };
            if self.journal.record_if(is_over, Event::StepEnded { step: index }) {
                return;
            }
            let is_back = |entry: &Entry| {
                matches!(
                    entry.at_server(),
                    Some((.., ServerEvent::Sent { message: Outbound::List { .. }, .. }))
                )
            };
            let next_try = (Instant::now() + pause).min(deadline);
            if self
                .journal
                .wait_until(next_try, |history| history.iter().skip(seen).any(is_back))
                .await
            {
                sleep(self.timing(Timing::Settle) / 4).await;
            }
            let longest = self.caller.longest_pause(self.judge.timings, self.length(span));
            pause = (pause * 2).min(longest.max(self.timing(Timing::Recovery) / 4));
            self.list().await;
        }
    }

    async fn call(&mut self, step: usize, calls: &Calls, attempt: u32) {
        let is_unknown = |history: &[Entry]| {
            calls.tools.iter().any(|tool| names::last_offered(history, tool).is_none())
        };
        if self.journal.read(is_unknown) {
            self.list().await;
        }
        let patience = self.timing(Timing::Startup);
        if calls.second_host
            && let Some(Housing { place, launch, second_host: slot @ None, .. }) = &mut self.housing
        {
            match SecondHost::start(place, launch.clone(), self.journal).await {
                Ok(second) => slot.insert(second).warm_up(patience).await,
                Err(error) => {
                    return self.journal.record(Event::HarnessError { error: error.to_string() });
                }
            }
        }
        for round in 0..calls.times {
            if let Some(pause) = calls.pause.as_ref().filter(|_| round > 0) {
                sleep(self.length(pause)).await;
            }
            for tool in &calls.tools {
                self.send_call(step, attempt, tool, calls);
            }
            self.caller.end_round();
            if !calls.background {
                self.join(step).await;
            }
        }
    }

    fn send_call(&mut self, step: usize, attempt: u32, tool: &ToolRef, calls: &Calls) {
        let find = |history: &[Entry]| {
            names::last_offered(history, tool)
                .or_else(|| names::guess(history, tool).filter(|_| !calls.if_offered))
        };
        let Some(name) = calls.name.clone().or_else(|| self.journal.read(find)) else { return };
        self.calls_made += 1;
        let token = format!("call-{}", self.calls_made);
        let mut arguments = call_arguments(&tool.tool, &token);
        if calls.padding_kib > 0 {
            arguments["padding"] = "x".repeat(usize::from(calls.padding_kib) << 10).into();
        }
        self.journal.record(Event::CallSent {
            token: token.clone(),
            step,
            attempt,
            tool: tool.clone(),
            name: name.clone(),
            second_host: calls.second_host,
        });
        let second_host = self.housing.as_ref().and_then(|housing| housing.second_host.as_ref());
        match second_host.filter(|_| calls.second_host) {
            Some(second) => second.driver.call(token, &name, arguments),
            None => self.caller.call(token, &name, arguments),
        }
    }

    /// Waits for the calls of `step`. They may queue, so the clock restarts whenever any call ends.
    /// An agent tells of none before all have ended, so it also restarts when one reaches its server.
    async fn join(&self, step: usize) {
        let patience = self.call_patience();
        loop {
            let (open, seen) = self.journal.read(|it| (open_calls(it, step), it.len()));
            let Some(oldest) = open.first() else { return };
            let has_moved =
                |history: &[Entry]| (seen..history.len()).any(|at| is_progress(history, at));
            if !self.journal.wait_until(Instant::now() + patience, has_moved).await {
                return self
                    .give_up(format!("hangs: it did not end {oldest} within {patience:.1?}"))
                    .await;
            }
        }
    }

    async fn list(&self) {
        let patience =
            self.timing(Timing::Startup) + self.scenario.longest_delay(self.judge.timings);
        let listing = self.caller.list(self.scenario);
        self.journal.record(
            match self.in_time(patience, self.caller.listing_duty(), listing).await {
                Ok(offers) => Event::Listed { offers },
                Err(error) => Event::ListFailed { error },
            },
        );
    }

    async fn reload(&mut self, reload: &Reload) {
        self.journal.record(Event::Reloading { broken: reload.broken });
        let entries = server_entries(self.scenario, &reload.settings, self.fakes, self.subject);
        let Some(housing) = &mut self.housing else {
            return self.reload_by_method(entries).await;
        };
        if let Err(error) = housing.place.write_config(entries.clone(), reload.broken) {
            return self.journal.record(Event::HarnessError { error: error.to_string() });
        }
        match self.subject.reload_by {
            ReloadBy::Method => self.reload_by_method(entries).await,
            ReloadBy::Sighup => housing.process.signal(Signal::SIGHUP).await,
            ReloadBy::Watching => {}
        }
    }

    async fn reload_by_method(&self, entries: ServerEntries) {
        let patience = self.timing(Timing::Shutdown) + self.timing(Timing::Startup);
        self.in_time(patience, "answer `touchstone/reload`", self.caller.reload(entries)).await;
    }

    async fn stop(&mut self, how: Stop) {
        self.journal.record(Event::Stopping { how });
        let patience = self.timing(Timing::Shutdown);
        let Some(Housing { process, .. }) = &mut self.housing else {
            return self.in_time(patience, "shut down", self.caller.shut_down()).await;
        };
        match how {
            Stop::Eof => self.caller.end_input(),
            Stop::Sigterm => process.signal(Signal::SIGTERM).await,
            Stop::Sigkill => process.signal(Signal::SIGKILL).await,
        }
        let exit = process.exit();
        self.in_time(patience, "exit", exit).await;
    }

    /// A call may have to wait for a restart, and then for whatever the scenario puts in its way.
    fn call_patience(&self) -> Duration {
        self.timing(Timing::Recovery)
            + self.timing(Timing::Grace)
            + self.scenario.longest_delay(self.judge.timings)
    }

    async fn in_time<T>(&self, patience: Duration, duty: &str, work: impl Future<Output = T>) -> T {
        match timeout(patience, work).await {
            Ok(outcome) => outcome,
            Err(_) => self.give_up(format!("hangs: it did not {duty} within {patience:.1?}")).await,
        }
    }

    async fn give_up<T>(&self, how: String) -> T {
        self.journal.timed_out(how);
        pending().await
    }

    fn timing(&self, timing: Timing) -> Duration {
        self.judge.timings.get(timing)
    }

    fn length(&self, span: &Span) -> Duration {
        span.on(self.judge.timings)
    }
}

fn open_calls(history: &[Entry], of_step: usize) -> BTreeSet<String> {
    let mut open = BTreeSet::new();
    for entry in history {
        match &entry.event {
            Event::CallSent { token, step, .. } if *step == of_step => {
                open.insert(token.as_str());
            }
            Event::CallEnded { token, .. } => drop(open.remove(token.as_str())),
            _ => {}
        }
    }
    open.into_iter().map(str::to_owned).collect()
}

/// Whether a call ends at this entry, or reaches a server for the first time.
fn is_progress(history: &[Entry], at: usize) -> bool {
    fn arrival(entry: &Entry) -> Option<&String> {
        match entry.at_server()? {
            (.., ServerEvent::Received { message: Inbound::Call { token, .. }, .. }) => {
                token.as_ref()
            }
            _ => None,
        }
    }
    let is_ours = |token| {
        history
            .iter()
            .any(|it| matches!(&it.event, Event::CallSent { token: sent, .. } if sent == token))
    };
    let is_first = |token| history[..at].iter().all(|earlier| arrival(earlier) != Some(token));
    matches!(history[at].event, Event::CallEnded { .. })
        || arrival(&history[at]).is_some_and(|token| is_ours(token) && is_first(token))
}
