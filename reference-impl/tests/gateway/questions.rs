//! A server's requests: elicitation, sampling and roots.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::rig::{Era, Peer, Rig, call, era_pairs, merged, text};

pub(super) fn all() -> Value {
    json!({"elicitation": {}, "sampling": {}, "roots": {}})
}

pub(super) fn form(message: &str) -> Value {
    json!({"message": message, "requestedSchema": {"type": "object", "properties": {}}, "novel": 1})
}

/// A legacy server with one connection for all clients, where the gateway must guess whose a
/// question is.
pub(super) fn shared(mut spec: Value) -> (Rig, [Peer; 1]) {
    spec["entry"]["shared"] = true.into();
    Rig::start([("s", Era::Legacy, spec)])
}

/// The server asks during `call`, in the way of its era.
pub(super) fn put(server: &Peer, call: &Value, method: &str, params: &Value) {
    match server.era {
        Era::Legacy => server.send(json!({"id": "q", "method": method, "params": params})),
        Era::Modern => {
            let questions = json!({"q": {"method": method, "params": params}});
            server.reply(call, json!({"resultType": "input_required", "inputRequests": questions, "requestState": "s"}));
        }
    }
}

/// Returns the answer, and the request to which the server owes its result.
async fn take_answer(server: &mut Peer, call: Value) -> (Value, Value) {
    let mut message = server.next().await;
    if server.era == Era::Legacy {
        assert_eq!(message["id"], "q");
        return (message["result"].take(), call);
    }
    assert_eq!(message["params"]["requestState"], "s");
    (message["params"]["inputResponses"]["q"].take(), message)
}

/// The client answers its one question, and returns that.
pub(super) async fn answer(
    client: &mut Peer,
    (method, params): (&str, Value),
    answer: &Value,
) -> Value {
    let mut message = client.next().await;
    if client.era == Era::Legacy {
        client.reply(&message, answer.clone());
        return json!({"method": message["method"], "params": message["params"]});
    }
    let state = message["result"]["requestState"].take();
    let (key, question) =
        message["result"]["inputRequests"].as_object().unwrap().iter().next().unwrap();
    client.request(
        method,
        merged(params, &json!({"inputResponses": {key: answer}, "requestState": state})),
    );
    question.clone()
}

#[tokio::test(start_paused = true)]
async fn each_kind_of_request_reaches_its_caller_within_and_across_the_eras() {
    let sampled =
        json!({"role": "assistant", "model": "m", "content": {"type": "text", "text": "Hi."}});
    let kinds = [
        (
            "elicitation/create",
            form("Sure?"),
            json!({"action": "accept", "content": {}, "novel": 2}),
        ),
        ("sampling/createMessage", json!({"messages": [], "maxTokens": 99_999}), sampled),
        ("roots/list", json!({}), json!({"roots": [{"uri": "file:///a"}]})),
    ];
    let requests =
        [("tools/call", call("mcp__s__act")), ("resources/read", json!({"uri": "a://b"}))];
    for ((client, server), (asked, params, result)) in
        era_pairs().flat_map(|eras| kinds.iter().map(move |it| (eras, it)))
    {
        for request in requests.clone() {
            let (rig, [mut server]) = Rig::start([("s", server, json!({}))]);
            let (mut other, mut client) =
                (rig.client(Era::Legacy, all()).await, rig.client(client, all()).await);
            client.request(request.0, request.1.clone());
            let call = server.expect(request.0).await;
            put(&server, &call, asked, params);
            assert_eq!(
                answer(&mut client, request, result).await,
                json!({"method": asked, "params": params})
            );
            let (given, call) = take_answer(&mut server, call).await;
            assert_eq!(&given, result);
            server.reply(&call, text("Done."));
            assert_eq!(client.response().await["result"]["content"][0]["text"], "Done.");
            server.expect_nothing().await;
            other.expect_nothing().await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_host_answers_for_a_client_that_cannot_and_no_other_client_is_asked() {
    for (client, server) in era_pairs() {
        let (rig, [mut server]) = Rig::start([("s", server, json!({}))]);
        let (mut other, mut client) =
            (rig.client(Era::Legacy, all()).await, rig.client(client, json!({})).await);
        client.request("tools/call", call("mcp__s__act"));
        let request = server.expect("tools/call").await;
        put(&server, &request, "elicitation/create", &form("Sure?"));
        assert_eq!(take_answer(&mut server, request).await.0, json!({"action": "cancel"}));
        other.expect_nothing().await;
        client.expect_nothing().await;
    }
}

#[tokio::test(start_paused = true)]
async fn parallel_calls_take_turns_once_a_question_could_have_been_for_either() {
    let (rig, [mut server]) = shared(json!({"entry": {"supports_parallel_tool_calls": true}}));
    let mut clients = [rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await];
    let mut requests = Vec::new();
    for client in &mut clients {
        client.request("tools/call", call("mcp__s__act"));
        requests.push(server.expect("tools/call").await);
    }
    put(&server, &requests[0], "elicitation/create", &form("Whose?"));
    assert_eq!(server.response().await["result"]["action"], "cancel");
    for (client, request) in clients.iter_mut().zip(&requests) {
        server.reply(request, text(""));
        client.response().await;
    }

    for client in &mut clients {
        client.request("tools/call", call("mcp__s__act"));
        sleep(Duration::from_millis(1)).await;
    }
    for client in &mut clients {
        let request = server.expect("tools/call").await;
        server.expect_nothing().await;
        put(&server, &request, "elicitation/create", &form("Yours."));
        client.serve("elicitation/create", json!({"action": "decline"})).await;
        assert_eq!(server.response().await["result"]["action"], "decline");
        server.reply(&request, text(""));
    }
}

#[tokio::test(start_paused = true)]
async fn a_late_question_of_a_cancelled_call_does_not_go_to_the_next_caller() {
    let (rig, [mut server]) = shared(json!({}));
    let (mut first, mut second) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
    let id = first.request("tools/call", call("mcp__s__act"));
    let cancelled = server.expect("tools/call").await;
    first.notify("notifications/cancelled", json!({"requestId": id}));
    assert_eq!(
        server.expect("notifications/cancelled").await["params"]["requestId"],
        cancelled["id"]
    );
    second.request("tools/call", call("mcp__s__act"));
    server.expect("tools/call").await;
    sleep(Duration::from_secs(30)).await;
    put(&server, &cancelled, "elicitation/create", &form("For the first."));
    assert_eq!(server.response().await["result"]["action"], "cancel");
    second.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_question_that_the_server_withdraws_is_withdrawn_at_the_client() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, all()).await;
    let asked = json!({"messages": [], "maxTokens": 1, "_meta": {"progressToken": "theirs"}});
    put(&server, &Value::Null, "sampling/createMessage", &asked);
    let question = client.expect("sampling/createMessage").await;
    client.notify(
        "notifications/progress",
        json!({"progressToken": question["params"]["_meta"]["progressToken"], "progress": 1}),
    );
    assert_eq!(server.next().await["params"], json!({"progressToken": "theirs", "progress": 1}));
    server.notify("notifications/cancelled", json!({"requestId": "q"}));
    assert_eq!(
        client.expect("notifications/cancelled").await["params"]["requestId"],
        question["id"]
    );
    server.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_state_that_is_made_up_or_used_again_runs_nothing() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Modern, all()).await;
    client.request("tools/call", call("mcp__s__act"));
    let request = server.expect("tools/call").await;
    put(&server, &request, "elicitation/create", &form("Sure?"));
    let first = client.response().await["result"].take();
    let with = |state: &Value| merged(call("mcp__s__act"), &json!({"requestState": state}));
    let second = client.ask("tools/call", with(&first["requestState"])).await["result"].take();
    assert_eq!(second["inputRequests"], first["inputRequests"]);
    assert_eq!(
        client.ask("tools/call", with(&first["requestState"])).await["error"]["code"],
        -32602
    );
    assert_eq!(client.ask("tools/call", with(&json!("made up"))).await["result"]["isError"], true);
    server.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_legacy_server_gets_the_roots_of_the_only_client_before_its_first_call() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Modern, all()).await;
    put(&server, &Value::Null, "roots/list", &json!({}));
    assert_eq!(server.response().await["result"], json!({"roots": []}));
    let (request, roots) =
        (("tools/call", call("mcp__s__act")), json!({"roots": [{"uri": "file:///a"}]}));
    client.request(request.0, request.1.clone());
    server.expect("notifications/roots/list_changed").await;
    put(&server, &Value::Null, "roots/list", &json!({}));
    answer(&mut client, request, &roots).await;
    assert_eq!(server.response().await["result"], roots);
    server.expect("tools/call").await;
}

#[tokio::test(start_paused = true)]
async fn a_modern_client_that_is_slow_to_answer_holds_up_only_other_questions() {
    let tools = ["act", "read"].map(|name| json!({"name": name, "inputSchema": {}}));
    let (rig, [mut server]) = shared(json!({"tools/list": {"tools": tools}}));
    let (mut slow, mut other) =
        (rig.client(Era::Modern, all()).await, rig.client(Era::Legacy, all()).await);
    slow.request("tools/call", call("mcp__s__act"));
    let waiting = server.expect("tools/call").await;
    put(&server, &waiting, "elicitation/create", &form("Sure?"));
    sleep(Duration::from_secs(1)).await;
    other.request("tools/call", call("mcp__s__act"));
    other.request("tools/call", call("mcp__s__read"));
    let reading = server.expect("tools/call").await;
    assert_eq!(reading["params"]["name"], "read");

    // The server still works on one call at a time.
    answer(&mut slow, ("tools/call", call("mcp__s__act")), &json!({"action": "decline"})).await;
    server.expect_nothing().await;
    server.reply(&reading, text(""));
    assert_eq!(server.response().await["result"]["action"], "decline");
    server.reply(&waiting, text(""));
    assert_eq!(server.expect("tools/call").await["params"]["name"], "act");
}

#[tokio::test(start_paused = true)]
async fn two_calls_of_a_modern_client_that_each_ask_twice_get_their_own_questions() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Modern, all()).await;
    let mut calls = Vec::new();
    for _ in 0..2 {
        client.request("tools/call", call("mcp__s__act"));
        let request = server.expect("tools/call").await;
        let id = calls.len();
        server.send(json!({"id": id, "method": "elicitation/create", "params": form("First.")}));
        calls.push((request, client.response().await["result"]["requestState"].take()));
    }
    for (request, state) in calls {
        let answers = json!({"requestState": state, "inputResponses": {"input-1": {}}});
        client.request("tools/call", merged(call("mcp__s__act"), &answers));
        server.response().await;
        put(&server, &request, "elicitation/create", &form("Second."));
        answer(&mut client, ("tools/call", call("mcp__s__act")), &json!({})).await;
        server.response().await;
        server.reply(&request, text(""));
        assert!(client.response().await["result"]["content"].is_array());
    }
}

#[tokio::test(start_paused = true)]
async fn a_question_waits_for_another_clients_completion_which_may_have_caused_it() {
    let spec = json!({"prompts/list": {"prompts": [{"name": "p"}]}});
    let (rig, [mut server]) = shared(spec);
    let (mut caller, mut typist) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
    let typed = json!({"ref": {"type": "ref/prompt", "name": "mcp__s__p"}, "argument": {}});
    caller.request("tools/call", call("mcp__s__act"));
    let running = server.expect("tools/call").await;
    for is_the_callers in [true, false] {
        typist.request("completion/complete", typed.clone());
        let completion = server.expect("completion/complete").await;
        put(&server, &running, "elicitation/create", &form("Whose?"));
        caller.expect_nothing().await;
        if is_the_callers {
            server.reply(&completion, json!({}));
            caller.serve("elicitation/create", json!({"action": "accept"})).await;
            assert_eq!(server.response().await["result"]["action"], "accept");
        } else {
            assert_eq!(server.response().await["result"]["action"], "cancel");
            server.reply(&completion, json!({}));
        }
        typist.response().await;
    }

    // From now on a completion takes its turn.
    typist.request("completion/complete", typed);
    server.expect_nothing().await;
    server.reply(&running, text(""));
    let completion = server.expect("completion/complete").await;
    put(&server, &completion, "elicitation/create", &form("Yours."));
    typist.expect("elicitation/create").await;
}

#[tokio::test(start_paused = true)]
async fn a_log_message_between_calls_goes_to_a_client_only_if_no_other_has_called() {
    let (rig, [mut server]) = shared(json!({}));
    let mut clients = [rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await];
    for caller in 0..2 {
        clients[caller].request("tools/call", call("mcp__s__act"));
        server.serve("tools/call", text("")).await;
        clients[caller].response().await;
        clients[1].ask("resources/list", json!({})).await;
        server.notify("notifications/message", json!({"level": "info", "data": "Done."}));
        if caller == 0 {
            clients[0].expect("notifications/message").await;
        }
        for client in &mut clients {
            client.expect_nothing().await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn once_a_server_has_logged_after_a_call_no_caller_gets_what_may_be_anothers() {
    let (rig, [mut server]) = shared(json!({}));
    let (mut first, mut second) =
        (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
    let log = json!({"level": "info", "data": "Of the first's call."});
    first.request("tools/call", call("mcp__s__act"));
    server.serve("tools/call", text("")).await;
    first.response().await;
    server.notify("notifications/message", log.clone());
    first.expect("notifications/message").await;
    second.request("tools/call", call("mcp__s__act"));
    server.expect("tools/call").await;
    server.notify("notifications/message", log);
    second.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_question_just_after_anothers_call_is_put_only_if_the_running_call_waits_for_it() {
    for is_late in [true, false] {
        let (rig, [mut server]) = shared(json!({}));
        let (mut first, mut second) =
            (rig.client(Era::Legacy, all()).await, rig.client(Era::Legacy, all()).await);
        first.request("tools/call", call("mcp__s__act"));
        server.serve("tools/call", text("")).await;
        first.response().await;
        second.request("tools/call", call("mcp__s__act"));
        let running = server.expect("tools/call").await;
        put(&server, &running, "elicitation/create", &form("Whose?"));
        sleep(Duration::from_millis(300)).await;
        second.expect_nothing().await;
        if is_late {
            server.reply(&running, text(""));
            second.response().await;
            assert_eq!(server.response().await["result"]["action"], "cancel");
            second.expect_nothing().await;
        } else {
            second.expect("elicitation/create").await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_modern_client_that_does_not_come_back_holds_up_nobody_at_a_modern_server() {
    let (rig, [mut server]) = Rig::start([("s", Era::Modern, json!({}))]);
    let mut gone = rig.client(Era::Modern, json!({"roots": {}})).await;
    let mut other = rig.client(Era::Legacy, json!({})).await;
    gone.request("tools/call", call("mcp__s__act"));
    let form = json!({"method": "elicitation/create", "params": form("For the host.")});
    let questions = json!({"form": form, "roots": {"method": "roots/list"}});
    server
        .serve("tools/call", json!({"resultType": "input_required", "inputRequests": questions}))
        .await;
    assert_eq!(gone.response().await["result"]["resultType"], "input_required");
    let start = tokio::time::Instant::now();
    other.request("tools/call", call("mcp__s__act"));
    server.expect("tools/call").await;
    assert!(start.elapsed().is_zero());
}
