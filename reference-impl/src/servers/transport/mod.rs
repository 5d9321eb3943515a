//! The stdio transport of the servers that are built on rmcp, and the reading of a client's
//! messages, which the gateway shares with it.
//!
//! It replaces rmcp's own, which drops a request that it cannot parse, and rounds the numbers in
//! the arguments of a call.

pub(crate) mod rejection;
pub(crate) mod requests;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ProtocolVersion, ServerJsonRpcMessage};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServerHandler, ServiceExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::Mutex;
use tokio::task::{JoinHandle, JoinSet, spawn_blocking};
use tokio_util::sync::CancellationToken;

use self::rejection::{Rejection, RequestError};
use crate::json::{LARGE_MESSAGE_BYTES, unmark_numbers};
use crate::rpc::{Line, LineReader, MAX_MESSAGE_BYTES};

/// Reading stops while this many error replies wait for the client to read them.
const MAX_UNWRITTEN_ERRORS: usize = 1000;
/// How long those errors may take to be written once the input has ended.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// Runs `server` until the client closes its end of the transport.
pub(crate) async fn serve<R, W>(
    server: impl ServerHandler,
    transport: StdioTransport<R, W>,
) -> io::Result<()>
where
    R: AsyncRead + Send + Unpin + 'static,
    W: AsyncWrite + Send + Unpin + 'static,
{
    match server.serve(transport).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// Whether the request is of revision 2026-07-28 or later.
pub(crate) fn is_modern(context: &RequestContext<RoleServer>) -> bool {
    let version = context.protocol_version();
    version.is_some_and(|version| version.as_str() >= ProtocolVersion::V_2026_07_28.as_str())
}

/// Whether the client can put a form (elicitation) to its user.
pub(crate) fn shows_forms(context: &RequestContext<RoleServer>) -> bool {
    let elicitation = context.client_capabilities().and_then(|declared| declared.elicitation);
    elicitation.is_some_and(|elicitation| elicitation.supports_form())
}

/// Newline-delimited JSON-RPC with one client.
pub(crate) struct StdioTransport<R, W> {
    lines: LineReader<R>,
    /// Whether the client has been sent a request.
    has_sent_request: bool,
    /// `decoding` and `errors` live here and not in the future of `receive`, which rmcp may cancel
    /// at any await.
    decoding: Option<JoinHandle<Result<ClientJsonRpcMessage, Rejection>>>,
    errors: JoinSet<io::Result<()>>,
    output: Arc<Mutex<W>>,
    input_ended: CancellationToken,
}

impl<R: AsyncRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> StdioTransport<R, W> {
    pub(crate) fn new(input: R, output: W) -> Self {
        Self {
            lines: LineReader::new(input, MAX_MESSAGE_BYTES, usize::MAX),
            has_sent_request: false,
            decoding: None,
            errors: JoinSet::new(),
            output: Arc::new(Mutex::new(output)),
            input_ended: CancellationToken::new(),
        }
    }

    /// A token that is cancelled at the end of the input. rmcp lets running requests finish, so a
    /// request that only waits must watch it.
    pub(crate) fn input_ended(&self) -> CancellationToken {
        self.input_ended.clone()
    }

    async fn next(&mut self) -> Option<Result<ClientJsonRpcMessage, Rejection>> {
        loop {
            if let Some(decoding) = &mut self.decoding {
                let decoded = decoding.await;
                self.decoding = None;
                return decoded.ok();
            }
            if self.input_ended.is_cancelled() {
                return None;
            }
            let Line { bytes, is_too_long } =
                self.lines.next().await.ok().or_else(|| self.lines.take_rest())?;
            if is_too_long {
                return Some(Err(Rejection::new(&bytes, RequestError::TooLarge)));
            } else if bytes.len() >= LARGE_MESSAGE_BYTES {
                self.decoding = Some(spawn_blocking(move || requests::read_typed(bytes)));
            } else if !bytes.trim_ascii().is_empty() {
                return Some(requests::read_typed(bytes));
            }
        }
    }
}

impl<R: AsyncRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> Transport<RoleServer>
    for StdioTransport<R, W>
{
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.has_sent_request |= matches!(message, JsonRpcMessage::Request(_));
        let output = Arc::clone(&self.output);
        async move {
            let text = serde_json::to_string(&message)?;
            write_line(output, unmark_numbers(&text).into_owned()).await
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while let Some(decoded) = self.next().await {
            match decoded {
                Ok(message) => match &message {
                    JsonRpcMessage::Request(_) | JsonRpcMessage::Notification(_) => {
                        return Some(message);
                    }
                    JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_)
                        if self.has_sent_request =>
                    {
                        return Some(message);
                    }
                    // rmcp would quit over a response that comes before any request of ours.
                    JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => {
                        tracing::debug!("a response from the client is ignored");
                    }
                },
                Err(Rejection { reply, needs_reply: true, .. }) => {
                    self.errors.spawn(write_line(Arc::clone(&self.output), reply));
                    while self.errors.try_join_next().is_some() {}
                    if self.errors.len() > MAX_UNWRITTEN_ERRORS {
                        self.errors.join_next().await;
                    }
                }
                Err(Rejection { needs_reply: false, .. }) => {}
            }
        }
        self.input_ended.cancel();
        let written = async { while self.errors.join_next().await.is_some() {} };
        let _ = tokio::time::timeout(FLUSH_TIMEOUT, written).await;
        None
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

async fn write_line(output: Arc<Mutex<impl AsyncWrite + Unpin>>, line: String) -> io::Result<()> {
    let mut line = line.into_bytes();
    line.reserve_exact(1);
    line.push(b'\n');
    let mut output = output.lock().await;
    output.write_all(&line).await?;
    output.flush().await
}
