//! The report for programs: writing it, and reading it back.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use touchstone_support::text::{self, clip};

use crate::report::model::{EventRecord, FORMAT, Report};
use crate::report::record::MAX_EVENTS;
use crate::report::truncate::{self, MIN_EVENTS};
use crate::report::{Reporter, RunEvent, save};
use crate::types::InputError;

const LARGEST_FILE: u64 = 256 << 20;

pub(crate) struct JsonReport(pub(crate) PathBuf);

impl Reporter for JsonReport {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        let RunEvent::Ended { plan, outcomes, length } = event else { return Ok(()) };
        let mut report = Report::of(plan, outcomes, length);
        if plan.saves_histories {
            report.add_histories(outcomes, true);
        }
        save(&self.0, &report.fitted_json()?)
    }
}

impl Report {
    /// It gives up as much of its histories as it must for [`Self::read`] to take it.
    pub(crate) fn fitted_json(&mut self) -> io::Result<String> {
        self.fitted_json_within(LARGEST_FILE)
    }

    fn fitted_json_within(&mut self, max_bytes: u64) -> io::Result<String> {
        let mut limit = MAX_EVENTS;
        loop {
            let text = serde_json::to_string_pretty(self)? + "\n";
            if text.len() as u64 <= max_bytes {
                return Ok(text);
            } else if limit < MIN_EVENTS {
                let limit = max_bytes >> 20;
                return Err(io::Error::other(format!("the report would be over {limit} MiB")));
            }
            limit /= 2;
            for history in self.results.iter_mut().flat_map(|result| &mut result.history) {
                let kept = truncate::select_records(history, limit.max(MIN_EVENTS)).into_iter();
                *history = kept
                    .map(|(index, omitted)| EventRecord { omitted, ..history[index].clone() })
                    .collect();
                // As a last resort, an event is only its text.
                if limit < MIN_EVENTS {
                    history.iter_mut().for_each(|event| event.details.clear());
                }
            }
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, InputError> {
        let report: Self = read_json(path, FORMAT, "certify")?;
        match report.contradiction() {
            Some(what) => Err(InputError::new(format!("{}: {what}", path.display()))),
            None => Ok(report.summed_up()),
        }
    }

    fn contradiction(&self) -> Option<String> {
        let mut seen = HashSet::new();
        if let Some((index, twin)) =
            self.results.iter().enumerate().find(|(_, result)| !seen.insert(result.key()))
        {
            return Some(format!("results[{index}] is a second result for {}", twin.name()));
        }
        if self.run.shards.as_ref().is_some_and(|it| !it.is_sound() || self.run.left_out.is_none())
        {
            return Some("run.shards does not describe shards of a run".to_owned());
        }
        // With results cut out, its account of what was left out would be false.
        let counts = self.summary.by_verdict();
        let counted = counts.iter().fold(0_usize, |sum, (_, count)| sum.saturating_add(*count));
        (self.run.left_out.is_some() && counted != self.results.len()).then(|| {
            format!("summary counts {counted} results, and results holds {}", self.results.len())
        })
    }
}

/// Reads what `touchstone COMMAND --json` wrote in this format.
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
    let mistake = |what: String| InputError::new(format!("{}: {what}", path.display()));
    let text = text::read(path, LARGEST_FILE).map_err(|error| mistake(error.to_string()))?;
    // The format comes first, so that a later one is called that and not a mistake.
    let Header { format } = parse(&text, path, command)?;
    if format != known_format {
        return Err(mistake(format!(
            "this release reads format {known_format}, not format {format}"
        ))
        .with_help("upgrade Touchstone"));
    }
    parse(&text, path, command)
}

fn parse<T: DeserializeOwned>(text: &str, path: &Path, command: &str) -> Result<T, InputError> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let (file, line, column) = (path.display(), error.line(), error.column());
        InputError::new(format!("{file}:{line}:{column}: {}", clip(cause, 300)))
            .with_help(format!("give a file that `touchstone {command} --json` wrote"))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_report_that_is_too_large_gives_up_events_and_keeps_its_proof() {
        let event = |index| json!({"at": index, "actor": "s", "text": "x", "proves": index == 777});
        let history = Vec::from_iter((0..2000).map(event));
        let results = json!([{"id": "a/b", "verdict": "fail", "history": history}]);
        let report = json!({"format": 1, "subject": {"name": "s"}, "results": results});
        let text = Report::deserialize(report).unwrap().fitted_json_within(30_000).unwrap();
        assert!(text.len() <= 30_000);

        let history = serde_json::from_str::<Report>(&text).unwrap().results.remove(0).history;
        let history = history.unwrap();
        assert!(history.iter().any(|event| event.proves && event.at == 777.0));
        assert_eq!(history.iter().map(|event| 1 + event.omitted.events).sum::<usize>(), 2000);
    }
}
