//! Finds the bearer token of the HTTP gateway: in a variable, or in a private file that is made at
//! the first start.

use std::env::{self, VarError};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use touchstone_support::text::{self, ReadError};

use crate::client::secret_file;
use crate::commands::notice;
use crate::config::Home;

/// Not a flag, which every user of the machine could read.
const VARIABLE: &str = "HERMES_REF_GATEWAY_TOKEN";
const FILE_NAME: &str = "mcp-gateway-token";
const MAX_FILE_BYTES: u64 = 4096;

#[derive(Debug, thiserror::Error)]
pub(super) enum TokenError {
    #[error("--no-token is given, but {VARIABLE} is set; drop one of them")]
    Conflict,
    #[error("{VARIABLE} must be one line of ASCII, or no client could send it")]
    Variable,
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: FileError },
}

#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error(
        "other users have access to it (mode {0:04o}); delete it to get a new token, or `chmod 600` it"
    )]
    TooOpen(u32),
    #[error("expected a token, as one line of ASCII; delete the file to get a new one")]
    NoToken,
    #[error("it is not a file")]
    NotAFile,
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The variable's token, or else the file's. `None` only if the operator has asked for that.
pub(super) fn choose(home: &Home, no_token: bool) -> Result<Option<String>, TokenError> {
    let given = match env::var(VARIABLE) {
        Ok(token) => Some(token).filter(|token| !token.trim().is_empty()),
        Err(VarError::NotPresent) => None,
        Err(VarError::NotUnicode(_)) => return Err(TokenError::Variable),
    };
    match (given, no_token) {
        (Some(_), true) => Err(TokenError::Conflict),
        (Some(token), false) => parse(&token).map(Some).ok_or(TokenError::Variable),
        (None, true) => Ok(None),
        (None, false) => {
            let path = home.path().join(FILE_NAME);
            let token = read_or_create(&path)
                .map_err(|problem| TokenError::File { path: path.clone(), problem })?;
            notice(&format!("clients must send the bearer token in {}", path.display()));
            Ok(Some(token))
        }
    }
}

fn read_or_create(path: &Path) -> Result<String, FileError> {
    secret_file::create_if_missing(path)?;
    let metadata = path.metadata()?;
    let mode = metadata.permissions().mode() & 0o777;
    if !metadata.is_file() {
        return Err(FileError::NotAFile);
    }
    if mode & 0o077 != 0 {
        return Err(FileError::TooOpen(mode));
    }
    parse(&text::read(path, MAX_FILE_BYTES)?).ok_or(FileError::NoToken)
}

fn parse(text: &str) -> Option<String> {
    let token = text.trim();
    let can_be_sent = token.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    (can_be_sent && !token.is_empty()).then(|| token.to_owned())
}
