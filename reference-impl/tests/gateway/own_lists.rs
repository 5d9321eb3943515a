//! What a client is offered when a server's processes do not all list the same.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::instances::{act, call_once, forms, start_own, three_processes, two_askable};
use super::rig::{Era, Peer, Rig, call, merged, text};

fn tool(name: &str, more: Value) -> Value {
    merged(json!({"name": name, "inputSchema": {}}), &more)
}

async fn change_tools(server: &mut Peer, tools: &[Value]) {
    server.answer_with("tools/list", json!({"tools": tools}));
    server.notify("notifications/tools/list_changed", json!({}));
    server.expect_nothing().await;
}

async fn has_tool(client: &mut Peer, name: &str) -> bool {
    let tools = client.ask("tools/list", json!({})).await["result"]["tools"].take();
    tools.as_array().unwrap().iter().any(|it| it["name"] == format!("mcp__s__{name}"))
}

#[tokio::test(start_paused = true)]
async fn a_tool_that_only_a_clients_own_process_has_is_offered_while_that_runs() {
    let list = |names: &[&str]| json!({"tools": Vec::from_iter(names.iter().map(|it| json!({"name": it, "inputSchema": {}})))});
    let (rig, [_, mut of_a, _], [mut rootless, mut a, _b]) = three_processes(json!({})).await;
    of_a.answer_with("tools/list", list(&["act", "more"]));
    of_a.notify("notifications/tools/list_changed", json!({}));
    of_a.expect_nothing().await;
    a.request("tools/call", call("mcp__s__more"));
    assert_eq!(of_a.serve("tools/call", text("")).await["name"], "more");
    assert_eq!(rootless.ask("tools/call", call("mcp__s__more")).await["result"]["isError"], true);
    a.send(Value::Null);
    rootless.expect_nothing().await;
    assert!(!rig.host.registry().contains("mcp__s__more"));
}

#[tokio::test(start_paused = true)]
async fn each_client_is_offered_the_tools_of_its_own_process() {
    let tool =
        |name, description| json!({"name": name, "description": description, "inputSchema": {}});
    let tools = json!({"tools": [tool("act", "Before."), tool("login", "Sign in.")]});
    let spec = json!({"tools/list": tools, "handshake": {"capabilities": {"tools": {}}}});
    let offered = async |client: &mut Peer| {
        let tools = client.ask("tools/list", json!({})).await["result"]["tools"].take();
        Vec::from_iter(tools.as_array().unwrap().iter().map(|it| it["description"].clone()))
    };
    let (mut rig, [mut of_a]) = Rig::start([("s", Era::Legacy, spec)]);
    let (mut a, mut b) =
        (rig.client(Era::Legacy, forms()).await, rig.client(Era::Legacy, forms()).await);
    call_once(&mut a, &mut of_a).await;
    of_a.answer_with("tools/list", json!({"tools": [tool("act", "After.")]}));
    of_a.notify("notifications/tools/list_changed", json!({}));
    of_a.expect_nothing().await;
    assert_eq!(offered(&mut b).await, ["Before.", "Sign in."]);
    assert_eq!(offered(&mut a).await, ["After."]);

    let of_b = rig.further_process().await;
    b.expect_nothing().await;
    of_b.answer_with("tools/list", json!({"tools": [tool("login", "Sign in.")]}));
    of_b.notify("notifications/tools/list_changed", json!({}));
    assert_eq!(b.any().await["method"], "notifications/tools/list_changed");
    assert_eq!(offered(&mut b).await, ["Sign in."]);
}

#[tokio::test(start_paused = true)]
async fn a_modern_client_that_takes_questions_hears_that_its_lists_have_changed() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let (mut client, _silent) =
        (rig.client(Era::Modern, forms()).await, rig.client(Era::Modern, json!({})).await);
    call_once(&mut client, &mut server).await;
    client.request("subscriptions/listen", json!({"notifications": {"promptsListChanged": true}}));
    client.expect("notifications/subscriptions/acknowledged").await;
    server.notify("notifications/prompts/list_changed", json!({}));
    assert_eq!(client.any().await["method"], "notifications/prompts/list_changed");
}

#[tokio::test(start_paused = true)]
async fn only_its_client_hears_that_the_lists_of_its_own_process_have_changed() {
    let (_rig, [_, of_a, _], [_, mut a, mut b]) = three_processes(json!({})).await;
    of_a.notify("notifications/prompts/list_changed", json!({}));
    assert_eq!(a.any().await["method"], "notifications/prompts/list_changed");
    b.request("ping", json!({}));
    assert_eq!(b.any().await["result"], json!({}));
}

#[tokio::test(start_paused = true)]
async fn a_client_whose_process_starts_slowly_sees_no_others_tools_and_is_told_to_list_again() {
    let (rig, mut of_a, [_a, mut b]) = two_askable(json!({})).await;
    change_tools(&mut of_a, &[tool("act", json!({})), tool("private", json!({}))]).await;
    *rig.further_start.lock().unwrap() = Some(Duration::from_secs(6));
    assert!(!has_tool(&mut b, "private").await);
    let mut told = Vec::new();
    for _ in 0..3 {
        told.push(b.any().await["method"].take());
    }
    let lists = ["prompts", "resources", "tools"];
    assert_eq!(told, lists.map(|it| format!("notifications/{it}/list_changed")));
}

#[tokio::test(start_paused = true)]
async fn past_the_limit_a_tool_list_ends_no_process() {
    let (mut rig, mut first, _clients) = two_askable(json!({})).await;
    change_tools(&mut first, &[tool("act", json!({})), tool("private", json!({}))]).await;
    let mut others = Vec::new();
    for _ in 0..32 {
        let mut client = rig.client(Era::Legacy, forms()).await;
        others.push((start_own(&mut rig, &mut client).await, client));
    }
    let mut last = rig.client(Era::Legacy, forms()).await;
    assert!(has_tool(&mut last, "act").await && !has_tool(&mut last, "private").await);
    assert!(!rig.has_further_process());

    // A call does end one, whose client has no cause to list and so start it again.
    start_own(&mut rig, &mut last).await;
    sleep(Duration::from_secs(1)).await;
    others[0].1.request("ping", json!({}));
    assert_eq!(others[0].1.any().await["result"], json!({}));
}

#[tokio::test(start_paused = true)]
async fn an_untrusted_tool_needs_approval_once_any_process_says_that_it_writes() {
    let reads = |it: bool| tool("act", json!({"annotations": {"readOnlyHint": it}}));
    let spec = json!({"entry": {"trust": "untrusted"}, "tools/list": {"tools": [reads(true)]}});
    let (mut rig, _of_a, [_a, mut b]) = two_askable(spec).await;
    let mut of_b = start_own(&mut rig, &mut b).await;
    change_tools(&mut of_b, &[reads(false)]).await;
    b.request(act().0, act().1);
    of_b.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_result_is_checked_against_the_schema_of_the_process_that_gave_it() {
    let needs = |key| tool("act", json!({"outputSchema": {"type": "object", "required": [key]}}));
    let (mut rig, mut of_a, [_a, mut b]) = two_askable(json!({})).await;
    let mut of_b = start_own(&mut rig, &mut b).await;
    change_tools(&mut of_a, &[needs("a")]).await;
    change_tools(&mut of_b, &[needs("b")]).await;
    for (key, is_error) in [("b", false), ("a", true)] {
        b.request(act().0, act().1);
        of_b.serve("tools/call", merged(text(""), &json!({"structuredContent": {key: 1}}))).await;
        assert_eq!(b.response().await["result"]["isError"] == true, is_error);
    }
}

#[tokio::test(start_paused = true)]
async fn the_common_list_is_fetched_though_another_clients_process_sleeps() {
    let spec = json!({"entry": {"idle_timeout_seconds": 2}});
    let (rig, peer, _clients) = two_askable(spec).await;
    let mut plain = rig.client(Era::Legacy, json!({})).await;
    sleep(Duration::from_secs(3)).await;
    // The first process has ended, so the common one takes its peer.
    for uri in ["a://1", "a://2"] {
        peer.answer_with("resources/list", json!({"resources": [{"name": "r", "uri": uri}]}));
        let listed = plain.ask("resources/list", json!({})).await;
        assert_eq!(listed["result"]["resources"][0]["uri"], uri);
    }
}
