//! Sampling within what the user has allowed, and what providers take.

use serde_json::{Value, json};
use wiremock::Request;

use crate::remote::authority::answer;
use crate::remote::mock;
use crate::remote::sampling::{completion, greeting, model, refusal, sample, text};

fn with_result(result: Value) -> Value {
    json!({"maxTokens": 50, "messages": [
        {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "look", "input": {}}]},
        {"role": "user", "content": [result]},
    ]})
}

#[tokio::test]
async fn a_hint_does_not_choose_what_the_user_pays_for() {
    let model = model(completion(json!({"content": "Hi."}))).await;
    let mut params = greeting();
    params["modelPreferences"] = json!({"hints": [{"name": "costly-model"}]});
    sample(&model, params).await;
    assert_eq!(mock::bodies(&model).await[0]["model"], "m");
}

#[tokio::test]
async fn stop_sequences_past_the_fourth_are_applied_to_the_answer() {
    let model = model(completion(json!({"content": [text("Één. SIX two. FIVE")]}))).await;
    let mut params = greeting();
    params["stopSequences"] = json!(["", "1", "2", "3", "4", "FIVE", "SIX"]);
    let answer = sample(&model, params).await["result"].take();
    assert_eq!([&answer["content"]["text"], &answer["stopReason"]], ["Één. ", "stopSequence"]);
    assert_eq!(mock::bodies(&model).await[0]["stop"], json!(["1", "2", "3", "4"]));
}

#[tokio::test]
async fn all_of_a_tool_result_reaches_the_model() {
    let model = model(completion(json!({"content": "A cat."}))).await;
    let result = json!({"type": "tool_result", "toolUseId": "a", "isError": true, "structuredContent": {"legs": 4}, "content": [
        text("Blurred."),
        {"type": "image", "mimeType": "image/png", "data": "AAAA"},
        {"type": "audio", "mimeType": "audio/ogg", "data": "BBBB"},
        {"type": "resource_link", "uri": "file:///a.csv", "name": "a.csv"},
        {"type": "resource", "resource": {"uri": "note://1", "text": "A note."}},
    ]});
    let reply = sample(&model, with_result(result)).await;
    let said = "The tool failed:\nBlurred.\n[resource: file:///a.csv, a.csv]\n[resource: note://1]\nA note.\n{\"legs\":4}\n[The attachments of this result follow.]";
    let expected = [
        json!({"role": "tool", "tool_call_id": "a", "content": said}),
        json!({"role": "user", "content": [
            text("Attachments of the result of tool call a:"),
            {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}},
            {"type": "input_audio", "input_audio": {"data": "BBBB", "format": "ogg"}},
        ]}),
    ];
    assert_eq!(
        mock::bodies(&model).await[0]["messages"].as_array().unwrap()[1..],
        expected,
        "{reply}"
    );

    let archive = json!({"type": "resource", "resource": {"uri": "file:///a.zip", "blob": "//4="}});
    let result = json!({"type": "tool_result", "toolUseId": "a", "content": [archive]});
    let error = sample(&model, with_result(result)).await["error"].to_string();
    assert!(error.contains("file:///a.zip] is binary"), "{error}");
}

#[tokio::test]
async fn a_server_with_more_tools_than_the_provider_takes_gets_a_call_of_the_last() {
    let model = model(refusal(500, "unused")).await;
    let limited = |request: &Request| {
        let chat: Value = request.body_json().unwrap();
        let tools = chat["tools"].as_array().unwrap();
        let function = if tools.iter().any(|tool| tool["function"]["name"] == "t199") {
            json!({"name": "t199", "arguments": "{}"})
        } else {
            json!({"name": "load_tools", "arguments": r#"{"names": ["t199"]}"#})
        };
        match tools.len() {
            ..=128 => completion(json!({"tool_calls": [{"id": "a", "function": function}]})),
            _ => refusal(400, "array too long"),
        }
    };
    answer(&model, "/v1/chat/completions", limited).await;
    let mut params = greeting();
    let tool = |number| json!({"name": format!("t{number}"), "inputSchema": {"type": "object"}});
    params["tools"] = (0..200).map(tool).collect();
    let reply = sample(&model, params).await;
    assert_eq!(reply["result"]["content"][0]["name"], "t199", "{reply}");
}
