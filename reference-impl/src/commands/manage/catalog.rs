//! `hermes-ref mcp catalog`: lists the optional servers, and whether each is installed.

use serde_json::{Value, json};

use super::report::Report;
use crate::commands::operator::manifest::{self, Manifest};
use crate::commands::{CommandResult, notice};
use crate::config::{Draft, Home};

pub(super) const EXAMPLES: &str = "\
Beside the built-in example, it reads each NAME/manifest.yaml in $HERMES_OPTIONAL_MCPS, or else in
$HERMES_HOME/optional-mcps.

Examples:
  hermes-ref mcp catalog
  HERMES_OPTIONAL_MCPS=hermes-agent/optional-mcps hermes-ref mcp catalog --json";

pub(super) fn run(home: &Home) -> CommandResult<Report> {
    let ((manifests, problems), entries) = (manifest::catalog(home), Draft::open(home)?.entries()?);
    let problems = Vec::from_iter(problems.iter().map(ToString::to_string));
    problems.iter().for_each(|problem| notice(&format!("{problem} (it is left out)")));
    let status = |it: &Manifest| match entries.iter().find(|entry| entry.name == it.name()) {
        Some(entry) if entry.enabled => "installed",
        Some(_) => "disabled",
        None => "available",
    };
    let describe = |it: &Manifest| {
        json!({
            "name": it.name(), "status": status(it), "description": it.description.trim(),
            "source": it.source, "transport": it.transport(), "auth": it.auth(), "install": it.install(),
        })
    };
    let servers: Value = manifests.values().map(describe).collect();
    let mut report = Report::new(json!({"servers": servers, "warnings": problems}));
    let row = |it: &Manifest| [it.name(), status(it), it.description.trim()].map(str::to_owned);
    let heading = ["NAME", "STATUS", "DESCRIPTION"].map(str::to_owned);
    report.table(&Vec::from_iter([heading].into_iter().chain(manifests.values().map(row))));
    Ok(report)
}
