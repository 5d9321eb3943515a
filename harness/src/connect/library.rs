//! The reference as a library in this process, with its fake servers on in-memory pipes. That is
//! what lets a simulation run on a paused clock. If a server has questions, the calls come from
//! several clients of the gateway.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use hermes_ref::config::{ConfigError, ServerConfig, Variables};
use hermes_ref::registry::ToolCall;
use hermes_ref::rmcp::model;
use hermes_ref::{Config, Handlers, Home, Registry};
use serde_json::{Value, json};
use touchstone_fixtures::script::Action;
use touchstone_fixtures::{FakeServers, json};

use super::client::RequestError;
use super::gateway_clients::GatewayClients;
use super::host::{self, Awaited, Host};
use super::{call_result, names};
use crate::history::{Journal, OfferedTool};
use crate::scenario::{self, HostScenario, Reads, Step};
use crate::subject::ServerEntries;

/// Its home, which cannot exist, since a simulation must touch no file.
const NO_FOLDER: &str = "/dev/null/no-folder";
const MAX_CACHED_ENTRIES: usize = 4096;

struct Library {
    host: hermes_ref::Host,
    clients: Option<GatewayClients>,
    scenario: Arc<HostScenario>,
    journal: Journal,
    /// Copying the schemas is most of the cost of a listing, so it is done only if a check reads them.
    lists_schemas: bool,
}

/// Starts the reference with its defaults, but for `shared`.
pub(crate) fn embed_reference(
    entries: ServerEntries,
    fakes: Arc<FakeServers>,
    scenario: &Arc<HostScenario>,
    journal: &Journal,
) -> io::Result<Box<dyn Host>> {
    let handlers = Handlers::default()
        .on_launch(move |server, _| fakes.launch(server).ok_or(io::ErrorKind::NotFound.into()));
    let config = config(entries, scenario).map_err(io::Error::other)?;
    let home = Home::at(NO_FOLDER);
    let host = hermes_ref::Host::start_with(config, &home, Registry::new(), handlers);
    let rules = scenario.servers.values().flat_map(|server| &server.script);
    let has_questions =
        rules.flat_map(|rule| rule.actions.iter()).any(|it| matches!(it, Action::Ask(_)));
    Ok(Box::new(Library {
        clients: has_questions.then(|| GatewayClients::start(&host, journal, NO_FOLDER)),
        host,
        scenario: Arc::clone(scenario),
        journal: journal.clone(),
        lists_schemas: scenario
            .steps
            .iter()
            .flat_map(Step::checks)
            .any(|it| it.reads(Reads::Schemas)),
    }))
}

impl Host for Library {
    fn awaited(&self) -> Awaited {
        Awaited { start: "start", list: "answer `tools/list`" }
    }

    fn start(&self) -> BoxFuture<'_, Result<(), RequestError>> {
        ready(Ok(())).boxed()
    }

    fn list_tools(&self) -> BoxFuture<'_, Result<Vec<OfferedTool>, RequestError>> {
        let offer = |tool: model::Tool| {
            let schema = self.lists_schemas.then(|| Arc::unwrap_or_clone(tool.input_schema));
            let mut definition = json!({"name": tool.name, "description": tool.description});
            definition["inputSchema"] = schema.into();
            names::offer(None, definition, &self.scenario)
        };
        Box::pin(async move {
            self.host.discovered().await;
            Ok(self.host.registry().tools().into_iter().map(offer).collect())
        })
    }

    fn call_tool(&self, call: host::ToolCall) {
        if let Some(clients) = &self.clients {
            return clients.call(call);
        }
        let host::ToolCall { token, name, arguments, .. } = call;
        let (registry, journal) = (self.host.registry().clone(), self.journal.clone());
        tokio::spawn(async move {
            let (text, plain) = (json::with_raw_values(&arguments), arguments.to_string());
            // Only as text can the library be given a number that a `Value` would round.
            let reply = if text != plain {
                from_model_reply(&registry.dispatch_json(&name, &text).await)
            } else {
                let outcome = registry.call(&name, ToolCall::new(model::object(arguments))).await;
                outcome.map(|result| json!(result)).map_err(|error| error.to_string().into())
            };
            let reply = reply.map_err(|why| RequestError::Rejected(json!({"message": why})));
            journal.record(call_result::call_ended(token, reply, Path::new(NO_FOLDER)));
        });
    }

    fn reload(&self, entries: ServerEntries) -> BoxFuture<'_, ()> {
        Box::pin(async {
            match config(entries, &self.scenario) {
                Ok(config) => self.host.reconfigure(config).await,
                Err(error) => self.journal.harness_error(error),
            }
        })
    }

    fn end_input(&self) -> BoxFuture<'_, ()> {
        self.host.shutdown().boxed()
    }
}

/// The result or the error in what the library would give a model.
fn from_model_reply(text: &str) -> Result<Value, Value> {
    let mut reply = json::exact(text.as_bytes()).filter(Value::is_object).ok_or(text)?;
    let (content, structured) = match reply["result"].take() {
        Value::Null => return Err(reply["error"].take()),
        Value::String(text) => {
            (json!([{"type": "text", "text": text}]), reply["structuredContent"].take())
        }
        structured => (json!([]), structured),
    };
    let mut result = json!({"content": content});
    if !structured.is_null() {
        result["structuredContent"] = structured;
    }
    Ok(result)
}

fn config(entries: ServerEntries, scenario: &HostScenario) -> Result<Config, ConfigError> {
    thread_local! {
        // Entries recur, and reading them is a good part of a schedule's time.
        static KNOWN: RefCell<HashMap<String, Vec<ServerConfig>>> = RefCell::default();
    }
    let mut config = Config::default();
    for entry in entries {
        let text = format!(r#"{{"mcp_servers": {}}}"#, Value::from_iter([entry]));
        let mut known = KNOWN.take();
        if known.len() == MAX_CACHED_ENTRIES {
            known.clear();
        }
        if !known.contains_key(&text) {
            let parsed = Config::parse(&text, Path::new("config.yaml"), &Variables::default())?;
            known.insert(text.clone(), parsed.servers);
        }
        config.servers.extend_from_slice(&known[&text]);
        KNOWN.set(known);
    }
    // A step acts on one process, so such a server must not run once for each client.
    for step in scenario.steps.iter() {
        if let scenario::Action::Inject { server, .. } = &step.action {
            config
                .servers
                .iter_mut()
                .filter(|it| it.name == *server)
                .for_each(|it| it.shared = true);
        }
    }
    Ok(config)
}
