//! Answers what a server asks of the host. One era sends these as requests, and the other as the
//! interim result of a call.
#![expect(deprecated, reason = "rmcp deprecates sampling, and servers still ask for it")]

mod chat;
mod content;
mod elicitation;
mod sampling;

use std::sync::Arc;

use rmcp::ErrorData;
use rmcp::model::{
    ClientCapabilities, CreateMessageRequestParams, CreateMessageResult, ElicitRequestParams,
    ElicitResult, ErrorCode, InputRequest,
};
use serde_json::{Value, json};

use self::sampling::Sampler;
use crate::config::{ElicitationConfig, ServerConfig};
use crate::surroundings::Surroundings;

/// Outlasts the server's connections, so that reconnecting lifts no limit.
pub(crate) struct Asks {
    server: String,
    sampler: Option<Sampler>,
    elicitation: ElicitationConfig,
    surroundings: Arc<Surroundings>,
}

impl Asks {
    pub(crate) fn new(config: &ServerConfig, surroundings: &Arc<Surroundings>) -> Self {
        Self {
            server: config.name.clone(),
            sampler: config
                .sampling
                .enabled
                .then(|| Sampler::new(&config.name, config.sampling.clone())),
            elicitation: config.elicitation.clone(),
            surroundings: Arc::clone(surroundings),
        }
    }

    pub(crate) fn capabilities(&self) -> ClientCapabilities {
        let mut declared = json!({});
        if let Some(sampler) =
            self.sampler.as_ref().filter(|_| self.surroundings.model.load().is_some())
        {
            declared["sampling"] =
                if sampler.allows_tools() { json!({"tools": {}}) } else { json!({}) };
        }
        if self.elicitation.enabled {
            // Empty means forms, to servers old and new.
            declared["elicitation"] = json!({});
        }
        serde_json::from_value(declared).unwrap_or_default()
    }

    pub(crate) async fn sample(
        &self,
        request: CreateMessageRequestParams,
    ) -> Result<CreateMessageResult, ErrorData> {
        let (Some(sampler), Some(model)) = (&self.sampler, self.surroundings.model.load_full())
        else {
            return Err(not_offered("sampling"));
        };
        let answer = sampler.sample(&model, &json!(request)).await;
        answer
            .and_then(|answer| serde_json::from_value(answer).map_err(|error| error.to_string()))
            .map_err(|reason| {
                let reason = touchstone_support::text::printable(&reason);
                tracing::warn!(
                    "MCP server '{}' gets no answer from the model: {reason}",
                    self.server
                );
                // The code that the specification gives for a rejected sampling request.
                ErrorData::new(ErrorCode(-1), reason, None)
            })
    }

    pub(crate) async fn elicit(
        &self,
        form: ElicitRequestParams,
    ) -> Result<ElicitResult, ErrorData> {
        if !self.elicitation.enabled {
            return Err(not_offered("elicitation"));
        }
        Ok(elicitation::ask(&self.surroundings, &self.server, form, self.elicitation.timeout).await)
    }

    pub(crate) async fn answer(&self, request: InputRequest) -> Result<Value, ErrorData> {
        match request {
            InputRequest::CreateMessage(request) => Ok(json!(self.sample(request.params).await?)),
            InputRequest::Elicitation(request) => Ok(json!(self.elicit(request.params).await?)),
            _ => Ok(json!({"roots": []})),
        }
    }
}

fn not_offered(what: &str) -> ErrorData {
    ErrorData::new(
        ErrorCode::METHOD_NOT_FOUND,
        format!("{what} is not enabled for this server"),
        None,
    )
}
