//! The MCP part of a Hermes `config.yaml`, as typed settings. The rest of the file is left alone.
//!
//! [`Config::load`] reads a [`Home`]. An error in one server's entry leaves out that server alone,
//! and is listed in [`Config::problems`].

// `document` parses the file, and `variables` fills in `${NAME}`. From those, `server` reads each
// entry of `mcp_servers`, and `model`, `agent` and `platforms` read the other keys. `filter` applies
// an entry's `tools`, `secrets` hides its secrets, and `edit` changes the files for `hermes-ref mcp`.
mod agent;
mod confusables;
mod document;
mod edit;
pub(crate) mod filter;
pub(crate) mod home;
mod model;
pub(crate) mod naming;
pub(crate) mod platforms;
pub(crate) mod secrets;
mod server;
pub(crate) mod variables;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use touchstone_support::{suggest, text};

pub use self::agent::AgentConfig;
use self::document::{LineError, Node, Reader, Section};
pub(crate) use self::edit::Draft;
pub use self::filter::ToolFilter;
pub(crate) use self::filter::glob;
pub use self::home::Home;
pub use self::model::ModelConfig;
pub use self::naming::Naming;
pub(crate) use self::server::entry::{self, Entry};
use self::server::guards::Guards;
pub use self::server::http::{ClientCertificate, HttpConfig, OAuthConfig, Trust};
pub use self::server::recovery::{BreakerConfig, ReconnectConfig};
pub use self::server::server_requests::{ElicitationConfig, SamplingConfig};
pub use self::server::stdio::StdioConfig;
pub(crate) use self::server::stdio::split_args;
pub use self::server::{Era, ServerConfig, Transport};
pub use self::variables::Variables;

/// Hermes' key, and those in the JSON of other hosts, which can be pasted in as it is.
const SERVER_KEYS: [&str; 3] = ["mcp_servers", "mcpServers", "servers"];
/// The size limit of `config.yaml` and of `.env`.
const MAX_FILE_BYTES: u64 = 4 << 20;

/// What a [`crate::Host`] runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// The entries of `mcp_servers` that could be understood, in the file's order.
    pub servers: Vec<ServerConfig>,
    /// `mcp_tool_naming`
    pub naming: Naming,
    /// `mcp_discovery_timeout`: how long start-up waits for slow servers.
    pub discovery_timeout: Duration,
    /// The endpoint that answers sampling requests. With none, sampling is not offered.
    pub sampling_model: Option<ModelConfig>,
    /// The model and the limits of an [`crate::Agent`].
    pub agent: AgentConfig,
    /// `plugins.entries.NAME.allow_tool_override`
    pub plugin_overrides: Vec<(String, bool)>,
    /// What was wrong with the file, short of making all of it unreadable.
    pub problems: Vec<ConfigError>,
    /// The position and name of each entry that was left out for an error, and its guards if the
    /// error is elsewhere. A reload keeps such a server running while its guards are unchanged.
    pub(crate) unreadable_entries: Vec<(usize, String, Option<Guards>)>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            servers: Vec::new(),
            naming: Naming::default(),
            discovery_timeout: Duration::from_secs(10),
            sampling_model: None,
            agent: AgentConfig::default(),
            plugin_overrides: Vec::new(),
            problems: Vec::new(),
            unreadable_entries: Vec::new(),
        }
    }
}

/// Something wrong in a config file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ConfigError {
    /// The file that has the error.
    pub file: PathBuf,
    /// Counted from 1. `None` if the error is about the whole file.
    pub line: Option<u64>,
    /// What is wrong, on one line.
    pub message: String,
}

impl ConfigError {
    fn at(file: &Path, error: LineError) -> Self {
        Self::new(file, Some(error.line), error.message)
    }

    pub(crate) fn new(file: &Path, line: Option<u64>, message: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line, message: text::printable(&message.to_string()) }
    }
}

impl Config {
    /// Reads the home's `config.yaml`, with variables from its `.env` and the environment.
    /// A home without a config has no servers.
    pub fn load(home: &Home) -> Result<Self, ConfigError> {
        let file = home.config_file();
        if file.try_exists().is_ok_and(|exists| !exists) {
            let message = "there is no such file, so no servers are configured";
            let problem = ConfigError::new(&file, None, message);
            return Ok(Self { problems: vec![problem], ..Self::default() });
        }
        Self::load_text(home, &read_file(&file)?)
    }

    /// As [`Config::load`], for a running host. A missing or empty file is an error here, since it
    /// is more likely a save in progress than a wish to stop every server.
    pub(crate) fn reload(home: &Home) -> Result<Self, ConfigError> {
        match read_file(&home.config_file())? {
            text if text.trim().is_empty() => {
                Err(ConfigError::new(&home.config_file(), None, "the file is empty"))
            }
            text => Self::load_text(home, &text),
        }
    }

    fn load_text(home: &Home, text: &str) -> Result<Self, ConfigError> {
        let (variables, mut problems) = Variables::load(&home.env_file());
        let mut config = Self::parse(text, &home.config_file(), &variables)?;
        config.problems.append(&mut problems);
        Ok(config)
    }

    /// Reads the text of a config. `file` is used in messages only.
    pub fn parse(text: &str, file: &Path, variables: &Variables) -> Result<Self, ConfigError> {
        let located = |error| ConfigError::at(file, error);
        let root = Node::parse(text).map_err(located)?;
        let reader = Reader::new(variables);
        let top = reader.field(&root).section().map_err(located)?;

        let mut config = Self::default();
        let entries = entry::find_all(&top).map_err(located)?;
        for (position, (name, entry)) in entries.into_iter().enumerate() {
            match entry.read(name) {
                Ok(server) => config.servers.push(server),
                // People disable an entry that is incomplete, so that is no error.
                Err(_) if !ServerConfig::is_enabled(&entry.field) => {}
                Err(error) => {
                    reader.warn(error.followed_by(&format!("server '{name}' is left out")));
                    let guards = reader.quietly(|| entry.guards());
                    config.unreadable_entries.push((position, name.to_owned(), guards));
                }
            }
        }
        for (key, field) in top.entries().filter(|(key, it)| !entry::holds_servers(key, it)) {
            let near = suggest::nearest(key, SERVER_KEYS[..2].iter().copied());
            if field.has_confusable_key() {
                field.warn("this key is not what it looks like (it is ignored)");
            } else if near.is_some() && key.ends_with(['r', 's']) {
                field.warn("this key is not read; did you mean `mcp_servers`?");
            }
        }

        let namings = [("current", Naming::Current), ("legacy", Naming::Legacy)];
        config.naming =
            reader.or_warn(top.get("mcp_tool_naming").choice(&namings)).unwrap_or(config.naming);
        config.discovery_timeout = reader
            .or_warn(top.get("mcp_discovery_timeout").seconds())
            .unwrap_or(config.discovery_timeout);
        match ModelConfig::read_for_sampling(&top, variables) {
            Ok(model) => config.sampling_model = model,
            Err(error) => reader.warn(error.followed_by("sampling is not offered")),
        }
        config.agent = AgentConfig::read(&top, &reader, variables, located);
        // What else `plugins` may hold is for Hermes to read, so another shape is no error.
        let plugins = top.get("plugins").section().and_then(|it| it.get("entries").section());
        for (name, entry) in plugins.iter().flat_map(Section::entries) {
            let Ok(entry) = entry.section() else { continue };
            let allowed = reader.or_warn(entry.get("allow_tool_override").flag());
            config.plugin_overrides.extend(allowed.map(|allowed| (name.to_owned(), allowed)));
        }
        config.problems = reader.warnings().into_iter().map(located).collect();
        Ok(config)
    }
}

fn read_file(file: &Path) -> Result<String, ConfigError> {
    text::read(file, MAX_FILE_BYTES).map_err(|error| ConfigError::new(file, None, error))
}
