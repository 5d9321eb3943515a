//! The example server from its installation on: through the gateway and the bridge, to a mock of the API.

use std::process::Stdio;
use std::time::Duration;

use hermes_ref::rmcp::model::{CallToolRequestParams, object};
use hermes_ref::rmcp::service::RunningService;
use hermes_ref::rmcp::{RoleClient, ServiceExt};
use serde_json::{Value, json};
use tokio::process::{Child, Command};
use wiremock::matchers::{basic_auth, body_json, method, path, query_param};
use wiremock::{Mock, MockBuilder, MockServer, ResponseTemplate};

use crate::operator::home::Home;

struct Client {
    service: RunningService<RoleClient, ()>,
    _process: Child,
}

impl Client {
    async fn start(home: &Home, command: &str) -> Self {
        let mut command = Command::from(home.command(command));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn().unwrap();
        let pipes = (process.stdout.take().unwrap(), process.stdin.take().unwrap());
        Self { service: ().serve(pipes).await.unwrap(), _process: process }
    }

    /// The JSON of a result, or the text of an error.
    async fn call(&self, tool: &str, arguments: Value) -> Result<Value, String> {
        let request = CallToolRequestParams::new(tool.to_owned()).with_arguments(object(arguments));
        let result =
            tokio::time::timeout(Duration::from_secs(120), self.service.call_tool(request));
        let result = result.await.unwrap().map_err(|error| error.to_string())?;
        let text = &result.content[0].as_text().unwrap().text;
        if result.is_error == Some(true) {
            Err(text.clone())
        } else {
            Ok(serde_json::from_str(text).unwrap())
        }
    }
}

async fn installed() -> (MockServer, Home, Client) {
    let (api, home) =
        (MockServer::builder().start().await, Home::with("mcp_discovery_timeout: 120\n"));
    let env =
        format!("TICKETS_URL={} TICKETS_TOKEN=s3cr3t-t0k3n TICKETS_EMAIL=a@b.example", api.uri());
    home.run(&format!("install tickets --env {env}")).expect(0, "4 of 5 tools");
    assert!(!home.read("config.yaml").contains("s3cr3t"));
    let gateway = Client::start(&home, "gateway").await;
    (api, home, gateway)
}

fn route(verb: &str, place: &str) -> MockBuilder {
    let signed = Mock::given(basic_auth("a@b.example/token", "s3cr3t-t0k3n"));
    signed.and(method(verb)).and(path(format!("/api/v2/{place}")))
}

async fn answer_once(api: &MockServer, route: MockBuilder, body: Value) {
    route.respond_with(ResponseTemplate::new(200).set_body_json(body)).expect(1).mount(api).await;
}

#[tokio::test]
async fn search_draft_and_comment_reach_the_api_and_delete_cannot() {
    let (api, _home, gateway) = installed().await;
    let ticket = json!({"id": 7, "subject": "Refund", "status": "open", "description": "Please"});
    let search = route("GET", "search").and(query_param("query", "type:ticket a&b status:open"));
    answer_once(
        &api,
        search,
        json!({"count": 26, "results": [ticket], "next_page": "https://next"}),
    )
    .await;
    for (body, public) in [("Draft reply:\n\nSorry.", false), ("Refunded.", true)] {
        let change = body_json(json!({"ticket": {"comment": {"body": body, "public": public}}}));
        answer_once(&api, route("PUT", "tickets/7").and(change), json!({"ticket": ticket})).await;
    }

    let tools = gateway.service.list_all_tools().await.unwrap();
    let names =
        Vec::from_iter(tools.iter().map(|tool| tool.name.trim_start_matches("mcp__tickets__")));
    assert_eq!(names, ["add_comment", "bulk_close", "draft_reply", "search_tickets"]);
    let found =
        gateway.call("mcp__tickets__search_tickets", json!({"query": "a&b status:open"})).await;
    let found = found.unwrap();
    assert_eq!(
        (&found["tickets"][0]["subject"], &found["next_page"]),
        (&json!("Refund"), &json!(2))
    );
    for (tool, body, is_sent) in
        [("draft_reply", "Sorry.", false), ("add_comment", "Refunded.", true)]
    {
        let tool = format!("mcp__tickets__{tool}");
        let done = gateway.call(&tool, json!({"ticket_id": 7, "body": body})).await.unwrap();
        assert_eq!(done["sent_to_requester"], is_sent);
    }
    gateway.call("mcp__tickets__delete_ticket", json!({"ticket_id": 7})).await.unwrap_err();
    assert_eq!(api.received_requests().await.unwrap().len(), 3);
}

#[tokio::test]
async fn a_bulk_close_reaches_the_api_only_once_it_is_approved() {
    let (api, home, gateway) = installed().await;
    let bridge = Client::start(&home, "serve").await;
    let close = route("PUT", "tickets/update_many").and(query_param("ids", "7,8"));
    let close = close.and(body_json(json!({"ticket": {"status": "closed"}})));
    answer_once(&api, close, json!({"job_status": {"id": "j1", "status": "queued"}})).await;
    let results = json!([{"id": 7, "success": true}, {"id": 8, "details": "It has no assignee"}]);
    let job = json!({"job_status": {"id": "j1", "status": "completed", "results": results}});
    answer_once(&api, route("GET", "job_statuses/j1"), job).await;

    let mut cursor = bridge.call("events_poll", json!({})).await.unwrap()["next_cursor"].take();
    let mut outcomes = Vec::new();
    for decision in ["deny", "allow-once"] {
        let decide = async {
            let mut event = Value::Null;
            while event["type"] != "approval_requested" {
                let wait = json!({"after_cursor": cursor, "timeout_ms": 100_000});
                let mut answer = bridge.call("events_wait", wait).await.unwrap();
                (event, cursor) = (answer["event"].take(), answer["next_cursor"].take());
                assert!(event.is_object());
            }
            assert_eq!(event["approval"]["arguments"], json!({"ticket_ids": [7, 8]}));
            assert!(api.received_requests().await.unwrap().is_empty());
            let response = json!({"id": event["approval_id"], "decision": decision});
            bridge.call("permissions_respond", response).await.unwrap();
        };
        let call = gateway.call("mcp__tickets__bulk_close", json!({"ticket_ids": [7, 8]}));
        outcomes.push(tokio::join!(call, decide).0);
    }
    assert!(outcomes[0].as_ref().unwrap_err().contains("denied"));
    assert_eq!(
        outcomes[1],
        Ok(json!({"closed": [7], "not_closed": [{"id": 8, "reason": "It has no assignee"}]}))
    );
}

#[tokio::test]
async fn a_failure_of_the_api_is_told_and_nothing_is_sent_twice() {
    let (api, home, gateway) = installed().await;
    let busy = ResponseTemplate::new(429).insert_header("retry-after", "9");
    for (ticket, response, words) in [
        (1, busy, "try again in 9s"),
        (2, ResponseTemplate::new(502), "it may have made the change"),
        (
            3,
            ResponseTemplate::new(404).set_body_json(json!({"error": "RecordNotFound"})),
            "RecordNotFound",
        ),
    ] {
        route("PUT", &format!("tickets/{ticket}"))
            .respond_with(response)
            .expect(1)
            .mount(&api)
            .await;
        let call =
            gateway.call("mcp__tickets__add_comment", json!({"ticket_id": ticket, "body": "Hi"}));
        let error = call.await.unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    let bad =
        gateway.call("mcp__tickets__add_comment", json!({"ticket_id": "../users", "body": "Hi"}));
    assert!(bad.await.unwrap_err().contains("invalid arguments"));

    // It is the filter that keeps the delete away, and not the server.
    home.run("configure tickets --all").expect(0, "5 of 5 tools");
    route("DELETE", "tickets/7")
        .respond_with(ResponseTemplate::new(204))
        .expect(1)
        .mount(&api)
        .await;
    let gateway = Client::start(&home, "gateway").await;
    let deleted = gateway.call("mcp__tickets__delete_ticket", json!({"ticket_id": 7})).await;
    assert_eq!(deleted, Ok(json!({"deleted": 7})));
}
