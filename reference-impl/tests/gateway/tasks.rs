//! Tasks: those of 2025-11-25 in both directions, and those of the extension.

use serde_json::{Value, json};

use super::rig::{ERAS, Era, META, Peer, Rig, call, merged, text};

const EXTENSION: &str = "io.modelcontextprotocol/tasks";

fn with_tasks() -> Value {
    let tasks = json!({"list": {}, "cancel": {}, "requests": {"tools": {"call": {}}}});
    json!({"handshake": {"capabilities": {"tools": {}, "tasks": tasks}}})
}

fn with_extension() -> Value {
    json!({"handshake": {"capabilities": {"tools": {}, "extensions": {EXTENSION: {}}}}})
}

fn task(id: &str) -> Value {
    json!({"taskId": id, "status": "working"})
}

fn related(id: &str) -> Value {
    json!({"_meta": {format!("{META}related-task"): {"taskId": id}}})
}

#[tokio::test(start_paused = true)]
async fn a_task_is_its_clients_alone_though_two_servers_give_one_id() {
    let spec = || merged(with_tasks(), &json!({"entry": {"shared": true}}));
    let (rig, mut servers) = Rig::start([("a", Era::Legacy, spec()), ("b", Era::Legacy, spec())]);
    let forms = json!({"elicitation": {}});
    let (mut client, mut other) =
        (rig.client(Era::Legacy, forms.clone()).await, rig.client(Era::Legacy, forms).await);
    for ((server, tool), public) in
        servers.iter_mut().zip(["mcp__a__act", "mcp__b__act"]).zip(["1", "1~1"])
    {
        client.request("tools/call", merged(call(tool), &json!({"task": {"ttl": 5}})));
        assert_eq!(
            server.serve("tools/call", json!({"task": task("1")})).await["task"],
            json!({"ttl": 5})
        );
        assert_eq!(client.response().await["result"], json!({"task": task(public)}));
    }
    assert_eq!(other.ask("tasks/get", json!({"taskId": "1"})).await["error"]["code"], -32602);
    for (client, expected) in
        [(&mut client, json!([task("1"), task("1~1")])), (&mut other, json!([]))]
    {
        client.request("tasks/list", json!({}));
        for server in &mut servers {
            server.serve("tasks/list", json!({"tasks": [task("1"), task("2")]})).await;
        }
        assert_eq!(client.response().await["result"]["tasks"], expected);
    }

    // The other client's call is under way, and still the task's messages find their own.
    let [_, server] = &mut servers;
    other.request("tools/call", call("mcp__b__act"));
    server.expect("tools/call").await;
    client.request("tasks/result", json!({"taskId": "1~1"}));
    let request = server.expect("tasks/result").await;
    assert_eq!(request["params"]["taskId"], "1");
    server.notify("notifications/tasks/status", task("1"));
    assert_eq!(client.next().await["params"], task("1~1"));
    server.send(json!({"id": "q", "method": "elicitation/create", "params": related("1")}));
    assert_eq!(client.serve("elicitation/create", related("1~1")).await, related("1~1"));
    assert_eq!(server.response().await["result"], related("1"));
    server.reply(&request, merged(text("Done."), &related("1")));
    assert_eq!(client.response().await["result"], merged(text("Done."), &related("1~1")));
    other.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_server_follows_the_task_that_a_client_runs_for_it_and_no_other_server_can() {
    let (rig, [mut asking, mut other]) =
        Rig::start([("a", Era::Legacy, json!({})), ("b", Era::Legacy, json!({}))]);
    let tasks = json!({"list": {}, "requests": {"sampling": {"createMessage": {}}}});
    let mut client = rig.client(Era::Legacy, json!({"sampling": {}, "tasks": tasks})).await;
    asking.request("sampling/createMessage", json!({"messages": [], "maxTokens": 1, "task": {}}));
    assert_eq!(
        client.serve("sampling/createMessage", json!({"task": task("c")})).await["task"],
        json!({})
    );
    asking.response().await;
    client.notify("notifications/tasks/status", task("c"));
    asking.expect("notifications/tasks/status").await;
    asking.request("tasks/get", json!({"taskId": "c"}));
    client.serve("tasks/get", task("c")).await;
    assert_eq!(asking.response().await["result"], task("c"));

    assert!(other.ask("tasks/get", json!({"taskId": "c"})).await["error"].is_object());
    other.request("tasks/list", json!({}));
    client.serve("tasks/list", json!({"tasks": [task("c")]})).await;
    assert_eq!(other.response().await["result"], json!({"tasks": []}));
}

#[tokio::test(start_paused = true)]
async fn a_task_of_the_extension_passes_between_modern_ends() {
    let (rig, [mut server]) = Rig::start([("s", Era::Modern, with_extension())]);
    let mut client = rig.client(Era::Modern, json!({"extensions": {EXTENSION: {}}})).await;
    assert_eq!(client.greeting["capabilities"]["extensions"], json!({EXTENSION: {}}));
    client.request("tools/call", call("mcp__s__act"));
    let created = merged(task("t"), &json!({"resultType": "task"}));
    let params = server.serve("tools/call", created.clone()).await;
    assert!(
        params["_meta"][format!("{META}clientCapabilities")]["extensions"][EXTENSION].is_object()
    );
    assert_eq!(client.response().await["result"], created);

    let update = json!({"taskId": "t", "inputResponses": {"q": {"action": "decline"}}});
    client.request("tasks/update", update.clone());
    assert_eq!(
        server.serve("tasks/update", json!({})).await["inputResponses"],
        update["inputResponses"]
    );
    client.response().await;
    client.request("subscriptions/listen", json!({"notifications": {"taskIds": ["t", "unknown"]}}));
    let listen = server.expect("subscriptions/listen").await;
    let meta = json!({"_meta": {format!("{META}subscriptionId"): listen["id"]}});
    server.notify(
        "notifications/subscriptions/acknowledged",
        merged(json!({"notifications": {"taskIds": ["t"]}}), &meta),
    );
    assert_eq!(client.next().await["params"]["notifications"], json!({"taskIds": ["t"]}));
    server.notify("notifications/tasks", merged(task("t"), &meta));
    assert_eq!(client.expect("notifications/tasks").await["params"]["status"], "working");
}

#[tokio::test(start_paused = true)]
async fn the_host_follows_a_task_of_the_extension_for_a_legacy_client() {
    let (rig, [mut server]) = Rig::start([("s", Era::Modern, with_extension())]);
    let mut client = rig.client(Era::Legacy, json!({"elicitation": {}})).await;
    client.request("tools/call", call("mcp__s__act"));
    let request = server.expect("tools/call").await;
    let required = json!({"requiredCapabilities": {"extensions": {EXTENSION: {}}}});
    server.refuse(&request, json!({"code": -32021, "message": "Tasks only.", "data": required}));
    server.serve("tools/call", merged(task("t"), &json!({"resultType": "task"}))).await;
    let waiting = json!({"taskId": "t", "status": "input_required", "inputRequests": {"q": {"method": "elicitation/create", "params": {}}}});
    server.serve("tasks/get", waiting.clone()).await;
    client.serve("elicitation/create", json!({"action": "accept"})).await;
    assert_eq!(
        server.serve("tasks/update", json!({})).await["inputResponses"],
        json!({"q": {"action": "accept"}})
    );
    server.serve("tasks/get", waiting).await;
    server
        .serve("tasks/get", json!({"taskId": "t", "status": "completed", "result": text("Done.")}))
        .await;
    assert_eq!(client.response().await["result"], text("Done."));
}

#[tokio::test(start_paused = true)]
async fn a_plain_call_of_a_tool_that_needs_a_task_gets_the_result() {
    for era in ERAS {
        let (rig, [mut server]) = Rig::start([("s", Era::Legacy, needing_a_task(json!({})))]);
        let mut client = rig.client(era, json!({})).await;
        client.request("tools/call", call("mcp__s__act"));
        server.serve("tools/call", json!({"task": task("t")})).await;
        server.serve("tasks/result", text("Done.")).await;
        assert_eq!(client.response().await["result"]["content"], text("Done.")["content"]);
    }
}

fn needing_a_task(entry: Value) -> Value {
    let tool = json!({"name": "act", "inputSchema": {}, "execution": {"taskSupport": "required"}});
    merged(with_tasks(), &json!({"tools/list": {"tools": [tool]}, "entry": entry}))
}

/// Returns the result that announces the task.
async fn start(client: &mut Peer, server: &mut Peer, task: Value) -> Value {
    client.request("tools/call", merged(call("mcp__s__act"), &json!({"task": {}})));
    server.serve("tools/call", json!({"task": task})).await;
    client.response().await["result"].take()
}

#[tokio::test(start_paused = true)]
async fn an_id_that_a_restarted_server_gives_out_again_shows_nothing_to_its_earlier_owner() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, needing_a_task(json!({})))]);
    let (mut first, mut second) =
        (rig.client(Era::Legacy, json!({})).await, rig.client(Era::Legacy, json!({})).await);
    start(&mut first, &mut server, task("1")).await;
    server.send(Value::Null);
    server.expect_nothing().await;
    second.request("tools/call", call("mcp__s__act"));
    server.serve("tools/call", json!({"task": task("1")})).await;
    server.expect("tasks/result").await;
    assert_eq!(first.ask("tasks/result", json!({"taskId": "1"})).await["error"]["code"], -32602);
    first.request("tasks/list", json!({}));
    server.serve("tasks/list", json!({"tasks": [task("1")]})).await;
    assert_eq!(first.response().await["result"]["tasks"], json!([]));
}

#[tokio::test(start_paused = true)]
async fn a_client_that_can_do_more_neither_ends_a_task_nor_waits_for_it() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, with_tasks())]);
    let mut first = rig.client(Era::Legacy, json!({})).await;
    start(&mut first, &mut server, task("1")).await;
    let arrival = tokio::time::Instant::now();
    let mut second = rig.client(Era::Legacy, json!({"elicitation": {}})).await;
    assert!(arrival.elapsed().is_zero());
    let starts = |server: &Peer| {
        server.handshakes.lock().unwrap().iter().filter(|it| it["clientInfo"].is_object()).count()
    };
    first.request("tasks/result", json!({"taskId": "1"}));
    assert_eq!(starts(&server), 1);
    server.serve("tasks/result", text("Done.")).await;
    first.response().await;
    second.ask("tools/list", json!({})).await;
    assert_eq!(starts(&server), 2);
}

#[tokio::test(start_paused = true)]
async fn a_secret_in_the_status_of_a_task_is_hidden_wherever_that_is_told() {
    let spec = needing_a_task(json!({"env": {"API_KEY": "zq8sekretvalue991"}}));
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, spec)]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    let failed = merged(task("1"), &json!({"statusMessage": "bad key zq8sekretvalue991"}));
    let created = start(&mut client, &mut server, failed.clone()).await["task"].take();
    server.notify("notifications/tasks/status", failed.clone());
    let told = client.next().await["params"].take();
    client.request("tasks/get", json!({"taskId": "1"}));
    server.serve("tasks/get", failed).await;
    for state in [created, told, client.response().await["result"].take()] {
        assert_eq!(state["statusMessage"], "bad key [REDACTED]");
    }
}

#[tokio::test(start_paused = true)]
async fn a_status_that_comes_before_its_task_is_announced_reaches_the_caller() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, with_tasks())]);
    let (mut client, mut other) =
        (rig.client(Era::Legacy, json!({})).await, rig.client(Era::Legacy, json!({})).await);
    client.request("tools/call", merged(call("mcp__s__act"), &json!({"task": {}})));
    server.expect("tools/call").await;
    server.notify("notifications/tasks/status", task("1"));
    assert_eq!(client.next().await["params"], task("1"));
    other.expect_nothing().await;
}
