//! Helpers that the harness and the reference host both need. None of them knows about MCP, so
//! sharing them cannot make the judge share a mistake with the host that it judges.

#![warn(missing_docs)]

pub mod atomic;
pub mod network;
pub mod pipes;
pub mod process_tree;
#[cfg(target_os = "linux")]
mod procfs;
pub mod suggest;
pub mod text;
pub mod usage;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex` and ignores poisoning. Use it only where no panic can leave the state half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
