//! Temporary folders for sockets and homes.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs, io};

use tempfile::TempDir;

/// A private folder whose path is short enough for a Unix socket, which takes about 100 bytes.
pub(crate) fn scratch_folder() -> io::Result<TempDir> {
    let temp = std::path::absolute(env::temp_dir()).ok().filter(|it| it.as_os_str().len() <= 70);
    let mut builder = tempfile::Builder::new();
    builder.prefix("touchstone-").permissions(fs::Permissions::from_mode(0o700));
    builder.tempdir_in(temp.unwrap_or_else(|| "/tmp".into()))
}
