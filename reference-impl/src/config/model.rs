//! The model endpoints that a config names: the main one, and the one that answers sampling requests.

use std::fmt;

use url::Url;

use super::Variables;
use super::document::{LineError, Read, Section};

/// Providers that need no `base_url`, and the variable that holds the key of each.
const PROVIDERS: [(&str, &str, &str); 2] = [
    ("openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    ("openai", "https://api.openai.com/v1", "OPENAI_API_KEY"),
];

/// An OpenAI-compatible endpoint.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelConfig {
    /// What comes before `/chat/completions`.
    pub base_url: Url,
    /// Sent as a bearer token.
    pub api_key: Option<String>,
    /// The model to use when nothing names another.
    pub name: Option<String>,
}

/// Leaves out the key.
impl fmt::Debug for ModelConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModelConfig").field("name", &self.name).finish_non_exhaustive()
    }
}

impl ModelConfig {
    /// An endpoint with no key and no default model.
    pub fn new(base_url: Url) -> Self {
        Self { base_url, api_key: None, name: None }
    }

    /// The endpoint under `auxiliary.mcp`, or else the main one under `model`.
    pub(super) fn read_for_sampling(top: &Section<'_>, variables: &Variables) -> Read<Self> {
        let own = top.get("auxiliary").section()?.get("mcp").section()?;
        let (main, main_name) = Self::main_section(top)?;
        let name = own.get("model").filled_text()?.filter(|name| name != "auto").or(main_name);
        // A section that names a provider unknown here must not fall back on the main endpoint.
        let is_other = |provider: String| !["auto", "main"].contains(&&*provider);
        let text = |key| own.get(key).filled_text();
        let is_set = text("base_url")?.is_some() || text("provider")?.is_some_and(is_other);
        let endpoint = Self::read_endpoint(if is_set { &own } else { &main }, variables)?;
        Ok(endpoint.map(|endpoint| Self { name, ..endpoint }))
    }

    /// The `model` section and the name in it. Older configs have just a name in its place.
    pub(super) fn main_section<'a>(
        top: &Section<'a>,
    ) -> Result<(Section<'a>, Option<String>), LineError> {
        match top.get("model").section() {
            Ok(main) => {
                let name = main.get("default").filled_text()?;
                Ok((main, name))
            }
            Err(_) => Ok((top.get("model").emptied().section()?, top.get("model").filled_text()?)),
        }
    }

    /// `None` if the section has neither a `base_url` nor a known `provider`.
    pub(super) fn read_endpoint(section: &Section<'_>, variables: &Variables) -> Read<Self> {
        let provider = section.get("provider").filled_text()?;
        let of_provider =
            providers().find(|(name, ..)| provider.as_deref() == Some(name)).map(|(_, url, _)| url);
        let Some(base_url) = section.get("base_url").url()?.or(of_provider) else {
            return Ok(None);
        };
        let usual_variable = key_variable(&base_url).map(str::to_owned);
        let variable = section.get("key_env").filled_text()?.or(usual_variable);
        let from_variable = || variables.expand(&format!("${{{}}}", variable?)).ok();
        let api_key = section.get("api_key").filled_text()?.or_else(from_variable);
        Ok(Some(Self { api_key: api_key.map(|key| key.trim().to_owned()), ..Self::new(base_url) }))
    }
}

fn providers() -> impl Iterator<Item = (&'static str, Url, &'static str)> {
    PROVIDERS.iter().filter_map(|(name, url, key)| Some((*name, Url::parse(url).ok()?, *key)))
}

/// The variable with the key of the provider at `base_url`. That key goes to no other.
pub(super) fn key_variable(base_url: &Url) -> Option<&'static str> {
    providers().find(|(_, url, _)| url.origin() == base_url.origin()).map(|(.., key)| key)
}
