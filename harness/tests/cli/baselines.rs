//! `certify --write-baseline`, and what the file that it writes covers.

use crate::sandbox::{Sandbox, reference_with, scenario_anywhere};

#[test]
fn a_written_baseline_makes_the_same_run_pass_and_covers_no_more_than_was_seen() {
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
    assert_eq!(certify("--baseline first.yaml").status, 1);

    let before = sandbox.read("all.yaml");
    assert_eq!(
        (certify("--write-baseline all.yaml").status, sandbox.read("all.yaml")),
        (2, before)
    );
}
