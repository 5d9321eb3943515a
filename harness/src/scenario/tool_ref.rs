//! How a scenario names a tool, whatever name the subject gives it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The `server` of a [`ToolRef`] to one of the subject's own tools.
pub(crate) const BUILTIN: &str = "builtin";

/// A tool, written `server/tool` with the names that the scenario gives them. It is called by the
/// name under which the subject last offered it. If it was never offered, the name is guessed from
/// those of the other tools, as a model would.
///
/// As a tool's name, `@resources/list`, `@resources/read`, `@prompts/list` and `@prompts/get` stand
/// for those requests. A step that calls one needs `name`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Serialize)]
#[serde(try_from = "String", into = "String")]
#[schemars(title = "Tool reference")]
pub(crate) struct ToolRef {
    pub(crate) server: String,
    pub(crate) tool: String,
}

#[derive(Debug, thiserror::Error)]
#[error("`{text}` is not of the form server/tool")]
pub(crate) struct ToolRefError {
    text: String,
}

impl TryFrom<String> for ToolRef {
    type Error = ToolRefError;

    fn try_from(text: String) -> Result<Self, ToolRefError> {
        let Some((server, tool)) = text.split_once('/') else { return Err(ToolRefError { text }) };
        Ok(Self { server: server.to_owned(), tool: tool.to_owned() })
    }
}

impl From<ToolRef> for String {
    fn from(tool: ToolRef) -> Self {
        tool.to_string()
    }
}

impl fmt::Display for ToolRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.tool)
    }
}
