//! The settings of the agent's loop, which are under `model` and `agent`.

use url::Url;

use super::document::{LineError, Reader, Section};
use super::model::key_variable;
use super::{ConfigError, Home, ModelConfig, Variables};

/// The variable with the API key for an endpoint that the config does not name.
const KEY_VARIABLE: &str = "OPENAI_API_KEY";

/// `model` and `agent` in a Hermes config.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgentConfig {
    /// The endpoint under `model`. An error in it is kept here, since a host with no agent still runs.
    pub endpoint: Result<Option<ModelConfig>, ConfigError>,
    /// `model.default`, which a config may have without an endpoint.
    pub model_name: Option<String>,
    /// `agent.max_turns`: how often the model is asked in one run.
    pub max_turns: u32,
    /// `agent.api_max_retries`, which in Hermes counts the first attempt too.
    pub attempts: u32,
}

impl Default for AgentConfig {
    fn default() -> Self {
        Self { endpoint: Ok(None), model_name: None, max_turns: 90, attempts: 3 }
    }
}

impl AgentConfig {
    pub(super) fn read(
        top: &Section<'_>,
        reader: &Reader<'_>,
        variables: &Variables,
        located: impl Fn(LineError) -> ConfigError,
    ) -> Self {
        let main = ModelConfig::main_section(top);
        let model_name = main.as_ref().ok().and_then(|(_, name)| name.clone());
        let endpoint = main.and_then(|(main, _)| ModelConfig::read_endpoint(&main, variables));

        let agent = top.get("agent").section().ok();
        let count = |key, least| reader.or_warn(agent.as_ref()?.get(key).count(least));
        let default = Self::default();
        Self {
            endpoint: endpoint.map_err(located),
            model_name,
            // Older configs have it at the top level.
            max_turns: count("max_turns", 1)
                .or_else(|| reader.or_warn(top.get("max_turns").count(1)))
                .unwrap_or(default.max_turns),
            attempts: count("api_max_retries", 0).unwrap_or(default.attempts).max(1),
        }
    }

    /// The endpoint for `--base-url`. A configured API key is sent to it only if it is for the same
    /// origin.
    pub(crate) fn endpoint_at(&self, base_url: Url, home: &Home) -> ModelConfig {
        let configured = self.endpoint.iter().flatten();
        let api_key = configured
            .filter(|endpoint| endpoint.base_url.origin() == base_url.origin())
            .find_map(|endpoint| endpoint.api_key.clone())
            .or_else(|| {
                let (variables, _) = Variables::load(&home.env_file());
                let is_named = variables.get("OPENAI_BASE_URL").is_some_and(|named| {
                    Url::parse(named).is_ok_and(|named| named.origin() == base_url.origin())
                });
                // A key that is stored in `.env` was put there for one provider.
                let key = match key_variable(&base_url).or(is_named.then_some(KEY_VARIABLE)) {
                    Some(name) => variables.get(name)?.to_owned(),
                    None => std::env::var(KEY_VARIABLE).ok()?,
                };
                Some(key.trim().to_owned()).filter(|key| !key.is_empty())
            });
        ModelConfig { api_key, ..ModelConfig::new(base_url) }
    }
}
