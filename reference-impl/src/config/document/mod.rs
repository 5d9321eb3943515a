//! `config.yaml` as a document, before any key has a meaning. [`jsonc`] blanks out the comments of
//! pasted JSON, [`Node`] parses the rest into a tree with line numbers, and [`Reader`] hands out
//! [`Field`]s, from which the settings take typed values with the variables filled in.

pub(super) mod jsonc;
mod node;
mod reader;

pub(super) use self::node::{Node, Value};
pub(super) use self::reader::{Field, Read, Reader, Section};
use super::confusables::Confusable;

/// Something wrong at a line of the document. With the file's name it becomes a
/// [`ConfigError`](super::ConfigError).
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct LineError {
    pub(super) line: u64,
    pub(super) message: String,
}

impl LineError {
    /// The message also points out `confusable`, which may be the real cause.
    fn new(line: u64, message: String, confusable: Option<Confusable>) -> Self {
        let note = confusable.map(|it| format!("; {it}")).unwrap_or_default();
        Self { line, message: message + &note }
    }

    /// Adds what the host does about the error, such as "it is ignored".
    pub(super) fn followed_by(self, consequence: &str) -> Self {
        Self { message: format!("{self} ({consequence})"), ..self }
    }
}
