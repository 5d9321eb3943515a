//! Reads scenario, subject and baseline files, and reports errors with their file and line.

use std::fmt;
use std::path::Path;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, NamedSource, SourceOffset, SourceSpan,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_saphyr::{Location, Spanned, UserMessageFormatter};
use touchstone_support::{suggest, text};

/// The size limit of a scenario, subject or baseline file.
const MAX_FILE_BYTES: u64 = 1 << 20;
/// The version of all three formats.
const FORMAT: &str = "1";

/// The version of the file format.
#[derive(JsonSchema)]
#[schemars(inline, extend("enum" = [1, "1"], "type" = ["integer", "string"]))]
pub(crate) struct Format;

/// An error in what the user gave: a file, a name or a flag. The command exits with 2 on one.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("{message}")]
pub struct InputError {
    message: String,
    #[help]
    help: Option<String>,
    #[source_code]
    code: Option<std::sync::Arc<NamedSource<String>>>,
    #[label]
    span: Option<SourceSpan>,
}

impl InputError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: text::clip(&text::printable(&message.to_string()), 1000),
            help: None,
            code: None,
            span: None,
        }
    }

    /// An error about a whole file, with no line to point at.
    pub(crate) fn in_file(path: &Path, message: impl fmt::Display) -> Self {
        Self::new(format!("{}: {message}", path.display()))
    }

    pub(crate) fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.help =
            Some(help.to_string().lines().map(text::printable).collect::<Vec<_>>().join("\n"));
        self
    }

    /// The message, the lines at fault and the advice, as the command prints them.
    pub fn report(&self) -> String {
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor())
            .with_wrap_lines(false);
        let mut report = String::new();
        handler.render_report(&mut report, self).map_or_else(|_| self.message.clone(), |()| report)
    }
}

/// The text of a file, kept so that an error found after parsing can still point into it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let text = text::read(path, MAX_FILE_BYTES)
            .map_err(|error| InputError::new(format!("{name}: {error}")))?;
        Ok(Self { name, text })
    }

    /// Checks the header, then reads the whole file.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        self.header().and_then(|_| self.deserialize())
    }

    /// Whether the first line is `format: 1`. It is a cheap test that needs no parsing.
    pub(crate) fn begins_with_format(&self) -> bool {
        self.text.lines().next().and_then(|line| line.strip_prefix("format: ")) == Some(FORMAT)
    }

    /// Checks `format` first, so that a file from a later release is not reported as malformed.
    /// Returns the `role`, which decides what else a scenario may hold.
    pub(crate) fn header(&self) -> Result<Option<String>, InputError> {
        #[derive(Default, Deserialize)]
        struct Header {
            format: Option<Spanned<String>>,
            role: Option<String>,
        }
        let Header { format, role } = self.deserialize::<Option<Header>>()?.unwrap_or_default();
        match format {
            Some(format) if format.value == FORMAT => Ok(role),
            Some(format) => Err(self
                .error(
                    format.defined,
                    format!("this release reads format {FORMAT}, not format {}", format.value),
                )
                .with_help("upgrade Touchstone")),
            None => Err(self
                .error_at(0, 0, "`format` is missing")
                .with_help(format!("start the file with `format: {FORMAT}`"))),
        }
    }

    pub(crate) fn error(&self, location: Location, message: impl fmt::Display) -> InputError {
        let length = location.span().byte_len().unwrap_or(0) as usize;
        self.error_at(self.offset_of(location), length, message)
    }

    /// An error at the first `word` from `location` on, or else at `location` itself.
    pub(crate) fn error_near(
        &self,
        location: Location,
        word: &str,
        message: impl fmt::Display,
    ) -> InputError {
        let start = self.offset_of(location);
        match self.text.get(start..).and_then(|rest| rest.find(word)) {
            Some(found) => self.error_at(start + found, word.len(), message),
            None => self.error(location, message),
        }
    }

    /// The byte offset of `location`. That of a syntax error has only a line and a column.
    fn offset_of(&self, location: Location) -> usize {
        let (line, column) = (location.line() as usize, location.column() as usize);
        let by_position =
            || SourceOffset::from_location(&self.text, line.max(1), column.max(1)).offset();
        location.span().byte_offset().map_or_else(by_position, |offset| offset as usize)
    }

    fn error_at(&self, offset: usize, length: usize, message: impl fmt::Display) -> InputError {
        let (before, rest) = self.text.split_at_checked(offset).unwrap_or(("", &self.text));
        let line = before.matches('\n').count() + 1;
        let mut error = InputError::new(format!("{}:{line}: {message}", self.name));
        // miette prints the excerpt unescaped, so a file with control characters or long lines gets none.
        // Nor does a subject file with headers or a query, which may be secrets.
        if self.text.lines().all(|line| {
            let may_be_secret = line.starts_with("headers:")
                || line.starts_with("url:") && line.contains(['?', '@']);
            !may_be_secret
                && line.len() <= 300
                && line.split('\t').all(|part| text::printable(part) == part)
        }) {
            error.span =
                Some((before.len(), length.min(rest.lines().next().map_or(0, str::len))).into());
            error.code =
                Some(NamedSource::new(text::printable(&self.name), self.text.clone()).into());
        }
        error
    }

    /// Reads the file without checking its header.
    pub(crate) fn deserialize<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        use serde_saphyr::Error::{SerdeUnknownField, SerdeUnknownVariant, Unexpected};
        let options = serde_saphyr::options! { with_snippet: false, strict_booleans: true };
        serde_saphyr::from_str_with_options(&self.text, options).map_err(|error| {
            let location = error.location().unwrap_or(Location::UNKNOWN);
            let unknown = |kind: &str, word: &str, known: &[&str]| {
                self.error_near(location, word, format!("unknown {kind} `{word}`"))
                    .with_help(suggest::hint(word, known.iter().copied()))
            };
            match error.original_error() {
                SerdeUnknownField { field, expected, .. } => unknown("key", field, expected),
                SerdeUnknownVariant { variant, expected, .. } => unknown("word", variant, expected),
                Unexpected { expected: "sequence start", .. } => {
                    self.error(location, "expected a list, such as [one, two]")
                }
                Unexpected { expected: "mapping start", .. } => {
                    self.error(location, "expected a mapping of `key: value` lines")
                }
                other => {
                    let message = other.render_with_formatter(&UserMessageFormatter);
                    if message.contains("unit variant, expected") {
                        let error = self.error(location, "this word needs a value");
                        return error.with_help("write it as a mapping: `{WORD: VALUE}`");
                    }
                    let cause = message.rsplit_once(" at line ").map_or(&*message, |it| it.0);
                    self.error(location, cause)
                }
            }
        })
    }
}
