//! One TCP connection to the gateway, and the program at its other end.
//!
//! A client opens and closes connections as it likes, and two copies of one program send the same
//! `clientInfo`. So a modern client, which has no session, is known by the process that connects.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::connect_info::Connected;
use axum::http::HeaderMap;
use axum::serve::IncomingStream;
use tokio::net::TcpListener;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use super::process;
use crate::rpc::Peer;

#[derive(Clone)]
pub(super) struct Socket {
    remote: SocketAddr,
    local: Option<SocketAddr>,
    /// Looked up only when it is needed, since that reads the open files of every process.
    process: Arc<OnceCell<Option<u32>>>,
}

impl Connected<IncomingStream<'_, TcpListener>> for Socket {
    fn connect_info(stream: IncomingStream<'_, TcpListener>) -> Self {
        // A stream's small writes would otherwise each wait for the client's delayed acknowledgement.
        let _ = stream.io().set_nodelay(true);
        Self {
            remote: *stream.remote_addr(),
            local: stream.io().local_addr().ok(),
            process: Arc::default(),
        }
    }
}

impl Socket {
    /// Who has sent a request with these headers.
    pub(super) async fn peer(&self, headers: &HeaderMap) -> Peer {
        // A reverse proxy has many clients, and may spread each over several processes.
        if let Some(forwarded) = headers.get("x-forwarded-for").and_then(|it| it.to_str().ok()) {
            let hops = Vec::from_iter(forwarded.split(',').map(|hop| without_port(hop.trim())));
            return Peer::Address(hops.join(",").into());
        }
        let Self { remote, local, .. } = *self;
        let find = || async move {
            spawn_blocking(move || process::connecting(remote, local?)).await.ok()?
        };
        match self.process.get_or_init(find).await {
            Some(process) => Peer::Process(*process),
            None => Peer::Address(remote.ip().to_string().into()),
        }
    }
}

/// Some proxies add the port, which changes with each connection.
fn without_port(address: &str) -> String {
    address.parse::<SocketAddr>().map_or_else(|_| address.to_owned(), |it| it.ip().to_string())
}
