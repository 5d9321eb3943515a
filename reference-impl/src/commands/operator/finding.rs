//! A problem or a note about a server, with its fix. The probe and the doctor produce these, and
//! the reports print them.

use serde::Serialize;

/// Something that keeps a tool from the model, or that is worth knowing about it.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Finding {
    pub(crate) cause: Cause,
    /// False for a note: something that is probably intended, such as a filter, and was not asked
    /// about.
    #[serde(rename = "problem")]
    pub(crate) is_problem: bool,
    pub(crate) server: Option<String>,
    pub(crate) tool: Option<String>,
    pub(crate) message: String,
    pub(crate) fix: String,
    /// The last lines that the server logged.
    pub(crate) stderr: Vec<String>,
}

/// The `cause` of a finding in the JSON report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    #[serde(rename = "config_mistake")]
    InvalidConfig,
    NotConfigured,
    Disabled,
    MissingProgram,
    MissingRuntime,
    NeedsSignIn,
    ConnectionFailed,
    SlowStart,
    MissingCapability,
    NotListed,
    Malformed,
    FilteredOut,
    Renamed,
    Shortened,
    Skipped,
    NeedsApproval,
}

impl Finding {
    pub(crate) fn new(cause: Cause, message: impl Into<String>, fix: impl Into<String>) -> Self {
        let (message, fix) = (message.into(), fix.into());
        Self { cause, is_problem: true, server: None, tool: None, message, fix, stderr: Vec::new() }
    }

    pub(crate) fn of_server(self, server: &str) -> Self {
        Self { server: Some(server.to_owned()), ..self }
    }

    pub(super) fn of_tool(self, tool: &str) -> Self {
        Self { tool: Some(tool.to_owned()), ..self }
    }

    pub(super) fn problem_if(self, is_problem: bool) -> Self {
        Self { is_problem, ..self }
    }
}
