//! `touchstone bench`: plans the trials, prints each table as it is measured, and compares the
//! figures with a baseline.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use touchstone_fixtures::Transport;

use super::http_args::HttpArgs;
use super::network_args::NetworkArgs;
use super::subject_args::{
    ToolArgs, load_subject, no_server_named, require_host, url_needs_server,
};
use super::{INTERRUPTED, interrupt_on_signals, print_err, print_out};
use crate::bench::{Bench, DIRECT, Measure, Report, Row, Status, Trial, parse_size};
use crate::report::{check_outputs, save};
use crate::run::Runner;
use crate::subject::Subject;
use crate::types::text::{joined, sanitize};
use crate::types::{InputError, Role};

#[derive(clap::Args)]
#[command(after_help = "\
Exit status:
  0  everything was measured, and is within the baseline
  1  a reply was wrong, or a figure has regressed
  2  bad usage or input
  3  a row failed that did not fail in the baseline, or could not be compared

Examples:
  touchstone bench --subject reference --subject hermes --offline --html bench.html
  touchstone bench --measure latency --size 16,1MB -- ./my-gateway --stdio
  touchstone bench --baseline last-release.json --max-ratio 1.3 -- ./my-gateway
  touchstone bench --server --url http://localhost:8000/mcp --tool search")]
pub(super) struct Arguments {
    /// A known subject or a subject file. Give it again for each one [default: reference]
    #[arg(long, value_name = "NAME|FILE")]
    subject: Vec<String>,
    /// The command is an agent, whose model is at $OPENAI_BASE_URL, $ANTHROPIC_BASE_URL or $GOOGLE_GEMINI_BASE_URL
    #[arg(long, requires = "command")]
    agent: bool,
    /// Measure a server by itself: its listing, or the tool that --tool names
    #[arg(long, conflicts_with_all = ["agent", "size"])]
    server: bool,
    #[command(flatten)]
    http: HttpArgs,
    #[command(flatten)]
    tool: ToolArgs,
    /// Take only these measures [default: all but scale, or only latency at a --url]
    #[arg(long, value_name = "M", value_delimiter = ',')]
    measure: Vec<Measure>,
    /// How the servers are reached: stdio, http. A subject with no file is taken to have those named [default: both]
    #[arg(long, value_name = "T", value_delimiter = ',', value_parser = parse_transport)]
    transport: Vec<Transport>,
    /// The payloads of the latency measure, each way
    #[arg(long, value_name = "SIZE", value_delimiter = ',', value_parser = parse_size,
        default_value = "16B,1kB,100kB,1MB,10MB")]
    size: Vec<usize>,
    /// Calls a second, for the fixed-rate measure
    #[arg(long, value_name = "N", default_value = "500", value_parser = value_parser!(u32).range(1..=100_000))]
    rate: u32,
    /// How long each subject makes calls for one figure
    #[arg(long, value_name = "S", default_value = "1", value_parser = parse_seconds)]
    seconds: Duration,
    /// Into how many turns that is split. Start, wake and recovery take one sample in each
    #[arg(long, value_name = "N", default_value = "10", value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    /// Write the figures as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a page with the tables and latency curves
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// An earlier --json to compare with
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Fail if memory, or time as a multiple of the direct connection's, grows by more than this factor
    #[arg(long, value_name = "X", default_value = "1.5", requires = "baseline", value_parser = parse_ratio)]
    max_ratio: f64,
    #[command(flatten)]
    network: NetworkArgs,
    /// A subject with no file: it speaks MCP on stdio and reads $HERMES_HOME/config.yaml or $TOUCHSTONE_CONFIG
    #[arg(last = true)]
    command: Vec<String>,
}

const TRANSPORTS: [Transport; 2] = [Transport::Stdio, Transport::Http];

#[derive(Debug, thiserror::Error)]
enum FlagError {
    #[error("expected stdio or http")]
    Transport,
    #[error("expected a number of seconds from 0.001 to 3600")]
    Seconds,
    #[error("expected a factor above zero, such as 1.25")]
    Ratio,
}

fn parse_transport(word: &str) -> Result<Transport, FlagError> {
    TRANSPORTS.into_iter().find(|it| it.to_string() == word).ok_or(FlagError::Transport)
}

fn parse_seconds(text: &str) -> Result<Duration, FlagError> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let seconds = seconds.filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(FlagError::Seconds)
}

fn parse_ratio(text: &str) -> Result<f64, FlagError> {
    let ratio = text.parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio > 0.0);
    ratio.ok_or(FlagError::Ratio)
}

pub(super) fn run(arguments: &Arguments) -> Result<u8, InputError> {
    arguments.network.confine()?;
    let touchstone = env::current_exe().map_err(InputError::new)?;
    let runners = arguments.subjects()?.into_iter().map(|it| Runner::new(it, &touchstone));
    let runners = runners.collect::<Result<_, _>>()?;
    let mut bench =
        Bench { runners, touchstone, length: arguments.seconds, rounds: arguments.rounds };
    let baseline = arguments.baseline.as_deref().map(Report::read).transpose()?;
    let (plan, mut report) = (arguments.plan(&bench, baseline.as_ref())?, Report::new(&bench));
    if let Some((path, earlier)) = arguments.baseline.as_ref().zip(baseline.as_ref()) {
        report.check_comparable(earlier, &plan).map_err(|it| InputError::in_file(path, it))?;
    }
    let inputs = bench.runners.iter().flat_map(|runner| runner.subject.files_named());
    let outputs = [&arguments.json, &arguments.html].into_iter().flatten();
    check_outputs(outputs, inputs.chain(arguments.baseline.clone())).map_err(InputError::new)?;

    // On one thread, the client adds no hop of its own to a figure.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.map_err(InputError::new)?.block_on(async {
        bench.runners.iter().try_for_each(interrupt_on_signals).map_err(InputError::new)?;
        if arguments.server
            && arguments.has_subject_with_no_file()
            && let Some(last) = bench.runners.last_mut()
        {
            last.find_eras().await?;
        }
        measure(&bench, &plan, &mut report).await
    })?;
    if bench.interrupt().is_some_and(|it| it.is_cancelled()) {
        print_err("Interrupted. No report was written.");
        return Ok(INTERRUPTED);
    }

    let comparison = baseline.as_ref().map(|earlier| report.compare(earlier, arguments.max_ratio));
    comparison.iter().for_each(print_out);
    // Both files are tried, even if the first fails.
    let json = arguments
        .json
        .iter()
        .map(|path| save(path, &(serde_json::to_string_pretty(&report)? + "\n")));
    let html = arguments.html.iter().map(|path| save(path, &report.to_html(comparison.as_ref())?));
    json.chain(html).fold(Ok(()), Result::and).map_err(InputError::new)?;

    let earlier_status = |row: &Row| Some(baseline.as_ref()?.matching_row(row)?.status);
    let is_new_failure =
        |row: &Row| row.status == Status::Failed && earlier_status(row) != Some(Status::Failed);
    let lacks_floor = comparison.as_ref().is_some_and(|it| !it.without_floor.is_empty());
    let has_regressed = comparison.is_some_and(|it| !it.regressions.is_empty());
    Ok(match &report.results {
        rows if has_regressed || rows.iter().any(|row| row.status == Status::Wrong) => 1,
        rows if lacks_floor || rows.iter().any(is_new_failure) => 3,
        _ => 0,
    })
}

type Plan = Vec<(Trial, Transport)>;

async fn measure(bench: &Bench, plan: &Plan, report: &mut Report) -> Result<(), InputError> {
    for runner in &bench.runners {
        runner.preflight().await?;
    }
    let names = joined(bench.runners.iter().map(|runner| sanitize(&runner.subject.name)), ", ");
    print_out(format!("Benchmarking {names}: {}\n", report.bench));
    if !report.bench.optimised {
        print_err(
            "This is a debug build, so the floor and the built-in subjects are several times too slow.\n",
        );
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}");
    let bar = ProgressBar::new(plan.len() as u64)
        .with_style(style.unwrap_or(ProgressStyle::default_bar()));
    for trials in plan.chunk_by(|(one, _), (other, _)| one.measure == other.measure) {
        for (trial, transport) in trials {
            bar.set_message(format!("{} over {transport}", trial.measure));
            let Some(rows) = bench.run(trial, *transport).await else { return Ok(()) };
            report.results.extend(rows);
            bar.inc(1);
        }
        bar.suspend(|| print_out(report.to_text(trials[0].0.measure)));
    }
    bar.finish_and_clear();
    Ok(())
}

impl Arguments {
    fn has_subject_with_no_file(&self) -> bool {
        !self.command.is_empty() || self.http.url.is_some()
    }

    /// At least one subject: the reference, if none is named.
    fn subjects(&self) -> Result<Vec<Subject>, InputError> {
        let mut subjects =
            Result::<Vec<_>, _>::from_iter(self.subject.iter().map(|it| Subject::find(it)))?;
        if self.has_subject_with_no_file() || subjects.is_empty() {
            let mut subject = load_subject("reference", &self.command, self.agent, &self.http)?;
            match (self.server, self.has_subject_with_no_file()) {
                (true, true) => subject.set_role(Role::Server),
                (true, false) => return Err(no_server_named()),
                (false, _) if subject.is_running() => return Err(url_needs_server()),
                (false, true) if !self.transport.is_empty() => {
                    subject.transports = self.transport.iter().copied().collect()
                }
                (false, _) => {}
            }
            subjects.push(subject);
        }
        subjects.iter_mut().try_for_each(|subject| self.tool.apply_to(subject))?;
        for (index, subject) in subjects.iter().enumerate() {
            if !self.server {
                require_host(subject, "benchmarked")
                    .map_err(|it| it.with_help("to measure a server by itself, add --server"))?;
            } else if subject.role.is_host() {
                return Err(InputError::new(format!(
                    "--server is given, and {} is a host",
                    subject.name
                )));
            }
            let name = &subject.name;
            if name == DIRECT || subjects[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(InputError::new(format!(
                    "the name `{name}` would stand for two rows of each table"
                ))
                .with_help("give each subject once, and a `name` of its own in its subject file"));
            }
        }
        Ok(subjects)
    }

    fn plan(&self, bench: &Bench, baseline: Option<&Report>) -> Result<Plan, InputError> {
        let is_chosen = |measure: &&Measure| match self.measure.as_slice() {
            // The others would flood it.
            [] if bench.runners.iter().any(|it| it.subject.is_running()) => {
                **measure == Measure::Latency
            }
            [] => **measure != Measure::Scale,
            chosen => chosen.contains(measure),
        };
        let transports = TRANSPORTS
            .into_iter()
            .filter(|it| self.transport.is_empty() || self.transport.contains(it));
        let sizes =
            Vec::from_iter(std::collections::BTreeSet::from_iter(self.size.iter().copied()));
        let mut plan = Plan::new();
        for &measure in Measure::value_variants().iter().filter(is_chosen) {
            for transport in transports.clone().filter(|it| measure.applies_to(*it)) {
                let trials = match self.server {
                    true => Trial::all_for_servers(measure, self.rate),
                    false => Trial::all_of(measure, &sizes, self.rate),
                };
                plan.extend(trials.into_iter().map(|trial| (trial, transport)));
            }
        }
        // A subject that has lost a feature since the baseline must show as having regressed.
        plan.retain(|(trial, transport)| {
            bench.runners.iter().any(|Runner { subject, .. }| {
                trial.unsupported_because(subject, *transport).is_none()
                    || baseline.is_some_and(|it| it.has_figures(&subject.name, trial, *transport))
            })
        });
        if plan.is_empty() {
            return Err(InputError::new(
                "nothing is selected: no subject can take those measures on that transport",
            )
            .with_help(
                "wake, recovery, isolation and scale are for hosts, all but isolation on stdio; wake needs the feature `idle_stop`",
            ));
        }
        Ok(plan)
    }
}
