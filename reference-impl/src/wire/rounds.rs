//! Multi round-trip requests: a modern server answers with questions, and is asked again.

use futures::future::try_join_all;
use rmcp::model::{ClientRequest, InputRequiredResult, InputResponses, ServerResult};
use tokio::time::{Duration, Instant, sleep, timeout_at};

use super::{RequestError, Session};

const MOST_ROUNDS: u32 = 10;

impl Session {
    /// Like [`Session::request`], but to the final result.
    pub(crate) async fn converse(
        &self,
        request: &ClientRequest,
        deadline: Instant,
    ) -> Result<ServerResult, RequestError> {
        match self.request(request.clone(), deadline).await? {
            // Every call's future would be as large as this rare part of it.
            interim @ ServerResult::InputRequiredResult(_) => {
                Box::pin(self.further_rounds(request, interim, deadline)).await
            }
            result => Ok(result),
        }
    }

    async fn further_rounds(
        &self,
        request: &ClientRequest,
        mut result: ServerResult,
        deadline: Instant,
    ) -> Result<ServerResult, RequestError> {
        for round in 0..MOST_ROUNDS {
            let ServerResult::InputRequiredResult(interim) = result else { return Ok(result) };
            let next = timeout_at(deadline, self.next_round(request.clone(), interim, round)).await;
            let next = next.unwrap_or(Err(RequestError::TimedOut { written: true }))?;
            // The earlier rounds reached the server, whatever becomes of this one.
            result = self.request(next, deadline).await.map_err(|error| match error {
                RequestError::Lost { .. } => RequestError::Lost { written: true },
                RequestError::TimedOut { .. } => RequestError::TimedOut { written: true },
                RequestError::Refused(reason) => RequestError::Failed(reason),
                other => other,
            })?;
        }
        match result {
            ServerResult::InputRequiredResult(_) => Err(RequestError::Unusable(format!(
                "it still wants more input after {MOST_ROUNDS} rounds"
            ))),
            result => Ok(result),
        }
    }

    async fn next_round(
        &self,
        mut request: ClientRequest,
        interim: InputRequiredResult,
        round: u32,
    ) -> Result<ClientRequest, RequestError> {
        let questions = interim.input_requests.unwrap_or_default();
        if questions.is_empty() {
            // The server is just not ready, so do not hammer it.
            sleep(Duration::from_millis(25 << round.min(6))).await;
        }
        let answers = questions.into_iter().map(async |(key, question)| {
            self.listener.asks.answer(question).await.map(|answer| (key, answer))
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
