//! Asks the model until it answers or there is no point in asking again.

use std::time::Duration;

use bytes::Bytes;
use serde_json::Value;
use tokio::time::{sleep, timeout};
use touchstone_support::text::printable;

use super::AgentError;
use crate::client::model::{Model, ModelError, Toolset};
use crate::config::ReconnectConfig;

/// Hermes' deadline. A reasoning model, or a local one, can take many minutes.
const LONGEST_ANSWER: Duration = Duration::from_secs(30 * 60);
const FIRST_PAUSE: Duration = Duration::from_secs(2);
/// Past this, the user would rather hear that the provider is closed than wait for it.
const LONGEST_PAUSE: Duration = Duration::from_secs(10 * 60);

/// `request` is called for each attempt, since the tools may have changed during a pause.
pub(super) async fn complete(
    model: &Model,
    attempts: u32,
    toolset: &mut Toolset,
    mut request: impl FnMut(&mut Toolset) -> Bytes,
) -> Result<Value, AgentError> {
    let backoff = ReconnectConfig { initial_backoff: FIRST_PAUSE, ..ReconnectConfig::default() };
    let mut attempt = 1;
    let reason = loop {
        let ModelError { reason, is_transient, retry_after, .. } =
            match timeout(LONGEST_ANSWER, model.post(request(toolset))).await {
                Ok(Ok(completion)) => return Ok(completion),
                Ok(Err(failure)) if toolset.adapt(&failure) => continue,
                Ok(Err(failure)) => failure,
                Err(_) => break format!("the model did not answer within {LONGEST_ANSWER:?}"),
            };
        if !is_transient || attempt >= attempts {
            break if attempt > 1 { format!("{reason} (tried {attempt} times)") } else { reason };
        }
        let pause = retry_after.unwrap_or_else(|| backoff.pause(attempt, fastrand::f64()));
        if pause > LONGEST_PAUSE {
            break format!("{reason} (it asks for a pause of over {LONGEST_PAUSE:?})");
        }
        tracing::warn!("{} (trying again in {pause:.1?})", printable(&reason));
        sleep(pause).await;
        attempt += 1;
    };
    Err(AgentError::Model(reason))
}
