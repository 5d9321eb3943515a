//! Multi round-trip requests. A modern server may answer with `input_required` and sampling or
//! elicitation requests. A modern client that can answer them all gets that result. Otherwise the
//! host gathers the answers, and sends the request again.

use std::sync::Arc;

use futures::future::try_join_all;
use rmcp::model::ErrorCode;
use tokio::time::{Duration, Instant, sleep, timeout_at};

use super::{Request, RequestError, Session};
use crate::config::Era;
use crate::json::{self, RawJson};

const MAX_ROUNDS: u32 = 10;

/// One member of `inputRequests`.
pub(super) struct Input<'a> {
    /// With its quotes.
    pub(super) key: &'a str,
    method: String,
    params: RawJson,
}

impl Session {
    /// Like [`Session::request`], but goes on through `input_required` to the final result, unless
    /// the request's client is to do that.
    pub(crate) async fn request_to_completion(
        self: &Arc<Self>,
        request: &Request,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        // The rare paths are boxed, or they would enlarge the future of every call.
        match self.request(request, deadline).await {
            Ok(result) if self.era == Era::Modern && requires_input(&result) => {
                Box::pin(self.further_rounds(request.clone(), result, deadline)).await
            }
            Err(error) if self.is_for_want_of_tasks(request, &error) => {
                Box::pin(self.request_with_tasks(request.clone(), deadline)).await
            }
            outcome => outcome,
        }
    }

    /// `result` is the request's first one.
    pub(super) async fn further_rounds(
        &self,
        mut request: Request,
        mut result: RawJson,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        for round in 0..=MAX_ROUNDS {
            if !requires_input(&result) || self.passes_on(&request, &result)? {
                return Ok(result);
            }
            if round < MAX_ROUNDS {
                let next = timeout_at(deadline, self.next_round(&request, &result, round)).await;
                request.relayed.round =
                    next.unwrap_or(Err(RequestError::TimedOut { written: true }))?;
                result =
                    self.request(&request, deadline).await.map_err(RequestError::after_delivery)?;
            }
        }
        Err(RequestError::Unusable(format!("it still wants more input after {MAX_ROUNDS} rounds")))
    }

    /// The `inputResponses` for these requests.
    pub(super) async fn gather(
        &self,
        request: &Request,
        inputs: &[Input<'_>],
    ) -> Result<String, RequestError> {
        let (requests, client) = (&self.dispatcher.handler.requests, request.downstream());
        let answers = inputs.iter().map(async |Input { key, method, params }| {
            let answer = requests.answer(method, params, client.map(|it| &**it)).await;
            answer.map(|answer| format!(",{key}:{answer:?}"))
        });
        let turn = request.turn.upgrade();
        turn.iter().for_each(|turn| turn.suspend());
        let answers = try_join_all(answers).await.map_err(|refusal| {
            let reason = format!("it asks for input that it cannot have: {}", refusal.message);
            RequestError::Unusable(reason)
        })?;
        if let Some(turn) = turn {
            turn.resume(true).await;
        }
        Ok(json::object_of(answers.concat()))
    }

    fn passes_on(&self, request: &Request, interim: &RawJson) -> Result<bool, RequestError> {
        let (requests, inputs) = (&self.dispatcher.handler.requests, inputs_of(interim)?);
        if json::pick(interim.as_str(), ["inputRequests", "requestState"])
            .iter()
            .flatten()
            .all(|it| *it == "null")
        {
            let reason = "its request for input has neither `inputRequests` nor `requestState`";
            return Err(RequestError::Unusable(reason.to_owned()));
        }
        let client = request.downstream().filter(|it| it.is_modern() && request.passes_interim);
        Ok(client.is_some_and(|client| {
            inputs.iter().all(|input| requests.goes_to(&**client, &input.method, &input.params))
        }))
    }

    /// The members that the request is sent again with.
    async fn next_round(
        &self,
        request: &Request,
        interim: &RawJson,
        round: u32,
    ) -> Result<String, RequestError> {
        if !request.may_need_input() {
            let reason = "it asks for input, which this request cannot carry";
            return Err(RequestError::Unusable(reason.to_owned()));
        }
        let (inputs, mut members) = (inputs_of(interim)?, String::new());
        if inputs.is_empty() {
            // The server is just not ready, so do not hammer it.
            sleep(Duration::from_millis(25 << round.min(6))).await;
        } else {
            members.extend([r#","inputResponses":"#, &self.gather(request, &inputs).await?]);
        }
        if let Some(state) = interim.get("requestState").filter(|state| *state != "null") {
            members.extend([r#","requestState":"#, state]);
        }
        Ok(members)
    }
}

impl RequestError {
    /// The error of a request that goes on with a call. The call has reached the server, whatever
    /// became of this request.
    pub(super) fn after_delivery(self) -> Self {
        match self {
            Self::Lost { .. } | Self::Expired => Self::Lost { written: true },
            Self::TimedOut { .. } => Self::TimedOut { written: true },
            Self::Refused(reason) | Self::RateLimited(reason) => Self::Failed(reason),
            Self::Rejected(mismatch) if mismatch.code == ErrorCode::HEADER_MISMATCH => {
                Self::Declined(Self::Rejected(mismatch).to_string())
            }
            other => other,
        }
    }
}

/// The `inputRequests` of an interim result or of a task.
pub(super) fn inputs_of(result: &RawJson) -> Result<Vec<Input<'_>>, RequestError> {
    let read = |(key, request)| {
        let [method, params] = json::pick(request, ["method", "params"]);
        let params =
            params.filter(|it| *it != "null").map_or_else(RawJson::empty, |it| result.part(it));
        Some(Input { key, method: json::string(method?)?.into_owned(), params })
    };
    let all = result.get("inputRequests").filter(|all| *all != "null").unwrap_or("{}");
    let inputs = all.starts_with('{').then(|| json::members(all).map(read).collect());
    inputs.flatten().ok_or_else(|| {
        RequestError::Unusable("its `inputRequests` is not an object of requests".to_owned())
    })
}

fn requires_input(result: &RawJson) -> bool {
    result.get("resultType") == Some("\"input_required\"")
}
