//! Streamable HTTP as a [`Transport`]. A request that fails at the level of HTTP gets an error for
//! its reply, as it would in any client.

use std::collections::{HashMap, VecDeque};
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::FutureExt;
use futures::future::BoxFuture;
use hyper::{Method, StatusCode};
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{Transport, TransportError};
use crate::connect::http::{HttpError, LAST_EVENT_ID, Outgoing, Session, error_reply, reply_id};

/// How long a notification that has no response yet holds up the messages after it.
const ORDER_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a stream may stay open after its reply.
const LINGER: Duration = Duration::from_secs(1);
const RELISTEN_PAUSE: Duration = Duration::from_secs(1);

type Inbox = mpsc::Sender<Result<Bytes, TransportError>>;

pub(crate) struct Streamable {
    outbox: Option<mpsc::UnboundedSender<Outgoing>>,
    inbox: mpsc::Receiver<Result<Bytes, TransportError>>,
    task: AbortOnDropHandle<()>,
}

impl Streamable {
    /// For a proxy it also keeps a GET open for the messages that belong to no request, and says when a
    /// request has failed or the session has ended.
    pub(crate) fn new(session: Arc<Session>, is_proxy: bool) -> Self {
        let ((outbox, queue), (sender, inbox)) = (mpsc::unbounded_channel(), mpsc::channel(16));
        let task = AbortOnDropHandle::new(tokio::spawn(dispatch(session, is_proxy, queue, sender)));
        Self { outbox: Some(outbox), inbox, task }
    }
}

impl Transport for Streamable {
    fn send(&mut self, bytes: Vec<u8>) {
        let bytes = Bytes::from(bytes);
        let body = bytes.slice_ref(bytes.trim_ascii_end());
        if let Some(outbox) = self.outbox.as_ref().filter(|_| !body.is_empty()) {
            let _ = outbox.send(Outgoing::post(body));
        }
    }

    fn close(&mut self) {
        self.outbox = None;
    }

    fn abort(&mut self) {
        self.task.abort();
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Bytes, TransportError>> {
        async {
            let Some(message) = self.inbox.recv().await else { return pending().await };
            message
        }
        .boxed()
    }
}

/// Requests run side by side. `initialize` and notifications are waited for, so that nothing
/// overtakes them.
async fn dispatch(
    session: Arc<Session>,
    is_proxy: bool,
    mut queue: mpsc::UnboundedReceiver<Outgoing>,
    inbox: Inbox,
) {
    let (mut tasks, mut listeners, mut waiting) = (JoinSet::new(), JoinSet::new(), VecDeque::new());
    let mut under_way = HashMap::<Value, AbortHandle>::new();
    let exchange = |message| exchange(Arc::clone(&session), message, inbox.clone(), is_proxy);
    while let Some(message) = match waiting.pop_front() {
        None => queue.recv().await,
        first => first,
    } {
        while tasks.try_join_next().is_some() {}
        under_way.retain(|_, task| !task.is_finished());
        let (id, method) = (message.id.clone(), message.method.clone());
        if let Some(id) = message.cancels.as_ref().filter(|_| session.is_modern()) {
            // In the modern era a request is cancelled by closing its stream.
            under_way.remove(id).iter().for_each(AbortHandle::abort);
        } else if method == "initialize" {
            let mut handshake = Box::pin(exchange(message));
            loop {
                tokio::select! {
                    () = &mut handshake => break,
                    // The server may ping first, and wait for the answer.
                    Some(next) = queue.recv() => match reply_id(&next.body) {
                        Some(_) => drop(tasks.spawn(exchange(next))),
                        None => waiting.push_back(next),
                    },
                }
            }
        } else if let Some(id) = id {
            under_way.insert(id, tasks.spawn(exchange(message)));
        } else {
            let (exchange, (done, is_done)) = (exchange(message), oneshot::channel::<()>());
            tasks.spawn(exchange.map(|()| drop(done)));
            let _ = timeout(ORDER_TIMEOUT, is_done).await;
        }
        if is_proxy && method == "notifications/initialized" && listeners.is_empty() {
            listeners.spawn(listen(Arc::clone(&session), inbox.clone()));
        }
    }
    while tasks.join_next().await.is_some() {}
    let _ = inbox.send(Err(TransportError::OutputClosed)).await;
}

/// A response that has not brought its request's reply.
struct Failure {
    /// The server's own error, if the body has one, and else what came in words.
    reply: Result<Bytes, String>,
    status: StatusCode,
}

async fn exchange(session: Arc<Session>, message: Outgoing, inbox: Inbox, is_proxy: bool) {
    let (id, had_session) = (message.id.clone(), session.has_id());
    let (reply, was_refused, is_lost) = match relay(&session, message, &inbox).await {
        Ok(None) => return,
        Ok(Some(Failure { reply, status })) => {
            (reply, status.is_client_error(), had_session && status == StatusCode::NOT_FOUND)
        }
        Err(HttpError::TooLarge) => {
            return drop(inbox.send(Err(TransportError::MessageTooLong)).await);
        }
        Err(error) => (Err(error.to_string()), matches!(error, HttpError::Connect(_)), false),
    };
    let Some(id) = id else { return };
    let reply = reply.unwrap_or_else(|why| error_reply(&id, &why));
    if is_proxy {
        let _ = inbox.send(Err(TransportError::RequestFailed { id, was_refused })).await;
    }
    let _ = inbox.send(Ok(reply)).await;
    if is_proxy && is_lost {
        let _ = inbox.send(Err(TransportError::SessionEnded)).await;
    }
}

/// Passes on the messages of one response.
async fn relay(
    session: &Session,
    message: Outgoing,
    inbox: &Inbox,
) -> Result<Option<Failure>, HttpError> {
    let (mut response, mut last) = (session.send(message).await?, Bytes::new());
    let status = response.status;
    while let Some(piece) = response.next().await? {
        last = piece.raw;
        if let Some(message) = piece.message.filter(|_| status.is_success()) {
            let _ = inbox.send(Ok(message)).await;
        }
        if response.is_answered && status.is_success() {
            // Only a response that was read to its end leaves its connection for the next request.
            let _ =
                timeout(LINGER, async { while let Ok(Some(_)) = response.next().await {} }).await;
            return Ok(None);
        }
    }
    Ok(Some(Failure {
        reply: response.error_in(&last).ok_or_else(|| response.why_unanswered(&last)),
        status,
    }))
}

async fn listen(session: Arc<Session>, inbox: Inbox) {
    let (mut last_event_id, mut pause) = (None::<String>, RELISTEN_PAUSE);
    loop {
        let mut request = Outgoing::bare(Method::GET);
        if let Some(id) = &last_event_id {
            request = request.with_header(LAST_EVENT_ID, id);
        }
        match session.send(request).await {
            Ok(response) if !response.status.is_success() || !response.body.is_stream() => return,
            Ok(mut response) => {
                while let Ok(Some(piece)) = response.next().await {
                    last_event_id = piece.event_id.or(last_event_id);
                    pause = piece.retry.unwrap_or(pause).max(RELISTEN_PAUSE);
                    if let Some(message) = piece.message {
                        let _ = inbox.send(Ok(message)).await;
                    }
                }
            }
            Err(_) => {}
        }
        sleep(pause).await;
    }
}
