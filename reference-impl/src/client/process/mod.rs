//! A stdio server's process and all its descendants: how it is found, started and stopped.
//!
//! It runs under a [`reaper`] where the program can act as one. Its stderr goes to a [`StderrLog`].

mod environment;
pub mod reaper;
mod standby;
mod stderr_lines;
mod stderr_log;

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use nix::sys::signal::Signal;
use process_wrap::tokio::{ChildWrapper, CommandWrap, ProcessGroup};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

pub(super) use self::standby::Standby;
pub(super) use self::stderr_log::StderrLog;
use self::stderr_log::Tail;
use crate::config::StdioConfig;
use crate::config::home::expand_tilde;
use crate::config::secrets::Redactor;

/// How long a server has to exit after its stdin closes, and again after SIGTERM.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);

/// Dropping it kills the server and its descendants.
pub(crate) struct Process {
    /// The reaper, or the server itself in a program that cannot act as one.
    child: Box<dyn ChildWrapper>,
    /// Stands in for the reaper when there is none. See [`guard`].
    guard: Option<Child>,
    status: Option<ExitStatus>,
    last_stderr: Tail,
}

/// A started process, with its stdin and stdout.
pub(super) type Spawned = (Process, ChildStdin, ChildStdout);

/// All that it takes to start one server.
pub(super) struct Launcher<'a> {
    pub(super) name: &'a str,
    pub(super) config: &'a StdioConfig,
    pub(super) log: &'a Arc<StderrLog>,
    pub(super) redactor: &'a Arc<Redactor>,
}

impl Launcher<'_> {
    pub(super) fn spawn(&self) -> io::Result<Spawned> {
        let program = find_program(self.config)?;
        self.start(&program, reaper::command(&program, false))
    }

    fn start(&self, program: &Path, reaper: Option<Command>) -> io::Result<Spawned> {
        let (config, has_reaper) = (self.config, reaper.is_some());
        let mut command = reaper.unwrap_or_else(|| Command::new(program));
        command
            .args(&config.args)
            .env_clear()
            .envs(environment::of(config))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = &config.cwd {
            command.current_dir(folder);
        }
        let mut child = CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()?;

        let (Some(stdin), Some(stdout), Some(stderr), Some(id)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take(), child.id())
        else {
            return Err(io::Error::other("the new process has no pipes"));
        };
        let guard = (!has_reaper).then(|| guard(id)).transpose();
        let guard = guard.inspect_err(|_| drop(child.start_kill()))?;
        let last_stderr = self.log.follow(self.name, self.redactor, stderr);
        Ok((Process { child, guard, status: None, last_stderr }, stdin, stdout))
    }
}

impl Process {
    /// Waits for the server's exit. The end of its stdout would not show it, if a grandchild holds
    /// that open.
    pub(crate) async fn exited(&mut self) {
        if self.status.is_none() {
            self.status = Some(self.child.wait().await.unwrap_or_default());
            if let Some(guard) = &mut self.guard {
                // Waiting closes the guard's stdin, upon which it kills what is left of the group.
                let _ = guard.wait().await;
            }
        }
    }

    /// The exit status and the last line of stderr. `None` if the server has not exited within 200
    /// ms.
    pub(crate) async fn describe_exit(&mut self) -> Option<String> {
        let _ = timeout(Duration::from_millis(200), async {
            self.exited().await;
            while self.last_stderr.changed().await.is_ok() {}
        })
        .await;
        let ending = format!("its process ended ({})", self.status?);
        Some(match self.last_stderr.borrow().back() {
            Some(line) => format!("{ending} after logging {line:?}"),
            None => ending,
        })
    }

    /// Ends a server whose stdin has been closed: first by waiting, then by SIGTERM, then by force.
    pub(crate) async fn stop(mut self) {
        for signal in [Signal::SIGTERM, self.kill_signal()] {
            if timeout(EXIT_TIMEOUT, self.exited()).await.is_ok() {
                return;
            }
            let _ = self.child.signal(signal as i32);
        }
        let _ = timeout(EXIT_TIMEOUT, self.exited()).await;
    }

    fn kill_signal(&self) -> Signal {
        if self.guard.is_some() { Signal::SIGKILL } else { reaper::KILL_ALL }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.child.signal(self.kill_signal() as i32);
        }
    }
}

/// A shell that kills a process group once its own stdin closes, which also happens if the host
/// dies.
fn guard(group: u32) -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", r#"read -r _; kill -s KILL -- "-$0""#, &group.to_string()])
        .env_clear()
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
}

fn find_program(config: &StdioConfig) -> io::Result<PathBuf> {
    // The system would report this as a program that is not there.
    if let Some(folder) = config.cwd.as_ref().filter(|folder| !folder.is_dir()) {
        let message = format!("its `cwd`, {folder:?}, is not a folder");
        return Err(io::Error::new(io::ErrorKind::NotFound, message));
    }
    let command = config.command.as_str();
    locate(command, config).ok_or_else(|| {
        let hint = if command.contains(' ') { "; its arguments belong in `args`" } else { "" };
        let message = format!("the program {command:?} was not found or is not executable{hint}");
        io::Error::new(io::ErrorKind::NotFound, message)
    })
}

/// Finds a program on the server's own `PATH`, which its `env` may set, or relative to its `cwd`.
pub(crate) fn locate(program: &str, config: &StdioConfig) -> Option<PathBuf> {
    let configured = config.env.iter().rfind(|(name, _)| name == "PATH");
    let path = configured.map(|(_, path)| path.into()).or_else(|| env::var_os("PATH"));
    let path = path.unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    let folder = config.resolve("");
    let found = which::which_in(expand_tilde(program), Some(path), folder).ok()?;
    // A relative entry of `PATH` gives a path that would not hold in the server's folder.
    std::path::absolute(found).ok()
}
