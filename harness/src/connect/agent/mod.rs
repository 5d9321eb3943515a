//! The model way in: the harness as an agent's language model.
//!
//! The agent's latest request is held until the story needs a call. Its tools are a listing, the
//! answer to it makes the calls, and the next request brings their results.

mod conversation;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use touchstone_fixtures::model::Endpoint;

use self::conversation::Conversation;
use crate::history::{Journal, NO_SUCH_TOOL, OfferedTool};
use crate::scenario::HostScenario;
use crate::subject::{NamedTool, Subject};

/// Some agents give up on a silent model after a minute.
const HEARTBEAT: Duration = Duration::from_secs(10);

pub(crate) struct Agent {
    endpoint: Endpoint,
    idle_tool: NamedTool,
    conversation: watch::Sender<Conversation>,
    _listener: AbortOnDropHandle<()>,
}

impl Agent {
    pub(crate) fn start(
        scenario: Arc<HostScenario>,
        subject: &Subject,
        journal: &Journal,
        scratch: &Path,
    ) -> io::Result<Self> {
        let (endpoint, mut turns) = Endpoint::start(HEARTBEAT)?;
        let conversation =
            watch::Sender::new(Conversation::new(scenario, journal.clone(), scratch.to_owned()));
        let shared = conversation.clone();
        let listener = tokio::spawn(async move {
            while let Some(turn) = turns.recv().await {
                shared.send_modify(|conversation| conversation.receive(turn));
            }
        });
        let idle_tool = subject.tool.clone().unwrap_or_else(|| NamedTool {
            name: NO_SUCH_TOOL.to_owned(),
            arguments: [("turn".to_owned(), "$TURN".into())].into_iter().collect(),
        });
        Ok(Self { endpoint, idle_tool, conversation, _listener: AbortOnDropHandle::new(listener) })
    }

    pub(crate) fn origin(&self) -> String {
        self.endpoint.origin()
    }

    /// Waits until the agent waits for its model.
    pub(crate) async fn await_turn(&self) {
        let _ = self.conversation.subscribe().wait_for(Conversation::is_our_turn).await;
    }

    /// The tools of a request that has been held may be out of date, so it takes a new one.
    pub(crate) async fn list(&self) -> Vec<OfferedTool> {
        self.await_turn().await;
        self.conversation.send_modify(|conversation| conversation.pass_turn(&self.idle_tool));
        self.await_turn().await;
        self.conversation.borrow().offers().to_vec()
    }

    pub(crate) fn add_call(&self, token: String, name: &str, arguments: Value) {
        self.conversation.send_modify(|it| it.add_call(Some(token), name, arguments));
    }

    pub(crate) fn make_calls(&self) {
        self.conversation.send_modify(Conversation::make_calls);
    }

    /// The model gives its final answer, now or when it is next asked.
    pub(crate) fn dismiss(&self) {
        self.conversation.send_modify(Conversation::finish);
    }
}
