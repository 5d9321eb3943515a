//! The entries of `mcp_servers` as an operator sees them, the broken and the parked ones included.

use std::path::Path;

use indexmap::IndexMap;
use serde_json::Value;

use super::guards::{self, Guards};
use crate::config::document::{Field, LineError, Node, Reader, Section};
use crate::config::{ConfigError, SERVER_KEYS, ServerConfig, ToolFilter, Variables};

pub(crate) struct Entry {
    pub(crate) name: String,
    /// Which of the top-level keys it is under.
    pub(crate) section: &'static str,
    pub(crate) line: u64,
    pub(crate) enabled: bool,
    pub(crate) server: Result<ServerConfig, ConfigError>,
    /// The mistakes in it that do not keep it from running.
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
            reader.field(&root).section().and_then(|top| fields(&top)).map_err(located)?;
        // Those so far are about no single entry.
        reader.warnings();
        let read = |(name, found): (&str, Found<'_>)| Self {
            name: name.to_owned(),
            section: found.section,
            line: found.field.line(),
            enabled: ServerConfig::is_enabled(&found.field),
            server: found.read(name).map_err(located),
            warnings: reader.warnings().into_iter().map(located).collect(),
            written: found.field.written(),
        };
        Ok(entries.into_iter().map(read).collect())
    }
}

/// An entry that has not been read yet.
pub(crate) struct Found<'a> {
    section: &'static str,
    pub(crate) field: Field<'a>,
    /// Something outside the entry that may have been meant to hold the server back.
    objection: Option<LineError>,
    /// What other hosts' top-level lists deny, and the tools of this server that they ask about.
    denied: Vec<String>,
    asked: Vec<String>,
}

impl Found<'_> {
    pub(crate) fn read(&self, name: &str) -> Result<ServerConfig, LineError> {
        let mut server =
            self.objection.clone().map_or_else(|| ServerConfig::read(name, &self.field), Err)?;
        self.restrict(&mut server.tools);
        Ok(server)
    }

    fn restrict(&self, tools: &mut ToolFilter) {
        tools.denied.extend(self.denied.iter().cloned());
        tools.require_approval.extend(self.asked.iter().cloned());
    }

    /// `None` if a mistake leaves them in doubt.
    pub(crate) fn guards(&self) -> Option<Guards> {
        let mut guards = Guards::read(&self.field, &self.field.section().ok()?).ok()?;
        self.restrict(&mut guards.tools);
        self.objection.is_none().then_some(guards)
    }
}

/// Each server's entry, by its name.
pub(crate) fn fields<'a>(top: &Section<'a>) -> Result<IndexMap<&'a str, Found<'a>>, LineError> {
    let mut entries = IndexMap::new();
    let permissions = top.get("permissions");
    let lists = [
        permissions.peek("deny"),
        top.get("disallowedTools"),
        top.get("excludeTools"),
        top.get("tools").peek("exclude"),
    ];
    let denied = Vec::from_iter(lists.iter().flat_map(names_in));
    let asked = names_in(&permissions.peek("ask"));
    for section in SERVER_KEYS.into_iter().filter(|key| holds_servers(key, &top.get(key))) {
        for (name, field) in top.get(section).section()?.entries() {
            if entries.contains_key(name) {
                field.warn("an earlier section has this name too (this entry is ignored)");
            } else if field.has_confusable_key() {
                field.warn("this name may not be what it looks like");
            }
            let field = if section == SERVER_KEYS[0] { field } else { field.pasted() };
            let asked = asked.iter().filter_map(|rule| tool_of(rule, name)).collect();
            let found = Found { section, field, objection: None, denied: denied.clone(), asked };
            entries.entry(name).or_insert(found);
        }
    }
    for (name, objection) in objections(top, &entries) {
        entries.entry(name).and_modify(|found| found.objection = Some(objection));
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

/// VS Code's key is too plain a word to be taken for it in YAML.
pub(crate) fn holds_servers(key: &str, field: &Field<'_>) -> bool {
    match key {
        "servers" => field.is_in_brackets() && field.written().is_object(),
        _ => SERVER_KEYS.contains(&key),
    }
}

fn objections<'a>(
    top: &Section<'a>,
    entries: &IndexMap<&'a str, Found<'a>>,
) -> Vec<(&'a str, LineError)> {
    let (mut objections, mut latest) = (Vec::new(), None);
    let stray = |field: &Field<'_>| {
        field.error("this may belong to the server above; check its indentation")
    };
    for (key, section) in top.field().children() {
        if !holds_servers(key, &section) {
            // Gemini has a `tools` of its own at the top.
            let above = latest.take().filter(|_| !top.field().is_in_brackets());
            let above = above.filter(|_| guards::is_stray(key, &section));
            objections.extend(above.map(|name| (name, stray(&section))));
            continue;
        }
        latest = None;
        for (name, field) in section.children() {
            if guards::is_stray(name, &field) {
                objections.extend(latest.map(|above| (above, stray(&field))));
                continue;
            }
            latest = Some(name);
            if let Some(Found { field: used, .. }) = entries.get(name)
                && used.written() != field.written()
            {
                let message =
                    format!("line {} has another entry of this name; keep one", field.line());
                objections.push((name, used.error(message)));
            }
        }
    }
    // Gemini and Claude Code switch servers off in lists beside them.
    let mcp = top.get("mcp");
    for (list, bars_those_named) in [
        (mcp.peek("excluded"), true),
        (mcp.peek("allowed"), false),
        (top.get("excludeMCPServers"), true),
        (top.get("allowMCPServers"), false),
        (top.get("disabledMcpServers"), true),
        (top.get("disabledMcpjsonServers"), true),
    ] {
        let Ok(Some(names)) = list.texts() else { continue };
        let is_barred = |name: &&str| names.iter().any(|it| it == name) == bars_those_named;
        let pasted =
            entries.iter().filter(|(_, found)| found.field.is_pasted()).map(|(name, _)| *name);
        objections.extend(
            pasted.filter(is_barred).map(|name| (name, list.error("this list switches it off"))),
        );
    }
    objections
}
