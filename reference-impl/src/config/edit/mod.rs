//! Edits of `config.yaml` and `.env`, for the `hermes-ref mcp` commands. A [`Draft`] tries them out in
//! memory. Saving repeats them on the files as they are by then, under a lock, and replaces each
//! file atomically.

mod file;
mod jsonc;
mod secrets;
mod value;
mod yaml;

use std::fs::{DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::Value;
use touchstone_support::{suggest, text};

use self::file::Replacement;
use self::secrets::Assignment;
use self::value::{map_scalars, meaning};
use super::variables::dotenv;
use super::{Config, ConfigError, Entry, Home, MAX_FILE_BYTES, SERVER_KEYS, Variables};

/// A home's config, with the changes that have not been saved yet.
pub(crate) struct Draft {
    home: Home,
    original: String,
    text: String,
    variables: Variables,
    /// Those of `variables` that come from `.env`.
    stored_names: Vec<String>,
    env_problems: Vec<ConfigError>,
    /// A path from the top of the file to a server or into it, and its value. `None` removes it.
    changes: Vec<(Vec<String>, Option<Value>)>,
    /// For `.env`.
    assignments: IndexMap<String, Assignment>,
}

impl Draft {
    pub(crate) fn open(home: &Home) -> Result<Self, ConfigError> {
        let text = read_or_empty(&home.config_file())?;
        let env = read_or_empty(&home.env_file()).unwrap_or_default();
        let (variables, env_problems) = Variables::load(&home.env_file());
        Ok(Self {
            stored_names: dotenv::read(&env).0.iter().map(|it| it.name.to_owned()).collect(),
            home: home.clone(),
            original: text.clone(),
            text,
            variables,
            env_problems,
            changes: Vec::new(),
            assignments: IndexMap::new(),
        })
    }

    pub(crate) fn home(&self) -> &Home {
        &self.home
    }

    pub(crate) fn variables(&self) -> &Variables {
        &self.variables
    }

    pub(crate) fn config(&self) -> Result<Config, ConfigError> {
        Config::parse(&self.text, &self.home.config_file(), &self.variables)
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry>, ConfigError> {
        Entry::all(&self.text, &self.home.config_file(), &self.variables)
    }

    /// The errors outside the entries, such as a misspelt `mcp_servers` or a bad line in `.env`.
    pub(crate) fn general_problems(&self) -> Result<Vec<ConfigError>, ConfigError> {
        let (entries, mut problems) = (self.entries()?, self.config()?.problems);
        let known =
            entries.iter().flat_map(|it| it.warnings.iter().chain(it.server.as_ref().err()));
        problems
            .retain(|problem| !known.clone().any(|it| problem.message.starts_with(&it.message)));
        problems.extend(self.env_problems.iter().cloned());
        Ok(problems)
    }

    pub(crate) fn find(&self, name: &str) -> Result<Option<Entry>, ConfigError> {
        Ok(self.entries()?.into_iter().find(|entry| entry.name == name))
    }

    /// As [`Draft::find`], but an unknown name is an error with a suggestion.
    pub(crate) fn entry(&self, name: &str) -> Result<Entry, ConfigError> {
        if let Some(entry) = self.find(name)? {
            return Ok(entry);
        }
        let entries = self.entries()?;
        let hint = suggest::hint(name, entries.iter().map(|entry| entry.name.as_str()));
        Err(self.error(None, format!("there is no server '{name}'; {hint}")))
    }

    /// Sets or removes what `keys` lead to in a server's entry. With no keys, that is the entry.
    pub(crate) fn set(
        &mut self,
        server: &str,
        keys: &[&str],
        value: Option<Value>,
    ) -> Result<(), ConfigError> {
        let entry = self.find(server)?;
        let section = entry.as_ref().map_or(SERVER_KEYS[0], |entry| entry.section);
        let path = Vec::from_iter([section, server].iter().chain(keys).map(ToString::to_string));
        self.change(path, value, entry.map(|entry| entry.line))
    }

    pub(crate) fn save(&mut self) -> Result<(), ConfigError> {
        self.stage()?.commit()
    }

    /// Applies the changes to the files as they are now, since the user may have taken a while, and
    /// writes the results beside them. The home stays locked until the result is committed or
    /// dropped.
    pub(crate) fn stage(&mut self) -> Result<Staged, ConfigError> {
        let _lock = self.lock().map_err(|error| ConfigError::new(self.home.path(), None, error))?;
        let (config_file, env_file) = (self.home.config_file(), self.home.env_file());
        *self = self.rebased()?;
        let config = Some(self.text.clone()).filter(|text| *text != self.original);
        let env = (!self.assignments.is_empty()).then(|| self.changed_env()).transpose()?;

        let mut replacements = Vec::new();
        // `.env` goes first, so that a running host never reads an entry without its variables.
        for (path, text, is_secret) in [(env_file, env, true), (config_file, config, false)] {
            let Some(text) = text else { continue };
            let replacement = match text.len() as u64 {
                ..=MAX_FILE_BYTES => Replacement::prepare(&path, &text, is_secret),
                _ => Err(io::Error::other(text::ReadError::TooLarge { limit: MAX_FILE_BYTES })),
            };
            let replacement = replacement.map_err(|error| not_saved(&path, error))?;
            replacements.push((path, replacement));
        }
        Ok(Staged { replacements, _lock })
    }

    /// The same changes, made to the files as they are now.
    fn rebased(&self) -> Result<Self, ConfigError> {
        let mut fresh = Self::open(&self.home)?;
        let [then, now] = [self, &fresh].map(|it| meaning(&it.original).unwrap_or_default());
        let rename = fresh.reassign(self)?;
        for (path, value) in &self.changes {
            let (section, server) = (&path[0], &path[1]);
            if then[section][server] != now[section][server] {
                let message = format!("'{server}' was edited meanwhile, so nothing is saved");
                return Err(self.error(None, message));
            }
            fresh.change(path.clone(), value.as_ref().map(|it| map_scalars(it, &rename)), None)?;
        }
        Ok(fresh)
    }

    fn change(
        &mut self,
        path: Vec<String>,
        value: Option<Value>,
        line: Option<u64>,
    ) -> Result<(), ConfigError> {
        let edited = yaml::edit(&self.text, &path, value.as_ref());
        let why = "an anchor, a merge key or a repeated key may share it; edit the file by hand";
        let message = format!("{} cannot be changed without changing more: {why}", path.join("."));
        self.text = edited.ok_or_else(|| self.error(line, message))?;
        self.changes.push((path, value));
        Ok(())
    }

    /// The folder itself is locked, since the files in it are replaced.
    fn lock(&self) -> io::Result<File> {
        DirBuilder::new().recursive(true).mode(0o700).create(self.home.path())?;
        let folder = File::open(self.home.path())?;
        // Some network file systems cannot, and an edit is still atomic there.
        let _ = folder.lock();
        Ok(folder)
    }

    fn error(&self, line: Option<u64>, message: String) -> ConfigError {
        ConfigError::new(&self.home.config_file(), line, message)
    }
}

/// A draft that has been written to temporary files, which [`Staged::commit`] renames into place.
pub(crate) struct Staged {
    replacements: Vec<(PathBuf, Replacement)>,
    _lock: File,
}

impl Staged {
    pub(crate) fn commit(self) -> Result<(), ConfigError> {
        self.replacements.into_iter().try_for_each(|(path, replacement)| {
            replacement.commit().map_err(|error| not_saved(&path, error))
        })
    }
}

fn not_saved(file: &Path, error: io::Error) -> ConfigError {
    ConfigError::new(file, None, format!("not saved: {error}"))
}

fn read_or_empty(file: &Path) -> Result<String, ConfigError> {
    match text::read(file, MAX_FILE_BYTES) {
        Err(error) if error.is_not_found() => Ok(String::new()),
        read => read.map_err(|error| ConfigError::new(file, None, error)),
    }
}
