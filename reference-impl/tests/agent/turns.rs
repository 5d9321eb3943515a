//! The agent's loop: which tools it offers, and how it runs and answers the model's calls.

use std::collections::HashSet;
use std::sync::Arc;

use hermes_ref::agent::AgentError;
use hermes_ref::registry::{Origin, Tool};
use serde_json::{Value, json};
use tokio::sync::Barrier;

use crate::agent::setup::{Setup, call, calls, choice, definition, model, requests, says, text};

fn replies(request: &Value) -> Vec<&str> {
    let messages = request["messages"].as_array().unwrap().iter();
    let replies = messages.filter(|message| message["role"] == "tool");
    replies.map(|reply| reply["content"].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_request_with_no_tools_does_not_mention_them() {
    let model = model(vec![says("Hello.")]).await;
    assert_eq!(Setup::default().run(&model).await.unwrap(), "Hello.");
    assert_eq!(
        requests(&model).await,
        [json!({"model": "m", "stream": false, "messages": [{"role": "user", "content": "Go."}]})]
    );
}

#[tokio::test]
async fn parallel_calls_run_at_once_and_are_answered_in_order() {
    let (setup, barrier) = (Setup::default(), Arc::new(Barrier::new(2)));
    for name in ["first", "second"] {
        let barrier = Arc::clone(&barrier);
        let meet = move |_| {
            let barrier = Arc::clone(&barrier);
            async move {
                barrier.wait().await;
                Ok(text(name))
            }
        };
        setup.add(Tool::new("test", definition(name, json!({})), meet).parallel(true));
    }
    let made = [call("a", "first", "{}"), call("b", "second", "{}")];
    let message = json!({"role": "assistant", "content": "Both.", "reasoning_content": "Hm.", "tool_calls": made});
    let model = model(vec![choice(json!({"message": message})), says("Done.")]).await;

    assert_eq!(setup.run(&model).await.unwrap(), "Done.");
    assert_eq!(
        requests(&model).await[1]["messages"].as_array().unwrap()[1..],
        [
            message,
            json!({"role": "tool", "tool_call_id": "a", "content": r#"{"result":"first"}"#}),
            json!({"role": "tool", "tool_call_id": "b", "content": r#"{"result":"second"}"#}),
        ]
    );
}

#[tokio::test]
async fn a_flawed_call_runs_nothing_and_leaves_a_sound_history() {
    let made = [
        call("same", "Echo tool", "{}"),
        call("same", "echo", r#"{"n": 1,"#),
        call("", "echo", " "),
        call("list", "echo", "[1]"),
        json!({"function": {"name": "echo", "arguments": {"n": 2}}}),
        json!(7),
        call("cut", "echo", ""),
    ];
    let turn = choice(json!({"finish_reason": "length", "message": {"tool_calls": made}}));
    let (setup, model) = (Setup::with_echo(), model(vec![turn, says("Done.")]).await);
    setup.run(&model).await.unwrap();
    assert_eq!(setup.echoed(), [json!({}), json!({"n": 2})]);

    let request = &requests(&model).await[1];
    let expected = [
        "Unknown tool",
        "not JSON",
        "result",
        "not a JSON object",
        "result",
        "Unknown tool",
        "cut off",
    ];
    let mut ids = HashSet::new();
    for (index, words) in expected.into_iter().enumerate() {
        let (call, reply) =
            (&request["messages"][1]["tool_calls"][index], &request["messages"][2 + index]);
        assert!(reply["content"].as_str().unwrap().contains(words), "{reply}");
        assert_eq!(call["id"], reply["tool_call_id"]);
        assert!(call["id"] != "" && ids.insert(call["id"].as_str().unwrap()), "{call}");
        let [name, arguments] =
            ["name", "arguments"].map(|key| call["function"][key].as_str().unwrap());
        assert!(!name.is_empty() && !name.contains(' '), "{call}");
        assert!(serde_json::from_str::<Value>(arguments).unwrap().is_object());
    }
}

#[tokio::test]
async fn a_tool_runs_only_once_it_has_been_offered() {
    let setup = Setup::default();
    let (registry, late) = (setup.registry.clone(), setup.echo("late"));
    setup.add(Tool::new("test", definition("add", json!({})), move |_| {
        registry.register(&Origin::Builtin, late.clone()).unwrap();
        async { Ok(text("added")) }
    }));
    let model = model(vec![
        calls(&[call("a", "add", ""), call("b", "late", r#"{"n":1}"#)]),
        calls(&[call("c", "late", r#"{"n":2}"#)]),
        says("Done."),
    ])
    .await;
    setup.run(&model).await.unwrap();
    assert_eq!(setup.echoed(), [json!({"n": 2})]);
    assert_eq!(replies(&requests(&model).await[2])[1], r#"{"error":"Unknown tool: late"}"#);
}

#[tokio::test]
async fn a_built_in_schema_is_made_acceptable_too() {
    let setup = Setup::default();
    let schema = json!({"anyOf": [{"properties": {"tags": {"type": "array"}}}]});
    setup.add(Tool::new("test", definition("t", schema), |_| async { Ok(text("")) }));
    let model = model(vec![says("Done.")]).await;
    setup.run(&model).await.unwrap();
    let parameters = &requests(&model).await[0]["tools"][0]["function"]["parameters"];
    assert_eq!((&parameters["type"], parameters.get("anyOf")), (&json!("object"), None));
    assert_eq!(parameters["properties"], json!({"tags": {"type": "array", "items": {}}}));
}

#[tokio::test]
async fn the_calls_of_the_last_turn_are_not_made() {
    let (setup, model) = (Setup::with_echo(), model(vec![calls(&[call("a", "echo", "")])]).await);
    assert_eq!(setup.run(&model).await, Err(AgentError::TurnLimit(4)));
    assert_eq!((requests(&model).await.len(), setup.echoed().len()), (4, 3));
}
