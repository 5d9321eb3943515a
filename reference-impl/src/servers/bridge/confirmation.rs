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
use serde_json::json;
use tokio_util::sync::CancellationToken;
use touchstone_support::text::{clip, printable};

use super::Failure;
use super::permissions::Response;
use crate::client::approvals::Decision;
use crate::json::to_unmarked_text;
use crate::registry::Callers;
use crate::servers::serving::is_modern;

const MAX_DETAILS_CHARS: usize = 2000;

/// `answers` are those that a modern client sends when it repeats its call.
pub(super) async fn obtain(
    response: &Response,
    answers: Option<&InputResponses>,
    context: &RequestContext<RoleServer>,
    input_ended: &CancellationToken,
) -> Result<(), Failure> {
    let shows_forms = context
        .client_capabilities()
        .and_then(|capabilities| capabilities.elicitation)
        .is_some_and(|elicitation| elicitation.supports_form());
    // A `hermes-ref` host names itself, so its own requests have been refused already.
    let is_known = !Callers::from_meta(&context.meta).is_empty();
    if response.decision == Decision::Deny || is_known || !shows_forms {
        return Ok(());
    }

    let form = form(response)?;
    let answer = if is_modern(context) {
        // The key ties the answer to what was asked.
        let key = format!("{}:{:?}", response.entry.id, response.decision);
        let Some(answer) = answers.and_then(|answers| answers.get(&key)) else {
            let questions = InputRequests::from([(key, InputRequest::Elicitation(form))]);
            return Err(Failure::NeedsInput(InputRequiredResult::from_input_requests(questions)));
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
        Err(Failure::Refused("Not decided: the user did not confirm it.".to_owned()))
    }
}

fn form(Response { entry, decision, content }: &Response) -> Result<ElicitRequest, Failure> {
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
        serde_json::from_value(params).map_err(|error| Failure::Other(error.to_string()))?;
    Ok(ElicitRequest::new(params))
}
