//! Keeps listeners and whole processes on loopback.

use std::io;
use std::net::{AddrParseError, Ipv4Addr, SocketAddr};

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

/// Reads an address to listen on. `PORT`, `:PORT` and `localhost:PORT` are on loopback.
pub fn parse_listen_address(text: &str) -> Result<SocketAddr, AddrParseError> {
    let port = text.strip_prefix("localhost:").or(text.strip_prefix(':')).unwrap_or(text);
    port.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into()).or_else(|_| text.parse())
}
