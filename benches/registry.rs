//! What the registry itself costs, as the number of tools grows.

use std::error::Error;

use criterion::{BenchmarkId, Criterion};
use hermes_ref::Registry;
use hermes_ref::registry::{Origin, RegistryError, Tool};
use hermes_ref::rmcp::model::{self, CallToolResult};
use serde_json::json;

fn registry_of(count: usize) -> Result<Registry, RegistryError> {
    let registry = Registry::new();
    for number in 0..count {
        let schema = model::object(json!({"type": "object"}));
        let definition = model::Tool::new(format!("tool_{number}"), "Does nothing.", schema);
        let handler = |_| async { Ok(CallToolResult::success(Vec::new())) };
        registry.register(&Origin::Builtin, Tool::new("bench", definition, handler))?;
    }
    Ok(registry)
}

fn main() -> Result<(), Box<dyn Error>> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut criterion = Criterion::default().configure_from_args();
    for count in [10, 100, 1000] {
        let registry = registry_of(count)?;
        criterion.bench_function(&format!("dispatch/{count}"), |bencher| {
            bencher.to_async(&runtime).iter(|| registry.dispatch("tool_0", json!({})));
        });
        criterion.bench_with_input(
            BenchmarkId::new("definitions", count),
            &registry,
            |bencher, registry| {
                bencher.iter(|| registry.definitions());
            },
        );
    }
    criterion.final_summary();
    Ok(())
}
