//! `touchstone bench`. No test depends on how fast anything is.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, reference_with};

const BRIEF: &str = "bench --seconds 0.02 --rounds 2";
const ONE_FIGURE: &str = "--measure latency --size 16 --transport stdio";

/// A host that starts no server, and does `on_call` with the call's `$text`.
fn shell_host(on_call: &str) -> Sandbox {
    let tools = [0, 1].map(
        |it| json!({"name": format!("t{it}"), "description": format!("touchstone-tool-0-{it}")}),
    );
    let script = format!(
        r#"
reply() {{ printf '{{"jsonrpc":"2.0","id":%s,"result":%s}}\n' "$id" "$1"; }}
say() {{ reply "{{\"content\":[{{\"type\":\"text\",\"text\":\"$1\"}}],\"isError\":${{2:-false}}}}"; }}
while read -r line; do
  id=${{line#*\"id\":}}; id=${{id%%,*}}
  text=${{line#*\"text\":\"}}; text=${{text%%\"*}}
  case $line in
    *'"initialize"'*) reply '{{}}' ;;
    *tools/list*) reply '{}' ;;
    *tools/call*) loud=$(echo "$text" | tr a-z A-Z); {on_call} ;;
  esac
done"#,
        json!({"tools": tools})
    );
    let sandbox = Sandbox::new();
    sandbox.write("host.sh", script);
    sandbox
}

fn rows_of(sandbox: &Sandbox, file: &str, subject: &str) -> Vec<Value> {
    let rows = sandbox.json(file)["results"].as_array().unwrap().clone();
    rows.into_iter().filter(|row| row["subject"] == subject).collect()
}

#[test]
fn every_measure_is_taken_of_a_host_and_of_the_floor() {
    let sandbox = Sandbox::new();
    let subject =
        "transports: [stdio, http]\nserver_settings: {reconnect: {initial_backoff_seconds: 0.01}}";
    sandbox.write("host.yaml", reference_with(subject).replace("idle: 30s", "idle: 100ms"));
    let run = sandbox
        .run(&format!("{BRIEF} --subject host.yaml --size 16,1MB --json b.json --html b.html"));
    assert_eq!(run.status, 0, "{run:?}");

    for subject in ["direct", "altered"] {
        let rows = rows_of(&sandbox, "b.json", subject);
        assert_eq!(rows.len(), 2 * (2 + 3 + 1 + 1 + 2) + 2, "{rows:?}");
        for row in rows {
            assert!(row["status"] == "measured" && row["p50"].as_f64() > Some(0.0), "{row}");
            assert_eq!(
                row["calls_per_second"].is_number(),
                row["measure"] == "throughput",
                "{row}"
            );
            assert_eq!(row["p99"].is_number(), row["samples"].as_u64() >= Some(100), "{row}");
            assert_eq!(
                row["peak_bytes"].is_number(),
                subject != "direct" && cfg!(target_os = "linux")
            );
        }
    }
    for shown in ["Waking an idle server", "http, 64 in flight", "stdio, beside a hang"] {
        assert!(run.stdout.contains(shown) && sandbox.read("b.html").contains(shown), "{shown}");
    }
    assert!(sandbox.read("b.html").contains(r#"<polyline class="look0""#));
}

#[test]
fn an_agent_is_measured_through_its_model_and_a_modern_host_in_its_era() {
    let sandbox = Sandbox::new();
    sandbox.write("modern.yaml", reference_with("revisions: 2026-07-28"));
    let choice = "--measure latency,fixed-rate --size 16,1MB --transport stdio --json b.json";
    let run =
        sandbox.run(&format!("{BRIEF} --subject reference-agent --subject modern.yaml {choice}"));
    assert_eq!(run.status, 0, "{run:?}");
    let statuses = |subject| {
        Value::from_iter(rows_of(&sandbox, "b.json", subject).iter().map(|it| it["status"].clone()))
    };
    assert_eq!(statuses("reference-agent"), json!(["measured", "unsupported", "unsupported"]));
    assert_eq!(statuses("altered"), json!(["measured", "measured", "measured"]));
}

#[test]
fn a_host_that_does_not_answer_rightly_gets_no_figure() {
    for (on_call, status, exit, note) in [
        (r#"say "$text""#, "wrong", 1, "what its server had not said"),
        (r#"say "${first:=$loud}""#, "wrong", 1, "what its server had not said"),
        (r#"say "$loud"; say "$loud""#, "wrong", 1, "which is not under way"),
        (r#"say "${loud%?}Q""#, "wrong", 1, "what its server had not said"),
        (r#"say "${loud%?}""#, "failed", 3, "cut a result of 100 bytes"),
        (r#"say '<b>\u001b[2Jbusy' true"#, "failed", 3, "a call got an error: <b>"),
        ("echo goodbye >&2; exit 7", "failed", 3, "it last logged: goodbye"),
    ] {
        let sandbox = shell_host(on_call);
        let choice = "--measure latency --size 100 --transport stdio --json b.json --html b.html";
        let run = sandbox.run(&format!("{BRIEF} {choice} -- sh host.sh"));
        let row = &rows_of(&sandbox, "b.json", "sh")[0];
        assert_eq!(
            (run.status, &row["status"], &row["p50"]),
            (exit, &json!(status), &Value::Null),
            "{run:?}"
        );
        assert!(run.stdout.contains(note) && !run.stdout.contains('\x1b'), "{run:?}");
        assert!(!sandbox.read("b.html").contains("<b>\\"));
    }
}

#[test]
fn at_a_fixed_rate_a_call_is_timed_from_when_it_was_due() {
    // Ten calls are due within 0.1 s, so the fifth waits 0.4 s for those before it.
    let sandbox = shell_host(r#"sleep 0.1; say "$loud""#);
    let choice = "--measure fixed-rate --rate 100 --seconds 0.1 --rounds 1 --transport stdio";
    assert_eq!(sandbox.run(&format!("bench {choice} --json b.json -- sh host.sh")).status, 0);
    let row = &rows_of(&sandbox, "b.json", "sh")[0];
    assert!(row["samples"] == 10 && row["p50"].as_f64() > Some(0.4), "{row}");
}

#[test]
fn a_baseline_fails_a_run_only_on_its_ratios() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("{BRIEF} {ONE_FIGURE} --json first.json")).status, 0);
    let against = |floor: f64, host: f64, memory: u64| {
        let mut report = sandbox.json("first.json");
        (report["results"][0]["p50"], report["results"][1]["p50"]) = (floor.into(), host.into());
        report["results"][1]["peak_bytes"] = memory.into();
        sandbox.write("then.json", format!("\u{feff}{report:#}").replace('\n', "\r\n"));
        sandbox.run(&format!("{BRIEF} {ONE_FIGURE} --baseline then.json"))
    };
    // On a machine so fast that this one could never match its times.
    let run = against(1e-18, 1e-9, 1 << 40);
    assert!(run.status == 0 && run.stdout.contains("0 regressions in 1 row"), "{run:?}");
    let run = against(1e9, 1.0, 1 << 40);
    assert!(
        run.status == 1 && run.stdout.contains("reference, latency, stdio, 16 B: its time is"),
        "{run:?}"
    );
    let run = against(0.0, 1.0, 1 << 40);
    assert!(run.status == 3 && run.stdout.contains("for lack of a floor"), "{run:?}");
    let run = against(1e-18, 1e-9, 1);
    assert_eq!(run.stdout.contains("its memory is"), cfg!(target_os = "linux"), "{run:?}");
}

#[test]
fn a_failure_is_expected_only_if_the_baseline_has_it() {
    let sandbox = shell_host(r#"[ ${#text} -gt $1 ] && say busy true || say "$loud""#);
    let run = |flags: &str, longest: u32| {
        let choice = "--measure latency --size 16,100 --transport stdio";
        sandbox.run(&format!("{BRIEF} {choice} {flags} -- sh host.sh {longest}"))
    };
    assert_eq!((run("--json all.json", 100).status, run("--json some.json", 16).status), (0, 3));
    assert_eq!(run("--baseline some.json --max-ratio 1e9", 16).status, 0);
    let lost = run("--baseline all.json --max-ratio 1e9", 16);
    assert!(lost.status == 1 && lost.stdout.contains("it was measured then"), "{lost:?}");
}

#[test]
fn a_transport_that_is_no_longer_claimed_is_a_regression() {
    let sandbox = Sandbox::new();
    let run = |claims: &str, flags: &str| {
        sandbox.write("host.yaml", reference_with(claims));
        sandbox.run(&format!("{BRIEF} --subject host.yaml --measure latency --size 16 {flags}"))
    };
    assert_eq!(run("transports: [stdio, http]", "--json b.json").status, 0);
    let lost = run("", "--baseline b.json --max-ratio 1e9");
    assert!(lost.status == 1 && lost.stdout.contains("now it does not claim http"), "{lost:?}");
}

#[test]
fn a_host_with_no_server_to_crash_has_no_recovery() {
    let sandbox = shell_host(r#"say "$loud""#);
    assert_eq!(
        sandbox.run(&format!("{BRIEF} --measure recovery --json b.json -- sh host.sh")).status,
        0
    );
    assert_eq!(rows_of(&sandbox, "b.json", "sh")[0]["status"], "unsupported");
}

#[test]
fn bad_usage_is_refused_before_the_run() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&format!("{BRIEF} {ONE_FIGURE} --json b.json")).status, 0);
    let saved = sandbox.read("b.json");
    sandbox
        .write("later.json", r#"{"format": 2}"#)
        .write("other.json", r#"{"format": 1, "results": []}"#);
    for (arguments, cause) in [
        ("--subject reference-bridge", "only a host can be benchmarked"),
        ("--subject reference --subject reference", "two rows"),
        ("--measure wake --transport http", "nothing is selected"),
        ("--transport sse", "expected stdio or http"),
        ("--size 1GB", "from 16 B to 50 MB"),
        ("--seconds 0", "--seconds"),
        ("--max-ratio 2", "--baseline"),
        ("--baseline b.json --measure start", "has no figure that this run would take"),
        ("--baseline b.json --json b.json", "would be overwritten"),
        ("--baseline later.json", "not format 2"),
        ("--baseline other.json", "`touchstone bench --json`"),
        ("-- ./no-such-host", "was not found"),
    ] {
        let run = sandbox.run(&format!("bench {arguments}"));
        assert!(
            run.status == 2 && run.stderr.contains(cause) && run.stdout.is_empty(),
            "{arguments}: {run:?}"
        );
    }
    assert_eq!(sandbox.read("b.json"), saved);
}
