//! What `certify` prints and saves: its reports, baselines and histories.

use serde_json::Value;

use crate::sandbox::{PLAIN, Sandbox, normalised, reference_with, scenario};

/// The reference rightly repeats a read-only call, so it fails this.
const REPLAYED: &str = "
servers:
  bank:
    tools: [balance, {name: statement, hints: read_only}]
    script:
      - {when: {call: statement}, delivery: 1, do: [effect, {log: out of memory}, {exit: 1}]}
steps:
  - control: bank/balance
  - {call: bank/statement, expect: {effects: 1}, within: 0s}";

const UNMET: &str = "
servers: {bank: {tools: [balance]}}
steps: [{control: bank/balance}, {call: bank/balance, given: fails, expect: answered}]";

/// One result of each verdict that a sound harness gives.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "host.yaml",
        reference_with(
            "features: [exclude]\nserver_settings: {reconnect: {initial_backoff_seconds: 0.9}}",
        ),
    );
    sandbox.write("my/replayed.yaml", scenario(REPLAYED)).write("my/unmet.yaml", scenario(UNMET));
    sandbox
}

const ALL_FOUR: &str = "certify my filter/exclude filter/include --subject host.yaml --jobs 1";

/// Hides what changes with every new scenario.
fn without_the_suite(text: &str, report: &Value) -> String {
    let digest = report["suite"]["sha256"].as_str().unwrap();
    let others = report["run"]["left_out"][0]["scenarios"].as_object().unwrap().len();
    text.replace(digest, "[digest]")
        .replace(&digest[..12], "[digest]")
        .replace(&format!("of {} scenarios", others + 4), "of [all] scenarios")
        .replace(&format!("out {others} scenarios"), "out [the other] scenarios")
}

#[test]
fn one_run_gives_three_reports() {
    let sandbox = sandbox();
    let run =
        sandbox.run(&format!("{ALL_FOUR} {PLAIN} --json reports/out.json --junit reports/out.xml"));
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    let whole = sandbox.json("reports/out.json");
    let mut json = whole.clone();
    json["run"]["left_out"][0]["scenarios"] = "[the other shipped scenarios]".into();
    let reports = [
        ("terminal", run.stdout),
        ("json", format!("{json:#}")),
        ("junit", sandbox.read("reports/out.xml")),
    ];
    for (name, text) in reports {
        normalised(&without_the_suite(&text, &whole), |text| insta::assert_snapshot!(name, text));
    }
}

#[test]
fn a_report_with_histories_gives_the_same_page_as_the_run() {
    let sandbox = sandbox();
    sandbox.run(&format!("{ALL_FOUR} {PLAIN} --history --json out.json --html run.html"));
    assert_eq!(sandbox.run("report out.json --html read.html --json again.json").status, 0);
    assert!(sandbox.read("run.html").contains("took effect twice"));
    assert!(sandbox.read("run.html") == sandbox.read("read.html"));
    assert_eq!(sandbox.json("again.json"), sandbox.json("out.json"));
}

#[test]
fn the_config_is_reported_unrendered_and_without_what_is_passed_on() {
    let sandbox = Sandbox::new();
    let keys = "features: [include]\npass_env: TOKEN\nenv: {DIR: '{{ home }}/x'}\nfiles: {a.toml: 'at = {{ home }}'}";
    let output = sandbox
        .write("host.yaml", reference_with(keys))
        .command(
            "certify filter/include --subject host.yaml --json a.json --junit a.xml --html a.html",
        )
        .env("TOKEN", "hunter2")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let markdown = sandbox.run("report a.json").stdout;
    for report in ["a.json", "a.xml", "a.html"].map(|it| sandbox.read(it)).iter().chain([&markdown])
    {
        assert!(report.contains("TOKEN") && report.contains("at = {{ home }}"), "{report}");
        assert!(!report.contains("hunter2"), "{report}");
    }
}

#[test]
fn no_report_takes_the_place_of_a_subject_or_a_scenario() {
    let sandbox = sandbox();
    for flags in ["--html host.yaml", "--json my/unmet.yaml", "--html x --junit x"] {
        let run = sandbox.run(&format!("{ALL_FOUR} {flags}"));
        assert!(run.status == 2 && run.stderr.contains("would be overwritten"), "{run:?}");
    }
}

#[test]
fn the_rerun_command_reruns_the_failure() {
    let sandbox = sandbox();
    sandbox
        .write("host.yaml", sandbox.read("host.yaml") + "profile: spec\n")
        .write("it's mine/a b.yaml", scenario(REPLAYED))
        .run(r#"certify "it's mine" --subject host.yaml --profile resilience --json first.json"#);
    let first = sandbox.json("first.json")["results"][0].take();
    let arguments = first["rerun"].as_str().unwrap().strip_prefix("touchstone ").unwrap();
    assert_eq!(sandbox.run(&format!("{arguments} --json second.json")).status, 1);
    let second = sandbox.json("second.json");
    assert_eq!(
        (&second["results"][0]["id"], &second["run"]["profile"]),
        (&"it's mine/a b".into(), &"resilience".into())
    );
}

#[test]
fn a_baseline_excuses_what_it_lists_and_nothing_else() {
    let sandbox = sandbox();
    let (failure, unmet) = (
        "{id: my/replayed, reason: Known.}",
        "{id: my/unmet, verdict: inconclusive, reason: Known.}",
    );
    let run_with = |entries: String| {
        sandbox
            .write("known.yaml", format!("format: 1\nknown: [{entries}]"))
            .run(&format!("{ALL_FOUR} --baseline known.yaml"))
    };

    assert_eq!(run_with(format!("{failure}, {unmet}")).status, 0);
    assert_eq!(
        run_with(format!("{failure}, {unmet}, {{id: crash/mid-frame, reason: Not run.}}, {{id: own/x, reason: Nor this.}}")).status,
        0
    );
    assert_eq!(run_with(unmet.to_owned()).status, 1);
    assert_eq!(run_with(format!("{failure}, {{id: my/unmet, reason: Not a failure.}}")).status, 3);
    let racy = "{id: filter/exclude, intermittent: true, reason: A race.}";
    assert_eq!(run_with(format!("{failure}, {unmet}, {racy}")).status, 0);
    let stale =
        run_with(format!("{failure}, {unmet},\n  {{id: filter/exclude, reason: Mended since.}}"));
    assert!(stale.status == 1 && stale.stdout.contains("STALE known.yaml:3"), "{stale:?}");
}

/// Each actor's own events have a fixed order. How the actors interleave depends on the scheduler.
#[test]
fn histories_of_the_reference() {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", reference_with(""));
    let ids = "crash/before-effect-runs-at-most-once list-changed/pages-at-start naming/collision-in-one-server process/sigterm-follows-eof";
    assert_eq!(
        sandbox
            .run(&format!("certify {ids} {PLAIN} --subject host.yaml --history --json out.json"))
            .status,
        0
    );

    for result in sandbox.json("out.json")["results"].as_array().unwrap() {
        let mut entries: Vec<_> = result["history"].as_array().unwrap().iter().collect();
        entries.retain(|entry| {
            !["step_started", "step_ended", "stderr", "stalled"]
                .contains(&entry["event"].as_str().unwrap())
        });
        entries.sort_by_key(|entry| entry["actor"].as_str());
        let mut lines: Vec<String> = entries
            .iter()
            .map(|entry| {
                format!(
                    "{:9} {}",
                    entry["actor"].as_str().unwrap(),
                    entry["text"].as_str().unwrap()
                )
            })
            .collect();
        lines.dedup();
        let name = format!("history-{}", result["id"].as_str().unwrap().replace('/', "-"));
        normalised(&lines.join("\n"), |text| insta::assert_snapshot!(name, text));
    }
}
