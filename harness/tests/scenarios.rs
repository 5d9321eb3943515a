//! Every shipped scenario as a named test, which the reference must pass and a flawed host must
//! fail. Both kinds share one binary, so that the reference runs while the flawed hosts wait.
#![allow(clippy::unwrap_used)]

mod flawed;

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use mcp_touchstone::{Case, Runner, Subject, Suite, Verdict};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::runtime::{Handle, Runtime};

const TOUCHSTONE: &str = env!("CARGO_BIN_EXE_touchstone");
/// Trials mostly wait. Starting a subject is what takes the CPU, and [`Runner`] limits how many do.
const THREADS: usize = 192;
/// Enough for the pipes and sockets of that many trials, which the usual limit of 1024 is not.
const OPEN_FILES: u64 = 8192;
/// What every `cargo test` runs on the reference over HTTP. `--ignored` runs the rest.
const HTTP_SAMPLE: [&str; 3] = ["crash/mid-call", "process/stdin-is", "config/reload-a"];
/// Parts of the ids of the scenarios about what the reference's servers do not declare, or their named
/// tools do not do. Only these may be unsupported there. The sample server has it all, and passes them.
const NOT_IN_THE_REFERENCE: &[&str] = &[
    // A reply in plain JSON has no events.
    "event-ids",
    "resumption",
    "prompt",
    "resource",
    "template",
    "malformed-uri",
    "completion",
    "log-level",
    "logs-only",
    "task",
    "subscriptions",
    "elicitation",
    "sampling",
    "declared-modes",
    "missing-capability",
    "own-requests",
    "bad-retries",
    "input-needs",
    "progress",
    "one-stream",
    "not-echoed",
    "meta-keys",
    "bad-cursor-is-refused",
    "used-again",
    "bad-arguments",
    "out-of-range",
    "falsy",
    "output-schema",
    "structured",
    "header-marks",
    "param-headers",
    "version-header-is-required",
    "unknown-arguments",
    "suggested-values",
    "their-listing",
    "ping-during",
];

fn main() -> ExitCode {
    flawed::wrapper::run_if_requested();
    flawed::sample::run_if_requested();
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(THREADS);
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, soft.max(OPEN_FILES).min(hard), hard).unwrap();

    let (runtime, folder) = (Runtime::new().unwrap(), tempfile::tempdir().unwrap());
    let cases = Suite::shipped().unwrap_or_else(|error| panic!("{}", error.report())).cases();
    let reference = Runner::new(Subject::find("reference").unwrap(), TOUCHSTONE).unwrap();
    // A flawed host often waits out a long deadline, so those start first. No server of the bridge's
    // has to be waited out at the end, so its trials come last.
    let mut trials = flawed::trials(&reference, &cases, folder.path(), runtime.handle());
    for name in
        ["reference-agent", "reference-http", "reference", "reference-server", "reference-bridge"]
    {
        let subject = Subject::find(name).unwrap();
        trials.extend(passing_trials(name, subject, &reference, &cases, runtime.handle()));
    }
    for (name, is_on_http) in [("sample", false), ("sample-http", true)] {
        let subject = flawed::sample::subject("", is_on_http, &folder.path().join(name));
        trials.extend(passing_trials(name, subject, &reference, &cases, runtime.handle()));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// A trial for each case that the sound subject `name` must pass.
fn passing_trials(
    name: &str,
    subject: Subject,
    reference: &Runner,
    cases: &[Case],
    runtime: &Handle,
) -> Vec<Trial> {
    let runner = Arc::new(reference.for_subject(subject.clone()).unwrap());
    let mut own = Vec::from_iter(cases.iter().filter(|case| subject.plays(case)).cloned());
    let mut prefix = String::new();
    // These are the same host, so one expansion is enough to test the other way to it.
    if let Some(way @ ("agent" | "http")) = name.strip_prefix("reference-") {
        own.dedup_by(|next, one| one.id() == next.id());
        own.retain(|case| runner.supports(case));
        prefix = format!("{way}: ");
    } else if name.starts_with("sample") {
        prefix = format!("{name}: ");
    }
    let may_lack = move |case: &Case| {
        ["reference-server", "reference-bridge"].contains(&name)
            && NOT_IN_THE_REFERENCE.iter().any(|word| case.id().contains(word))
    };
    let trial = |case: Case| {
        let (runner, runtime) = (Arc::clone(&runner), runtime.clone());
        let is_extra =
            name == "reference-http" && !HTTP_SAMPLE.iter().any(|it| case.id().starts_with(it));
        let may_lack = may_lack(&case);
        let trial = Trial::test(format!("{prefix}{}", case.name()), move || {
            let result = runtime.block_on(runner.run(&case));
            let is_lacking = may_lack && result.verdict() == Verdict::Unsupported;
            if is_lacking || result.verdict() == Verdict::Pass {
                Ok(())
            } else {
                Err(result.into())
            }
        });
        trial.with_ignored_flag(is_extra)
    };
    reference.in_start_order(&own).into_iter().map(trial).collect()
}
