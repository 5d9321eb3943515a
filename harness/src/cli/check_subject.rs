//! `touchstone subjects check`: tries each claim of a subject file on healthy servers, so that an
//! error in the file is not taken for a bug in the subject.

use std::env;
use std::sync::Arc;

use touchstone_support::text::{clip, printable};

use super::{INTERRUPTED, interrupt_on_signals, print_out};
use crate::run::{CaseResult, Runner};
use crate::scenario::{Case, Scenario};
use crate::subject::Subject;
use crate::types::text::joined;
use crate::types::{InputError, Profile, Source};

/// Scenarios, each with the advice for a step in a comment on the step's line. The first runs in
/// every expansion, and the others only once it has passed.
const PROBES: &str = include_str!("probes.yaml");

pub(super) fn run(subject: Subject) -> Result<u8, InputError> {
    let mut runner = Runner::new(subject, env::current_exe().map_err(InputError::new)?)?;
    // The subject's own profile may leave the probes' expectations out.
    runner.profile = Profile::default();
    let runner = Arc::new(runner);
    tokio::runtime::Runtime::new().map_err(InputError::new)?.block_on(async {
        interrupt_on_signals(&runner).map_err(InputError::new)?;
        let all_passed = run_probes(&runner).await?;
        if runner.interrupt.is_cancelled() {
            return Ok(INTERRUPTED);
        }
        let selector = runner.subject.selector.iter().map(String::as_str);
        let core = runner.subject.role.is_host().then_some(["--profile", "core"]);
        let words = ["touchstone", "certify"].into_iter().chain(core.into_iter().flatten());
        let command = shlex::try_join(words.chain(selector));
        if all_passed {
            print_out(format!("\nThe set-up is sound. Next: {}", command.unwrap_or_default()));
        }
        Ok(u8::from(!all_passed))
    })
}

/// Returns whether the subject starts and passes every probe.
async fn run_probes(runner: &Arc<Runner>) -> Result<bool, InputError> {
    if let Err(error) = runner.preflight().await {
        print_out(format!("wrong  It starts\n{}", error.report().trim_end()));
        return Ok(false);
    }
    print_out("ok     It starts");
    let revisions = joined(runner.subject.latest_revisions(), ", ");
    let mut probes = Vec::new();
    for text in PROBES.split("---\n") {
        let text = format!("format: 1\nbasis: {{resilience: It is claimed.}}\n{text}");
        let text = format!("{text}revisions: [{revisions}]\n");
        let source = Source { name: "probes.yaml".to_owned(), text };
        let scenario = Arc::new(Scenario::parse("check".to_owned(), source, false)?);
        let cases = scenario.cases();
        let limit = if probes.is_empty() { usize::MAX } else { 1 };
        probes.push(Vec::from_iter(cases.filter(|case| runner.supports(case)).take(limit)));
    }
    let others = probes.split_off(1);
    Ok(run_all(runner, probes.concat()).await? && run_all(runner, others.concat()).await?)
}

/// Runs the cases at once and prints their results in order. Returns whether all passed.
async fn run_all(runner: &Arc<Runner>, cases: Vec<Case>) -> Result<bool, InputError> {
    let start = |case: Case| {
        let runner = Arc::clone(runner);
        tokio::spawn(async move { runner.run(&case).await })
    };
    let mut all_passed = true;
    for run in Vec::from_iter(cases.into_iter().map(start)) {
        let result = run.await.map_err(InputError::new)?;
        all_passed &= result.finding.is_none();
        if !runner.interrupt.is_cancelled() {
            print_result(&result);
        }
    }
    Ok(all_passed)
}

fn print_result(CaseResult { case, finding, recording, .. }: &CaseResult) {
    let scenario = &case.scenario;
    let title = format!("{} ({}, {})", scenario.title, case.transport, case.revision);
    let Some(finding) = finding else { return print_out(format!("ok     {title}")) };
    print_out(format!("wrong  {title}\n       {}", clip(&printable(&finding.happened), 400)));
    for line in recording.stderr_tail.iter().rev().take(4).rev() {
        print_out(format!("       | {}", printable(line)));
    }
    let (line, _) = scenario.place_of(finding.step.unwrap_or_default());
    let step = scenario.source.text.lines().nth(line as usize - 1).unwrap_or_default();
    if let Some((_, advice)) = step.split_once(" # ") {
        print_out(format!("       help: {advice}"));
    }
}
