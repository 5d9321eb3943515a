//! The names, descriptions and schemas of the bridge's ten tools, as `tools/list` gives them.

use std::sync::Arc;

use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::{Value, json};

pub(super) fn definitions() -> Vec<Tool> {
    let text = |description: &str| json!({"type": "string", "description": description});
    let integer = |default: u32, description: &str| json!({"type": "integer", "default": default, "description": description});
    let key = text("A session_key from conversations_list");
    let platform =
        text("Only this platform, such as telegram, discord, slack, whatsapp, signal or matrix");
    let cursor = integer(
        0,
        "The next_cursor of the last reply, or the cursor of the last event. 0 means since the bridge started.",
    );
    let only_key = text("Only the messages of this conversation");
    let reads = ToolAnnotations::new().read_only(true).open_world(false);
    let acts = |destructive| {
        ToolAnnotations::new()
            .read_only(false)
            .destructive(destructive)
            .idempotent(false)
            .open_world(true)
    };
    [
        (
            "conversations_list",
            "Lists the open conversations, the most recently active first.",
            json!({"platform": platform, "limit": integer(50, "At most this many, up to 200"), "search": text("Only those with this text in their name or key")}),
            [].as_slice(),
            reads.clone(),
        ),
        ("conversation_get", "Gives one conversation's chat, times and token counts.", json!({"session_key": key}), &["session_key"], reads.clone()),
        (
            "messages_read",
            "Gives the last messages of a conversation, oldest first. Each is cut at 2000 characters.",
            json!({"session_key": key, "limit": integer(50, "At most this many, up to 200")}),
            &["session_key"],
            reads.clone(),
        ),
        (
            "attachments_fetch",
            "Lists the images, files and media paths in one message.",
            json!({"session_key": key, "message_id": text("An id from messages_read, or an event's message_id")}),
            &["session_key", "message_id"],
            reads.clone(),
        ),
        (
            "events_poll",
            "Gives the new messages and approvals since a cursor, at once. A cursor stays good across restarts; `gap: true` means that some events are lost.",
            json!({"after_cursor": cursor, "session_key": only_key, "limit": integer(20, "At most this many, up to 200")}),
            &[],
            reads.clone(),
        ),
        (
            "events_wait",
            "Waits for the next event after a cursor.",
            json!({"after_cursor": cursor, "session_key": only_key, "timeout_ms": integer(30_000, "How long to wait, up to 300000")}),
            &[],
            reads.clone(),
        ),
        (
            "messages_send",
            "Sends a message to a chat. It cannot be taken back, and calling again sends it again.",
            json!({
                "target": text("A target from channels_list, PLATFORM:#name, or a platform alone for its home channel"),
                "message": text("The text. MEDIA:/absolute/path attaches a file."),
            }),
            &["target", "message"],
            acts(false),
        ),
        ("channels_list", "Lists the chats that messages_send can reach, with the target of each.", json!({"platform": platform}), &[], reads.clone()),
        ("permissions_list_open", "Lists the tool calls and questions that wait for the user's approval.", json!({}), &[], reads),
        (
            "permissions_respond",
            "Passes on the user's decision about a request for approval.",
            json!({
                "id": text("An id from permissions_list_open"),
                "decision": {"type": "string", "enum": ["allow-once", "allow-always", "deny"], "description": "allow-always covers later calls of that tool too"},
                "content": {"type": "object", "description": "For a question with a form: the values of its fields"},
            }),
            &["id", "decision"],
            acts(true),
        ),
    ]
    .into_iter()
    .map(|(name, description, properties, required, annotations)| {
        let mut tool = Tool::new(name, description, schema(properties, required)).with_annotations(annotations);
        tool.output_schema = Some(schema(json!({"result": text("The answer, as JSON")}), &["result"]));
        tool
    })
    .collect()
}

fn schema(properties: Value, required: &[&str]) -> Arc<rmcp::model::JsonObject> {
    object(json!({"type": "object", "properties": properties, "required": required})).into()
}
