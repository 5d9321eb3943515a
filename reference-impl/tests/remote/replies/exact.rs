//! Arguments and results arrive as they were written, and cost little memory on the way.

use hermes_ref::config::Config;
use hermes_ref::{Agent, Home};
use serde_json::{Value, json};
use wiremock::matchers::method;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use super::server::{Client, Era, Server, done, result};
use crate::in_time;
use crate::remote::mock::TOOL;
use crate::remote::sampling;
use crate::remote::setup::{Setup, call};

const NUMBERS: &str =
    r#"{"wei":25000000000000000001,"price":1234567890.123456789012,"rest":[1.10,-0,1E2,1e-400]}"#;
const LISTENERS: [&[&str]; 2] = [&["gateway"], &["gateway", "--http", "0"]];

/// Its tool returns the arguments as structured content.
async fn echo(era: Era) -> Server {
    Server::start(era, |state, id, _| {
        result(200, id, &format!(r#"{{"content":[],"structuredContent":{}}}"#, state.calls[0]))
    })
    .await
}

#[tokio::test]
async fn numbers_cross_the_gateway_as_written() {
    let sound = format!(
        r#""content":[{{"type":"text","text":"","_meta":{NUMBERS}}}],"structuredContent":{{"a":{NUMBERS},"b":1e400}},"isError":false,"_meta":{NUMBERS},"novel":1.0"#
    );
    let answers = [
        format!(r#""result":{{{sound}}}"#),
        format!(r#""result":{{"content":[],"structuredContent":{NUMBERS},"isError":true}}"#),
        format!(r#""error":{{"code":1,"message":"No","data":{NUMBERS}}}"#),
    ];
    let schema = r#""n":{"enum":[25000000000000000001,25000000000000000002],"maximum":1e400}"#;
    for (era, is_modern) in [(Era::Session, true), (Era::Modern, false)] {
        for listener in LISTENERS {
            let answers = answers.clone();
            let server = Server::start(era, move |state, id, _| {
                let body =
                    format!(r#"{{"jsonrpc":"2.0","id":{id},{}}}"#, answers[state.calls.len() - 1]);
                ResponseTemplate::new(200).set_body_raw(body, "application/json")
            })
            .await;
            server.set_list(format!(
                r#""tools":[{{"name":"act","inputSchema":{{"properties":{{{schema}}}}}}}]"#
            ));
            let setup = server.setup();
            let mut client = Client::start(&setup, listener, is_modern).await;

            let kind = if is_modern { r#""resultType":"complete","# } else { "" };
            let expected = format!(r#"{{"jsonrpc":"2.0","id":7,"result":{{{kind}{sound}}}}}"#);
            assert_eq!(client.call(NUMBERS).await, expected);
            assert!(client.call(NUMBERS).await.contains(NUMBERS));
            assert!(client.call(NUMBERS).await.replace('\\', "").contains(NUMBERS));
            assert_eq!(server.take_calls(), [NUMBERS; 3]);
            let list = client.request("tools/list", "").await;
            assert!(list.contains(schema), "{list}");
        }
    }
}

#[tokio::test]
async fn an_earlier_client_gets_what_is_no_object_as_text() {
    let list = r#"{"content":[],"structuredContent":[25000000000000000001]}"#;
    let server = Server::start(Era::Modern, |_, id, _| result(200, id, list)).await;
    let setup = server.setup();
    let reply = Client::start(&setup, LISTENERS[0], false).await.call("{}").await;
    let content = json!([{"type": "text", "text": "[25000000000000000001]"}]);
    assert_eq!(
        serde_json::from_str::<Value>(&reply).unwrap()["result"],
        json!({"content": content})
    );
}

#[tokio::test]
async fn the_library_rounds_no_number() {
    let server = echo(Era::Modern).await;
    let host = server.setup().host().await;
    let reply = in_time(host.registry().dispatch_json(TOOL, NUMBERS)).await;
    assert_eq!(reply, format!(r#"{{"result":{NUMBERS}}}"#));
    // The tool still returns the first call's arguments.
    let reply = &call(&host, json!({})).await["result"];
    assert_eq!(
        [&reply["wei"], &reply["price"], &reply["rest"][0]],
        [&json!("25000000000000000001"), &json!("1234567890.123456789012"), &json!(1.1)]
    );
}

#[tokio::test]
async fn a_model_and_a_tool_exchange_numbers_as_written() {
    // Some providers give the arguments as an object.
    for arguments in [json!(NUMBERS).to_string(), NUMBERS.to_owned()] {
        let (server, model) = (echo(Era::Modern).await, MockServer::builder().start().await);
        let respond = move |request: &Request| {
            let message = match request.body_json::<Value>().unwrap()["messages"].get(2) {
                Some(reply) => json!({"content": reply["content"]}).to_string(),
                None => format!(
                    r#"{{"tool_calls":[{{"id":"a","function":{{"name":"{TOOL}","arguments":{arguments}}}}}]}}"#
                ),
            };
            let body = format!(r#"{{"choices":[{{"message":{message}}}]}}"#);
            ResponseTemplate::new(200).set_body_raw(body, "application/json")
        };
        Mock::given(method("POST")).respond_with(respond).mount(&model).await;
        let limit = r#"{"maximum":25000000000000000002}"#;
        server.set_list(format!(
            r#""tools":[{{"name":"act","inputSchema":{{"properties":{{"n":{limit}}}}}}}]"#
        ));
        let setup = Setup::new(json!({
            "model": {"base_url": model.uri(), "default": "m"},
            "mcp_servers": {"s": {"url": server.url()}},
        }));
        let endpoint = Config::load(&Home::at(setup.0.path())).unwrap().agent.endpoint;
        let agent = Agent::new(setup.host().await, endpoint.unwrap().unwrap(), "m");
        assert_eq!(in_time(agent.run("Pay")).await.unwrap(), format!(r#"{{"result":{NUMBERS}}}"#));
        assert_eq!(server.take_calls(), [NUMBERS]);
        let first = model.received_requests().await.unwrap().remove(0).body;
        assert!(String::from_utf8(first).unwrap().contains(limit));
    }
}

fn asks(id: &Value, question: &str) -> ResponseTemplate {
    let interim =
        format!(r#"{{"resultType":"input_required","inputRequests":{{"it":{question}}}}}"#);
    result(200, id, &interim)
}

/// Its tool asks `question`. What the host then sends is the last item of `calls`.
async fn asking(question: String) -> Server {
    Server::start(Era::Modern, move |state, id, request| {
        if state.calls.len() == 1 {
            return asks(id, &question);
        }
        state.calls.push(String::from_utf8(request.body.clone()).unwrap());
        done(id)
    })
    .await
}

#[tokio::test]
async fn numbers_cross_sampling_as_written() {
    let long = r#"{"wei":25000000000000000001,"price":1234567890.123456789012}"#;
    let question = format!(
        r#"{{"method":"sampling/createMessage","params":{{"maxTokens":9,
        "tools":[{{"name":"pay","inputSchema":{{"properties":{{"n":{{"default":{long}}}}}}}}}],
        "messages":[{{"role":"assistant","content":{{"type":"tool_use","id":"a","name":"pay","input":{long}}}}},
        {{"role":"user","content":{{"type":"tool_result","toolUseId":"a","content":[],"structuredContent":{long}}}}}]}}}}"#
    );
    let server = asking(question).await;
    let calls = json!([{"id": "b", "function": {"name": "pay", "arguments": long}}]);
    let model = sampling::model(sampling::completion(json!({"tool_calls": calls}))).await;
    let servers = json!({"s": {"url": server.url()}});
    let setup = Setup::new(json!({"model": sampling::endpoint(&model), "mcp_servers": servers}));
    assert_eq!(call(&setup.host().await, json!({})).await, json!({"result": "done"}));

    let chat = String::from_utf8(model.received_requests().await.unwrap().remove(0).body).unwrap();
    assert_eq!(chat.replace('\\', "").matches(long).count(), 3, "{chat}");
    let answer = server.take_calls().pop().unwrap();
    assert!(answer.contains(&format!(r#""input":{long}"#)), "{answer}");
}

#[tokio::test]
async fn numbers_cross_a_form_as_written() {
    let schema = r#"{"type":"object","properties":{"wei":{"type":"integer","default":25000000000000000001}}}"#;
    let server = asking(format!(
        r#"{{"method":"elicitation/create","params":{{"message":"How much?","requestedSchema":{schema}}}}}"#
    ))
    .await;
    let setup = server.setup();
    let (host, mut bridge) = (setup.host().await, Client::start(&setup, &["serve"], false).await);
    let fill_in = async {
        bridge.request("tools/call", r#""name":"events_wait","arguments":{}"#).await;
        let open = bridge.request("tools/call", r#""name":"permissions_list_open""#).await;
        let open = open.replace('\\', "");
        assert!(open.contains(schema), "{open}");
        let id = &open.split_once(r#"[{"id":""#).unwrap().1[..16];
        let content = r#"{"price":1234567890.123456789012}"#;
        let arguments = format!(r#"{{"id":"{id}","decision":"allow-once","content":{content}}}"#);
        let members = format!(r#""name":"permissions_respond","arguments":{arguments}"#);
        bridge.request("tools/call", &members).await;
    };
    assert_eq!(tokio::join!(call(&host, json!({})), fill_in).0, json!({"result": "done"}));
    let answer = server.take_calls().pop().unwrap();
    let content = r#"{"price":1234567890.123456789012,"wei":25000000000000000001}"#;
    assert!(answer.contains(content), "{answer}");
}

#[tokio::test]
async fn progress_crosses_the_gateway_as_written() {
    let numbers = r#""progress":9007199254740993,"total":25000000000000000001"#;
    let server = Server::start(Era::Modern, move |_, id, request| {
        let token = &request.body_json::<Value>().unwrap()["params"]["_meta"]["progressToken"];
        let events = format!(
            "data: {{\"jsonrpc\":\"2.0\",\"method\":\"notifications/progress\",\
             \"params\":{{\"progressToken\":{token},{numbers}}}}}\n\n\
             data: {{\"jsonrpc\":\"2.0\",\"id\":{id},\"result\":{{\"content\":[]}}}}\n\n"
        );
        ResponseTemplate::new(200).set_body_raw(events, "text/event-stream")
    })
    .await;
    let setup = server.setup();
    let mut client = Client::start(&setup, LISTENERS[0], false).await;
    let members = r#""name":"mcp__s__act","_meta":{"progressToken":"mine"}"#;
    let report = client.request("tools/call", members).await;
    assert!(report.ends_with(&format!(r#"{{"progressToken":"mine",{numbers}}}}}"#)), "{report}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn many_small_rows_cost_a_few_times_their_size() {
    let rows = format!(r#"{{"rows":[{}0]}}"#, r#"{"a":1,"b":[2]},"#.repeat(250_000));
    for listener in LISTENERS {
        let server = echo(Era::Modern).await;
        let setup = server.setup();
        let mut client = Client::start(&setup, listener, false).await;
        client.request("tools/list", "").await;
        let status = format!("/proc/{}/status", client.child.id().unwrap());
        let peak = || {
            let status = std::fs::read_to_string(&status).unwrap();
            let kib = status.split_once("VmHWM:").unwrap().1.split_whitespace().next();
            1024 * kib.unwrap().parse::<usize>().unwrap()
        };
        let before = peak();
        assert!(client.call(&rows).await.contains(&rows));
        let cost = (peak() - before) / rows.len();
        assert!(cost < 12, "{listener:?} took {cost} times the size");
    }
}
