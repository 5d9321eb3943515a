//! Reads `/proc` for the Linux halves of `process_tree` and `usage`. `procfs-core` parses the files.

use std::fs;

use procfs_core::FromRead;
use procfs_core::process::Stat;

/// Parses `/proc/PID/FILE`. `None` once the process is gone.
pub(crate) fn read<T: FromRead>(pid: u32, file: &str) -> Option<T> {
    let bytes = fs::read(format!("/proc/{pid}/{file}")).ok()?;
    // The name of a program or of a mapped file need not be UTF-8, and the parsers insist on it.
    T::from_read(String::from_utf8_lossy(&bytes).as_bytes()).ok()
}

/// The id of every process, with its parent's.
pub(crate) fn parents() -> impl Iterator<Item = (u32, u32)> {
    fs::read_dir("/proc").into_iter().flatten().filter_map(|entry| {
        let pid = entry.ok()?.file_name().to_str()?.parse().ok()?;
        Some((pid, read::<Stat>(pid, "stat")?.ppid.cast_unsigned()))
    })
}

/// The descendants of `root`, zombies included, without the subtrees of `except`.
pub(crate) fn descendants(root: u32, except: &[u32]) -> Vec<u32> {
    let all = Vec::from_iter(parents().filter(|(pid, _)| *pid != root && !except.contains(pid)));
    let (mut pending, mut found) = (vec![root], Vec::new());
    while let Some(next) = pending.pop() {
        pending.extend(all.iter().filter(|(_, parent)| *parent == next).map(|(pid, _)| pid));
        found.extend((next != root).then_some(next));
    }
    found
}
