//! Multi round-trip requests: a modern server answers with questions, and is asked again.

use std::collections::BTreeMap;

use futures::future::try_join_all;
use rmcp::model::{ClientRequest, ErrorCode, InputResponses};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::{Duration, Instant, sleep, timeout_at};

use super::{RequestError, Session};
use crate::json;
use crate::json::RawJson;

const MAX_ROUNDS: u32 = 10;

/// rmcp's own type for it would round the numbers in the questions.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Interim {
    input_requests: Option<BTreeMap<String, Question>>,
    request_state: Option<String>,
}

#[derive(Deserialize)]
struct Question {
    method: String,
    params: Option<Box<RawValue>>,
}

impl Session {
    /// Like [`Session::request`], but to the final result.
    pub(crate) async fn converse(
        &self,
        request: &ClientRequest,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        let result = self.request(request.clone(), deadline).await?;
        if !is_interim(&result) {
            return Ok(result);
        }
        // Every call's future would be as large as this rare part of it.
        Box::pin(self.further_rounds(request, result, deadline)).await
    }

    async fn further_rounds(
        &self,
        request: &ClientRequest,
        mut result: RawJson,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        for round in 0..MAX_ROUNDS {
            if !is_interim(&result) {
                return Ok(result);
            }
            let interim = serde_json::from_str(result.as_str()).map_err(|error| {
                RequestError::Unusable(format!("its request for input is not valid ({error})"))
            })?;
            let next = timeout_at(deadline, self.next_round(request.clone(), interim, round)).await;
            let next = next.unwrap_or(Err(RequestError::TimedOut { written: true }))?;
            // The earlier rounds reached the server, whatever becomes of this one.
            result = self.request(next, deadline).await.map_err(|error| match error {
                RequestError::Lost { .. } | RequestError::Expired => {
                    RequestError::Lost { written: true }
                }
                RequestError::TimedOut { .. } => RequestError::TimedOut { written: true },
                RequestError::Refused(reason) | RequestError::RateLimited(reason) => {
                    RequestError::Failed(reason)
                }
                RequestError::Rejected(mismatch) if mismatch.code == ErrorCode::HEADER_MISMATCH => {
                    RequestError::Declined(RequestError::Rejected(mismatch).to_string())
                }
                other => other,
            })?;
        }
        if is_interim(&result) {
            let reason = format!("it still wants more input after {MAX_ROUNDS} rounds");
            return Err(RequestError::Unusable(reason));
        }
        Ok(result)
    }

    async fn next_round(
        &self,
        mut request: ClientRequest,
        interim: Interim,
        round: u32,
    ) -> Result<ClientRequest, RequestError> {
        if interim.input_requests.is_none() && interim.request_state.is_none() {
            let reason = "its request for input has neither `inputRequests` nor `requestState`";
            return Err(RequestError::Unusable(reason.to_owned()));
        }
        let questions = interim.input_requests.unwrap_or_default();
        if questions.is_empty() {
            // The server is just not ready, so do not hammer it.
            sleep(Duration::from_millis(25 << round.min(6))).await;
        }
        let answers = questions.into_iter().map(async |(key, question)| {
            let params = question.params.as_deref().map_or("{}", RawValue::get);
            self.listener.asks.answer(&question.method, params).await.map(|answer| (key, answer))
        });
        let answers = try_join_all(answers).await.map_err(|refusal| {
            RequestError::Unusable(format!(
                "it asks for input that it cannot have: {}",
                refusal.message
            ))
        })?;
        let input = (
            Some(InputResponses::from_iter(answers)).filter(|answers| !answers.is_empty()),
            interim.request_state,
        );
        match &mut request {
            ClientRequest::CallToolRequest(call) => {
                (call.params.input_responses, call.params.request_state) = input
            }
            ClientRequest::GetPromptRequest(get) => {
                (get.params.input_responses, get.params.request_state) = input
            }
            ClientRequest::ReadResourceRequest(read) => {
                (read.params.input_responses, read.params.request_state) = input
            }
            _ => {
                return Err(RequestError::Unusable(
                    "it asks for input, which this request cannot carry".to_owned(),
                ));
            }
        }
        Ok(request)
    }
}

fn is_interim(result: &RawJson) -> bool {
    const KIND: &str = "\"input_required\"";
    // The search spares nearly every result a parse.
    memchr::memmem::find(result.as_str().as_bytes(), KIND.as_bytes()).is_some()
        && json::field(result.as_str(), "resultType") == Some(KIND)
}
