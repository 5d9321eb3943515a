//! Where binary parts of results are kept, so that a model gets a path and not base64.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use sha2::{Digest, Sha256};
use touchstone_support::atomic::AtomicWrite;

const PREFIX: &str = "mcp-";

#[derive(Clone, Debug)]
pub(crate) struct MediaCache {
    folder: PathBuf,
    max_file_bytes: usize,
    /// The oldest files are removed to stay under this.
    capacity: u64,
}

impl MediaCache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, max_file_bytes: 48 << 20, capacity: 256 << 20 }
    }

    /// Saves the decoded bytes and returns their path. The file's name comes from the bytes alone,
    /// since a server's label may be wrong, or a path.
    pub(super) fn store(&self, base64: &str) -> io::Result<PathBuf> {
        let digits: Vec<u8> =
            base64.bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=').collect();
        if digits.len() / 4 * 3 > self.max_file_bytes {
            let limit = self.max_file_bytes >> 20;
            return Err(io::Error::other(format!("it is over the limit of {limit} MiB")));
        }
        let bytes = STANDARD_NO_PAD
            .decode(digits)
            .map_err(|_| io::Error::other("it is not valid base64"))?;
        let hash = hex::encode(&Sha256::digest(&bytes)[..12]);
        let ending = infer::get(&bytes).map_or("bin", |kind| kind.extension());
        let path = std::path::absolute(self.folder.join(format!("{PREFIX}{hash}.{ending}")))?;

        fs::DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)?;
        if File::open(&path).and_then(|known| known.set_modified(SystemTime::now())).is_err() {
            self.make_room(bytes.len() as u64)?;
            AtomicWrite { mode: 0o600, sync: false }.replace(&path, &bytes)?;
        }
        Ok(path)
    }

    fn make_room(&self, needed: u64) -> io::Result<()> {
        let ours = fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        let describe = |entry: fs::DirEntry| {
            let file = entry.metadata().ok()?;
            Some((file.modified().ok()?, file.len(), entry.path()))
        };
        let mut files: Vec<_> = ours.filter_map(describe).collect();
        files.sort();
        let mut total = needed;
        for (_, size, path) in files.into_iter().rev() {
            total += size;
            if total > self.capacity {
                // Another host on this home may have removed it first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_cache_names_by_content_and_drops_the_oldest() {
        let folder = tempfile::tempdir().unwrap();
        let cache =
            MediaCache { folder: folder.path().join("media"), max_file_bytes: 120, capacity: 250 };
        let jpeg =
            |filler: u8| STANDARD_NO_PAD.encode([&[0xff, 0xd8, 0xff][..], &[filler; 97]].concat());
        let paths = [1, 2, 3].map(|filler| {
            let path = cache.store(&jpeg(filler)).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(filler.into());
            File::open(&path).unwrap().set_modified(time).unwrap();
            path
        });
        assert_eq!(paths.each_ref().map(|path| path.exists()), [false, true, true]);
        assert_eq!(paths[2].extension().unwrap(), "jpg");
        assert_eq!(cache.store(&jpeg(3)).unwrap(), paths[2]);
        assert!(cache.store(&"A".repeat(400)).unwrap_err().to_string().contains("over the limit"));
        assert!(cache.store("not base64!").unwrap_err().to_string().contains("base64"));
    }
}
