//! The subject files that are built into the binary.

use serde_json::json;

use super::{NAME_RULE, Subject, is_valid_name};
use crate::types::{InputError, Role};

/// A subject's name, its file, and the files beside that.
pub(super) type Known = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

/// Takes a subject's folder, and the files that it needs as `NAME = PATH INSIDE subjects/`.
macro_rules! known {
    ($name:literal $(, $file:literal = $path:literal)*) => {(
        $name,
        include_str!(concat!("../../subjects/", $name, "/subject.yaml")),
        &[$(($file, include_str!(concat!("../../subjects/", $path)))),*],
    )};
}

pub(super) const KNOWN: &[Known] = &[
    #[cfg(feature = "reference")]
    known!("reference"),
    #[cfg(feature = "reference")]
    known!("reference-agent"),
    #[cfg(feature = "reference")]
    known!("reference-bridge"),
    #[cfg(feature = "reference")]
    known!("reference-http"),
    #[cfg(feature = "reference")]
    known!("reference-server"),
    known!("hermes", "adapter.py" = "hermes/adapter.py"),
    known!("hermes-cli"),
    known!("hermes-bridge"),
    known!("codex"),
    known!("codex-gateway"),
    known!("opencode"),
    known!("gemini-cli"),
    known!("qwen-code"),
    known!("fastmcp", "adapter.py" = "fastmcp/adapter.py", "sign_in.py" = "sign_in.py"),
    known!("langchain", "adapter.py" = "langchain/adapter.py", "driver.py" = "driver.py"),
    known!("openai-agents", "adapter.py" = "openai-agents/adapter.py", "driver.py" = "driver.py"),
    known!(
        "pydantic-ai",
        "adapter.py" = "pydantic-ai/adapter.py",
        "driver.py" = "driver.py",
        "sign_in.py" = "sign_in.py"
    ),
    known!("contextforge", "adapter.py" = "contextforge/adapter.py"),
    known!("litellm"),
    known!("mcp-proxy"),
];

macro_rules! baselines {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../subjects/", $name, "/baseline.yaml")))),*]
    };
}

/// The other people's subjects that were certified, each with the text of its baseline.
pub(crate) const BASELINES: &[(&str, &str)] = baselines!(
    "codex",
    "contextforge",
    "fastmcp",
    "gemini-cli",
    "hermes",
    "hermes-bridge",
    "hermes-cli",
    "langchain",
    "litellm",
    "mcp-proxy",
    "openai-agents",
    "opencode",
    "pydantic-ai",
    "qwen-code"
);

impl Subject {
    /// The text of a subject file to be filled in.
    pub(crate) fn starter(name: &str, role: Role) -> Result<String, InputError> {
        if !is_valid_name(name) {
            return Err(InputError::new(NAME_RULE));
        }
        let text = match role {
            Role::Host | Role::Agent => {
                let start = match role {
                    Role::Agent => include_str!("../../starters/agent.yaml"),
                    _ => include_str!("../../starters/host.yaml"),
                };
                format!("{start}{}", include_str!("../../starters/claims.yaml"))
            }
            Role::Server | Role::Bridge => include_str!("../../starters/server.yaml").to_owned(),
        };
        let header = serde_saphyr::to_string(&json!({"format": 1, "name": name, "role": role}));
        Ok(header.map_err(InputError::new)? + &text)
    }
}
