//! Stand-ins for systems without `/proc`.

use super::Usage;

/// Not known on this system.
pub fn processor_name() -> Option<String> {
    None
}

/// Not known on this system.
pub fn of_process(_pid: u32) -> Option<Usage> {
    None
}
