//! The chats that a message can go to: `channels_list`, and the directory in which `messages_send`
//! looks names up.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::state::{State, StateError, read_json};
use super::{Arguments, Bridge, ToolResult};
use crate::config::Home;

pub(super) struct Channel {
    pub(super) platform: String,
    /// `chat`, or `chat:thread`.
    pub(super) id: String,
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) guild: Option<String>,
}

/// The chats in Hermes' `channel_directory.json`, or without that, those of the open conversations.
pub(super) fn known(home: &Home, state: &State) -> Result<Vec<Channel>, StateError> {
    let text = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let directory = read_json(&home.path().join("channel_directory.json"))?;
    if let Some(platforms) = directory["platforms"].as_object() {
        let entries = platforms.iter().flat_map(|(platform, entries)| {
            entries.as_array().into_iter().flatten().map(move |entry| (platform, entry))
        });
        let channel = |(platform, entry): (&String, &Value)| Channel {
            platform: platform.clone(),
            id: text(&entry["id"]).or_else(|| text(&entry["chat_id"])).unwrap_or_default(),
            name: text(&entry["name"]).or_else(|| text(&entry["display_name"])).unwrap_or_default(),
            kind: text(&entry["type"]).unwrap_or_default(),
            guild: text(&entry["guild"]),
        };
        return Ok(entries.filter(|(_, entry)| entry.is_object()).map(channel).collect());
    }
    let mut seen = HashSet::new();
    let conversations = state.find_conversations(|_| true, usize::MAX)?;
    let channels = conversations.iter().filter_map(|conversation| {
        Some(Channel {
            platform: conversation.platform.clone(),
            id: text(&conversation.origin("chat_id")).filter(|id| !id.is_empty())?,
            name: text(&conversation.display_name()).unwrap_or_default(),
            kind: text(&conversation.chat_type()).unwrap_or_default(),
            guild: None,
        })
    });
    Ok(channels.filter(|channel| seen.insert(channel.target())).collect())
}

impl Channel {
    /// The `target` argument by which `messages_send` reaches this chat.
    pub(super) fn target(&self) -> String {
        match self.id.as_str() {
            "" => self.platform.clone(),
            id => format!("{}:{id}", self.platform),
        }
    }
}

impl Bridge {
    pub(super) fn list_channels(&self, arguments: &Arguments) -> ToolResult {
        let platform = arguments.optional_text("platform")?;
        let describe = |channel: Channel| {
            let mut described = json!({"target": channel.target(), "platform": channel.platform, "name": channel.name, "chat_type": channel.kind});
            if let Some(guild) = channel.guild {
                described["guild"] = guild.into();
            }
            described
        };
        let is_wanted = |channel: &Channel| {
            platform.is_none_or(|platform| channel.platform.eq_ignore_ascii_case(platform))
        };
        let channels: Vec<Value> =
            known(&self.home, &self.state)?.into_iter().filter(is_wanted).map(describe).collect();
        Ok(json!({"count": channels.len(), "channels": channels}).into())
    }
}
