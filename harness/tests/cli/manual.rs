//! The generated parts of the manual, and the help that the command gives.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn the_generated_pages_are_up_to_date() {
    for (arguments, file) in [
        ("list --markdown", "docs/catalogue.md"),
        ("schema scenario", "docs/schemas/scenario.json"),
        ("schema subject", "docs/schemas/subject.json"),
        ("schema baseline", "docs/schemas/baseline.json"),
        ("schema scenario --markdown", "docs/schemas/scenario.md"),
        ("schema subject --markdown", "docs/schemas/subject.md"),
        ("schema baseline --markdown", "docs/schemas/baseline.md"),
    ] {
        let is_current = Sandbox::new().run(arguments).stdout
            == fs::read_to_string(in_repository(file)).unwrap();
        assert!(is_current, "run `cargo run -- {arguments} > {file}`");
    }
}

#[test]
fn every_key_and_choice_has_a_description() {
    for kind in ["scenario", "subject", "baseline"] {
        let page = Sandbox::new().run(&format!("schema {kind} --markdown")).stdout;
        let bare = Vec::from_iter(page.lines().filter(|line| line.ends_with("|  |")));
        assert!(bare.is_empty(), "these fields or variants need a doc comment: {bare:#?}");

        let schema = Sandbox::new().run(&format!("schema {kind}")).stdout;
        let schema: Value = serde_json::from_str(&schema).unwrap();
        for (name, definition) in schema["definitions"].as_object().unwrap() {
            let title = definition["title"].as_str();
            let title = title.unwrap_or_else(|| panic!("{name} needs a `#[schemars(title)]`"));
            let sections = page.matches(&format!("## {title}\n")).count();
            assert_eq!(sections, 1, "{name} needs one section, with a title of its own");
        }
    }
}

/// Says what the schema of `kind` finds wrong with a document.
fn validator(kind: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let schema =
        serde_json::from_str(&Sandbox::new().run(&format!("schema {kind}")).stdout).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |document| schemas.validate(document, index).map_err(|error| format!("{error:#}"))
}

fn document(file: &Path) -> Value {
    let options = serde_saphyr::options! { strict_booleans: true };
    serde_saphyr::from_str_with_options(&fs::read_to_string(file).unwrap(), options).unwrap()
}

#[test]
fn every_shipped_file_fits_its_schema() {
    for (kind, folder, ending) in [
        ("scenario", "scenarios", ".yaml"),
        ("subject", "harness/subjects", "subject.yaml"),
        ("baseline", "harness/subjects", "baseline.yaml"),
    ] {
        let (validate, mut files) = (validator(kind), files_in(&in_repository(folder)));
        files.retain(|file| file.to_str().unwrap().ends_with(ending));
        assert!(files.len() > 10);
        for file in files {
            validate(&document(&file))
                .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        }
    }
}

#[test]
fn a_schema_refuses_the_usual_mistakes() {
    let host = "scenarios/crash/mid-call-runs-once.yaml";
    let (server, subject) =
        ("scenarios/bridge/send-to-a-name.yaml", "harness/subjects/reference/subject.yaml");
    for (kind, file, key, value) in [
        ("scenario", host, "format", json!(2)),
        ("scenario", host, "titel", json!("A rule")),
        ("scenario", host, "steps", json!([{"call": "s/t", "expect": "answerd"}])),
        (
            "scenario",
            host,
            "servers",
            json!({"s": {"script": [{"when": "list", "do": ["explode"]}]}}),
        ),
        ("scenario", host, "servers", json!({"s": {"tools": [{"nam": "t"}]}})),
        ("scenario", server, "steps", json!([{"control": "s/t"}])),
        ("subject", subject, "command", json!("my-host --stdio")),
        ("subject", subject, "timings", json!({"cooldwn": "1s"})),
        ("baseline", "harness/subjects/hermes/baseline.yaml", "known", json!([{"id": "a/b"}])),
    ] {
        let mut broken = document(&in_repository(file));
        broken[key] = value;
        assert!(validator(kind)(&broken).is_err(), "{}", broken[key]);
    }
}

/// The anchors of a page's headings, as GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let pages = files_in(&in_repository("docs")).into_iter().chain([in_repository("README.md")]);
    for page in pages.filter(|file| file.extension().is_some_and(|ending| ending == "md")) {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) =
                event
            else {
                continue;
            };
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor);
            let is_sound =
                link.contains("://") || target.exists() && (anchor.is_empty() || has_anchor());
            assert!(is_sound, "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let sandbox = Sandbox::new();
    let script = sandbox.run("completions bash").stdout;
    let help = sandbox.run("--help").stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = Vec::from_iter(lines.map_while(|line| line.split_whitespace().next()));
    assert!(commands.contains(&"certify"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        assert!(
            sandbox.run(&format!("{command} --help")).stdout.contains("Examples:"),
            "{command}"
        );
        assert!(script.contains(&format!("touchstone,{command})")), "{command}");
    }
}

#[test]
fn no_color_wins_over_a_terminal_that_has_colour() {
    let sandbox = Sandbox::new();
    let has_colour = |is_allowed: bool| {
        let mut command = sandbox.command("certify crash/mid-call-runs-once --first-expansion");
        if is_allowed {
            command.env_remove("NO_COLOR");
        }
        command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([has_colour(true), has_colour(false)], [true, false]);
}
