//! The echo servers of one session.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::{Map, Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use touchstone_fixtures::echo::{Echo, Monitor};
use touchstone_fixtures::timing::Timing;
use touchstone_fixtures::{Revision, Transport};

use super::caller::Caller;
use crate::connect::HOST_REVISION;
use crate::connect::transport::{self, PlainHttp};
use crate::subject::{ServerEntries, Subject};
use crate::types::Feature;

/// The servers that a trial needs.
#[derive(Clone, Copy, Debug)]
pub(super) struct ServerLayout {
    pub(super) servers: usize,
    /// Of each server.
    pub(super) tools: usize,
    /// The host is told to stop them when they are idle.
    pub(super) idles: bool,
}

impl Default for ServerLayout {
    fn default() -> Self {
        Self { servers: 1, tools: 2, idles: false }
    }
}

pub(super) struct EchoServers {
    pub(super) layout: ServerLayout,
    pub(super) monitor: Monitor,
    pub(super) echoes: Vec<Echo>,
    program: PathBuf,
    /// One for each server, or none on stdio.
    urls: Vec<String>,
    /// Those that the harness has started itself.
    children: Vec<Child>,
}

impl EchoServers {
    /// Over HTTP they run when this returns. On stdio whoever connects starts them.
    pub(super) async fn prepare(
        layout: ServerLayout,
        (transport, revision): (Transport, Revision),
        program: &Path,
        scratch: &Path,
    ) -> io::Result<Self> {
        let socket = scratch.join("monitor.sock");
        let echoes = Vec::from_iter((0..layout.servers).map(|position| {
            let mut echo = Echo::default();
            (echo.transport, echo.revision, echo.position) = (transport, revision, position);
            (echo.tools, echo.monitor) = (layout.tools, Some(socket.clone()));
            echo
        }));
        let (monitor, program) = (Monitor::open(&socket)?, program.to_owned());
        let mut servers =
            Self { layout, monitor, echoes, program, urls: Vec::new(), children: Vec::new() };
        for position in (0..layout.servers).filter(|_| transport != Transport::Stdio) {
            let output = servers.spawn(position)?.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
            let url = BufReader::new(output).lines().next_line().await?;
            servers
                .urls
                .push(url.ok_or_else(|| io::Error::other("the echo server cannot listen"))?);
        }
        Ok(servers)
    }

    /// As the subject's config names them.
    pub(super) fn entries(&self, subject: &Subject) -> ServerEntries {
        let entry = |echo: &Echo| {
            let mut entry = Map::new();
            let mut set = |key: &str, value: Value| entry.insert(key.to_owned(), value);
            if let Some(url) = self.urls.get(echo.position) {
                set("url", json!(url));
            } else {
                set("command", json!(self.program.to_string_lossy()));
                set("args", json!(echo.arguments()));
            }
            if subject.features.contains(&Feature::ParallelCalls) {
                set("supports_parallel_tool_calls", json!(true));
            }
            if self.layout.idles {
                set("idle_timeout_seconds", json!(subject.timings.get(Timing::Idle).as_secs_f64()));
            }
            (format!("server{}", echo.position), entry)
        };
        self.echoes.iter().map(entry).collect()
    }

    /// A connection straight to each server.
    pub(super) fn connect(&mut self) -> io::Result<Vec<Caller>> {
        let positions = 0..self.layout.servers;
        let connect = |position: usize| {
            if let Some(url) = self.urls.get(position) {
                return Ok(Caller::over(Box::new(PlainHttp::new(url)?), HOST_REVISION));
            }
            let child = self.spawn(position)?;
            let (input, output) =
                child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
            Ok(Caller::over(Box::new(transport::Stdio::new(input, output)), HOST_REVISION))
        };
        positions.map(connect).collect()
    }

    /// Ends those that the harness has started.
    pub(super) async fn end(&mut self) {
        for mut child in self.children.drain(..) {
            let _ = child.kill().await;
        }
    }

    fn spawn(&mut self, position: usize) -> io::Result<&mut Child> {
        let mut command = Command::new(&self.program);
        command
            .args(self.echoes[position].arguments())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        self.children.push(command.kill_on_drop(true).spawn()?);
        self.children.last_mut().ok_or(io::ErrorKind::NotFound.into())
    }
}
