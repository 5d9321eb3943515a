//! A server's `sampling/createMessage`, answered by a mock model.

use serde_json::{Value, json};
use wiremock::matchers::{body_partial_json, header, path};
use wiremock::{Mock, MockServer, ResponseTemplate};

use crate::remote::mock;
use crate::remote::setup::{Setup, call};

const KEY: &str = "plainwords";

pub(crate) async fn model(response: ResponseTemplate) -> MockServer {
    let model = MockServer::builder().start().await;
    let route = Mock::given(path("/v1/chat/completions"));
    route
        .and(header("authorization", format!("Bearer {KEY}")))
        .respond_with(response)
        .mount(&model)
        .await;
    model
}

pub(crate) fn completion(message: Value) -> ResponseTemplate {
    ResponseTemplate::new(200)
        .set_body_json(json!({"model": "m-1", "choices": [{"message": message}]}))
}

pub(crate) fn refusal(status: u16, message: &str) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(json!({"error": {"message": message}}))
}

pub(crate) fn endpoint(model: &MockServer) -> Value {
    json!({"base_url": format!("{}/v1/", model.uri()), "api_key": KEY, "default": "m"})
}

pub(crate) fn text(text: &str) -> Value {
    json!({"type": "text", "text": text})
}

pub(crate) fn greeting() -> Value {
    json!({"maxTokens": 50, "messages": [{"role": "user", "content": text("Hello")}]})
}

/// The reply to a call during which the server asks for this sample.
pub(crate) async fn sample_with(mut config: Value, params: Value) -> Value {
    let server = mock::server().await;
    config["mcp_servers"]["s"] =
        json!({"url": mock::url(&server), "sampling": {"max_tokens_cap": 100}});
    let ask = json!({"method": "sampling/createMessage", "params": params});
    call(&Setup::new(config).host().await, json!({"ask": ask})).await
}

pub(crate) async fn sample(model: &MockServer, params: Value) -> Value {
    sample_with(json!({"model": endpoint(model)}), params).await
}

#[tokio::test]
async fn every_part_of_a_request_reaches_the_model() {
    let model = model(completion(json!({"content": "A cat."}))).await;
    let image = json!({"type": "image", "mimeType": "image/png", "data": "AAAA"});
    let reply = sample(&model, json!({
        "systemPrompt": "Be brief.", "maxTokens": 5000, "temperature": 0.7, "stopSequences": ["END"],
        "tools": [{"name": "zoom", "description": "Zooms.", "inputSchema": {"type": "object"}}],
        "toolChoice": {"mode": "required"},
        "messages": [
            {"role": "user", "content": [text("What is it?"), image]},
            {"role": "assistant", "content": [
                {"type": "tool_use", "id": "a", "name": "zoom", "input": {"by": 2}},
                {"type": "tool_use", "id": "b", "name": "zoom", "input": {}},
            ]},
            {"role": "user", "content": [
                {"type": "tool_result", "toolUseId": "a", "content": [text("Fur."), text("Ears.")]},
                {"type": "tool_result", "toolUseId": "b", "content": [], "structuredContent": {"legs": 4}},
            ]},
        ],
    }))
    .await;

    let parameters = json!({"type": "object", "properties": {}});
    let expected = json!({
        "model": "m", "max_tokens": 100, "temperature": 0.7, "stop": ["END"],
        "tools": [{"type": "function", "function":
            {"name": "zoom", "description": "Zooms.", "parameters": parameters}}],
        "tool_choice": "required",
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": [
                text("What is it?"),
                {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
            ]},
            {"role": "assistant", "content": null, "tool_calls": [
                {"id": "a", "type": "function", "function": {"name": "zoom", "arguments": "{\"by\":2}"}},
                {"id": "b", "type": "function", "function": {"name": "zoom", "arguments": "{}"}},
            ]},
            {"role": "tool", "tool_call_id": "a", "content": "Fur.\nEars."},
            {"role": "tool", "tool_call_id": "b", "content": "{\"legs\":4}"},
        ],
    });
    assert_eq!(mock::bodies(&model).await, [expected], "{reply}");
    assert_eq!(
        reply["result"],
        json!({"role": "assistant", "model": "m-1", "content": text("A cat."), "stopReason": "endTurn"})
    );
}

#[tokio::test]
async fn the_models_tool_calls_come_back_as_tool_use() {
    let calls = json!([{"id": "a", "function": {"name": "zoom", "arguments": "{\"by\": 2}"}}]);
    let model = model(completion(json!({"content": "Closer.", "tool_calls": calls}))).await;
    let mut params = greeting();
    params["tools"] = json!([{"name": "zoom", "inputSchema": {"type": "object"}}]);
    let answer = sample(&model, params).await["result"].take();
    assert_eq!(answer["stopReason"], "toolUse");
    assert_eq!(
        answer["content"],
        json!([text("Closer."), {"type": "tool_use", "id": "a", "name": "zoom", "input": {"by": 2}}])
    );
}

#[tokio::test]
async fn a_model_that_refuses_max_tokens_is_asked_again_with_the_new_name() {
    let model = model(completion(json!({"content": "Hi."}))).await;
    let strict = Mock::given(body_partial_json(json!({"max_tokens": 50})));
    let advice = refusal(400, "Use 'max_completion_tokens' instead.");
    strict.respond_with(advice).with_priority(1).mount(&model).await;

    assert_eq!(sample(&model, greeting()).await["result"]["content"], text("Hi."));
    let chats = mock::bodies(&model).await;
    let limits =
        chats.iter().map(|chat| json!([chat["max_tokens"], chat["max_completion_tokens"]]));
    assert_eq!(limits.collect::<Value>(), json!([[50, null], [null, 50]]));
}

#[tokio::test]
async fn an_error_that_quotes_the_key_is_passed_on_without_it() {
    let model = model(refusal(401, &format!("We do not know {KEY} here"))).await;
    let error = sample(&model, greeting()).await["error"].to_string();
    assert!(error.contains("We do not know [REDACTED] here") && !error.contains(KEY), "{error}");
}

#[tokio::test]
async fn auxiliary_mcp_comes_before_the_main_model() {
    let main = model(completion(json!({"content": "main"}))).await;
    let own = model(completion(json!({"content": "own"}))).await;
    let with = async |mcp: Value| {
        sample_with(json!({"model": endpoint(&main), "auxiliary": {"mcp": mcp}}), greeting()).await
    };
    assert_eq!(with(endpoint(&own)).await["result"]["content"], text("own"));
    let renamed = with(json!({"provider": "auto", "model": "small", "base_url": ""})).await;
    assert_eq!(renamed["result"]["content"], text("main"));
    let unknown = with(json!({"provider": "elsewhere"})).await["error"].to_string();
    assert!(unknown.contains("sampling is not enabled"), "{unknown}");

    let names: Value = mock::bodies(&main).await.iter().map(|chat| chat["model"].clone()).collect();
    assert_eq!(names, json!(["small"]));
}
