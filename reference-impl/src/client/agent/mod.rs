//! An agent's main loop: ask the model, run the tools that it calls, and ask again.
//!
//! ```no_run
//! use hermes_ref::{Agent, Config, Home, Host, Registry};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let home = Home::from_env()?;
//! let config = Config::load(&home)?;
//! let endpoint = config.agent.endpoint.clone()?.ok_or("no model is configured")?;
//! let host = Host::start(config, &home, Registry::new());
//! let answer = Agent::new(host.clone(), endpoint, "llama3.2").run("What time is it?").await;
//! host.shutdown().await;
//! println!("{}", answer?);
//! # Ok(())
//! # }
//! ```

mod conversation;
mod retry;

use serde_json::Value;

use self::conversation::{Call, Conversation, Turn};
use super::Host;
use super::model::{Model, Toolset};
use crate::config::{AgentConfig, ModelConfig};
use crate::registry::{Reply, ToolCall};

/// Lets a model work with the tools in a [`Host`]'s registry.
pub struct Agent {
    host: Host,
    model: Model,
    model_name: String,
    max_turns: u32,
    attempts: u32,
}

/// Why a run ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AgentError {
    /// The model was still calling tools at this limit of turns. The last calls were not made,
    /// since nobody would have read their results.
    #[error("the model was still calling tools at the turn limit of {0}")]
    TurnLimit(u32),
    /// The model gave no completion, even after any retries. The text holds no secret.
    #[error("{0}")]
    Model(String),
}

impl Agent {
    /// An agent that asks `endpoint` for the model `model_name`, with Hermes' default limits.
    pub fn new(host: Host, endpoint: ModelConfig, model_name: impl Into<String>) -> Self {
        let AgentConfig { max_turns, attempts, .. } = AgentConfig::default();
        let (model, model_name) = (Model::new(endpoint), model_name.into());
        Self { host, model, model_name, max_turns, attempts }
    }

    /// How often the model is asked in one run.
    pub fn max_turns(self, max_turns: u32) -> Self {
        Self { max_turns, ..self }
    }

    /// How often a request is tried in all, if it fails with a transient error.
    pub fn attempts(self, attempts: u32) -> Self {
        Self { attempts, ..self }
    }

    /// Waits for the host's discovery, and then runs until the model answers without calling a
    /// tool. Dropping the future cancels the calls that are under way.
    pub async fn run(&self, prompt: &str) -> Result<String, AgentError> {
        self.host.discovered().await;
        let mut conversation = Conversation::new(prompt);
        let mut toolset = Toolset::new(&self.model.config, &self.model_name);
        for turn in 1..=self.max_turns {
            self.host.registry().refresh().await;
            // Taken afresh for every request, so that the model sees a change within the run.
            let request = |toolset: &mut Toolset| {
                let tools = toolset.offer(self.host.registry().marked_definitions());
                conversation.request(&self.model_name, &tools)
            };
            let completion =
                retry::complete(&self.model, self.attempts, &mut toolset, request).await?;
            match conversation.read_completion(&completion) {
                Turn::Answer(text) => return Ok(text),
                Turn::Calls(_) if turn == self.max_turns => break,
                Turn::Calls(calls) => {
                    self.run_calls(&mut conversation, calls, toolset.load(&completion)).await;
                    self.host.wait_for_relisting().await;
                }
            }
        }
        Err(AgentError::TurnLimit(self.max_turns))
    }

    /// Runs the calls of one turn as a batch, and adds their replies in the order of the calls.
    /// `loads` has, for each call, its reply if it only asked for more tools.
    async fn run_calls(
        &self,
        conversation: &mut Conversation,
        calls: Vec<Call>,
        loads: Vec<Option<Value>>,
    ) {
        let (mut batch, mut answered) = (Vec::new(), Vec::new());
        for (Call { id, request }, load) in calls.into_iter().zip(loads) {
            let reply = match (load, request) {
                (Some(load), _) => Some(load.to_string()),
                (None, Err(error)) => Some(Reply::Error(error.to_string()).to_string()),
                (None, Ok((name, arguments))) => {
                    tracing::debug!("the model calls {name}");
                    self.host.wait_for_tool(&name).await;
                    batch.push((name, Ok(ToolCall::from_raw(arguments))));
                    None
                }
            };
            answered.push((id, reply));
        }
        let replies = self.host.registry().reply_to_batch(batch).await;
        let mut replies = replies.into_iter().map(|reply| reply.to_string());
        for (id, reply) in answered {
            conversation.add_reply(&id, &reply.or_else(|| replies.next()).unwrap_or_default());
        }
    }
}
