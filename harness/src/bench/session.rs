//! One contender with its servers, from its launch to its end.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time::{Instant, sleep, timeout_at};
use touchstone_fixtures::Transport;
use touchstone_fixtures::echo::{ECHO, HANG};
use touchstone_fixtures::markers::Marker;
use touchstone_fixtures::timing::{Timing, Timings};
use touchstone_support::process_tree;
use touchstone_support::text::{clip, clip_bytes};

use super::Contender;
use super::line::{Line, Reply, Turns};
use super::payload::{Likeness, Payload};
use super::servers::{Cast, Servers};
use crate::run::{BareSubject, WayIn, initialize_params, scratch_folder};

/// Why a contender has no figures.
#[derive(Clone, Debug)]
pub(super) enum Mishap {
    Unsupported(String),
    /// It gave an error for a call, which it may not for the next.
    Refused(String),
    Failed(String),
    /// It gave as a success what was not the call's answer.
    Wrong(String),
}

impl From<io::Error> for Mishap {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

pub(super) struct Session {
    /// `None` for the direct connection.
    subject: Option<BareSubject>,
    /// The one to the subject, or one to each server.
    lines: Vec<Line>,
    pub(super) servers: Servers,
    pub(super) timings: Timings,
    /// By server and tool.
    names: HashMap<(usize, usize), String>,
    launched: Instant,
    pub(super) time_to_tools: Duration,
    last_id: u64,
    /// The calls that have no reply yet, each with the time from which it counts.
    open: HashMap<u64, Instant>,
    /// The call of [`HANG`], while it has no reply.
    hung: Option<u64>,
    _scratch: TempDir,
}

impl Session {
    pub(super) async fn launch(
        contender: Contender<'_>,
        cast: Cast,
        transport: Transport,
        touchstone: &Path,
    ) -> io::Result<Self> {
        let scratch = scratch_folder()?;
        let revision =
            contender.and_then(|it| it.subject.usual_revision(transport)).unwrap_or_default();
        let mut servers =
            Servers::prepare(cast, (transport, revision), touchstone, scratch.path()).await?;
        let (launched, subject, lines) = match contender {
            None => (Instant::now(), None, servers.connect()?),
            Some(runner) => {
                let entries = servers.entries(&runner.subject);
                let (subject, way_in) =
                    runner.launch_bare(entries, revision, scratch.path()).await?;
                let line = match way_in {
                    WayIn::Pipes(input, output) => Line::over_pipes(input, output),
                    WayIn::Model(model) => Line::Model(Turns::new(model)),
                };
                (subject.launched, Some(subject), vec![line])
            }
        };
        Ok(Self {
            subject,
            lines,
            servers,
            timings: contender.map(|it| it.subject.timings.clone()).unwrap_or_default(),
            names: HashMap::new(),
            launched,
            time_to_tools: Duration::ZERO,
            last_id: 0,
            open: HashMap::new(),
            hung: None,
            _scratch: scratch,
        })
    }

    /// Shakes hands, and lists until every tool of every server is offered.
    pub(super) async fn await_tools(&mut self) -> Result<(), Mishap> {
        let Cast { servers, tools, .. } = self.servers.cast;
        let is_agent = matches!(self.lines[0], Line::Model(_));
        let wanted = if is_agent { 1 } else { servers * tools };
        let patience =
            self.timings.get(Timing::Startup) + Duration::from_millis(200) * servers as u32;
        let deadline = self.launched + patience;
        let listed = async {
            self.greet().await?;
            loop {
                let at = self.list().await?;
                if self.names.len() >= wanted && self.names.contains_key(&(0, ECHO)) {
                    return Ok::<_, Mishap>(at);
                }
                // The error stays small beside the time so far. Each look costs an agent a turn.
                sleep(self.launched.elapsed() / if is_agent { 4 } else { 50 }).await;
            }
        };
        let Ok(listed) = timeout_at(deadline, listed).await else {
            let offered = self.names.len();
            return Err(Mishap::Failed(format!(
                "it offers {offered} of {wanted} tools after {patience:.0?}"
            )));
        };
        self.time_to_tools = listed? - self.launched;
        Ok(())
    }

    pub(super) fn is_direct(&self) -> bool {
        self.subject.is_none()
    }

    /// What a host must at least do for a server that is gone: start it and shake hands.
    pub(super) async fn reconnect(&mut self) -> Result<(), Mishap> {
        self.lines = self.servers.connect()?;
        self.greet().await
    }

    /// Calls the first server's echo. Its time counts from `due`, or else from now.
    pub(super) fn call(&mut self, payload: &Payload, due: Option<Instant>) {
        let (id, sent) = self.send_call((0, ECHO), payload);
        self.open.insert(id, due.unwrap_or(sent));
    }

    pub(super) fn calls_in_flight(&self) -> usize {
        self.open.len()
    }

    /// Waits for a call to end and checks its reply. Returns when it counts from, and when it ended.
    pub(super) async fn next_reply(&mut self, payload: &Payload) -> Result<[Instant; 2], Mishap> {
        let patience = self.patience() + Duration::from_micros(2 * payload.len() as u64);
        let deadline = Instant::now() + patience;
        loop {
            let Ok(reply) = timeout_at(deadline, self.lines[0].receive()).await else {
                return Err(Mishap::Failed(format!("no reply came within {patience:.0?}")));
            };
            let reply = reply?;
            if self.hung.take_if(|hung| *hung == reply.id).is_some() {
                continue;
            }
            let Some(start) = self.open.remove(&reply.id) else {
                return Err(Mishap::Wrong(format!(
                    "it answered call {}, which is not under way",
                    reply.id
                )));
            };
            return check(&reply, payload).map(|()| [start, reply.at]);
        }
    }

    /// Makes the second server hang, with a call under way.
    pub(super) async fn hang(&mut self, payload: &Payload) -> Result<(), Mishap> {
        self.hung = Some(self.send_call((1, HANG), payload).0);
        let (deadline, line) = (Instant::now() + self.patience(), self.line_of(1));
        let happened = tokio::select! {
            () = self.servers.monitor.hung() => return Ok(()),
            early = timeout_at(deadline, self.lines[line].receive()) => match early {
                Ok(reply) => excerpt(&reply?),
                Err(_) => "nothing".to_owned(),
            },
        };
        Err(Mishap::Failed(format!("a call did not reach the second server, and got {happened}")))
    }

    /// Lets that call end. How it does is no matter, since the host may have given it up.
    pub(super) async fn release(&mut self) -> Result<(), Mishap> {
        self.servers.monitor.release();
        let (deadline, line) = (Instant::now() + self.patience(), self.line_of(1));
        while let Some(hung) = self.hung {
            let reply = timeout_at(deadline, self.lines[line].receive()).await;
            let reply = reply
                .map_err(|_| Mishap::Failed("the call that had hung never ended".to_owned()))??;
            self.hung.take_if(|_| reply.id == hung);
        }
        Ok(())
    }

    /// How long a call, or a server's return, may take.
    pub(super) fn patience(&self) -> Duration {
        self.timings.get(Timing::Recovery) + self.timings.get(Timing::Grace)
    }

    pub(super) fn is_spent(&self) -> bool {
        matches!(&self.lines[0], Line::Model(turns) if turns.are_spent())
    }

    /// In bytes, of the subject's processes without the servers.
    pub(super) fn peak_memory(&self) -> Option<u64> {
        process_tree::peak_memory_below(
            self.subject.as_ref()?.keeper()?,
            &self.servers.monitor.processes(),
        )
    }

    /// Adds what the subject itself has to say.
    pub(super) async fn explain(&mut self, mut mishap: Mishap) -> Mishap {
        if let (Mishap::Failed(cause), Some(subject)) = (&mut mishap, &mut self.subject) {
            cause.extend(subject.last_words().await.iter().flat_map(|words| ["; ", words]));
        }
        mishap
    }

    pub(super) async fn end(mut self) {
        if let Some(subject) = self.subject {
            subject.finish().await;
        }
        self.servers.end().await;
    }

    async fn greet(&mut self) -> Result<(), Mishap> {
        for line in 0..self.lines.len() {
            if !matches!(self.lines[line], Line::Model(_)) {
                self.request(line, "initialize", initialize_params()).await?;
                self.lines[line].send(json!({"method": "notifications/initialized"}));
            }
        }
        Ok(())
    }

    /// Learns the names that are offered now, and returns when the last of them came.
    async fn list(&mut self) -> Result<Instant, Mishap> {
        if let Line::Model(turns) = &self.lines[0] {
            self.names.extend(turns.model.first_tool().await.map(|name| ((0, ECHO), name)));
            return Ok(Instant::now());
        }
        let mut last = Instant::now();
        for line in 0..self.lines.len() {
            let mut params = Some(json!({}));
            while let Some(given) = params {
                let page;
                (last, page) = self.request(line, "tools/list", given).await?;
                let tools = page["tools"].as_array().into_iter().flatten();
                self.names.extend(tools.filter_map(|tool| {
                    let Marker { server, tool: position } =
                        Marker::find(tool["description"].as_str()?)?;
                    Some(((server, position), tool["name"].as_str()?.to_owned()))
                }));
                params = page["nextCursor"].as_str().map(|cursor| json!({"cursor": cursor}));
            }
        }
        Ok(last)
    }

    async fn request(
        &mut self,
        line: usize,
        method: &str,
        params: Value,
    ) -> Result<(Instant, Value), Mishap> {
        self.last_id += 1;
        self.lines[line].send(json!({"id": self.last_id, "method": method, "params": params}));
        loop {
            let reply = self.lines[line].receive().await?;
            if reply.id == self.last_id {
                if reply.is_error == Some(true) {
                    return Err(Mishap::Failed(format!(
                        "it refused `{method}`: {}",
                        excerpt(&reply)
                    )));
                }
                let mut message: Value =
                    touchstone_fixtures::json::value(&reply.body).unwrap_or_default();
                return Ok((
                    reply.at,
                    message.get_mut("result").map(Value::take).unwrap_or_default(),
                ));
            }
        }
    }

    fn send_call(&mut self, tool: (usize, usize), payload: &Payload) -> (u64, Instant) {
        self.last_id += 1;
        let (line, name) = (self.line_of(tool.0), self.names.get(&tool).map_or("", String::as_str));
        (self.last_id, self.lines[line].call(self.last_id, name, payload))
    }

    fn line_of(&self, server: usize) -> usize {
        server.min(self.lines.len() - 1)
    }
}

fn check(reply: &Reply, payload: &Payload) -> Result<(), Mishap> {
    match (payload.likeness(reply.id, &reply.body), reply.is_error) {
        (Likeness::Whole, None | Some(false)) => Ok(()),
        (Likeness::Part, None | Some(false)) => Err(Mishap::Failed(format!(
            "it cut a result of {} bytes, and sent {} in all",
            payload.len(),
            reply.body.len()
        ))),
        (Likeness::None, Some(false)) => Err(Mishap::Wrong(format!(
            "a call got what its server had not said: {}",
            excerpt(reply)
        ))),
        _ => Err(Mishap::Refused(format!("a call got an error: {}", excerpt(reply)))),
    }
}

fn excerpt(reply: &Reply) -> String {
    let message: Value = touchstone_fixtures::json::value(&reply.body).unwrap_or_default();
    let text =
        message["error"]["message"].as_str().or(message["result"]["content"][0]["text"].as_str());
    text.map_or_else(|| clip_bytes(&reply.body, 200), |text| clip(text, 200))
}
