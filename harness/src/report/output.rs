//! Saves reports. No output may replace an input or another output, or leave half a file.

use std::path::{Path, PathBuf};
use std::{fs, io};

use touchstone_support::atomic::AtomicWrite;

const REPORT: AtomicWrite = AtomicWrite { mode: 0o666, sync: false };

/// Fails if an output cannot be written, or is the same file as an input or another output. Call it
/// before a long run.
pub(crate) fn check_outputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().flat_map(fs::canonicalize).collect();
    for path in outputs {
        check_writable(path)?;
        // A pipe or a device holds nothing that could be lost.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            continue;
        }
        let full = path.canonicalize().or_else(|_| {
            folder_of(path).canonicalize().map(|it| it.join(path.file_name().unwrap_or_default()))
        })?;
        if taken.iter().any(|other| *other == full || is_same_file(other, &full)) {
            return Err(io::Error::other(format!(
                "{} is given twice, and would be overwritten",
                path.display()
            )));
        }
        taken.push(full);
    }
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let inode = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    inode(one).is_some_and(|one| Some(one) == inode(other))
}

/// Replaces a report in one step, so that the earlier one survives a failed write.
pub(crate) fn save(path: &Path, text: &str) -> io::Result<()> {
    let write = || {
        // A link, a pipe or a device is written through and not replaced.
        if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, text);
        }
        fs::create_dir_all(folder_of(path))?;
        REPORT.replace(path, text.as_bytes())
    };
    write().map_err(|error| cannot_write(path, &error))
}

fn check_writable(path: &Path) -> io::Result<()> {
    let check = || match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) => Ok(()),
        _ => fs::create_dir_all(folder_of(path)).and_then(|()| REPORT.prepare(path, b"").map(drop)),
    };
    check().map_err(|error| cannot_write(path, &error))
}

fn cannot_write(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {}", path.display(), error.kind()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
