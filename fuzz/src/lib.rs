//! What must hold of each parser, whatever its input. A target panics when it does not.

use std::fs;
use std::path::{Path, PathBuf};

use hermes_ref::{Config, Home, internals};
use mcp_touchstone::{Subject, Suite};
use serde_json::{Map, Value};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use touchstone_fixtures::home::DIRECTORY;
use touchstone_fixtures::model::Api;

pub type Target = fn(&[u8]);

/// Each has a folder of this name in `corpus`.
pub const TARGETS: [(&str, Target); 7] = [
    ("frames", frames),
    ("events", events),
    ("schema", schema),
    ("target", target),
    ("config", config),
    ("scenario", scenario),
    ("subject", subject),
];

fn frames(input: &[u8]) {
    // Small, so that some inputs pass it. Far past it the reader gives up, at the end of some read.
    const LIMIT: usize = 700;
    let input = &input[..input.len().min(4 * LIMIT)];
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let in_chunks_of = |size| {
        let (mut writer, reader) = tokio::io::duplex(size);
        let write = async move { writer.write_all(input).await };
        runtime.block_on(async { tokio::join!(internals::frames(reader, LIMIT), write).0 })
    };
    assert_eq!(in_chunks_of(13), in_chunks_of(1 << 16), "the size of the reads matters");

    let text = String::from_utf8_lossy(input);
    let mended = internals::repair_json(&text);
    assert!(
        serde_json::from_str::<Value>(&text).is_err() || mended == text,
        "sound JSON was changed"
    );
}

fn events(input: &[u8]) {
    let whole = internals::events([input].into_iter());
    for size in [1, 3] {
        assert_eq!(internals::events(input.chunks(size)), whole, "the size of the chunks matters");
    }
}

fn schema(input: &[u8]) {
    let Ok(given) = serde_json::from_slice::<Map<String, Value>>(input) else { return };
    let names = |schema: &Map<String, Value>| {
        let parameters = schema.get("properties").and_then(Value::as_object);
        Vec::from_iter(parameters.into_iter().flat_map(|all| all.keys().cloned()))
    };
    let (mut repaired, mut fitted) = (given.clone(), given.clone());
    internals::repair_schema(&mut repaired);
    internals::fit_schema(&mut fitted);
    for result in [&repaired, &fitted] {
        assert!(
            names(&given).iter().all(|name| names(result).contains(name)),
            "a parameter is lost"
        );
    }
    let fitted = Value::from(fitted);
    assert_eq!(Api::Chat.objection_to_schema(&fitted), None, "of {fitted}");
}

fn target(input: &[u8]) {
    let Ok(target) = str::from_utf8(input) else { return };
    let directory = write("channel_directory.json", DIRECTORY.as_bytes());
    if let Some(chat) = internals::chat_of(&home_of(&directory), target) {
        let is_known = DIRECTORY.contains(&format!("\"id\": \"{chat}"));
        assert!(!chat.is_empty() && (is_known || target.contains(&chat)), "it goes to {chat:?}");
    }
}

/// A NUL separates `config.yaml` from `.env`.
fn config(input: &[u8]) {
    let mut parts = input.splitn(2, |byte| *byte == 0);
    let file = write("config.yaml", parts.next().unwrap_or_default());
    write(".env", parts.next().unwrap_or_default());
    let problems = Config::load(&home_of(&file)).map_or_else(|error| vec![error], |it| it.problems);
    problems.iter().for_each(|problem| assert_harmless(&problem.to_string()));
}

fn scenario(input: &[u8]) {
    match Suite::default().select(&[write("scenario.yaml", input).display().to_string()]) {
        Ok(suite) => assert!(!suite.cases().is_empty(), "it runs nowhere"),
        Err(error) => assert_harmless(&error.report()),
    }
}

fn subject(input: &[u8]) {
    if let Err(error) = Subject::find(&write("subject.yaml", input).display().to_string()) {
        assert_harmless(&error.report());
    }
}

/// Asserts that an error is not empty and holds no control character.
fn assert_harmless(error: &str) {
    assert!(!error.trim().is_empty());
    let is_control = |character: char| character.is_control() && !"\n\t".contains(character);
    // The only escape sequences allowed are our own colours.
    let plain = error.split("\x1b[").enumerate().map(|(index, part)| match index {
        0 => part,
        _ => part
            .trim_start_matches(|it: char| it.is_ascii_digit() || it == ';')
            .strip_prefix('m')
            .unwrap_or("\x1b"),
    });
    assert!(!String::from_iter(plain).contains(is_control), "a control character is in {error:?}");
}

fn write(name: &str, content: &[u8]) -> PathBuf {
    thread_local! {
        static FOLDER: TempDir = tempfile::tempdir().unwrap();
    }
    let path = FOLDER.with(|folder| folder.path().join(name));
    fs::write(&path, content).unwrap();
    path
}

fn home_of(file: &Path) -> Home {
    Home::at(file.parent().unwrap())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The corpus has the seeds, and every input that has broken a parser.
    #[test]
    fn the_corpus_breaks_no_parser() {
        for (name, target) in TARGETS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
            let files =
                Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
            assert!(!files.is_empty(), "{name} has no seed");
            for file in files {
                let input = fs::read(&file).unwrap();
                assert!(std::panic::catch_unwind(|| target(&input)).is_ok(), "{}", file.display());
            }
        }
    }
}
