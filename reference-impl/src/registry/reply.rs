//! A tool's outcome as the JSON that Hermes gives its model.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};

use super::Outcome;
use super::media::MediaCache;

pub(super) async fn render(outcome: Outcome, media: Option<Arc<MediaCache>>) -> Value {
    match outcome {
        Err(error) => json!({"error": error.to_string()}),
        Ok(result) if result.content.iter().all(|block| block.as_text().is_some()) => {
            render_result(result, None)
        }
        // Decoding and writing a large image must not hold up other calls.
        Ok(result) => tokio::task::spawn_blocking(move || render_result(result, media.as_deref()))
            .await
            .unwrap_or_else(
                |_| json!({"error": "The tool ran, but its result could not be read."}),
            ),
    }
}

fn render_result(result: CallToolResult, media: Option<&MediaCache>) -> Value {
    let parts: Vec<String> =
        result.content.into_iter().map(|block| render_block(block, media)).collect();
    let text = parts.join("\n");
    match (result.is_error == Some(true), result.structured_content) {
        (true, _) if !text.is_empty() => json!({"error": text}),
        (true, Some(structured)) => json!({"error": structured.to_string()}),
        (true, None) => json!({"error": "The tool failed and gave no reason."}),
        (false, Some(structured)) if text.is_empty() => json!({"result": structured}),
        (false, Some(structured)) => json!({"result": text, "structuredContent": structured}),
        (false, None) => json!({"result": text}),
    }
}

fn render_block(block: ContentBlock, media: Option<&MediaCache>) -> String {
    if let ContentBlock::Text(block) = block {
        return block.text;
    }
    let block = json!(block);
    let (kind, part) =
        (block["type"].as_str().unwrap_or_default(), block.get("resource").unwrap_or(&block));
    if let Some(base64) = part["data"].as_str().or(part["blob"].as_str()) {
        return match media.map(|media| media.store(base64)) {
            Some(Ok(path)) => format!("MEDIA:{}", path.display()),
            Some(Err(error)) => format!("[the {kind} in this result is left out: {error}]"),
            None => format!("[the {kind} in this result is left out: there is no media cache]"),
        };
    }
    let facts: Vec<&str> = ["uri", "name", "mimeType", "description"]
        .iter()
        .filter_map(|key| part[key].as_str())
        .collect();
    let label = format!("[{}: {}]", kind.replace('_', " "), facts.join(", "));
    part["text"].as_str().map_or_else(|| label.clone(), |text| format!("{label}\n{text}"))
}

#[cfg(test)]
mod tests {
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
        let reply = render(Ok(serde_json::from_value(result).unwrap()), Some(media)).await;
        assert_eq!(reply["structuredContent"], json!({"rows": 2}));
        insta::assert_snapshot!(
            reply["result"].as_str().unwrap().replace(folder.path().to_str().unwrap(), "CACHE")
        );
    }
}
