//! Reads what a server says of a task.

use crate::config::secrets::Redactor;
use crate::json::{self, RawJson};

/// The id in a `CreateTaskResult` of 2025-11-25.
pub(super) fn created_task(result: &RawJson) -> Option<String> {
    Some(json::string(json::at(result.as_str(), &["task", "taskId"])?)?.into_owned())
}

/// Hides the secrets in the parts of a task's state that tell of a failure. The state may be under
/// `task`, as in the result that creates it.
pub(crate) fn redact_task(task: &RawJson, redactor: &Redactor) -> RawJson {
    let has_failed = |result: &str| json::member(result, "isError") == Some("true");
    let tells_of_failure = |(key, value): &(&str, &str)| {
        matches!(*key, "\"statusMessage\"" | "\"error\"")
            || *key == "\"result\"" && has_failed(value)
    };
    let parts = json::members(task.get("task").unwrap_or(task.as_str())).filter(tells_of_failure);
    task.edited_by(|editor| parts.for_each(|(_, value)| redactor.redact_within(value, editor)))
}
