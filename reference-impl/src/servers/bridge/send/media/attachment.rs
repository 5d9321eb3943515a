//! A file that has been opened and allowed. What is sent is read from that handle, and judged again.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use reqwest::multipart::Part;

use super::access::{FileError, Source};
use super::{Form, signature};
use crate::config::Home;
use crate::servers::bridge::send::{Outcome, SendError, apart};

const MIN_UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// A daemon may still read its copy after the request has timed out or been cancelled.
const COPY_LIFETIME: Duration = Duration::from_secs(60 * 60);

pub(in crate::servers::bridge::send) struct Attachment {
    pub(in crate::servers::bridge::send) name: String,
    pub(in crate::servers::bridge::send) form: Form,
    source: Arc<Source>,
}

impl Attachment {
    pub(super) fn new(source: Source, name: String, form: Form) -> Self {
        Self { name, form, source: source.into() }
    }

    /// With every link resolved.
    pub(in crate::servers::bridge::send) fn path(&self) -> &Path {
        &self.source.path
    }

    pub(in crate::servers::bridge::send) fn size(&self) -> u64 {
        self.source.size
    }

    /// With a second more for each MiB.
    pub(in crate::servers::bridge::send) fn upload_timeout(files: &[Self]) -> Duration {
        MIN_UPLOAD_TIMEOUT + Duration::from_secs(files.iter().map(|file| file.size() >> 20).sum())
    }

    pub(in crate::servers::bridge::send) async fn bytes(&self) -> Outcome<Bytes> {
        self.with_source(|source| {
            let mut bytes = Vec::with_capacity(source.size as usize);
            source.copy_to(&mut bytes)?;
            Ok(bytes.into())
        })
        .await
    }

    pub(in crate::servers::bridge::send) fn part(&self, bytes: &Bytes) -> Part {
        Part::stream_with_length(bytes.clone(), bytes.len() as u64).file_name(self.name.clone())
    }

    /// The path for a local daemon. A file that passed only for its content may have been replaced
    /// by the time that the daemon reads it, so the daemon gets a copy.
    pub(in crate::servers::bridge::send) async fn path_for_daemon(
        &self,
        home: &Home,
    ) -> Outcome<PathBuf> {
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
    ) -> Outcome<T> {
        let (source, name) = (Arc::clone(&self.source), self.name.clone());
        let failed = move |problem| SendError::Failed(format!("The file {name} {problem}."));
        apart(move || work(&source).map_err(failed)).await
    }
}

impl Source {
    /// The first bytes, if they allow the file to be sent.
    pub(super) fn checked_head(&self) -> Result<Vec<u8>, FileError> {
        let mut head = Vec::new();
        (&self.file).rewind()?;
        (&self.file).take(signature::HEAD_BYTES).read_to_end(&mut head)?;
        if self.is_in_allowed_folder || signature::is_media(&head) {
            Ok(head)
        } else {
            Err(FileError::NotMedia)
        }
    }

    fn copy_to(&self, target: &mut impl io::Write) -> Result<(), FileError> {
        let head = self.checked_head()?;
        let copied = io::copy(&mut head.chain(&self.file).take(self.size + 1), target)?;
        if copied == self.size { Ok(()) } else { Err(FileError::Changed) }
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
