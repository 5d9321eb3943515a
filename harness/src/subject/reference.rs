//! The reference as built-in subjects: the `touchstone` binary can run as `hermes-ref`.

use std::env;
use std::process::ExitCode;

use hermes_ref::registry::{Origin, Tool};
use hermes_ref::rmcp::model::{self, CallToolResult, ContentBlock};
use hermes_ref::{Registry, cli, keeper};
use serde_json::json;

use super::scratch::{BUILTINS_VARIABLE, Builtin};

/// The argument that `subjects/reference/subject.yaml` passes.
const FLAG: &str = "__reference";
/// The one that `subjects/reference-bridge/subject.yaml` passes.
const BRIDGE_FLAG: &str = "__reference-bridge";

/// The one that `subjects/reference-agent/subject.yaml` passes.
const AGENT_FLAG: &str = "__reference-agent";

/// Acts as `hermes-ref run`, `mcp gateway` or `mcp serve`, or as a helper, if this process was started so.
pub(super) fn run_if_requested() -> Option<ExitCode> {
    keeper::run_if_requested().or_else(|| match env::args_os().nth(1)?.to_str()? {
        FLAG => Some(cli::run_gateway_with(registry_with_builtins(), env::args_os().skip(2))),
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
