//! Providers that refuse a whole request for its tools.

use hermes_ref::registry::Tool;
use serde_json::{Value, json};
use wiremock::ResponseTemplate;

use crate::agent::setup::{Setup, call, calls, definition, model, requests, says, text};

fn refuses(message: &str) -> ResponseTemplate {
    ResponseTemplate::new(400).set_body_json(json!([{"error": {"message": message}}]))
}

fn names(request: &Value) -> Vec<&str> {
    let tools = request["tools"].as_array().unwrap().iter();
    tools.map(|tool| tool["function"]["name"].as_str().unwrap()).collect()
}

fn with_schema(schema: Value) -> Setup {
    let setup = Setup::default();
    setup.add(Tool::new("test", definition("odd", schema), |_| async { Ok(text("")) }));
    setup
}

#[tokio::test]
async fn past_the_providers_limit_the_model_asks_for_tools_by_name() {
    let setup = Setup::default();
    (0..300).for_each(|number| setup.add(setup.echo(&format!("t{number:03}"))));
    let load = call("a", "load_tools", r#"{"names": ["t299", "none"]}"#);
    let script = vec![
        refuses("Invalid 'tools': array too long."),
        calls(&[load, call("b", "t000", r#"{"n": 0}"#)]),
        calls(&[call("c", "t299", r#"{"n": 299}"#)]),
        says("Done."),
    ];
    let model = model(script).await;
    assert_eq!(setup.run(&model).await.unwrap(), "Done.");
    assert_eq!(setup.echoed(), [json!({"n": 0}), json!({"n": 299})]);

    let sent = requests(&model).await;
    assert_eq!(sent.iter().map(|it| names(it).len()).collect::<Vec<_>>(), [300, 128, 128, 128]);
    let held = sent[1].pointer("/tools/127/function/parameters/properties/names/items/enum");
    assert_eq!(held.unwrap().as_array().unwrap().len(), 300 - 127);
    assert!(!names(&sent[1]).contains(&"t299") && names(&sent[2]).contains(&"t299"));
    let messages = &sent[2]["messages"];
    assert_eq!([&messages[2]["tool_call_id"], &messages[3]["tool_call_id"]], ["a", "b"]);
    assert_eq!(messages[2]["content"], r#"{"result":"You can now call t299."}"#);
}

#[tokio::test]
async fn a_refusal_for_another_reason_is_reported() {
    let setup = Setup::default();
    (0..129).for_each(|number| setup.add(setup.echo(&format!("t{number}"))));
    let model = model(vec![refuses("No such model.")]).await;
    assert!(setup.run(&model).await.unwrap_err().to_string().contains("No such model."));
    assert_eq!(requests(&model).await.len(), 2);
}

/// The function as it is offered once the provider has shown itself to be Gemini.
async fn for_gemini(schema: Value) -> Value {
    let complaint = "Unknown name \"$schema\" at 'tools[0].function_declarations[0].parameters'";
    let model = model(vec![refuses(complaint), says("Done.")]).await;
    with_schema(schema).run(&model).await.unwrap();
    requests(&model).await[1]["tools"][0]["function"].take()
}

#[tokio::test]
async fn gemini_gets_its_subset_of_json_schema() {
    let function = for_gemini(json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema", "additionalProperties": false,
        "$defs": {"Node": {"type": "object", "properties": {"next": {"$ref": "#/$defs/Node"}}, "required": ["gone"]}},
        "required": ["tree"],
        "properties": {
            "tree": {"$ref": "#/$defs/Node", "description": "A tree."},
            "const": {"const": "a"},
            "size": {"type": "integer", "enum": [1, 2], "exclusiveMinimum": 0, "maximum": 2},
            "link": {"type": ["string", "null"], "format": "uri"},
            "either": {"description": "Any.", "oneOf": [{"type": "boolean"}, {"type": ["number", "array"], "items": {"type": "string"}}]},
            "both": {"allOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": false}, "required": ["a"]}]},
            "pair": {"type": "array", "prefixItems": [{"type": "number"}]},
        },
    }))
    .await;
    let expected = json!({"type": "object", "required": ["tree"], "properties": {
        "tree": {"type": "object", "description": "A tree.", "properties": {"next": {"type": "object"}}},
        "const": {"type": "string", "enum": ["a"]},
        "size": {"type": "integer", "maximum": 2, "description": r#"JSON Schema: {"enum":[1,2],"exclusiveMinimum":0}"#},
        "link": {"type": "string", "nullable": true, "description": r#"JSON Schema: {"format":"uri"}"#},
        "either": {"anyOf": [
            {"type": "boolean", "description": "Any."},
            {"type": "number", "description": "Any."},
            {"type": "array", "description": "Any.", "items": {"type": "string"}},
        ]},
        "both": {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]},
        "pair": {"type": "array", "items": {"type": "number"}, "description": r#"JSON Schema: {"prefixItems":[{"type":"number"}]}"#},
    }});
    assert_eq!(function["parameters"], expected);
    assert_eq!(for_gemini(json!({})).await.get("parameters"), None);
}

#[tokio::test]
async fn references_that_double_at_every_step_are_cut_short() {
    let level = |number: u32| {
        let next = json!({"$ref": format!("#/$defs/{}", number + 1)});
        (number.to_string(), json!({"properties": {"a": next, "b": next}}))
    };
    let definitions: serde_json::Map<_, _> = (0..60).map(level).collect();
    let schema = json!({"$defs": definitions, "properties": {"top": {"$ref": "#/$defs/0"}}});
    assert!(for_gemini(schema).await.to_string().len() < 500_000);
}
