//! Resource usage on Linux, from `/proc`.

use std::fs;

use procfs_core::process::Status;
use procfs_core::{CpuInfo, FromRead};

use super::Usage;
use crate::procfs;

/// The model of this machine's processor.
pub fn processor_name() -> Option<String> {
    CpuInfo::from_file("/proc/cpuinfo").ok()?.model_name(0).map(str::to_owned)
}

/// What the process `pid` uses now. `None` once it has ended.
pub fn of_process(pid: u32) -> Option<Usage> {
    let status: Status = procfs::read(pid, "status")?;
    Some(Usage {
        memory: status.vmrss?.try_into().ok()?,
        peak_memory: status.vmhwm?.try_into().ok()?,
        descriptors: fs::read_dir(format!("/proc/{pid}/fd")).ok()?.count(),
        threads: status.threads.try_into().ok()?,
        descendants: procfs::descendants(pid, &[]).len(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_running_process_holds_something_and_no_more_than_its_peak() {
        let usage = of_process(std::process::id()).unwrap();
        assert!((1..=usage.peak_memory).contains(&usage.memory), "{usage:?}");
        assert!(usage.descriptors >= 3 && usage.threads >= 1, "{usage:?}");
    }
}
