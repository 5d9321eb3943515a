//! The clients that get a connection of their own to a legacy server.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::questions::{all, answer, form, put, shared};
use super::rig::{ERAS, Era, Peer, Rig, call, merged, text};

/// The host waits this long for the last replies of a process that it ends.
const CLOSING: Duration = Duration::from_millis(600);

fn roots(folder: &str) -> Value {
    json!({"roots": [{"uri": format!("file:///{folder}")}]})
}

pub(super) fn forms() -> Value {
    json!({"elicitation": {}})
}

pub(super) fn act() -> (&'static str, Value) {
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

pub(super) async fn call_once(client: &mut Peer, server: &mut Peer) {
    client.request(act().0, act().1);
    server.serve("tools/call", text("")).await;
    assert!(client.response().await["result"]["content"].is_array());
}

/// Two clients that take questions. The first has called the server's first process.
pub(super) async fn two_askable(spec: Value) -> (Rig, Peer, [Peer; 2]) {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, spec)]);
    let mut clients =
        [rig.client(Era::Legacy, forms()).await, rig.client(Era::Legacy, forms()).await];
    call_once(&mut clients[0], &mut server).await;
    (rig, server, clients)
}

pub(super) async fn start_own(rig: &mut Rig, client: &mut Peer) -> Peer {
    client.request(act().0, act().1);
    let mut server = rig.further_process().await;
    server.serve("tools/call", text("")).await;
    client.response().await;
    server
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
pub(super) async fn three_processes(spec: Value) -> (Rig, [Peer; 3], [Peer; 3]) {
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
    let kinds = [json!({"roots": {}}), all()];
    for (era, kind) in ERAS.into_iter().flat_map(|era| kinds.clone().map(|kind| (era, kind))) {
        let (mut rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
        let (mut client, mut rootless) =
            (rig.client(era, kind).await, rig.client(Era::Legacy, json!({})).await);
        client.request(act().0, act().1);
        let running = server.expect("tools/call").await;
        rootless.request(act().0, act().1);
        server.expect_nothing().await;
        put(&server, &running, "roots/list", &json!({}));
        answer(&mut client, act(), &roots("a")).await;
        // A modern client's call gives up its turn while it is asked, and a legacy one's does not.
        let finish = async {
            assert_eq!(server.response().await["result"], roots("a"));
            server.reply(&running, text(""));
        };
        let other = async { rig.further_process().await.serve("tools/call", text("")).await };
        tokio::join!(finish, other);
        client.response().await;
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
    let has_roots = || json!({"roots": {}});
    let (mut first, mut second) =
        (rig.client(Era::Modern, has_roots()).await, rig.client(Era::Modern, has_roots()).await);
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
async fn a_servers_very_first_late_question_reaches_no_other_client() {
    for (era, is_cancelled) in ERAS.into_iter().flat_map(|era| [(era, false), (era, true)]) {
        let (mut rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
        let (mut first, mut second) =
            (rig.client(Era::Legacy, forms()).await, rig.client(era, forms()).await);
        let id = first.request(act().0, act().1);
        let earlier = server.expect("tools/call").await;
        if is_cancelled {
            first.notify("notifications/cancelled", json!({"requestId": id}));
            server.expect("notifications/cancelled").await;
        } else {
            server.reply(&earlier, text(""));
            first.response().await;
        }
        sleep(Duration::from_secs(3000)).await;
        second.request(act().0, act().1);
        let mut own = rig.further_process().await;
        let running = own.expect("tools/call").await;
        put(&server, &earlier, "elicitation/create", &form("The first's."));
        assert_eq!(first.serve("elicitation/create", json!({})).await["message"], "The first's.");
        second.expect_nothing().await;
        put(&own, &running, "elicitation/create", &form("The second's."));
        let asked = answer(&mut second, act(), &json!({})).await;
        assert_eq!(asked["params"]["message"], "The second's.");
    }
}

#[tokio::test(start_paused = true)]
async fn clients_that_take_no_questions_share_a_process_which_no_other_client_calls() {
    let (mut rig, [mut common]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut asked = rig.client(Era::Legacy, forms()).await;
    for era in ERAS {
        call_once(&mut rig.client(era, json!({})).await, &mut common).await;
    }
    asked.request(act().0, act().1);
    rig.further_process().await.expect("tools/call").await;
    put(&common, &Value::Null, "elicitation/create", &form("Late."));
    assert_eq!(common.response().await["result"]["action"], "cancel");
    asked.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn one_client_that_takes_questions_needs_one_process_and_no_restart() {
    for era in ERAS {
        let spec = json!({"prompts/list": {"prompts": [{"name": "p"}]}});
        let (rig, [mut server]) = Rig::start([("s", Era::Legacy, spec)]);
        let (mut client, _silent) =
            (rig.client(era, forms()).await, rig.client(era, json!({})).await);
        let starts = server.handshakes.lock().unwrap().len();
        call_once(&mut client, &mut server).await;
        // The gateway lists the prompts by itself, to find this one.
        client.request("prompts/get", json!({"name": "mcp__s__p"}));
        server.expect("prompts/get").await;
        assert_eq!(server.handshakes.lock().unwrap().len(), starts);
        assert!(!rig.has_further_process());
    }
}

#[tokio::test(start_paused = true)]
async fn calls_to_two_processes_of_a_server_take_turns_unless_it_supports_parallel_ones() {
    for is_parallel in [false, true] {
        let spec = json!({"entry": {"supports_parallel_tool_calls": is_parallel}});
        let (mut rig, [mut of_a]) = Rig::start([("s", Era::Legacy, spec)]);
        let (mut a, mut b) =
            (rig.client(Era::Legacy, forms()).await, rig.client(Era::Legacy, forms()).await);
        a.request(act().0, act().1);
        let running = of_a.expect("tools/call").await;
        b.request(act().0, act().1);
        let mut of_b = rig.further_process().await;
        if !is_parallel {
            of_b.expect_nothing().await;
            of_a.reply(&running, text(""));
        }
        of_b.expect("tools/call").await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_shared_server_runs_once_and_gets_no_clients_roots() {
    let (rig, [mut server]) = shared(json!({}));
    let mut clients = [rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await];
    for client in &mut clients {
        client.request(act().0, act().1);
        let running = server.expect("tools/call").await;
        put(&server, &running, "roots/list", &json!({}));
        assert_eq!(server.response().await["result"], json!({"roots": []}));
        server.reply(&running, text(""));
        client.response().await;
    }
    assert!(!rig.has_further_process());
}

#[tokio::test(start_paused = true)]
async fn once_a_shared_server_has_asked_after_a_call_no_caller_gets_what_may_be_anothers() {
    let (rig, [mut server]) = shared(json!({}));
    let (mut first, mut second) =
        (rig.client(Era::Legacy, forms()).await, rig.client(Era::Legacy, forms()).await);
    call_once(&mut first, &mut server).await;
    put(&server, &Value::Null, "elicitation/create", &form("The first's."));
    first.serve("elicitation/create", json!({"action": "decline"})).await;
    server.response().await;
    sleep(Duration::from_secs(10)).await;
    second.request(act().0, act().1);
    let running = server.expect("tools/call").await;
    put(&server, &running, "elicitation/create", &form("Whose?"));
    assert_eq!(server.response().await["result"]["action"], "cancel");
}

#[tokio::test(start_paused = true)]
async fn past_the_limit_a_client_waits_for_a_process_to_be_idle() {
    let spec = json!({"entry": {"supports_parallel_tool_calls": true}});
    let (mut rig, [mut first]) = Rig::start([("s", Era::Legacy, spec)]);
    let mut clients = Vec::new();
    for _ in 0..34 {
        clients.push(rig.client(Era::Legacy, forms()).await);
    }
    clients[0].request(act().0, act().1);
    first.expect("tools/call").await;
    let mut busy = Vec::new();
    for client in &mut clients[1..33] {
        client.request(act().0, act().1);
        let mut own = rig.further_process().await;
        busy.push((own.expect("tools/call").await, own));
    }
    clients[33].request(act().0, act().1);
    clients[33].expect_nothing().await;
    busy[5].1.reply(&busy[5].0, text(""));
    rig.further_process().await.expect("tools/call").await;
}

#[tokio::test(start_paused = true)]
async fn a_process_that_is_slow_to_start_holds_up_no_other_clients_call() {
    let (rig, mut of_a, [mut a, mut b]) = two_askable(json!({})).await;
    *rig.further_start.lock().unwrap() = Some(Duration::from_secs(8));
    b.request(act().0, act().1);
    b.expect_nothing().await;
    let start = Instant::now();
    call_once(&mut a, &mut of_a).await;
    assert!(start.elapsed().is_zero());
}

#[tokio::test(start_paused = true)]
async fn a_server_that_can_run_only_once_says_so_and_passes_on_when_its_client_leaves() {
    let (rig, mut server, [a, mut b]) = two_askable(json!({})).await;
    *rig.further_start.lock().unwrap() = None;
    let refusal = b.ask(act().0, act().1).await["result"]["content"].to_string();
    assert!(refusal.contains("`shared: true`"), "{refusal}");
    a.send(Value::Null);
    b.expect_nothing().await;
    call_once(&mut b, &mut server).await;
}

#[tokio::test(start_paused = true)]
async fn a_client_whose_process_is_given_up_takes_no_tools_from_another() {
    let spec = json!({"entry": {"reconnect": {"max_retries": 0}}});
    let (mut rig, of_a, [_a, mut b]) = two_askable(spec).await;
    let mut of_b = start_own(&mut rig, &mut b).await;
    of_a.send(Value::Null);
    sleep(CLOSING).await;
    assert!(!of_a.is_connected());
    call_once(&mut b, &mut of_b).await;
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
async fn a_subscription_moves_with_its_client() {
    let (mut rig, [mut first]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let (mut client, mut rootless) = (
        rig.client(Era::Legacy, json!({"roots": {}})).await,
        rig.client(Era::Legacy, json!({})).await,
    );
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
    let has_roots = || json!({"roots": {}});
    let (mut a, mut b) =
        (rig.client(Era::Legacy, has_roots()).await, rig.client(Era::Legacy, has_roots()).await);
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
    first.reply(&running, text(""));

    b.request("tasks/list", json!({}));
    let mut own = rig.further_process().await;
    own.serve("tasks/list", json!({"tasks": []})).await;
    first.serve("tasks/list", json!({"tasks": [task]})).await;
    assert_eq!(b.response().await["result"]["tasks"], json!([task]));

    b.request("tools/call", as_task);
    own.serve("tools/call", json!({"task": task})).await;
    let later = b.response().await["result"]["task"]["taskId"].take();
    assert_eq!(b.ask("tasks/get", json!({"taskId": "1"})).await["error"]["code"], -32602);
    b.request("tasks/get", json!({"taskId": later}));
    own.expect("tasks/get").await;
}
