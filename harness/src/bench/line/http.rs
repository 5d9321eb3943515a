//! POSTs straight to an echo server, each on a connection that is kept for a later one.

use std::collections::VecDeque;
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

/// Further requests wait for one of these, as they would in a pipe.
const MAX_CONNECTIONS: usize = 64;

type Connection = SendRequest<Full<Bytes>>;

pub(in crate::bench) struct Http {
    url: Uri,
    idle: Vec<Connection>,
    waiting: VecDeque<Vec<u8>>,
    under_way: FuturesUnordered<BoxFuture<'static, io::Result<(Connection, Bytes)>>>,
}

impl Http {
    pub(super) fn new(url: &str) -> io::Result<Self> {
        let url = url.parse().map_err(io::Error::other)?;
        Ok(Self {
            url,
            idle: Vec::new(),
            waiting: VecDeque::new(),
            under_way: FuturesUnordered::new(),
        })
    }

    pub(super) fn post(&mut self, body: Vec<u8>) {
        self.waiting.push_back(body);
    }

    /// The body of the next response.
    pub(super) async fn receive(&mut self) -> io::Result<Bytes> {
        while self.under_way.len() < MAX_CONNECTIONS
            && let Some(body) = self.waiting.pop_front()
        {
            self.under_way.push(exchange(self.url.clone(), self.idle.pop(), body).boxed());
        }
        let (connection, body) =
            self.under_way.next().await.ok_or(io::ErrorKind::UnexpectedEof)??;
        self.idle.push(connection);
        Ok(body)
    }
}

async fn exchange(
    url: Uri,
    idle: Option<Connection>,
    body: Vec<u8>,
) -> io::Result<(Connection, Bytes)> {
    let address = url.authority().map_or("", |authority| authority.as_str());
    let mut connection = match idle {
        Some(connection) => connection,
        None => connect(address).await?,
    };
    let request =
        Request::post(url.path()).header(HOST, address).header(CONTENT_TYPE, "application/json");
    let request = request.body(Full::new(body.into())).map_err(io::Error::other)?;
    let body = async {
        connection.ready().await?;
        connection.send_request(request).await?.collect().await
    };
    let body = body.await.map_err(io::Error::other)?.to_bytes();
    Ok((connection, body))
}

async fn connect(address: &str) -> io::Result<Connection> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let (connection, driver) =
        http1::handshake(TokioIo::new(stream)).await.map_err(io::Error::other)?;
    tokio::spawn(driver);
    Ok(connection)
}
