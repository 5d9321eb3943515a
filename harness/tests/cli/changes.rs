//! `touchstone report --changes`.

use serde_json::json;

use crate::made_up::{holding, report};
use crate::sandbox::{Sandbox, normalised};

#[test]
fn verdicts_and_the_set_up_are_compared() {
    let mut old = report(
        "host",
        &[
            "a/breaks sse pass",
            "a/heals sse fail",
            "a/blurs sse fail",
            "a/goes sse pass",
            "a/stays sse fail",
        ],
    );
    let mut new = report(
        "host",
        &[
            "a/breaks sse fail",
            "a/heals sse pass",
            "a/blurs sse error",
            "a/comes sse pass",
            "a/stays sse fail",
        ],
    );
    old["subject"]["features"] = vec!["breaker", "reload"].into();
    new["subject"]["features"] = vec!["breaker", "oauth"].into();
    new["subject"]["version"] = "1.1".into();
    new["suite"]["sha256"] = "b".repeat(64).into();
    new["results"][0]["finding"] = json!({"expected": "", "happened": "the call took effect twice", "evidence": [], "stderr": []});
    let run = holding(&[("old.json", &old), ("new.json", &new)])
        .run("report --changes old.json new.json");
    assert_eq!(run.status, 1);
    normalised(&run.stdout, |text| insta::assert_snapshot!("changes", text));
}

#[test]
fn the_exit_status_says_whether_something_got_worse() {
    for (old, new, status) in [
        ("a/b sse fail", "a/b sse fail", 0),
        ("a/b sse fail", "a/b sse pass", 0),
        ("a/b sse fail", "a/b sse inconclusive", 0),
        ("a/b sse pass", "a/b sse unsupported", 1),
        ("a/b sse pass", "a/b sse inconclusive", 1),
        ("a/b sse inconclusive", "a/b sse fail", 1),
        ("a/b sse unsupported", "a/b sse error", 1),
        ("a/b sse pass", "a/c sse fail", 1),
        ("a/b sse pass", "a/c sse pass", 3),
    ] {
        let reports = [("1.json", &report("host", &[old])), ("2.json", &report("host", &[new]))];
        let run = holding(&reports).run("report --changes 1.json 2.json");
        assert_eq!(run.status, status, "{old} to {new}: {run:?}");
    }
}

#[test]
fn what_the_new_run_left_out_is_counted_and_not_listed() {
    let sandbox = Sandbox::new();
    sandbox.run("certify filter --first-expansion --json old.json");
    sandbox.run("certify 'filter/include-*' --first-expansion --json new.json");
    let shown = sandbox.run("report --changes old.json new.json").stdout;
    assert!(
        shown.contains("that the new run left out") && !shown.contains("filter/exclude"),
        "{shown}"
    );
}
