//! Text from a subject, or from a JSON report, stays text.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::made_up::{holding, report};
use crate::sandbox::{Sandbox, reference_with};

const HOSTILE: &str = "</script><script>alert(1)</script><!-- a|b \\| `` ```\n# x\n\n[link](http://localhost/) \
    www.localhost ![i](x) @ann #1 *b* _i_ &amp; :+1: $x$ \x1b[2J\r\u{202e}\u{200f}\u{ffff}]]>\" onload=\"";

fn assert_inert(output: &str) {
    let unsafe_characters = ['\x1b', '\r', '\u{202e}', '\u{200f}', '\u{ffff}'];
    assert!(!output.contains(unsafe_characters), "{output:?}");
}

fn hostile_report() -> Value {
    let mut report = report(HOSTILE, &["a/b stdio fail"]);
    let diagram = json!({"from": HOSTILE, "to": HOSTILE});
    let event =
        json!({"at": 1, "actor": HOSTILE, "text": HOSTILE, "proves": true, "diagram": diagram});
    for key in ["version", "calls_itself", "role"] {
        report["subject"][key] = HOSTILE.into();
    }
    report["subject"]["config"] = json!({"command": [HOSTILE], "files": {HOSTILE: HOSTILE}});
    report["suite"]["version"] = HOSTILE.into();
    report["run"]["profile"] = HOSTILE.into();
    report["run"]["left_out"] = json!([{"by": "transport", "value": HOSTILE, "scenarios": {}}]);
    let result = &mut report["results"][0];
    for key in ["id", "title", "transport", "revision", "rerun"] {
        result[key] = HOSTILE.into();
    }
    result["finding"] =
        json!({"expected": HOSTILE, "happened": HOSTILE, "stderr": [HOSTILE], "evidence": [event]});
    report
}

fn sandbox() -> Sandbox {
    holding(&[("bad.json", &hostile_report()), ("good.json", &report("host", &["a/b sse pass"]))])
}

#[test]
fn in_markdown() {
    let run = sandbox().run("report bad.json good.json");
    assert_inert(&(run.stdout.clone() + &run.stderr));
    let (mut in_block, mut headings) = (false, 0);
    for event in Parser::new_ext(&run.stdout, Options::all()) {
        match event {
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::Strong)
            | Event::InlineHtml(_)
            | Event::InlineMath(_) => panic!("{event:?} in {}", run.stdout),
            Event::Html(html) => assert!(html.contains("details>") && !html.contains("script")),
            Event::Start(Tag::Heading { .. }) => headings += 1,
            Event::Start(Tag::CodeBlock(_)) => in_block = true,
            Event::End(_) => in_block = false,
            // GitHub makes links of these anywhere but in code.
            Event::Text(text) if !in_block => {
                assert!(!["@", "#", "://", "www.", ":+1:"].iter().any(|it| text.contains(it)))
            }
            _ => {}
        }
    }
    assert_eq!(headings, 9, "five sections, two areas and two subjects");
    let cells = |line: &str| line.replace("\\|", "").matches('|').count();
    for table in run.stdout.split("\n\n").filter(|block| block.starts_with('|')) {
        assert!(table.lines().all(|line| cells(line) == cells(table.lines().nth(1).unwrap())));
    }
}

#[test]
fn in_html() {
    let sandbox = sandbox();
    for reports in ["bad.json", "bad.json good.json"] {
        assert_eq!(sandbox.run(&format!("report {reports} --html out.html")).status, 0);
        let page = sandbox.read("out.html");
        assert_inert(&page);
        assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (2, 2));
        assert!(!page.contains("<!--") && !page.contains("\" onload=\""), "{page}");
    }
}

#[test]
fn in_the_terminal() {
    let sandbox = sandbox();
    // With colour off, our own output would have escapes stripped whether or not we spelt them out.
    let mut command = sandbox.command("report --changes good.json bad.json");
    let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("\\u{1b}[2J"), "{text}");
    assert_inert(&text.replace("\x1b[0m", "").replace("\x1b[1m", "").replace("\x1b[2m", ""));
}

#[test]
fn from_a_subject_file() {
    let sandbox = Sandbox::new();
    let text = json!(HOSTILE.replace('\u{ffff}', ""));
    let run = sandbox
        .write(
            "host.yaml",
            reference_with(&format!("version: {text}\nfeatures: [include]\nenv: {{A: {text}}}")),
        )
        .run("certify filter/include --subject host.yaml --junit out.xml --html out.html");
    assert!(run.status == 0 && run.stdout.contains("\\u{1b}[2J"), "{run:?}");
    assert_inert(&run.stdout);
    for report in ["out.xml", "out.html"].map(|file| sandbox.read(file)) {
        assert_inert(&report);
        assert!(report.contains("&lt;script&gt;alert") && !report.contains("<script>alert"));
    }
}
