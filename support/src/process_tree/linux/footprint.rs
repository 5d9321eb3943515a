//! The memory of several processes. A plain sum would count a shared program once for each.

use std::collections::HashMap;

/// In KiB.
#[derive(Default)]
pub(super) struct Footprint {
    own: u64,
    /// For each part of a file, the most that any process has resident.
    shared: HashMap<String, u64>,
}

impl Footprint {
    /// Takes the texts of a process's `status` and `smaps`.
    pub(super) fn add(&mut self, status: &str, maps: &str) {
        let mut peak = status.lines().find_map(|line| size(line, "VmHWM:")).unwrap_or_default();
        let (mut part, mut resident) = (None, 0);
        for line in maps.lines() {
            let words = Vec::from_iter(line.split_whitespace());
            if let [range, _, offset, device, inode, ..] = words[..]
                && range.contains('-')
            {
                part = (inode != "0").then(|| format!("{device} {inode} {offset}"));
            } else if let Some(size) = size(line, "Rss:") {
                resident = size;
            } else if let Some((written, part)) = size(line, "Anonymous:").zip(part.as_ref()) {
                let (of_file, most) = (
                    resident.saturating_sub(written),
                    self.shared.entry(part.clone()).or_default(),
                );
                *most = of_file.max(*most);
                peak = peak.saturating_sub(of_file);
            }
        }
        self.own += peak;
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.own + self.shared.values().sum::<u64>()) << 10
    }
}

fn size(line: &str, key: &str) -> Option<u64> {
    line.strip_prefix(key)?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_file_counts_once_and_what_is_written_to_it_each_time() {
        let maps = |code: u64| {
            format!(
                "1000-2000 r-xp 00001000 fe:00 77 /a program\nRss: {code} kB\nAnonymous: 0 kB\n\
                 VmFlags: rd ex mr mw me\n\
                 2000-3000 rw-p 00009000 fe:00 77 /a program\nRss: 8 kB\nAnonymous: 8 kB\n\
                 3000-4000 rw-p 00000000 00:00 0\nRss: 100 kB\nAnonymous: 100 kB\n"
            )
        };
        let mut footprint = Footprint::default();
        footprint.add("Name:\ta\nVmHWM:\t 1608 kB\n", &maps(1000));
        assert_eq!(footprint.bytes(), 1608 << 10);
        footprint.add("VmHWM:\t 408 kB\n", &maps(300));
        assert_eq!(footprint.bytes(), (1608 + 108) << 10);
    }
}
