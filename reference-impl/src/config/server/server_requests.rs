//! An entry's `sampling` and `elicitation` sections, which limit the requests that a server sends
//! to the host.

use std::time::Duration;

use tracing::Level;

use crate::config::document::{Field, LineError, Section};

/// The limits on a server's use of the model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SamplingConfig {
    /// Whether the server is offered sampling.
    pub enabled: bool,
    /// Used whatever the server would prefer.
    pub model: Option<String>,
    /// Those among which a server's hints may choose. If it is empty, they choose nothing.
    pub allowed_models: Vec<String>,
    /// A request's `maxTokens` is lowered to this.
    pub max_tokens_cap: u32,
    /// The deadline for the model's answer.
    pub timeout: Duration,
    /// Requests in any one minute.
    pub max_rpm: u32,
    /// Answers in a row that call tools.
    pub max_tool_rounds: u32,
    /// The level at which each request is logged.
    pub log_level: Level,
}

impl Default for SamplingConfig {
    fn default() -> Self {
        Self {
            enabled: true,
            model: None,
            allowed_models: Vec::new(),
            max_tokens_cap: 4096,
            timeout: Duration::from_secs(30),
            max_rpm: 10,
            max_tool_rounds: 5,
            log_level: Level::INFO,
        }
    }
}

impl SamplingConfig {
    pub(crate) fn read(field: &Field<'_>) -> Result<Self, LineError> {
        let keys = [
            "enabled",
            "model",
            "allowed_models",
            "max_tokens_cap",
            "timeout",
            "max_rpm",
            "max_tool_rounds",
            "log_level",
        ];
        let (enabled, section) = switch(field, &keys)?;
        let levels = [("debug", Level::DEBUG), ("info", Level::INFO), ("warning", Level::WARN)];
        let (count, defaults) = (|key, least| section.get(key).count(least), Self::default());
        Ok(Self {
            enabled,
            model: section.get("model").filled_text()?,
            allowed_models: section.get("allowed_models").filled_texts()?,
            max_tokens_cap: count("max_tokens_cap", 1)?.unwrap_or(defaults.max_tokens_cap),
            timeout: section.get("timeout").positive_seconds()?.unwrap_or(defaults.timeout),
            max_rpm: count("max_rpm", 0)?.unwrap_or(defaults.max_rpm),
            max_tool_rounds: count("max_tool_rounds", 0)?.unwrap_or(defaults.max_tool_rounds),
            log_level: section.get("log_level").choice(&levels)?.unwrap_or(defaults.log_level),
        })
    }
}

/// Whether a server may put questions to the user.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ElicitationConfig {
    /// Whether the server is offered elicitation.
    pub enabled: bool,
    /// A question that is open for this long is cancelled.
    pub timeout: Duration,
}

impl Default for ElicitationConfig {
    fn default() -> Self {
        Self { enabled: true, timeout: Duration::from_secs(300) }
    }
}

impl ElicitationConfig {
    pub(crate) fn read(field: &Field<'_>) -> Result<Self, LineError> {
        let (enabled, section) = switch(field, &["enabled", "timeout"])?;
        Ok(Self {
            enabled,
            timeout: section.get("timeout").positive_seconds()?.unwrap_or(Self::default().timeout),
        })
    }
}

/// A section with `enabled`, or a bare true or false in its place. A mistyped key is an error,
/// since ignoring it would lift a limit that the user meant to set.
fn switch<'a>(field: &Field<'a>, keys: &[&str]) -> Result<(bool, Section<'a>), LineError> {
    if let Ok(Some(enabled)) = field.flag() {
        return Ok((enabled, field.emptied().section()?));
    }
    let section = field.section()?;
    if let Some((error, _)) = section.unknown_keys(keys).into_iter().find(|it| it.1.is_some()) {
        return Err(error);
    }
    Ok((section.get("enabled").flag()?.unwrap_or(true), section.with_known_keys(keys)))
}
