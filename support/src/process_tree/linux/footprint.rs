//! Adds up the memory of several processes. A plain sum would count a shared library once for each.

use std::collections::HashMap;

use procfs_core::process::MemoryMap;

/// In bytes.
#[derive(Default)]
pub(super) struct Footprint {
    private: u64,
    /// For each mapping of a file, by device, inode and offset, the most that any process has resident.
    shared: HashMap<((i32, i32), u64, u64), u64>,
}

impl Footprint {
    /// Adds a process, given its peak resident memory and its `smaps`.
    pub(super) fn add(&mut self, mut peak: u64, maps: impl IntoIterator<Item = MemoryMap>) {
        for map in maps.into_iter().filter(|map| map.inode != 0) {
            let size = |key: &str| map.extension.map.get(key).copied().unwrap_or_default();
            // A page that the process has written to is anonymous, and no longer shared.
            let of_file = size("Rss").saturating_sub(size("Anonymous"));
            let most = self.shared.entry((map.dev, map.inode, map.offset)).or_default();
            *most = of_file.max(*most);
            peak = peak.saturating_sub(of_file);
        }
        self.private += peak;
    }

    pub(super) fn bytes(&self) -> u64 {
        self.private + self.shared.values().sum::<u64>()
    }
}

#[cfg(test)]
mod tests {
    use procfs_core::FromRead;
    use procfs_core::process::MemoryMaps;

    use super::*;

    #[test]
    fn a_shared_file_counts_once_and_what_is_written_to_it_each_time() {
        let maps = |code: u64| {
            let text = format!(
                "1000-2000 r-xp 00001000 fe:00 77 /a program\nRss: {code} kB\nAnonymous: 0 kB\n\
                 VmFlags: rd ex mr mw me\n\
                 2000-3000 rw-p 00009000 fe:00 77 /a program\nRss: 8 kB\nAnonymous: 8 kB\n\
                 3000-4000 rw-p 00000000 00:00 0 \nRss: 100 kB\nAnonymous: 100 kB\n"
            );
            MemoryMaps::from_read(text.as_bytes()).unwrap()
        };
        let mut footprint = Footprint::default();
        footprint.add(1608 << 10, maps(1000));
        assert_eq!(footprint.bytes(), 1608 << 10);
        footprint.add(408 << 10, maps(300));
        assert_eq!(footprint.bytes(), (1608 + 108) << 10);
    }
}
