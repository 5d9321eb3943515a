#[path = "linux/footprint.rs"]
mod footprint;

use std::ffi::CStr;
use std::path::PathBuf;
use std::{fs, io};

use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::unistd::Pid;

use self::footprint::Footprint;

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

/// The peak resident memory of the descendants of `root`, in bytes, without those in `except`. The
/// pages of a file that several of them map count once, and a process that has ended not at all.
pub fn peak_memory_below(root: u32, except: &[u32]) -> Option<u64> {
    let (all, mut parents, mut footprint) = (with_parents(), vec![root], Footprint::default());
    while let Some(next) = parents.pop() {
        let children = all.iter().filter(|(_, parent)| *parent == next).map(|(pid, _)| *pid);
        parents.extend(children.filter(|pid| *pid != root && !except.contains(pid)));
        let read = |file: &str| fs::read(format!("/proc/{next}/{file}")).unwrap_or_default();
        if next != root {
            let [status, maps] = ["status", "smaps"].map(read);
            footprint.add(&String::from_utf8_lossy(&status), &String::from_utf8_lossy(&maps));
        }
    }
    Some(footprint.bytes()).filter(|bytes| *bytes > 0)
}

pub(super) fn children() -> Vec<Pid> {
    let own = with_parents().into_iter().filter(|(_, parent)| *parent == std::process::id());
    own.filter_map(|(pid, _)| Some(Pid::from_raw(pid.try_into().ok()?))).collect()
}

/// Every process, with its parent.
fn with_parents() -> Vec<(u32, u32)> {
    fs::read_dir("/proc")
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok())
        .filter_map(|pid| Some((pid, state_and_parent(pid)?.1)))
        .collect()
}

fn state_and_parent(pid: u32) -> Option<(char, u32)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The program's name comes before these fields and may hold anything, parentheses included.
    let stat = String::from_utf8_lossy(&stat);
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((fields.next()?.chars().next()?, fields.next()?.parse().ok()?))
}
