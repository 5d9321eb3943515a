//! `hermes-ref mcp serve`: runs the bridge on stdio until its input ends or SIGTERM comes.

use tokio::signal::unix::{SignalKind, signal};

use super::CommandResult;
use crate::config::Home;
use crate::servers::bridge;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Log more, as HERMES_REF_LOG=debug does
    #[arg(long, short)]
    pub(super) verbose: bool,
    /// Hermes takes this flag, so a config written for it may have it. There are no hooks here
    #[arg(long, hide = true)]
    accept_hooks: bool,
}

pub(super) async fn serve() -> CommandResult {
    let (home, mut terminate) = (Home::from_env()?, signal(SignalKind::terminate())?);
    let (input, output) = rmcp::transport::stdio_pipes();
    tokio::select! {
        outcome = bridge::serve(&home, input, output) => Ok(outcome?),
        _ = terminate.recv() => Ok(()),
    }
}
