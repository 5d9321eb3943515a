//! How one of the bridge's messaging platforms is set up: by variables, or under `platforms` in
//! `config.yaml`.

use super::document::{Node, Reader};
use super::{ConfigError, Home, Variables, read_file};

/// A snapshot of `.env` and `config.yaml`, from which one platform's settings are looked up.
pub(crate) struct PlatformSettings {
    platform: &'static str,
    variables: Variables,
    config: Node,
    home: Home,
}

impl PlatformSettings {
    pub(crate) fn load(home: &Home, platform: &'static str) -> Result<Self, ConfigError> {
        let (variables, problems) = Variables::load(&home.env_file());
        // A bad line is skipped. An unreadable `.env` is an error, since a stale value from the
        // environment might be used in its place.
        if let Some(unreadable) = problems.into_iter().find(|problem| problem.line.is_none()) {
            return Err(unreadable);
        }
        let file = home.config_file();
        let text = if file.exists() { read_file(&file)? } else { String::new() };
        let config = Node::parse(&text).map_err(|error| ConfigError::at(&file, error))?;
        Ok(Self { platform, variables, config, home: home.clone() })
    }

    pub(crate) fn platform(&self) -> &'static str {
        self.platform
    }

    pub(crate) fn home(&self) -> &Home {
        &self.home
    }

    /// A blank variable counts as unset.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        let value = self.variables.expand(&format!("${{{name}}}")).ok()?;
        Some(value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    pub(crate) fn is_on(&self, variable: &str) -> Option<bool> {
        self.variable(variable).as_deref().map(is_yes)
    }

    /// The platform's `enabled` key.
    pub(crate) fn is_enabled(&self) -> Result<Option<bool>, ConfigError> {
        Ok(self.key("enabled")?.as_deref().map(is_yes))
    }

    /// The variable, or else the key.
    pub(crate) fn get(&self, variable: &str, key: &str) -> Result<Option<String>, ConfigError> {
        self.variable(variable).map_or_else(|| self.key(key), |value| Ok(Some(value)))
    }

    /// A dotted path such as `extra.bridge_port`, below the platform's entry.
    pub(crate) fn key(&self, path: &str) -> Result<Option<String>, ConfigError> {
        let reader = Reader::new(&self.variables);
        let below = |parent: &str| {
            let mut keys =
                parent.split_terminator('.').chain([self.platform]).chain(path.split('.'));
            keys.try_fold(reader.field(&self.config), |field, key| Ok(field.section()?.get(key)))?
                .filled_text()
        };
        // Hermes also takes these two from a section at the top that has the platform's name.
        let top = ["proxy_url", "extra.base_url"].contains(&path).then_some("");
        let mut parents = ["platforms", "gateway.platforms"].into_iter().chain(top);
        let found = parents.find_map(|parent| below(parent).transpose());
        found.transpose().map_err(|error| ConfigError::at(&self.home.config_file(), error))
    }
}

fn is_yes(text: &str) -> bool {
    ["true", "1", "yes", "on"].iter().any(|yes| text.eq_ignore_ascii_case(yes))
}
