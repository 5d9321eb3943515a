//! Serves one MCP client on a pair of pipes. rmcp's own transport would encode a large result on the
//! thread that serves every other call.

use std::io;
use std::sync::Arc;

use rmcp::model::{
    ClientJsonRpcMessage, ContentBlock, JsonRpcMessage, ResourceContents, ServerJsonRpcMessage,
    ServerResult,
};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{RoleServer, ServerHandler, ServiceExt};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use crate::wire::{BULKY, LONGEST_FRAME};

/// Until the client closes its end.
pub(crate) async fn serve<R, W>(server: impl ServerHandler, pipes: Pipes<R, W>) -> io::Result<()>
where
    R: AsyncRead + Send + Unpin + 'static,
    W: AsyncWrite + Send + Unpin + 'static,
{
    match server.serve(pipes).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

pub(crate) struct Pipes<R: AsyncRead, W> {
    /// It writes too, when it answers a line that is no message.
    reader: AsyncRwTransport<RoleServer, R, DuplexStream>,
    output: Arc<Mutex<W>>,
    input_ended: CancellationToken,
}

impl<R: AsyncRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> Pipes<R, W> {
    pub(crate) fn new(input: R, output: W) -> Self {
        let (output, (complaints, relay)) = (Arc::new(Mutex::new(output)), tokio::io::duplex(4096));
        let (shared, mut relay) = (Arc::clone(&output), BufReader::new(relay).lines());
        tokio::spawn(async move {
            while let Ok(Some(line)) = relay.next_line().await {
                let _ = write_line(&shared, line.into_bytes()).await;
            }
        });
        Self {
            reader: AsyncRwTransport::new(input, complaints).with_max_line_length(LONGEST_FRAME),
            output,
            input_ended: CancellationToken::new(),
        }
    }

    /// rmcp goes on answering after that, so a request that only waits must watch for it.
    pub(crate) fn input_ended(&self) -> CancellationToken {
        self.input_ended.clone()
    }
}

impl<R: AsyncRead + Send + Unpin, W: AsyncWrite + Send + Unpin + 'static> Transport<RoleServer>
    for Pipes<R, W>
{
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let output = Arc::clone(&self.output);
        async move {
            let size = rough_size(&message);
            let is_bulky = size >= BULKY;
            let encode = move || {
                let mut line = Vec::with_capacity(size + size / 16 + 256);
                serde_json::to_writer(&mut line, &message).map(|()| line)
            };
            write_line(
                &output,
                if is_bulky { tokio::task::spawn_blocking(encode).await? } else { encode() }?,
            )
            .await
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let message = self.reader.receive().await;
        if message.is_none() {
            self.input_ended.cancel();
        }
        message
    }

    async fn close(&mut self) -> io::Result<()> {
        self.reader.close().await
    }
}

async fn write_line(output: &Mutex<impl AsyncWrite + Unpin>, mut line: Vec<u8>) -> io::Result<()> {
    line.push(b'\n');
    let mut output = output.lock().await;
    output.write_all(&line).await?;
    output.flush().await
}

/// In bytes, of a tool's result. Anything else counts as nothing.
fn rough_size(message: &ServerJsonRpcMessage) -> usize {
    let JsonRpcMessage::Response(response) = message else { return 0 };
    let ServerResult::CallToolResult(result) = &response.result else { return 0 };
    let of_block = |block: &ContentBlock| match block {
        ContentBlock::Text(text) => text.text.len(),
        ContentBlock::Image(image) => image.data.len(),
        ContentBlock::Audio(audio) => audio.data.len(),
        ContentBlock::Resource(embedded) => match &embedded.resource {
            ResourceContents::TextResourceContents { text: data, .. }
            | ResourceContents::BlobResourceContents { blob: data, .. } => data.len(),
            _ => 0,
        },
        _ => 0,
    };
    result
        .content
        .iter()
        .map(of_block)
        .chain(result.structured_content.iter().map(size_of_json))
        .sum()
}

fn size_of_json(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(size_of_json).sum(),
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| name.len() + size_of_json(field)).sum()
        }
        _ => 8,
    }
}
