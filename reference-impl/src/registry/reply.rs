//! A tool's outcome as the JSON that Hermes gives its model.

use serde_json::{Value, json};

use super::Outcome;

pub(super) fn render(outcome: Outcome) -> Value {
    let result = match outcome {
        Ok(result) => result,
        Err(error) => return json!({"error": error.to_string()}),
    };
    let texts: Vec<&str> =
        result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
    let text = texts.join("\n");
    match result.structured_content {
        _ if result.is_error == Some(true) && text.is_empty() => {
            json!({"error": "The tool failed and gave no reason."})
        }
        _ if result.is_error == Some(true) => json!({"error": text}),
        Some(structured) if text.is_empty() => json!({"result": structured}),
        Some(structured) => json!({"result": text, "structuredContent": structured}),
        None => json!({"result": text}),
    }
}
