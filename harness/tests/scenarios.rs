//! Every shipped scenario, as a named test of the reference host, agent or bridge.

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use mcp_touchstone::{Runner, Subject, Suite, Verdict};

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut arguments = Arguments::from_args();
    // Scenarios mostly wait, so a thread for each core would leave the cores idle.
    arguments.test_threads.get_or_insert(32);

    let runtime = tokio::runtime::Runtime::new()?;
    let cases = Suite::shipped().map_err(|error| error.report())?.cases();
    let first = Runner::new(Subject::find("reference")?, env!("CARGO_BIN_EXE_touchstone"))?;
    let mut trials = Vec::new();
    for name in ["reference", "reference-agent", "reference-bridge"] {
        let subject = Subject::find(name)?;
        let runner = Arc::new(first.for_subject(subject.clone())?);
        let mut own = Vec::from_iter(cases.iter().filter(|case| subject.plays(case)).cloned());
        let mut prefix = "";
        // The agent is the same host, so one expansion is enough to test calls through a model.
        if name == "reference-agent" {
            own.dedup_by(|next, one| one.id() == next.id());
            own.retain(|case| runner.supports(case));
            prefix = "agent: ";
        }
        trials.extend(own.into_iter().map(|case| {
            let (runner, runtime) = (Arc::clone(&runner), runtime.handle().clone());
            Trial::test(format!("{prefix}{}", case.name()), move || {
                let result = runtime.block_on(runner.run(&case));
                if result.verdict() == Verdict::Pass { Ok(()) } else { Err(result.into()) }
            })
        }));
    }
    Ok(libtest_mimic::run(&arguments, trials).exit_code())
}
