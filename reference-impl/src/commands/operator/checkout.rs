//! Clones an optional server and runs its bootstrap commands.

use std::error::Error;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::interruption::Deferral;
use super::manifest::Install;

/// A new installation. Dropping it puts the earlier one back, unless it has been kept.
pub(crate) struct Checkout {
    folder: PathBuf,
    earlier: PathBuf,
    is_kept: bool,
    _turn: File,
    signals: Deferral,
}

impl Checkout {
    /// It is built in its final place, since a Python environment cannot be moved.
    pub(crate) fn create(install: &Install, folder: &Path) -> Result<Self, Box<dyn Error>> {
        let (earlier, signals) = (folder.with_extension("earlier"), Deferral::begin());
        let _turn =
            set_aside(folder, &earlier).map_err(|it| format!("{}: {it}", folder.display()))?;
        let checkout = Self { folder: folder.to_owned(), earlier, is_kept: false, _turn, signals };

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
    fn run(&self, name: &str, command: &mut Command) -> Result<(), Box<dyn Error>> {
        let status = command.stdin(Stdio::null()).stdout(io::stderr()).status();
        self.signals.check()?;
        match status {
            Ok(status) if status.success() => Ok(()),
            Ok(status) => {
                Err(format!("`{name}` failed ({status}), so nothing is installed").into())
            }
            Err(error) => Err(format!("`{name}` cannot be run: {error}").into()),
        }
    }
}

impl Drop for Checkout {
    fn drop(&mut self) {
        if self.is_kept {
            let _ = discard(&self.earlier);
        } else {
            let _ = discard(&self.folder);
            let _ = fs::rename(&self.earlier, &self.folder);
        }
    }
}

/// Returns the lock on the folder of all installations.
fn set_aside(folder: &Path, earlier: &Path) -> io::Result<File> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let turn = File::open(parent)?;
    if let Err(TryLockError::WouldBlock) = turn.try_lock() {
        return Err(io::Error::other("another installation is under way"));
    }
    match (folder.exists(), earlier.exists()) {
        // An installation was killed half way, and the earlier one is the last that worked.
        (true, true) => discard(folder)?,
        (true, false) => fs::rename(folder, earlier)?,
        (false, _) => {}
    }
    Ok(turn)
}

/// It is moved away first, so that what cannot be deleted is never taken for an installation.
fn discard(folder: &Path) -> io::Result<()> {
    let bin = folder.with_extension(format!("discarded-{}", std::process::id()));
    fs::rename(folder, &bin)?;
    let _ = fs::remove_dir_all(bin);
    Ok(())
}
