//! How the harness talks to a subject.
//!
//! [`launch`] and [`launch_host`] start a subject and open a channel to it, for `certify`, `explore`
//! and `bench` alike. Over a [`Transport`] the harness is an MCP [`Client`]. For an [`Agent`] it is
//! the language model. A scenario sees either, and the reference as a library, as a [`Host`].

mod agent;
mod call_result;
pub(crate) mod client;
pub(crate) mod era;
mod host;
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
pub(crate) use self::host::Host;
#[cfg(feature = "reference")]
pub(crate) use self::library::embed_reference;
pub(crate) use self::mcp_host::HOST_REVISION;
use self::mcp_host::McpHost;
use self::transport::{Stdio, Transport};
use crate::history::Journal;
use crate::scenario::HostScenario;
use crate::subject::{Scratch, SubjectProcess};
use crate::types::Role;

/// How a running host is reached.
pub(crate) enum Channel {
    Mcp(Box<dyn Transport>),
    Model(Agent),
}

/// Starts a subject that speaks MCP to the harness.
pub(crate) async fn launch(
    scratch: &mut Scratch,
    journal: &Journal,
) -> io::Result<(SubjectProcess, Box<dyn Transport>)> {
    let (process, stdin, stdout) = scratch.launch(journal).await?;
    Ok((process, Box::new(Stdio::new(stdin, stdout))))
}

/// Starts a host of either kind. `scenario` tells which fake tool a description belongs to.
pub(crate) async fn launch_host(
    scratch: &mut Scratch,
    scenario: &Arc<HostScenario>,
    journal: &Journal,
) -> io::Result<(SubjectProcess, Channel)> {
    if scratch.subject.role != Role::Agent {
        let (process, transport) = launch(scratch, journal).await?;
        return Ok((process, Channel::Mcp(transport)));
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
            Self::Mcp(transport) => Box::new(McpHost::new(transport, scenario, journal, scratch)),
            Self::Model(agent) => Box::new(agent),
        }
    }
}
