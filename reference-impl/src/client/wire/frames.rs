//! Decodes what a server sends into messages. Dropping a reply would leave its caller waiting for
//! the whole timeout, so a malformed one is repaired if it can be, and otherwise fails its request.

use std::io;

use rmcp::model::ErrorCode;
use serde::de::{Error as _, IgnoredAny};
use tokio::io::AsyncRead;
use tokio::task::{JoinHandle, spawn_blocking};

use crate::json::{self, LARGE_MESSAGE_BYTES, MAX_DEPTH, RawJson, offload_if_large};
use crate::rpc::{ID_WINDOW_BYTES, Line, LineReader, Message, RpcError};

/// The code of an error that the client makes up in place of a reply that cannot be used.
pub(super) const UNUSABLE: ErrorCode = ErrorCode(i32::MIN);
/// The code of an error that stands for an HTTP 4xx status, after which the call may have run.
pub(super) const DECLINED: ErrorCode = ErrorCode(i32::MIN + 1);

/// Reads one message from each line of a server's stdout.
pub(crate) struct FrameReader<R> {
    lines: LineReader<R>,
    limit: usize,
    /// A large line on its blocking thread. It is kept here so that `next` is cancel-safe.
    decoding: Option<JoinHandle<Option<Message>>>,
}

impl<R: AsyncRead + Unpin> FrameReader<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { lines: LineReader::new(input, limit, 4 * limit), limit, decoding: None }
    }

    /// The next message. An error means that the input has ended, or that a line never does.
    pub(crate) async fn next(&mut self) -> io::Result<Message> {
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
                self.decoding = Some(spawn_blocking(move || decode(line)));
                None
            } else {
                decode(line)
            };
            if let Some(message) = message {
                return Ok(message);
            }
        }
    }
}

/// Decodes a message that came whole, on another thread if it is large.
pub(super) async fn decode_offloaded(bytes: Vec<u8>) -> Option<Message> {
    offload_if_large(bytes.len(), move || decode(bytes)).await
}

/// `None` for a line that is no message and answers no request, such as a banner.
fn decode(line: Vec<u8>) -> Option<Message> {
    let text = String::from_utf8(line);
    let text = text.unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    let is_sound = |text: &str| !is_too_deep(text) && !json::has_lone_surrogate(text);
    let text = match Message::read_usual(text, is_sound) {
        Ok(message) => return Some(message),
        Err(text) => text,
    };
    let text = match check(&text) {
        Ok(()) if !json::has_lone_surrogate(&text) => return read(text),
        _ => text.trim_start_matches('\u{feff}').trim_start(),
    };
    if text.starts_with('{') {
        let repaired = json::repair(text);
        return match check(&repaired) {
            Ok(()) => read(repaired),
            Err(error) => fail_request(text.as_bytes(), invalid(error)),
        };
    }
    // A print with no newline may stand before a reply. But the line may also be the server's log
    // of what it read from us, so only a result that is not empty counts.
    let repaired = json::repair(&text[text.find('{')?..]);
    check(&repaired).ok()?;
    read(repaired).filter(|message| {
        matches!(message, Message::Response { reply: Ok(result), .. }
            if json::tokens(result.as_str()).nth(2).is_some())
    })
}

fn check(text: &str) -> serde_json::Result<()> {
    serde_json::from_str::<IgnoredAny>(text)?;
    if is_too_deep(text) {
        let reason = format!("it is nested more than {MAX_DEPTH} levels deep");
        return Err(serde_json::Error::custom(reason));
    }
    Ok(())
}

fn is_too_deep(text: &str) -> bool {
    text.len() > 2 * MAX_DEPTH && json::depth(text) > MAX_DEPTH
}

/// `text` has passed [`check`].
fn read(text: String) -> Option<Message> {
    let whole = RawJson::new(text);
    Message::read(&whole).map_or_else(|error| fail_request(whole.as_ref(), invalid(error)), Some)
}

fn invalid(error: impl std::fmt::Display) -> String {
    format!("it is not a valid message ({error})")
}

/// An error for the request that `line` answers, if an id can be found near its start or its end.
fn fail_request(line: &[u8], reason: String) -> Option<Message> {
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
    Some(Message::error(Message::number(id.trim_matches(','))?, RpcError::new(UNUSABLE, reason)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    fn decoded(line: &[u8]) -> Value {
        decode(line.to_vec()).map_or(Value::Null, value_of)
    }

    fn value_of(message: Message) -> Value {
        serde_json::from_str(&message.into_frame().into_text()).unwrap()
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
            value_of(reader.next().await.unwrap())["error"]["message"],
            "it is over the limit of 1 MiB"
        );
        assert_eq!(value_of(reader.next().await.unwrap())["id"], 2);
        assert!(reader.next().await.is_err());
    }

    proptest! {
        #[test]
        fn no_line_panics(line in r#"\{"jsonrpc"(\PC|["\\]|\\ud83|\\ud83d|\\u\+|"result":|"id":)*"#) {
            prop_assert!(decode(line.into()).is_none_or(|message| value_of(message)["jsonrpc"] == "2.0"));
        }
    }
}
