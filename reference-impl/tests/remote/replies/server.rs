//! A server that reads and writes raw text, and a client of the gateway that does.

use std::process::Stdio;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use wiremock::matchers::method;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::remote::setup::{Setup, browser};
use crate::{PROGRAM, in_time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Era {
    Session,
    /// The earlier era, with no session.
    Stateless,
    Modern,
}

pub(super) struct State {
    /// The one session that the server knows.
    pub(super) session: u32,
    /// The answer to a request of any other.
    pub(super) refusal: fn(&Value) -> ResponseTemplate,
    /// Every request gets that answer, as from a proxy that has lost the server.
    pub(super) is_gone: bool,
    /// The members of the result of `tools/list`.
    pub(super) list: String,
    pub(super) lists: usize,
    /// The arguments of each call that reached the tool.
    pub(super) calls: Vec<String>,
}

pub(super) struct Server {
    mock: MockServer,
    pub(super) state: Arc<Mutex<State>>,
}

#[derive(Deserialize)]
struct Message {
    #[serde(default)]
    id: Value,
    method: String,
    params: Option<Params>,
}

#[derive(Deserialize)]
struct Params {
    arguments: Option<Box<RawValue>>,
}

pub(super) fn result(status: u16, id: &Value, result: &str) -> ResponseTemplate {
    let body = format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#);
    ResponseTemplate::new(status).set_body_raw(body, "application/json")
}

pub(super) fn error(status: u16, id: &Value, code: i32, message: &str) -> ResponseTemplate {
    let error = json!({"code": code, "message": message});
    ResponseTemplate::new(status).set_body_json(json!({"jsonrpc": "2.0", "id": id, "error": error}))
}

pub(super) fn done(id: &Value) -> ResponseTemplate {
    result(200, id, r#"{"content":[{"type":"text","text":"done"}]}"#)
}

impl Server {
    /// `tool` answers a call, which is in `calls` by then.
    pub(super) async fn start(
        era: Era,
        tool: impl Fn(&mut State, &Value, &Request) -> ResponseTemplate + Send + Sync + 'static,
    ) -> Self {
        let state = Arc::new(Mutex::new(State {
            session: 0,
            refusal: |_| ResponseTemplate::new(404),
            is_gone: false,
            list: r#""tools":[{"name":"act","inputSchema":{"type":"object"}}]"#.to_owned(),
            lists: 0,
            calls: Vec::new(),
        }));
        let shared = Arc::clone(&state);
        let respond = move |request: &Request| {
            let state = &mut *shared.lock().unwrap();
            let Message { id, method, params } = request.body_json().unwrap();
            let session = state.session.to_string();
            let is_known = request.headers.get("mcp-session-id").is_some_and(|it| *it == *session);
            match (method.as_str(), era) {
                _ if state.is_gone => (state.refusal)(&id),
                ("server/discover", Era::Modern) => result(200, &id, DISCOVERED),
                ("server/discover", _) => error(400, &id, -32601, "Method not found"),
                ("initialize", Era::Session) => {
                    result(200, &id, INITIALIZED).insert_header("mcp-session-id", session)
                }
                ("initialize", _) => result(200, &id, INITIALIZED),
                (_, Era::Session) if !is_known => (state.refusal)(&id),
                ("tools/list", _) => {
                    state.lists += 1;
                    result(200, &id, &format!("{{{}}}", state.list))
                }
                ("tools/call", _) => {
                    state.calls.push(params.unwrap().arguments.unwrap().get().to_owned());
                    tool(state, &id, request)
                }
                _ => ResponseTemplate::new(204),
            }
        };
        let mock = MockServer::builder().disable_request_recording().start().await;
        Mock::given(method("POST")).respond_with(respond).mount(&mock).await;
        Self { mock, state }
    }

    pub(super) fn setup(&self) -> Setup {
        Setup::with_server(
            json!({"url": self.url(), "reconnect": {"initial_backoff_seconds": 0.01}}),
        )
    }

    pub(super) fn url(&self) -> String {
        self.mock.uri()
    }

    pub(super) fn set_list(&self, members: impl Into<String>) {
        self.state.lock().unwrap().list = members.into();
    }

    pub(super) fn take_calls(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().calls)
    }
}

const DISCOVERED: &str = r#"{"resultType":"complete","ttlMs":0,"cacheScope":"private","supportedVersions":["2026-07-28"],"capabilities":{"tools":{}}}"#;
const INITIALIZED: &str = r#"{"protocolVersion":"2025-11-25","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}"#;
const INITIALIZE: &str = r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}"#;
const META: &str = r#""_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}"#;

pub(super) struct Client {
    pub(super) child: Child,
    pipes: (ChildStdin, Lines<BufReader<ChildStdout>>),
    stderr: Lines<BufReader<ChildStderr>>,
    url: Option<String>,
    session: Option<String>,
    is_modern: bool,
}

impl Client {
    /// Runs `hermes-ref mcp ARGUMENTS`, and speaks HTTP to it if they say so.
    pub(super) async fn start(setup: &Setup, arguments: &[&str], is_modern: bool) -> Self {
        let mut command = Command::new(PROGRAM);
        command.arg("mcp").args(arguments).kill_on_drop(true).env_clear();
        command.env("HERMES_HOME", setup.0.path()).env("HERMES_REF_GATEWAY_TOKEN", "token");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap()).lines();
        let pipes = (child.stdin.take().unwrap(), stdout);
        let stderr = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut client = Self { child, pipes, stderr, url: None, session: None, is_modern };
        if arguments.contains(&"--http") {
            let rest = client.logged("listening on ").await;
            client.url = rest.split(' ').next().map(str::to_owned);
        }
        if !is_modern {
            client.ask("initialize", INITIALIZE.as_bytes()).await;
        }
        client
    }

    /// Waits for a line on stderr that has `words`, and returns the rest of it.
    pub(super) async fn logged(&mut self, words: &str) -> String {
        loop {
            let line = in_time(self.stderr.next_line()).await.unwrap().unwrap();
            if let Some((_, rest)) = line.split_once(words) {
                return rest.to_owned();
            }
        }
    }

    pub(super) async fn call(&mut self, arguments: &str) -> String {
        self.request("tools/call", &format!(r#""name":"mcp__s__act","arguments":{arguments}"#))
            .await
    }

    pub(super) async fn request(&mut self, method: &str, members: &str) -> String {
        let params = [members, if self.is_modern { META } else { "" }].join(",");
        let params = params.trim_matches(',');
        let line =
            format!(r#"{{"jsonrpc":"2.0","id":7,"method":"{method}","params":{{{params}}}}}"#);
        self.ask(method, line.as_bytes()).await
    }

    pub(super) async fn ask(&mut self, method: &str, message: &[u8]) -> String {
        let Some(url) = &self.url else {
            self.pipes.0.write_all(&[message, b"\n"].concat()).await.unwrap();
            return in_time(self.pipes.1.next_line()).await.unwrap().unwrap();
        };
        let mut post = browser().post(url).bearer_auth("token").body(message.to_vec());
        post = post.header("accept", "application/json, text/event-stream");
        post = post.header("content-type", "application/json");
        if let Some(session) = &self.session {
            post = post.header("mcp-session-id", session);
        } else if self.is_modern {
            post = post.header("mcp-protocol-version", "2026-07-28").header("mcp-method", method);
            post = post.header("mcp-name", "mcp__s__act");
        }
        let response = in_time(post.send()).await.unwrap();
        if let Some(session) = response.headers().get("mcp-session-id") {
            self.session = Some(session.to_str().unwrap().to_owned());
        }
        let body = in_time(response.text()).await.unwrap();
        let mut lines = body.lines().map(|line| line.trim_start_matches("data: "));
        lines.rfind(|line| line.starts_with(['{', '['])).unwrap_or(&body).to_owned()
    }
}
