//! A tool's outcome as the JSON that Hermes gives its model.

use std::fmt;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::media::MediaCache;
use super::{RawOutcome, RawResult, ToolError};
use crate::json::{self, RawJson};

/// `{"result": ...}` or `{"error": ...}`. It displays as JSON, with each number as the tool wrote
/// it.
pub(crate) enum Reply {
    Error(String),
    Text(String, Option<RawJson>),
    Structured(RawJson),
}

impl Reply {
    pub(super) fn into_value(self) -> Value {
        let parse =
            |data: RawJson| json::to_value(data.as_str()).unwrap_or_else(|_| data.as_str().into());
        let (key, value, structured) = match self {
            Self::Error(text) => ("error", text.into(), None),
            Self::Text(text, structured) => ("result", text.into(), structured),
            Self::Structured(data) => ("result", parse(data), None),
        };
        let mut reply = Map::from_iter([(key.to_owned(), value)]);
        reply.extend(structured.map(|data| ("structuredContent".to_owned(), parse(data))));
        reply.into()
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compact = |data: &RawJson| json::compact(data.as_str());
        match self {
            Self::Error(text) => write!(f, r#"{{"error":{}}}"#, json::quote(text)),
            Self::Text(text, None) => write!(f, r#"{{"result":{}}}"#, json::quote(text)),
            Self::Text(text, Some(data)) => {
                let (text, data) = (json::quote(text), compact(data));
                write!(f, r#"{{"result":{text},"structuredContent":{data}}}"#)
            }
            Self::Structured(data) => write!(f, r#"{{"result":{}}}"#, compact(data)),
        }
    }
}

/// Joins the blocks of a result into one text. Binary parts are saved in `media`.
pub(super) async fn render(outcome: RawOutcome, media: Option<Arc<MediaCache>>) -> Reply {
    let result = match outcome {
        Ok(result) => result,
        Err(error) => return Reply::Error(ToolError::from(error).to_string()),
    };
    let (content, mut is_text) = (result.content.as_str(), true);
    let note_kind = |block| is_text &= json::field(block, "type") == Some("\"text\"");
    if content.len() < json::LARGE_MESSAGE_BYTES
        && json::for_each_item(content, note_kind).is_ok()
        && is_text
    {
        return render_result(result, None);
    }
    // Decoding and writing a large image must not hold up other calls.
    let rendered = tokio::task::spawn_blocking(move || render_result(result, media.as_deref()));
    rendered.await.unwrap_or_else(|_| {
        Reply::Error("The tool ran, but its result could not be read.".to_owned())
    })
}

fn render_result(result: RawResult, media: Option<&MediaCache>) -> Reply {
    let mut parts = Vec::new();
    let _ = json::for_each_item(result.content.as_str(), |it| parts.push(render_block(it, media)));
    let text = parts.join("\n");
    match (result.is_error == Some(true), result.structured) {
        (true, _) if !text.is_empty() => Reply::Error(text),
        (true, Some(structured)) => Reply::Error(json::compact(structured.as_str())),
        (true, None) => Reply::Error("The tool failed and gave no reason.".to_owned()),
        (false, Some(structured)) if text.is_empty() => Reply::Structured(structured),
        (false, structured) => Reply::Text(text, structured),
    }
}

fn render_block(block: &str, media: Option<&MediaCache>) -> String {
    if let Ok([Some("\"text\""), Some(text)]) = json::fields(block, ["type", "text"]) {
        return json::string(text).unwrap_or_default().into_owned();
    }
    let block = json::to_rounded_value(block).unwrap_or_default();
    let (kind, part) =
        (block["type"].as_str().unwrap_or_default(), block.get("resource").unwrap_or(&block));
    if let Some(base64) = part["data"].as_str().or(part["blob"].as_str()) {
        return match media.map(|media| media.store(base64)) {
            Some(Ok(path)) => format!("MEDIA:{}", path.display()),
            Some(Err(error)) => format!("[the {kind} in this result is left out: {error}]"),
            None => format!("[the {kind} in this result is left out: there is no media cache]"),
        };
    }
    let keys = ["uri", "name", "mimeType", "description"];
    let facts = Vec::from_iter(keys.iter().filter_map(|key| part[key].as_str()));
    let label = format!("[{}: {}]", kind.replace('_', " "), facts.join(", "));
    part["text"].as_str().map_or_else(|| label.clone(), |text| format!("{label}\n{text}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn every_kind_of_content_reaches_the_model() {
        let folder = tempfile::tempdir().unwrap();
        let result = json!({"structuredContent": {"rows": 2}, "content": [
            {"type": "text", "text": "Done."},
            {"type": "image", "mimeType": "image/jpeg", "data": "iVBORw0KGgo="},
            {"type": "audio", "mimeType": "audio/wav", "data": "?"},
            {"type": "resource_link", "uri": "file:///a.csv", "name": "a.csv"},
            {"type": "resource", "resource": {"uri": "note://1", "text": "A note."}},
            {"type": "resource", "resource": {"uri": "file:///../../etc/b.pdf", "blob": "JVBERi0="}},
        ]});
        let media = Arc::new(MediaCache::new(folder.path().to_owned()));
        let result: rmcp::model::CallToolResult = serde_json::from_value(result).unwrap();
        let reply = render(Ok(result.into()), Some(media)).await.into_value();
        assert_eq!(reply["structuredContent"], json!({"rows": 2}));
        insta::assert_snapshot!(
            reply["result"].as_str().unwrap().replace(folder.path().to_str().unwrap(), "CACHE")
        );
    }
}
