//! The doctor's findings about the tools of one server that has answered: which are filtered out,
//! malformed, renamed or held for approval.

use touchstone_support::suggest;
use touchstone_support::text::clip;

use super::names::{Names, keys_of};
use super::{Cause, Diagnosis, Finding, Offered};
use crate::client::server::Utility;
use crate::commands::operator::command_line;
use crate::commands::operator::probe::ProbedServer;
use crate::config::filter::DENY_LIST;
use crate::config::{Config, ServerConfig};
use crate::registry::policy::naming::ToolKey;

pub(super) struct ToolCheck<'a> {
    pub(super) server: &'a ServerConfig,
    pub(super) probed: &'a ProbedServer,
    pub(super) names: &'a Names<'a>,
    pub(super) config: &'a Config,
}

impl ToolCheck<'_> {
    /// Diagnoses the `asked` tool, given by the server's name for it or by the model's, or else all
    /// tools.
    pub(super) fn run(&self, asked: Option<&str>) -> Diagnosis {
        let mut keys = keys_of(self.server, self.probed);
        let mut findings = Vec::from_iter(self.slow_start());
        match asked {
            Some(asked) => {
                let is_own_name = self.probed.listing.tools.contains_key(asked);
                keys.retain(|key| {
                    key.tool == asked
                        || !is_own_name && self.is_spelling_of(asked, &key.tool)
                        || self.names.offered_as(key) == Some(asked)
                });
                findings.extend(keys.is_empty().then(|| self.why_missing(asked).of_tool(asked)));
                findings.extend(keys.iter().filter_map(|key| self.approval(key)));
            }
            None => findings.extend(self.overview()),
        }
        for key in &keys {
            let is_known = asked.is_some() && self.names.offered_as(key) == asked;
            let naming_finding = self.names.naming_finding(key).filter(|_| !is_known);
            findings.extend(naming_finding.map(|finding| finding.of_tool(&key.tool)));
        }
        let offered = |key: &ToolKey| {
            let name = self.names.offered_as(key)?.to_owned();
            Some(Offered { server: key.server.clone(), tool: key.tool.clone(), name })
        };
        let redacted = |finding: Finding| Finding {
            message: self.probed.redactor.redact(&finding.message).into_owned(),
            ..finding.of_server(&self.server.name)
        };
        Diagnosis {
            findings: findings.into_iter().map(redacted).collect(),
            offered: keys.iter().filter_map(offered).collect(),
        }
    }

    fn overview(&self) -> Vec<Finding> {
        let (listing, mut findings) = (&self.probed.listing, Vec::new());
        if listing.capabilities.tools.is_none() {
            let has_utilities = !keys_of(self.server, self.probed).is_empty();
            findings.push(self.missing_capability("tools").problem_if(!has_utilities));
        } else if listing.tools.is_empty() && listing.defects.is_empty() {
            let fix = "check its arguments and its credentials, on which the list may depend";
            findings.push(Finding::new(Cause::NotListed, "it lists no tools", fix));
        }
        findings.extend(listing.defects.iter().map(|defect| malformed(&defect.description)));
        let filtered = self.probed.filtered(self.server);
        for key in ["tools.include", "tools.exclude", DENY_LIST] {
            let hidden = self.listed().filter(|name| filtered.hidden_by(name) == Some(key));
            let hidden = self.summary(hidden);
            if !hidden.is_empty() {
                let message = format!("{key} hides {hidden}");
                let fix = format!("choose others with `{}`", self.configure(&[]));
                findings.push(Finding::new(Cause::FilteredOut, message, fix).problem_if(false));
            }
        }
        for unmatched in &filtered.unmatched {
            let near = suggest::nearest(unmatched.entry, self.listed());
            let fix = match (unmatched.hidden.as_slice(), near) {
                ([], None) => "remove that name".to_owned(),
                ([], Some(near)) => format!("write {near:?}"),
                (_, _) if unmatched.list == "include" => "name it in tools.exclude".to_owned(),
                ([tool], _) => format!("write {tool:?}"),
                (_, _) => "write each name as the server lists it, as an item of a list".to_owned(),
            };
            findings.push(Finding::new(Cause::InvalidConfig, unmatched.to_string(), fix));
        }
        let untrusted = self.listed().filter(|it| filtered.admits(it) && self.is_untrusted(it));
        let untrusted = self.summary(untrusted);
        if !untrusted.is_empty() {
            let message = format!("it is untrusted, so calls of {untrusted} wait for approval");
            findings.push(needs_approval(message));
        }
        findings
    }

    /// Why no offered tool matches `asked`.
    fn why_missing(&self, asked: &str) -> Finding {
        let listing = &self.probed.listing;
        let is_asked = |name: &str| self.is_spelling_of(asked, name);
        let listed = self.listed().find(|name| *name == asked);
        if let Some(tool) = listed.or_else(|| self.listed().find(|name| is_asked(name))) {
            return self.filtered_out(tool);
        }
        if let Some(utility) = Utility::ALL.into_iter().find(|utility| is_asked(utility.name())) {
            let capability = if utility.is_about_resources() { "resources" } else { "prompts" };
            if !utility.is_served_by(&listing.capabilities) {
                return self.missing_capability(capability);
            }
            if !self.probed.filtered(self.server).admits_utility(utility.name()) {
                let fix = "remove it from that list";
                return Finding::new(Cause::FilteredOut, "tools.exclude hides it", fix);
            }
            let message = format!("tools.{capability} is false");
            return Finding::new(Cause::FilteredOut, message, "remove that key from its entry");
        }
        if let Some(defect) =
            listing.defects.iter().find(|it| it.tool.as_deref().is_none_or(is_asked))
        {
            return malformed(&defect.description);
        }
        if listing.capabilities.tools.is_none() {
            return self.missing_capability("tools");
        }
        let own_name = asked.trim_start_matches(&self.config.naming.prefix(&self.server.name));
        let fix = match suggest::nearest(own_name, self.listed()) {
            Some(near) => format!("did you mean {near:?}?"),
            None => format!(
                "`{}` shows what it lists, which may depend on its version, arguments and credentials",
                command_line("test", &self.server.name, &[])
            ),
        };
        Finding::new(Cause::NotListed, "the server does not list it", fix)
    }

    fn filtered_out(&self, tool: &str) -> Finding {
        let flag = format!("--offer={tool}");
        let key = self.probed.filtered(self.server).hidden_by(tool).unwrap_or("its filter");
        let message = format!("the server has it, and {key} hides it");
        if key == DENY_LIST {
            return Finding::new(Cause::FilteredOut, message, "remove it from that list");
        }
        Finding::new(Cause::FilteredOut, message, format!("run `{}`", self.configure(&[&flag])))
    }

    fn missing_capability(&self, capability: &str) -> Finding {
        let message = format!("the server does not declare the capability `{capability}`");
        let fix =
            "no setting here can add it; see whether a flag or another version of the server does";
        Finding::new(Cause::MissingCapability, message, fix)
    }

    fn approval(&self, key: &ToolKey) -> Option<Finding> {
        let listed = self.probed.listing.tools.keys();
        let reason = if self.server.tools.requires_approval(&key.tool, listed) {
            "of tools.require_approval"
        } else if !key.utility && self.is_untrusted(&key.tool) {
            "the server is untrusted, and the tool is not marked read-only"
        } else {
            return None;
        };
        let message = format!("each call waits for approval, because {reason}");
        Some(needs_approval(message).of_tool(&key.tool))
    }

    fn is_untrusted(&self, tool: &str) -> bool {
        !self.server.trusted && !self.probed.listing.is_read_only(tool)
    }

    fn slow_start(&self) -> Option<Finding> {
        let (elapsed, bound) = (self.probed.elapsed, self.config.discovery_timeout);
        (elapsed > bound).then(|| {
            let message = format!(
                "it took {elapsed:.1?} to start, and the first tool list waits only {bound:?}"
            );
            Finding::new(Cause::SlowStart, message, "raise `mcp_discovery_timeout`")
        })
    }

    fn is_spelling_of(&self, asked: &str, tool: &str) -> bool {
        let join = |tool| self.config.naming.join(&self.server.name, tool);
        [asked, &join(asked)].contains(&join(tool).as_str())
    }

    fn listed(&self) -> impl Iterator<Item = &str> {
        self.probed.listing.tools.keys().map(String::as_str)
    }

    fn summary<'n>(&self, tools: impl Iterator<Item = &'n str>) -> String {
        clip(&self.probed.redactor.redact(&Vec::from_iter(tools).join(", ")), 300)
    }

    fn configure(&self, flags: &[&str]) -> String {
        command_line("configure", &self.server.name, flags)
    }
}

fn needs_approval(message: String) -> Finding {
    let fix = "decide through the permission tools of `hermes-ref mcp serve`";
    Finding::new(Cause::NeedsApproval, message, fix).problem_if(false)
}

fn malformed(description: &str) -> Finding {
    Finding::new(Cause::Malformed, description, "report that to the server's makers")
}
