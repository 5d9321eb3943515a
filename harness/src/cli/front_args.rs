//! `--http` and `--events`, which `serve` and `proxy` share, and the runtime that both run in.

use std::net::SocketAddr;
use std::path::PathBuf;

use tokio::runtime::Builder;
use touchstone_support::network::parse_listen_address;

use crate::standalone::Front;
use crate::types::{InputError, Transport};

#[derive(clap::Args)]
pub(super) struct FrontArgs {
    /// Listen on Streamable HTTP and print the URL: a port on loopback, where 0 picks one, or IP:PORT
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    http: Option<SocketAddr>,
    /// Append what happens, one JSON object a line. On stdio, a later launch goes on from there
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
enum AddressError {
    #[error("expected a port such as 8000, or an address such as 127.0.0.1:8000")]
    Malformed,
    #[error("this is where to listen, such as 8000; a real server's URL goes with `proxy --url`")]
    Url,
}

fn parse_address(text: &str) -> Result<SocketAddr, AddressError> {
    let error = if text.contains("://") { AddressError::Url } else { AddressError::Malformed };
    parse_listen_address(text).map_err(|_| error)
}

impl FrontArgs {
    /// `remote` is the transport that `--http` stands for.
    pub(super) fn front(&self, remote: Transport) -> Front {
        Front { listen: self.http.map(|address| (address, remote)), events: self.events.clone() }
    }
}

/// On one thread, a message makes no hop between threads on its way through.
pub(super) fn run_alone(
    command: impl Future<Output = Result<u8, InputError>>,
) -> Result<u8, InputError> {
    let runtime = Builder::new_current_thread().enable_all().build().map_err(InputError::new)?;
    let status = runtime.block_on(command);
    // A look-up of a name cannot be interrupted.
    runtime.shutdown_background();
    status
}
