//! Calls, and what travels with them.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::Instant;

use super::rig::{ERAS, Era, META, Rig, call, era_pairs, merged, text};

#[tokio::test(start_paused = true)]
async fn unknown_members_pass_both_ways() {
    for (client, server) in era_pairs() {
        let tool = json!({"name": "act", "description": "Acts.", "inputSchema": {"type": "object", "properties": {}},
            "execution": {"taskSupport": "optional"}, "annotations": {"novelHint": true}, "novel": [1]});
        let (rig, [mut server]) =
            Rig::start([("s", server, json!({"tools/list": {"tools": [tool]}}))]);
        let mut client = rig.client(client, json!({})).await;
        let listed = client.ask("tools/list", json!({})).await;
        assert_eq!(listed["result"]["tools"][0], merged(tool, &json!({"name": "mcp__s__act"})));

        let meta = json!({"traceparent": "00-ab-cd-01", "io.modelcontextprotocol/novel": 1});
        client.request("tools/call", json!({"name": "mcp__s__act", "novel": 2, "_meta": meta}));
        let result = merged(text("Done."), &json!({"novel": 3, "_meta": {"cost": 4}}));
        let params = server.serve("tools/call", result.clone()).await;
        assert_eq!((&params["name"], &params["novel"]), (&json!("act"), &json!(2)));
        assert_eq!(merged(params["_meta"].clone(), &meta), params["_meta"]);
        let kind =
            if client.era == Era::Modern { json!({"resultType": "complete"}) } else { json!({}) };
        assert_eq!(client.response().await["result"], merged(result, &kind));
    }
}

#[tokio::test(start_paused = true)]
async fn a_name_in_another_case_cannot_reach_a_hidden_tool() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    client.request(
        "tools/call",
        json!({"name": "mcp__s__act", "Name": "purge", "argumentſ": {"all": true}}),
    );
    assert_eq!(server.serve("tools/call", text("")).await, call("act"));
}

#[tokio::test(start_paused = true)]
async fn an_error_keeps_its_code_and_data_and_loses_its_secrets() {
    for (client, server) in era_pairs() {
        let (rig, [mut server]) =
            Rig::start([("s", server, json!({"entry": {"env": {"API_KEY": "plainwords"}}}))]);
        let mut client = rig.client(client, json!({})).await;
        client.request("tools/call", call("mcp__s__act"));
        let request = server.expect("tools/call").await;
        let error = |key| json!({"code": -32001, "message": format!("No {key}."), "data": {"used": key, "n": 1}, "novel": true});
        server.refuse(&request, error("plainwords"));
        assert_eq!(client.response().await["error"], error("[REDACTED]"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_url_that_must_be_visited_reaches_a_client_of_either_era() {
    let visit = json!({"mode": "url", "url": "https://a.test/?token=ab12cd34ef56", "message": "Sign in.", "elicitationId": "e1"});
    let error = json!({"code": -32042, "message": "Visit it.", "data": {"elicitations": [visit]}});
    for era in ERAS {
        let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
        let mut client = rig.client(era, json!({"elicitation": {"url": {}}})).await;
        client.request("tools/call", call("mcp__s__act"));
        let request = server.expect("tools/call").await;
        server.refuse(&request, error.clone());
        let response = client.response().await;
        if era == Era::Legacy {
            assert_eq!(response["error"], error);
            server.notify("notifications/elicitation/complete", json!({"elicitationId": "e1"}));
            client.expect("notifications/elicitation/complete").await;
            continue;
        }
        let (key, input) =
            response["result"]["inputRequests"].as_object().unwrap().iter().next().unwrap();
        assert_eq!(input["params"], visit);
        let again = |action| {
            merged(call("mcp__s__act"), &json!({"inputResponses": {key: {"action": action}}}))
        };
        assert!(client.ask("tools/call", again("decline")).await["error"].is_object());
        client.request("tools/call", again("accept"));
        assert_eq!(server.serve("tools/call", text("")).await, call("act"));
    }
}

#[tokio::test(start_paused = true)]
async fn progress_and_logs_reach_only_their_caller_and_come_before_the_result() {
    for (client, server) in era_pairs() {
        let (rig, [mut server]) = Rig::start([("s", server, json!({"logging/setLevel": {}}))]);
        let (mut client, mut other) =
            (rig.client(client, json!({})).await, rig.client(Era::Legacy, json!({})).await);
        let mut meta = json!({"progressToken": "mine"});
        match client.era {
            Era::Legacy => drop(client.ask("logging/setLevel", json!({"level": "info"})).await),
            Era::Modern => meta[format!("{META}logLevel")] = "info".into(),
        }
        client.request("tools/call", merged(call("mcp__s__act"), &json!({"_meta": meta})));
        let request = server.expect("tools/call").await;
        let token = &request["params"]["_meta"]["progressToken"];
        server.notify(
            "notifications/progress",
            json!({"progressToken": token, "progress": 1, "novel": 2}),
        );
        for level in ["debug", "info"] {
            server.notify("notifications/message", json!({"level": level, "data": {"a": 1}}));
        }
        server.reply(&request, text(""));
        assert_eq!(
            client.next().await["params"],
            json!({"progressToken": "mine", "progress": 1, "novel": 2})
        );
        assert_eq!(client.next().await["params"], json!({"level": "info", "data": {"a": 1}}));
        client.response().await;
        other.expect_nothing().await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_log_level_is_set_again_after_a_restart_which_comes_at_once() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    client.request("logging/setLevel", json!({"level": "error"}));
    assert_eq!(server.serve("logging/setLevel", json!({})).await, json!({"level": "error"}));
    client.response().await;
    client.request("tools/call", call("mcp__s__act"));
    server.serve("tools/call", text("")).await;
    client.response().await;

    let crashed = Instant::now();
    server.send(Value::Null);
    assert_eq!(server.serve("logging/setLevel", json!({})).await, json!({"level": "error"}));
    assert_eq!(crashed.elapsed(), Duration::ZERO);
}

#[tokio::test(start_paused = true)]
async fn a_modern_client_is_refused_dropped_methods_and_answers_that_are_none() {
    let (rig, [mut server]) = Rig::start([("s", Era::Modern, json!({}))]);
    let mut client = rig.client(Era::Modern, json!({})).await;
    for method in ["resources/subscribe", "resources/unsubscribe", "tasks/result"] {
        assert_eq!(client.ask(method, json!({})).await["error"]["code"], -32601);
    }
    for answers in [json!(null), json!({"q": 1})] {
        let params = json!({"name": "mcp__s__act", "inputResponses": answers});
        assert_eq!(client.ask("tools/call", params).await["error"]["code"], -32602);
    }
    server.expect_nothing().await;
}
