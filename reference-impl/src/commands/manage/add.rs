//! `hermes-ref mcp add`: builds an entry from flags, moves its secrets to `.env`, tests it and
//! saves it.

use std::env;
use std::io::{self, IsTerminal, Read};
use std::path::{self, Path};

use clap::{ArgGroup, ValueEnum};
use serde_json::{Value, json};

use super::pending_entry::PendingEntry;
use super::report::{Report, lines_of};
use super::selection::{self, Selection};
use super::{WithFormat, describe, pairs, prompt};
use crate::commands::operator::interruption::Cancelled;
use crate::commands::operator::probe::ProbedServer;
use crate::commands::operator::secrets;
use crate::commands::{CommandResult, UsageError, notice};
use crate::config::{Draft, Home, ServerConfig};

const MAX_TOKEN_BYTES: u64 = 64 << 10;

pub(super) const EXAMPLES: &str = "\
Secrets go to .env, and config.yaml refers to them. With no terminal nothing is asked: all tools
are offered, and a server that does not connect is not saved.

Examples:
  hermes-ref mcp add files --command npx --args -y @modelcontextprotocol/server-filesystem ~/notes
  hermes-ref mcp add db --include query --env DB_PASSWORD=hunter2 --command ./db-server
  hermes-ref mcp add wiki --url https://wiki.example/mcp --auth header < token.txt
  hermes-ref mcp add tracker --url https://tracker.example/mcp --auth oauth";

#[derive(clap::Args)]
#[group(id = "add")]
#[command(group = ArgGroup::new("source").required(true).multiple(true))]
pub(crate) struct Arguments {
    /// The server's name, which becomes part of its tools' names
    name: String,
    /// The address of a server on HTTP
    #[arg(long, group = "source", conflicts_with_all = ["command", "args", "env"])]
    url: Option<String>,
    /// The program of a server on stdio
    #[arg(long, group = "source", value_name = "PROGRAM")]
    command: Option<String>,
    /// Its arguments. This takes the rest of the line, so it goes last
    #[arg(long, num_args = 0.., allow_hyphen_values = true)]
    args: Vec<String>,
    /// Its variables
    #[arg(long, num_args = 1.., value_name = "NAME=VALUE")]
    env: Vec<String>,
    /// A known server, in place of --command
    #[arg(long, group = "source")]
    preset: Option<Preset>,
    /// How a server on HTTP knows you
    #[arg(long, requires = "url", conflicts_with = "command")]
    auth: Option<Auth>,
    /// A header for a server on HTTP
    #[arg(long, requires = "url", conflicts_with = "command", value_name = "NAME: VALUE")]
    header: Vec<String>,
    /// How long it may take to start and list its tools [default: 60]
    #[arg(long, value_name = "SECONDS")]
    connect_timeout: Option<f64>,
    /// Replace a server of the same name
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    tools: selection::Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// `codex mcp-server`
    Codex,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Auth {
    /// Sign in with a browser
    Oauth,
    /// Send a bearer token: $MCP_<NAME>_API_KEY, or else one that is typed or comes on stdin
    Header,
}

pub(super) async fn run(home: &Home, arguments: Arguments) -> CommandResult<Report> {
    let name = arguments.name.as_str();
    let mut pending = PendingEntry::new(home, name, arguments.force)?;
    let (draft, mut entry) = (&mut pending.draft, entry_of(&arguments)?);
    warn_about_args(&arguments.args);
    if arguments.auth == Some(Auth::Header) {
        entry["headers"]["Authorization"] = format!("Bearer {}", token(draft, name)?).into();
    }
    secrets::move_out(draft, name, &mut entry)?;
    entry["enabled"] = true.into();
    draft.set(name, &[], Some(entry))?;

    let mut report = Report::new(json!({"server": name, "saved": false}));
    if !arguments.tools.no_connect
        && let Some(failure) = pending.test_connection().await?
    {
        if !prompt::has_terminal() {
            report.fail(&failure);
            report.line("Nothing is saved. With --no-connect it is saved unchecked.");
            return Ok(report);
        }
        lines_of(&failure).iter().for_each(|line| prompt::show(line));
        prompt::confirm("Save it anyway, disabled?", false)?;
        pending.draft.set(name, &["enabled"], Some(false.into()))?;
        report.fail_quietly(&failure);
    }
    let selection = match (arguments.tools.selection(), &pending.probed) {
        (None, Some(probed)) if prompt::has_terminal() => {
            ask_for_tools(probed, &pending.server()?)?
        }
        (given, _) => given,
    };
    pending.save(selection, &mut report).await?;
    Ok(report)
}

/// Warns of words after `--args` that look like flags of `add`, or are relative paths.
fn warn_about_args(args: &[String]) {
    let own = <WithFormat<Arguments> as clap::Args>::augment_args(clap::Command::new("add"));
    for word in args {
        let flag = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        if let Some(flag) =
            flag.filter(|it| own.get_arguments().any(|own| own.get_long() == Some(it)))
        {
            notice(&format!("--{flag} goes to the server, since it follows --args"));
        } else if Path::new(word).is_relative() && Path::new(word).is_file() {
            notice(&format!(
                "{word:?} is found only from this folder; its full path works from any"
            ));
        }
    }
}

fn ask_for_tools(probed: &ProbedServer, server: &ServerConfig) -> CommandResult<Option<Selection>> {
    for (name, tool) in probed.listing.definitions() {
        prompt::show(&format!("  {name}  {}", describe::short_description(probed, tool)));
    }
    loop {
        match prompt::ask("Offer all these tools? [Y/n/select]")?.to_lowercase().as_str() {
            "" | "y" | "yes" => return Ok(None),
            "n" | "no" => return Err(Cancelled.into()),
            "s" | "select" => return Selection::ask(probed, server),
            _ => {}
        }
    }
}

fn entry_of(arguments: &Arguments) -> CommandResult<Value> {
    let mut entry = match (&arguments.url, &arguments.command, arguments.preset) {
        (Some(url), ..) => json!({"url": url.trim()}),
        (None, Some(command), _) => json!({"command": absolute_command(command)?}),
        (None, None, _) => json!({"command": "codex", "args": ["mcp-server"]}),
    };
    if !arguments.args.is_empty() {
        entry["args"] = json!(arguments.args);
    }
    for (name, value) in pairs(&arguments.env, '=', "--env takes NAME=VALUE")? {
        entry["env"][name] = value.into();
    }
    for (name, value) in pairs(&arguments.header, ':', "--header takes 'NAME: VALUE'")? {
        entry["headers"][name] = value.trim().into();
    }
    if arguments.auth == Some(Auth::Oauth) {
        entry["auth"] = "oauth".into();
    }
    match arguments.connect_timeout {
        Some(seconds) if (0.001..1e9).contains(&seconds) => {
            entry["connect_timeout"] = seconds.into()
        }
        Some(_) => return Err(UsageError::ConnectTimeout.into()),
        None => {}
    }
    Ok(entry)
}

/// Makes a relative path absolute, since a host seldom runs in the folder in which its server was
/// added.
fn absolute_command(command: &str) -> io::Result<String> {
    let is_relative = command.contains('/') && !command.starts_with(['/', '~', '$']);
    if is_relative && Path::new(command).exists() {
        return Ok(path::absolute(command)?.display().to_string());
    }
    Ok(command.to_owned())
}

/// Reads the server's bearer token, drafts it into `.env`, and returns the `${...}` reference to
/// it.
fn token(draft: &mut Draft, server: &str) -> CommandResult<String> {
    let variable = draft.variable_for(server, "API_KEY", None);
    let stored = draft.variables().get(&variable).map(str::to_owned);
    // Servers `a-b` and `a_b` map to the same variable name. If that variable differs from what
    // `.env` holds for the other server, it is meant for this one.
    let plain = Draft::plain_variable(server, "API_KEY");
    let is_new = |token: &String| draft.stored(&plain).is_some_and(|stored| stored != token);
    let given = match env::var(&variable).ok().or_else(|| env::var(&plain).ok().filter(is_new)) {
        Some(token) => token,
        None if io::stdin().is_terminal() => {
            let keeping = if stored.is_some() { " (Enter keeps the one in .env)" } else { "" };
            prompt::ask_secret(&format!("Token{keeping}:"))?
        }
        None => {
            let mut text = String::new();
            io::stdin().take(MAX_TOKEN_BYTES + 1).read_to_string(&mut text)?;
            text
        }
    };

    let given = Some(given.trim_start_matches('\u{feff}').trim()).filter(|token| !token.is_empty());
    let token = given.or(stored.as_deref()).filter(|token| !token.is_empty());
    let token = token.ok_or(UsageError::TokenMissing(variable))?;
    if token.contains('\n') || token.len() as u64 > MAX_TOKEN_BYTES {
        return Err(UsageError::TokenMalformed.into());
    }
    let bare = token.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let token = bare.map_or(token, |(_, token)| token.trim());
    Ok(draft.store_secret(server, "API_KEY", token)?)
}
