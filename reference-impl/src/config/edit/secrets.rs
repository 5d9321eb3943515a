//! The part of a draft that goes to `.env`: a server's secrets, and the names that they get there.

use serde_json::Value;

use super::value::meaning;
use super::{Draft, read_or_empty};
use crate::config::variables::dotenv;
use crate::config::{ConfigError, Entry, SERVER_KEYS, variables};

pub(super) struct Assignment {
    value: String,
    source: NameSource,
}

enum NameSource {
    /// The name was made up from these, and another would do as well.
    Derived { server: String, what: String },
    /// The name is a manifest's, and `.env` had this value under it.
    Fixed { earlier: Option<String> },
}

impl Draft {
    /// Hermes' name for a server's variable, such as `MCP_GITHUB_API_KEY`.
    pub(crate) fn plain_variable(server: &str, what: &str) -> String {
        let word = |text: &str| {
            let word = text.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
            word.trim_matches('_').to_uppercase()
        };
        format!("MCP_{}_{}", word(server), word(what))
    }

    /// The name for a server's variable: the plain one, or else that with `_2`, `_3` and so on. A
    /// name is passed over if the rest of the config uses it, since `a-b` and `a_b` must not get
    /// each other's secrets, or if `value` would replace a value that is not this server's.
    pub(crate) fn variable_for(&self, server: &str, what: &str, value: Option<&str>) -> String {
        let (plain, rest) = (Self::plain_variable(server, what), self.without(server));
        let original = meaning(&self.original).unwrap_or_default();
        let own =
            Value::from_iter(SERVER_KEYS.map(|key| original[key][server].clone())).to_string();
        let is_spare = |name: &str| {
            value.is_none_or(|value| self.stored(name).is_none_or(|stored| stored == value))
                || uses(&own, name)
        };
        let is_free = |name: &String| {
            !self.assignments.contains_key(name) && !uses(&rest, name) && is_spare(name)
        };
        let variants = (2..).map(|number| format!("{plain}_{number}"));
        std::iter::once(plain.clone()).chain(variants).find(is_free).unwrap_or(plain)
    }

    /// The variables of `.env` that nothing but this server's entry refers to.
    pub(crate) fn variables_only_of(&self, entry: &Entry) -> Vec<String> {
        let (own, rest) = (entry.written.to_string(), self.without(&entry.name));
        self.stored_names.iter().filter(|it| uses(&own, it) && !uses(&rest, it)).cloned().collect()
    }

    /// Puts a server's secret into `.env` under a name of its own, and returns the reference to it.
    pub(crate) fn store_secret(
        &mut self,
        server: &str,
        what: &str,
        value: &str,
    ) -> Result<String, ConfigError> {
        let name = self.variable_for(server, what, Some(value));
        self.insert(&name, value, NameSource::Derived { server: server.into(), what: what.into() })
    }

    /// Puts a variable into `.env`, and returns the reference to it.
    pub(crate) fn assign(&mut self, name: &str, value: &str) -> Result<String, ConfigError> {
        self.insert(
            name,
            value,
            NameSource::Fixed { earlier: self.stored(name).map(str::to_owned) },
        )
    }

    /// The value of a variable that `.env` sets.
    pub(crate) fn stored(&self, name: &str) -> Option<&str> {
        self.variables.get(name).filter(|_| self.stored_names.iter().any(|it| it == name))
    }

    pub(crate) fn assigned(&self) -> Vec<String> {
        self.assignments.keys().cloned().collect()
    }

    /// Repeats the assignments of an `older` draft, whose names another command may have taken since.
    /// Returns a function that puts the new references in place of the old ones.
    pub(super) fn reassign(
        &mut self,
        older: &Self,
    ) -> Result<impl Fn(&Value) -> Value + use<>, ConfigError> {
        let mut references = Vec::new();
        for (name, Assignment { value, source }) in &older.assignments {
            let reference = match source {
                NameSource::Derived { server, what } => self.store_secret(server, what, value)?,
                NameSource::Fixed { earlier } => {
                    if ![earlier.as_deref(), Some(value)].contains(&self.stored(name)) {
                        let message = format!("{name} was edited meanwhile, so nothing is saved");
                        return Err(ConfigError::new(&self.home.env_file(), None, message));
                    }
                    self.assign(name, value)?
                }
            };
            references.push((format!("${{{name}}}"), reference));
        }
        // In one pass, since one's new name may be another's old one.
        Ok(move |value: &Value| {
            let Some(text) = value.as_str() else { return value.clone() };
            let renamed = |part: &str| {
                let new =
                    |(old, new): &(String, String)| Some([part.strip_suffix(old)?, new].concat());
                references.iter().find_map(new).unwrap_or_else(|| part.to_owned())
            };
            text.split_inclusive('}').map(renamed).collect::<String>().into()
        })
    }

    pub(super) fn changed_env(&self) -> Result<String, ConfigError> {
        let file = self.home.env_file();
        self.assignments.iter().try_fold(read_or_empty(&file)?, |text, (name, assignment)| {
            dotenv::with(&text, name, &assignment.value).ok_or_else(|| {
                let line = dotenv::read(&text).1.last().copied();
                ConfigError::new(&file, line, format!("{name} cannot be set after an open quote"))
            })
        })
    }

    fn insert(
        &mut self,
        name: &str,
        value: &str,
        source: NameSource,
    ) -> Result<String, ConfigError> {
        if value.contains("${") || value.contains('\0') {
            let message = format!("{name} cannot be kept here, since its value holds `${{` or NUL");
            return Err(ConfigError::new(&self.home.env_file(), None, message));
        }
        self.variables.set(name, value);
        self.assignments.insert(name.to_owned(), Assignment { value: value.to_owned(), source });
        Ok(format!("${{{name}}}"))
    }

    /// All of the config but one server's entry, as text.
    fn without(&self, server: &str) -> String {
        let mut config = meaning(&self.text).unwrap_or_default();
        for section in SERVER_KEYS {
            config.get_mut(section).and_then(|servers| servers.as_object_mut()?.remove(server));
        }
        config.to_string()
    }
}

fn uses(config: &str, variable: &str) -> bool {
    variables::names_in(config).any(|name| name == variable)
}
