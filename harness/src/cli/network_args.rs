//! `--offline`, which every subcommand that starts a subject takes.

use touchstone_support::network::confine_to_loopback;

use crate::types::InputError;

#[derive(clap::Args)]
pub(super) struct NetworkArgs {
    /// Give the subject no network but a loopback of its own (Linux)
    #[arg(long)]
    offline: bool,
}

impl NetworkArgs {
    /// With `--offline`, moves this whole process into a new network namespace, since the fakes must
    /// share the subject's loopback. Call it before any thread has been started.
    pub(super) fn confine(&self) -> Result<(), InputError> {
        self.offline.then(confine_to_loopback).unwrap_or(Ok(())).map_err(|error| {
            InputError::new(format!("--offline is not possible here: {error}"))
                .with_help("run it in a container that has no network, and leave the flag out")
        })
    }
}
