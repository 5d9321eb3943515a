//! [`certify_as_tests`]: `touchstone certify` as a libtest harness, with a test for each expansion.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

use clap::Parser;
use libtest_mimic::{Completion, Failed, Trial};
use touchstone_support::text::printable;

use super::run_args::{Prepared, RunArgs};
use super::{bad_input, run_helper};
use crate::report::{BaselineStatus, nothing_judged, why_not_counted};
use crate::run::panics;
use crate::scenario::Case;
use crate::types::{InputError, Verdict};

#[derive(Parser)]
#[command(name = "certify_as_tests", no_binary_name = true)]
struct Arguments {
    #[command(flatten)]
    run: RunArgs,
}

/// The `main` of a test target with `harness = false`. Each scenario that `touchstone certify` would
/// run with these `arguments` becomes a named test, which `cargo test` and nextest list and filter.
///
/// ```no_run
/// # macro_rules! env { ($name:literal) => { "" } }
/// fn main() -> std::process::ExitCode {
///     mcp_touchstone::certify_as_tests(["--quick", "--", env!("CARGO_BIN_EXE_my-host")])
/// }
/// ```
///
/// A result that is unsupported, advice, blocked or known to the baseline is reported as ignored. Any
/// other but a pass fails its test, as does a stale baseline entry. The flags that write reports are not taken.
///
/// Nothing has to be installed, because the test binary starts itself as the fake servers. So do
/// nothing before this call.
pub fn certify_as_tests(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    if let Some(status) = run_helper() {
        return status;
    }
    let arguments = Arguments::parse_from(arguments.into_iter().map(Into::into));
    panics::watching(|| run(&arguments.run).unwrap_or_else(bad_input))
}

fn run(arguments: &RunArgs) -> Result<ExitCode, InputError> {
    let mut options = libtest_mimic::Arguments::from_args();
    let prepared = arguments.prepare(|_| Ok(()))?;
    let Prepared { runner, plan, jobs, .. } = &prepared;
    let mut cases = plan.cases.clone();
    if plan.shards.is_none() && !cases.iter().any(|case| runner.supports(case)) {
        let reasons = cases.iter().filter_map(|case| runner.subject.why_unsupported(case));
        return Err(nothing_judged(&runner.subject.name, reasons));
    }
    // Expansions that the subject does not claim would be hundreds of ignored tests. They are listed
    // only for a scenario that has no other.
    let claimed = cases.iter().filter(|case| runner.subject.speaks(case));
    let claimed = BTreeSet::from_iter(claimed.map(|case| case.id().to_owned()));
    cases.retain(|case| runner.subject.speaks(case) || !claimed.contains(case.id()));
    // Scenarios mostly wait, so a thread for each core would leave the cores idle.
    options.test_threads.get_or_insert(*jobs);

    let tester = Arc::new(Tester { prepared, preflight: OnceLock::new() });
    let trial = |case: Case| {
        let tester = Arc::clone(&tester);
        Trial::ignorable_test(case.name(), move || tester.test(&case))
    };
    Ok(libtest_mimic::run(&options, cases.into_iter().map(trial).collect()).exit_code())
}

struct Tester {
    prepared: Prepared,
    /// Run by the first test, so that `--list` starts nothing.
    preflight: OnceLock<Result<(), InputError>>,
}

impl Tester {
    fn test(&self, case: &Case) -> Result<Completion, Failed> {
        let Prepared { runner, plan, baseline, runtime, .. } = &self.prepared;
        let start = || runtime.block_on(runner.preflight()).map(drop);
        self.preflight.get_or_init(start).as_ref().map_err(InputError::report)?;

        let result = runtime.block_on(runner.run(case));
        match (baseline.status_of(&result, runner, plan.is_strict), result.verdict()) {
            (Some(BaselineStatus::Stale { place, .. }), verdict) => {
                Err(format!("{place}: this entry is stale, since the verdict is {verdict}").into())
            }
            (Some(BaselineStatus::Known { reason, .. }), verdict) => {
                let reason = printable(&reason);
                Ok(Completion::ignored_with(format!("known ({verdict}): {reason}")))
            }
            (_, Verdict::Pass) => Ok(Completion::Completed),
            _ if result.counts(plan.is_strict) => Err(result.into()),
            _ => Ok(Completion::ignored_with(printable(&why_not_counted(&result)))),
        }
    }
}
