//! The JSON report, for programs and for `touchstone report`.

use std::borrow::Cow;
use std::io;

use crate::report::model::{EventRecord, Report};
use crate::report::read::MAX_REPORT_BYTES;
use crate::report::truncate::{self, MAX_STORED_EVENTS, MIN_EVENTS};

/// Shortens the histories if the file would otherwise be too large for [`Report::read`].
pub(crate) fn render(report: &Report) -> io::Result<String> {
    render_within(report, MAX_REPORT_BYTES)
}

fn render_within(report: &Report, max_bytes: u64) -> io::Result<String> {
    let (mut report, mut limit) = (Cow::Borrowed(report), MAX_STORED_EVENTS);
    loop {
        let text = serde_json::to_string_pretty(&report)? + "\n";
        if text.len() as u64 <= max_bytes {
            return Ok(text);
        } else if limit < MIN_EVENTS {
            let limit = max_bytes >> 20;
            return Err(io::Error::other(format!("the report would be over {limit} MiB")));
        }
        limit /= 2;
        for history in report.to_mut().results.iter_mut().flat_map(|result| &mut result.history) {
            let kept = truncate::records(history, limit.max(MIN_EVENTS)).into_iter();
            *history = kept
                .map(|(index, omitted)| EventRecord { omitted, ..history[index].clone() })
                .collect();
            // As a last resort, the events lose their own fields.
            if limit < MIN_EVENTS {
                history.iter_mut().for_each(|event| event.details.clear());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::report::summary::Summary;

    #[test]
    fn a_report_that_is_too_large_gives_up_events_and_keeps_its_proof() {
        let event = |at| json!({"at": at, "actor": "s", "text": "x", "proves": at == 777, "diagram": {"from": "s"}});
        let report = json!({
            "format": 1,
            "subject": {"name": "s", "role": "host", "features": [], "timings": {}, "transports": [], "revisions": [], "config": {}},
            "suite": {"version": "", "sha256": "", "own": {}},
            "run": {"touchstone": "", "profile": "", "left_out_as_slow": [], "seconds": 0, "complete": true, "left_out": []},
            "summary": Summary::default(),
            "results": [{
                "id": "a/b", "verdict": "fail", "transport": "", "revision": "", "title": "", "seconds": 0, "attempts": 1,
                "rerun": "", "bases": [], "history": Vec::from_iter((0..2000).map(event)),
            }],
        });
        let text = render_within(&serde_json::from_value(report).unwrap(), 30_000).unwrap();
        assert!(text.len() <= 30_000);

        let history = serde_json::from_str::<Report>(&text).unwrap().results.remove(0).history;
        let history = history.unwrap();
        assert!(history.iter().any(|event| event.proves && event.at == 777.0));
        assert_eq!(history.iter().map(|event| 1 + event.omitted.events).sum::<usize>(), 2000);
    }
}
