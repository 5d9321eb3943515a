//! Calls through an agent: all that are ready go in one turn, and their results come back together.

use std::collections::VecDeque;

use serde_json::Value;
use tokio::time::Instant;

use super::Reply;
use crate::run::Model;

/// Each turn makes the next request longer, and some agents stop after a hundred.
const MAX_TURNS: u32 = 40;

pub(in crate::bench) struct Turns {
    pub(in crate::bench) model: Model,
    ended: VecDeque<Reply>,
    taken: u32,
}

impl Turns {
    pub(in crate::bench) fn new(model: Model) -> Self {
        Self { model, ended: VecDeque::new(), taken: 0 }
    }

    /// Whether further calls belong in a new conversation.
    pub(in crate::bench) fn are_spent(&self) -> bool {
        self.taken >= MAX_TURNS
    }

    pub(super) fn add_call(&self, id: u64, name: &str, arguments: Value) {
        self.model.add_call(id, name, arguments);
    }

    pub(super) async fn receive(&mut self) -> Reply {
        loop {
            if let Some(reply) = self.ended.pop_front() {
                return reply;
            }
            self.model.make_calls();
            let (results, at) = (self.model.results().await, Instant::now());
            self.taken += 1;
            let reply =
                |(id, text): (u64, String)| Reply { id, at, is_error: None, body: text.into() };
            self.ended.extend(results.into_iter().map(reply));
        }
    }
}
