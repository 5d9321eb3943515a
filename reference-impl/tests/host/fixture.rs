//! A Hermes home with fake stdio servers, for the other modules of this binary.

use std::{env, fs};

use hermes_ref::{Config, Home, Host, Registry};
use indexmap::IndexMap;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::watch;
use touchstone_fixtures::record::{Record, ServerEvent};
use touchstone_fixtures::script::ServerScript;
use touchstone_fixtures::{FakeServers, FakeServersOptions};

/// A Hermes home whose config names scripted servers.
pub(crate) struct Fixture {
    pub(crate) home: TempDir,
    fakes: FakeServers,
    records: watch::Receiver<Vec<Record>>,
}

impl Fixture {
    /// `servers` is YAML: a script for each name. `config` gets their commands added.
    pub(crate) fn new(servers: &str, mut config: Value) -> Self {
        let scripts: IndexMap<String, ServerScript> = serde_saphyr::from_str(servers).unwrap();
        let home = tempfile::tempdir().unwrap();
        let (recorder, records) = watch::channel(Vec::new());
        let options =
            FakeServersOptions::new(env::current_exe().unwrap(), home.path().join("fakes.sock"));
        let fakes = FakeServers::start(options, scripts.clone(), move |record| {
            recorder.send_modify(|records| records.push(record))
        })
        .unwrap();
        for name in scripts.keys() {
            let (command, args) = fakes.command(name).unwrap();
            let entry = &mut config["mcp_servers"][name];
            (entry["command"], entry["args"]) = (command.into(), args.into());
            entry["reconnect"] = json!({"initial_backoff_seconds": 0.01});
        }
        fs::write(home.path().join("config.yaml"), config.to_string()).unwrap();
        Self { home, fakes, records }
    }

    pub(crate) fn edit_config(&self, edit: impl FnOnce(&mut Value)) {
        let file = self.home.path().join("config.yaml");
        let mut config = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        edit(&mut config);
        fs::write(file, config.to_string()).unwrap();
    }

    pub(crate) fn start_host(&self) -> Host {
        let home = Home::at(self.home.path());
        Host::start(Config::load(&home).unwrap(), &home, Registry::new())
    }

    pub(crate) async fn discovered_host(&self) -> Host {
        let host = self.start_host();
        host.discovered().await;
        host
    }

    pub(crate) fn order(&self, server: &str, actions: &str) {
        self.fakes.inject(server, serde_saphyr::from_str(actions).unwrap());
    }

    pub(crate) fn count(&self, server: &str, wanted: impl Fn(&ServerEvent) -> bool) -> usize {
        self.records
            .borrow()
            .iter()
            .filter(|record| record.server == server && wanted(&record.event))
            .count()
    }

    pub(crate) async fn wait_for(
        &self,
        server: &str,
        times: usize,
        wanted: impl Fn(&ServerEvent) -> bool,
    ) {
        let mut records = self.records.clone();
        while self.count(server, &wanted) < times {
            records.changed().await.unwrap();
        }
    }
}
