//! A server's question to the user. Only the user declines: with no decision it is cancelled.

use std::time::Duration;

use rmcp::model::{ElicitRequestParams, ElicitResult, ElicitationAction};
use serde_json::{Map, Value, json};
use touchstone_support::text::{clip, printable};

use crate::approvals::{Patience, Refusal, Request};
use crate::surroundings::Surroundings;

/// How long a question stays open while no bridge is running, in case one is about to start.
const UNATTENDED: Duration = Duration::from_secs(5);

pub(super) async fn ask(
    surroundings: &Surroundings,
    server: &str,
    form: ElicitRequestParams,
    patience: Duration,
) -> ElicitResult {
    let cancel = |why: &str| {
        tracing::warn!(
            "MCP server '{server}' has a question for the user, which is cancelled: {why}"
        );
        ElicitResult::new(ElicitationAction::Cancel)
    };
    let ElicitRequestParams::FormElicitationParams { requested_schema, message, .. } = &form else {
        return cancel("only forms are supported");
    };
    let schema = json!(requested_schema);
    let Some(handler) = &surroundings.handlers.elicitation else {
        let description =
            format!("a question from MCP server '{server}': {}", printable(&clip(message, 4000)));
        let request = Request::form(server, description, &schema);
        return match surroundings
            .approvals
            .ask(request, Patience { timeout: patience, unattended: Some(UNATTENDED) })
            .await
        {
            Ok(content) => ElicitResult::new(ElicitationAction::Accept)
                .with_content(with_defaults(content, &schema)),
            Err(Refusal::Denied) => ElicitResult::new(ElicitationAction::Decline),
            Err(refusal) => cancel(&refusal.to_string()),
        };
    };
    let Ok(mut answer) = tokio::time::timeout(patience, handler(server, form)).await else {
        return cancel("no answer came in time");
    };
    let content = answer.content.take();
    answer.content =
        (answer.action == ElicitationAction::Accept).then(|| with_defaults(content, &schema));
    answer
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
