//! Notices a panic of Touchstone's own, so that it is blamed on neither the subject nor the user.
//!
//! Tokio swallows a panic in a task. If that task read the subject's replies, the subject would seem
//! to hang.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{panic, thread};

use touchstone_support::lock;

/// The name of the threads on which a panic is the simulated host's, and so is a finding.
pub(crate) const SIMULATION_THREAD: &str = "simulation";
/// As any Rust program exits after a panic.
const EXIT_STATUS: u8 = 101;

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Runs a whole command. A panic on any thread overrides its exit status.
pub(crate) fn watching(command: impl FnOnce() -> ExitCode) -> ExitCode {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if thread::current().name() != Some(SIMULATION_THREAD) {
            record(about.to_string());
        }
        usual(about);
    }));
    let status = command();
    if count() == 0 {
        return status;
    }
    let _ =
        writeln!(io::stderr(), "Touchstone panicked. That is a bug of its own: please report it.");
    EXIT_STATUS.into()
}

pub(crate) fn record(message: String) {
    lock(&MESSAGES).push(message);
}

pub(crate) fn count() -> usize {
    lock(&MESSAGES).len()
}

/// The first panic since [`count`] returned `earlier`.
pub(crate) fn since(earlier: usize) -> Option<String> {
    lock(&MESSAGES).get(earlier).cloned()
}

#[cfg(test)]
mod tests {
    use std::env;
    use std::process::Command;

    use super::*;

    /// The hook is the whole process's, so the test runs itself again in a process of its own.
    #[test]
    fn a_swallowed_panic_is_noticed_and_is_not_bad_usage() {
        if env::var_os("IS_ALONE").is_none() {
            let mut alone = Command::new(env::current_exe().unwrap());
            let output = alone.arg("a_swallowed_panic").env("IS_ALONE", "1").output().unwrap();
            return assert!(output.status.success(), "{output:?}");
        }
        let status = watching(|| {
            let simulation = thread::Builder::new().name(SIMULATION_THREAD.to_owned());
            simulation.spawn(|| panic!("the host's")).unwrap().join().unwrap_err();
            thread::spawn(|| panic!("ours")).join().unwrap_err();
            ExitCode::from(2)
        });
        assert_eq!((status, count()), (ExitCode::from(101), 1));
        assert!(since(0).unwrap().ends_with("ours"));
    }
}
