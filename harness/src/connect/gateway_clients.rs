//! Several clients of one gateway in a simulation, of both eras. They take turns at making the
//! calls, accept every form, and record which of them is asked about which call.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use touchstone_fixtures::{Revision, json};
use touchstone_support::lock;

use super::client::RequestError;
use super::host::ToolCall;
use super::{call_result, era};
use crate::history::{Event, Journal};

const REVISIONS: [Revision; 3] =
    [Revision::V2025_11_25, Revision::V2026_07_28, Revision::V2025_11_25];
/// More than a simulation writes, so that no write waits.
const PIPE_BYTES: usize = 1 << 30;

/// The client that made each call, by the call's token.
type Callers = Arc<Mutex<HashMap<String, usize>>>;

pub(super) struct GatewayClients {
    queues: Vec<mpsc::UnboundedSender<ToolCall>>,
    calls_made: AtomicUsize,
    _tasks: JoinSet<io::Result<()>>,
}

struct Client {
    number: usize,
    revision: Revision,
    callers: Callers,
    journal: Journal,
    folder: PathBuf,
    last_id: u64,
    /// The token and the params of each call that is under way, by its request's id.
    open: HashMap<u64, (String, Value)>,
}

impl GatewayClients {
    pub(super) fn start(host: &hermes_ref::Host, journal: &Journal, folder: &str) -> Self {
        let (callers, mut tasks) = (Callers::default(), JoinSet::new());
        let start = |(number, revision)| {
            let ((ours, theirs), (queue, calls)) =
                (tokio::io::duplex(PIPE_BYTES), mpsc::unbounded_channel());
            let (input, output) = tokio::io::split(theirs);
            tasks.spawn(hermes_ref::gateway::serve(host.clone(), input, output));
            let (callers, journal, open) = (Arc::clone(&callers), journal.clone(), HashMap::new());
            let client = Client {
                number,
                revision,
                callers,
                journal,
                folder: folder.into(),
                last_id: 0,
                open,
            };
            tasks.spawn(client.run(ours, calls));
            queue
        };
        let queues = (1..).zip(REVISIONS).map(start).collect();
        Self { queues, calls_made: AtomicUsize::new(0), _tasks: tasks }
    }

    pub(super) fn call(&self, call: ToolCall) {
        let _ = self.queues[self.calls_made.fetch_add(1, Ordering::Relaxed) % self.queues.len()]
            .send(call);
    }
}

impl Client {
    async fn run(
        mut self,
        pipe: DuplexStream,
        mut calls: mpsc::UnboundedReceiver<ToolCall>,
    ) -> io::Result<()> {
        let (input, mut output) = tokio::io::split(pipe);
        let mut lines = BufReader::new(input).lines();
        let mut messages = vec![self.request(era::handshake_method(self.revision), json!({}))];
        messages.extend(
            era::handshake_notification(self.revision)
                .map(|it| json!({"jsonrpc": "2.0", "method": it})),
        );
        loop {
            for message in messages.drain(..) {
                output.write_all((json::with_raw_values(&message) + "\n").as_bytes()).await?;
            }
            messages.extend(tokio::select! {
                Some(ToolCall { token, name, arguments, .. }) = calls.recv() => {
                    lock(&self.callers).insert(token.clone(), self.number);
                    Some(self.call(token, json!({"name": name, "arguments": arguments})))
                }
                line = lines.next_line() => {
                    let message = line?.and_then(|line| json::exact(line.as_bytes()));
                    self.receive(message.ok_or(io::ErrorKind::UnexpectedEof)?)
                }
            });
        }
    }

    /// Returns the message that is to follow, if any.
    fn receive(&mut self, mut message: Value) -> Option<Value> {
        if message["method"].is_string() {
            let id = message.get("id")?;
            return Some(json!({"jsonrpc": "2.0", "id": id, "result": self.answer(&message)}));
        }
        let (token, mut params) = self.open.remove(&message["id"].as_u64()?)?;
        let result = message["result"].take();
        if result["resultType"] == "input_required" {
            let questions = result["inputRequests"].as_object().into_iter().flatten();
            params["inputResponses"] =
                questions.map(|(key, it)| (key.clone(), self.answer(it))).collect();
            params["requestState"] = result["requestState"].clone();
            return Some(self.call(token, params));
        }
        let reply = if result.is_null() {
            Err(RequestError::Rejected(message["error"].take()))
        } else {
            Ok(result)
        };
        self.journal.record(call_result::call_ended(token, reply, &self.folder));
        None
    }

    /// A generated form has its call's token as its message.
    fn answer(&self, request: &Value) -> Value {
        let token = request["params"]["message"].as_str().unwrap_or_default().to_owned();
        let caller = lock(&self.callers).get(&token).copied();
        self.journal.record(Event::ClientAsked { token, client: self.number, caller });
        json!({"action": "accept", "content": {}})
    }

    fn call(&mut self, token: String, params: Value) -> Value {
        let request = self.request("tools/call", params.clone());
        self.open.insert(self.last_id, (token, params));
        request
    }

    fn request(&mut self, method: &str, mut params: Value) -> Value {
        let forms = json!({"elicitation": {}});
        if self.revision.is_modern() {
            params["_meta"][format!("{}clientCapabilities", era::META)] = forms;
        } else if method == "initialize" {
            params["capabilities"] = forms;
        }
        era::complete_params(self.revision, method, &mut params);
        self.last_id += 1;
        json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
    }
}
