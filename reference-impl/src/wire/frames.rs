//! Turns a server's lines into messages. A reply that is dropped leaves its caller waiting for the
//! whole timeout, so a flawed one is mended if it can be, and otherwise fails its request.

use std::io;

use bytes::BytesMut;
use rmcp::ErrorData;
use rmcp::model::{ErrorCode, JsonRpcMessage, RequestId, ServerJsonRpcMessage, ServerResult};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::task::{JoinHandle, spawn_blocking};

use super::{BULKY, usual};

/// The code of the errors that are made up here, in place of a reply that cannot be used.
pub(super) const UNUSABLE: ErrorCode = ErrorCode(i32::MIN);
/// A reply's id is within this many bytes of its start or its end.
const EDGE: usize = 256;
const SMALLEST_READ: usize = 8 << 10;

pub(crate) struct FrameReader<R> {
    input: R,
    limit: usize,
    /// Kept here and not in a future, since a read may be cancelled at any await.
    unread: BytesMut,
    /// So much of `unread` is known to hold no newline.
    searched: usize,
    /// Past the limit only a line's two edges are kept. This is what has been cut from between them.
    cut: usize,
    decoding: Option<JoinHandle<Option<ServerJsonRpcMessage>>>,
}

impl<R: AsyncRead + Unpin> FrameReader<R> {
    pub(crate) fn new(input: R, limit: usize) -> Self {
        Self { input, limit, unread: BytesMut::new(), searched: 0, cut: 0, decoding: None }
    }

    /// The next message. An error means that the input is over, or is not lines at all.
    pub(crate) async fn next(&mut self) -> io::Result<ServerJsonRpcMessage> {
        loop {
            if let Some(decoding) = &mut self.decoding {
                let decoded = decoding.await;
                self.decoding = None;
                if let Ok(Some(message)) = decoded {
                    return Ok(message);
                }
            }
            let line = self.next_line().await?;
            let message = if std::mem::take(&mut self.cut) + line.len() > self.limit {
                fail_request(&line, format!("it is over the limit of {} MiB", self.limit >> 20))
            } else if line.len() >= BULKY {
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

    async fn next_line(&mut self) -> io::Result<BytesMut> {
        loop {
            tokio::task::consume_budget().await;
            if let Some(end) = memchr::memchr(b'\n', &self.unread[self.searched..]) {
                let line = self.unread.split_to(std::mem::take(&mut self.searched) + end + 1);
                if line.len() >= BULKY {
                    // The rest would keep the large line's memory.
                    self.unread = BytesMut::from(&self.unread[..]);
                }
                return Ok(line);
            }
            let kept = self.unread.len();
            if self.cut + kept > self.limit && kept > 2 * EDGE {
                self.unread =
                    [&self.unread[..EDGE], &self.unread[kept - EDGE..]].concat()[..].into();
                self.cut += kept - 2 * EDGE;
            }
            self.searched = self.unread.len();
            self.unread.reserve(SMALLEST_READ);
            if self.cut > 4 * self.limit || self.input.read_buf(&mut self.unread).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
    }
}

/// Decodes a message that came whole, on another thread if it is large.
pub(super) async fn decode_apart(bytes: Vec<u8>) -> Option<ServerJsonRpcMessage> {
    if bytes.len() < BULKY {
        decode(&bytes)
    } else {
        spawn_blocking(move || decode(&bytes)).await.ok()?
    }
}

/// `None` for a line that is no message and answers no request, such as a banner.
fn decode(line: &[u8]) -> Option<ServerJsonRpcMessage> {
    if let Some(message) = usual::reply(line).or_else(|| serde_json::from_slice(line).ok()) {
        return Some(message);
    }
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.starts_with('{') {
        let unusable =
            |error| fail_request(text.as_bytes(), format!("it is not a valid message ({error})"));
        return parse_mended(text).map_or_else(unusable, Some);
    }
    // A print with no newline may stand before a reply. But the line may also be a log of what the
    // server read from us, which is never a result with something in it.
    parse_mended(&text[text.find('{')?..]).ok().filter(|message| {
        matches!(message, JsonRpcMessage::Response(reply) if !matches!(reply.result, ServerResult::EmptyResult(_)))
    })
}

fn parse_mended(text: &str) -> serde_json::Result<ServerJsonRpcMessage> {
    let mut fields: serde_json::Map<_, _> = serde_json::from_str(&mend(text))?;
    fields.retain(|key, value| key != "error" || !value.is_null());
    serde_json::from_value(fields.into())
}

/// Replaces what JavaScript and Python write and JSON does not allow: half a surrogate pair, as
/// when a text is cut in an emoji, and numbers that are not finite.
pub(crate) fn mend(text: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest, mut in_string) = (String::with_capacity(text.len()), text, false);
    while let Some(first) = rest.chars().next() {
        let not_finite = ["NaN", "Infinity", "-Infinity"]
            .into_iter()
            .find(|word| !in_string && rest.starts_with(word));
        let (length, replacement) = match (unit(rest), not_finite) {
            (Some(0xd800..=0xdbff), _) if matches!(unit(&rest[6..]), Some(0xdc00..=0xdfff)) => {
                (12, None)
            }
            (Some(0xd800..=0xdfff), _) => (6, Some("\u{fffd}")),
            (_, Some(word)) => (word.len(), Some("null")),
            _ if rest.starts_with("\\\"") || rest.starts_with("\\\\") => (2, None),
            _ => (first.len_utf8(), None),
        };
        in_string ^= first == '"';
        mended.push_str(replacement.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    mended
}

/// An error for the request that `line` answers, if its edges show which one that is.
fn fail_request(line: &[u8], reason: String) -> Option<ServerJsonRpcMessage> {
    let edge = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .replace(char::is_whitespace, "")
            .replace("\"jsonrpc\":\"2.0\"", "")
    };
    let (head, tail) =
        (edge(&line[..line.len().min(EDGE)]), edge(&line[line.len().saturating_sub(EDGE)..]));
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
    use serde_json::{Value, json};

    use super::*;

    fn decoded(line: &[u8]) -> Value {
        json!(decode(line))
    }

    #[test]
    fn what_other_languages_write_is_mended() {
        let line = b"\xef\xbb\xbfloading{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"a\":\"caf\xe9 \\ud83d \\ud83d\\ude00 \\\\ud83d \\\" NaN\",\"b\":[NaN,-Infinity]}}";
        assert_eq!(
            decoded(line)["result"],
            json!({"a": "caf\u{fffd} \u{fffd} 😀 \\ud83d \" NaN", "b": [null, null]})
        );
    }

    #[test]
    fn a_reply_past_mending_fails_its_request_wherever_its_id_is() {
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
    fn a_null_error_beside_a_result_is_dropped_and_a_missing_version_is_no_silence() {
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
        assert!(reader.next().await.is_err() && reader.unread.len() <= 2 * EDGE);
    }

    proptest! {
        #[test]
        fn mending_leaves_valid_json_as_it_is(text in r#"(\PC|["\\]|NaN|\\ud83d)*"#) {
            let valid = json!({"text": text}).to_string();
            prop_assert_eq!(mend(&valid), valid);
        }

        #[test]
        fn no_line_panics(line in r#"\{"jsonrpc"(\PC|["\\]|\\ud83|\\ud83d|\\u\+|"result":|"id":)*"#) {
            prop_assert!(decode(line.as_bytes()).is_none_or(|message| json!(message)["jsonrpc"] == "2.0"));
        }
    }
}
