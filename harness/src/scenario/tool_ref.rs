//! How a scenario names a tool, whatever name the subject gives it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The `server` of a [`ToolRef`] to one of the subject's own tools.
pub(crate) const BUILTIN: &str = "builtin";

/// A tool by its server's names for things, written `server/tool`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, Serialize)]
#[serde(try_from = "String", into = "String")]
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
