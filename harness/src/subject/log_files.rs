//! Follows the log files of a subject that keeps its warnings off stderr.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio_util::task::AbortOnDropHandle;

use super::log::{Log, Tail};
use crate::history::Journal;

const PERIOD: Duration = Duration::from_millis(50);
const CHUNK_BYTES: u64 = 64 << 10;

/// Their lines go into the history as those of stderr do, until the handle is dropped.
pub(crate) fn follow(paths: Vec<PathBuf>, journal: &Journal) -> Vec<AbortOnDropHandle<()>> {
    let follow_one = |path: PathBuf| {
        let mut log = Log::new(journal.clone(), Tail::default());
        AbortOnDropHandle::new(tokio::spawn(async move {
            let mut offset = 0;
            while !log.has_overflowed() {
                if let Some(bytes) = read_more(&path, &mut offset) {
                    log.write(&bytes);
                    tokio::task::yield_now().await;
                } else {
                    log.flush();
                    tokio::time::sleep(PERIOD).await;
                }
            }
        }))
    };
    paths.into_iter().map(follow_one).collect()
}

/// `None` if there is nothing new. A file that was emptied or rotated is read from its start.
fn read_more(path: &Path, offset: &mut u64) -> Option<Vec<u8>> {
    // Opening a pipe would block.
    let length = path.metadata().ok().filter(|about| about.is_file())?.len();
    if length < *offset {
        *offset = 0;
    }
    let (mut file, mut bytes) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(*offset)).ok()?;
    *offset += file.take(CHUNK_BYTES).read_to_end(&mut bytes).ok()? as u64;
    (!bytes.is_empty()).then_some(bytes)
}
