//! The reaper, `mcp-keeper` in a process list: a small process between the host and a stdio server.
//! It ends all the server's descendants when the server or the host is gone, even if the host was
//! killed and a descendant has detached.
//!
//! The reaper is the host's own program, started again with a hidden flag. Without
//! [`run_if_requested`], or outside Linux, the host ends the server's process group only.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, thread};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::signal::{SigSet, Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpid, getppid};
use touchstone_support::process_tree;

const FLAG: &str = "__keep-server";
/// With this flag, the reaper starts the server only once its stdin has input.
const STANDBY_FLAG: &str = "__keep-server-later";
/// Tells the reaper to kill everything now. SIGKILL would end only the reaper.
pub(super) const KILL_ALL: Signal = Signal::SIGUSR1;
const PARENT_DIED: Signal = Signal::SIGHUP;
/// How long processes get to tidy up once the host or the server is gone.
const GRACE: Duration = Duration::from_secs(1);

static AVAILABLE: AtomicBool = AtomicBool::new(false);

/// Acts as a reaper if this process was started as one. Call it first thing in `main`, and exit
/// with the status if it returns one. Otherwise it lets the host start this program as a reaper.
pub fn run_if_requested() -> Option<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [flag, host, program, arguments @ ..] if flag == FLAG || flag == STANDBY_FLAG => {
            let host = Pid::from_raw(host.to_str()?.parse().ok()?);
            let status = run(host, Command::new(program).args(arguments), flag == STANDBY_FLAG)
                .unwrap_or_else(|error| {
                    let _ = writeln!(io::stderr(), "cannot run {}: {error}", program.display());
                    127
                });
            Some(ExitCode::from(status))
        }
        _ => {
            AVAILABLE.store(process_tree::SUPPORTED, Ordering::Relaxed);
            None
        }
    }
}

/// A command that runs `program` under a reaper, if this program can be one.
pub(super) fn command(program: &Path, is_standby: bool) -> Option<tokio::process::Command> {
    let own = process_tree::own_program().ok().filter(|_| AVAILABLE.load(Ordering::Relaxed))?;
    let mut command = tokio::process::Command::new(own);
    command
        .args([if is_standby { STANDBY_FLAG } else { FLAG }, &process::id().to_string()])
        .arg(program);
    Some(command)
}

/// The reaper's main loop. Returns the server's exit status once no descendant is left.
fn run(host: Pid, server: &mut Command, is_standby: bool) -> io::Result<u8> {
    let watched = [Signal::SIGCHLD, Signal::SIGTERM, KILL_ALL, PARENT_DIED];
    let mut signals = signal_hook::iterator::Signals::new(watched.map(|signal| signal as i32))?;
    SigSet::from_iter(watched).thread_unblock()?;
    // `killall -9` on the host's name must not take its reapers too.
    process_tree::rename(c"mcp-keeper");
    process_tree::adopt_orphans()?;
    process_tree::signal_on_parent_death(PARENT_DIED)?;
    if getppid() != host || is_standby && !wait_for_input()? {
        return Ok(0);
    }
    let server = Pid::from_raw(server.process_group(0).spawn()?.id().cast_signed());
    let _ = process_tree::release_stdio();

    // Short, since the host learns of the server's death only when the reaper exits.
    let (mut status, mut childrens_grace) = (None, GRACE / 10);
    for signal in signals.forever().filter_map(|number| Signal::try_from(number).ok()) {
        match signal {
            KILL_ALL => break,
            // The server has just seen its stdin close, and gets a moment to act on that.
            PARENT_DIED if getppid() != host => raise_later(GRACE, &[Signal::SIGTERM, KILL_ALL]),
            Signal::SIGTERM if status.is_none() => {
                // A launcher dies of this at once, while the real server behind it tidies up.
                childrens_grace = GRACE;
                let _ = killpg(server, Signal::SIGTERM);
            }
            Signal::SIGCHLD => {
                let was_running = status.is_none();
                if !reap(server, &mut status) {
                    break;
                }
                if was_running && status.is_some() {
                    let _ = killpg(server, Signal::SIGTERM);
                    process_tree::signal_children(Signal::SIGTERM);
                    raise_later(childrens_grace, &[KILL_ALL]);
                }
            }
            _ => {}
        }
    }
    process_tree::kill_descendants();
    Ok(status.unwrap_or(128 + Signal::SIGKILL as u8))
}

/// Waits for input and leaves it unread. Returns false if the host has closed stdin instead.
fn wait_for_input() -> io::Result<bool> {
    let stdin = io::stdin();
    let mut input = [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)];
    match poll(&mut input, PollTimeout::NONE) {
        Ok(_) => Ok(input[0].revents() == Some(PollFlags::POLLIN)),
        // A signal to end, or the end of the thread that started us. The host starts another.
        Err(Errno::EINTR) => Ok(false),
        Err(error) => Err(error.into()),
    }
}

/// Collects the children that have ended, notes the server's status as a shell would give it, and
/// returns whether any child is left.
fn reap(server: Pid, status: &mut Option<u8>) -> bool {
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => return true,
            Ok(WaitStatus::Exited(pid, code)) if pid == server => *status = Some(code as u8),
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == server => {
                *status = Some(128 + signal as u8)
            }
            Ok(_) => {}
            Err(_) => return false,
        }
    }
}

fn raise_later(pause: Duration, signals: &'static [Signal]) {
    thread::spawn(move || {
        for signal in signals {
            thread::sleep(pause);
            let _ = kill(getpid(), *signal);
        }
    });
}
