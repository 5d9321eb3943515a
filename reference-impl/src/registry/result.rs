//! A tool's result, kept as the JSON text that it came in, so that no number is rounded and a large
//! one is never parsed into a tree.

use rmcp::model::CallToolResult;
use serde_json::json;

use super::ToolError;
use crate::json::{self, RawJson};
use crate::rpc::{Frame, RpcError};

/// What a tool returns. A tool's own failure is a result with `is_error` set; `Err` is the host's.
pub type Outcome = Result<CallToolResult, ToolError>;
pub(crate) type RawOutcome = Result<RawResult, NoResult>;

/// Why a request to a server has no final result.
#[derive(Debug)]
pub(crate) enum NoResult {
    Failed(ToolError),
    /// The server's own error, with its secrets hidden.
    Rejected {
        server: String,
        error: RpcError,
    },
    /// A task, or a request for input. Only a gateway's client that can go on with it gets this.
    Interim(RawJson),
}

impl From<ToolError> for NoResult {
    fn from(error: ToolError) -> Self {
        Self::Failed(error)
    }
}

impl From<NoResult> for ToolError {
    fn from(cause: NoResult) -> Self {
        match cause {
            NoResult::Failed(error) => error,
            NoResult::Rejected { server, error: RpcError { code, mut message, data, .. } } => {
                message.extend(data.map(|data| format!(" (data: {data:?})")));
                Self::Rejected { server, code: code.0, message }
            }
            NoResult::Interim(_) => Self::Failed("it has given no final result".to_owned()),
        }
    }
}

pub(crate) struct RawResult {
    /// An array of valid blocks.
    pub(crate) content: RawJson,
    /// Whether a server has written it, and it is more than text.
    pub(crate) may_have_links: bool,
    pub(crate) structured: Option<RawJson>,
    pub(crate) is_error: Option<bool>,
    /// `_meta` and any unknown members, each with a comma before it.
    pub(crate) others: String,
}

impl RawResult {
    pub(crate) fn success(content: RawJson) -> Self {
        Self {
            content,
            may_have_links: false,
            structured: None,
            is_error: Some(false),
            others: String::new(),
        }
    }

    pub(crate) fn text(text: &str) -> Self {
        Self::success(RawJson::new(format!("[{}]", text_block(text))))
    }

    pub(crate) fn error(text: &str) -> Self {
        Self { is_error: Some(true), ..Self::text(text) }
    }

    /// Makes `structuredContent` the first text block, unless that holds it already. A `note` goes
    /// before it.
    pub(crate) fn move_structured_to_text(&mut self, note: Option<&str>) {
        let first = json::items(self.content.as_str()).next();
        let first = first.and_then(|block| json::string(json::member(block, "text")?));
        let taken = self.structured.take();
        let is_new = |data: &&str| !first.as_deref().is_some_and(|it| has_same_tokens(it, data));
        let data = taken.as_ref().map(RawJson::as_str).filter(is_new);
        let rest = self.content.as_str()[1..].trim_start();
        // With room for escapes, so that it is not copied as it grows.
        let mut content = Frame::with_capacity(2 * data.map_or(0, str::len) + rest.len());
        for (index, text) in note.into_iter().chain(data).enumerate() {
            content.text(if index == 0 { "[" } else { "," });
            content.text(r#"{"type":"text","text":"#).string(text).text("}");
        }
        if content.len() > 0 {
            content.text(if rest == "]" { "" } else { "," }).text(rest);
            self.content = RawJson::new(content.into_text());
        }
    }

    /// The result for a client of either era. Revision 2026-07-28 has a `resultType`, and earlier
    /// ones allow only an object as `structuredContent`.
    pub(crate) fn into_frame(mut self, is_modern: bool) -> Frame {
        if !is_modern && self.structured.as_ref().is_some_and(|it| !it.as_str().starts_with('{')) {
            self.move_structured_to_text(None);
        }
        let mut frame = Frame::new(if is_modern { r#"{"resultType":"complete","# } else { "{" });
        frame.text(r#""content":"#).json(&self.content);
        if let Some(structured) = &self.structured {
            frame.text(r#","structuredContent":"#).json(structured);
        }
        frame.text(match self.is_error {
            Some(true) => r#","isError":true"#,
            Some(false) => r#","isError":false"#,
            None => "",
        });
        frame.owned(self.others).text("}");
        frame
    }

    pub(super) fn into_typed(self) -> Outcome {
        let text = self.into_frame(true).into_text();
        // A field that rmcp has a number for, such as `priority`, cannot take a string of digits.
        json::to_value(&text)
            .and_then(serde_json::from_value)
            .or_else(|_| json::to_rounded_value(&text).and_then(serde_json::from_value))
            .map_err(|error| {
                ToolError::Failed(format!("it ran, but its result cannot be read ({error})"))
            })
    }
}

fn has_same_tokens(one: &str, other: &str) -> bool {
    json::tokens(one).map(|(_, token)| token).eq(json::tokens(other).map(|(_, token)| token))
}

impl From<CallToolResult> for RawResult {
    fn from(result: CallToolResult) -> Self {
        let meta = result.meta.map(|meta| format!(r#","_meta":{}"#, json!(meta)));
        Self {
            content: RawJson::from(&json!(result.content)),
            may_have_links: false,
            structured: result.structured_content.as_ref().map(RawJson::from),
            is_error: result.is_error,
            others: meta.unwrap_or_default(),
        }
    }
}

pub(crate) fn text_block(text: &str) -> String {
    format!(r#"{{"type":"text","text":{}}}"#, json::quote(text))
}
