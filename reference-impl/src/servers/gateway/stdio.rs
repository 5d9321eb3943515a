//! The gateway for one client, on a pair of streams.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite};
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::client::Client;
use super::methods::Dispatcher;
use super::request::{Params, Request};
use super::sink::Sink;
use crate::client::Host;
use crate::json::offload_if_large;
use crate::rpc::{Frame, Line, LineReader, MAX_MESSAGE_BYTES, Message, Outbox};
use crate::servers::transport::rejection::{Rejection, RequestError};
use crate::servers::transport::requests;

/// How long the requests that are under way may take once the input has ended.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);
/// How long their replies may then take to be read.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// Serves one client until it closes `input`. The host goes on running.
pub async fn serve(
    host: Host,
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    host.clients().expect_one();
    let (outbox, write) = Outbox::new(output);
    let client = Client::new(Sink::Stdio(outbox.clone()));
    let connection = Connection { dispatcher: Dispatcher::new(host), client, outbox };
    // Both are tasks, since waking the future that a runtime blocks on costs a system call.
    let writer = AbortOnDropHandle::new(tokio::spawn(write));
    let reader = AbortOnDropHandle::new(tokio::spawn(connection.run(input)));
    tokio::select! {
        biased;
        read = reader => read.map_err(io::Error::other),
        // The client has closed its end of the output, so it has gone.
        _ = writer => Ok(()),
    }
}

struct Connection {
    dispatcher: Dispatcher,
    client: Arc<Client>,
    outbox: Outbox,
}

impl Connection {
    async fn run(self, input: impl AsyncRead + Unpin) {
        let mut lines = LineReader::new(input, MAX_MESSAGE_BYTES, usize::MAX);
        while let Ok(line) = lines.next().await {
            self.take(line).await;
        }
        if let Some(line) = lines.take_rest() {
            self.take(line).await;
        }
        self.client.leave();
        self.dispatcher.running.close();
        let _ = timeout(DRAIN_TIMEOUT, self.dispatcher.running.wait()).await;
        let _ = timeout(FLUSH_TIMEOUT, self.outbox.flushed()).await;
    }

    async fn take(&self, Line { bytes, is_too_long }: Line) {
        let read = match is_too_long {
            true => Err(Rejection::new(&bytes, RequestError::TooLarge)),
            false if bytes.trim_ascii().is_empty() => return,
            false => offload_if_large(bytes.len(), move || requests::read(bytes)).await,
        };
        match read {
            Ok(Message::Request { id, method, params: raw }) => {
                let (id, sink) = (id.as_str(), Sink::Stdio(self.outbox.clone()));
                let params = Params::read(&method, &raw).map_err(|cause| cause.report(Some(id)));
                let (gateway, from) = (&self.dispatcher.gateway, (&self.client, sink.clone()));
                match params
                    .and_then(|params| Request::admit(gateway, from, (id, method, raw), params))
                {
                    Ok(request) => drop(self.dispatcher.start(request, sink)),
                    Err(error) => sink.respond(id, Err(error)),
                }
            }
            Ok(Message::Notification { method, params }) => {
                self.dispatcher.on_notification(&self.client, &method, &params);
            }
            Ok(Message::Response { id, reply }) => self.client.on_response(id, reply),
            Err(Rejection { reply, needs_reply: true, .. }) => {
                self.outbox.send(Frame::new(&reply));
            }
            Err(Rejection { needs_reply: false, .. }) => {}
        }
        if self.outbox.is_full() {
            self.outbox.flushed().await;
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.dispatcher.close(&self.client);
    }
}
