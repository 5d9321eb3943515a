//! `events_poll` and `events_wait`: new messages and approvals.
//!
//! There is no queue that could overflow or be lost. A cursor is a position in `state.db` and in
//! the approval store, and events are read from those when they are asked for.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep};

use super::state::{NewMessage, State};
use super::{Arguments, Bridge, BridgeError, Json, ToolResult, permissions};
use crate::client::approvals::{Event, Store};
use crate::config::Home;

const MAX_TEXT_CHARS: usize = 500;
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// A cursor's low bits count approval events. All of it fits in the 53 bits that JavaScript keeps.
const APPROVAL_BITS: u32 = 22;

/// The id of the last message, and the number of the last approval event, that a client has seen.
#[derive(Clone, Copy)]
struct Position {
    message: i64,
    approval: i64,
}

impl Position {
    /// Always larger than the cursors that Hermes' own bridge gives out, so those can be
    /// recognised.
    fn cursor(self) -> i64 {
        (self.message + 1) << APPROVAL_BITS | self.approval
    }

    fn from_cursor(cursor: i64) -> Self {
        Self {
            message: (cursor >> APPROVAL_BITS) - 1,
            approval: cursor & ((1 << APPROVAL_BITS) - 1),
        }
    }
}

/// Reads the events after a cursor.
pub(super) struct Feed {
    /// A connection of its own, so that a long read delays no event.
    state: State,
    /// The position that cursor 0 stands for, and whether it was read only after start-up, so that
    /// events may have been missed.
    start: OnceLock<(Position, bool)>,
}

struct Batch {
    events: Vec<Json>,
    end: Position,
    has_gap: bool,
}

impl Feed {
    pub(super) fn new(home: &Home, approvals: &Store) -> Self {
        let feed = Self { state: State::new(home), start: OnceLock::new() };
        if let Ok(position) = feed.end(approvals, false) {
            let _ = feed.start.set((position, false));
            let _ = feed.state.index_history();
        }
        feed
    }

    /// The newest position. An unreadable approval store is an error only if `needs_approvals`.
    fn end(&self, approvals: &Store, needs_approvals: bool) -> Result<Position, BridgeError> {
        let approval = approvals.last_event();
        let approval = if needs_approvals { approval? } else { approval.unwrap_or(0) };
        Ok(Position { message: self.state.last_message_id()?, approval })
    }

    /// Up to `limit` events after `cursor`, of all conversations or of the one with `key`.
    fn after(
        &self,
        approvals: &Store,
        cursor: i64,
        key: Option<&str>,
        limit: usize,
    ) -> Result<Batch, BridgeError> {
        let end = self.end(approvals, key.is_none())?;
        let (start, is_late) = *self.start.get_or_init(|| (end, true));
        let given = Position::from_cursor(cursor);
        // A cursor from Hermes, or from before a database was replaced, is no position in these
        // databases.
        let message = Some(given.message).filter(|message| (0..=end.message).contains(message));
        let approval =
            Some(given.approval).filter(|approval| given.message >= 0 && *approval <= end.approval);
        let mut batch = Batch {
            events: Vec::new(),
            end: Position {
                message: message.unwrap_or(start.message.min(end.message)),
                approval: approval.unwrap_or(start.approval.min(end.approval)),
            },
            has_gap: if cursor == 0 {
                is_late || start.message > end.message
            } else {
                message.is_none() || approval.is_none()
            },
        };

        // An approval belongs to no conversation.
        let decisions = match key {
            None => approvals.events_after(batch.end.approval, limit)?,
            Some(_) => Vec::new(),
        };
        for event in &decisions {
            batch.has_gap |= event.number != batch.end.approval + 1;
            batch.end.approval = event.number;
            batch.events.push(approval_event(event, batch.end));
        }
        if key.is_none() && decisions.len() < limit && batch.end.approval < end.approval {
            (batch.has_gap, batch.end.approval) = (true, end.approval);
        }

        let scan = self.state.new_messages(batch.end.message, key, limit - decisions.len())?;
        for new in &scan.messages {
            batch.events.push(message_event(new, Position { message: new.first_id, ..batch.end }));
        }
        batch.end.message = scan.reached;
        batch.has_gap |= scan.has_gap;
        Ok(batch)
    }
}

impl Bridge {
    pub(super) fn poll_events(&self, arguments: &Arguments) -> ToolResult {
        let (cursor, key) = (cursor(arguments)?, arguments.optional_text("session_key")?);
        let batch = self.feed.after(&self.approvals, cursor, key, arguments.limit(20)?)?;
        let position = json!({"next_cursor": batch.end.cursor(), "gap": batch.has_gap});
        Ok(Json::with(position, "events", &batch.events))
    }

    pub(super) async fn wait_for_event(self: &Arc<Self>, arguments: &Arguments) -> ToolResult {
        let (mut cursor, key) =
            (cursor(arguments)?, arguments.optional_text("session_key")?.map(Arc::<str>::from));
        let deadline = Instant::now()
            + Duration::from_millis(arguments.integer("timeout_ms", 30_000, 0..=300_000)? as u64);
        let mut has_gap = false;
        loop {
            let key = key.clone();
            let next = move |it: &Self| it.feed.after(&it.approvals, cursor, key.as_deref(), 1);
            let mut batch = self.blocking(next).await?;
            (cursor, has_gap) = (batch.end.cursor(), has_gap || batch.has_gap);
            if let Some(event) = batch.events.pop() {
                let position = json!({"next_cursor": cursor, "gap": has_gap});
                return Ok(Json::with(position, "event", &event));
            }
            if Instant::now() >= deadline || self.input_ended.is_cancelled() {
                let timeout = json!({"event": null, "reason": "timeout", "next_cursor": cursor, "gap": has_gap});
                return Ok(timeout.into());
            }
            sleep(POLL_INTERVAL).await;
        }
    }
}

fn cursor(arguments: &Arguments) -> Result<i64, BridgeError> {
    arguments.integer("after_cursor", 0, 0..=10_i64.pow(18))
}

fn message_event(NewMessage { key, message, .. }: &NewMessage, position: Position) -> Json {
    let mut event = json!({
        "cursor": position.cursor(),
        "type": "message",
        "session_key": key,
        "role": message.role,
        "timestamp": format!("{:?}", message.timestamp),
        "message_id": message.id.to_string(),
    });
    message.write_text(&mut event, MAX_TEXT_CHARS);
    if let count @ 1.. = message.content.attachments().len() {
        event["attachments"] = count.into();
    }
    event.into()
}

fn approval_event(Event { resolves, entry, .. }: &Event, position: Position) -> Json {
    let kind = if *resolves { "approval_resolved" } else { "approval_requested" };
    let event = json!({"cursor": position.cursor(), "type": kind, "session_key": "", "approval_id": entry.id});
    match resolves {
        true => Json::with(event, "decision", &entry.decision),
        false => Json::with(event, "approval", &permissions::describe(entry)),
    }
}
