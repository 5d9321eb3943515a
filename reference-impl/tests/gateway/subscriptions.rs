//! Subscriptions to resources, and changes of lists.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::rig::{Era, META, Peer, Rig, config, era_pairs};

const URI: &str = "doc://a";
const UPDATED: &str = "notifications/resources/updated";

/// Returns the id of the request.
fn subscribe(client: &mut Peer) -> u64 {
    match client.era {
        Era::Legacy => client.request("resources/subscribe", json!({"uri": URI})),
        Era::Modern => client.request(
            "subscriptions/listen",
            json!({"notifications": {"resourceSubscriptions": [URI]}}),
        ),
    }
}

async fn confirmed(client: &mut Peer) {
    let message = client.next().await;
    match client.era {
        Era::Legacy => assert_eq!(message["result"], json!({}), "{message}"),
        Era::Modern => {
            assert_eq!(message["params"]["notifications"], json!({"resourceSubscriptions": [URI]}))
        }
    }
}

/// The server takes the subscription. Returns the `_meta` of its notifications.
async fn accept(server: &mut Peer) -> Value {
    if server.era == Era::Legacy {
        assert_eq!(server.serve("resources/subscribe", json!({})).await["uri"], URI);
        return json!({});
    }
    let request = server.expect("subscriptions/listen").await;
    let meta = json!({format!("{META}subscriptionId"): request["id"]});
    let acknowledged = json!({"notifications": request["params"]["notifications"], "_meta": meta});
    server.notify("notifications/subscriptions/acknowledged", acknowledged);
    meta
}

#[tokio::test(start_paused = true)]
async fn a_subscription_outlasts_idleness_a_crash_and_a_reload() {
    for (client, server) in era_pairs() {
        let (rig, [mut server]) =
            Rig::start([("s", server, json!({"entry": {"idle_timeout_seconds": 2}}))]);
        let (mut client, mut other) =
            (rig.client(client, json!({})).await, rig.client(Era::Legacy, json!({})).await);
        let id = subscribe(&mut client);
        let meta = accept(&mut server).await;
        confirmed(&mut client).await;
        sleep(Duration::from_secs(10)).await;
        for uri in ["doc://ab", "doc://a/part"] {
            server.notify(UPDATED, json!({"uri": uri, "novel": 1, "_meta": meta}));
        }
        let mut expected = json!({"uri": "doc://a/part", "novel": 1});
        if client.era == Era::Modern {
            expected["_meta"] = json!({format!("{META}subscriptionId"): id});
        }
        assert_eq!(client.expect(UPDATED).await["params"], expected);

        // Each time the client is told to read again, since it may have missed an update.
        server.send(Value::Null);
        accept(&mut server).await;
        assert_eq!(client.expect(UPDATED).await["params"]["uri"], URI);
        rig.host.reconfigure(config(json!({"s": {"command": "s", "timeout": 9}}))).await;
        accept(&mut server).await;
        assert_eq!(client.expect(UPDATED).await["params"]["uri"], URI);
        other.expect_nothing().await;
    }
}

#[tokio::test(start_paused = true)]
async fn the_server_is_unsubscribed_when_the_last_client_is() {
    for (client, server) in era_pairs() {
        let (rig, [mut server]) = Rig::start([("s", server, json!({}))]);
        let (mut first, mut last) =
            (rig.client(client, json!({})).await, rig.client(client, json!({})).await);
        let id = subscribe(&mut first);
        let meta = accept(&mut server).await;
        confirmed(&mut first).await;
        subscribe(&mut last);
        if server.era == Era::Legacy {
            accept(&mut server).await;
        }
        confirmed(&mut last).await;

        match client {
            Era::Legacy => drop(first.ask("resources/unsubscribe", json!({"uri": URI})).await),
            Era::Modern => first.notify("notifications/cancelled", json!({"requestId": id})),
        }
        server.expect_nothing().await;
        server.notify(UPDATED, json!({"uri": URI, "_meta": meta}));
        last.expect(UPDATED).await;
        first.expect_nothing().await;
        last.send(Value::Null);
        server
            .expect(if server.era == Era::Legacy {
                "resources/unsubscribe"
            } else {
                "notifications/cancelled"
            })
            .await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_changed_list_is_announced_to_those_who_want_it() {
    let (rig, [server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let (mut legacy, mut modern) =
        (rig.client(Era::Legacy, json!({})).await, rig.client(Era::Modern, json!({})).await);
    modern.request("subscriptions/listen", json!({"notifications": {"promptsListChanged": true}}));
    modern.expect("notifications/subscriptions/acknowledged").await;
    let changes = ["notifications/resources/list_changed", "notifications/prompts/list_changed"];
    changes.iter().for_each(|method| server.notify(method, json!({})));
    assert_eq!([&legacy.any().await["method"], &legacy.any().await["method"]], changes);
    assert_eq!(modern.any().await["method"], changes[1]);
}

#[tokio::test(start_paused = true)]
async fn an_unlisted_resource_is_subscribed_at_each_server_that_accepts_it() {
    let (rig, [mut a, mut b]) =
        Rig::start([("a", Era::Legacy, json!({})), ("b", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    subscribe(&mut client);
    accept(&mut a).await;
    accept(&mut b).await;
    confirmed(&mut client).await;
    b.notify(UPDATED, json!({"uri": URI}));
    client.expect(UPDATED).await;
    client.request("resources/read", json!({"uri": URI}));
    let request = a.expect("resources/read").await;
    a.refuse(&request, json!({"code": -32002, "message": "Not here."}));
    b.serve("resources/read", json!({"contents": []})).await;
    assert_eq!(client.response().await["result"], json!({"contents": []}));
}

#[tokio::test(start_paused = true)]
async fn an_unsubscribe_ends_a_subscription_that_the_server_has_yet_to_accept() {
    let (rig, [mut server]) = Rig::start([("s", Era::Legacy, json!({}))]);
    let mut client = rig.client(Era::Legacy, json!({})).await;
    subscribe(&mut client);
    client.ask("resources/unsubscribe", json!({"uri": URI})).await;
    accept(&mut server).await;
    confirmed(&mut client).await;
    server.expect("resources/unsubscribe").await;
    server.notify(UPDATED, json!({"uri": URI}));
    client.expect_nothing().await;
}
