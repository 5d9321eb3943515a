//! Reads the manifests of optional servers, in the format of Hermes'
//! `optional-mcps/NAME/manifest.yaml`, and builds a config entry from one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_saphyr::{Spanned, UserMessageFormatter};
use touchstone_support::text;

use crate::config::variables::network::is_network_variable;
use crate::config::{ConfigError, Home};

const BUILT_IN: [(&str, &str); 1] =
    [("tickets/manifest.yaml", include_str!("../../../optional-mcps/tickets/manifest.yaml"))];
const FILE_NAME: &str = "manifest.yaml";
const MAX_FILE_BYTES: u64 = 1 << 20;
const INSTALL_DIR: &str = "${INSTALL_DIR}";
/// Hermes loads `.env` into its own environment, where these would decide what code it runs.
const RESERVED_NAMES: [&str; 8] =
    ["BASH_ENV", "BROWSER", "EDITOR", "ENV", "PAGER", "PATH", "SHELL", "VISUAL"];
const RESERVED_PREFIXES: [&str; 11] = [
    "DYLD_",
    "GIT_EXEC",
    "GIT_SHELL",
    "GIT_SSH",
    "HERMES_CONFIG",
    "HERMES_ENV",
    "HERMES_HOME",
    "HERMES_PROFILE",
    "LD_",
    "NODE_",
    "PYTHON",
];

/// An optional server. Unknown keys are ignored, as Hermes ignores ours.
#[derive(Deserialize)]
pub(crate) struct Manifest {
    name: Spanned<String>,
    pub(crate) description: String,
    pub(crate) source: Option<String>,
    transport: Spanned<Transport>,
    auth: Option<Auth>,
    install: Option<Spanned<Install>>,
    pub(crate) tools: Option<Tools>,
    pub(crate) post_install: Option<String>,
}

#[derive(Deserialize)]
struct Transport {
    #[serde(rename = "type")]
    kind: TransportKind,
    command: Option<String>,
    args: Option<Vec<String>>,
    env: Option<IndexMap<String, String>>,
    url: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TransportKind {
    Stdio,
    Http,
}

#[derive(Deserialize)]
struct Auth {
    #[serde(rename = "type")]
    kind: Option<AuthKind>,
    env: Option<Vec<Variable>>,
    env_var: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AuthKind {
    ApiKey,
    Oauth,
    None,
}

#[derive(Deserialize)]
pub(crate) struct Variable {
    pub(crate) name: Spanned<String>,
    pub(crate) prompt: Option<String>,
    #[serde(default = "yes")]
    pub(crate) required: bool,
    #[serde(default = "yes")]
    pub(crate) secret: bool,
    pub(crate) default: Option<String>,
}

fn yes() -> bool {
    true
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Install {
    #[serde(rename = "type")]
    kind: InstallKind,
    pub(crate) url: String,
    #[serde(rename = "ref")]
    pub(crate) revision: String,
    #[serde(default)]
    pub(crate) bootstrap: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum InstallKind {
    Git,
}

#[derive(Deserialize)]
pub(crate) struct Tools {
    pub(crate) default_enabled: Option<Vec<String>>,
    pub(crate) default_excluded: Option<Vec<String>>,
    /// An extension that Hermes does not read.
    pub(crate) require_approval: Option<Vec<String>>,
}

/// The built-in manifests and those in the home, by name, and the errors of any that cannot be
/// read.
pub(crate) fn catalog(home: &Home) -> (IndexMap<String, Manifest>, Vec<ConfigError>) {
    let (folder, mut files, mut problems) = (home.manifests(), Vec::new(), Vec::new());
    match fs::read_dir(&folder) {
        Ok(entries) => files.extend(entries.flatten().map(|entry| entry.path().join(FILE_NAME))),
        Err(error)
            if error.kind() == io::ErrorKind::NotFound && folder.starts_with(home.path()) => {}
        Err(error) => problems.push(ConfigError::new(&folder, None, error)),
    }
    files.retain(|file: &PathBuf| file.exists());
    files.sort();
    let built_in = BUILT_IN.iter().map(|(file, text)| Manifest::parse(text, Path::new(file)));
    let mut manifests = IndexMap::new();
    for read in built_in.chain(files.iter().map(|file| Manifest::load(file))) {
        match read {
            Ok(manifest) => drop(manifests.insert(manifest.name().to_owned(), manifest)),
            Err(problem) => problems.push(problem),
        }
    }
    manifests.sort_keys();
    (manifests, problems)
}

impl Manifest {
    /// From a file, or from a folder that holds one.
    pub(crate) fn load(path: &Path) -> Result<Self, ConfigError> {
        let file = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
        let text =
            text::read(&file, MAX_FILE_BYTES).map_err(|it| ConfigError::new(&file, None, it))?;
        Self::parse(&text, &file)
    }

    fn parse(text: &str, file: &Path) -> Result<Self, ConfigError> {
        #[derive(Deserialize)]
        struct Header {
            manifest_version: Spanned<String>,
        }
        let unreadable = |error: serde_saphyr::Error| {
            let line = error.location().map(|location| location.line());
            ConfigError::new(file, line, error.render_with_formatter(&UserMessageFormatter))
        };
        let options = || serde_saphyr::options! { with_snippet: false };
        let Header { manifest_version: version } =
            serde_saphyr::from_str_with_options(text, options()).map_err(unreadable)?;
        if version.value != "1" {
            let message = format!("this release reads manifest_version 1, not {}", version.value);
            return Err(ConfigError::new(file, Some(version.defined.line()), message));
        }
        let manifest: Self =
            serde_saphyr::from_str_with_options(text, options()).map_err(unreadable)?;
        match manifest.find_error() {
            Some((line, message)) => Err(ConfigError::new(file, Some(line), message)),
            None => Ok(manifest),
        }
    }

    /// The line and the message of the first rule that the manifest breaks.
    fn find_error(&self) -> Option<(u64, &'static str)> {
        let is_word = |text: &str, others: &str| {
            !text.is_empty()
                && text.chars().all(|it| it.is_ascii_alphanumeric() || others.contains(it))
        };
        let Spanned { value: transport, defined: at, .. } = &self.transport;
        if !is_word(self.name(), "_-") {
            let line = self.name.defined.line();
            return Some((line, "a name holds only letters, digits, `_` and `-`"));
        }
        match transport.kind {
            TransportKind::Stdio if transport.command.is_none() => {
                return Some((at.line(), "a stdio transport needs `command`"));
            }
            TransportKind::Http if transport.url.is_none() => {
                return Some((at.line(), "an http transport needs `url`"));
            }
            _ => {}
        }
        let mut words = transport.command.iter().chain(transport.args.iter().flatten());
        match &self.install {
            None if words.any(|word| word.contains(INSTALL_DIR)) => {
                return Some((at.line(), "${INSTALL_DIR} is used, and `install` is missing"));
            }
            Some(Spanned { value: Install { url, revision, .. }, defined, .. })
                if [url, revision].iter().any(|word| word.is_empty() || word.starts_with('-')) =>
            {
                return Some((defined.line(), "`url` and `ref` cannot be empty or start with `-`"));
            }
            _ => {}
        }
        self.variables().iter().find_map(|Variable { name, .. }| {
            let (line, name) = (name.defined.line(), name.value.as_str());
            if !is_word(name, "_") || name.starts_with(|first: char| first.is_ascii_digit()) {
                return Some((line, "this cannot be the name of a variable"));
            }
            let is_reserved = RESERVED_NAMES.contains(&name)
                || name.to_uppercase().ends_with("_PROXY")
                || is_network_variable(name)
                || RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
            is_reserved
                .then_some((line, "this variable would steer other programs, so it is not set"))
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name.value
    }

    pub(crate) fn transport(&self) -> TransportKind {
        self.transport.value.kind
    }

    pub(crate) fn auth(&self) -> AuthKind {
        self.auth.as_ref().and_then(|auth| auth.kind).unwrap_or(AuthKind::None)
    }

    pub(crate) fn install(&self) -> Option<&Install> {
        self.install.as_ref().map(|install| &install.value)
    }

    pub(crate) fn variables(&self) -> &[Variable] {
        self.auth.as_ref().and_then(|auth| auth.env.as_deref()).unwrap_or_default()
    }

    /// The connection keys of the server's config entry. `folder` is where it is installed, and
    /// `set` names the variables that have a value.
    pub(crate) fn entry(&self, folder: &str, set: &[&str]) -> Value {
        let transport = &self.transport.value;
        let reference = |name: &str| format!("${{{name}}}");
        if let (TransportKind::Http, Some(url)) = (transport.kind, &transport.url) {
            let named = self.auth.as_ref().and_then(|auth| auth.env_var.as_deref());
            let secrets = self.variables().iter().filter(|variable| variable.secret);
            let token = (named.into_iter().chain(secrets.map(|it| it.name.value.as_str())))
                .find(|name| set.contains(name) && !url.contains(&reference(name)));
            return match (self.auth(), token) {
                (AuthKind::Oauth, _) => json!({"url": url, "auth": "oauth"}),
                (_, None) => json!({"url": url}),
                (_, Some(token)) => {
                    let header = format!("Bearer {}", reference(token));
                    json!({"url": url, "headers": {"Authorization": header}})
                }
            };
        }
        let expand = |word: &String| word.replace(INSTALL_DIR, folder);
        let mut entry = json!({"command": transport.command.as_ref().map(expand)});
        if let Some(args) = transport.args.as_ref().filter(|args| !args.is_empty()) {
            entry["args"] = args.iter().map(expand).collect();
        }
        // A server sees nothing of `.env` but what its entry refers to.
        let passed = set.iter().map(|name| (name.to_string(), reference(name)));
        for (name, value) in passed.chain(transport.env.clone().unwrap_or_default()) {
            entry["env"][name] = value.into();
        }
        entry
    }
}
