//! A process's resource usage and the processor's name, for benchmarks. Known only on Linux.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

pub use system::{of_process, processor_name};

/// The resources that one process uses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Usage {
    /// Resident memory now, in KiB.
    pub memory: usize,
    /// The most that was ever resident, in KiB.
    pub peak_memory: usize,
    /// Open file descriptors.
    pub descriptors: usize,
    /// Threads, the main one included.
    pub threads: usize,
    /// Descendant processes, zombies included.
    pub descendants: usize,
}
