//! Has the user confirm an approval that a client of another maker gives.
//!
//! Such a client may be the agent that made the held call, and its model may have chosen to
//! approve. A form (elicitation) goes to the client's user and not to its model.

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

use super::BridgeError;

use crate::client::approvals::{Decision, Entry};
use crate::json::to_unmarked_text;
use crate::registry::Callers;
use crate::servers::transport::is_modern;

const MAX_DETAILS_CHARS: usize = 2000;

/// A decision that may be given, and is not stored yet.
pub(super) struct PendingDecision {
    pub(super) entry: Entry,
    pub(super) decision: Decision,
    /// The fields of a form, with marked numbers.
    pub(super) content: Option<Value>,
}

/// `answers` are those that a modern client sends when it repeats its call.
pub(super) async fn confirm(
    pending: &PendingDecision,
    answers: Option<&InputResponses>,
    context: &RequestContext<RoleServer>,
    input_ended: &CancellationToken,
) -> Result<(), BridgeError> {
    let shows_forms = context
        .client_capabilities()
        .and_then(|capabilities| capabilities.elicitation)
        .is_some_and(|elicitation| elicitation.supports_form());
    // A `hermes-ref` host names itself, so its own requests have been refused already.
    let is_known = !Callers::from_meta(&context.meta).is_empty();
    if pending.decision == Decision::Deny || is_known || !shows_forms {
        return Ok(());
    }

    let form = form(pending)?;
    let answer = if is_modern(context) {
        // The key ties the answer to what was asked.
        let key = format!("{}:{:?}", pending.entry.id, pending.decision);
        let Some(answer) = answers.and_then(|answers| answers.get(&key)) else {
            let questions = InputRequests::from([(key, InputRequest::Elicitation(form))]);
            return Err(BridgeError::NeedsInput(InputRequiredResult::from_input_requests(
                questions,
            )));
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
    if is_confirmed {
        Ok(())
    } else {
        Err(BridgeError::Refused("Not decided: the user did not confirm it.".to_owned()))
    }
}

fn form(
    PendingDecision { entry, decision, content }: &PendingDecision,
) -> Result<ElicitRequest, BridgeError> {
    let extent = if *decision == Decision::AllowAlways { "from now on" } else { "once" };
    let details =
        content.as_ref().map_or_else(|| entry.request.details.get().to_owned(), to_unmarked_text);
    let details = printable(&clip(&details, MAX_DETAILS_CHARS));
    let params = json!({
        "message": format!("Allow, {extent}, {}?\n{details}", entry.request.description),
        "requestedSchema": {
            "type": "object",
            "properties": {"confirm": {"type": "boolean", "title": "Allow it"}},
            "required": ["confirm"],
        },
    });
    let params =
        serde_json::from_value(params).map_err(|error| BridgeError::Other(error.to_string()))?;
    Ok(ElicitRequest::new(params))
}
