//! One TCP connection to the gateway, and the program at its other end.
//!
//! A client opens and closes connections as it likes, and two copies of one program send the same
//! `clientInfo`. So a modern client, which has no session, is known by the process that connects.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::connect_info::Connected;
use axum::http::HeaderMap;
use axum::serve::IncomingStream;
use listeners::{Listener, SocketState};
use tokio::net::TcpListener;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::rpc::Peer;

#[derive(Clone)]
pub(super) struct Socket {
    remote: SocketAddr,
    /// Looked up only when it is needed, since that reads the open files of every process.
    process: Arc<OnceCell<Option<u32>>>,
}

impl Connected<IncomingStream<'_, TcpListener>> for Socket {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        // A stream's small writes would otherwise each wait for the client's delayed acknowledgement.
        let _ = stream.io().set_nodelay(true);
        Self { remote: canonical(*stream.remote_addr()), process: Arc::default() }
    }
}

impl Socket {
    /// Who has sent a request with these headers.
    pub(super) async fn peer(&self, headers: &HeaderMap) -> Peer {
        // A reverse proxy has many clients, and may spread each over several processes.
        if let Some(forwarded) = headers.get("x-forwarded-for").and_then(|it| it.to_str().ok()) {
            return Peer::Address(forwarded.into());
        }
        let remote = self.remote;
        let find = || async move { spawn_blocking(move || process_at(remote)).await.ok()? };
        match self.process.get_or_init(find).await {
            Some(process) => Peer::Process(*process),
            None => Peer::Address(remote.ip().to_string().into()),
        }
    }
}

/// `None` for a process of another machine or another user.
fn process_at(address: SocketAddr) -> Option<u32> {
    let is_it =
        |it: &Listener| it.state == SocketState::Established && canonical(it.socket) == address;
    listeners::get_all().ok()?.into_iter().filter(is_it).map(|it| it.process.pid).min()
}

/// An IPv6 socket may show an IPv4 address in its mapped form.
fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}
