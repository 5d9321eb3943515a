//! Which processes started this one. A stdio proxy can drop `_meta`, but it cannot hide that.
//!
//! Nothing is known where there is no `/proc`.

use std::{iter, process};

use touchstone_support::process_tree::{self, ProcessInfo};

/// The process name of the reaper under which a host runs each server. Its parent is a host.
const REAPER_NAME: &str = "mcp-keeper";
const MAX_DEPTH: usize = 256;

struct Process {
    /// The process id with the time of its start, since ids are used again.
    id: String,
    parent: u32,
    is_reaper: bool,
}

impl Process {
    fn read(pid: u32) -> Option<Self> {
        let ProcessInfo { name, parent, start_time } = process_tree::info(pid)?;
        Some(Self { id: format!("{pid}.{start_time}"), parent, is_reaper: name == REAPER_NAME })
    }

    /// This process, its parent, and so on.
    fn lineage() -> impl Iterator<Item = Self> {
        iter::successors(Self::read(process::id()), |child| Self::read(child.parent))
            .take(MAX_DEPTH)
    }
}

pub(crate) fn own_process() -> Option<String> {
    Process::read(process::id()).map(|process| process.id)
}

/// The processes above this one.
pub(crate) fn ancestors() -> Vec<String> {
    Process::lineage().skip(1).map(|process| process.id).collect()
}

/// Whether the nearest of `processes` above this one is a host that runs it as a server. If an
/// editor or a test is nearer, that is the client, whoever started it.
pub(crate) fn is_server_of(processes: &[String]) -> bool {
    let lineage = Vec::from_iter(Process::lineage());
    let mut pairs = lineage.iter().zip(lineage.iter().skip(1));
    pairs
        .find(|(_, parent)| processes.contains(&parent.id))
        .is_some_and(|(child, _)| child.is_reaper)
}
