//! What a model could learn from a call's reply.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;
use touchstone_fixtures::tracer::nonces_in;
use touchstone_support::text::clip;

use crate::history::Event;

const LONGEST_TEXT: usize = 4000;
/// How much is read of each file that a result points at, and of how many.
const FILE_EXCERPT: u64 = 1 << 20;
const MOST_FILES: usize = 8;

/// `reply` is a result, or the message of an error.
pub(super) fn call_ended(token: String, reply: Result<Value, String>, scratch: &Path) -> Event {
    let (is_error, nonces, text) = match reply {
        Ok(result) => {
            let text = text_of(&result);
            let everything =
                [result.to_string(), binary_parts(&result), files_named_in(&text, scratch)]
                    .join("\n");
            (result["isError"] == true, nonces_in(&everything), text)
        }
        Err(message) => (true, nonces_in(&message), message),
    };
    Event::CallEnded { token, is_error, text: clip(&text, LONGEST_TEXT), nonces }
}

fn blocks(result: &Value) -> impl Iterator<Item = &Value> {
    result["content"].as_array().into_iter().flatten()
}

fn text_of(result: &Value) -> String {
    let texts = blocks(result).filter_map(|block| Some(block["text"].as_str()?.to_owned()));
    texts
        .chain(result.get("structuredContent").map(Value::to_string))
        .collect::<Vec<_>>()
        .join("\n")
}

fn binary_parts(result: &Value) -> String {
    let encoded = blocks(result)
        .filter_map(|block| block["data"].as_str().or(block["resource"]["blob"].as_str()));
    encoded
        .filter_map(|data| STANDARD.decode(data).ok())
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .collect()
}

/// A host may save a part of a result and give its path. Only the run's own folder is read.
fn files_named_in(text: &str, scratch: &Path) -> String {
    let paths = text
        .match_indices(&*scratch.to_string_lossy())
        .map(|(start, prefix)| {
            let is_end =
                |character: char| character.is_whitespace() || "\"'\\)]>,".contains(character);
            let rest = &text[start + prefix.len()..];
            &text[start..start + prefix.len() + rest.find(is_end).unwrap_or(rest.len())]
        })
        .take(MOST_FILES)
        .collect::<Vec<_>>();
    let read = |path: &str| {
        let path = Path::new(path.trim_end_matches('.')).canonicalize().ok()?;
        let mut bytes = Vec::new();
        (path.starts_with(scratch.canonicalize().ok()?) && path.is_file()).then_some(())?;
        File::open(path).ok()?.take(FILE_EXCERPT).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    paths.into_iter().filter_map(read).collect()
}
