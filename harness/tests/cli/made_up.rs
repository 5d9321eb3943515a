//! JSON reports written by hand, for verdicts that no sound subject gives.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A full run. Each of `results` is `ID TRANSPORT VERDICT`.
pub(crate) fn report(subject: &str, results: &[&str]) -> Value {
    let mut summary = json!({
        "pass": 0, "fail": 0, "unsupported": 0, "inconclusive": 0, "error": 0, "known": 0, "stale": 0, "exit_status": 0,
    });
    let result = |line: &&str| {
        let [id, transport, verdict] = line.split(' ').collect::<Vec<_>>()[..] else { panic!() };
        summary[verdict] = (summary[verdict].as_u64().unwrap() + 1).into();
        json!({
            "id": id, "verdict": verdict, "transport": transport, "revision": "2025-11-25", "title": "A rule",
            "seconds": 0, "attempts": 1, "rerun": "", "bases": [],
        })
    };
    let results: Value = results.iter().map(result).collect();
    json!({
        "format": 1,
        "subject": {
            "name": subject, "version": "1.0", "role": "host", "config": {"command": ["/home/ann/bin/host", "--stdio"]},
            "features": [], "timings": {}, "transports": [], "revisions": [],
        },
        "suite": {"version": "9.9.9", "sha256": "a".repeat(64), "own": {}},
        "run": {"touchstone": "9.9.9", "profile": "all", "seconds": 12.5, "complete": true, "left_out": [], "left_out_as_slow": []},
        "summary": summary,
        "results": results,
    })
}

/// A sandbox with each report in a file.
pub(crate) fn holding(reports: &[(&str, &Value)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, report) in reports {
        sandbox.write(file, format!("{report:#}"));
    }
    sandbox
}
