//! A host whose servers and clients are in the hands of a test.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hermes_ref::config::Variables;
use hermes_ref::{Config, Handlers, Home, Host, Registry, gateway};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::in_time;

pub(super) const ERAS: [Era; 2] = [Era::Legacy, Era::Modern];
pub(super) const META: &str = "io.modelcontextprotocol/";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Era {
    Legacy,
    Modern,
}

/// Each pair of a client's era and a server's.
pub(super) fn era_pairs() -> impl Iterator<Item = (Era, Era)> {
    ERAS.into_iter().flat_map(|client| ERAS.map(|server| (client, server)))
}

/// One end of a connection. Sending null closes it.
pub(super) struct Peer {
    pub(super) era: Era,
    inbox: UnboundedReceiver<Value>,
    outbox: Arc<Mutex<UnboundedSender<Value>>>,
    /// Of a server: the params of each handshake that it has answered.
    pub(super) handshakes: Arc<Mutex<Vec<Value>>>,
    /// Of a server: the results that it gives by itself, in place of those of its [`Spec`].
    answers: Arc<Mutex<Value>>,
    /// Of a client: what it declares, and the result of its handshake.
    capabilities: Value,
    pub(super) greeting: Value,
    last_id: u64,
}

pub(super) struct Rig {
    pub(super) host: Host,
    pub(super) home: TempDir,
    /// The processes that were started while their server's first one ran.
    further: UnboundedReceiver<Peer>,
    /// How long those take to start. With `None` they exit at once.
    pub(super) further_start: Arc<Mutex<Option<Duration>>>,
}

/// A server's name, its era, and what it answers by itself: the result for each method, and under
/// `entry` and `handshake` what is added to its config and to its handshake.
pub(super) type Spec<'a> = (&'a str, Era, Value);

impl Rig {
    pub(super) fn start<const N: usize>(specs: [Spec<'_>; N]) -> (Self, [Peer; N]) {
        let (mut entries, mut launchers) = (json!({}), HashMap::new());
        let (started, further) = unbounded_channel();
        let further_start = Arc::new(Mutex::new(Some(Duration::ZERO)));
        let servers = specs.map(|(name, era, spec)| {
            entries[name] = merged(json!({"command": name}), &spec["entry"]);
            let (to_test, peer) = Peer::new(era);
            let first = Process::of(&peer, to_test);
            let (started, handshakes) = (started.clone(), Arc::clone(&peer.handshakes));
            let further_start = Arc::clone(&further_start);
            let launch = move || {
                let delay = *further_start.lock().unwrap();
                let (ours, theirs) = tokio::io::duplex(1 << 20);
                let (first, started) = (first.clone(), started.clone());
                let (spec, handshakes) = (spec.clone(), Arc::clone(&handshakes));
                tokio::spawn(async move {
                    let Process { to_test, outbox, answers } =
                        first.or_further(era, started, delay).await?;
                    let (sender, to_host) = unbounded_channel();
                    *outbox.lock().unwrap() = sender;
                    let answer = move |request: &Value| {
                        let spec = merged(spec.clone(), &answers.lock().unwrap());
                        answer(era, &spec, &handshakes, request)
                    };
                    pump(ours, to_host, to_test, answer).await
                });
                tokio::io::split(theirs)
            };
            launchers.insert(name.to_owned(), launch);
            peer
        });
        let (home, handlers) = (tempfile::tempdir().unwrap(), Handlers::default());
        let handlers = handlers.on_launch(move |name, _| Ok(launchers[name]()));
        let host =
            Host::start_with(config(entries), &Home::at(home.path()), Registry::new(), handlers);
        (Self { host, home, further, further_start }, servers)
    }

    /// The next process that is started beside its server's first one.
    pub(super) async fn further_process(&mut self) -> Peer {
        in_time(self.further.recv()).await.unwrap()
    }

    pub(super) fn has_further_process(&self) -> bool {
        !self.further.is_empty()
    }

    /// A client that has done its handshake.
    pub(super) async fn client(&self, era: Era, capabilities: Value) -> Peer {
        let (ours, theirs) = tokio::io::duplex(1 << 20);
        let (input, output) = tokio::io::split(theirs);
        tokio::spawn(gateway::serve(self.host.clone(), input, output));
        Peer::client(era, capabilities, ours).await
    }
}

impl Peer {
    /// A client of the gateway at the other end of `pipe`, which has done its handshake.
    pub(super) async fn client(era: Era, capabilities: Value, pipe: DuplexStream) -> Self {
        let ((sender, to_gateway), (to_test, mut client)) = (unbounded_channel(), Self::new(era));
        (client.outbox, client.capabilities) = (Arc::new(sender.into()), capabilities.clone());
        tokio::spawn(pump(pipe, to_gateway, to_test, |_| None));
        if era == Era::Modern {
            client.greeting = client.ask("server/discover", json!({})).await["result"].take();
        } else {
            client.greeting =
                client.ask("initialize", initialize(capabilities)).await["result"].take();
            client.notify("notifications/initialized", json!({}));
        }
        client
    }
}

/// The other end of a server's [`Peer`].
#[derive(Clone)]
struct Process {
    to_test: UnboundedSender<Value>,
    outbox: Arc<Mutex<UnboundedSender<Value>>>,
    answers: Arc<Mutex<Value>>,
}

impl Process {
    fn of(peer: &Peer, to_test: UnboundedSender<Value>) -> Self {
        Self { to_test, outbox: Arc::clone(&peer.outbox), answers: Arc::clone(&peer.answers) }
    }

    /// A process that replaces the first keeps its peer. One that runs beside it gets its own.
    async fn or_further(
        self,
        era: Era,
        started: UnboundedSender<Peer>,
        delay: Option<Duration>,
    ) -> Option<Self> {
        let earlier = self.outbox.lock().unwrap().clone();
        if tokio::time::timeout(Duration::from_millis(10), earlier.closed()).await.is_ok() {
            return Some(self);
        }
        tokio::time::sleep(delay?).await;
        let (to_test, peer) = Peer::new(era);
        let further = Self::of(&peer, to_test);
        let _ = started.send(peer);
        Some(further)
    }
}

pub(super) fn config(entries: Value) -> Config {
    let text = json!({"mcp_servers": entries}).to_string();
    Config::parse(&text, "config.yaml".as_ref(), &Variables::default()).unwrap()
}

pub(super) fn initialize(capabilities: Value) -> Value {
    json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": {"name": "c", "version": "1"}})
}

pub(super) fn call(tool: &str) -> Value {
    json!({"name": tool, "arguments": {}})
}

pub(super) fn text(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}]})
}

pub(super) fn merged(mut object: Value, more: &Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    object
}

/// What a server answers without the test.
fn answer(
    era: Era,
    spec: &Value,
    handshakes: &Mutex<Vec<Value>>,
    request: &Value,
) -> Option<Value> {
    let (info, modern) = (
        json!({"name": "s", "version": "1"}),
        json!({"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}),
    );
    let all = json!({"tools": {}, "prompts": {}, "resources": {"subscribe": true}, "logging": {}, "completions": {}});
    let result = match (request["method"].as_str()?, era) {
        ("server/discover", Era::Legacy) => {
            return Some(json!({"id": request["id"], "error": {"code": -32601, "message": "No."}}));
        }
        ("notifications/initialized", _) => return Some(Value::Null),
        ("server/discover" | "initialize", _) => {
            handshakes.lock().unwrap().push(request["params"].clone());
            let own = match era {
                Era::Legacy => {
                    json!({"protocolVersion": "2025-11-25", "serverInfo": info, "capabilities": all})
                }
                Era::Modern => json!({"supportedVersions": ["2026-07-28"], "capabilities": all}),
            };
            merged(own, &spec["handshake"])
        }
        (method, _) if spec[method].is_object() => spec[method].clone(),
        ("tools/list", _) => json!({"tools": [{"name": "act", "inputSchema": {"type": "object"}}]}),
        ("resources/list", _) => json!({"resources": []}),
        ("resources/templates/list", _) => json!({"resourceTemplates": []}),
        ("ping", _) => json!({}),
        _ => return None,
    };
    let result = if era == Era::Modern { merged(modern, &result) } else { result };
    Some(json!({"id": request["id"], "result": result}))
}

async fn pump(
    pipe: DuplexStream,
    mut outgoing: UnboundedReceiver<Value>,
    to_test: UnboundedSender<Value>,
    answer: impl Fn(&Value) -> Option<Value>,
) -> Option<()> {
    let (input, mut output) = tokio::io::split(pipe);
    let mut lines = BufReader::new(input).lines();
    loop {
        let mut message = tokio::select! {
            message = outgoing.recv() => message.filter(Value::is_object)?,
            line = lines.next_line() => {
                let received = serde_json::from_str(&line.ok()??).unwrap();
                match answer(&received) {
                    Some(Value::Null) => continue,
                    Some(answer) => answer,
                    None => {
                        to_test.send(received).ok()?;
                        continue;
                    }
                }
            }
        };
        message["jsonrpc"] = "2.0".into();
        output.write_all(format!("{message}\n").as_bytes()).await.ok()?;
    }
}

impl Peer {
    fn new(era: Era) -> (UnboundedSender<Value>, Self) {
        let ((to_test, inbox), outbox) =
            (unbounded_channel(), Arc::new(unbounded_channel().0.into()));
        let (handshakes, answers, capabilities, greeting) = Default::default();
        (
            to_test,
            Self { era, inbox, outbox, handshakes, answers, capabilities, greeting, last_id: 0 },
        )
    }

    pub(super) fn send(&self, message: Value) {
        self.outbox.lock().unwrap().send(message).unwrap();
    }

    pub(super) fn answer_with(&self, method: &str, result: Value) {
        self.answers.lock().unwrap()[method] = result;
    }

    pub(super) fn is_connected(&self) -> bool {
        !self.outbox.lock().unwrap().is_closed()
    }

    pub(super) async fn disconnected(&self) {
        let outbox = self.outbox.lock().unwrap().clone();
        in_time(outbox.closed()).await;
    }

    pub(super) fn notify(&self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Returns the request's id.
    pub(super) fn request(&mut self, method: &str, mut params: Value) -> u64 {
        if self.era == Era::Modern {
            params["_meta"][format!("{META}protocolVersion")] = "2026-07-28".into();
            params["_meta"][format!("{META}clientCapabilities")] = self.capabilities.clone();
        }
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    /// Sends a request, and waits for its response.
    pub(super) async fn ask(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params);
        self.response().await
    }

    pub(super) fn reply(&self, request: &Value, result: Value) {
        self.send(json!({"id": request["id"], "result": result}));
    }

    pub(super) fn refuse(&self, request: &Value, error: Value) {
        self.send(json!({"id": request["id"], "error": error}));
    }

    /// The next message, apart from `list_changed`.
    pub(super) async fn next(&mut self) -> Value {
        loop {
            let message = self.any().await;
            if !message["method"]
                .as_str()
                .is_some_and(|it| it.ends_with("/list_changed") && !it.contains("roots"))
            {
                return message;
            }
        }
    }

    pub(super) async fn any(&mut self) -> Value {
        in_time(self.inbox.recv()).await.unwrap()
    }

    /// The next message, which must have this method.
    pub(super) async fn expect(&mut self, method: &str) -> Value {
        let message = self.next().await;
        assert_eq!(message["method"], method, "{message}");
        message
    }

    /// Takes a request with this method, answers it, and returns its params.
    pub(super) async fn serve(&mut self, method: &str, result: Value) -> Value {
        let mut request = self.expect(method).await;
        self.reply(&request, result);
        request["params"].take()
    }

    pub(super) async fn response(&mut self) -> Value {
        let message = self.next().await;
        assert!(message["method"].is_null(), "{message}");
        message
    }

    /// Only for a paused clock, on which this waits until all else has come to rest.
    pub(super) async fn expect_nothing(&mut self) {
        let next = tokio::time::timeout(Duration::from_millis(100), self.next()).await;
        assert!(next.is_err(), "{next:?}");
    }
}
