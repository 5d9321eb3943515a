//! Links debug builds at a fixed address, so that they start sooner.
//!
//! A test run starts the binary thousands of times, as the subject, its reaper and the fake servers.
//! Unoptimised, it has a quarter of a million relocations, and applying them is most of such a start.
//! Release builds stay position-independent.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |name, value| std::env::var(name).is_ok_and(|actual| actual.contains(value));
    if has("PROFILE", "debug")
        && has("TARGET", "linux-gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg=-no-pie");
    }
}
