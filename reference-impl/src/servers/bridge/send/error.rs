//! Why `messages_send` has failed. Each message goes to the client as `{"error": ...}`.

use std::io;
use std::ops::RangeInclusive;

use crate::client::net::NetError;
use crate::config::ConfigError;
use crate::servers::bridge::state::StateError;

/// With any variant but `Uncertain`, the part that was being sent is known to have failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SendError {
    /// The platform refused a request or could not be reached, for this reason.
    #[error("{0}")]
    Failed(String),
    /// A request went out, and its outcome is unknown, for this reason.
    #[error("{0}. It may have been delivered, so look before sending it again.")]
    Uncertain(String),
    #[error("A target and a message are both required.")]
    MissingInput,
    #[error("The message has no text and no file.")]
    EmptyMessage,
    #[error("Unknown platform: {name}. Use one of: {known}.")]
    UnknownPlatform { name: String, known: String },
    #[error("This platform is switched off by platforms.{0}.enabled in config.yaml.")]
    Disabled(&'static str),
    #[error("This platform is not configured: set {0} in the home's .env.")]
    Unconfigured(String),
    /// A setting's name, and what it has to be.
    #[error("{0} is not {1}.")]
    InvalidSetting(String, &'static str),
    #[error("The {0} token holds a control character.")]
    InvalidToken(&'static str),
    #[error("There is no home channel for {platform}. Write '{platform}:CHAT', or set {variable}.")]
    NoHomeChannel { platform: &'static str, variable: String },
    #[error("'{reference}' is ambiguous: it could be an id, or the name of {chat}")]
    IdOrName { reference: String, chat: String },
    #[error("'{reference}' is ambiguous on {platform}. Use one of: {chats}")]
    Ambiguous { reference: String, platform: &'static str, chats: String },
    #[error("Could not resolve '{reference}': no {platform} chat is known. Give an id.")]
    NoChats { reference: String, platform: &'static str },
    #[error("Could not resolve '{reference}' to a {platform} chat. {hint}")]
    UnknownChat { reference: String, platform: &'static str, hint: String },
    #[error("Matrix sends to rooms, not users. Give the id of the direct room.")]
    MatrixUser,
    #[error("This Matrix room is encrypted, and only plain text can be sent from here.")]
    MatrixEncrypted,
    #[error("Nothing was sent: the file {0} {1}.")]
    FileRefused(String, FileError),
    #[error("The file {0} {1}.")]
    FileFailed(String, FileError),
    #[error("state.db has schema version {0}, and only {first} to {last} are written to", first = .1.start(), last = .1.end())]
    UnknownSchema(i64, RangeInclusive<i64>),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    State(#[from] StateError),
    #[error(transparent)]
    Net(#[from] NetError),
    #[error(transparent)]
    Task(#[from] tokio::task::JoinError),
}

/// What is wrong with a file. Each message follows the name of the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot be read ({0})")]
    Unreadable(#[from] io::Error),
    #[error("is not a regular file")]
    Irregular,
    #[error("is in a place that holds credentials or system files")]
    Private,
    #[error("is neither new nor in an allowed folder, as HERMES_MEDIA_DELIVERY_STRICT requires")]
    TooOld,
    #[error(
        "is not an image, audio, video or PDF by its content. Other files are sent only from the home's media caches and from the folders in HERMES_MEDIA_ALLOW_DIRS"
    )]
    NotMedia,
    #[error("changed while it was being read")]
    Changed,
    #[error("is larger than {mebibytes} MiB, the limit on {platform}")]
    TooLarge { mebibytes: f64, platform: &'static str },
}
