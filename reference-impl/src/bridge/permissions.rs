//! The tools that list and decide approvals.

use serde_json::{Value, json};

use super::state::Time;
use super::{Answer, Arguments, Bridge, Failure, Json};
use crate::approvals::{Callers, Decision, Entry, Refusal};

impl Bridge {
    pub(super) fn list_approvals(&self, _: &Arguments) -> Answer {
        let approvals: Vec<Json> = self.approvals.open_requests()?.iter().map(describe).collect();
        Ok(Json::with(json!({"count": approvals.len()}), "approvals", &approvals))
    }

    pub(super) fn decide_approval(&self, arguments: &Arguments, callers: &Callers) -> Answer {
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
        let not_open = || {
            Failure::Refused(format!(
                "No approval {id:?} is open. It may have been decided, or have run out of time."
            ))
        };
        let entry = self
            .approvals
            .open_requests()?
            .into_iter()
            .find(|entry| entry.id == id)
            .ok_or_else(not_open)?;
        if entry.request.is_caused_by(callers) {
            return Err(Failure::Refused(format!("Not decided: {}.", Refusal::OwnRequest)));
        }
        if let Some(field) = missing_field(&entry, content).filter(|_| decision != Decision::Deny) {
            return Err(Failure::Refused(format!(
                "The form needs a value for {field:?}; give it in `content`."
            )));
        }
        if !self.approvals.close(id, decision, content)? {
            return Err(not_open());
        }
        Ok(json!({"resolved": true, "approval_id": id, "decision": decision}).into())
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

fn missing_field(entry: &Entry, content: Option<&Value>) -> Option<String> {
    let schema = Some(&entry.request.details).filter(|_| entry.request.tool.is_none())?;
    let schema: Value = serde_json::from_str(schema.get()).ok()?;
    let is_filled = |name: &str| {
        schema["properties"][name].get("default").or_else(|| content?.get(name)).is_some()
    };
    let mut required = schema["required"].as_array()?.iter().filter_map(Value::as_str);
    required.find(|name| !is_filled(name)).map(str::to_owned)
}
