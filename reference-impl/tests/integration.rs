//! The reference's integration tests, a module for each area. They share one binary, so that it is
//! linked once and their waits overlap. `host` needs its own `main`, and so is a binary of its own.
#![allow(clippy::unwrap_used)]

mod agent;
mod bridge;
mod config;
mod gateway;
mod operator;
mod registry;
mod remote;
mod sending;

use std::time::Duration;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hermes-ref");

/// Awaits `event`, and fails the test if that takes longer than any load explains.
async fn in_time<T>(event: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), event).await.unwrap()
}
