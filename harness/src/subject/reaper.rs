//! The reaper: a process that stands between the harness and a subject, so that nothing is left behind.
//!
//! It starts the subject, adopts its orphans and reports its exit. It lets survivors live, since
//! they are evidence. Once its socket to the harness closes, which also happens if the harness is
//! killed, it kills every descendant and removes the scratch folder.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::{Arc, Mutex};
use std::{env, fs, process, thread};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, setsid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use touchstone_support::process_tree;

pub(super) const FLAG: &str = "__reap-subject";
/// In the scratch folder. The harness writes signal names to it and reads how the subject ended.
pub(super) const SOCKET: &str = "reaper.sock";

/// Acts as a reaper if this process was started as one.
pub(super) fn run_if_requested() -> Option<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let [flag, scratch, program, arguments @ ..] = arguments.as_slice() else { return None };
    if flag != FLAG {
        return None;
    }
    let scratch = Path::new(scratch);
    // The socket is what marks the folder as a scratch folder of ours.
    if !scratch.join(SOCKET).exists() {
        return Some(ExitCode::FAILURE);
    }
    if let Err(error) = supervise(scratch, Command::new(program).args(arguments)) {
        let _ = writeln!(io::stderr(), "cannot run {}: {error}", program.display());
    }
    process_tree::kill_descendants();
    let _ = fs::remove_dir_all(scratch);
    process::exit(0)
}

fn supervise(scratch: &Path, subject: &mut Command) -> io::Result<()> {
    // That keeps the terminal, and Ctrl-C, away from the subject. The harness could do it only by
    // forking itself, which takes longer than the whole start of this process.
    setsid()?;
    let mut signals = signal_hook::iterator::Signals::new([SIGCHLD, SIGTERM, SIGINT, SIGHUP])?;
    let mut harness = UnixStream::connect(scratch.join(SOCKET))?;
    // `killall -9 touchstone` must leave the reapers to clean up.
    process_tree::rename(c"subject-reaper");
    process_tree::adopt_orphans()?;
    let subject = Pid::from_raw(subject.process_group(0).spawn()?.id().cast_signed());
    process_tree::release_stdio()?;

    // Held while signalling and while reaping, so that a recycled id is never signalled.
    let running = Arc::new(Mutex::new(true));
    let (requests, still_running, stop) =
        (BufReader::new(harness.try_clone()?), Arc::clone(&running), signals.handle());
    thread::spawn(move || {
        for signal in
            requests.lines().map_while(Result::ok).filter_map(|name| name.parse::<Signal>().ok())
        {
            if let Ok(running) = still_running.lock()
                && *running
            {
                let _ = kill(subject, signal);
            }
        }
        stop.close();
    });

    for _ in signals.forever().take_while(|signal| *signal == SIGCHLD) {
        let Ok(mut running) = running.lock() else { break };
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            let exit_status = match status {
                WaitStatus::StillAlive => break,
                WaitStatus::Exited(pid, code) if pid == subject => format!("exit status {code}"),
                WaitStatus::Signaled(pid, signal, _) if pid == subject => {
                    format!("killed by {signal}")
                }
                _ => continue,
            };
            *running = false;
            let _ = writeln!(harness, "{exit_status}");
        }
    }
    if !process_tree::SUPPORTED {
        let _ = killpg(subject, Signal::SIGKILL);
    }
    Ok(())
}
