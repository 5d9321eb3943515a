//! Runs a call as a task and waits for its result, for a tool that can be called in no other way
//! and a caller that has not asked for a task.

use std::collections::HashSet;
use std::sync::Arc;

use rmcp::model::ErrorCode;
use tokio::time::{Duration, Instant, sleep_until, timeout_at};

use super::input_required::inputs_of;
use super::task_state::created_task;
use super::{Request, RequestError, Session};
use crate::config::Era;
use crate::json::RawJson;
use crate::rpc::RpcError;
use crate::rpc::names::{CANCEL_TASK, GET_TASK, TASK_RESULT, TASKS_EXTENSION, UPDATE_TASK};

const CANCEL_TIMEOUT: Duration = Duration::from_secs(5);
const DEFAULT_POLL_INTERVAL: Duration = Duration::from_millis(500);
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(20);

impl Session {
    /// A task of 2025-11-25. `tasks/result` blocks until the task ends and brings the server's
    /// questions with it, so nothing polls.
    pub(crate) async fn request_as_task(
        self: &Arc<Self>,
        mut request: Request,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        request.relayed.task = Some(RawJson::empty());
        let created = self.request(&request, deadline).await?;
        // A server that ignores `task` has answered with the result itself.
        let Some(id) = created_task(&created) else { return Ok(created) };
        let tasks = self.capabilities().extra.get("tasks");
        let can_cancel = tasks.is_some_and(|tasks| tasks["cancel"].is_object());
        let mut running = Running(self, can_cancel.then(|| request.follow_up(CANCEL_TASK, &id)));
        let outcome = self.request(&request.follow_up(TASK_RESULT, &id), deadline).await;
        if matches!(outcome, Ok(_) | Err(RequestError::Rejected(_))) {
            running.1 = None;
        }
        outcome.map_err(RequestError::after_delivery)
    }

    /// Whether a modern server has refused a call only because its client has no tasks extension.
    pub(super) fn is_for_want_of_tasks(&self, request: &Request, error: &RequestError) -> bool {
        let RequestError::Rejected(error) = error else { return false };
        self.era == Era::Modern
            && error.code == ErrorCode::MISSING_REQUIRED_CLIENT_CAPABILITY
            && error.detail(&["requiredCapabilities", "extensions", TASKS_EXTENSION]).is_some()
            && request.tool().is_some()
            // A modern client can declare the extension itself.
            && !request.downstream().is_some_and(|client| client.is_modern())
    }

    /// A task of the extension, which is polled.
    pub(super) async fn request_with_tasks(
        self: &Arc<Self>,
        mut request: Request,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        request.follows_task = true;
        let first = self.request(&request, deadline).await?;
        let task = self.further_rounds(request.clone(), first, deadline).await?;
        let is_task = task.get("resultType") == Some("\"task\"");
        let Some(id) = task.text("taskId").filter(|_| is_task) else { return Ok(task) };
        let mut running = Running(self, Some(request.follow_up(CANCEL_TASK, &id)));
        let outcome = timeout_at(deadline, self.poll(&request, &id, deadline)).await;
        let outcome = outcome.unwrap_or(Err(RequestError::TimedOut { written: true }));
        if matches!(outcome, Ok(_) | Err(RequestError::Rejected(_))) {
            running.1 = None;
        }
        outcome.map_err(RequestError::after_delivery)
    }

    async fn poll(
        &self,
        request: &Request,
        id: &str,
        deadline: Instant,
    ) -> Result<RawJson, RequestError> {
        let mut answered = HashSet::new();
        loop {
            let task = self.request(&request.follow_up(GET_TASK, id), deadline).await?;
            let part = |key| task.get(key).map(|value| task.part(value));
            let unusable = |reason: &str| RequestError::Unusable(reason.to_owned());
            match task.text("status").as_deref() {
                Some("completed") => {
                    return part("result").ok_or_else(|| unusable("its task has no `result`"));
                }
                Some("failed") => {
                    let error = RpcError::read(&part("error").unwrap_or_else(RawJson::empty));
                    return Err(error.map_or_else(unusable, RequestError::Rejected));
                }
                Some("working" | "input_required") => {}
                _ => {
                    return Err(RequestError::Declined(
                        "its task has ended with no result".to_owned(),
                    ));
                }
            }
            // A request stays in the task's list until the server has taken its answer.
            let mut inputs = inputs_of(&task)?;
            inputs.retain(|input| answered.insert(input.key.to_owned()));
            if inputs.is_empty() {
                let asked =
                    task.get("pollIntervalMs").and_then(|millis| millis.parse::<u32>().ok());
                let pause =
                    asked.map_or(DEFAULT_POLL_INTERVAL, |it| Duration::from_millis(it.into()));
                sleep_until(Instant::now() + pause.max(MIN_POLL_INTERVAL)).await;
            } else {
                let answers = self.gather(request, &inputs).await?;
                let update = request.follow_up(UPDATE_TASK, id).with("inputResponses", &answers);
                self.request(&update, deadline).await?;
            }
        }
    }
}

/// Sends its request, which cancels a task, if it is dropped while it still has one.
struct Running<'a>(&'a Arc<Session>, Option<Request>);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if let (Some(cancel), Ok(runtime)) = (self.1.take(), tokio::runtime::Handle::try_current())
        {
            let (session, deadline) = (Arc::clone(self.0), Instant::now() + CANCEL_TIMEOUT);
            runtime.spawn(async move { session.request(&cancel, deadline).await.map(drop) });
        }
    }
}
