//! `hermes-ref mcp test`: connects to one server, and lists its tools.

use serde_json::json;

use super::report::Report;
use super::{Server, connect, describe};
use crate::commands::CommandResult;
use crate::config::{Draft, Home};

pub(super) const EXAMPLES: &str = "\
It calls no tool, and tests a disabled server too.

Examples:
  hermes-ref mcp test github
  hermes-ref mcp test github --json | jq -r '.tools[].name'";

pub(super) async fn run(home: &Home, Server { name }: Server) -> CommandResult<Report> {
    let draft = Draft::open(home)?;
    let entry = draft.entry(&name)?;
    let (target, server) = (describe::target(&entry).unwrap_or_default(), entry.server?);
    let (transport, auth) = (describe::transport(&server), describe::auth(&server));
    let mut report = Report::new(json!({
        "server": name, "enabled": server.enabled, "transport": transport, "target": target, "auth": auth,
    }));
    let auth = if auth == "none" { String::new() } else { format!(" with {auth} auth") };
    let state = if server.enabled { "" } else { ", disabled" };
    report.line(format!("'{name}' ({transport}{auth}{state}): {target}"));
    let probed = match connect(&draft.config()?, home, &server).await {
        Ok(probed) => probed,
        Err(failure) => {
            report.fail(&failure);
            return Ok(report);
        }
    };
    let (elapsed, revision) = (probed.elapsed, probed.revision.as_deref().unwrap_or_default());
    let tool_count = describe::tool_count(&probed, &server);
    report
        .line(format!("Connected in {elapsed:.0?}, on MCP {revision}, with {tool_count} offered."));
    let filtered = probed.filtered(&server);
    let row = |(name, tool): (&String, _)| {
        let mark = if filtered.admits(name) { "+" } else { "-" };
        [format!("  {mark} {name}"), describe::short_description(&probed, tool)]
    };
    report.table(&Vec::from_iter(probed.listing.definitions().map(row)));
    let defects = probed.listing.defects.iter().map(|it| it.description.clone());
    let defects = defects.chain(filtered.warnings());
    let defects = Vec::from_iter(defects.map(|it| probed.redactor.redact(&it).into_owned()));
    defects.iter().for_each(|defect| report.line(format!("Note: {defect}")));
    report.set("seconds", elapsed.as_secs_f64());
    report.set("revision", revision);
    report.set("tools", describe::tools_of(&probed, &server));
    report.set("warnings", defects);
    Ok(report)
}
