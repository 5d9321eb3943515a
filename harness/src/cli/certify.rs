//! `touchstone certify`.

use std::cmp::Reverse;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use tokio::task::JoinSet;

use super::run_args::{Prepared, RunArgs};
use super::{INTERRUPTED, interrupt_on_signals, print_err};
use crate::report::baseline::Baseline;
use crate::report::{
    HtmlReport, JsonReport, JunitReport, NewBaseline, Outcome, Plan, Report, Reporter, RunEvent,
    Terminal, check_outputs,
};
use crate::run::Runner;
use crate::scenario::{Case, Suite};
use crate::types::InputError;

#[derive(clap::Args)]
#[command(after_help = "\
Exit status:
  0  all as expected
  1  a failure outside the baseline, or a stale baseline entry
  2  bad usage or input, or nothing selected, or everything unsupported
  3  no failure, but something inconclusive or in error

Examples:
  touchstone certify --subject hermes --quick
  touchstone certify 'crash/*' hang -- ./my-gateway --stdio
  touchstone certify --subject codex --quick --offline --html codex.html
  touchstone certify --server -- ./my-server")]
pub(super) struct Arguments {
    #[command(flatten)]
    selection: RunArgs,
    /// Write a JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a page with filters and a sequence diagram of each result
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write this run's failures to a new file, for --baseline
    #[arg(long, value_name = "FILE")]
    write_baseline: Option<PathBuf>,
    /// Show every result's history, here and in the JSON report
    #[arg(long)]
    history: bool,
    /// Put every result's history into the JSON report, and do not print it
    #[arg(long, requires = "json")]
    save_history: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<u8, InputError> {
    let selection = &arguments.selection;
    let Prepared { runner, shipped, selected, baseline, runtime, jobs } =
        selection.prepare(interrupt_on_signals)?;
    let runner = Arc::new(runner);
    let mut plan = selection.narrowing.plan(&runner, &shipped, &selected)?;
    plan.prints_histories = arguments.history;
    plan.saves_histories = arguments.history || arguments.save_history;
    if let Some(shards) = &mut plan.shards {
        shards.baseline.clone_from(&baseline.digest);
    }
    let mut reporters = reporters(&arguments, &plan, &selected).map_err(InputError::new)?;

    runtime.block_on(async {
        let start = Instant::now();
        plan.identity = runner.preflight().await?;
        let mut broadcast = |event: RunEvent<'_>| {
            // Each report gets its chance, whatever happens to the others.
            reporters
                .iter_mut()
                .map(|reporter| reporter.handle(event))
                .fold(Ok(()), Result::and)
                .map_err(InputError::new)
        };
        broadcast(RunEvent::Started(&plan))?;
        let outcomes = run_cases(&runner, &plan, &baseline, jobs, &mut broadcast).await?;
        if runner.interrupt.is_cancelled() {
            drop(reporters);
            print_err(format!(
                "Interrupted after {} of {} results. No report was written.",
                outcomes.len(),
                plan.cases.len()
            ));
            return Ok(INTERRUPTED);
        }
        let length = start.elapsed();
        broadcast(RunEvent::Ended { plan: &plan, outcomes: &outcomes, length })?;
        let report = Report::of(&plan, &outcomes, length);
        report.nothing_judged().map_or(Ok(report.exit_status()), Err)
    })
}

fn reporters(
    arguments: &Arguments,
    plan: &Plan<'_>,
    selected: &Suite,
) -> io::Result<Vec<Box<dyn Reporter>>> {
    let Arguments { json, junit, html, write_baseline, selection, .. } = arguments;
    if let Some(path) = write_baseline.as_ref().filter(|path| path.is_file()) {
        let path = path.display();
        return Err(io::Error::other(format!(
            "{path} is there already, and its reasons would be lost"
        )));
    }
    let scenarios = selected.scenarios().filter(|scenario| scenario.from_disk);
    let scenarios = scenarios.map(|scenario| PathBuf::from(&scenario.source.name));
    check_outputs(
        [json, junit, html, write_baseline].into_iter().flatten(),
        scenarios.chain(plan.subject.files_named()).chain(selection.baseline.clone()),
    )?;

    let mut reporters: Vec<Box<dyn Reporter>> = vec![Box::new(Terminal::new())];
    reporters.extend(json.clone().map(|path| Box::new(JsonReport(path)) as _));
    reporters.extend(junit.clone().map(|path| Box::new(JunitReport(path)) as _));
    reporters.extend(html.clone().map(|path| Box::new(HtmlReport(path)) as _));
    reporters.extend(write_baseline.clone().map(|path| Box::new(NewBaseline(path)) as _));
    Ok(reporters)
}

/// Returns the outcomes in the order of their ids, once every run has cleaned up after itself.
async fn run_cases(
    runner: &Arc<Runner>,
    plan: &Plan<'_>,
    baseline: &Baseline,
    jobs: usize,
    broadcast: &mut impl FnMut(RunEvent<'_>) -> Result<(), InputError>,
) -> Result<Vec<Outcome>, InputError> {
    // The longest go first, so that the others fit inside their waits.
    let mut queue: Vec<&Case> = plan.cases.iter().collect();
    queue.sort_by_cached_key(|case| Reverse(case.scenario.planned_wait(&runner.subject.timings)));
    let mut queue = queue.into_iter();

    let (mut running, mut outcomes) = (JoinSet::new(), Vec::new());
    loop {
        while running.len() < jobs
            && !runner.interrupt.is_cancelled()
            && let Some(case) = queue.next()
        {
            broadcast(RunEvent::CaseStarted(case))?;
            let (runner, case) = (Arc::clone(runner), case.clone());
            running.spawn(async move { runner.run(&case).await });
        }
        let Some(result) = running.join_next().await else { break };
        if !runner.interrupt.is_cancelled() {
            let result = result.map_err(InputError::new)?;
            let outcome = Outcome { baseline: baseline.expectation(&result, runner), result };
            broadcast(RunEvent::CaseEnded(&outcome))?;
            outcomes.push(outcome);
        }
    }
    outcomes.sort_by_key(|Outcome { result, .. }| {
        (result.case.id().to_owned(), result.case.transport, result.case.revision)
    });
    Ok(outcomes)
}
