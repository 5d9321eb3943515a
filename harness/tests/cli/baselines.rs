//! What a baseline covers, as `--write-baseline` writes it or a person does.

use crate::causes::{NEVER_RESTARTS, failing};
use crate::sandbox::{PLAIN, Sandbox, reference_with, scenario_anywhere};

#[test]
fn a_written_baseline_makes_the_same_run_pass_and_a_full_one_too() {
    let sandbox = Sandbox::new();
    let scenario_with = |script: &str, check: &str| {
        let steps =
            format!("steps: [{{control: s/t}}, {{call: s/t, expect: {check}, within: 100ms}}]");
        scenario_anywhere(&format!(
            "transports: stdio\nservers: {{s: {{tools: [t, u], script: [{script}]}}}}\n{steps}"
        ))
    };
    sandbox
        .write("me.yaml", reference_with("revisions: [2025-11-25, 2026-07-28]"))
        .write("my/passes.yaml", scenario_with("", "answered"))
        .write("my/fails.yaml", scenario_with("", "fails"))
        .write("my/unfired.yaml", scenario_with("{when: {call: u}, do: crash}", "answered"));
    let certify = |flags: &str| sandbox.run(&format!("certify my --subject me.yaml {flags}"));

    assert_eq!(certify("--write-baseline all.yaml").status, 1);
    assert_eq!(sandbox.read("all.yaml").matches("- id:").count(), 2);
    let again = certify("--baseline all.yaml");
    assert!(again.status == 0 && again.stdout.contains("4 known, 0 stale"), "{again:?}");

    certify("--first-expansion --write-baseline first.yaml");
    assert_eq!(certify("--baseline first.yaml --first-expansion").status, 0);
    assert_eq!(certify("--baseline first.yaml").status, 0);
    // An expansion that was not run then may pass, and the one that was must still fail.
    let narrowed = |revision| scenario_with("", "answered") + &format!("revisions: {revision}\n");
    sandbox.write("my/fails.yaml", narrowed("2026-07-28"));
    assert_eq!(certify("--baseline first.yaml").status, 0);
    sandbox.write("my/fails.yaml", narrowed("2025-11-25"));
    assert_eq!(certify("--baseline first.yaml").status, 1);

    let before = sandbox.read("all.yaml");
    assert_eq!(
        (certify("--write-baseline all.yaml").status, sandbox.read("all.yaml")),
        (2, before)
    );
}

#[test]
fn a_written_baseline_keeps_the_intermittent_entries_whether_they_passed_or_not() {
    let sandbox = Sandbox::new();
    sandbox.write("my/fails.yaml", failing("cause: mine")).write(
        "old.yaml",
        "format: 1\nknown:\n\
         - {id: my/fails, intermittent: true, reason: It lost the race.}\n\
         - {id: crash/mid-frame, intermittent: true, reason: It won the race.}",
    );
    let certify =
        |flags: &str| sandbox.run(&format!("certify my crash/mid-frame --first-expansion {flags}"));

    assert_eq!(certify("--baseline old.yaml --write-baseline new.yaml").status, 0);
    let new = sandbox.read("new.yaml");
    assert_eq!((new.matches("- id:").count(), new.matches("intermittent: true").count()), (2, 2));
    assert_eq!(certify("--baseline new.yaml").status, 0);
}

#[test]
fn an_entry_with_a_cause_covers_that_cause_alone_and_goes_stale_with_it() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my/one.yaml", failing("cause: mine"))
        .write("my/two.yaml", failing("cause: mine"));
    let status = |patterns: &str, entry: &str| {
        sandbox.write("known.yaml", format!("format: 1\nknown: [{{{entry}, reason: Known.}}]"));
        sandbox.run(&format!("certify {patterns} --baseline known.yaml")).status
    };
    assert_eq!(status("my", "cause: mine"), 0);
    assert_eq!(status("my/one.yaml", "id: my/one, cause: hangs"), 1);
    assert_eq!(status("my", "cause: never-restart"), 2);
    assert_eq!(status("my", "intermittent: true"), 2);
    // One scenario has this cause. It is stale only once all the expansions of that have passed.
    assert_eq!(
        status("isolation/noise-on-stdout --first-expansion", "cause: chokes-on-stray-output"),
        0
    );
    assert_eq!(status("isolation/noise-on-stdout", "cause: chokes-on-stray-output"), 1);
}

#[test]
fn a_baseline_of_the_first_catalogue_stays_green_and_says_what_can_go() {
    let sandbox = Sandbox::new();
    let ids = ["crash/mid-call-restarts", "crash/mid-frame", "crash/replay-is-bounded", "my/taste"];
    let entries =
        String::from_iter(ids.map(|id| format!("  - {{id: {id}, reason: It stays dead.}}\n")));
    sandbox
        .write("me.yaml", NEVER_RESTARTS.replace("grace: 10s", "grace: 2s"))
        .write("my/taste.yaml", failing("severity: advice"))
        .write("old.yaml", format!("format: 1\nknown:\n{entries}"))
        .write("new.yaml", format!("format: 1\ncatalogue: 3\nknown:\n{entries}"));
    let certify = |patterns: &str, file: &str| {
        sandbox.run(&format!("certify {patterns} {PLAIN} --subject me.yaml --baseline {file}"))
    };
    let run = certify(&format!("{} my", ids[..3].join(" ")), "old.yaml");
    assert_eq!(run.status, 0, "{run:?}");
    for note in ["blocks them: old.yaml:4\n", "corrected: old.yaml:5\n", "--strict: old.yaml:6\n"] {
        assert!(run.stdout.contains(note), "{note}: {run:?}");
    }
    assert_eq!(certify(ids[2], "new.yaml").status, 1);
}
