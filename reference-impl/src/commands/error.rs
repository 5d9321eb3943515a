//! The errors that the commands raise themselves. `run` turns them into an exit status.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use crate::client::agent::AgentError;
use crate::client::oauth::OAuthError;

/// The command line asks for something that cannot be done. The exit status is 2.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UsageError {
    #[error("no {what} is named; set {key} in {file}, or give {flag}")]
    NotNamed { what: &'static str, key: &'static str, flag: &'static str, file: PathBuf },
    #[error("--base-url: expected a URL such as http://localhost:11434/v1")]
    BaseUrl,
    #[error("the prompt on stdin cannot be read: {0}")]
    PromptUnreadable(io::Error),
    #[error("the prompt on stdin is over {0} MiB")]
    PromptTooLarge(u64),
    #[error("the prompt on stdin is not UTF-8")]
    PromptNotUtf8,
    #[error("the prompt is empty")]
    PromptEmpty,

    #[error("expected a port such as 8808, or an address such as 0.0.0.0:8808")]
    Address,
    #[error("--http {0} can be reached from other machines, so it cannot be used with --no-token")]
    Unprotected(SocketAddr),
    #[error("--http {0}: {1}")]
    Listen(SocketAddr, io::Error),

    #[error("{usage}, and number {number} is not like that")]
    MalformedPair { usage: &'static str, number: usize },
    #[error("--connect-timeout must be above zero")]
    ConnectTimeout,
    #[error("the token is missing; give it on stdin or in {0}")]
    TokenMissing(String),
    #[error("the token must be one line of at most 64 KiB")]
    TokenMalformed,
    #[error("there is a server '{0}' already; --force replaces it")]
    ServerExists(String),
    /// The message of a config error in an entry that is not saved yet, and so has no line.
    #[error("{0}")]
    InvalidEntry(String),
    #[error(
        "'{0}' would share its token files with '{1}', which has another address; choose another name"
    )]
    SharedTokenFiles(String, String),
    #[error("'{0}' has no `url` with `auth: oauth`")]
    NoOAuth(String),

    #[error("{0:?} is given to both --offer and --hide")]
    OfferedAndHidden(String),
    #[error(
        "the checklist needs a terminal and a connection; give a flag, such as --include, --offer or --enable"
    )]
    NoChecklist,
    #[error("'{server}' has no tool {name:?}; {hint}")]
    UnknownTool { server: String, name: String, hint: String },
    #[error("offering no tools needs the server's list of them; disable it instead")]
    NoneNeedsList,
    #[error("the filter has a pattern, so this needs the server's list")]
    PatternNeedsList,
    #[error("the name {0:?} cannot be saved, since it reads as a variable")]
    NameLikeVariable(String),

    #[error("the catalog has no '{name}'; {hint}")]
    NotInCatalog { name: String, hint: String },
    #[error("there is no terminal to ask on; --yes agrees to the above")]
    NeedsYes,
    #[error("{0} is there already; --force replaces it")]
    FolderExists(PathBuf),
    #[error("the server has no variable {name}; {hint}")]
    UnknownVariable { name: String, hint: String },
    #[error("{0} differs from the one in .env; unset it, or give --force to save it")]
    VariableDiffers(String),
    #[error("{name} is needed{what}; set it, or give --env {name}=VALUE")]
    VariableMissing { name: String, what: String },
}

/// A valid command has failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    /// Its report has said why, so nothing more is printed.
    #[error("it failed")]
    AlreadyReported,
    #[error("stopped by {0}")]
    Stopped(nix::sys::signal::Signal),
    #[error("{0}; raise it with --max-turns")]
    TurnLimit(AgentError),
    #[error("the answer cannot be written: {0}")]
    Stdout(io::Error),
    /// The reason, with the server's secrets redacted.
    #[error("{0}")]
    SignIn(String),
    #[error("'{0}' is removed, but not its tokens: {1}")]
    TokensNotRemoved(String, OAuthError),
    #[error("{0}: {1}")]
    InstallFolder(PathBuf, io::Error),
    #[error("`{0}` cannot be run: {1}")]
    Spawn(String, io::Error),
    #[error("`{0}` failed ({1}), so nothing is installed")]
    InstallStep(String, std::process::ExitStatus),
}
