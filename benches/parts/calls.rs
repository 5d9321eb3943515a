//! One call of 16 bytes, through more and more layers.

use criterion::Criterion;
use serde_json::json;
use touchstone_benches::Outcome;
use touchstone_benches::clients::{BareRmcp, Library, RawPipe, home_with};
use touchstone_fixtures::echo::{Echo, HANG, Monitor, TEXT};

use crate::{TOOL_COUNTS, must};

pub(crate) fn measure(criterion: &mut Criterion) -> Outcome<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut pipe = RawPipe::start()?;
    criterion.bench_function("call/raw pipe", |bencher| bencher.iter(|| must(pipe.call())));

    let rmcp = runtime.block_on(BareRmcp::start())?;
    criterion.bench_function("call/bare rmcp", |bencher| {
        bencher.to_async(&runtime).iter(async || must(rmcp.call().await));
    });

    for tools in [2].into_iter().chain(TOOL_COUNTS) {
        let home = home_with(tools, json!({}))?;
        let library = runtime.block_on(Library::start(&home))?;
        criterion.bench_function(&format!("call/registry/{tools} tools"), |bencher| {
            bencher.to_async(&runtime).iter(async || must(library.call().await));
        });
        runtime.block_on(library.host.shutdown());
    }

    let folder = tempfile::tempdir()?;
    let (mut echo, socket) = (Echo::default(), folder.path().join("monitor.sock"));
    let monitor = runtime.block_on(async { Monitor::open(&socket) })?;
    echo.monitor = Some(socket);
    let breaker = json!({"threshold": 1, "cooldown_seconds": 86_400});
    let home = home_with(2, json!({"args": echo.arguments(), "timeout": 0.2, "breaker": breaker}))?;
    let library = runtime.block_on(Library::start(&home))?;
    let hang = format!("mcp__s__{}", echo.tool_name(HANG));
    runtime.block_on(library.host.registry().dispatch(&hang, json!({TEXT: ""})));
    monitor.release();
    criterion.bench_function("call/open breaker", |bencher| {
        bencher.to_async(&runtime).iter(async || {
            let reply = library.dispatch().await;
            assert!(
                reply["error"].as_str().is_some_and(|it| it.contains("Do NOT retry")),
                "{reply}"
            );
        });
    });
    runtime.block_on(library.host.shutdown());
    Ok(())
}
