//! A bare MCP client for what `serve` and `proxy` offer, on stdio or HTTP.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, ExitStatus, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, wait_until};

pub(crate) const TOUCHSTONE: &str = env!("CARGO_BIN_EXE_touchstone");
const DEADLINE: Option<Duration> = Some(Duration::from_secs(60));

/// A running `touchstone`, which is killed if a test fails.
pub(crate) struct Served {
    child: Child,
    output: BufReader<UnixStream>,
    stderr: tempfile::NamedTempFile,
    /// Empty on stdio.
    pub(crate) url: String,
    session: String,
    /// All that has come but the replies that were waited for.
    pub(crate) other: Vec<String>,
}

pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Served {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let ((ours, theirs), stderr) =
            (UnixStream::pair().unwrap(), tempfile::NamedTempFile::new().unwrap());
        ours.set_read_timeout(DEADLINE).unwrap();
        let mut command = sandbox.command(arguments);
        command.stdin(Stdio::piped()).stdout(OwnedFd::from(theirs));
        let child = command.stderr(File::create(stderr.path()).unwrap()).spawn().unwrap();
        drop(command);
        let (url, session) = Default::default();
        let mut served =
            Self { child, output: BufReader::new(ours), stderr, url, session, other: Vec::new() };
        if arguments.split(" -- ").next().unwrap().contains("--http") {
            served.url = served.read_line().unwrap_or_else(|| panic!("{}", served.stderr()));
            served.url.pop();
        }
        served
    }

    pub(crate) fn initialized(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut served = Self::start(sandbox, arguments);
        served.initialize();
        served
    }

    pub(crate) fn initialize(&mut self) {
        self.session.clear();
        let client = json!({"name": "test", "version": "1"});
        let params =
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
        assert!(self.request("initialize", params).is_some(), "{}", self.stderr());
        let initialized = r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#;
        if self.url.is_empty() {
            self.write(format!("{initialized}\n").as_bytes());
        } else {
            assert_eq!(self.http("POST", "", initialized).status, 202);
        }
    }

    /// The reply, or `None` if the connection ends without one.
    pub(crate) fn call(&mut self, tool: &str) -> Option<Value> {
        self.request("tools/call", json!({"name": tool, "arguments": {"token": "hunter2"}}))
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Option<Value> {
        let request = json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params});
        let reply_in =
            |line: &str| serde_json::from_str::<Value>(line).ok().filter(|it| it["id"] == 7);
        if self.url.is_empty() {
            self.write(format!("{request}\n").as_bytes());
            loop {
                let line = self.read_line()?;
                let None = reply_in(&line) else { return reply_in(&line) };
                self.other.push(line);
            }
        }
        let Response { head, body, .. } = self.http("POST", "", &request.to_string());
        if let Some(id) = head.lines().find_map(|line| line.strip_prefix("mcp-session-id: ")) {
            self.session = format!("mcp-session-id: {id}\r\nmcp-protocol-version: 2025-11-25\r\n");
        }
        let messages = body.lines().map(|line| line.trim_start_matches("data: "));
        self.other.extend(messages.clone().filter(|it| reply_in(it).is_none()).map(str::to_owned));
        messages.into_iter().find_map(reply_in)
    }

    /// `headers` end in CR LF. The status is 0 if the connection is closed with no response.
    pub(crate) fn http(&self, verb: &str, headers: &str, body: &str) -> Response {
        let mut text = String::new();
        let _ = self.open(verb, headers, body).read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap_or_default();
        let status = head.split(' ').nth(1).map_or(0, |status| status.parse().unwrap());
        Response { status, head: head.to_owned(), body: body.to_owned() }
    }

    /// As HTTP/1.0, whose responses are not chunked.
    pub(crate) fn open(&self, verb: &str, headers: &str, body: &str) -> TcpStream {
        let address = self.url.split('/').nth(2).unwrap();
        let host = if headers.starts_with("host:") {
            String::new()
        } else {
            format!("host: {address}\r\n")
        };
        let usual = "accept: application/json, text/event-stream\r\ncontent-type: application/json";
        let (session, length) = (&self.session, body.len());
        let mut socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(DEADLINE).unwrap();
        let request = format!(
            "{verb} /mcp HTTP/1.0\r\n{host}{headers}{session}{usual}\r\ncontent-length: {length}\r\n\r\n{body}"
        );
        socket.write_all(request.as_bytes()).unwrap();
        socket
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        let _ = self.child.stdin.as_ref().unwrap().write_all(bytes);
    }

    pub(crate) fn read_line(&mut self) -> Option<String> {
        let mut line = String::new();
        (self.output.read_line(&mut line).unwrap() > 0).then_some(line)
    }

    pub(crate) fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.child.id().cast_signed()), signal).unwrap();
    }

    /// Ends it as its client would. Returns how it ended, the rest of its stdout, and its stderr.
    pub(crate) fn end(mut self) -> (ExitStatus, Vec<u8>, String) {
        drop(self.child.stdin.take());
        if !self.url.is_empty() {
            self.signal(Signal::SIGTERM);
        }
        let mut rest = Vec::new();
        self.output.read_to_end(&mut rest).unwrap();
        wait_until("it has exited", || self.child.try_wait().unwrap().is_some());
        (self.child.wait().unwrap(), rest, self.stderr())
    }

    pub(crate) fn stderr(&self) -> String {
        std::fs::read_to_string(self.stderr.path()).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The lines of an `--events` file with this `event`.
pub(crate) fn events(sandbox: &Sandbox, file: &str, event: &str) -> Vec<Value> {
    let lines = Vec::from_iter(
        sandbox.read(file).lines().map(|it| serde_json::from_str::<Value>(it).unwrap()),
    );
    lines.into_iter().filter(|line| line["event"] == event).collect()
}

pub(crate) fn assert_refused(sandbox: &Sandbox, arguments: &str, cause: &str) {
    let run = sandbox.run(arguments);
    assert!(
        run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause),
        "{arguments}: {run:?}"
    );
    assert!(!run.stderr.contains("hunter2"), "{run:?}");
}
