//! `hermes-ref mcp serve` beside `hermes mcp serve`, on copies of the same homes.
//!
//! Build `hermes-ref` with `--profile bench` first, and set `$HERMES` to Hermes' program. Linux only.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use rusqlite::Connection;
use serde_json::{Value, json};
use touchstone_benches::Outcome;
use touchstone_benches::homes::{KEY, LONG_CONVERSATION, MANY_CONVERSATIONS, fill, home_with, say};
use touchstone_support::usage;

const ROUNDS: usize = 7;

fn main() -> Outcome<()> {
    let ours = env::current_exe()?.ancestors().nth(2).ok_or("no target folder")?.join("hermes-ref");
    let hermes =
        PathBuf::from(env::var_os("HERMES").ok_or("set HERMES to the path of Hermes' program")?);
    let homes = [fill("")?, fill(LONG_CONVERSATION)?, fill(MANY_CONVERSATIONS)?];
    let [ours, theirs] = [measure(&ours, &homes)?, measure(&hermes, &homes)?];
    println!(
        "{:58} {:>10} {:>10} {:>7}",
        format!("median of {ROUNDS}, in ms or MiB"),
        "hermes-ref",
        "Hermes",
        "ratio"
    );
    for ((name, ours), (_, theirs)) in ours.iter().zip(theirs) {
        println!("{name:58} {ours:10.2} {theirs:10.2} {:7.1}", theirs / ours);
    }
    Ok(())
}

fn measure(program: &Path, [small, long, many]: &[Vec<u8>; 3]) -> Outcome<Vec<(String, f64)>> {
    let home = home_with(small)?;
    let mut figures = vec![(
        "start to the answer to initialize".to_owned(),
        median(|| Ok(Bridge::start(program, home.path())?.start_up))?,
    )];
    figures.push((
        "an event, from its commit (at most 2 s)".to_owned(),
        event_delay(program, home.path())?,
    ));

    let reads = [
        (long, "messages_read", json!({"session_key": KEY})),
        (many, "conversations_list", json!({})),
    ];
    for (database, tool, arguments) in reads {
        let home = home_with(database)?;
        let (mut bridge, writer) =
            (Bridge::start(program, home.path())?, Connection::open(home.path().join("state.db"))?);
        // Hermes is busy with the history at first.
        thread::sleep(Duration::from_secs(8));
        let mut read = || {
            let start = Instant::now();
            bridge.send("tools/call", json!({"name": tool, "arguments": arguments}))?;
            let answer = bridge.answer()?;
            if answer["count"] == 50 { Ok(start.elapsed()) } else { Err(answer.to_string().into()) }
        };
        figures.push((format!("{tool}, the first (one sample)"), read()?.as_secs_f64() * 1e3));
        figures.push((format!("{tool}, again"), median(&mut read)?));
        figures.push((
            format!("{tool}, after a write"),
            median(|| say(&writer).and_then(|()| read()))?,
        ));
        figures.push((format!("{tool}, peak memory"), bridge.peak_memory()?));
    }
    Ok(figures)
}

fn event_delay(program: &Path, home: &Path) -> Outcome<f64> {
    let (mut bridge, writer) =
        (Bridge::start(program, home)?, Connection::open(home.join("state.db"))?);
    let mut round = 0;
    median(|| {
        bridge.send("tools/call", json!({"name": "events_poll", "arguments": {"limit": 200}}))?;
        let cursor = bridge.answer()?["next_cursor"].take();
        bridge.send("tools/call", json!({"name": "events_wait", "arguments": {"after_cursor": cursor, "timeout_ms": 2100}}))?;
        // A different pause each time, so that the commit falls anywhere between two polls.
        round += 1;
        thread::sleep(Duration::from_millis(100 + 3 * round));
        say(&writer)?;
        let start = Instant::now();
        bridge.answer().map(|_| start.elapsed())
    })
}

/// In milliseconds.
fn median(mut round: impl FnMut() -> Outcome<Duration>) -> Outcome<f64> {
    let mut times = (0..ROUNDS).map(|_| round()).collect::<Outcome<Vec<_>>>()?;
    times.sort();
    Ok(times[ROUNDS / 2].as_secs_f64() * 1e3)
}

struct Bridge {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    last_id: u64,
    start_up: Duration,
}

impl Bridge {
    fn start(program: &Path, home: &Path) -> Outcome<Self> {
        let (start, mut command) = (Instant::now(), Command::new(program));
        command
            .args(["mcp", "serve"])
            .env("HERMES_HOME", home)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process =
            command.spawn().map_err(|error| format!("{}: {error}", program.display()))?;
        let (input, output) = process.stdin.take().zip(process.stdout.take()).ok_or("no pipes")?;
        let mut bridge = Self {
            process,
            input,
            output: BufReader::new(output),
            last_id: 0,
            start_up: Duration::ZERO,
        };
        bridge.send("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}))?;
        bridge.reply()?;
        bridge.start_up = start.elapsed();
        writeln!(
            bridge.input,
            "{}",
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
        )?;
        Ok(bridge)
    }

    fn send(&mut self, method: &str, params: Value) -> Outcome<()> {
        self.last_id += 1;
        let request =
            json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params});
        Ok(self.input.write_all(format!("{request}\n").as_bytes())?)
    }

    fn reply(&mut self) -> Outcome<Value> {
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    fn answer(&mut self) -> Outcome<Value> {
        let reply = self.reply()?;
        Ok(serde_json::from_str(
            reply["result"]["content"][0]["text"].as_str().ok_or_else(|| reply.to_string())?,
        )?)
    }

    /// In MiB.
    fn peak_memory(&self) -> Outcome<f64> {
        let usage = usage::of_process(self.process.id()).ok_or("its memory is not known")?;
        Ok(usage.peak_memory as f64 / 1024.0)
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
