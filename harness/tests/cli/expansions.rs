//! The transports and revisions on which a scenario runs, and the flags that choose among them.

use serde_json::json;

use crate::sandbox::{Sandbox, reference_with, scenario_anywhere};

fn scenario_with(keys: &str, action: &str) -> String {
    let rule = format!("{{when: {{call: other}}, do: [{action}], optional: true}}");
    scenario_anywhere(&format!(
        "{keys}\nservers: {{s: {{tools: [echo, other], script: [{rule}]}}}}\nsteps: [{{call: s/echo, expect: answered}}]"
    ))
}

#[test]
fn a_scenario_runs_wherever_its_parts_make_sense() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my/anywhere.yaml", scenario_with("", "crash"))
        .write(
            "my/except.yaml",
            scenario_with("except: [{transport: http, revision: 2026-07-28}]", "{http: reset}"),
        )
        .write("my/ping.yaml", scenario_with("transports: http", "ping"))
        .write("my/process.yaml", scenario_with("", "{repeat: {times: 2, do: {print: noise}}}"));
    assert_eq!(sandbox.run("certify my --json out.json").status, 0);
    let report = sandbox.json("out.json");
    let ran = report["results"].as_array().unwrap().iter();
    let ran: Vec<String> = ran
        .map(|result| {
            ["id", "transport", "revision"].map(|key| result[key].as_str().unwrap()).join(" ")
        })
        .collect();
    assert_eq!(
        ran,
        [
            "my/anywhere stdio 2025-11-25",
            "my/anywhere stdio 2026-07-28",
            "my/anywhere http 2025-11-25",
            "my/anywhere http 2026-07-28",
            "my/anywhere sse 2025-11-25",
            "my/except http 2025-11-25",
            "my/except sse 2025-11-25",
            "my/ping http 2025-11-25",
            "my/process stdio 2025-11-25",
            "my/process stdio 2026-07-28",
        ]
    );
}

#[test]
fn naming_a_transport_on_which_a_scenario_cannot_run_is_a_mistake() {
    let run = Sandbox::new()
        .write("my/rule.yaml", scenario_with("transports: [stdio, http]", "{exit: 1}"))
        .run("certify my");
    assert!(
        run.status == 2
            && run.stderr.contains("cannot run on http")
            && run.stderr.contains("(stdio)"),
        "{run:?}"
    );
}

#[test]
fn flags_choose_among_the_expansions() {
    let sandbox = Sandbox::new();
    sandbox
        .write("my/rule.yaml", scenario_with("", "crash"))
        .run("certify my --transport sse,http --revision 2026-07-28 --json out.json");
    let results = &sandbox.json("out.json")["results"];
    assert_eq!((results.as_array().unwrap().len(), &results[0]["transport"]), (1, &json!("http")));
    assert_eq!(sandbox.run("certify my --transport sse --revision 2026-07-28").status, 2);
}

#[test]
fn what_a_subject_does_not_claim_makes_no_baseline_entry_stale() {
    let run = Sandbox::new()
        .write(
            "my/rule.yaml",
            scenario_with("", "crash")
                .replace("expect: answered", "given: answered, expect: fails"),
        )
        .write("host.yaml", reference_with(""))
        .write("known.yaml", "format: 1\nknown: [{id: my/rule, reason: Known.}]")
        .run("certify my --subject host.yaml --baseline known.yaml");
    assert!(run.status == 0 && run.stdout.contains("1 failed, 4 unsupported"), "{run:?}");
}
