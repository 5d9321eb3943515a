//! The checks of `mcp doctor`: follows each tool from the config, through a connection, the filter
//! and naming, to the model, and reports where it is lost.

mod names;
mod tools;

use futures::{StreamExt, stream};
use serde::Serialize;
use touchstone_support::suggest;

use self::names::Names;
use self::tools::ToolCheck;
use super::command_line;
use super::finding::{Cause, Finding};
use super::probe::Probe;
use crate::config::{ConfigError, Draft, Entry, Home, Naming};
use crate::registry::Registry;

/// More at once would compete for cores, and a slow start is reported as a finding.
const MAX_CONCURRENT_PROBES: usize = 8;

#[derive(Default, Serialize)]
pub(crate) struct Diagnosis {
    pub(crate) findings: Vec<Finding>,
    /// Those of the tools in question that the model is offered.
    pub(crate) offered: Vec<Offered>,
}

#[derive(Serialize)]
pub(crate) struct Offered {
    pub(crate) server: String,
    pub(crate) tool: String,
    /// What the model calls it.
    pub(crate) name: String,
}

/// Diagnoses all servers, one `server`, or one of its tools. `registry` holds the built-in tools,
/// whose names no server can take.
pub(crate) async fn diagnose(
    home: &Home,
    registry: &Registry,
    server: Option<&str>,
    tool: Option<&str>,
) -> Diagnosis {
    let read = |draft: Draft| Ok((draft.config()?, draft.entries()?, draft.general_problems()?));
    let (config, entries, problems) = match Draft::open(home).and_then(read) {
        Ok(all) => all,
        Err(error) => {
            let finding = config_finding(&error, "correct the file; no server runs until then");
            return Diagnosis { findings: vec![finding], offered: Vec::new() };
        }
    };
    let (server, tool) = match (server, tool) {
        (Some(word), None) => match owner_of(word, &entries, config.naming) {
            Some(owner) => (Some(owner), Some(word)),
            None => (server, None),
        },
        given => given,
    };
    let is_wanted = |name: &str| server.is_none_or(|wanted| wanted == name);
    let wanted = Vec::from_iter(entries.iter().filter(|entry| is_wanted(&entry.name)));

    let mut findings = Vec::new();
    if server.is_none() || wanted.iter().all(|entry| entry.server.is_err()) {
        findings
            .extend(problems.iter().map(|problem| config_finding(problem, "correct that line")));
    }
    if wanted.is_empty() {
        findings.push(not_configured(server, &entries, home));
    }
    findings.extend(wanted.iter().flat_map(|entry| entry_findings(entry, server.is_some())));
    if server.is_some() && wanted.iter().all(|entry| !entry.enabled || entry.server.is_err()) {
        return Diagnosis { findings, offered: Vec::new() };
    }

    // A server with an overlapping name prefix may take one of the tool names, so it is probed too.
    let may_clash = |name: &str| {
        let [one, other] = [name, server.unwrap_or(name)].map(|it| config.naming.prefix(it));
        one.starts_with(&other) || other.starts_with(&one)
    };
    let running = config.servers.iter().filter(|server| server.enabled && may_clash(&server.name));
    let probes = stream::iter(running)
        .map(async |server| (server, Probe::new(server, &config, home).connect().await));
    let mut reached = Vec::new();
    for (server, outcome) in probes.buffered(MAX_CONCURRENT_PROBES).collect::<Vec<_>>().await {
        match outcome {
            Ok(probed) => reached.push((server, probed)),
            Err(failure) if is_wanted(&server.name) => findings.push(*failure),
            Err(_) => {}
        }
    }

    let (names, mut offered) = (Names::assign(config.naming, &reached, registry), Vec::new());
    for (server, probed) in reached.iter().filter(|(server, _)| is_wanted(&server.name)) {
        let check = ToolCheck { server, probed, names: &names, config: &config };
        let mut diagnosis = check.run(tool);
        findings.append(&mut diagnosis.findings);
        offered.append(&mut diagnosis.offered);
    }
    Diagnosis { findings, offered }
}

/// The server of a tool that is given by the name which the model knows.
fn owner_of<'e>(word: &str, entries: &'e [Entry], naming: Naming) -> Option<&'e str> {
    let names = || entries.iter().map(|entry| entry.name.as_str());
    let owners = names().filter(|name| word.starts_with(&naming.prefix(name)));
    owners.max_by_key(|name| name.len()).filter(|_| names().all(|name| name != word))
}

fn config_finding(error: &ConfigError, fix: &str) -> Finding {
    Finding::new(Cause::InvalidConfig, error.to_string(), fix)
}

fn not_configured(server: Option<&str>, entries: &[Entry], home: &Home) -> Finding {
    let (file, add) = (home.config_file(), "add it with `hermes-ref mcp add`");
    let Some(server) = server else {
        let message = format!("{} names no MCP server", file.display());
        let fix = "add one with `hermes-ref mcp add`, or set HERMES_HOME if that is the wrong file";
        return Finding::new(Cause::NotConfigured, message, fix);
    };
    let near = suggest::nearest(server, entries.iter().map(|entry| entry.name.as_str()));
    let fix = match near {
        Some(near) => format!("did you mean '{near}'? If not, {add}"),
        None => format!("{add}, or if it is a tool, name its server before it"),
    };
    Finding::new(Cause::NotConfigured, format!("it is not in {}", file.display()), fix)
        .of_server(server)
}

fn entry_findings(entry: &Entry, is_asked_for: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !entry.enabled {
        let fix = format!("run `{}`", command_line("configure", &entry.name, &["--enable"]));
        let message = format!("its entry on line {} is disabled", entry.line);
        findings.push(Finding::new(Cause::Disabled, message, fix).problem_if(is_asked_for));
    }
    if entry.enabled || is_asked_for {
        let fatal = entry.server.as_ref().err();
        findings.extend(
            fatal.map(|it| config_finding(it, "correct that; the server is left out until then")),
        );
        let warning =
            |it| config_finding(it, "correct that line, unless it is meant").problem_if(false);
        findings.extend(entry.warnings.iter().map(warning));
    }
    findings.into_iter().map(|finding| finding.of_server(&entry.name)).collect()
}
