//! How replies over HTTP are read: the size limit, and the order of progress and result.

mod exact;
mod lists;
mod refusals;
mod server;
mod unreadable;

use hermes_ref::registry::ToolCall;
use serde_json::json;
use tokio::sync::mpsc;

use crate::in_time;
use crate::remote::mock;
use crate::remote::setup::{Setup, call};

#[tokio::test]
async fn a_reply_over_the_limit_fails_only_its_own_request() {
    let server = mock::server().await;
    let host = Setup::with_server(json!({"url": mock::url(&server)})).host().await;
    // With a log line, the reply is an event stream.
    for huge in [json!({"pad": 64 << 20}), json!({"pad": 64 << 20, "log": "first"})] {
        let error = call(&host, huge).await["error"].to_string();
        assert!(error.contains("over the limit of 64 MiB"), "{error}");
        assert_eq!(call(&host, json!({"say": "next"})).await, json!({"result": "next"}));
    }
    let methods: Vec<_> =
        mock::bodies(&server).await.iter().map(|it| it["method"].clone()).collect();
    assert_eq!(methods[..2], ["server/discover", "tools/list"]);
    assert_eq!(methods[2..], ["tools/call"; 4]);
}

/// On several threads, since that is where one message can overtake another.
#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn progress_that_comes_with_the_result_is_heard_whole_and_in_order() {
    let server = mock::server().await;
    let host = Setup::with_server(json!({"url": mock::url(&server)})).host().await;
    for _ in 0..20 {
        let (sender, mut reports) = mpsc::channel(64);
        let mut call = ToolCall::new([("steps".to_owned(), json!(30))].into_iter().collect());
        call.progress = Some(sender);
        in_time(host.registry().call(mock::TOOL, call)).await.unwrap();
        let heard = std::iter::from_fn(|| Some(reports.try_recv().ok()?.progress));
        assert_eq!(Vec::from_iter(heard), Vec::from_iter((1..=30).map(f64::from)));
    }
}
