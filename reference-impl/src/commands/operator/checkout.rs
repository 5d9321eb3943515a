//! Clones an optional server and runs its bootstrap commands, so that a failure restores the
//! previous installation.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::interruption::SignalGuard;
use super::manifest::Install;
use crate::commands::{CommandError, CommandResult};

/// A new installation. Dropping it restores the previous one, unless [`Self::keep`] was called.
pub(crate) struct Checkout {
    folder: PathBuf,
    previous: PathBuf,
    is_kept: bool,
    _lock: File,
    signals: SignalGuard,
}

impl Checkout {
    /// It is built in its final place, since a Python environment cannot be moved.
    pub(crate) fn create(install: &Install, folder: &Path) -> CommandResult<Self> {
        let (previous, signals) = (folder.with_extension("earlier"), SignalGuard::begin());
        let _lock = back_up(folder, &previous)
            .map_err(|it| CommandError::InstallFolder(folder.into(), it))?;
        let checkout = Self { folder: folder.to_owned(), previous, is_kept: false, _lock, signals };

        let clone = ["clone", "--quiet", "--no-checkout", "--", &install.url];
        checkout.run("git clone", Command::new("git").args(clone).arg(folder))?;
        // A clone knows the other branches only by their short names.
        let revision =
            install.revision.strip_prefix("refs/heads/").filter(|it| !it.starts_with('-'));
        let revision = revision.unwrap_or(&install.revision);
        let switch = ["-c", "advice.detachedHead=false", "checkout", "-q", revision, "--"];
        checkout.run("git checkout", Command::new("git").args(switch).current_dir(folder))?;
        for line in &install.bootstrap {
            checkout
                .run(line, Command::new("/bin/sh").args(["-c", "--", line]).current_dir(folder))?;
        }
        Ok(checkout)
    }

    pub(crate) fn keep(mut self) {
        self.is_kept = true;
    }

    /// Its output goes to stderr, since stdout may be JSON.
    fn run(&self, name: &str, command: &mut Command) -> CommandResult {
        let status = command.stdin(Stdio::null()).stdout(io::stderr()).status();
        self.signals.check()?;
        let status = status.map_err(|error| CommandError::Spawn(name.to_owned(), error))?;
        if status.success() {
            Ok(())
        } else {
            Err(CommandError::InstallStep(name.into(), status).into())
        }
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        if self.is_kept {
            let _ = discard(&self.previous);
        } else {
            let _ = discard(&self.folder);
            let _ = fs::rename(&self.previous, &self.folder);
        }
    }
}

/// Moves an existing installation to `previous`. Returns the lock on the folder of all
/// installations.
fn back_up(folder: &Path, previous: &Path) -> io::Result<File> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let lock = File::open(parent)?;
    if let Err(TryLockError::WouldBlock) = lock.try_lock() {
        return Err(io::Error::other("another installation is under way"));
    }
    match (folder.exists(), previous.exists()) {
        // An installation was killed half way, so `previous` is the last one that worked.
        (true, true) => discard(folder)?,
        (true, false) => fs::rename(folder, previous)?,
        (false, _) => {}
    }
    Ok(lock)
}

/// It is moved away first, so that what cannot be deleted is never taken for an installation.
fn discard(folder: &Path) -> io::Result<()> {
    let bin = folder.with_extension(format!("discarded-{}", std::process::id()));
    fs::rename(folder, &bin)?;
    let _ = fs::remove_dir_all(bin);
    Ok(())
}
