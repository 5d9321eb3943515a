//! The reference as built-in subjects. Nothing else in the harness knows of `hermes-ref`.

use std::cell::RefCell;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{env, io};

use hermes_ref::config::{ServerConfig, Variables};
use hermes_ref::registry::{Origin, Tool, ToolCall};
use hermes_ref::rmcp::model::{self, CallToolResult, ContentBlock};
use hermes_ref::{Config, Handlers, Home, Host, Registry, cli, keeper};
use serde_json::{Value, json};
use touchstone_fixtures::FakeServers;
use touchstone_fixtures::timing::{Timing, Timings};

use super::setup::BUILTINS_VARIABLE;
use super::{Builtin, ServerEntries};
use crate::types::memo::Memo;

/// The argument that `subjects/reference/subject.yaml` passes.
const FLAG: &str = "__reference";
/// The one that `subjects/reference-bridge/subject.yaml` passes.
const BRIDGE_FLAG: &str = "__reference-bridge";

/// The one that `subjects/reference-agent/subject.yaml` passes.
const AGENT_FLAG: &str = "__reference-agent";

/// Acts as `hermes-ref run`, `mcp gateway` or `mcp serve`, or as a helper, if this process was started so.
pub(crate) fn run_if_requested() -> Option<ExitCode> {
    keeper::run_if_requested().or_else(|| match env::args_os().nth(1)?.to_str()? {
        FLAG => Some(cli::run_gateway(registry_with_builtins())),
        AGENT_FLAG => Some(cli::run_agent(registry_with_builtins(), env::args_os().skip(2))),
        BRIDGE_FLAG => Some(cli::run_bridge()),
        _ => None,
    })
}

fn registry_with_builtins() -> Registry {
    let registry = Registry::new();
    let builtins: Option<Vec<Builtin>> =
        env::var(BUILTINS_VARIABLE).ok().and_then(|list| serde_json::from_str(&list).ok());
    for Builtin { name, description, result } in builtins.unwrap_or_default() {
        let definition =
            model::Tool::new(name, description, model::object(json!({"type": "object"})));
        let answer = move |_| {
            std::future::ready(Ok(CallToolResult::success(vec![ContentBlock::text(&result)])))
        };
        let _ = registry.register(&Origin::Builtin, Tool::new("builtin", definition, answer));
    }
    registry
}

/// The home of a [`Library`], which must have no cause to touch a file.
pub(crate) const NO_FOLDER: &str = "/dev/null/no-folder";

/// The reference in this process, with its defaults, and with fakes on in-memory pipes.
pub(crate) struct Library {
    host: Host,
    lists_schemas: bool,
}

impl Library {
    /// Hermes' defaults, which [`Timings::default`] has but for these. No load can delay a library
    /// on a paused clock, so it gets little grace.
    pub(crate) fn timings() -> Timings {
        let seconds = [
            (Timing::Timeout, 300),
            (Timing::ConnectTimeout, 60),
            (Timing::Idle, 120),
            (Timing::Grace, 1),
        ];
        let set = |all: Timings, (timing, length)| all.with(timing, Duration::from_secs(length));
        seconds.into_iter().fold(Timings::default(), set)
    }

    /// Copying the schemas is most of the cost of a listing, so they can be left out.
    pub(crate) fn start(
        entries: ServerEntries,
        fakes: Arc<FakeServers>,
        lists_schemas: bool,
    ) -> Result<Self, String> {
        let handlers = Handlers::default()
            .on_launch(move |server, _| fakes.launch(server).ok_or(io::ErrorKind::NotFound.into()));
        let host =
            Host::start_with(config(entries)?, &Home::at(NO_FOLDER), Registry::new(), handlers);
        Ok(Self { host, lists_schemas })
    }

    /// What `read` makes of each tool's name, description and schema.
    pub(crate) async fn list<T>(&self, read: impl Fn(&str, &str, Value) -> T) -> Vec<T> {
        self.host.discovered().await;
        let read = |tool: model::Tool| {
            let schema = self.lists_schemas.then(|| Arc::unwrap_or_clone(tool.input_schema));
            read(&tool.name, tool.description.as_deref().unwrap_or_default(), schema.into())
        };
        self.host.registry().tools().into_iter().map(read).collect()
    }

    pub(crate) fn call(
        &self,
        name: &str,
        arguments: Value,
    ) -> impl Future<Output = Result<Value, String>> + use<> {
        let (registry, name) = (self.host.registry().clone(), name.to_owned());
        async move {
            let outcome = registry.call(&name, ToolCall::new(model::object(arguments))).await;
            outcome.map(|result| json!(result)).map_err(|error| error.to_string())
        }
    }

    pub(crate) async fn reload(&self, entries: ServerEntries) -> Result<(), String> {
        self.host.reconfigure(config(entries)?).await;
        Ok(())
    }

    pub(crate) async fn shut_down(&self) {
        self.host.shutdown().await;
    }
}

fn config(entries: ServerEntries) -> Result<Config, String> {
    thread_local! {
        // Entries recur, and reading them is a good part of a schedule's time.
        static KNOWN: RefCell<Memo<Vec<ServerConfig>>> = RefCell::default();
    }
    let mut config = Config::default();
    for entry in entries {
        let text = format!(r#"{{"mcp_servers": {}}}"#, Value::from_iter([entry]));
        let parse = || {
            Config::parse(&text, Path::new("config.yaml"), &Variables::default())
                .map(|config| config.servers)
                .map_err(|error| error.to_string())
        };
        config.servers.extend(KNOWN.with_borrow_mut(|known| known.get_or_try(&text, parse))?);
    }
    Ok(config)
}
