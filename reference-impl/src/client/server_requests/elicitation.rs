//! Answers `elicitation/create`, through the program's handler or else through a bridge. The action
//! is `decline` only if the user said no; with no decision it is `cancel`.

use std::time::Duration;

use rmcp::ErrorData;
use rmcp::model::{ElicitResult, ElicitationAction};
use serde_json::{Map, Value};
use touchstone_support::text::{clip, printable};

use super::invalid_params;
use crate::client::approvals::{ApprovalError, Request};
use crate::client::context::HostContext;
use crate::json;

/// How long a question stays open while no bridge is running, in case one is about to start.
const NO_BRIDGE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) async fn ask(
    context: &HostContext,
    server: &str,
    params: &str,
    timeout: Duration,
) -> Result<ElicitResult, ErrorData> {
    let cancel = |why: &str| {
        tracing::warn!(
            "MCP server '{server}' has a question for the user, which is cancelled: {why}"
        );
        Ok(ElicitResult::new(ElicitationAction::Cancel))
    };
    let form = json::to_marked_value(params).map_err(invalid_params)?;
    let (Some(message), schema @ Value::Object(_)) =
        (form["message"].as_str(), &form["requestedSchema"])
    else {
        let reason = "only forms are supported, with `message` and `requestedSchema`";
        return Err(invalid_params(reason));
    };
    let Some(handler) = &context.handlers.elicitation else {
        let description =
            format!("a question from MCP server '{server}': {}", printable(&clip(message, 4000)));
        let request = Request::form(server, description, schema);
        return match context.approvals.ask(request, timeout, Some(NO_BRIDGE_TIMEOUT)).await {
            Ok(content) => Ok(ElicitResult::new(ElicitationAction::Accept)
                .with_content(with_defaults(content, schema))),
            Err(ApprovalError::Denied) => Ok(ElicitResult::new(ElicitationAction::Decline)),
            Err(refusal) => cancel(&refusal.to_string()),
        };
    };
    let form = json::from_rounded(params).map_err(invalid_params)?;
    let Ok(mut answer) = tokio::time::timeout(timeout, handler(server, form)).await else {
        return cancel("no answer came in time");
    };
    let content = answer.content.take();
    answer.content =
        (answer.action == ElicitationAction::Accept).then(|| with_defaults(content, schema));
    Ok(answer)
}

fn with_defaults(content: Option<Value>, schema: &Value) -> Value {
    let mut fields = if let Some(Value::Object(fields)) = content { fields } else { Map::new() };
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        if let Some(default) = field.get("default") {
            fields.entry(name).or_insert_with(|| default.clone());
        }
    }
    fields.into()
}
