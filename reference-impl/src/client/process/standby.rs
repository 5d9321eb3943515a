//! A reaper that is started while its server is idle, and starts the server when the first request
//! is written. The call that wakes the server then does not wait for the reaper's own start.

use std::path::PathBuf;

use super::{Launcher, Spawned, find_program, reaper};
use crate::config::StdioConfig;

pub(crate) struct Standby {
    program: PathBuf,
    process: Spawned,
}

impl Launcher<'_> {
    /// `None` in a program that cannot act as a reaper.
    pub(crate) fn standby(&self) -> Option<Standby> {
        let program = find_program(self.config).ok()?;
        let process = self.start(&program, Some(reaper::command(&program, true)?)).ok()?;
        Some(Standby { program, process })
    }
}

impl Standby {
    /// `None` if the reaper has gone, or the command now resolves to another program.
    pub(crate) fn wake(mut self, config: &StdioConfig) -> Option<Spawned> {
        let process = &mut self.process.0;
        // The status is kept so that no signal is sent later, when the pid may be another
        // process's.
        process.status = process.child.try_wait().ok().flatten();
        let is_usable =
            process.status.is_none() && find_program(config).is_ok_and(|it| it == self.program);
        is_usable.then_some(self.process)
    }

    pub(crate) async fn stop(self) {
        let (process, stdin, _) = self.process;
        drop(stdin);
        process.stop().await;
    }
}
