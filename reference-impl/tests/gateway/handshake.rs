//! What the gateway declares to its clients and to its servers.

use serde_json::{Value, json};

use super::rig::{ERAS, Era, META, Peer, Rig, call, text};

fn declared(server: &Peer) -> Vec<Value> {
    server.handshakes.lock().unwrap().iter().map(|it| it["capabilities"].clone()).collect()
}

#[tokio::test(start_paused = true)]
async fn only_what_a_server_has_and_its_filter_admits_is_offered() {
    for era in ERAS {
        let only_tools =
            json!({"handshake": {"capabilities": {"tools": {}}, "instructions": "Be brief."}});
        let filtered = json!({"entry": {"tools": {"resources": false}}});
        let (rig, _servers) =
            Rig::start([("a", Era::Legacy, only_tools), ("b", Era::Modern, filtered)]);
        let mut client = rig.client(era, json!({})).await;
        let offered = Vec::from_iter(client.greeting["capabilities"].as_object().unwrap().keys());
        assert_eq!(offered, ["experimental", "tools", "prompts", "completions", "logging"]);
        assert_eq!(client.greeting["instructions"], "# MCP server 'a'\n\nBe brief.");
        assert_eq!(
            client.ask("resources/read", json!({"uri": "a://b"})).await["error"]["code"],
            -32601
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_server_is_told_what_the_client_can_do_and_the_config_allows() {
    let muted = json!({"entry": {"sampling": false, "elicitation": false}});
    let (rig, [open, muted, mut modern]) = Rig::start([
        ("open", Era::Legacy, json!({})),
        ("muted", Era::Legacy, muted),
        ("modern", Era::Modern, json!({})),
    ]);
    let capabilities =
        json!({"sampling": {"tools": {}}, "elicitation": {"url": {}}, "extensions": {"a.b/c": {}}});
    let mut client = rig.client(Era::Legacy, capabilities).await;
    let all = json!({"sampling": {"tools": {}}, "elicitation": {"url": {}, "form": {}}, "extensions": {"a.b/c": {}}});
    assert_eq!(declared(&open).last(), Some(&all));
    assert_eq!(declared(&muted).len(), 1);
    assert!(
        declared(&muted)[0].get("sampling").or(declared(&muted)[0].get("elicitation")).is_none()
    );
    client.request("tools/call", call("mcp__modern__act"));
    assert_eq!(
        modern.serve("tools/call", text("")).await["_meta"][format!("{META}clientCapabilities")],
        all
    );
}

#[tokio::test(start_paused = true)]
async fn later_clients_cost_a_legacy_server_one_restart_at_most() {
    let (rig, [server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let _plain = rig.client(Era::Legacy, json!({})).await;
    assert_eq!(declared(&server), [json!({"elicitation": {}})]);
    for capabilities in
        [json!({"sampling": {}}), json!({"roots": {}}), json!({"elicitation": {"url": {}}})]
    {
        rig.client(Era::Legacy, capabilities).await;
        assert_eq!(declared(&server).len(), 2);
    }
    assert_eq!(declared(&server)[1]["roots"], json!({"listChanged": true}));
}
