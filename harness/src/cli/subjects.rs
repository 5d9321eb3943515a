//! `touchstone subjects`: lists and installs the known subjects, and helps to write a subject file.

use std::fs::File;
use std::io::{ErrorKind, Write};

use serde_json::{Value, json};

use super::network_args::NetworkArgs;
use super::protocol_args::parse_word;
use super::{check_subject, print_err, print_out};
use crate::subject::Subject;
use crate::types::{InputError, Role};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  touchstone subjects
  touchstone subjects new my-host --role host
  touchstone subjects check my-host.yaml"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Install a subject into the cache folder ($TOUCHSTONE_CACHE, or ~/.cache/touchstone)
    #[command(after_help = "Examples:\n  touchstone subjects install hermes")]
    Install {
        /// A known subject, or a subject file
        #[arg(value_name = "NAME|FILE")]
        subject: String,
    },
    /// Write a commented subject file, NAME.yaml, to start from
    #[command(after_help = "Examples:\n  touchstone subjects new my-host --role host")]
    New {
        /// The subject's name
        name: String,
        /// host (it speaks MCP), agent (it calls a model), server or bridge
        #[arg(long, default_value = "agent", value_parser = parse_word::<Role>)]
        role: Role,
    },
    /// Test a subject's set-up, and say what is wrong with it
    #[command(after_help = "Examples:\n  touchstone subjects check my-host.yaml --offline")]
    Check {
        /// A known subject, or a subject file
        #[arg(value_name = "NAME|FILE")]
        subject: String,
        #[command(flatten)]
        network: NetworkArgs,
    },
}

pub(super) fn run(arguments: Arguments) -> Result<u8, InputError> {
    match arguments.command {
        Some(Command::Install { subject }) => install(&Subject::find(&subject)?)?,
        Some(Command::New { name, role }) => write_starter(&name, role)?,
        Some(Command::Check { subject, network }) => {
            network.confine()?;
            return check_subject::run(Subject::find(&subject)?);
        }
        None if arguments.json => {
            print_out(format!("{:#}", Subject::known()?.iter().map(describe).collect::<Value>()))
        }
        None => {
            for subject in Subject::known()? {
                let state = if subject.is_installed() { "ready" } else { "not installed" };
                print_out(format!(
                    "{:17} {:7} {state:14} {}",
                    subject.name, subject.role, subject.description
                ));
            }
        }
    }
    Ok(0)
}

fn install(subject: &Subject) -> Result<(), InputError> {
    let name = &subject.name;
    if !subject.is_installed() {
        print_err(format!("Installing {name}..."));
        subject
            .install()
            .map_err(|error| InputError::new(format!("{name} could not be installed: {error}")))?;
    }
    match subject.install_dir() {
        Some(folder) => print_out(format!("{name} is installed in {}", folder.display())),
        None => print_out(format!("{name} needs no installing")),
    }
    Ok(())
}

fn write_starter(name: &str, role: Role) -> Result<(), InputError> {
    let (text, path) = (Subject::starter(name, role)?, format!("{name}.yaml"));
    File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(
        |error| match error.kind() {
            ErrorKind::AlreadyExists => InputError::new(format!("{path} is there already")),
            other => InputError::new(format!("cannot write {path}: {other}")),
        },
    )?;
    let path = shlex::try_quote(&path).unwrap_or_default();
    print_out(format!(
        "Wrote {path}, for {} (see --role). Fill it in, then run `touchstone subjects check {path}`.",
        role.with_article()
    ));
    Ok(())
}

fn describe(subject: &Subject) -> Value {
    json!({
        "name": subject.name,
        "role": subject.role,
        "description": subject.description,
        "version": subject.version,
        "installed": subject.is_installed(),
        "profile": subject.profile,
        "features": subject.features,
        "timings": subject.timings,
    })
}
