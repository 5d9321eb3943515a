//! A server in memory whose tool lists were written beforehand, so that only the host's work is timed.

use std::io;
use std::sync::Arc;

use hermes_ref::config::Variables;
use hermes_ref::{Config, Handlers, Home, Host, Registry};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::Notify;
use touchstone_benches::Outcome;

pub(crate) struct Lister {
    /// The two tool lists differ in one tool, and are served in turn.
    lists: [String; 2],
    /// Makes the server send `list_changed`.
    pub(crate) change: Notify,
}

impl Lister {
    pub(crate) fn new(names: &[String]) -> Arc<Self> {
        let text = json!({"type": "string"});
        let schema = json!({"type": "object", "properties": {"query": text, "cursor": text}});
        let lists = ["Does one thing.", "Does another."].map(|first| {
            let tool =
                |name| json!({"name": name, "description": "Does nothing.", "inputSchema": schema});
            let mut tools = Value::from_iter(names.iter().map(tool));
            tools[0]["description"] = first.into();
            json!({"tools": tools}).to_string()
        });
        Arc::new(Self { lists, change: Notify::new() })
    }

    /// A host that has its tools.
    pub(crate) async fn host(self: &Arc<Self>) -> Outcome<Host> {
        let lister = Arc::clone(self);
        let launch = move |_: &str, _: &_| {
            let (ours, theirs) = tokio::io::duplex(64 << 10);
            tokio::spawn(Arc::clone(&lister).serve(ours));
            Ok(tokio::io::split(theirs))
        };
        let config = "mcp_servers: {s: {command: lister, protocol: legacy}}";
        let config = Config::parse(config, "config.yaml".as_ref(), &Variables::default())?;
        let (home, handlers) =
            (Home::at("/dev/null/no-folder"), Handlers::default().on_launch(launch));
        let host = Host::start_with(config, &home, Registry::new(), handlers);
        host.discovered().await;
        Ok(host)
    }

    async fn serve(self: Arc<Self>, pipe: DuplexStream) -> io::Result<()> {
        const HELLO: &str = r#"{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}"#;
        const CHANGED: &[u8] =
            b"{\"jsonrpc\":\"2.0\",\"method\":\"notifications/tools/list_changed\"}\n";
        let (input, mut output) = tokio::io::split(pipe);
        let (mut lines, mut listings) = (BufReader::new(input).lines(), 0);
        loop {
            let request: Value = tokio::select! {
                line = lines.next_line() => serde_json::from_str(&line?.ok_or(io::ErrorKind::UnexpectedEof)?)?,
                () = self.change.notified() => {
                    output.write_all(CHANGED).await?;
                    continue;
                }
            };
            let result = match request["method"].as_str() {
                Some("initialize") => HELLO,
                Some("tools/list") => {
                    listings += 1;
                    &self.lists[listings % 2]
                }
                Some("ping") => "{}",
                _ => continue,
            };
            let head = format!(r#"{{"jsonrpc":"2.0","id":{},"result":"#, request["id"]);
            for part in [&head, result, "}\n"] {
                output.write_all(part.as_bytes()).await?;
            }
        }
    }
}
