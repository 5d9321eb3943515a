//! Stand-ins for systems without `/proc` and `prctl`.

use std::ffi::CStr;
use std::io;
use std::path::PathBuf;
use std::process::Command;

use nix::sys::signal::Signal;
use nix::unistd::Pid;

use super::ProcessInfo;

/// Whether this system lets a reaper reach descendants that left their process group.
pub const SUPPORTED: bool = false;

/// Does nothing: orphans go to init on this system.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// Not available on this system.
pub fn signal_on_parent_death(_signal: Signal) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A path that starts this program again.
pub fn own_program() -> io::Result<PathBuf> {
    std::env::current_exe()
}

/// Does nothing on this system.
pub fn rename(_name: &CStr) {}

/// Whether the process has ended and its parent has not waited for it.
pub fn is_zombie(pid: u32) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", &pid.to_string()]).output();
    state.is_ok_and(|state| state.stdout.trim_ascii().starts_with(b"Z"))
}

/// Not known on this system.
pub fn info(_pid: u32) -> Option<ProcessInfo> {
    None
}

/// Not known on this system.
pub fn peak_memory_below(_root: u32, _except: &[u32]) -> Option<u64> {
    None
}

pub(super) fn children() -> Vec<Pid> {
    Vec::new()
}
