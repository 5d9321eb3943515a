//! A file with a random secret, which the first process that needs it makes.

use std::fs::DirBuilder;
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

use touchstone_support::atomic::AtomicWrite;

use super::net;

/// Of processes that make it at once, the first wins and the others keep its secret.
pub(crate) fn create_if_missing(path: &Path) -> io::Result<()> {
    let (false, Some(folder)) = (path.try_exists()?, path.parent()) else { return Ok(()) };
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let file = AtomicWrite::SECRET.prepare(path, net::random_token()?.as_bytes())?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}
