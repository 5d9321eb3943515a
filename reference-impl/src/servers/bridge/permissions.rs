//! The tools that list and decide approvals.

use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{InputResponses, object};
use rmcp::service::RequestContext;
use serde_json::{Value, json};

use super::state::Time;
use super::{Answer, Arguments, Bridge, Failure, Json, confirmation};
use crate::client::approvals::{ApprovalError, Decision, Entry};
use crate::client::wire::RawArguments;
use crate::json::to_marked_value;
use crate::registry::Callers;

/// A decision that may be given, and is not stored yet.
pub(super) struct Response {
    pub(super) entry: Entry,
    pub(super) decision: Decision,
    /// The fields of a form, with marked numbers.
    pub(super) content: Option<Value>,
}

impl Bridge {
    pub(super) fn list_approvals(&self, _: &Arguments) -> Answer {
        let approvals: Vec<Json> = self.approvals.open_requests()?.iter().map(describe).collect();
        Ok(Json::with(json!({"count": approvals.len()}), "approvals", &approvals))
    }

    pub(super) async fn decide_approval(
        self: &Arc<Self>,
        arguments: Arguments,
        answers: Option<&InputResponses>,
        context: &RequestContext<RoleServer>,
    ) -> Answer {
        let callers = Callers::from_meta(&context.meta);
        let exact = context.extensions.get::<RawArguments>();
        let exact = exact.and_then(|arguments| to_marked_value(arguments.0.as_str()).ok());
        let arguments = exact.map_or(arguments, |exact| Arguments(object(exact)));
        let response = self.apart(move |bridge| bridge.read_response(&arguments, &callers)).await?;
        confirmation::obtain(&response, answers, context, &self.input_ended).await?;
        self.apart(move |bridge| {
            let Response { entry: Entry { id, .. }, decision, content } = response;
            if !bridge.approvals.close(&id, decision, content.as_ref())? {
                return Err(not_open(&id));
            }
            Ok(json!({"resolved": true, "approval_id": id, "decision": decision}).into())
        })
        .await
    }

    fn read_response(&self, arguments: &Arguments, callers: &Callers) -> Result<Response, Failure> {
        let (id, word) = (arguments.text("id")?, arguments.text("decision")?);
        let content = arguments.0.get("content").filter(|content| !content.is_null());
        if content.is_some_and(|content| !content.is_object()) {
            return Err(Failure::Arguments("`content` must be an object".to_owned()));
        }
        let decision = match serde_json::from_value(word.into()) {
            Ok(decision @ (Decision::AllowOnce | Decision::AllowAlways | Decision::Deny)) => {
                decision
            }
            _ => {
                return Err(Failure::Refused(format!(
                    "{word:?} is no decision; use allow-once, allow-always or deny."
                )));
            }
        };
        let entry = self
            .approvals
            .open_requests()?
            .into_iter()
            .find(|entry| entry.id == id)
            .ok_or_else(|| not_open(id))?;
        if entry.request.is_caused_by(callers) {
            return Err(Failure::Refused(format!("Not decided: {}.", ApprovalError::OwnRequest)));
        }
        if let Some(field) = missing_field(&entry, content).filter(|_| decision != Decision::Deny) {
            return Err(Failure::Refused(format!(
                "The form needs a value for {field:?}; give it in `content`."
            )));
        }
        Ok(Response { entry, decision, content: content.cloned() })
    }
}

fn not_open(id: &str) -> Failure {
    Failure::Refused(format!(
        "No approval {id:?} is open. It may have been decided, or have run out of time."
    ))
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

fn missing_field(entry: &Entry, content: Option<&Value>) -> Option<String> {
    let schema = Some(&entry.request.details).filter(|_| entry.request.tool.is_none())?;
    let schema: Value = to_marked_value(schema.get()).ok()?;
    let is_filled = |name: &str| {
        schema["properties"][name].get("default").or_else(|| content?.get(name)).is_some()
    };
    let mut required = schema["required"].as_array()?.iter().filter_map(Value::as_str);
    required.find(|name| !is_filled(name)).map(str::to_owned)
}
