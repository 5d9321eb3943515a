//! What a keeper process needs in order to end everything that descends from it.
//!
//! A process group is not enough, since a descendant can leave it. On Linux a keeper adopts its
//! orphaned descendants, so none can get away. Elsewhere only the group is reached.

use std::fs::File;
use std::io;

use nix::errno::Errno;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod system;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod system;

pub use system::{
    SUPPORTED, adopt_orphans, is_zombie, own_program, peak_memory_below, rename,
    signal_on_parent_death,
};

/// Points this process's stdin and stdout at `/dev/null`, so that it keeps no pipe open on behalf
/// of the child that inherited them.
pub fn release_stdio() -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    nix::unistd::dup2_stdin(&null)?;
    nix::unistd::dup2_stdout(&null)?;
    Ok(())
}

/// Signals this process's children and returns how many there were. An unreaped child keeps its
/// id, so a stranger is never hit.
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
