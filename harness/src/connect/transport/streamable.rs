//! Streamable HTTP as a [`Transport`]. A request that fails at the level of HTTP gets an error for
//! its reply, as it would in any client.

use std::collections::HashMap;
use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures::FutureExt;
use futures::future::BoxFuture;
use hyper::{Method, StatusCode};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{Transport, TransportError};
use crate::connect::http::{HttpError, LAST_EVENT_ID, Outgoing, Session, error_reply};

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
    /// If it `listens`, it keeps a GET open for the messages that belong to no request.
    pub(crate) fn new(session: Arc<Session>, listens: bool) -> Self {
        let ((outbox, queue), (sender, inbox)) = (mpsc::unbounded_channel(), mpsc::channel(16));
        let task = AbortOnDropHandle::new(tokio::spawn(dispatch(session, listens, queue, sender)));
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

/// Requests run side by side. Any other message is waited for, so that none overtakes it.
async fn dispatch(
    session: Arc<Session>,
    listens: bool,
    mut queue: mpsc::UnboundedReceiver<Outgoing>,
    inbox: Inbox,
) {
    let (mut requests, mut listeners) = (JoinSet::new(), JoinSet::new());
    let mut under_way = HashMap::<Value, AbortHandle>::new();
    while let Some(message) = queue.recv().await {
        while requests.try_join_next().is_some() {}
        under_way.retain(|_, task| !task.is_finished());
        let (id, method) = (message.id.clone(), message.method.clone());
        if let Some(id) = message.cancels.as_ref().filter(|_| session.is_modern()) {
            // In the modern era a request is cancelled by closing its stream.
            under_way.remove(id).iter().for_each(AbortHandle::abort);
            continue;
        }
        let exchange = exchange(Arc::clone(&session), message, inbox.clone());
        match id {
            Some(_) if method == "initialize" => exchange.await,
            Some(id) => drop(under_way.insert(id, requests.spawn(exchange))),
            None => drop(timeout(ORDER_TIMEOUT, exchange).await),
        }
        if listens && method == "notifications/initialized" && listeners.is_empty() {
            listeners.spawn(listen(Arc::clone(&session), inbox.clone()));
        }
    }
    while requests.join_next().await.is_some() {}
    let _ = inbox.send(Err(TransportError::OutputClosed)).await;
}

async fn exchange(session: Arc<Session>, message: Outgoing, inbox: Inbox) {
    let id = message.id.clone();
    let failure = match relay(&session, message, &inbox).await {
        Ok(failure) => failure,
        Err(HttpError::TooLarge) => {
            return drop(inbox.send(Err(TransportError::MessageTooLong)).await);
        }
        Err(error) => Some(error.to_string()),
    };
    if let Some((id, why)) = id.zip(failure) {
        let _ = inbox.send(Ok(error_reply(&id, &why))).await;
    }
}

/// Passes on the messages of one response. Returns why the reply was not among them.
async fn relay(
    session: &Session,
    message: Outgoing,
    inbox: &Inbox,
) -> Result<Option<String>, HttpError> {
    let had_session = session.has_id();
    let (mut response, mut last) = (session.send(message).await?, Bytes::new());
    while !response.is_answered
        && let Some(piece) = response.next().await?
    {
        last = piece.raw;
        let message = match response.status.is_success() {
            true => piece.message,
            false => response.error_in(&last).inspect(|_| response.is_answered = true),
        };
        if let Some(message) = message {
            let _ = inbox.send(Ok(message)).await;
        }
    }
    if response.status == StatusCode::NOT_FOUND && had_session {
        let _ = inbox.send(Err(TransportError::SessionEnded)).await;
    }
    // Only a response that was read to its end leaves its connection for the next request.
    let _ = timeout(LINGER, async { while let Ok(Some(_)) = response.body.next().await {} }).await;
    Ok((!response.is_answered).then(|| response.why_unanswered(&last)))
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
