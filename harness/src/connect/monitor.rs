//! Reads a subject's messages during a judged run. It passes them to the [`Client`], and records
//! what no client could use: stray lines, broken replies and floods.

use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use touchstone_fixtures::{Revision, json};
use touchstone_support::lock;
use touchstone_support::text::clip_bytes;

use super::MAX_MESSAGE_BYTES;
use super::client::{Client, Connection, Dispatched, id_of, is_reply};
use super::transport::{Transport, TransportError};
use crate::history::{Event, Journal};
use crate::judge::{Side, schema_violation};

/// A stray line is tolerated, as a host is asked to tolerate one. This many are a flood.
const MAX_GARBAGE_LINES: usize = 1000;
const MAX_RECORDED_GARBAGE_LINES: usize = 20;
const MAX_RECORDED_PROGRESS: usize = 1000;
const MAX_PROGRESS_BYTES: usize = 4 << 10;
const MAX_UNSOLICITED_MESSAGES: usize = 50_000;
/// Of a server's own messages. Judging reads them all again at each step.
const MAX_RECORDED_UNSOLICITED: usize = 2000;
/// Of the replies that one history keeps.
const MAX_TRANSCRIPT_BYTES: usize = 32 << 20;

/// What becomes of the subject's replies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Replies {
    /// Each goes to the request that waits for it.
    Dispatched,
    /// The same, but they are not held to the schema, since an adapter wrote them and not its library.
    OfAdapter,
    /// Each goes into the history as it is, for a subject that is judged as a server.
    Recorded,
}

/// A client whose connection is read by a task of its own, until this is dropped.
pub(crate) struct MonitoredClient {
    pub(crate) client: Client,
    /// Cancelled when the subject has closed its output.
    pub(crate) output_closed: CancellationToken,
    pub(crate) inbox: Inbox,
    _reader: AbortOnDropHandle<()>,
}

/// Takes the subject's messages, also from a caller that has read them by itself.
#[derive(Clone)]
pub(crate) struct Inbox(Arc<Mutex<Monitor>>);

impl MonitoredClient {
    pub(crate) fn start(
        transport: Box<dyn Transport>,
        revision: Revision,
        replies: Replies,
        journal: &Journal,
    ) -> Self {
        let (client, connection) = Client::new(transport, revision);
        let monitor = Monitor {
            client: client.clone(),
            journal: journal.clone(),
            replies,
            garbage_lines: 0,
            unsolicited: 0,
            transcript_bytes: 0,
            has_broken_the_schema: false,
        };
        let (inbox, output_closed) =
            (Inbox(Arc::new(Mutex::new(monitor))), CancellationToken::new());
        let reader = tokio::spawn(inbox.clone().run(connection, output_closed.clone()));
        Self { client, output_closed, inbox, _reader: AbortOnDropHandle::new(reader) }
    }
}

struct Monitor {
    client: Client,
    journal: Journal,
    replies: Replies,
    garbage_lines: usize,
    unsolicited: usize,
    transcript_bytes: usize,
    has_broken_the_schema: bool,
}

impl Inbox {
    /// Returns whether to read on, which is so until the subject floods.
    /// `exchange` is the HTTP response that has carried it.
    pub(crate) fn accept(&self, message: &[u8], exchange: Option<usize>) -> bool {
        let mut monitor = lock(&self.0);
        monitor.accept(message, exchange);
        monitor.flood().map(|flood| monitor.report_flood(&flood)).is_none()
    }

    async fn run(self, mut connection: Connection, output_closed: CancellationToken) {
        use TransportError::*;
        loop {
            match connection.receive().await {
                Ok(line) if self.accept(&line, None) => {}
                Ok(_) => return,
                Err(MessageTooLong) => {
                    let flood = format!("a line of over {} MiB", MAX_MESSAGE_BYTES >> 20);
                    return lock(&self.0).report_flood(&flood);
                }
                // A subject that stops listening is judged by the replies that it then owes.
                Err(InputClosed | Backlog(_) | RequestFailed { .. } | SessionEnded) => {}
                Err(OutputClosed | Io(_) | Http(_)) => output_closed.cancel(),
            }
        }
    }
}

impl Monitor {
    fn report_flood(&self, flood: &str) {
        self.journal.subject_failed(format!("floods its stdout with {flood}"));
    }

    fn accept(&mut self, line: &[u8], exchange: Option<usize>) {
        if self.replies == Replies::Recorded
            && let Err(error) = str::from_utf8(line)
            && let mended = String::from_utf8_lossy(line)
            && json::value(mended.as_bytes()).is_some_and(|it| it.is_object())
        {
            // Read on as a lenient client would, so that this is not taken for a lost reply.
            let how = format!("a message is not UTF-8 ({error}): {}", clip_bytes(line, 100));
            self.journal.record(Event::OffSchema { how });
            return self.accept(mended.as_bytes(), exchange);
        }
        let message = json::value(line);
        if let Some(how) = self.unusable_reply(line, message.as_ref()) {
            self.record_garbage(line);
            return self.journal.subject_failed(how);
        }
        let mut message = message.unwrap_or_default();
        if self.replies == Replies::Dispatched {
            self.validate(&message);
        }
        if self.replies != Replies::Recorded {
            if message["method"] == "notifications/progress"
                && self.unsolicited < MAX_RECORDED_PROGRESS
                && line.len() < MAX_PROGRESS_BYTES
            {
                self.journal.record(Event::ProgressReported { params: message["params"].clone() });
            }
            message = with_its_digits(message, line);
        }
        if self.replies == Replies::Recorded {
            let is_mixed = message.get("result").is_some() && message.get("error").is_some();
            let is_meant_as_message = is_reply(&message) || message["method"].is_string();
            if is_meant_as_message && (message["jsonrpc"] != "2.0" || is_mixed) {
                self.record_garbage(line);
            }
            if is_reply(&message) {
                self.unsolicited += 1;
                self.transcript_bytes += line.len();
                if self.transcript_bytes <= MAX_TRANSCRIPT_BYTES {
                    self.journal.record(Event::Replied { message });
                }
                return;
            }
            self.record_unsolicited(&message, line.len(), exchange);
        }
        match self.client.dispatch(message) {
            Dispatched::Reply => {}
            Dispatched::Unsolicited => self.unsolicited += 1,
            Dispatched::Unknown => self.record_garbage(line),
        }
    }

    /// Records a server's notification, or its request and the answer that it is about to get.
    fn record_unsolicited(&mut self, message: &Value, bytes: usize, exchange: Option<usize>) {
        let Some(method) = message["method"].as_str() else { return };
        if self.unsolicited >= MAX_RECORDED_UNSOLICITED {
            return;
        }
        self.transcript_bytes += bytes;
        self.journal.record(Event::Unsolicited { message: message.clone(), exchange });
        if let Some(id) = message.get("id") {
            let answer = self.client.reply_to(method, id).to_string();
            self.journal.record(Event::LineWritten { line: clip_bytes(answer.as_bytes(), 1000) });
        }
    }

    /// Records the first message of a host that breaks the schema. Its other lines are only noise.
    fn validate(&mut self, message: &Value) {
        if self.has_broken_the_schema || !is_reply(message) && !message["method"].is_string() {
            return;
        }
        let answers = id_of(message).and_then(|id| self.client.method_of(id));
        // It may agree to an older revision than we offer, but what that allows, the later one does.
        let revision = self.client.revision();
        if let Some(how) = schema_violation(revision, Side::Server, message, answers.as_deref()) {
            self.has_broken_the_schema = true;
            self.journal.record(Event::OffSchema { how });
        }
    }

    /// What the subject is flooding its output with, once it is.
    fn flood(&self) -> Option<String> {
        if self.transcript_bytes > MAX_TRANSCRIPT_BYTES {
            Some(format!("over {} MiB of replies", MAX_TRANSCRIPT_BYTES >> 20))
        } else if self.garbage_lines > MAX_GARBAGE_LINES {
            Some(format!("over {MAX_GARBAGE_LINES} lines that are not MCP messages"))
        } else {
            (self.unsolicited > MAX_UNSOLICITED_MESSAGES)
                .then(|| format!("over {MAX_UNSOLICITED_MESSAGES} messages that nobody asked for"))
        }
    }

    /// What the subject did, if `line` is meant as a reply and no client could use it. Waiting for
    /// another would accuse it of hanging.
    fn unusable_reply(&self, line: &[u8], message: Option<&Value>) -> Option<String> {
        if let Some(message) = message {
            let is_empty = message["jsonrpc"] == "2.0"
                && ["result", "error", "method"].iter().all(|key| message.get(key).is_none());
            let id = id_of(message).filter(|id| is_empty && self.client.awaits(*id))?;
            return Some(format!("answers request {id} with neither a result nor an error"));
        }
        let text = String::from_utf8_lossy(line);
        let is_reply = text.trim_start_matches('\u{feff}').trim_start().starts_with('{')
            && (text.contains("\"result\"") || text.contains("\"error\""));
        let mut ids = text.split("\"id\"").skip(1).filter_map(|rest| {
            let value = rest.trim_start().strip_prefix(':')?.trim_start();
            value.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
        });
        // The client does not track recorded requests, so there the line must claim to be JSON-RPC.
        let claims_jsonrpc = self.replies == Replies::Recorded && text.contains("\"jsonrpc\"");
        let id = ids.find(|id| is_reply && (claims_jsonrpc || self.client.awaits(*id)))?;
        let error = json::syntax_error(line)?;
        Some(format!("answers request {id} with a line that is not JSON ({error})"))
    }

    fn record_garbage(&mut self, line: &[u8]) {
        self.garbage_lines += 1;
        if self.garbage_lines <= MAX_RECORDED_GARBAGE_LINES {
            self.journal.record(Event::StdoutNoise { line: clip_bytes(line, 200) });
        }
    }
}

/// The harness must not be the one that rounds a number in a tool's structured result.
fn with_its_digits(mut message: Value, line: &[u8]) -> Value {
    const PLACE: &str = "/result/structuredContent";
    if let Some(rounded) = message.pointer_mut(PLACE)
        && let Some(exact) = json::exact(line).as_mut().and_then(|it| it.pointer_mut(PLACE))
    {
        *rounded = exact.take();
    }
    message
}
