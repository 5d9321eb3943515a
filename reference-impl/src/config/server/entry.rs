//! Finds the entries of `mcp_servers`, and of the keys under which other hosts' JSON has them, with
//! whatever elsewhere in the file restricts them.

use std::path::Path;

use indexmap::IndexMap;
use serde_json::Value;

use super::guards::{self, Guards};
use crate::config::document::{Field, LineError, Node, Reader, Section};
use crate::config::{ConfigError, SERVER_KEYS, ServerConfig, ToolFilter, Variables};

/// An entry as the `hermes-ref mcp` commands show it, even if it is broken or disabled.
pub(crate) struct Entry {
    pub(crate) name: String,
    /// Which of the top-level keys it is under.
    pub(crate) section: &'static str,
    pub(crate) line: u64,
    pub(crate) enabled: bool,
    pub(crate) server: Result<ServerConfig, ConfigError>,
    /// The errors in it that do not keep it from running.
    pub(crate) warnings: Vec<ConfigError>,
    /// With no variable filled in, and every scalar as a string.
    pub(crate) written: Value,
}

impl Entry {
    pub(crate) fn all(
        text: &str,
        file: &Path,
        variables: &Variables,
    ) -> Result<Vec<Self>, ConfigError> {
        let located = |error| ConfigError::at(file, error);
        let (root, reader) = (Node::parse(text).map_err(located)?, Reader::new(variables));
        let entries =
            reader.field(&root).section().and_then(|top| find_all(&top)).map_err(located)?;
        // The warnings so far are about no single entry, so they are dropped.
        reader.warnings();
        let read = |(name, raw): (&str, RawEntry<'_>)| Self {
            name: name.to_owned(),
            section: raw.section,
            line: raw.field.line(),
            enabled: ServerConfig::is_enabled(&raw.field),
            server: raw.read(name).map_err(located),
            warnings: reader.warnings().into_iter().map(located).collect(),
            written: raw.field.written(),
        };
        Ok(entries.into_iter().map(read).collect())
    }
}

/// An entry that has not been read yet.
pub(crate) struct RawEntry<'a> {
    section: &'static str,
    pub(crate) field: Field<'a>,
    /// Something outside the entry that may have been meant to restrict the server, which therefore
    /// must not run.
    conflict: Option<LineError>,
    /// What other hosts' top-level lists deny.
    denied: Vec<String>,
    /// The tools of this server that Claude Code's `permissions.ask` names.
    require_approval: Vec<String>,
}

impl RawEntry<'_> {
    pub(crate) fn read(&self, name: &str) -> Result<ServerConfig, LineError> {
        let mut server =
            self.conflict.clone().map_or_else(|| ServerConfig::read(name, &self.field), Err)?;
        self.restrict(&mut server.tools);
        Ok(server)
    }

    fn restrict(&self, tools: &mut ToolFilter) {
        tools.denied.extend(self.denied.iter().cloned());
        tools.require_approval.extend(self.require_approval.iter().cloned());
    }

    /// The entry's guards, or `None` if an error leaves them in doubt.
    pub(crate) fn guards(&self) -> Option<Guards> {
        let mut guards = Guards::read(&self.field, &self.field.section().ok()?).ok()?;
        self.restrict(&mut guards.tools);
        self.conflict.is_none().then_some(guards)
    }
}

/// Each server's entry, by its name.
pub(crate) fn find_all<'a>(
    top: &Section<'a>,
) -> Result<IndexMap<&'a str, RawEntry<'a>>, LineError> {
    let mut entries = IndexMap::new();
    let permissions = top.get("permissions");
    let lists = [
        permissions.peek("deny"),
        top.get("disallowedTools"),
        top.get("excludeTools"),
        top.get("tools").peek("exclude"),
    ];
    let denied = Vec::from_iter(lists.iter().flat_map(names_in));
    let ask_rules = names_in(&permissions.peek("ask"));
    for section in SERVER_KEYS.into_iter().filter(|key| holds_servers(key, &top.get(key))) {
        for (name, field) in top.get(section).section()?.entries() {
            if entries.contains_key(name) {
                field.warn("an earlier section has this name too (this entry is ignored)");
            } else if field.has_confusable_key() {
                field.warn("this name may not be what it looks like");
            }
            let field = if section == SERVER_KEYS[0] { field } else { field.pasted() };
            let require_approval = ask_rules.iter().filter_map(|it| tool_of(it, name)).collect();
            let denied = denied.clone();
            let raw = RawEntry { section, field, conflict: None, denied, require_approval };
            entries.entry(name).or_insert(raw);
        }
    }
    for (name, conflict) in conflicts(top, &entries) {
        entries.entry(name).and_modify(|raw| raw.conflict = Some(conflict));
    }
    Ok(entries)
}

/// The names in another host's list, as they are written. Its other items are passed over.
fn names_in(list: &Field<'_>) -> Vec<String> {
    let written = list.written();
    let items = written.as_array().map_or(std::slice::from_ref(&written), Vec::as_slice);
    items.iter().filter_map(|it| Some(it.as_str()?.to_owned())).collect()
}

/// The tools of `server` that a rule of Claude Code stands for.
fn tool_of(rule: &str, server: &str) -> Option<String> {
    let rest = rule.strip_prefix("mcp__")?.strip_prefix(server)?;
    Some(if rest.is_empty() { "*" } else { rest.strip_prefix("__")? }.to_owned())
}

/// Whether a top-level key has entries under it. VS Code's `servers` is a common word, so it counts
/// only if its value is JSON.
pub(crate) fn holds_servers(key: &str, field: &Field<'_>) -> bool {
    match key {
        "servers" => field.is_in_brackets() && field.written().is_object(),
        _ => SERVER_KEYS.contains(&key),
    }
}

/// The entries that must not run because of something outside them: a guard that has lost its
/// indentation, a different entry of the same name, or a list that switches them off.
fn conflicts<'a>(
    top: &Section<'a>,
    entries: &IndexMap<&'a str, RawEntry<'a>>,
) -> Vec<(&'a str, LineError)> {
    let (mut conflicts, mut latest) = (Vec::new(), None);
    let stray = |field: &Field<'_>| {
        field.error("this may belong to the server above; check its indentation")
    };
    for (key, section) in top.field().children() {
        if !holds_servers(key, &section) {
            // Gemini has a `tools` of its own at the top.
            let above = latest.take().filter(|_| !top.field().is_in_brackets());
            let above = above.filter(|_| guards::is_stray(key, &section));
            conflicts.extend(above.map(|name| (name, stray(&section))));
            continue;
        }
        latest = None;
        for (name, field) in section.children() {
            if guards::is_stray(name, &field) {
                conflicts.extend(latest.map(|above| (above, stray(&field))));
                continue;
            }
            latest = Some(name);
            if let Some(RawEntry { field: used, .. }) = entries.get(name)
                && used.written() != field.written()
            {
                let message =
                    format!("line {} has another entry of this name; keep one", field.line());
                conflicts.push((name, used.error(message)));
            }
        }
    }
    // Gemini and Claude Code switch servers off in lists beside them.
    let mcp = top.get("mcp");
    for (list, is_deny_list) in [
        (mcp.peek("excluded"), true),
        (mcp.peek("allowed"), false),
        (top.get("excludeMCPServers"), true),
        (top.get("allowMCPServers"), false),
        (top.get("disabledMcpServers"), true),
        (top.get("disabledMcpjsonServers"), true),
    ] {
        let Ok(Some(names)) = list.texts() else { continue };
        for (name, raw) in entries {
            if raw.field.is_pasted() && names.iter().any(|it| it == name) == is_deny_list {
                conflicts.push((*name, list.error("this list switches it off")));
            }
        }
    }
    conflicts
}
