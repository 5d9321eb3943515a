//! `touchstone subjects`: lists and installs the known subjects, and helps to write a subject file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::network_args::NetworkArgs;
use super::protocol_args::parse_word;
use super::{check_subject, print_err, print_out};
use crate::subject::{Language, Starter, Subject};
use crate::types::{InputError, Role};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  touchstone subjects
  touchstone subjects new my-host --adapter node
  touchstone subjects check ./my-host"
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
    /// Write a commented subject file, NAME.yaml, or a folder with an adapter, to start from
    #[command(after_help = "\
Examples:
  touchstone subjects new my-library --adapter python
  touchstone subjects new my-gateway --role host")]
    New {
        /// The subject's name
        name: String,
        /// host (it speaks MCP), agent (it calls a model), server or bridge
        #[arg(long, default_value = "agent", value_parser = parse_word::<Role>)]
        role: Role,
        /// For a host that is a library: write the folder NAME, with an adapter in this language
        #[arg(long, value_name = "LANGUAGE", conflicts_with = "role")]
        adapter: Option<Language>,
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
        Some(Command::New { name, adapter: Some(language), .. }) => write_adapter(&name, language)?,
        Some(Command::New { name, role, adapter: None }) => write_subject_file(&name, role)?,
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

fn write_subject_file(name: &str, role: Role) -> Result<(), InputError> {
    let (path, role) = (write(&Starter::file(name, role)?)?, role.with_article());
    print_out(format!(
        "Wrote {path}, for {role} (see --role, and --adapter for a library). Fill it in, then run `touchstone subjects check {path}`."
    ));
    Ok(())
}

fn write_adapter(name: &str, language: Language) -> Result<(), InputError> {
    let starter = Starter::adapter(name, language)?;
    fs::create_dir(&starter.root).map_err(|error| cannot_write(&starter.root, &error))?;
    let folder = write(&starter)?;
    print_out(format!(
        "Wrote {folder}, with an adapter for a small example host. Put your own in at the adapter's TODOs, or try it as it is:

  touchstone subjects check {folder}
  touchstone certify --profile core --subject {folder}"
    ));
    Ok(())
}

/// Returns the starter's path, quoted for a shell.
fn write(starter: &Starter) -> Result<String, InputError> {
    for (path, text) in &starter.files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| cannot_write(path, &error))?;
    }
    Ok(shlex::try_quote(&starter.root.to_string_lossy()).unwrap_or_default().into_owned())
}

fn cannot_write(path: &Path, error: &io::Error) -> InputError {
    InputError::new(match error.kind() {
        ErrorKind::AlreadyExists => format!("{} is there already", path.display()),
        other => format!("cannot write {}: {other}", path.display()),
    })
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
