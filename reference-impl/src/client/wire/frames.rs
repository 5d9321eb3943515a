//! Decodes what a server sends into messages. Dropping a reply would leave its caller waiting for
//! the whole timeout, so a malformed one is repaired if it can be, and otherwise fails its request.

use std::io;

use rmcp::ErrorData;
use rmcp::model::{
    CustomRequest, CustomResult, ErrorCode, JsonRpcMessage, JsonRpcVersion2_0, RequestId,
    ServerJsonRpcMessage, ServerNotification, ServerRequest, ServerResult,
};
use serde::de::Error as _;
use serde_json::{Value, from_str};
use tokio::io::AsyncRead;
use tokio::task::{JoinHandle, spawn_blocking};

use super::lines::{ID_WINDOW_BYTES, Line, LineReader};
use super::progress::keep_digits;
use crate::client::server_requests::{ELICITATION, SAMPLING};
use crate::json::{self, LARGE_MESSAGE_BYTES, MAX_DEPTH, RawJson, offload_if_large};

/// The code of an error that the client makes up in place of a reply that cannot be used.
pub(super) const UNUSABLE: ErrorCode = ErrorCode(i32::MIN);
/// The code of an error that stands for an HTTP 4xx status, after which the call may have run.
pub(super) const DECLINED: ErrorCode = ErrorCode(i32::MIN + 1);

/// Reads one message from each line of a server's stdout.
pub(crate) struct FrameReader<R> {
    lines: LineReader<R>,
    limit: usize,
    /// A large line on its blocking thread. It is kept here so that `next` is cancel-safe.
    decoding: Option<JoinHandle<Option<ServerJsonRpcMessage>>>,
}

impl<R: AsyncRead + Unpin> FrameReader<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { lines: LineReader::new(input, limit, 4 * limit), limit, decoding: None }
    }

    /// The next message. An error means that the input has ended, or that a line never does.
    pub(crate) async fn next(&mut self) -> io::Result<ServerJsonRpcMessage> {
        loop {
            if let Some(decoding) = &mut self.decoding {
                let decoded = decoding.await;
                self.decoding = None;
                if let Ok(Some(message)) = decoded {
                    return Ok(message);
                }
            }
            let Line { bytes: line, is_too_long } = self.lines.next().await?;
            let message = if is_too_long {
                fail_request(&line, format!("it is over the limit of {} MiB", self.limit >> 20))
            } else if line.len() >= LARGE_MESSAGE_BYTES {
                self.decoding = Some(spawn_blocking(move || decode(&line)));
                None
            } else {
                decode(&line)
            };
            if let Some(message) = message {
                return Ok(message);
            }
        }
    }
}

/// Decodes a message that came whole, on another thread if it is large.
pub(super) async fn decode_offloaded(bytes: Vec<u8>) -> Option<ServerJsonRpcMessage> {
    offload_if_large(bytes.len(), move || decode(&bytes)).await
}

/// `None` for a line that is no message and answers no request, such as a banner.
fn decode(line: &[u8]) -> Option<ServerJsonRpcMessage> {
    if let Ok(text) = str::from_utf8(line)
        && !json::has_lone_surrogate(text)
        && let Ok(message) = parse(text)
    {
        return Some(message);
    }
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.starts_with('{') {
        let unusable =
            |error| fail_request(text.as_bytes(), format!("it is not a valid message ({error})"));
        return parse(&json::repair(text)).map_or_else(unusable, Some);
    }
    // A print with no newline may stand before a reply. But the line may also be the server's log
    // of what it read from us, so only a result that is not empty counts.
    parse(&json::repair(&text[text.find('{')?..])).ok().filter(|message| {
        matches!(message, JsonRpcMessage::Response(reply)
            if json::tokens(result_text(reply.result.clone()).as_str()).nth(2).is_some())
    })
}

/// A result, and an error's data, stay text. They cross rmcp as strings, which it does not look into.
fn parse(text: &str) -> serde_json::Result<ServerJsonRpcMessage> {
    let [version, id, method, params, result, error] =
        json::fields(text, ["jsonrpc", "id", "method", "params", "result", "error"])?;
    if let Some(method) = method {
        return parse_server_initiated(text, &json::string(method).unwrap_or_default(), params);
    }
    let invalid = |reason: &str| Err(serde_json::Error::custom(reason));
    if from_str::<JsonRpcVersion2_0>(version.unwrap_or_default()).is_err() {
        return invalid("`jsonrpc` is not \"2.0\"");
    }
    if json::depth(text) > MAX_DEPTH {
        return invalid(&format!("it is nested more than {MAX_DEPTH} levels deep"));
    }
    let id = id.unwrap_or("null");
    match (result, error.filter(|error| *error != "null")) {
        (Some(result), None) => {
            let result = ServerResult::CustomResult(CustomResult(result.into()));
            Ok(ServerJsonRpcMessage::response(result, from_str(id)?))
        }
        (None | Some("null"), Some(error)) => {
            let [Some(code), Some(message), data] =
                json::fields(error, ["code", "message", "data"])?
            else {
                return invalid("its error lacks `code` or `message`");
            };
            let data = data.filter(|data| *data != "null").map(Value::from);
            let error = ErrorData::new(from_str(code)?, from_str::<String>(message)?, data);
            Ok(ServerJsonRpcMessage::error(error, from_str(id)?))
        }
        _ => invalid("it must have either `result` or `error`"),
    }
}

/// A request or a notification. rmcp's types would round the numbers in its params.
fn parse_server_initiated(
    text: &str,
    method: &str,
    params: Option<&str>,
) -> serde_json::Result<ServerJsonRpcMessage> {
    let mut message = json::from_rounded(text)?;
    let params = params.unwrap_or("{}");
    match &mut message {
        JsonRpcMessage::Request(received) if [SAMPLING, ELICITATION].contains(&method) => {
            let request = CustomRequest::new(method, Some(params.into()));
            received.request = ServerRequest::CustomRequest(request);
        }
        JsonRpcMessage::Notification(received) => {
            if let ServerNotification::ProgressNotification(report) = &mut received.notification {
                keep_digits(&mut report.params, params);
            }
        }
        JsonRpcMessage::Request(_) | JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => {}
    }
    Ok(message)
}

/// The result of a reply that was decoded here.
pub(super) fn result_text(result: ServerResult) -> RawJson {
    match result {
        ServerResult::CustomResult(CustomResult(Value::String(text))) => RawJson::new(text),
        other => RawJson::from(&serde_json::json!(other)),
    }
}

/// The data of an error that was decoded here, as JSON text.
pub(crate) fn error_data(error: &ErrorData) -> Option<&str> {
    error.data.as_ref()?.as_str()
}

/// An error for the request that `line` answers, if an id can be found near its start or its end.
fn fail_request(line: &[u8], reason: String) -> Option<ServerJsonRpcMessage> {
    let edge = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .replace(char::is_whitespace, "")
            .replace("\"jsonrpc\":\"2.0\"", "")
    };
    let (head, tail) = (
        edge(&line[..line.len().min(ID_WINDOW_BYTES)]),
        edge(&line[line.len().saturating_sub(ID_WINDOW_BYTES)..]),
    );
    let body = ["\"result\":", "\"error\":"].iter().filter_map(|key| head.find(key)).min()?;
    let id = match head[..body].trim_start_matches(['{', ',']) {
        "" => tail.strip_suffix('}')?.rsplit_once("\"id\":")?.1,
        before => before.strip_prefix("\"id\":")?,
    };
    let id = RequestId::Number(id.trim_matches([',', '"']).parse().ok()?);
    Some(ServerJsonRpcMessage::error(ErrorData::new(UNUSABLE, reason, None), Some(id)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    fn decoded(line: &[u8]) -> Value {
        let mut message = json!(decode(line));
        if let Some(result) = message.get_mut("result") {
            *result = from_str(result.as_str().unwrap()).unwrap();
        }
        message
    }

    #[test]
    fn what_other_languages_write_is_repaired() {
        let line = b"\xef\xbb\xbfloading{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"a\":\"caf\xe9 \\ud83d \\ud83d\\ude00 \\\\ud83d \\\" NaN\",\"b\":[NaN,-Infinity]}}";
        assert_eq!(
            decoded(line)["result"],
            json!({"a": "caf\u{fffd} \u{fffd} 😀 \\ud83d \" NaN", "b": [null, null]})
        );
    }

    #[test]
    fn a_reply_beyond_repair_fails_its_request_wherever_its_id_is() {
        let deep = format!("{}{{\"id\": 9}}{}", "[".repeat(500), "]".repeat(500));
        for line in [
            format!(r#"{{"jsonrpc": "2.0", "id": 7, "result": {deep}}}"#),
            format!(r#"{{"result":{deep},"jsonrpc":"2.0","id":7}}"#),
        ] {
            let message = decoded(line.as_bytes());
            assert_eq!((&message["id"], &message["error"]["code"]), (&json!(7), &json!(UNUSABLE)));
        }
    }

    #[test]
    fn a_null_error_beside_a_result_is_dropped_and_a_missing_version_fails_the_request() {
        assert_eq!(
            decoded(br#"{"jsonrpc":"2.0","id":7,"result":{"a":1},"error":null}"#)["result"]["a"],
            1
        );
        assert_eq!(decoded(br#"{"id":7,"result":{"a":1}}"#)["error"]["code"], json!(UNUSABLE));
    }

    #[test]
    fn noise_fails_no_request() {
        for line in [
            r#"{"level":"info","id":7,"result":"ok"}"#,
            r#"will send {"jsonrpc":"2.0","id":7,"result":{}} now"#,
            r#"read {"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"a"}}"#,
            r#"read {"jsonrpc":"2.0","id":7,"result":{}}"#,
            "[1, 2",
            "",
        ] {
            assert_eq!(decoded(line.as_bytes()), Value::Null, "{line}");
        }
    }

    #[tokio::test]
    async fn a_reply_over_the_limit_fails_its_request_and_an_endless_line_the_connection() {
        let reply = |id, size| {
            format!(
                "{{\"result\":{{\"a\":\"{}\"}},\"jsonrpc\":\"2.0\",\"id\":{id}}}\n",
                "x".repeat(size)
            )
        };
        let input = reply(1, 2 << 20) + &reply(2, 10);
        let mut reader = FrameReader::new(
            tokio::io::AsyncReadExt::chain(input.as_bytes(), tokio::io::repeat(b'x')),
            1 << 20,
        );
        assert_eq!(
            json!(reader.next().await.unwrap())["error"]["message"],
            "it is over the limit of 1 MiB"
        );
        assert_eq!(json!(reader.next().await.unwrap())["id"], 2);
        assert!(reader.next().await.is_err());
    }

    proptest! {
        #[test]
        fn no_line_panics(line in r#"\{"jsonrpc"(\PC|["\\]|\\ud83|\\ud83d|\\u\+|"result":|"id":)*"#) {
            prop_assert!(decode(line.as_bytes()).is_none_or(|message| json!(message)["jsonrpc"] == "2.0"));
        }
    }
}
