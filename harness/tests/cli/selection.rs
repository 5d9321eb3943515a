//! Which cases run: patterns, profiles, `--quick`, `--first-expansion` and a subject's claims.

use serde_json::Value;

use crate::sandbox::{PLAIN, Sandbox, reference_with, scenario};

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap()).collect()
}

fn listed(arguments: &str) -> Value {
    serde_json::from_str(&Sandbox::new().run(arguments).stdout).unwrap()
}

#[test]
fn an_area_a_glob_and_an_id_select_scenarios() {
    let all = listed("list --json");
    let crashes: Vec<&str> = ids(&all).into_iter().filter(|id| id.starts_with("crash/")).collect();
    assert!(crashes.contains(&"crash/mid-call-runs-once"));
    assert_eq!(ids(&listed("list --json crash")), crashes);
    assert_eq!(ids(&listed("list --json 'crash/*' crash/mid-frame")), crashes);
    assert_eq!(
        ids(&listed("list --json '*runs-once'")),
        [
            "crash/mid-call-runs-once",
            "crash/unannotated-call-runs-once",
            "http/gateway-timeout-runs-once",
            "http/reset-after-effect-runs-once"
        ]
    );
}

#[test]
fn an_unknown_glob_suggests_near_ids() {
    for (pattern, near) in [
        ("crash/mid-call-run-once", "crash/mid-call-runs-once"),
        ("mid-frame", "crash/mid-frame"),
        ("'braker/*'", "breaker/"),
    ] {
        let run = Sandbox::new().run(&format!("certify crash {pattern}"));
        assert!(run.status == 2 && run.stderr.contains(near), "{run:?}");
    }
}

#[test]
fn the_known_subjects_are_listed() {
    let subjects = listed("subjects --json");
    let states: Vec<_> = subjects
        .as_array()
        .unwrap()
        .iter()
        .map(|subject| (subject["name"].as_str().unwrap(), subject["installed"] == true))
        .collect();
    let ready = Vec::from_iter(states.iter().filter(|(_, is_ready)| *is_ready).map(|it| it.0));
    assert_eq!(
        ready,
        ["reference", "reference-agent", "reference-bridge", "reference-http", "reference-server"]
    );

    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/subjects")).unwrap();
    for folder in folders.flatten().filter(|it| it.path().join("subject.yaml").exists()) {
        assert!(states.iter().any(|(name, _)| folder.file_name() == *name), "{folder:?}");
    }
}

#[test]
fn quick_leaves_out_what_is_slow_on_this_subject_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("slow.yaml", reference_with(""));
    let run = sandbox.run(&format!("certify --quick {PLAIN} breaker/closes-after-cooldown filter/include --subject slow.yaml --json out.json"));
    assert!(run.status == 0 && run.stdout.contains("--quick left out 1 scenario"), "{run:?}");
    let report = sandbox.json("out.json");
    assert_eq!(ids(&report["results"]), ["filter/include"]);
    assert_eq!(report["run"]["left_out_as_slow"][0], "breaker/closes-after-cooldown");
    assert_eq!(
        sandbox
            .run(&format!(
                "certify --quick {PLAIN} breaker/closes-after-cooldown --subject slow.yaml"
            ))
            .status,
        2
    );
}

#[test]
fn a_profile_decides_which_expectations_count() {
    let body = "
servers: {bank: {tools: [balance]}}
steps:
  - {call: bank/balance, expect: answered}
  - {call: bank/balance, expect: fails, basis: {hermes: An opinion.}}";
    let sandbox = Sandbox::new();
    sandbox
        .write("my/rule.yaml", scenario(body))
        .write("known.yaml", "format: 1\nknown: [{id: my/rule, reason: Known.}]");
    let status = |flags: &str| sandbox.run(&format!("certify my {flags}")).status;
    assert_eq!(
        ["", "--profile hermes", "--profile spec,resilience", "--profile spec"].map(status),
        [1, 1, 0, 2]
    );
    assert_eq!(
        status("--profile resilience --baseline known.yaml"),
        0,
        "a narrower profile makes no entry stale"
    );
}

#[test]
fn a_feature_that_the_subject_does_not_claim_is_unsupported() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("plain.yaml", reference_with("features: [exclude]"))
        .run(&format!("certify filter/include filter/exclude {PLAIN} --subject plain.yaml"));
    assert!(run.status == 0 && run.stdout.contains("1 passed, 0 failed, 1 unsupported"), "{run:?}");
}

#[test]
fn a_subject_file_translates_the_config_and_gets_a_cleared_environment() {
    let subject = r#"
format: 1
name: translated
command: [sh, start.sh, "{{ touchstone }}"]
env: {HERMES_HOME: "{{ home }}/own"}
pass_env: PASSED
files:
  own/config.yaml: |
    mcp_servers:
    {% for name, server in servers | items %}
      {{ name }}: {command: {{ server.command | tojson }}, args: {{ server.args | tojson }}, tools: {{ server.tools | default({}) | tojson }}}
    {% endfor %}
"#;
    let sandbox = Sandbox::new();
    sandbox
        .write("host/subject.yaml", subject)
        .write("host/start.sh", "echo \"$PASSED,$SECRET\" > seen; exec \"$1\" __reference");
    let output = sandbox
        .command("certify filter/exclude --subject host")
        .env("PASSED", "yes")
        .env("SECRET", "leaked")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(sandbox.read("host/seen"), "yes,\n");
}

#[test]
fn the_first_expansion_is_the_plainest_that_the_subject_speaks() {
    let sandbox = Sandbox::new();
    for (claims, expected) in [
        ("transports: [http, stdio]\nrevisions: [2026-07-28, 2025-11-25]", "stdio 2025-11-25 pass"),
        ("transports: [http, stdio]\nrevisions: 2026-07-28", "stdio 2026-07-28 pass"),
        ("transports: [sse, http]", "http 2025-11-25 pass"),
        ("revisions: 2024-11-05", "stdio 2025-11-25 unsupported"),
    ] {
        let run = sandbox
            .write("host.yaml", reference_with(claims))
            .run("certify filter/exclude --first-expansion --subject host.yaml --json out.json");
        assert!(run.stdout.contains("--first-expansion left out 4 expansions"), "{run:?}");
        let results = sandbox.json("out.json")["results"].take();
        let [result] = &results.as_array().unwrap()[..] else { panic!("{results}") };
        let words = ["transport", "revision", "verdict"].map(|key| result[key].as_str().unwrap());
        assert_eq!(words.join(" "), expected);
    }
}

#[test]
fn every_expansion_is_either_run_or_accounted_for() {
    let sandbox = Sandbox::new();
    sandbox.write("host.yaml", reference_with(""));
    let account = |flags: &str| {
        sandbox.run(&format!("certify --subject host.yaml --json out.json {flags}"));
        let report = sandbox.json("out.json");
        assert_eq!(report["run"]["complete"], false);
        let parts = report["run"]["left_out"].as_array().unwrap();
        let omissions = parts.iter().flat_map(|it| it["scenarios"].as_object().unwrap().values());
        let left_out: u64 = omissions.map(|it| it["expansions"].as_u64().unwrap()).sum();
        let causes = Vec::from_iter(parts.iter().map(|part| part["by"].as_str().unwrap()));
        (left_out as usize + ids(&report["results"]).len(), causes.join(" "))
    };
    let (all, causes) = account("--shard 1000/1000");
    assert_eq!(causes, "shard");
    let flags = "breaker filter hang --transport stdio,http --revision 2025-11-25 --profile hermes \
                 --first-expansion --quick --shard 999/999";
    let causes = "patterns transport revision profile first_expansion quick shard";
    assert_eq!(account(flags), (all, causes.to_owned()));
}

#[test]
fn only_the_whole_suite_as_shipped_makes_a_full_run() {
    let sandbox = Sandbox::new();
    // It speaks no revision that these scenarios run on, so the run takes no time.
    let server = "format: 1\nname: s\nrole: server\nrevisions: 2024-11-05\ncommand: ['{{ touchstone }}', __reference-bridge]";
    sandbox.write("s.yaml", server);
    let run = sandbox.run("certify --subject s.yaml --json out.json");
    assert!(run.stdout.contains("Full run: "), "{run:?}");
    assert_eq!(sandbox.json("out.json")["run"]["complete"], true);

    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios/server/clean-stdout.yaml");
    let edited = std::fs::read_to_string(shipped).unwrap() + "# Edited.\n";
    let others = listed("list --json server");
    let others = Vec::from_iter(ids(&others).into_iter().filter(|id| *id != "server/clean-stdout"));
    let run = sandbox
        .write("my/server/clean-stdout.yaml", edited)
        .run(&format!("certify my {} --subject s.yaml --json out.json", others.join(" ")));
    assert!(run.stdout.contains("the selection left out 1 scenario\n"), "{run:?}");
    assert!(sandbox.json("out.json")["suite"]["own"]["server/clean-stdout"].is_string());
}

#[test]
fn no_more_runs_with_a_huge_reply_are_under_way_than_there_are_cores() {
    let (sandbox, cores) = (Sandbox::new(), std::thread::available_parallelism().unwrap().get());
    // The reply is never asked for, which keeps this cheap on a machine with many cores.
    let heavy = scenario(
        "servers: {s: {tools: [a, b], script: [{when: {call: b}, do: {large_reply: 16}}]}}
steps: [{call: s/a, expect: answered}, {wait: 1s}]",
    );
    for number in 0..=cores {
        sandbox.write(&format!("my/{number}.yaml"), &heavy);
    }
    let log = sandbox.path("log");
    let script = r#"printf '(' >> "$1"; "$0" __reference; printf ')' >> "$1""#;
    let subject = serde_json::json!({
        "format": 1,
        "name": "logged",
        "command": ["sh", "-c", script, "{{ touchstone }}", log],
        "timings": {"timeout": "30s", "idle": "30s", "grace": "20s", "settle": "20s"},
    });
    sandbox.write("host.yaml", subject.to_string());
    sandbox.run(&format!("certify my --subject host.yaml --jobs {}", cores + 1));

    // The first start is the preflight's.
    let log = sandbox.read("log");
    assert_eq!(log.matches('(').count(), cores + 2, "{log}");
    assert!(!log.contains(&"(".repeat(cores + 1)), "{log}");
}

#[test]
fn the_core_does_not_blame_a_flag_that_was_not_given() {
    let run = Sandbox::new().run("certify crash/idle-restarts --profile core");
    assert!(run.stdout.contains("on one transport and revision left out 4 expansions"), "{run:?}");
    assert!(!run.stdout.contains("--first-expansion"), "{run:?}");
}
