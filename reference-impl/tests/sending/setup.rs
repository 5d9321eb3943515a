//! A copy of the recorded home, a bridge that serves it, and one mock for all the platforms.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use wiremock::matchers::{header, method, path, path_regex};
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

use crate::PROGRAM;

pub(crate) const TELEGRAM_TOKEN: &str = "4242:plainword";
/// An image's magic bytes, followed by text that identifies it in a request.
pub(crate) const PNG: &[u8] = b"\x89PNG\r\n\x1a\nPIXELS";
pub(crate) const FERN: &str = "signal:+15555550123";

pub(crate) struct Bridge {
    pub(crate) mock: MockServer,
    /// The user's folder, with the home in `hermes`.
    folder: TempDir,
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    last_id: u64,
}

pub(crate) fn reply(status: u16, body: Value) -> ResponseTemplate {
    ResponseTemplate::new(status).set_body_json(body)
}

impl Bridge {
    pub(crate) async fn start() -> Self {
        let (mock, folder) = (MockServer::builder().start().await, TempDir::new().unwrap());
        let home = folder.path().join("hermes");
        fs::create_dir(&home).unwrap();
        let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures/hermes-home");
        for file in ["state.db", "channel_directory.json"] {
            fs::copy(recorded.join(file), home.join(file)).unwrap();
        }
        let urls = [
            "TELEGRAM_BASE_URL",
            "DISCORD_BASE_URL",
            "SLACK_BASE_URL",
            "WHATSAPP_BASE_URL",
            "SIGNAL_HTTP_URL",
            "MATRIX_HOMESERVER",
        ];
        let mut child = Command::new(PROGRAM)
            .args(["mcp", "serve"])
            .env_clear()
            .envs([("HOME", folder.path()), ("HERMES_HOME", &home)])
            .envs(urls.map(|variable| (variable, mock.uri())))
            .envs([
                ("TELEGRAM_BOT_TOKEN", TELEGRAM_TOKEN),
                ("DISCORD_BOT_TOKEN", "discord-key"),
                ("SLACK_BOT_TOKEN", "slack-key"),
                ("MATRIX_ACCESS_TOKEN", "matrix-key"),
                ("SIGNAL_ACCOUNT", "+15555550100"),
                ("WHATSAPP_ENABLED", "true"),
            ])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut bridge = Self { mock, folder, child, lines, last_id: 0 };
        bridge.accept_everything().await;
        bridge.request("initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}})).await;
        bridge.write(json!({"method": "notifications/initialized"})).await;
        bridge
    }

    async fn accept_everything(&self) {
        let (discord, slack, matrix) =
            (Some("Bot discord-key"), Some("Bearer slack-key"), Some("Bearer matrix-key"));
        let telegram = format!("/bot{TELEGRAM_TOKEN}/send(Message|Photo|Document|Voice)");
        let endpoints = [
            ("POST", telegram.as_str(), None, json!({"ok": true, "result": {"message_id": 7}})),
            ("GET", r"/api/v10/channels/\d+30", discord, json!({"type": 15})),
            ("GET", r"/api/v10/channels/\d+", discord, json!({"type": 0})),
            ("POST", r"/api/v10/channels/\d+/messages", discord, json!({"id": "71"})),
            (
                "POST",
                r"/api/v10/channels/\d+/threads",
                discord,
                json!({"id": "72", "message": {"id": "72"}}),
            ),
            ("POST", "/api/chat.postMessage", slack, json!({"ok": true, "ts": "17.01"})),
            (
                "POST",
                "/api/conversations.open",
                slack,
                json!({"ok": true, "channel": {"id": "D01OPENED"}}),
            ),
            (
                "POST",
                "/api/files.getUploadURLExternal",
                slack,
                json!({"ok": true, "file_id": "F1", "upload_url": format!("{}/upload/v1/F1", self.mock.uri())}),
            ),
            ("POST", "/upload/v1/F1", None, json!("OK")),
            (
                "POST",
                "/api/files.completeUploadExternal",
                slack,
                json!({"ok": true, "files": [{"id": "F1"}]}),
            ),
            ("POST", "/send(-media)?", None, json!({"success": true, "messageId": "3EB0"})),
            (
                "POST",
                "/api/v1/rpc",
                None,
                json!({"jsonrpc": "2.0", "id": "send", "result": {"timestamp": 1, "results": [{"type": "SUCCESS"}]}}),
            ),
            (
                "PUT",
                r"/_matrix/client/v3/rooms/[^/]+/send/m.room.message/\w+",
                matrix,
                json!({"event_id": "$sent"}),
            ),
            (
                "POST",
                "/_matrix/media/v3/upload",
                matrix,
                json!({"content_uri": "mxc://example.test/a"}),
            ),
            ("POST", "/_matrix/client/v3/login", None, json!({"access_token": "matrix-key"})),
        ];
        for (verb, place, authorization, body) in endpoints {
            let mut mock = Mock::given(method(verb)).and(path_regex(format!("^{place}$")));
            if let Some(authorization) = authorization {
                mock = mock.and(header("authorization", authorization));
            }
            mock.respond_with(reply(200, body)).mount(&self.mock).await;
        }
    }

    /// Gives these answers, one each, to the next requests that are not look-ups.
    pub(crate) async fn answer_next(&self, answers: impl IntoIterator<Item = ResponseTemplate>) {
        for answer in answers {
            let mock =
                Mock::given(|request: &Request| request.method != "GET").respond_with(answer);
            mock.up_to_n_times(1).with_priority(1).mount(&self.mock).await;
        }
    }

    pub(crate) async fn answer_at(&self, place: &str, answer: ResponseTemplate) {
        Mock::given(path(place)).respond_with(answer).with_priority(1).mount(&self.mock).await;
    }

    /// Writes a file below the user's folder.
    pub(crate) fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// An image of `size` bytes, which takes no room.
    pub(crate) fn large_image(&self, name: &str, size: u64) {
        fs::File::options().write(true).open(self.file(name, PNG)).unwrap().set_len(size).unwrap();
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub(crate) async fn write(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let input = self.child.stdin.as_mut().unwrap();
        input.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    pub(crate) async fn next_message(&mut self) -> Value {
        serde_json::from_str(&self.lines.next_line().await.unwrap().unwrap()).unwrap()
    }

    pub(crate) async fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.write(json!({"id": self.last_id, "method": method, "params": params})).await;
        loop {
            let message = self.next_message().await;
            if message["id"] == self.last_id {
                return message["result"].clone();
            }
        }
    }

    pub(crate) async fn send(&mut self, target: &str, message: &str) -> Value {
        let call =
            json!({"name": "messages_send", "arguments": {"target": target, "message": message}});
        let result = self.request("tools/call", call).await;
        serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap()
    }

    /// Sends, and expects nothing but an error that holds `words`.
    pub(crate) async fn refuses(&mut self, target: &str, message: &str, words: &str) -> String {
        let result = self.send(target, message).await;
        let error = result["error"].as_str().unwrap_or_default();
        assert!(
            error.contains(words) && result == json!({"error": error}),
            "{target} {message}: {result}"
        );
        error.to_owned()
    }

    /// Every request so far that was not a look-up.
    pub(crate) async fn posts(&self) -> Vec<Request> {
        let requests = self.mock.received_requests().await.unwrap();
        requests.into_iter().filter(|request| request.method != "GET").collect()
    }

    pub(crate) async fn bodies(&self) -> Vec<Value> {
        self.posts().await.iter().map(|post| post.body_json().unwrap_or_default()).collect()
    }

    pub(crate) async fn last_body(&self) -> Value {
        self.bodies().await.pop().unwrap()
    }

    pub(crate) async fn paths(&self) -> Vec<String> {
        self.posts().await.iter().map(|post| post.url.path().to_owned()).collect()
    }
}
