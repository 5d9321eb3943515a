//! The `hermes-ref mcp` subcommands that edit and check the config, one module each. They prompt
//! the user and return a [`Report`], which is printed as text or as JSON. The work that needs no
//! terminal is in `operator`.

mod add;
mod catalog;
mod configure;
mod describe;
mod doctor;
mod install;
mod list;
mod login;
mod pending_entry;
mod prompt;
mod remove;
mod report;
mod selection;
mod test;
mod variables;

use clap::{Args, Subcommand};

use self::report::Report;
use super::operator::finding::Finding;
use super::operator::probe::{Probe, ProbedServer};
use super::{CommandResult, UsageError};
use crate::config::{Config, Home, ServerConfig};
use crate::registry::Registry;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Connect to a server, and save it in config.yaml
    #[command(after_help = add::EXAMPLES)]
    Add(Box<WithFormat<add::Arguments>>),
    /// List the configured servers, without connecting
    #[command(visible_alias = "ls", after_help = list::EXAMPLES)]
    List(Format),
    /// Connect to a server, and show its tools
    #[command(after_help = test::EXAMPLES)]
    Test(WithFormat<Server>),
    /// Choose a server's tools, or switch it on or off
    #[command(visible_alias = "config", after_help = configure::EXAMPLES)]
    Configure(WithFormat<configure::Arguments>),
    /// Remove a server and its OAuth tokens
    #[command(visible_alias = "rm", after_help = remove::EXAMPLES)]
    Remove(WithFormat<remove::Arguments>),
    /// Sign in to a server that has `auth: oauth`
    #[command(after_help = login::EXAMPLES)]
    Login(WithFormat<login::Arguments>),
    /// Find out why a tool is missing, and what to do about it
    #[command(after_help = doctor::EXAMPLES)]
    Doctor(WithFormat<doctor::Arguments>),
    /// List the optional servers
    #[command(after_help = catalog::EXAMPLES)]
    Catalog(Format),
    /// Install an optional server
    #[command(after_help = install::EXAMPLES)]
    Install(WithFormat<install::Arguments>),
}

#[derive(Args)]
pub(super) struct WithFormat<A: Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub(super) struct Format {
    /// Print one JSON object, on failure too
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(super) struct Server {
    /// The server's name in config.yaml
    name: String,
}

/// Runs `command` and prints its report. `registry` holds the program's built-in tools.
pub(super) async fn run(command: Command, registry: Registry) -> CommandResult {
    match command {
        Command::Add(it) => it.run(add::run).await,
        Command::List(format) => format.run(async |home| list::run(home)).await,
        Command::Test(it) => it.run(test::run).await,
        Command::Configure(it) => it.run(configure::run).await,
        Command::Remove(it) => it.run(async |home, it| remove::run(home, it)).await,
        Command::Login(it) => it.run(login::run).await,
        Command::Doctor(it) => {
            it.run(async |home, it| doctor::run(home, &registry, it).await).await
        }
        Command::Catalog(format) => format.run(async |home| catalog::run(home)).await,
        Command::Install(it) => it.run(install::run).await,
    }
}

impl<A: Args> WithFormat<A> {
    async fn run(
        self,
        command: impl AsyncFnOnce(&Home, A) -> CommandResult<Report>,
    ) -> CommandResult {
        self.format.run(async |home| command(home, self.arguments).await).await
    }
}

impl Format {
    async fn run(self, command: impl AsyncFnOnce(&Home) -> CommandResult<Report>) -> CommandResult {
        report::print(async { command(&Home::from_env()?).await }.await, self.json)
    }
}

/// Probes `server`, after telling a user at a terminal that it does so.
async fn connect(
    config: &Config,
    home: &Home,
    server: &ServerConfig,
) -> Result<ProbedServer, Box<Finding>> {
    if prompt::has_terminal() {
        prompt::show(&format!("Connecting to '{}'...", server.name));
    }
    Probe::new(server, config, home).connect().await
}

/// Splits each word into a name and a value. The error quotes no word, since a value may be a
/// secret.
fn pairs<'a>(
    words: &'a [String],
    separator: char,
    usage: &'static str,
) -> Result<Vec<(&'a str, &'a str)>, UsageError> {
    let split = |(index, word): (usize, &'a String)| {
        let pair = word.split_once(separator);
        pair.filter(|(name, _)| !name.is_empty() && !name.contains(char::is_whitespace))
            .ok_or(UsageError::MalformedPair { usage, number: index + 1 })
    };
    words.iter().enumerate().map(split).collect()
}
