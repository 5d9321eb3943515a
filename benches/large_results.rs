//! How the time for a result grows with its size, and what it costs a call to another server.
//!
//! The gateway runs on one thread, as in `hermes-ref mcp gateway`. The times include the fake's.

use std::error::Error;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use hermes_ref::{Config, Home, Host, Registry, gateway};
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use touchstone_fixtures::{FakeServers, FakeServersOptions, Transport, puppet};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const SIZES: [u8; 3] = [5, 25, 50];
const ROUNDS: usize = 7;

fn main() -> Outcome<ExitCode> {
    if let Some(status) = puppet::run_if_requested() {
        return Ok(status);
    }
    println!("transport  MiB    result  per MiB  slowest other call  (medians of {ROUNDS})");
    [Transport::Stdio, Transport::Http, Transport::Sse].into_iter().try_for_each(measure)?;
    Ok(ExitCode::SUCCESS)
}

fn measure(transport: Transport) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    // Each fake has a runtime of its own, or the making of a large result would hold up the other fake.
    let fakes = |name: &str, script: Value| -> Outcome<(FakeServers, Runtime)> {
        let mut options = FakeServersOptions::new(env::current_exe()?, folder.path().join(name));
        options.transport = transport;
        let (runtime, servers) =
            (Runtime::new()?, [(name.to_owned(), serde_json::from_value(script)?)]);
        Ok((runtime.block_on(async { FakeServers::start(options, servers, drop) })?, runtime))
    };
    let rules = SIZES
        .map(|size| json!({"when": {"call": size.to_string()}, "do": [{"large_reply": size}]}));
    let large =
        fakes("large", json!({"tools": SIZES.map(|size| size.to_string()), "script": rules}))?;
    let small = fakes("small", json!({"tools": ["echo"]}))?;
    let config =
        json!({"mcp_servers": {"large": large.0.entry("large"), "small": small.0.entry("small")}});
    fs::write(folder.path().join("config.yaml"), config.to_string())?;

    let (ours, theirs) = UnixStream::pair()?;
    let home = Home::at(folder.path());
    let gateway = thread::spawn(move || serve(&home, theirs));
    let mut client =
        Client { replies: BufReader::with_capacity(1 << 20, ours), line: Vec::new(), last_id: 0 };
    let identity = json!({"name": "bench", "version": "1"});
    client.send(
        "initialize",
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": identity}),
    )?;
    client.receive()?;
    for size in SIZES {
        let rounds = (0..ROUNDS).map(|_| client.round(size)).collect::<Outcome<Vec<_>>>()?;
        let [result, other] = [0, 1].map(|column| {
            let mut times: Vec<Duration> = rounds.iter().map(|round| round[column]).collect();
            times.sort();
            times[ROUNDS / 2]
        });
        let transport = transport.to_string();
        println!(
            "{transport:9} {size:4} {result:>9.0?} {:>8.1?} {other:>19.0?}",
            result / u32::from(size)
        );
    }
    drop(client);
    gateway.join().map_err(|_| "the gateway panicked")?
}

fn serve(home: &Home, socket: UnixStream) -> Outcome<()> {
    socket.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let host = Host::start(Config::load(home)?, home, Registry::new());
        let (input, output) = tokio::net::UnixStream::from_std(socket)?.into_split();
        gateway::serve(host.clone(), input, output).await?;
        host.shutdown().await;
        Ok(())
    })
}

struct Client {
    replies: BufReader<UnixStream>,
    line: Vec<u8>,
    last_id: u64,
}

impl Client {
    /// The time for one large result, and the longest for any small call that was made meanwhile.
    fn round(&mut self, size: u8) -> Outcome<[Duration; 2]> {
        let call = |name: &str| json!({"name": name, "arguments": {}});
        let (start, mut result, mut slowest) = (Instant::now(), None, Duration::ZERO);
        self.send("tools/call", call(&format!("mcp__large__{size}")))?;
        while result.is_none() {
            let sent = Instant::now();
            self.send("tools/call", call("mcp__small__echo"))?;
            while self.receive()? >= usize::from(size) << 20 {
                result = Some(start.elapsed());
            }
            slowest = slowest.max(sent.elapsed());
            if !String::from_utf8_lossy(&self.line).contains("nonce-") {
                return Err(String::from_utf8_lossy(&self.line).into());
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok([result.unwrap_or_default(), slowest])
    }

    fn send(&mut self, method: &str, params: Value) -> Outcome<()> {
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        Ok(self.replies.get_mut().write_all(format!("{request}\n").as_bytes())?)
    }

    /// Returns the length of the reply.
    fn receive(&mut self) -> Outcome<usize> {
        self.line.clear();
        Ok(self.replies.read_until(b'\n', &mut self.line)?)
    }
}
