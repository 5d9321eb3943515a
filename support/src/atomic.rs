//! Writes a file under a temporary name and renames it, so that a reader never sees half of it.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// How a file is written. Its folder must exist.
#[derive(Clone, Copy, Debug)]
pub struct AtomicWrite {
    /// The file's permissions, less the umask. It has them before any byte is written.
    pub mode: u32,
    /// Whether to `fsync` before the rename, so that a power cut cannot leave the file empty.
    pub sync: bool,
}

impl AtomicWrite {
    /// For credentials: readable by the owner alone, and synced.
    pub const SECRET: Self = Self { mode: 0o600, sync: true };

    /// Creates or replaces `path`. A symbolic link is replaced, and not followed.
    pub fn replace(self, path: &Path, contents: &[u8]) -> io::Result<()> {
        Ok(self.prepare(path, contents)?.persist(path).map(drop)?)
    }

    /// Writes `contents` to a temporary file beside `path`, for the caller to persist or drop.
    pub fn prepare(self, path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut file = Builder::new()
            .permissions(Permissions::from_mode(self.mode))
            .tempfile_in(folder.unwrap_or(Path::new(".")))?;
        file.write_all(contents)?;
        if self.sync {
            file.as_file().sync_all()?;
        }
        Ok(file)
    }
}
