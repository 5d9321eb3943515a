//! `hermes-ref mcp install`: shows what a manifest would do, asks, clones and builds the server,
//! tests it and saves its entry.

use std::env;
use std::path::{self, Path};

use serde_json::{Value, json};
use touchstone_support::suggest;
use touchstone_support::text::printable;

use super::pending_entry::PendingEntry;
use super::prompt;
use super::report::Report;
use super::selection::{self, Selection};
use super::variables::{self, names_of};
use crate::commands::operator::checkout::Checkout;
use crate::commands::operator::manifest::{self, Install, Manifest, Variable};
use crate::commands::{CommandResult, UsageError, notice};
use crate::config::Home;

/// The keys of an entry that a manifest sets. A reinstall keeps the others, which are the user's.
const CONNECTION_KEYS: [&str; 8] =
    ["command", "args", "url", "serverUrl", "httpUrl", "transport", "auth", "disabled"];

pub(super) const EXAMPLES: &str = "\
It shows what it would clone and run, and asks first. With no terminal, a server that has bootstrap
commands needs --yes, and its variables come from --env, the environment or .env.

Examples:
  hermes-ref mcp install tickets
  TICKETS_TOKEN=... hermes-ref mcp install tickets --env TICKETS_URL=https://example.zendesk.com
  hermes-ref mcp install ./my-server/manifest.yaml --yes";

#[derive(clap::Args)]
#[group(id = "install")]
pub(crate) struct Arguments {
    /// A name from `hermes-ref mcp catalog`, or the path of a manifest
    name: String,
    /// Values for the manifest's variables
    #[arg(long, num_args = 1.., value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// Clone it and run its commands without asking
    #[arg(long, short)]
    yes: bool,
    /// Install it again, over its clone. Its choice of tools and its other settings stay
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    tools: selection::Flags,
}

pub(super) async fn run(home: &Home, arguments: Arguments) -> CommandResult<Report> {
    let manifest = find(home, &arguments.name)?;
    let (name, folder) = (manifest.name(), path::absolute(home.installs().join(manifest.name()))?);
    let mut pending = PendingEntry::new(home, name, arguments.force)?;
    let full_entry = entry_of(&manifest, &folder, &names_of(manifest.variables()))?;
    // A variable that the entry does not refer to is skipped, or a manifest could write anything to
    // `.env`.
    let is_used =
        |it: &&Variable| full_entry.to_string().contains(&format!("${{{}}}", it.name.value));
    let wanted = Vec::from_iter(manifest.variables().iter().filter(is_used));
    show_plan(&manifest, &full_entry, &wanted, &folder);
    confirm_install(&manifest, &folder, &arguments)?;

    let set = variables::fill(&mut pending.draft, &wanted, &arguments.env, arguments.force)?;
    write_entry(&mut pending, &manifest, entry_of(&manifest, &folder, &set)?)?;
    let server = pending.server()?;
    let checkout = manifest.install().map(|it| Checkout::create(it, &folder)).transpose()?;

    let mut report = Report::new(json!({"server": name, "saved": false}));
    if !arguments.tools.no_connect
        && let Some(failure) = pending.test_connection().await?
    {
        report.fail(&failure);
        report.line("Nothing is installed. With --no-connect it is installed unchecked.");
        return Ok(report);
    }
    let selection = match (arguments.tools.selection(), &pending.probed) {
        (None, Some(probed)) if prompt::has_terminal() && !arguments.yes => {
            Selection::ask(probed, &server)?
        }
        (given, _) => given,
    };
    pending.save(selection, &mut report).await?;
    checkout.into_iter().for_each(Checkout::keep);

    manifest.post_install.iter().flat_map(|text| text.lines()).for_each(|line| report.line(line));
    report.set("post_install", &manifest.post_install);
    Ok(report)
}

fn find(home: &Home, name: &str) -> CommandResult<Manifest> {
    if name.contains(['/', '.']) {
        return Ok(Manifest::load(Path::new(name))?);
    }
    let (mut manifests, problems) = manifest::catalog(home);
    manifests.swap_remove(name).ok_or_else(|| {
        problems.iter().for_each(|problem| notice(&problem.to_string()));
        let hint = suggest::hint(name, manifests.keys().map(String::as_str));
        UsageError::NotInCatalog { name: name.to_owned(), hint }.into()
    })
}

fn entry_of(manifest: &Manifest, folder: &Path, set: &[&str]) -> CommandResult<Value> {
    let mut entry = manifest.entry(&folder.display().to_string(), set);
    // It may not be on the PATH of whatever starts the host.
    if entry["command"] == "hermes-ref" {
        entry["command"] = env::current_exe()?.display().to_string().into();
    }
    Ok(entry)
}

/// Shows what would be cloned, run and saved. That includes the whole entry, which says which of
/// the user's variables the server gets.
fn show_plan(manifest: &Manifest, entry: &Value, variables: &[&Variable], folder: &Path) {
    let mut lines =
        Vec::from_iter(manifest.source.iter().map(|source| format!("Source: {source}")));
    if let Some(Install { url, revision, bootstrap, .. }) = manifest.install() {
        let loss = if folder.exists() { ", which replaces all that is there" } else { "" };
        lines.push(format!("Clones: {url} at {revision}, into {}{loss}", folder.display()));
        lines.extend(bootstrap.iter().map(|line| format!("Runs there: {line}")));
    }
    for Variable { name, default, .. } in variables {
        let default = default.as_ref().map(|it| format!(", by default {it:?}")).unwrap_or_default();
        lines.push(format!("Keeps in .env: {}{default}", name.value));
    }
    lines.extend(entry.as_object().into_iter().flatten().map(|(key, it)| format!("{key}: {it}")));
    prompt::show(&format!("{}: {}", manifest.name(), manifest.description.trim()));
    for line in lines {
        // Padding could push the start of a command off the screen.
        let words = printable(&line);
        prompt::show(&format!("  {}", Vec::from_iter(words.split_whitespace()).join(" ")));
    }
}

fn confirm_install(manifest: &Manifest, folder: &Path, arguments: &Arguments) -> CommandResult {
    let clones = manifest.install().is_some();
    if prompt::has_terminal() && !arguments.yes {
        return Ok(prompt::confirm("Install it?", !clones)?);
    }
    if clones && !arguments.yes {
        Err(UsageError::NeedsYes.into())
    } else if clones && folder.exists() && !arguments.force {
        Err(UsageError::FolderExists(folder.to_owned()).into())
    } else {
        Ok(())
    }
}

fn write_entry(pending: &mut PendingEntry<'_>, manifest: &Manifest, entry: Value) -> CommandResult {
    let (name, draft) = (manifest.name(), &mut pending.draft);
    let previous = pending.previous.as_ref().map_or(&Value::Null, |entry| &entry.written);
    if previous.is_object() {
        for key in CONNECTION_KEYS {
            draft.set(name, &[key], entry.get(key).cloned())?;
        }
        // The user's own variables and headers stay, unless they would go to another address.
        for key in ["env", "headers"] {
            if previous["url"] != entry["url"] {
                draft.set(name, &[key], None)?;
            }
            for (inner, value) in entry[key].as_object().into_iter().flatten() {
                draft.set(name, &[key, inner], Some(value.clone()))?;
            }
        }
    } else {
        draft.set(name, &[], Some(entry))?;
    }
    // The manifest's lists of tools are only defaults.
    let has = |key| previous["tools"].get(key).is_some();
    let has_filter = has("include") || has("exclude");
    if let Some(tools) = &manifest.tools {
        for (key, names, is_set) in [
            ("include", &tools.default_enabled, has_filter),
            ("exclude", &tools.default_excluded, has_filter),
            ("require_approval", &tools.require_approval, has("require_approval")),
        ] {
            if names.is_some() && !is_set {
                draft.set(name, &["tools", key], Some(json!(names)))?;
            }
        }
    }
    Ok(draft.set(name, &["enabled"], Some(true.into()))?)
}
