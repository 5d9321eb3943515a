//! The settings of an entry that hold a server back. A mistake that could lift one of them is never
//! just a warning.

use std::collections::{BTreeSet, HashMap};

use super::reader::{Field, Mistake, Section};
use super::server::KEYS;
use super::{ElicitationConfig, SamplingConfig, ServerConfig, ToolFilter};
use crate::policy::glob;

const FILTER_KEYS: [&str; 6] =
    ["include", "exclude", "resources", "prompts", "require_approval", "approval_timeout"];
const GUARD_KEYS: [&str; 6] = ["tools", "trust", "enabled", "disabled", "sampling", "elicitation"];
/// A key with one of these in it is some host's filter.
const FILTER_WORDS: [&str; 12] = [
    "include",
    "exclude",
    "tools",
    "approval",
    "allowed",
    "allowlist",
    "whitelist",
    "blacklist",
    "block",
    "deny",
    "filter",
    "hide",
];
/// Whichever of two values these get, nothing is exposed.
const TIMING_KEYS: [&str; 8] = [
    "timeout",
    "connect_timeout",
    "keepalive_interval",
    "idle_timeout_seconds",
    "max_lifetime_seconds",
    "lifecycle",
    "breaker",
    "reconnect",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Guards {
    pub(super) enabled: bool,
    pub(super) trusted: bool,
    pub(super) tools: ToolFilter,
    pub(super) sampling: SamplingConfig,
    pub(super) elicitation: ElicitationConfig,
}

impl Guards {
    pub(super) fn read(field: &Field<'_>, entry: &Section<'_>) -> Result<Self, Mistake> {
        check_keys(field, &TIMING_KEYS)?;
        check_places(entry)?;
        Ok(Self {
            enabled: entry.get("enabled").flag()?.unwrap_or(true)
                && entry.get("disabled").flag()? != Some(true),
            trusted: read_trust(&entry.get("trust"))?,
            tools: read_filter(entry.get("tools").section()?)?,
            sampling: SamplingConfig::read(&entry.get("sampling"))?,
            elicitation: ElicitationConfig::read(&entry.get("elicitation"))?,
        })
    }

    pub(crate) fn hold_for(&self, server: &ServerConfig) -> bool {
        let Self { enabled, trusted, tools, sampling, elicitation } = self;
        (enabled, trusted, tools) == (&server.enabled, &server.trusted, &server.tools)
            && (sampling, elicitation) == (&server.sampling, &server.elicitation)
    }
}

/// Whether a key that is no server's, or no top-level setting, is a guard that has lost its indentation.
pub(super) fn is_stray(key: &str, field: &Field<'_>) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|key| field.peek(key).is_written());
    match key {
        _ if key.starts_with(|first| super::characters::invisible(first).is_some()) => true,
        _ if has(&["command", "url", "serverUrl", "httpUrl"]) => false,
        "tools" => has(&FILTER_KEYS),
        "include" | "exclude" | "require_approval" => true,
        _ => GUARD_KEYS.contains(&key),
    }
}

/// Refuses a key that is not what it looks like, or that is written twice. The value that is lost
/// may be a filter, or a `--read-only`.
fn check_keys(field: &Field<'_>, harmless: &[&str]) -> Result<(), Mistake> {
    let mut seen = HashMap::new();
    for (key, child) in field.children() {
        if child.has_confusable_key() {
            return Err(child.mistake("this key is not what it looks like"));
        }
        if harmless.contains(&key) {
            continue;
        }
        if let Some(earlier) = seen.insert(key, child.clone())
            && earlier.written() != child.written()
        {
            let line = earlier.line();
            return Err(child.mistake(format!("the same key is on line {line}; merge the two")));
        }
        check_keys(&child, &[])?;
    }
    Ok(())
}

/// Refuses a guard that is misspelt, or is in a place where it is not read.
fn check_places(entry: &Section<'_>) -> Result<(), Mistake> {
    for (key, field) in entry.entries().filter(|(_, field)| field.is_written()) {
        let (lowercase, is_known) = (key.to_lowercase(), KEYS.contains(&key));
        let is_filter = FILTER_WORDS.iter().any(|word| lowercase.contains(word));
        if !is_known && (is_filter || FILTER_KEYS.contains(&key)) {
            return Err(field.mistake(
                "write this under `tools`, as `include`, `exclude` or `require_approval`",
            ));
        } else if !is_known && lowercase.contains("trust") {
            return Err(field.mistake("unknown key; write `trust: untrusted` or `trust: full`"));
        }
        if !is_known && lowercase.ends_with("active") && matches!(field.flag(), Ok(Some(false))) {
            return Err(field.mistake("unknown key; write `enabled: false`"));
        }
        for (inner, child) in field.children().filter(|_| !GUARD_KEYS.contains(&key)) {
            let is_guard = match key {
                "env" | "headers" => inner == "trust" && child.written() == "untrusted",
                _ => is_known && ["tools", "trust", "include", "exclude"].contains(&inner),
            };
            if is_guard {
                return Err(child.mistake("this is not read here; it is indented too far"));
            }
        }
    }
    let is_risky = |near: &Option<&str>| near.is_some_and(|near| GUARD_KEYS.contains(&near));
    entry
        .unknown_keys(KEYS)
        .into_iter()
        .find(|(_, near)| is_risky(near))
        .map_or(Ok(()), |(it, _)| Err(it))
}

/// As in Hermes, a value that is not known means untrusted.
fn read_trust(field: &Field<'_>) -> Result<bool, Mistake> {
    let Some(text) = field.text()? else { return Ok(true) };
    let level = text.trim().to_lowercase();
    if !["full", "untrusted"].contains(&level.as_str()) {
        field.warn("expected `full` or `untrusted` (it counts as untrusted)");
    }
    Ok(level == "full")
}

fn read_filter(tools: Section<'_>) -> Result<ToolFilter, Mistake> {
    if let Some((mistake, _)) = tools.unknown_keys(&FILTER_KEYS).pop() {
        return Err(mistake);
    }
    let field = tools.get("include");
    // A bare `include:` is what remains when every item has been commented out.
    let include = field.texts()?.or(field.is_written().then(Vec::new)).map(BTreeSet::from_iter);
    if include.as_ref().is_some_and(BTreeSet::is_empty) {
        field.warn("the list is empty, so none of this server's tools are offered; remove the key to offer all");
    }
    let exclude = BTreeSet::from_iter(tools.get("exclude").texts()?.unwrap_or_default());
    for name in include.iter().flatten().filter(|it| exclude.contains(*it) && !glob::is_pattern(it))
    {
        tools.get("exclude").warn(format!("`include` names {name:?} too, so it is offered"));
    }
    Ok(ToolFilter {
        include,
        exclude,
        resources: tools.get("resources").flag()?.unwrap_or(true),
        prompts: tools.get("prompts").flag()?.unwrap_or(true),
        require_approval: read_guarded(&tools.get("require_approval"))?,
        approval_timeout: tools
            .get("approval_timeout")
            .positive_seconds()?
            .unwrap_or(ToolFilter::default().approval_timeout),
    })
}

fn read_guarded(field: &Field<'_>) -> Result<BTreeSet<String>, Mistake> {
    match field.flag() {
        Ok(None) if field.is_written() => {
            Err(field.mistake("expected a list of tools, or true or false"))
        }
        Ok(all) => Ok(all.filter(|all| *all).map(|_| "*".to_owned()).into_iter().collect()),
        Err(_) => Ok(field.filled_texts()?.into_iter().collect()),
    }
}
