//! Puts a legacy server's requests to a modern client, which can be sent none.
//!
//! The call goes on at the server while the client gets an `input_required` result. Its
//! `requestState` names the call, so the client's next request answers the server and takes the
//! call up again. Nothing is sent to the server twice.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;
use touchstone_support::lock;

use super::exchange::{Exchange, Question};
use super::replies::Answer;
use super::request::Request;
use crate::client::net::random_token;
use crate::json;
use crate::rpc::{Frame, RpcError};

/// How long a call that has ended is kept for a client that has not come back.
const RESULT_LIFETIME: Duration = Duration::from_secs(600);
const MAX_WAITING_CALLS: usize = 10_000;

pub(super) struct Rounds {
    /// How this gateway's states begin. Any other is a server's own, and is passed on.
    prefix: String,
    waiting: Mutex<HashMap<String, (Instant, Call)>>,
}

struct Call {
    /// The method and the target, which the client's next request must repeat.
    about: (String, String),
    exchange: Arc<Exchange>,
    answer: AbortOnDropHandle<Answer>,
    questions: mpsc::UnboundedReceiver<Question>,
    /// Those that the client has been asked, by their keys.
    open: Vec<(String, Question)>,
    asked: u64,
}

impl Rounds {
    pub(super) fn new() -> Self {
        Self {
            prefix: format!("hermes-ref/{:016x}/", fastrand::u64(..)),
            waiting: Mutex::default(),
        }
    }

    pub(super) fn is_resumed_by(&self, request: &Request) -> bool {
        !request.relayed.round.is_empty()
            && request.raw.text("requestState").is_some_and(|state| state.starts_with(&self.prefix))
    }

    /// Runs `answer` until it ends or a server has a question.
    pub(super) async fn run<F: Future<Output = Answer> + Send + 'static>(
        &self,
        request: Box<Request>,
        questions: mpsc::UnboundedReceiver<Question>,
        answer: impl FnOnce(Box<Request>) -> F,
    ) -> Answer {
        let (about, exchange) =
            ((request.method.clone(), request.target.clone()), Arc::clone(&request.exchange));
        let answer = AbortOnDropHandle::new(tokio::spawn(answer(request)));
        self.follow(Call { about, exchange, answer, questions, open: Vec::new(), asked: 0 }).await
    }

    pub(super) async fn resume(&self, request: Box<Request>) -> Answer {
        let state = request.raw.text("requestState").unwrap_or_default();
        let is_its = |(_, call): &(Instant, Call)| {
            (&call.about.0, &call.about.1) == (&request.method, &request.target)
        };
        let taken = {
            let mut waiting = lock(&self.waiting);
            waiting.get(&*state).is_some_and(is_its).then(|| waiting.remove(&*state)).flatten()
        };
        let (_, mut call) = taken.ok_or_else(|| {
            RpcError::invalid_params("The `requestState` is not of a call that waits for input. If it once was, the outcome of that call is unknown.")
        })?;
        *lock(&call.exchange.round) = std::mem::take(&mut lock(&request.exchange.round));
        let _silence = Silence(Arc::clone(&call.exchange));
        let answers = request.raw.get("inputResponses").unwrap_or_default();
        for (key, question) in std::mem::take(&mut call.open) {
            match json::member(answers, &key) {
                Some(answer) => drop(question.answer.send(request.raw.part(answer))),
                None => call.open.push((key, question)),
            }
        }
        self.follow(call).await
    }

    async fn follow(&self, mut call: Call) -> Answer {
        // The server may have withdrawn a question.
        call.open.retain(|(_, question)| !question.answer.is_closed());
        if call.open.is_empty() {
            tokio::select! {
                biased;
                answer = &mut call.answer => return answer.unwrap_or_else(|error| Err(RpcError::internal(error))),
                Some(question) = call.questions.recv() => call.add(question),
            }
        }
        while let Ok(question) = call.questions.try_recv() {
            call.add(question);
        }
        let state = self.prefix.clone() + &random_token().map_err(RpcError::internal)?;
        let result = call.interim_result(&state);
        let mut waiting = lock(&self.waiting);
        waiting.retain(|_, (since, call)| {
            !call.answer.is_finished() || since.elapsed() < RESULT_LIFETIME
        });
        if waiting.len() >= MAX_WAITING_CALLS {
            let reason =
                format!("The call was cancelled, since {MAX_WAITING_CALLS} others wait for input.");
            return Err(RpcError::internal(reason));
        }
        waiting.insert(state, (Instant::now(), call));
        Ok(result)
    }
}

impl Call {
    fn add(&mut self, question: Question) {
        self.asked += 1;
        self.open.push((format!("input-{}", self.asked), question));
    }

    fn interim_result(&self, state: &str) -> Frame {
        let mut frame = Frame::new(r#"{"resultType":"input_required","requestState":"#);
        let mut requests = frame.string(state).text(r#","inputRequests":"#).object();
        for (key, Question { method, params, .. }) in &self.open {
            let mut request = requests.key(key).object();
            request.key("method").string(method);
            request.key("params").json(params);
            request.end();
        }
        requests.end().text("}");
        frame
    }
}

/// Ends the notifications of a round when that ends, in whatever way.
struct Silence(Arc<Exchange>);

impl Drop for Silence {
    fn drop(&mut self) {
        lock(&self.0.round).sink = None;
    }
}
