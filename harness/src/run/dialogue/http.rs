//! A dialogue's requests over HTTP. Each has a task that reads its response into the history.

use std::future::pending;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use hyper::header::{HeaderName, HeaderValue};
use hyper::{HeaderMap, Method};
use serde_json::Value;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use touchstone_fixtures::json;
use touchstone_support::lock;
use touchstone_support::text::clip_bytes;

use crate::connect::http::{
    Endpoint, HttpError, LAST_EVENT_ID, Outgoing, SESSION_ID, Session, reply_id,
};
use crate::connect::monitor::Inbox;
use crate::history::{Entry, Event, HttpEvent, Journal};
use crate::judge::responses;
use crate::scenario::dialogue::HttpFraming;

/// How long a message that is no request, and has no response yet, holds up the next.
const ORDER_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a request that has no response yet gets to reach the server, before a hang-up.
const DELIVERY_TIME: Duration = Duration::from_millis(150);
/// Of one response. A stream may go on for ever.
const MAX_RECORDED_PIECES: usize = 200;

/// In a header, the user's bearer token.
const TOKEN: &str = "$TOKEN";
/// In a path, the endpoint's own.
const ENDPOINT_PATH: &str = "$PATH";
/// As a path, the URL that a challenge has given as `resource_metadata`.
const RESOURCE_METADATA: &str = "$RESOURCE_METADATA";

pub(super) struct HttpRequests {
    pub(super) session: Arc<Session>,
    journal: Journal,
    inbox: Inbox,
    tasks: Mutex<Vec<Task>>,
}

/// What reads one response.
struct Task {
    step: Option<usize>,
    hang_up: CancellationToken,
    _handle: AbortOnDropHandle<()>,
}

struct Reader {
    exchange: usize,
    journal: Journal,
    inbox: Inbox,
    hang_up: CancellationToken,
    has_head: CancellationToken,
    /// Whether it hangs up without being told to.
    hangs_up: bool,
}

impl HttpRequests {
    pub(super) fn new(session: Arc<Session>, journal: &Journal, inbox: &Inbox) -> Self {
        Self { session, journal: journal.clone(), inbox: inbox.clone(), tasks: Mutex::default() }
    }

    pub(super) async fn send(&self, step: Option<usize>, request: Outgoing, framing: &HttpFraming) {
        let id = request.id.clone();
        self.send_about(step, id, request, framing).await;
    }

    /// Asks again for the stream of step `of`, from its first event that has an id.
    pub(super) async fn resume(&self, step: usize, of: usize, framing: &HttpFraming) {
        let first = self.journal.read(|history| {
            let mut own = responses(history).into_iter().filter(|it| it.step == Some(of));
            own.find_map(|it| Some((it.first_event_id()?.to_owned(), it.request.cloned())))
        });
        if let Some((event_id, id)) = first {
            let request = Outgoing::bare(Method::GET).with_header(LAST_EVENT_ID, &event_id);
            self.send_about(Some(step), id, request, framing).await;
        }
    }

    pub(super) fn hang_up(&self, step: usize) {
        lock(&self.tasks)
            .iter()
            .filter(|it| it.step == Some(step))
            .for_each(|it| it.hang_up.cancel());
    }

    /// Where a step's `path` leads, if to anywhere on the server's origin.
    pub(super) fn endpoint_at(&self, path: &str) -> Option<Endpoint> {
        let endpoint = &self.session.endpoint;
        if path != RESOURCE_METADATA {
            return endpoint
                .at(&path.replace(ENDPOINT_PATH, endpoint.path().trim_end_matches('/')));
        }
        self.journal.read(|history| {
            responses(history).into_iter().find_map(|response| {
                let challenge = response.head?.headers["www-authenticate"].as_str()?;
                let (_, rest) = challenge.split_once("resource_metadata=")?;
                endpoint.at(rest.trim_start_matches('"').split(['"', ',', ' ']).next()?)
            })
        })
    }

    async fn send_about(
        &self,
        step: Option<usize>,
        id: Option<Value>,
        mut request: Outgoing,
        framing: &HttpFraming,
    ) {
        request.changes.extend(framing.headers.iter().cloned());
        let mut changes = Vec::from_iter(request.changes.iter().map(|(name, value)| match value {
            Some(value) => format!("{name}: {}", String::from_utf8_lossy(value.as_bytes())),
            None => format!("no {name}"),
        }));
        // The history shows the placeholder, and never the token.
        let token = self.session.endpoint.bearer_token();
        for value in request.changes.iter_mut().filter_map(|(_, value)| value.as_mut()) {
            let text = value.to_str().ok().zip(token).map(|(text, it)| text.replace(TOKEN, it));
            if let Some(filled) = text.and_then(|it| HeaderValue::from_str(&it).ok()) {
                *value = filled;
            }
        }
        if let Some(path) = &framing.path {
            let Some(endpoint) = self.endpoint_at(path) else { return };
            changes.push(format!("the path {path}"));
            request = request.with_header("accept", "application/json");
            request.endpoint = Some(endpoint);
        }
        if let Some(opener) = framing.session {
            let id = self.journal.read(|history| {
                let mut own = responses(history).into_iter().filter(|it| it.step == Some(opener));
                own.find_map(|it| it.head?.session.cloned())
            });
            request.changes.push((HeaderName::from_static(SESSION_ID), id));
            changes.push("the other session's id".to_owned());
        }
        request.is_anonymous = framing.is_anonymous;
        changes.extend(framing.is_anonymous.then(|| "no credentials".to_owned()));

        let (is_request, hang_up) = (request.id.is_some(), CancellationToken::new());
        let exchange = {
            let mut tasks = lock(&self.tasks);
            let (exchange, verb) = (tasks.len() + 1, request.verb.to_string());
            let (journal, inbox) = (self.journal.clone(), self.inbox.clone());
            let reader = Reader {
                exchange,
                journal,
                inbox,
                hang_up: hang_up.clone(),
                has_head: CancellationToken::new(),
                hangs_up: framing.hangs_up,
            };
            let (changes, token) = (changes.join(", "), token.map(str::to_owned));
            reader.record(HttpEvent::Sent { step, verb, request: id, changes, token });
            let task = tokio::spawn(reader.run(Arc::clone(&self.session), request));
            tasks.push(Task { step, hang_up, _handle: AbortOnDropHandle::new(task) });
            exchange
        };
        let is_settled = |history: &[Entry]| {
            responses(history).get(exchange - 1).is_none_or(|it| it.is_settled())
        };
        if !is_request {
            self.journal.wait_until(Instant::now() + ORDER_TIMEOUT, is_settled).await;
        }
    }
}

impl Reader {
    async fn run(self, session: Arc<Session>, request: Outgoing) {
        // What a GET is answered with may be checked, so it always waits for that.
        let hangs_up_unanswered = self.hangs_up && request.verb == Method::POST;
        let hang_up = async {
            // A server that answers in JSON sends no head until it has finished.
            let _ = timeout(DELIVERY_TIME, self.has_head.cancelled()).await;
            if !hangs_up_unanswered {
                self.hang_up.cancelled().await;
            }
        };
        self.record(tokio::select! {
            biased;
            outcome = self.read(&session, request) => HttpEvent::Ended { failure: outcome.unwrap_or_else(|error| Some(error.to_string())) },
            () = hang_up => HttpEvent::HungUp,
        });
    }

    /// Returns why a request's reply was not in its response.
    async fn read(
        &self,
        session: &Session,
        request: Outgoing,
    ) -> Result<Option<String>, HttpError> {
        let (is_request, is_post) = (request.id.is_some(), request.verb == Method::POST);
        let is_document = request.endpoint.is_some();
        let mut response = session.send(request).await?;
        let (status, content_type) = (response.status, response.body.content_type.clone());
        let (session, headers) = (response.session_id.clone(), as_object(&response.headers));
        self.record(HttpEvent::Responded {
            status: status.as_u16(),
            content_type,
            session,
            headers,
        });
        self.has_head.cancel();
        if self.hangs_up {
            self.hang_up.cancel();
            return pending().await;
        }
        let (mut last, mut count) = (Bytes::new(), 0);
        while let Some(piece) = response.next().await? {
            let reply_to = piece.message.as_deref().and_then(reply_id);
            // A reply on a GET is a replay, and no second answer.
            let is_replay = !is_post && reply_to.is_some();
            if count < MAX_RECORDED_PIECES && (piece.message.is_some() || piece.event_id.is_some())
            {
                let excerpt = clip_bytes(piece.message.as_deref().unwrap_or_default(), 200);
                let document = piece
                    .message
                    .as_deref()
                    .filter(|_| is_document)
                    .and_then(json::value)
                    .unwrap_or_default();
                self.record(HttpEvent::Read {
                    event_id: piece.event_id,
                    reply_to,
                    excerpt,
                    document,
                });
                count += 1;
            }
            last = piece.raw;
            let message = match status.is_success() {
                true => piece.message.filter(|_| !is_replay && !is_document),
                false => response.error_in(&last).inspect(|_| response.is_answered = true),
            };
            if message.is_some_and(|message| !self.inbox.accept(&message, Some(self.exchange))) {
                break;
            }
        }
        Ok((is_request && !response.is_answered).then(|| response.why_unanswered(&last)))
    }

    fn record(&self, event: HttpEvent) {
        self.journal.record(Event::Http { exchange: self.exchange, event });
    }
}

/// The values of a repeated header are joined by commas.
fn as_object(headers: &HeaderMap) -> Value {
    let field = |name: &HeaderName| {
        let values = headers.get_all(name).iter().map(|it| String::from_utf8_lossy(it.as_bytes()));
        (name.to_string(), Vec::from_iter(values).join(", "))
    };
    headers.keys().map(field).collect()
}
