//! Ways to call an echo server. Each checks the answer. `main` must call [`run_helper`] first.

use std::io::{BufRead, BufReader, Write};
use std::process::{self, ExitCode, Stdio};
use std::{env, fs};

use hermes_ref::rmcp::model::{CallToolRequestParams, object};
use hermes_ref::rmcp::service::RunningService;
use hermes_ref::rmcp::{RoleClient, ServiceExt};
use hermes_ref::{Config, Home, Host, Registry, keeper};
use serde_json::{Value, json};
use tempfile::TempDir;
use touchstone_fixtures::echo::{self, ECHO, Echo, TEXT};

use crate::Outcome;

/// 16 bytes.
pub const QUESTION: &str = "abcdefghijklmnop";
pub const ANSWER: &str = "ABCDEFGHIJKLMNOP";

/// The benchmark's own program also acts as the echo server and as its reaper.
pub fn run_helper() -> Option<ExitCode> {
    echo::run_if_requested().or_else(keeper::run_if_requested)
}

/// A Hermes home with one echo server, which has so many tools and these further settings.
pub fn home_with(tools: usize, settings: Value) -> Outcome<TempDir> {
    let (home, mut echo) = (tempfile::tempdir()?, Echo::default());
    echo.tools = tools;
    let mut entry = object(json!({"command": env::current_exe()?, "args": echo.arguments()}));
    entry.extend(object(settings));
    fs::write(home.path().join("config.yaml"), json!({"mcp_servers": {"s": entry}}).to_string())?;
    Ok(home)
}

/// What Hermes and the reference call that server's echo.
pub fn public_name() -> String {
    format!("mcp__s__{}", Echo::default().tool_name(ECHO))
}

fn server() -> Outcome<process::Command> {
    let mut command = process::Command::new(env::current_exe()?);
    command.args(Echo::default().arguments()).stdin(Stdio::piped()).stdout(Stdio::piped());
    Ok(command)
}

fn require(is_answered: bool, reply: impl std::fmt::Debug) -> Outcome<()> {
    if is_answered { Ok(()) } else { Err(format!("a wrong reply: {reply:?}").into()) }
}

/// A process that answers each line with one, on blocking pipes.
pub struct Lines {
    process: process::Child,
    output: BufReader<process::ChildStdout>,
    reply: String,
}

impl Lines {
    pub fn start(command: &mut process::Command) -> Outcome<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(process.stdout.take().ok_or("no stdout")?);
        Ok(Self { process, output, reply: String::new() })
    }

    /// `line` ends in a newline.
    pub fn ask(&mut self, line: &str) -> Outcome<&str> {
        self.process.stdin.as_mut().ok_or("no stdin")?.write_all(line.as_bytes())?;
        self.reply.clear();
        self.output.read_line(&mut self.reply)?;
        Ok(&self.reply)
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        // It closes the process's stdin first.
        let _ = self.process.wait();
    }
}

/// The floor: the same bytes each time, and no JSON.
pub struct RawPipe {
    server: Lines,
    frame: String,
}

impl RawPipe {
    pub fn start() -> Outcome<Self> {
        let params =
            json!({"name": Echo::default().tool_name(ECHO), "arguments": {TEXT: QUESTION}});
        let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
        Ok(Self { server: Lines::start(&mut server()?)?, frame: format!("{call}\n") })
    }

    pub fn call(&mut self) -> Outcome<()> {
        let reply = self.server.ask(&self.frame)?;
        require(reply.contains(ANSWER), reply)
    }
}

/// rmcp's client with its own transport and its defaults.
pub struct BareRmcp {
    service: RunningService<RoleClient, ()>,
    tool: String,
    _server: tokio::process::Child,
}

impl BareRmcp {
    pub async fn start() -> Outcome<Self> {
        let mut server = tokio::process::Command::from(server()?).kill_on_drop(true).spawn()?;
        let pipes = server.stdout.take().zip(server.stdin.take()).ok_or("no pipes")?;
        Ok(Self {
            service: ().serve(pipes).await?,
            tool: Echo::default().tool_name(ECHO),
            _server: server,
        })
    }

    pub async fn call(&self) -> Outcome<()> {
        let params = CallToolRequestParams::new(self.tool.clone())
            .with_arguments(object(json!({TEXT: QUESTION})));
        let result = self.service.peer().call_tool(params).await?;
        let text = result.content.first().and_then(|block| block.as_text());
        require(text.is_some_and(|it| it.text == ANSWER), &result)
    }
}

/// [`Registry::dispatch`].
pub struct Library {
    pub host: Host,
    tool: String,
}

impl Library {
    pub async fn start(home: &TempDir) -> Outcome<Self> {
        let home = Home::at(home.path());
        let host = Host::start(Config::load(&home)?, &home, Registry::new());
        host.discovered().await;
        Ok(Self { host, tool: public_name() })
    }

    pub async fn dispatch(&self) -> Value {
        self.host.registry().dispatch(&self.tool, json!({TEXT: QUESTION})).await
    }

    pub async fn call(&self) -> Outcome<()> {
        let reply = self.dispatch().await;
        require(reply["result"] == ANSWER, &reply)
    }
}
