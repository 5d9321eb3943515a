//! The files that `touchstone subjects new` writes.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{NAME_RULE, is_valid_name};
use crate::types::{InputError, Role};

/// The language of an adapter.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Language {
    Python,
    Node,
}

pub(crate) struct Starter {
    /// The subject file, or the folder of an adapter.
    pub(crate) root: PathBuf,
    pub(crate) files: Vec<(PathBuf, String)>,
}

macro_rules! starter {
    ($path:literal) => {
        include_str!(concat!("../../starters/", $path))
    };
}

impl Starter {
    /// A subject file to be filled in.
    pub(crate) fn file(name: &str, role: Role) -> Result<Self, InputError> {
        let parts: &[&str] = match role {
            Role::Host => &[starter!("host.yaml"), starter!("claims.yaml")],
            Role::Agent => &[starter!("agent.yaml"), starter!("claims.yaml")],
            Role::Server | Role::Bridge => &[starter!("server.yaml")],
        };
        let root = PathBuf::from(format!("{name}.yaml"));
        Ok(Self { files: vec![(root.clone(), header(name, role)? + &parts.concat())], root })
    }

    /// A folder with an adapter that works as it is, since it has a small host to drive.
    pub(crate) fn adapter(name: &str, language: Language) -> Result<Self, InputError> {
        let (command, sources) = match language {
            Language::Python => (
                starter!("python/command.yaml"),
                [
                    ("adapter.py", starter!("python/adapter.py")),
                    ("example_host.py", starter!("python/example_host.py")),
                    ("driver.py", starter!("../subjects/driver.py")),
                ],
            ),
            Language::Node => (
                starter!("node/command.yaml"),
                [
                    ("adapter.mjs", starter!("node/adapter.mjs")),
                    ("example_host.mjs", starter!("node/example_host.mjs")),
                    ("driver.mjs", starter!("../subjects/driver.mjs")),
                ],
            ),
        };
        let subject = [&header(name, Role::Host)?, command, starter!("adapter.yaml")].concat();
        let files = [("subject.yaml", &*subject)].into_iter().chain(sources);
        let files = files.map(|(file, text)| (Path::new(name).join(file), text.to_owned()));
        // A bare name could be that of a known subject.
        Ok(Self { root: Path::new(".").join(name), files: files.collect() })
    }
}

fn header(name: &str, role: Role) -> Result<String, InputError> {
    if !is_valid_name(name) {
        return Err(InputError::new(NAME_RULE));
    }
    serde_saphyr::to_string(&json!({"format": 1, "name": name, "role": role}))
        .map_err(InputError::new)
}
