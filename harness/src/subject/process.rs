//! A running subject, seen from the harness's side of its keeper.

use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use nix::sys::signal::Signal;
use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessSession};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixListener;
use tokio::net::unix::OwnedWriteHalf;
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::output::{self, Log, Tail};
use super::reaper;
use crate::history::{Event, Journal};
use crate::subject::Launch;

/// How long the keeper may take over its own work, on however busy a machine.
const KEEPER_PATIENCE: Duration = Duration::from_secs(30);

/// Dropping it makes the keeper clean up. [`SubjectProcess::finish`] also waits for that.
pub(crate) struct SubjectProcess {
    keeper: Box<dyn ChildWrapper>,
    orders: OwnedWriteHalf,
    ending: watch::Receiver<Option<String>>,
    stderr: AbortOnDropHandle<()>,
    stdout: Option<AbortOnDropHandle<()>>,
    stderr_tail: Tail,
}

impl SubjectProcess {
    pub(crate) async fn start(
        touchstone: &Path,
        scratch: &Path,
        launch: Launch,
        journal: &Journal,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let listener = UnixListener::bind(scratch.join(reaper::SOCKET))?;
        let mut command = Command::new(touchstone);
        command
            .arg(reaper::FLAG)
            .arg(scratch)
            .arg(launch.program)
            .args(launch.args)
            .current_dir(launch.cwd)
            .env_clear()
            .envs(launch.env);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Its own session keeps the terminal, and Ctrl-C, away from the subject.
        let mut keeper = CommandWrap::from(command).wrap(ProcessSession).spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (keeper.stdin().take(), keeper.stdout().take(), keeper.stderr().take())
        else {
            return Err(io::Error::other("the keeper has no pipes"));
        };
        let connected = tokio::select! {
            biased;
            connected = timeout(KEEPER_PATIENCE, listener.accept()) => connected??,
            status = keeper.wait() => return Err(io::Error::other(format!("the keeper ended at once ({})", status?))),
        };
        let (reports, orders) = connected.0.into_split();
        journal.record(Event::Launched);

        let (ended, ending) = watch::channel(None);
        let recorder = journal.clone();
        tokio::spawn(async move {
            let status = BufReader::new(reports)
                .lines()
                .next_line()
                .await
                .ok()
                .flatten()
                .unwrap_or_else(|| "it could not be run".to_owned());
            recorder.record(Event::Exited { status: status.clone() });
            ended.send_replace(Some(status));
        });
        let stderr_tail = Tail::default();
        let log = Log::new(journal.clone(), stderr_tail.clone());
        let stderr = AbortOnDropHandle::new(tokio::spawn(log.drain(stderr)));
        Ok((Self { keeper, orders, ending, stderr, stdout: None, stderr_tail }, stdin, stdout))
    }

    /// An agent's stdout is for its user, like its stderr, and is taken as part of that.
    pub(crate) fn log_too(&mut self, stdout: ChildStdout, journal: &Journal) {
        let reader = Log::new(journal.clone(), self.stderr_tail.clone()).drain(stdout);
        self.stdout = Some(AbortOnDropHandle::new(tokio::spawn(reader)));
    }

    /// Waits for the subject's exit and says how it ended.
    pub(crate) fn exit(&self) -> impl Future<Output = String> + use<> {
        let mut ending = self.ending.clone();
        async move {
            ending
                .wait_for(Option::is_some)
                .await
                .ok()
                .and_then(|status| status.clone())
                .unwrap_or_default()
        }
    }

    pub(crate) fn keeper_id(&self) -> Option<u32> {
        self.keeper.id()
    }

    pub(crate) async fn signal(&mut self, signal: Signal) {
        let _ = self.orders.write_all(format!("{signal}\n").as_bytes()).await;
    }

    /// The last lines of the subject's stderr, with a moment allowed for those still in the pipe.
    pub(crate) async fn stderr_tail(&mut self) -> Vec<String> {
        let has_ended = self.ending.borrow().is_some();
        let moment = Duration::from_millis(if has_ended { 1000 } else { 20 });
        let _ = timeout(moment, &mut self.stderr).await;
        output::lines_of(&self.stderr_tail)
    }

    /// Kills whatever is left.
    pub(crate) async fn finish(mut self) {
        drop(self.orders);
        let _ = timeout(KEEPER_PATIENCE, self.keeper.wait()).await;
    }
}
