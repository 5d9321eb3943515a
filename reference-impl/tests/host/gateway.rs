//! `hermes-ref mcp gateway` on stdio, driven by rmcp's client in both protocol eras.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use hermes_ref::rmcp::model::{
    CallToolRequestParams, ProgressNotificationParam, ProtocolVersion, ServerNotification,
    SubscriptionFilter,
};
use hermes_ref::rmcp::service::{
    ClientLifecycleMode, ClientServiceExt, NotificationContext, RunningService,
};
use hermes_ref::rmcp::{ClientHandler, RoleClient};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;
use tokio::process::{Child, Command};
use tokio::sync::Notify;
use touchstone_fixtures::markers::nonces_in;
use touchstone_fixtures::record::{Inbound, ServerEvent};
use touchstone_support::process_tree;

use crate::fixture::Fixture;

const SERVERS: &str = "s: {tools: [echo, stuck, {name: late, hidden: true}], script: [{when: {call: stuck}, do: [progress, hang]}]}";

#[derive(Default)]
struct Listener {
    list_changed: Notify,
    progressed: Notify,
}

impl ClientHandler for Listener {
    async fn on_tool_list_changed(&self, _context: NotificationContext<RoleClient>) {
        self.list_changed.notify_one();
    }

    async fn on_progress(
        &self,
        _report: ProgressNotificationParam,
        _context: NotificationContext<RoleClient>,
    ) {
        self.progressed.notify_one();
    }
}

type Client = RunningService<RoleClient, Listener>;

fn gateway(home: &std::path::Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hermes-ref"));
    command.args(["mcp", "gateway"]).env("HERMES_HOME", home).kill_on_drop(true);
    command
}

async fn connect(fixture: &Fixture, mode: ClientLifecycleMode) -> (Child, Client) {
    let mut child =
        gateway(fixture.home.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let pipes = (child.stdout.take().unwrap(), child.stdin.take().unwrap());
    (child, Listener::default().serve_with_lifecycle(pipes, mode).await.unwrap())
}

async fn names(client: &Client) -> Vec<String> {
    client.list_all_tools().await.unwrap().into_iter().map(|tool| tool.name.into_owned()).collect()
}

/// The call comes first, as from a client that remembers the tool from an earlier run.
async fn check_calls_and_list(client: &Client) {
    let result = client.call_tool(CallToolRequestParams::new("mcp__s__echo")).await.unwrap();
    assert_eq!((nonces_in(&json!(result).to_string()).len(), result.is_error), (1, Some(false)));
    assert_eq!(
        client.call_tool(CallToolRequestParams::new("nothing")).await.unwrap().is_error,
        Some(true)
    );
    assert_eq!(names(client).await, ["mcp__s__echo", "mcp__s__stuck"]);
}

pub(crate) async fn a_legacy_client_lists_calls_and_hears_of_changes() {
    let fixture = Fixture::new(SERVERS, json!({}));
    let (mut child, client) = connect(&fixture, ClientLifecycleMode::Initialize).await;
    check_calls_and_list(&client).await;

    fixture.order("s", "[{add: late}, notify]");
    client.service().list_changed.notified().await;
    assert_eq!(names(&client).await.len(), 3);
    client.cancel().await.unwrap();
    assert!(child.wait().await.unwrap().success());
}

pub(crate) async fn a_modern_client_lists_calls_and_hears_of_changes() {
    let fixture = Fixture::new(SERVERS, json!({}));
    let (_child, client) = connect(
        &fixture,
        ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::V_2026_07_28] },
    )
    .await;
    check_calls_and_list(&client).await;

    let mut filter = SubscriptionFilter::default();
    filter.tools_list_changed = Some(true);
    let mut subscription = client.listen(filter).await.unwrap();
    fixture.order("s", "[{add: late}, notify]");
    assert!(matches!(
        subscription.next().await.unwrap(),
        Some(ServerNotification::ToolListChangedNotification(_))
    ));
    assert_eq!(names(&client).await.len(), 3);
}

pub(crate) async fn progress_reaches_the_client_and_its_cancellation_the_server() {
    let fixture = Fixture::new(SERVERS, json!({}));
    let (_child, client) = connect(&fixture, ClientLifecycleMode::Initialize).await;
    tokio::select! {
        result = client.call_tool(CallToolRequestParams::new("mcp__s__stuck")) => panic!("it ended: {result:?}"),
        () = client.service().progressed.notified() => {}
    }
    fixture
        .wait_for("s", 1, |event| {
            matches!(event, ServerEvent::Received { message: Inbound::Cancel { .. }, .. })
        })
        .await;
    check_calls_and_list(&client).await;
}

pub(crate) async fn an_unreadable_config_is_one_error() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("config.yaml"), "mcp_servers:\n  - command: npx\n").unwrap();
    let output = gateway(home.path()).output().await.unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2)
            && stderr.contains("config.yaml:1: mcp_servers: expected a mapping"),
        "{stderr}"
    );
}

pub(crate) async fn an_edited_config_is_applied_with_no_signal() {
    let fixture = Fixture::new(SERVERS, json!({}));
    let (_child, client) = connect(&fixture, ClientLifecycleMode::Initialize).await;
    check_calls_and_list(&client).await;

    fixture
        .edit_config(|config| config["mcp_servers"]["s"]["tools"] = json!({"exclude": ["stuck"]}));
    while names(&client).await != ["mcp__s__echo"] {
        client.service().list_changed.notified().await;
    }
    assert_eq!(fixture.count("s", |event| matches!(event, ServerEvent::Spawned { .. })), 2);
}

/// Waits until the gateway has an idle reaper, and returns its folder in `/proc`.
async fn standby_of(gateway: &Child) -> PathBuf {
    let mark = format!("__keep-server-later\0{}\0", gateway.id().unwrap());
    let is_it = |process: &PathBuf| {
        String::from_utf8_lossy(&fs::read(process.join("cmdline")).unwrap_or_default())
            .contains(&mark)
    };
    loop {
        match fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).find(is_it) {
            Some(process) => return process,
            None => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}

pub(crate) async fn an_idle_server_is_woken_even_if_its_reaper_was_killed() {
    if !process_tree::SUPPORTED {
        return;
    }
    let fixture =
        Fixture::new(SERVERS, json!({"mcp_servers": {"s": {"idle_timeout_seconds": 0.05}}}));
    let (mut child, client) = connect(&fixture, ClientLifecycleMode::Initialize).await;
    let spawns = || fixture.count("s", |event| matches!(event, ServerEvent::Spawned { .. }));

    let first = standby_of(&child).await;
    let pid = first.file_name().unwrap().to_str().unwrap().parse().unwrap();
    kill(Pid::from_raw(pid), Signal::SIGKILL).unwrap();
    while !process_tree::is_zombie(pid.cast_unsigned()) {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    check_calls_and_list(&client).await;

    let (second, before) = (standby_of(&child).await, spawns());
    assert!(!first.exists());
    client.cancel().await.unwrap();
    assert!(child.wait().await.unwrap().success());
    assert!(!second.exists() && spawns() == before, "it is left, or has started the server");
}
