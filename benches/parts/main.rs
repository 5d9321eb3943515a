//! What each part of the reference costs, by criterion.

mod bridge;
mod calls;
mod lister;
mod tools;

use std::process::ExitCode;
use std::time::Duration;

use criterion::Criterion;
use touchstone_benches::{Outcome, clients};

const TOOL_COUNTS: [usize; 3] = [100, 1000, 10_000];

fn main() -> Outcome<ExitCode> {
    if let Some(status) = clients::run_helper() {
        return Ok(status);
    }
    let brief = Criterion::default().warm_up_time(Duration::from_millis(500)).sample_size(20);
    let mut criterion = brief.measurement_time(Duration::from_secs(2)).configure_from_args();
    calls::measure(&mut criterion)?;
    tools::measure(&mut criterion)?;
    bridge::measure(&mut criterion)?;
    criterion.final_summary();
    Ok(ExitCode::SUCCESS)
}

/// criterion has no way for a routine to fail, and the time of a failure must not be reported.
fn must<T>(outcome: Outcome<T>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}
