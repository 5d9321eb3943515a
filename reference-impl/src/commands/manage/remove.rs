//! `hermes-ref mcp remove`.

use serde_json::json;

use super::report::Report;
use super::{Reported, prompt};
use crate::client::{approvals, oauth};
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

pub(super) fn run(home: &Home, Arguments { name, yes }: Arguments) -> Reported {
    let mut draft = Draft::open(home)?;
    let variables = draft.variables_only_of(&draft.entry(&name)?);
    if !yes && prompt::has_terminal() {
        prompt::insist(&format!("Remove '{name}'?"), true)?;
    }
    // An entry of the same name under `mcpServers` would take its place.
    while draft.find(&name)?.is_some() {
        draft.set(&name, &[], None)?;
    }
    approvals::forget_grants(home, &name)?;
    draft.save()?;
    let is_shared = draft.entries()?.iter().any(|it| oauth::share_files(home, &name, &it.name));
    let had_tokens = !is_shared
        && oauth::forget(home, &name)
            .map_err(|error| format!("'{name}' is removed, but not its tokens: {error}"))?;

    let mut report = Report::new(
        json!({"server": name, "tokens_deleted": had_tokens, "unused_variables": variables}),
    );
    report.line(format!(
        "Removed '{name}'{}.",
        if had_tokens { " and its OAuth tokens" } else { "" }
    ));
    if !variables.is_empty() {
        report.line(format!("{} still holds {}.", home.env_file().display(), variables.join(", ")));
    }
    Ok(report)
}
