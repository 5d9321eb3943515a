//! The driver way in: the harness as an MCP client on the subject's stdio.
//!
//! It speaks raw JSON and not rmcp, because it must see and survive whatever a subject prints.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use touchstone_fixtures::json;
use touchstone_support::lock;
use touchstone_support::text::{clip, clip_bytes};

use super::reading;
use crate::history::{Event, Journal};

pub(crate) const LONGEST_LINE: u64 = 128 << 20;
/// A stray line is tolerated, as a host is asked to tolerate one. This many are a flood.
const MAX_GARBAGE: usize = 1000;
const MAX_UNASKED: usize = 50_000;
/// In bytes, of the replies that one history keeps.
const LONGEST_TRANSCRIPT: usize = 32 << 20;
const MAX_PAGES: usize = 100;

/// A result, or the text of an error.
type Reply = Result<Value, String>;

#[derive(Default)]
struct Waiters {
    last_id: u64,
    by_id: HashMap<u64, Box<dyn FnOnce(Reply) + Send>>,
}

pub(crate) struct Driver {
    scratch: PathBuf,
    journal: Journal,
    /// `None` closes the subject's stdin.
    outgoing: mpsc::UnboundedSender<Option<Vec<u8>>>,
    waiters: Arc<Mutex<Waiters>>,
    output_closed: CancellationToken,
    writer: AbortOnDropHandle<()>,
    _reader: AbortOnDropHandle<()>,
}

impl Driver {
    pub(crate) fn new(
        stdin: ChildStdin,
        stdout: ChildStdout,
        journal: Journal,
        scratch: PathBuf,
    ) -> Self {
        Self::start(stdin, stdout, journal, scratch, None)
    }

    /// For a subject that is a server: every reply goes into the history as it is.
    pub(crate) fn transcribing(
        stdin: ChildStdin,
        stdout: ChildStdout,
        journal: Journal,
        scratch: PathBuf,
    ) -> Self {
        Self::start(stdin, stdout, journal, scratch, Some(0))
    }

    fn start(
        mut stdin: ChildStdin,
        stdout: ChildStdout,
        journal: Journal,
        scratch: PathBuf,
        transcribed: Option<usize>,
    ) -> Self {
        // Writing has its own task, so that a subject which stops reading blocks nothing else.
        let (outgoing, mut queue) = mpsc::unbounded_channel::<Option<Vec<u8>>>();
        let writer = tokio::spawn(async move {
            while let Some(Some(bytes)) = queue.recv().await
                && stdin.write_all(&bytes).await.is_ok()
            {}
        });
        let (waiters, output_closed) = (Arc::default(), CancellationToken::new());
        let reader = Reader {
            journal: journal.clone(),
            outgoing: outgoing.clone(),
            waiters: Arc::clone(&waiters),
            garbage: 0,
            unasked: 0,
            transcribed,
        };
        let reader = tokio::spawn(reader.run(stdout, output_closed.clone()));
        Self {
            scratch,
            journal,
            outgoing,
            waiters,
            output_closed,
            writer: AbortOnDropHandle::new(writer),
            _reader: AbortOnDropHandle::new(reader),
        }
    }

    pub(crate) async fn handshake(&self) -> Result<(), String> {
        let result = self.request("initialize", initialize_params()).await?;
        let _ = self
            .outgoing
            .send(framed(json!({"jsonrpc": "2.0", "method": "notifications/initialized"})));
        let about = |key: &str| clip(result["serverInfo"][key].as_str().unwrap_or("?"), 100);
        self.journal.record(Event::Initialized { name: about("name"), version: about("version") });
        Ok(())
    }

    /// The definitions on every page of the subject's tool list.
    pub(crate) async fn list(&self) -> Result<Vec<Value>, String> {
        let (mut tools, mut params) = (Vec::new(), json!({}));
        for _ in 0..MAX_PAGES {
            let page = self.request("tools/list", params).await?;
            tools.extend_from_slice(
                page["tools"].as_array().ok_or("the result has no `tools` array")?,
            );
            match page["nextCursor"].as_str() {
                Some(cursor) => params = json!({"cursor": cursor}),
                None => return Ok(tools),
            }
        }
        Err(format!("the list has more than {MAX_PAGES} pages"))
    }

    /// Sends a call. Its end goes into the history the moment that it is read.
    pub(crate) fn call(&self, token: String, name: &str, arguments: Value) {
        let (journal, scratch) = (self.journal.clone(), self.scratch.clone());
        self.send("tools/call", json!({"name": name, "arguments": arguments}), move |reply| {
            journal.record(reading::call_ended(token, reply, &scratch));
        });
    }

    /// The extension method by which an adapter is told that the config has changed. What comes
    /// of it shows in the tools, so the reply does not matter.
    pub(crate) async fn reload(&self) {
        let _ = self.request("touchstone/reload", json!({})).await;
    }

    pub(crate) fn write(&self, bytes: Vec<u8>) {
        let _ = self.outgoing.send(Some(bytes));
    }

    /// Closes the subject's stdin after all that is still to be written.
    pub(crate) fn end_input(&self) {
        let _ = self.outgoing.send(None);
    }

    pub(crate) fn close_input(&self) {
        self.writer.abort();
    }

    pub(crate) fn output_closed(&self) -> impl Future<Output = ()> + use<> {
        self.output_closed.clone().cancelled_owned()
    }

    /// Never returns if no reply comes. The caller has the deadline.
    async fn request(&self, method: &str, params: Value) -> Reply {
        let (sender, receiver) = oneshot::channel();
        self.send(method, params, move |reply| drop(sender.send(reply)));
        receiver.await.unwrap_or_else(|_| Err("the run ended".to_owned()))
    }

    fn send(&self, method: &str, params: Value, on_reply: impl FnOnce(Reply) + Send + 'static) {
        let mut waiters = lock(&self.waiters);
        waiters.last_id += 1;
        let id = waiters.last_id;
        waiters.by_id.insert(id, Box::new(on_reply));
        let _ = self
            .outgoing
            .send(framed(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})));
    }
}

pub(crate) fn initialize_params() -> Value {
    let client = json!({"name": "touchstone", "version": env!("CARGO_PKG_VERSION")});
    json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
}

/// What the harness says to a request of the subject's own.
pub(crate) fn answer_to(method: &str, id: &Value) -> Value {
    match method {
        "ping" => json!({"jsonrpc": "2.0", "id": id, "result": {}}),
        _ => {
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": -32601, "message": "Method not found"}})
        }
    }
}

/// The harness's ids are whole numbers, which a subject may give back as `"3"` or `3.0`.
fn id_of(message: &Value) -> Option<u64> {
    let id = &message["id"];
    let number = id.as_f64().or_else(|| id.as_str()?.parse().ok())?;
    (number.fract() == 0.0).then_some(number as u64)
}

/// All that a caller could show of a JSON-RPC error.
fn error_text(error: &Value) -> String {
    let Some(message) = error["message"].as_str() else { return error.to_string() };
    let fields = error.as_object().into_iter().flatten();
    let others =
        fields.filter(|(key, it)| !["code", "message"].contains(&&***key) && !it.is_null());
    others.fold(message.to_owned(), |text, (_, field)| format!("{text} {field}"))
}

fn framed(message: Value) -> Option<Vec<u8>> {
    Some(format!("{message}\n").into_bytes())
}

struct Reader {
    journal: Journal,
    outgoing: mpsc::UnboundedSender<Option<Vec<u8>>>,
    waiters: Arc<Mutex<Waiters>>,
    garbage: usize,
    unasked: usize,
    /// The bytes of the replies in the history, if they go there.
    transcribed: Option<usize>,
}

impl Reader {
    async fn run(mut self, stdout: ChildStdout, closed: CancellationToken) {
        let mut stdout = BufReader::with_capacity(64 << 10, stdout);
        loop {
            let mut line = Vec::new();
            let flood = match (&mut stdout).take(LONGEST_LINE).read_until(b'\n', &mut line).await {
                Ok(0) | Err(_) => return closed.cancel(),
                Ok(length) if length as u64 == LONGEST_LINE => {
                    Some(format!("a line of over {} MiB", LONGEST_LINE >> 20))
                }
                Ok(_) => self.accept(&line),
            };
            if let Some(flood) = flood {
                return self.journal.broke(format!("floods its stdout with {flood}"));
            }
            tokio::task::consume_budget().await;
        }
    }

    /// Returns what the subject is flooding its output with, once it is.
    fn accept(&mut self, line: &[u8]) -> Option<String> {
        let message = json::value(line);
        if let Some(how) = self.unusable_reply(line, message.as_ref()) {
            self.note_garbage(line);
            self.journal.broke(how);
            return None;
        }
        let mut message = message.unwrap_or_default();
        let is_reply = message.get("result").is_some() || message.get("error").is_some();
        let id = id_of(&message).filter(|_| is_reply);
        let waiter = id.and_then(|id| lock(&self.waiters).by_id.remove(&id));

        let is_mixed = message.get("result").is_some() && message.get("error").is_some();
        let is_flawed = message["jsonrpc"] != "2.0" || is_mixed;
        if self.transcribed.is_some() && is_flawed && (is_reply || message["method"].is_string()) {
            self.note_garbage(line);
        }

        if let Some(total) = self.transcribed.as_mut().filter(|_| is_reply) {
            (*total, self.unasked) = (*total + line.len(), self.unasked + 1);
            if *total > LONGEST_TRANSCRIPT {
                return Some(format!("over {} MiB of replies", LONGEST_TRANSCRIPT >> 20));
            }
            self.journal.record(Event::Replied { message });
        } else if let Some(waiter) = waiter {
            waiter(match message.get("error").filter(|error| !error.is_null()) {
                Some(error) => Err(error_text(error)),
                None => Ok(message["result"].take()),
            });
        } else if let Some(method) = message["method"].as_str() {
            self.unasked += 1;
            if let Some(id) = message.get("id") {
                let _ = self.outgoing.send(framed(answer_to(method, id)));
            }
        } else {
            self.note_garbage(line);
        }
        let garbage = (self.garbage > MAX_GARBAGE)
            .then(|| format!("over {MAX_GARBAGE} lines that are not MCP messages"));
        garbage.or_else(|| {
            (self.unasked > MAX_UNASKED)
                .then(|| format!("over {MAX_UNASKED} messages that nobody asked for"))
        })
    }

    /// What the subject did, if `line` is meant as a reply and no client could use it. Waiting for
    /// another would accuse it of hanging.
    fn unusable_reply(&self, line: &[u8], message: Option<&Value>) -> Option<String> {
        let is_awaited = |id: &u64| lock(&self.waiters).by_id.contains_key(id);
        if let Some(message) = message {
            let is_empty = message["jsonrpc"] == "2.0"
                && ["result", "error", "method"].iter().all(|key| message.get(key).is_none());
            let id = id_of(message).filter(|id| is_empty && is_awaited(id))?;
            return Some(format!("answers request {id} with neither a result nor an error"));
        }
        let text = String::from_utf8_lossy(line);
        let is_reply = text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
            && (text.contains("\"result\"") || text.contains("\"error\""));
        let mut ids = text.split("\"id\"").skip(1).filter_map(|rest| {
            let value = rest.trim_start().strip_prefix(':')?.trim_start();
            value.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
        });
        // A server's requests are not awaited here, so there the line must claim to be JSON-RPC.
        let is_from_server = self.transcribed.is_some() && text.contains("\"jsonrpc\"");
        let id = ids.find(|id| is_reply && (is_from_server || is_awaited(id)))?;
        let error = json::syntax_error(line)?;
        Some(format!("answers request {id} with a line that is not JSON ({error})"))
    }

    fn note_garbage(&mut self, line: &[u8]) {
        self.garbage += 1;
        if self.garbage <= 20 {
            self.journal.record(Event::StdoutNoise { line: clip_bytes(line, 200) });
        }
    }
}
