use touchstone_support::network::confine_to_loopback;

use crate::types::InputError;

#[derive(clap::Args)]
pub(super) struct NetworkArgs {
    /// Give the subject no network but a loopback of its own (Linux)
    #[arg(long)]
    offline: bool,
}

impl NetworkArgs {
    /// The fakes must be on the subject's loopback, so this whole process moves. It must not have
    /// started a thread yet.
    pub(super) fn confine(&self) -> Result<(), InputError> {
        self.offline.then(confine_to_loopback).unwrap_or(Ok(())).map_err(|error| {
            InputError::new(format!("--offline is not possible here: {error}"))
                .with_help("run it in a container that has no network, and leave the flag out")
        })
    }
}
