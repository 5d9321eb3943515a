//! Runs the tool calls of one model turn.

use super::conversation::Call;
use crate::client::Host;
use crate::registry::{Reply, ToolCall};

/// Each call's id and reply, in the order of the calls.
pub(super) async fn dispatch(host: &Host, calls: Vec<Call>) -> Vec<(String, Reply)> {
    let (mut batch, mut refusals) = (Vec::new(), Vec::new());
    for Call { id, request } in calls {
        let refusal = match request {
            Ok((name, arguments)) => {
                tracing::debug!("the model calls {name}");
                host.wait_for_tool(&name).await;
                batch.push((name, Ok(ToolCall::from_raw(arguments))));
                None
            }
            Err(error) => Some(Reply::Error(error.to_string())),
        };
        refusals.push((id, refusal));
    }
    let mut replies = host.registry().reply_to_batch(batch).await.into_iter();
    let reply = |(id, refusal): (_, Option<_>)| Some((id, refusal.or_else(|| replies.next())?));
    refusals.into_iter().filter_map(reply).collect()
}
