use std::path::PathBuf;
use std::sync::Arc;

use tokio::process::{ChildStdin, ChildStdout};

use super::{Process, StderrLog, find_program, keeper};
use crate::config::StdioConfig;
use crate::config::secrets::Redactor;

/// A keeper that waits to start an idle server, which takes its own start out of the next call.
pub(crate) struct Standby {
    program: PathBuf,
    process: (Process, ChildStdin, ChildStdout),
}

impl Standby {
    /// `None` in a program that cannot act as a keeper.
    pub(crate) fn spawn(
        name: &str,
        config: &StdioConfig,
        log: &Arc<StderrLog>,
        redactor: &Arc<Redactor>,
    ) -> Option<Self> {
        let program = find_program(config).ok()?;
        let keeper = keeper::command(&program, true)?;
        let process = Process::start(name, config, &program, Some(keeper), log, redactor).ok()?;
        Some(Self { program, process })
    }

    /// `None` if the keeper has gone, or the command now means another program.
    pub(crate) fn wake(
        mut self,
        config: &StdioConfig,
    ) -> Option<(Process, ChildStdin, ChildStdout)> {
        let process = &mut self.process.0;
        // Once it has been waited for, its id may be another's.
        process.status = process.child.try_wait().ok().flatten();
        let is_sound =
            process.status.is_none() && find_program(config).is_ok_and(|it| it == self.program);
        is_sound.then_some(self.process)
    }

    pub(crate) async fn stop(self) {
        let (process, stdin, _) = self.process;
        drop(stdin);
        process.stop().await;
    }
}
