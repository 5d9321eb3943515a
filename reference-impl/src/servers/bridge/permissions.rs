//! `permissions_list_open` and `permissions_respond`: the bridge's side of the approval store.

use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{InputResponses, object};
use rmcp::service::RequestContext;
use serde_json::{Value, json};

use super::confirmation::{self, PendingDecision};
use super::state::Time;
use super::{Arguments, Bridge, BridgeError, Json, RefusedError, ToolResult};
use crate::client::approvals::{Decision, Entry};
use crate::json::to_marked_value;
use crate::registry::Callers;
use crate::servers::transport::requests::RawArguments;

impl Bridge {
    pub(super) fn list_approvals(&self, _: &Arguments) -> ToolResult {
        let approvals: Vec<Json> = self.approvals.open_requests()?.iter().map(describe).collect();
        Ok(Json::with(json!({"count": approvals.len()}), "approvals", &approvals))
    }

    pub(super) async fn decide_approval(
        self: &Arc<Self>,
        arguments: Arguments,
        answers: Option<&InputResponses>,
        context: &RequestContext<RoleServer>,
    ) -> ToolResult {
        let callers = Callers::from_meta(&context.meta);
        // Decoded again from the raw text, so that the numbers in `content` keep their digits.
        let exact = context.extensions.get::<RawArguments>();
        let exact = exact.and_then(|arguments| to_marked_value(arguments.0.as_str()).ok());
        let arguments = exact.map_or(arguments, |exact| Arguments(object(exact)));
        let pending =
            self.blocking(move |bridge| bridge.check_decision(&arguments, &callers)).await?;
        confirmation::confirm(&pending, answers, context, &self.input_ended).await?;
        self.blocking(move |bridge| {
            let PendingDecision { entry: Entry { id, .. }, decision, content } = pending;
            if !bridge.approvals.close(&id, decision, content.as_ref())? {
                return Err(RefusedError::NotOpen(id).into());
            }
            Ok(json!({"resolved": true, "approval_id": id, "decision": decision}).into())
        })
        .await
    }

    fn check_decision(
        &self,
        arguments: &Arguments,
        callers: &Callers,
    ) -> Result<PendingDecision, BridgeError> {
        let (id, word) = (arguments.text("id")?, arguments.text("decision")?);
        let content = arguments.0.get("content").filter(|content| !content.is_null());
        if content.is_some_and(|content| !content.is_object()) {
            return Err(BridgeError::Argument("content", "must be an object"));
        }
        let Ok(decision @ (Decision::AllowOnce | Decision::AllowAlways | Decision::Deny)) =
            serde_json::from_value(word.into())
        else {
            return Err(RefusedError::UnknownDecision(word.to_owned()).into());
        };
        let entry = self.approvals.open_requests()?.into_iter().find(|entry| entry.id == id);
        let entry = entry.ok_or_else(|| RefusedError::NotOpen(id.to_owned()))?;
        if entry.request.is_caused_by(callers) {
            return Err(RefusedError::OwnRequest.into());
        }
        if let Some(field) = missing_field(&entry, content).filter(|_| decision != Decision::Deny) {
            return Err(RefusedError::MissingField(field).into());
        }
        Ok(PendingDecision { entry, decision, content: content.cloned() })
    }
}

pub(super) fn describe(Entry { id, request, created_at, expires_at, .. }: &Entry) -> Json {
    let (kind, details) =
        if request.tool.is_some() { ("tool_call", "arguments") } else { ("elicitation", "schema") };
    let members = json!({
        "id": id,
        "kind": kind,
        "server": request.server,
        "tool": request.tool,
        "description": request.description,
        "created_at": Time::Epoch(*created_at).to_string(),
        "expires_at": Time::Epoch(*expires_at).to_string(),
    });
    Json::with(members, details, &request.details)
}

/// The first required field of an elicitation that has neither a value in `content` nor a default.
fn missing_field(entry: &Entry, content: Option<&Value>) -> Option<String> {
    let schema = Some(&entry.request.details).filter(|_| entry.request.tool.is_none())?;
    let schema: Value = to_marked_value(schema.get()).ok()?;
    let is_filled = |name: &str| {
        schema["properties"][name].get("default").or_else(|| content?.get(name)).is_some()
    };
    let mut required = schema["required"].as_array()?.iter().filter_map(Value::as_str);
    required.find(|name| !is_filled(name)).map(str::to_owned)
}
