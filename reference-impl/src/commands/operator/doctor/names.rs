//! Works out the tool names that a host would assign if it started now, and explains the unexpected
//! ones.

use super::{Cause, Finding};
use crate::client::server::Utility;
use crate::commands::operator::probe::ProbedServer;
use crate::config::{Naming, ServerConfig};
use crate::registry::Registry;
use crate::registry::policy::naming::{Clash, NameTable, ToolKey};

pub(super) struct Names<'a> {
    naming: Naming,
    table: NameTable,
    clashes: Vec<Clash>,
    registry: &'a Registry,
}

/// The tools that pass the server's filter, and its utilities.
pub(super) fn keys_of(server: &ServerConfig, probed: &ProbedServer) -> Vec<ToolKey> {
    let (listing, filter) = (&probed.listing, &server.tools);
    let filtered = probed.filtered(server);
    let tools = listing.tools.keys().filter(|name| filtered.admits(name));
    let utilities = Utility::ALL.into_iter().filter(|utility| {
        utility.is_offered(&listing.capabilities, filter) && filtered.admits_utility(utility.name())
    });
    let key =
        |tool: &str, utility| ToolKey { server: server.name.clone(), tool: tool.into(), utility };
    tools.map(|name| key(name, false)).chain(utilities.map(|it| key(it.name(), true))).collect()
}

impl<'a> Names<'a> {
    pub(super) fn assign(
        naming: Naming,
        servers: &[(&ServerConfig, ProbedServer)],
        registry: &'a Registry,
    ) -> Self {
        let keys = Vec::from_iter(servers.iter().flat_map(|(server, it)| keys_of(server, it)));
        let mut table = NameTable::new(naming);
        let clashes = table.assign(&Vec::from_iter(&keys));
        Self { naming, table, clashes, registry }
    }

    /// `None` for a tool that is skipped.
    pub(super) fn offered_as(&self, key: &ToolKey) -> Option<&str> {
        self.table.name_of(key).filter(|name| !self.registry.contains(name))
    }

    /// Why the tool is not offered under the name that one would expect.
    pub(super) fn naming_finding(&self, key: &ToolKey) -> Option<Finding> {
        let name = self.table.name_of(key)?;
        if let Some(toolset) = self.registry.toolset_of(name) {
            let message =
                format!("it is skipped, since {name} is a tool of the toolset '{toolset}'");
            return Some(Finding::new(Cause::Skipped, message, "give the server another name"));
        }
        if let Some(Clash { holder, wanted, .. }) = self.clashes.iter().find(|it| it.loser == *key)
        {
            let message = format!("it is offered as {name}, since {wanted} belongs to {holder}");
            let remedy = if holder.server == key.server {
                "exclude the other tool"
            } else {
                "give one of the two servers another name"
            };
            let fix = format!("use that name, or {remedy}");
            return Some(Finding::new(Cause::Renamed, message, fix));
        }
        (name != self.naming.join(&key.server, &key.tool)).then(|| {
            let message = format!("it is offered as {name}, to stay within 64 characters");
            let fix = "use that name, or give the server a shorter one";
            Finding::new(Cause::Shortened, message, fix).problem_if(false)
        })
    }
}
