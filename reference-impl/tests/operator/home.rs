//! A temporary Hermes home in which the other modules run `hermes-ref mcp`.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use touchstone_fixtures::FakeServer;

use crate::PROGRAM;

/// A server on HTTP. `script` is YAML.
pub(crate) fn fake(script: &str) -> FakeServer {
    FakeServer::on_http(serde_saphyr::from_str(script).unwrap()).unwrap()
}

pub(crate) fn url(server: &FakeServer) -> String {
    server.entry()["url"].as_str().unwrap().to_owned()
}

pub(crate) struct Home(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn expect(self, status: i32, words: &str) -> Self {
        let has_words = self.stdout.contains(words) || self.stderr.contains(words);
        assert!(self.status == status && has_words, "not {status} and {words:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        let json: Value = serde_json::from_str(&self.stdout).unwrap();
        assert_eq!(
            (&json["format"], &json["ok"]),
            (&json!(1), &json!(self.status == 0)),
            "{self:#?}"
        );
        json
    }
}

impl Home {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(config: &str) -> Self {
        let home = Self::empty();
        home.write("config.yaml", config);
        home
    }

    pub(crate) fn with_servers(servers: Value) -> Self {
        Self::with(&json!({"mcp_discovery_timeout": 120, "mcp_servers": servers}).to_string())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn mode(&self, name: &str) -> u32 {
        self.path(name).metadata().unwrap().permissions().mode() & 0o777
    }

    pub(crate) fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub(crate) fn entry(&self, server: &str) -> Value {
        let mut config: Value = serde_saphyr::from_str(&self.read("config.yaml")).unwrap();
        config["mcp_servers"][server].take()
    }

    /// `hermes-ref mcp LINE`, with only the home's own programs and the system's on its PATH.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.arg("mcp").args(shlex::split(line).unwrap()).current_dir(self.0.path()).env_clear();
        let path = format!("{}:/usr/bin:/bin", self.path("bin").display());
        command.env("HERMES_HOME", self.0.path()).env("PATH", path);
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.run_with_input(line, "")
    }

    pub(crate) fn run_with_input(&self, line: &str, input: &str) -> Ran {
        Self::finish(self.command(line), input)
    }

    pub(crate) fn run_with_env(&self, line: &str, variables: &[(&str, &str)]) -> Ran {
        let mut command = self.command(line);
        command.envs(variables.iter().copied());
        Self::finish(command, "")
    }

    fn finish(mut command: Command, input: &str) -> Ran {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), stdout, stderr }
    }
}
