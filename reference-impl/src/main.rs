//! The `hermes-ref` command. All of it is in `commands`.

use std::process::ExitCode;

/// glibc's allocator gives a large buffer back to the system after each message, and is slow when
/// many calls are under way.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    hermes_ref::keeper::run_if_requested().unwrap_or_else(hermes_ref::cli::main)
}
