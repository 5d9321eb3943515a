//! The tools that read conversations: `conversations_list`, `conversation_get`, `messages_read` and
//! `attachments_fetch`.

use serde_json::{Value, json};

use super::state::{Conversation, Message};
use super::{Arguments, Bridge, BridgeError, RefusedError, ToolResult};

const MAX_TEXT_CHARS: usize = 2000;

impl Bridge {
    pub(super) fn list_conversations(&self, arguments: &Arguments) -> ToolResult {
        let (platform, limit) = (arguments.optional_text("platform")?, arguments.limit(50)?);
        let search = arguments.optional_text("search")?.map(str::to_lowercase);
        let is_wanted = |conversation: &Conversation| {
            let mentions = |search: &String| {
                let names = [conversation.display_name(), conversation.origin("chat_name")];
                let mut names = names.iter().filter_map(Value::as_str).chain([&*conversation.key]);
                names.any(|name| name.to_lowercase().contains(search))
            };
            platform.is_none_or(|platform| conversation.platform.eq_ignore_ascii_case(platform))
                && search.as_ref().is_none_or(mentions)
        };
        let found: Vec<Value> =
            self.state.find_conversations(is_wanted, limit)?.iter().map(summary).collect();
        Ok(json!({"count": found.len(), "conversations": found}).into())
    }

    pub(super) fn get_conversation(&self, arguments: &Arguments) -> ToolResult {
        let conversation = self.conversation(arguments.text("session_key")?)?;
        let mut answer = summary(&conversation);
        answer["chat_id"] = conversation.origin("chat_id");
        answer["thread_id"] = conversation.thread_id();
        answer["created_at"] = conversation.created_at.to_string().into();
        let [input, output] = conversation.tokens;
        (answer["input_tokens"], answer["output_tokens"], answer["total_tokens"]) =
            (input.into(), output.into(), input.saturating_add(output).into());
        Ok(answer.into())
    }

    pub(super) fn read_messages(&self, arguments: &Arguments) -> ToolResult {
        let (key, limit) = (arguments.text("session_key")?, arguments.limit(50)?);
        let (total, latest) =
            self.state.latest_messages(&self.conversation(key)?.session_id, limit)?;
        let describe = |message: &Message| {
            let mut described = json!({"id": message.id.to_string(), "role": message.role, "timestamp": message.timestamp});
            message.write_text(&mut described, MAX_TEXT_CHARS);
            described
        };
        let messages: Vec<Value> = latest.iter().map(describe).collect();
        let answer = json!({"session_key": key, "count": messages.len(), "total_in_session": total, "messages": messages});
        Ok(answer.into())
    }

    pub(super) fn fetch_attachments(&self, arguments: &Arguments) -> ToolResult {
        let (key, id) = (arguments.text("session_key")?, arguments.text("message_id")?);
        let session = self.conversation(key)?.session_id;
        let number = id.parse::<i64>().ok().filter(|number| number.to_string() == id);
        let message =
            number.map(|number| self.state.message(&session, number)).transpose()?.flatten();
        let message = message.ok_or_else(|| RefusedError::NoMessage(id.to_owned()))?;
        let attachments = message.content.attachments();
        Ok(json!({"message_id": id, "count": attachments.len(), "attachments": attachments}).into())
    }

    fn conversation(&self, key: &str) -> Result<Conversation, BridgeError> {
        self.state.conversation(key)?.ok_or_else(|| RefusedError::NoConversation(key.into()).into())
    }
}

fn summary(conversation: &Conversation) -> Value {
    json!({
        "session_key": conversation.key,
        "session_id": conversation.session_id,
        "platform": conversation.platform,
        "chat_type": conversation.chat_type(),
        "display_name": conversation.display_name(),
        "chat_name": conversation.origin("chat_name"),
        "user_name": conversation.origin("user_name"),
        "updated_at": conversation.updated_at.to_string(),
    })
}
