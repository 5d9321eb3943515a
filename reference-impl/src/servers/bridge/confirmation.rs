//! Has the user confirm an approval that comes from a third-party client.
//!
//! Such a client may be the agent that made the held call, and its model may have chosen to
//! approve. An elicitation goes to the client's user and not to its model.

use rmcp::RoleServer;
use rmcp::model::{
    ClientResult, ElicitRequest, ElicitResult, ElicitationAction, InputRequest, InputRequests,
    InputRequiredResult, InputResponses, ServerRequest,
};
use rmcp::service::RequestContext;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;
use touchstone_support::text::{clip, printable};

use super::error::{BridgeError, RefusedError};
use crate::client::approvals::{Decision, Entry};
use crate::json::to_unmarked_text;
use crate::registry::Callers;
use crate::servers::transport::{is_modern, shows_forms};

const MAX_DETAILS_CHARS: usize = 2000;

/// A decision that has passed its checks, and is not stored yet.
pub(super) struct PendingDecision {
    pub(super) entry: Entry,
    pub(super) decision: Decision,
    /// The fields of a form, with marked numbers.
    pub(super) content: Option<Value>,
}

/// Succeeds if the user confirms, or if no confirmation is needed or possible. `answers` are the
/// input responses that a client of 2026-07-28 or later sends when it repeats its call.
pub(super) async fn confirm(
    pending: &PendingDecision,
    answers: Option<&InputResponses>,
    context: &RequestContext<RoleServer>,
    input_ended: &CancellationToken,
) -> Result<(), BridgeError> {
    // A `hermes-ref` host names itself, so its own requests have been refused already.
    let is_known = !Callers::from_meta(&context.meta).is_empty();
    if pending.decision == Decision::Deny || is_known || !shows_forms(context) {
        return Ok(());
    }

    let form = form(pending)?;
    let answer = if is_modern(context) {
        // The key ties the answer to what was asked.
        let key = format!("{}:{:?}", pending.entry.id, pending.decision);
        let Some(answer) = answers.and_then(|answers| answers.get(&key)) else {
            let questions = InputRequests::from([(key, InputRequest::Elicitation(form))]);
            let result = InputRequiredResult::from_input_requests(questions);
            return Err(BridgeError::NeedsInput(result.into()));
        };
        ElicitResult::deserialize(answer).ok()
    } else {
        let asked = context.peer.send_request(ServerRequest::ElicitRequest(form));
        match input_ended.run_until_cancelled(asked).await {
            Some(Ok(ClientResult::ElicitResult(answer))) => Some(answer),
            _ => None,
        }
    };
    // Some clients accept any form when nobody is there, so the box must have been ticked.
    let is_confirmed = answer.is_some_and(|answer| {
        answer.action == ElicitationAction::Accept
            && answer.content.is_some_and(|content| content["confirm"] == true)
    });
    if is_confirmed { Ok(()) } else { Err(RefusedError::NotConfirmed.into()) }
}

fn form(
    PendingDecision { entry, decision, content }: &PendingDecision,
) -> Result<ElicitRequest, BridgeError> {
    let extent = if *decision == Decision::AllowAlways { "from now on" } else { "once" };
    // A call is made with its own arguments, whatever `content` says.
    let filled_in = content.as_ref().filter(|_| entry.request.tool.is_none());
    let details =
        filled_in.map_or_else(|| entry.request.details.get().to_owned(), to_unmarked_text);
    let cut = match details.chars().count().saturating_sub(MAX_DETAILS_CHARS) {
        0 => String::new(),
        hidden => format!("\n{hidden} more characters are NOT shown."),
    };
    let details = printable(&clip(&details, MAX_DETAILS_CHARS)) + &cut;
    let params = json!({
        "message": format!("Allow, {extent}, {}?\n{details}", entry.request.description),
        "requestedSchema": {
            "type": "object",
            "properties": {"confirm": {"type": "boolean", "title": "Allow it"}},
            "required": ["confirm"],
        },
    });
    Ok(ElicitRequest::new(serde_json::from_value(params)?))
}
