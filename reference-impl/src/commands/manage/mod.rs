//! The operator's commands. Each gives a [`Report`], which is printed as text or as JSON.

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

use std::error::Error;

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
    Add(Box<Reporting<add::Arguments>>),
    /// List the configured servers, without connecting
    #[command(visible_alias = "ls", after_help = list::EXAMPLES)]
    List(Format),
    /// Connect to a server, and show its tools
    #[command(after_help = test::EXAMPLES)]
    Test(Reporting<Server>),
    /// Choose a server's tools, or switch it on or off
    #[command(visible_alias = "config", after_help = configure::EXAMPLES)]
    Configure(Reporting<configure::Arguments>),
    /// Remove a server and its OAuth tokens
    #[command(visible_alias = "rm", after_help = remove::EXAMPLES)]
    Remove(Reporting<remove::Arguments>),
    /// Sign in to a server that has `auth: oauth`
    #[command(after_help = login::EXAMPLES)]
    Login(Reporting<login::Arguments>),
    /// Find out why a tool is missing, and what to do about it
    #[command(after_help = doctor::EXAMPLES)]
    Doctor(Reporting<doctor::Arguments>),
    /// List the optional servers
    #[command(after_help = catalog::EXAMPLES)]
    Catalog(Format),
    /// Install an optional server
    #[command(after_help = install::EXAMPLES)]
    Install(Reporting<install::Arguments>),
}

impl Command {
    fn format(&self) -> &Format {
        match self {
            Self::List(format) | Self::Catalog(format) => format,
            Self::Add(it) => &it.format,
            Self::Test(it) => &it.format,
            Self::Configure(it) => &it.format,
            Self::Remove(it) => &it.format,
            Self::Login(it) => &it.format,
            Self::Doctor(it) => &it.format,
            Self::Install(it) => &it.format,
        }
    }
}

#[derive(Args)]
pub(super) struct Reporting<A: Args> {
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

type Reported = Result<Report, Box<dyn Error>>;

/// `registry` holds the tools that the program has of its own.
pub(super) async fn run(command: Command, registry: Registry) -> CommandResult {
    let json = command.format().json;
    report::print(dispatch(command, &registry).await, json)
}

async fn dispatch(command: Command, registry: &Registry) -> Reported {
    let home = &Home::from_env()?;
    match command {
        Command::Add(it) => add::run(home, it.arguments).await,
        Command::List(_) => list::run(home),
        Command::Test(it) => test::run(home, &it.arguments.name).await,
        Command::Configure(it) => configure::run(home, it.arguments).await,
        Command::Remove(it) => remove::run(home, it.arguments),
        Command::Login(it) => login::run(home, it.arguments).await,
        Command::Doctor(it) => doctor::run(home, registry, it.arguments).await,
        Command::Catalog(_) => catalog::run(home),
        Command::Install(it) => install::run(home, it.arguments).await,
    }
}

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

/// No mistake repeats a value, which may be a secret.
fn pairs<'a>(
    words: &'a [String],
    separator: char,
    usage: &str,
) -> Result<Vec<(&'a str, &'a str)>, UsageError> {
    let split = |(index, word): (usize, &'a String)| {
        let pair = word.split_once(separator);
        pair.filter(|(name, _)| !name.is_empty() && !name.contains(char::is_whitespace)).ok_or_else(
            || UsageError(format!("{usage}, and number {} is not like that", index + 1)),
        )
    };
    words.iter().enumerate().map(split).collect()
}
