//! A copy of the recorded Hermes home, a writer to its database, and a client of the bridge.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use hermes_ref::rmcp::model::{CallToolRequestParams, CallToolResult, object};
use hermes_ref::rmcp::service::RunningService;
use hermes_ref::rmcp::{RoleClient, ServiceExt};
use rusqlite::{Connection, params};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};
use touchstone_fixtures::{FakeServers, FakeServersOptions, Transport};

use crate::PROGRAM;

pub(crate) const MIRA: &str = "agent:main:telegram:dm:700100200";

pub(crate) fn seed(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/hermes-home").join(name)
}

pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn seeded() -> Self {
        let home = Self::empty();
        for name in ["state.db", "channel_directory.json"] {
            fs::write(home.file(name), fs::read(seed(name)).unwrap()).unwrap();
        }
        home
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn writer(&self) -> Writer {
        Writer(Connection::open(self.file("state.db")).unwrap())
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn configure(&self, servers: Value) {
        fs::write(self.file("config.yaml"), json!({"mcp_servers": servers}).to_string()).unwrap();
    }

    /// An entry for `hermes-ref mcp COMMAND` on this home, which finds the program on its `PATH`.
    pub(crate) fn entry(&self, command: &str) -> Value {
        let env = json!({"PATH": Path::new(PROGRAM).parent(), "HERMES_HOME": self.path()});
        json!({"command": "hermes-ref", "args": ["mcp", command], "env": env})
    }

    /// `hermes-ref mcp`, in UTC and with nothing else in its environment.
    pub(crate) fn command(&self) -> Command {
        let mut process = Command::new(PROGRAM);
        process.arg("mcp").env_clear().env("HERMES_HOME", self.path()).env("TZ", "UTC");
        process
    }

    pub(crate) async fn run(&self, command: &str) -> Client {
        let mut process = self
            .command()
            .arg(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let pipes = (process.stdout.take().unwrap(), process.stdin.take().unwrap());
        Client { service: ().serve(pipes).await.unwrap(), process }
    }
}

/// A fake server on HTTP, and its entry.
pub(crate) fn fake(home: &Home, script: Value) -> (FakeServers, Value) {
    let mut options = FakeServersOptions::new("unused".into(), home.file("unused"));
    options.transport = Transport::Http;
    let servers = [("bank".to_owned(), serde_json::from_value(script).unwrap())];
    let fakes = FakeServers::start(options, servers, |_| {}).unwrap();
    let entry = json!(fakes.entry("bank"));
    (fakes, entry)
}

pub(crate) struct Writer(pub(crate) Connection);

impl Writer {
    pub(crate) fn say(&self, session: &str, text: &str) {
        self.say_at(session, text, SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64());
    }

    pub(crate) fn say_at(&self, session: &str, text: &str, time: f64) {
        let insert =
            "INSERT INTO messages (session_id, role, content, timestamp) VALUES (?, 'user', ?, ?)";
        self.0.execute(insert, params![session, text, time]).unwrap();
    }

    pub(crate) fn run(&self, sql: &str) {
        self.0.execute_batch(sql).unwrap();
    }
}

pub(crate) struct Client {
    service: RunningService<RoleClient, ()>,
    pub(crate) process: Child,
}

impl Client {
    pub(crate) async fn result(&self, tool: &str, arguments: Value) -> CallToolResult {
        let call = self.service.call_tool(
            CallToolRequestParams::new(tool.to_owned()).with_arguments(object(arguments)),
        );
        tokio::time::timeout(Duration::from_secs(120), call).await.unwrap().unwrap()
    }

    pub(crate) async fn text(&self, tool: &str, arguments: Value) -> String {
        text_of(&self.result(tool, arguments).await)
    }

    pub(crate) async fn call(&self, tool: &str, arguments: Value) -> Value {
        let text = self.text(tool, arguments).await;
        serde_json::from_str(&text).unwrap_or_else(|_| panic!("{tool}: {text}"))
    }

    /// Waits until this bridge lists an open request, and returns it.
    pub(crate) async fn open_request(&self) -> Value {
        let mut cursor = json!(0);
        loop {
            let mut open = self.call("permissions_list_open", json!({})).await;
            if open["count"] != 0 {
                return open["approvals"][0].take();
            }
            let wait = json!({"after_cursor": cursor, "timeout_ms": 100_000});
            let mut answer = self.call("events_wait", wait).await;
            assert!(answer["event"].is_object(), "no request came");
            cursor = answer["next_cursor"].take();
        }
    }

    pub(crate) async fn decide_next(&self, decision: &str) {
        let response = json!({"id": self.open_request().await["id"], "decision": decision});
        assert_eq!(self.call("permissions_respond", response).await["resolved"], true);
    }
}

pub(crate) fn text_of(result: &CallToolResult) -> String {
    result.content[0].as_text().unwrap().text.clone()
}

/// The `content` of each item of a list.
pub(crate) fn contents(items: &Value) -> Vec<&str> {
    items.as_array().unwrap().iter().map(|item| item["content"].as_str().unwrap()).collect()
}
