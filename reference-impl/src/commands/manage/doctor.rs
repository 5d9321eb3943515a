//! `hermes-ref mcp doctor`: prints the diagnosis of why a tool is missing.

use serde_json::json;

use super::report::Report;
use crate::commands::CommandResult;
use crate::commands::operator::doctor::{self, Offered};
use crate::config::Home;
use crate::registry::Registry;

pub(super) const EXAMPLES: &str = "\
It starts the servers in question and calls no tool. It exits with 1 if it finds a problem.

Examples:
  hermes-ref mcp doctor
  hermes-ref mcp doctor github create_issue
  hermes-ref mcp doctor mcp__github__create_issue";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A server, or a tool by the name that the model knows [default: all servers]
    server: Option<String>,
    /// One of its tools
    tool: Option<String>,
}

pub(super) async fn run(
    home: &Home,
    registry: &Registry,
    Arguments { server, tool }: Arguments,
) -> CommandResult<Report> {
    let diagnosis = doctor::diagnose(home, registry, server.as_deref(), tool.as_deref()).await;
    let mut report = Report::new(json!(diagnosis));
    for tools in diagnosis.offered.chunk_by(|one, other| one.server == other.server) {
        match tools {
            [Offered { server, tool, name }] => {
                report.line(format!("Offered: '{server}', tool {tool:?}, as {name}"));
            }
            [Offered { server, .. }, ..] => {
                report.line(format!("Offered: '{server}', {} tools", tools.len()));
            }
            [] => {}
        }
    }
    diagnosis.findings.iter().for_each(|finding| report.finding(finding));
    if server.is_some() && diagnosis.findings.is_empty() {
        report.line("If a client lacks it, restart that, and see that it has the same HERMES_HOME and PATH.");
    }
    Ok(report)
}
