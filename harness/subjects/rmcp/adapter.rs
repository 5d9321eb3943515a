//! Serves the tools of one rmcp client for each server. It reports, and never judges or repairs.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use rmcp::model::{CallToolRequestParams, ProtocolVersion, Tool};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RoleClient, RunningService};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::process::Command;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{SetOnce, mpsc};
use tokio::task::JoinSet;
use tracing_subscriber::filter::LevelFilter;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Deserialize)]
struct Config {
    mcp_servers: BTreeMap<String, Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    command: String,
    args: Vec<String>,
    env: BTreeMap<String, String>,
    cwd: Option<String>,
    url: Option<String>,
    headers: BTreeMap<String, String>,
    timeout: Option<f64>,
    connect_timeout: Option<f64>,
}

#[derive(Deserialize)]
struct Message {
    id: Option<Value>,
    method: String,
    /// Parsed later, so that arguments which `Value` cannot hold fail only their own call.
    params: Option<Box<RawValue>>,
}

impl Message {
    fn params(&self) -> Result<Value> {
        Ok(serde_json::from_str(self.params.as_deref().map_or("{}", RawValue::get))?)
    }
}

struct Server {
    client: RunningService<RoleClient, ()>,
    /// By the name that the model is offered.
    tools: Vec<(String, Tool)>,
    timeout: Option<f64>,
}

/// rmcp's helpers take no limit. Dropping their future is how a request is cancelled.
async fn within<F: Future>(seconds: Option<f64>, work: F) -> Result<F::Output> {
    let Some(seconds) = seconds else { return Ok(work.await) };
    let limit = Duration::try_from_secs_f64(seconds)?;
    Ok(tokio::time::timeout(limit, work).await.map_err(|_| format!("timed out after {limit:?}"))?)
}

async fn connect(name: &str, entry: Entry) -> Result<Server> {
    let lifecycle = ClientLifecycleMode::Auto {
        preferred_versions: vec![ProtocolVersion::V_2026_07_28],
        legacy_version: Some(ProtocolVersion::V_2025_11_25),
    };
    let client = if let Some(url) = entry.url {
        let mut config = StreamableHttpClientTransportConfig::with_uri(url);
        for (header, value) in entry.headers {
            config.custom_headers.insert(header.parse()?, value.parse()?);
        }
        let transport = StreamableHttpClientTransport::from_config(config);
        ().serve_with_lifecycle(transport, lifecycle).await?
    } else {
        let mut command = Command::new(entry.command);
        command.args(entry.args).envs(entry.env);
        if let Some(cwd) = entry.cwd {
            command.current_dir(cwd);
        }
        ().serve_with_lifecycle(TokioChildProcess::new(command)?, lifecycle).await?
    };
    // rmcp sends whatever it is told to, so this check is the application's.
    let has_tools = client.peer_info().is_some_and(|info| info.capabilities.tools.is_some());
    let listed = if has_tools { client.list_all_tools().await? } else { Vec::new() };
    let tools = listed.into_iter().map(|tool| (format!("{name}__{}", tool.name), tool)).collect();
    Ok(Server { client, tools, timeout: entry.timeout })
}

async fn start(config: Config, servers: Arc<SetOnce<Vec<Server>>>) {
    let mut connecting = JoinSet::new();
    for (name, entry) in config.mcp_servers {
        connecting.spawn(async move {
            let server = within(entry.connect_timeout, connect(&name, entry)).await.flatten();
            // Without the error's text: stderr is judged, and what rmcp logs is its own choice.
            (name.clone(), server.inspect_err(|_| eprintln!("{name} failed to connect")).ok())
        });
    }
    let by_name = BTreeMap::from_iter(connecting.join_all().await);
    let _ = servers.set(by_name.into_values().flatten().collect());
}

async fn call(servers: &[Server], params: Value) -> Result<Value> {
    let (server, tool) = (servers.iter())
        .flat_map(|server| server.tools.iter().map(move |tool| (server, tool)))
        .find_map(|(server, (name, tool))| (params["name"] == *name).then_some((server, tool)))
        .ok_or_else(|| format!("there is no tool {}", params["name"]))?;
    let mut request = CallToolRequestParams::new(tool.name.clone());
    request.arguments = params["arguments"].as_object().cloned();
    Ok(serde_json::to_value(within(server.timeout, server.client.call_tool(request)).await??)?)
}

async fn outcome(request: &Message, servers: &SetOnce<Vec<Server>>) -> Result<Value> {
    match request.method.as_str() {
        "initialize" => Ok(json!({
            "protocolVersion": request.params()?["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "adapter", "version": "1"},
        })),
        "tools/list" => {
            let tools = servers.wait().await.iter().flat_map(|server| &server.tools);
            let offered = tools.map(|(name, tool)| {
                let description = tool.description.as_deref().unwrap_or_default();
                json!({"name": name, "description": description, "inputSchema": tool.input_schema})
            });
            Ok(json!({"tools": Vec::from_iter(offered)}))
        }
        "tools/call" => call(servers.wait().await, request.params()?).await,
        _ => Err("Method not found".into()),
    }
}

async fn answer(request: Message, servers: Arc<SetOnce<Vec<Server>>>) {
    let (key, value) = match outcome(&request, &servers).await {
        Ok(result) => ("result", result),
        Err(error) if request.method == "tools/call" => {
            let content = json!([{"type": "text", "text": error.to_string()}]);
            ("result", json!({"content": content, "isError": true}))
        }
        Err(error) => ("error", json!({"code": -32601, "message": error.to_string()})),
    };
    let reply = json!({"jsonrpc": "2.0", "id": request.id, key: value}).to_string();
    // A write fails only once the caller has gone, and then stdin ends too.
    let _ = writeln!(io::stdout().lock(), "{reply}");
}

/// On a thread, since a read of Tokio's stdin would hold up the exit after SIGTERM.
fn messages() -> mpsc::UnboundedReceiver<Message> {
    let (sender, receiver) = mpsc::unbounded_channel();
    thread::spawn(move || {
        (io::stdin().lines().map_while(io::Result::ok))
            .filter_map(|line| serde_json::from_str(&line).ok())
            .try_for_each(|message| sender.send(message))
    });
    receiver
}

#[tokio::main]
async fn main() -> Result<()> {
    let path = env::var_os("TOUCHSTONE_CONFIG")
        .ok_or("TOUCHSTONE_CONFIG is not set: `touchstone` starts this program")?;
    let config = serde_json::from_slice(&fs::read(path)?)?;
    tracing_subscriber::fmt()
        .with_max_level(LevelFilter::WARN)
        .with_writer(io::stderr)
        .try_init()?;
    #[allow(deprecated, reason = "no fake needs post-quantum TLS")]
    let _ = rustls::crypto::ring::default_provider().install_default();

    let mut sigterm = signal(SignalKind::terminate())?;
    let mut messages = messages();
    let servers = Arc::new(SetOnce::new());
    let mut tasks = JoinSet::new();
    let mut requests = HashMap::new();
    tasks.spawn(start(config, servers.clone()));
    while let Some(message) =
        tokio::select! { message = messages.recv() => message, _ = sigterm.recv() => None }
    {
        if let Some(id) = message.id.clone() {
            requests.insert(id, tasks.spawn(answer(message, servers.clone())));
        } else if message.method == "notifications/cancelled"
            && let Some(unwanted) = requests.remove(&message.params()?["requestId"])
        {
            unwanted.abort();
        }
    }

    tasks.shutdown().await;
    let connected = Arc::into_inner(servers).and_then(SetOnce::into_inner).unwrap_or_default();
    JoinSet::from_iter(connected.into_iter().map(|server| server.client.cancel())).join_all().await;
    Ok(())
}
