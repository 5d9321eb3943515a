//! `--transport` and `--revision`, which `certify` and `explore` share.

use serde::de::DeserializeOwned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::shorthand::Many;

use crate::scenario::or_default;
use crate::subject::Subject;
use crate::types::Transport;

#[derive(clap::Args)]
pub(super) struct ProtocolArgs {
    /// Use only these transports: stdio, http, sse. A subject with no file is taken to have them
    #[arg(long, value_name = "T", value_delimiter = ',', value_parser = parse_word::<Transport>)]
    pub(super) transport: Vec<Transport>,
    /// The same for protocol revisions, such as 2025-11-25 and 2026-07-28
    #[arg(long, value_name = "R", value_delimiter = ',', value_parser = parse_word::<Revision>)]
    pub(super) revision: Vec<Revision>,
}

/// Parses a flag's value by the name that it has in a file.
pub(super) fn parse_word<T: DeserializeOwned>(word: &str) -> serde_json::Result<T> {
    serde_json::from_value(word.into())
}

impl ProtocolArgs {
    /// Makes the flags the claims of a subject that was given as a command, and so has no file.
    pub(super) fn apply_to(&self, subject: &mut Subject) {
        if subject.role.is_host() {
            subject.transports = or_default(Many(self.transport.clone()));
        }
        subject.revisions = or_default(Many(self.revision.clone()));
    }

    pub(super) fn admits(&self, transport: Transport) -> bool {
        self.transport.is_empty() || self.transport.contains(&transport)
    }
}
