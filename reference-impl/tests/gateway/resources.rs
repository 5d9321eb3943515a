//! Resources, prompts and completion, from several servers.

use serde_json::{Value, json};

use super::rig::{Era, Rig, call, era_pairs, merged};

fn shelf(own: &str) -> Value {
    json!({
        "resources/list": {"resources": [{"uri": "doc://readme", "name": "r"}, {"uri": own, "name": "o", "novel": 1}]},
        "resources/templates/list": {"resourceTemplates": [{"uriTemplate": "row://{id}", "name": "t"}]},
        "prompts/list": {"prompts": [{"name": "sum-up", "novel": 1}]},
    })
}

fn column(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

#[tokio::test(start_paused = true)]
async fn a_uri_that_two_servers_have_leads_to_each_and_any_other_stays_as_it_is() {
    for (client, server) in era_pairs() {
        let (rig, mut servers) =
            Rig::start([("a", server, shelf("doc://a")), ("b b", server, shelf("doc://b"))]);
        let mut client = rig.client(client, json!({})).await;
        let listed = client.ask("resources/list", json!({})).await["result"]["resources"].take();
        assert_eq!(
            column(&listed, "uri"),
            ["doc://readme", "doc://a", "hermes-ref:b%20b:doc://readme", "doc://b"]
        );
        assert_eq!(listed[3]["novel"], 1);
        let templates =
            client.ask("resources/templates/list", json!({})).await["result"]["resourceTemplates"]
                .take();
        assert_eq!(
            column(&templates, "uriTemplate"),
            ["row://{id}", "hermes-ref:b%20b:row://{id}"]
        );

        for (uri, server, own) in [
            ("doc://readme", 0, "doc://readme"),
            ("doc://b", 1, "doc://b"),
            ("row://7", 0, "row://7"),
            ("hermes-ref:b%20b:row://7", 1, "row://7"),
        ] {
            client.request("resources/read", json!({"uri": uri}));
            let params = servers[server]
                .serve("resources/read", json!({"contents": [{"uri": own, "text": ""}]}))
                .await;
            assert_eq!(params["uri"], own);
            let result = client.response().await["result"].take();
            assert_eq!(result["contents"][0]["uri"], uri);
            assert_eq!(result["cacheScope"].is_string(), client.era == Era::Modern);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_link_leads_to_the_server_that_wrote_it() {
    let (rig, [mut a, mut b]) =
        Rig::start([("a", Era::Legacy, shelf("doc://a")), ("b", Era::Legacy, shelf("doc://b"))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    client.request("tools/call", call("mcp__b__act"));
    let links = ["row://1", "doc://b", "new://1"]
        .map(|uri| json!({"type": "resource_link", "uri": uri, "name": "n"}));
    b.serve("tools/call", json!({"content": links})).await;
    let content = client.response().await["result"]["content"].take();
    assert_eq!(column(&content, "uri"), ["hermes-ref:b:row://1", "doc://b", "new://1"]);
    client.request("resources/read", json!({"uri": "new://1"}));
    b.serve("resources/read", json!({"contents": []})).await;
    a.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn an_unlisted_resource_is_looked_for_and_its_absence_has_the_code_of_the_clients_era() {
    for (client, era) in era_pairs() {
        let code = |era| if era == Era::Legacy { -32002 } else { -32602 };
        let (rig, mut servers) = Rig::start([("a", era, json!({})), ("b", era, json!({}))]);
        let mut client = rig.client(client, json!({})).await;
        client.request("resources/read", json!({"uri": "ui://page"}));
        for server in &mut servers {
            let request = server.expect("resources/read").await;
            server.refuse(&request, json!({"code": code(era), "message": "Not here."}));
        }
        assert_eq!(client.response().await["error"]["code"], code(client.era));
    }
}

#[tokio::test(start_paused = true)]
async fn prompts_and_their_completions_go_by_the_servers_name() {
    for (client, server) in era_pairs() {
        let (rig, [_a, mut b]) =
            Rig::start([("a", server, shelf("doc://a")), ("b", server, shelf("doc://b"))]);
        let mut client = rig.client(client, json!({})).await;
        // It is asked for before any listing, as by a client that remembers it.
        client.request("prompts/get", json!({"name": "mcp__b__sum_up", "arguments": {"x": "1"}}));
        let params = b.serve("prompts/get", json!({"messages": [], "novel": 2})).await;
        assert_eq!((&params["name"], &params["arguments"]), (&json!("sum-up"), &json!({"x": "1"})));
        assert_eq!(client.response().await["result"]["novel"], 2);
        let listed = client.ask("prompts/list", json!({})).await["result"]["prompts"].take();
        assert_eq!(
            listed,
            json!([{"name": "mcp__a__sum_up", "novel": 1}, {"name": "mcp__b__sum_up", "novel": 1}])
        );

        for (kind, key, public, own) in [
            ("ref/prompt", "name", "mcp__b__sum_up", "sum-up"),
            ("ref/resource", "uri", "hermes-ref:b:row://{id}", "row://{id}"),
        ] {
            let argument = json!({"name": "x", "value": ""});
            client.request(
                "completion/complete",
                json!({"ref": {"type": kind, key: public}, "argument": argument}),
            );
            let params =
                b.serve("completion/complete", json!({"completion": {"values": ["v"]}})).await;
            assert_eq!((&params["ref"][key], &params["argument"]), (&json!(own), &argument));
            assert_eq!(client.response().await["result"]["completion"]["values"], json!(["v"]));
        }
        assert_eq!(
            client.ask("prompts/get", json!({"name": "sum-up"})).await["error"]["code"],
            -32602
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_does_not_list_costs_only_its_own_prompts() {
    let (rig, [_silent, _b]) =
        Rig::start([("a", Era::Legacy, json!({})), ("b", Era::Legacy, shelf("doc://b"))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    assert_eq!(
        column(&client.ask("prompts/list", json!({})).await["result"]["prompts"], "name"),
        ["mcp__b__sum_up"]
    );
}

#[tokio::test(start_paused = true)]
async fn the_filter_of_a_utility_tool_covers_its_method() {
    let mut hidden = shelf("doc://b");
    hidden["entry"] = json!({"tools": {"exclude": ["read_resource"], "prompts": false}});
    let (rig, [_a, mut b]) =
        Rig::start([("a", Era::Legacy, shelf("doc://a")), ("b", Era::Legacy, hidden)]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    for (method, params) in [
        ("resources/read", json!({"uri": "doc://b"})),
        ("resources/read", json!({"uri": "hermes-ref:b:row://1"})),
        ("resources/subscribe", json!({"uri": "doc://b"})),
        ("prompts/get", json!({"name": "mcp__b__sum_up"})),
        (
            "completion/complete",
            json!({"ref": {"type": "ref/resource", "uri": "hermes-ref:b:row://{id}"}}),
        ),
    ] {
        assert!(client.ask(method, params).await["error"].is_object(), "{method}");
    }
    b.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_read_needs_the_approval_that_its_utility_tool_needs() {
    let entry = json!({"tools": {"require_approval": "*", "approval_timeout": 1}});
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({"entry": entry}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    for method in ["resources/read", "resources/subscribe"] {
        let refusal = client.ask(method, json!({"uri": "doc://a"})).await;
        assert!(
            refusal["error"]["message"].as_str().unwrap().contains("needs the user's approval"),
            "{refusal}"
        );
    }
    assert!(rig.home.path().join("mcp-approvals.db").exists());
    server.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn reads_have_the_deadline_and_open_the_breaker() {
    let (rig, [_server]) = Rig::start([("s", Era::Legacy, json!({"entry": {"timeout": 2}}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    for words in ["timed out", "timed out", "timed out", "unreachable after 3"] {
        let failure = client.ask("resources/read", json!({"uri": "doc://a"})).await;
        assert!(failure["error"]["message"].as_str().unwrap().contains(words), "{failure}");
    }
}

#[tokio::test(start_paused = true)]
async fn what_needs_approval_is_neither_listed_nor_completed() {
    let spec = merged(shelf("doc://a"), &json!({"entry": {"tools": {"require_approval": "*"}}}));
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, spec)]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    for key in ["resources", "prompts"] {
        assert_eq!(client.ask(&format!("{key}/list"), json!({})).await["result"][key], json!([]));
    }
    let typed = json!({"ref": {"type": "ref/resource", "uri": "row://{id}"}});
    let completed = client.ask("completion/complete", typed).await;
    assert_eq!(completed["result"]["completion"]["values"], json!([]));
    server.expect_nothing().await;
}

#[tokio::test(start_paused = true)]
async fn a_link_to_the_web_stays_though_two_servers_give_it() {
    let (rig, mut servers) =
        Rig::start([("a", Era::Legacy, json!({})), ("b", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    let links = json!([{"type": "resource_link", "uri": "https://example.org/doc", "name": "n"}]);
    for (server, tool) in servers.iter_mut().zip(["mcp__a__act", "mcp__b__act"]) {
        client.request("tools/call", call(tool));
        server.serve("tools/call", json!({"content": links})).await;
        assert_eq!(client.response().await["result"]["content"], links);
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_that_dies_of_one_listing_is_not_healthy_for_answering_another() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    let start = tokio::time::Instant::now();
    for _ in 0..3 {
        client.ask("resources/list", json!({})).await;
        client.request("prompts/list", json!({}));
        server.expect("prompts/list").await;
        server.send(Value::Null);
        server.serve("prompts/list", json!({"prompts": []})).await;
        client.response().await;
    }
    assert!(start.elapsed().as_secs() >= 3);
}
