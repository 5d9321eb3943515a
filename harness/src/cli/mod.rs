//! The `touchstone` command: flags in, exit status out.
//!
//! Each subcommand has a file. The `*_args` files hold groups of flags that several of them share.

mod bench;
mod certify;
mod check_subject;
mod explore;
mod filter_args;
mod front_args;
mod http_args;
mod network_args;
mod protocol_args;
mod proxy;
mod report;
mod requirements;
mod run_args;
mod scenarios;
mod schema;
mod serve;
mod subject_args;
mod subjects;
mod test_harness;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use tokio::signal::unix::{SignalKind, signal};

use self::schema::FileKind;
pub use self::test_harness::certify_as_tests;
use crate::run::{Runner, panics};
use crate::subject;
use crate::types::InputError;

const BAD_INPUT: u8 = 2;
/// The status that a shell gives for Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Runs an MCP host against scripted fake servers and shows, with evidence, where it goes wrong.
#[derive(Parser)]
#[command(
    name = "touchstone",
    version,
    after_help = "\
Examples:
  touchstone certify --quick                    # the reference host
  touchstone certify --quick -- ./my-gateway    # any host that speaks MCP on stdio
  touchstone subjects new my-agent              # a file that describes yours
  touchstone certify --server --url http://localhost:8000/mcp
  touchstone serve crash/mid-call-runs-once --http 0"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios against a subject
    Certify(Box<certify::Arguments>),
    /// Search for faults with generated schedules, and write what is found as a scenario
    Explore(Box<explore::Arguments>),
    /// Measure the latency, throughput, start-up and memory of hosts, beside a direct connection
    Bench(Box<bench::Arguments>),
    /// Play a scenario's fake server, or a script of your own, for any client
    Serve(serve::Arguments),
    /// Put faults in front of a real server
    Proxy(proxy::Arguments),
    /// Make a page or a matrix of JSON reports, merge shards, or compare two runs
    Report(report::Arguments),
    /// List the scenarios
    #[command(after_help = "\
Examples:
  touchstone list crash '*restart*'
  touchstone list --json")]
    List {
        /// Ids, areas or globs, or scenario files and folders
        #[arg(value_name = "GLOB")]
        patterns: Vec<String>,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
        /// Print a catalogue in Markdown
        #[arg(long, conflicts_with = "json")]
        markdown: bool,
    },
    /// Show a scenario: its rule, its basis and its file
    #[command(after_help = "\
Examples:
  touchstone show crash/mid-call-runs-once")]
    Show {
        /// The scenario's id, or a scenario file
        id: String,
    },
    /// List the specification's MUSTs and SHOULDs, each with its scenarios
    Requirements(requirements::Arguments),
    /// List the known subjects, install one, or set up your own
    Subjects(subjects::Arguments),
    /// Print the JSON Schema of a kind of file, for an editor, or a reference of its keys
    #[command(after_help = "\
Examples:
  touchstone schema scenario > scenario.json
  touchstone schema subject --markdown")]
    Schema {
        kind: FileKind,
        /// Print a reference page in Markdown
        #[arg(long)]
        markdown: bool,
    },
    /// Print a script that makes a shell complete this command
    #[command(after_help = "\
Examples:
  source <(touchstone completions bash)
  touchstone completions fish > ~/.config/fish/completions/touchstone.fish")]
    Completions { shell: Shell },
}

/// Runs the command that this process was given.
pub fn main() -> ExitCode {
    run_helper().unwrap_or_else(|| panics::watching(run_command))
}

fn run_command() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Certify(arguments) => certify::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Proxy(arguments) => proxy::run(arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::List { patterns, json, markdown } => scenarios::list(&patterns, json, markdown),
        Command::Show { id } => scenarios::show(id),
        Command::Requirements(arguments) => requirements::run(&arguments),
        Command::Subjects(arguments) => subjects::run(arguments),
        Command::Schema { kind, markdown } => {
            print_out(if markdown {
                kind.page()
            } else {
                format!("{:#}", kind.schema().as_value())
            });
            Ok(0)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "touchstone", &mut script);
            print_out(String::from_utf8_lossy(&script).trim_end());
            Ok(0)
        }
    };
    outcome.map_or_else(bad_input, ExitCode::from)
}

fn bad_input(error: InputError) -> ExitCode {
    print_err(error.report().trim_end());
    BAD_INPUT.into()
}

/// The binary starts copies of itself as helper processes: the stdio relay of a fake server, the
/// echo server, the reaper of a subject, and the built-in subjects. If this is one, runs it.
fn run_helper() -> Option<ExitCode> {
    touchstone_fixtures::puppet::run_if_requested()
        .or_else(touchstone_fixtures::echo::run_if_requested)
        .or_else(touchstone_fixtures::naive::run_if_requested)
        .or_else(subject::run_if_requested)
}

/// Interrupts `runner` on SIGINT, SIGTERM or SIGHUP. Call it inside the runtime.
fn interrupt_on_signals(runner: &Runner) -> io::Result<()> {
    for kind in [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()] {
        let (mut signal, interrupt) = (signal(kind)?, runner.interrupt.clone());
        tokio::spawn(async move {
            signal.recv().await;
            interrupt.cancel();
        });
    }
    Ok(())
}

/// Like `println!`, but it does not panic on a closed pipe, as under `| head`.
fn print_out(text: impl Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

fn print_err(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}
