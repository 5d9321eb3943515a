//! The steps that only a bridge has: writes to its home, and following its events.

use std::time::Duration;

use serde_json::{Map, Value, json};
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep};
use touchstone_fixtures::home::{Change, Message};
use touchstone_fixtures::timing::Timing;

use super::player::Player;
use crate::history::Event;
use crate::judge::{CATCH_UP_ROUNDS, CATCH_UP_TEXT, DialogueStep, exchanges};
use crate::scenario::dialogue::Framing;
use crate::types::Role;

const POLL_PAUSE: Duration = Duration::from_millis(100);
/// A feed that has not run dry by then never will.
const MAX_PAGES: usize = 500;

impl Player<'_> {
    pub(super) async fn change(&self, changes: Vec<Change>) {
        let Some(home) = self.home.clone() else { return };
        let journal = self.journal.clone();
        let apply = move || {
            for change in changes {
                // First, so that no reply which it causes can come before it in the history.
                journal.record(Event::GatewayWrote { what: change.to_string() });
                if let Err(error) = home.apply(&change) {
                    journal.harness_error(format!("the gateway: {error}"));
                }
            }
        };
        let _ = spawn_blocking(apply).await;
    }

    /// The latest cursor that the bridge gave, or 0.
    pub(super) fn cursor(&self) -> Value {
        self.journal.read(|history| {
            let (all, _) = exchanges(history);
            let answers =
                all.iter().rev().filter_map(|exchange| exchange.answer(Role::Bridge).ok());
            let mut cursors = answers.flat_map(|answer| {
                [answer["event"]["cursor"].clone(), answer["next_cursor"].clone()]
            });
            cursors.find(Value::is_number).unwrap_or(0.into())
        })
    }

    /// Reads pages until one is empty, and goes on doing so until `is_done` or the time is up.
    /// A feed that keeps giving pages is not cut short by `limit`, which only bounds the wait.
    pub(super) async fn poll(
        &mut self,
        step: usize,
        mut arguments: Map<String, Value>,
        limit: Duration,
        is_done: impl Fn(&DialogueStep<'_>) -> bool,
    ) {
        let (deadline, mut pages, mut judged) = (Instant::now() + limit, 0, Value::Null);
        arguments.entry("after_cursor").or_insert_with(|| self.cursor());
        while pages < MAX_PAGES {
            let call = json!({"name": "events_poll", "arguments": arguments});
            let id =
                self.session.request(Some(step), "tools/call", call, &Framing::default()).await;
            let Ok(page) = self.session.answer(&id, Role::Bridge, Instant::now() + limit).await
            else {
                return;
            };
            let cursor = self.cursor();
            let has_moved =
                arguments.insert("after_cursor".to_owned(), cursor.clone()) != Some(cursor);
            if has_moved && page["events"].get(0).is_some() {
                (pages, judged) = (pages + 1, Value::Null);
                continue;
            }
            // Judging reads every page again, which takes long enough to pass for a stall.
            let is_news = judged != page;
            if Instant::now() >= deadline
                || is_news && self.journal.read(|history| is_done(&self.step_in(history, step)))
            {
                return;
            }
            judged = page;
            sleep(POLL_PAUSE).await;
        }
    }

    /// The first message may come in the midst of replayed history. The second comes after it.
    pub(super) async fn catch_up(&mut self, step: usize, limit: Duration) {
        self.poll(step, Map::new(), limit, |_| true).await;
        for round in 1..=CATCH_UP_ROUNDS {
            let text = format!("{CATCH_UP_TEXT} {step}.{round}");
            let message = Message { session: "sg_bare".to_owned(), text, ..Message::default() };
            self.change(vec![Change::Say(message), Change::Checkpoint]).await;
            self.poll(step, Map::new(), limit, |step| step.has_caught_up(round)).await;
        }
        // A bridge that is still reading these messages would see the next write by luck.
        sleep(self.judge.timings.get(Timing::Settle)).await;
    }
}
