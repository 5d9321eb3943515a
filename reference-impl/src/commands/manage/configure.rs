//! `hermes-ref mcp configure`: changes which of a server's tools are offered, or enables or
//! disables it.

use serde_json::json;

use super::report::Report;
use super::selection::{self, Selection};
use super::{connect, describe, prompt};
use crate::commands::{CommandResult, UsageError};
use crate::config::{Draft, Home};

pub(super) const EXAMPLES: &str = "\
With no flag it shows a checklist, which needs a terminal.

Examples:
  hermes-ref mcp configure github
  hermes-ref mcp configure github --include list_issues,create_issue
  hermes-ref mcp configure github --hide create_issue
  hermes-ref mcp configure github --disable";

#[derive(clap::Args)]
#[group(id = "configure")]
pub(crate) struct Arguments {
    /// The server's name in config.yaml
    name: String,
    #[command(flatten)]
    tools: selection::Flags,
    /// Offer this tool too, and leave the rest of the filter as it is
    #[arg(long, value_name = "TOOL", conflicts_with = "choice")]
    offer: Vec<String>,
    /// Stop offering this tool
    #[arg(long, value_name = "TOOL", conflicts_with = "choice")]
    hide: Vec<String>,
    /// Switch the server on
    #[arg(long, conflicts_with = "disable")]
    enable: bool,
    /// Switch it off, and keep its entry
    #[arg(long)]
    disable: bool,
}

pub(super) async fn run(
    home: &Home,
    Arguments { name, tools, offer, hide, enable, disable }: Arguments,
) -> CommandResult<Report> {
    let mut draft = Draft::open(home)?;
    let (entry, mut selection) = (draft.entry(&name)?, tools.selection());
    if let Some(tool) = offer.iter().find(|tool| hide.contains(tool)) {
        return Err(UsageError::OfferedAndHidden(tool.clone()).into());
    } else if !offer.is_empty() || !hide.is_empty() {
        selection = Some(Selection::Change { offer, hide });
    }
    let must_ask = selection.is_none() && !enable && !disable;
    if must_ask && (tools.no_connect || !prompt::has_terminal()) {
        return Err(UsageError::NoChecklist.into());
    }
    let mut report = Report::new(json!({"server": name, "saved": false}));
    let mut probed = None;
    if must_ask || selection.is_some() && !tools.no_connect {
        let server = entry.server.clone()?;
        match connect(&draft.config()?, home, &server).await {
            Ok(reached) if must_ask => selection = Selection::ask(probed.insert(reached), &server)?,
            Ok(reached) => probed = Some(reached),
            Err(failure) => {
                report.fail(&failure);
                report.line("Nothing is changed. With --no-connect, names are saved unchecked.");
                return Ok(report);
            }
        }
    }
    if let Some(selection) = selection {
        selection.apply(&mut draft, &name, probed.as_ref())?;
    }
    if enable {
        // An entry that would not run, such as a dangerous one, stays off.
        entry.server?;
        draft.set(&name, &["disabled"], None)?;
    }
    if enable || disable {
        draft.set(&name, &["enabled"], Some(enable.into()))?;
    }
    draft.save()?;

    let entry = draft.entry(&name)?;
    let known = probed.as_ref().zip(entry.server.as_ref().ok());
    let state = if entry.enabled { "enabled" } else { "disabled" };
    let tool_count =
        known.map(|(probed, server)| format!(", with {}", describe::tool_count(probed, server)));
    report.line(format!("'{name}' is {state}{}.", tool_count.unwrap_or_default()));
    report.set("saved", true);
    report.set("enabled", entry.enabled);
    report.set("tools", known.map(|(probed, server)| describe::tools_of(probed, server)));
    Ok(report)
}
