use std::ffi::CStr;
use std::path::PathBuf;
use std::{fs, io};

use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::unistd::{Pid, getpid};

/// Whether this system lets a keeper reach descendants that left their process group.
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
    state_and_parent(pid).is_some_and(|(state, _)| state == 'Z')
}

pub(super) fn children() -> Vec<Pid> {
    let me = getpid().as_raw();
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok())
        .filter(|pid| state_and_parent(*pid).is_some_and(|(_, parent)| parent == me))
        .filter_map(|pid| Some(Pid::from_raw(pid.try_into().ok()?)))
        .collect()
}

fn state_and_parent(pid: u32) -> Option<(char, i32)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The program's name comes before these fields and may hold anything, parentheses included.
    let stat = String::from_utf8_lossy(&stat);
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((fields.next()?.chars().next()?, fields.next()?.parse().ok()?))
}
