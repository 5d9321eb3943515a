//! Severities, causes and blocks: what they make of the exit status, and how the reports lead with them.

use serde_json::{Value, json};

use crate::sandbox::{PLAIN, Sandbox, scenario};

/// The reference, but it starts no server a second time. Its `recovery` is what a failure waits out.
pub(crate) const NEVER_RESTARTS: &str = "
format: 1
name: stubborn
command: ['{{ touchstone }}', __reference]
server_settings: {reconnect: {initial_retries: 0, max_retries: 0, probe_interval_seconds: 3600}}
features: [call_timeout]
timings: {timeout: 30s, idle: 30s, settle: 100ms, grace: 10s, recovery: 3s}
";

/// A scenario that the reference fails, with `keys` added.
pub(crate) fn failing(keys: &str) -> String {
    scenario(&format!(
        "{keys}\nservers: {{s: {{tools: [t]}}}}\nsteps: [{{control: s/t}}, {{call: s/t, expect: fails}}]"
    ))
}

fn result<'a>(report: &'a Value, id: &str) -> &'a Value {
    report["results"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap()
}

#[test]
fn a_broken_precondition_blocks_its_scenarios_and_is_the_one_cause() {
    let sandbox = Sandbox::new();
    let flags = format!("{PLAIN} --subject me.yaml --json run.json --junit run.xml");
    let run = sandbox
        .write("me.yaml", NEVER_RESTARTS)
        .run(&format!("certify crash/mid-call-restarts crash/repeated-outages {flags}"));
    assert_eq!(run.status, 1, "{run:?}");
    let report = sandbox.json("run.json");
    let blocked = result(&report, "crash/repeated-outages");
    assert_eq!(
        json!([blocked["verdict"], blocked["blocked_by"], blocked["attempts"]]),
        json!(["inconclusive", "crash/mid-call-restarts", 0])
    );
    let [cause] = &report["causes"].as_array().unwrap()[..] else { panic!("{report:#}") };
    assert_eq!(
        json!([cause["id"], cause["severity"], cause["results"]]),
        json!(["never-restarts", "major", ["crash/mid-call-restarts", "crash/repeated-outages"]])
    );
    let right = cause["right"].to_string();
    assert!(right.contains("pydantic-ai") && !right.contains("codex"), "{right}");
    assert!(
        sandbox.read("run.xml").contains("<skipped message=\"blocked by crash/mid-call-restarts")
    );

    // The verdict is the same if the owner is not selected, and alone it turns nothing red.
    let alone = sandbox.run(&format!("certify crash/repeated-outages {flags} --strict"));
    assert_eq!((alone.status, &sandbox.json("run.json")["summary"]["blocked"]), (0, &json!(1)));
    let screen = alone.stdout.rsplit("\n\n").next().unwrap();
    assert!(
        screen.contains("Does not restart") && screen.contains("certify crash/mid-call-restarts"),
        "{screen}"
    );
}

#[test]
fn a_step_is_blocked_only_if_it_goes_wrong_and_its_owner_fails() {
    let sandbox = Sandbox::new();
    let with = |check: &str, owner: &str| {
        let step = format!("{{call: s/t, expect: {check}, relies_on: {owner}}}");
        scenario(&format!("servers: {{s: {{tools: [t]}}}}\nsteps: [{{control: s/t}}, {step}]"))
    };
    sandbox
        .write("me.yaml", NEVER_RESTARTS)
        .write("my/blocked.yaml", with("fails", "crash/idle-restarts"))
        .write("my/holds.yaml", with("answered", "crash/idle-restarts"))
        .write("my/own-fault.yaml", with("fails", "content/image"))
        .run("certify my --subject me.yaml --json run.json");
    let report = sandbox.json("run.json");
    let verdicts = Value::from_iter(
        report["results"].as_array().unwrap().iter().map(|it| it["verdict"].clone()),
    );
    assert_eq!(verdicts, json!(["inconclusive", "pass", "fail"]));
}

#[test]
fn advice_counts_only_under_strict_and_an_own_scenario_is_its_own_major_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my/taste.yaml", failing("severity: advice\ncause: my-taste"))
        .write("my/plain.yaml", failing(""));
    let run = sandbox.run("certify my/taste.yaml");
    assert!(run.status == 0 && run.stdout.contains("Advice    my-taste"), "{run:?}");
    assert!(
        run.stdout.contains("the caller got: nonce-") && run.stdout.contains("Settings"),
        "{run:?}"
    );
    assert_eq!(sandbox.run("certify my/taste.yaml --strict --json strict.json").status, 1);
    assert_eq!(sandbox.run("report strict.json --json again.json").status, 0);
    assert_eq!(sandbox.json("again.json")["summary"]["exit_status"], 1);

    assert_eq!(sandbox.run("certify my --json run.json").status, 1);
    let causes = sandbox.json("run.json")["causes"].clone();
    let causes = Value::from_iter(
        causes.as_array().unwrap().iter().map(|it| json!([it["id"], it["severity"]])),
    );
    assert_eq!(causes, json!([["my/plain", "major"], ["my-taste", "advice"]]));
}

#[test]
fn the_core_score_is_of_the_whole_list_and_names_what_is_not_claimed() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("me.yaml", NEVER_RESTARTS).run(
        "certify crash/idle-restarts crash/mid-frame content/image filter/holds-at-dispatch --profile core \
         --subject me.yaml --json run.json --markdown summary.md --html page.html",
    );
    let summary = sandbox.read("summary.md");
    assert!(summary.contains("1 failed, 1 not claimed, 32 not run"), "{summary}");
    assert!(summary.contains("Not claimed: filter/holds-at-dispatch"), "{summary}");
    assert!(!run.stdout.contains("core 1/35"), "a selection has no score on the screen: {run:?}");
    assert_eq!(sandbox.json("run.json")["results"].as_array().unwrap().len(), 3);
    assert!(sandbox.read("summary.md").starts_with("# stubborn: core 1/35\n"));
    assert!(sandbox.read("summary.md").contains("### major: Does not restart"));
    assert!(sandbox.read("page.html").contains(">core 1/35<"));

    assert_eq!(sandbox.run("report run.json --badge core.svg").stdout, "");
    assert!(
        sandbox.read("core.svg").contains("<title>MCP core v1: 1/35, 1 not claimed, 32 not run<")
    );
}

#[test]
fn a_rule_is_the_specifications_only_where_that_has_it() {
    let sandbox = Sandbox::new();
    sandbox.run("certify crash/idle-restarts --profile spec --json run.json");
    let report = sandbox.json("run.json");
    let [only] = &report["results"].as_array().unwrap()[..] else { panic!("{report:#}") };
    assert_eq!(json!([only["transport"], only["revision"]]), json!(["stdio", "2026-07-28"]));
}

#[test]
fn what_the_adapter_decides_is_not_judged_and_its_usage_is_shown() {
    let sandbox = Sandbox::new();
    let subject = format!("{NEVER_RESTARTS}usage: One session.\nadapter_decides: name_prefix\n");
    let run = sandbox.write("me.yaml", subject).run(&format!(
        "certify naming/same-tool-on-two-servers naming/case-matters {PLAIN} --subject me.yaml"
    ));
    for words in [
        "its adapter decides the prefix",
        "Usage     One session.",
        "1 passed, 0 failed, 1 unsupported",
    ] {
        assert!(run.stdout.contains(words), "{words}: {run:?}");
    }
}
