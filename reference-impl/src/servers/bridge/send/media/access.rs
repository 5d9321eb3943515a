//! Decides which files a `MEDIA:` tag may send, and opens them. A model writes the tag, so
//! credentials and system files are refused.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::path::expanded;
use super::signature;
use crate::config::Home;
use crate::servers::bridge::send::{FileError, PlatformSettings};

const SYSTEM_FOLDERS: [&str; 10] =
    ["/etc", "/proc", "/sys", "/dev", "/root", "/boot", "/run", "/var/log", "/var/lib", "/var/run"];
/// Refused wherever they are in a path, as is any name that starts with `.env`.
const SECRET_NAMES: [&str; 13] = [
    ".ssh",
    ".aws",
    ".gnupg",
    ".kube",
    ".docker",
    ".azure",
    ".gcloud",
    ".netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".git-credentials",
    "keychains",
];
/// The folders of a Hermes home that hold media. The rest has tokens, sessions and transcripts.
const MEDIA_FOLDERS: [&str; 11] = [
    "cache/images",
    "cache/audio",
    "cache/videos",
    "cache/documents",
    "cache/screenshots",
    "cache/mcp-media",
    "image_cache",
    "audio_cache",
    "video_cache",
    "document_cache",
    "browser_screenshots",
];

/// An open file that may be sent.
pub(super) struct Source {
    /// The path with every symbolic link resolved.
    pub(super) path: PathBuf,
    pub(super) file: File,
    pub(super) size: u64,
    /// A file in an allowed folder need not be media by its content.
    pub(super) is_in_allowed_folder: bool,
}

impl Source {
    /// The first bytes, if they allow the file to be sent.
    fn checked_head(&self) -> Result<Vec<u8>, FileError> {
        let mut head = Vec::new();
        (&self.file).rewind()?;
        (&self.file).take(signature::HEAD_BYTES).read_to_end(&mut head)?;
        if self.is_in_allowed_folder || signature::is_media(&head) {
            Ok(head)
        } else {
            Err(FileError::NotMedia)
        }
    }

    /// Copies the content, which is checked again in case it has changed since it was opened.
    pub(super) fn copy_to(&self, target: &mut impl io::Write) -> Result<(), FileError> {
        let head = self.checked_head()?;
        let copied = io::copy(&mut head.chain(&self.file).take(self.size + 1), target)?;
        if copied == self.size { Ok(()) } else { Err(FileError::Changed) }
    }
}

/// Opens a file, if it may be sent.
pub(super) fn open(
    path: &Path,
    home: &Home,
    settings: &PlatformSettings,
) -> Result<Source, FileError> {
    let real = path.canonicalize()?;
    let file = real.metadata()?;
    if !file.is_file() {
        return Err(FileError::Irregular);
    }
    let is_in = |folder: &Path| folder.canonicalize().is_ok_and(|folder| real.starts_with(folder));
    let allowed = settings.variable("HERMES_MEDIA_ALLOW_DIRS").unwrap_or_default();
    let is_allowed = allowed.split([':', ',']).any(|folder| is_in(&expanded(folder.trim())))
        || MEDIA_FOLDERS.iter().any(|folder| is_in(&home.path().join(folder)));

    let user = env::home_dir().unwrap_or_default();
    // A profile lives inside the home whose secrets it shares.
    let root =
        home.path().parent().filter(|parent| parent.ends_with("profiles")).and_then(Path::parent);
    let private = [
        home.path().into(),
        root.unwrap_or(home.path()).into(),
        user.join(".hermes"),
        user.join(".config"),
    ];
    let system = SYSTEM_FOLDERS.iter().map(PathBuf::from).filter(|folder| *folder != user);
    let has_secret_name = path.iter().chain(&real).any(|name| {
        let name = name.to_string_lossy().to_lowercase();
        name.starts_with(".env") || SECRET_NAMES.contains(&name.as_str())
    });
    let is_settings = [home.env_file(), home.config_file()].iter().any(|file| is_in(file));
    if has_secret_name
        || is_settings
        || !is_allowed && system.chain(private).any(|folder| is_in(&folder))
    {
        return Err(FileError::Private);
    }
    if !is_allowed && settings.is_on("HERMES_MEDIA_DELIVERY_STRICT") == Some(true) {
        let age = file.modified().ok().map(|time| time.elapsed().unwrap_or_default());
        if age.is_none_or(|age| age >= trusted_age(settings)) {
            return Err(FileError::TooOld);
        }
    }
    let handle = File::open(&real)?;
    let opened = handle.metadata()?;
    if (opened.dev(), opened.ino()) != (file.dev(), file.ino()) {
        return Err(FileError::Changed);
    }
    let source =
        Source { path: real, file: handle, size: opened.len(), is_in_allowed_folder: is_allowed };
    source.checked_head()?;
    Ok(source)
}

/// In strict mode, the age up to which a file outside the allowed folders may be sent.
fn trusted_age(settings: &PlatformSettings) -> Duration {
    let seconds = settings.variable("HERMES_MEDIA_TRUST_RECENT_SECONDS");
    match settings.is_on("HERMES_MEDIA_TRUST_RECENT_FILES") {
        Some(false) => Duration::ZERO,
        _ => Duration::from_secs(seconds.and_then(|text| text.parse().ok()).unwrap_or(600)),
    }
}
