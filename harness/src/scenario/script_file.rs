//! A file that holds one server's script, for `serve` and `proxy`. It is what stands under a server's
//! name in a scenario, or only the list of its rules.

use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::script::{Action, Rule, Scope, ServerScript, Trigger};
use touchstone_fixtures::{Revision, Transport};

use super::REVISIONS;
use super::validate_script::ScriptValidator;
use crate::types::{InputError, Source};

/// The keys that a proxy has a use for.
const PROXY_KEYS: [&str; 3] = ["format", "starts", "script"];

pub(crate) struct ScriptFile {
    pub(crate) script: ServerScript,
    rules_at: Vec<Location>,
    source: Source,
}

impl ScriptFile {
    /// Whether the file is a scenario, and not a script.
    pub(crate) fn is_scenario(source: &Source) -> Result<bool, InputError> {
        let outline: Value = source.deserialize()?;
        Ok(["servers", "steps"].iter().any(|key| outline.get(key).is_some()))
    }

    pub(crate) fn for_fake(source: Source) -> Result<Self, InputError> {
        let file = Self::parse(source)?;
        file.validate(&file.script).map(|()| file)
    }

    /// Refuses what only a fake can do.
    pub(crate) fn for_proxy(source: Source) -> Result<Self, InputError> {
        let outline: Value = source.deserialize()?;
        let mut keys = outline.as_object().into_iter().flat_map(|it| it.keys());
        if let Some(key) = keys.find(|key| !PROXY_KEYS.contains(&key.as_str())) {
            let error = source.error_near(
                Location::UNKNOWN,
                key,
                format!("a proxy has no `{key}` of its own"),
            );
            return Err(
                error.with_help("its file holds the rules under `script`, and perhaps `starts`")
            );
        }
        let file = Self::parse(source)?;
        for (rule, at) in file.script.script.iter().zip(&file.rules_at) {
            let is_the_servers = |action: &&Action| {
                use Action::*;
                matches!(action, Add(_) | Remove(_) | Revise(_) | ExpireTokens | RevokeGrant)
            };
            if let Some(action) = rule.actions.iter().flat_map(Action::leaves).find(is_the_servers)
            {
                let message = format!(
                    "a proxy cannot {action}, since tools and tokens are the real server's"
                );
                return Err(file.source.error(*at, message));
            } else if rule.when == Trigger::Probe {
                let error = file.source.error(*at, "a proxy cannot tell a probe from a handshake");
                return Err(error.with_help("write `when: handshake`"));
            }
        }
        // Any tool may be the real server's.
        let mut offering = file.script.clone();
        for rule in &file.script.script {
            if let Trigger::Call(tool) = &rule.when
                && offering.tools.iter().all(|it| it.name != *tool)
            {
                offering.tools.push(tool.as_str().into());
            }
        }
        file.validate(&offering).map(|()| file)
    }

    /// Those of `wanted`, or of the latest of each era, in which all of it can run on `transport`.
    pub(crate) fn revisions_on(
        &self,
        transport: Transport,
        wanted: Option<Revision>,
    ) -> Result<Vec<Revision>, InputError> {
        let mut revisions = wanted.map_or(REVISIONS.to_vec(), |revision| vec![revision]);
        let of_rules = self.script.script.iter().zip(&self.rules_at).flat_map(|(rule, at)| {
            let actions = rule.actions.iter().flat_map(Action::leaves).map(Action::scope);
            actions.chain([rule.when.scope()]).map(|scope| (scope, *at, "this rule"))
        });
        let of_server = self
            .script
            .scopes()
            .chain([Scope::Any])
            .map(|scope| (scope, Location::UNKNOWN, "this server"));
        for (scope, at, what) in of_rules.chain(of_server) {
            revisions.retain(|revision| scope.admits(transport, *revision));
            if revisions.is_empty() {
                let error =
                    self.source.error(at, format!("{what} cannot apply here: it needs {scope}"));
                return Err(
                    error.with_help(format!("the client is on {transport}, which --http decides"))
                );
            }
        }
        Ok(revisions)
    }

    fn parse(source: Source) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Rules {
            #[serde(default)]
            script: Vec<Spanned<Rule>>,
        }
        let outline: Value = source.deserialize()?;
        let mut script = ServerScript::default();
        let rules: Vec<Spanned<Rule>> = match &outline {
            Value::Array(_) => source.deserialize()?,
            Value::Object(keys) => {
                script = if keys.contains_key("format") {
                    without_format(&source)?
                } else {
                    source.clone()
                }
                .deserialize()?;
                source.deserialize::<Rules>()?.script
            }
            _ => {
                let error = source.error(Location::UNKNOWN, "this is no script");
                return Err(error.with_help("write `tools: [NAME]`, and the rules under `script`"));
            }
        };
        let rules_at;
        (script.script, rules_at) =
            rules.into_iter().map(|rule| (rule.value, rule.defined)).unzip();
        Ok(Self { script, rules_at, source })
    }

    fn validate(&self, script: &ServerScript) -> Result<(), InputError> {
        let validator = ScriptValidator { steps: &[], source: &self.source };
        validator.server("the server", script, Location::UNKNOWN, &self.rules_at)
    }
}

/// Checks `format`, which a script need not have, and comments it out so that no place moves.
fn without_format(source: &Source) -> Result<Source, InputError> {
    source.header()?;
    let line = |line: &str| {
        line.strip_prefix("format:").map_or(line.to_owned(), |rest| format!("#format{rest}"))
    };
    Ok(Source {
        name: source.name.clone(),
        text: source.text.split_inclusive('\n').map(line).collect(),
    })
}
