//! How the harness talks to a subject.
//!
//! [`launch`] and [`launch_host`] start a subject and open a channel to it, for `certify`, `explore`
//! and `bench` alike. Over a [`Transport`] the harness is an MCP [`Client`]. For an [`Agent`] it is
//! the language model. A scenario sees either, and the reference as a library, as a [`Host`].

mod agent;
mod call_result;
pub(crate) mod client;
pub(crate) mod era;
#[cfg(feature = "reference")]
mod gateway_clients;
mod host;
pub(crate) mod http;
#[cfg(feature = "reference")]
mod library;
mod mcp_host;
pub(crate) mod monitor;
pub(crate) mod names;
pub(crate) mod transport;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::agent::Agent;
pub(crate) use self::client::Client;
pub(crate) use self::host::{Host, ToolCall};
use self::http::{Endpoint, Session};
#[cfg(feature = "reference")]
pub(crate) use self::library::embed_reference;
pub(crate) use self::mcp_host::HOST_REVISION;
use self::mcp_host::McpHost;
use self::monitor::Replies;
use self::transport::{Stdio, Streamable, Transport};
use crate::history::Journal;
use crate::scenario::HostScenario;
use crate::subject::{Scratch, SubjectProcess};
use crate::types::Role;

/// The size limit of one message from a subject.
const MAX_MESSAGE_BYTES: usize = 128 << 20;

/// How many pages of its tools a server is asked for. It may be a real one, whose cursors never end.
pub(crate) const MAX_SERVER_PAGES: usize = 10;

/// How a running host is reached.
pub(crate) enum Channel {
    Mcp(Box<dyn Transport>, Replies),
    Model(Agent),
}

/// A subject that speaks MCP to the harness.
pub(crate) struct Launched {
    /// `None` for a server that was running already.
    pub(crate) process: Option<SubjectProcess>,
    pub(crate) transport: Box<dyn Transport>,
    /// What is under `transport`, if that is HTTP.
    pub(crate) session: Option<Arc<Session>>,
}

/// Starts the subject, unless it is running already.
pub(crate) async fn launch(scratch: &mut Scratch, journal: &Journal) -> io::Result<Launched> {
    let Some(address) = scratch.address()? else {
        let (process, stdin, stdout) = scratch.launch(journal).await?;
        let transport = Box::new(Stdio::new(stdin, stdout));
        return Ok(Launched { process: Some(process), transport, session: None });
    };
    let mut process = None;
    if !scratch.subject.is_running() {
        let (mut started, stdin, stdout) = scratch.launch(journal).await?;
        started.unused_stdin = Some(stdin);
        started.log_stdout(stdout, journal);
        process = Some(started);
    }
    let endpoint = Endpoint::new(address, scratch.setup.keeps_connections)?;
    let session = Arc::new(Session::new(endpoint, process.is_some()));
    let transport = Box::new(Streamable::new(Arc::clone(&session), false));
    Ok(Launched { process, transport, session: Some(session) })
}

/// Starts a host of either kind. `scenario` tells which fake tool a description belongs to.
pub(crate) async fn launch_host(
    scratch: &mut Scratch,
    scenario: &Arc<HostScenario>,
    journal: &Journal,
) -> io::Result<(SubjectProcess, Channel)> {
    if scratch.subject.role != Role::Agent {
        let Launched { process, transport, .. } = launch(scratch, journal).await?;
        let process = process.ok_or_else(|| io::Error::other("a host needs a command"))?;
        let is_adapter = scratch.subject.usage.is_some();
        let replies = if is_adapter { Replies::OfAdapter } else { Replies::Dispatched };
        return Ok((process, Channel::Mcp(transport, replies)));
    }
    let agent = Agent::listen(Arc::clone(scenario), &scratch.subject, journal, scratch.path())?;
    scratch.setup.endpoint = Some(agent.origin());
    // Its stdin is dropped, since agents read that to its end before they begin.
    let (mut process, _, stdout) = scratch.launch(journal).await?;
    process.log_stdout(stdout, journal);
    Ok((process, Channel::Model(agent)))
}

#[cfg(not(feature = "reference"))]
pub(crate) fn embed_reference(
    _: crate::subject::ServerEntries,
    _: Arc<touchstone_fixtures::FakeServers>,
    _: &Arc<HostScenario>,
    _: &Journal,
) -> io::Result<Box<dyn Host>> {
    Err(io::Error::other("a simulation needs the `reference` feature of mcp-touchstone"))
}

impl Channel {
    /// From here on, what the host does goes into the history.
    pub(crate) fn into_host(
        self,
        scenario: &Arc<HostScenario>,
        journal: &Journal,
        scratch: &Path,
    ) -> Box<dyn Host> {
        match self {
            Self::Mcp(transport, replies) => {
                Box::new(McpHost::new(transport, replies, scenario, journal, scratch))
            }
            Self::Model(agent) => Box::new(agent),
        }
    }
}
