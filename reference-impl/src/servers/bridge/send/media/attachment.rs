//! A file that has been opened and allowed. What is sent is read from that same handle, and checked
//! again.

use std::fs::{self, File};

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use reqwest::multipart::Part;

use super::MediaKind;
use super::access::Source;
use crate::config::Home;
use crate::servers::bridge::send::{FileError, SendError, SendResult};

/// A daemon may still read its copy after the request has timed out or been cancelled.
const COPY_LIFETIME: Duration = Duration::from_secs(60 * 60);

pub(crate) struct Attachment {
    pub(crate) name: String,
    pub(crate) kind: MediaKind,
    pub(super) source: Arc<Source>,
}

impl Attachment {
    /// The path with every symbolic link resolved.
    pub(crate) fn path(&self) -> &Path {
        &self.source.path
    }

    pub(crate) fn size(&self) -> u64 {
        self.source.size
    }

    pub(crate) async fn bytes(&self) -> SendResult<Bytes> {
        self.with_source(|source| {
            let mut bytes = Vec::with_capacity(source.size as usize);
            source.copy_to(&mut bytes)?;
            Ok(bytes.into())
        })
        .await
    }

    pub(crate) fn part(&self, bytes: &Bytes) -> Part {
        Part::stream_with_length(bytes.clone(), bytes.len() as u64).file_name(self.name.clone())
    }

    /// The path for a local daemon. A file that passed only for its content may have been replaced
    /// by the time that the daemon reads it, so the daemon gets a copy.
    pub(crate) async fn path_for_daemon(&self, home: &Home) -> SendResult<PathBuf> {
        if self.source.is_in_allowed_folder {
            return Ok(self.path().to_owned());
        }
        let (copies, name) = (home.path().join("cache/mcp-outgoing"), self.name.clone());
        self.with_source(move |source| {
            fs::create_dir_all(&copies)?;
            remove_old(&copies);
            let folder = tempfile::Builder::new().prefix("copy-").tempdir_in(&copies)?;
            let path = folder.path().canonicalize()?.join(name);
            let mut copy = File::create(&path)?;
            copy.set_permissions(source.file.metadata()?.permissions())?;
            source.copy_to(&mut copy)?;
            let _ = folder.keep();
            Ok(path)
        })
        .await
    }

    async fn with_source<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Source) -> Result<T, FileError> + Send + 'static,
    ) -> SendResult<T> {
        let source = Arc::clone(&self.source);
        let outcome = tokio::task::spawn_blocking(move || work(&source)).await?;
        outcome.map_err(|error| SendError::FileFailed(self.name.clone(), error))
    }
}

fn remove_old(copies: &Path) {
    for copy in fs::read_dir(copies).into_iter().flatten().flatten() {
        let age = copy.metadata().ok().and_then(|folder| folder.modified().ok()?.elapsed().ok());
        if age.is_some_and(|age| age > COPY_LIFETIME) {
            let _ = fs::remove_dir_all(copy.path());
        }
    }
}
