//! The `hermes-ref` command.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tokio::signal::unix::{SignalKind, signal};
use touchstone_support::text::printable;

use crate::config::ConfigError;
use crate::logging::Log;
use crate::{Config, Home, Host, Registry, gateway};

/// A reference implementation of Hermes Agent's MCP layer. Reads $HERMES_HOME (default ~/.hermes).
#[derive(Parser)]
#[command(name = "hermes-ref", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Work with MCP servers
    #[command(subcommand)]
    Mcp(McpCommand),
}

#[derive(Subcommand)]
enum McpCommand {
    /// Serve the tools of every configured server as one MCP server on stdio
    Gateway,
}

/// Runs the command that this process was given.
pub fn main() -> ExitCode {
    let Command::Mcp(McpCommand::Gateway) = Cli::parse().command;
    run_gateway(Registry::new())
}

/// Does what `hermes-ref mcp gateway` does, on a registry that may hold tools already. It takes
/// over the process's stdio, logging and signals.
pub fn run_gateway(registry: Registry) -> ExitCode {
    let log = Log::start();
    let outcome = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(Box::from)
        .and_then(|runtime| {
            let outcome = runtime.block_on(serve_until_stopped(registry));
            // A read of a stdin that is not a pipe cannot be interrupted, so do not wait for it.
            runtime.shutdown_background();
            outcome
        });
    let _ = (&*log).flush();
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "hermes-ref: {}", printable(&error.to_string()));
    ExitCode::from(if error.is::<ConfigError>() { 2 } else { 1 })
}

async fn serve_until_stopped(registry: Registry) -> Result<(), Box<dyn Error>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hangup = signal(SignalKind::hangup())?;
    let home = Home::from_env()?;
    let host = Host::start(Config::load(&home)?, &home, registry);
    let (input, output) = rmcp::transport::stdio_pipes();
    let outcome = tokio::select! {
        outcome = gateway::serve(host.clone(), input, output) => outcome,
        () = host.watch_config() => Ok(()),
        () = async { while hangup.recv().await.is_some() { host.reload_or_warn().await } } => Ok(()),
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
    };
    host.shutdown().await;
    Ok(outcome?)
}
