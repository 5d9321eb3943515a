//! Private parts, for the workspace's fuzz targets and benchmarks. This is no part of the stable API.

use serde_json::{Map, Value};
use tokio::io::AsyncRead;

use crate::client::wire;
use crate::config::Home;
use crate::config::naming::Naming;
use crate::registry::policy::naming::{NameTable, ToolKey};
use crate::registry::policy::{parameters, schema};
use crate::servers::bridge;

/// The messages that a server's output holds, with lines of up to `limit` bytes.
pub async fn frames(output: impl AsyncRead + Unpin, limit: usize) -> Vec<String> {
    let (mut reader, mut messages) = (wire::FrameReader::new(output, limit), Vec::new());
    while let Ok(message) = reader.next().await {
        messages.push(message.into_frame().into_text());
    }
    messages
}

/// A line from a server, with what is not quite JSON in it repaired.
pub fn repair_json(text: &str) -> String {
    crate::json::repair(text)
}

/// The name and the data of each server-sent event in a stream that arrives as `chunks`.
pub fn events<'a>(chunks: impl Iterator<Item = &'a [u8]>) -> Vec<(String, Vec<u8>)> {
    wire::events_in(chunks)
}

/// Names the tools of one server, and returns how many could not have their plain names.
pub fn name_tools(server: &str, tools: &[String]) -> usize {
    let key =
        |tool: &String| ToolKey { server: server.to_owned(), tool: tool.clone(), utility: false };
    let keys = Vec::from_iter(tools.iter().map(key));
    NameTable::new(Naming::default()).assign(&Vec::from_iter(&keys)).len()
}

/// Repairs a tool's input schema, as the host does when it lists the tool.
pub fn repair_schema(schema: &mut Map<String, Value>) {
    schema::repair(schema);
}

/// Makes an input schema into the `parameters` that a provider is sent.
pub fn fit_schema(schema: &mut Map<String, Value>) {
    parameters::fit(schema);
}

/// The id of the chat that a target of the bridge's `messages_send` names.
pub fn chat_of(home: &Home, target: &str) -> Option<String> {
    bridge::send::chat_of(home, target)
}
