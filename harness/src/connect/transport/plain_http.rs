//! Plain POSTs with JSON answers, which is all that the benchmark's echo server needs. It is the floor
//! of a benchmark, so it has no sessions, event streams or tasks. Each connection is kept for a later request.

use std::collections::VecDeque;
use std::future::pending;
use std::io;

use bytes::Bytes;
use futures::future::BoxFuture;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{CONTENT_TYPE, HOST};
use hyper::{Request, Uri};
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;

use super::{Transport, TransportError};

/// Further requests wait for one of these, as they would in a pipe.
const MAX_CONNECTIONS: usize = 64;

type PooledConnection = SendRequest<Full<Bytes>>;

pub(crate) struct PlainHttp {
    url: Uri,
    idle: Vec<PooledConnection>,
    waiting: VecDeque<Vec<u8>>,
    in_flight:
        FuturesUnordered<BoxFuture<'static, Result<(PooledConnection, Bytes), TransportError>>>,
}

impl PlainHttp {
    pub(crate) fn new(url: &str) -> io::Result<Self> {
        let url = url.parse().map_err(io::Error::other)?;
        Ok(Self {
            url,
            idle: Vec::new(),
            waiting: VecDeque::new(),
            in_flight: FuturesUnordered::new(),
        })
    }
}

impl Transport for PlainHttp {
    fn send(&mut self, bytes: Vec<u8>) {
        self.waiting.push_back(bytes);
    }

    /// There is no session to end.
    fn close(&mut self) {}

    fn abort(&mut self) {
        self.waiting.clear();
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Bytes, TransportError>> {
        while self.in_flight.len() < MAX_CONNECTIONS
            && let Some(body) = self.waiting.pop_front()
        {
            self.in_flight.push(exchange(self.url.clone(), self.idle.pop(), body).boxed());
        }
        Box::pin(async {
            let Some(answered) = self.in_flight.next().await else { return pending().await };
            let (connection, body) = answered?;
            self.idle.push(connection);
            Ok(body)
        })
    }
}

async fn exchange(
    url: Uri,
    idle: Option<PooledConnection>,
    body: Vec<u8>,
) -> Result<(PooledConnection, Bytes), TransportError> {
    let address = url.authority().map_or("", |authority| authority.as_str());
    let mut connection = match idle {
        Some(connection) => connection,
        None => connect(address).await?,
    };
    let request =
        Request::post(url.path()).header(HOST, address).header(CONTENT_TYPE, "application/json");
    let request = request.body(Full::new(body.into())).map_err(io::Error::other)?;
    connection.ready().await?;
    let body = connection.send_request(request).await?.collect().await?.to_bytes();
    Ok((connection, body))
}

async fn connect(address: &str) -> Result<PooledConnection, TransportError> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let (connection, driver) = http1::handshake(TokioIo::new(stream)).await?;
    tokio::spawn(driver);
    Ok(connection)
}
