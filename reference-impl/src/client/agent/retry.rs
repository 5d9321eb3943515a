//! Asks the model for a completion, and retries transient errors with backoff.

use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;
use tokio::time::{sleep, timeout};
use touchstone_support::text::printable;

use super::AgentError;
use crate::client::model::{Model, ModelError, Toolset};
use crate::config::ReconnectConfig;

/// Hermes' deadline. A reasoning model, or a local one, can take many minutes.
const MODEL_TIMEOUT: Duration = Duration::from_secs(30 * 60);
const INITIAL_BACKOFF: Duration = Duration::from_secs(2);
/// Past this, the user would rather get the error than wait.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(10 * 60);

/// `request` is called for each attempt, since the tools may have changed during a pause.
pub(super) async fn complete(
    model: &Model,
    attempts: u32,
    toolset: &mut Toolset,
    mut request: impl FnMut(&mut Toolset) -> Bytes,
) -> Result<Value, AgentError> {
    let backoff =
        ReconnectConfig { initial_backoff: INITIAL_BACKOFF, ..ReconnectConfig::default() };
    let mut attempt = 1;
    let reason = loop {
        let ModelError { reason, is_transient, retry_after, .. } =
            match timeout(MODEL_TIMEOUT, model.post(request(toolset))).await {
                Ok(Ok(completion)) => return Ok(completion),
                Ok(Err(failure)) if toolset.adapt(&failure) => continue,
                Ok(Err(failure)) => failure,
                Err(_) => break format!("the model did not answer within {MODEL_TIMEOUT:?}"),
            };
        if !is_transient || attempt >= attempts {
            break if attempt > 1 { format!("{reason} (tried {attempt} times)") } else { reason };
        }
        let pause = retry_after.unwrap_or_else(|| backoff.pause(attempt, fastrand::f64()));
        if pause > MAX_RETRY_AFTER {
            break format!("{reason} (it asks for a pause of over {MAX_RETRY_AFTER:?})");
        }
        tracing::warn!("{} (trying again in {pause:.1?})", printable(&reason));
        sleep(pause).await;
        attempt += 1;
    };
    Err(AgentError::Model(reason))
}
