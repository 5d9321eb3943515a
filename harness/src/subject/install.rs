//! Puts a third-party subject into the cache folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Folder, Subject};
use crate::types::InputError;

/// Written last, so that a broken-off installation does not count as one.
const RECEIPT: &str = "touchstone-receipt.json";

/// What to install into the subject's folder in the cache, which templates know as `install_dir`.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(title = "Installation")]
pub(super) enum Install {
    /// A Python virtual environment.
    Python {
        /// The packages, as arguments of `pip install`.
        packages: Vec<String>,
        /// The Python versions that will do, such as `"3.12"`. Default: that of `python3`.
        #[serde(default)]
        versions: Vec<String>,
    },
    /// Packages in `node_modules`, and a link to Node at `bin/node`. npm runs no install scripts.
    Npm {
        /// The packages, as arguments of `npm install`.
        packages: Vec<String>,
        /// The lowest major version of Node that will do. Default: any.
        #[serde(default)]
        node: u32,
    },
    /// The programs of a crate, in `bin`.
    Cargo {
        /// The crate, as an argument of `cargo install`.
        package: String,
        /// The Cargo features to build with. The default features are off.
        #[serde(default)]
        features: Vec<String>,
    },
    /// An unoptimised build of one Rust file, as `bin/adapter`.
    Rust {
        /// The file's path, relative to the subject file's folder.
        source: String,
        /// The lines of `[dependencies]` in a `Cargo.toml`.
        dependencies: String,
    },
}

impl Subject {
    /// Where the subject is or would be installed. `None` if it needs no installing.
    pub(crate) fn install_dir(&self) -> Option<PathBuf> {
        self.install.as_ref()?;
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = variable("TOUCHSTONE_CACHE")
            .or_else(|| Some(variable("XDG_CACHE_HOME")?.join("touchstone")))
            .or_else(|| Some(env::home_dir()?.join(".cache/touchstone")))?;
        std::path::absolute(cache.join("subjects").join(&self.install_as)).ok()
    }

    pub(crate) fn is_installed(&self) -> bool {
        // The interpreter is a link, which dangles once the system's own is gone.
        let is_whole = |folder: PathBuf| {
            ["bin/python", "bin/node", ".crates.toml"].iter().any(|link| folder.join(link).exists())
                && fs::read_to_string(folder.join(RECEIPT))
                    .is_ok_and(|stored| self.receipt().is_ok_and(|receipt| receipt == stored))
        };
        self.install.is_none() || self.install_dir().is_some_and(is_whole)
    }

    pub(crate) fn require_installed(&self) -> Result<(), InputError> {
        if self.is_installed() {
            return Ok(());
        }
        let selector =
            shlex::try_quote(self.selector.last().unwrap_or(&self.name)).unwrap_or_default();
        Err(InputError::new(format!("the subject {} is not installed", self.name))
            .with_help(format!("run `touchstone subjects install {selector}`")))
    }

    /// Installs the subject, unless that has been done. The tools' output goes to stderr.
    pub(crate) fn install(&self) -> io::Result<()> {
        let Some(install) = &self.install else { return Ok(()) };
        let folder = self
            .install_dir()
            .ok_or_else(|| io::Error::other("there is no cache folder; set TOUCHSTONE_CACHE"))?;
        folder.parent().map_or(Ok(()), fs::create_dir_all)?;
        let lock = File::create(folder.with_file_name(format!(".{}.lock", self.install_as)))?;
        lock.lock()?;
        if self.is_installed() {
            return Ok(());
        }
        // Made first, so that a source which is edited during the build counts as not installed.
        let receipt = self.receipt()?;
        match install {
            Install::Python { packages, versions } => install_python(&folder, packages, versions)?,
            Install::Npm { packages, node } => install_npm(&folder, packages, *node)?,
            Install::Cargo { package, features } => run(Command::new("cargo")
                .args([
                    "install",
                    "--quiet",
                    "--locked",
                    "--force",
                    "--no-default-features",
                    "--features",
                ])
                .args([&*features.join(","), "--root"])
                .arg(&folder)
                .args(["--", package])
                // A project's own settings for Cargo are not meant for this crate.
                .current_dir(env::temp_dir()))?,
            Install::Rust { source, dependencies } => {
                install_rust(&folder, &self.folder.read(source)?, dependencies)?;
            }
        }
        fs::write(folder.join(RECEIPT), receipt)
    }

    /// All that the installation is made from. It is stale once this changes.
    fn receipt(&self) -> io::Result<String> {
        let mut receipt = serde_json::json!({"format": 1, "install": self.install});
        if let Some(Install::Rust { source, .. }) = &self.install {
            receipt["source"] = self.folder.read(source)?.into();
        }
        Ok(receipt.to_string())
    }
}

impl Folder {
    fn read(&self, name: &str) -> io::Result<String> {
        let text = match self {
            Self::OnDisk(folder) => fs::read_to_string(folder.join(name)),
            Self::Embedded(files) => (files.iter().find(|(path, _)| *path == name))
                .map(|(_, text)| (*text).to_owned())
                .ok_or_else(|| io::ErrorKind::NotFound.into()),
        };
        text.map_err(|error| io::Error::new(error.kind(), format!("{name}: {error}")))
    }
}

/// The package and its `target` stay in the folder, so that an edit rebuilds only the one file.
fn install_rust(folder: &Path, source: &str, dependencies: &str) -> io::Result<()> {
    // `[workspace]` keeps it out of any workspace that the cache folder lies in.
    const MANIFEST: &str = "[package]\nname = 'adapter'\nedition = '2024'\n\
        [workspace]\n[profile.dev]\ndebug = false\n[dependencies]\n";
    let package = folder.join("package");
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), format!("{MANIFEST}{dependencies}"))?;
    fs::write(package.join("src/main.rs"), source)?;
    run(Command::new("cargo")
        .args(["install", "--quiet", "--debug", "--force", "--path", ".", "--target-dir", "target"])
        .arg("--root")
        .arg(folder)
        .current_dir(package))
}

fn install_python(folder: &Path, packages: &[String], versions: &[String]) -> io::Result<()> {
    run(Command::new(find_python(versions)?).args(["-m", "venv", "--clear"]).arg(folder))?;
    run(Command::new(folder.join("bin/python"))
        .args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--"])
        .args(packages))
}

fn install_npm(folder: &Path, packages: &[String], least_node: u32) -> io::Result<()> {
    let (node, npm) = (find_node(least_node)?, which::which("npm"));
    let npm = npm.map_err(|_| io::Error::other("npm was not found on PATH"))?;
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder.join("bin"))?;
    std::os::unix::fs::symlink(node, folder.join("bin/node"))?;
    // Packages' own scripts would run unconfined, and some download more.
    run(Command::new(npm)
        .args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"])
        .arg("--prefix")
        .arg(folder)
        .arg("--")
        .args(packages))
}

/// The real binary, since a version manager's shim may not work in a scratch home.
fn find_node(least: u32) -> io::Result<PathBuf> {
    let ask = |program: PathBuf| {
        let script = "process.versions.node + ' ' + process.execPath";
        let output = Command::new(program).args(["-p", script]).output().ok()?;
        let output = String::from_utf8(output.stdout).ok()?;
        let (version, path) = output.trim().split_once(' ')?;
        (version.split('.').next()?.parse::<u32>().ok()? >= least).then(|| path.into())
    };
    which::which_all("node").into_iter().flatten().find_map(ask).ok_or_else(|| {
        io::Error::other(format!("no Node of version {least} or later was found on PATH"))
    })
}

fn find_python(versions: &[String]) -> io::Result<String> {
    let version_of = |program: &String| {
        let output = Command::new(program)
            .args(["-c", "import sys; print('%d.%d' % sys.version_info[:2])"])
            .output()
            .ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    ["python3".to_owned()]
        .into_iter()
        .chain(versions.iter().map(|version| format!("python{version}")))
        .find(|program| {
            version_of(program)
                .is_some_and(|version| versions.is_empty() || versions.contains(&version))
        })
        .ok_or_else(|| {
            io::Error::other(format!("no Python {} was found on PATH", versions.join(" or ")))
        })
}

fn run(command: &mut Command) -> io::Result<()> {
    let status = command.stdin(Stdio::null()).stdout(io::stderr()).status()?;
    let words: Vec<_> = command.get_args().take(3).map(|word| word.to_string_lossy()).collect();
    let shown = format!("{} {}", Path::new(command.get_program()).display(), words.join(" "));
    if status.success() {
        Ok(())
    } else {
        Err(io::Error::other(format!("`{shown}` failed ({status})")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::types::Source;

    fn rust_subject(folder: Folder) -> Subject {
        let text = "format: 1\nname: own\ncommand: [adapter]\n\
            install: {rust: {source: adapter.rs, dependencies: ''}}";
        Subject::parse(Source { name: "subject.yaml".into(), text: text.into() }, folder).unwrap()
    }

    #[test]
    fn an_edit_of_a_rust_source_changes_the_receipt() {
        let folder = tempfile::tempdir().unwrap();
        let on_disk = rust_subject(Folder::OnDisk(folder.path().to_owned()));
        let embedded = rust_subject(Folder::Embedded(&[("adapter.rs", "fn main() {}")]));
        assert!(on_disk.receipt().unwrap_err().to_string().starts_with("adapter.rs: "));

        fs::write(folder.path().join("adapter.rs"), "fn main() {}").unwrap();
        assert_eq!(on_disk.receipt().unwrap(), embedded.receipt().unwrap());
        fs::write(folder.path().join("adapter.rs"), "fn main() { todo!() }").unwrap();
        assert_ne!(on_disk.receipt().unwrap(), embedded.receipt().unwrap());
    }

    #[test]
    fn a_rust_source_is_built_again_after_an_edit() {
        let folder = tempfile::tempdir().unwrap();
        for word in ["first", "second"] {
            install_rust(folder.path(), &format!("fn main() {{ print!({word:?}) }}"), "").unwrap();
            let output = Command::new(folder.path().join("bin/adapter")).output().unwrap();
            assert_eq!(output.stdout, word.as_bytes());
        }
        assert!(folder.path().join(".crates.toml").exists(), "`is_installed` looks for it");
    }
}
