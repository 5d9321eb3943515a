//! Describes servers and their tools for the reports, as text and as JSON, with secrets hidden.

use serde_json::{Value, json};

use crate::commands::operator::probe::ProbedServer;
use crate::commands::operator::{secrets, shell_words};
use crate::config::secrets::{MASK, Redactor};
use crate::config::{Entry, ServerConfig, Transport, split_args};

pub(super) fn transport(server: &ServerConfig) -> &'static str {
    match &server.transport {
        Transport::Stdio(_) => "stdio",
        Transport::Http(http) if http.legacy_sse => "sse",
        Transport::Http(_) => "http",
    }
}

pub(super) fn auth(server: &ServerConfig) -> &'static str {
    match &server.transport {
        Transport::Http(http) if http.oauth.is_some() => "oauth",
        Transport::Http(http) if !http.headers.is_empty() => "header",
        Transport::Http(_) | Transport::Stdio(_) => "none",
    }
}

/// The URL or the command line as it is written, less its secrets.
pub(super) fn target(entry: &Entry) -> Option<String> {
    let written = &entry.written;
    let redactor =
        entry.server.as_ref().map_or_else(|_| redactor_of(written), ServerConfig::redactor);
    if let Some(url) = ["url", "serverUrl", "httpUrl"].iter().find_map(|key| written[key].as_str())
    {
        return Some(secrets::masked_url(url, &redactor));
    }
    let mut words = vec![written["command"].as_str()?.to_owned()];
    match &written["args"] {
        Value::Array(args) => {
            words.extend(args.iter().filter_map(|it| Some(it.as_str()?.to_owned())))
        }
        // What cannot be split cannot be searched for secrets either.
        Value::String(line) => {
            words.extend(split_args(line).unwrap_or_else(|_| vec![MASK.to_owned()]))
        }
        _ => {}
    }
    Some(shell_words(secrets::masked_words(&words, &redactor).iter().map(String::as_str)))
}

/// A redactor for an invalid entry, from its `env` and `headers` as written.
fn redactor_of(written: &Value) -> Redactor {
    let settings =
        ["env", "headers"].into_iter().filter_map(|key| written[key].as_object()).flatten();
    let settings = settings.filter_map(|(name, it)| Some((name.clone(), it.as_str()?.to_owned())));
    Redactor::new(&Vec::from_iter(settings))
}

/// Each tool's name, its description, and whether the server's filter lets it through.
pub(super) fn tools_of(probed: &ProbedServer, server: &ServerConfig) -> Vec<Value> {
    let filtered = probed.filtered(server);
    let describe = |(name, tool): (&String, &rmcp::model::Tool)| {
        let description = tool.description.as_deref().map(|it| probed.redactor.redact(it));
        json!({"name": name, "description": description, "offered": filtered.admits(name)})
    };
    probed.listing.definitions().map(describe).collect()
}

/// Such as "2 of 5 tools".
pub(super) fn tool_count(probed: &ProbedServer, server: &ServerConfig) -> String {
    let (names, filtered) = (probed.listing.tools.keys(), probed.filtered(server));
    let (all, offered) = (names.len(), names.filter(|name| filtered.admits(name)).count());
    format!("{offered} of {all} tool{}", if all == 1 { "" } else { "s" })
}

/// The first line of what the server says about a tool.
pub(super) fn short_description(probed: &ProbedServer, tool: &rmcp::model::Tool) -> String {
    let description = probed.redactor.redact(tool.description.as_deref().unwrap_or_default());
    touchstone_support::text::clip(description.trim().lines().next().unwrap_or_default(), 80)
}
