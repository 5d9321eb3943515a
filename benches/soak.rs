//! A soak of `hermes-ref mcp gateway`, with its default settings: many servers, calls and crashes.
//!
//! It fails if a call gets no answer or two, runs twice, or gets anything but what the tool that it
//! named sent for it, and if the gateway grows after its warm-up. It needs Linux.
//! `SOAK_CALLS` sets the number of calls.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, fs};

use hermes_ref::{Registry, cli, keeper};
use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, BufWriter, Lines};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;
use touchstone_fixtures::markers::{call_arguments, nonces_in};
use touchstone_fixtures::record::{Outbound, Record, ServerEvent};
use touchstone_fixtures::{FakeServers, FakeServersOptions, puppet};
use touchstone_support::lock;
use touchstone_support::usage::{self, Usage};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const SERVERS: usize = 50;
/// With three calls at once, one crash could open the breaker, and the calls would then reach no server.
const CALLS_AT_A_SERVER: usize = 2;
const CALLS_PER_CRASH: u64 = 1000;
/// The gateway is measured after each, and the first is its warm-up.
const ROUNDS: u64 = 10;
/// How much its memory may grow, as the allocator settles.
const SLACK: f64 = 1.1;
const TIMEOUT: Duration = Duration::from_secs(120);
/// Each ends its server at another point of a call. Only the last may be sent again.
const FATAL_TOOLS: [(&str, &[&str]); 5] = [
    ("before", &["crash"]),
    ("after", &["effect", "crash"]),
    ("halfway", &["half_reply", "crash"]),
    ("answered", &["reply", "crash"]),
    ("repeatable", &["effect", "crash"]),
];

fn main() -> Outcome<ExitCode> {
    if let Some(status) = puppet::run_if_requested().or_else(keeper::run_if_requested) {
        return Ok(status);
    } else if env::args().nth(1).is_some_and(|word| word == "__gateway") {
        return Ok(cli::run_gateway(Registry::new()));
    }
    let calls = env::var("SOAK_CALLS").map_or(Ok(1_000_000), |calls| calls.parse())?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(soak(calls))?;
    Ok(ExitCode::SUCCESS)
}

async fn soak(calls: u64) -> Outcome<()> {
    let (folder, ledger) = (tempfile::tempdir()?, Arc::new(Mutex::new(Ledger::default())));
    let _fakes = fakes(folder.path(), Arc::clone(&ledger))?;
    let mut client = Client::start(folder.path(), ledger).await?;
    println!("    calls  crashes  errors  seconds  memory KiB  descriptors  threads  processes");
    let (start, mut footprints) = (Instant::now(), Vec::new());
    for round in 1..=ROUNDS {
        client.call_until(calls * round / ROUNDS).await?;
        client.wait_for_every_server().await?;
        let now @ Usage { memory, descriptors, threads, descendants: processes, .. } =
            client.usage()?;
        let (Client { calls, errors, .. }, crashes) = (&client, lock(&client.ledger).crashes);
        let seconds = start.elapsed().as_secs();
        println!(
            "{calls:9} {crashes:8} {errors:7} {seconds:8} {memory:11} {descriptors:12} {threads:8} {processes:10}"
        );
        footprints.push(now);
    }
    let warm = footprints[0];
    let has_grown = |now: &&Usage| {
        now.memory as f64 > warm.memory as f64 * SLACK
            || now.descriptors > warm.descriptors
            || now.descendants > warm.descendants
    };
    if let Some(grown) = footprints.iter().find(has_grown) {
        return Err(format!("the gateway grew from {warm:?} to {grown:?}").into());
    }
    client.finish().await
}

fn fakes(folder: &Path, ledger: Arc<Mutex<Ledger>>) -> Outcome<FakeServers> {
    let mut tools = vec![json!("write"), json!({"name": "repeatable", "hints": "idempotent"})];
    tools.extend(FATAL_TOOLS[..4].iter().map(|(name, _)| json!(name)));
    let rules = FATAL_TOOLS
        .map(|(name, actions)| json!({"when": {"call": name}, "delivery": 1, "do": actions}));
    let script: touchstone_fixtures::script::ServerScript =
        serde_json::from_value(json!({"tools": tools, "script": rules}))?;
    let options = FakeServersOptions::new(env::current_exe()?, folder.join("fakes.sock"));
    let servers = (0..SERVERS).map(|server| (server.to_string(), script.clone()));
    let fakes = FakeServers::start(options, servers, move |record| lock(&ledger).note(record))?;
    let entry = |server: usize| {
        let mut entry = fakes.entry(&server.to_string()).unwrap_or_default();
        entry.insert("supports_parallel_tool_calls".to_owned(), (server % 2 == 1).into());
        (server.to_string(), Value::from(entry))
    };
    let config = json!({"mcp_servers": Map::from_iter((0..SERVERS).map(entry))});
    fs::write(folder.join("config.yaml"), config.to_string())?;
    Ok(fakes)
}

/// What the servers saw of the calls that are under way.
#[derive(Default)]
struct Ledger {
    open: HashMap<u64, Call>,
    crashes: u64,
    violation: Option<String>,
}

#[derive(Default)]
struct Call {
    server: usize,
    tool: &'static str,
    effects: u32,
    nonces: Vec<String>,
}

impl Ledger {
    fn note(&mut self, record: Record) {
        let (tool, token, nonce) = match &record.event {
            ServerEvent::Effect { tool, token } => (tool, token, None),
            ServerEvent::Sent { message: Outbound::Answer { tool, token, nonce, .. }, .. } => {
                (tool, token, Some(nonce))
            }
            ServerEvent::Exited { .. } => return self.crashes += 1,
            _ => return,
        };
        let call = token.as_ref().and_then(|token| self.open.get_mut(&token.parse().ok()?));
        match call.filter(|call| call.server.to_string() == record.server && call.tool == tool) {
            Some(call) => {
                call.effects += u32::from(nonce.is_none());
                call.nonces.extend(nonce.cloned());
            }
            None => self.violation = Some(format!("no open call asked for this: {record:?}")),
        }
    }

    /// Returns the call's server, and whether the call succeeded.
    fn settle(&mut self, reply: &Value) -> Outcome<(usize, bool)> {
        let call = reply["id"].as_u64().and_then(|id| self.open.remove(&id));
        let call = call.ok_or_else(|| format!("a reply to no open call: {reply}"))?;
        let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_default();
        let has_succeeded = reply["result"]["isError"] != true;
        let is_its_own = matches!(&nonces_in(text)[..], [nonce] if call.nonces.contains(nonce));
        let violation = match self.violation.take() {
            Some(violation) => violation,
            None if call.effects > 1 && call.tool != "repeatable" => "it ran twice".to_owned(),
            None if has_succeeded && !is_its_own => "the result is not its own".to_owned(),
            None => return Ok((call.server, has_succeeded)),
        };
        Err(format!("{violation}, at a call of {}/{}: {reply}", call.server, call.tool).into())
    }
}

struct Client {
    gateway: Child,
    requests: BufWriter<ChildStdin>,
    replies: Lines<BufReader<ChildStdout>>,
    ledger: Arc<Mutex<Ledger>>,
    last_id: u64,
    calls: u64,
    errors: u64,
}

impl Client {
    async fn start(home: &Path, ledger: Arc<Mutex<Ledger>>) -> Outcome<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg("__gateway").env("HERMES_HOME", home).kill_on_drop(true);
        let mut gateway =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (stdin, stdout) = gateway.stdin.take().zip(gateway.stdout.take()).ok_or("no pipes")?;
        let (requests, replies) = (BufWriter::new(stdin), BufReader::new(stdout).lines());
        let mut client =
            Self { gateway, requests, replies, ledger, last_id: 0, calls: 0, errors: 0 };
        let identity = json!({"name": "soak", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": identity});
        client.send("initialize", hello).await?;
        client.receive().await?;
        Ok(client)
    }

    /// Keeps every server busy until `total` calls have been made and answered.
    async fn call_until(&mut self, total: u64) -> Outcome<()> {
        let mut free = Vec::from_iter((0..SERVERS * CALLS_AT_A_SERVER).map(|lane| lane % SERVERS));
        while self.calls < total || free.len() < SERVERS * CALLS_AT_A_SERVER {
            while let Some(server) = free.pop_if(|_| self.calls < total) {
                self.calls += 1;
                let fatal =
                    FATAL_TOOLS[(self.calls / CALLS_PER_CRASH) as usize % FATAL_TOOLS.len()].0;
                let is_fatal = self.calls % CALLS_PER_CRASH == CALLS_PER_CRASH / 2;
                self.call(server, if is_fatal { fatal } else { "write" }).await?;
            }
            let (server, has_succeeded) = self.settle().await?;
            self.errors += u64::from(!has_succeeded);
            free.push(server);
        }
        Ok(())
    }

    /// A count of processes means something only while none is being restarted.
    async fn wait_for_every_server(&mut self) -> Outcome<()> {
        let deadline = Instant::now() + TIMEOUT;
        for server in 0..SERVERS {
            loop {
                self.call(server, "write").await?;
                match self.settle().await? {
                    (_, true) => break,
                    _ if Instant::now() > deadline => {
                        return Err(format!("{server} stays down").into());
                    }
                    _ => tokio::time::sleep(Duration::from_millis(100)).await,
                }
            }
        }
        Ok(())
    }

    fn usage(&self) -> Outcome<Usage> {
        let usage = self.gateway.id().and_then(usage::of_process);
        Ok(usage.ok_or("the gateway has ended, or this system is not Linux")?)
    }

    /// Nothing may follow the last answer.
    async fn finish(mut self) -> Outcome<()> {
        drop(self.requests);
        if let Some(line) = timeout(TIMEOUT, self.replies.next_line()).await?? {
            return Err(format!("a reply to no open call: {line}").into());
        }
        timeout(TIMEOUT, self.gateway.wait()).await??;
        lock(&self.ledger).violation.take().map_or(Ok(()), |violation| Err(violation.into()))
    }

    async fn call(&mut self, server: usize, tool: &'static str) -> Outcome<()> {
        let id = self.last_id + 1;
        lock(&self.ledger).open.insert(id, Call { server, tool, ..Call::default() });
        let (name, arguments) =
            (format!("mcp__{server}__{tool}"), call_arguments(tool, &id.to_string()));
        self.send("tools/call", json!({"name": name, "arguments": arguments})).await
    }

    async fn settle(&mut self) -> Outcome<(usize, bool)> {
        let reply = self.receive().await?;
        lock(&self.ledger).settle(&reply)
    }

    async fn send(&mut self, method: &str, params: Value) -> Outcome<()> {
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        Ok(self.requests.write_all(format!("{request}\n").as_bytes()).await?)
    }

    async fn receive(&mut self) -> Outcome<Value> {
        if !self.replies.get_ref().buffer().contains(&b'\n') {
            self.requests.flush().await?;
        }
        let line = timeout(TIMEOUT, self.replies.next_line())
            .await
            .map_err(|_| "a call got no answer")??;
        Ok(serde_json::from_str(&line.ok_or("the gateway has ended")?)?)
    }
}
