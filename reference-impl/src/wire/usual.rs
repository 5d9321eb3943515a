//! Reads the two usual replies in one pass. rmcp copies a message into a tree and tries some twenty
//! types on that, which costs more than all the rest of a call.

use rmcp::model::{
    CallToolResult, ContentBlock, JsonRpcVersion2_0, ListToolsResult, MetaObject, RequestId,
    ResultType, ServerJsonRpcMessage, ServerResult, Tool,
};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

// Any other key leaves the message to rmcp, which may take it for another type.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    #[serde(rename = "jsonrpc")]
    _version: JsonRpcVersion2_0,
    id: RequestId,
    result: Fields,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Fields {
    result_type: Option<ResultType>,
    #[serde(rename = "_meta")]
    meta: Option<MetaObject>,

    content: Option<Vec<ContentBlock>>,
    #[serde(default, deserialize_with = "even_null")]
    structured_content: Option<Value>,
    is_error: Option<bool>,

    tools: Option<Vec<Tool>>,
    next_cursor: Option<String>,
    // Lists are not cached.
    #[serde(rename = "ttlMs")]
    _lifetime: Option<IgnoredAny>,
    #[serde(rename = "cacheScope")]
    _scope: Option<IgnoredAny>,
}

fn even_null<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(value).map(Some)
}

/// A sound result of `tools/call` or `tools/list`, or `None` for anything else.
pub(super) fn reply(line: &[u8]) -> Option<ServerJsonRpcMessage> {
    let Reply { id, result: fields, .. } = serde_json::from_slice(line).ok()?;
    let Fields { result_type, meta, structured_content, is_error, next_cursor, .. } = fields;
    if result_type.as_ref().is_some_and(|kind| !kind.is_complete()) {
        return None;
    }
    let result = match (fields.content, fields.tools) {
        (Some(content), _) => {
            let mut result = CallToolResult::success(content);
            (result.result_type, result.meta) = (result_type, meta);
            (result.structured_content, result.is_error) = (structured_content, is_error);
            ServerResult::CallToolResult(result)
        }
        (None, tools) => ServerResult::ListToolsResult(ListToolsResult {
            result_type,
            meta,
            next_cursor,
            ..ListToolsResult::with_all_items(tools?)
        }),
    };
    Some(ServerJsonRpcMessage::response(result, id))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn line(result: &Value) -> Vec<u8> {
        json!({"result": result, "id": 7, "jsonrpc": "2.0"}).to_string().into_bytes()
    }

    #[test]
    fn it_reads_what_rmcp_reads() {
        let text = json!({"type": "text", "text": "a\n\"é", "annotations": {"priority": 0.5}});
        let image = json!({"type": "image", "data": "AA==", "mimeType": "image/png"});
        let tool = json!({"name": "a", "inputSchema": {"type": "object"}, "novel": 1});
        for result in [
            json!({"content": []}),
            json!({"content": [text, image], "isError": true, "_meta": {"a": 1}}),
            json!({"content": [], "structuredContent": null, "resultType": "complete"}),
            json!({"structuredContent": {"n": 1.5}, "content": [text], "isError": null}),
            json!({"tools": [tool], "nextCursor": "", "_meta": {"a": 1}}),
        ] {
            let theirs: ServerJsonRpcMessage = serde_json::from_slice(&line(&result)).unwrap();
            assert_eq!(format!("{:?}", reply(&line(&result)).unwrap()), format!("{theirs:?}"));
        }
    }

    #[test]
    fn what_may_be_another_type_is_left_to_rmcp() {
        for result in [
            json!({}),
            json!({"content": [], "resultType": "input_required"}),
            json!({"content": [{"type": "hologram"}]}),
            json!({"tools": [{"name": "no schema"}]}),
            json!({"tools": [], "protocolVersion": "2025-11-25"}),
        ] {
            assert!(reply(&line(&result)).is_none(), "{result}");
        }
    }
}
