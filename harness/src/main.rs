//! The `touchstone` command. All of it is in `cli`, so that tests can run it too.

// A simulated schedule is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mcp_touchstone::main()
}
