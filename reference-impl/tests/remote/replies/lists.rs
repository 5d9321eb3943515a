//! What a tool list says beside its names: `ttlMs`, `x-mcp-header` and `outputSchema`.

use serde_json::json;

use super::server::{Era, Server, done, error, result};
use crate::in_time;
use crate::remote::setup::call;

#[tokio::test]
async fn a_list_is_fetched_again_when_it_is_wanted_after_its_ttl() {
    for (ttl, expires) in [(0, true), (-5, true), (3_600_000, false)] {
        let server = Server::start(Era::Modern, |_, id, _| done(id)).await;
        let list =
            |name| format!(r#""ttlMs":{ttl},"tools":[{{"name":"{name}","inputSchema":{{}}}}]"#);
        server.set_list(list("old"));
        let host = server.setup().host().await;
        server.set_list(list("new"));
        let mut changes = host.registry().changes();
        assert_eq!(server.state.lock().unwrap().lists, 1);

        host.registry().refresh().await;
        if expires {
            in_time(changes.changed()).await.unwrap();
        }
        assert_eq!(host.registry().contains("mcp__s__new"), expires);
        assert_eq!(server.state.lock().unwrap().lists, 1 + usize::from(expires));
    }
}

#[tokio::test]
async fn calls_alone_bring_an_expired_list_up_to_date() {
    let server = Server::start(Era::Modern, |_, id, _| done(id)).await;
    let act = r#""ttlMs":300,"tools":[{"name":"act","inputSchema":{}}"#;
    server.set_list(format!("{act}]"));
    let host = server.setup().host().await;
    server.set_list(format!(r#"{act},{{"name":"new","inputSchema":{{}}}}]"#));
    in_time(async {
        while !host.registry().contains("mcp__s__new") {
            call(&host, json!({})).await;
        }
    })
    .await;
}

#[tokio::test]
async fn a_header_mismatch_is_retried_if_a_fresh_list_changes_the_headers() {
    let server = Server::start(Era::Modern, |_, id, request| {
        match request.headers.get("mcp-param-region").filter(|region| *region == "eu") {
            Some(_) => done(id),
            None => error(400, id, -32020, "Header mismatch"),
        }
    })
    .await;
    let host = server.setup().host().await;
    let region = json!({"type": "string", "x-mcp-header": "Region"});
    let tools = json!([{"name": "act", "inputSchema": {"properties": {"region": region}}}]);
    server.set_list(format!(r#""tools":{tools}"#));
    assert_eq!(call(&host, json!({"region": "eu"})).await, json!({"result": "done"}));
    assert_eq!(server.take_calls().len(), 2);
    assert!(call(&host, json!({})).await["error"].as_str().unwrap().contains("Header mismatch"));
    assert_eq!(server.take_calls().len(), 1);
}

#[tokio::test]
async fn a_result_that_breaks_its_schema_is_flagged_and_kept() {
    let server = Server::start(Era::Modern, |state, id, _| match state.calls.pop().unwrap() {
        nothing if nothing == "{}" => done(id),
        data => result(200, id, &format!(r#"{{"content":[],"structuredContent":{data}}}"#)),
    })
    .await;
    let schema = json!({"type": "object", "properties": {"total": {"type": "number"}}});
    let tools = json!([{"name": "act", "inputSchema": {}, "outputSchema": schema}]);
    server.set_list(format!(r#""tools":{tools}"#));
    let host = server.setup().host().await;
    assert_eq!(call(&host, json!({"total": 5})).await, json!({"result": {"total": 5}}));
    for (arguments, cause, kept) in [
        (
            json!({"total": "five"}),
            "at \"/total\", want number, but got string",
            r#"{"total":"five"}"#,
        ),
        (json!({}), "it has no structuredContent", "done"),
    ] {
        let reply = call(&host, arguments).await;
        let told = reply["error"].as_str().unwrap();
        assert!(
            told.starts_with("The tool ran") && told.contains(cause) && told.ends_with(kept),
            "{told}"
        );
    }
}
