//! A Hermes home, and the host or the command running in it.

use std::process::{ExitStatus, Stdio};
use std::sync::Arc;

use hermes_ref::{Config, Handlers, Home, Host, Registry};
use rustls::crypto::CryptoProvider;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, Command};

use crate::remote::mock::TOOL;
use crate::{PROGRAM, in_time};

#[allow(deprecated, reason = "it is the provider that the host is built with")]
pub(crate) fn cryptography() -> Arc<CryptoProvider> {
    let _ = rustls::crypto::ring::default_provider().install_default();
    Arc::clone(CryptoProvider::get_default().unwrap())
}

pub(crate) fn browser() -> reqwest::Client {
    cryptography();
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

pub(crate) async fn call(host: &Host, arguments: Value) -> Value {
    in_time(host.registry().dispatch(TOOL, arguments)).await
}

pub(crate) struct Setup(pub(crate) TempDir);

impl Setup {
    pub(crate) fn new(config: Value) -> Self {
        let setup = Self(tempfile::tempdir().unwrap());
        setup.configure(config);
        setup
    }

    pub(crate) fn with_server(entry: Value) -> Self {
        Self::new(json!({"mcp_servers": {"s": entry}}))
    }

    pub(crate) fn configure(&self, mut config: Value) {
        config["mcp_discovery_timeout"] = 60.into();
        std::fs::write(self.0.path().join("config.yaml"), config.to_string()).unwrap();
    }

    pub(crate) async fn host(&self) -> Host {
        self.host_with(Handlers::default()).await
    }

    pub(crate) async fn host_with(&self, handlers: Handlers) -> Host {
        let home = Home::at(self.0.path());
        let host = Host::start_with(Config::load(&home).unwrap(), &home, Registry::new(), handlers);
        host.discovered().await;
        host
    }

    /// Starts `hermes-ref mcp ARGUMENTS` with no environment but `env` and the home.
    pub(crate) fn run(&self, arguments: &[&str], env: &[(&str, &str)]) -> Running {
        let mut command = Command::new(PROGRAM);
        command.arg("mcp").args(arguments).kill_on_drop(true);
        command.env_clear().env("HERMES_HOME", self.0.path()).envs(env.iter().copied());
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Running { stderr: BufReader::new(child.stderr.take().unwrap()).lines(), child }
    }
}

pub(crate) struct Running {
    child: Child,
    stderr: Lines<BufReader<ChildStderr>>,
}

impl Running {
    /// Waits for a line on stderr that has `words`, and returns the rest of it.
    pub(crate) async fn after(&mut self, words: &str) -> String {
        let mut passed = Vec::new();
        while let Some(line) = in_time(self.stderr.next_line()).await.unwrap() {
            match line.split_once(words) {
                Some((_, rest)) => return rest.to_owned(),
                None => passed.push(line),
            }
        }
        panic!("{words:?} is not in {passed:#?}");
    }

    pub(crate) async fn status(mut self) -> ExitStatus {
        in_time(self.child.wait()).await.unwrap()
    }
}
