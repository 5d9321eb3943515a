//! Runs the tool calls of one model turn.

use serde_json::{Value, json};

use super::conversation::Call;
use crate::Host;

/// Each call's id and reply, in the order of the calls.
pub(super) async fn dispatch(host: &Host, calls: Vec<Call>) -> Vec<(String, Value)> {
    let (mut batch, mut refusals) = (Vec::new(), Vec::new());
    for Call { id, request } in calls {
        let refusal = match request {
            Ok((name, arguments)) => {
                tracing::debug!("the model calls {name}");
                host.wait_for_tool(&name).await;
                batch.push((name, arguments));
                None
            }
            Err(error) => Some(json!({"error": error.to_string()})),
        };
        refusals.push((id, refusal));
    }
    let mut replies = host.registry().dispatch_batch(batch).await.into_iter();
    let reply = |(id, refusal): (_, Option<_>)| Some((id, refusal.or_else(|| replies.next())?));
    refusals.into_iter().filter_map(reply).collect()
}
