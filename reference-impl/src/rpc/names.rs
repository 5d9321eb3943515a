//! The methods, keys of `_meta` and error codes that more than one module has to know.

use rmcp::model::ErrorCode;

pub(crate) const CALL_TOOL: &str = "tools/call";
pub(crate) const LIST_TOOLS: &str = "tools/list";
pub(crate) const GET_PROMPT: &str = "prompts/get";
pub(crate) const READ_RESOURCE: &str = "resources/read";
pub(crate) const SUBSCRIBE: &str = "resources/subscribe";
pub(crate) const UNSUBSCRIBE: &str = "resources/unsubscribe";
pub(crate) const LISTEN: &str = "subscriptions/listen";
pub(crate) const COMPLETE: &str = "completion/complete";
pub(crate) const SET_LEVEL: &str = "logging/setLevel";
pub(crate) const GET_TASK: &str = "tasks/get";
pub(crate) const TASK_RESULT: &str = "tasks/result";
pub(crate) const UPDATE_TASK: &str = "tasks/update";
pub(crate) const CANCEL_TASK: &str = "tasks/cancel";
pub(crate) const LIST_TASKS: &str = "tasks/list";

pub(crate) const SAMPLING: &str = "sampling/createMessage";
pub(crate) const ELICITATION: &str = "elicitation/create";
pub(crate) const LIST_ROOTS: &str = "roots/list";

pub(crate) const CANCELLED: &str = "notifications/cancelled";
pub(crate) const PROGRESS: &str = "notifications/progress";
pub(crate) const LOG: &str = "notifications/message";
pub(crate) const TOOLS_CHANGED: &str = "notifications/tools/list_changed";
pub(crate) const PROMPTS_CHANGED: &str = "notifications/prompts/list_changed";
pub(crate) const RESOURCES_CHANGED: &str = "notifications/resources/list_changed";
pub(crate) const RESOURCE_UPDATED: &str = "notifications/resources/updated";
pub(crate) const ROOTS_CHANGED: &str = "notifications/roots/list_changed";
pub(crate) const ACKNOWLEDGED: &str = "notifications/subscriptions/acknowledged";
pub(crate) const ELICITATION_COMPLETE: &str = "notifications/elicitation/complete";
/// Of 2025-11-25.
pub(crate) const TASK_STATUS: &str = "notifications/tasks/status";
/// Of the tasks extension.
pub(crate) const TASK_CHANGED: &str = "notifications/tasks";

pub(crate) const VERSION: &str = "io.modelcontextprotocol/protocolVersion";
pub(crate) const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
pub(crate) const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
pub(crate) const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
pub(crate) const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
pub(crate) const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";
pub(crate) const RELATED_TASK: &str = "io.modelcontextprotocol/related-task";
pub(crate) const TASKS_EXTENSION: &str = "io.modelcontextprotocol/tasks";

/// By this a server of 2025-11-25 says that the user must visit a URL first.
pub(crate) const URL_ELICITATION_REQUIRED: ErrorCode = ErrorCode(-32042);

/// The one revision that has no `initialize`.
pub(crate) const MODERN: &str = "2026-07-28";
/// How `hermes-ref` names itself, as a client and as a server.
pub(crate) const IDENTITY: &str =
    concat!(r#"{"name":"hermes-ref","version":""#, env!("CARGO_PKG_VERSION"), r#""}"#);

/// The member of the params that names what a request is about. `Mcp-Name` repeats it.
pub(crate) fn target_key(method: &str) -> Option<&'static str> {
    match method {
        CALL_TOOL | GET_PROMPT => Some("name"),
        READ_RESOURCE | SUBSCRIBE | UNSUBSCRIBE => Some("uri"),
        GET_TASK | TASK_RESULT | UPDATE_TASK | CANCEL_TASK => Some("taskId"),
        _ => None,
    }
}

/// As [`target_key`], but `None` for a method that 2026-07-28 has dropped.
pub(crate) fn modern_target_key(method: &str) -> Option<&'static str> {
    target_key(method).filter(|_| !matches!(method, SUBSCRIBE | UNSUBSCRIBE | TASK_RESULT))
}
