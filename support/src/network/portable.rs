//! The stand-in for systems without network namespaces. It always fails.

use std::io;

pub(super) fn confine_to_loopback() -> io::Result<()> {
    let reason = "confining a process to loopback needs network namespaces, which only Linux has";
    Err(io::Error::new(io::ErrorKind::Unsupported, reason))
}
