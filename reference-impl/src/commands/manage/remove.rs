//! `hermes-ref mcp remove`: deletes a server's entry, its approval grants and its OAuth tokens.

use serde_json::json;

use super::prompt;
use super::report::Report;
use crate::client::{approvals, oauth};
use crate::commands::{CommandError, CommandResult};
use crate::config::{Draft, Home};

pub(super) const EXAMPLES: &str = "\
Its variables stay in .env, since a key may be hard to get again.

Examples:
  hermes-ref mcp remove github
  hermes-ref mcp remove github --yes";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The server's name in config.yaml
    name: String,
    /// Do not ask. With no terminal it never does
    #[arg(long, short)]
    yes: bool,
}

pub(super) fn run(home: &Home, Arguments { name, yes }: Arguments) -> CommandResult<Report> {
    let mut draft = Draft::open(home)?;
    let variables = draft.variables_only_of(&draft.entry(&name)?);
    if !yes && prompt::has_terminal() {
        prompt::confirm(&format!("Remove '{name}'?"), true)?;
    }
    // An entry of the same name under `mcpServers` would take its place.
    while draft.find(&name)?.is_some() {
        draft.set(&name, &[], None)?;
    }
    approvals::Store::new(home).forget_grants(&name)?;
    draft.save()?;
    let is_shared = draft.entries()?.iter().any(|it| oauth::share_files(home, &name, &it.name));
    let had_tokens = !is_shared
        && oauth::forget(home, &name)
            .map_err(|error| CommandError::TokensNotRemoved(name.clone(), error))?;

    let mut report = Report::new(
        json!({"server": name, "tokens_deleted": had_tokens, "unused_variables": variables}),
    );
    let tokens = if had_tokens { " and its OAuth tokens" } else { "" };
    report.line(format!("Removed '{name}'{tokens}."));
    if !variables.is_empty() {
        report.line(format!("{} still holds {}.", home.env_file().display(), variables.join(", ")));
    }
    Ok(report)
}
