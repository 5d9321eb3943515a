//! Reads a server's reply to `tools/call` as a tool result. It replaces malformed content blocks,
//! and redacts secrets from error results.

use std::borrow::Cow;

use rmcp::model::ContentBlock;
use touchstone_support::text::clip;

use crate::config::secrets::Redactor;
use crate::json::{self, Editor, RawJson};
use crate::registry::{RawResult, text_block};

/// A note can be far longer than the block that it stands for.
const MAX_NOTES: usize = 100;

/// `None` if the answer is no tool result at all.
pub(super) fn read(answer: &RawJson, redactor: &Redactor) -> Option<RawResult> {
    if let Some(result) = only_text(answer) {
        return Some(result);
    }
    let (mut content, mut structured, mut flag, mut others) = (None, None, None, String::new());
    let (mut is_complete, mut has_unknown) = (true, false);
    answer.as_str().starts_with('{').then_some(())?;
    for (key, value) in json::members(answer.as_str()) {
        match (&*json::string(key).unwrap_or_default(), value) {
            ("structuredContent", _) => structured = Some(answer.part(value)),
            ("content" | "isError" | "resultType", "null") => {}
            ("content", _) => content = Some(value),
            ("isError", _) => flag = Some(value),
            ("resultType", _) => is_complete = value == "\"complete\"",
            ("_meta", _) if !value.starts_with('{') => {}
            (name, _) => {
                has_unknown |= name != "_meta";
                others.extend([",", key, ":", value]);
            }
        }
    }
    let is_text = |blocks: &str| blocks.starts_with('[') && json::items(blocks).all(is_plain_text);
    let may_have_links = !content.is_none_or(is_text);
    let content = match content {
        _ if !is_complete => return None,
        Some(content) if may_have_links => repair_blocks(answer.part(content))?,
        Some(content) => answer.part(content),
        None if structured.is_some() || flag.is_some() || !has_unknown => RawJson::new("[]"),
        None => return None,
    };
    // A flag of the wrong type is more likely meant as a failure than as a success.
    let is_error = flag.map(|flag| !matches!(flag, "false" | "\"false\"" | "0"));
    if is_error != Some(true) {
        return Some(RawResult { content, may_have_links, structured, is_error, others });
    }
    let content = content.edited_by(|editor| {
        json::items(content.as_str()).for_each(|block| redact_block(block, redactor, editor));
    });
    if let Cow::Owned(redacted) = redactor.redact_json(&others) {
        others = redacted;
    }
    let structured = structured.map(|data| redact(data, redactor));
    Some(RawResult { content, may_have_links, structured, is_error, others })
}

/// The commonest result, a success with one text, read in one pass over it.
fn only_text(answer: &RawJson) -> Option<RawResult> {
    let members = answer.as_str().strip_prefix(r#"{"content":"#)?.strip_suffix('}')?;
    let flagged = members.strip_suffix(r#","isError":false"#);
    let content = flagged.unwrap_or(members);
    let text = content.strip_prefix(r#"[{"type":"text","text":"#)?.strip_suffix("}]")?;
    json::is_one_string(text).then(|| RawResult {
        content: answer.part(content),
        may_have_links: false,
        structured: None,
        is_error: flagged.map(|_| false),
        others: String::new(),
    })
}

/// A value that holds no secret is not copied.
pub(super) fn redact(value: RawJson, redactor: &Redactor) -> RawJson {
    value.edited_by(|editor| redactor.redact_within(value.as_str(), editor))
}

/// Replaces each invalid block with text. The call has run, so one bad block must not cost the
/// caller all the others.
fn repair_blocks(content: RawJson) -> Option<RawJson> {
    content.as_str().starts_with('[').then_some(())?;
    let (mut notes, all) = (0, content.as_str());
    let repaired = content.edited_by(|editor| {
        let mut earlier_end = 0;
        for block in json::items(all) {
            let end = json::span(all, block).end;
            let with_comma = &all[std::mem::replace(&mut earlier_end, end)..end];
            if is_valid_block(block) {
                continue;
            }
            let [kind, text] = json::pick(block, ["type", "text"]);
            let text = text.filter(|text| text.starts_with('"'));
            notes += usize::from(text.is_none());
            let note =
                || format!("[unreadable content of type {}]", clip(kind.unwrap_or("null"), 100));
            match (text, notes) {
                (Some(text), _) => {
                    editor.replace(block, &format!(r#"{{"type":"text","text":{text}}}"#))
                }
                (None, ..MAX_NOTES) => editor.replace(block, &text_block(&note())),
                (None, MAX_NOTES) => {
                    editor.replace(block, &text_block("[more unreadable content]"))
                }
                (None, _) => editor.replace(with_comma, ""),
            }
        }
    });
    Some(repaired)
}

/// Whether rmcp could read the block, which is valid JSON. Large fields and `_meta` are blanked
/// first, and not decoded.
pub(super) fn is_valid_block(block: &str) -> bool {
    fn outline(object: &str) -> String {
        let mut outlined = String::new();
        for (key, value) in json::members(object) {
            let value = match &*json::string(key).unwrap_or_default() {
                "text" | "data" | "blob" if value.starts_with('"') => "\"\"",
                "_meta" if value.starts_with('{') => continue,
                "resource" if value.starts_with('{') => &outline(value),
                "type" | "text" | "data" | "blob" | "_meta" | "annotations" | "mimeType"
                | "uri" | "name" | "title" | "description" | "size" | "icons" | "resource" => value,
                _ => continue,
            };
            outlined.extend([",", key, ":", value]);
        }
        json::object_of(outlined)
    }
    is_plain_text(block) || serde_json::from_str::<ContentBlock>(&outline(block)).is_ok()
}

/// Whether it is the usual block, with a type and a text and nothing else.
fn is_plain_text(block: &str) -> bool {
    let bit_of = |(key, value): (&str, &str)| match key {
        "\"type\"" => (value == "\"text\"").then_some(1),
        "\"text\"" => value.starts_with('"').then_some(2),
        _ => None,
    };
    json::members(block).try_fold(0, |seen, member| Some(seen | bit_of(member)?)) == Some(3)
}

fn redact_block(block: &str, redactor: &Redactor, editor: &mut Editor<'_>) {
    for (key, value) in json::members(block) {
        match &*json::string(key).unwrap_or_default() {
            // These say what the block is, or hold binary data.
            "type" | "mimeType" | "annotations" | "data" | "blob" => {}
            "resource" if value.starts_with('{') => redact_block(value, redactor, editor),
            _ => redactor.redact_within(value, editor),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unreadable_blocks_get_a_limited_number_of_notes_and_cost_no_text() {
        let junk = "0, ".repeat(2 * MAX_NOTES);
        let answer = RawJson::new(format!(r#"{{"content":[{junk}{{"text":"kept"}}, 0]}}"#));
        let content = read(&answer, &Redactor::default()).unwrap().content;
        let blocks: Vec<serde_json::Value> = serde_json::from_str(content.as_str()).unwrap();
        let last = Vec::from_iter(blocks[MAX_NOTES - 1..].iter().map(|block| &block["text"]));
        assert_eq!(last, ["[more unreadable content]", "kept"]);
    }

    #[test]
    fn a_result_that_only_begins_and_ends_like_one_text_is_read_in_full() {
        let answer = r#"{"content":[{"type":"text","text":"a"}],"isError":true,"b":[{"c":"d"}]}"#;
        assert_eq!(read(&RawJson::new(answer), &Redactor::default()).unwrap().is_error, Some(true));
    }

    #[test]
    fn an_odd_error_keeps_its_text_and_loses_its_secrets() {
        let redactor = Redactor::new(&[("API_KEY".to_owned(), "text".to_owned())]);
        let answer = r#"{
            "isError": "true",
            "content": [{"type": "text", "text": "bad text", "annotations": {"audience": ["model"]}}],
            "structuredContent": {"password": "plain", "user": 25000000000000000001},
            "novel": "text"
        }"#;
        assert_eq!(
            read(&RawJson::new(answer), &redactor).unwrap().into_frame(false).into_text(),
            r#"{"content":[{"type":"text","text":"bad [REDACTED]"}],"structuredContent":{"password":"[REDACTED]","user":25000000000000000001},"isError":true,"novel":"[REDACTED]"}"#
        );
    }
}
