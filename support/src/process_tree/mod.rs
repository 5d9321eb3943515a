//! What a reaper process needs in order to end all its descendants, and facts about processes.
//!
//! A process group is not enough, since a descendant can leave it. On Linux the reaper is a child
//! subreaper, which adopts orphaned descendants. Elsewhere only the group is reached.

use std::fs::File;
use std::io;

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

pub use system::{
    SUPPORTED, adopt_orphans, info, is_zombie, own_program, peak_memory_below, rename,
    signal_on_parent_death,
};

/// A process, as [`info`] describes it.
#[derive(Clone, Debug)]
pub struct ProcessInfo {
    /// The name that `ps` shows, which [`rename`] sets.
    pub name: String,
    /// The id of its parent.
    pub parent: u32,
    /// In clock ticks since boot. It tells apart two processes that had the same id.
    pub start_time: u64,
}

/// Points this process's stdin and stdout at `/dev/null`, so that it keeps no pipe open on behalf
/// of the child that inherited them.
pub fn release_stdio() -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    nix::unistd::dup2_stdin(&null)?;
    nix::unistd::dup2_stdout(&null)?;
    Ok(())
}

/// Signals this process's children and returns how many there were. An unreaped child keeps its
/// id, so no unrelated process can be signalled.
pub fn signal_children(signal: Signal) -> usize {
    system::children().into_iter().filter(|child| kill(*child, signal).is_ok()).count()
}

/// Kills and reaps every descendant of this process. Call [`adopt_orphans`] before starting any.
pub fn kill_descendants() {
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => {}
            Ok(_) | Err(Errno::EINTR) => continue,
            Err(_) => return,
        }
        // The children of these become ours and go in the next round.
        if signal_children(Signal::SIGKILL) == 0 {
            return;
        }
        let _ = waitpid(None, None);
    }
}
