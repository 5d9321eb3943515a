//! The `hermes-ref` command. All of it is in `commands`.

use std::process::ExitCode;

fn main() -> ExitCode {
    hermes_ref::keeper::run_if_requested().unwrap_or_else(hermes_ref::cli::main)
}
