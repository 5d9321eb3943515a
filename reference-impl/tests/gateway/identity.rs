//! How modern clients that take questions are told apart, though they have no session.

use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::http::listen;
use super::instances::{act, call_once, forms, start_own};
use super::questions::{form, put};
use super::rig::{Era, META, Peer, Rig, call, merged, text};
use crate::PROGRAM;

/// A process that is a modern client on HTTP: a second gateway, with the test as its own client.
struct Program {
    process: Child,
    client: Peer,
    tool: String,
    _home: TempDir,
}

impl Program {
    /// It makes a new TCP connection for each request.
    async fn start(url: &str, headers: Value) -> Self {
        let (home, headers) =
            (tempfile::tempdir().unwrap(), merged(json!({"Connection": "close"}), &headers));
        let entry = json!({"url": url, "protocol": "modern", "headers": headers, "tools": {"include": ["*act"]}});
        let config = json!({"mcp_servers": {"up": entry}, "mcp_discovery_timeout": 60});
        std::fs::write(home.path().join("config.yaml"), config.to_string()).unwrap();
        let mut process = Command::new(PROGRAM)
            .args(["mcp", "gateway"])
            .env_clear()
            .env("HERMES_HOME", home.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let mut pipes =
            tokio::io::join(process.stdout.take().unwrap(), process.stdin.take().unwrap());
        let (ours, mut theirs) = tokio::io::duplex(1 << 20);
        tokio::spawn(async move { tokio::io::copy_bidirectional(&mut pipes, &mut theirs).await });
        let mut client = Peer::client(Era::Legacy, forms(), ours).await;
        let listed = client.ask("tools/list", json!({})).await;
        let mut names = listed["result"]["tools"].as_array().unwrap().iter().map(|it| &it["name"]);
        let tool =
            names.find_map(|it| it.as_str().filter(|it| it.ends_with("act"))).unwrap().into();
        Self { process, client, tool, _home: home }
    }

    fn call(&mut self) {
        self.client.request("tools/call", call(&self.tool));
    }

    async fn is_served_by(&mut self, server: &mut Peer) {
        server.serve("tools/call", text("Done.")).await;
        assert_eq!(self.client.response().await["result"]["content"], text("Done.")["content"]);
    }
}

fn one_server() -> (Rig, [Peer; 1]) {
    Rig::start([("s", Era::Legacy, json!({"logging/setLevel": {}}))])
}

#[tokio::test]
async fn two_copies_of_one_program_get_a_process_each_and_none_of_the_others_questions() {
    let (mut rig, [mut of_a]) = one_server();
    let url = listen(&rig).await;
    let (mut a, mut b) =
        (Program::start(&url, json!({})).await, Program::start(&url, json!({})).await);
    for _ in 0..2 {
        a.call();
        a.is_served_by(&mut of_a).await;
    }
    b.call();
    let mut of_b = rig.further_process().await;
    let running = of_b.expect("tools/call").await;
    put(&of_a, &Value::Null, "elicitation/create", &form("The first's."));
    assert_eq!(of_a.response().await["result"]["action"], "cancel");
    put(&of_b, &running, "elicitation/create", &form("The second's."));
    assert_eq!(b.client.expect("elicitation/create").await["params"]["message"], "The second's.");
}

#[tokio::test]
async fn the_next_program_restarts_the_first_process_of_those_that_have_exited_and_ends_the_rest() {
    let (mut rig, [mut first]) = one_server();
    let url = listen(&rig).await;
    let (mut a, mut b) =
        (Program::start(&url, json!({})).await, Program::start(&url, json!({})).await);
    a.call();
    a.is_served_by(&mut first).await;
    b.call();
    let mut further = rig.further_process().await;
    b.is_served_by(&mut further).await;
    for mut program in [a, b] {
        program.process.kill().await.unwrap();
    }
    let starts = first.handshakes.lock().unwrap().len();
    let mut next = Program::start(&url, json!({})).await;
    next.call();
    next.is_served_by(&mut first).await;
    assert_eq!(first.handshakes.lock().unwrap().len(), starts + 1);
    further.disconnected().await;
}

#[tokio::test]
async fn behind_a_proxy_the_forwarded_address_counts_and_not_the_proxys_process() {
    let (mut rig, [mut first]) = one_server();
    let url = listen(&rig).await;
    let from = |address| Program::start(&url, json!({"X-Forwarded-For": address}));
    let mut programs = [from("192.0.2.1").await, from("192.0.2.1:1001").await];
    for program in &mut programs {
        program.call();
        program.is_served_by(&mut first).await;
    }
    let mut other = from("192.0.2.2").await;
    other.call();
    other.is_served_by(&mut rig.further_process().await).await;
}

#[tokio::test(start_paused = true)]
async fn clients_of_one_name_on_two_pipes_get_a_process_each_and_so_do_two_names_on_one() {
    let (mut rig, [mut first]) = one_server();
    let (mut a, mut b) =
        (rig.client(Era::Modern, forms()).await, rig.client(Era::Modern, forms()).await);
    call_once(&mut a, &mut first).await;
    let _of_b = start_own(&mut rig, &mut b).await;
    call_once(&mut a, &mut first).await;
    let info = json!({format!("{META}clientInfo"): {"name": "other", "version": "1"}});
    a.request(act().0, merged(act().1, &json!({"_meta": info})));
    rig.further_process().await.expect("tools/call").await;
}
