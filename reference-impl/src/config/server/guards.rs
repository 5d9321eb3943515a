//! The guards of an entry: the settings that restrict a server, which are `tools`, `trust`,
//! `enabled`, `sampling` and `elicitation`. A typo or a wrong indentation that could lift one of
//! them is an error that leaves the server out, and never just a warning.

use std::collections::{BTreeSet, HashMap};

use super::{KEYS, TIMING_KEYS};
use crate::config::document::{Field, LineError, Section};
use crate::config::filter::{glob, near_miss};
use crate::config::{ElicitationConfig, SamplingConfig, ServerConfig, ToolFilter, confusables};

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
/// A key that is one of these, or one typo from it, is a filter wherever it is.
const LIST_KEYS: [&str; 10] = [
    "include",
    "includes",
    "exclude",
    "excludes",
    "require_approval",
    "allowlist",
    "denylist",
    "blocklist",
    "whitelist",
    "blacklist",
];
/// These are filters if they name something. They are too short or too common to allow for a typo.
const LIST_WORDS: [&str; 15] = [
    "allow",
    "allowed",
    "only",
    "deny",
    "denied",
    "disallow",
    "disable",
    "block",
    "blocked",
    "forbid",
    "forbidden",
    "hide",
    "hidden",
    "except",
    "omit",
];
const UNDER_TOOLS: &str = "write this under `tools`, as `include`, `exclude` or `require_approval`";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Guards {
    pub(crate) enabled: bool,
    pub(crate) trusted: bool,
    pub(crate) tools: ToolFilter,
    pub(crate) sampling: SamplingConfig,
    pub(crate) elicitation: ElicitationConfig,
}

impl Guards {
    pub(crate) fn read(field: &Field<'_>, entry: &Section<'_>) -> Result<Self, LineError> {
        check_keys(field, TIMING_KEYS)?;
        check_places(entry)?;
        Ok(Self {
            enabled: entry.get("enabled").flag()?.unwrap_or(true)
                && entry.get("disabled").flag()? != Some(true),
            trusted: read_trust(&entry.get("trust"))?,
            tools: read_filter(&entry.get("tools"))?,
            sampling: SamplingConfig::read(&entry.get("sampling"))?,
            elicitation: ElicitationConfig::read(&entry.get("elicitation"))?,
        })
    }

    /// Whether `server` runs with exactly these guards.
    pub(crate) fn are_those_of(&self, server: &ServerConfig) -> bool {
        let Self { enabled, trusted, tools, sampling, elicitation } = self;
        (enabled, trusted, tools) == (&server.enabled, &server.trusted, &server.tools)
            && (sampling, elicitation) == (&server.sampling, &server.elicitation)
    }
}

/// Whether a key that stands where a server's name or a top-level setting should is really a guard
/// that has lost its indentation.
pub(crate) fn is_stray(key: &str, field: &Field<'_>) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|key| field.peek(key).is_written());
    match key {
        _ if key.starts_with(|first| confusables::invisible(first).is_some()) => true,
        _ if has(&["command", "url", "serverUrl", "httpUrl"]) => false,
        "tools" => has(&FILTER_KEYS),
        "include" | "exclude" | "require_approval" => true,
        _ => GUARD_KEYS.contains(&key) || is_list_key(key) && names_something(field),
    }
}

/// JSON has no comments, so people write keys such as `//` and `_comment`.
fn is_comment(key: &str, field: &Field<'_>) -> bool {
    let word = key.trim_matches(|it: char| !it.is_alphabetic()).to_lowercase();
    let is_note = ["", "comment", "comments", "note", "notes", "description"].contains(&&*word);
    is_note || key.starts_with("//") && field.written_text().is_some()
}

fn is_list_key(key: &str) -> bool {
    LIST_KEYS.iter().any(|word| near_miss::resembles(key, word))
}

/// Whether it is a list or a text, and neither empty nor a switch.
fn names_something(field: &Field<'_>) -> bool {
    field.flag().is_err() && field.written_text().is_some()
        || field.written().as_array().is_some_and(|items| !items.is_empty())
}

/// Whether it is another host's list of hidden tools, and is empty.
fn hides_nothing(key: &str, field: &Field<'_>) -> bool {
    let words = ["disabled", "disallowed", "exclude", "deny", "block"];
    words.iter().any(|word| key.to_lowercase().contains(word))
        && field.written().as_array().is_some_and(Vec::is_empty)
}

/// Finds what looks like a guard at any depth of `field`, where it would not be read.
fn nested_guard<'a>(key: &str, field: &Field<'a>) -> Option<Field<'a>> {
    let (lowercase, text) = (key.to_lowercase(), field.written_text());
    let is_list =
        is_list_key(key) || LIST_WORDS.contains(&&*lowercase) || lowercase.ends_with("tools");
    let is_verdict = text == Some("deny") || key == "trust" && text == Some("untrusted");
    if is_verdict || is_list && names_something(field) {
        return Some(field.clone());
    }
    field.children().find_map(|(key, child)| nested_guard(key, &child))
}

/// Refuses a key that is not what it looks like, or that is written twice. The value that is lost
/// may be a filter, or a `--read-only`.
fn check_keys(field: &Field<'_>, harmless: &[&str]) -> Result<(), LineError> {
    let mut seen = HashMap::new();
    for (key, child) in field.children() {
        if is_comment(key, &child) {
            continue;
        }
        if child.has_confusable_key() {
            return Err(child.error("this key is not what it looks like"));
        }
        if harmless.contains(&key) {
            continue;
        }
        if let Some(earlier) = seen.insert(key, child.clone())
            && earlier.written() != child.written()
        {
            let line = earlier.line();
            return Err(child.error(format!("the same key is on line {line}; merge the two")));
        }
        check_keys(&child, &[])?;
    }
    Ok(())
}

/// Refuses a guard that is misspelt, or is in a place where it is not read.
fn check_places(entry: &Section<'_>) -> Result<(), LineError> {
    for (key, field) in entry.entries().filter(|(key, it)| it.is_written() && !is_comment(key, it))
    {
        let (lowercase, is_known) = (key.to_lowercase(), KEYS.contains(&key));
        let is_filter = FILTER_WORDS.iter().any(|word| lowercase.contains(word));
        if !is_known && !hides_nothing(key, &field) && (is_filter || FILTER_KEYS.contains(&key)) {
            return Err(field.error(UNDER_TOOLS));
        } else if !is_known && lowercase.contains("trust") {
            return Err(field.error("unknown key; write `trust: untrusted` or `trust: full`"));
        }
        if !is_known && lowercase.ends_with("active") && matches!(field.flag(), Ok(Some(false))) {
            return Err(field.error("unknown key; write `enabled: false`"));
        }
        for (inner, child) in field.children().filter(|_| is_known && key != "tools") {
            let is_guard = match (key, inner) {
                // Their names are the server's to choose, so only the host's own spellings count.
                ("env" | "headers", "trust") => child.written() == "untrusted",
                ("env" | "headers", "enabled") => child.written() == "false",
                ("env" | "headers", "disabled") => child.written() == "true",
                ("env" | "headers", _) => {
                    ["include", "exclude", "require_approval"].contains(&inner)
                }
                (_, "tools" | "trust" | "include" | "exclude" | "require_approval") => true,
                _ => nested_guard(inner, &child).is_some(),
            };
            if is_guard {
                return Err(child.error("this is not read here; it is indented too far"));
            }
        }
    }
    let is_risky = |near: Option<&str>| near.is_some_and(|near| GUARD_KEYS.contains(&near));
    let empty_lists = entry.entries().filter(|(key, field)| hides_nothing(key, field));
    let harmless = Vec::from_iter(empty_lists.map(|(key, _)| key).chain(KEYS.iter().copied()));
    if let Some((error, _)) = entry.unknown_keys(&harmless).into_iter().find(|it| is_risky(it.1)) {
        return Err(error);
    }
    let mut unknown =
        entry.entries().filter(|(key, it)| !KEYS.contains(key) && !is_comment(key, it));
    match unknown.find_map(|(key, field)| nested_guard(key, &field)) {
        Some(guard) => Err(guard.error(format!("this is not read here; {UNDER_TOOLS}"))),
        None => Ok(()),
    }
}

/// As in Hermes, a value that is not known means untrusted.
fn read_trust(field: &Field<'_>) -> Result<bool, LineError> {
    let Some(text) = field.text()? else { return Ok(true) };
    let level = text.trim().to_lowercase();
    if !["full", "untrusted"].contains(&level.as_str()) {
        field.warn("expected `full` or `untrusted` (it counts as untrusted)");
    }
    Ok(level == "full")
}

fn read_filter(field: &Field<'_>) -> Result<ToolFilter, LineError> {
    // Copilot's entries have `tools: ["*"]` to ask for every tool.
    if field.written() == serde_json::json!(["*"]) {
        return Ok(ToolFilter::default());
    }
    let tools = field.section()?;
    if let Some((error, _)) = tools.unknown_keys(&FILTER_KEYS).pop() {
        return Err(error);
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
        // Naming a tool in both lists is how an exception to an `exclude` pattern is written.
        if !exclude.iter().any(|it| it != name && glob::matches(it, name)) {
            tools.get("exclude").warn(format!("`include` names {name:?} too, so it is offered"));
        }
    }
    let (timeout, defaults) = (tools.get("approval_timeout"), ToolFilter::default());
    Ok(ToolFilter {
        include,
        exclude,
        resources: tools.get("resources").flag()?.unwrap_or(true),
        prompts: tools.get("prompts").flag()?.unwrap_or(true),
        require_approval: read_require_approval(&tools.get("require_approval"))?,
        approval_timeout: timeout.positive_seconds()?.unwrap_or(defaults.approval_timeout),
        ..defaults
    })
}

fn read_require_approval(field: &Field<'_>) -> Result<BTreeSet<String>, LineError> {
    match field.flag() {
        Ok(None) if field.is_written() => {
            Err(field.error("expected a list of tools, or true or false"))
        }
        Ok(all) => Ok(all.filter(|all| *all).map(|_| "*".to_owned()).into_iter().collect()),
        Err(_) => Ok(field.filled_texts()?.into_iter().collect()),
    }
}
