//! A stdio server's process, and everything that it starts.

mod environment;
pub mod keeper;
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

pub(crate) use self::standby::Standby;
pub(crate) use self::stderr_log::StderrLog;
use self::stderr_log::Tail;
use crate::config::StdioConfig;
use crate::config::home::expand_tilde;
use crate::config::secrets::Redactor;

/// How long a server has to exit after its stdin closes, and again after SIGTERM.
const PATIENCE: Duration = Duration::from_secs(2);

/// Dropping it kills the server and its descendants.
pub(crate) struct Process {
    /// The keeper, or the server itself in a program that cannot act as one.
    child: Box<dyn ChildWrapper>,
    /// Present in that second case. See [`guard`].
    guard: Option<Child>,
    status: Option<ExitStatus>,
    last_stderr: Tail,
}

impl Process {
    pub(crate) fn spawn(
        name: &str,
        config: &StdioConfig,
        log: &Arc<StderrLog>,
        redactor: &Arc<Redactor>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let program = find_program(config)?;
        Self::start(name, config, &program, keeper::command(&program, false), log, redactor)
    }

    fn start(
        name: &str,
        config: &StdioConfig,
        program: &Path,
        kept: Option<Command>,
        log: &Arc<StderrLog>,
        redactor: &Arc<Redactor>,
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let is_kept = kept.is_some();
        let mut command = kept.unwrap_or_else(|| Command::new(program));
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
        let guard =
            if is_kept { None } else { Some(guard(id).inspect_err(|_| drop(child.start_kill()))?) };
        Ok((
            Self { child, guard, status: None, last_stderr: log.follow(name, redactor, stderr) },
            stdin,
            stdout,
        ))
    }

    /// Waits for the server's exit. A reader of its stdout cannot tell, if a grandchild holds that.
    pub(crate) async fn exited(&mut self) {
        if self.status.is_none() {
            self.status = Some(self.child.wait().await.unwrap_or_default());
            if let Some(guard) = &mut self.guard {
                // Waiting closes the guard's stdin, upon which it kills what is left of the group.
                let _ = guard.wait().await;
            }
        }
    }

    /// How the server ended, if it does so in a moment, and the last thing that it logged.
    pub(crate) async fn last_words(&mut self) -> Option<String> {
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
            if timeout(PATIENCE, self.exited()).await.is_ok() {
                return;
            }
            let _ = self.child.signal(signal as i32);
        }
        let _ = timeout(PATIENCE, self.exited()).await;
    }

    fn kill_signal(&self) -> Signal {
        if self.guard.is_some() { Signal::SIGKILL } else { keeper::KILL_ALL }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.status.is_none() {
            let _ = self.child.signal(self.kill_signal() as i32);
        }
    }
}

/// A shell that kills a process group once its own stdin closes, as that does when we die.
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
        io::Error::new(
            io::ErrorKind::NotFound,
            format!("the program {command:?} was not found or is not executable{hint}"),
        )
    })
}

/// Looks on the server's own `PATH`, which its `env` may have set, and from its own folder.
pub(crate) fn locate(program: &str, config: &StdioConfig) -> Option<PathBuf> {
    let configured = config.env.iter().rfind(|(name, _)| name == "PATH");
    let path = configured.map(|(_, path)| path.into()).or_else(|| env::var_os("PATH"));
    let path = path.unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    let folder = config.resolve("");
    let found = which::which_in(expand_tilde(program), Some(path), folder).ok()?;
    // A relative entry of `PATH` gives a path that would not hold in the server's folder.
    std::path::absolute(found).ok()
}
