//! Process trees on Linux, through `prctl` and `/proc`.

#[path = "linux/footprint.rs"]
mod footprint;

use std::ffi::CStr;
use std::io;
use std::path::PathBuf;

use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use procfs_core::process::{MemoryMaps, Stat, Status};

use self::footprint::Footprint;
use super::ProcessInfo;
use crate::procfs;

/// Whether this system lets a reaper reach descendants that left their process group.
pub const SUPPORTED: bool = true;

/// Makes orphaned descendants children of this process instead of init's.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(prctl::set_child_subreaper(true)?)
}

/// Asks for `signal` when the thread that started this process ends. The parent process may still
/// be alive then, so compare `getppid` before acting on it.
pub fn signal_on_parent_death(signal: Signal) -> io::Result<()> {
    Ok(prctl::set_pdeathsig(signal)?)
}

/// A path that starts this program again, even after an upgrade has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    Ok(PathBuf::from("/proc/self/exe"))
}

/// Changes the name that `ps` and `killall` see.
pub fn rename(name: &CStr) {
    let _ = prctl::set_name(name);
}

/// Whether the process has ended and its parent has not waited for it.
pub fn is_zombie(pid: u32) -> bool {
    procfs::read(pid, "stat").is_some_and(|stat: Stat| stat.state == 'Z')
}

/// Describes the process `pid`. `None` once it is gone.
pub fn info(pid: u32) -> Option<ProcessInfo> {
    let Stat { comm, ppid, starttime, .. } = procfs::read(pid, "stat")?;
    Some(ProcessInfo { name: comm, parent: ppid.cast_unsigned(), start_time: starttime })
}

/// The peak resident memory of the descendants of `root`, in bytes, without those in `except`. The
/// pages of a file that several of them map count once, and a process that has ended not at all.
pub fn peak_memory_below(root: u32, except: &[u32]) -> Option<u64> {
    let mut footprint = Footprint::default();
    for pid in procfs::descendants(root, except) {
        let peak = procfs::read(pid, "status").and_then(|status: Status| status.vmhwm);
        let maps = procfs::read::<MemoryMaps>(pid, "smaps").into_iter().flatten();
        footprint.add(peak.unwrap_or_default() << 10, maps);
    }
    Some(footprint.bytes()).filter(|bytes| *bytes > 0)
}

pub(super) fn children() -> Vec<Pid> {
    let own = procfs::parents().filter(|(_, parent)| *parent == std::process::id());
    own.map(|(pid, _)| Pid::from_raw(pid.cast_signed())).collect()
}
