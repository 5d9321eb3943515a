//! `hermes-ref mcp list`: shows the configured servers, without connecting to any.

use serde_json::{Value, json};
use touchstone_support::text::clip;

use super::describe::{auth, target, transport};
use super::report::Report;
use crate::commands::CommandResult;
use crate::config::{Draft, Entry, Home, ToolFilter, glob};

pub(super) const EXAMPLES: &str = "\
Examples:
  hermes-ref mcp list
  hermes-ref mcp list --json | jq -r '.servers[].name'";

pub(super) fn run(home: &Home) -> CommandResult<Report> {
    let draft = Draft::open(home)?;
    let (entries, warnings) = (draft.entries()?, draft.general_problems()?);
    let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
    let mut report = Report::new(
        json!({"servers": entries.iter().map(as_json).collect::<Value>(), "warnings": warnings}),
    );
    if entries.is_empty() {
        let file = home.config_file();
        report.line(format!("{} names no server. `hermes-ref mcp add` adds one.", file.display()));
    } else {
        let heading = ["NAME", "STATUS", "TOOLS", "TRANSPORT", "TARGET"].map(str::to_owned);
        report.table(&Vec::from_iter([heading].into_iter().chain(entries.iter().map(row))));
    }
    for entry in entries.iter().filter(|entry| entry.enabled) {
        let errors = entry.server.as_ref().err().into_iter().chain(&entry.warnings);
        errors.for_each(|error| report.line(error.to_string()));
    }
    warnings.iter().for_each(|warning| report.line(warning));
    Ok(report)
}

fn row(entry: &Entry) -> [String; 5] {
    let server = entry.server.as_ref().ok();
    let tools = server.map(|server| summary(&server.tools));
    [
        entry.name.clone(),
        status(entry).to_owned(),
        tools.unwrap_or_default(),
        server.map(transport).unwrap_or_default().to_owned(),
        clip(&target(entry).unwrap_or_default(), 70),
    ]
}

/// How many tools a pattern stands for is not known without connecting, so it is shown as it is.
fn summary(filter: &ToolFilter) -> String {
    let (entries, verb) = match &filter.include {
        Some(entries) => (entries, "selected"),
        None if filter.exclude.is_empty() => return "all".to_owned(),
        None => (&filter.exclude, "excluded"),
    };
    if entries.iter().any(|entry| glob::is_pattern(entry)) {
        let entries = Vec::from_iter(entries.iter().map(String::as_str)).join(",");
        return format!("{} {verb}", clip(&entries, 30));
    }
    format!("{} {verb}", entries.len())
}

fn as_json(entry: &Entry) -> Value {
    let server = entry.server.as_ref().ok();
    json!({
        "name": entry.name,
        "status": status(entry),
        "transport": server.map(transport),
        "target": target(entry),
        "auth": server.map(auth),
        "include": server.map(|server| &server.tools.include),
        "exclude": server.map(|server| &server.tools.exclude),
        "require_approval": server.map(|server| &server.tools.require_approval),
        "trust": server.map(|server| if server.trusted { "full" } else { "untrusted" }),
        "warnings": entry.warnings.iter().map(ToString::to_string).collect::<Value>(),
        "error": entry.server.as_ref().err().map(ToString::to_string),
    })
}

fn status(entry: &Entry) -> &'static str {
    match (entry.enabled, &entry.server) {
        (false, _) => "disabled",
        (true, Ok(_)) => "enabled",
        (true, Err(_)) => "invalid",
    }
}
