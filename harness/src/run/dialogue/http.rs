//! A dialogue's requests over HTTP. Each has a task that reads its response into the history.

use std::future::pending;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use hyper::Method;
use hyper::header::HeaderName;
use serde_json::Value;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;
use touchstone_support::text::clip_bytes;

use crate::connect::http::{HttpError, LAST_EVENT_ID, Outgoing, SESSION_ID, Session, reply_id};
use crate::connect::monitor::Intake;
use crate::history::{Entry, Event, HttpEvent, Journal};
use crate::judge::responses;
use crate::scenario::dialogue::HttpFraming;

/// How long a message that is no request, and has no response yet, holds up the next.
const ORDER_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a request that has no response yet gets to reach the server, before a hang-up.
const DELIVERY_TIME: Duration = Duration::from_millis(150);
/// Of one response. A stream may go on for ever.
const MAX_RECORDED_PIECES: usize = 200;

pub(super) struct HttpRequests {
    pub(super) session: Arc<Session>,
    journal: Journal,
    intake: Intake,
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
    intake: Intake,
    hang_up: CancellationToken,
    has_head: CancellationToken,
    /// Whether it hangs up without being told to.
    hangs_up: bool,
}

impl HttpRequests {
    pub(super) fn new(session: Arc<Session>, journal: &Journal, intake: &Intake) -> Self {
        Self { session, journal: journal.clone(), intake: intake.clone(), tasks: Mutex::default() }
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
            let (journal, intake) = (self.journal.clone(), self.intake.clone());
            let reader = Reader {
                exchange,
                journal,
                intake,
                hang_up: hang_up.clone(),
                has_head: CancellationToken::new(),
                hangs_up: framing.hangs_up,
            };
            reader.record(HttpEvent::Sent { step, verb, request: id, changes: changes.join(", ") });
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
        let mut response = session.send(request).await?;
        let (status, content_type) = (response.status, response.body.content_type.clone());
        let session = response.session_id.clone();
        self.record(HttpEvent::Responded { status: status.as_u16(), content_type, session });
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
                self.record(HttpEvent::Read { event_id: piece.event_id, reply_to, excerpt });
                count += 1;
            }
            last = piece.raw;
            let message = match status.is_success() {
                true => piece.message.filter(|_| !is_replay),
                false => response.error_in(&last).inspect(|_| response.is_answered = true),
            };
            if message.is_some_and(|message| !self.intake.accept(&message)) {
                break;
            }
        }
        Ok((is_request && !response.is_answered).then(|| response.why_unanswered(&last)))
    }

    fn record(&self, event: HttpEvent) {
        self.journal.record(Event::Http { exchange: self.exchange, event });
    }
}
