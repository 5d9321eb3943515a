//! The tool registry: who may change a tool, and how calls are dispatched.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use hermes_ref::Registry;
use hermes_ref::registry::{Origin, RegistryError, Tool, ToolCall};
use hermes_ref::rmcp::model::{self, CallToolResult, ContentBlock};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

fn definition(name: &str) -> model::Tool {
    model::Tool::new(name.to_owned(), "A tool.", model::object(json!({"type": "object"})))
}

fn saying(name: &str, text: &'static str) -> Tool {
    Tool::new("set", definition(name), move |_| async move {
        Ok(CallToolResult::success(vec![ContentBlock::text(text)]))
    })
}

fn plugin(namespace: &str) -> Origin {
    Origin::Plugin(namespace.to_owned())
}

#[tokio::test]
async fn a_plugin_changes_anothers_tool_only_where_the_policy_admits_it() {
    let registry = Registry::new();
    registry.set_override_policy("trusted", true);
    registry.set_override_policy("trusted.sandboxed", false);
    registry.register(&Origin::Builtin, saying("terminal", "built in")).unwrap();

    for denied in ["unknown", "trusted_not", "trusted.sandboxed.inner"].map(plugin) {
        assert!(matches!(
            registry.replace(&denied, saying("terminal", "hijacked")),
            Err(RegistryError::Denied { .. })
        ));
        assert!(matches!(registry.remove(&denied, "terminal"), Err(RegistryError::Denied { .. })));
    }
    let unasked = registry.register(&plugin("trusted"), saying("terminal", "by accident"));
    assert_eq!(
        unasked.unwrap_err().to_string(),
        "the name terminal is already taken by a built-in tool"
    );
    assert_eq!(registry.dispatch("terminal", json!({})).await, json!({"result": "built in"}));

    registry.replace(&plugin("trusted.helpers"), saying("terminal", "replaced")).unwrap();
    assert_eq!(registry.dispatch("terminal", json!({})).await, json!({"result": "replaced"}));
    registry.remove(&plugin("trusted"), "terminal").unwrap();
    assert_eq!(
        registry.dispatch("terminal", json!({})).await,
        json!({"error": "Unknown tool: terminal"})
    );
}

#[test]
fn a_plugin_needs_no_leave_for_its_own_tools() {
    let registry = Registry::new();
    registry.register(&plugin("mine"), saying("note", "first")).unwrap();
    registry.register(&plugin("mine"), saying("note", "second")).unwrap();
    registry.remove(&plugin("mine"), "note").unwrap();
    assert_eq!(
        registry.remove(&plugin("mine"), "note"),
        Err(RegistryError::NotFound("note".to_owned()))
    );
}

#[tokio::test]
async fn an_unavailable_tool_is_neither_offered_nor_run() {
    let (registry, ready) = (Registry::new(), Arc::new(AtomicBool::new(false)));
    let check = Arc::clone(&ready);
    registry
        .register(
            &Origin::Builtin,
            saying("browser", "ran").available_if(move || check.load(Ordering::Relaxed)),
        )
        .unwrap();
    assert_eq!(registry.definitions(), Vec::<Value>::new());
    assert_eq!(
        registry.dispatch("browser", Value::Null).await,
        json!({"error": "Tool browser is not available at the moment."})
    );

    ready.store(true, Ordering::Relaxed);
    assert_eq!(
        (registry.definitions_in(&["set"]).len(), registry.definitions_in(&["other"]).len()),
        (1, 0)
    );
    assert_eq!(registry.dispatch("browser", Value::Null).await, json!({"result": "ran"}));
}

#[tokio::test]
async fn a_panic_and_bad_arguments_are_errors_for_the_model() {
    let registry = Registry::new();
    registry
        .register(
            &Origin::Builtin,
            Tool::new("set", definition("buggy"), |_| async { panic!("a bug in a tool") }),
        )
        .unwrap();
    assert_eq!(
        registry.dispatch("buggy", json!({})).await,
        json!({"error": "Tool execution failed: buggy panicked"})
    );
    assert_eq!(
        registry.dispatch("buggy", json!([1])).await,
        json!({"error": "Invalid arguments: they must be a JSON object"})
    );
}

#[tokio::test(start_paused = true)]
async fn a_batch_overlaps_what_it_may_and_replies_in_order() {
    let (registry, start) = (Registry::new(), Instant::now());
    let report_end = move |call: ToolCall| async move {
        sleep(Duration::from_secs(call.arguments["takes"].as_u64().unwrap())).await;
        Ok(CallToolResult::success(vec![ContentBlock::text(start.elapsed().as_secs().to_string())]))
    };
    for (toolset, name, parallel) in
        [("files", "read", true), ("files", "write", false), ("web", "fetch", false)]
    {
        registry
            .register(
                &Origin::Builtin,
                Tool::new(toolset, definition(name), report_end).parallel(parallel),
            )
            .unwrap();
    }

    let calls = [("read", 5), ("read", 2), ("write", 1), ("fetch", 1), ("missing", 0), ("read", 1)];
    let replies = registry
        .dispatch_batch(
            calls.map(|(name, takes)| (name.to_owned(), json!({"takes": takes}))).into(),
        )
        .await;
    let ends: Vec<_> = replies.iter().map(|reply| reply["result"].as_str()).collect();
    assert_eq!(ends, [Some("5"), Some("2"), Some("6"), Some("1"), None, Some("7")]);
}
