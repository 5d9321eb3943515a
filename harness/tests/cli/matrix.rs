//! `touchstone report`: the matrix, and the files that it reads and writes.

use serde_json::json;

use crate::made_up::{holding, report};
use crate::sandbox::{Sandbox, normalised};

#[test]
fn a_cell_is_the_worst_verdict_of_what_ran() {
    let full = report(
        "full",
        &[
            "crash/a stdio pass",
            "crash/a http fail",
            "crash/a sse inconclusive",
            "crash/b stdio pass",
            "crash/b http unsupported",
            "crash/c stdio unsupported",
            "crash/c http unsupported",
            "hang/d stdio inconclusive",
            "hang/d http pass",
            "hang/e stdio error",
        ],
    );
    // The supported expansions of crash/b were left out, so the others must not make that `unsupported`.
    let mut partial = report(
        "partial",
        &["crash/a stdio pass", "crash/b http unsupported", "crash/c stdio unsupported"],
    );
    let one = json!({"expansions": 1, "supported": 1});
    partial["run"]["profile"] = "spec".into();
    partial["run"]["left_out"] = json!([
        {"by": "profile", "value": "spec", "scenarios": {"hang/d": one, "hang/e": one}},
        {"by": "quick", "scenarios": {"crash/b": one}},
    ]);
    let mut server = report("server", &["server/f stdio pass"]);
    server["subject"]["role"] = "server".into();
    server["suite"]["sha256"] = "b".repeat(64).into();

    let sandbox = holding(&[("a.json", &full), ("b.json", &partial), ("c.json", &server)]);
    let run = sandbox.run("report a.json b.json c.json");
    assert!(run.status == 0 && run.stderr.contains("The profiles differ"), "{run:?}");
    normalised(&run.stdout, |text| insta::assert_snapshot!("matrix", text));

    let saved = sandbox.run("report a.json b.json c.json --markdown m.md --html m.html");
    assert_eq!((saved.stdout.as_str(), sandbox.read("m.md")), ("", run.stdout));
    assert!(sandbox.read("m.html").contains("The suites differ"));
}

#[test]
fn two_runs_of_one_subject_get_a_column_each() {
    let run = report("host", &["crash/a stdio pass"]);
    let sandbox = holding(&[("a.json", &run), ("b.json", &run)]);
    assert!(sandbox.run("report a.json b.json").stdout.contains("| host 1.0 | host 1.0 (2) |"));
    let merging = sandbox.run("report a.json b.json --json c.json");
    assert!(merging.status == 2 && merging.stderr.contains("2 different runs"), "{merging:?}");
}

#[test]
fn a_bad_report_is_named_with_the_place() {
    let sound = report("host", &["crash/a stdio pass"]);
    let altered = |key: &str, value| {
        let mut report = sound.clone();
        report[key] = value;
        report.to_string()
    };
    let mut shards = sound["run"].clone();
    shards["shards"] = json!({"present": [3], "of": 2, "plan": ""});
    let deep = format!("\"bases\":{}", "[".repeat(100_000) + &"]".repeat(100_000));
    for (content, cause) in [
        (String::new(), "bad.json:1:0: EOF"),
        ("{\n  \"format\": 1,\n  oops".to_owned(), "bad.json:3:3: key must be a string"),
        ("{}".to_owned(), "missing field `format`"),
        (r#"{"format": 2, "results": 0}"#.to_owned(), "reads format 1, not format 2"),
        (format!("{sound:#}").replace(": \"pass\"", ": \"ok\""), "unknown variant `ok`"),
        (sound.to_string().replace("\"bases\":[]", &deep), "recursion limit"),
        (altered("results", json!([])), "summary counts 1 results, and results holds 0"),
        (report("host", &["a/b sse pass", "a/b sse fail"]).to_string(), "results[1] is a second"),
        (altered("run", shards), "run.shards"),
    ] {
        let run = Sandbox::new().write("bad.json", content).run("report bad.json");
        let is_named = run.stderr.contains("bad.json:") && run.stderr.contains(cause);
        assert!(run.status == 2 && run.stdout.is_empty() && is_named, "{cause}: {run:?}");
    }
}

#[test]
fn a_huge_report_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("huge.json")).unwrap().set_len(1 << 30).unwrap();
    let run = sandbox.run("report huge.json");
    assert!(run.status == 2 && run.stderr.contains("huge.json: the file is larger"), "{run:?}");
}

#[test]
fn no_output_takes_the_place_of_an_input_or_of_another() {
    let sandbox = holding(&[("a.json", &report("host", &["crash/a stdio pass"]))]);
    std::os::unix::fs::symlink("a.json", sandbox.path("link")).unwrap();
    let before = sandbox.read("a.json");
    for flags in ["--json a.json", "--html tmp/../a.json", "--markdown link", "--html x --json ./x"]
    {
        let run = sandbox.run(&format!("report a.json {flags}"));
        assert!(run.status == 2 && run.stderr.contains("would be overwritten"), "{run:?}");
    }
    assert_eq!(sandbox.read("a.json"), before);
}

#[test]
fn the_headline_has_the_core_score_and_the_three_gravest_causes_but_no_advice() {
    let failed = ["a/1", "a/2", "a/3", "a/4", "a/5"].map(|id| format!("{id} stdio fail"));
    let mut run = report("host", &failed.each_ref().map(String::as_str));
    run["suite"]["core"] = json!({"version": 1, "scenarios": ["a/1"]});
    for (index, severity) in ["advice", "minor", "critical", "major", "major"].iter().enumerate() {
        let result = &mut run["results"][index];
        (result["severity"], result["title"]) = (json!(severity), json!(format!("Rule {index}")));
    }
    let mut advised = run.clone();
    advised["subject"]["name"] = "other".into();
    advised["results"].as_array_mut().unwrap().truncate(1);
    advised["summary"]["fail"] = 1.into();

    let sandbox = holding(&[("a.json", &run), ("b.json", &advised)]);
    let ended = sandbox.run("report a.json b.json --headline top.md");
    assert_eq!((ended.status, ended.stdout.as_str()), (0, ""), "{ended:?}");
    normalised(&sandbox.read("top.md"), |text| insta::assert_snapshot!("headline", text));
}
