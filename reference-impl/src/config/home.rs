//! Hermes' home folder, and where each file that the host uses is in it.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use touchstone_support::text;

use crate::config::ConfigError;

/// The folder that holds Hermes' config, secrets and logs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    /// The home at `path`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// `$HERMES_HOME`, or else `~/.hermes`. As in Hermes, if the `active_profile` file there names
    /// a profile, the home is that profile's folder.
    pub fn from_env() -> io::Result<Self> {
        let root = env::var_os("HERMES_HOME")
            .filter(|path| !path.is_empty())
            .map(|path| path.to_str().map_or_else(|| PathBuf::from(&path), expand_tilde))
            .or_else(|| Some(env::home_dir()?.join(".hermes")))
            .ok_or_else(|| io::Error::other("there is no home folder; set HERMES_HOME"))?;
        active_profile(root).map(Self).map_err(io::Error::other)
    }

    /// The folder itself.
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn config_file(&self) -> PathBuf {
        self.0.join("config.yaml")
    }

    pub(crate) fn env_file(&self) -> PathBuf {
        self.0.join(".env")
    }

    /// Something that differs after either config file has been written or replaced.
    pub(crate) fn config_stamps(&self) -> [Option<(SystemTime, u64, u64)>; 2] {
        [self.config_file(), self.env_file()].map(|path| {
            let file = path.metadata().ok()?;
            Some((file.modified().ok()?, file.len(), file.ino()))
        })
    }

    pub(crate) fn media_cache(&self) -> PathBuf {
        self.0.join("cache/mcp-media")
    }

    pub(crate) fn state_database(&self) -> PathBuf {
        self.0.join("state.db")
    }

    pub(crate) fn approvals(&self) -> PathBuf {
        self.0.join("mcp-approvals.db")
    }

    pub(crate) fn token_folder(&self) -> PathBuf {
        self.0.join("mcp-tokens")
    }

    pub(crate) fn stderr_log(&self) -> PathBuf {
        self.0.join("logs/mcp-stderr.log")
    }

    pub(crate) fn installs(&self) -> PathBuf {
        self.0.join("mcp-installs")
    }

    /// `$HERMES_OPTIONAL_MCPS`, if that is set.
    pub(crate) fn manifests(&self) -> PathBuf {
        let named = env::var_os("HERMES_OPTIONAL_MCPS").filter(|path| !path.is_empty());
        named.map_or_else(|| self.0.join("optional-mcps"), PathBuf::from)
    }
}

/// The folder of the active profile. A bad name is an error and does not fall back on `root`, whose
/// servers and secrets may be another account's.
fn active_profile(root: PathBuf) -> Result<PathBuf, ConfigError> {
    let file = root.join("active_profile");
    if root.parent().is_some_and(|parent| parent.ends_with("profiles")) || !file.exists() {
        return Ok(root);
    }
    let name = text::read(&file, 1024).map_err(|error| ConfigError::new(&file, None, error))?;
    let name = name.trim().to_lowercase();
    let folder = root.join("profiles").join(&name);
    let message = match name.as_str() {
        "" | "default" => return Ok(root),
        _ if !name.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it)) => {
            format!("{name:?} cannot be the name of a profile")
        }
        _ if !folder.is_dir() => format!("the profile '{name}' has no folder {}", folder.display()),
        _ => return Ok(folder),
    };
    Err(ConfigError::new(&file, None, message))
}

/// A path from the config, in which `~` is the user's home folder.
pub(crate) fn expand_tilde(path: &str) -> PathBuf {
    let in_home = match path {
        "~" => env::home_dir(),
        _ => path.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest))),
    };
    in_home.unwrap_or_else(|| path.into())
}
