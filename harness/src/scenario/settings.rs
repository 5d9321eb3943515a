//! The host's settings for one server. They use Hermes' keys; a subject's template translates.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use touchstone_fixtures::script::{Scope, UTILITIES};
use touchstone_fixtures::timing::{Span, Timings};

use crate::types::Feature;

/// The host's config entry for one server, with Hermes' key names, which a subject file's templates
/// translate. A key that is left out is not written, so the host's own default applies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Server settings")]
pub(crate) struct Settings {
    /// Leaves the server out of the config, so that a `reload` can add or remove it.
    pub(crate) absent: bool,
    /// Leaves out the `transport` key, so the entry does not say which HTTP transport the server
    /// speaks.
    pub(crate) url_only: bool,
    /// Appends a slash to the server's URL.
    pub(crate) url_slash: bool,
    /// A query string to append to the server's URL, without the `?`.
    pub(crate) url_query: Option<String>,
    /// Arguments to append to the server's command.
    pub(crate) extra_args: Vec<String>,
    /// Writes `args` as one string that holds the JSON list, as some installers do.
    pub(crate) args_as_text: bool,
    /// The name of a new folder, which the entry gives as `cwd`.
    pub(crate) folder: Option<String>,
    /// The timeout of a call. Over HTTP it defaults to `recovery` plus any scripted delay, if the
    /// subject claims `call_timeout`.
    pub(crate) timeout: Option<Span>,
    /// The timeout for connecting. Over HTTP it has the same default as `timeout`, if the subject
    /// claims `connect_timeout`.
    pub(crate) connect_timeout: Option<Span>,
    /// How often the host checks that the server is alive.
    pub(crate) keepalive_interval: Option<Span>,
    /// How long the server may be idle before the host stops it.
    pub(crate) idle_timeout_seconds: Option<Span>,
    /// How long the server's process may run before the host replaces it.
    pub(crate) max_lifetime_seconds: Option<Span>,
    /// Whether the host may send the server several calls at once.
    pub(crate) supports_parallel_tool_calls: Option<bool>,
    /// `false` disables the server. Default: enabled.
    pub(crate) enabled: Option<bool>,
    /// Which of the server's tools the host offers.
    pub(crate) tools: Option<Filter>,
    /// Environment variables for the server's process.
    pub(crate) env: Option<BTreeMap<String, Value>>,
    /// HTTP headers that the host must send to the server.
    pub(crate) headers: Option<BTreeMap<String, String>>,
    /// Limits on the server's sampling requests.
    pub(crate) sampling: Option<Sampling>,
    /// Keys to put into the entry unchanged, for a scenario about a malformed config.
    pub(crate) raw: Map<String, Value>,
}

/// Which tools of a server the host offers. The lists are passed on as written, so a scenario can
/// give a host a malformed one.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Tool filter")]
pub(crate) struct Filter {
    /// The names of the only tools to offer. It takes precedence over `exclude`.
    pub(crate) include: Option<Value>,
    /// The names of tools to hide.
    pub(crate) exclude: Option<Value>,
    /// `false` hides the utility tools that list and read resources. Default: not written.
    pub(crate) resources: Option<bool>,
    /// `false` hides the utility tools that list and get prompts. Default: not written.
    pub(crate) prompts: Option<bool>,
}

/// The host's limits on one server's sampling requests. A key that is left out is not written, so
/// the host's own default applies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Sampling settings")]
pub(crate) struct Sampling {
    /// `false` turns sampling off. Default: not written.
    enabled: Option<bool>,
    /// The model to use, whatever the server hints at.
    model: Option<String>,
    /// The models among which the server's hints may choose.
    allowed_models: Option<Vec<String>>,
    /// The highest token limit of a request to the model.
    max_tokens_cap: Option<u32>,
    /// The most sampling requests in any minute.
    max_rpm: Option<u32>,
    /// The most answers in a row that may call tools.
    max_tool_rounds: Option<u32>,
    /// The timeout of a request to the model.
    timeout: Option<Span>,
}

impl Settings {
    /// The keys to put into the server's entry in `mcp_servers`.
    pub(crate) fn to_entry(&self, timings: &Timings) -> Map<String, Value> {
        let seconds = |span: &Option<Span>| {
            let length = span.as_ref()?.on(timings);
            Some(if length.subsec_millis() == 0 {
                json!(length.as_secs())
            } else {
                json!(length.as_millis() as f64 / 1000.0)
            })
        };
        let sampling = self.sampling.as_ref().map(|sampling| {
            let mut section = json!(sampling);
            section["timeout"] = json!(seconds(&sampling.timeout));
            without_nulls(section)
        });
        let mut entry = without_nulls(json!({
            "timeout": seconds(&self.timeout),
            "connect_timeout": seconds(&self.connect_timeout),
            "idle_timeout_seconds": seconds(&self.idle_timeout_seconds),
            "max_lifetime_seconds": seconds(&self.max_lifetime_seconds),
            "supports_parallel_tool_calls": self.supports_parallel_tool_calls,
            "enabled": self.enabled,
            "tools": self.tools.as_ref().map(|filter| without_nulls(json!(filter))),
            "env": self.env,
            "headers": self.headers,
            "keepalive_interval": seconds(&self.keepalive_interval),
            "sampling": sampling,
        }));
        entry.extend(self.raw.clone());
        entry
    }

    /// Whether its filter certainly hides `tool`.
    pub(crate) fn filters_out(&self, tool: &str) -> bool {
        let names = |list: &Value| {
            list == tool || list.as_array().is_some_and(|it| it.contains(&tool.into()))
        };
        match &self.tools {
            // Utilities have switches of their own.
            _ if UTILITIES.contains(&tool) => false,
            Some(Filter { include: Some(include), .. }) => !names(include),
            Some(Filter { exclude: Some(exclude), .. }) => names(exclude),
            _ => false,
        }
    }

    /// The transports on which these settings mean anything.
    pub(super) fn scopes(&self) -> impl Iterator<Item = Scope> {
        let is_about_process = self.idle_timeout_seconds.is_some()
            || self.max_lifetime_seconds.is_some()
            || self.env.is_some()
            || !self.extra_args.is_empty()
            || self.args_as_text
            || self.folder.is_some()
            || ["command", "args", "env"].iter().any(|key| self.raw.contains_key(*key));
        let is_about_http =
            self.headers.is_some() || self.url_only || self.url_slash || self.url_query.is_some();
        let scopes = [(is_about_process, Scope::Process), (is_about_http, Scope::Http)];
        scopes.into_iter().filter_map(|(applies, scope)| applies.then_some(scope))
    }

    /// What a subject must have for these settings to mean anything.
    pub(crate) fn features(&self) -> impl Iterator<Item = Feature> {
        let filter = self.tools.clone().unwrap_or_default();
        let uses = [
            (Feature::CallTimeout, self.timeout.is_some()),
            (Feature::ConnectTimeout, self.connect_timeout.is_some()),
            (Feature::Keepalive, self.keepalive_interval.is_some()),
            (Feature::SamplingLimits, self.sampling.is_some()),
            (Feature::IdleStop, self.idle_timeout_seconds.is_some()),
            (Feature::MaxLifetime, self.max_lifetime_seconds.is_some()),
            (Feature::ParallelCalls, self.supports_parallel_tool_calls == Some(true)),
            (Feature::DisabledServers, self.enabled.is_some()),
            (Feature::Cwd, self.folder.is_some()),
            (Feature::HermesConfig, !self.raw.is_empty() || self.args_as_text),
            (Feature::Include, filter.include.is_some()),
            (Feature::Exclude, filter.exclude.is_some()),
            (Feature::Utilities, filter.resources.is_some() || filter.prompts.is_some()),
        ];
        uses.into_iter().filter(|(_, used)| *used).map(|(feature, _)| feature)
    }
}

fn without_nulls(object: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = object else { return Map::new() };
    fields.retain(|_, value| !value.is_null());
    fields
}
