//! Answers what a server asks of the host: sampling, elicitation and roots. A legacy server sends
//! these as requests, and a modern one inside an `input_required` result.
//!
//! The gateway's client answers if it can. Otherwise the configured model or a bridge does.
#![expect(deprecated, reason = "rmcp deprecates sampling, and servers still ask for it")]

mod chat;
mod content;
mod elicitation;
mod error;
mod sampling;

use std::sync::Arc;
use std::time::Duration;

use rmcp::ErrorData;
use rmcp::model::{CreateMessageRequestParams, ErrorCode};
use serde_json::{Value, json};

use self::sampling::Sampler;
use super::clients::Clients;
use super::context::HostContext;
use crate::config::{ElicitationConfig, ServerConfig};
use crate::json::{self, RawJson};
use crate::rpc::names::{ELICITATION, LIST_ROOTS, RELATED_TASK, SAMPLING};
use crate::rpc::{Capabilities, Capability, Downstream, Reply};

/// Answers one server's requests. It outlasts the connections, so that reconnecting resets no
/// limit.
pub(crate) struct ServerRequests {
    pub(crate) server: String,
    /// The deadline of a call to the server.
    pub(crate) timeout: Duration,
    sampler: Option<Sampler>,
    elicitation: ElicitationConfig,
    context: Arc<HostContext>,
}

impl ServerRequests {
    pub(crate) fn new(config: &ServerConfig, context: &Arc<HostContext>) -> Self {
        let sampler = || Sampler::new(&config.name, config.sampling.clone());
        Self {
            server: config.name.clone(),
            timeout: config.timeout,
            sampler: config.sampling.enabled.then(sampler),
            elicitation: config.elicitation.clone(),
            context: Arc::clone(context),
        }
    }

    pub(crate) fn clients(&self) -> &Clients {
        &self.context.clients
    }

    /// What to declare in `initialize`, for all the clients so far.
    pub(crate) fn legacy_capabilities(&self) -> Capabilities {
        let all = self.offer(self.clients().declared(), true).with_tasks_extension(false);
        if !all.has(Capability::Roots) {
            return all;
        }
        // The host itself announces a change when the roots become those of another client.
        Capabilities::new(r#"{"roots":{"listChanged":true}}"#).union(&all)
    }

    /// What to declare in a modern request for `client`. A server that `has_own_bridge` is another
    /// `hermes-ref`, and keeps its forms unless somebody here can answer them.
    pub(crate) fn modern_capabilities(
        &self,
        client: Capabilities,
        has_tasks: bool,
        has_own_bridge: bool,
    ) -> Capabilities {
        let HostContext { handlers, approvals, .. } = &*self.context;
        let takes_forms =
            !has_own_bridge || handlers.elicitation.is_some() || approvals.has_bridge();
        self.offer(client, takes_forms).without("tasks").with_tasks_extension(has_tasks)
    }

    /// Whether `client` is the one to answer this request.
    pub(crate) fn goes_to(&self, client: &dyn Downstream, method: &str, params: &RawJson) -> bool {
        let is_allowed = match method {
            SAMPLING => self.sampler.is_some(),
            ELICITATION => self.elicitation.enabled,
            LIST_ROOTS => true,
            _ => !client.is_modern(),
        };
        is_allowed && client.capabilities().allows(method, params)
    }

    /// `client` is the one whose request has caused the server's.
    pub(crate) async fn answer(
        &self,
        method: &str,
        params: &RawJson,
        client: Option<&dyn Downstream>,
    ) -> Reply {
        if let Some(client) = client.filter(|client| self.goes_to(*client, method, params)) {
            let asked = client.ask(&self.server, method, params);
            let cancel = |_| Some(Ok(RawJson::new(r#"{"action":"cancel"}"#)));
            let reply = match method {
                ELICITATION => tokio::time::timeout(self.elicitation.timeout, asked)
                    .await
                    .unwrap_or_else(cancel),
                _ => asked.await,
            };
            if let Some(reply) = reply {
                return reply;
            }
        }
        let mut answer = self.serve(method, params.as_str()).await?;
        if let Some(Ok(related)) =
            json::at(params.as_str(), &["_meta", RELATED_TASK]).map(json::to_marked_value)
        {
            answer["_meta"][RELATED_TASK] = related;
        }
        Ok(RawJson::new(json::to_unmarked_text(&answer)))
    }

    /// What `client` can do and the config allows, and what the host can do without it.
    fn offer(&self, mut client: Capabilities, takes_forms: bool) -> Capabilities {
        let mut own = String::new();
        match &self.sampler {
            None => client = client.without("sampling"),
            Some(_) if self.context.model.load().is_none() => {}
            Some(sampler) if sampler.allows_tools() => own += r#","sampling":{"tools":{}}"#,
            Some(_) => own += r#","sampling":{}"#,
        }
        if !self.elicitation.enabled {
            client = client.without("elicitation");
        } else if takes_forms {
            // Empty means forms, to servers old and new.
            own += r#","elicitation":{}"#;
        }
        client.union(&Capabilities::new(&json::object_of(own)))
    }

    /// The answer has marked numbers.
    async fn serve(&self, method: &str, params: &str) -> Result<Value, ErrorData> {
        match method {
            SAMPLING => self.sample(params).await,
            ELICITATION if self.elicitation.enabled => {
                let timeout = self.elicitation.timeout;
                Ok(json!(elicitation::ask(&self.context, &self.server, params, timeout).await?))
            }
            ELICITATION => Err(not_enabled("elicitation")),
            // A modern server gets this too, since a refusal would cost the whole call.
            LIST_ROOTS => Ok(json!({"roots": []})),
            _ => Err(ErrorData::new(ErrorCode::METHOD_NOT_FOUND, method.to_owned(), None)),
        }
    }

    async fn sample(&self, params: &str) -> Result<Value, ErrorData> {
        let (Some(sampler), Some(model)) = (&self.sampler, self.context.model.load_full()) else {
            return Err(not_enabled("sampling"));
        };
        json::from_rounded::<CreateMessageRequestParams>(params).map_err(invalid_params)?;
        let request = json::to_marked_value(params).map_err(invalid_params)?;
        sampler.sample(&model, &request).await.map_err(|error| {
            let reason = touchstone_support::text::printable(&error.to_string());
            tracing::warn!("MCP server '{}' gets no answer from the model: {reason}", self.server);
            // The code that the specification gives for a rejected sampling request.
            ErrorData::new(ErrorCode(-1), reason, None)
        })
    }
}

fn invalid_params(reason: impl ToString) -> ErrorData {
    ErrorData::invalid_params(reason.to_string(), None)
}

fn not_enabled(what: &str) -> ErrorData {
    let message = format!("{what} is not enabled for this server");
    ErrorData::new(ErrorCode::METHOD_NOT_FOUND, message, None)
}
