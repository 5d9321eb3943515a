//! Mistakes in scenario, subject and baseline files, and the error that each gets.

use crate::sandbox::{Sandbox, normalised, scenario_anywhere as scenario};

const SERVERS: &str = "servers:\n  bank:\n    tools: [balance, transfer]\n";
const GOOD_STEPS: &str = "steps:\n  - {call: bank/balance, expect: answered}";

/// Runs `command` on each content of `file`, and gathers the errors for a snapshot.
fn errors(file: &str, command: &str, contents: &[String]) -> String {
    let error = |content: &String| {
        let run = Sandbox::new().write(file, content).run(command);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{content}\n{run:?}");
        assert!(run.stderr.contains(&format!("{file}:")), "{run:?}");
        run.stderr
    };
    contents.iter().map(error).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_bad_scenario_gives_file_line_and_cause() {
    let steps =
        |step: &str| scenario(&format!("{SERVERS}steps:\n  - control: bank/balance\n{step}"));
    let script =
        |rule: &str| scenario(&format!("{SERVERS}    script:\n      - {rule}\n{GOOD_STEPS}"));
    let contents = [
        String::new(),
        "format: 2\nsomething: new".to_owned(),
        "format: 1\ntitle: [unclosed\n".to_owned(),
        scenario(SERVERS),
        steps("  - cal: bank/transfer"),
        steps("  - {call: bank/transfre, expect: fails}"),
        steps("  - {call: bnak/transfer, expect: fails}"),
        steps("  - {call: transfer, expect: fails}"),
        steps("  - {call: bank/transfer, expect: [fails, canceled]}"),
        steps("  - call: bank/transfer\n    expect:\n      effects: 1\n      deliveries: 1"),
        steps("  - call: bank/transfer\n    wait: settle"),
        steps("  - wait: 2 * cooldwn"),
        steps("  - expect: answered"),
        steps("  - expect: {hides: []}"),
        steps("  - {join: payment, expect: fails}"),
        steps("  - expect: {spawns: {server: bank}}"),
        steps("  - {server: bank, do: reply}"),
        steps("  - stop: eof\n  - {call: bank/balance, expect: fails}"),
        steps(""),
        scenario(&format!("{SERVERS}steps:\n  - expect: {{never_offered: bank/transfer}}")),
        script("{when: {call: transfer}, do: [effect, crsah]}"),
        script("{when: spawn, during: broken, do: crash}"),
    ];
    normalised(&errors("my/rule.yaml", "certify my/rule.yaml", &contents), |text| {
        insta::assert_snapshot!("bad_scenarios", text)
    });
}

#[test]
fn a_bad_subject_gives_file_line_and_cause() {
    let subject = |rest: &str| format!("format: 1\nname: mine\n{rest}\n");
    let contents = [
        subject("comand: [sh]"),
        subject("command: []"),
        subject("command: sh -c true"),
        subject("command: [sh, '{{ hoem }}']"),
        subject("command: [sh, '{{ home']"),
        subject("command: [sh]\nfeatures: [braker]"),
        subject("command: [sh]\nprofile: resilient"),
        subject("command: [sh]\ntimings:\n  timeout: 1s\n  cooldown: soon"),
        subject("command: [sh]\nfiles:\n  ../outside: text"),
        subject("command: [sh]\nfiles:\n  config: '{{ servers.nobody.command }}'"),
        "format: 1\nname: ../../elsewhere\ncommand: [sh]".to_owned(),
    ];
    normalised(&errors("mine.yaml", "certify --subject mine.yaml", &contents), |text| {
        insta::assert_snapshot!("bad_subjects", text)
    });
}

#[test]
fn a_bad_baseline_gives_file_line_and_cause() {
    let entry = "  - {id: crash/mid-frame, reason: Known.}\n";
    let contents = [
        "format: 1\nknown:\n  - id: crash/mid-frame\n".to_owned(),
        "format: 1\nknown:\n  - {id: crash/mid-farme, reason: Known.}\n".to_owned(),
        "format: 1\nknown:\n  - {id: crash/mid-frame, reason: Known., verdict: pass}\n".to_owned(),
        format!("format: 1\nknown:\n{entry}{entry}"),
        format!("format: 1\nsubject: hermes\nknown:\n{entry}"),
    ];
    normalised(&errors("known.yaml", "certify --baseline known.yaml", &contents), |text| {
        insta::assert_snapshot!("bad_baselines", text)
    });
}

#[test]
fn a_scenario_saved_on_windows_reads_like_a_clean_one() {
    let clean = scenario(&format!("{SERVERS}{GOOD_STEPS}"));
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let show =
        |bytes: &[u8]| Sandbox::new().write("my/rule.yaml", bytes).run("show my/rule.yaml").stdout;
    assert!(show(clean.as_bytes()).contains("Rule      A rule"));
    assert_eq!(
        [show(saved.as_bytes()), show(&utf16)],
        [show(clean.as_bytes()), show(clean.as_bytes())]
    );
}

#[test]
fn files_past_the_limits_are_refused() {
    let laughs: String = (1..12)
        .map(|level| {
            format!("a{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "))
        })
        .collect();
    for (content, cause) in [
        ("#".repeat(2 << 20), "larger than the limit"),
        (format!("format: 1\na0: &a0 [x]\n{laughs}"), "big.yaml:"),
    ] {
        let run = Sandbox::new().write("big.yaml", content).run("certify big.yaml");
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_report_that_cannot_be_saved_is_refused_before_the_run() {
    let run = Sandbox::new().write("file", "").run("certify --json file/report.json");
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("cannot write file/report.json"), "{run:?}");
}

#[test]
fn a_report_never_overwrites_the_baseline() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("known.yaml", "format: 1")
        .run("certify --baseline known.yaml --json ./known.yaml");
    assert_eq!((run.status, sandbox.read("known.yaml").as_str()), (2, "format: 1"));
}

#[test]
fn a_subject_that_is_not_installed_says_how_to_install_it() {
    let run = Sandbox::new().run("certify --subject hermes");
    assert!(
        run.status == 2 && run.stderr.contains("touchstone subjects install hermes"),
        "{run:?}"
    );
}

#[test]
fn a_first_timers_mistake_gets_the_cure() {
    let sandbox = Sandbox::new();
    let template = "files:\n  config: |\n    one\n    {{ servers.items() }}";
    sandbox.write("me.yaml", format!("format: 1\nname: me\ncommand: [sh]\n{template}\n")).write(
        "my/own.yaml",
        scenario("servers: {s: {script: [{when: call, do: crash}]}}\nsteps: []"),
    );
    for (arguments, words) in [
        ("certify me.yaml", "put --subject before it"),
        ("certify --subject me", "did you mean `me.yaml`?"),
        ("certify --subject me.yaml", "me.yaml:7: bad template"),
        ("certify my/own", "did you mean `my/own.yaml`?"),
        ("certify crsh", "did you mean the area `crash`?"),
        ("show my/own.yaml", "this word needs a value"),
        ("subjects new me", "me.yaml is there already"),
    ] {
        let run = sandbox.run(arguments);
        assert!(run.status == 2 && run.stderr.contains(words), "{arguments}: {run:?}");
    }
}
