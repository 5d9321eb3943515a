//! Cuts a process off from every network but a loopback of its own.

use std::io;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

/// Moves this process, and so all its later children, into a new network namespace in which only
/// loopback is up. Where that takes a user namespace too, the user and group ids stay the same.
///
/// It fails once a second thread has started, and outside Linux. After a failure the process may be
/// half moved, so it should report the error and exit.
///
/// This guards against accidents and is no sandbox: sockets that are open already, and Unix sockets
/// in the file system, still lead out.
pub fn confine_to_loopback() -> io::Result<()> {
    system::confine_to_loopback()
}
