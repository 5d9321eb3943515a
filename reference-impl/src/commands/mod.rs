//! The `hermes-ref` command: parses the command line, runs one subcommand, and turns its error into
//! an exit status.
//!
//! `agent`, `gateway` and `serve` are the long-running subcommands. `manage` has those that edit
//! and check the config, and `operator` does their work.

mod agent;
mod error;
mod gateway;
mod gateway_token;
mod logging;
mod manage;
mod operator;
mod serve;
mod signals;

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use touchstone_support::text::printable;

use self::error::{CommandError, UsageError};
use self::gateway_token::TokenError;
use self::logging::Log;

use crate::config::ConfigError;
use crate::registry::Registry;
use crate::servers::tickets::{self, TicketsError};

/// A reference implementation of Hermes Agent's MCP layer. Reads $HERMES_HOME (default ~/.hermes).
#[derive(Parser)]
#[command(
    name = "hermes-ref",
    version,
    after_help = "\
Examples:
  hermes-ref mcp add time --command uvx --args mcp-server-time
  hermes-ref mcp doctor
  hermes-ref mcp gateway
  hermes-ref run 'What time is it in Tokyo?'"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Work with MCP servers
    #[command(subcommand)]
    Mcp(McpCommand),
    /// Let a model work on a prompt with the tools of every configured server, and print its answer
    #[command(after_help = "\
Examples:
  hermes-ref run 'Which of my issues are still open?'
  hermes-ref run --base-url http://localhost:11434/v1 --model llama3.2 - < prompt.txt")]
    Run(agent::Arguments),
    /// Serve a ticket system's REST API as MCP on stdio: the catalog's example
    #[command(after_help = "\
It reads TICKETS_URL, TICKETS_TOKEN and, for an API token, TICKETS_EMAIL.

Examples:
  hermes-ref mcp install tickets")]
    Tickets,
    /// Print a script that makes a shell complete this command
    #[command(after_help = "\
Examples:
  source <(hermes-ref completions bash)
  hermes-ref completions fish > ~/.config/fish/completions/hermes-ref.fish")]
    Completions { shell: Shell },
}

#[derive(Subcommand)]
enum McpCommand {
    /// Serve every configured server, with its tools, resources and prompts, as one MCP server
    #[command(after_help = "\
Examples:
  hermes-ref mcp gateway
  hermes-ref mcp gateway --http 8808")]
    Gateway(gateway::Arguments),
    /// Serve the conversations and approvals of this Hermes home as an MCP server on stdio
    #[command(after_help = "\
Examples:
  HERMES_HOME=~/.hermes hermes-ref mcp serve")]
    Serve(serve::Arguments),
    #[command(flatten)]
    Manage(manage::Command),
}

/// The error is boxed because a command only prints it. [`run`] finds the exit status from its
/// type.
type CommandResult<T = ()> = Result<T, Box<dyn Error>>;

/// Runs the command that this process was given.
pub fn main() -> ExitCode {
    main_with(Registry::new())
}

/// As [`main`], for a program that has tools of its own in `registry`. The gateway and the agent
/// offer them, and `mcp doctor` reports the MCP tools whose names they take.
pub fn main_with(registry: Registry) -> ExitCode {
    match Cli::parse().command {
        Command::Mcp(McpCommand::Gateway(it)) => run(gateway::serve(registry, it), false),
        Command::Mcp(McpCommand::Serve(it)) => run(serve::serve(), it.verbose),
        Command::Mcp(McpCommand::Manage(it)) => run(manage::run(it, registry), false),
        Command::Run(it) => run(agent::run(registry, it), false),
        Command::Tickets => {
            run(async { Ok(tickets::serve(tickets::Api::from_env()?).await?) }, false)
        }
        Command::Completions { shell } => {
            ExitCode::from(u8::from(io::stdout().write_all(completions(shell).as_bytes()).is_err()))
        }
    }
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hermes-ref", &mut script);
    // For bash it spells the hyphen of our name in two ways, and then completes no subcommand.
    String::from_utf8_lossy(&script).replace("hermes__subcmd__ref", "hermes__ref")
}

/// Does what `hermes-ref mcp gateway` does, on a registry that may hold tools already. It takes
/// over the process's stdio, logging and signals.
pub fn run_gateway(registry: Registry) -> ExitCode {
    run(gateway::serve(registry, gateway::Arguments::default()), false)
}

/// As [`run_gateway`], with the `arguments` that follow `mcp gateway`, such as `--http`.
pub fn run_gateway_with(
    registry: Registry,
    arguments: impl IntoIterator<Item = OsString>,
) -> ExitCode {
    with_arguments("hermes-ref mcp gateway", arguments, |it| {
        run(gateway::serve(registry, it), false)
    })
}

/// Does what `hermes-ref run` does with the `arguments` that follow `run`, on a registry that may
/// hold tools already. It takes over the process's stdout, logging and signals.
pub fn run_agent(registry: Registry, arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    with_arguments("hermes-ref run", arguments, |it| run(agent::run(registry, it), false))
}

fn with_arguments<A: Parser>(
    name: &str,
    arguments: impl IntoIterator<Item = OsString>,
    command: impl FnOnce(A) -> ExitCode,
) -> ExitCode {
    match A::try_parse_from(std::iter::once(name.into()).chain(arguments)) {
        Ok(arguments) => command(arguments),
        Err(error) => {
            let _ = error.print();
            ExitCode::from(if error.use_stderr() { 2 } else { 0 })
        }
    }
}

/// Does what `hermes-ref mcp serve` does. It takes over the process's stdio, logging and signals.
pub fn run_bridge() -> ExitCode {
    run(serve::serve(), false)
}

/// Runs `command` with logging. The exit status is 2 for a bad config or command line, 128 plus the
/// number of a signal that stopped it, and 1 for any other error.
fn run(command: impl Future<Output = CommandResult>, verbose: bool) -> ExitCode {
    let log = Log::start(verbose);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome = runtime.map_err(Box::from).and_then(|runtime| {
        let outcome = runtime.block_on(command);
        // A read of a stdin that is not a pipe cannot be interrupted, so do not wait for it.
        runtime.shutdown_background();
        outcome
    });
    let _ = (&*log).flush();
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if !matches!(error.downcast_ref(), Some(CommandError::AlreadyReported)) {
        notice(&error.to_string());
    }
    if let Some(CommandError::Stopped(signal)) = error.downcast_ref() {
        return ExitCode::from(128 + *signal as u8);
    }
    let inner = error.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    let is_config = error.is::<ConfigError>() || inner.is_some_and(|it| it.is::<ConfigError>());
    let is_usage =
        error.is::<UsageError>() || error.is::<TokenError>() || error.is::<TicketsError>();
    ExitCode::from(if is_config || is_usage { 2 } else { 1 })
}

/// Prints a line for the user on stderr.
fn notice(line: &str) {
    let _ = writeln!(io::stderr(), "hermes-ref: {}", printable(line));
}
