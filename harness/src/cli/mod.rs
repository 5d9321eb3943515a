//! The `touchstone` command.

mod bench;
mod certify;
mod checkup;
mod choice;
mod explore;
mod media;
mod narrowing;
mod network;
mod report;
mod scenarios;
mod subjects;

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::input::InputError;
use crate::{run, subject};

const BAD_INPUT: u8 = 2;

/// Runs an MCP host against scripted fake servers and shows, with evidence, where it goes wrong.
#[derive(Parser)]
#[command(name = "touchstone", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenarios against a subject
    Certify(Box<certify::Arguments>),
    /// Search for faults with generated schedules, and write what is found as a scenario
    Explore(explore::Arguments),
    /// Measure the latency, throughput, start-up and memory of hosts, beside a direct connection
    Bench(Box<bench::Arguments>),
    /// Make a page or a matrix of JSON reports, merge shards, or compare two runs
    Report(report::Arguments),
    /// List the scenarios
    List {
        /// Ids, areas or globs, or scenario files and folders
        #[arg(value_name = "GLOB")]
        patterns: Vec<String>,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Show a scenario: its rule, its basis and its file
    Show {
        /// The scenario's id, or a scenario file
        id: String,
    },
    /// List the known subjects, install one, or set up your own
    Subjects(subjects::Arguments),
}

/// Runs the command that this process was given. The binary also serves as its own helpers: the
/// fake servers, the keeper of each subject, the reference host and the naive one.
pub fn main() -> ExitCode {
    let helper = touchstone_fixtures::puppet::run_if_requested()
        .or_else(touchstone_fixtures::echo::run_if_requested)
        .or_else(touchstone_fixtures::naive::run_if_requested)
        .or_else(run::keeper::run_if_requested)
        .or_else(subject::reference::run_if_requested);
    if let Some(status) = helper {
        return status;
    }
    let outcome = match Cli::parse().command {
        Command::Certify(arguments) => certify::run(*arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::List { patterns, json } => scenarios::list(&patterns, json).map(|()| 0),
        Command::Show { id } => scenarios::show(id).map(|()| 0),
        Command::Subjects(arguments) => subjects::run(arguments),
    };
    ExitCode::from(outcome.unwrap_or_else(|error: InputError| {
        say_aside(error.report().trim_end());
        BAD_INPUT
    }))
}

/// `println!` would panic once a reader such as `head` has gone.
fn say(text: impl Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

fn say_aside(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}
