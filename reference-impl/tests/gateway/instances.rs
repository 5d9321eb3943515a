//! The clients that get a connection of their own to a legacy server.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::questions::{all, answer, form, put};
use super::rig::{ERAS, Era, Peer, Rig, call, merged, text};

/// The host waits this long for the last replies of a process that it ends.
const CLOSING: Duration = Duration::from_millis(600);

fn roots(folder: &str) -> Value {
    json!({"roots": [{"uri": format!("file:///{folder}")}]})
}

fn act() -> (&'static str, Value) {
    ("tools/call", call("mcp__s__act"))
}

fn with_tasks() -> Value {
    let capabilities = json!({"tools": {}, "tasks": {"requests": {"tools": {"call": {}}}}});
    json!({"handshake": {"capabilities": capabilities}})
}

/// A server that has asked for roots on a shared gateway, and a client that has none.
async fn asking_for_roots(spec: Value) -> (Rig, Peer, Peer) {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, spec)]);
    let _declaring = rig.client(Era::Legacy, all()).await;
    let rootless = rig.client(Era::Legacy, json!({})).await;
    put(&server, &Value::Null, "roots/list", &json!({}));
    assert_eq!(server.response().await["result"], json!({"roots": []}));
    (rig, server, rootless)
}

async fn call_once(client: &mut Peer, server: &mut Peer) {
    client.request(act().0, act().1);
    server.serve("tools/call", text("")).await;
    assert!(client.response().await["result"]["content"].is_array());
}

/// The client's first call starts a process, which asks for the roots as it starts.
async fn own_process(rig: &mut Rig, client: &mut Peer, folder: &str) -> Peer {
    client.request(act().0, act().1);
    if client.era == Era::Modern {
        answer(client, act(), &roots(folder)).await;
    }
    let mut server = rig.further_process().await;
    server.expect_nothing().await;
    put(&server, &Value::Null, "roots/list", &json!({}));
    if client.era == Era::Legacy {
        client.serve("roots/list", roots(folder)).await;
    }
    assert_eq!(server.response().await["result"], roots(folder));
    server.serve("tools/call", text("")).await;
    client.response().await;
    server
}

/// The first process has a caller, and two more clients have one each.
async fn three_processes(spec: Value) -> (Rig, [Peer; 3], [Peer; 3]) {
    let (mut rig, mut common, mut rootless) = asking_for_roots(spec).await;
    call_once(&mut rootless, &mut common).await;
    let (mut a, mut b) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
    let (of_a, of_b) =
        (own_process(&mut rig, &mut a, "a").await, own_process(&mut rig, &mut b, "b").await);
    (rig, [common, of_a, of_b], [rootless, a, b])
}

#[tokio::test(start_paused = true)]
async fn no_process_ever_has_the_roots_of_two_clients() {
    let (_rig, mut servers, mut clients) = three_processes(json!({})).await;
    for (client, server) in clients.iter_mut().zip(&mut servers) {
        call_once(client, server).await;
        client.request("prompts/list", json!({}));
        server.serve("prompts/list", json!({"prompts": []})).await;
        client.response().await;
    }
    clients[1].notify("notifications/roots/list_changed", json!({}));
    servers[1].expect("notifications/roots/list_changed").await;
    put(&servers[0], &Value::Null, "roots/list", &json!({}));
    assert_eq!(servers[0].response().await["result"], json!({"roots": []}));
    for peer in servers.iter_mut().chain(&mut clients) {
        peer.expect_nothing().await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_process_that_asks_for_roots_during_a_call_is_left_to_that_client() {
    for era in ERAS {
        let (mut rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
        let (mut client, mut rootless) =
            (rig.client(era, all()).await, rig.client(Era::Legacy, json!({})).await);
        client.request(act().0, act().1);
        let running = server.expect("tools/call").await;
        rootless.request(act().0, act().1);
        server.expect_nothing().await;
        put(&server, &running, "roots/list", &json!({}));
        answer(&mut client, act(), &roots("a")).await;
        assert_eq!(server.response().await["result"], roots("a"));
        server.reply(&running, text(""));
        client.response().await;
        rig.further_process().await.serve("tools/call", text("")).await;
        assert!(rootless.response().await["result"]["content"].is_array());

        client.request(act().0, act().1);
        if era == Era::Modern {
            answer(&mut client, act(), &roots("a")).await;
        }
        server.expect("tools/call").await;
    }
}

#[tokio::test(start_paused = true)]
async fn clients_that_come_one_after_another_need_one_process_which_starts_anew_for_each() {
    let (rig, mut server, mut rootless) = asking_for_roots(json!({})).await;
    let starts = |server: &Peer| server.handshakes.lock().unwrap().len();
    for folder in ["a", "b"] {
        let (mut client, before) = (rig.client(Era::Legacy, all()).await, starts(&server));
        client.request(act().0, act().1);
        sleep(CLOSING).await;
        assert_eq!(starts(&server), before + 1);
        put(&server, &Value::Null, "roots/list", &json!({}));
        client.serve("roots/list", roots(folder)).await;
        assert_eq!(server.response().await["result"], roots(folder));
        server.serve("tools/call", text("")).await;
        client.response().await;
        client.send(Value::Null);
        server.expect_nothing().await;
    }
    let before = starts(&server);
    call_once(&mut rootless, &mut server).await;
    assert_eq!(starts(&server), before + 1);
    assert!(!rig.has_further_process());
}

#[tokio::test(start_paused = true)]
async fn modern_clients_share_a_process_only_if_they_give_the_same_roots() {
    let (mut rig, mut common, mut rootless) = asking_for_roots(json!({})).await;
    call_once(&mut rootless, &mut common).await;
    let (mut first, mut second) =
        (rig.client(Era::Modern, all()).await, rig.client(Era::Modern, all()).await);
    let mut server = own_process(&mut rig, &mut first, "a").await;
    own_process(&mut rig, &mut second, "b").await;
    second.request(act().0, act().1);
    answer(&mut second, act(), &roots("a")).await;
    server.expect("tools/call").await;
}

#[tokio::test(start_paused = true)]
async fn a_client_that_does_not_give_its_roots_is_served_with_none() {
    let (rig, mut server, _rootless) = asking_for_roots(json!({})).await;
    let mut silent = rig.client(Era::Legacy, all()).await;
    silent.request(act().0, act().1);
    sleep(CLOSING).await;
    put(&server, &Value::Null, "roots/list", &json!({}));
    assert_eq!(server.response().await["result"], json!({"roots": []}));
    server.expect("tools/call").await;
}

#[tokio::test(start_paused = true)]
async fn a_process_ends_with_its_client_and_with_the_host() {
    let (rig, servers, clients) = three_processes(json!({})).await;
    clients[1].send(Value::Null);
    sleep(CLOSING).await;
    assert_eq!(servers.each_ref().map(Peer::is_connected), [true, false, true]);
    rig.host.shutdown().await;
    sleep(CLOSING).await;
    assert_eq!(servers.each_ref().map(Peer::is_connected), [false; 3]);
}

#[tokio::test(start_paused = true)]
async fn past_the_limit_the_process_that_was_used_longest_ago_is_ended() {
    let (mut rig, [common, mut of_a, of_b], [_, mut a, _b]) = three_processes(json!({})).await;
    call_once(&mut a, &mut of_a).await;
    let mut others = Vec::new();
    for _ in 2..=32 {
        assert!(of_b.is_connected());
        let mut client = rig.client(Era::Legacy, all()).await;
        others.push((own_process(&mut rig, &mut client, "c").await, client));
    }
    sleep(CLOSING).await;
    assert_eq!([&common, &of_a, &of_b].map(Peer::is_connected), [true, true, false]);
}

#[tokio::test(start_paused = true)]
async fn once_a_server_has_asked_after_a_call_its_questions_cannot_reach_another_client() {
    let (mut rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let forms = || json!({"elicitation": {}});
    let (mut first, mut second) =
        (rig.client(Era::Legacy, forms()).await, rig.client(Era::Legacy, forms()).await);
    call_once(&mut first, &mut server).await;
    let ask = async |server: &mut Peer, client: &mut Peer| {
        put(server, &Value::Null, "elicitation/create", &form("Yours."));
        client.serve("elicitation/create", json!({"action": "decline"})).await;
        assert_eq!(server.response().await["result"]["action"], "decline");
    };
    ask(&mut server, &mut first).await;
    second.request(act().0, act().1);
    let mut own = rig.further_process().await;
    own.expect("tools/call").await;
    ask(&mut server, &mut first).await;
    ask(&mut own, &mut second).await;
}

#[tokio::test(start_paused = true)]
async fn two_processes_may_give_their_tasks_one_id() {
    let (_rig, mut servers, mut clients) = three_processes(with_tasks()).await;
    let (task, mut ids) = (json!({"taskId": "1", "status": "working"}), Vec::new());
    for (client, server) in clients.iter_mut().zip(&mut servers) {
        client.request("tools/call", merged(act().1, &json!({"task": {}})));
        server.serve("tools/call", json!({"task": task})).await;
        ids.push(client.response().await["result"]["task"]["taskId"].take());
    }
    for ((client, server), id) in clients.iter_mut().zip(&mut servers).zip(ids) {
        client.request("tasks/get", json!({"taskId": id}));
        assert_eq!(server.serve("tasks/get", task.clone()).await["taskId"], "1");
        assert_eq!(client.response().await["result"]["taskId"], id);
    }
}

#[tokio::test(start_paused = true)]
async fn a_subscription_is_held_at_its_clients_process_and_survives_its_restart() {
    let (mut rig, [mut common, mut of_a, mut of_b], [mut rootless, mut a, mut b]) =
        three_processes(json!({})).await;
    let uri = json!({"uri": "a://b"});
    for (client, server) in [(&mut a, &mut of_a), (&mut b, &mut of_b)] {
        client.request("resources/subscribe", uri.clone());
        server.serve("resources/subscribe", json!({})).await;
        client.response().await;
    }
    rootless.request("resources/subscribe", uri.clone());
    common.serve("resources/subscribe", json!({})).await;
    rootless.response().await;
    of_a.notify("notifications/resources/updated", uri.clone());
    a.expect("notifications/resources/updated").await;
    of_a.send(Value::Null);
    let mut of_a = rig.further_process().await;
    of_a.serve("resources/subscribe", json!({})).await;
    a.expect("notifications/resources/updated").await;
    a.ask("resources/unsubscribe", uri).await;
    of_a.expect("resources/unsubscribe").await;
    for peer in [&mut b, &mut of_b, &mut rootless] {
        peer.expect_nothing().await;
    }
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
async fn a_subscription_moves_with_its_client() {
    let (mut rig, [mut first]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let (mut client, mut rootless) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, json!({})).await);
    call_once(&mut rootless, &mut first).await;
    client.request("resources/subscribe", json!({"uri": "a://b"}));
    first.serve("resources/subscribe", json!({})).await;
    client.response().await;
    put(&first, &Value::Null, "roots/list", &json!({}));
    assert_eq!(first.response().await["result"], json!({"roots": []}));
    first.expect("resources/unsubscribe").await;
    rig.further_process().await.serve("resources/subscribe", json!({})).await;
    client.expect("notifications/resources/updated").await;
}

#[tokio::test(start_paused = true)]
async fn a_modern_client_hears_of_a_change_where_its_calls_go_and_learns_no_other_name() {
    let (mut rig, mut common, mut rootless) = asking_for_roots(json!({})).await;
    call_once(&mut rootless, &mut common).await;
    let mut client = rig.client(Era::Modern, all()).await;
    let mut own = own_process(&mut rig, &mut client, "a").await;
    let filter = json!({"resourceSubscriptions": ["a://b"]});
    client.request("subscriptions/listen", json!({"notifications": filter}));
    for server in [&mut common, &mut own] {
        server.serve("resources/subscribe", json!({})).await;
    }
    client.expect("notifications/subscriptions/acknowledged").await;
    own.notify("notifications/resources/updated", json!({"uri": "a://b/private"}));
    assert_eq!(client.expect("notifications/resources/updated").await["params"]["uri"], "a://b");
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
async fn a_restarted_process_gets_the_roots_that_its_client_gave_until_they_change() {
    let (mut rig, [_, of_a, _], [_, mut a, _b]) = three_processes(json!({})).await;
    of_a.send(Value::Null);
    let mut of_a = rig.further_process().await;
    of_a.expect_nothing().await;
    put(&of_a, &Value::Null, "roots/list", &json!({}));
    assert_eq!(of_a.response().await["result"], roots("a"));
    a.notify("notifications/roots/list_changed", json!({}));
    of_a.expect("notifications/roots/list_changed").await;
    put(&of_a, &Value::Null, "roots/list", &json!({}));
    a.serve("roots/list", roots("other")).await;
    assert_eq!(of_a.response().await["result"], roots("other"));
}

#[tokio::test(start_paused = true)]
async fn a_task_gets_no_other_clients_roots_and_its_id_never_leads_to_a_later_task() {
    let (mut rig, [mut first]) = Rig::start([("s", Era::Legacy, with_tasks())]);
    let (mut a, mut b) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
    let (as_task, task) =
        (merged(act().1, &json!({"task": {}})), json!({"taskId": "1", "status": "working"}));
    b.request("tools/call", as_task.clone());
    first.serve("tools/call", json!({"task": task})).await;
    b.response().await;
    a.request(act().0, act().1);
    let running = first.expect("tools/call").await;
    put(&first, &running, "roots/list", &json!({}));
    assert_eq!(first.response().await["result"], json!({"roots": []}));
    b.request("tasks/get", json!({"taskId": "1"}));
    first.serve("tasks/get", task.clone()).await;
    b.response().await;

    b.request("tools/call", as_task);
    let mut own = rig.further_process().await;
    own.serve("tools/call", json!({"task": task})).await;
    let later = b.response().await["result"]["task"]["taskId"].take();
    assert_eq!(b.ask("tasks/get", json!({"taskId": "1"})).await["error"]["code"], -32602);
    b.request("tasks/get", json!({"taskId": later}));
    own.expect("tasks/get").await;
}
