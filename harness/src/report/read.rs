//! Reads a JSON report back, for `touchstone report`. The file is outside input, so it is checked.

use std::collections::HashSet;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use touchstone_support::text::{self, clip};

use super::model::{FORMAT, Report};
use crate::types::InputError;

pub(super) const MAX_REPORT_BYTES: u64 = 256 << 20;

impl Report {
    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let report: Self = read_json(path, FORMAT, "certify")?;
        let (results, mut seen) = (&report.results, HashSet::new());
        if let Some(index) = results.iter().position(|result| !seen.insert(result.key())) {
            let name = results[index].name();
            let message = format!("results[{index}] is a second result for {name}");
            return Err(InputError::in_file(path, message));
        }
        if report.run.shards.as_ref().is_some_and(|shards| !shards.is_valid()) {
            return Err(InputError::in_file(path, "run.shards does not describe shards of a run"));
        }
        // If results have been deleted from the file, `left_out` is no longer true.
        let counts = report.summary.by_verdict();
        let counted = counts.iter().fold(0_usize, |sum, (_, count)| sum.saturating_add(*count));
        if counted != results.len() {
            let message =
                format!("summary counts {counted} results, and results holds {}", results.len());
            return Err(InputError::in_file(path, message));
        }
        Ok(report.with_summary())
    }
}

/// Reads what `touchstone COMMAND --json` wrote, which must be of `known_format`.
pub(crate) fn read_json<T: DeserializeOwned>(
    path: &Path,
    known_format: u32,
    command: &str,
) -> Result<T, InputError> {
    #[derive(Deserialize)]
    #[serde(expecting = "a JSON report, which is an object")]
    struct Header {
        format: u32,
    }
    let locate = |error: serde_json::Error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let (file, line, column) = (path.display(), error.line(), error.column());
        InputError::new(format!("{file}:{line}:{column}: {}", clip(cause, 300)))
            .with_help(format!("give a file that `touchstone {command} --json` wrote"))
    };
    let text = text::read(path, MAX_REPORT_BYTES).map_err(|it| InputError::in_file(path, it))?;
    // `format` is checked first, so that a later release's file is not reported as malformed.
    let Header { format } = serde_json::from_str(&text).map_err(locate)?;
    if format != known_format {
        let message = format!("this release reads format {known_format}, not format {format}");
        return Err(InputError::in_file(path, message).with_help("upgrade Touchstone"));
    }
    serde_json::from_str(&text).map_err(locate)
}
