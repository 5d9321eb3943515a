//! `certify --shard`, and merging the shards.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, reference_with};

/// Ten expansions, of which the subject can run two.
const RUN: &str = "certify filter/include filter/exclude --subject host.yaml";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", reference_with(""));
    sandbox
}

fn without_times(mut report: Value) -> Value {
    report["run"]["seconds"].take();
    report["results"].as_array_mut().unwrap().iter_mut().for_each(|it| drop(it["seconds"].take()));
    report
}

#[test]
fn the_shards_are_balanced_and_add_up_to_the_whole_run() {
    let sandbox = sandbox();
    sandbox.run(&format!("{RUN} --json whole.json"));
    let sizes = [1, 2, 3].map(|index| {
        let run = sandbox.run(&format!("{RUN} --shard {index}/3 --json {index}.json"));
        assert!(run.status == 0 && run.stdout.contains("--shard left out"), "{run:?}");
        let summary = sandbox.json(&format!("{index}.json"))["summary"].take();
        json!([summary["pass"], summary["unsupported"]])
    });
    assert_eq!(sizes, [json!([1, 3]), json!([1, 2]), json!([0, 3])]);

    let part =
        sandbox.run("report 3.json 1.json --json part.json --markdown part.md --html part.html");
    assert_eq!(part.status, 3);
    for output in [part.stderr, sandbox.read("part.md"), sandbox.read("part.html")] {
        assert!(output.contains("MISSING SHARDS: 2 of 3"), "{output}");
    }
    assert!(sandbox.read("part.md").contains("| 1 | 0 | 0 | 0 |"), "the other one is not run");
    assert_eq!(sandbox.run("report --changes whole.json part.json").status, 3);

    assert_eq!(sandbox.run("report part.json 2.json --json merged.json").status, 0);
    assert_eq!(
        without_times(sandbox.json("merged.json")),
        without_times(sandbox.json("whole.json"))
    );
}

#[test]
fn an_empty_shard_is_no_error() {
    let sandbox = sandbox();
    let run =
        sandbox.run(&format!("{RUN} --shard 11/11 --json a.json --junit a.xml --html a.html"));
    assert!(run.status == 0 && run.stdout.contains("Partial run: 0 of"), "{run:?}");
    assert_eq!(sandbox.json("a.json")["results"], json!([]));
    assert!(sandbox.read("a.xml").contains("MISSING SHARDS"));
    for shard in ["0/2", "3/2", "1/0", "2", "1/1001"] {
        assert_eq!(sandbox.run(&format!("{RUN} --shard {shard}")).status, 2, "{shard}");
    }
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let sandbox = sandbox();
    sandbox.run(&format!("{RUN} --shard 20/20 --json a.json"));
    for (flags, cause) in [
        ("--shard 20/20", "a.json and b.json both hold shard 20/20"),
        ("--shard 19/21", "differ in the number of shards"),
        ("--shard 19/20 --transport stdio", "differ in the expansions that were chosen"),
        ("--shard 19/20 --profile hermes", "differ in profile"),
    ] {
        sandbox.run(&format!("{RUN} {flags} --json b.json"));
        let run = sandbox.run("report a.json b.json");
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
    sandbox.write("host.yaml", reference_with("version: '2'\nenv: {A: b}"));
    sandbox.run(&format!("{RUN} --shard 19/20 --json b.json"));
    assert!(sandbox.run("report a.json b.json").stderr.contains("differ in version, env.A"));
}

#[test]
fn shards_with_different_baselines_are_refused() {
    let sandbox = sandbox();
    sandbox
        .write("empty.yaml", "format: 1\nknown: []\n")
        .write("copy.yaml", "format: 1\r\nknown: []\r\n");
    sandbox.write("other.yaml", "format: 1\nknown: [{id: crash/mid-frame, reason: Known.}]");
    sandbox.run(&format!("{RUN} --shard 20/20 --baseline empty.yaml --json a.json"));
    for (flag, is_refused) in
        [("--baseline other.yaml", true), ("", true), ("--baseline copy.yaml", false)]
    {
        sandbox.run(&format!("{RUN} --shard 19/20 {flag} --json b.json"));
        let run = sandbox.run("report a.json b.json");
        let outcome = (run.status, run.stderr.contains("differ in the baseline"));
        assert_eq!(outcome, if is_refused { (2, true) } else { (3, false) }, "{run:?}");
    }
}

#[test]
fn a_run_that_judges_nothing_says_why_and_for_shards_the_merge_does() {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", reference_with("features: []"));
    let says_why = |run: Run| {
        let words = ["nothing was judged", "1 result: it does not claim the feature `include`"];
        assert!(run.status == 2 && words.iter().all(|it| run.stderr.contains(it)), "{run:?}");
    };
    says_why(sandbox.run(&format!("{RUN} --json whole.json --junit whole.xml")));
    assert_eq!(sandbox.json("whole.json")["summary"]["exit_status"], 2);
    assert!(sandbox.read("whole.xml").contains("nothing was judged"));
    assert_eq!(sandbox.run("report whole.json").status, 0);

    for index in [1, 2] {
        assert_eq!(sandbox.run(&format!("{RUN} --shard {index}/2 --json {index}.json")).status, 0);
    }
    assert_eq!(sandbox.run("report 1.json").status, 3);
    assert_eq!(sandbox.run("report whole.json 1.json").status, 3);
    says_why(sandbox.run("report 1.json 2.json --json merged.json"));
    assert_eq!(sandbox.json("merged.json")["summary"]["exit_status"], 2);
}
