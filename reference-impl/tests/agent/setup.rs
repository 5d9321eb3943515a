//! A model that follows a script, and an agent with a few built-in tools.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use hermes_ref::agent::AgentError;
use hermes_ref::config::ModelConfig;
use hermes_ref::registry::{Origin, Tool, ToolCall};
use hermes_ref::rmcp::model::{CallToolResult, ContentBlock};
use hermes_ref::{Agent, Config, Home, Host, Registry};
use serde_json::{Value, json};
use wiremock::matchers::path;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::in_time;

pub(crate) const KEY: &str = "plainwords";

/// Gives the responses in order, and the last one from then on.
pub(crate) async fn model(script: Vec<ResponseTemplate>) -> MockServer {
    let (model, next) = (MockServer::builder().start().await, AtomicUsize::new(0));
    let respond = move |_: &Request| {
        script[next.fetch_add(1, Ordering::Relaxed).min(script.len() - 1)].clone()
    };
    Mock::given(path("/chat/completions")).respond_with(respond).mount(&model).await;
    model
}

pub(crate) async fn requests(model: &MockServer) -> Vec<Value> {
    let requests = model.received_requests().await.unwrap();
    requests.iter().map(|request| request.body_json().unwrap()).collect()
}

pub(crate) fn choice(choice: Value) -> ResponseTemplate {
    ResponseTemplate::new(200).set_body_json(json!({"choices": [choice]}))
}

pub(crate) fn says(text: &str) -> ResponseTemplate {
    choice(json!({"message": {"content": text}}))
}

pub(crate) fn calls(calls: &[Value]) -> ResponseTemplate {
    choice(json!({"message": {"tool_calls": calls}}))
}

pub(crate) fn call(id: &str, name: &str, arguments: impl Into<Value>) -> Value {
    json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments.into()}})
}

pub(crate) fn definition(name: &str, schema: Value) -> hermes_ref::rmcp::model::Tool {
    serde_json::from_value(json!({"name": name, "inputSchema": schema})).unwrap()
}

pub(crate) fn text(text: impl Into<String>) -> CallToolResult {
    CallToolResult::success(vec![ContentBlock::text(text)])
}

#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) registry: Registry,
    echoed: Arc<Mutex<Vec<Value>>>,
}

impl Setup {
    pub(crate) fn with_echo() -> Self {
        let setup = Self::default();
        setup.add(setup.echo("echo"));
        setup
    }

    /// A tool that records its arguments and returns them.
    pub(crate) fn echo(&self, name: &str) -> Tool {
        let echoed = Arc::clone(&self.echoed);
        Tool::new("test", definition(name, json!({})), move |call: ToolCall| {
            let arguments = Value::Object(call.arguments);
            echoed.lock().unwrap().push(arguments.clone());
            async move { Ok(text(arguments.to_string())) }
        })
    }

    pub(crate) fn add(&self, tool: Tool) {
        self.registry.register(&Origin::Builtin, tool).unwrap();
    }

    pub(crate) fn echoed(&self) -> Vec<Value> {
        self.echoed.lock().unwrap().clone()
    }

    pub(crate) async fn run(&self, model: &MockServer) -> Result<String, AgentError> {
        self.run_at(&model.uri()).await
    }

    pub(crate) async fn run_at(&self, url: &str) -> Result<String, AgentError> {
        let home = tempfile::tempdir().unwrap();
        let host = Host::start(Config::default(), &Home::at(home.path()), self.registry.clone());
        let mut endpoint = ModelConfig::new(url.parse().unwrap());
        endpoint.api_key = Some(KEY.to_owned());
        in_time(Agent::new(host, endpoint, "m").max_turns(4).run("Go.")).await
    }
}
