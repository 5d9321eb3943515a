//! `hermes-ref mcp test`.

use serde_json::json;

use super::report::Report;
use super::{Reported, connect, describe};
use crate::config::{Draft, Home};

pub(super) const EXAMPLES: &str = "\
It calls no tool, and tests a disabled server too.

Examples:
  hermes-ref mcp test github
  hermes-ref mcp test github --json | jq -r '.tools[].name'";

pub(super) async fn run(home: &Home, name: &str) -> Reported {
    let draft = Draft::open(home)?;
    let entry = draft.entry(name)?;
    let (target, server) = (describe::target(&entry).unwrap_or_default(), entry.server?);
    let (transport, auth) = (describe::transport(&server), describe::auth(&server));
    let mut report = Report::new(json!({
        "server": name, "enabled": server.enabled, "transport": transport, "target": target, "auth": auth,
    }));
    let auth = if auth == "none" { String::new() } else { format!(" with {auth} auth") };
    let state = if server.enabled { "" } else { ", disabled" };
    report.line(format!("'{name}' ({transport}{auth}{state}): {target}"));
    let contact = match connect(&draft.config()?, home, &server).await {
        Ok(contact) => contact,
        Err(failure) => {
            report.fail(&failure);
            return Ok(report);
        }
    };
    let (length, revision) = (contact.length, contact.revision.as_deref().unwrap_or_default());
    let tally = describe::tally(&contact, &server);
    report.line(format!("Connected in {length:.0?}, on MCP {revision}, with {tally} offered."));
    let filtered = contact.filtered(&server);
    let row = |(name, tool): (&String, _)| {
        let mark = if filtered.admits(name) { "+" } else { "-" };
        [format!("  {mark} {name}"), describe::gist(&contact, tool)]
    };
    report.table(&Vec::from_iter(contact.listing.tools.iter().map(row)));
    let defects = contact.listing.defects.iter().map(|it| it.description.clone());
    let defects = defects.chain(filtered.warnings());
    let defects = Vec::from_iter(defects.map(|it| contact.redactor.redact(&it).into_owned()));
    defects.iter().for_each(|defect| report.line(format!("Note: {defect}")));
    report.set("seconds", length.as_secs_f64());
    report.set("revision", revision);
    report.set("tools", describe::tools_of(&contact, &server));
    report.set("warnings", defects);
    Ok(report)
}
