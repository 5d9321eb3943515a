//! The flags that name the subject: a known one, a subject file, or a command after `--`.

use serde_json::{Map, Value};

use super::print_err;
use crate::scenario::Suite;
use crate::subject::{NamedTool, Subject};
use crate::types::{InputError, Role};

#[derive(clap::Args)]
pub(super) struct SubjectArgs {
    /// A known subject or a subject file [default: reference, or reference-agent or reference-bridge for their scenarios]
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "command")]
    subject: Option<String>,
    /// Run this in place of the first word of the subject's `command`, such as another build of it
    #[arg(long, value_name = "PATH", requires = "subject")]
    program: Option<String>,
    /// The command is an MCP server on stdio, and not a host
    #[arg(long, requires = "command", conflicts_with_all = ["bridge", "subject"])]
    server: bool,
    /// The command is a server with the ten tools of Hermes' messaging bridge
    #[arg(long, requires = "command", conflicts_with = "subject")]
    bridge: bool,
    /// The command is an agent, whose model is at $OPENAI_BASE_URL, $ANTHROPIC_BASE_URL or $GOOGLE_GEMINI_BASE_URL
    #[arg(long, requires = "command", conflicts_with_all = ["server", "bridge", "subject"])]
    agent: bool,
    /// The one tool that server/ scenarios may call, many times. Without it they call none
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// That tool's arguments, as a JSON object
    #[arg(long, value_name = "JSON", requires = "tool", value_parser = parse_object)]
    arguments: Option<Map<String, Value>>,
    /// A subject with no file: it speaks MCP on stdio and, if a host, reads $HERMES_HOME/config.yaml or $TOUCHSTONE_CONFIG
    #[arg(last = true)]
    pub(super) command: Vec<String>,
}

fn parse_object(text: &str) -> serde_json::Result<Map<String, Value>> {
    serde_json::from_str(text)
}

impl SubjectArgs {
    /// With no subject named, `selected` decides which of the built-in references it is.
    pub(super) fn load(&self, selected: &Suite) -> Result<Subject, InputError> {
        let has = |role| selected.scenarios().any(|scenario| scenario.role == role);
        let reference = match (has(Role::Host), has(Role::Agent)) {
            (true, _) => "reference",
            (false, true) => "reference-agent",
            (false, false) => "reference-bridge",
        };
        let name = self.subject.as_deref().unwrap_or(reference);
        let mut subject = load_subject(name, &self.command, self.agent)?;
        // These are repeated in the command that reruns a failure.
        let mut flags = Vec::new();
        if let Some(program) = &self.program {
            subject.replace_program(program)?;
            flags.extend(["--program".to_owned(), program.clone()]);
        }
        if self.server || self.bridge {
            subject.role = if self.server { Role::Server } else { Role::Bridge };
            flags.push(format!("--{}", subject.role));
        }
        if let Some(name) = &self.tool {
            if subject.role == Role::Host {
                let message = format!("--tool is for a server, and {} is a host", subject.name);
                let help = "for a server, write `--server -- COMMAND`";
                return Err(InputError::new(message).with_help(help));
            }
            flags.push(format!("--tool={name}"));
            flags.extend(
                self.arguments.clone().map(|given| format!("--arguments={}", Value::from(given))),
            );
            subject.tool = Some(NamedTool {
                name: name.clone(),
                arguments: self.arguments.clone().unwrap_or_default(),
            });
        }
        subject.selector.splice(..0, flags);
        Ok(subject)
    }
}

/// The subject that `command` starts or, with no command, the one of that name.
pub(super) fn load_subject(
    name: &str,
    command: &[String],
    is_agent: bool,
) -> Result<Subject, InputError> {
    let mut subject =
        if command.is_empty() { Subject::find(name)? } else { Subject::from_command(command)? };
    if is_agent {
        subject.make_agent();
        subject.selector.insert(0, "--agent".to_owned());
    }
    Ok(subject)
}

/// `action` completes "only a host can be ...".
pub(super) fn require_host(subject: &Subject, action: &str) -> Result<(), InputError> {
    let (name, role) = (&subject.name, subject.role.with_article());
    let refusal = || InputError::new(format!("only a host can be {action}, and {name} is {role}"));
    subject.role.is_host().then_some(()).ok_or_else(refusal)
}

/// Those of `selected` that are for the subject's role. If others `were_named` by the user's
/// patterns, it says on stderr that they are left out.
pub(super) fn scenarios_for(
    selected: &Suite,
    subject: &Subject,
    were_named: bool,
) -> Result<Suite, InputError> {
    let (own, others) = selected.partition(|scenario| subject.role.includes(scenario.role));
    let (name, role) = (&subject.name, subject.role.with_article());
    let Some(other) = others.scenarios().next() else { return Ok(own) };
    if own.scenarios().next().is_none() {
        let (id, needed) = (&other.id, other.role);
        let flag = if needed == Role::Host { String::new() } else { format!("--{needed} ") };
        let kind = needed.with_article();
        let message = format!("nothing is selected: {id} is for {kind}, and {name} is {role}");
        return Err(InputError::new(message).with_help(format!(
            "for {kind}, write `{flag}-- COMMAND`, or give `role: {needed}` in its subject file"
        )));
    } else if were_named {
        let count = others.scenarios().count();
        print_err(format!(
            "Left out as not for {role}: {count} of the chosen scenarios, such as {}",
            other.id
        ));
    }
    Ok(own)
}
