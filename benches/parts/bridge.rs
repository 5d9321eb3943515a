//! The bridge's reads of a large database, through MCP on an in-memory pipe.

use criterion::{BatchSize, Criterion};
use hermes_ref::Home;
use hermes_ref::rmcp::ServiceExt;
use hermes_ref::rmcp::model::{CallToolRequestParams, object};
use rusqlite::Connection;
use serde_json::{Value, json};
use touchstone_benches::Outcome;
use touchstone_benches::homes::{KEY, LONG_CONVERSATION, MANY_CONVERSATIONS, fill, home_with, say};

use crate::must;

pub(crate) fn measure(criterion: &mut Criterion) -> Outcome<()> {
    let reads = [
        (LONG_CONVERSATION, "messages_read", json!({"session_key": KEY})),
        (MANY_CONVERSATIONS, "conversations_list", json!({})),
    ];
    for (rows, tool, arguments) in reads {
        let folder = home_with(&fill(rows)?)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (home, (ours, theirs)) = (Home::at(folder.path()), tokio::io::duplex(64 << 10));
        let (input, output) = tokio::io::split(theirs);
        runtime.spawn(async move { hermes_ref::bridge::serve(&home, input, output).await });
        let client = runtime.block_on(().serve(ours))?;
        let read = async || -> Outcome<()> {
            let params = CallToolRequestParams::new(tool).with_arguments(object(arguments.clone()));
            let result = client.peer().call_tool(params).await?;
            let text =
                &result.content.first().and_then(|block| block.as_text()).ok_or("no text")?.text;
            (serde_json::from_str::<Value>(text)?["count"] == 50)
                .then_some(())
                .ok_or(text.as_str().into())
        };
        criterion.bench_function(&format!("bridge/{tool}/again"), |bencher| {
            bencher.to_async(&runtime).iter(async || must(read().await));
        });
        let writer = Connection::open(folder.path().join("state.db"))?;
        criterion.bench_function(&format!("bridge/{tool}/after a write"), |bencher| {
            let (write, read) = (|| must(say(&writer)), async |()| must(read().await));
            bencher.to_async(&runtime).iter_batched(write, read, BatchSize::PerIteration);
        });
    }
    Ok(())
}
