//! One connection to the real server, at the level of messages. It pairs answers with the requests
//! that were forwarded, and ends the server or its session when it is over.

use std::collections::HashMap;
use std::future::pending;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use touchstone_fixtures::standalone::{Ending, Exchange, Forwarded, Standalone, ToServer};
use touchstone_support::lock;

use crate::connect::http::{Endpoint, Outgoing, Session, reply_id};
use crate::connect::transport::{Stdio, Streamable, Transport, TransportError};
use crate::standalone::say;
use crate::subject::{SubjectProcess, refuse_url};
use crate::types::InputError;

/// How long a server gets to exit by itself, before it is killed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);
/// The same for one that still owes answers when its client's input ends.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
/// How long the output of a server that has exited is still read. Its child may hold the pipe.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(200);

pub(super) struct Program {
    path: PathBuf,
    args: Vec<String>,
}

/// The requests that the server has not answered, by their ids.
pub(super) type Pending = Arc<Mutex<HashMap<Value, Request>>>;

pub(super) struct Request {
    pub(super) exchange: Exchange,
    pub(super) progress_token: Option<Value>,
    pub(super) wants_logs: bool,
    is_stream: bool,
    pub(super) is_cancelled: bool,
    /// Whether closing its HTTP response cancels it, as it does in the modern era.
    is_cancellable: bool,
}

pub(super) struct Connection {
    transport: Box<dyn Transport>,
    process: Option<SubjectProcess>,
    session: Option<Arc<Session>>,
}

impl Program {
    pub(super) fn find(mut command: Vec<String>) -> Result<Self, InputError> {
        let args = command.split_off(1.min(command.len()));
        let name = command.concat();
        refuse_url(&name, "a command", "--url")?;
        let missing =
            |_| InputError::new(format!("the program `{name}` was not found or is not executable"));
        Ok(Self { path: which::which(&name).map_err(missing)?, args })
    }
}

impl Connection {
    pub(super) async fn start(program: &Program) -> io::Result<Self> {
        let (process, stdin, stdout) =
            SubjectProcess::start_as_is(&program.path, &program.args).await?;
        Ok(Self {
            transport: Box::new(Stdio::new(stdin, stdout)),
            process: Some(process),
            session: None,
        })
    }

    pub(super) fn to(endpoint: Endpoint) -> Self {
        let session = Arc::new(Session::new(endpoint, false));
        let transport = Box::new(Streamable::new(Arc::clone(&session), true));
        Self { transport, process: None, session: Some(session) }
    }

    /// Returns how the server ended, once nothing of it is left. `session` is the client's.
    pub(super) async fn run(
        mut self,
        server: &Standalone,
        session: Option<&str>,
        pending_requests: Pending,
        mut orders: UnboundedReceiver<ToServer>,
        stop: &CancellationToken,
    ) -> Ending {
        let exit = self.process.as_ref().map(SubjectProcess::exit);
        let mut exit = Box::pin(async {
            let Some(exit) = exit else { return pending().await };
            ending_of(&exit.await)
        });
        let (mut stopped, mut timer) =
            (Box::pin(stop.cancelled()), Box::pin(sleep_until(Instant::now())));
        // How it ends if the timer runs out, once that is set.
        let (mut ending, mut has_exited) = (None, false);
        loop {
            let (then, within) = tokio::select! {
                biased;
                () = &mut stopped => break,
                order = orders.recv() => match order {
                    Some(ToServer::Message(message)) => {
                        self.forward(*message, &pending_requests);
                        continue;
                    }
                    Some(ToServer::Closed(exchange)) => {
                        self.cancel(exchange, &pending_requests);
                        continue;
                    }
                    Some(ToServer::Eof) => {
                        self.transport.close();
                        (Ending::Exit(0), if owes_answers(&pending_requests) { ANSWER_TIMEOUT } else { EXIT_TIMEOUT })
                    }
                    Some(ToServer::Sigterm) => {
                        let Some(process) = &mut self.process else { return self.end(Ending::Exit(143)).await };
                        process.signal(Signal::SIGTERM).await;
                        (Ending::Exit(143), EXIT_TIMEOUT)
                    }
                    Some(ToServer::SessionEnded(_)) | None => break,
                },
                received = self.transport.receive() => match received {
                    Ok(message) => {
                        let message = if self.process.is_some() { message } else { as_line(message) };
                        let owed = ending.is_some() && !has_exited && owes_answers(&pending_requests);
                        pass_on(server, session, &pending_requests, message);
                        match ending {
                            Some(ending) if owed && !owes_answers(&pending_requests) => (ending, EXIT_TIMEOUT),
                            _ => continue,
                        }
                    }
                    Err(TransportError::RequestFailed { id, was_refused }) => {
                        let exchange = lock(&pending_requests).get(&id).map(|request| request.exchange);
                        exchange.into_iter().for_each(|exchange| server.on_failure(exchange, was_refused));
                        continue;
                    }
                    Err(TransportError::InputClosed | TransportError::Backlog(_)) => continue,
                    Err(TransportError::OutputClosed) if has_exited || self.process.is_none() => break,
                    Err(TransportError::OutputClosed) => {
                        ending = timeout(EXIT_TIMEOUT, &mut exit).await.ok().or(ending);
                        break;
                    }
                    Err(error) => {
                        say(&format!("The server is lost: {error}"));
                        return self.end(Ending::Exit(1)).await;
                    }
                },
                exited = &mut exit, if !has_exited => {
                    has_exited = true;
                    (exited, DRAIN_TIMEOUT)
                }
                () = &mut timer, if ending.is_some() => return self.end_at_once(ending.unwrap_or(Ending::Exit(0))).await,
            };
            ending = Some(then);
            timer.as_mut().reset(Instant::now() + within);
        }
        self.end(ending.unwrap_or(Ending::Exit(1))).await
    }

    fn forward(&mut self, message: Forwarded, pending: &Pending) {
        expect_answer(pending, &message);
        let Forwarded { id, body, head, .. } = message;
        if let Some(id) = id.is_none().then(|| Outgoing::post(body.clone()).cancels).flatten() {
            lock(pending).entry(id).and_modify(|request| request.is_cancelled = true);
        }
        self.transport.send(if head.is_some() { as_line(body) } else { body }.into());
    }

    /// The request stays pending, since an answer may yet come and must reach no other client.
    fn cancel(&mut self, exchange: Exchange, pending: &Pending) {
        let mut pending = lock(pending);
        let closed =
            pending.iter_mut().find(|(_, it)| it.exchange == exchange && it.is_cancellable);
        if let Some((id, request)) = closed {
            request.is_cancelled = true;
            let cancellation = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}});
            self.transport.send(format!("{cancellation}\n").into());
        }
    }

    async fn end(mut self, ending: Ending) -> Ending {
        self.transport.abort();
        if let Some(process) = &self.process {
            let _ = timeout(EXIT_TIMEOUT, process.exit()).await;
        }
        self.end_at_once(ending).await
    }

    async fn end_at_once(self, ending: Ending) -> Ending {
        if let Some(process) = self.process {
            process.finish().await;
        }
        if let Some(session) = self.session {
            session.end().await;
        }
        ending
    }
}

pub(super) fn expect_answer(pending: &Pending, message: &Forwarded) {
    let (exchange, progress_token) = (message.exchange, message.progress_token.clone());
    let is_cancellable =
        message.head.is_some() && message.session.is_none() && !message.is_scripted;
    let request = Request {
        exchange,
        progress_token,
        wants_logs: message.wants_logs,
        is_stream: message.is_stream,
        is_cancelled: false,
        is_cancellable,
    };
    lock(pending).extend(message.id.clone().map(|id| (id, request)));
}

fn owes_answers(pending: &Pending) -> bool {
    lock(pending).values().any(|request| !request.is_stream && !request.is_cancelled)
}

fn pass_on(server: &Standalone, session: Option<&str>, pending: &Pending, message: Bytes) {
    let answered = reply_id(&message).and_then(|id| lock(pending).remove(&id));
    if let Some(request) = answered {
        return server.on_answer(request.exchange, message);
    }
    let params = touchstone_fixtures::json::value(&message).unwrap_or_default()["params"].clone();
    let subscription = &params["_meta"]["io.modelcontextprotocol/subscriptionId"];
    let pending = lock(pending);
    let owner = pending.iter().find(|(id, it)| {
        *id == subscription || it.progress_token.as_ref() == Some(&params["progressToken"])
    });
    // With no session it can go only beside a request: the one that wants logs, or the only one.
    let names_no_request = subscription.is_null() && params["progressToken"].is_null();
    let only = pending
        .iter()
        .find(|(_, it)| it.wants_logs || pending.len() == 1)
        .filter(|_| session.is_none() && names_no_request);
    let beside = owner.or(only).map(|(_, request)| request.exchange);
    drop(pending);
    server.on_message(session, beside, message);
}

/// A message from HTTP as stdio takes it. In JSON a line break can only be white space.
pub(super) fn as_line(message: Bytes) -> Bytes {
    let flat =
        message.trim_ascii_end().iter().map(|it| if b"\r\n".contains(it) { b' ' } else { *it });
    flat.chain([b'\n']).collect()
}

/// `status` is in the reaper's words.
fn ending_of(status: &str) -> Ending {
    match status.strip_prefix("killed by ").and_then(|name| name.parse().ok()) {
        Some(Signal::SIGKILL) => Ending::Crash,
        Some(signal) => Ending::Exit(128 + signal as u8),
        None => Ending::Exit(status.trim_start_matches("exit status ").parse().unwrap_or(1)),
    }
}
