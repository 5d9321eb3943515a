use std::path::{Path, PathBuf};
use std::{env, io};

/// The folder that holds Hermes' config, secrets and logs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home(PathBuf);

impl Home {
    /// The home at `path`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// `$HERMES_HOME`, or else `~/.hermes`.
    pub fn from_env() -> io::Result<Self> {
        env::var_os("HERMES_HOME")
            .filter(|path| !path.is_empty())
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".hermes")))
            .map(Self)
            .ok_or_else(|| io::Error::other("there is no home folder; set HERMES_HOME"))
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

    pub(crate) fn stderr_log(&self) -> PathBuf {
        self.0.join("logs/mcp-stderr.log")
    }
}
