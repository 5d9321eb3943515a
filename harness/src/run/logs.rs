//! Follows the log files of a subject that keeps its warnings off stderr.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;
use touchstone_support::text::clip_bytes;

use super::journal::Journal;
use super::process::{LONGEST_LOG_LINE, STDERR_LINES_IN_HISTORY};
use crate::history::Event;

const PERIOD: Duration = Duration::from_millis(50);

/// Their lines go into the history as those of stderr do, until the handle is dropped.
pub(super) fn follow(paths: Vec<PathBuf>, journal: &Journal) -> Vec<AbortOnDropHandle<()>> {
    let follow_one = |path: PathBuf| {
        let journal = journal.clone();
        AbortOnDropHandle::new(tokio::spawn(async move {
            let mut offset = 0;
            for _ in 0..STDERR_LINES_IN_HISTORY {
                let line = loop {
                    match line_at(&path, &mut offset) {
                        Some(line) => break line,
                        None => tokio::time::sleep(PERIOD).await,
                    }
                };
                offset += line.len() as u64;
                journal.record(Event::Stderr { line: clip_bytes(&line, LONGEST_LOG_LINE) });
            }
            journal.record(Event::StderrOverflowed);
        }))
    };
    paths.into_iter().map(follow_one).collect()
}

/// `None` until all of it has been written. A file that was emptied or rotated is read from its start.
fn line_at(path: &Path, offset: &mut u64) -> Option<Vec<u8>> {
    // Opening a pipe would block.
    let length = path.metadata().ok().filter(|about| about.is_file())?.len();
    if length < *offset {
        *offset = 0;
    }
    if length == *offset {
        return None;
    }
    let (mut file, mut line) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(*offset)).ok()?;
    BufReader::new(file.take(LONGEST_LOG_LINE as u64)).read_until(b'\n', &mut line).ok()?;
    (line.ends_with(b"\n") || line.len() == LONGEST_LOG_LINE).then_some(line)
}
